"""Placing, moving and correcting units."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.present.asl.panel.checks import MORALES
from bot.present.hexes.panel.places import own_sides, own_units, pick_path, pick_side, pick_unit, rehearse
from bot.present.hexes.panel.set_up import new_unit, set_up_place
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.asl import counters
from bot.rules.asl.counters import MARKS, TYPES
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.text import Words, t

_ANY_MORALE: dict[str, Words] = {"": t("not given")} | MORALES


def unit_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    own, phase = own_units(situation.state, situation), situation.context.phase
    due = [unit for unit in own if _is_due_to_move(unit, situation)]
    yield Move("move", t("Move a unit"), partial(_move, situation, due), button=None)
    if phase:
        yield Move("move any", t("Move any unit"), partial(_move, situation, own), Place.MORE, button=None)
    yield Move("place", t("Place units"), partial(_place, situation), set_up_place(situation), t("Place"))
    rallies = phase == "rally" and any(unit.broken or unit.pinned for unit in own)
    correct = partial(_correct, situation, own)
    yield Move("correct", t("Change a unit"), correct, Place.NOW if rallies else Place.MORE, t("Save"))
    yield Move("remove", t("Remove a unit"), partial(_remove, situation, own), Place.MORE, t("Remove"))


def _is_due_to_move(unit: Counter, situation: Situation[Scenario]) -> bool:
    phase, is_active = situation.context.phase, unit.side == situation.active_side
    if phase is None:
        return True
    due = {
        "movement": is_active and not (unit.broken or unit.fired),
        "rout": unit.broken,
        "advance": is_active and not unit.broken,
    }
    return due.get(phase, False) and unit.moved_in != phase


def _changed(unit: Counter, **changes: Any) -> counters.Place:
    return counters.Place(unit=unit.name, side=unit.side + 1, **changes)


async def _move(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    unit = pick_unit(picks, t("Which unit?"), situation.state, units)
    return counters.Move(unit=unit.name, side=unit.side, path=pick_path(picks, situation, unit.hex))


async def _place(situation: Situation[Scenario], picks: Picks) -> Work:
    side = pick_side(picks, own_sides(situation))
    name, place = new_unit(situation.state, side)
    names, hexes = picks.form(
        "units",
        t("Names and hexes"),
        Field(t("Names"), name, t("Names, with commas between"), limit=600),
        Field(t("Hexes"), place, t("One hex, or one for each"), limit=300),
    )
    kind: Any = picks.choice("type", t("Type"), TYPES, "squad")
    morale = picks.choice("morale", t("Morale"), _ANY_MORALE, "")
    action = counters.Place(
        unit=names, hex=hexes, side=side + 1, type=kind, morale=int(morale) if morale else None
    )
    picks.preview(partial(rehearse, action, situation))
    return action


async def _correct(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    """These are lists and not facts, since they start as the unit is and not as they were last left."""
    unit = pick_unit(picks, t("Which unit?"), situation.state, units)
    (kind,) = picks.many("type", t("Type"), TYPES, [unit.type], most=1)
    morales = MORALES if unit.morale else _ANY_MORALE
    (morale,) = picks.many("morale", t("Morale"), morales, [str(unit.morale or "")], most=1)
    is_vehicle = unit.but(type=kind).vehicle is not None
    apply = {"moving": is_vehicle, "buttoned_up": is_vehicle, "exposed": situation.state.double_blind}
    marks = {mark: words for mark, words in MARKS.items() if apply.get(mark, True)}
    ticked = picks.many(
        "marks", t("Markers"), marks, [mark for mark in marks if getattr(unit, mark)], least=0
    )
    changes = {mark: mark in ticked for mark in MARKS if getattr(unit, mark) != (mark in ticked)}
    return _changed(unit, type=kind, morale=int(morale) if morale else None, **changes)


async def _remove(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    return _changed(pick_unit(picks, t("Which unit?"), situation.state, units), remove=True)
