"""A list that is newer than the library takes some of its datasheets from another source."""

from collections.abc import Sequence

from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.input.catalogue.built_in import SOURCE
from bot.rules.w40k.input.catalogue.finding import Catalogue
from bot.rules.w40k.input.text_lists.entries import Entry
from bot.rules.w40k.input.text_lists.gear import found_gear
from bot.rules.w40k.input.text_lists.squads import read_squad
from bot.rules.w40k.input.text_lists.units import vocabulary


def best_printing(
    sheet: Datasheet, entries: Sequence[Entry], catalogue: Catalogue, *, is_sparse: bool
) -> Datasheet:
    """Another source's, if it has weapons of these entries that this one lacks, and loses none."""

    def known(printing: Datasheet) -> set[str]:
        squads = (read_squad(each, vocabulary(each, printing), is_sparse=is_sparse) for each in entries)
        items = (item for squad in squads for item in squad.items)
        return {item.name for item in items if set(found_gear(printing, item)) & set(printing.weapons)}

    others = [each for each in catalogue.printings(sheet) if each.source != sheet.source]
    own = known(sheet) if others else set()
    return next((each for each in others if known(each) > own), sheet)


def with_army_rules(
    sheets: Sequence[Datasheet | None], rules: Sequence[Ability], family: Sequence[str]
) -> list[Datasheet | None]:
    """A built-in datasheet may list no army rule. Beside those that do, it would pass for an ally's."""
    names = {each.name for each in rules}

    def listed(sheet: Datasheet) -> set[str]:
        return names.intersection(each.name for each in sheet.abilities)

    lists = [found for each in sheets if each and (found := listed(each))]
    common = tuple(Ability(name=name, kind="army") for name in sorted(names.intersection(*lists)) if lists)
    return [
        each.but(abilities=(*each.abilities, *common))
        if each and each.source.startswith(SOURCE) and each.faction in family and not listed(each)
        else each
        for each in sheets
    ]
