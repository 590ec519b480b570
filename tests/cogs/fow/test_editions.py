"""Choosing the edition, and fourth edition's way in."""

from tests.support.catalogues import ZOO
from tests.support.panel import Phone

THIRD = "CT: 2 tank 6/4/1 ROF2 AT10 FP3"


async def fourth_edition_game(club):
    await club.alice.slash("game start", ruleset="fow")
    phone = Phone(club.alice)
    await phone.open()
    await phone.tap("Choose the edition", "4th edition", "Confirm")
    return phone


async def test_every_reply_names_its_edition_and_a_fight_has_only_one(club):
    for tanks, edition in (("Sample tanks", "3rd edition"), ("Sample V4 tanks", "4th edition")):
        shot = await club.alice.slash("fow shoot", platoon=tanks, target=tanks, range="12")
        assert f"{edition} · roll" in shot.text
        assert edition in (await club.alice.slash("fow odds", of="volley", attacker=tanks, target=tanks)).text
    mixed = await club.alice.slash("fow shoot", platoon="Sample V4 tanks", target=THIRD)
    assert "Editions do not mix" in mixed.text


async def test_a_game_keeps_the_edition_of_its_first_platoon(club):
    await club.manager.slash("library add", file=("zoo.cat", ZOO))
    await club.alice.slash("game start", ruleset="fow")
    await club.alice.slash("fow deploy", platoons=THIRD)
    assert "Editions do not mix" in (await club.alice.slash("fow deploy", platoons="Sample V4 tanks")).text
    assert "motivation" in (await club.alice.slash("fow deploy", platoons="3 Badger tanks")).text


async def test_a_fourth_edition_game_asks_a_third_style_line_for_its_card_and_has_no_trains(club):
    await fourth_edition_game(club)
    asked = await club.alice.slash("fow deploy", platoons=THIRD)
    deployed = await club.alice.click(asked, "Aggressive 3+")
    assert "Motivation 4+, Skill 4+, Is Hit On 3+, Armour 6/4/1" in deployed.last.text
    assert "3rd edition only" in (await club.alice.slash("fow deploy", platoons="Sample train")).text
    assert "3rd edition only" in (await club.alice.slash("train status")).text
    corrected = await club.alice.slash("fow correct", change="A Rally 3+, A2 bailed")
    assert "Rally 3+" in corrected.text
    assert "not part of 4th edition" in (await club.alice.slash("fow correct", change="A1 bogged")).text


async def test_a_catalogues_card_says_where_it_came_from_and_outlasts_a_restart(club):
    await club.manager.slash("library add", file=("zoo.cat", ZOO))
    await club.alice.slash("game start", ruleset="fow")
    assert "3 Badger" in await club.alice.suggest("fow shoot", "target", "3 Bad")
    deployed = await club.alice.slash("fow deploy", platoons="3 Badger; 1 Veteran Badger")
    assert "A Badger, B Veteran Badger" in deployed.text
    assert "Cards from the library: Zoo" in deployed.text
    assert "Not applied: `Noisy`" in deployed.text
    await club.restart()
    shown = await club.alice.slash("fow platoon", name="A")
    assert "Remount 3+" in shown.text
    assert "onfident" not in shown.text


async def test_saving_a_whole_force_names_what_is_not_applied_under_each_unit(club):
    await club.manager.slash("library add", file=("zoo.cat", ZOO))
    force = b"First Troop: 3 Badger\nSecond Troop: 2 Badger\nAdd a snorkel"
    saved = await club.alice.slash("fow army", file=("force.txt", force))
    first, second = saved.text.split("\nSecond Troop:")
    assert "Not applied: `Noisy`" in first
    assert "snorkel" in second


async def test_a_card_is_filled_in_once_and_saved(club):
    phone = await fourth_edition_game(club)
    await phone.open()
    await phone.tap("Fill in a V4 card")
    typed = ("Guards", "7 rifle teams", "Fearless, Green, Aggressive", "3+", 'Rifles 16" 1 1 2 6')
    await phone.fill(dict(zip(phone.form.fields, typed, strict=True)))
    assert "Motivation 3+, Skill 5+, Is Hit On 3+, Save 3+" in (await phone.tap("Deploy")).text
