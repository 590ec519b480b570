"""/asl rally."""

import discord
from discord import app_commands

from bot.rules.asl import RULESET
from bot.rules.asl.recovery.rally import Rally
from bot.rules.requests import read_request
from cogs.asl.group import ASL
from cogs.asl.units import known_units
from cogs.glue.base import UmpireCog
from cogs.glue.options import REAL_DICE, options_for


class RallyCommands(UmpireCog):
    @ASL.command(description="Rally a broken unit")
    @app_commands.describe(
        morale="On its broken side",
        leader="Such as -1 or 0",
        dm="It is under DM",
        cover="In rally terrain",
        unit="If it is placed",
        rolled=REAL_DICE,
    )
    @app_commands.autocomplete(unit=known_units)
    async def rally(
        self,
        interaction: discord.Interaction,
        morale: int | None = None,
        leader: int | None = None,
        dm: bool | None = None,
        cover: bool | None = None,
        unit: str | None = None,
        rolled: str | None = None,
    ) -> None:
        action = read_request(Rally, options_for(Rally, interaction))
        view = await self.documents(interaction).view(RULESET)
        await self.act(interaction, action, rolled=rolled, discreet=view.double_blind)
