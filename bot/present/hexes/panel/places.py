"""Picking units, hexes and paths. All of it goes by the player's own view."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from bot.dice.sources import ScriptedDice
from bot.errors import Refusal
from bot.present.panel.moves import Situation
from bot.present.panel.picks import Picks, Values
from bot.present.reply import Field
from bot.rules.core import Action, Side
from bot.rules.hexes.board import Board, U
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import hex_names, read_path
from bot.rules.hexes.input.units import Located, label
from bot.text import Words, join, t

T = TypeVar("T")

MAX_STEPS = 12
"""A longer path is typed."""
_TYPED, _STOP, _SHORT, _UNSEEN = "typed", "stop", "short", "unseen"
_ARROWS = "↑↗↘↓↙↖"
_ANOTHER_HEX = t("Another hex…")


def own_sides(situation: Situation[Any]) -> Sequence[Side]:
    """In double-blind play even an umpire looks through one side's eyes at a time."""
    context = situation.context
    return [context.side or 0] if situation.state.double_blind else context.sides


def own_units(view: Board[U], situation: Situation[Any]) -> list[U]:
    return sorted((unit for unit in view.units if unit.side in own_sides(situation)), key=_key)


def enemies_of(view: Board[U], side: Side) -> list[U]:
    return sorted((unit for unit in view.units if unit.side != side), key=_key)


def _key(unit: Any) -> str:
    return f"{unit.side} {unit.name}"


def has_namesake(view: Board[U], unit: U) -> bool:
    return view.unit(1 - unit.side, unit.name) is not None


def unit_labels(view: Board[U], units: Sequence[U]) -> dict[str, Words]:
    """Namesakes are told apart by their side."""
    return {
        _key(unit): join(" · ", [label(view, unit), t("Side {n}", n=unit.side + 1)])
        if has_namesake(view, unit)
        else label(view, unit)
        for unit in units
    }


def pick_side(picks: Picks, sides: Iterable[Side]) -> Side:
    return int(
        picks.one("side", t("For which side?"), {str(side): t("Side {n}", n=side + 1) for side in sides})
    )


def pick_unit(picks: Picks, question: Words, view: Board[U], units: Sequence[U], key: str = "unit") -> U:
    return {_key(unit): unit for unit in units}[picks.one(key, question, unit_labels(view, units))]


def pick_place(
    picks: Picks,
    key: str,
    question: Words,
    view: Board[U],
    units: Sequence[U],
    flashes: Iterable[Hex] = (),
    unseen: Sequence[U] = (),
) -> Located[U]:
    """One of `units`, a gunflash, a hex that is typed or, a tap further off, one of `unseen`."""
    name = view.map.layout.name
    places = {_key(unit): Located(unit.hex, unit) for unit in units}
    options = unit_labels(view, units)
    for place in sorted(set(flashes) - {unit.hex for unit in units}):
        places[name(place)], options[name(place)] = (
            Located(place, None),
            t("Gunflash in {hex}", hex=name(place)),
        )
    if unseen:
        options[_UNSEEN] = t("Out of sight…")
    picked = picks.one(key, question, options | {_TYPED: _ANOTHER_HEX})
    if picked == _UNSEEN:
        unit = pick_unit(picks, question, view, unseen, f"{key} unseen")
        return Located(unit.hex, unit)
    if picked != _TYPED:
        return places[picked]
    field = Field(t("Hex"), hint=t("Such as {hex}", hex=view.map.layout.example), limit=20)
    (typed,) = picks.form(f"{key} hex", question, field)
    return Located(read_form(picks, partial(view.map.layout.read, typed.strip())), None)


def as_typed(view: Board[U], place: Located[U]) -> str:
    """For a command's option, in which a name that both sides use could be taken for the wrong unit."""
    unit = place.unit
    return unit.name if unit and not has_namesake(view, unit) else view.map.layout.name(place.hex)


def read_form(picks: Picks, read: Callable[[], T]) -> T:
    """If the form that was last asked for cannot be read, the move stops at it and says why."""
    try:
        return read()
    except Refusal as refusal:
        picks.refuse(refusal.cause)


def pick_path(
    picks: Picks,
    situation: Situation[Any],
    start: Hex,
    stay: Words | None = None,
    short: Words | None = None,
    most: int = MAX_STEPS,
) -> Values:
    """The names of the hexes after `start`, tapped one by one or typed.

    `stay` offers a path of none, and `short` another way to stop after one hex: see `stopped_short`.
    """
    hex_map, path = situation.state.map, [start]
    titles = {each.name: each.title for each in situation.state.terrains(situation.context) if each.name}
    while len(path) <= most:
        options: dict[str, Words] = {_STOP: t("Stop here")} if path[1:] else {}
        if short and len(path) == 2:
            options[_SHORT] = short
        for direction, arrow in enumerate(_ARROWS, 1):
            if hex_map.layout.holds(place := path[-1].step(direction)) and place not in path:
                parts = (arrow, hex_map.layout.name(place), titles.get(hex_map.terrain_at(place)))
                options[str(direction)] = join(" ", filter(None, parts))
        if not path[1:]:
            options |= {_TYPED: _ANOTHER_HEX} | ({_STOP: stay} if stay else {})
        picked = picks.one(f"step {len(path)}", t("Where to?"), options)
        if picked in (_STOP, _SHORT):
            break
        if picked == _TYPED:
            field = Field(t("A hex, or each hex of the path"), limit=200)
            (typed,) = picks.form("path", t("Where to?"), field)
            names = hex_names(typed) or [typed]
            path = read_form(picks, partial(read_path, hex_map.layout, start, names))
            break
        path.append(path[-1].step(int(picked)))
    return tuple(map(hex_map.layout.name, path[1:]))


def stopped_short(picks: Picks) -> bool:
    return picks.inputs[-1].values == (_SHORT,)


def rehearse(action: Action[Any], situation: Situation[Any]) -> Iterable[Words]:
    """Raises what `action` would be refused with, as far as the player's own view can tell."""
    open_view = situation.state.but(double_blind=False)
    action.resolve(open_view, replace(situation.context, answers={}), ScriptedDice([6] * 3))
    return ()


def is_allowed(action: Action[Any], situation: Situation[Any]) -> bool:
    try:
        rehearse(action, situation)
    except Refusal:
        return False
    return True


def numbers(values: Iterable[int], *, signed: bool = False) -> dict[str, Words]:
    return {str(value): f"{value:+}" if signed and value else str(value) for value in values}
