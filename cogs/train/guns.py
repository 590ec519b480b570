"""/train shoot and /train bombard."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.rules.fow.artillery.bombardment import Size
from bot.rules.fow.input.trains.fire_orders import read_orders
from bot.rules.fow.train.fire import Bearing, TrainBombards, TrainShoots
from bot.rules.requests import read_request
from cogs.fow.descriptions import BOMBARDING, COVER, SHOOTING, SPECIAL
from cogs.fow.naming import all_spelt_out, platoon_names, spelt_out
from cogs.fow.undeployed import deployed_instead
from cogs.glue.base import UmpireCog
from cogs.glue.options import options_for
from cogs.train.group import TRAIN, train_names

_TRAIN = "A name or typed train (yours)"


class TrainGuns(UmpireCog):
    @TRAIN.command(description="Shoot, with a target for each weapon")
    @app_commands.describe(
        **COVER,
        **SHOOTING,
        special=SPECIAL,
        train=_TRAIN,
        fire="left MGs, or A1 turret at B; rest at C",
        side="Where the target is, from the train",
    )
    @app_commands.rename(distance="range")
    @app_commands.autocomplete(train=train_names, target=platoon_names)
    async def shoot(
        self,
        interaction: discord.Interaction,
        target: str | None = None,
        side: Bearing | None = None,
        fire: str | None = None,
        distance: str | None = None,
        train: str | None = None,
        concealed: bool | None = None,
        gone_to_ground: bool = False,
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
        targets = [order.target for order in read_orders(fire)] if fire else []
        if not check and await deployed_instead(self, interaction, train, target, *targets):
            return
        options = options_for(TrainShoots, interaction, apart=("train",)) | {
            "platoon": train and await spelt_out(self, interaction, train),
            "target": target and await spelt_out(self, interaction, target, enemy=True),
            "fire": fire and await self._targets_spelt_out(interaction, fire),
        }
        action = read_request(TrainShoots, options)
        await self.act(interaction, action, rolled=rolled, opponent=opponent)

    async def _targets_spelt_out(self, interaction: discord.Interaction, fire: str) -> str:
        orders = [
            replace(
                order, target=order.target and await spelt_out(self, interaction, order.target, enemy=True)
            )
            for order in read_orders(fire)
        ]
        return "; ".join(map(str, orders))

    @TRAIN.command(description="Bombard, each weapon counting twice")
    @app_commands.describe(
        **COVER, **BOMBARDING, special=SPECIAL, train=_TRAIN, batteries="Such as 1, or 1 2 (all combine)"
    )
    @app_commands.autocomplete(train=train_names, target=platoon_names)
    async def bombard(
        self,
        interaction: discord.Interaction,
        target: str,
        under: str,
        batteries: str | None = None,
        train: str | None = None,
        concealed: bool | None = None,
        gone_to_ground: bool = False,
        bulletproof: bool | None = None,
        repeat: bool = False,
        weapons: int | None = None,
        anti_tank: int | None = None,
        firepower: int | None = None,
        template: Size | None = None,
        senior_spotter: bool = False,
        modifier: int | None = None,
        ranging_modifier: int | None = None,
        special: str | None = None,
        more_to_come: bool = False,
        check: bool = False,
        rolled: str | None = None,
    ) -> None:
        if not check and await deployed_instead(self, interaction, train, target):
            return
        options = options_for(TrainBombards, interaction, apart=("train",)) | {
            "platoon": train and await spelt_out(self, interaction, train),
            "target": await all_spelt_out(self, interaction, target),
        }
        await self.act(interaction, read_request(TrainBombards, options), rolled=rolled)
