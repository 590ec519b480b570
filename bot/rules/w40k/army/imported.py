"""The leaders of an army that has been read from a list."""

from collections.abc import Iterable

from bot.rules.library import Library
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Army, Unit
from bot.rules.w40k.input.catalogue.finding import catalogue
from bot.rules.w40k.input.catalogue.mustering import may_lead


def with_leaders(army: Army, joins: Iterable[tuple[str, str]]) -> Army:
    """Each pair names a leader and the unit that it joins."""
    units = {unit.name: unit for unit in army.units}
    for leader, bodyguard in joins:
        if leader in units and bodyguard in units:
            units[bodyguard] = attach(units[bodyguard], units.pop(leader))
    return army.but(units=tuple(units.values()))


def possible_joins(army: Army, library: Library) -> list[tuple[str, str]]:
    """Each free leader with each unit that its datasheet lets it join, those with no leader first."""
    known = catalogue(library)

    def datasheets(unit: Unit) -> list[Datasheet]:
        return known.called(unit.name.rstrip("0123456789 "), army.rules.faction, army.edition)

    sheets = [(unit, sheet) for unit in army.units for sheet in datasheets(unit)]
    pairs = (
        (leader.name, unit.name)
        for unit, theirs in sorted(sheets, key=lambda pair: bool(pair[0].parts))
        for leader, own in sheets
        if leader is not unit and not leader.parts and may_lead(own, theirs)
    )
    return list(dict.fromkeys(pairs))
