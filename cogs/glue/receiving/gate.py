"""Letting interactions in, each once, and so that no user starves the rest."""

import asyncio
from collections import Counter, OrderedDict
from contextlib import suppress
from typing import Any

import discord

from bot.errors import Illegal
from bot.play.engine.worker import job_seconds, working_for
from bot.text import t
from cogs.glue.sending.conversation import begin

MAX_COMMANDS = 100
WINDOW_SECONDS = 10
REMEMBERED = 2000
_SNOWFLAKE_SECOND = 1000 << 22
GRACE_SECONDS = 3  # Some hosts kill a process five seconds after asking it to stop.


class Gate:
    """Counts by Discord's clock, so that a backlog is not taken for a flood."""

    def __init__(self) -> None:
        self.job_seconds: float | None = None
        self._window = 0
        self._counts: Counter[tuple[int, bool]] = Counter()
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._busy: dict[asyncio.Task[Any], discord.Interaction] = {}
        self._closed = False

    def admit(self, interaction: discord.Interaction) -> bool:
        """False for a recent repeat, which would race its first delivery for the one reply."""
        if interaction.id in self._seen:
            return False
        self._seen[interaction.id] = None
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        if handler := asyncio.current_task():
            self._busy[handler] = interaction
            handler.add_done_callback(self._leave)
        begin(interaction)
        if self._closed:
            raise Illegal(t("Umpire is shutting down, so nothing was done. Try again in a moment."))
        self._count(interaction)
        working_for.set(interaction.user.id)
        job_seconds.set(self.job_seconds)
        return True

    async def close(self) -> None:
        """Refuse whatever comes next, and give what is under way a moment to be answered."""
        self._closed = True
        if self._busy:
            _, late = await asyncio.wait(self._busy, timeout=GRACE_SECONDS)
            for task in late:
                task.cancel()

    def _leave(self, handler: asyncio.Task[Any]) -> None:
        """Free the interaction now. In a cycle it would hold its whole game until the next collection."""
        interaction = self._busy.pop(handler)
        interaction.extras.clear()
        with suppress(AttributeError):
            delattr(interaction, "_cs_response")  # discord.py's cached `response`, which points back.

    def _count(self, interaction: discord.Interaction) -> None:
        window = interaction.id // (WINDOW_SECONDS * _SNOWFLAKE_SECOND)
        if window > self._window:
            self._window, self._counts = window, Counter()
        # Typing brings many suggestions, which must not use up the commands.
        sender = interaction.user.id, interaction.type is discord.InteractionType.autocomplete
        self._counts[sender] += 1
        if self._counts[sender] > MAX_COMMANDS:
            raise Illegal(
                t(
                    "That is over {limit} commands in {seconds} seconds. Nothing was done. Wait a moment.",
                    limit=MAX_COMMANDS,
                    seconds=WINDOW_SECONDS,
                )
            )
