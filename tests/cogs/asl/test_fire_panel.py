"""Fire from placed units, by taps."""

from bot.rules.asl.scenario import Scenario
from tests.support import asl_boards as paint
from tests.support.dice import load_dice
from tests.support.panel import Phone


async def begun(club, phase, **the_map):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("map load", **the_map or {"terrain": "woods: K9 M7"})
    await club.alice.slash("asl place", unit="4-6-7 A, MMG 5-12 ROF 2, 9-1", hex="K5")
    await club.alice.slash("asl place", unit="4-6-7 B", hex="L5")
    await club.bob.slash("asl place", unit="4-4-7 X", hex="K9")
    await club.alice.slash("game next", phase=phase)
    alice, bob = Phone(club.alice), Phone(club.bob)
    await alice.open()
    return alice, bob


async def test_a_stack_fires_with_a_neighbour_or_alone_and_its_mg_again(club, monkeypatch):
    alice, _ = await begun(club, "prep-fire")
    assert "Column 8, DRM +0" in (await alice.tap("Fire", "4-6-7 A", "4-4-7 X")).text
    assert "Column 12, DRM +1" in (await alice.tap("4-6-7 B (L5)")).text
    await alice.open()
    alice.taps = 0
    load_dice(monkeypatch, [2, 6, 1, 2])
    assert "may fire again" in (await alice.tap("Fire", "4-6-7 A", "4-4-7 X", "Fire")).text
    assert alice.taps == 4
    assert "Column 4, DRM +0" in (await alice.tap("Fire again", "4-4-7 X")).text
    refused = await club.alice.slash("asl fire", firer="9-1, 4-6-7 B", target="K9")
    assert "cannot direct" in refused.text


async def test_the_defender_first_fires_and_its_residual_attacks_the_next_mover(club, monkeypatch):
    _, bob = await begun(club, "movement")
    await club.alice.slash("asl place", unit="4-6-7 B", hex="L6")
    await bob.open()
    assert "FFMO -1, FFNAM -1" in (await bob.tap("Fire at the mover in L6")).text
    load_dice(monkeypatch, [6, 5, 6, 5])
    shot = await bob.tap("Fire")
    assert all(words in shot.text for words in ("Leaves 2 residual FP", "First Fire: 4-4-7 X"))
    assert "Residual fire in L6" in (await club.alice.slash("asl place", unit="4-6-7 A", hex="L6")).text


async def test_figures_that_were_changed_hold_for_one_line_in_one_phase(club):
    alice, _ = await begun(club, "prep-fire")
    shot = ("Fire with any unit", "4-6-7 B", "4-4-7 X")
    assert "Column 8, DRM +2" in (await alice.tap(*shot, "Change the figures", "Firepower: 8", "wall")).text
    await club.alice.slash("game next", phase="advancing-fire")
    await alice.open()
    assert "Column 2, DRM +1" in (await alice.tap(*shot)).text


async def test_a_leader_alone_needs_a_firepower(club):
    alice, _ = await begun(club, "prep-fire")
    await club.alice.slash("asl place", unit="9-1", hex="K6")
    await alice.open()
    await alice.tap("Fire with any unit", "9-1", "4-4-7 X")
    assert "Fire" not in alice.last.labels
    assert "Column 2" in (await alice.tap("Firepower: 2")).text


async def test_on_a_real_board_no_line_is_traced_on_the_event_loop(club, monkeypatch):
    board = paint.InventedBoard().fill("K7", paint.WOODS).archive()
    alice, _ = await begun(club, "prep-fire", file=("bd91", board))
    jobs = []

    async def answer_in_time(query, context):
        jobs.append(type(query).__name__)
        with monkeypatch.context() as worker:
            worker.setattr(Scenario, "trace", trace)
            return query.answer(context)

    trace = Scenario.trace
    with monkeypatch.context() as loop:
        loop.setattr("bot.present.panel.moves.answer_in_time", answer_in_time)
        loop.setattr(Scenario, "trace", None)
        assert "blocked in 91K7" in (await alice.tap("Fire", "4-6-7 A", "Out of sight")).text
    assert set(jobs) == {"FindTargets", "Preview"}
    load_dice(monkeypatch, [6, 5])
    shot = await alice.tap("The artwork leaves a line", "Fire")
    assert "overruled" in "".join(each.text for each in (shot, *shot.followups))


async def test_a_road_through_woods_and_assault_fire_are_named_before_the_roll(club):
    board = paint.InventedBoard().fill("K6 L6", paint.WOODS)
    board.line([board.centre("K5"), board.centre("K7")], paint.ROAD, width=6).fill(
        "K6", paint.WOODS, scale=0.3
    )
    alice, _ = await begun(club, "movement", file=("bd91", board.archive()))
    shot = {"firer": "4-6-7 B", "situation": "FFMO", "preview": True}
    assert "exposed on the road" in (await club.alice.slash("asl fire", **shot, target="K6")).text
    assert "exposed on the road" not in (await club.alice.slash("asl fire", **shot, target="L6")).text
    assert "FFMO -1" in (await club.alice.slash("asl fire", **shot, target="K6", terrain="road")).text
    await club.bob.slash("asl place", unit="4-4-7 X", hex="M6")
    await club.alice.slash("game next", phase="advancing-fire")
    await alice.open()
    assert "Assault fire is not added" in (await alice.tap("Fire with any unit", "4-6-7 B", "4-4-7 X")).text


async def test_a_blocked_shot_is_refused_before_any_figure_is_asked_for(club):
    await begun(club, "prep-fire", terrain="woods: M7")
    await club.alice.slash("asl place", unit="4-6-7 C, LMG", hex="M5")
    assert "M7 blocks" in (await club.alice.slash("asl fire", firer="M5", target="M9")).text
    assert "needs these once" in (await club.alice.slash("asl fire", firer="M5", target="M6")).text


async def test_with_no_board_two_hexes_are_never_called_visible_outright(club):
    by_day = await club.alice.slash("asl visible", viewer="K5", target="N7")
    assert by_day.text.startswith("**No board is loaded")
    by_night = await club.alice.slash("asl visible", viewer="K5", target="N7", nvr=5)
    assert by_night.text.startswith("**Visible, if the line of sight is clear**")
    assert "no counters" in (await club.alice.slash("asl fire", firer="K5", target="N7")).text


async def test_a_spectator_joins_though_the_game_has_moved_on(club):
    await club.alice.slash("game start", ruleset="asl")
    bob = Phone(club.bob)
    await bob.open()
    await club.alice.slash("map load", terrain="woods: K9")
    assert "joins" in (await bob.tap("Join the game")).text
