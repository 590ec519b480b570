"""What every game's simulated odds share: when to stop, and how far out the answer may be."""

import math
import statistics
from collections.abc import Iterator, Sequence

from bot.rules.core import Context

FEWEST_TRIALS, MOST_TRIALS = 20, 1000
STANDARD_ERRORS = 1.96
"""The width of a margin that holds 19 times in 20."""


def trials(context: Context, most: int = MOST_TRIALS) -> Iterator[int]:
    """The number of each trial, from 0, until there are enough or the time is up."""
    for trial in range(most):
        if trial >= FEWEST_TRIALS and context.time_is_up():
            return
        yield trial


def margin_of_chance(share: float, count: int) -> float:
    """Half the 95% Agresti–Coull interval, which stays honest near 0 and 1."""
    chance = (share * count + 2) / (count + 4)
    return STANDARD_ERRORS * math.sqrt(chance * (1 - chance) / (count + 4))


def margin_of_mean(samples: Sequence[int]) -> float:
    """Half the 95% interval. Few samples widen it, very nearly as Student's t does."""
    errors = STANDARD_ERRORS + 2.5 / (len(samples) - 1)
    return errors * statistics.stdev(samples) / math.sqrt(len(samples))
