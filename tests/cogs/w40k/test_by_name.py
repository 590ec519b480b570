import pytest

from bot.present.language import language
from bot.present.w40k.combat import odds
from bot.rules.w40k.input.catalogue.built_in import built_in
from tests.cogs.w40k.test_panel import Phone, battle_of, play

CREDIT = "[Powered by 40kdc-data](<https://40kdc.alpacasoft.dev>)"


@pytest.fixture(autouse=True)
def _indexed():
    built_in()


async def test_odds_between_named_units_need_no_set_up(club):
    said = await club.alice.slash("w40k odds", unit="Intercessor Squad", target="20 Boyz + Warboss")
    assert "Intercessor Squad → Boyz" in said.text
    assert f"40k 11th edition · {CREDIT}" in said.text
    assert "Oath of Moment" in said.text.partition("not applied")[2]


async def test_a_typed_unit_keeps_its_edition_against_a_named_one(club):
    said = await club.alice.slash("w40k shoot", unit="5x T4 3+; Gun A1 3+ S5 AP0 D1", target="Termagants")
    assert "40k 10th edition" in said.text
    assert f"{CREDIT}, 11th edition" in said.text


async def test_a_shared_name_is_asked_about(club):
    asked = await club.alice.slash("w40k odds", unit="Immortals", target="Chaos Rhino")
    said = await Phone(club.alice).tap("Chaos Rhino · World Eaters", on=asked)
    assert "to destroy Chaos Rhino" in said.text


async def test_a_saved_unit_comes_first_only_if_it_has_the_name(club):
    await club.alice.slash("w40k unit", unit="Immortals 2 = 3x T9 2+")
    await club.alice.slash("w40k unit", unit="Big Boyz = 3x T9 2+")
    assert CREDIT not in (await club.alice.slash("w40k unit", unit="Immortals")).text
    assert CREDIT in (await club.alice.slash("w40k unit", unit="Boyz")).text


async def test_autocomplete_keeps_the_size_and_the_bodyguard(club):
    offers = dict(await club.alice.offers("w40k odds", "unit", "20 boyz + warb"))
    assert offers["20 Boyz + Warboss · Orks"] == "20 Boyz + Orks/Warboss"
    said = await club.alice.slash("w40k unit", unit="20 Boyz + Warboss · Orks")
    assert "Warboss" in said.text


async def test_named_units_join_a_game_without_replacing_each_other(club):
    await club.alice.slash("game start", ruleset="w40k")
    for typed in ("20 Boyz", "Orks/10 Boyz + Warboss"):
        await club.alice.click(await club.alice.slash("w40k unit", unit=typed), "Add to my army")
    units = (await battle_of(club)).units
    assert [(each.name, len(each.models), each.edition) for each in units] == [
        ("Boyz", 20, 11),
        ("Boyz 2", 11, 11),
    ]


async def test_a_named_unit_joins_a_saved_army(club):
    await club.alice.slash("w40k unit", unit="Immortals", army="Tomb")
    await club.alice.slash("w40k unit", unit="Overlord", army="Tomb")
    assert "Overlord" in (await club.alice.slash("w40k army", show="Tomb")).text


async def test_a_quick_fight_between_named_units(club):
    alice = Phone(club.alice)
    await play(alice, "Warhammer", "Fight", "A unit by name")
    await alice.fill({"Name": "Lychguard"})
    await alice.tap("A unit by name")
    await alice.fill({"Name": "Chaos Rhino"})
    await alice.tap("Chaos Rhino · Death Guard")
    assert CREDIT in (await alice.tap("Roll")).text


async def test_help_gives_the_credit(club):
    assert CREDIT in (await club.alice.slash("help")).text


async def test_built_in_figures_never_look_complete(club):
    note = "Datasheet abilities need the `/library`"
    assert note in (await club.alice.slash("w40k odds", unit="Immortals", target="Boyz")).text
    proposed = await club.alice.slash("w40k shoot", unit="Hellblasters", target="Boyz")
    assert note in proposed.text
    assert note in (await Phone(club.alice).tap("Roll", on=proposed)).text


@pytest.mark.parametrize(("leader", "is_doubted"), [("Overlord", True), ("Warboss", False)])
async def test_a_leader_who_may_not_join_is_pointed_out(club, leader, is_doubted):
    said = await club.alice.slash("w40k fight", unit=f"Boyz + {leader}", target="Immortals")
    assert (f"Check that {leader} may lead Boyz" in said.text) is is_doubted


async def test_the_chart_of_a_simulation_has_only_signs_that_its_font_has(club, monkeypatch):
    titles, chart = [], odds.chart
    monkeypatch.setattr(odds, "chart", lambda title, *rest: titles.append(title) or chart(title, *rest))
    assert "≈" in (await club.alice.slash("w40k odds", unit="Intercessors", target="Boyz + Warboss")).text
    assert language().plain(titles[0]).startswith("~ ")


@pytest.mark.parametrize("name", ["Warboss", "Rhino", "Captain", "Intercessor"])
async def test_an_article_is_not_the_start_of_another_name(club, name):
    plain, with_article = [
        (await club.alice.slash("w40k odds", unit="Boyz", target=each)).text for each in (name, f"a {name}")
    ]
    assert with_article == plain


async def test_a_default_loadout_that_the_data_leaves_without_a_gun_has_the_one_its_options_replace(club):
    said = await club.alice.slash("w40k odds", unit="Terminator Squad", target="Boyz")
    assert "Storm Bolter" in said.text
    assert "default loadout?" in said.text
