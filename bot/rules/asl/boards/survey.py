"""What each hex of one board is, read from its pixels before it is turned."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import hypot

import numpy as np
from numpy.typing import NDArray

from bot.frozen import frozen
from bot.rules.asl.boards.archive import HEX_HEIGHT, HEX_WIDTH, BoardFile
from bot.rules.asl.boards.codes import Drawn, codes
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Placed
from bot.rules.hexes.maps import OPEN

BUILDINGS = ("wooden building", "stone building", "marketplace")
_ROADS = {"road", "sunken road", "path", "bridge"}
_INHERENT_REACH = 11
_BESIDE_A_SIDE = 1
_WITHIN_A_HEX = 3
"""In pixels. The last keeps out what a neighbour's drawing spills over the side."""
_LEAST_SHARE = 0.1
"""Of a hex, for a drawing to count as its terrain. Scattered shellholes cover 14%, and a spill 5%."""


@frozen
class Surveyed:
    terrain: str
    second_terrain: str
    """Such as the woods around a gully. Open ground if there is none."""
    level: int
    top_floor: int
    has_stairwell: bool
    has_road: bool
    sides: Mapping[int, str]
    """Walls and the like, by direction."""


def survey(board: BoardFile) -> dict[Hex, Surveyed]:
    """Columns are counted from the board's own first."""
    pixels = board.pixels()
    read = {}
    for place, stairwell in zip(Placed(board.number).own_hexes(), pixels.stairwells, strict=False):
        drawing = _Drawing(board, pixels.codes, place)
        main = drawing.main()
        read[place] = Surveyed(
            terrain=main.terrain,
            second_terrain=drawing.second(main),
            level=int(pixels.ground[drawing.pixel(*board.centre(place))]),
            top_floor=top_floor(main),
            has_stairwell=stairwell == 1 and main.terrain in BUILDINGS,
            has_road=drawing.has_road(),
            sides=dict(drawing.sides()),
        )
    return read


def top_floor(drawn: Drawn) -> int:
    """A house 1 high has no upper floor; 1½ high, one; 2½ high, two (ASL-L36)."""
    return int(drawn.height - 0.5) if drawn.terrain in BUILDINGS else 0


class _Drawing:
    """One hex's part of the artwork."""

    def __init__(self, board: BoardFile, pixels: NDArray[np.uint8], place: Hex) -> None:
        self._board, self._pixels, self._place = board, pixels, place
        self._x, self._y = board.centre(place)
        self._inside = self._among(_hexagon())
        self._filling = [
            drawn
            for drawn in self._among(_hexagon(), _LEAST_SHARE)
            if drawn.terrain not in (OPEN, "road", "path") and not drawn.hexside
        ]

    def main(self) -> Drawn:
        centre = self._at(self._x, self._y)
        if bridge := _first(self._inside, "bridge"):
            return bridge
        by_the_sides = [self._by_side(direction, -_BESIDE_A_SIDE) for direction in range(1, 7)]
        for drawn in (centre, *by_the_sides):
            if drawn and drawn.terrain in BUILDINGS:
                return drawn
        for drawn in self._among(_disc()):
            if drawn.inherent:
                return drawn
        # The centre dot often lies in a clearing, between two houses, or on a road through woods.
        if self._filling and (centre.terrain in (OPEN, "road", "path") or centre.hexside):
            return self._filling[0]
        return Drawn(terrain=OPEN) if centre.hexside else centre

    def second(self, main: Drawn) -> str:
        """What lies under a bridge is another location."""
        others = (drawn.terrain for drawn in self._filling if drawn.terrain != main.terrain)
        is_built = main.terrain in BUILDINGS
        others = (terrain for terrain in others if not (is_built and terrain in BUILDINGS))
        return OPEN if main.terrain == "bridge" else next(others, OPEN)

    def has_road(self) -> bool:
        return any(drawn.terrain in _ROADS for drawn in self._inside)

    def sides(self) -> Iterator[tuple[int, str]]:
        for direction in range(1, 7):
            near = (self._by_side(direction, beyond) for beyond in (-_BESIDE_A_SIDE, 0, _BESIDE_A_SIDE))
            if found := next((drawn for drawn in near if drawn and drawn.hexside), None):
                yield direction, found.terrain

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        width, height = self._board.size
        return min(max(int(x), 0), width - 1), min(max(int(y), 0), height - 1)

    def _at(self, x: float, y: float) -> Drawn:
        return codes()[int(self._pixels[self.pixel(x, y)])]

    def _by_side(self, direction: int, beyond: float) -> Drawn | None:
        """At `beyond` pixels past a side's midpoint. None for a side that is on the next board."""
        to_x, to_y = self._board.centre(self._place.step(direction))
        across, down = to_x - self._x, to_y - self._y
        share = 0.5 + beyond / hypot(across, down)
        x, y = self._x + across * share, self._y + down * share
        width, height = self._board.size
        is_on_board = (
            -_WITHIN_A_HEX < x < width + _WITHIN_A_HEX and -_WITHIN_A_HEX < y < height + _WITHIN_A_HEX
        )
        return self._at(x, y) if is_on_board else None

    def _among(self, offsets: NDArray[np.intp], least_share: float = 0) -> list[Drawn]:
        """What is drawn at these offsets from the centre, the commonest first."""
        width, height = self._board.size
        xs, ys = offsets[0] + int(self._x), offsets[1] + int(self._y)
        on_board = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        counts = np.bincount(self._pixels[xs[on_board], ys[on_board]])
        found = np.flatnonzero(counts > least_share * counts.sum())
        return [codes()[int(code)] for code in sorted(found, key=lambda code: -counts[code])]


def _first(drawings: list[Drawn], terrain: str) -> Drawn | None:
    return next((drawn for drawn in drawings if drawn.terrain == terrain), None)


@cache
def _disc() -> NDArray[np.intp]:
    offsets = np.mgrid[-_INHERENT_REACH : _INHERENT_REACH + 1, -_INHERENT_REACH : _INHERENT_REACH + 1]
    return np.asarray(offsets[:, np.hypot(*offsets) <= _INHERENT_REACH])


@cache
def _hexagon() -> NDArray[np.intp]:
    offsets = np.mgrid[-40:41, -40:41]
    across, down = np.abs(offsets)
    reach = HEX_HEIGHT / 2 - _WITHIN_A_HEX
    return np.asarray(offsets[:, (down <= reach) & (across * HEX_WIDTH / HEX_HEIGHT + down / 2 <= reach)])
