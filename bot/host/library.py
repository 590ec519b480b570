"""UMPIRE_LIBRARY, for the commands that have no database."""

import sys
from functools import cache
from pathlib import Path

from bot.present.language import language
from bot.rules.library import NO_LIBRARY, Library
from bot.rules.ruleset import library_readers


def host_library() -> Library:
    """Files that cannot be read are named on standard error, once."""
    from bot.settings import read_settings  # Slow to import, and most scripts need no library.

    folder = read_settings().umpire_library
    return _read(folder) if folder else NO_LIBRARY


@cache
def _read(folder: Path) -> Library:
    from bot.play.library.folder import read_folder

    library, skipped = read_folder(library_readers(), folder)
    for file in skipped:
        print(f"{file.name}: {language().plain(file.cause)}", file=sys.stderr)
    return library
