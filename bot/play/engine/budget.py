"""The time that a query may spend on a simulation. The rules have no clock, so it is lent to them here."""

import time
from dataclasses import replace

from bot.play.engine.worker import in_worker
from bot.rules.core import Context, Query, Step

SECONDS = 2.0


async def answer_in_time(query: Query, context: Context) -> Step:
    return await in_worker(answer_within, SECONDS, query, context)


def answer_within(seconds: float, query: Query, context: Context) -> Step:
    """The time runs from when the worker takes the job, so waiting for it costs no trials."""
    deadline = time.monotonic() + seconds
    return query.answer(replace(context, time_is_up=lambda: time.monotonic() > deadline))
