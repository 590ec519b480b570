"""A double-blind night turn on two joined real boards, by taps."""

import pytest

from tests.support.dice import load_dice
from tests.support.panel import Phone
from tests.support.shared import SHARED

BOARDS = SHARED / "library" / "asl"


async def do(phone, *labels):
    await phone.open()
    return await phone.tap(*labels)


async def set_up(phone, counters, *card):
    await do(phone, "Scenario card", *card, "Save")
    await do(phone, "Place units", "Counters")
    await phone.fill({"Counters": counters})
    await phone.tap("Place")


@pytest.mark.skipif(not BOARDS.is_dir(), reason="needs VASL's boards")
async def test_a_stack_is_met_at_the_seam_of_two_boards(club, monkeypatch):
    for name in ("bd04", "bd02"):
        await club.manager.slash("library add", file=(name, (BOARDS / name).read_bytes()))
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    alice, bob = Phone(club.alice), Phone(club.bob)
    await do(alice, "Load a map", "Boards from", "Board 4", "Add a row", "Load")
    await do(alice, "Set the night", "NVR: 3", "Cloud: No cloud", "Moon: No moon", "Set the night")
    await do(alice, "Play double-blind", "Switch it on")
    await set_up(alice, "4E9: 9-1, 4-6-7 A, LMG 3-8 ROF 1", "Side 1", "German", "ELR 3", "SAN 2")
    await set_up(bob, "2E3: 4-4-7 X, 8-0; 2K3: 4-4-7 Y", "Side 2", "Russian", "ELR 2", "SAN 2")
    await do(alice, "Take the first turn")
    await do(alice, "Next: Prep Fire")
    await do(alice, "Next: Movement")
    assert "4-6-7" not in (await bob.open()).text  # Four hexes off, beyond NVR.

    load_dice(monkeypatch, [2, 3])
    await do(alice, "Movement DR", "Roll")
    await do(alice, "Move a unit", "Stack in 4E9", "↓ 4E10", "Stop here")
    assert "4-6-7 A: 4E10" in (await bob.open()).text

    # The line crosses the grain of 2E1, which also denies FFMO.
    aimed = await bob.tap("Fire at the mover", "4-4-7 X")
    assert all(words in aimed.text for words in ("Column 4, DRM +1", "hindrances +1, night +1, FFNAM -1"))
    load_dice(monkeypatch, [6, 5])
    await bob.tap("Fire")
    await club.restart()

    await do(alice, "Next: Defensive Fire")
    await do(bob, "Next: Advancing Fire")
    aimed = await do(alice, "Fire", "4-4-7 X")
    assert all(words in aimed.text for words in ("Column 2, DRM +1", "3.5 FP"))
    # A final 4 is a 1MC, which the leader passes and the squad fails.
    load_dice(monkeypatch, [1, 2, 2, 3, 4, 4])
    await alice.tap("Fire")
    await do(bob, "See the effect")
    seen = (await alice.open()).text
    assert "4-4-7 X: 2E3, squad, broken, DM" in seen
    assert "4-4-7 Y" not in seen

    for phase in ("Rout", "Advance", "Close Combat"):
        await do(alice, f"Next: {phase}")
    load_dice(monkeypatch, [3, 4])
    await do(alice, "Next")
    assert "side 2: Rally Phase" in (await bob.open()).text
    assert "Rally" in bob.offered

    await do(bob, "Next: Prep Fire")
    assert "**Usage** 4 or less" in (await do(bob, "Starshell", "8-0", "1: own hex")).text
    load_dice(monkeypatch, [2, 1])  # It lights, and drifts a hex north.
    await bob.tap("Roll")
    assert "Starshell in 2E2" in club.posts()[-1].text
    assert "8-0" not in club.posts()[-1].text
    for phase in ("Movement", "Defensive Fire"):
        await do(bob, f"Next: {phase}")
    # The squad now stands in the light itself, and so does its target.
    assert "Column 6, DRM +1" in (await do(alice, "Fire", "4-4-7 X")).text
    load_dice(monkeypatch, [6, 5])
    await alice.tap("Fire")
    await do(alice, "Next: Advancing Fire")
    for phase in ("Rout", "Advance", "Close Combat"):
        await do(bob, f"Next: {phase}")
    assert [post.text for post in club.posts() if "4-4-7" in post.text or "4E10" in post.text] == []
