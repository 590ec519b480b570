"""The arithmetic that the odds of a volley and of a round of strikes share."""

import math
from collections.abc import Sequence

from bot.rules.fow.cards import Rating
from bot.rules.fow.forces import Platoon

Chances = Sequence[float]
"""The chance of each count, from none."""


def at_least(score: int) -> float:
    """On one die."""
    return min(max(7 - score, 0), 6) / 6


def binomial(dice: int, chance: float) -> list[float]:
    return [math.comb(dice, hits) * chance**hits * (1 - chance) ** (dice - hits) for hits in range(dice + 1)]


def mean(chances: Chances) -> float:
    return sum(count * chance for count, chance in enumerate(chances))


def holding_nerve(platoon: Platoon, team_id: str = "") -> float:
    """The chance that a bailed crew stays when it is hit again, with any commander's re-roll."""
    return 1 - (1 - at_least(platoon.score(Rating.REMOUNT, team_id))) ** (2 if platoon.has_commander else 1)
