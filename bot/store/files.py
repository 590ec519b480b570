"""The content of a library file. The worker reads it for itself, so that it never passes through the bot."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path


def file_content(database: Path, digest: str) -> bytes | None:
    """It blocks. `database` is an absolute path."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        row = connection.execute("SELECT packed FROM files WHERE digest = ?", [digest]).fetchone()
    return zlib.decompress(row[0]) if row else None
