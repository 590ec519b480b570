"""Times every line from one hex of a board, beside shapely: `python -m tests.benchmarks.sight`."""

import statistics
import time

import shapely

from bot.rules.hexes import grid
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Numbered
from tests.support.hex_shapes import Shapes, centre

HEXES = list(Numbered(columns=33, rows=10).hexes())
SHAPES = Shapes(HEXES)
ROUNDS = 21


def by_grid(start, ends):
    return [grid.line(start, end) for end in ends]


def by_shapely(start, ends):
    """At its quickest: one query of a ready tree for all lines, and no sides or corners."""
    segments = shapely.linestrings([(centre(start), centre(end)) for end in ends])
    return SHAPES.tree.query(segments, predicate="crosses")


def check_agreement(start, ends):
    ours = {(n, place) for n, line in enumerate(by_grid(start, ends)) for place in line.crossed}
    theirs = {(n, HEXES[m]) for n, m in by_shapely(start, ends).T if HEXES[m] not in (start, ends[n])}
    assert ours == theirs


def milliseconds(function, start, ends):
    grid._contacts.cache_clear()
    began = time.process_time()
    function(start, ends)
    return 1000 * (time.process_time() - began)


def main():
    functions = (by_shapely, by_grid)
    for start in (Hex(17, 5), Hex(1, 1)):
        ends = [place for place in HEXES if place != start]
        check_agreement(start, ends)
        rounds = [[milliseconds(function, start, ends) for function in functions] for _ in range(ROUNDS)]
        medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
        for function, median in zip(functions, medians, strict=True):
            figures = f"median {median:.1f} ms of processor time, speed x{medians[0] / median:.1f}"
            print(f"{function.__name__}, {len(ends)} lines from {tuple(start)}: {figures}")


if __name__ == "__main__":
    main()
