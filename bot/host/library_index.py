"""What UMPIRE_LIBRARY holds, kept between runs, so that a run parses only the files that it uses."""

from importlib.metadata import version
from pathlib import Path

from pydantic import TypeAdapter

from bot.lexicon.caching import cache_folder, cached
from bot.play.library.folder import Contents, fingerprint, read_folder
from bot.present.language import language
from bot.rules.records import Value
from bot.rules.ruleset import library_readers


class Index(Value):
    stamp: str
    """It changes with the files and with their readers."""
    contents: Contents
    complaints: tuple[str, ...]


def index_of(folder: Path) -> Index:
    readers = library_readers()
    versions = [version("umpire-bot"), *((each.name, each.version) for each in readers)]
    stamp = ascii([fingerprint(folder), versions])

    def make() -> bytes:
        contents, skipped = read_folder(readers, folder)
        lines = (f"{file.name}: {language().plain(file.cause)}" for file in skipped)
        complaints = tuple(each.encode(errors="backslashreplace").decode() for each in lines)
        return Index(stamp=stamp, contents=contents, complaints=complaints).model_dump_json().encode()

    return cached(cache_folder() / "library.json", TypeAdapter(Index), make, lambda kept: kept.stamp == stamp)
