"""/tournament pair, swap, matches and finish."""

import discord
from discord import app_commands

from bot.lexicon.names import Fit
from bot.play.engine.caller import Scope
from bot.play.tournament.amending import SwapPublished
from bot.play.tournament.event import Event, EventCommand, event_scope, load_event
from bot.play.tournament.reports import open_reports
from bot.play.tournament.rounds import FinishEvent, PreviewRound, PublishRound, SwapPlayers
from bot.play.tournament.tables import threads_of
from bot.present.tournament.rounds import matches_reply, own_matches_reply, preview_reply
from bot.present.tournament.standings import standings_reply
from bot.rules.pairing.amending import latest_matches
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.sending.conversation import caller, patiently, send
from cogs.tournament import tables  # noqa: F401  Registers the tasks that a published round leads to.
from cogs.tournament.group import TOURNAMENT, WHICH, entrant_names, event_names, the_event


class Rounds(UmpireCog):
    @TOURNAMENT.command(description="Preview the next round")
    @app_commands.describe(event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def pair(self, interaction: discord.Interaction, event: str | None = None) -> None:
        meant = await the_event(self, interaction, event)
        await self._preview_round(interaction, meant, PreviewRound(event=meant.key))

    @TOURNAMENT.command(description="Swap two players in the round")
    @app_commands.describe(player="One player", other="Who changes places with them", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, other=entrant_names, event=event_names)
    async def swap(
        self, interaction: discord.Interaction, player: str, other: str, event: str | None = None
    ) -> None:
        meant = await the_event(self, interaction, event)
        one, another = (
            meant.entrant_named(each, caller(interaction).answers, Fit.PART) for each in (player, other)
        )
        if any(match.is_open for match in meant.field.matches):
            await self.command(interaction, SwapPublished(event=meant.key, one=one.id, other=another.id))
        else:
            await self._preview_round(
                interaction, meant, SwapPlayers(event=meant.key, one=one.id, other=another.id)
            )

    async def _preview_round(
        self, interaction: discord.Interaction, event: Event, command: EventCommand
    ) -> None:
        result = await self.perform(interaction, command, private=True)
        await send(interaction, preview_reply(event, result.entry))

    @on_click("tournament-publish")
    async def publish_round(self, interaction: discord.Interaction, click: Click) -> None:
        number, digest = click.arguments
        await self.command(interaction, PublishRound(event=event_scope(number), digest=digest))

    @TOURNAMENT.command(description="The round, and whom you play")
    @app_commands.describe(event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def matches(self, interaction: discord.Interaction, event: str | None = None) -> None:
        meant = await the_event(self, interaction, event)
        reports = await patiently(
            interaction, open_reports(self.documents(interaction), meant), private=False
        )
        threads = await threads_of(self.documents(interaction), meant, latest_matches(meant.field))
        await send(interaction, matches_reply(meant, reports, threads))
        if meant.field.matches and (entrant := meant.field.entrant_of(interaction.user.id)):
            await send(interaction, own_matches_reply(meant, entrant, threads))

    @TOURNAMENT.command(description="End it and name the winner")
    @app_commands.describe(early="With matches unplayed", event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def finish(
        self, interaction: discord.Interaction, early: bool = False, event: str | None = None
    ) -> None:
        meant = await the_event(self, interaction, event, Fit.WHOLE)
        await self._finish_event(interaction, meant.key, early=early)

    @on_click("tournament-finish")
    async def finish_clicked(self, interaction: discord.Interaction, click: Click) -> None:
        await self._finish_event(interaction, event_scope(click.arguments[0]))

    async def _finish_event(
        self, interaction: discord.Interaction, key: Scope, *, early: bool = False
    ) -> None:
        await self.command(interaction, FinishEvent(event=key, early=early))
        await send(interaction, standings_reply(await load_event(self.documents(interaction), key)))
