"""VASL boards in the library."""

from bot.rules.asl.boards.archive import BoardFile, read_archive
from bot.rules.library import LibraryReader, Listing
from bot.text import t


def _listing(board: BoardFile) -> Listing:
    title = f"bd{board.number.zfill(2)}" + (f" v{board.version}" if board.version else "")
    return Listing(identity=board.number, title=title, names=(board.number,))


BOARDS = LibraryReader("asl.vasl-board", t("VASL boards"), read_archive, _listing)
