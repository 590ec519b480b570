import itertools
import math

import pytest

from bot.dice.sources import ScriptedDice, read_faces
from bot.rules.core import Context
from bot.rules.simulation import FEWEST_TRIALS
from bot.rules.w40k import Battle
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.combat.luck import Luck, how_likely
from bot.rules.w40k.combat.volley import begin
from bot.rules.w40k.combat.volley_odds import VolleyOdds, simulate
from bot.rules.w40k.datasheets.units import Model, Profile, Unit
from tests.support.w40k.attacks import steps

BRUTE = Model(name="Brute", toughness=4, save=4, wounds=3)
RUNT = BRUTE.but(name="Runt", wounds=1)
BRUTES = (BRUTE, BRUTE.but(lost=1), BRUTE.but(lost=3), BRUTE, BRUTE)


def gun(name, **details):
    return Profile(**{"weapon": name, "range": 24, "attacks": "1", "skill": "3+", "strength": 4} | details)


def declared(profiles, models=BRUTES, edition=10, **said):
    bearer = Model(name="Gunner", toughness=4, weapons=tuple(each.weapon for each in profiles))
    attacker = Unit(name="Gunners", models=(bearer,), profiles=tuple(profiles))
    target = Unit(name="Brutes", models=models)
    return declare(attacker, [target], melee=False, edition=edition, **said).declaration


def target_odds(declaration):
    return VolleyOdds(declaration=declaration).answer(Context()).prospects[0]


def sure(name, damage, **details):
    """Wounds five times in six, with no save."""
    return gun(name, skill="N/A", strength=8, ap=-4, damage=damage, **details)


def test_salvos_follow_one_another_from_the_current_wounds():
    odds = target_odds(declared([sure("Dart", "1"), sure("Lance", "3")]))
    # The wounded Brute has 2 wounds left: the Lance wastes 1 alone, and 2 after the Dart.
    assert odds.wounds_lost[:3] == pytest.approx([1 / 36, 5 / 36, 30 / 36])
    assert odds.slain == pytest.approx([1 / 6, 5 / 6, 0, 0, 0])
    assert odds.mean_wasted == pytest.approx(5 / 36 + 2 * 25 / 36)
    assert odds.simulation is None


def test_devastating_wounds_wait_for_the_other_weapons():
    odds = target_odds(declared([sure("Lance", "3", abilities="Devastating Wounds"), sure("Dart", "1")]))
    # A second Brute is hurt only if the Lance kills before the Dart lands: on a wound roll of 2 to 5.
    assert odds.wounds_lost[3] == pytest.approx(4 / 6 * 5 / 6)


VOLLEYS = [
    ([gun("Rifle", attacks="8"), gun("Cannon", attacks="D6", strength=8, ap=-2, damage="D3")], {}),
    (
        [
            gun("Lance", attacks="4", damage="3", abilities="Devastating Wounds, Anti-Beast 4+"),
            gun("Saw", attacks="5", damage="2", abilities="Devastating Wounds, Sustained Hits D3"),
            gun("Rifle", attacks="6", abilities="Lethal Hits"),
        ],
        {"changes": "fnp 5+, -1 damage", "edition": 11},
    ),
    (
        [gun("Mortar", attacks="D6", damage="2"), gun("Rifle", attacks="9")],
        {"changes": "reroll hits", "edition": 9},
    ),
    (
        [gun("Lance", attacks="6", damage="D3", abilities="Devastating Wounds"), gun("Rifle", attacks="12")],
        {"models": (BRUTE.but(name="Chief", wounds=4, toughness=5), RUNT, RUNT, BRUTE.but(lost=1), RUNT)},
    ),
    (
        [gun("Needle", attacks="14", damage="2", abilities="Precision")],
        {"models": (RUNT, RUNT, BRUTE.but(character=True, leader="Brute"), RUNT), "edition": 11},
    ),
]


@pytest.mark.parametrize(("profiles", "said"), VOLLEYS)
def test_rolled_volleys_agree_with_the_exact_odds(profiles, said):
    declaration = declared(profiles, **said)
    odds, (trials,) = target_odds(declaration), simulate(declaration, Context(), budget=math.inf)
    assert odds.simulation is None
    rolled = [losses.slain for losses in trials], [losses.wounds_lost for losses in trials]
    for exact, counts in zip((odds.slain, odds.wounds_lost), rolled, strict=True):
        for count, at_most in enumerate(itertools.accumulate(exact)):
            seen = sum(each <= count for each in counts) / len(trials)
            # The Kolmogorov-Smirnov bound at the 1% level.
            assert abs(seen - at_most) < 1.63 / math.sqrt(len(trials))


def test_models_that_differ_only_in_wounds_have_exact_odds():
    odds = target_odds(declared([sure("Lance", "2", attacks="3")], (BRUTE, RUNT)))
    # The first wound kills the Runt and wastes 1. The third kills the Brute and wastes 1 more.
    none, one, two, three = 1 / 216, 15 / 216, 75 / 216, 125 / 216
    assert odds.simulation is None
    assert odds.slain == pytest.approx([none, one + two, three])
    assert odds.wounds_lost == pytest.approx([none, one, 0, two, three])
    assert odds.mean_wasted == pytest.approx(one + two + 2 * three)


def test_weapons_that_pick_different_models_are_simulated():
    led = (RUNT, RUNT, BRUTE.but(character=True, leader="Brute"))
    declaration = declared([sure("Needle", "1", abilities="Precision"), sure("Lance", "2")], led)
    assert target_odds(declaration).simulation


def test_a_simulation_out_of_time_stops_with_a_wider_margin():
    declaration = declared([sure("Dart", "1", attacks="2")], (RUNT, RUNT.but(name="Boss", save=6)))
    (odds,) = VolleyOdds(declaration=declaration).answer(Context(time_is_up=lambda: True)).prospects
    assert odds.simulation.trials == FEWEST_TRIALS
    assert abs(odds.slain[1] + 2 * odds.slain[2] - 5 / 3) < odds.simulation.slain_margin
    assert odds.simulation.chance_margin > 0.2


def test_a_mixed_unit_is_simulated_within_its_margin():
    frail = Model(name="Runt", toughness=4)
    declaration = declared([sure("Dart", "1", attacks="2")], (frail, frail.but(name="Boss", save=6)))
    odds = target_odds(declaration)
    assert odds.simulation.chance_margin < 0.04
    assert odds.slain == pytest.approx([1 / 36, 10 / 36, 25 / 36], abs=odds.simulation.chance_margin)
    assert how_likely(declaration, [1]) is None


def test_luck_is_the_chance_of_at_least_those_wounds():
    declaration = declared([sure("Dart", "1"), sure("Lance", "3")])
    chances = [how_likely(declaration, [lost]).at_least for lost in range(3)]
    assert chances == pytest.approx([1, 35 / 36, 30 / 36], abs=1e-6)


def test_a_volley_tells_its_luck():
    outcome = begin(Battle(), declared([sure("Dart", "1")]), Context(), ScriptedDice(read_faces("2")))
    assert Luck(wounds_lost=1, at_least=0.833333, no_damage=0.166667) in outcome.steps


def test_luck_draws_no_dice_and_is_left_out_beyond_the_limits():
    assert steps("3 4")[-1] == Luck(wounds_lost=1, at_least=0.333333, no_damage=0.666667)
    vast = {"attacks": 60, "damage": 100, "wounds": 200, "abilities": "Sustained Hits 6"}
    assert not any(isinstance(step, Luck) for step in steps("1 " * 60, **vast))
