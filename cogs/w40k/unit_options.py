"""Options that name a unit: one in the game, a saved one, a sample, a datasheet's, or one typed out."""

import asyncio

import discord

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.names import Fit, best, matching
from bot.lexicon.spelling import folded
from bot.play.engine.documents import Documents
from bot.play.engine.worker import in_worker
from bot.present.w40k.armies import saved_armies
from bot.rules.w40k.army.by_name import army_by_name, datasheet_fit, suggestions, with_army_rules
from bot.rules.w40k.army.samples import samples
from bot.rules.w40k.battle.state import Battle, UnitRef
from bot.rules.w40k.datasheets.units import Army, Unit
from bot.rules.w40k.input.catalogue.built_in import is_ready
from bot.rules.w40k.input.catalogue.spelling import key
from bot.rules.w40k.input.clauses import EXAMPLES
from bot.rules.w40k.input.figures import has_figures
from bot.rules.w40k.input.names import closest, named, quoted
from bot.rules.w40k.input.units import read_unit
from bot.text import t
from cogs.glue.base import UmpireCog, suggests
from cogs.glue.sending.messages import MAX_OPTION

RULESET = "w40k"
SECONDS_TO_SUGGEST = 1.0
"""The first use on a machine builds the index of datasheets, and autocomplete does not wait for that."""


@frozen
class Known:
    """A unit that a player can name. It has an `army` unless it is in the game."""

    unit: Unit
    army: Army | None = None
    is_from_datasheet: bool = False
    """Then its army is its faction."""

    @property
    def army_name(self) -> str:
        return self.army.name if self.army else str(self.unit.side + 1)

    @property
    def full_name(self) -> str:
        return f"{self.army_name}/{self.unit.name}"[:MAX_OPTION]

    @property
    def label(self) -> str:
        size = f"{self.unit.name} ×{len(self.unit.alive)}"
        return f"{size} · {self.army.name}" if self.army else size


async def battle_here(documents: Documents) -> Battle:
    return await documents.load(Battle, documents.caller.channel)


async def _shelves(documents: Documents, *, own: bool) -> list[list[Known]]:
    """Where to look, in order: the side expected, the other, saved armies, samples."""
    battle, context = await battle_here(documents), await documents.context(RULESET)
    first = (context.side or 0) if own else 1 - (context.side or 0)
    sides = [[Known(unit) for unit in battle.units if unit.side == side] for side in (first, 1 - first)]
    kept = [
        [Known(unit.but(edition=unit.edition or army.edition), army) for army in each for unit in army.units]
        for each in (await saved_armies(documents), samples())
    ]
    return sides + kept


def _in_army(shelves: list[list[Known]], typed: str) -> tuple[list[list[Known]], str]:
    """`Orks/Boyz` and `2/Boyz` leave only that army's units, and the rest of the name."""
    army, _, name = typed.partition("/")
    if not name:
        return shelves, typed
    everything = [each for shelf in shelves for each in shelf]
    # A name may have a slash of its own, or have been cut to fit an option.
    if exact := [each for each in everything if folded(each.full_name) == folded(typed)]:
        return [[each for each in shelf if each in exact] for shelf in shelves], exact[0].unit.name
    fit, armies = best(army, {each.army_name for each in everything})
    if fit > Fit.PART or best(typed, everything, names=_name)[0] <= Fit.WHOLE:
        return shelves, typed
    return [[each for each in shelf if each.army_name in armies] for shelf in shelves], name


def _name(known: Known) -> list[str]:
    return [known.unit.name]


async def units_meant(
    documents: Documents, typed: str, *, own: bool, fighting: bool = False
) -> tuple[str, list[Known]]:
    """The name without its army, and the units that it fits best.

    A whole name comes before part of one, but the game's units come before any that are not in it.
    A player who is `fighting` somebody else can mean only one side's unit, so any fit there comes first.
    """
    shelves, name = _in_army(await _shelves(documents, own=own), typed)
    near, far, saved, sample = fits = [closest(name, shelf, _name) for shelf in shelves]
    is_opposed = fighting and len((await documents.context(RULESET)).sides) == 1
    # `T4 4+` is a unit of its own, and not short for Termagants 4.
    part = Fit.WORDS if has_figures(name) else Fit.PART
    order = [(near, part if is_opposed else Fit.WHOLE), (far, Fit.WHOLE), (near, part), (far, part)]
    order += [(shelf, loosest) for loosest in (Fit.WHOLE, part) for shelf in (saved, sample)]
    order += [(shelf, Fit.TYPO) for shelf in fits if part is Fit.PART]
    return name, next((found for (fit, found), loosest in order if fit <= loosest), [])


async def find_unit(
    documents: Documents, typed: str, *, own: bool, fighting: bool = False, edition: int | None = None
) -> Known | None:
    """A datasheet's whole name comes before a saved or sample unit that is only like it."""
    name, found = await units_meant(documents, typed, own=own, fighting=fighting)
    is_own = any(not each.army or key(each.unit.name).startswith(key(name)) for each in found)
    loosest = Fit.WHOLE if found else Fit.TYPO
    if not is_own and (
        listed := await from_datasheet(documents, typed, own=own, edition=edition, loosest=loosest)
    ):
        return listed
    return named(name, found, documents.caller.answers, _name, label=lambda each: each.label)


async def from_datasheet(
    documents: Documents, typed: str, *, own: bool, edition: int | None = None, loosest: Fit = Fit.TYPO
) -> Known | None:
    """In the edition of the game, and of the side's faction if several share the name."""
    battle, context = await battle_here(documents), await documents.context(RULESET)
    if has_figures(typed) or await asyncio.to_thread(datasheet_fit, context.library, typed) > loosest:
        return None
    edition = edition or next((unit.edition for unit in battle.units if unit.edition), None)
    faction = battle.army_rules[(context.side or 0) if own else 1 - (context.side or 0)].faction
    army = await in_worker(army_by_name, context.library, typed, edition, context.answers, faction)
    return Known(army.units[0], army, is_from_datasheet=True) if army else None


def unknown_unit(typed: str) -> Invalid:
    cause = t("I know no unit called {name}. Pick one from the list, or type it out.", name=quoted(typed))
    return Invalid(cause, ["/w40k army", *EXAMPLES])


async def unit_ref(
    cog: UmpireCog, interaction: discord.Interaction, typed: str, *, own: bool, fighting: bool = False
) -> UnitRef:
    documents = cog.documents(interaction)
    edition = interaction.namespace.edition
    if known := await find_unit(documents, typed, own=own, fighting=fighting, edition=edition):
        unit = known.unit
        if known.army:
            army = None if known.is_from_datasheet else known.army.name
            return UnitRef(name=unit.name, unit=with_army_rules(unit, known.army), army=army)
        return UnitRef(name=unit.name, side=unit.side)
    if not has_figures(typed):
        raise unknown_unit(typed)
    unit = read_unit(typed, documents.caller.answers)
    return UnitRef(name=unit.name, unit=unit)


def _choices(offered: list[Known], typed: str) -> list[tuple[str, str]]:
    found = matching(typed, offered, lambda each: (each.unit.name, each.full_name))
    return [(each.label, each.full_name) for each in found]


async def _datasheets(documents: Documents, typed: str) -> list[tuple[str, str]]:
    if not typed.strip() or not await asyncio.to_thread(is_ready, SECONDS_TO_SUGGEST):
        return []
    return await asyncio.to_thread(suggestions, (await documents.context(RULESET)).library, typed)


async def _fighting(documents: Documents, typed: str, *, own: bool) -> list[tuple[str, str]]:
    side, _, saved, sample = await _shelves(documents, own=own)
    found = _choices([each for each in side or saved + sample if each.unit.alive], typed)
    return found if side else found + await _datasheets(documents, typed)


@suggests
async def own_units(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    return await _fighting(cog.documents(interaction), typed, own=True)


@suggests
async def enemy_units(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    return await _fighting(cog.documents(interaction), typed, own=False)


@suggests
async def any_units(cog: UmpireCog, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
    documents = cog.documents(interaction)
    offered = [each for shelf in await _shelves(documents, own=True) for each in shelf]
    return _choices(offered, typed) + await _datasheets(documents, typed)
