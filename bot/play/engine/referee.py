"""The one path for every action: lock, load, apply the rules, store, and only then return."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from bot.dice.sources import commitment
from bot.frozen import frozen
from bot.play.engine import history
from bot.play.engine.approvals import Approval, lapse_overtaken
from bot.play.engine.budget import answer_in_time
from bot.play.engine.caller import Caller, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.journal import Entry
from bot.play.engine.outbox import Clock, Outbox, Runner, Undelivered, task_row
from bot.play.engine.quota import Quota
from bot.play.engine.table import Pending, Table
from bot.play.engine.transaction import Command, Transaction, new_seed
from bot.rules.core import Query, Step
from bot.rules.records import Record
from bot.rules.ruleset import rulesets
from bot.store.rows import Changes
from bot.store.store import Store


@frozen
class Result:
    entry: Entry
    table: Table
    asked: Pending | None
    called: tuple[int, ...]
    """The users on whom the game has just begun to wait."""
    settings: Mapping[str, Any]


TrackWaits = Callable[[Transaction, Table], Awaitable[tuple[int, ...]]]
"""Given the table as it was before a command, notes whom the game now waits on. Gives the new ones."""


class Referee:
    def __init__(self, database: Path, clock: Clock, track_waits: TrackWaits) -> None:
        rulesets()  # A stored record can only be read once its game has been imported.
        self._database = database
        self._clock = clock
        self._track_waits = track_waits
        self.quota = Quota()
        self._store: Store | None = None
        self._outbox: Outbox | None = None
        self._locks: WeakValueDictionary[Scope, asyncio.Lock] = WeakValueDictionary()

    @property
    def store(self) -> Store:
        if self._store is None:
            raise RuntimeError("the database is not open")
        return self._store

    async def open(self) -> None:
        self._store = self._store or await Store.open(self._database)

    async def close(self) -> None:
        if self._outbox:
            await self._outbox.stop()
        store, self._store, self._outbox = self._store, None, None
        if store:
            await store.close()

    def start_outbox(self, run: Runner) -> None:
        self._outbox = self._outbox or Outbox(self.store, self._clock, run)
        self._outbox.wake()

    def documents(self, caller: Caller) -> Documents:
        return Documents(self.store, caller)

    async def act(self, caller: Caller, command: Command) -> Result:
        scopes = {caller.channel, *command.scopes(caller)}
        while True:
            async with self.locked(scopes):
                transaction = Transaction(self.store, caller, scopes)
                table = await transaction.table()
                linked = set(table.game.linked if table.game else ())
                for pending in table.pending:
                    if isinstance(pending.question, Approval):
                        linked.update(pending.question.scopes(caller))
                if linked <= scopes:
                    return await self._run(transaction, command)
            # Only the table could tell that more locks were needed, and they must be taken in order.
            scopes = scopes | linked

    async def _run(self, transaction: Transaction, command: Command) -> Result:
        self.quota.require_room(transaction.caller)
        before = await transaction.table()
        journal = command.journal(transaction.caller, before)
        await transaction.open_journal(journal)
        command = await command.settled(transaction)
        steps = await command.run(transaction)
        if before.pending and journal == transaction.caller.channel:
            await lapse_overtaken(transaction, before)
        entry = transaction.conclude(command, steps)
        called = await self._track_waits(transaction, before)
        await self.commit(transaction.changes)
        self.quota.spend(transaction.caller, transaction.growth)
        settings = (await transaction.context()).settings
        return Result(entry, await transaction.table(), transaction.asked, called, settings)

    async def answer(self, caller: Caller, query: Query) -> Step:
        return await answer_in_time(query, await self.documents(caller).context(query.ruleset))

    async def commitment(self, journal: Scope) -> str:
        """The commitment that the journal's next dice will follow from."""
        async with self.locked([journal]):
            if seed := (await self.store.head(journal)).seed:
                return commitment(seed)
            fresh = new_seed(journal)
            await self.commit(Changes(seeds=[fresh]))
            return fresh.commitment

    async def send_soon(self, key: str, task: Record, locale: str = "en") -> None:
        """Put into the outbox something that no command led to."""
        await self.commit(Changes(tasks=[task_row(key, self._clock.now(), task, locale)]))

    async def tell_later(self, caller: Caller, result: Result) -> None:
        """Put into the outbox a result whose reply failed."""
        journal, number = result.entry.journal, result.entry.number
        undelivered = Undelivered(
            server=caller.server_id,
            channel=caller.channel_id,
            journal=journal,
            number=number,
            called=result.called,
        )
        await self.send_soon(f"untold:{journal}:{number}", undelivered, caller.locale)

    async def recall(self, caller: Caller, undelivered: Undelivered) -> Result:
        """The result from the journal, less any question that has been settled since."""
        documents = self.documents(caller)
        entry = await history.entry(self.store, undelivered.journal, undelivered.number)
        table = await documents.table()
        asked = table.asked_by(entry.number) if entry.journal == caller.channel else None
        waiting = {wait.user for wait in await self.store.waits_in(caller.channel_id)}
        called = tuple(user for user in undelivered.called if user in waiting)
        return Result(entry, table, asked, called, await documents.settings())

    async def commit(self, changes: Changes) -> None:
        await self.store.commit(changes)
        if self._outbox and (changes.tasks or changes.cancelled_tasks):
            self._outbox.wake()

    def is_locked(self, owner: Scope) -> bool:
        return owner in self._locks and self._locks[owner].locked()

    @asynccontextmanager
    async def locked(self, scopes: Iterable[Scope]) -> AsyncIterator[None]:
        held: list[asyncio.Lock] = []
        try:
            for owner in sorted(scopes):  # One order for everybody, so no two actions wait on each other.
                lock = self._locks.get(owner) or self._locks.setdefault(owner, asyncio.Lock())
                await lock.acquire()
                held.append(lock)
            yield
        finally:
            for lock in held:
                lock.release()
