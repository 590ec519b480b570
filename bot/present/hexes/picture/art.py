"""Real boards' own pictures: as the ground of a map, and enlarged where a line needs a closer look."""

from __future__ import annotations

import io
import math
from collections.abc import Callable, Mapping, Sequence
from threading import Lock
from typing import TYPE_CHECKING

from cachetools import LRUCache, cached

from bot.errors import Invalid
from bot.present.drawing import WIDTH, Colour, Point
from bot.present.hexes.picture.canvas import Box, HexCanvas
from bot.present.hexes.picture.frame import Frame, hexagon, spot_of
from bot.present.hexes.picture.symbols import LOOKS
from bot.present.hexes.scene import BoardArt, Detail, Scene, Spot
from bot.rules.hexes.layout import Placed
from bot.rules.library import Library

if TYPE_CHECKING:
    from PIL.Image import Image

INSET_HEIGHT = 364
KEPT_BYTES = 14_000_000
"""Twelve GIFs, at a byte a pixel."""
_CAPTION, _EDGE, _RING = 44, 12, 34
_INSET_COLUMN = 400
"""The width of a column of hexes in the inset, where a board's pixel is about seven across."""
_INSET_ROW = _INSET_COLUMN * 2 / math.sqrt(3)


def pictures_in(frame: Frame, boards: Sequence[BoardArt], library: Library) -> dict[Placed, Image | None]:
    """Of the boards that the frame reaches. None for one that is missing or damaged."""
    return {
        board.placed: _picture(board, library)
        for board in boards
        if any(board.placed.has(board.placed.own(place)) for place in frame.hexes)
    }


def _picture(board: BoardArt, library: Library) -> Image | None:
    try:
        return _decoded(board, library)
    except (Invalid, OSError, ValueError):
        return None


@cached(
    LRUCache(KEPT_BYTES, lambda image: image.width * image.height * (1 if image.mode == "P" else 4)),
    key=lambda board, library: board.key,
    lock=Lock(),
)
def _decoded(board: BoardArt, library: Library) -> Image:
    from PIL import Image

    image = Image.open(io.BytesIO(board.read(library)), formats=("GIF", "PNG"))
    image.load()
    image.info.pop("transparency", None)
    return image.copy()  # Without its file.


def draw_ground(canvas: HexCanvas, frame: Frame, pictures: Mapping[Placed, Image | None]) -> None:
    outlines = [frame.outline(place, 1.02) for place in frame.hexes]
    with canvas.within(outlines) as (layer, box):
        _lay(layer, pictures, frame.at, box, smooth=True)


def _lay(
    canvas: HexCanvas,
    pictures: Mapping[Placed, Image | None],
    at: Callable[[Spot], Point],
    clip: Box,
    *,
    smooth: bool,
) -> None:
    for board, image in pictures.items():
        if image:
            box = *at((board.column, board.row)), *at((board.column + board.width, board.row + board.height))
            canvas.picture(image, box, clip, turned=board.turned, smooth=smooth)


def mark_detail(canvas: HexCanvas, frame: Frame, detail: Detail) -> None:
    """A ring, since a sign would hide the very thing."""
    canvas.ring(frame.at(detail.spot), max(13, frame.radius / 3), Colour.VERMILION)


def draw_inset(
    canvas: HexCanvas, top: float, scene: Scene, detail: Detail, pictures: Mapping[Placed, Image | None]
) -> None:
    """Under the map, where it covers nothing. The pixels stay square and the line is a thread."""
    line = scene.sightline
    assert line
    assert scene.art
    looks = {terrain.name: terrain.look for terrain in scene.terrains}
    left, upper, right, lower = _EDGE, top + _CAPTION, WIDTH - _EDGE, top + INSET_HEIGHT
    middle = WIDTH / 2, (upper + lower) / 2
    corners = [(left, upper), (right, upper), (right, lower), (left, lower)]

    def at(spot: Spot) -> Point:
        across, down = spot[0] - detail.spot[0], spot[1] - detail.spot[1]
        return middle[0] + across * _INSET_COLUMN, middle[1] + down * _INSET_ROW

    with canvas.within([corners]) as (layer, box):
        _lay(layer, pictures, at, box, smooth=False)
        for place in scene.art.covered:
            outline = hexagon(at(spot_of(place)), _INSET_COLUMN / 1.5)
            layer.patch(outline, LOOKS[looks[scene.map.terrain_at(place)]][0])
            layer.stroke([*outline, outline[0]], Colour.PURPLE, 6)
        for colour, thickness in ((Colour.PAPER, 5), (Colour.INK, 2)):
            layer.stroke([at(spot_of(line.start)), at(spot_of(line.end))], colour, thickness)
        layer.ring(middle, _RING, Colour.VERMILION)
    canvas.line([*corners, *corners[:2]], Colour.VERMILION, 3)
    canvas.text(detail.title, (WIDTH / 2, top + _CAPTION / 2 + 2), 24, width=right - left, bold=True)
