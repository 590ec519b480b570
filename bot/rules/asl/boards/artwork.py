"""A map's boards, pixel by pixel, joined and turned."""

from collections.abc import Mapping
from dataclasses import dataclass
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from bot.frozen import frozen
from bot.rules.asl.boards.archive import HEX_HEIGHT, HEX_WIDTH, BoardFile
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered, Placed
from bot.rules.hexes.maps import HexMap
from bot.rules.library import Library

_KEPT_BYTES = 30_000_000
"""Twelve boards, at two bytes a pixel."""


@dataclass(frozen=True, eq=False)
class Artwork:
    """Games with the same layout share one, so it is never changed."""

    codes: NDArray[np.uint8]
    """The terrain at [x, y]."""
    ground: NDArray[np.int8]
    """Its level."""
    centres: Mapping[Hex, tuple[float, float]]
    """Each hex's, in pixels. At the map's edge it may lie just outside the arrays."""


@frozen
class LaidBoard:
    """A board's file, and where its picture goes. A turned one is rotated by 180 degrees first."""

    file: BoardFile
    placed: Placed

    @property
    def corner(self) -> tuple[int, int]:
        """Its top left pixel in the artwork."""
        return round(self.placed.column * HEX_WIDTH), round(self.placed.row * HEX_HEIGHT)

    def centre(self, own: Hex) -> tuple[float, float]:
        (x, y), (left, top), (width, height) = self.file.centre(own), self.corner, self.file.size
        return (left + width - x, top + height - y) if self.placed.turned else (left + x, top + y)


def boards_of(hex_map: HexMap, library: Library) -> tuple[LaidBoard, ...]:
    """None for a typed map. It unpacks no pixels, but is for the worker only."""
    if not hex_map.artwork or not isinstance(hex_map.layout, Lettered):
        return ()
    laid = zip(hex_map.artwork, hex_map.layout.placed, strict=True)
    return tuple(LaidBoard(library.load(BOARDS, pin), placed) for pin, placed in laid)


@cached(
    LRUCache(_KEPT_BYTES, lambda each: each.codes.nbytes + each.ground.nbytes),
    key=lambda hex_map, library: (hex_map.layout, tuple(pin.digest for pin in hex_map.artwork)),
    lock=Lock(),
)
def artwork_of(hex_map: HexMap, library: Library) -> Artwork:
    """As printed: `HexMap.repainted` and `relevelled` say what players have changed. For the worker only."""
    return _join(boards_of(hex_map, library))


def _join(boards: tuple[LaidBoard, ...]) -> Artwork:
    size = [max(board.corner[axis] + board.file.size[axis] for board in boards) for axis in (0, 1)]
    codes, ground = np.zeros(size, np.uint8), np.zeros(size, np.int8)
    centres: dict[Hex, tuple[float, float]] = {}
    for board in boards:
        pixels, way = board.file.pixels(), -1 if board.placed.turned else 1
        (left, top), (width, height) = board.corner, board.file.size
        codes[left : left + width, top : top + height] = pixels.codes[::way, ::way]
        ground[left : left + width, top : top + height] = pixels.ground[::way, ::way]
        centres |= {board.placed.on_map(own): board.centre(own) for own in board.placed.own_hexes()}
    codes.flags.writeable = ground.flags.writeable = False
    return Artwork(codes, ground, centres)
