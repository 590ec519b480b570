"""Arithmetic on the chances of a count."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from bot.rules.w40k.datasheets.amounts import Amount

Chances = NDArray[np.float64]
"""The chance of each count, from 0."""
NEGLIGIBLE = 1e-40
SHORT = 80
"""Up to this length, a call to numpy costs more than its arithmetic."""


def mean(chances: Chances) -> float:
    return float(chances.dot(np.arange(len(chances))))


def trim(chances: Chances) -> Chances:
    return chances if chances[-1] > NEGLIGIBLE else chances[: (chances > NEGLIGIBLE).nonzero()[0][-1] + 1]


def add(one: Chances, other: Chances) -> Chances:
    """The sum of two independent counts. This is `np.convolve` without its checks."""
    total: Chances = np.correlate(one, other[::-1], "full")
    return trim(total) if len(total) > SHORT else total


def chances_of(amount: Amount) -> Chances:
    if not amount.dice:
        return np.array([0.0] * amount.plus + [1.0])
    die = [1 / amount.sides] * amount.sides
    first = np.array([0.0] * (amount.plus + amount.dice) + die)
    return first if amount.dice == 1 else add(first, repeat(np.array(die), amount.dice - 1))


def rerolled(chances: Chances, below: int) -> Chances:
    """After any count under `below` is rolled again."""
    if not below:
        return chances
    after = chances * chances[:below].sum()
    after[below:] += chances[below:]
    return np.asarray(after)


def combine(
    first: Amount, second: Amount, result: Callable[[int, int], int], reroll_below: int = 0
) -> Chances:
    """The chances of `result`, which must not fall as either roll rises. `first` may be re-rolled."""
    chances = [0.0] * (result(first.most, second.most) + 1)
    seconds = chances_of(second).tolist()
    for one, chance in enumerate(rerolled(chances_of(first), reroll_below).tolist()):
        if chance:
            for other, also in enumerate(seconds):
                chances[result(one, other)] += chance * also
    return np.array(chances)


def repeat(chances: Chances, times: int) -> Chances:
    """The sum of that many independent counts, by repeated squaring."""
    if times < 2:
        return chances if times else np.ones(1)
    half = repeat(chances, times // 2)
    whole = add(half, half)
    return add(whole, chances) if times % 2 else whole


def compound(each: Chances, how_many: Chances) -> Chances:
    """The sum of a random number of independent counts."""
    least = int(how_many.nonzero()[0][0])
    total = repeat(each, least)
    if least == len(how_many) - 1:
        return total
    more = how_many[-1:]
    for chance in how_many[least:-1].tolist()[::-1]:
        more = add(more, each)
        more[0] += chance
    return add(total, more)
