"""UMPIRE_LIBRARY, for the commands that have no database."""

import sys
from functools import cache
from pathlib import Path

from bot.rules.library import NO_LIBRARY, Library


def host_library() -> Library:
    """Files that cannot be read are named on standard error, once."""
    from bot.settings import read_settings  # Slow to import, and most scripts need no library.

    folder = read_settings().umpire_library
    return _read(folder) if folder else NO_LIBRARY


@cache
def _read(folder: Path) -> Library:
    from bot.host.library_index import index_of

    index = index_of(folder)
    for complaint in index.complaints:
        print(complaint, file=sys.stderr)
    return index.contents.library(folder)
