"""/asl cc."""

import discord
from discord import app_commands

from bot.rules.asl.close_combat.quick import QuickCloseCombat, Role
from bot.rules.requests import read_request
from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog
from cogs.glue.options import REAL_DICE, options_for


class CloseCombatCommands(UmpireCog):
    @ASL.command(description="Close combat")
    @app_commands.describe(
        attack="4-6-7 9-1, or firepower",
        defend="4-4-7, or firepower",
        ambush="Who won it",
        withdrawing="The defenders withdraw",
        drm="For the attackers",
        hand_to_hand="Hand-to-hand",
        rolled=REAL_DICE,
    )
    async def cc(
        self,
        interaction: discord.Interaction,
        attack: str,
        defend: str,
        ambush: Role | None = None,
        withdrawing: bool = False,
        drm: int = 0,
        hand_to_hand: bool = False,
        rolled: str | None = None,
    ) -> None:
        action = read_request(QuickCloseCombat, options_for(QuickCloseCombat, interaction))
        await self.act(interaction, action, rolled=rolled)
