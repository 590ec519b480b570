"""Counters, their weapons and the scenario card, through the panel."""

from tests.cogs.panel.test_hex_games import do, started
from tests.support.panel import Phone


async def step(club, phases):
    for _ in range(phases):
        said = await club.alice.slash("game next")
    return said


async def alone(club):
    await club.alice.slash("game start", ruleset="asl")
    return Phone(club.alice)


async def test_a_pasted_set_up_and_the_scenario_card(club):
    alice, _ = await started(club, "asl")
    await do(alice, "Place units", "Counters")
    await alice.fill({"Counters": "K5: 9-1, 2x 4-6-7, MMG\nK6: 2-4-7"})
    placed = await club.alice.click(await alice.tap("Place"), "half-squad")
    assert "with 4-6-7 A" in placed.followups[0].text
    await do(alice, "Scenario card", "Side 1", "German", "ELR 3", "Save")
    await do(alice, "Scenario card", "Date", "May", "1942", "Save")
    status = (await club.bob.slash("game status")).text
    assert all(words in status for words in ("German, ELR 3", "May 1942", "5 FP, ROF 2"))
    await do(alice, "Scenario card", "Side 1", "Russian", "Save")
    assert "ROF 2" not in (await club.bob.slash("game status")).text


async def test_a_stack_moves_by_assault_and_a_pinned_unit_waits_for_the_next_turn(club):
    alice = await alone(club)
    await step(club, 3)
    await club.alice.slash("asl place", unit="K5: 9-1, 4-6-7 with LMG K8: Able pinned, Baker")
    moved = await do(alice, "Move a unit", "Stack in K5", "↓ K6", "Assault movement")
    assert "stack moves to K6" in moved.text
    assert moved.text.count("assault movement") == 2
    assert "floor 1" in (await do(alice, "Move a unit", "Change floor", "floor 1")).text
    assert "is pinned" in (await do(alice, "Move any unit", "Able", "↓ K9", "Stop here")).text
    assert "**No longer pinned:** Able" in (await step(club, 6)).text


async def test_any_state_or_figure_is_changed_and_a_weapon_changes_hands(club):
    alice = await alone(club)
    await club.alice.slash("asl place", unit="K5: 4-6-7 with LMG, Able")
    await do(alice, "Change a unit", "Able", "CX", "elite", "Figures")
    await alice.fill({"firepower": "5", "normal range": "4", "morale": "8"})
    assert "squad 5-4-8, elite, CX" in (await alice.tap("Save")).text
    assert "with Able" in (await do(alice, "Pass or pick up", "Able", "Save")).text
    await do(alice, "Remove a unit", "Able", "Remove")
    await club.alice.slash("asl place", unit="Ivan", hex="K5", side=2)
    assert "captured, with Ivan" in (await do(alice, "Pass or pick up", "Ivan", "Save")).text
