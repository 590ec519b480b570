"""Placing, moving, changing and removing units."""

from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.lexicon.names import Fit
from bot.questions import Answers
from bot.rules.asl.input.placements import changed_units, placed_units, require_each_once, unit_names
from bot.rules.asl.pieces import Counter, CounterType
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.visibility import SightConditions, viewer_nvr
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import acted, acting_side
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
MOVING_PHASES = ("movement", "rout", "advance")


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

    unit: Annotated[str, Field(max_length=600)]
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
        after, units, origin = state, [], None
        for named in self._units(state, side, context.answers):
            unit = named if self.remove else self._changed(named)
            if (old := state.unit(side, unit.name)) and old.hex != unit.hex:
                origin = state.map.layout.name(old.hex)
                unit = _moved(unit, context)
            after = after.without(unit) if self.remove else after.with_unit(unit)
            units.append(unit.but(seen=False))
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
        return after.outcome_since(state, context, step)

    def _units(self, state: Scenario, side: Side, answers: Answers) -> list[Counter]:
        """Each in the hex that it is to be in."""
        names = unit_names(self.unit)
        if self.remove:
            units = [require_unit(state, name, [side], answers, sure=Fit.WHOLE) for name in names]
        elif self.hex.strip() or not self._changes:
            units = placed_units(state, side, names, self.hex, answers)
        else:
            units = changed_units(state, side, names, answers)
        require_each_once([unit.name for unit in units])
        return units

    @property
    def _changes(self) -> dict[str, Any]:
        return self.model_dump(include={"type", "morale", *MARKS}, exclude_none=True)

    def _changed(self, unit: Counter) -> Counter:
        unit = unit.but(**self._changes)
        if self.broken or self.pinned:  # The players have rolled its check themselves.
            unit = unit.but(owes=())
        if unit.buttoned_up and not unit.vehicle:
            raise Invalid(t("Only a vehicle can be buttoned up."), ["type:tracked", "buttoned_up:False"])
        return unit


class Move(ScenarioAction):
    """Unlike `Place`, it knows the way taken, along which the unit may see and be seen."""

    kind = "asl.move"

    unit: str
    side: Side
    path: tuple[str, ...]

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side, layout = acting_side(context, self.side), state.map.layout
        unit = require_unit(state, self.unit, [side], context.answers)
        path = read_path(layout, unit.hex, self.path)
        unit, names = _moved(unit.but(hex=path[-1]), context), tuple(map(layout.name, path))
        blind = _is_blind(state, unit)
        step = Placed(
            units=(unit.but(seen=False),),
            hexes=names[-1:],
            blind=blind,
            origin=names[0] if names[1:] else None,
            via=names[1:-1],
            rules=("ASL-40",) if blind else (),
            audience=state.audience(side),
        )
        after, sightings = state.with_unit(unit).with_sightings(state, context)
        return Outcome(after, (step, *after.glimpses(unit, path[1:-1], context), *sightings))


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
    morale = [t("morale {n}", n=unit.morale)] if unit.morale else []
    marks = (words for mark, words in MARKS.items() if getattr(unit, mark))
    owed = (t("owes {check}", check=debt.check) for debt in unit.debts)
    return join(", ", [TYPES[unit.type], *morale, *marks, *owed])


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
