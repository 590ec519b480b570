"""A second process for slow Python, since even a thread would starve the event loop."""

import asyncio
import signal
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
IDLE_SECONDS = 600

# Starting the process and waiting for it both block, so a thread does them.
_courier = ThreadPoolExecutor(max_workers=1, thread_name_prefix="courier")


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await asyncio.get_running_loop().run_in_executor(
        _courier, _deliver, partial(work, *args, **kwargs)
    )


def _deliver(work: Callable[[], T]) -> T:
    # Unlike the standard pool, loky replaces a worker that died and does not re-run the main script.
    from loky import get_reusable_executor

    executor = get_reusable_executor(
        max_workers=1,
        timeout=IDLE_SECONDS,
        env={"OPENBLAS_NUM_THREADS": "1"},
        # Ctrl+C reaches the whole process group, and it is for the bot to stop its worker.
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    )
    done: T = executor.submit(work).result()
    return done
