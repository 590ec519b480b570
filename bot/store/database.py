"""Opening the SQLite file and bringing its schema up to date."""

import sqlite3
from importlib.resources import files
from pathlib import Path

import aiosqlite

APPLICATION_ID = int.from_bytes(b"Umpr")


class UnusableDatabase(Exception):
    """The file cannot serve as Umpire's database. The message is one line for the host."""


def migrations() -> list[str]:
    """Script N takes the schema from version N - 1 to N. A released script is never edited."""
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def open_for_writing(path: Path) -> aiosqlite.Connection:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = await aiosqlite.connect(path, isolation_level=None)
        try:
            await _prepare(connection)
        except BaseException:
            await connection.close()
            raise
    except (OSError, sqlite3.Error, UnusableDatabase) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableDatabase(f"Cannot use the database {path}: {cause}.") from error
    return connection


async def open_for_reading(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None)
    await connection.execute("PRAGMA query_only = ON")
    return connection


async def _prepare(connection: aiosqlite.Connection) -> None:
    scripts = migrations()
    ((owner, version, tables),) = await connection.execute_fetchall(
        "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version"
    )
    if tables and owner != APPLICATION_ID:
        raise UnusableDatabase("it belongs to another program")
    if version > len(scripts):
        raise UnusableDatabase("it was written by a newer Umpire")
    # The application id is written at every start, so that a read-only file fails now and not mid-game.
    await connection.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
        f"PRAGMA application_id = {APPLICATION_ID};"
    )
    for number, script in enumerate(scripts[version:], version + 1):
        await connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
