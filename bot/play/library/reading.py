"""Telling what a file is by trying every game's readers on it. All of it is too slow for the event loop."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.lexicon.archives import is_zip, members
from bot.lexicon.files import require_size
from bot.rules.library import MAX_FILE_BYTES, LibraryReader, Listing
from bot.text import Words, join, t

Readers = Sequence[LibraryReader[Any]]

MAX_UPLOAD_BYTES = 25_000_000


@frozen
class Recognised:
    name: str
    reader: str
    version: int
    listing: Listing
    digest: str
    content: bytes


@frozen
class Skipped:
    name: str
    cause: Words


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def recognise(readers: Readers, name: str, content: bytes) -> Recognised | None:
    """None if no reader knows it. One reader's refusal stands only if no other takes the file."""
    if not content.strip():
        raise Invalid(t("That file is empty."))
    refusals = []
    for reader in readers:
        try:
            if (read := reader.read(content)) is not None:
                listing = reader.listing(read)
                return Recognised(name, reader.name, reader.version, listing, digest_of(content), content)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return None


def files_in(readers: Readers, name: str, content: bytes) -> Iterator[Recognised | Skipped]:
    """The file itself or else, since a format may be a zip, each file zipped in it.

    It refuses a single file, and a zip as a whole. A bad file in a zip is only skipped.
    """
    require_size(len(content), MAX_UPLOAD_BYTES if is_zip(content) else MAX_FILE_BYTES)
    if len(content) <= MAX_FILE_BYTES and (found := recognise(readers, name, content)):
        yield found
        return
    if not is_zip(content):
        formats = join(", ", (reader.title for reader in readers))
        raise Invalid(t("That is no file that the library reads. It reads: {formats}.", formats=formats))
    for inner, member in members(content, MAX_FILE_BYTES):
        yield _member(readers, inner, member)


def _member(readers: Readers, name: str, content: bytes | Refusal) -> Recognised | Skipped:
    if isinstance(content, Refusal):
        return Skipped(name, content.cause)
    try:
        return recognise(readers, name, content) or Skipped(name, t("The library does not read such files."))
    except Refusal as refusal:
        return Skipped(name, refusal.cause)
