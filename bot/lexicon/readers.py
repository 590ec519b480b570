"""Telling what a file is by its content: each reader is tried on it."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.errors import Refusal
from bot.frozen import frozen
from bot.lexicon.files import read_upload
from bot.questions import Unclear
from bot.text import Text


@frozen
class Reader:
    command: str
    """The slash command that imports such a file, by its option `file`."""
    title: Text
    read: Callable[[bytes, str], object]
    """Given the content and the sender's locale, it reads, asks or refuses. It must pickle."""
    army_of: str | None = None
    """The ruleset, if what it reads is an army list."""
    outline: Callable[[bytes, str], str | None] | None = None
    """Gives the units of a list builder's own file, and None for text. It must pickle."""


def text_reader(
    command: str, title: Text, read: Callable[[str], object], most_bytes: int, army_of: str | None = None
) -> Reader:
    return Reader(command, title, partial(_read_text, read, most_bytes), army_of)


def _read_text(read: Callable[[str], object], most_bytes: int, content: bytes, locale: str) -> object:
    return read(read_upload(content, most_bytes, locale).text)


def commands_that_take(readers: Sequence[Reader], content: bytes, locale: str) -> set[str]:
    """Those that read it outright or, failing any, those that would after a question."""
    outright, asking = set(), set()
    for reader in readers:
        try:
            reader.read(content, locale)
        except Unclear:
            asking.add(reader.command)
        except Refusal:
            continue
        else:
            outright.add(reader.command)
    return outright or asking
