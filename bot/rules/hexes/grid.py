"""Flat-topped hexes, and exactly what a line between two of them touches.

A centre is at x = 3 * column, y = 2 * row + (1 in odd columns), with corners at (±2, 0) and (±1, ±1).
That stretches the plane, which keeps what a line touches and makes every test one of whole numbers.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.frozen import frozen

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
STEPS = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))
"""Clockwise, from the direction of lower rows."""


class Hex(NamedTuple):
    column: int
    row: int

    @property
    def centre(self) -> tuple[int, int]:
        return 3 * self.column, 2 * self.row + self.column % 2

    def distance(self, other: "Hex") -> int:
        across = abs(self.column - other.column)
        down = abs(2 * (self.row - other.row) + self.column % 2 - other.column % 2)
        return across + max(0, (down - across) // 2)

    def step(self, direction: int, hexes: int = 1) -> "Hex":
        """Direction 1 is towards lower rows, and the rest run clockwise."""
        (x, y), (dx, dy) = self.centre, STEPS[(direction - 1) % 6]
        return _at(x + dx * hexes, y + dy * hexes)

    def within(self, radius: int) -> Iterator["Hex"]:
        _, y = self.centre
        for across in range(-radius, radius + 1):
            down = 2 * radius - abs(across)
            column = self.column + across
            yield from [Hex(column, row) for row in range((y - down) // 2, (y + down) // 2 + 1)]


def _at(x: int, y: int) -> Hex:
    return Hex(x // 3, y // 2)


@frozen
class Line:
    """What lies between two centres, nearest first. The two end hexes are left out."""

    crossed: tuple[Hex, ...]
    hexsides: tuple[tuple[Hex, Hex], ...]
    """Pairs whose shared side it runs along."""
    corners: tuple[Hex, ...]
    """Hexes that it touches at one corner only."""


def line(start: Hex, end: Hex) -> Line:
    (x, y), (to_x, to_y) = start.centre, end.centre
    crossed, hexsides, corners = _contacts(to_x - x, to_y - y)
    return Line(
        tuple([Hex((x + dx) // 3, (y + dy) // 2) for dx, dy in crossed]),
        tuple([(_at(x + a[0], y + a[1]), _at(x + b[0], y + b[1])) for a, b in hexsides]),
        tuple([_at(x + dx, y + dy) for dx, dy in corners]),
    )


_Point = tuple[int, int]


@lru_cache(maxsize=4096)
def _contacts(dx: int, dy: int) -> tuple[list[_Point], list[tuple[_Point, _Point]], list[_Point]]:
    """The same for every line of this offset, so it is worked out once, from the origin."""
    # How far a hex reaches to either side of the line through its centre, and whether by a side or a corner.
    reaches = [dx * y - dy * x for x, y in CORNERS]
    reach = max(reaches)
    by_a_side = reaches.count(reach) == 2
    length = dx * dx + 3 * dy * dy  # The 3 undoes the stretch.
    crossed: list[_Point] = []
    touched: list[_Point] = []
    for along, x, y in sorted(_candidates(dx, dy, reach)):
        if 0 < along < length:
            (crossed if -reach < dx * y - dy * x < reach else touched).append((x, y))
    if by_a_side:
        return crossed, list(zip(touched[::2], touched[1::2], strict=True)), []
    return crossed, [], touched


def _candidates(dx: int, dy: int, reach: int) -> Iterator[tuple[int, int, int]]:
    """Centres no further from the endless line than a hex reaches, each after how far along it lies."""
    across, rise = abs(dx), dy if dx > 0 else -dy
    for x in range(min(0, dx), max(0, dx) + 1, 3):
        if across:
            first, last = -((reach - rise * x) // across), (rise * x + reach) // across
        else:
            first, last = sorted((0, dy))
        for y in range(first + (first - x) % 2, last + 1, 2):
            yield x * dx + 3 * y * dy, x, y
