"""A board's own file, or a zip of a few, given to /map load."""

from typing import Any

from bot.errors import Invalid
from bot.lexicon.archives import is_zip
from bot.lexicon.files import is_workbook
from bot.play.library.commands import read_files
from bot.play.library.reading import Recognised, Skipped, recognise
from bot.present.library import nothing_taken
from bot.rules.hexes.map_changes import blank_boards
from bot.rules.library import LibraryReader, Origin, Pin
from bot.store.rows import FileRow
from bot.text import t


def _readers() -> dict[str, LibraryReader[Any]]:
    formats = {game: board.board_format() for game, board in blank_boards().items()}
    return {game: each.reader for game, each in formats.items() if each}


def may_hold_boards(content: bytes) -> bool:
    return is_zip(content) and not is_workbook(content)


async def read_boards(name: str, content: bytes) -> tuple[str, list[Recognised], list[Skipped]]:
    """With the game that they are for."""
    readers = _readers()
    boards, skipped = await read_files(name, content, tuple(readers.values()))
    if not boards:
        raise nothing_taken(skipped)
    return next(game for game, each in readers.items() if each.name == boards[0].file.reader), boards, skipped


def pin_of(board: Recognised) -> Pin:
    return Pin(digest=board.file.digest, title=board.file.listing.title, origin=Origin.ATTACHED)


def row_of(board: Recognised) -> FileRow:
    return FileRow(board.file.digest, board.packed)


def require_board(content: bytes, locale: str) -> None:
    """For "Use in Umpire"."""
    if recognise(tuple(_readers().values()), content) is None:
        raise Invalid(t("The library does not read such files."))
