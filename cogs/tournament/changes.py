"""What an organiser may change in an event that is under way."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.lexicon.durations import read_duration
from bot.lexicon.names import Fit
from bot.play.tournament.adjusting import (
    MAX_MISSION,
    MAX_MISSIONS,
    AdjustPoints,
    RenameEntrant,
    SetMissions,
    SetWalkovers,
)
from bot.play.tournament.amending import SeatLatecomer, WithdrawRound
from bot.play.tournament.entries import MAX_NAME
from bot.play.tournament.timer import ChangeTimer
from bot.present.results import result_replies
from bot.present.tournament.desk import MAX_REASON
from bot.questions import Choice, Typed, ask
from bot.rules.pairing.amending import unseated
from bot.rules.pairing.rounds import awaited
from bot.text import Words, t
from cogs.glue.base import UmpireCog
from cogs.glue.sending.conversation import caller, send
from cogs.tournament.group import (
    TOURNAMENT,
    WHICH,
    entrant_names,
    entrant_to_keep,
    event_names,
    organise,
    the_event,
)

Walkover = app_commands.Range[int, 0, 9999]


def _extension(typed: str) -> int:
    if not (seconds := read_duration(typed, "by", to_the_minute=True)):
        raise Invalid(t("Say by how long."), ["by:15 min"])
    return seconds


class Changes(UmpireCog):
    @TOURNAMENT.command(name="withdraw", description="Take back a round with no result")
    @app_commands.describe(event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def withdraw_round(self, interaction: discord.Interaction, event: str | None = None) -> None:
        await organise(
            self, interaction, WithdrawRound(event=(await the_event(self, interaction, event)).key)
        )

    @TOURNAMENT.command(name="seat", description="Seat a latecomer against the bye")
    @app_commands.describe(player="If several are waiting", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def seat_latecomer(
        self, interaction: discord.Interaction, player: str | None = None, event: str | None = None
    ) -> None:
        found = await the_event(self, interaction, event)
        answers, waiting = caller(interaction).answers, unseated(found.field)
        if player:
            late = found.entrant_named(player, answers, Fit.PART).id
        elif len(waiting) > 1:
            names: dict[str, Words] = {
                str(each): found.label_of(found.field.entrant(each)) for each in waiting
            }
            late = int(
                ask(answers, t("Several players have no seat."), Choice("late", t("Which one?"), names))
            )
        elif waiting:
            (late,) = waiting
        else:
            raise Invalid(t("Everybody has a seat. Add the latecomer first."), ["/tournament add"])
        await self.command(interaction, SeatLatecomer(event=found.key, entrant=late))

    @TOURNAMENT.command(name="timer", description="Extend or pause the round's timer")
    @app_commands.describe(change="By default extend", by="Such as 15 min", event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def change_timer(
        self,
        interaction: discord.Interaction,
        change: Literal["extend", "pause", "resume"] = "extend",
        by: str | None = None,
        event: str | None = None,
    ) -> None:
        found, seconds = await the_event(self, interaction, event), 0
        if by and change != "extend":
            raise Invalid(t("Only an extension takes a length of time."), ["change:extend by:15 min"])
        if change == "extend":
            question = Typed("by", t("By how long"), _extension, "15 min")
            seconds = (
                _extension(by) if by else ask(caller(interaction).answers, t("Say by how long."), question)
            )
        await organise(self, interaction, ChangeTimer(event=found.key, action=change, seconds=seconds))

    @TOURNAMENT.command(name="mission", description="Give a round its mission")
    @app_commands.describe(name="Shown with the pairings", number="By default the one to play", event=WHICH)
    @app_commands.autocomplete(event=event_names)
    @app_commands.rename(number="round")
    async def set_mission(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, MAX_MISSION],
        number: app_commands.Range[int, 1, MAX_MISSIONS] | None = None,
        event: str | None = None,
    ) -> None:
        found = await the_event(self, interaction, event)
        number = number or found.field.round + (not awaited(found.field))
        result = await self.perform(
            interaction, SetMissions(event=found.key, missions={number: name}), private=True
        )
        await send(interaction, result_replies(result)[0])

    @TOURNAMENT.command(name="points", description="Give a bonus or a penalty")
    @app_commands.describe(player="One player", points="5, or -5", reason="Shown to all", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def adjust_points(
        self,
        interaction: discord.Interaction,
        player: str,
        points: app_commands.Range[int, -9999, 9999],
        reason: app_commands.Range[str, 1, MAX_REASON],
        event: str | None = None,
    ) -> None:
        found = await the_event(self, interaction, event, Fit.WHOLE)
        player = entrant_to_keep(interaction, found, player, Fit.WHOLE)
        await self.command(
            interaction, AdjustPoints(event=found.key, player=player, points=points, reason=reason)
        )

    @TOURNAMENT.command(name="byes", description="Set what byes and forfeits score")
    @app_commands.describe(
        bye_score="Score for a bye", forfeit_score="If a win by forfeit differs", event=WHICH
    )
    @app_commands.autocomplete(event=event_names)
    async def set_walkovers(
        self,
        interaction: discord.Interaction,
        bye_score: Walkover,
        forfeit_score: Walkover | None = None,
        event: str | None = None,
    ) -> None:
        key = (await the_event(self, interaction, event, Fit.WHOLE)).key
        await self.command(
            interaction, SetWalkovers(event=key, bye_score=bye_score, forfeit_score=forfeit_score)
        )

    @TOURNAMENT.command(name="rename", description="Rename a player")
    @app_commands.describe(player="One player", name="New name", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def rename_entrant(
        self,
        interaction: discord.Interaction,
        player: str,
        name: app_commands.Range[str, 1, MAX_NAME],
        event: str | None = None,
    ) -> None:
        found = await the_event(self, interaction, event)
        player = entrant_to_keep(interaction, found, player, Fit.WHOLE)
        await self.command(interaction, RenameEntrant(event=found.key, player=player, renamed=name))
