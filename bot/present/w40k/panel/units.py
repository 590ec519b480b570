"""Picking a unit or a side, and where a unit's action belongs on the panel."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeAlias

from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.names import of_side
from bot.rules.core import Side
from bot.rules.w40k.battle.state import Battle, Deed, UnitRef, edition_of
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import EDITIONS, Edition
from bot.text import Markup, Words, join, t

Here: TypeAlias = Situation[Battle]
UnitMove: TypeAlias = Callable[[Here, Sequence[Unit], Picks], Awaitable[Work]]
"""Builds a move for one of the units given."""


def living(here: Here, sides: Collection[Side | None], *, anywhere: bool = False) -> list[Unit]:
    """Those on the table, unless `anywhere` takes in reserves and passengers too."""
    alive = (unit for unit in here.state.units if unit.side in sides and unit.alive)
    return [unit for unit in alive if anywhere or not here.state.whereabouts(unit)]


def rules_of(here: Here, unit: Unit) -> Edition:
    return EDITIONS[edition_of(None, unit, here.context)]


def key_of(unit: Unit) -> str:
    """As the slash commands take it, too."""
    return f"{unit.side + 1}/{unit.name}"


def ref_to(unit: Unit) -> UnitRef:
    return UnitRef(name=unit.name, side=unit.side) if unit.deployed else UnitRef(name=unit.name, unit=unit)


def pick_unit(
    here: Here, picks: Picks, key: str, question: Words, units: Iterable[Unit], ticked: Collection[Deed] = ()
) -> Unit:
    """A unit that has done one of the `ticked` deeds is marked."""
    known = {key_of(unit): unit for unit in units}

    def label(unit: Unit) -> Words:
        name = of_side(unit.name, here.state.side_to_name(unit))
        size = [Markup(f"×{len(unit.alive)}")] if len(unit.models) > 1 else []
        return join(" ", [name, *size, *(["✓"] if set(ticked) & set(here.state.deeds(unit)) else [])])

    return known[picks.one(key, question, {each: label(unit) for each, unit in known.items()})]


def pick_units(
    here: Here, picks: Picks, question: Words, units: Iterable[Unit], least: int = 1
) -> list[Unit]:
    known = {key_of(unit): unit for unit in units}
    labels = {key: of_side(unit.name, here.state.side_to_name(unit)) for key, unit in known.items()}
    return [known[key] for key in picks.many("units", question, labels, (), least)]


def pick_side(picks: Picks, sides: Iterable[Side]) -> Side:
    return int(
        picks.one("side", t("For which side?"), {str(side): t("Side {n}", n=side + 1) for side in sides})
    )


def sides_due(here: Here, phase: str) -> Collection[Side | None]:
    """The player's sides for which it is this phase of their own turn. With no phases, it always is."""
    if here.context.phase is None:
        return here.context.sides
    return [here.own_side] if here.is_now(phase) else []


def unit_moves(
    here: Here,
    name: str,
    title: Words,
    build: UnitMove,
    able: Sequence[Unit],
    due: Collection[Side | None],
    spent_by: Collection[Deed],
) -> Iterator[Move]:
    """A button for the units that are `due` and have yet to act, and an entry in the menu for the rest."""
    fresh = [unit for unit in able if unit.side in due and not set(spent_by) & set(here.state.deeds(unit))]
    if fresh:
        yield Move(name, title, partial(build, here, fresh))
    if len(fresh) < len(able):
        title = t("{action}, with any unit", action=title) if fresh else title
        yield Move(f"{name} any", title, partial(build, here, able), Place.MORE)
