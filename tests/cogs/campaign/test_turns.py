import discord

from tests.support.campaign import (
    answer,
    at_war,
    days_later,
    exported,
    holders,
    log,
    play_orders,
    report,
    set_terms,
    tap,
    thread,
)
from tests.support.erasure import delete_user, tables, traces
from tests.support.panel import Phone


def posted(club, words, channel=None):
    return [post for post in club.posts(channel) if words in post.text]


async def test_four_players_finish_three_turns_over_weeks(club):
    await at_war(club)
    alice, bob, carol, dan, manager = club.alice, club.bob, club.carol, club.dan, club.manager

    # Turn 1: everybody gives an order, and the bot restarts while they are sealed.
    began = (await tap(manager, "Start the turn")).last
    assert set(began.pings) == {alice.id, bob.id, carol.id, dan.id}
    phone = Phone(alice)
    await phone.tap("Give an order", "Attack Kursk", on=began)
    assert phone.last.private
    assert phone.taps == 2
    await tap(bob, "Give an order", "Defend Kursk")
    await tap(carol, "Give an order", "Attack Ponyri")
    await tap(carol, "Give an order", "Attack Sumy")
    await club.restart()
    (reminder,) = await days_later(club, 2.5)
    assert reminder.pings == [dan.id]
    await Phone(dan).tap("Give an order", "Attack Sumy", on=reminder)
    await club.settle()
    (opened,) = posted(club, "the orders of turn 1")
    assert "**The battle for Kursk**: Alice against Bob" in opened.text
    assert "**The battle for Sumy**: Carol against Dan" in opened.text
    assert opened.files["campaign.png"].startswith(b"\x89PNG")

    kursk = thread(club, "1.1 Kursk")
    assert set(club.posts(kursk)[0].pings) == {alice.id, bob.id}
    await alice.slash("fow deploy", kursk, platoons="Grenadiers = CV: 5 infantry")
    await alice.slash("fow correct", kursk, change="A1-A2 destroyed")
    (reminder,) = await days_later(club, 4)
    assert len(reminder.pings) == 4
    assert "Kursk is held by Axis" in (await bob.slash("game end", kursk, concede=True)).text
    assert [len(each.pings) for each in await days_later(club, 3)] == [2]
    reported = (
        await report(dan, "The battle for Sumy", "Dan won", {"Score of Dan": "6", "Score of Carol": "1"})
    ).last
    assert (await holders(club))["Sumy"] == ""
    assert [each.pings for each in await days_later(club, 3)] == [[carol.id]]
    await club.restart()
    await carol.click(reported, "Confirm")
    await club.settle()
    assert posted(club, "This game is closed", thread(club, "1.2 Sumy"))
    (over,) = posted(club, "**Turn 1 is over")
    assert over.pings == [manager.id]
    assert await days_later(club, 7) == []

    # Turn 2: Bob is away, and is called from the reserve. The draw changes nothing.
    await manager.click(over, "Start the turn")
    await tap(alice, "Give an order", "Attack Voronezh")
    await tap(carol, "Give an order", "Sit out")
    await tap(dan, "Give an order", "Attack Ponyri")
    await club.restart()
    await days_later(club, 3)
    (opened,) = posted(club, "the orders of turn 2")
    assert "Bob: no order, so in reserve" in opened.text
    assert "**Ponyri** falls to Allies unopposed" in opened.text
    voronezh = thread(club, "2.1 Voronezh")
    assert "Grenadiers: 3 of 5 teams\n-# Experience: 1" in club.posts(voronezh)[0].text
    await days_later(club, 7)
    await bob.click(await alice.slash("game end", voronezh), "Approve")

    # Turn 3: two attacks cross, and make one battle.
    await play_orders(club, carol="Attack Sumy", bob="Attack Bryansk")
    await days_later(club, 7)
    await bob.click((await report(carol, "The battle for", "Bob won")).last, "Confirm")
    await club.settle()

    files = await exported(dan)
    assert [list(row.values()) for row in files["sides"]] == [
        ["Allies", "4", "7", "2", "1", "1", "6"],
        ["Axis", "2", "4", "1", "1", "2", "1"],
    ]
    assert [name for name, side in (await holders(club)).items() if side == "Axis"] == ["Orel", "Kursk"]
    points = [(row["player"], row["points"]) for row in files["standings"]]
    assert points == [("Alice", "4"), ("Bob", "4"), ("Dan", "3"), ("Carol", "0")]
    assert [row["turn"] for row in files["results"]] == ["1", "1", "2", "3"]
    status = (await dan.slash("campaign status")).text
    assert "Turn 3 is over" in status
    assert "Playing in" not in status
    assert await days_later(club, 21) == []


async def test_a_sealed_order_is_nowhere_but_in_its_own_record(club, caplog):
    await at_war(club)
    await tap(club.manager, "Start the turn")
    with caplog.at_level("DEBUG", "bot"), caplog.at_level("DEBUG", "cogs"):
        await tap(club.alice, "Give an order", "Attack Kursk")
    assert "your order: Attack Kursk" in (await tap(club.alice, "Give an order")).last.text
    for_another = (await tap(club.manager, "Organise", "Order for a player")).offered
    assert for_another == ["Bob (Allies)", "Carol (Axis)", "Dan (Allies)"]
    seen = [await log(club.manager), str(await exported(club.manager)), caplog.text]
    seen += [post.text for post in club.posts()]
    stored = tables(club.database)
    seen += [str(stored["entries"]), str(stored["errands"])]
    assert "An order is sealed for Alice" in seen[0]
    assert not [text for text in seen if "attack" in text.lower()]


async def test_an_organiser_corrects_the_map_a_result_and_the_battles_and_it_is_logged(club):
    await at_war(club)
    manager = club.manager
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk", carol="Attack Sumy", dan="Attack Sumy")
    assert "Only an organiser" in (await tap(club.alice, "Organise")).last.text
    phone = await tap(manager, "Organise", "Enter a result", "The battle for Kursk")
    await answer(phone, {"Result": "Alice won"})
    assert (await holders(club))["Kursk"] == "Axis"
    await answer(await tap(manager, "Organise", "Correct a result", "1"), {"Result": "A draw"})
    assert (await holders(club))["Kursk"] == "Allies"

    await answer(await tap(manager, "Organise", "Give a territory"), {"Territory": "Ponyri", "Side": "Axis"})
    pair = {"Player": "Alice (Axis)", "Opponent": "Bob (Allies)", "Territory": "Ponyri"}
    assert (
        "Ponyri**: Bob against Alice"
        in (await answer(await tap(manager, "Organise", "Add a battle"), pair)).text
    )
    await tap(manager, "Organise", "Call off a battle", "The battle for Sumy")
    await club.settle()
    assert posted(club, "called off", thread(club, "Sumy"))
    assert "Turn 1 is over" in (await tap(manager, "Organise", "End the turn", "End the turn")).last.text
    await club.settle()
    await tap(manager, "Organise", "Move or remove", "Dan", "Axis")
    logged = await log(club.bob)
    for words in (
        "drew with Bob, corrected",
        "Ponyri is held by Axis",
        "Added:",
        "Called off:",
        "Dan now fights for Axis",
    ):
        assert words in logged

    await tap(manager, "Start the turn")
    late = await manager.slash("campaign result", player=club.alice, outcome="won", corrects=1)
    assert "the map stays as it is" in late.text
    assert (await holders(club))["Kursk"] == "Allies"


async def test_the_deadline_moves_and_an_order_that_a_correction_undoes_lapses(club):
    await at_war(club)
    await tap(club.manager, "Start the turn")
    await tap(club.alice, "Give an order", "Attack Kursk")
    await answer(
        await tap(club.manager, "Organise", "Give a territory"), {"Territory": "Kursk", "Side": "Axis"}
    )
    await answer(await tap(club.manager, "Organise", "Move the deadline"), {"Time from now": "1 week"})
    await club.bob.slash("game remind", every="off")
    (reminder,) = await days_later(club, 4)
    assert set(reminder.pings) == {club.carol.id, club.dan.id}
    assert "only between turns" in (await set_terms(club, {"Sides": "Red, Blue"})).last.text
    await tap(club.manager, "Organise", "Order for a player", "Dan", "Attack Ponyri")
    phone = await tap(club.manager, "Organise", "Open the orders")
    assert "Bob, Carol" in phone.last.text
    opened = await phone.tap("Open the orders")
    assert "Alice: Attack Kursk: no longer possible" in opened.text
    assert "**Ponyri** falls to Allies" in opened.text
    assert "No orders are being taken" in (await club.bob.click(reminder, "Give an order")).text


async def test_the_orders_open_when_the_last_to_owe_one_leaves(club):
    await at_war(club)
    await tap(club.manager, "Start the turn")
    for player, order in ((club.alice, "Attack Kursk"), (club.bob, "Defend Kursk"), (club.carol, "Sit out")):
        await tap(player, "Give an order", order)
    assert "Only an organiser can move you" in (await club.dan.slash("campaign join", faction="axis")).text
    await tap(club.dan, "More", "Leave the campaign", "Leave the campaign")
    await club.settle()
    assert posted(club, "Alice against Bob")
    assert "running game" in (await club.bob.slash("campaign leave")).text


async def test_a_deleted_user_leaves_no_order_report_or_unit_record(club):
    await at_war(club, "asl")
    alice = club.alice
    await answer(await tap(alice, "My force", "Add units"), {"Units": "Pioneers"})
    await answer(await tap(alice, "My force", "Edit a unit", "Pioneers"), {"Honours": "Iron Cross"})
    await report(alice, "Bob", "Alice won")
    await set_terms(club, {"Time for a turn's orders": "off"})
    await tap(club.manager, "Start the turn")
    for player in (club.bob, club.carol, club.dan):
        await tap(player, "Give an order", "Sit out")
    await delete_user(alice)
    assert traces(club.database, "Alice", alice.id, "Iron Cross", "Pioneers") == []
    assert "the orders of turn 1" in (await days_later(club, 3))[0].text
    assert "To be confirmed" not in (await club.bob.slash("campaign status")).text

    await tap(club.manager, "Start the turn")
    await tap(club.carol, "Give an order", "Attack Kursk")
    await delete_user(club.carol)
    assert traces(club.database, club.carol.id, '"attack"') == []


async def test_without_a_thread_a_linked_game_is_the_battle(club):
    await at_war(club)
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    club.channel = club.new_channel("front", overwrites={club.guild.default_role: no_threads})
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk")
    assert posted(club, "cannot make a thread")
    await club.bob.slash("game start", ruleset="fow", opponent=club.alice)
    assert "The battle for Kursk" in (await club.manager.slash("campaign link")).text
    await club.bob.slash("game end", concede=True)
    assert (await holders(club))["Kursk"] == "Axis"


async def test_a_thread_waits_for_a_force_that_is_in_another_game(club):
    await at_war(club)
    await club.alice.slash("game start", ruleset="fow", opponent=club.dan)
    await club.manager.slash("campaign link")
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk")
    assert posted(club, "The thread opens when that ends")
    await club.dan.slash("game end", concede=True)
    await club.settle()
    assert (await holders(club))["Kursk"] == "Allies"
    assert posted(club, "Alice against Bob", thread(club, "Kursk"))
