"""/w40k shoot and /w40k fight: one unit attacks another."""

import discord
from discord import app_commands

from bot.rules.requests import read_request
from bot.rules.w40k.combat.shoot_or_fight import ShootOrFight
from bot.rules.w40k.combat.use_stratagem import FireOverwatch
from bot.rules.w40k.editions import EditionNumber
from cogs.glue.base import UmpireCog
from cogs.glue.options import REAL_DICE, options_for
from cogs.w40k.group import W40K
from cogs.w40k.unit_options import RULESET, enemy_units, own_units, unit_ref

_described = app_commands.describe(
    unit="Your unit",
    target="A unit, or 10x T4 4+ W2",
    weapons="Such as 5 bolt rifle; no krak",
    changes="Such as +1 to hit, S+1, 5++",
    situation="Such as cover, charged",
    step_by_step="Pause after each roll",
    edition="By default the list's",
    opponent="Who defends, outside a game",
    rolled=REAL_DICE,
)
_completed = app_commands.autocomplete(unit=own_units, target=enemy_units)


class ShootingAndFighting(UmpireCog):
    @W40K.command(description="One unit shoots another")
    @_described
    @app_commands.describe(overwatch="Hit only on a 6")
    @_completed
    async def shoot(
        self,
        interaction: discord.Interaction,
        unit: str,
        target: str,
        weapons: str | None = None,
        changes: str | None = None,
        situation: str | None = None,
        overwatch: bool = False,
        step_by_step: bool = False,
        edition: EditionNumber | None = None,
        opponent: discord.User | None = None,
        rolled: str | None = None,
    ) -> None:
        await self._attack(interaction, rolled, opponent, melee=False)

    @W40K.command(description="One unit fights another")
    @_described
    @_completed
    async def fight(
        self,
        interaction: discord.Interaction,
        unit: str,
        target: str,
        weapons: str | None = None,
        changes: str | None = None,
        situation: str | None = None,
        step_by_step: bool = False,
        edition: EditionNumber | None = None,
        opponent: discord.User | None = None,
        rolled: str | None = None,
    ) -> None:
        await self._attack(interaction, rolled, opponent, melee=True)

    async def _attack(
        self,
        interaction: discord.Interaction,
        rolled: str | None,
        opponent: discord.User | None,
        *,
        melee: bool,
    ) -> None:
        options = options_for(ShootOrFight, interaction)
        options |= {
            "unit": await unit_ref(self, interaction, options["unit"], own=True, fighting=True),
            "target": await unit_ref(self, interaction, options["target"], own=False, fighting=True),
            "melee": melee,
            "at_once": rolled is not None,
        }
        attack = read_request(ShootOrFight, options)
        is_paid_for = attack.overwatch and (await self.documents(interaction).context(RULESET)).phase
        action = FireOverwatch(attack=attack) if is_paid_for else attack
        await self.act(interaction, action, rolled=rolled, opponent=opponent)
