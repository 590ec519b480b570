"""Fourth edition's artillery and aircraft."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.present.passages import prompt
from bot.questions import Unclear
from bot.rules.core import Answer, Context
from bot.rules.fow import turn
from bot.rules.fow.aircraft import CallAircraft
from bot.rules.fow.artillery.action import Bombard, BombardRequest, run_bombard
from bot.rules.fow.artillery.shelling import Shelled
from bot.rules.fow.battle import Deed
from bot.rules.fow.shooting.action import Shoot
from bot.rules.records import restore
from tests.support.fow.shooting import _played, deploy

CARD = "Confident, Veteran, Careful, Save 4+"
GUNS = f'4 gun {CARD}, Barrage 72" ARTILLERY 3 3+ Smoke Bombardment'
SPOTTER = "2 infantry Confident, Trained, Careful, Save 3+"
RIFLES = "dug in: 4 infantry Confident, Trained, Careful, Save 3+"
TANK = "1 tank Confident, Trained, Careful, armour 6/4/1"
FLIGHT = (
    '2 aircraft Confident, Trained, Is Hit On 5+, Save 3+, Cannon 8" - 3 6 5+, Bombs 6" ARTILLERY 3 2+ Bombs'
)
OBSERVER = "1 aircraft Confident, Trained, Is Hit On 5+, Save 3+, Air Observation Post"
FLAK = f'1 gun {CARD}, 20mm 20" 2 1 5 5+ Dedicated AA'
SHOOTING = Context(side=0, in_game=True, phase="shooting")


def table(battery=GUNS, target=RIFLES, *friends):
    """A fires at B. C and D are on A's side."""
    battle = deploy(battery, target, *friends)
    return battle.after(each.but(side=0) for each in battle.platoons[2:])


def fire(battle, faces=(), context=SHOOTING, **options):
    action = Bombard(**{"platoon": "A", "target": "B", "under": "all"} | options)
    return _played(action.resolve, battle, context, faces)


def shelled(result):
    return next(step for step in result.outcome.steps if isinstance(step, Shelled))


def begin_turn(battle, side=0):
    return turn.starting_step(battle, replace(SHOOTING, side=side, phase="starting"), ScriptedDice([])).state


def next_turn(battle):
    return begin_turn(begin_turn(battle, 1))


def marked(*lines):
    battle = table(*lines)
    return battle.after([battle.named("A").but(has_marker=True)])


def test_worked_cases_7_and_8_a_bombardment_and_its_repeat():
    first = fire(table(GUNS, RIFLES, SPOTTER), [4, 5, 5, 4, 6, 1, 3, 2, 3], spotter="C", terrain=True)
    assert first.statuses == ["working", "working", "destroyed", "working"]
    assert first.target.pinned
    assert {"C1 spots, 1 attempt left", "Is Hit On 4+, +1 for ranging in late"} <= set(first.lines)
    assert first.outcome.state.has("C1", Deed.SPOTTED)
    assert first.outcome.state.has("A", Deed.BOMBARDED)

    repeat = fire(next_turn(first.outcome.state), [4, 3, 6, 5, 3, 2, 6, 2], repeat=True)
    assert shelled(repeat).were_hit == ["B1", "B4"]
    assert repeat.statuses == first.statuses


@pytest.mark.parametrize(
    ("weapons", "rerolls", "hits"),
    [(1, [3, 5], 1), (2, [3, 5], 1), (3, [], 2), (4, [], 2), (5, [5], 3), (6, [5], 3)],
)
def test_worked_case_9_the_number_of_weapons(weapons, rerolls, hits):
    result = fire(table(), [6, 4, 6, 2, *rerolls, *[6] * hits], weapons=weapons, under="3")
    assert len(shelled(result).were_hit) == hits


def test_worked_case_10_a_shell_on_top_armour():
    def status(save, firepower):
        request = BombardRequest(platoon=GUNS, target=TANK, under="all")
        return run_bombard(request, ScriptedDice([6, 6, save, firepower]))["status"]["B1"]

    results = [status(*faces) for faces in product(range(1, 7), repeat=2)]
    shares = [Fraction(results.count(each), 36) for each in ("destroyed", "bailed", "working")]
    assert shares == [Fraction(1, 9), Fraction(1, 6), Fraction(13, 18)]


def test_a_tank_is_neither_pinned_nor_caught_out_by_a_repeat():
    result = fire(marked(GUNS, TANK), [4, 6], repeat=True)
    assert (result.statuses, result.target.pinned) == (["working"], False)


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ({}, 3),
        ({"spotter": "2+"}, 3),
        ({"spotter": "Green"}, 5),
        ({"spotter": "c2"}, 4),
        ({"special": "through smoke"}, 4),
        ({"special": "through smoke", "terrain": True}, 4),
        ({"special": "night", "terrain": True, "ranging_modifier": 1}, 6),
    ],
)
def test_the_score_to_range_in(options, needed):
    result = fire(table(GUNS, RIFLES, SPOTTER), [needed - 1] * 3, **options)
    assert shelled(result).ranging.needed == needed
    assert result.lines[0].startswith("Failed to range in")
    assert not result.outcome.state.named("A").has_marker


def test_a_spotter_shares_three_attempts_and_a_later_battery_is_late():
    battle = table(GUNS, RIFLES, SPOTTER, GUNS)
    battle = fire(battle, [1, 4, 1, 1, 1, 1], spotter="C1").outcome.state
    third = fire(battle, [4, 5, 5, 5, 5], platoon="D", spotter="C1")
    assert (shelled(third).needed("B1"), shelled(third).were_hit) == (6, [])

    spent = fire(battle, [1], platoon="D", spotter="C1").outcome.state
    with pytest.raises(Illegal) as refusal:
        fire(spent, platoon="D", spotter="C1")
    assert list(refusal.value.examples) == ["spotter:C2"]
    fire(next_turn(spent), [1, 1, 1], spotter="C1")


def test_each_team_has_its_own_score_and_7_takes_a_second_die():
    target = "1 infantry Confident, Trained, Aggressive, Save 3+, 2 infantry Is Hit On 5+, Save 3+"
    result = fire(table(GUNS, target), [1, 1, 6, 5, 6, 6, 4, 5, 6, 6])
    assert shelled(result).were_hit == ["B1", "B3"]


def test_a_repeat_out_of_sight_is_harder():
    assert shelled(fire(marked(), [4, 4, 4, 4], repeat=True, unseen=True)).were_hit == []


def test_time_on_target_needs_the_first_attempt():
    battle = table(f"Time on Target: {GUNS}", FLAK)
    assert fire(battle, [3, 4, 6, 1]).statuses == ["destroyed"]
    assert fire(battle, [2, 3, 5, 6]).statuses == ["working"]


def test_no_die_is_rerolled_twice():
    brutal = GUNS.replace("Smoke Bombardment", "Brutal")
    result = fire(marked(brutal, FLAK), [1, 6, 6, 6], repeat=True, weapons=2, special="re-roll misses")
    assert (shelled(result).were_hit, result.statuses) == (["B1"], ["working"])


@pytest.mark.parametrize("deed", [Deed.MOVED, Deed.BLITZED, Deed.SCOOTED])
def test_a_battery_that_moves_loses_its_marker(deed):
    moved = marked().having(SHOOTING, deed, "A")
    for battle in (moved, next_turn(moved), table()):
        with pytest.raises(Illegal):
            fire(battle, repeat=True)


def test_ranging_in_elsewhere_gives_up_the_marker():
    assert not fire(marked(), [1, 1, 1]).outcome.state.named("A").has_marker


@pytest.mark.parametrize(
    "battle",
    [
        *(table().having(SHOOTING, deed, "A") for deed in (Deed.MOVED, Deed.TRIED_TO_DIG_IN, Deed.FOLLOWED)),
        table(f"pinned: {GUNS}"),
    ],
)
def test_what_stops_a_battery_can_be_overruled(battle):
    with pytest.raises(Illegal):
        fire(battle)
    assert shelled(fire(battle, [1, 1, 1], replace(SHOOTING, overruled=True))).guns.weapons == 4


@pytest.mark.parametrize(
    "options",
    [
        {"concealed": True},
        {"gone_to_ground": True},
        {"special": "B1 gone to ground"},
        {"template": "12x6"},
        {"senior_spotter": True},
        {"unseen": True},
        {"spotter": "C1 C2"},
    ],
)
def test_options_that_mean_nothing_are_refused(options):
    with pytest.raises(Invalid):
        fire(table(), **options)


@pytest.mark.parametrize("options", [{"spotter": "4+"}, {"terrain": True}])
def test_third_edition_refuses_fourths_options(options):
    with pytest.raises(Invalid):
        fire(table("confident trained: 4 gun AT4 FP4 bombards", "confident trained: 3 infantry"), **options)


@pytest.mark.parametrize("spotter", ["B1", "B", "A9"])
def test_only_a_friendly_team_spots(spotter):
    with pytest.raises(Illegal):
        fire(table(), spotter=spotter)


def test_smoke_is_laid_once_a_game_and_a_failure_keeps_it():
    missed = fire(table(), [1, 1, 1], special="fire smoke").outcome.state
    laid = fire(next_turn(missed), [3], special="fire smoke")
    assert '4 weapons, a screen 16" long' in laid.lines
    assert (len(laid.outcome.state.smoke), laid.target.pinned) == (1, False)
    with pytest.raises(Illegal):
        fire(next_turn(laid.outcome.state), special="fire smoke")
    with pytest.raises(Illegal):
        fire(table(FLIGHT), special="fire smoke")


@pytest.mark.parametrize(
    ("battery", "size", "clear"), [(GUNS, 6, 4), (GUNS.replace("ARTILLERY", "SALVO"), 10, 6), (FLIGHT, 6, 8)]
)
def test_the_template(battery, size, clear):
    told = " ".join(fire(table(battery), check=True).small_print)
    assert f'Template {size}" square, {clear}" from friends' in told


def call(battle, face):
    return _played(CallAircraft(platoon="A").resolve, battle, SHOOTING, [face]).outcome.state


@pytest.mark.parametrize(("flight", "needed"), [(FLIGHT, 4), (OBSERVER, 3)])
def test_aircraft_roll_once_a_turn_to_arrive(flight, needed):
    battle = begin_turn(table(flight))
    assert not call(battle, needed).named("A").away
    missed = call(battle, needed - 1)
    assert missed.named("A").away
    with pytest.raises(Illegal):
        call(missed, 6)


def test_aircraft_attack_only_until_the_shooting_step_ends():
    battle = begin_turn(table(FLIGHT))
    arrived = call(battle, 4)
    gone = turn.end_shooting_step(arrived, SHOOTING, ScriptedDice([])).state
    for away in (battle, gone):
        with pytest.raises(Illegal):
            fire(away)
    bombed = fire(arrived, [4, 4, 4, 1, 1, 6, 6], moved=True)
    assert shelled(bombed).were_hit == ["B1", "B2"]
    assert not bombed.outcome.state.named("A").has_marker
    with pytest.raises(Illegal):
        fire(table(FLIGHT, RIFLES, SPOTTER), spotter="C")


def test_aircraft_with_bombs_and_rockets_are_asked_which():
    battle = table(f'{FLIGHT}, Rockets 14" ARTILLERY 4 3+ Rockets')
    with pytest.raises(Unclear):
        fire(battle)
    guns = shelled(fire(battle, [1, 1, 1], weapon="Rockets")).guns
    assert (guns.weapons, guns.anti_tank, guns.reroll) == (2, 4, None)


def test_anti_aircraft_fire_comes_first_and_its_losses_count():
    asked = fire(table(FLIGHT, FLAK))
    decision = asked.outcome.decision
    assert (decision.side, restore(decision.stored())) == (1, decision)
    assert shelled(asked.answer("hold", [4, 1])).guns.weapons == 2

    result = asked.answer("fire", [5, 1, 1, 5, 4, 1], "B")
    assert (shelled(result).guns.weapons, result.outcome.decision) == (1, None)
    assert begin_turn(result.outcome.state, 1).has("B", Deed.SHOT_AT_AIRCRAFT)
    assert not next_turn(result.outcome.state).has("B", Deed.SHOT_AT_AIRCRAFT)
    assert shelled(asked.answer("fire", [5, 5, 4, 1], 'B 17"')).guns.weapons == 2


def test_a_strafing_run_is_met_too():
    asked = _played(Shoot(platoon="A", target="B").resolve, table(FLIGHT, FLAK), SHOOTING, [])
    assert asked.answer("hold", [1] * 6).lines[0].startswith("No hits")


def test_an_observer_that_is_shot_down_spots_for_nobody():
    result = fire(table(GUNS, FLAK, OBSERVER), spotter="C").answer("fire", [5, 1, 1, 5], "B")
    assert "No aircraft are left, so there is no attack" in result.lines
    assert not result.outcome.state.has("A", Deed.BOMBARDED)


def test_each_unit_is_offered_its_fire_in_turn():
    battle = deploy(FLIGHT, FLAK, FLAK)
    first = fire(battle).answer("typed", [1, 1], "C", "", "")
    assert [each.letter for each in first.outcome.decision.platoons] == ["A", "B"]
    with pytest.raises(Invalid):
        first.answer("typed", [], "C", "", "")
    assert shelled(first.answer("fire", [1, 1, 4, 1], "B")).guns.weapons == 2


def test_the_attack_waits_for_the_volleys_own_question():
    flight = f'{FLIGHT}, 1 aircraft "Escort" Save 4+'
    asked = fire(table(flight, FLAK)).answer("fire", [5, 1], "B")
    decision = asked.outcome.decision
    assert restore(decision.stored()) == decision
    outcome = asked.outcome
    while outcome.decision:
        choice = prompt(outcome.decision).controls[0].id
        outcome = outcome.decision.resolve(
            Answer(choice=choice), outcome.state, SHOOTING, ScriptedDice([6] * 20)
        )
    assert outcome.state.has("A", Deed.BOMBARDED)
