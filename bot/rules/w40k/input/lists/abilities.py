"""A list's abilities in its own words: who holds each, and which belong to the whole army."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.effects import Ability, AbilityKind
from bot.rules.w40k.datasheets.units import ArmyRules, Unit
from bot.rules.w40k.input.lists.tree import Selection, Sheet, forces, points_in, rules_of, text_of
from bot.rules.w40k.input.prose import Bearing, bears_on, effects_of

_ONE_MODEL = re.compile(r"(?i) ?\([^()]* only\)$")
_GLOSSARY = re.compile(r"(?i)weapons? with \W{0,4}\[")
_LIMIT = re.compile(r"(?i)([0-9]{3,5}) ?(?:point|pt)")


def abilities_on(item: Selection, *, is_gear: bool) -> Iterator[Sheet]:
    """The rules beside a weapon or a wargear ability only explain its terms."""
    explains = is_gear and any(not sheet.is_rule for sheet in item.sheets)
    for sheet in item.sheets:
        if sheet.is_ability and not (sheet.is_rule and (explains or _GLOSSARY.search(sheet.text))):
            yield sheet


def _is_core(name: str) -> bool:
    bare = Ability(name=name)
    return bool(effects_of(bare)) or bears_on(bare) == Bearing()


def as_ability(sheet: Sheet, gear: Selection | None) -> Ability:
    """A shared rule that is not a core one is taken for the army's, until `with_army_rules` says."""
    if sheet.is_rule and _is_core(name := _ONE_MODEL.sub("", sheet.name)):
        return Ability(name=name, kind="core")
    kind: AbilityKind = "army" if sheet.is_rule else "datasheet"
    if gear:
        is_enhancement = "enhancement" in comparable(gear.group) or "model only" in comparable(sheet.text)
        kind = "enhancement" if is_enhancement else "wargear"
    return Ability(name=sheet.name, text=sheet.prose, kind=kind)


def with_army_rules(
    roster: Mapping[str, Any], settings: Sequence[Selection], units: Sequence[Unit]
) -> tuple[tuple[Unit, ...], ArmyRules]:
    """`settings` are the rows that are no units. A unit keeps only the name of a rule that its army has."""
    detachments = [
        child for row in settings if comparable(row.name).startswith("detachment") for child in row.children
    ]
    stated = [
        *(
            Ability(name=sheet.name, text=sheet.prose, kind="detachment")
            for row in detachments
            for sheet in row.all_sheets()
            if sheet.is_ability and not _GLOSSARY.search(sheet.text)
        ),
        *(as_ability(sheet, None) for force in forces(roster) for sheet in rules_of(force)),
    ]
    shared = Counter(each for unit in units for each in unit.printed if each.kind == "army")
    common = [each for each, count in shared.items() if 2 * count > max(len(units), 2)]
    rules: dict[str, Ability] = {}
    for each in (*stated, *common):
        if not _is_core(each.name):
            rules.setdefault(each.name, each)

    def own(unit: Unit) -> Unit:
        kept = (each for each in unit.printed if each.kind != "army" or each.name not in rules)
        return unit.but(
            printed=tuple(each.but(kind="datasheet") if each.kind == "army" else each for each in kept)
        )

    return tuple(map(own, units)), ArmyRules(
        faction=_faction(roster),
        detachments=tuple(dict.fromkeys(row.name for row in detachments)),
        points_limit=points_in(roster, "costLimits") or _battle_size(settings),
        abilities=tuple(rules.values()),
    )


def _faction(roster: Mapping[str, Any]) -> str:
    """A catalogue is named as in `Imperium - Adeptus Astartes - Ultramarines`."""
    name = next((text_of(force, "catalogueName") for force in forces(roster)), "")
    return name.removesuffix("Library").strip(" -").rpartition(" - ")[2]


def _battle_size(settings: Sequence[Selection]) -> int | None:
    sizes = (row.children for row in settings if "battle size" in comparable(row.name))
    limits = (_LIMIT.search(size.name) for children in sizes for size in children)
    return next((int(limit[1]) for limit in limits if limit), None)
