import json

import pytest

from bot.host.cli import main
from tests.support.dice import load_dice
from tests.support.exports import exported

SHOTS = {"attacks": "3", "skill": "3+", "strength": 4, "toughness": 4, "save": "4+", "targets": 5}


def verdict(said):
    return said.text.splitlines()[0]


async def test_each_player_rerolls_their_own_die_other_dice_stand_and_points_are_spent(club, monkeypatch):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="w40k", opponent=bob)
    await bob.slash("w40k cp", change=2)
    load_dice(monkeypatch, [3, 4, 5, 1, 2, 4, 6, *[5, 1], *[6]])
    assert "No damage" in verdict(await alice.slash("w40k attack", **SHOTS))
    assert "opponent's dice" in (await bob.slash("w40k reroll", roll="wound")).text
    await alice.slash("w40k cp", change=1)

    again = await alice.slash("w40k reroll", roll="wound")
    assert ("1 " in verdict(again), "0 left" in again.text) == (True, True)
    assert "3 4 5 → 3" in again.text
    assert "~~2~~ 4 5 → 2" in again.text
    assert "too few command points" in (await alice.slash("w40k reroll", roll="wound")).text
    await club.restart()

    saved = await bob.slash("w40k reroll", roll="save")
    assert "~~1~~ ↻6" in saved.text
    assert "No damage" in verdict(saved)
    assert "no such die" in (await bob.slash("w40k reroll", roll="save", free=True)).text
    assert [len(entry["dice"]) for entry in (await exported(bob))["entries"]][-4:] == [7, 0, 2, 1]


async def test_no_die_is_rerolled_twice(club):
    await club.alice.slash("w40k attack", **SHOTS, reroll_hits="ones", rolled="1 2 2 1")
    assert (await club.alice.slash("w40k reroll", roll="hit", face=1)).private
    said = await club.alice.slash("w40k reroll", roll="hit", rolled="1")
    assert "No damage" in verdict(said)
    assert "real dice, unverified" in said.text


@pytest.mark.parametrize("since", ["game next", "w40k charge"])
async def test_it_is_too_late_once_the_game_has_moved_on(club, since):
    await club.alice.slash("game start", ruleset="w40k")
    await club.alice.slash("w40k attack", **SHOTS, rolled="1 1 1")
    await club.alice.slash(since)
    assert "Too late" in (await club.alice.slash("w40k reroll", roll="hit", free=True)).text


async def test_a_charge_and_battle_shock_need_no_game(club):
    assert "Charge made" in verdict(await club.alice.slash("w40k charge", needed=9, rolled="4 5"))
    assert "Battle-shocked" in verdict(await club.alice.slash("w40k morale", leadership=7, rolled="3 3"))


async def test_a_reroll_gives_a_deployed_unit_its_model_back(club, monkeypatch):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="w40k", opponent=bob)
    await alice.slash("w40k army", deploy="Wardens")
    await bob.slash("w40k army", deploy="Reavers")
    healthy = (await bob.slash("game status")).text.split("-#")[0]
    load_dice(monkeypatch, [5, 5, 1, 6, 6])
    said = await bob.slash(
        "w40k fight", unit="1x Hero T4 3+ W4; 1x Axe melee A1 3+ S4 AP0 D2", target="Warden Squad"
    )
    while "Stop" in said.labels:
        said = await alice.click(said, said.labels[0])
    assert (await bob.slash("game status")).text.split("-#")[0] != healthy
    assert "No damage" in verdict(await alice.slash("w40k reroll", roll="save", free=True))
    assert (await bob.slash("game status")).text.split("-#")[0] == healthy


async def test_a_save_that_passed_in_a_mixed_unit_is_not_picked(club):
    gunner = '1x Gunner T4 3+ W1; 1x Gun 24" A2 3+ S4 AP0 D1'
    await club.alice.slash(
        "w40k shoot", unit=gunner, target="1x Grunt T4 5+ W1, 1x Boss T4 3+ W1", rolled="3 3 4 4"
    )
    said = club.posts()[-1]
    await club.alice.submit(await club.alice.click(said, said.labels[0]), {"Faces of your dice": "5 6"})
    assert "in turn" not in club.posts()[-1].text, "each save die is shown once"
    assert "no such die" in (await club.alice.slash("w40k reroll", roll="save")).text


GUNNER = '1x Gunner T4 3+ W1; 1x Gun 24" A1 3+ S4 AP0 D1'


async def test_outside_a_game_only_those_who_rolled_may_reroll(club):
    alice, bob = club.alice, club.bob
    await alice.slash("w40k attack", **SHOTS, rolled="1 1 1")
    assert "only your own" in (await bob.slash("w40k reroll", roll="hit")).text

    await alice.slash("w40k shoot", unit=GUNNER, target="2x Grunt T4 5+ W1", opponent=bob, rolled="3 4 1")
    assert "opponent's dice" in (await alice.slash("w40k reroll", roll="save")).text
    assert "No damage" in verdict(await bob.slash("w40k reroll", roll="save", rolled="6"))


async def test_a_later_weapons_dice_stand_though_the_reroll_brings_a_question_first(club, monkeypatch):
    load_dice(monkeypatch, [3, 1, *[2], *[4], *[1]])
    await club.alice.slash(
        "w40k shoot",
        unit=GUNNER + '; 1x Rifle 24" A1 3+ S5 AP0 D1',
        target="1x Grunt T4 5+ W1, 1x Boss T4 3+ W2",
        weapons="Gun, Rifle",
    )
    asked = await club.alice.slash("w40k reroll", roll="wound")
    await club.restart()
    said = await club.alice.click(asked, asked.labels[0])
    assert "**Hit 3+** ~~2~~ → 0" in said.text


async def test_in_11th_it_is_used_once_a_phase(club):
    alice, bob = club.alice, club.bob
    await club.manager.slash("settings edition", value="11")
    await alice.slash("game start", ruleset="w40k", opponent=bob)
    await alice.slash("game next")
    await alice.slash("w40k cp", change=3)
    await alice.slash("w40k attack", **SHOTS, rolled="1 1 1")
    assert "1 CP spent" in (await alice.slash("w40k reroll", roll="hit", rolled="2")).text
    assert "already used" in (await alice.slash("w40k reroll", roll="hit", rolled="2")).text


async def test_a_game_with_a_reroll_verifies(club, tmp_path):
    alice = club.alice
    await alice.slash("game start", ruleset="w40k")
    await alice.slash("w40k attack", **SHOTS | {"attacks": "40"})
    assert "Command Re-roll" in (await alice.slash("w40k reroll", roll="hit", free=True)).text
    await alice.slash("game end")
    (tmp_path / "game.json").write_text(json.dumps(await exported(alice)))
    assert main(["verify", str(tmp_path / "game.json")]) == 0
