"""Placing, moving, changing and removing units."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.rules.asl.carrying import with_carriers
from bot.rules.asl.darkness.defence import night_marks
from bot.rules.asl.darkness.moving import after_moves, require_free_to_move
from bot.rules.asl.figures import with_known_figures
from bot.rules.asl.fire.residual import move_under_fire
from bot.rules.asl.input.placements import Placement, placements, removed_units
from bot.rules.asl.movement import (
    MOVING_PHASES,
    check_advance,
    check_assault,
    check_floor,
    check_free_to_move,
    entering,
)
from bot.rules.asl.pieces import Counter, CounterType
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.states import MARKERS, NOTED, QUALITIES, STATES, changed
from bot.rules.asl.visibility import SightConditions, viewer_nvr
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import Glimpses, acted, acting_side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import read_path
from bot.rules.hexes.input.units import require_unit
from bot.rules.hexes.samples import with_sample
from bot.rules.ruleset import Force
from bot.text import Words, join, t, tc

TYPES = {
    "squad": t("squad"),
    "half-squad": t("half-squad"),
    "crew": t("crew"),
    "leader": t("leader"),
    "hero": t("hero"),
    "weapon": t("support weapon"),
    "dummy": t("dummy"),
    "wheeled": t("wheeled vehicle"),
    "tracked": t("tracked vehicle"),
}
MARKS = {
    "broken": tc("ASL unit", "broken"),
    "pinned": tc("ASL unit", "pinned"),
    "concealed": tc("ASL unit", "concealed"),
    "moving": tc("ASL unit", "moving"),
    "buttoned_up": tc("ASL unit", "buttoned up"),
    "exposed": tc("ASL unit", "shown to the enemy"),
}


class Placed(Step):
    kind = "asl.placed"

    units: tuple[Counter, ...]
    hexes: tuple[str, ...]
    removed: bool = False
    blind: bool = False
    """One of them is buttoned up with an NVR of 0, and so may only stop (ASL-40)."""
    origin: str | None = None
    """Where a lone unit has come from."""
    via: tuple[str, ...] = ()
    """The hexes between, if its path was given."""


class Place(ScenarioAction):
    """What is not given stays as it was."""

    kind = "asl.place"

    unit: Annotated[str, Field(max_length=4000)]
    hex: Annotated[str, Field(max_length=300)] = ""
    side: Annotated[int, Field(ge=1, le=2)] | None = None
    type: CounterType | None = None
    morale: Annotated[int, Field(ge=1, le=10)] | None = None
    broken: bool | None = None
    pinned: bool | None = None
    concealed: bool | None = None
    moving: bool | None = None
    buttoned_up: bool | None = None
    exposed: bool | None = None
    remove: bool = False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side - 1 if self.side else None)
        attacks: list[Step] = []
        if self.remove:
            units = removed_units(state, side, self.unit, context.answers)
            after = reduce(Scenario.without, units, state)
        else:
            after, units = self._placed(state, side, context)
            after, attacks = _entered_under_fire(after, state, units, context, dice)
        units = [unit.but(seen=False) for unit in units]
        old = state.unit(side, units[0].name)
        origin = state.map.layout.name(old.hex) if old and old.hex != units[0].hex else None
        blind = not self.remove and any(_is_blind(state, unit) for unit in units)
        step = Placed(
            units=tuple(units),
            hexes=tuple(state.map.layout.name(unit.hex) for unit in units),
            removed=self.remove,
            blind=blind,
            origin=origin if len(units) == 1 else None,
            rules=("ASL-40",) if blind else (),
            audience=state.audience(side),
        )
        paths = {unit.name: (was.hex, unit.hex) for unit in units if (was := state.unit(side, unit.name))}
        after, by_night = after_moves(state, after, side, paths, context)
        return after.outcome_since(state, context, step, *attacks, *by_night)

    def _placed(self, state: Scenario, side: Side, context: Context) -> tuple[Scenario, list[Counter]]:
        changes = self.model_dump(include={"type", "morale", *MARKS}, exclude_none=True)
        found = placements(state, side, self.unit, self.hex, changes, context)
        after = state
        for each in found:
            after = after.with_unit(_as_placed(state, each, context))
        after = with_carriers(after, state, found, context.answers)
        for each in found:
            unit = after.unit(side, each.unit.name) or each.unit
            is_new = each.is_new and "breakdown" not in each.facts
            after = after.with_unit(with_known_figures(after, unit, is_new=is_new))
        return after, [after.unit(side, each.unit.name) or each.unit for each in found]


def _entered_under_fire(
    state: Scenario, before: Scenario, units: Sequence[Counter], context: Context, dice: Dice
) -> tuple[Scenario, list[Step]]:
    """Those that were placed in one new location have moved there as a stack, by a way that is not known."""
    stacks: dict[tuple[Hex, int], list[Counter]] = {}
    for unit in units:
        if (old := before.unit(unit.side, unit.name)) and old.hex != unit.hex:
            stacks.setdefault((unit.hex, unit.floor), []).append(unit)
    return move_under_fire(state, [(stack, [place]) for (place, _), stack in stacks.items()], context, dice)[
        :2
    ]


def _as_placed(state: Scenario, placement: Placement, context: Context) -> Counter:
    unit, place = placement.unit, placement.hex
    if placement.is_new or unit.hex == place:
        unit = changed(unit.but(hex=place), placement.facts)
    else:
        unit = _moved(changed(entering(state, unit, place), placement.facts), context)
        if context.phase in MOVING_PHASES:  # At other times it is a correction.
            check_free_to_move(unit, context)
    if "floor" in placement.facts:
        check_floor(state, unit, context)
    return unit


class Move(ScenarioAction):
    """Unlike `Place`, it knows the way taken, along which the unit may see and be seen."""

    kind = "asl.move"

    unit: str
    side: Side
    path: tuple[str, ...]
    along: tuple[str, ...] = ()
    """The others of its stack that go with it."""
    assault: bool = False
    floor: Annotated[int, Field(ge=0, le=3)] | None = None
    """Where it ends. With None it keeps its floor, if the last hex has one."""

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side, layout = acting_side(context, self.side), state.map.layout
        stack = [require_unit(state, name, [side], context.answers) for name in (self.unit, *self.along)]
        if len({(unit.hex, unit.floor) for unit in stack}) > 1:
            raise Invalid(t("Units move together only from one location."))
        path = read_path(layout, stack[0].hex, self.path)
        units = [self._arrived(state, unit, path, context) for unit in stack]
        require_free_to_move(state, stack, path, context)
        after = reduce(Scenario.with_unit, units, state)
        after, attacks, entered = move_under_fire(after, [(units, path[1:] or path)], context, dice)
        path = path[: entered + 1]
        left = [now for unit in units if (now := after.unit(side, unit.name))]
        paths = {unit.name: path[: len(path) - path[::-1].index(unit.hex)] for unit in left}
        after, by_night = after_moves(state, after, side, paths, context)
        units = [(after.unit(side, unit.name) or unit).but(hex=path[-1]) for unit in units]
        names = tuple(map(layout.name, path))
        blind = any(_is_blind(state, unit) for unit in units)
        step = Placed(
            units=tuple(unit.but(seen=False) for unit in units),
            hexes=names[-1:] * len(units),
            blind=blind,
            origin=names[0] if names[1:] else None,
            via=names[1:-1],
            rules=("ASL-40",) if blind else (),
            audience=state.audience(side),
        )
        after, sightings = after.with_sightings(state, context)
        return Outcome(
            after, (step, *attacks, *by_night, *_glimpses(after, units, path[1:-1], context), *sightings)
        )

    def _arrived(self, state: Scenario, unit: Counter, path: Sequence[Hex], context: Context) -> Counter:
        check_free_to_move(unit, context)
        there = reduce(partial(entering, state), path[1:], unit)
        if self.floor is not None:
            there = there.but(floor=self.floor)
            check_floor(state, there, context)
        check_advance(unit, there, len(path) - 1, context)
        if self.assault:
            check_assault(unit, there, len(path) - 1, context)
        there = there.held_by(None) if there.weapon else there.but(assault_moved=self.assault)
        return _moved(there, context)


def _glimpses(
    state: Scenario, stack: Sequence[Counter], passed: Sequence[Hex], context: Context
) -> Iterator[Glimpses]:
    """One step for each side however many moved, so that their number does not give the stack away."""
    for steps in zip(*(state.glimpses(unit, passed, context) for unit in stack), strict=True):
        seen = tuple(dict.fromkeys(each for step in steps for each in step.seen))
        yield steps[0].but(seen=seen, revealed=bool(seen))


def _moved(unit: Counter, context: Context) -> Counter:
    return unit.but(moved_in=context.phase) if context.phase in MOVING_PHASES else unit


class PlaceSample(ScenarioAction):
    kind = "asl.place-sample"

    side: Side

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        after, units, loaded = with_sample(state, "asl", Counter, side)
        hexes = tuple(after.map.layout.name(unit.hex) for unit in units)
        placed = Placed(units=units, hexes=hexes, audience=state.audience(side))
        return after.outcome_since(state, context, *loaded, placed)


def _is_blind(state: Scenario, unit: Counter) -> bool:
    night = state.night
    return bool(night and unit.buttoned_up and not viewer_nvr(night.nvr, SightConditions(buttoned_up=True)))


def describe(unit: Counter) -> Words:
    return join(", ", [*_printing(unit), *standing(unit)])


def _printing(unit: Counter) -> Iterator[Words]:
    if unit.name.startswith("? ") and unit.concealed:  # All that an enemy knows of it.
        return
    figures = printed_figures(unit)
    yield join(" ", [TYPES[unit.type], figures]) if figures and figures not in unit.name else TYPES[unit.type]
    if not figures:
        yield from [t("{n} FP", n=unit.firepower)] if unit.firepower else ()
        yield from [t("range {n}", n=unit.range)] if unit.range else ()
        yield from [t("morale {n}", n=unit.morale)] if unit.morale else ()
    if weapon := unit.weapon:
        yield from [f"ROF {weapon.rof}"] if weapon.rof else ()
        yield from [f"B{weapon.breakdown}"] if weapon.breakdown != 12 else ()
        yield from [f"R{weapon.repair}"] if weapon.repair else ()
    yield from [t("broken morale {n}", n=unit.broken_morale)] if unit.broken_morale else ()
    yield from [QUALITIES[unit.quality]] if unit.quality else ()
    yield from (NOTED[each] for each in unit.distinctions)


def printed_figures(unit: Counter) -> str | None:
    if unit.type == "leader":
        if unit.morale is None or unit.leadership is None:
            return None
        return f"{unit.morale}{unit.leadership:+}".replace("+0", "-0")
    figures = (unit.firepower, unit.range) if unit.weapon else (unit.firepower, unit.range, unit.morale)
    return None if None in figures else "-".join(map(str, figures))


def standing(unit: Counter) -> Iterator[Words]:
    if weapon := unit.weapon:
        yield from [t("captured")] if weapon.captured else ()
        yield from [t("malfunctioned")] if weapon.malfunctioned else ()
        yield t("with {unit}", unit=weapon.carrier) if weapon.carrier else t("on the ground")
    if not unit.carrier:
        yield from [t("floor {n}", n=unit.floor)] if unit.floor else ()
        implied = {"hero": "heroic", "dummy": "concealed"}.get(unit.type)
        yield from (
            words for mark, words in (MARKS | STATES).items() if getattr(unit, mark) and mark != implied
        )
    yield from [MARKERS[unit.marker]] if unit.marker else ()
    yield from night_marks(unit)
    yield from (t("owes {check}", check=debt.check) for debt in unit.debts)


def forces(state: Scenario) -> tuple[Force, ...]:
    name = state.map.layout.name
    return tuple(
        Force(
            unit.side,
            unit.name,
            join(", ", [name(unit.hex), describe(unit)]),
            acted(moved=bool(unit.moved_in), fired=unit.fired),
        )
        for unit in sorted(state.units, key=lambda unit: unit.name)
    )
