"""/w40k attack: one typed profile against one typed unit."""

from typing import Literal

import discord
from discord import app_commands

from bot.rules.requests import read_request
from bot.rules.w40k import Attack
from cogs.glue.base import UmpireCog
from cogs.w40k.group import W40K

Reroll = Literal["ones", "failed", "fish"]


class Attacks(UmpireCog):
    @W40K.command(description="Roll a whole attack: hits, wounds, saves and damage")
    @app_commands.describe(
        attacks="Attacks for each model, such as 2 or D6+1",
        skill="BS or WS, such as 3+; N/A for automatic hits",
        strength="The weapon's Strength",
        toughness="The target's Toughness",
        models="How many models attack (1)",
        ap="Armour Penetration, such as -1 (0)",
        damage="Damage, such as 2 or D3 (1)",
        save="The target's armour save, such as 4+ (none)",
        wounds="Wounds of each target model (1)",
        targets="Models in the target unit",
        invuln="Invulnerable save, such as 5+",
        fnp="Feel No Pain, such as 5+",
        wounded="Wounds that one target model has already lost",
        abilities="As printed, such as Lethal Hits, Melta 2",
        situation="Such as cover, half range, stationary",
        hit_mod="Modifier to hit, such as -1",
        wound_mod="Modifier to wound, such as 1",
        reroll_hits="Hits to re-roll; fish is all but criticals",
        reroll_wounds="Wounds to re-roll; fish is all but criticals",
        edition="By default the channel's, which starts at 10",
        target="The target unit's name",
        rolled="Faces of your real dice, to use instead",
    )
    async def attack(
        self,
        interaction: discord.Interaction,
        attacks: str,
        skill: str,
        strength: int,
        toughness: int,
        models: int | None = None,
        ap: int | None = None,
        damage: str | None = None,
        save: str | None = None,
        wounds: int | None = None,
        targets: int | None = None,
        invuln: str | None = None,
        fnp: str | None = None,
        wounded: int | None = None,
        abilities: str | None = None,
        situation: str | None = None,
        hit_mod: int | None = None,
        wound_mod: int | None = None,
        reroll_hits: Reroll | None = None,
        reroll_wounds: Reroll | None = None,
        edition: Literal[8, 9, 10, 11] | None = None,
        target: str | None = None,
        rolled: str | None = None,
    ) -> None:
        options = {name: value for name, value in locals().items() if name in Attack.model_fields}
        await self.act(interaction, read_request(Attack, options), rolled=rolled)
