"""Deleting a user: their own things go whole, and a stand-in takes their place in what is shared."""

import asyncio
import json
import secrets
from typing import Any, Self

from bot.play.campaign.records import Campaign
from bot.play.engine import chain
from bot.play.engine.caller import DELETED_NAME, Caller, Person, Scope, Snowflake, bot_caller, scope
from bot.play.engine.outbox import task_row
from bot.play.engine.referee import Referee
from bot.play.engine.table import Table
from bot.play.engine.transaction import Transaction
from bot.play.erasure.blanking import Blanker
from bot.play.erasure.jobs import ROWS_A_COMMIT, Job, Work
from bot.play.erasure.leaving import VacateSeat, event_without
from bot.play.game.sealing import Secrets
from bot.play.reminders.waiting import track_waits
from bot.play.saved.drafts import Drafts
from bot.play.tournament.event import Event
from bot.play.tournament.lists import ArmyList
from bot.rules.records import Record, restore
from bot.store.rows import ERASED_UNDO, Blanked, Changes, DocumentRow, EntryRow, Erasure
from bot.store.sweep import Sweep


class EraseUser(Job):
    kind = "errand.erase-user"

    user: Snowflake
    stand_in: Snowflake
    """Random and negative, so that it is nobody's id and leads back to nobody."""

    @classmethod
    def of(cls, caller: Caller, channels: tuple[int, ...]) -> Self:
        return cls(at=caller.at, channels=channels, user=caller.person.id, stand_in=~secrets.randbits(52))

    @property
    def owner(self) -> Scope:
        return scope("user", self.user)

    def work(self, referee: Referee, sweep: Sweep, locale: str) -> Work:
        return _UserDeletion(referee, sweep, self, locale)


class _UserDeletion(Work):
    def __init__(self, referee: Referee, sweep: Sweep, job: EraseUser, locale: str) -> None:
        super().__init__(referee, sweep)
        self._job = job
        self._locale = locale
        self._own = job.scopes
        self._blanker = Blanker(job.user, Person(id=job.stand_in, name=DELETED_NAME))
        self._blanked: list[Blanked] = []
        self._journals: set[str] = set()
        self._documents: list[DocumentRow] = []

    async def survey(self) -> set[Scope]:
        found = await self.sweep.documents_with(self._blanker.id)
        for row in found:
            if row.name == Event.kind and (entrant := _record(row).field.entrant_of(self._job.user)):
                self._blanker.learn_name(row.scope, entrant.name)
        async for rows in self.sweep.new_entries(*self._blanker.clues):
            await asyncio.to_thread(self._blank, rows)
            if len(self._blanked) >= ROWS_A_COMMIT:
                await self.referee.commit(Changes(erasure=Erasure(blanked=self._blanked)))
                self._blanked = []
        for owner in self._own:
            await self.trim(owner)
        notes = await self.sweep.documents_named(Secrets.kind, self._blanker.written)
        self._documents = [row for row in dict.fromkeys((*found, *notes)) if row.scope not in self._own]
        return self._own | set(map(Scope, (*self._journals, *(row.scope for row in self._documents))))

    def _blank(self, rows: list[tuple[int, EntryRow]]) -> None:
        for row_id, row in rows:
            if row.journal not in self._own and (blanked := self._blanker.entry(row_id, row)):
                self._blanked.append(blanked)
                self._journals.add(row.journal)

    async def last_changes(self) -> Changes:
        changes = Changes(erasure=Erasure(blanked=self._blanked, scopes=[*self._own], compacts=True))
        for row in self._documents:
            if row.name.endswith(f"/{self._job.user}"):  # A campaign's force or order, or an overrule grant.
                changes.dropped_documents.append((row.scope, row.name))
            else:
                record = await self._without_user(row, changes)
                body = await asyncio.to_thread(self._blanker.json, record.stored(), row.scope)
                changes.documents.append(row._replace(body=chain.canonical(body)))
        changes.ended_waits += await self.sweep.waits_of(self._job.user, "user")
        await self._blank_tasks(changes)
        return changes

    async def _without_user(self, row: DocumentRow, changes: Changes) -> Record:
        record: Record = _record(row)
        user = self._job.user
        if isinstance(record, Drafts):
            return record.but(waiting=tuple(draft for draft in record.waiting if not draft.names(user)))
        if isinstance(record, Campaign):
            return record.without_member(user)
        if isinstance(record, Table) and VacateSeat(user=user).table_after(record) != record:
            return await self._vacate(self._caller(row, int(row.scope.partition(":")[2])), changes)
        if isinstance(record, Event) and (entrant := record.field.entrant_of(user)):
            changes.dropped_documents.append((row.scope, f"{ArmyList.kind}/{entrant.id}"))
            caller = self._caller(row, record.channel)
            record, notice = await event_without(self.referee.documents(caller), record, user)
            if notice:
                key = f"notice:{caller.interaction}"
                changes.tasks.append(task_row(key, caller.at, notice, self._locale))
        return record

    def _caller(self, row: DocumentRow, channel: int) -> Caller:
        task = f"{self._job.stand_in}:{row.scope}"
        return bot_caller(row.server, channel, self._job.at, task, self._locale)

    async def _vacate(self, caller: Caller, changes: Changes) -> Table:
        transaction = Transaction(self.referee.store, caller, [caller.channel])
        vacate = VacateSeat(user=self._job.user)
        before = await transaction.table()
        await transaction.open_journal(caller.channel)
        transaction.conclude(vacate, await vacate.run(transaction))
        await track_waits(transaction, before)
        changes.entries += (entry._replace(undo=ERASED_UNDO) for entry in transaction.changes.entries)
        for name in ("seeds", "waits", "ended_waits", "tasks", "cancelled_tasks"):
            getattr(changes, name).extend(getattr(transaction.changes, name))
        return await transaction.table()

    async def _blank_tasks(self, changes: Changes) -> None:
        events = tuple(self._blanker.names)
        for task_id, task in await self.sweep.tasks((self._blanker.id, *events)):
            if task.key.endswith(f":{self._job.user}"):
                changes.cancelled_tasks.append(task.key)
                continue
            event = next((key for key in events if task.key.startswith(f"{key}:")), None)
            body = chain.canonical(self._blanker.json(json.loads(task.body), "", event))
            if body != task.body:
                changes.repeated_tasks.append((task.due, body, task_id))


def _record(row: DocumentRow) -> Any:
    return restore(json.loads(row.body))
