"""Carrying out tasks. The cog that knows a task registers how it is done."""

import logging
from functools import singledispatch

import discord
from discord.ext import commands

from bot.frozen import frozen
from bot.play.engine.caller import Caller, bot_caller
from bot.play.engine.outbox import Again
from bot.play.engine.referee import Referee
from bot.play.engine.shelves import pinned_files
from bot.present.language import NO_MENTIONS, CommandMentions
from bot.present.reply import Reply
from bot.rules.records import Record
from cogs.glue.sending.delivery import BLOCKED_BY_AUTOMOD, THREAD_ARCHIVED, THREAD_LOCKED, deliver, drawn
from cogs.glue.sending.languages import chosen_language, settings_for_reply

log = logging.getLogger(__name__)

_CLOSED = (THREAD_ARCHIVED, THREAD_LOCKED, BLOCKED_BY_AUTOMOD)


@frozen
class Messenger:
    """The bot on one task."""

    bot: commands.Bot
    referee: Referee
    locale: str
    """That of the player whose command led to the task."""
    mentions: CommandMentions = NO_MENTIONS

    def caller(self, server: int | None, channel: int, deed: str = "") -> Caller:
        """`deed` names what the bot will do, if it does more than read."""
        return bot_caller(server, channel, discord.utils.utcnow(), deed, self.locale)

    async def post(self, server: int | None, channel: int, reply: Reply) -> bool:
        """False if the channel is gone or closed to the bot."""
        settings = await settings_for_reply(self.referee.documents(self.caller(server, channel)))
        words = chosen_language(self.locale, settings, self.mentions, private=False)
        place = self.bot.get_partial_messageable(channel)  # An archived thread is in no cache.
        try:
            await deliver(place.send, await drawn(reply, words, pinned_files(self.referee.store)), words)
        except discord.HTTPException as error:
            if isinstance(error, discord.NotFound | discord.Forbidden) or error.code in _CLOSED:
                log.warning("A post to channel %d is given up: %r", channel, error)
                return False
            raise
        return True


@singledispatch
async def run_task(task: Record, messenger: Messenger) -> Again | None:
    raise TypeError(f"no cog runs {task.kind}")
