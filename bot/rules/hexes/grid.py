"""Flat-topped hexes, and exactly what a line between two of them touches.

A centre is at x = 3 * column, y = 2 * row + (1 in odd columns), with corners at (±2, 0) and (±1, ±1).
That stretches the plane, which keeps what a line touches and makes every test one of whole numbers.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))
_STEPS = ((0, -2), (3, -1), (3, 1), (0, 2), (-3, 1), (-3, -1))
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
        (x, y), (dx, dy) = self.centre, _STEPS[(direction - 1) % 6]
        return _at(x + dx * hexes, y + dy * hexes)

    def within(self, radius: int) -> Iterator["Hex"]:
        for column in range(self.column - radius, self.column + radius + 1):
            nearby = (Hex(column, row) for row in range(self.row - radius, self.row + radius + 1))
            yield from (each for each in nearby if self.distance(each) <= radius)


def _at(x: int, y: int) -> Hex:
    return Hex(x // 3, y // 2)


class Line(NamedTuple):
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
    found = sorted(
        (along, x, y) for x, y in _candidates(dx, dy, reach) if 0 < (along := x * dx + 3 * y * dy) < length
    )
    crossed = [(x, y) for _, x, y in found if abs(dx * y - dy * x) < reach]
    touched = [(x, y) for _, x, y in found if abs(dx * y - dy * x) == reach]
    if by_a_side:
        return crossed, list(zip(touched[::2], touched[1::2], strict=True)), []
    return crossed, [], touched


def _candidates(dx: int, dy: int, reach: int) -> Iterator[_Point]:
    """Centres no further from the endless line than a hex reaches."""
    for x in range(min(0, dx), max(0, dx) + 1, 3):
        if dx:
            low, high = sorted(
                (dy * x - reach, dy * x + reach) if dx > 0 else (-dy * x - reach, -dy * x + reach)
            )
            first, last = -(-low // abs(dx)), high // abs(dx)
        else:
            first, last = sorted((0, dy))
        yield from ((x, y) for y in range(first + (first - x) % 2, last + 1, 2))
