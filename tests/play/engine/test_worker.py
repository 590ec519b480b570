"""The worker process and its queue."""

import asyncio
import os
import signal
import time
from contextlib import suppress

import pytest

from bot.errors import Invalid
from bot.play.engine.worker import TooSlow, in_worker, job_seconds, unhurried, working_for
from bot.text import t
from tests.support.process.wire import until


async def test_work_is_done_in_another_process_and_a_dead_one_is_replaced():
    first = await in_worker(os.getpid)
    assert first != os.getpid()
    os.kill(first, signal.SIGKILL)
    assert await in_worker(os.getpid) not in (first, os.getpid())


async def test_a_refusal_arrives_whole():
    def refuse():
        raise Invalid(t("No."), ["/help"])

    with pytest.raises(Invalid) as refused:
        await in_worker(refuse)
    assert (refused.value.cause, refused.value.examples) == (t("No."), ("/help",))


async def test_a_job_that_prints_or_kills_the_worker_harms_no_other():
    assert await in_worker(print, "noise") is None
    with pytest.raises(EOFError):
        await in_worker(os._exit, 1)
    assert await in_worker(sum, [1, 2]) == 3


async def test_nobody_waits_behind_all_of_another_users_jobs():
    finished = []

    async def job(user):
        working_for.set(user)
        finished.append(await in_worker(str, user))

    await asyncio.gather(*map(job, [1] * 10 + [2]))
    assert finished.index("2") <= 1


async def as_user(user, seconds, work, *arguments):
    working_for.set(user)
    job_seconds.set(seconds)
    return await in_worker(work, *arguments)


async def test_a_short_job_is_done_while_long_ones_run(tmp_path):
    def spin_until_told(user):
        (tmp_path / str(user)).touch()
        while not (tmp_path / "stop").exists():
            sum(range(10_000))
        return user

    long = [asyncio.create_task(as_user(user, None, spin_until_told, user)) for user in (1, 2, 3)]
    await until(lambda: len([*tmp_path.iterdir()]) == 3)
    assert await asyncio.create_task(as_user(4, None, sum, [1, 2])) == 3
    (tmp_path / "stop").touch()
    assert await asyncio.gather(*long) == [1, 2, 3]


async def test_a_job_past_its_limit_is_ended_and_the_worker_lives_on(tmp_path):
    def spin():
        try:
            while True:
                with suppress(Exception):
                    sum(range(10_000))
        finally:
            (tmp_path / "ended").touch()

    worker = await in_worker(os.getpid)
    with pytest.raises(TooSlow):
        await asyncio.create_task(as_user(1, 0.5, spin))
    await until((tmp_path / "ended").exists)
    assert await in_worker(os.getpid) == worker


async def test_a_job_that_cannot_be_interrupted_costs_the_worker_but_no_other_job(monkeypatch):
    def until_replaced(worker):
        while os.getpid() == worker:
            time.sleep(0.01)
        return "done"

    monkeypatch.setattr("bot.play.engine.worker_client.STUCK_SECONDS", 0.1)
    other = asyncio.create_task(as_user(2, None, until_replaced, await in_worker(os.getpid)))
    with pytest.raises(TooSlow):
        await asyncio.create_task(as_user(1, 0.5, time.sleep, 600))
    assert await other == "done"


async def test_unhurried_work_has_no_limit():
    async def upload():
        job_seconds.set(0.001)
        with unhurried():
            await in_worker(time.sleep, 0.1)
        return job_seconds.get()

    assert await asyncio.create_task(upload()) == 0.001
