"""Changing a counter. Its menus are lists and not facts, since they start as the unit is."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.present.hexes.panel.places import own_sides, own_units, pick_unit, read_form, rehearse
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Options, Picks
from bot.present.reply import Field
from bot.rules.asl import counters
from bot.rules.asl.carrying import NOBODY
from bot.rules.asl.corrections import Capture, Correct, HandOver, takers
from bot.rules.asl.counters import MARKS, TYPES
from bot.rules.asl.figures import figure_of
from bot.rules.asl.input.numbers import NUMBERS, question_for
from bot.rules.asl.movement import top_floor
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.states import MARKERS, NOTED, QUALITIES, STATES
from bot.rules.asl.stealth import STEALTHS
from bot.text import Words, t

_OF_A_WEAPON: dict[str, Words] = {"malfunctioned": t("malfunctioned"), "captured": t("captured")}
_STEALTHS: dict[str, Words] = {str(name): words for name, words in STEALTHS.items()}


def correcting_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view = situation.state
    own = own_units(view, situation)
    yield Move("correct", t("Change a unit"), partial(_correct, situation, own), Place.MORE, t("Save"))
    weapons = [unit for unit in view.units if unit.weapon and _takers(situation, unit)]
    place = Place.NOW if any(not unit.carrier for unit in weapons) else Place.MORE
    yield Move(
        "weapon", t("Pass or pick up a weapon"), partial(_hand_over, situation, weapons), place, t("Save")
    )
    yield Move("remove", t("Remove a unit"), partial(_remove, view, own), Place.MORE, t("Remove"))


def pick_value(picks: Picks, key: str, label: Words, options: Options, now: str | None) -> str | None:
    """A fact that may not be known."""
    return next(iter(picks.many(key, label, options, [now or ""], least=0, most=1)), None)


async def _correct(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    view = situation.state
    unit = pick_unit(picks, t("Which unit?"), view, units)
    (kind,) = picks.many("type", t("Type"), TYPES, [unit.type], most=1)
    typed = unit.but(type=kind)
    facts: dict[str, Any] = {"type": kind} | _marks(picks, view, typed)
    if typed.is_infantry:
        facts |= _traits(picks, view, typed)
    if not unit.carrier and (top := max(top_floor(view, unit.hex), unit.floor)):
        facts["floor"] = int(
            picks.many(
                "floor",
                t("Floor"),
                {str(n): t("floor {n}", n=n) for n in range(top + 1)},
                [str(unit.floor)],
                most=1,
            )[0]
        )
    facts |= _figures(picks, typed)
    was = (dict(unit.weapon) if unit.weapon else {}) | dict(unit)
    changes = {name: value for name, value in facts.items() if value != was.get(name)}
    action = Correct(unit=unit.name, side=unit.side, facts=changes)
    picks.preview(partial(rehearse, action, situation))
    return action


def _marks(picks: Picks, view: Scenario, unit: Counter) -> dict[str, Any]:
    of_vehicles = ("moving", "buttoned_up")
    marks: dict[str, Words] = dict(_OF_A_WEAPON) if unit.type == "weapon" else MARKS | STATES
    marks = {
        mark: words
        for mark, words in marks.items()
        if (unit.vehicle or mark not in of_vehicles) and (view.double_blind or mark != "exposed")
    }
    on = [mark for mark in marks if getattr(unit, mark, False) or getattr(unit.weapon, mark, False)]
    ticked = picks.many("marks", t("Markers"), marks | MARKERS, [*on, unit.marker or ""], least=0)
    markers = sorted((each for each in MARKERS if each in ticked), key=lambda each: each == unit.marker)
    stopped = {} if unit.vehicle else dict.fromkeys(of_vehicles, False)
    return stopped | {mark: mark in ticked for mark in marks} | {"marker": next(iter(markers), None)}


def _traits(picks: Picks, view: Scenario, unit: Counter) -> dict[str, Any]:
    facts: dict[str, Any] = {
        "distinctions": picks.many("noted", t("Traits"), NOTED, unit.distinctions, least=0)
    }
    if set(facts["distinctions"]) == set(unit.distinctions):
        facts.clear()
    if unit.is_mmc:
        facts["quality"] = pick_value(picks, "quality", t("Quality"), QUALITIES, unit.quality)
    if view.night or unit.stealth:
        facts["stealth"] = pick_value(picks, "stealth", "Stealth", _STEALTHS, unit.stealth)
    return facts


def _figures(picks: Picks, unit: Counter) -> dict[str, Any]:
    names: tuple[Any, ...] = {
        "weapon": ("firepower", "range", "rof", "breakdown", "repair"),
        "leader": ("morale", "leadership", "broken_morale"),
        "dummy": (),
    }.get(unit.type, ("firepower", "range", "morale", "broken_morale"))
    if not names:
        return {}
    now = (figure_of(unit, name) for name in names)
    fields = (
        Field(NUMBERS[name][0], "" if value is None else str(value), required=False, limit=3)
        for name, value in zip(names, now, strict=True)
    )
    typed = picks.form(f"figures {unit.type}", t("Figures"), *fields)
    return {
        name: read_form(picks, partial(question_for(name).parse, text)) if text.strip() else None
        for name, text in zip(names, typed, strict=True)
    }


def _takers(situation: Situation[Scenario], weapon: Counter) -> list[Counter]:
    return [unit for side in own_sides(situation) for unit in takers(situation.state, weapon, side)]


async def _hand_over(situation: Situation[Scenario], weapons: Sequence[Counter], picks: Picks) -> Work:
    weapon = pick_unit(picks, t("Which weapon?"), situation.state, weapons)
    units = {
        f"{unit.side} {unit.name}": unit for unit in _takers(situation, weapon) if unit.name != weapon.carrier
    }
    options: dict[str, Words] = {key: unit.name for key, unit in units.items()}
    if weapon.carrier:
        options[NOBODY] = t("Nobody")
    taker = units.get(picks.one("taker", t("Who has {weapon}?", weapon=weapon.name), options))
    if taker and taker.side != weapon.side:
        return Capture(weapon=weapon.name, side=taker.side, to=taker.name)
    return HandOver(weapon=weapon.name, side=weapon.side, to=taker.name if taker else None)


async def _remove(view: Scenario, units: Sequence[Counter], picks: Picks) -> Work:
    unit = pick_unit(picks, t("Which unit?"), view, units)
    return counters.Place(unit=unit.name, side=unit.side + 1, remove=True)
