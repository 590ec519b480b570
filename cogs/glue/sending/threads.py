"""A thread for one game of an event or a campaign."""

import logging
from http import HTTPStatus
from typing import Final

import discord

from cogs.glue.sending.messages import clipped
from cogs.glue.sending.outbox import Messenger

log = logging.getLogger(__name__)

MAX_NAME = 100
A_WEEK_IN_MINUTES: Final = 10080
"""The longest that Discord shows a quiet thread."""
_FOR_GOOD = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)


async def open_thread(messenger: Messenger, server: int, channel: int, name: str) -> discord.Thread | None:
    """None if Discord will not make one there. `name` must be the same on every attempt."""
    guild, name = messenger.bot.get_guild(server), clipped(name, MAX_NAME)
    if guild is None:
        return None
    try:
        here = guild.get_channel_or_thread(channel) or await messenger.bot.fetch_channel(channel)
        parent = here.parent if isinstance(here, discord.Thread) else here
        if not isinstance(parent, discord.TextChannel):
            return None
        # A restart may have come between making the thread and recording it.
        for thread in await guild.active_threads():
            if (thread.name, thread.parent_id, thread.owner_id) == (name, parent.id, guild.me.id):
                return thread
        return await parent.create_thread(
            name=name, type=discord.ChannelType.public_thread, auto_archive_duration=A_WEEK_IN_MINUTES
        )
    except discord.HTTPException as error:
        if error.status not in _FOR_GOOD:
            raise
        log.warning("Discord refused a thread in channel %d: %r", channel, error)
        return None
