"""/game: a channel's game, from start to export."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Illegal
from bot.play import history
from bot.play.export import export
from bot.play.games import EndGame, JoinGame, StartGame
from bot.play.phases import NextPhase
from bot.play.status import status
from bot.present.games import status_reply
from bot.present.help import Example
from bot.present.journal import export_reply, log_reply
from bot.present.language import language
from bot.present.reply import Reply
from bot.present.results import entry_reply, with_question
from bot.rules.ruleset import rulesets
from bot.text import t
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.conversation import (
    bot_is_present,
    caller,
    language_of,
    patiently,
    person,
    replace_clicked,
    send,
)

_RULESETS = [
    app_commands.Choice(name=language().plain(game.title), value=name) for name, game in rulesets().items()
]


class GameCog(UmpireCog):
    examples = (Example("game", t("Start a game"), "game start", {"ruleset": "w40k"}),)
    group = app_commands.Group(name="game", description="The game in this channel or thread")

    @group.command(description="Start a game in this channel or thread")
    @app_commands.describe(ruleset="Which game", opponent="Who plays the other side")
    @app_commands.choices(ruleset=_RULESETS)
    async def start(
        self, interaction: discord.Interaction, ruleset: str, opponent: discord.User | None = None
    ) -> None:
        if not bot_is_present(interaction):
            cause = t("A game needs Umpire in the server. Ask a manager to add it; quick rolls work without.")
            raise Illegal(cause, ["/roll dice:2d6"])
        await self.command(
            interaction, StartGame(ruleset=ruleset, opponent=person(opponent) if opponent else None)
        )

    @group.command(description="Take a seat in this game")
    @app_commands.describe(side="By default, the side with fewer players")
    async def join(
        self, interaction: discord.Interaction, side: app_commands.Range[int, 1, 2] | None = None
    ) -> None:
        await self.command(interaction, JoinGame(side=side - 1 if side else None))

    @group.command(description="Players, forces and open decisions")
    async def status(self, interaction: discord.Interaction) -> None:
        documents = self.documents(interaction)
        public = await status(documents, None)
        await send(interaction, status_reply(public))
        own = await status(documents, public.table.side_of(interaction.user.id))
        if own.forces != public.forces:
            await send(interaction, replace(status_reply(own), private=True))
        for pending in public.table.pending:
            await send(interaction, with_question(Reply(()), public.table, pending))

    @suggests
    async def _phases(self, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        game = (await self.documents(interaction).table()).game
        words = language_of(interaction, private=True)
        phases = (
            [(words.plain(phase.title), phase.name) for phase in rulesets()[game.ruleset].phases]
            if game
            else []
        )
        return [phase for phase in phases if typed.casefold() in phase[0].casefold()]

    @group.command(description="Go on to the next phase, and do its upkeep")
    @app_commands.describe(phase="Skip ahead to this phase")
    @app_commands.autocomplete(phase=_phases)
    async def next(self, interaction: discord.Interaction, phase: str | None = None) -> None:
        await self.command(interaction, NextPhase(phase=phase))

    @group.command(description="What has happened here")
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

    @group.command(description="This game or the last, as a file for umpire verify")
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

    @group.command(description="End the game and reveal its dice")
    @app_commands.describe(concede="Give up, which needs no approval")
    async def end(self, interaction: discord.Interaction, concede: bool = False) -> None:
        await self.command(interaction, EndGame(concede=concede))


COG = GameCog
