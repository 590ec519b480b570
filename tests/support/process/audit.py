"""Whether a database holds all that was answered, and nothing by halves."""

import asyncio
import json
import sqlite3
import zlib
from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime
from hashlib import sha256

from bot.play.engine import chain
from bot.play.engine.caller import Caller
from bot.play.engine.journal import Entry
from bot.play.engine.outbox import Clock
from bot.play.engine.referee import Referee
from bot.play.library.commands import title_of
from bot.play.reminders.waiting import track_waits
from bot.present import load_wording
from bot.rules.records import restore
from bot.store.rows import Changes, EntryRow, SeedRow
from tests.support.discord_checks.limits import text_of

_STATE = {
    "documents": "SELECT scope, name, body FROM documents WHERE scope LIKE 'channel:%'",
    "waits": "SELECT * FROM waits",
    "errands": "SELECT key FROM errands",
}


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


class Audit:
    """It plays the channels' journals again into `replayed`, which must then hold the same state."""

    def __init__(self, replayed):
        load_wording()
        self._replayed = replayed
        self._referee = Referee(replayed, Clock(lambda: datetime.now(UTC), None), track_waits)

    async def __aenter__(self):
        await self._referee.open()
        return self

    async def __aexit__(self, *_):
        await self._referee.close()

    async def check(self, database, turns):
        """`turns` are interactions that act unless they are refused. Gives the ids in the journal."""
        assert rows(database, "PRAGMA integrity_check") == [("ok",)], "the file is damaged"
        entries = [EntryRow(*row) for row in rows(database, "SELECT * FROM entries ORDER BY journal, number")]
        stored = {entry.nonce: entry for entry in entries}
        assert len(stored) == len(entries), "an interaction acted twice"
        handled = {str(number) for (number,) in rows(database, "SELECT interaction FROM handled")}
        assert handled == set(stored), "the handled ids disagree with the journal"
        for turn in turns:
            if turn.messages:
                shown = stored[turn.id].hash[: chain.SHOWN_HASH] if turn.id in stored else None
                assert shown, f"an answered action is not in the journal: {turn.text}"
                # The panel closes with a tick before its result is sent.
                said = [text for text in map(text_of, turn.messages) if not text.startswith("✓")]
                if said and stored[turn.id].journal.startswith("channel:"):
                    assert shown in "".join(said), f"an answer shows another entry: {said}"
        journals = defaultdict(list)
        for entry in entries:
            journals[entry.journal].append(entry)
        seeds = {
            row[1]: SeedRow(*row) for row in rows(database, "SELECT commitment, journal, seed FROM seeds")
        }
        for journal in journals.values():
            _check_chain(journal)
        # An upload cannot be played again, since its entry keeps no copy of the file.
        uploaders = [name for name in journals if name.startswith("user:")]
        _check_library(database, [row for name in uploaders for row in journals.pop(name)])
        await asyncio.gather(*(self._replay(journal, seeds[name]) for name, journal in journals.items()))
        for name, query in _STATE.items():
            odd = set(rows(database, query)) ^ set(rows(self._replayed, query))
            assert not odd, f"the {name} disagree with the journal: {odd}"
        return set(stored)

    async def _replay(self, entries, seed):
        store = self._referee.store
        head = await store.head(seed.journal)
        if head.seed is None:
            await store.commit(Changes(seeds=[seed]))
        for row in entries[head.number :]:
            deed = Entry.of(row, seed_revealed=False).deed
            caller = Caller(int(row.nonce), deed.by, int(row.journal.partition(":")[2]), row.server, deed.at)
            again = (await self._referee.act(caller, deed.command)).entry
            assert again.deed.stored() == deed.stored(), (
                f"entry {row.number} does not follow from those before"
            )


def _check_library(database, uploads):
    added = [title for row in uploads for title in Entry.of(row, seed_revealed=False).deed.steps[0].new]
    shelves = rows(database, "SELECT body FROM documents WHERE name = 'shelf'")
    shelved = [file for (body,) in shelves for file in restore(json.loads(body)).files]
    assert sorted(map(title_of, shelved)) == sorted(added), "the library disagrees with the journal"
    kept = [
        sha256(zlib.decompress(packed)).hexdigest()
        for (packed,) in rows(database, "SELECT packed FROM files")
    ]
    assert sorted(kept) == sorted(file.digest for file in shelved), (
        "the library's files disagree with its list"
    )


def _check_chain(entries):
    previous = ""
    for number, row in enumerate(entries, 1):
        digest = chain.digest(row.salt, row.deed)
        previous = chain.link(previous, number, row.nonce, row.commitment, json.loads(row.dice), digest)
        assert previous == row.hash, f"the hash chain of {row.journal} breaks at {number}"
