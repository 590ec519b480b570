"""The players' own files, such as datasheets and boards, as the rules are handed them.

A file is known by the hash of its content, so loading one always gives the same value.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from enum import StrEnum
from threading import Lock
from typing import Any, Generic, TypeVar, cast

from cachetools import LRUCache, cached

from bot.errors import Invalid
from bot.frozen import frozen
from bot.rules.records import Record, Value
from bot.text import Text, t

T = TypeVar("T")

MAX_FILE_BYTES = 12_000_000


class Listing(Value):
    """The little that is known of a file without loading it."""

    identity: str
    """What it is a copy of, such as a faction and edition. It replaces its reader's file of that identity."""
    title: str
    names: tuple[str, ...] = ()
    """Of the things in it, for autocomplete and for finding the file that has one."""
    facts: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    """Whatever else its game chooses files by, such as an edition or the id of a file that it needs."""


@frozen
class LibraryReader(Generic[T]):
    """One format of file. A game lists its readers in `Ruleset.library`."""

    name: str
    """It is stored, and so never changes."""
    title: Text
    read: Callable[[bytes], T | None]
    """Gives None for a file of another format, and refuses a damaged one of its own."""
    listing: Callable[[T], Listing]
    version: int = 1
    """Raise it when `listing` changes, and stored files are listed again at the next start."""


class Origin(StrEnum):
    SERVER = "server"
    USER = "user"
    HOST = "host"
    ATTACHED = "attached"
    """Given with a command, and in no library."""

    @property
    def label(self) -> Text:
        """For a reply to say where its figures came from."""
        return {
            Origin.SERVER: t("this server's library"),
            Origin.USER: t("your library"),
            Origin.HOST: t("the host's library"),
            Origin.ATTACHED: t("an attached file"),
        }[self]


class Pin(Value):
    """One exact file, to be kept in a `Pinning` record."""

    digest: str
    title: str
    origin: Origin

    @property
    def label(self) -> Text:
        return t("{title}, from {library}", title=self.title, library=self.origin.label)


class Pinning(Record):
    """A record whose files can still be loaded after they have left the library."""

    @abstractmethod
    def pins(self) -> Iterable[Pin]: ...


@frozen
class LibraryFile:
    reader: str
    digest: str
    listing: Listing
    origin: Origin
    name: str = ""
    """In the host's folder, by which a script may ask for it."""

    @property
    def pin(self) -> Pin:
        return Pin(digest=self.digest, title=self.listing.title, origin=self.origin)

    @property
    def label(self) -> Text:
        return self.pin.label


# Shared by all games in a process. An entry weighs what its file does.
@cached(
    LRUCache(MAX_FILE_BYTES, lambda entry: entry[1]),
    key=lambda library, reader, file: (reader.name, file.digest),
    lock=Lock(),
)
def _loaded(library: "Library", reader: LibraryReader[Any], file: LibraryFile | Pin) -> tuple[object, int]:
    content = library.fetch(file.digest)
    if content is None or (read := reader.read(content)) is None:
        raise Invalid(t("{file} is no longer there.", file=file.label), ["/library list"])
    return read, len(content)


def _nothing(digest: str) -> None:
    return None


@frozen
class Library:
    files: tuple[LibraryFile, ...] = ()
    """A server's or user's before the host's, and only the first of each identity."""
    fetch: Callable[[str], bytes | None] = _nothing
    """The content that has a digest. It must pickle, since the worker calls it."""

    def of(self, reader: LibraryReader[Any]) -> tuple[LibraryFile, ...]:
        return tuple(file for file in self.files if file.reader == reader.name)

    def shelves(self, reader: LibraryReader[Any]) -> tuple[tuple[LibraryFile, ...], ...]:
        """The files of each origin, in order of precedence, as `bot.lexicon.names.pick` takes them."""
        origins = Origin.SERVER, Origin.USER, Origin.HOST
        return tuple(tuple(file for file in self.of(reader) if file.origin is origin) for origin in origins)

    def load(self, reader: LibraryReader[T], file: LibraryFile | Pin) -> T:
        """What `reader` makes of the file, which is shared and must not be changed. For the worker only."""
        return cast(T, _loaded(self, reader, file)[0])


NO_LIBRARY = Library()
