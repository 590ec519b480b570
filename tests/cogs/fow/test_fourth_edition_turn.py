"""A game of fourth edition, played on the panel."""

import pytest

from tests.cogs.fow.test_panel import battle, do, game_with, settle
from tests.support.dice import seed_dice
from tests.support.random_presser import table_of

RED = "Sample V4 HQ; Sample V4 tanks; Sample V4 rifles"
BLUE = "Sample V4 infantry HQ; Sample V4 assault guns; Sample V4 grenadiers"
OWED = ("Remount: ", "Rally: ", "Last Stand: ")


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    seed_dice(monkeypatch, 1)


async def starting_step(phone):
    """Take whatever is owed, and go on to move."""
    taken = []
    await do(phone)
    while owed := [label for label in phone.offered if label.startswith(OWED)]:
        taken.append(owed[0].partition(":")[0])
        await phone.tap(owed[0], "Roll")
        await do(phone)
    await phone.tap("Next: Movement")
    return taken


async def test_two_players_finish_two_turns_with_a_restart(club):
    alice, bob = await game_with(club, RED, BLUE)
    await club.bob.slash("fow correct", change="E3 bailed, F pinned")
    await do(alice, "Take the first turn")
    taken = []
    for turn in (1, 2):
        for phone, firers, foot, enemy in ((alice, "A", "C", "E"), (bob, "D", "F", "C")):
            taken += await starting_step(phone)
            assert "Blitz" in (await do(phone, "Give an order", f"{firers} ", "Blitz", "Roll")).text
            if (turn, phone) == (2, alice):
                await do(phone, "Record moves", f"{foot} ", "Tactical", "Confirm")
                assert (await battle(club)).has(foot, "moved")
            await do(phone, "Next: Shooting")
            await do(phone, "Shoot", f"{firers} ", f"{enemy} ")
            assert ("☑ Gone to ground" in phone.offered) is (turn == 1 or phone is alice)
            await phone.tap("Roll")
            if (turn, phone) == (1, bob):
                await club.restart()
            await settle(club, alice, bob)
            assert (await battle(club)).has(firers, "fired")
            await do(phone, "Next: Assault")
            if (turn, phone) == (2, alice):
                await do(phone, "Launch an assault", f"{foot} ", "F ", "Roll")
                await settle(club, alice, bob)
                assert (await battle(club)).has(foot, "assaulted")
            await do(phone, "Next")
    assert taken[:2] == ["Remount", "Rally"]
    assert (await table_of(club)).game.moment.turn == 3


async def test_a_last_stand_by_command_and_then_the_formations(club):
    alice, _ = await game_with(club, "Sample V4 HQ; Sample V4 tanks", BLUE)
    await club.alice.slash("fow correct", change="B2-B4 destroyed")
    await do(alice, "Take the first turn")
    await do(alice, "Last Stand: B", "Commander within")
    assert "with a re-roll" in alice.last.text
    said = await club.alice.slash("fow test", test="last stand", who="B", rolled="3")
    assert "is destroyed" in said.text
    assert "Formation destroyed: Red" in (await do(alice, "Formation Last Stand", "Confirm")).text
    assert (await battle(club)).named("A").is_destroyed
