"""/tournament up to the start: creating an event, and who plays in it."""

from dataclasses import replace
from datetime import datetime

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.lexicon.durations import read_duration
from bot.lexicon.names import Fit
from bot.play.engine.transaction import Command
from bot.play.engine.worker import in_worker
from bot.play.saved.settings import is_organiser
from bot.play.tournament import sheets
from bot.play.tournament.entries import MAX_NAME, AddEntrant, AddMany, CheckIn, Details, DropOut, SignUp
from bot.play.tournament.event import Event, event_scope, load_event, require_organiser
from bot.play.tournament.lists import ArmyList, ReplaceList, army_list
from bot.play.tournament.opening import CancelEvent, CreateEvent, OpenCheckIn, StartEvent
from bot.play.tournament.terms import read_closing, read_points, read_tiebreakers
from bot.present.reply import Reply
from bot.present.results import result_replies
from bot.present.tournament.desk import status_buttons
from bot.present.tournament.entries import sheet_preview, status_reply
from bot.present.tournament.lists import sign_up_form
from bot.present.tournament.terms import terms_lines
from bot.questions import confirm
from bot.rules.pairing.field import Format, Ranking, System
from bot.rules.pairing.scales import Scale
from bot.text import t
from cogs.glue.base import Click, UmpireCog, on_click
from cogs.glue.options import GAMES, download, tell_left_out, uploaded
from cogs.glue.sending.conversation import caller, person, send, show_form
from cogs.glue.sending.permissions import require_present, warn_of_permissions
from cogs.glue.sending.results import tell
from cogs.tournament.changes import Walkover
from cogs.tournament.group import (
    TOURNAMENT,
    WHICH,
    entrant_names,
    entrant_to_keep,
    event_names,
    organise,
    the_event,
)
from cogs.tournament.lists import MAX_FILE_BYTES, list_in_file, list_in_form

Name = app_commands.Range[str, 1, MAX_NAME]
_DETAILS = {"faction": "The army played", "side": "Such as Axis or Allies", "club": "The player's club"}


def _closing(interaction: discord.Interaction, typed: str | None) -> datetime | None:
    who = caller(interaction)
    return read_closing(typed, who.at, who.answers) if typed else None


class Entries(UmpireCog):
    async def _entry_reply(
        self, interaction: discord.Interaction, command: Command, *, private: bool = False
    ) -> Reply:
        result = await self.perform(interaction, command, private=private)
        return replace(result_replies(result)[0], private=private)

    async def _quietly(self, interaction: discord.Interaction, command: Command) -> None:
        """Sixty sign-ups would flood the channel, and a public reply would show an attached list."""
        await send(interaction, await self._entry_reply(interaction, command, private=True))

    @TOURNAMENT.command(name="create", description="Organiser: open sign-up")
    @app_commands.describe(
        name="What to call it",
        ruleset="Which game",
        system="By default Swiss",
        rounds="How many Swiss rounds",
        cut="Top cut, such as 8",
        points="Win/draw/loss: 3/1/0",
        tiebreakers="In order: sos, vp, h2h",
        clubmates_apart="In round one",
        opposite_sides="Pair Axis with Allies",
        threads="A thread for each table",
        confirm_time="A report stands after: 24h",
        round_time="Time for a round: 3 days",
        closes="League's end: YYYY-MM-DD",
        ranking="By wins, or by total score",
        scale="Converts and checks scores",
        bye_score="Score for a bye",
        forfeit_score="If a win by forfeit differs",
    )
    @app_commands.choices(ruleset=GAMES)
    async def create_event(
        self,
        interaction: discord.Interaction,
        name: Name,
        ruleset: str,
        system: System = "swiss",
        rounds: app_commands.Range[int, 1, 20] | None = None,
        cut: int | None = None,
        points: str = "3/1/0",
        tiebreakers: str | None = None,
        clubmates_apart: bool = False,
        opposite_sides: bool = False,
        threads: bool = False,
        confirm_time: str = "24h",
        round_time: str = "off",
        closes: str | None = None,
        ranking: Ranking | None = None,
        scale: Scale | None = None,
        bye_score: Walkover | None = None,
        forfeit_score: Walkover | None = None,
    ) -> None:
        require_present(interaction)
        warn_of_permissions(interaction, threads=threads)
        terms = Format(
            system=system,
            rounds=rounds,
            cut=cut or None,
            clubmates_apart=clubmates_apart,
            opposite_sides=opposite_sides,
            ranking=ranking or ("score" if scale == "20-0" and system != "elimination" else "wins"),
            scale=scale,
            bye_score=bye_score,
            forfeit_score=forfeit_score,
        ).but(**read_points(points))
        if not (confirm_seconds := read_duration(confirm_time, "confirm_time")):
            raise Invalid(t("An opponent needs time to confirm a result."), ["confirm_time:12h"])
        creating = CreateEvent(
            name=name,
            ruleset=ruleset,
            format=terms.but(tiebreakers=read_tiebreakers(tiebreakers)) if tiebreakers else terms,
            threads=threads,
            confirm_seconds=confirm_seconds,
            round_seconds=read_duration(round_time, "round_time") or None,
            closes=_closing(interaction, closes),
        )
        reply = await self._entry_reply(interaction, creating)
        event = await load_event(self.documents(interaction), event_scope(interaction.id))
        lines = (*reply.lines, *terms_lines(event))
        await tell(interaction, replace(reply, lines=lines, controls=status_buttons(event)))

    @on_click("signup")
    async def press_sign_up(self, interaction: discord.Interaction, click: Click) -> None:
        documents = self.documents(interaction)
        event = await load_event(documents, event_scope(click.arguments[0]))
        if click.submitted:
            faction, side, club, *typed = click.values
            army = await list_in_form(self, interaction, event, "".join(typed[:1]))
            await self._sign_up(interaction, event, Details(faction=faction, side=side, club=club), army)
            return
        event.require_stage("sign-up", "check-in")
        entrant = event.field.entrant_of(interaction.user.id)
        kept = await army_list(documents, event, entrant) if entrant else None
        await show_form(interaction, sign_up_form(event, entrant, kept))

    async def _sign_up(
        self, interaction: discord.Interaction, event: Event, details: Details, army: ArmyList | None
    ) -> None:
        text, file = (army.text, army.file) if army else (None, None)
        await self._quietly(interaction, SignUp(event=event.key, details=details, army=text, army_file=file))

    @TOURNAMENT.command(name="join", description="Sign up, or change your entry")
    @app_commands.describe(**_DETAILS, army_list="Its file, hidden until the start", event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def join_event(
        self,
        interaction: discord.Interaction,
        faction: Name | None = None,
        side: Name | None = None,
        club: Name | None = None,
        army_list: discord.Attachment | None = None,
        event: str | None = None,
    ) -> None:
        found, army = await the_event(self, interaction, event), None
        if army_list:
            content = await download(interaction, army_list, MAX_FILE_BYTES, private=True)
            army = await list_in_file(self, interaction, found, army_list.filename, content)
        if army and found.stage == "running":
            await self.command(interaction, ReplaceList(event=found.key, army=army), discreet=True)
        else:
            await self._sign_up(interaction, found, Details(faction=faction, side=side, club=club), army)

    @TOURNAMENT.command(name="checkin", description="Check in, or open check-in")
    @app_commands.describe(player="Organiser: whom to check in", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def check_in(
        self, interaction: discord.Interaction, player: str | None = None, event: str | None = None
    ) -> None:
        found = await the_event(self, interaction, event)
        own = found.field.entrant_of(interaction.user.id)
        due = found.stage == "check-in" and own is not None and not (own.checked_in or own.dropped)
        if player or due or not await is_organiser(self.documents(interaction), found.organiser):
            player = player and entrant_to_keep(interaction, found, player)
            await self._quietly(interaction, CheckIn(event=found.key, player=player))
            return
        reply = await self._entry_reply(interaction, OpenCheckIn(event=found.key))
        await tell(interaction, replace(reply, controls=status_buttons(found.but(stage="check-in"))))

    @on_click("checkin")
    async def press_check_in(self, interaction: discord.Interaction, click: Click) -> None:
        await self._quietly(interaction, CheckIn(event=event_scope(click.arguments[0])))

    @TOURNAMENT.command(name="start", description="Organiser: close sign-up")
    @app_commands.describe(cut="Change the cut; 0 for none", closes="Change the closing date", event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def start_event(
        self,
        interaction: discord.Interaction,
        cut: int | None = None,
        closes: str | None = None,
        event: str | None = None,
    ) -> None:
        key = (await the_event(self, interaction, event, Fit.WHOLE)).key
        closing = _closing(interaction, closes)
        await organise(self, interaction, StartEvent(event=key, cut=cut, closes=closing))

    @TOURNAMENT.command(name="cancel", description="Organiser: call off before start")
    @app_commands.describe(event="Which to delete")
    @app_commands.autocomplete(event=event_names)
    async def cancel_event(self, interaction: discord.Interaction, event: str) -> None:
        found = await the_event(self, interaction, event, Fit.WHOLE)
        await self.command(interaction, CancelEvent(event=found.key))

    @TOURNAMENT.command(name="add", description="Organiser: enter a player")
    @app_commands.describe(
        user="A member of this server",
        name="Or one not on Discord",
        file="Or a list of many",
        **_DETAILS,
        event=WHICH,
    )
    @app_commands.autocomplete(event=event_names)
    async def add_entrant(
        self,
        interaction: discord.Interaction,
        user: discord.User | None = None,
        name: Name | None = None,
        faction: Name | None = None,
        side: Name | None = None,
        club: Name | None = None,
        event: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if file and any((user, name, faction, side, club)):
            raise Invalid(t("Add either one player or a list."))
        if file:
            await self._add_many(interaction, await the_event(self, interaction, event), file)
            return
        if user and user.bot:
            raise Invalid(t("A bot cannot play in a tournament."))
        adding = AddEntrant(
            event=(await the_event(self, interaction, event)).key,
            user=person(user) if user else None,
            name=name,
            details=Details(faction=faction, side=side, club=club),
        )
        await organise(self, interaction, adding)

    async def _add_many(
        self, interaction: discord.Interaction, event: Event, file: discord.Attachment
    ) -> None:
        upload = await uploaded(interaction, file, sheets.MAX_FILE_BYTES, private=True)
        sheet = await in_worker(sheets.read_sheet, upload.text, dict(caller(interaction).answers))
        await require_organiser(self.documents(interaction), event)
        confirm(caller(interaction).answers, "enter them", sheet_preview(sheet.players), t("Enter them"))
        await organise(self, interaction, AddMany(event=event.key, players=sheet.players))
        await tell_left_out(interaction, *upload.left_out, *sheet.left_out)

    @TOURNAMENT.command(name="drop", description="Leave, forfeiting open games")
    @app_commands.describe(player="Organiser: whom to drop", event=WHICH)
    @app_commands.autocomplete(player=entrant_names, event=event_names)
    async def drop_entrant(
        self, interaction: discord.Interaction, player: str | None = None, event: str | None = None
    ) -> None:
        found = await the_event(self, interaction, event, Fit.WHOLE)
        player = player and entrant_to_keep(interaction, found, player, Fit.WHOLE)
        await self.command(interaction, DropOut(event=found.key, player=player))

    @TOURNAMENT.command(name="status", description="Stage, format and entrants")
    @app_commands.describe(event=WHICH)
    @app_commands.autocomplete(event=event_names)
    async def event_status(self, interaction: discord.Interaction, event: str | None = None) -> None:
        await send(interaction, status_reply(await the_event(self, interaction, event)))
