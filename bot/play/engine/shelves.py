"""Which files a server, a user or the host has, and the library that they make together."""

import json
from functools import lru_cache, partial

from bot.play.engine.caller import Caller, scope
from bot.rules.library import NO_LIBRARY, Library, LibraryFile, Listing, Origin
from bot.rules.records import Record, Value, restore
from bot.rules.ruleset import rulesets
from bot.store.files import file_content
from bot.store.store import Store

HOST = scope("bot", "library")


class Shelved(Value):
    reader: str
    version: int
    """That of the reader which made the listing."""
    digest: str
    size: int
    listing: Listing

    @property
    def identity(self) -> tuple[str, str]:
        return self.reader, self.listing.identity


class Shelf(Record):
    kind = "shelf"

    files: tuple[Shelved, ...] = ()


def home_origin(caller: Caller) -> Origin:
    return Origin.SERVER if caller.server else Origin.USER


def pinned_files(store: Store) -> Library:
    """It lists nothing, and loads whatever a record has pinned."""
    return Library(fetch=partial(file_content, store.path))


async def library_for(store: Store, caller: Caller, ruleset: str | None) -> Library:
    readers = tuple(reader.name for reader in rulesets()[ruleset].library) if ruleset else ()
    if not readers:
        return NO_LIBRARY
    own, hosts = [await store.document(owner, Shelf.kind) for owner in (caller.home, HOST)]
    return Library(_files(readers, home_origin(caller), own, hosts), partial(file_content, store.path))


@lru_cache(maxsize=16)  # Every action and keystroke asks, and a shelf may list thousands of names.
def _files(
    readers: tuple[str, ...], home: Origin, own: str | None, hosts: str | None
) -> tuple[LibraryFile, ...]:
    found: dict[tuple[str, str], LibraryFile] = {}
    for origin, body in ((home, own), (Origin.HOST, hosts)):
        for file in restore(json.loads(body)).files if body else ():
            if file.reader in readers:
                found.setdefault(file.identity, LibraryFile(file.reader, file.digest, file.listing, origin))
    return tuple(found.values())
