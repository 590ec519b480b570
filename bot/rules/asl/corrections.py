"""Setting any of a counter's figures and states, and handing a weapon over."""

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.asl.carrying import possible_carriers
from bot.rules.asl.counters import Placed
from bot.rules.asl.input.placements import lettered
from bot.rules.asl.movement import check_floor
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.states import changed
from bot.rules.core import Context, Outcome, Side
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.input.units import require_unit
from bot.text import t

Fact = bool | int | str | tuple[str, ...] | None


class Correct(ScenarioAction):
    kind = "asl.correct"

    unit: str
    side: Side
    facts: dict[str, Fact]
    """By the names of the fields of `Counter` and `Weapon`. None forgets a figure."""

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        unit = require_unit(state, self.unit, [acting_side(context, self.side)], context.answers)
        unit = changed(unit, self.facts)
        if "floor" in self.facts:
            check_floor(state, unit, context)
        if "marker" in self.facts:
            unit = unit.but(fired=bool(unit.marker), fired_with=unit.fired_with if unit.marker else ())
        return _with(state, unit, context)


class HandOver(ScenarioAction):
    """Passes a weapon on, picks it up or drops it. Any dr for recovery is the players' to roll."""

    kind = "asl.hand-over"

    weapon: str
    side: Side
    to: str | None

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        weapon = require_unit(state, self.weapon, [side], context.answers)
        if weapon.weapon is None:
            raise Invalid(t("{name} is not a support weapon.", name=weapon.name))
        taker = require_unit(state, self.to, [side], context.answers) if self.to else None
        if taker and taker not in possible_carriers(state, weapon):
            context.forbid(Illegal(t("Only infantry in its location can take {name}.", name=weapon.name)))
        return _with(state, weapon.held_by(taker), context)


class Capture(ScenarioAction):
    """An enemy weapon that nobody holds changes sides."""

    kind = "asl.capture-weapon"

    weapon: str
    side: Side
    to: str

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        taker = require_unit(state, self.to, [side], context.answers)
        found = state.unit(1 - side, self.weapon)
        if not (found and found.weapon and taker in takers(state, found, side)):
            raise Illegal(t("Only infantry in its location can take {name}.", name=self.weapon))
        name = next(each for each in lettered(found.name) if not state.unit(side, each))
        weapon = found.but(name=name, side=side, weapon=found.weapon.but(captured=not found.weapon.captured))
        return _with(state.without(found), weapon.held_by(taker), context, before=state)


def takers(state: Scenario, weapon: Counter, side: Side) -> list[Counter]:
    """Those of `side` who could have it."""
    is_held_by_enemy = weapon.side != side and weapon.carrier
    return [] if is_held_by_enemy else possible_carriers(state, weapon.but(side=side))


def _with(
    state: Scenario, unit: Counter, context: Context, before: Scenario | None = None
) -> Outcome[Scenario]:
    place = state.map.layout.name(unit.hex)
    step = Placed(units=(unit.but(seen=False),), hexes=(place,), audience=state.audience(unit.side))
    return state.with_unit(unit).outcome_since(before or state, context, step)
