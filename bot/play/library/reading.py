"""Telling what a file is by trying every game's readers on it. All of it is too slow for the event loop."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.lexicon.archives import is_zip, members
from bot.lexicon.files import require_size
from bot.play.engine.shelves import Shelved
from bot.rules.library import MAX_FILE_BYTES, LibraryReader
from bot.text import Words, join, t

Readers = Sequence[LibraryReader[Any]]

MAX_ZIP_BYTES = 25_000_000


@frozen
class Recognised:
    name: str
    file: Shelved
    packed: bytes
    """Its content, by zlib."""


@frozen
class Unread:
    """A file out of a zip."""

    name: str
    packed: bytes


@frozen
class Skipped:
    name: str
    cause: Words


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _pack(content: bytes) -> bytes:
    return zlib.compress(content, 1)


def recognise(readers: Readers, content: bytes) -> Shelved | None:
    """None if no reader knows it. One reader's refusal stands only if no other takes the file."""
    if not content.strip():
        raise Invalid(t("That file is empty."))
    refusals: list[Refusal] = []
    for reader in readers:
        try:
            if (read := reader.read(content)) is not None:
                return Shelved(
                    reader=reader.name,
                    version=reader.version,
                    digest=digest_of(content),
                    size=len(content),
                    listing=reader.listing(read),
                )
        except Refusal as refusal:
            refusals.append(refusal)
        except Exception:  # One odd file must not cost a folder or a zip all the others.
            refusals.append(Invalid(t("That file is damaged, or in a form that I do not know.")))
    if refusals:
        raise refusals[0]
    return None


def parts_of(readers: Readers, name: str, content: bytes) -> Iterator[Recognised | Unread | Skipped]:
    """The file itself or else each file zipped in it, in that order, since a format may be a zip.

    It refuses a single file, and a zip as a whole. A bad file in a zip is only skipped.
    """
    require_size(len(content), MAX_ZIP_BYTES if is_zip(content) else MAX_FILE_BYTES)
    if len(content) <= MAX_FILE_BYTES and (file := recognise(readers, content)):
        yield Recognised(name, file, _pack(content))
    elif is_zip(content):
        for inner, part in members(content, MAX_FILE_BYTES):
            yield Skipped(inner, part.cause) if isinstance(part, Refusal) else Unread(inner, _pack(part))
    else:
        formats = join(", ", (reader.title for reader in readers))
        raise Invalid(t("That is no file that the library reads. It reads: {formats}.", formats=formats))


def read_part(readers: Readers, part: Recognised | Unread | Skipped) -> Recognised | Skipped:
    if not isinstance(part, Unread):
        return part
    try:
        file = recognise(readers, zlib.decompress(part.packed))
    except Refusal as refusal:
        return Skipped(part.name, refusal.cause)
    if file is None:
        return Skipped(part.name, t("The library does not read such files."))
    return Recognised(part.name, file, part.packed)


def require_library_file(readers: Readers, content: bytes, locale: str) -> None:
    """For "Use in Umpire", which asks each importer whether a file is its own."""
    parts = (read_part(readers, part) for part in parts_of(readers, "", content))
    if not any(isinstance(part, Recognised) for part in parts):
        raise Invalid(t("The library does not read such files."))


def sorted_out(parts: Iterable[Recognised | Skipped]) -> tuple[list[Recognised], list[Skipped]]:
    """Of two different files with one identity, the later is taken and the earlier is skipped."""
    taken: dict[tuple[str, str], Recognised] = {}
    skipped = []
    for part in parts:
        if isinstance(part, Skipped):
            skipped.append(part)
            continue
        if (earlier := taken.get(part.file.identity)) and earlier.file != part.file:
            cause = t(
                "{other} is also {title}, and was taken.", other=part.name, title=part.file.listing.title
            )
            skipped.append(Skipped(earlier.name, cause))
        taken[part.file.identity] = part
    return list(taken.values()), skipped
