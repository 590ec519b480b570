"""Placing and moving units."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.asl.panel.card import card_moves
from bot.present.asl.panel.corrections import correcting_moves
from bot.present.hexes.panel.places import (
    MAX_STEPS,
    own_sides,
    own_units,
    pick_path,
    pick_side,
    rehearse,
    stopped_short,
    unit_labels,
)
from bot.present.hexes.panel.set_up import new_unit, set_up_place
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.asl import counters
from bot.rules.asl.darkness.moving import is_held
from bot.rules.asl.movement import move_ban, top_floor
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.text import Words, join, t

_ASSAULT = t("Assault movement")
_PART = "part"


def unit_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    own = [unit for unit in own_units(situation.state, situation) if not unit.weapon]
    due = [unit for unit in own if _is_due_to_move(unit, situation)]
    title = t("Rout a unit") if situation.context.phase == "rout" else t("Move a unit")
    yield Move("move", title, partial(_move, situation, due), button=None)
    if situation.context.phase or due != own:
        yield Move("move any", t("Move any unit"), partial(_move, situation, own), Place.MORE, button=None)
    yield Move("place", t("Place units"), partial(_place, situation), set_up_place(situation), t("Place"))
    yield from card_moves(situation)
    yield from correcting_moves(situation)


def _is_due_to_move(unit: Counter, situation: Situation[Scenario]) -> bool:
    phase, is_active = situation.context.phase, unit.side == situation.active_side
    if move_ban(unit, phase):
        return False
    if phase is None:
        return True
    if situation.state.night and phase != "rout" and (unit.course or is_held(unit, situation.context)):
        return False
    due = {
        "movement": is_active and not (unit.broken or unit.fired),
        "rout": unit.broken,
        "advance": is_active and not unit.broken,
    }
    # A stack that stopped to be fired at may go on.
    goes_on = unit.on_the_move and not unit.assault_moved
    return due.get(phase, False) and (unit.moved_in != phase or goes_on)


async def _move(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    view, context = situation.state, situation.context
    unit, *others = _pick_movers(picks, view, units)
    may_assault = context.phase == "movement" and not unit.vehicle and unit.moved_in != "movement"
    top = 0 if unit.vehicle else max(top_floor(view, unit.hex), unit.floor)
    stairs = t("Change floor") if top else None
    most = 1 if context.phase == "advance" else MAX_STEPS
    path = pick_path(picks, situation, unit.hex, stairs, _ASSAULT if may_assault else None, most)
    floor, assault = (
        (None, stopped_short(picks)) if path else _pick_floor(picks, unit, top, may_assault=may_assault)
    )
    along = tuple(each.name for each in others)
    return counters.Move(unit=unit.name, side=unit.side, path=path, along=along, assault=assault, floor=floor)


def _pick_floor(picks: Picks, unit: Counter, top: int, *, may_assault: bool) -> tuple[int, bool]:
    """The floor, and whether it gets there by assault movement."""
    options: dict[str, Words] = {}
    for floor in set(range(top + 1)) - {unit.floor}:
        options[str(floor)] = t("floor {n}", n=floor)
        if may_assault and abs(floor - unit.floor) == 1:
            options[f"{floor} assault"] = join(": ", [_ASSAULT, options[str(floor)]])
    picked, _, assault = picks.one("floor", t("Where to?"), options).partition(" ")
    return int(picked), bool(assault)


def _pick_movers(picks: Picks, view: Scenario, units: Sequence[Counter]) -> list[Counter]:
    """A stack, part of one, or one unit."""
    locations: dict[str, list[Counter]] = defaultdict(list)
    for unit in units:
        locations[f"stack {unit.side} {view.map.layout.name(unit.hex)} {unit.floor}"].append(unit)
    stacks = {key: _stack_label(view, stack[0]) for key, stack in locations.items() if stack[1:]}
    large = {key: label for key, label in stacks.items() if locations[key][2:]}
    labels = unit_labels(view, units)
    part: dict[str, Words] = {_PART: t("Part of a stack…")} if large else {}
    picked = picks.one("unit", t("Which unit?"), stacks | part | labels)
    if picked != _PART:
        return locations.get(picked) or [dict(zip(labels, units, strict=True))[picked]]
    stack = locations[picks.one("stack", t("Which one?"), large)]
    going = picks.many("going", t("Who moves?"), {unit.name: unit.name for unit in stack}, ())
    return [unit for unit in stack if unit.name in going]


def _stack_label(view: Scenario, unit: Counter) -> Words:
    stack = t("Stack in {hex}", hex=view.map.layout.name(unit.hex))
    return join(", ", [stack, t("floor {n}", n=unit.floor)]) if unit.floor else stack


async def _place(situation: Situation[Scenario], picks: Picks) -> Work:
    side = pick_side(picks, own_sides(situation))
    name, place = new_unit(situation.state, side)
    hint = t("A line for each hex, such as K5: 9-1, 2x 4-6-7, MMG")
    field = Field(t("Counters"), f"{place}: {name}", hint, long=True, limit=4000)
    (typed,) = picks.form("counters", t("Counters"), field)
    action = counters.Place(unit=typed, side=side + 1)
    picks.preview(partial(rehearse, action, situation))
    return action
