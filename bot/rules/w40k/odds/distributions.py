"""Exact odds of a planned attack.

A convolution gives the chances of each number of unsaved wounds. A Markov chain over the state of the
target then deals them out one at a time, which is what makes wasted damage come out right.
"""

from collections.abc import Sequence
from functools import reduce

import numpy as np
from numpy.polynomial.polynomial import polyval

from bot.frozen import frozen
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.odds.chain import Chain, LossOdds, Queue, queue_of
from bot.rules.w40k.odds.chances import Chances, add, chances_of, combine, compound, mean, repeat, trim
from bot.rules.w40k.sequence.plan import Damage, Plan, Roll


@frozen
class Forecast:
    attacks: float
    hits: float
    wounds: float
    unsaved: float
    """These four are means."""
    losses: LossOdds


def forecast(plan: Plan) -> Forecast:
    group = _PlanOdds(plan)
    attacks = plan.count.models * mean(group.per_model)
    hits = attacks * (group.plain + group.critical * (1 + mean(group.sustained)))
    lethal = attacks * group.critical * plan.hit.lethal
    wounds = lethal + (hits - lethal) * sum(_passes(plan.wound))
    return Forecast(attacks, hits, wounds, mean(group.unsaved), _losses([group]))


def losses(plans: Sequence[Plan], queue: Queue = ()) -> LossOdds:
    """What these attacks on one target do, one after another. A `queue` replaces its Wounds and models."""
    return _losses([_PlanOdds(plan) for plan in plans], queue)


def all_wounds_lost(plans_by_target: Sequence[Sequence[Plan]]) -> list[float]:
    """The chances of each total of wounds lost by several targets."""
    total: list[float] = reduce(
        add, (np.array(losses(plans).wounds_lost) for plans in plans_by_target)
    ).tolist()
    return total


def _losses(groups: Sequence["_PlanOdds"], queue: Queue = ()) -> LossOdds:
    chain = Chain(
        queue or queue_of(groups[0].plan.target),
        sum(len(group.unsaved) - 1 for group in groups),
        max(len(damage) - 1 for group in groups for damage in (group.normal, group.devastating)),
    )
    # The state gains an axis for each group whose devastating wounds are held back: how many there are.
    state = chain.start
    held_back: list[Chances] = []
    for group in groups:
        harm = group.plan.harm
        order_is_idle = len(groups) == 1 and harm.normal == harm.devastating
        if order_is_idle or not group.plan.wound.devastating:
            state = chain.after(state, group.unsaved, group.normal)
        elif EDITIONS[group.plan.edition].holds_devastating_wounds:
            state = chain.holding_back(state, group.joint(), group.normal)
            held_back.append(group.devastating)
        else:
            state = chain.holding_back(state, group.joint(), group.normal)
            state = chain.after_held_back(state, group.devastating)
    for damage in held_back:
        state = chain.after_held_back(state, damage)
    return chain.losses(state)


def _passes(roll: Roll) -> tuple[float, float]:
    """The chances of a plain success and of a critical one, after any re-roll."""
    rerolled = (roll.reroll_below - 1) / 6
    ends_on = {face: ((face >= roll.reroll_below) + rerolled) / 6 for face in range(roll.need, 7)}
    plain = sum(chance for face, chance in ends_on.items() if face < roll.critical)
    return plain, sum(chance for face, chance in ends_on.items() if face >= roll.critical)


def _suffered(damage: Damage, fnp: int) -> Chances:
    """The damage of one unsaved wound, less what Feel No Pain stops."""
    inflicted = combine(damage.amount, damage.bonus, damage.inflicted, damage.reroll_below)
    ignored = (IMPOSSIBLE - fnp) / 6
    return compound(np.array([ignored, 1 - ignored]), inflicted) if ignored else inflicted


class _PlanOdds:
    """The chances of one plan that do not depend on the state of its target."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.per_model = combine(
            plan.count.attacks, plan.count.extra, plan.count.of_one_model, plan.count.reroll_below
        )
        self.plain, self.critical = (1.0, 0.0) if plan.hit.automatic else _passes(plan.hit)
        self.sustained = chances_of(plan.hit.sustained)
        self.unsaved = self._all_attacks(self._one_attack(worth=1))
        self.normal = self.devastating = _suffered(plan.harm.normal, plan.target.fnp)
        if plan.wound.devastating:
            self.devastating = _suffered(plan.harm.devastating, plan.target.fnp)

    def _all_attacks(self, one_attack: Chances) -> Chances:
        return trim(repeat(compound(trim(one_attack), self.per_model), self.plan.count.models))

    def _one_attack(self, worth: int) -> Chances:
        """The chances of one attack's score: 1 for each failed save, `worth` for each devastating wound."""
        plan = self.plan
        fails = (plan.save.need - 1) / 6
        plain, critical = _passes(plan.wound)
        devastating = critical if plan.wound.devastating else 0.0
        normal = plain * fails + (critical - devastating) * ((plan.critical_save or plan.save).need - 1) / 6
        hit = np.array([max(0.0, 1 - normal - devastating), normal] + [0.0] * (worth - 1))
        hit[worth] += devastating
        # Only the critical hit itself is lethal: the hits that it adds still roll to wound.
        first = np.array([1 - fails, fails]) if plan.hit.lethal else hit
        critical_hit = add(first, compound(hit, self.sustained)) if len(self.sustained) > 1 else first
        score = np.zeros(worth * len(self.sustained) + worth)
        score[: len(critical_hit)] = self.critical * critical_hit
        score[: len(hit)] += self.plain * hit
        score[0] += max(0.0, 1 - self.plain - self.critical)
        return score

    def joint(self) -> Chances:
        """The joint chances of [devastating wounds, failed saves].

        Direct convolution is too slow in two dimensions, so this one goes through a Fourier transform.
        """
        # Worth more than all of an attack's failed saves, so that a score can be split into the two counts.
        worth = len(self.sustained) + 1
        one_attack = self._one_attack(worth).reshape(worth, worth)
        shape = [len(self._all_attacks(one_attack.sum(axis=axis))) for axis in (1, 0)]
        spectrum = np.fft.rfft2(one_attack, shape)
        least = int(self.per_model.nonzero()[0][0])
        spectrum = (polyval(spectrum, self.per_model[least:]) * spectrum**least) ** self.plan.count.models
        joint: Chances = np.fft.irfft2(spectrum, shape).clip(0)
        joint[np.indices(shape).sum(axis=0) >= len(self.unsaved)] = 0
        return joint
