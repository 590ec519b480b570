"""A second process for slow Python, since even a thread would starve the event loop."""

import asyncio
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.errors import Illegal
from bot.play.engine.worker_client import WorkerProcess
from bot.text import t

P = ParamSpec("P")
T = TypeVar("T")

MAX_SIDE_BY_SIDE = 16

working_for: ContextVar[int | None] = ContextVar("working_for", default=None)
"""The user whose interaction is being served."""
job_seconds: ContextVar[float | None] = ContextVar("job_seconds", default=None)
"""How long a job may take. A player's command has a limit, and the bot's own work has none."""

_process = WorkerProcess()
# Starting the process and waiting for it both block, so threads do them.
_couriers = ThreadPoolExecutor(MAX_SIDE_BY_SIDE, thread_name_prefix="courier")
_places: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()


class TooSlow(Illegal):
    """A job was ended at its limit."""


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """`work` must depend on its arguments alone, as it is run again if the worker dies.

    Other jobs may run beside it in threads, so any cache that it shares with them needs a lock.
    """
    # A user has one place in the queue, so that nobody waits behind all of another's jobs.
    async with _places.setdefault(working_for.get(), asyncio.Lock()):
        job, seconds = partial(work, *args, **kwargs), job_seconds.get()
        try:
            return await asyncio.get_running_loop().run_in_executor(_couriers, _process.run, job, seconds)
        except TimeoutError:
            raise TooSlow(
                t("That took too long, so it was stopped. Nothing was stored. Try a smaller one.")
            ) from None


async def warm_worker(warm_up: Callable[[], None]) -> None:
    """Run it now, and first in any worker that replaces this one."""
    _process.warm_up = warm_up
    await in_worker(int)


@contextmanager
def unhurried() -> Iterator[None]:
    """For work that is known to be long, such as a library's files."""
    token = job_seconds.set(None)
    try:
        yield
    finally:
        job_seconds.reset(token)
