"""/asl night, wind, nightroll and flash."""

from typing import Literal

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.rules.asl import RULESET
from bot.rules.asl.night.freedom import RollFreedom
from bot.rules.asl.night.gunflashes import Cause, MarkFlash
from bot.rules.asl.night.nvr import RollWind, SetNight, Weather
from bot.rules.asl.night.recon import RollRecon
from bot.rules.asl.night.straying import RollMovement
from bot.rules.asl.night.upkeep import Clear, MarkerKind
from bot.rules.asl.pieces import Stealth
from bot.rules.asl.scenario import Cloud, Moon, ScenarioAction
from bot.rules.requests import read_request
from bot.text import t
from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog
from cogs.glue.options import REAL_DICE, options_for


class NightCommands(UmpireCog):
    @ASL.command(description="Set or roll the night visibility range")
    @app_commands.describe(
        nvr="As the scenario states it",
        cloud="Rolled if there is no NVR",
        moon="Rolled if there is no NVR",
        snow="Ground or Deep Snow",
        month="1 to 12, for the roll",
        weather="For the roll",
        daylight="Turn the night rules off",
        rolled="Real dice: coloured, white",
    )
    async def night(
        self,
        interaction: discord.Interaction,
        nvr: int | None = None,
        cloud: Cloud | None = None,
        moon: Moon | None = None,
        snow: bool | None = None,
        month: int | None = None,
        weather: Weather | None = None,
        daylight: bool = False,
        rolled: str | None = None,
    ) -> None:
        options = options_for(SetNight, interaction)
        await self.act(interaction, read_request(SetNight, options), rolled=rolled)

    @ASL.command(description="Roll Wind Change for NVR")
    @app_commands.describe(
        illumination_used="A starshell or IR has been placed",
        opening_turn="The first Player Turn",
        again="Roll though this turn has",
        rolled="Real dice: coloured, white",
    )
    async def wind(
        self,
        interaction: discord.Interaction,
        illumination_used: bool | None = None,
        opening_turn: bool | None = None,
        again: bool = False,
        rolled: str | None = None,
    ) -> None:
        action = RollWind(illumination_used=illumination_used, opening_turn=opening_turn, again=again)
        await self.act(interaction, action, rolled=rolled)

    @ASL.command(description="Roll for straying, freedom or recon")
    @app_commands.describe(
        roll="Which roll", unit="A hex or your unit", stealth="Stealth", elr="ELR", rolled=REAL_DICE
    )
    async def nightroll(
        self,
        interaction: discord.Interaction,
        roll: Literal["straying", "freedom", "recon"],
        unit: str | None = None,
        stealth: Stealth | None = None,
        elr: int | None = None,
        rolled: str | None = None,
    ) -> None:
        action: ScenarioAction = RollRecon(stealth=stealth)
        if roll == "straying":
            action = read_request(RollMovement, {"units": unit, "stealth": stealth})
        elif roll == "freedom":
            action = read_request(RollFreedom, {"leader": unit, "elr": elr})
        view = await self.documents(interaction).view(RULESET)
        await self.act(interaction, action, rolled=rolled, discreet=view.double_blind and bool(unit))

    @ASL.command(description="Mark or clear gunflashes and fires")
    @app_commands.describe(
        hex="Hexes, or your unit",
        cause="What happened (a shot)",
        target="Flamethrower or Molotov target",
        effective="It went off, or did harm",
        levels="Burning levels of a blaze (1)",
        remove="Take this marker off",
        clear="Take all of these off",
    )
    async def flash(
        self,
        interaction: discord.Interaction,
        hex: str | None = None,  # noqa: A002 (the name of the option)
        cause: Cause | None = None,
        target: str | None = None,
        effective: bool | None = None,
        levels: int | None = None,
        remove: bool = False,
        clear: MarkerKind | None = None,
    ) -> None:
        options = options_for(MarkFlash, interaction, apart=("clear",))
        if bool(clear) == bool(hex or cause or target):
            raise Invalid(t("Give a hex or a cause, or else clear the map."), ["hex:K5", "clear:gunflashes"])
        view = await self.documents(interaction).view(RULESET)
        action = Clear(what=clear) if clear else read_request(MarkFlash, options)
        await self.act(interaction, action, discreet=view.double_blind)
