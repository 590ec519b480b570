"""What fails once an action or a task is done must not undo it, repeat it or deny it."""

import asyncio
import sqlite3
from datetime import UTC, datetime

from bot.play.engine.outbox import Clock, Outbox, Welcome, task_body
from bot.store.rows import Changes, TaskRow
from bot.store.store import Store
from bot.store.writer import NotSaved


async def test_a_fault_after_the_commit_is_never_told_as_a_refusal(club, monkeypatch):
    monkeypatch.setattr("cogs.glue.base.result_replies", None)
    with club.expect_error():
        said = await club.alice.slash("roll", dice="d6")
    assert said.private
    assert "done and stored" in said.text
    assert "roll 1" in (await club.alice.slash("game log", entry=1)).text


async def test_a_picture_that_cannot_be_drawn_leaves_the_text(club, monkeypatch):
    async def broken(*arguments):
        raise MemoryError

    monkeypatch.setattr("cogs.glue.sending.delivery.in_worker", broken)
    with club.expect_error():
        said = await club.alice.slash("warstorm sight", observer="703", target="507", terrain="field: 507")
    assert (said.private, said.files) == (False, {})
    assert "could not be drawn" in said.text


async def test_tasks_wait_ever_longer_for_the_database_and_post_once(tmp_path):
    now, pauses, posted, finished = datetime(2030, 1, 1, tzinfo=UTC), [], [], asyncio.Event()
    store = await Store.open(tmp_path / "umpire.db")
    await store.commit(Changes(tasks=[TaskRow("key", 0, 0, task_body(Welcome(server=1), "en"))]))

    def failing(method, errors):
        async def call(*arguments):
            if errors:
                raise errors.pop()
            if (found := await method(*arguments)) is None and arguments == ((),):
                finished.set()
            return found

        return call

    async def sleep_until(moment):
        pauses.append((moment - now).total_seconds())

    async def post(task, locale):
        posted.append(task)

    store.next_task = failing(store.next_task, [sqlite3.OperationalError("disk I/O error")] * 2)
    store.commit = failing(store.commit, [NotSaved("database is locked")] * 8)
    tasks = Outbox(store, Clock(lambda: now, sleep_until), post)
    tasks.wake()
    try:
        await asyncio.wait_for(finished.wait(), 60)
    finally:
        await tasks.stop()
        await store.close()
    assert posted == [Welcome(server=1)]
    assert pauses == [1, 2, 1, 2, 4, 8, 16, 32, 60, 60]
