"""/game log and export."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Illegal
from bot.play import history
from bot.play.export import export
from bot.present.journal import export_reply, log_reply
from bot.present.reply import Reply
from bot.present.results import entry_reply
from bot.text import t
from cogs.game.group import GAME
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.conversation import (
    caller,
    patiently,
    replace_clicked,
    send,
)


class Records(UmpireCog):
    @GAME.command(description="What has happened here")
    @app_commands.describe(entry="Show this entry in full")
    async def log(
        self, interaction: discord.Interaction, entry: app_commands.Range[int, 1] | None = None
    ) -> None:
        if entry is None:
            await send(interaction, await self._page(interaction, None))
            return
        found = await history.entry(self.referee.store, caller(interaction).channel, entry)
        await send(interaction, replace(entry_reply(found, await self.viewer(interaction)), private=True))

    @on_click("log")
    async def turn_page(self, interaction: discord.Interaction, click: Click) -> None:
        await replace_clicked(interaction, await self._page(interaction, int(click.arguments[0])))

    async def _page(self, interaction: discord.Interaction, ending: int | None) -> Reply:
        game = (await self.documents(interaction).table()).game
        first = game.first_entry if game else 1
        page = await history.page(self.referee.store, caller(interaction).channel, first, ending)
        return log_reply(page, await self.viewer(interaction))

    @GAME.command(description="This game or the last, as a file for umpire verify")
    @app_commands.describe(first="The entry to start from", previous="The game before the one now running")
    async def export(
        self, interaction: discord.Interaction, first: app_commands.Range[int, 1] = 1, previous: bool = False
    ) -> None:
        table = await self.documents(interaction).table()
        game = table.last_game if previous else table.game or table.last_game
        if game is None:
            raise Illegal(t("There is no such game in this channel."), ["/game start", "/dice export"])
        journal = caller(interaction).channel
        exporting = export(self.referee.store, journal, max(first, game.first_entry), game.last_entry)
        await send(
            interaction, export_reply(await patiently(interaction, exporting, private=False), private=False)
        )
