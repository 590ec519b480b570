"""Times every line from one hex of a board, beside shapely: `python -m tests.benchmarks.sight`."""

import random
import statistics
import time

import shapely

from bot.rules.asl.sight_queries import FieldOfViewQuery as AslSurvey
from bot.rules.core import Context
from bot.rules.hexes import grid
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Numbered
from bot.rules.hexes.maps import HexMap
from bot.rules.warstorm.field_of_view import FieldOfViewQuery
from bot.rules.warstorm.scenario import Scenario
from bot.rules.warstorm.table import Cell, SpottingTable
from bot.rules.warstorm.terrain import SMALL, TERRAINS
from tests.support.hex_shapes import Shapes, centre
from tests.support.real_boards import SHARED, real_board

LAYOUT = Numbered(columns=33, rows=10)
HEXES = list(LAYOUT.hexes())
SHAPES = Shapes(HEXES)
ROUNDS = 21
MIXED = random.Random(1).sample(HEXES, len(HEXES))
MAP = HexMap(
    layout=LAYOUT,
    terrain={"woods": MIXED[:25], "urban": MIXED[25:35], "rough": MIXED[35:60], "field": MIXED[60:90]},
    levels={1: [*Hex(25, 4).within(2), *Hex(9, 8).within(1)]},
)
FAR_SIGHTED = SpottingTable(cells={SMALL: {each.name: Cell(stationary=35, moving=35) for each in TERRAINS}})
"""No hex of the board is too far to spot, so that a survey traces every line."""


def by_grid(start, ends):
    return [grid.line(start, end) for end in ends]


def warstorm_every_line(start, ends):
    ground = Scenario(map=MAP).ground(Context())
    return [ground.is_clear(start, end) for end in ends]


def warstorm_survey(start, ends):
    return FieldOfViewQuery(view=Scenario(map=MAP), observer=LAYOUT.name(start)).answer(
        Context(reference=FAR_SIGHTED)
    )


def asl_survey(board):
    """All of `/asl view` but its picture. The board is loaded, and no line is ever cached."""
    scenario, context = real_board(board)

    def survey(start, ends):
        return AslSurvey(
            view=scenario, viewer=scenario.map.layout.name(Hex(start.column - 1, start.row))
        ).answer(context)

    survey.__name__ = f"asl_survey of board {board}"
    return survey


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
    functions = (by_shapely, by_grid, warstorm_every_line, warstorm_survey)
    functions += tuple(map(asl_survey, ("2", "20"))) if SHARED.exists() else ()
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
