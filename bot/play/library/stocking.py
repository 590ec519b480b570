"""Bringing the stored library up to date as the bot starts.

The host's files are copied into the database. So a later start parses nothing, and a game keeps what it has
pinned whatever becomes of the folder.
"""

import asyncio
import json
from contextlib import suppress
from pathlib import Path

from bot.errors import Refusal
from bot.play.engine import chain
from bot.play.engine.caller import Scope
from bot.play.engine.referee import Referee
from bot.play.engine.shelves import HOST, Shelf, Shelved
from bot.play.engine.worker import in_worker
from bot.play.library.folder import files_at, fingerprint, paths_in, without_content
from bot.play.library.reading import Readers, Recognised, Skipped, recognise, sorted_out
from bot.rules.records import Record, restore
from bot.rules.ruleset import library_readers
from bot.store.files import file_content
from bot.store.rows import Changes, DocumentRow, FileRow


class Stocked(Record):
    """What the library was last brought up to date with."""

    kind = "shelf.stocked"

    versions: dict[str, int]
    """Of the readers, by name."""
    fingerprint: str | None
    """Of the host's folder."""


async def stock_library(referee: Referee, folder: Path | None) -> list[Skipped]:
    """No command may run meanwhile. If the folder had to be read, it gives the files that were left out."""
    readers, store = library_readers(), referee.store
    now = Stocked(
        versions={reader.name: reader.version for reader in readers},
        fingerprint=await asyncio.to_thread(fingerprint, folder) if folder else None,
    )
    body = await store.document(HOST, Stocked.kind)
    before = restore(json.loads(body)) if body else None
    if before == now:
        return []
    owners = [Scope(owner) for owner in await store.scopes_with_shelves()]
    if not (folder or owners or before):
        return []
    if before is None or before.versions != now.versions:
        for owner in set(owners) - {HOST}:
            await _list_again(referee, readers, owner, now.versions)
    taken, skipped = sorted_out(await _copy_in(referee, readers, folder) if folder else ())
    shelf = Shelf(files=tuple(each.file for each in taken))
    digests = [file.digest for file in shelf.files]
    await referee.commit(Changes(documents=[_row(HOST, shelf), _row(HOST, now)], shelves=[(HOST, digests)]))
    return skipped


async def _copy_in(referee: Referee, readers: Readers, folder: Path) -> list[Recognised | Skipped]:
    found: list[Recognised | Skipped] = []
    for path in await asyncio.to_thread(paths_in, folder):
        parts = await in_worker(files_at, readers, folder, path)
        rows = [FileRow(part.file.digest, part.packed) for part in parts if isinstance(part, Recognised)]
        await referee.commit(Changes(files=rows))
        found += map(without_content, parts)
    return found


async def _list_again(referee: Referee, readers: Readers, owner: Scope, versions: dict[str, int]) -> None:
    body = await referee.store.document(owner, Shelf.kind)
    assert body
    shelf: Shelf = restore(json.loads(body))
    files = tuple(
        [
            file
            if file.version == versions.get(file.reader, file.version)
            else await in_worker(_listed_again, readers, referee.store.path, file)
            for file in shelf.files
        ]
    )
    if files != shelf.files:
        await referee.commit(Changes(documents=[_row(owner, Shelf(files=files))]))


def _listed_again(readers: Readers, database: Path, file: Shelved) -> Shelved:
    """A file that its reader no longer takes is kept, and whoever uses it is told why it fails."""
    with suppress(Refusal):
        own = [reader for reader in readers if reader.name == file.reader]
        return recognise(own, file_content(database, file.digest) or b"") or file
    return file


def _row(owner: Scope, record: Record) -> DocumentRow:
    kind, _, key = owner.partition(":")
    return DocumentRow(
        owner, record.kind, int(key) if kind == "server" else None, chain.canonical(record.stored())
    )
