"""A second process for slow Python, since even a thread would starve the event loop."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
IDLE_SECONDS = 600


async def in_worker(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    # Unlike the standard pool, loky replaces a worker that died and does not re-run the main script.
    from loky import get_reusable_executor

    executor = get_reusable_executor(max_workers=1, timeout=IDLE_SECONDS, env={"OPENBLAS_NUM_THREADS": "1"})
    return await asyncio.get_running_loop().run_in_executor(executor, partial(work, *args, **kwargs))
