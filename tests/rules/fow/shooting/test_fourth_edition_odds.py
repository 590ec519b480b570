"""Fourth edition's odds, against dice that are rolled and against every way that they can fall."""

import itertools
from collections import Counter
from fractions import Fraction

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.rules.core import Context
from bot.rules.fow.combat import Combat
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.odds import VolleyOdds
from bot.rules.fow.shooting.sequence import Firing, shoot
from tests.support.fow.fourth_shooting import GUN, TANK, foot, tanks
from tests.support.fow.shooting import deploy

D6 = range(1, 7)
VOLLEYS = 200


def odds(shooter, target, **options):
    return VolleyOdds(platoons=deploy(shooter, target).platoons, **options).answer(Context())


@pytest.mark.parametrize(("modifier", "chance"), [(2, 1 / 6), (3, 1 / 18), (4, 1 / 36), (5, 0)])
def test_case_3_odds_for_each_die(modifier, chance):
    assert odds(foot(), foot(), fire="1 shot", modifier=modifier).mean_hits == pytest.approx(chance)


def one_shot(needed, armour):
    """Anti-tank 11 and firepower 3+, counted over all four dice."""
    results = Counter()
    for first, second, save, firepower in itertools.product(D6, repeat=4):
        hits = first >= needed or (first == 6 and second >= {7: 5, 8: 6}.get(needed, 7))
        if not hits or save + armour > 11:
            result = "nothing"
        elif save + armour == 11:
            result = "bails" if firepower >= 3 else "nothing"
        else:
            result = "destroys" if firepower >= 3 else "bails"
        results[result] += Fraction(1, 6**4)
    return results


@pytest.mark.parametrize("needed", [4, 7, 8])
def test_two_shots_at_a_tank_agree_with_an_enumeration(needed):
    shot, ends = one_shot(needed, armour=6), Counter()
    for *results, remount in itertools.product(shot, shot, D6):
        lost = "destroys" in results or (results == ["bails", "bails"] and remount < 3)
        ends["lost" if lost else "bails" in results] += shot[results[0]] * shot[results[1]] / 6
    target = "1 tank Confident, Remount 3+, Trained, Careful, armour 6/4/1"
    exact = odds(tanks(1), target, modifier=needed - 4)
    assert (exact.mean_destroyed, exact.mean_bailed) == pytest.approx((ends["lost"], ends[True]))


def test_one_flame_hit_pins_and_four_others_do_not():
    shooter = tanks(1, 'Flame 4" 2 2 2 AUTO Flame-thrower') + f", 2 {TANK}, {GUN}"
    assert odds(shooter, foot()).pinned == pytest.approx(3 / 4)


@pytest.mark.parametrize(
    ("shooter", "target", "options"),
    [
        (
            tanks(2, f'{GUN}, 37mm 24" 2 1 8 4+ Secondary Weapon'),
            f"1 {TANK}, 1 tank Careful, armour 8/4/1, Remount 5+",
            {},
        ),
        (tanks(4, f"{GUN} Brutal"), foot(3), {"bulletproof": True}),
        (foot(5), foot(2), {"modifier": 3, "special": "re-roll misses"}),
    ],
)
def test_rolled_volleys_agree_with_their_odds(shooter, target, options):
    battle = deploy(shooter, target)
    aim = Shoot(platoon="A", target="B", **options).aim(Combat(battle.platoons, Context(), ScriptedDice(())))
    seen = Counter()
    for number in range(VOLLEYS):
        combat = Combat(battle.platoons, Context(), VerifiableDice(b"seed", number, ""))
        shoot(battle, combat, Firing(before=battle.platoons, aims=(aim,), more_to_come=False), ask=False)
        seen[sum(team.destroyed for team in combat.platoons["B"].teams)] += 1
        seen["pinned"] += combat.platoons["B"].pinned
    exact = odds(shooter, target, **options)
    for event, chance in (*enumerate(exact.destroyed), ("pinned", exact.pinned)):
        spread = (chance * (1 - chance) / VOLLEYS) ** 0.5
        assert seen[event] / VOLLEYS == pytest.approx(chance, abs=3.5 * spread + 1e-9)
