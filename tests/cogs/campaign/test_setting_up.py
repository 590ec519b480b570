import pytest

from tests.support.campaign import MAP, at_war, exported, holders, play_orders, set_map, set_terms, tap

POINTS = "Points for a win, a draw and a loss"


@pytest.fixture
async def founded(club):
    await club.manager.slash("campaign create", name="Citadel", ruleset="fow")


async def test_a_spreadsheet_is_kept_while_a_slip_in_it_is_asked_about(club, founded):
    sheet = b"Region;Owner;Borders;Notes\nOrel;Axis;Kursk, Brjansk;rail\nKursk;Allies;;\nBryansk;;Kursk;"
    phone = await set_map(club, {"Or upload a file": ("map.csv", sheet)})
    await club.restart()
    said = await club.manager.click(phone.last, "Bryansk")
    assert "Territories: 3 · links: 3" in said.text
    assert "the column `Notes`" in said.last.text
    assert await holders(club) == {"Orel": "Axis", "Kursk": "Allies", "Bryansk": ""}


async def test_an_exported_map_reads_back_and_a_changed_one_is_confirmed(club):
    await at_war(club)
    await play_orders(club, alice="Attack Sumy")
    before = await exported(club.bob)
    file = (await tap(club.bob, "More", "Export")).last.files["map.csv"]
    assert "is set" in (await set_map(club, {"Or upload a file": ("map.csv", file)})).last.text
    assert "is set" in (await set_map(club, {})).last.text
    assert (await holders(club)) == {row["territory"]: row["holder"] for row in before["map"]}
    assert "changes who holds Sumy" in (await set_map(club, MAP)).last.text


async def test_sides_take_in_factions_and_can_be_renamed(club, founded):
    await club.alice.slash("campaign join", faction="axis")
    await club.bob.slash("campaign join", faction="Poles")
    await set_terms(club, {"Sides": "Axis, Allies"})
    assert "Turns need a map" not in (await set_map(club, MAP)).last.text
    assert "two sides" in (await tap(club.manager, "Start the turn")).last.text
    assert "as Poles, Allies" in (await tap(club.bob, "Join", "Allies")).last.text
    await (await set_terms(club, {"Sides": "Germany, Allies"})).tap("Germany")
    files = await exported(club.bob)
    assert {row["player"]: row["side"] for row in files["standings"]} == {"Alice": "Germany", "Bob": "Allies"}
    assert (await holders(club))["Orel"] == "Germany"


@pytest.mark.parametrize(
    ("typed", "told"), [("5/2/1", "win 5, draw 2, loss 1"), ("3-1-0", "loss 0"), ("2 0 -1", "loss -1")]
)
async def test_points_are_read(club, founded, typed, told):
    assert told in (await set_terms(club, {POINTS: typed})).last.text


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({POINTS: "3, 1"}, "three whole numbers"),
        ({POINTS: "1, 0.5, 0"}, "three whole numbers"),
        ({POINTS: "0, 1, 3"}, "a worse result earns more"),
        ({"Sides": "Axis"}, "2 to 8 sides"),
        ({"Sides": "Axis, axis"}, "used twice"),
        ({"Time for a turn's orders": "soon"}, "hours, days or weeks"),
    ],
)
async def test_doubtful_terms_are_not_taken(club, founded, typed, cause):
    said = (await set_terms(club, typed)).last
    assert said.private
    assert cause in said.text
    assert "win 3, draw 1, loss 0" in (await club.bob.slash("campaign status")).text


async def test_users_text_stays_text(club, founded):
    await set_map(club, "+SUM A1 (@everyone): **Bold**\n**Bold** (_Reds_)")
    await club.alice.slash("campaign join", faction="_Reds_")
    more = (await tap(club.alice, "More")).last.text
    assert r"\*\*Bold\*\*" in more
    assert "@everyone" not in more
    assert await holders(club) == {"'+SUM A1": "'@everyone", "**Bold**": "_Reds_"}


async def test_the_largest_campaign_fits_discord(club, founded):
    names = [f"Territory of the north {number}"[-24:].strip() for number in range(10, 40)]
    sides = [f"The alliance of realms {number}" for number in range(8)]
    await set_terms(club, {"Sides": ", ".join(sides)})
    lines = (f"{name} ({sides[at % 7]}): {names[at - 1]}, {names[at - 5]}" for at, name in enumerate(names))
    assert "Territories: 30 · links: 60" in (await set_map(club, "\n".join(lines))).last.text
    players = [club.new_player(f"A player with a long name {number}") for number in range(40)]
    for number, player in enumerate(players):
        await player.slash("campaign join", faction=sides[number % 8])
    assert len((await tap(club.manager, "Start the turn")).last.pings) == 40
    homeless = await tap(players[7], "Give an order", "Answer")
    await homeless.fill({"26–31: Order": [f"Attack {names[-1]}"]})
    assert "is sealed" in homeless.last.text
    opened = (await tap(club.manager, "Organise", "Open the orders", "Open the orders")).last
    assert f"The battle for {names[-1]}" in opened.text
    assert (await tap(club.manager, "Organise", "Enter a result", "Another game", "Answer")).form


@pytest.mark.parametrize("locale", ["pl", "es-ES", "de"])
async def test_every_button_answers_in_every_language(club, locale):
    await at_war(club)
    await club.manager.slash("campaign join", faction="Axis")
    await tap(club.manager, "Start the turn")
    manager, pressed = club.manager.using(locale=locale), set()
    waiting = [await manager.slash("campaign status")]
    for said in waiting:
        for control in said.controls:
            if control["custom_id"].startswith("camp:") and control["custom_id"] not in pressed:
                pressed.add(control["custom_id"])
                waiting.append(await manager.click(said, control["label"]))
    assert len(pressed) > 15
    assert all(said.text or said.modal for said in waiting)
    assert not any("Give an order" in said.labels or "Which" in said.text for said in waiting)


async def test_a_holder_may_be_a_players_name(club):
    await club.manager.slash("campaign create", name="Crusade", ruleset="w40k")
    await club.alice.slash("campaign join", faction="Orks")
    await set_map(club, "Fort (Alice): Port\nPort (Tau)")
    assert (await exported(club.manager))["standings"][0]["side"] == "Alice"
