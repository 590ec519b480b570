"""/fow shoot and /fow bombard."""

import discord
from discord import app_commands

from bot.rules.fow.artillery.action import Bombard
from bot.rules.fow.artillery.bombardment import Size
from bot.rules.fow.input.spotter import read_skill
from bot.rules.fow.input.test_takers import teams_named
from bot.rules.fow.shooting.action import Shoot
from bot.rules.requests import read_request
from cogs.fow.descriptions import BOMBARDING, COVER, PLATOON, SHOOTING, SPECIAL, SPOTTING
from cogs.fow.group import FOW
from cogs.fow.naming import all_spelt_out, platoon_names, spelt_out
from cogs.fow.undeployed import deployed_instead
from cogs.glue.base import UmpireCog
from cogs.glue.options import options_for


class Shooting(UmpireCog):
    @FOW.command(description="Shoot: hits, saves, pinning, morale")
    @app_commands.describe(
        **COVER,
        **SHOOTING,
        special=SPECIAL,
        platoon=PLATOON,
        fire="4 fire, MGs only, 8 shots AT2 FP6…",
        moved="The shooters moved",
    )
    @app_commands.rename(distance="range")
    @app_commands.autocomplete(platoon=platoon_names, target=platoon_names)
    async def shoot(
        self,
        interaction: discord.Interaction,
        platoon: str,
        target: str,
        fire: str | None = None,
        distance: str | None = None,
        moved: bool = False,
        concealed: bool | None = None,
        gone_to_ground: bool | None = None,
        bulletproof: bool | None = None,
        at_the_double: bool = False,
        side_armour: bool = False,
        turret_differs: bool = False,
        gun_tank: str | None = None,
        reach: str | None = None,
        modifier: int | None = None,
        special: str | None = None,
        more_to_come: bool = False,
        check: bool = False,
        opponent: discord.User | None = None,
        rolled: str | None = None,
    ) -> None:
        if not check and await deployed_instead(self, interaction, platoon, target):
            return
        platoon = await spelt_out(self, interaction, platoon)
        target = await spelt_out(self, interaction, target, enemy=True)
        options = options_for(Shoot, interaction) | {"platoon": platoon, "target": target}
        action = read_request(Shoot, options)
        await self.act(interaction, action, rolled=rolled, opponent=opponent)

    @FOW.command(description="Range in and fire a bombardment")
    @app_commands.describe(
        **COVER, **BOMBARDING, **SPOTTING, special=SPECIAL, platoon=PLATOON, moved="The guns moved"
    )
    @app_commands.autocomplete(platoon=platoon_names, target=platoon_names)
    async def bombard(
        self,
        interaction: discord.Interaction,
        platoon: str,
        target: str,
        under: str,
        concealed: bool | None = None,
        gone_to_ground: bool = False,
        bulletproof: bool | None = None,
        repeat: bool = False,
        weapons: int | None = None,
        anti_tank: int | None = None,
        firepower: int | None = None,
        template: Size | None = None,
        senior_spotter: bool = False,
        spotter: str | None = None,
        terrain: bool = False,
        unseen: bool = False,
        moved: bool = False,
        modifier: int | None = None,
        ranging_modifier: int | None = None,
        special: str | None = None,
        more_to_come: bool = False,
        check: bool = False,
        rolled: str | None = None,
    ) -> None:
        if not check and await deployed_instead(self, interaction, platoon, target):
            return
        platoon = await spelt_out(self, interaction, platoon)
        target = await all_spelt_out(self, interaction, target)
        options = options_for(Bombard, interaction) | {"platoon": platoon, "target": target}
        if spotter and not (read_skill(spotter) or teams_named(spotter)):
            options["spotter"] = await spelt_out(self, interaction, spotter)
        await self.act(interaction, read_request(Bombard, options), rolled=rolled)
