"""A group of actions as one transaction. All of it blocks, and so runs in the writer's thread."""

import json
import logging
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from bot.store.database import open_for_writing
from bot.store.rows import Changes, Erasure

log = logging.getLogger(__name__)

MAX_COMPACTED_BYTES = 32_000_000
SNOWFLAKE_MINUTE = 60_000 << 22
HANDLED_DAYS = 7
PRUNED_AT_ONCE = 20_000
_LISTED = "IN (SELECT value FROM json_each(?))"


def _each(values: Iterable[object]) -> list[tuple[object]]:
    return [(value,) for value in values]


ROWS_A_STATEMENT = 200
_NEW_SEED = "INSERT INTO seeds (commitment, journal, seed) VALUES (?, ?, ?)"
_DROP_UNHELD_FILES = "DELETE FROM files WHERE digest NOT IN (SELECT digest FROM file_holders)"
_STATEMENTS: tuple[tuple[str, Callable[[Changes], Sequence[Sequence[Any]]]], ...] = (
    ("INSERT INTO handled (interaction) VALUES (?)", lambda changes: _each(changes.handled)),
    ("DELETE FROM documents WHERE scope = ? AND name = ?", lambda changes: changes.dropped_documents),
    ("REPLACE INTO documents VALUES (?, ?, ?, ?)", lambda changes: changes.documents),
    (_NEW_SEED, lambda changes: changes.seeds),
    ("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", lambda changes: changes.entries),
    (
        "UPDATE seeds SET revealed = 1 WHERE journal = ? AND NOT revealed",
        lambda changes: _each(seed.journal for seed in changes.reseeds),
    ),
    (_NEW_SEED, lambda changes: changes.reseeds),
    (
        "DELETE FROM waits WHERE channel = ? AND user = ? AND matter = ?",
        lambda changes: [wait[:3] for wait in changes.ended_waits],
    ),
    ("REPLACE INTO waits VALUES (?, ?, ?, ?, ?)", lambda changes: changes.waits),
    (
        "UPDATE errands SET due = ?, body = ?, attempts = 0 WHERE id = ?",
        lambda changes: changes.repeated_tasks,
    ),
    ("DELETE FROM errands WHERE key = ?", lambda changes: _each(changes.cancelled_tasks)),
    ("DELETE FROM errands WHERE id = ?", lambda changes: _each(changes.finished_tasks)),
    (
        "UPDATE errands SET due = ?, attempts = attempts + 1 WHERE id = ?",
        lambda changes: changes.postponed_tasks,
    ),
    ("REPLACE INTO errands (key, due, attempts, body) VALUES (?, ?, ?, ?)", lambda changes: changes.tasks),
    ("INSERT OR IGNORE INTO files VALUES (?, ?)", lambda changes: changes.files),
    (
        "INSERT OR IGNORE INTO file_holders SELECT ?, 1, digest FROM files WHERE digest = ?",
        lambda changes: changes.pins,
    ),
    (
        "DELETE FROM file_holders WHERE scope = ? AND NOT pinned",
        lambda changes: _each(scope for scope, _ in changes.shelves),
    ),
    (
        "INSERT OR IGNORE INTO file_holders VALUES (?, 0, ?)",
        lambda changes: [(scope, digest) for scope, digests in changes.shelves for digest in digests],
    ),
)


class Committer:
    def __init__(self, path: Path) -> None:
        self._connection = open_for_writing(path)
        self._prune_at = 0

    def close(self) -> None:
        self._connection.close()

    def write(self, group: list[Changes]) -> None:
        erasures = [changes.erasure for changes in group if changes.erasure]
        if not erasures:
            self._write_whole(group, ())
            return
        self._connection.execute("PRAGMA foreign_keys = OFF")
        try:
            self._write_whole(group, erasures)
        finally:
            self._connection.execute("PRAGMA foreign_keys = ON")
        if any(erasure.compacts for erasure in erasures):
            _compact(self._connection)

    def _write_whole(self, group: list[Changes], erasures: Sequence[Erasure]) -> None:
        self._connection.execute("BEGIN IMMEDIATE")
        try:
            for erasure in erasures:
                _erase(self._connection, erasure)
            for statement, rows_of in _STATEMENTS:
                if rows := [row for changes in group for row in rows_of(changes)]:
                    self._write(statement, rows)
            if any(erasure.scopes for erasure in erasures) or any(changes.shelves for changes in group):
                self._connection.execute(_DROP_UNHELD_FILES)
            if (newest := max(group[-1].handled, default=0)) > self._prune_at:
                self._prune_at = newest + SNOWFLAKE_MINUTE
                _prune_handled(self._connection, newest)
            self._connection.commit()
        except BaseException:
            self._connection.rollback()
            raise

    def _write(self, statement: str, rows: list[Sequence[Any]]) -> None:
        start, _, one_row = statement.partition(" VALUES ")
        if not one_row:
            self._connection.executemany(statement, rows)
            return
        # As one statement, since `executemany` takes the interpreter's lock from the bot for every row.
        for first in range(0, len(rows), ROWS_A_STATEMENT):
            some = rows[first : first + ROWS_A_STATEMENT]
            values = [value for row in some for value in row]
            self._connection.execute(f"{start} VALUES {', '.join([one_row] * len(some))}", values)


def _erase(connection: sqlite3.Connection, erasure: Erasure) -> None:
    """Foreign keys must be off, or SQLite reads every entry for each seed that goes."""
    if erasure.blanked:
        connection.execute(
            """UPDATE entries SET undo = x'', user = json_extract(value, '$[1]'),
                   deed = coalesce(json_extract(value, '$[2]'), deed),
                   salt = iif(json_extract(value, '$[2]') IS NULL, salt, NULL)
               FROM json_each(?) WHERE entries.rowid = json_extract(value, '$[0]')""",
            [json.dumps(erasure.blanked)],
        )
    if erasure.trimmed:
        connection.execute("DELETE FROM entries WHERE journal = ? AND number <= ?", erasure.trimmed)
    if erasure.scopes:
        columns = {"documents": "scope", "entries": "journal", "seeds": "journal", "file_holders": "scope"}
        for table, column in columns.items():
            connection.execute(f"DELETE FROM {table} WHERE {column} {_LISTED}", [json.dumps(erasure.scopes)])


def _compact(connection: sqlite3.Connection) -> None:
    """Pages keep stray copies of rows that were moved. Rewriting a large file would hold up every game."""
    try:
        ((size,),) = connection.execute(
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        if size <= MAX_COMPACTED_BYTES:
            connection.execute("VACUUM")
    except sqlite3.Error as error:
        log.warning("Could not compact the database after a deletion: %s", error)


def _prune_handled(connection: sqlite3.Connection, newest: int) -> None:
    """Forget old interactions. Age is told by Discord's ids, so a wrong clock on the host does no harm."""
    cutoff = newest - HANDLED_DAYS * 24 * 60 * SNOWFLAKE_MINUTE
    connection.execute(
        """DELETE FROM handled WHERE interaction IN
           (SELECT interaction FROM handled WHERE interaction BETWEEN 0 AND ? LIMIT ?)""",
        [cutoff, PRUNED_AT_ONCE],
    )
    connection.execute("DELETE FROM handled WHERE interaction < 0 AND noticed < ?", [cutoff])
    connection.execute("UPDATE handled SET noticed = ? WHERE interaction < 0 AND noticed IS NULL", [newest])
