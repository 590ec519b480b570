"""The selections of a roster, with nothing yet made of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable
from bot.rules.w40k.input.lists.formats import not_a_list, too_intricate
from bot.text import Code, t

MAX_NESTING = 20
MAX_ENTRIES = 1500
"""Selections and profiles in one unit."""
MAX_NUMBER = 1000
MAX_NAME = 80
MAX_PROSE = 4000
MAX_DOUBT = 200

_HEADINGS = Phrasebook("w40k.list_headings")
_MULTIPLES = Phrasebook("w40k.list_multiples")
_JOINING = ("leading", "supporting")
_TIMES = re.compile(r"(?i)(?:([2-9]) ?[x×]? |([a-z]+) )(?=\D)")


@frozen
class Sheet:
    """A profile or a rule. It is known by its characteristics, since factions name their own types."""

    name: str
    values: Mapping[str, str]
    is_rule: bool = False
    prose: str = ""
    """Its text with the line ends kept, since they set lists apart."""

    @property
    def is_weapon(self) -> bool:
        return {"s", "ap", "d"} <= self.values.keys()

    @property
    def is_statline(self) -> bool:
        return {"t", "w"} <= self.values.keys()

    @property
    def is_bracket(self) -> bool:
        return not self.is_statline and any("remaining" in key for key in self.values)

    @property
    def is_ability(self) -> bool:
        return not (self.is_weapon or self.is_statline or self.is_bracket)

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.values.values()))


@dataclass(frozen=True, eq=False)
class Selection:
    name: str
    kind: str
    number: int
    """Already the total for all the models that hold it."""
    sheets: tuple[Sheet, ...]
    keywords: tuple[str, ...]
    children: tuple["Selection", ...]
    id: str = ""
    group: str = ""
    points: int | None = None
    """Without those of its children."""
    joins: tuple[str, ...] = ()
    """The ids of the selections that it leads or supports."""

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def all_sheets(self) -> list[Sheet]:
        return [sheet for selection in self.walk() for sheet in selection.sheets]


def doubt(name: str, text: str) -> str:
    whole = f"{name}: {text}"
    return whole if len(whole) <= MAX_DOUBT else whole[: MAX_DOUBT - 1] + "…"


def characteristic(name: str) -> str:
    name = comparable(name).strip(" .:")
    return _HEADINGS.meaning(name) or name


def multiple(name: str) -> tuple[int, str]:
    """`2x Gun Drone` is one selection of two things."""
    match = _TIMES.match(name)
    times = match and (match[1] or _MULTIPLES.meaning(match[2]))
    return (int(times), name[match.end() :]) if match and times else (1, name)


def text_of(entry: Mapping[str, Any], key: str, most: int = MAX_NAME) -> str:
    value = entry.get(key)
    text = str(value) if isinstance(value, str | int | float) else ""
    return " ".join(text.encode(errors="replace").decode().split())[:most]


def _prose(entry: Mapping[str, Any], key: str) -> str:
    value = entry.get(key)
    if not isinstance(value, str):
        return text_of(entry, key)
    lines = value[:MAX_PROSE].encode(errors="replace").decode().splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def points_in(entry: Mapping[str, Any], key: str) -> int | None:
    costs = (each for each in _entries(entry, key) if text_of(each, "name").lower() in ("pts", "points"))
    values = (re.fullmatch(r"([0-9]{1,5})(?:\.[0-9]*)?", text_of(each, "value")) for each in costs)
    return next((int(value[1]) for value in values if value), None)


def forces(roster: Mapping[str, Any]) -> list[dict[str, Any]]:
    return _entries(roster, "forces")


def rules_of(entry: Mapping[str, Any]) -> list[Sheet]:
    return [
        Sheet(
            text_of(rule, "name") or "?",
            {"description": text_of(rule, "description", MAX_PROSE)},
            is_rule=True,
            prose=_prose(rule, "description"),
        )
        for rule in _entries(entry, "rules")
    ]


def top_selections(force: Mapping[str, Any], depth: int = 0) -> Iterator[Selection]:
    """Units and configuration rows, from every force."""
    if depth > MAX_NESTING:
        raise too_intricate()
    for entry in _entries(force, "selections"):
        selection = _selection(entry, depth)
        if sum(1 + len(each.sheets) for each in selection.walk()) > MAX_ENTRIES:
            raise too_intricate()
        yield selection
    for inner in _entries(force, "forces"):
        yield from top_selections(inner, depth + 1)


def _entries(parent: Mapping[str, Any], key: str) -> list[dict[str, Any]]:
    entries = parent.get(key) or []
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise not_a_list()
    return entries


def _selection(entry: Mapping[str, Any], depth: int) -> Selection:
    if depth > MAX_NESTING:
        raise too_intricate()
    name, number = text_of(entry, "name") or "?", text_of(entry, "number").removesuffix(".0") or "1"
    if not number.isdecimal() or int(number) > MAX_NUMBER:
        cause = t(
            "The number of {name} must be from 0 to {most}, not {given}.",
            name=name,
            most=MAX_NUMBER,
            given=Code(number),
        )
        raise Invalid(cause)
    children = (_selection(child, depth + 1) for child in _entries(entry, "selections"))
    return Selection(
        name=name,
        kind=text_of(entry, "type"),
        number=int(number),
        sheets=(*map(_sheet, _entries(entry, "profiles")), *rules_of(entry)),
        keywords=tuple(
            text_of(each, "name").removeprefix("Faction: ") for each in _entries(entry, "categories")
        ),
        children=tuple(child for child in children if child.number),
        id=text_of(entry, "id"),
        group=text_of(entry, "group"),
        points=points_in(entry, "costs"),
        joins=tuple(
            text_of(each, "to")
            for each in _entries(entry, "associations")
            if text_of(each, "name").lower() in _JOINING
        ),
    )


def _sheet(profile: Mapping[str, Any]) -> Sheet:
    # Before version 2.02, BattleScribe kept a characteristic in an attribute.
    values = {
        characteristic(text_of(each, "name")): text_of(each, "$text", MAX_PROSE)
        or text_of(each, "value", MAX_PROSE)
        for each in _entries(profile, "characteristics")
    }
    texts = (_prose(each, "$text") or _prose(each, "value") for each in _entries(profile, "characteristics"))
    return Sheet(text_of(profile, "name") or "?", values, prose="\n".join(filter(None, texts)))
