"""Platoons in a player's own words, through the real commands."""

import pytest

from bot.rules.fow.army.files import SavedPlatoon
from bot.rules.fow.army.roster import Deploy
from bot.rules.fow.input.rosters.missing import RATINGS
from tests.support.dice import load_dice

RIFLES = 'CV: 6 infantry ROF2 AT2 FP6 16"'


async def entries(club):
    return (await club.bot.referee.store.head(f"channel:{club.channel.id}")).number


async def army(player):
    return (await player.slash("fow army")).text


async def test_an_assault_runs_from_a_players_words_with_one_question(club, monkeypatch):
    alice = club.alice
    asked = await alice.slash(
        "fow assault",
        attacker="7 rifle teams and a panzerfaust, confident veteran",
        defenders="3 Shermans CT",
    )
    assert asked.private
    assert await entries(club) == 0
    form = await alice.click(asked, "Answer")
    assert {label: box["required"] for label, box in form.fields.items()} == {
        "3 Sherman: armour": True,
        "3 Sherman: weapons": False,
    }
    # The Shermans miss with 12 dice, the Panzerfaust alone hits, and 1 + 1 is less than its 6.
    load_dice(monkeypatch, [*[1] * 12, *[1] * 7, 6, 1, 1])
    charge = await alice.submit(
        form, {"3 Sherman: armour": "6/4/1", "3 Sherman: weapons": '32" 2 10 3+, 2 MG'}
    )
    assert not charge.private
    assert "A1–A7 infantry rifle, A8 infantry panzerfaust `TA6`" in charge.text
    assert 'B1–B3 tank Sherman `6/4/1 ROF2 AT10 FP3+ 32" + 2 MG`' in charge.text
    struck = await alice.click(charge, "Fire 12 dice")
    assert "Sherman (B): 1 lost, 2 left" in struck.text


async def test_rifles_do_not_destroy_a_tiger_for_want_of_its_armour(club, monkeypatch):
    asked = await club.alice.slash("fow shoot", platoon=RIFLES, target="CV: 2 Tiger tanks")
    assert "2 Tiger: armour" in asked.text
    load_dice(monkeypatch, [6, 6, *[1] * 30])
    said = await club.alice.answer(asked, {"2 Tiger: armour": "front 9 side 8 top 2"})
    assert "9/8/2" in said.text
    assert "destroyed" not in said.text
    assert (await club.alice.click(said, "Odds")).labels != ["Answer"]
    assert not (await club.alice.click(said, "Again")).private


async def test_unarmoured_says_that_a_tank_has_none(club):
    said = await club.alice.slash("fow shoot", platoon=RIFLES, target="CV: 1 unarmoured tank")
    assert "(unarmoured)" in said.text
    assert not said.private


async def test_a_bad_answer_is_asked_again_and_the_good_ones_are_kept(club):
    asked = await club.alice.slash("fow shoot", platoon=RIFLES, target="2 Tigers")
    given = {"2 Tiger: motivation": "Fearless", "2 Tiger: skill": "Veteran", "2 Tiger: armour": "9/8"}
    again = await club.alice.answer(asked, given)
    assert "three figures" in again.text
    form = await club.alice.click(again, "Answer")
    assert {label: box["value"] for label, box in form.fields.items()} == {"2 Tiger: armour": "9/8"}
    assert "Fearless Veteran" in (await club.alice.submit(form, {"2 Tiger: armour": "9 8 2"})).text


@pytest.mark.parametrize(
    ("command", "options", "wanted"),
    [
        (
            "fow assault",
            {"attacker": "6 veteran infantry", "defenders": "CV 7 rifles"},
            ["6 infantry: motivation"],
        ),
        (
            "fow assault",
            {"attacker": "CV 7 rifles", "defenders": "CT 4 infantry and 2 tanks"},
            ["2 tank: armour"],
        ),
        (
            "fow assault",
            {"attacker": "CV: 1 pioneer infantry", "defenders": "CT: 3 Sherman 6/4/1"},
            ["1 pioneer: Tank Assault"],
        ),
        ("fow assault", {"attacker": "CV: 1 pioneer infantry", "defenders": "CV 7 rifles"}, []),
        ("fow shoot", {"platoon": "3 Shermans", "target": RIFLES}, ["3 Sherman: weapons"]),
        ("fow shoot", {"platoon": "3 Shermans", "target": RIFLES, "fire": "6 shots AT2 FP6"}, []),
        ("fow shoot", {"platoon": RIFLES, "target": "3 veteran Shermans", "check": True}, []),
        (
            "fow bombard",
            {"platoon": "4 mortars AT2 FP6 bombards", "target": RIFLES, "under": "all"},
            ["4 mortar: skill"],
        ),
        (
            "fow odds",
            {"of": "volley", "attacker": RIFLES, "target": "CT 3 halftracks"},
            ["3 halftrack: armour"],
        ),
        ("fow test", {"test": "rally", "who": "7 rifle teams"}, ["7 rifle: motivation"]),
    ],
)
async def test_only_what_the_procedure_needs_is_asked(club, command, options, wanted):
    said = await club.alice.slash(command, **options)
    asked = [line[2:] for line in said.text.splitlines() if line.startswith("- ")]
    assert (asked, said.private) == (wanted, bool(wanted))


async def test_a_pioneers_tank_assault_is_one_tap(club):
    asked = await club.alice.slash("fow platoon", name="Sappers", teams="CV: 1 pioneer infantry")
    assert asked.labels == ["3", "4"]
    assert "TA4 pioneer" in (await club.alice.click(asked, "4")).text


async def test_words_that_change_nothing_are_listed_and_kept(club):
    await club.alice.slash(
        "fow platoon", name="Tommies", teams="6 Rifle/MG teams, CV, Night Attack, *gone to ground*"
    )
    said = await club.alice.slash("fow assault", attacker="tommies", defenders=RIFLES)
    assert "Not applied: `Night Attack`, `gone to ground`" in said.text


async def test_an_answer_is_remembered_on_the_saved_platoon(club):
    alice = club.alice
    await alice.slash("fow army", file=("army.txt", b"Cats = CV: 2 Tiger tanks"))
    await alice.answer(
        await alice.slash("fow shoot", platoon=RIFLES, target="Cats"), {"2 Tiger: armour": "9/8/2"}
    )
    assert "9/8/2" in (await alice.slash("fow platoon", name="Cats")).text
    assert not (await alice.slash("fow shoot", platoon=RIFLES, target="Cats")).private


async def test_a_tank_deployed_by_an_earlier_release_with_no_armour_is_asked_about_once(club, monkeypatch):
    alice = club.alice
    await alice.slash("game start", ruleset="fow")
    with monkeypatch.context() as earlier:
        earlier.setattr(f"{Deploy.__module__}.TO_BE_KEPT", RATINGS)
        await alice.slash("fow deploy", platoons="CV: 2 tank", enemy=True)
    await alice.slash("fow deploy", platoons=RIFLES)
    load_dice(monkeypatch, [1] * 24)
    said = await alice.answer(
        await alice.slash("fow shoot", platoon="B", target="A"), {"A1 tank: armour": "unarmoured"}
    )
    assert "A1 A2 tank (unarmoured)" in said.text
    assert not (await alice.slash("fow shoot", platoon="B", target="A")).private


def test_stored_pioneers_and_panzerfausts_keep_their_figures():
    (platoon,) = SavedPlatoon(line='confident veteran: 1 infantry pioneer, 1 infantry "Panzerfaust"').unit()
    assert [(team.tank_assault, team.tank_assault_known) for team in platoon.teams] == [(2, True)] * 2


async def test_a_doubt_about_the_teams_is_settled_by_the_answer(club):
    asked = await club.alice.slash("fow platoon", name="Grens", teams="CV 7 rifle teams with a panzerfaust")
    assert asked.labels == ["Among the 7", "Besides the 7"]
    assert "A7 infantry rifle panzerfaust `TA6`" in (await club.alice.click(asked, "Among the 7")).text
    asked = await club.alice.slash("fow platoon", name="Odd", teams="CV a few rifles, 2 MGs and 3 zonks")
    given = {
        "a few rifles: how many teams": "five",
        "2 MGs: type of team": "Guns",
        "3 zonks: type of team": "Not teams",
    }
    said = await club.alice.answer(asked, given)
    assert "A1–A5 infantry rifle\nA6 A7 gun MG\n-# Not applied: `3 zonks`" in said.text


async def test_an_uploaded_army_asks_for_its_ratings_and_is_then_saved_whole(club):
    file = ("army.txt", b"First = 7 rifle teams CV\nSecond = 7 veteran rifle teams")
    asked = await club.alice.slash("fow army", file=file)
    assert "Second: motivation" in asked.text
    assert "None yet" in await army(club.alice)
    await club.alice.click(asked, "Fearless")
    assert "**Second**: Fearless Veteran" in await army(club.alice)


@pytest.mark.parametrize("between", [", ", "; ", " and ", " + "])
async def test_commas_and_semicolons_both_part_platoons(club, between):
    alice = club.alice
    for name in ("Jäger", "Aun'Shi's Own"):
        await alice.slash("fow platoon", name=name, teams="CT: 2 infantry")
    for defenders in (
        f"jager{between}Aun’Shi",
        f"CT: 2 infantry{between}RC: 3 guns",
        f"2 rifles CT{between}3 guns RC",
    ):
        said = await alice.slash("fow assault", attacker=RIFLES, defenders=defenders, auto=True)
        assert not said.private, said.text
        assert "Aun'Shi's Own" in said.text or "**Guns (C)** Reluctant Conscript: C1–C3 gun" in said.text
    await alice.slash("game start", ruleset="fow")
    assert (
        "Deployed A Jäger, B Aun'Shi's Own"
        in (await alice.slash("fow deploy", platoons=f"jager{between}own")).text
    )


async def test_part_of_a_name_finds_your_own_platoon_first_and_the_enemys_as_a_target(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="fow", opponent=bob)
    await bob.slash("fow deploy", platoons=f"Red rifles = {RIFLES}")
    await alice.slash("fow deploy", platoons=f"Blue rifles = {RIFLES}")
    said = await alice.slash("fow assault", attacker="rifles", defenders="rifles")
    assert "Blue rifles charges" in said.text


@pytest.mark.parametrize("change", ["Pancerny 2 remove", "pancerny 2 usuń", "B remove", "Pancerny 2, remove"])
async def test_a_correction_takes_a_name_of_several_words(club, change):
    await club.alice.slash("game start", ruleset="fow")
    for _ in range(2):
        await club.alice.slash("fow deploy", platoons="Pancerny = CT: 2 tank 6/4/1")
    assert "**Removed Pancerny 2**" in (await club.alice.slash("fow correct", change=change)).text


async def test_a_train_is_read_in_any_order_and_its_ratings_are_asked_once(club):
    typed = "two artillery cars 3/3/1, loco 3/3/1, infantry car 3/3/1 with 4 rifle teams, and 2 TKS 1/0/1"
    asked = await club.alice.slash("train create", train=typed, name="Smok")
    form = await club.alice.click(asked, "Answer")
    said = await club.alice.submit(form, dict(zip(form.fields, ["Fearless", "Trained"], strict=True)))
    assert said.text.count("Fearless Trained") == 3
    assert "C1 C2 tank TKS `1/0/1`" in said.text


@pytest.mark.parametrize(
    "guns", ["CV: 4 mortars AT4 FP5", 'CV: 4 25pdr 24" ROF2 AT9 FP3+, bombardment 80" AT4 FP5+, gun shield']
)
async def test_a_battery_bombards_with_the_figures_that_were_typed_for_that(club, guns):
    reply = await club.alice.slash("fow bombard", platoon=guns, target="Sample tanks", under="2")
    assert "4 weapons AT 4 FP 5+" in reply.text


async def test_a_train_with_an_empty_infantry_car_is_asked_how_many_teams_it_carries(club):
    asked = await club.alice.slash("train create", train="FT: loco 1/1/1, assault car 1/1/1", name="Danuta")
    saved = await club.alice.answer(asked, {"infantry: how many teams": "5"})
    assert "B1–B5 infantry" in saved.text


async def test_a_name_that_will_not_do_is_refused_before_anything_is_asked(club):
    refused = await club.alice.slash("fow platoon", name="X", teams="6 infantry")
    assert "Use a longer name" in refused.text


async def test_teams_of_no_type_take_a_test(club):
    reply = await club.alice.slash("fow test", test="skill", who="3 veteran teams", rolled="1 3 6")
    assert reply.text.count("Skill 3+") == 3


async def test_a_panzerfaust_named_beside_its_type_has_tank_assault_6(club):
    saved = await club.alice.slash("fow platoon", name="Hunters", teams="CV: 1 Panzerfaust infantry")
    assert "A1 infantry Panzerfaust `TA6`" in saved.text
