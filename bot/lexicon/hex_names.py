"""A hex's name, taken apart. Whether a map has such a hex is for its layout to say."""

import re

from bot.lexicon.spelling import plain


def tidied(typed: str) -> str:
    return "".join(plain(typed).upper().split())


def numbered_parts(typed: str) -> tuple[int, int] | None:
    """The column and the row of `308`."""
    read = re.fullmatch("([0-9]{1,3})([0-9]{2})", tidied(typed))
    return (int(read[1]), int(read[2])) if read else None


def lettered_parts(typed: str) -> tuple[str, str, int] | None:
    """The board, the column and the row of `3K5`. The board may be empty."""
    read = re.fullmatch("([0-9]{0,3})([A-Z]{1,2})([0-9]{1,2})", tidied(typed))
    return (read[1], read[2], int(read[3])) if read else None


def half_board_parts(typed: str) -> tuple[str, str, int] | None:
    """The same of `1aK5`, on board 1a."""
    read = re.fullmatch("([0-9]{1,3}[AB])([A-Z]{1,2})([0-9]{1,2})", tidied(typed))
    return (read[1].lower(), read[2], int(read[3])) if read else None
