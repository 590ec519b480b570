"""Invented ASL boards, painted in code, in the format of VASL's files.

board = InventedBoard().fill("K5", WOODS).hexside("C3", "C4", WALL).level("M5 M6", 1)
scenario, context = board.ready()
scenario, context = laid_out([[board, InventedBoard("92")]], turned=["92"])
"""

import gzip
import hashlib
import io
import struct
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from PIL import Image, ImageDraw

from bot.rules.asl.boards.joining import map_of_boards
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.rules.hexes.grid import CORNERS
from bot.rules.hexes.layout import Lettered, Placed
from bot.rules.library import Library, LibraryFile, Origin

OPEN_GROUND, WATER, MARSH, SHELLHOLES, GRAIN, BRUSH, CRAG, GRAVEYARD = 0, 8, 14, 15, 24, 25, 26, 28
GULLY, STREAM, WOODS, ORCHARD, ROAD, SUNKEN_ROAD, PATH, BRIDGE = 30, 32, 60, 63, 65, 68, 70, 82
STONE_HOUSE, STONE_ONE_FLOOR, STONE_TWO_FLOORS, MARKETPLACE, WOODEN_HOUSE = 40, 41, 42, 49, 50
WALL, HEDGE, BOCAGE, CLIFF, ROWHOUSE_BAR = 72, 73, 74, 75, 77

Point = tuple[float, float]
_COLOURS = {OPEN_GROUND: (180, 195, 120), WOODS: (50, 100, 50), GRAIN: (225, 205, 90), ROAD: (190, 160, 110)}
_SEA_LEVEL = 128


class InventedBoard:
    """Open ground at level 0 until painted. `hexes` are names with spaces between; points are pixels."""

    def __init__(self, number: str = "91") -> None:
        self.number, self._placed = number, Placed(number)
        self.size = (1800, 645) if self._placed.height == 10 else (901, 1290)
        self._hex_width = self.size[0] / self._placed.width
        self._layout = Lettered(boards=((number,),))
        self._codes, self._ground = Image.new("L", self.size), Image.new("L", self.size, _SEA_LEVEL)
        self._stairwells: set[Any] = set()

    def centre(self, name: str) -> Point:
        column, row = self._layout.read(name)
        return self._hex_width * column, 64.5 * (row - 0.5 + column % 2 / 2)

    def corners(self, name: str, scale: float = 1) -> list[Point]:
        """Clockwise from the right."""
        x, y = self.centre(name)
        return [(x + dx * scale * self._hex_width / 3, y + dy * scale * 32.25) for dx, dy in CORNERS]

    def polygon(self, points: Sequence[Point], code: int | None = None, *, level: int | None = None) -> Self:
        for image, value in self._layers(code, level):
            ImageDraw.Draw(image).polygon(list(points), fill=value)
        return self

    def line(
        self, points: Sequence[Point | str], code: int | None, *, width: int = 8, level: int | None = None
    ) -> Self:
        """Such as a road or a gully, through points or the centres of hexes."""
        through = [self.centre(each) if isinstance(each, str) else each for each in points]
        for image, value in self._layers(code, level):
            ImageDraw.Draw(image).line(through, fill=value, width=width, joint="curve")
        return self

    def fill(self, hexes: str, code: int | None, *, scale: float = 1, level: int | None = None) -> Self:
        """A `scale` below 1 leaves a rim unpainted."""
        for name in hexes.split():
            self.polygon(self.corners(name, scale), code, level=level)
        return self

    def level(self, hexes: str, level: int, *, scale: float = 1) -> Self:
        return self.fill(hexes, None, scale=scale, level=level)

    def hexside(self, one: str, other: str, code: int, *, width: int = 5) -> Self:
        x, y = self.centre(other)
        ends = sorted(self.corners(one), key=lambda corner: (corner[0] - x) ** 2 + (corner[1] - y) ** 2)
        return self.line(ends[:2], code, width=width)

    def stairwell(self, hexes: str) -> Self:
        self._stairwells |= set(map(self._layout.read, hexes.split()))
        return self

    def _layers(self, code: int | None, level: int | None) -> list[tuple[Image.Image, int]]:
        layers = [(self._codes, code), (self._ground, None if level is None else _SEA_LEVEL + level)]
        return [(image, value) for image, value in layers if value is not None]

    def stream(self) -> bytes:
        """LOSData before it is gzipped."""
        pairs = np.stack([np.asarray(self._ground).T ^ _SEA_LEVEL, np.asarray(self._codes).T], axis=2)
        data = struct.pack(">4i", self._placed.width + 1, self._placed.height, *self.size) + pairs.tobytes()
        data += bytes(place in self._stairwells for place in self._placed.own_hexes())
        chunks = [data[at : at + 1024] for at in range(0, len(data), 1024)]
        return b"\xac\xed\x00\x05" + b"".join(
            (b"\x77" + len(each).to_bytes(1) if len(each) < 256 else b"\x7a" + len(each).to_bytes(4)) + each
            for each in chunks
        )

    def archive(self, replaced: Mapping[str, bytes | None] = {}, **attributes: object) -> bytes:
        """The file. `replaced` changes or drops its members, and `attributes` its metadata."""
        picture, gif = self._codes.copy(), io.BytesIO()
        picture.putpalette([part for code in range(256) for part in _COLOURS.get(code, (code, 90, 90))])
        picture.save(gif, "GIF", optimize=False)
        said = {
            "name": self.number.zfill(2),
            "version": "1.0",
            "boardImageFileName": "board.gif",
            "width": self._placed.width + 1,
            "height": self._placed.height,
            "hexWidth": self._hex_width,
        } | attributes
        root = " ".join(f'{key}="{value}"' for key, value in said.items())
        members = {
            "BoardMetadata.xml": f'<?xml version="1.0"?>\n<boardMetadata {root}></boardMetadata>'.encode(),
            "board.gif": gif.getvalue(),
            "LOSData": gzip.compress(self.stream(), 1, mtime=0),
            **replaced,
        }
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in members.items():
                if content is not None:
                    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return file.getvalue()

    def ready(self, **fields: Any) -> tuple[Scenario, Context]:
        """`fields` are the scenario's."""
        return laid_out([[self]], **fields)


def library_of(*archives: bytes) -> Library:
    contents = {hashlib.sha256(each).hexdigest(): each for each in archives}
    files = (
        LibraryFile(BOARDS.name, digest, BOARDS.listing(BOARDS.read(content)), Origin.SERVER)
        for digest, content in contents.items()
    )
    return Library(tuple(files), contents.get)


def laid_out(
    rows: Sequence[Sequence[InventedBoard | bytes]], turned: Sequence[str] = (), **fields: Any
) -> tuple[Scenario, Context]:
    """Boards, or their files, row by row. `fields` are the scenario's."""
    library = library_of(
        *(each if isinstance(each, bytes) else each.archive() for row in rows for each in row)
    )
    numbers = (file.listing.identity for file in library.files)
    layout = Lettered(boards=tuple(tuple(next(numbers) for _ in row) for row in rows), turned=tuple(turned))
    hex_map = map_of_boards(layout, [file.pin for file in library.files], library)
    return Scenario(map=hex_map, **fields), Context(library=library)
