"""/w40k ability."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.play.engine.documents import Documents
from bot.play.saved.units import all_saved, amend
from bot.present.results import steps_reply
from bot.present.w40k.abilities import abilities_reply
from bot.rules.w40k.abilities.actions import AmendAbility, MarkUnit
from bot.rules.w40k.abilities.amending import AbilityAmendment, Helps, typed_effects
from bot.rules.w40k.abilities.holders import Held, held_by
from bot.rules.w40k.battle.state import UnitRef
from bot.rules.w40k.datasheets.units import Army
from bot.rules.w40k.input.changes import clarified_changes
from bot.rules.w40k.input.names import named, quoted
from bot.rules.w40k.input.options import MAX_TEXT
from bot.text import t
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.options import names_matching
from cogs.glue.sending.conversation import send
from cogs.w40k.armies import save_army
from cogs.w40k.group import W40K
from cogs.w40k.unit_options import (
    RULESET,
    Known,
    any_units,
    battle_here,
    find_unit,
    unit_ref,
    units_meant,
    unknown_unit,
)


async def _held(documents: Documents, known: Known) -> list[Held]:
    rules = known.army.rules.abilities if known.army else ()
    return held_by(known.unit.but(printed=(*known.unit.printed, *rules)), await battle_here(documents))


@suggests
async def _abilities(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    documents = cog.documents(interaction)
    _, found = await units_meant(documents, interaction.namespace.unit or "", own=True)
    held = await _held(documents, found[0]) if found else []
    return names_matching(dict.fromkeys(each.name for each in held), typed)


class Abilities(UmpireCog):
    @W40K.command(description="Show, use or correct an ability")
    @app_commands.describe(
        unit="Your unit",
        ability="Which of its abilities",
        mark="The unit that it selects",
        on="Whether to apply it",
        changes="Such as +1 to hit, S+1, 5++",
        helps="Who gets those changes",
        always="Or only when ticked",
    )
    @app_commands.autocomplete(unit=any_units, ability=_abilities, mark=any_units)
    async def ability(
        self,
        interaction: discord.Interaction,
        unit: str,
        ability: str = "",
        mark: str = "",
        on: bool | None = None,
        changes: app_commands.Range[str, 1, MAX_TEXT] | None = None,
        helps: Helps = "unit",
        always: bool = True,
    ) -> None:
        documents = self.documents(interaction)
        answers = documents.caller.answers
        if not (known := await find_unit(documents, unit, own=True)):
            raise Invalid(unknown_unit(unit).cause, ["/w40k army"])
        abilities, wanted = await _held(documents, known), bool(mark or changes or on is not None)
        if not (ability or wanted):
            await send(interaction, abilities_reply(known.unit, abilities))
            return
        if not (held := named(ability, abilities, answers, lambda each: [each.name]) if ability else None):
            cause = t("{unit} has no ability called {name}.", unit=known.unit.name, name=quoted(ability))
            raise Invalid(cause, [f"ability:{each.name}" for each in abilities[:8]])
        if not wanted:
            await send(interaction, abilities_reply(known.unit, [held]))
        elif mark and (changes or on is not None):
            raise Invalid(t("Do one of these at a time."))
        elif mark:
            marked = await unit_ref(self, interaction, mark, own=False)
            holder = UnitRef(name=known.unit.name, side=known.unit.side)
            await self.act(interaction, MarkUnit(unit=holder, ability=held.name, marked=marked))
        else:
            clear = clarified_changes(changes or "", answers, [each.title for each in known.unit.profiles])
            effects = typed_effects(clear, helps, known.unit, always=always) if clear else None
            amendment = AbilityAmendment(name=held.name, is_off=on is False, effects=effects)
            await self._amend(
                interaction, known, AmendAbility(side=known.unit.side, amendment=amendment, changes=clear)
            )

    async def _amend(self, interaction: discord.Interaction, known: Known, action: AmendAbility) -> None:
        """An effect is kept in every saved army that has the ability. A switch is for this army alone."""
        documents, amendment = self.documents(interaction), action.amendment
        if known.army:
            await save_army(self, interaction, amendment.of_army(known.army))
            reply = steps_reply([action.step()], t("saved in {army}", army=known.army.name))
            await send(interaction, replace(reply, private=True))
        else:
            await self.act(interaction, action)
        for saved in await all_saved(documents, RULESET) if amendment.effects else ():
            if isinstance(saved.thing, Army) and (army := amendment.of_army(saved.thing)) != saved.thing:
                await amend(self.referee, documents.caller, RULESET, saved, army)
