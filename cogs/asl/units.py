"""/asl place, visible and view."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.lexicon.names import matching
from bot.rules.asl import RULESET
from bot.rules.asl.counters import Place
from bot.rules.asl.pieces import CounterType
from bot.rules.asl.sight_queries import FieldOfViewQuery, VisibilityQuery
from bot.rules.asl.visibility import Vehicle
from bot.rules.hexes.input.units import label
from bot.rules.requests import read_request
from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.options import options_for


@suggests
async def known_units(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    view = await cog.documents(interaction).view(RULESET)
    return [(label(view, unit), unit.name) for unit in matching(typed, view.units, lambda unit: unit.name)]


class UnitCommands(UmpireCog):
    @ASL.command(description="Place, move, change or remove units")
    @app_commands.describe(
        unit="Such as 9-1, 2x 4-6-7, MMG",
        hex="One hex, or one for each",
        type="What it is (squad)",
        morale="Its morale level",
        broken="It is broken",
        pinned="It is pinned",
        concealed="It is concealed",
        moving="A vehicle that is not stopped",
        buttoned_up="The vehicle is BU",
        expose="Show it to the enemy anyway",
        remove="Take it off the map",
        side="If not your own",
    )
    @app_commands.autocomplete(unit=known_units)
    async def place(
        self,
        interaction: discord.Interaction,
        unit: str,
        hex: str | None = None,  # noqa: A002 (the name of the option)
        type: CounterType | None = None,  # noqa: A002 (the name of the option)
        morale: int | None = None,
        broken: bool | None = None,
        pinned: bool | None = None,
        concealed: bool | None = None,
        moving: bool | None = None,
        buttoned_up: bool | None = None,
        expose: bool | None = None,
        remove: bool = False,
        side: Literal[1, 2] | None = None,
    ) -> None:
        options = options_for(Place, interaction, apart=("expose",))
        view = await self.documents(interaction).view(RULESET)
        action = read_request(Place, options | {"exposed": expose})
        await self.act(interaction, action, discreet=view.double_blind)

    @ASL.command(description="Can I see him?")
    @app_commands.describe(
        viewer="A hex or a unit",
        target="A hex or a unit",
        range="In hexes, instead",
        nvr="If not the channel's",
        gunflash="The target shows a gunflash",
        moving_vehicle="The target is one",
        buttoned_up="The viewer is BU",
        viewer_lit="The viewer is illuminated",
        target_lit="The target is illuminated",
        factory="Wholly inside a factory",
        clear_los="Overrule the map's line of sight",
    )
    @app_commands.autocomplete(viewer=known_units, target=known_units)
    async def visible(
        self,
        interaction: discord.Interaction,
        viewer: str | None = None,
        target: str | None = None,
        range: int | None = None,  # noqa: A002 (the name of the option)
        nvr: int | None = None,
        gunflash: bool | None = None,
        moving_vehicle: Vehicle | None = None,
        buttoned_up: bool | None = None,
        viewer_lit: bool | None = None,
        target_lit: bool | None = None,
        factory: bool | None = None,
        clear_los: bool | None = None,
    ) -> None:
        options = options_for(VisibilityQuery, interaction)
        await self._look(interaction, VisibilityQuery, options)

    @ASL.command(description="Map all that can be seen")
    @app_commands.describe(viewer="A hex or a unit (your whole side)")
    @app_commands.autocomplete(viewer=known_units)
    async def view(self, interaction: discord.Interaction, viewer: str | None = None) -> None:
        await self._look(interaction, FieldOfViewQuery, {"viewer": viewer})

    async def _look(
        self,
        interaction: discord.Interaction,
        query: type[VisibilityQuery] | type[FieldOfViewQuery],
        options: dict[str, Any],
    ) -> None:
        view = await self.documents(interaction).view(RULESET)
        await self.ask(interaction, read_request(query, options | {"view": view}), private=view.double_blind)
