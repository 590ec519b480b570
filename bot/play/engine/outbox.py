"""The outbox holds tasks: what the bot must do unprompted, now or at a set time. A task draws no dice."""

import asyncio
import contextvars
import json
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from bot.frozen import frozen
from bot.play.engine import chain
from bot.play.engine.caller import Scope, Snowflake
from bot.rules.records import Record, restore
from bot.store.rows import Changes, TaskRow
from bot.store.store import Store

log = logging.getLogger(__name__)

RETRY_SECONDS = (30, 300, 3600, 6 * 3600)
LONGEST_PAUSE_SECONDS = 60
ALONE_SECONDS = 1
"""A task that takes longer, as when Discord says to wait, holds up only the others of its lane."""
T = TypeVar("T")


class Welcome(Record):
    kind = "errand.welcome"

    server: Snowflake


class Undelivered(Record):
    """A stored result that its channel has not seen."""

    kind = "errand.untold"

    server: Snowflake | None
    channel: Snowflake
    journal: Scope
    number: int
    called: tuple[Snowflake, ...] = ()


@frozen
class Clock:
    now: Callable[[], datetime]
    sleep_until: Callable[[datetime], Awaitable[object]]


@frozen
class Again:
    """What a task returns in order to run again at `due`, as `task`."""

    due: datetime
    task: Record


Runner = Callable[[Record, str], Awaitable[Again | None]]
"""Carries out a task, given the locale of the player whose command led to it."""


def task_body(task: Record, locale: str) -> str:
    return chain.canonical(task.stored() | {"locale": locale})


def task_row(key: str, due: datetime, task: Record, locale: str) -> TaskRow:
    return TaskRow(key, due.timestamp(), 0, task_body(task, locale))


class Outbox:
    """One loop, which sleeps until the next task is due and ends when there is none."""

    def __init__(self, store: Store, clock: Clock, run: Runner) -> None:
        self._store = store
        self._clock = clock
        self._run = run
        self._context = contextvars.copy_context()
        self._loop: asyncio.Task[None] | None = None
        self._busy = False
        self._running: dict[str, asyncio.Task[None]] = {}
        """By lane."""

    def wake(self) -> None:
        """Restart the loop, since the tasks have changed. A busy loop will see them when its task ends."""
        if not self._busy:
            if self._loop:
                self._loop.cancel()
            # A task must not inherit the limits of the command that happened to wake it.
            self._loop = asyncio.create_task(self._work(), context=self._context.copy())

    async def stop(self) -> None:
        if work := [*filter(None, [self._loop]), *self._running.values()]:
            for each in work:
                each.cancel()
            await asyncio.wait(work)

    async def _work(self) -> None:
        while found := await self._persistently(lambda: self._store.next_task(tuple(self._running))):
            task_id, lane, task = found
            if task.due > self._clock.now().timestamp():
                await self._clock.sleep_until(datetime.fromtimestamp(task.due, UTC))
            self._busy = True
            try:
                self._running[lane] = asyncio.create_task(self._carry_out(task_id, lane, task))
                await asyncio.wait([self._running[lane]], timeout=ALONE_SECONDS)
            finally:
                self._busy = False

    async def _carry_out(self, task_id: int, lane: str, task: TaskRow) -> None:
        # Only the commit is tried again, or the task would post each time.
        await self._persistently(partial(self._store.commit, await self._attempt(task_id, task)))
        del self._running[lane]
        self.wake()

    async def _persistently(self, use_the_store: Callable[[], Awaitable[T]]) -> T:
        """Wait out a full disk or a locked database."""
        pause = 1
        while True:
            try:
                return await use_the_store()
            except Exception as error:
                log.warning("Tasks wait %d s for the database: %r", pause, error)
            await self._clock.sleep_until(self._clock.now() + timedelta(seconds=pause))
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

    async def _attempt(self, task_id: int, task: TaskRow) -> Changes:
        try:
            stored = json.loads(task.body)
            locale = stored.get("locale", "en")
            if again := await self._run(restore(stored), locale):
                body = task_body(again.task, locale)
                return Changes(repeated_tasks=[(again.due.timestamp(), body, task_id)])
        except Exception:
            log.warning("Task %s failed on attempt %d", task.key, task.attempts + 1, exc_info=True)
            if task.attempts < len(RETRY_SECONDS):
                due = self._clock.now().timestamp() + RETRY_SECONDS[task.attempts]
                return Changes(postponed_tasks=[(due, task_id)])
            log.warning("Task %s is given up", task.key)
        return Changes(finished_tasks=[task_id])
