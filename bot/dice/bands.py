"""A distribution cut down to a table that fits a phone."""

import itertools
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from bot.dice.odds import Odds

MAX_BANDS = 16
THIN_TAIL = 0.0005


class Band(NamedTuple):
    """The results from `low` to `high`. None is an open end, which takes in a thin tail."""

    low: int | None
    high: int | None
    chance: float


def bands(odds: "Odds") -> tuple[Band, ...]:
    if odds.distribution is None:
        return ()
    values, chances = odds.distribution.values, odds.distribution.chances
    if len(values) <= MAX_BANDS and (values[0], values[-1]) == (odds.least, odds.most):
        return tuple(
            Band(int(value), int(value), float(chance)) for value, chance in zip(values, chances, strict=True)
        )

    first, last = map(int, values[chances.cumsum().searchsorted([THIN_TAIL, 1 - THIN_TAIL])])
    # One band is spare, as starting on a round number may take another.
    widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    width = next(width for width in widths if (last - first) // width < MAX_BANDS - 1)
    start = odds.least if odds.least is not None and first - odds.least < width else first - first % width
    starts = range(start, last + 1, width)
    cuts = [0, *values.searchsorted(starts[1:]), len(values)]
    table = []
    for low, (begin, end) in zip(starts, itertools.pairwise(cuts), strict=True):
        high = low + width - 1 if odds.most is None else min(low + width - 1, odds.most)
        open_below = low == starts[0] and (odds.least is None or odds.least < low)
        open_above = low == starts[-1] and high != odds.most
        if begin < end:
            table.append(
                Band(
                    None if open_below else low, None if open_above else high, float(chances[begin:end].sum())
                )
            )
    return tuple(table)
