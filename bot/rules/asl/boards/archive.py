"""A VASL board archive: a zip of a picture, its metadata, and a terrain and level for each pixel."""

import io
import struct
import zipfile
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.archives import is_litter, is_zip, opened, unpacked
from bot.lexicon.vasl import board_number, names_a_board_member, root_attributes
from bot.rules.asl.boards.codes import codes
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Placed
from bot.text import Code, t

HEX_WIDTH, HEX_HEIGHT = 56.25, 64.5
"""Pixels from one column to the next, and from one row to the next."""

_METADATA, _LOS_DATA = "boardmetadata.xml", "losdata"
_MAX_MEMBER_BYTES = 3_000_000
"""A board's LOSData unpacks to 2.3 MB."""
_MAX_CHUNKS = 20_000
_STREAM_MARK = b"\xac\xed\x00\x05"
_LENGTH_BYTES = {0x77: 1, 0x7A: 4}
_HEADER = struct.Struct(">4i")
_SLACK = 2
"""Pixels by which a board's grid may differ from the standard one, and still join it."""


class Pixels(NamedTuple):
    codes: NDArray[np.uint8]
    ground: NDArray[np.int8]
    stairwells: bytes
    """One for each hex, column by column."""


@frozen
class BoardFile:
    """It stays packed, so that it weighs no more than its file does."""

    number: str
    """As a layout names it: `4`, or `1a`."""
    version: str
    size: tuple[int, int]
    """In pixels."""
    hex_size: tuple[float, float]
    first_centre: tuple[float, float]
    picture: bytes
    """Of the same size as the pixels, and not turned."""
    los_data: bytes

    def centre(self, place: Hex) -> tuple[float, float]:
        """Columns are counted from the board's own first."""
        (x, y), (width, height) = self.first_centre, self.hex_size
        return x + width * place.column, y + height * (place.row - 1 + place.column % 2 / 2)

    def pixels(self) -> Pixels:
        """Unpacked afresh each time."""
        data = _joined_chunks(_gunzipped(self.los_data))
        board, (width, height) = Placed(self.number), self.size
        end = _HEADER.size + 2 * width * height
        if len(data) < end + sum(1 for _ in board.own_hexes()):
            raise _damaged()
        if _HEADER.unpack_from(data) != (board.width + 1, board.height, width, height):
            raise _damaged()
        pairs = np.frombuffer(data, np.uint8, end - _HEADER.size, _HEADER.size).reshape(width, height, 2)
        return Pixels(pairs[:, :, 1], pairs[:, :, 0].view(np.int8), data[end:])


def _members(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By name in small letters, less the folder that a board gains if it is unpacked and zipped again."""
    files = {each.filename.lower(): each for each in archive.infolist() if not is_litter(each.filename)}
    folder = next(iter(files), "").partition("/")[0] + "/"
    if all(name.startswith(folder) for name in files):
        return {name.removeprefix(folder): each for name, each in files.items()}
    return files


def is_board(content: bytes) -> bool:
    """Quick, and true of a board that is cut short as well."""
    if not is_zip(content):
        return False
    try:
        names = _members(zipfile.ZipFile(io.BytesIO(content)))
    except Exception:  # zipfile lets through whatever a damaged part raises.
        return names_a_board_member(content)
    # The oldest boards have no metadata either.
    return _METADATA in names or (
        "data" in names and any(n.startswith("bd") and n.endswith(".gif") for n in names)
    )


def read_archive(content: bytes) -> BoardFile | None:
    if not is_board(content):
        return None
    try:
        archive = opened(content)
    except Invalid:
        raise _damaged() from None
    if not {_METADATA, _LOS_DATA} <= set(_members(archive)):
        raise Invalid(t("That board has no LOSData, which holds its terrain. Use a newer copy from VASL."))
    if (said := root_attributes(_member(archive, _METADATA))) is None:
        raise _damaged()
    number = _number(said)
    los_data = _member(archive, _LOS_DATA)
    board = BoardFile(
        number=number,
        version=said.get("version", "")[:10],
        size=_size(los_data),
        hex_size=(_figure(said, "hexWidth", HEX_WIDTH), _figure(said, "hexHeight", HEX_HEIGHT)),
        first_centre=_first_centre(said, Placed(number)),
        picture=_member(archive, said.get("boardImageFileName", "")),
        los_data=los_data,
    )
    _require_standard_grid(board)
    _require_picture(board)
    _require_known_codes(board)
    return board


def _damaged() -> Invalid:
    return Invalid(t("That board is damaged or cut short. Download it again."))


def _unusual(name: str) -> Invalid:
    return Invalid(
        t(
            "Board {board} is not one that I can lay out. I read numbered boards of 33 by 10 hexes, "
            "and a and b boards of 17 by 20.",
            board=Code(name[:20]),
        )
    )


def _too_much() -> Invalid:
    return Invalid(t("That file unpacks to more than a board holds."))


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    if (member := _members(archive).get(name.lower())) is None:
        raise _damaged()
    if member.file_size > _MAX_MEMBER_BYTES:
        raise _too_much()
    try:
        return unpacked(archive, member, _MAX_MEMBER_BYTES)
    except Invalid:
        raise _damaged() from None


def _number(said: dict[str, str]) -> str:
    name = said.get("name", "")
    if (number := board_number(name)) is None:
        raise _unusual(name)
    board = Placed(number)
    if (_figure(said, "width", 0), _figure(said, "height", 0)) != (board.width + 1, board.height):
        raise _unusual(name)
    return board.number


def _figure(said: dict[str, str], key: str, default: float) -> float:
    try:
        return float(said.get(key, default))
    except ValueError:
        raise _damaged() from None


def _first_centre(said: dict[str, str], board: Placed) -> tuple[float, float]:
    """A b board may give the place of an A1 that lies off it, on its a board."""
    x = _figure(said, "A1CenterX", 0)
    if x < -_SLACK:
        x += board.first_letter * _figure(said, "hexWidth", HEX_WIDTH)
    return x, _figure(said, "A1CenterY", _figure(said, "hexHeight", HEX_HEIGHT) / 2)


def _size(los_data: bytes) -> tuple[int, int]:
    data = _joined_chunks(_gunzipped(los_data))
    if len(data) < _HEADER.size:
        raise _damaged()
    _, _, width, height = _HEADER.unpack_from(data)
    return width, height


def _gunzipped(packed: bytes) -> bytes:
    stream = zlib.decompressobj(zlib.MAX_WBITS | 16)
    try:
        data = stream.decompress(packed, _MAX_MEMBER_BYTES + 1)
    except zlib.error:
        raise _damaged() from None
    if len(data) > _MAX_MEMBER_BYTES:
        raise _too_much()
    if not stream.eof:
        raise _damaged()
    return data


def _joined_chunks(stream: bytes) -> bytes:
    """The bytes in a Java object stream that holds no objects."""
    if not stream.startswith(_STREAM_MARK):
        raise _damaged()
    chunks: list[bytes] = []
    at = len(_STREAM_MARK)
    while at < len(stream):
        if stream[at] not in _LENGTH_BYTES or len(chunks) == _MAX_CHUNKS:
            raise _damaged()
        start = at + 1 + _LENGTH_BYTES[stream[at]]
        at = start + int.from_bytes(stream[at + 1 : start])
        chunks.append(stream[start:at])
    if at > len(stream):
        raise _damaged()
    return b"".join(chunks)


def _require_standard_grid(file: BoardFile) -> None:
    board = Placed(file.number)
    width, height = board.width * HEX_WIDTH, board.height * HEX_HEIGHT
    found = (*file.size, *file.centre(Hex(0, 1)), *file.centre(Hex(board.width, board.height)))
    standard = (width, height, 0, HEX_HEIGHT / 2, width, height - HEX_HEIGHT / 2)
    if not all(abs(one - other) <= _SLACK for one, other in zip(found, standard, strict=True)):
        raise _unusual(file.number)


def _require_picture(board: BoardFile) -> None:
    from PIL import Image  # The bot's own process never needs it.

    try:
        with Image.open(io.BytesIO(board.picture), formats=("GIF", "PNG")) as picture:
            fits = all(abs(a - b) <= _SLACK for a, b in zip(picture.size, board.size, strict=True))
            if fits:
                picture.load()
    except Exception:  # Pillow lets through whatever a damaged part raises.
        raise _damaged() from None
    if not fits:
        raise _damaged()


def _require_known_codes(board: BoardFile) -> None:
    present = np.zeros(256, bool)
    present[board.pixels().codes] = True
    if unknown := [str(code) for code in np.flatnonzero(present) if code not in codes()]:
        cause = t(
            "Board {board} has a terrain that I do not know: code {codes}.",
            board=board.number,
            codes=", ".join(unknown[:10]),
        )
        raise Invalid(cause)
