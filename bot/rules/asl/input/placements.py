"""The units that `/asl place` names, and their hexes."""

import re
from collections import Counter as Tally
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product, takewhile
from string import ascii_uppercase
from typing import Any

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.names import Fit
from bot.lexicon.spelling import folded
from bot.questions import Answers, Choice, Doubts, ask
from bot.rules.asl.input.counter_lists import Written, read_counters
from bot.rules.asl.input.shots import HEX
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Side
from bot.rules.hexes.board import MAX_NAME
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import ask_hexes, hex_names, read_hexes
from bot.rules.hexes.input.units import label, namesake, require_unit, unit_named
from bot.text import Code, Words, join, t

MAX_AT_ONCE = 60
_NAME_AND_HEX = re.compile(f"(.{{1,24}}) ({HEX})")
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_NEW = ""
_SMALLEST_SURE_SQUAD = 4
"""With less firepower, the same figures are printed on squads, half-squads and crews."""


@frozen
class Placement:
    unit: Counter
    """As it was, or blank if it is new."""
    hex: Hex
    facts: dict[str, Any]
    is_new: bool
    carrier: str | None = None


def removed_units(state: Scenario, side: Side, typed: str, answers: Answers) -> list[Counter]:
    names = [" ".join(name.split()) for name in re.split("[,;\n]", typed) if name.strip()]
    _require_each_once(names)
    units = [require_unit(state, name, [side], answers, sure=Fit.WHOLE) for name in names]
    _require_each_once([unit.name for unit in units])
    return units


def _require_each_once(names: Sequence[str]) -> None:
    if not 0 < len(names) <= MAX_AT_ONCE or len(set(map(folded, names))) < len(names):
        raise _miscounted()


def _miscounted() -> Invalid:
    cause = t("Name 1 to {limit} units, each once, with commas between.", limit=MAX_AT_ONCE)
    return Invalid(cause, ["unit:Able, Baker hex:K5 K6"])


def placements(
    state: Scenario, side: Side, typed: str, hexes: str, changes: Mapping[str, Any], context: Context
) -> list[Placement]:
    """`changes` are for every unit named, and outrank what is written beside it."""
    answers, places = context.answers, hex_names(hexes)
    written = read_counters(typed, lambda name: bool(state.unit(side, name)), with_hexes=not places)
    counts = [1 if each.count is None else each.count for each in written]
    if not 0 < sum(counts) <= MAX_AT_ONCE or 0 in counts:
        raise _miscounted()
    only_changes = not places and bool(changes)
    written = _at_hexes(written, places)
    repeated = Tally(folded(each.name) for each in written)
    doubts = Doubts(answers, can_ask=context.can_ask)
    with doubts.together():
        found: list[tuple[Written, Counter | None]] = []
        for each in (_without_unread(state, side, each, doubts) for each in written):
            is_more = each.count is not None or (each.is_bare and repeated[folded(each.name)] > 1)
            holder = next((unit for other, unit in reversed(found) if not other.is_carried), None)
            if is_more or (each.is_bare and each.hex and not places):
                unit = None
            elif each.is_carried and each.is_bare:
                unit = _weapon_at_hand(state, each, holder)
            else:
                unit = _existing(state, side, each, context, doubts, only_changes=only_changes)
            is_known = unit is not None or "type" in changes
            found.append((each if is_known else _with_type(state, side, each, doubts), unit))
        found = list(_one_by_one(found, doubts))
    result = _located(state, side, _with_names(state, side, found), answers)
    _require_each_once([each.unit.name for each in result])
    return [replace(each, facts=each.facts | _applicable(each, changes)) for each in result]


def _applicable(placement: Placement, changes: Mapping[str, Any]) -> dict[str, Any]:
    """In `4-6-7 with LMG`, the options are for the squad."""
    return {} if placement.carrier else dict(changes)


def _at_hexes(written: Sequence[Written], places: Sequence[str]) -> list[Written]:
    """One hex for all, one for each entry, or one for each counter."""
    if not places:
        return list(written)
    if len(places) > 1 and len(places) != sum(not each.is_carried for each in written):
        written = (
            [replace(each, count=each.count and 1) for each in written for _ in range(each.count or 1)]
            if not any(each.is_carried for each in written)
            else written
        )
    apart = sum(not each.is_carried for each in written)
    if not apart or len(places) not in (1, apart):
        raise Invalid(t("Give one hex for them all, or one for each."), ["unit:Able, Baker hex:K5 K6"])
    given = iter(list(places) * (apart // len(places)))
    return [each if each.is_carried else replace(each, hex=each.hex or next(given)) for each in written]


def lettered(name: str) -> list[str]:
    """The names that a counter may take, in order."""
    stem = re.sub(" [A-Z]{1,2}$", "", name)[: MAX_NAME - 3]
    return [name, *(f"{stem} {letter}" for letter in _LETTERS)]


def _alike(state: Scenario, side: Side, name: str) -> list[Counter]:
    """The units called `name`, with or without a letter."""
    pattern = re.compile(rf"{re.escape(name)}( [A-Z]{{1,2}})?", re.I)
    units = (unit for unit in state.units if unit.side == side and pattern.fullmatch(unit.name))
    return sorted(units, key=lambda unit: unit.name)


def _without_unread(state: Scenario, side: Side, each: Written, doubts: Doubts) -> Written:
    if not each.unread or not doubts.can_ask or state.unit(side, each.name):
        return each
    cause = t("Umpire does not know {words}. Is that part of the name?", words=Code(each.unread[:40]))
    options = {"name": t("Yes, it is a name"), "out": t("No, leave it out")}
    if doubts.fact(cause, Choice(f"unread {each.name}", each.name[:40], options), (), "name") == "name":
        return each
    name, own = (" ".join(text.replace(each.unread, "").split()) for text in (each.name, each.label))
    return replace(each, name=name, label=own, is_bare=not own)


def _weapon_at_hand(state: Scenario, weapon: Written, holder: Counter | None) -> Counter | None:
    """`Able with MMG` passes on the MMG in Able's location, if there is one."""
    if holder is None:
        return None
    there = [
        each for each in _alike(state, holder.side, weapon.name) if each.location[:2] == holder.location[:2]
    ]
    return min(there, key=lambda each: (each.carrier != holder.name, bool(each.carrier)), default=None)


def _existing(
    state: Scenario, side: Side, each: Written, context: Context, doubts: Doubts, *, only_changes: bool
) -> Counter | None:
    """A name that is only part of a unit's makes a new unit, unless there is only something to change."""
    exact = state.unit(side, each.name)
    if each.is_bare:
        alike = _alike(state, side, each.name)
        # During set-up, `4-6-7` in another hex is as likely to be another squad.
        if not alike or (len(alike) == 1 and not each.hex) or (exact and (context.phase or not each.hex)):
            return exact or next(iter(alike), None)
        if exact and not context.can_ask:
            return exact
        options: dict[str, Words] = {unit.name: label(state, unit) for unit in alike[:24]}
        cause = t("Which do you mean by {name}?", name=Code(each.name))
        question = Choice(f"namesake {each.name}", each.name, options | {_NEW: t("A new unit")})
        return state.unit(side, doubts.fact(cause, question, [f"unit:1x {each.name}"], _NEW))
    if each.label != each.name:  # `Able 4-6-7` gives Able its figures.
        return exact or (state.unit(side, each.label) if len(each.label) > 2 else None)
    if only_changes or (each.facts.keys() - {"type"} and not each.hex):
        return unit_named(state, each.name, [side], context.answers, sure=Fit.STARTS)
    return namesake(state, each.name, side, context.answers)


def _with_type(state: Scenario, side: Side, each: Written, doubts: Doubts) -> Written:
    """Of a new counter. A script, which cannot be asked, gets a squad."""
    firepower = each.facts.get("firepower")
    is_small = "range" in each.facts and firepower is not None and firepower < _SMALLEST_SURE_SQUAD
    if "type" in each.facts or not (is_small or each.may_be_vehicle) or not doubts.can_ask:
        return each
    options: dict[str, Words]
    if is_small:
        figures = {name: each.facts.get(name) for name in ("firepower", "range", "morale")}
        own = (unit for unit in state.units if unit.side == side)
        known = {unit.type for unit in own if unit.model_dump(include=set(figures)) == figures}
        if len(known) == 1:
            return replace(each, facts=each.facts | {"type": known.pop()})
        options = {"squad": t("squad"), "half-squad": t("half-squad"), "crew": t("crew")}
        options |= {"hero": t("hero")} if firepower == 1 else {}
    else:
        options = {"tracked": t("tracked vehicle"), "wheeled": t("wheeled vehicle")}
        options |= {"squad": t("squad"), "leader": t("leader")}
    cause = t("What is {name}?", name=each.name[:MAX_NAME])
    kind = doubts.fact(cause, Choice(f"type {each.name}", cause, options), ["type:squad"], "squad")
    return replace(each, facts=each.facts | {"type": kind})


def _one_by_one(
    found: Sequence[tuple[Written, Counter | None]], doubts: Doubts
) -> Iterator[tuple[Written, Counter | None]]:
    """Each counter by itself, and after it the weapons that it carries."""
    for at, (each, unit) in enumerate(found):
        if each.is_carried and at:
            continue
        weapons = list(takewhile(lambda pair: pair[0].is_carried, found[at + 1 :]))
        number = each.count or 1
        shares = [_shares(each, weapon, doubts) for weapon, _ in weapons]
        for place in range(number):
            yield replace(each, is_carried=False), unit
            for pair, share in zip(weapons, shares, strict=True):
                yield from [pair] * share[place]


def _shares(holders: Written, weapon: Written, doubts: Doubts) -> list[int]:
    """How many of the weapon each of the holders has."""
    number, count = holders.count or 1, weapon.count or 1
    is_for_each = weapon.is_for_each
    if number > 1 and weapon.count is None and not is_for_each:
        cause = t("Has each {name} its own {weapon}?", name=holders.name, weapon=weapon.name)
        options = {"each": t("One each"), "one": t("One in all")}
        question = Choice(f"each {holders.name} {weapon.name} {holders.hex}", weapon.name, options)
        examples = [f"unit:{number}x {holders.name} with {weapon.name} each"]
        is_for_each = doubts.fact(cause, question, examples, "one") == "each"
    return [count if is_for_each else count // number + (at < count % number) for at in range(number)]


def _with_names(
    state: Scenario, side: Side, found: Sequence[tuple[Written, Counter | None]]
) -> list[tuple[Written, Counter | None]]:
    """New counters that are alike are told apart by a letter, as they are in the box."""

    def is_one_of_many(each: Written, unit: Counter | None) -> bool:
        return unit is None and (each.is_bare or each.count is not None)

    many = Tally(each.name for each, unit in found if is_one_of_many(each, unit))
    taken = {folded(unit.name) for unit in state.units if unit.side == side}
    taken |= {folded(each.name) for each, unit in found if not is_one_of_many(each, unit)}
    named = []
    for each, unit in found:
        name = each.name
        if is_one_of_many(each, unit) and (
            many[name] > 1 or folded(name) in taken or _alike(state, side, name)
        ):
            letters = _LETTERS[folded(name) in taken :]
            name = next(new for letter in letters if folded(new := f"{name} {letter}") not in taken)
            taken.add(folded(name))
        elif len(name) > MAX_NAME and each.label:
            name = each.label
        named.append((replace(each, name=name), unit))
    return named


def _located(
    state: Scenario, side: Side, found: Sequence[tuple[Written, Counter | None]], answers: Answers
) -> list[Placement]:
    layout = state.map.layout
    lost = [each.name for each, unit in found if not (unit or each.hex or each.is_carried)]
    split = _split(state, lost, answers)
    asked = [name for name in dict.fromkeys(lost) if name not in split]
    places = dict(zip(asked, ask_hexes(asked, layout, answers, [f"hex:{layout.example}"]), strict=True))
    typed = [*(each.hex for each, _ in found if each.hex), *(place for _, place in split.values())]
    hexes = dict(zip(typed, read_hexes(layout, typed, answers), strict=True))
    result: list[Placement] = []
    holder: Placement | None = None
    for each, known in found:
        name, at = split.get(each.name, (each.name, each.hex or ""))
        unit = namesake(state, name, side, answers) if each.name in split else known
        carrier = holder if each.is_carried else None
        place = carrier.hex if carrier else hexes.get(at) or (unit.hex if unit else places[name])
        blank = Counter(name=name, side=side, hex=place)
        facts = _news(each, unit)
        result.append(
            Placement(unit or blank, place, facts, not unit, carrier.unit.name if carrier else None)
        )
        holder = holder if carrier else result[-1]
    return result


def _news(each: Written, unit: Counter | None) -> dict[str, Any]:
    """The figures in a unit's name only find it: it may since have been reduced or replaced."""
    if unit is None:
        return each.facts
    named = read_counters(unit.name, lambda name: False, with_hexes=False)
    old = named[0].facts if named else {}
    return {name: value for name, value in each.facts.items() if old.get(name) != value}


def _split(state: Scenario, entries: Sequence[str], answers: Answers) -> dict[str, tuple[str, str]]:
    """`Able K5` as a name and a hex, if the player says so: `Sherman M4` may be a name."""
    matches = filter(None, map(_NAME_AND_HEX.fullmatch, entries))
    split = {each[0]: (each[1], each[2]) for each in matches if state.map.layout.is_hex_name(each[2])}
    if not split:
        return {}
    cause = t("Does {names} end in the unit's hex?", names=join(", ", map(Code, split)))
    options = {"hex": t("Yes, that is its hex"), "name": t("No, it is all a name")}
    return split if ask(answers, cause, Choice("split", t("Which one?"), options)) == "hex" else {}
