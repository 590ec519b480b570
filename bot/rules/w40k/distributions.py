"""Exact odds of a planned attack. This imports numpy, so it is itself imported only when odds are asked.

A convolution gives the chances of each number of unsaved wounds. A Markov chain over the state of the
target then deals them out one at a time, which is what makes wasted damage come out right.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import NDArray

from bot.errors import Invalid
from bot.rules.w40k.amounts import Amount
from bot.rules.w40k.plan import Damage, Plan, Roll
from bot.rules.w40k.profiles import IMPOSSIBLE
from bot.text import t

Chances = NDArray[np.float64]
"""The chance of each count, from 0."""

MAX_UNSAVED = 2500
MAX_WOUNDS_AT_STAKE = 10_000
NEGLIGIBLE = 1e-40


class Forecast(NamedTuple):
    attacks: float
    hits: float
    wounds: float
    unsaved: float
    wasted: float
    """These five are means."""
    slain: list[float]
    wounds_lost: list[float]


def forecast(plan: Plan) -> Forecast:
    count = plan.count
    per_model = _combine(count.attacks, count.extra, count.of_one_model)
    attacks = count.models * _mean(per_model)
    plain, critical = (1.0, 0.0) if plan.hit.automatic else _passes(plan.hit)
    hits = attacks * (plain + critical * (1 + _mean(_chances(plan.hit.sustained))))
    lethal = attacks * critical * plan.hit.lethal

    one_attack = _one_attack(plan, plain, critical)
    unsaved = _volley(_sum_of_both(one_attack), per_model, count.models)
    normal, devastating = (
        _suffered(damage, plan.target.fnp) for damage in (plan.harm.normal, plan.harm.devastating)
    )
    unit = _Unit(plan, len(unsaved) - 1, max(len(normal), len(devastating)) - 1)
    if plan.harm.normal == plan.harm.devastating:
        state = unit.after(unsaved, normal)
    else:
        state = unit.after_both(
            _joint(one_attack, per_model, count.models, len(unsaved)), normal, devastating
        )
    return Forecast(
        attacks=attacks,
        hits=hits,
        wounds=lethal + (hits - lethal) * sum(_passes(plan.wound)),
        unsaved=_mean(unsaved),
        wasted=float(state[-1]),
        slain=unit.slain(state).clip(0, 1).tolist(),
        wounds_lost=state[plan.target.wounded : -1].clip(0, 1).tolist(),
    )


def _mean(chances: Chances) -> float:
    return float(chances @ np.arange(len(chances)))


def _trim(chances: Chances) -> Chances:
    return chances[: np.flatnonzero(chances > NEGLIGIBLE)[-1] + 1]


def _chances(amount: Amount) -> Chances:
    die = np.array([0.0] + [1 / amount.sides] * amount.sides)
    return np.concatenate([np.zeros(amount.plus), _repeat(die, amount.dice)])


def _combine(first: Amount, second: Amount, result: Callable[[int, int], int]) -> Chances:
    """The chances of `result`, which must not fall as either roll rises."""
    chances = np.zeros(result(first.most, second.most) + 1)
    seconds = _chances(second)
    for one, chance in enumerate(_chances(first)):
        for other in np.flatnonzero(seconds):
            chances[result(one, int(other))] += chance * seconds[other]
    return chances


def _repeat(chances: Chances, times: int) -> Chances:
    """The sum of that many independent counts, by repeated squaring."""
    if times == 0:
        return np.ones(1)
    half = _repeat(chances, times // 2)
    whole = np.convolve(half, half)
    return _trim(np.asarray(np.convolve(whole, chances) if times % 2 else whole, dtype=np.float64))


def _compound(each: Chances, how_many: Chances) -> Chances:
    """The sum of a random number of independent counts."""
    least = int(np.flatnonzero(how_many)[0])
    total = how_many[-1:]
    for chance in how_many[least:-1][::-1]:
        total = np.convolve(total, each).astype(np.float64)
        total[0] += chance
    return _trim(np.convolve(total, _repeat(each, least)).astype(np.float64))


def _volley(one_attack: Chances, per_model: Chances, models: int) -> Chances:
    return _repeat(_compound(one_attack, per_model), models)


def _passes(roll: Roll) -> tuple[float, float]:
    """The chances of a plain success and of a critical one, after any re-roll."""
    rerolled = (roll.reroll_below - 1) / 6
    ends_on = {face: ((face >= roll.reroll_below) + rerolled) / 6 for face in range(roll.need, 7)}
    plain = sum(chance for face, chance in ends_on.items() if face < roll.critical)
    return plain, sum(chance for face, chance in ends_on.items() if face >= roll.critical)


def _one_attack(plan: Plan, plain_hit: float, critical_hit: float) -> Chances:
    """The joint chances of one attack's [failed saves, devastating wounds]."""
    fails = (plan.save.need - 1) / 6
    plain, critical = _passes(plan.wound)
    devastating = critical if plan.wound.devastating else 0.0
    normal = (plain + critical - devastating) * fails

    def and_a_hit(joint: Chances, normal: float = normal, devastating: float = devastating) -> Chances:
        result = joint * max(0.0, 1 - normal - devastating)
        result[1:] += joint[:-1] * normal
        result[:, 1:] += joint[:, :-1] * devastating
        return result

    nothing = np.zeros((plan.hit.sustained.most + 2,) * 2)
    nothing[0, 0] = 1
    # Only the critical hit itself is lethal: the hits that it adds still roll to wound.
    hits = and_a_hit(nothing, fails, 0.0) if plan.hit.lethal else and_a_hit(nothing)
    joint = (1 - plain_hit - critical_hit) * nothing + plain_hit * and_a_hit(nothing)
    for chance in _chances(plan.hit.sustained):
        joint += critical_hit * chance * hits
        hits = and_a_hit(hits)
    return joint


def _sum_of_both(joint: Chances) -> Chances:
    totals = np.indices(joint.shape).sum(axis=0)
    return _trim(np.bincount(totals.ravel(), joint.ravel()).astype(np.float64))


def _joint(one_attack: Chances, per_model: Chances, models: int, totals: int) -> Chances:
    """The joint chances of a volley's [failed saves, devastating wounds], whose sum is under `totals`.

    Direct convolution is too slow in two dimensions, so this one goes through a Fourier transform.
    """
    shape = [len(_volley(_trim(one_attack.sum(axis=axis)), per_model, models)) for axis in (1, 0)]
    spectrum = np.fft.rfft2(one_attack, shape)
    least = int(np.flatnonzero(per_model)[0])
    spectrum = (polyval(spectrum, per_model[least:]) * spectrum**least) ** models
    joint: Chances = np.fft.irfft2(spectrum, shape).clip(0)
    joint[np.indices(shape).sum(axis=0) >= totals] = 0
    return joint


def _suffered(damage: Damage, fnp: int) -> Chances:
    """The damage of one unsaved wound, less what Feel No Pain stops."""
    inflicted = _combine(damage.amount, damage.bonus, damage.inflicted)
    ignored = (IMPOSSIBLE - fnp) / 6
    return _compound(np.array([ignored, 1 - ignored]), inflicted)


class _Unit:
    """The chain. A state holds the chance of each total of wounds lost, and lastly the mean damage wasted."""

    def __init__(self, plan: Plan, most_unsaved: int, most_damage: int) -> None:
        self.target = target = plan.target
        within_reach = most_unsaved // math.ceil(target.wounds / most_damage) + 2
        self.models = min(target.models or within_reach, within_reach)
        if most_unsaved > MAX_UNSAVED or self.models * target.wounds > MAX_WOUNDS_AT_STAKE:
            cause = t(
                "Exact odds stop at {unsaved} unsaved wounds, and at a target of {wounds} wounds in all.",
                unsaved=MAX_UNSAVED,
                wounds=MAX_WOUNDS_AT_STAKE,
            )
            raise Invalid(cause, ["attacks:200 targets:30"])
        self.start = np.zeros(self.models * target.wounds + 2)
        self.start[target.wounded] = 1

    def _blow(self, damage: Chances) -> Callable[[Chances], Chances]:
        """What one unsaved wound does to a state."""
        wounds = self.target.wounds
        survives, dies, wastes = np.zeros((wounds, wounds)), np.zeros(wounds), np.zeros(wounds)
        for lost in range(wounds):
            lesser, deadly = damage[: wounds - lost], damage[wounds - lost :]
            survives[lost, lost : lost + len(lesser)] = lesser
            dies[lost], wastes[lost] = deadly.sum(), _mean(deadly)

        def strike(state: Chances) -> Chances:
            by_model = state[:-2].reshape(self.models, wounds)
            after = np.concatenate([(by_model @ survives).ravel(), state[-2:]])
            after[wounds:-1:wounds] += by_model @ dies
            after[-1] += (by_model @ wastes).sum()
            return after

        return strike

    def after(self, unsaved: Chances, damage: Chances) -> Chances:
        strike, state = self._blow(damage), np.zeros_like(self.start)
        for chance in unsaved[::-1]:
            state = strike(state) + chance * self.start
        return state

    def after_both(self, joint: Chances, normal: Chances, devastating: Chances) -> Chances:
        """With two kinds of damage the order matters: all the failed saves come first."""
        strike, states = self._blow(normal), [self.start]
        for _ in joint[1:]:
            states.append(strike(states[-1]))
        strike, state = self._blow(devastating), np.zeros_like(self.start)
        for before_devastating in (joint.T @ np.array(states))[::-1]:
            state = strike(state) + before_devastating
        return state

    def slain(self, state: Chances) -> Chances:
        slain = np.append(state[:-2].reshape(self.models, -1).sum(axis=1), state[-2])
        if self.target.models is None:
            return _trim(slain)
        return np.pad(slain, (0, self.target.models - self.models))
