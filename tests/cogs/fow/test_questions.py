"""What is asked about a count of teams, or a figure that was left out of an order."""

import pytest

from tests.support.dice import load_dice

RIFLE = "ROF1 AT2 FP6"
MIXED = f'FV: 1 infantry "Panzerfaust" TA6 ROF1 AT12 FP5, 6 infantry "Rifle" {RIFLE}'
ENEMY = f"FT: 1 tank 6/4/1 ROF2 AT10 FP3, 6 infantry {RIFLE}"
NAMED = f'FV: 1 infantry "Old Rifle" {RIFLE}, 6 infantry "Rifle" {RIFLE}'
TANKS = "CT: 2 tank 6/4/1 ROF2 AT10 FP3"
GUNS = "CT: 4 gun AT4 FP4 bombards"


@pytest.fixture(autouse=True)
def misses(monkeypatch):
    load_dice(monkeypatch, [1] * 200)


def assault(player, geometry, attacker=MIXED, defenders=ENEMY, defensive_fire="none"):
    options = {"attacker": attacker, "defenders": defenders, "defensive_fire": defensive_fire}
    return player.slash("fow assault", geometry=geometry, **options)


def options(form, label):
    return [option["label"] for option in form.fields[label]["options"]]


async def test_counts_on_mixed_platoons_are_one_question_with_the_common_case_filled_in(club):
    asked = await assault(club.alice, "4 strike, 3 in reach")
    assert asked.private
    assert not club.posts()
    said = await club.alice.click(asked, "Use these")
    assert "A2–A5" in said.text
    assert "B2–B4" in said.text


async def test_other_teams_can_be_picked_by_what_tells_them_apart(club):
    form = await club.alice.click(await assault(club.alice, "two strike, 1 in reach"), "Pick others")
    assert options(form, "two strike")[:2] == ["A1 Panzerfaust · TA 6", "A2 Rifle"]
    picks = {"two strike": ["A1 Panzerfaust · TA 6", "A7 Rifle"], "1 in reach": ["B1 tank · 6/4/1"]}
    said = await club.alice.submit(form, picks)
    assert "**Striking** A1 A7" in said.text
    assert "**In reach** B1" in said.text


async def test_defensive_fire_is_asked_about_with_the_geometry(club):
    asked = await assault(club.alice, "4 strike", defensive_fire="2 fire")
    form = await club.alice.click(asked, "Pick others")
    assert list(form.fields) == ["4 strike", "2 fire"]
    said = await club.alice.submit(form, {"2 fire": ["B1 tank · 6/4/1", "B7 infantry"]})
    assert "AT 10" in said.text


async def test_a_name_alone_forces_no_question(club):
    assert not (await assault(club.alice, "4 strike, 3 in reach", NAMED, NAMED)).private
    assert not (
        await club.alice.slash("fow shoot", platoon=NAMED, target=NAMED, fire="4 fire", reach="3")
    ).private
    assert not (await club.alice.slash("fow bombard", platoon=GUNS, target=NAMED, under="six")).private


async def test_the_same_count_is_asked_about_afresh_in_each_counterattack(club):
    said = await club.alice.click(await assault(club.alice, "2 strike"), "Use these")
    for first, picked in (("B2 infantry", "B2 B3"), ("A2 Rifle", "A2 A3")):
        asked = await club.alice.select(said, ["2"], "Counterattack with fewer teams")
        assert asked.private
        assert first in asked.text
        said = (await club.alice.click(asked, "Use these")).last
        assert f"**Striking** {picked}" in said.text


async def test_a_count_in_the_counterattacks_form_is_asked_about(club):
    said = await assault(club.alice, "")
    form = await club.alice.click(said, "Declare geometry")
    asked = await club.alice.submit(form, {"Who strikes whom": "vier schlagen zu"})
    assert "**Striking** B2–B5" in (await club.alice.click(asked, "Use these")).last.text


async def test_who_is_at_the_openings_is_asked_for(club):
    asked = await assault(club.alice, "defenders inside", defenders=NAMED)
    said = await club.alice.answer(asked, {"Who is at a door or a window?": ["A3 Rifle"]})
    assert "**At an opening** A3" in said.text


async def test_who_is_inside_is_asked_for(club):
    asked = await assault(club.alice, "A2 at door")
    assert "**Inside** B2–B7" in (await club.alice.click(asked, "Use these")).text


async def test_a_volley_asks_who_fires_and_who_is_in_reach_and_its_odds_do_not_ask_again(club):
    asked = await club.alice.slash("fow shoot", platoon=MIXED, target=ENEMY, fire="four fire", reach="3")
    form = await club.alice.click(asked, "Pick others")
    assert list(form.fields) == ["four fire", "Teams that can be hit"]
    said = await club.alice.submit(form, {})
    assert not said.private
    assert "AT 12" not in said.text
    assert "%" in (await club.alice.click(said, "Odds")).text


async def test_counted_dice_are_asked_for_their_figures_until_they_make_sense(club):
    asked = await club.alice.slash("fow shoot", platoon=MIXED, target=TANKS, fire="8 shots")
    again = await club.alice.answer(asked, {"8 shots: Anti-tank": "AT 7", "8 shots: Firepower": "9"})
    assert "from 1 to 6" in again.text
    assert "AT 7 FP 4+" in (await club.alice.answer(again, {"8 shots: Firepower": "4+"})).text


async def test_a_bombardment_asks_for_the_teams_under_it_and_its_figures(club):
    asked = await club.alice.slash("fow bombard", platoon=GUNS, target=ENEMY, under="6")
    assert "B1" not in asked.text
    assert not (await club.alice.click(asked, "Use these")).private
    asked = await club.alice.slash("fow bombard", platoon="CT: 4 gun", target=TANKS, under="all")
    assert "AT 3 FP 2+" in (await club.alice.answer(asked, {"Anti-tank": "3", "Firepower": "2"})).text


async def test_gun_tank_asks_which_of_two_models(club, monkeypatch):
    load_dice(monkeypatch, [6, 1, 1, 1, 6, 1, 6, 6])
    target = 'CT: 2 tank "Panzer III" 5/3/1, 1 tank "Panzer IV" 6/3/1'
    asked = await club.alice.slash("fow shoot", platoon=TANKS, target=target, gun_tank="panzer")
    assert asked.labels == ["B1 Panzer III", "B3 Panzer IV"]
    said = await club.alice.click(asked, "B3 Panzer IV")
    working = "\n".join(line for line in said.text.splitlines() if not line.startswith("-#"))
    assert ("B3" in working, "B1" in working) == (True, False)


@pytest.mark.parametrize("four", ["four", "cztery", "cuatro", "vier"])
async def test_number_words_are_counts(club, four):
    assert "**Striking** A1–A4" in (await assault(club.alice, f"{four} strike", NAMED, NAMED)).text
    for command, platoon, option in (("fow shoot", NAMED, "fire"), ("fow bombard", GUNS, "under")):
        in_words, in_digits = [
            await club.alice.slash(command, platoon=platoon, target=NAMED, check=True, **{option: count})
            for count in (four, "4")
        ]
        assert in_words.text.splitlines()[:2] == in_digits.text.splitlines()[:2]


async def test_a_team_after_a_counted_run_is_asked_about_and_the_assault_goes_on(club):
    question = await club.alice.slash(
        "fow assault",
        attacker="CT: 6 infantry",
        defenders="CT: 4 infantry",
        defensive_fire="none",
        geometry="2 of A2-A4 and A6 strike",
        rolled="1 1 1",
    )
    assert question.labels == ["2 of A2-A4 A6", "A6 + 2 of A2-A4"]
    said = await club.alice.click(question, "A6 + 2 of A2-A4")
    assert "**Striking** A2 A3 A6" in said.text
