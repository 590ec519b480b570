"""Placing a map's territories on a grid, so that links are short and cross nothing."""

import math
import random
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise

from bot.frozen import frozen
from bot.present.drawing import WIDTH, Point

ROW_HEIGHT = 122
BOX_HEIGHT = 70
_GAP, _CLEARANCE = 34, 3
_BLOCKED, _CROSSED = 12, 3
"""The cost of a link through a territory, or across another link. One to the next cell costs 1."""
_TRIES, _MOVES_FOR_EACH = 3, 250

Link = tuple[int, int]


@frozen
class Grid:
    columns: int
    rows: int

    @property
    def box_width(self) -> float:
        return WIDTH / self.columns - _GAP

    def centre(self, cell: int) -> Point:
        row, column = divmod(cell, self.columns)
        return (column + 0.5) * WIDTH / self.columns, (row + 0.5) * ROW_HEIGHT

    def touched(self, path: Sequence[Point]) -> set[int]:
        """The cells whose boxes a path runs into."""
        cells = set()
        for (x, y), (to_x, to_y) in pairwise(path):
            steps = max(1, round(math.dist((x, y), (to_x, to_y)) / 4))
            for step in range(steps + 1):
                column, across = divmod(x + (to_x - x) * step / steps, WIDTH / self.columns)
                row, down = divmod(y + (to_y - y) * step / steps, ROW_HEIGHT)
                within = abs(across - WIDTH / self.columns / 2) < self.box_width / 2 + _CLEARANCE
                if within and abs(down - ROW_HEIGHT / 2) < BOX_HEIGHT / 2 + _CLEARANCE:
                    cells.add(int(row) * self.columns + int(column))
        return cells


@frozen
class Layout:
    grid: Grid
    cells: tuple[int, ...]
    """Of each territory. The top row is in use."""

    def path(self, link: Link) -> list[Point] | None:
        """Straight if that is clear, or else bent around whatever is in the way. None if no bend will do."""
        ends = {self.cells[each] for each in link}
        (x, y), (to_x, to_y) = (self.grid.centre(self.cells[each]) for each in link)
        across, down = (WIDTH / self.grid.columns / 2, 0), (0, ROW_HEIGHT / 2)
        length = math.dist((x, y), (to_x, to_y))
        paths = [[(x, y), (to_x, to_y)]]
        for (shift_x, shift_y), reach in ((down, 90), (across, 50)):
            for sign in (1, -1):
                bends = [
                    (
                        x + (to_x - x) * part + sign * shift_x * 0.92,
                        y + (to_y - y) * part + sign * shift_y * 0.92,
                    )
                    for part in (reach / length, 1 - reach / length)
                ]
                paths.append([(x, y), *bends, (to_x, to_y)])
        others = set(self.cells) - ends
        return next((path for path in paths if not self.grid.touched(path) & others), None)


@cache
def _straight(grid: Grid, first: int, second: int) -> tuple[float, frozenset[int]]:
    """The cost of a link between two cells, and the other cells that it runs through."""
    (row, column), (to_row, to_column) = divmod(first, grid.columns), divmod(second, grid.columns)
    through = grid.touched([grid.centre(first), grid.centre(second)]) - {first, second}
    return math.hypot(row - to_row, column - to_column) ** 1.5, frozenset(through)


def _cost(grid: Grid, cells: Sequence[int], links: Sequence[Link]) -> float:
    used, total = set(cells), 0.0
    for first, second in links:
        length, through = _straight(grid, cells[first], cells[second])
        total += length if used.isdisjoint(through) else length + _BLOCKED
    return total


def _crossings(grid: Grid, cells: Sequence[int], links: Sequence[Link]) -> int:
    def turn(*three: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = (grid.centre(cells[each]) for each in three)
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    return sum(
        turn(a, b, c) * turn(a, b, d) < 0 and turn(c, d, a) * turn(c, d, b) < 0
        for (a, b), (c, d) in combinations(links, 2)
    )


def _annealed(grid: Grid, count: int, links: Sequence[Link], chance: random.Random) -> list[int]:
    """Swaps two cells at a time, and takes a worse layout less and less often."""
    cells = list(range(grid.columns * grid.rows))
    cost, moves = _cost(grid, cells[:count], links), _MOVES_FOR_EACH * count
    for move in range(moves):
        first, second = chance.randrange(count), chance.randrange(len(cells))
        cells[first], cells[second] = cells[second], cells[first]
        tried = _cost(grid, cells[:count], links)
        if tried - cost < chance.expovariate(1) * 12 * 0.02 ** (move / moves):
            cost = tried
        else:
            cells[first], cells[second] = cells[second], cells[first]
    return cells[:count]


@lru_cache(maxsize=256)
def lay_out(count: int, links: tuple[Link, ...]) -> Layout:
    """The same map always gets the same layout, so that it looks alike from turn to turn."""
    columns = 2 if count <= 4 else 3 if count <= 9 else 4
    grid, chance = Grid(columns, math.ceil(count * 1.3 / columns)), random.Random(0)
    tries = [_annealed(grid, count, links, chance) for _ in range(_TRIES)]
    best = min(tries, key=lambda cells: _cost(grid, cells, links) + _CROSSED * _crossings(grid, cells, links))
    top, bottom = min(best) // columns, max(best) // columns
    return Layout(Grid(columns, bottom - top + 1), tuple(cell - top * columns for cell in best))
