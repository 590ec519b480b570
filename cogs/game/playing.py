"""/game start, join, next and end, and the seats."""

import hashlib
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.play.ending import EndGame
from bot.play.game.phases import LeavePhase, NextPhase
from bot.play.game.starting import JoinGame, StartGame
from bot.play.game.umpiring import ActFor, Appoint, ReplacePlayer
from bot.present.game.phase_names import phase_meant, phases_matching
from bot.present.reply import File
from bot.present.results import result_replies
from bot.rules.ruleset import rulesets
from bot.text import Words, t
from cogs.game.group import GAME
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.options import GAMES
from cogs.glue.sending.conversation import caller, defer, person
from cogs.glue.sending.delivery import FAILURES
from cogs.glue.sending.permissions import require_present, warn_of_permissions
from cogs.glue.sending.results import tell
from cogs.panel import show_panel

MAX_NOTE = 300
MAX_PHOTO_BYTES = 8 * 2**20


class Playing(UmpireCog):
    @GAME.command(description="Start a game in this channel or thread")
    @app_commands.describe(
        ruleset="Which game", opponent="Who plays the other side", umpire="Who may decide for anyone"
    )
    @app_commands.choices(ruleset=GAMES)
    async def start(
        self,
        interaction: discord.Interaction,
        ruleset: str,
        opponent: discord.User | None = None,
        umpire: discord.User | None = None,
    ) -> None:
        require_present(interaction)
        warn_of_permissions(interaction)
        await self.command(
            interaction,
            StartGame(
                ruleset=ruleset,
                opponent=person(opponent) if opponent else None,
                umpire=person(umpire) if umpire else None,
            ),
        )
        with suppress(*FAILURES):  # The game has begun, and its reply has a Play button.
            await show_panel(self, interaction)

    @GAME.command(description="Take a seat in this game")
    @app_commands.describe(side="By default, the side with fewer players")
    async def join(
        self, interaction: discord.Interaction, side: app_commands.Range[int, 1, 2] | None = None
    ) -> None:
        await self.command(interaction, JoinGame(side=side - 1 if side else None))

    @suggests
    async def _phases(self, interaction: discord.Interaction, typed: str) -> list[tuple[Words, str]]:
        game = (await self.documents(interaction).table()).game
        phases = phases_matching(rulesets()[game.ruleset], typed) if game else []
        return [(phase.title, phase.name) for phase in phases]

    @GAME.command(description="Go on to the next phase, and do its upkeep")
    @app_commands.describe(
        phase="Skip ahead to this phase", note="For the log", photo="The table as it stands"
    )
    @app_commands.autocomplete(phase=_phases)
    async def next(
        self,
        interaction: discord.Interaction,
        phase: str | None = None,
        note: app_commands.Range[str, 1, MAX_NOTE] = "",
        photo: discord.Attachment | None = None,
    ) -> None:
        if phase and (game := (await self.documents(interaction).table()).game):
            phase = phase_meant(rulesets()[game.ruleset], phase, caller(interaction).answers)
        if photo is None:
            await self.command(interaction, NextPhase(phase=phase, note=note))
            return
        kind = photo.filename.rpartition(".")[2].lower()
        if kind not in ("jpg", "jpeg", "png", "webp", "gif", "heic") or photo.size > MAX_PHOTO_BYTES:
            raise Invalid(
                t("A photo must be a picture of at most {limit} MiB.", limit=MAX_PHOTO_BYTES // 2**20)
            )
        await defer(interaction, private=True)
        # Discord's link to an upload expires, so the photo is posted again.
        content = await photo.read()
        stepping = NextPhase(phase=phase, note=note, photo=hashlib.sha256(content).hexdigest())
        *own, public = result_replies(await self.perform(interaction, stepping, private=True))
        await tell(interaction, *own, replace(public, files=(File(f"table.{kind}", content),)))

    @on_click("next")
    async def leave_phase(self, interaction: discord.Interaction, click: Click) -> None:
        turn, side, phase = click.arguments
        await self.command(interaction, LeavePhase(turn=int(turn), side=int(side), leaving=phase))

    @GAME.command(description="Appoint an umpire, or as one pick a side")
    @app_commands.describe(
        appoint="Who may decide for anyone", act_for="Umpire: whose units your commands mean"
    )
    async def umpire(
        self,
        interaction: discord.Interaction,
        appoint: discord.User | None = None,
        act_for: app_commands.Range[int, 1, 2] | None = None,
    ) -> None:
        if appoint and not act_for:
            await self.command(interaction, Appoint(umpire=person(appoint)))
        elif act_for and not appoint:
            await self.command(interaction, ActFor(side=act_for - 1))
        else:
            raise Invalid(t("Give one of the two options."), ["appoint:@name", "act_for:2"])

    @GAME.command(name="replace", description="Umpire: give a player's seat to another")
    @app_commands.describe(player="Who leaves", substitute="Who takes the seat; by default nobody")
    async def replace_player(
        self, interaction: discord.Interaction, player: discord.User, substitute: discord.User | None = None
    ) -> None:
        change = ReplacePlayer(player=person(player), substitute=person(substitute) if substitute else None)
        await self.command(interaction, change)

    @GAME.command(description="End the game and reveal its dice")
    @app_commands.describe(concede="Give up, which needs no approval")
    async def end(self, interaction: discord.Interaction, concede: bool = False) -> None:
        await self.command(interaction, EndGame(concede=concede))
