"""The Markov chain that deals unsaved wounds to a unit one at a time, for exact odds."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from bot.errors import Invalid
from bot.frozen import frozen
from bot.rules.w40k.datasheets.profiles import Target
from bot.rules.w40k.odds.chances import SHORT, Chances, trim
from bot.text import t

MAX_UNSAVED = 2500
MAX_WOUNDS_AT_STAKE = 10_000
MAX_JOINT_STATES = 4_000_000

Queue = Sequence[tuple[int, int | None]]
"""Models in the order that they fall: their wounds left, and how many there are. None is no end of them."""


@frozen
class LossOdds:
    slain: list[float]
    wounds_lost: list[float]
    wasted: float
    """A mean."""


class _Run(NamedTuple):
    """Models in a row with the same wounds to lose."""

    first: int
    """The total of wounds lost when their turn comes."""
    models: int
    wounds: int

    @property
    def end(self) -> int:
        return self.first + self.models * self.wounds


class Chain:
    """A state's last axis has the chance of each total of wounds lost, then the mean waste."""

    def __init__(self, queue: Queue, most_unsaved: int, most_damage: int) -> None:
        self.runs: list[_Run] = []
        self.models = None if queue[-1][1] is None else sum(models or 0 for _, models in queue)
        total, blows = 0, most_unsaved
        for wounds, models in queue:
            to_slay = math.ceil(wounds / most_damage)
            within_reach = blows // to_slay + 1
            self.runs.append(_Run(total, min(models or within_reach, within_reach), wounds))
            total, blows = self.runs[-1].end, blows - self.runs[-1].models * to_slay
            if blows < 0:
                break
        if most_unsaved > MAX_UNSAVED or total > MAX_WOUNDS_AT_STAKE:
            cause = t(
                "Exact odds stop at {unsaved} unsaved wounds, and at a target of {wounds} wounds in all.",
                unsaved=MAX_UNSAVED,
                wounds=MAX_WOUNDS_AT_STAKE,
            )
            raise Invalid(cause, ["attacks:200 targets:30"])
        self.start = np.zeros(total + 2)
        self.start[0] = 1

    def _blow(self, damage: Chances) -> Callable[[Chances], Chances]:
        """What one unsaved wound does to a state."""
        moves = [_on_one_model(run.wounds, damage) for run in self.runs]

        def inflict_damage(state: Chances) -> Chances:
            held, after = state.shape[:-1], np.zeros_like(state)
            after[..., -2:] = state[..., -2:]
            for run, on_one in zip(self.runs, moves, strict=True):
                first, models, wounds = run
                by_model = state[..., first : run.end].reshape(*held, models, wounds) @ on_one
                after[..., first : run.end] += by_model[..., :wounds].reshape(*held, -1)
                after[..., first + wounds : run.end + 1 : wounds] += by_model[..., wounds]
                after[..., -1] += by_model[..., -1].sum(axis=-1)
            return after

        return inflict_damage

    def _matrix(self, damage: Chances) -> Chances:
        """`_blow` as a transition matrix."""
        matrix = np.zeros((len(self.start), len(self.start)))
        for run in self.runs:
            moves = _on_one_model(run.wounds, damage)
            wounds, block = run.wounds, moves[:, :-1]
            for first in range(run.first, run.end, wounds):
                matrix[first : first + wounds, first : first + wounds + 1] = block
            matrix[run.first : run.end, -1] = moves[:, -1].tolist() * run.models
        matrix[-2, -2] = matrix[-1, -1] = 1
        return matrix

    def after(self, state: Chances, unsaved: Chances, damage: Chances) -> Chances:
        if state.ndim == 1 and len(state) <= 2 * SHORT:
            return _by_doubling(state, unsaved, self._matrix(damage))
        _check_size(state, len(unsaved))
        inflict_damage, after = self._blow(damage), np.zeros_like(state)
        for chance in unsaved[::-1]:
            after = inflict_damage(after) + chance * state
        return after

    def holding_back(self, state: Chances, joint: Chances, damage: Chances) -> Chances:
        """After the failed saves alone, for each number of devastating wounds."""
        _check_size(state, max(joint.shape))
        inflict_damage, states = self._blow(damage), [state]
        for _ in joint.T[1:]:
            states.append(inflict_damage(states[-1]))
        return np.moveaxis(np.tensordot(joint, np.array(states), 1), 0, -2)

    def after_held_back(self, state: Chances, damage: Chances) -> Chances:
        """Deal the devastating wounds that the first axis counts."""
        inflict_damage, after = self._blow(damage), np.zeros_like(state[0])
        for part in state[::-1]:
            after = inflict_damage(after) + part
        return np.asarray(after)

    def losses(self, state: Chances) -> LossOdds:
        chances = np.minimum(state[:-1], 1)
        deaths = [
            lost for run in self.runs for lost in range(run.first + run.wounds, run.end + 1, run.wounds)
        ]
        slain = np.add.reduceat(chances, [0, *deaths])
        slain = np.minimum(trim(slain) if self.models is None else slain, 1)
        beyond_reach = [0.0] * ((self.models or 0) - len(deaths))
        return LossOdds(slain.tolist() + beyond_reach, chances.tolist(), float(state[-1]))


def _on_one_model(wounds: int, damage: Chances) -> Chances:
    """For each number of wounds lost: the chances of each new number, up to death, and the mean waste."""
    chances = damage.tolist()
    rows = [[0.0] * (wounds + 2) for _ in range(wounds)]
    for lost, row in enumerate(rows):
        for total, chance in enumerate(chances, lost):
            if total > wounds:
                row[-1] += chance * (total - wounds)
            row[min(total, wounds)] += chance
    return np.array(rows)


def queue_of(target: Target) -> Queue:
    if not target.wounded:
        return [(target.wounds, target.models)]
    others = [] if target.models == 1 else [(target.wounds, target.models and target.models - 1)]
    return [(target.wounds - target.wounded, 1), *others]


def _by_doubling(state: Chances, unsaved: Chances, matrix: Chances) -> Chances:
    """Each squaring of the matrix doubles the numbers of blows whose state is known."""
    states, known = np.empty((2 * len(unsaved), len(state))), 1
    states[0] = state
    while known < len(unsaved):
        if known > 1:
            matrix = matrix.dot(matrix)
        states[:known].dot(matrix, out=states[known : 2 * known])
        known *= 2
    after: Chances = unsaved.dot(states[: len(unsaved)])
    return after


def _check_size(state: Chances, blows: int) -> None:
    if state.ndim > 1 and state.size * blows > MAX_JOINT_STATES:
        raise Invalid(t("That is too many weapons with Devastating Wounds for exact odds."))
