"""/w40k army, unit and cp."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.lexicon.names import MAX_OFFERED, Fit, best, pick
from bot.lexicon.spelling import folded
from bot.play.engine.documents import Documents
from bot.play.engine.referee import Result
from bot.play.engine.table import SIDES
from bot.play.saved.units import Forget, Save, Saved, saved_names
from bot.present.results import steps_reply
from bot.present.w40k.armies import army_reply, datasheet_reply, library_reply, saved_armies, unit_reply
from bot.present.w40k.army_actions import battle_reply, points_reply
from bot.questions import Choice, ask
from bot.rules.w40k.army.amendments import Amended, Amendment
from bot.rules.w40k.army.by_name import recruit
from bot.rules.w40k.army.samples import samples
from bot.rules.w40k.battle.army_actions import Amend, ChangePoints, Deploy, GiveOrders, Withdraw, in_edition
from bot.rules.w40k.battle.upkeep import edition_in_play
from bot.rules.w40k.datasheets.units import Army
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.figures import has_figures
from bot.rules.w40k.input.names import quoted
from bot.rules.w40k.input.options import MAX_TEXT
from bot.rules.w40k.input.units import read_unit
from bot.text import join, t
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.options import names_matching, options_for
from cogs.glue.sending.conversation import patiently, send
from cogs.w40k.group import W40K
from cogs.w40k.unit_options import (
    RULESET,
    any_units,
    battle_here,
    find_unit,
    from_datasheet,
    units_meant,
    unknown_unit,
)

BY_HAND = "My army"
Number = app_commands.Range[int, 1, 999]


async def save_army(cog: UmpireCog, interaction: discord.Interaction, army: Army) -> Result:
    command = Save(ruleset=RULESET, things=(Saved(name=army.name, thing=army),))
    return await cog.perform(interaction, command, private=True)


async def _army_named(documents: Documents, typed: str) -> Army:
    """A saved army comes before a sample that fits as well."""
    saved, answers = await saved_armies(documents), documents.caller.answers
    if not (army := pick(typed, saved, samples(), answers=answers, names=lambda army: army.name)):
        cause = t("{name} does not name one of your armies.", name=quoted(typed))
        raise Invalid(cause, (await _army_names(documents))[:8])
    return army


def _existing_or_new(name: str, saved: list[Army]) -> Army:
    """Part of a name will not do here, since any other name begins a new army."""
    fit, found = best(name, saved, samples(), names=lambda army: army.name)
    return found[0] if fit <= Fit.WHOLE else Army(name=" ".join(name.split()), units=())


async def _army_names(documents: Documents) -> list[str]:
    return [*await saved_names(documents, RULESET), *(army.name for army in samples())]


@suggests
async def _armies(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    return names_matching(await _army_names(cog.documents(interaction)), typed)


@suggests
async def _comrades(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    """The others in the army of the unit already named, characters first."""
    documents = cog.documents(interaction)
    _, found = await units_meant(documents, interaction.namespace.unit or "", own=True)
    if len(found) != 1:
        return []
    (known,) = found
    units = known.army.units if known.army else (await battle_here(documents)).units
    others = [unit for unit in units if unit.side == known.unit.side and unit.name != known.unit.name]
    others.sort(key=lambda unit: not any(model.character for model in unit.models))
    return names_matching((unit.name for unit in others), typed)


class Armies(UmpireCog):
    @W40K.command(description="List, show, deploy or forget armies")
    @app_commands.describe(
        show="An army to show",
        deploy="An army to put in this game",
        forget="A saved army to delete",
        withdraw="Take your units out of the game",
        orders="Take suggested allocations",
        enemy="For the other side, if empty",
    )
    @app_commands.autocomplete(show=_armies, deploy=_armies, forget=_armies)
    async def army(
        self,
        interaction: discord.Interaction,
        show: str = "",
        deploy: str = "",
        forget: str = "",
        withdraw: bool = False,
        orders: bool | None = None,
        enemy: bool = False,
    ) -> None:
        documents = self.documents(interaction)
        if sum(map(bool, (show, deploy, forget, withdraw, orders is not None))) > 1:
            raise Invalid(t("Do one of these at a time."), ["/w40k army show:Sample Wardens"])
        if enemy and not (show or deploy or forget or withdraw or orders is not None):
            # The list's menu would deploy for the caller's own side.
            names = {name: name for name in (await _army_names(documents))[-MAX_OFFERED:]}
            cause = t("Name the army to deploy for the other side.")
            deploy = ask(documents.caller.answers, cause, Choice("army", t("Which one?"), names))
        if deploy:
            await self.act(interaction, Deploy(army=await _army_named(documents, deploy), enemy=enemy))
        elif forget:
            saved = await saved_names(documents, RULESET)
            name = pick(forget, saved, answers=documents.caller.answers, sure=Fit.WHOLE)
            await self.command(interaction, Forget(ruleset=RULESET, names=(name or forget,)))
        elif withdraw:
            await self.act(interaction, Withdraw(enemy=enemy))
        elif orders is not None:
            await self.act(interaction, GiveOrders(allocates=orders), discreet=True)
        else:
            await self._show_armies(interaction, show)

    async def _show_armies(self, interaction: discord.Interaction, name: str) -> None:
        documents = self.documents(interaction)
        context = await documents.context(RULESET)
        edition, may_deploy = EDITION.of(context), context.side is not None
        if name:
            await send(
                interaction, army_reply(await _army_named(documents, name), edition, may_deploy=may_deploy)
            )
            return
        saved = await patiently(interaction, saved_armies(documents), private=True)
        battle, game = await battle_here(documents), (await documents.table()).game
        if game and battle.units:
            names = ([player.name for player in game.players(side)] for side in SIDES)
            players = [join(", ", each or [t("Nobody")]) for each in names]
            await send(interaction, battle_reply(battle, players, edition_in_play(battle, context)))
        if not any(unit.side == context.side for unit in battle.units) or saved:
            await send(interaction, library_reply(saved, edition, may_deploy=may_deploy))

    @on_click("w40k-deploy")
    async def deploy_picked(self, interaction: discord.Interaction, click: Click) -> None:
        name = click.values[0] if click.values else ":".join(click.arguments)
        await self.act(interaction, Deploy(army=await _army_named(self.documents(interaction), name)))

    @W40K.command(description="Show, enter or change a unit")
    @app_commands.describe(
        unit="A name, or Boyz = 10x T5 5+ W1",
        change="Such as 19x Boy; Nob W3",
        attach="A leader to join it",
        detach="A leader to leave it",
        damage="Wounds to lose",
        heal="Wounds to regain",
        revive="Models to return",
        model="Which model, if it matters",
        effect="A name; alone, removes it",
        changes="The effect, such as +1 to hit",
        lasts="How long (phase)",
        army="Saved army for a typed unit",
    )
    @app_commands.autocomplete(unit=any_units, attach=_comrades, army=_armies)
    async def unit(
        self,
        interaction: discord.Interaction,
        unit: str,
        change: str | None = None,
        attach: str | None = None,
        detach: str | None = None,
        damage: Number | None = None,
        heal: Number | None = None,
        revive: Number | None = None,
        model: str | None = None,
        effect: str | None = None,
        changes: app_commands.Range[str, 1, MAX_TEXT] | None = None,
        lasts: Literal["phase", "turn", "game"] | None = None,
        army: str = "",
    ) -> None:
        options = options_for(Amendment, interaction, apart=("unit", "army"))
        given = {name: value for name, value in options.items() if value}
        amendment, documents = Amendment(**given), self.documents(interaction)
        context = await documents.context(RULESET)
        known = await find_unit(documents, f"{army}/{unit}" if army else unit, own=True)
        if army and (not known or known.is_from_datasheet):
            known = await from_datasheet(documents, unit, own=True)
        if known and known.army and known.is_from_datasheet:
            await self._from_datasheet(interaction, known.army, amendment, army)
        elif known and not given:
            await send(interaction, unit_reply(known.unit, EDITION.of(context)))
        elif known and known.army:
            await self._amend_saved(interaction, known.army, known.unit.name, amendment)
        elif known:
            await self.act(
                interaction, Amend(name=known.unit.name, side=known.unit.side, amendment=amendment)
            )
        elif has_figures(unit):
            await self._enter(interaction, amendment.but(typed=unit), army)
        else:
            raise unknown_unit(unit)

    async def _from_datasheet(
        self, interaction: discord.Interaction, named: Army, amendment: Amendment, army_name: str
    ) -> None:
        """It is only shown, unless there is an army to put it in or a change to make on the way."""
        if army_name or amendment.change or amendment.attach:
            await self._recruit(interaction, named, amendment, army_name)
        elif amendment != Amendment():
            raise unknown_unit(named.units[0].name)
        else:
            await send(interaction, datasheet_reply(named))

    @on_click("w40k-add")
    async def add_shown(self, interaction: discord.Interaction, click: Click) -> None:
        typed = ":".join(click.arguments)
        known = await from_datasheet(self.documents(interaction), typed, own=True)
        if not known or not known.army:
            raise unknown_unit(typed)
        await self._recruit(interaction, known.army, Amendment(), "")

    async def _recruit(
        self, interaction: discord.Interaction, named: Army, amendment: Amendment, army_name: str
    ) -> None:
        documents = self.documents(interaction)
        side = (await documents.context(RULESET)).side
        if side is not None and not army_name:
            battle = await battle_here(documents)
            unit = recruit(named, battle.army(side), battle.army_rules[side])
            await self.act(interaction, Amend(name=unit.name, side=side, amendment=amendment.but(unit=unit)))
            return
        army = _existing_or_new(army_name or BY_HAND, await saved_armies(documents))
        unit = recruit(named, army.units, army.rules)
        army = army if army.units else army.but(edition=unit.edition)
        await self._amend_saved(interaction, army, unit.name, amendment.but(unit=unit))

    async def _enter(self, interaction: discord.Interaction, amendment: Amendment, army_name: str) -> None:
        """Into the army named, else the game, else the only saved army with a unit of that name."""
        documents = self.documents(interaction)
        name = read_unit(amendment.typed, documents.caller.answers).name
        side = (await documents.context(RULESET)).side
        if side is not None and not army_name:
            await self.act(interaction, Amend(name=name, side=side, amendment=amendment))
            return
        saved = await saved_armies(documents)
        holders = [each for each in saved if any(folded(unit.name) == folded(name) for unit in each.units)]
        wanted = " ".join(army_name.split()) or (holders[0].name if len(holders) == 1 else BY_HAND)
        await self._amend_saved(interaction, _existing_or_new(wanted, saved), name, amendment)

    async def _amend_saved(
        self, interaction: discord.Interaction, army: Army, name: str, amendment: Amendment
    ) -> None:
        context = await self.documents(interaction).context(RULESET)
        edition = army.edition or EDITION.of(context)
        units = in_edition(amendment.applied(army.units, name, context.answers), army.edition)
        step = Amended.between(in_edition(army.units, army.edition), units, edition)
        unread = tuple(each for each in army.unread if folded(each) != folded(name))
        await save_army(self, interaction, army.but(units=units, unread=unread))
        reply = steps_reply([step], t("saved in {army}", army=army.name))
        await send(interaction, replace(reply, private=True))

    @W40K.command(description="Show or change command points")
    @app_commands.describe(change="Such as 1 or -2", enemy="For the other side, if empty")
    async def cp(
        self,
        interaction: discord.Interaction,
        change: app_commands.Range[int, -99, 99] = 0,
        enemy: bool = False,
    ) -> None:
        documents = self.documents(interaction)
        battle, context = await battle_here(documents), await documents.context(RULESET)
        if change or not context.in_game:
            await self.act(interaction, ChangePoints(change=change, enemy=enemy))
        else:
            await send(interaction, points_reply(battle, edition_in_play(battle, context)))
