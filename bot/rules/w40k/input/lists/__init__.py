"""Army lists: BattleScribe's and New Recruit's files for 8th to 11th edition, and lists as text."""

import re
from collections.abc import Sequence
from typing import Any

from bot.errors import Invalid
from bot.lexicon.files import is_workbook
from bot.questions import NO_ANSWERS, Answers
from bot.rules.library import NO_LIBRARY, Library
from bot.rules.w40k.datasheets.units import Army, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.catalogue.finding import catalogue
from bot.rules.w40k.input.lists.abilities import with_army_rules
from bot.rules.w40k.input.lists.datasheets import read_unit
from bot.rules.w40k.input.lists.formats import not_a_list, read_roster
from bot.rules.w40k.input.lists.squads import joins
from bot.rules.w40k.input.lists.tree import Selection, text_of, top_selections
from bot.rules.w40k.input.options import MAX_NAME
from bot.rules.w40k.input.text_lists.armies import read_army
from bot.rules.w40k.input.text_lists.entries import read_outline
from bot.rules.w40k.input.text_lists.listing import Listing, Row, require_few_units, unused_name
from bot.text import t


def read_list(content: bytes, locale: str = "en") -> Army:
    """With every leader a unit of its own."""
    return read_listing(content, locale).army


def roster_outline(content: bytes, locale: str) -> str | None:
    """The units in a list builder's own file. None for text or a workbook."""
    roster = "" if is_workbook(content) else read_roster(content, locale)
    if isinstance(roster, str):
        return None
    army = _from_roster(roster).army
    return "\n".join([army.name, *(f"{len(unit.models)}× {unit.name}" for unit in army.units), *army.unread])


def read_listing(
    content: bytes, locale: str = "en", library: Library = NO_LIBRARY, answers: Answers = NO_ANSWERS
) -> Listing:
    roster = read_roster(content, locale)
    if not isinstance(roster, str):
        return _from_roster(roster)
    outline = read_outline(roster)
    if not outline.entries:
        raise not_a_list()
    return read_army(outline, catalogue(library), answers)


def _from_roster(roster: dict[str, Any]) -> Listing:
    system = text_of(roster, "gameSystemName")
    if not system and "forces" not in roster:
        raise not_a_list()
    edition = _named_edition(system)
    selections = [row for row in top_selections(roster) if row.number]
    rows = list(filter(_is_unit, selections))
    require_few_units(len(rows))
    edition = edition or _evident_edition(rows)
    units: list[Unit] = []
    listed, unread = {}, []
    for row in rows:
        if unit := read_unit(row):
            units.append(unit.but(name=unused_name(unit.name, units), edition=edition))
            listed[units[-1].name] = row
        else:
            unread.append(row.name)
    name = text_of(roster, "name", MAX_NAME) or "Army"
    ruled, rules = with_army_rules(roster, [row for row in selections if not _is_unit(row)], units)
    army = Army(name=name, edition=edition, units=ruled, unread=tuple(unread), rules=rules)
    return Listing(army, tuple(Row(unit.name, len(unit.models), unit) for unit in ruled), joins(listed))


def _is_unit(row: Selection) -> bool:
    """Configuration rows, such as the battle size, sit beside the units."""
    typed = any(each.kind in ("unit", "model") for each in row.walk())
    return typed or any(sheet.is_statline for sheet in row.all_sheets())


def _named_edition(system: str) -> int | None:
    match = re.search(r"(?i)\b([0-9]{1,2})(?:th|st|nd|rd|e)\b", system)
    edition = int(match[1]) if match else None
    is_40k = re.search(r"(?i)40[,. ]?000|40k", system) and not re.search(
        "(?i)kill team|apocalypse|epic", system
    )
    if (system and not is_40k) or (edition and edition not in EDITIONS):
        raise Invalid(
            t("That list is for {game}. I read Warhammer 40,000, 8th to 11th edition.", game=system)
        )
    return edition


def _evident_edition(rows: Sequence[Selection]) -> int | None:
    """8th and 9th cannot be told apart by their statlines."""
    keys = {key for row in rows for sheet in row.all_sheets() if sheet.is_statline for key in sheet.values}
    if "insv" in keys:
        return 11
    return 10 if "oc" in keys else None
