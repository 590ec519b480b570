"""Carrying out errands. The cog that knows an errand registers how it is done."""

from functools import singledispatch

from discord.ext import commands

from bot.play.errands import Again
from bot.rules.records import Record


@singledispatch
async def run_errand(errand: Record, bot: commands.Bot) -> Again | None:
    raise TypeError(f"no cog runs {errand.kind}")
