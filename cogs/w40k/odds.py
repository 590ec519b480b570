"""/w40k odds: a typed profile, or a unit's whole volley."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.questions import Typed, ask
from bot.rules.requests import read_request
from bot.rules.w40k import AttackOdds
from bot.rules.w40k.combat.volley_odds import UnitOdds, typed_target
from bot.rules.w40k.datasheets.profiles import Reroll
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EditionNumber
from bot.rules.w40k.input.figures import has_figures
from bot.rules.w40k.input.missing import missing_figures, with_save_meant
from bot.rules.w40k.input.options import TargetOptions
from bot.text import Code, t
from cogs.glue.base import UmpireCog
from cogs.glue.options import options_for
from cogs.w40k.attack import OPTIONS
from cogs.w40k.group import W40K
from cogs.w40k.unit_options import battle_here, enemy_units, own_units, unit_ref, units_meant

PROFILE = ("attacks", "skill", "strength", "models", "ap", "damage")
DEFENCES = ("toughness", "save", "invuln", "fnp", "wounds", "targets", "wounded")
EXAMPLES = (
    "/w40k odds attacks:10 skill:3+ strength:4 toughness:4",
    "/w40k odds unit:Warden Squad target:Dust Riders",
)


class Odds(UmpireCog):
    @W40K.command(description="The odds of an attack, with a chart")
    @app_commands.describe(**OPTIONS, unit="A unit, for its whole volley", weapons="Which of its weapons")
    @app_commands.autocomplete(unit=own_units, target=enemy_units)
    async def odds(
        self,
        interaction: discord.Interaction,
        unit: str | None = None,
        target: str | None = None,
        weapons: str | None = None,
        attacks: str | None = None,
        skill: str | None = None,
        strength: int | None = None,
        toughness: int | None = None,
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
        edition: EditionNumber | None = None,
    ) -> None:
        options = options_for(AttackOdds, interaction, apart=("unit", "weapons"))
        given = {name: value for name, value in options.items() if value is not None}
        answers = self.documents(interaction).caller.answers
        given = with_save_meant(given, answers)
        if unit is None:
            if weapons or not given.keys() & {*PROFILE, *DEFENCES}:
                raise Invalid(t("Name a unit, or type a weapon's profile."), EXAMPLES)
            given |= missing_figures(given, answers, EXAMPLES[0])
            await self.ask(interaction, read_request(AttackOdds, given))
            return
        if clash := next((name for name in PROFILE if name in given), None):
            raise Invalid(t("A unit has its own weapons, so leave out {name}.", name=Code(clash)), EXAMPLES)
        query = {
            "attacker": await self._unit_for_odds(interaction, unit, own=True),
            "target": await self._target_for_odds(interaction, given),
            "weapons": weapons,
            "battle": await battle_here(self.documents(interaction)),
        }
        shared = {name: value for name, value in given.items() if name not in TargetOptions.model_fields}
        await self.ask(interaction, read_request(UnitOdds, query | shared | {"situation": situation}))

    async def _unit_for_odds(self, interaction: discord.Interaction, typed: str, *, own: bool) -> Unit:
        ref = await unit_ref(self, interaction, typed, own=own)
        return (await battle_here(self.documents(interaction))).unit(ref, 0 if own else 1)

    async def _target_for_odds(self, interaction: discord.Interaction, given: Mapping[str, Any]) -> Unit:
        documents = self.documents(interaction)
        answers, name = documents.caller.answers, given.get("target", "")
        if not given.keys() & set(DEFENCES):
            cause = t("Name a target unit, or give its {name}.", name=Code("toughness"))
            question = Typed("target", t("Target"), str, t("A unit, or 10x T4 4+ W2"))
            return await self._unit_for_odds(interaction, name or ask(answers, cause, question), own=False)
        if "toughness" not in given and (
            has_figures(name) or (await units_meant(documents, name, own=False))[1]
        ):
            cause = t("Name a target unit alone, or type its values with {name}.", name=Code("toughness"))
            raise Invalid(cause, [EXAMPLES[1], "/w40k odds unit:Warden Squad toughness:5 save:3+"])
        options = {option: given.get(option) for option in (*DEFENCES, "target")}
        options |= missing_figures(given, answers, "toughness:4", ["toughness"])
        return typed_target(read_request(TargetOptions, options))
