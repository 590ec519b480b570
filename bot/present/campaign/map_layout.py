"""Placing a map's territories on a grid, so that links are short and cross nothing."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import combinations, pairwise

from bot.frozen import frozen
from bot.present.drawing import WIDTH, Point

ROW_HEIGHT = 122
BOX_HEIGHT = 70
_GAP, _CLEARANCE = 34, 3
_BLOCKED, _CROSSED = 12, 3
"""The cost of a link through a territory, or across another link. One to the next cell costs 1."""
_TRIES, _MOVES_FOR_EACH = 3, 200

Link = tuple[int, int]


@frozen
class Grid:
    columns: int
    rows: int

    @property
    def box_width(self) -> float:
        return min(WIDTH / self.columns - _GAP, 260)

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

    def paths(self, links: Sequence[Link]) -> dict[Link, list[Point] | None]:
        """Straight if that is clear, or else around whatever is in the way. None if no bend will do."""
        paths: dict[Link, list[Point] | None] = dict.fromkeys(links)
        lanes: list[Sequence[Point]] = []
        for link in links:
            start, end = (self.grid.centre(self.cells[each]) for each in link)
            others = set(self.cells) - {self.cells[each] for each in link}
            for lane in ((), *self._lanes(start, end)):
                is_taken = lane and any(_run_together(lane, each) for each in lanes)
                if not is_taken and not self.grid.touched([start, *lane, end]) & others:
                    paths[link] = [start, *lane, end]
                    lanes += [lane] if lane else []
                    break
        return paths

    def _lanes(self, start: Point, end: Point) -> Iterator[tuple[Point, Point]]:
        """The gaps between rows or columns that a link can follow."""
        (left, top), (right, bottom) = (tuple(map(limit, start, end)) for limit in (min, max))
        for y in (top + ROW_HEIGHT / 2 - 8, top - ROW_HEIGHT / 2 - 8) if right - left > 200 else ():
            inwards = math.copysign(80, end[0] - start[0])
            yield (start[0] + inwards, y), (end[0] - inwards, y)
        aside = self.grid.box_width / 2 + 12
        for x in (left + aside, right - aside) if bottom - top > ROW_HEIGHT else ():
            inwards = math.copysign(48, end[1] - start[1])
            yield (x, start[1] + inwards), (x, end[1] - inwards)


def _run_together(first: Sequence[Point], second: Sequence[Point]) -> bool:
    """Whether two lanes would look like one line."""
    for along, across in ((0, 1), (1, 0)):
        beside = [point[across] for point in (*first, *second)]
        (low, high), (other_low, other_high) = (sorted(p[along] for p in lane) for lane in (first, second))
        if max(beside) - min(beside) < 8 and low < other_high and other_low < high:
            return True
    return False


@cache
def _straight_links(grid: Grid) -> list[list[tuple[float, tuple[int, ...]]]]:
    """For any two cells, the cost of a link between them, and the other cells that it runs through."""
    cells = range(grid.columns * grid.rows)
    table: list[list[tuple[float, tuple[int, ...]]]] = [[(0, ()) for _ in cells] for _ in cells]
    for first, second in combinations(cells, 2):
        through = grid.touched([grid.centre(first), grid.centre(second)]) - {first, second}
        length = math.dist(divmod(first, grid.columns), divmod(second, grid.columns))
        table[first][second] = table[second][first] = length**1.5, tuple(through)
    return table


def _cost(grid: Grid, cells: Sequence[int], links: Sequence[Link], blocked: float = _BLOCKED) -> float:
    used, total, table = set(cells), 0.0, _straight_links(grid)
    for first, second in links:
        length, through = table[cells[first]][cells[second]]
        total += length + blocked if through and not used.isdisjoint(through) else length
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
    """Swaps two cells at a time, and takes a worse layout less and less often.

    The first stage counts only length, which finds the map's shape. The second clears the way for its links.
    """
    cells, moves = list(range(grid.columns * grid.rows)), _MOVES_FOR_EACH * count
    for blocked, heat in ((0, 8), (_BLOCKED, 3)):
        cost = _cost(grid, cells[:count], links, blocked)
        for move in range(moves):
            first, second = chance.randrange(count), chance.randrange(len(cells))
            cells[first], cells[second] = cells[second], cells[first]
            tried = _cost(grid, cells[:count], links, blocked)
            if tried - cost < chance.expovariate(1) * heat * 0.1 ** (move / moves):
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
