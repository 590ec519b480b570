"""Every read, and the way to the writer."""

import json
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.database import open_for_reading, real_path
from bot.store.read_cache import ReadCache
from bot.store.rows import Changes, EntryRow, Head, RollRow, TaskRow, WaitRow
from bot.store.search import Search
from bot.store.sweep import Sweep
from bot.store.writer import Writer


class Store:
    """Reads have a connection of their own, so they never see half an action."""

    def __init__(self, path: Path, writer: Writer, reader: aiosqlite.Connection, cache: ReadCache) -> None:
        self.path = real_path(path)
        self._writer = writer
        self._reader = reader
        self._cache = cache

    @classmethod
    async def open(cls, path: Path) -> Self:
        cache = ReadCache()
        return cls(path, await Writer.open(path, cache), await open_for_reading(path), cache)

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def commit(self, changes: Changes) -> None:
        await self._writer.commit(changes)

    @asynccontextmanager
    async def sweep(self) -> AsyncIterator[Sweep]:
        connection = await open_for_reading(self.path)
        try:
            yield Sweep(connection)
        finally:
            await connection.close()

    async def _rows(self, query: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(query, values))

    async def document(self, scope: str, name: str) -> str | None:
        return await self._cache.get((scope, name), lambda: self._document(scope, name))

    async def _document(self, scope: str, name: str) -> str | None:
        rows = await self._rows("SELECT body FROM documents WHERE scope = ? AND name = ?", scope, name)
        return rows[0][0] if rows else None

    async def head(self, journal: str) -> Head:
        return await self._cache.get(journal, lambda: self._head(journal))

    async def _head(self, journal: str) -> Head:
        ((number, last_hash, seed),) = await self._rows(
            """SELECT number, hash, (SELECT seed FROM seeds WHERE journal = ?1 AND NOT revealed)
               FROM (SELECT 1) LEFT JOIN
               (SELECT number, hash FROM entries WHERE journal = ?1 ORDER BY number DESC LIMIT 1)""",
            journal,
        )
        return Head(number or 0, last_hash or "", seed)

    async def entries(self, journal: str, first: int, last: int) -> list[tuple[EntryRow, bytes | None]]:
        """Entries `first` to `last`, each with its seed if that has been revealed."""
        rows = await self._rows(
            """SELECT entries.*, iif(revealed, seed, NULL) FROM entries JOIN seeds USING (commitment)
               WHERE entries.journal = ? AND number BETWEEN ? AND ? ORDER BY number""",
            journal,
            first,
            last,
        )
        return [(EntryRow(*row[:-1]), row[-1]) for row in rows]

    async def found(
        self, search: Search, first: int, last: int, limit: int, *, latest: bool
    ) -> list[tuple[EntryRow, bytes | None]]:
        """The earliest or the latest matches from `first` to `last`, in the form of `entries`."""
        rows = await self._reader.execute_fetchall(
            f"""SELECT entries.*, iif(revealed, seed, NULL) {search.clauses()}
                ORDER BY number {"DESC" if latest else "ASC"} LIMIT :limit""",
            vars(search) | {"first": first, "last": last, "limit": limit},
        )
        return sorted(((EntryRow(*row[:-1]), row[-1]) for row in rows), key=lambda found: found[0].number)

    async def undone(self, journal: str, numbers: list[int]) -> frozenset[int]:
        """Those of `numbers` that a later entry took back."""
        rows = await self._rows(
            f"""SELECT json_extract(deed, '$.data.steps[0].data.entry') AS undone
                FROM entries INDEXED BY undos
                WHERE journal = ? AND json_extract(deed, '$.data.steps[0].kind') = 'undone'
                AND undone IN ({", ".join("?" * len(numbers))})""",
            journal,
            *numbers,
        )
        return frozenset(number for (number,) in rows)

    async def secret_authors(self, journal: str, first: int) -> frozenset[int]:
        """The users with a secret entry from number `first` on."""
        query = "SELECT DISTINCT user FROM entries WHERE journal = ? AND number >= ? AND secret"
        return frozenset(user for (user,) in await self._rows(query, journal, first))

    async def rolls(self, search: Search, first: int, last: int) -> list[RollRow]:
        """The bot's dice in every match from `first` to `last`."""
        rows = await self._reader.execute_fetchall(
            f"""SELECT user, json_extract(deed, '$.data.by.name'), dice, secret AND NOT revealed
                {search.clauses()} AND deed IS NOT NULL ORDER BY number""",
            vars(search) | {"first": first, "last": last},
        )
        return [RollRow(*row) for row in rows]

    async def was_handled(self, interaction: int) -> bool:
        return bool(await self._rows("SELECT 1 FROM handled WHERE interaction = ?", interaction))

    async def waits_in(self, channel: int) -> list[WaitRow]:
        return [WaitRow(*row) for row in await self._rows("SELECT * FROM waits WHERE channel = ?", channel)]

    async def waits_on(self, user: int) -> list[WaitRow]:
        """The oldest of each channel, oldest first."""
        rows = await self._rows(
            """SELECT channel, user, matter, server, min(since) AS oldest FROM waits
               WHERE user = ? GROUP BY channel ORDER BY oldest""",
            user,
        )
        return [WaitRow(*row) for row in rows]

    async def scopes_with_shelves(self) -> list[str]:
        rows = await self._rows("SELECT DISTINCT scope FROM file_holders WHERE NOT pinned")
        return [scope for (scope,) in rows]

    async def has_task(self, key: str) -> bool:
        return bool(await self._rows("SELECT 1 FROM errands WHERE key = ?", key))

    async def next_task(self, held: Collection[str] = ()) -> tuple[int, str, TaskRow] | None:
        """With its id and its lane: its kind, and its channel or server. Lanes in `held` are passed over."""
        rows = await self._rows(
            """SELECT id, CASE WHEN json_valid(body) THEN json_extract(body, '$.kind') || ' ' || coalesce(
                              json_extract(body, '$.data.channel'), json_extract(body, '$.data.server'), key
                          ) ELSE key END AS lane, key, due, attempts, body
               FROM errands WHERE lane NOT IN (SELECT value FROM json_each(?)) ORDER BY due, id LIMIT 1""",
            json.dumps(list(held)),
        )
        return (rows[0][0], rows[0][1], TaskRow(*rows[0][2:])) if rows else None
