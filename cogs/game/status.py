"""/game status."""

from dataclasses import replace

import discord

from bot.play.status import status
from bot.present.games import status_reply
from bot.present.reply import Reply
from bot.present.results import with_question
from bot.present.waiting import with_waits
from cogs.game.group import GAME
from cogs.glue.base import UmpireCog
from cogs.glue.conversation import (
    send,
)


class Statuses(UmpireCog):
    @GAME.command(description="Players, forces and open decisions")
    async def status(self, interaction: discord.Interaction) -> None:
        documents = self.documents(interaction)
        public = await status(documents, None)
        waits = await documents.store.waits_in(documents.caller.channel_id)
        await send(interaction, with_waits(status_reply(public), public.table, waits))
        own = await status(documents, public.table.side_of(interaction.user.id))
        if own.forces != public.forces:
            await send(interaction, replace(status_reply(own), private=True))
        for pending in public.table.pending:
            await send(interaction, with_question(Reply(()), public.table, pending))
