"""/asl fire."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.dice.sources import read_faces
from bot.rules.asl import RULESET
from bot.rules.asl.fire.attack import Fire, Preview
from bot.rules.asl.fire_order import SITUATIONS, FireOrder, Lighting
from bot.rules.asl.ift import Cowering
from bot.rules.asl.input.shots import SITUATION_WORDS, read_order
from bot.rules.asl.terrain import TERRAINS
from bot.rules.hexes.input.terrain import terrains_matching
from bot.text import Words, join
from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.options import REAL_DICE, names_matching, options_for


class FireCommands(UmpireCog):
    @ASL.command(description="Fire on the Infantry Fire Table")
    @app_commands.describe(
        firepower="Before halving or doubling",
        firer="Your hexes or units",
        target="A hex or an enemy unit",
        range="In hexes, in place of two hexes",
        normal_range="The firer's printed range",
        terrain="The target's terrain",
        tem="The target's terrain modifier",
        hindrance="Total of all hindrances",
        leader="Directing leader, such as -1 or 0",
        drm="Any other modifiers",
        morale="Of the targets: 7 7 8 leader-1",
        light="How the target is seen",
        level="Target's levels above the firer",
        concealed="The target is concealed",
        advancing="Advancing Fire",
        cowering="What doubles do to the firer",
        situation="Such as bocage, residual",
        clear_los="Overrule the map's line of sight",
        preview="Show column and DRM, with no roll",
        rolled=REAL_DICE,
    )
    async def fire(
        self,
        interaction: discord.Interaction,
        firepower: float | None = None,
        firer: str | None = None,
        target: str | None = None,
        range: int | None = None,  # noqa: A002 (the option's name)
        normal_range: int | None = None,
        terrain: str | None = None,
        tem: int | None = None,
        hindrance: int | None = None,
        leader: int | None = None,
        drm: int | None = None,
        morale: str | None = None,
        light: Lighting | None = None,
        level: int | None = None,
        concealed: bool | None = None,
        advancing: bool | None = None,
        cowering: Cowering | None = None,
        situation: str | None = None,
        clear_los: bool = False,
        preview: bool = False,
        rolled: str | None = None,
    ) -> None:
        options = options_for(FireOrder, interaction, apart=("preview",))
        documents = self.documents(interaction)
        order = read_order(options, documents.caller.answers)
        view = await documents.view(RULESET)
        if preview:
            await self.ask(interaction, Preview(order=order, view=view), private=view.double_blind)
            return
        # Being told that there are too few or too many real dice would count the unseen units.
        blind = view.double_blind and not order.morale
        checks = rolled is None or (len(read_faces(rolled)) > 2 and not blind)
        fire = Fire(order=order, checks=checks, double_blind=view.double_blind)
        await self.act(interaction, fire, rolled=rolled, discreet=view.double_blind)

    @fire.autocomplete("firer")
    @suggests
    async def _firers(self, interaction: discord.Interaction, typed: str) -> Iterable[tuple[str, str]]:
        view = await self.documents(interaction).view(RULESET)
        head, comma, last = typed.rpartition(",")
        before = f"{head}{comma} ".lstrip()
        found = names_matching((unit.name for unit in view.units), last.strip())
        return [(before + label, before + name) for label, name in found]

    @fire.autocomplete("target")
    @suggests
    async def _units_in_view(self, interaction: discord.Interaction, typed: str) -> Iterable[tuple[str, str]]:
        view = await self.documents(interaction).view(RULESET)
        return names_matching((unit.name for unit in view.units), typed)

    @fire.autocomplete("terrain")
    @suggests
    async def _terrains(self, interaction: discord.Interaction, typed: str) -> Iterable[tuple[Words, str]]:
        return [(each.title, each.typed_name) for each in terrains_matching(typed, TERRAINS)]

    @fire.autocomplete("situation")
    @suggests
    async def _situations(self, interaction: discord.Interaction, typed: str) -> Iterable[tuple[Words, str]]:
        head, comma, last = typed.rpartition(",")
        before, wanted = f"{head}{comma} ".lstrip(), SITUATION_WORDS.containing(last)
        return [
            (join("", [before, title]), before + name) for name, title in SITUATIONS.items() if name in wanted
        ]
