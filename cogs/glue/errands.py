"""Carrying out errands. The cog that knows an errand registers how it is done."""

from functools import singledispatch

import discord
from discord.ext import commands

from bot.play.errands import Again
from bot.present.language import language
from bot.present.reply import Reply
from bot.rules.records import Record
from cogs.glue.messages import message

THREAD_IS_ARCHIVED = 50083


@singledispatch
async def run_errand(errand: Record, bot: commands.Bot) -> Again | None:
    raise TypeError(f"no cog runs {errand.kind}")


async def post(bot: commands.Bot, server: int | None, channel: int, reply: Reply) -> bool:
    """False if the channel is gone or closed to the bot."""
    guild = bot.get_guild(server) if server else None
    words = language(guild.preferred_locale.value) if guild else language()
    try:
        # An archived thread is in no cache.
        await bot.get_partial_messageable(channel).send(**message(reply, words))
    except discord.HTTPException as error:
        if isinstance(error, discord.NotFound | discord.Forbidden) or error.code == THREAD_IS_ARCHIVED:
            return False
        raise
    return True
