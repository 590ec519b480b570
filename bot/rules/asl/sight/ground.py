"""A map's hexes as arrays, worked out once for all its lines."""

import numpy as np

from bot.rules.asl.boards.artwork import Artwork, artwork_of
from bot.rules.asl.season import Season
from bot.rules.asl.sight.terrains import Array, code_of, named, terrains
from bot.rules.asl.terrain import SMOKE
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.maps import HexMap
from bot.rules.library import Library

STEPS = np.array([Hex(0, 0).step(direction).centre for direction in range(1, 7)])
"""To the hex beyond each side, clockwise from the top, on the grid's plane of whole numbers."""
CORNERS = np.array([(-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)])
"""Side n runs from corner n to corner n + 1."""

_MARGIN = 2
_HALF_WIDTH, _HALF_HEIGHT = 39, 34
"""Of a box of pixels that holds a hex."""
_CORE = 22
"""The same of one that a hex holds."""
_COVERED = 0.2
"""The share of that which woods or brush must cover, if they lie on both sides of a path or gully."""
_MOUTH = np.linspace(-0.2, 0.2, 27)
"""Where a depression may cross a hexside, which is all but its corners, in hexes from its midpoint."""


class Ground:
    """Each array has an entry for each hex, at its `index`, and a margin beyond the map's edge."""

    def __init__(self, board: HexMap, artwork: Artwork, season: Season) -> None:
        self.artwork, self.season, self.terrains = artwork, season, terrains(season)
        places = list(artwork.centres)
        self._rows = max(place.row for place in places) + 1 + 2 * _MARGIN
        size = (max(place.column for place in places) + 1 + 2 * _MARGIN) * self._rows

        self.terrain = np.zeros(size, np.int16)
        self.level = np.zeros(size, np.int16)
        self.pixel = np.zeros((size, 2), np.float32)
        self.is_repainted = np.zeros(size, bool)
        self.is_relevelled = np.zeros(size, bool)
        self.has_stairs = np.zeros(size, bool)
        self.cover = np.zeros(size, np.int16)
        """The woods or brush that a path or depression runs through."""
        self.highest = np.full(size, -np.inf, np.float32)
        """Of all that is drawn in it, so that a line above need not look."""
        self.has_bar = np.zeros(size, bool)
        self.sides = np.zeros((size, 6), np.int16)
        """The terrain of each hexside."""
        self.is_sunk_side = np.zeros((size, 6), bool)
        """Whether a depression runs through each."""

        smoke = board.terrain.get(SMOKE, ())
        self.is_repainted[[self.index(place) for place in board.repainted if place not in smoke]] = True
        self.is_relevelled[[self.index(place) for place in board.relevelled]] = True
        for place in places:
            self._add_hex(board, place)
        for terrain, pairs in board.hexsides.items():
            for one, other in pairs:
                self.sides[self.index(one), side_towards(one, other)] = code_of(terrain)
                self.sides[self.index(other), side_towards(other, one)] = code_of(terrain)
        self.is_bridge = named("bridge")[self.terrain]
        self.is_depression = self.terrains.depression[self.terrain]
        self._join_depressions()

    def index(self, place: Hex) -> int:
        return (place.column + _MARGIN) * self._rows + place.row + _MARGIN

    def index_at(self, x: Array, y: Array) -> Array:
        """Of the hexes with these centres."""
        return np.asarray((x // 3 + _MARGIN) * self._rows + y // 2 + _MARGIN)

    def hex(self, index: int) -> Hex:
        column, row = divmod(int(index), self._rows)
        return Hex(column - _MARGIN, row - _MARGIN)

    def centre(self, index: Array) -> tuple[Array, Array]:
        column, row = index // self._rows - _MARGIN, index % self._rows - _MARGIN
        return 3 * column, 2 * row + column % 2

    def distance(self, index: Array, other: Array) -> Array:
        (x, y), (to_x, to_y) = self.centre(index), self.centre(other)
        across = np.abs(to_x - x) // 3
        return np.asarray(across + np.maximum(0, (np.abs(to_y - y) - across) // 2))

    def beyond(self, index: Array, side: Array) -> Array:
        x, y = self.centre(index)
        return self.index_at(x + STEPS[side, 0], y + STEPS[side, 1])

    def codes_at(self, pixels: Array) -> Array:
        x, y = pixels.clip(0, np.array(self.artwork.codes.shape) - 1).astype(np.intp).T
        return np.asarray(self.artwork.codes[x, y])

    def _add_hex(self, board: HexMap, place: Hex) -> None:
        at, terrain, floors = self.index(place), board.terrain_at(place), board.top_floor_at(place)
        self.terrain[at], self.level[at] = code_of(terrain, floors), board.level_at(place)
        self.pixel[at] = centre = self.artwork.centres[place]
        # A building with one upper floor needs no stairwell to reach it (ASL-L36).
        self.has_stairs[at] = floors == 1 or place in board.stairwells
        box = _box(centre, _HALF_WIDTH, _HALF_HEIGHT)
        drawn = self.artwork.codes[box]
        self.highest[at] = (self.terrains.height[drawn] + self.artwork.ground[box]).max()
        if self.is_repainted[at] or self.is_relevelled[at]:
            self.highest[at] = np.inf
        if self.is_repainted[at]:
            return
        self.has_bar[at] = named("rowhouse bar")[drawn].any()
        core = self.artwork.codes[_box(centre, _CORE, _CORE)]
        for cover in (code_of("brush"), code_of("woods")):
            if (core == cover).mean() > _COVERED:
                self.cover[at] = cover

    def _join_depressions(self) -> None:
        is_sunk = self.is_depression | self.is_bridge
        for at in np.flatnonzero(is_sunk):
            for side, other in enumerate(self.beyond(np.full(6, at), np.arange(6))):
                if is_sunk[other]:
                    across, down = self.pixel[other] - self.pixel[at]
                    mouth = (self.pixel[at] + self.pixel[other]) / 2 + np.outer(_MOUTH, (-down, across))
                    is_drawn = self.terrains.depression[self.codes_at(mouth)].any()
                    self.is_sunk_side[at, side] = is_drawn or self.is_repainted[[at, other]].any()


_recent: list[tuple[HexMap, Season, Ground]] = []
_KEPT = 2
"""Each holds on to its artwork."""


def ground_of(board: HexMap, season: Season, library: Library) -> Ground:
    for known, then, ground in tuple(_recent):
        if then == season and (known is board or known == board):
            return ground
    ground = Ground(board, artwork_of(board, library), season)
    _recent[:] = [(board, season, ground), *_recent][:_KEPT]
    return ground


def side_towards(place: Hex, neighbour: Hex) -> int:
    return [place.step(direction) for direction in range(1, 7)].index(neighbour)


def _box(centre: tuple[float, float], across: int, down: int) -> tuple[slice, slice]:
    x, y = int(centre[0]), int(centre[1])
    return slice(max(x - across, 0), x + across), slice(max(y - down, 0), y + down)
