"""/fow assault, and the standing orders that let one run unattended."""

from typing import Literal

import discord
from discord import app_commands

from bot.rules.fow.army.orders import GiveOrders
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.requests import read_request
from cogs.fow.descriptions import PLATOON
from cogs.fow.group import FOW
from cogs.fow.naming import all_spelt_out, platoon_names, spelt_out
from cogs.fow.undeployed import deployed_instead
from cogs.glue.base import UmpireCog
from cogs.glue.options import REAL_DICE, options_for


class Assaults(UmpireCog):
    @FOW.command(description="Fight an assault, from charge to morale")
    @app_commands.describe(
        attacker=PLATOON,
        defenders="One platoon, or several with ;",
        geometry="Such as 4 strike, 3 in reach",
        going="For vehicles' bogging checks",
        concealed="The chargers are concealed",
        sneaked="From cover, unmoved: tanks cannot fire",
        modifier="To the attacker's strikes",
        defensive_fire="Solo play: none, or what fires",
        auto="Take every default for me",
        opponent="Who decides for the defenders",
        rolled=REAL_DICE,
    )
    @app_commands.autocomplete(attacker=platoon_names, defenders=platoon_names)
    async def assault(
        self,
        interaction: discord.Interaction,
        attacker: str,
        defenders: str,
        geometry: str | None = None,
        going: Literal["difficult", "very difficult"] | None = None,
        concealed: bool = False,
        sneaked: bool = False,
        modifier: int | None = None,
        defensive_fire: str | None = None,
        auto: bool = False,
        opponent: discord.User | None = None,
        rolled: str | None = None,
    ) -> None:
        if await deployed_instead(self, interaction, attacker, defenders):
            return
        attacker = await spelt_out(self, interaction, attacker)
        defenders = await all_spelt_out(self, interaction, defenders)
        options = options_for(LaunchAssault, interaction) | {"attacker": attacker, "defenders": defenders}
        await self.act(interaction, read_request(LaunchAssault, options), rolled=rolled, opponent=opponent)

    @FOW.command(description="Set secret standing orders for assaults")
    @app_commands.describe(
        platoon="By default, all of yours",
        fire="Defensive fire (no aa)",
        allocate="Hits that you take (suggested)",
        counterattack="When you may (always)",
        until_lost="Break off at this many teams lost",
        cancel="Be asked again",
        reroll="Commissar's or claimed re-roll (always)",
    )
    @app_commands.autocomplete(platoon=platoon_names)
    async def orders(
        self,
        interaction: discord.Interaction,
        platoon: str | None = None,
        fire: Literal["no aa", "all", "hold", "ask"] | None = None,
        allocate: Literal["suggested", "ask"] | None = None,
        counterattack: Literal["always", "never", "ask"] | None = None,
        until_lost: int | None = None,
        cancel: bool = False,
        reroll: Literal["always", "never", "ask"] | None = None,
    ) -> None:
        options = options_for(GiveOrders, interaction)
        await self.act(interaction, read_request(GiveOrders, options))
