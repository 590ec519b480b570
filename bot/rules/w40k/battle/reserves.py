"""Units that wait in reserve, arrive from it, or are lost in it (W40-E38)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle.state import Away, Battle, UnitRef, require_known, unit_in_game
from bot.rules.w40k.datasheets.units import Unit
from bot.text import t

RULES = ("W40-E38",)
LAST_ROUND = 3
TOO_EARLY = t("Reserves arrive from the second battle round.")
Movement = Literal["reserved", "arrived", "embarked", "disembarked", "lost"]


class Relocated(Step):
    kind = "w40k.relocated"

    edition: int
    movement: Movement
    units: tuple[str, ...]
    side: Side
    transport: str | None = None
    is_unchecked: bool = False
    """Whether points were missing, without which the limit on reserves cannot be tested."""
    cannot_charge: bool = False
    is_shocked: bool = False


def reserve_of(battle: Battle, unit: Unit) -> Away | None:
    """Its own place in reserve, or that of its transport."""
    away = battle.whereabouts(unit)
    if away and away.transport:
        transport = battle.named(away.transport, unit.side)
        away = battle.whereabouts(transport) if transport else None
    return away if away and not away.transport else None


def is_in_reserve(battle: Battle, unit: Unit) -> bool:
    """By itself, and not as a passenger."""
    away = battle.whereabouts(unit)
    return away is not None and away.transport is None


def yet_to_arrive(battle: Battle, side: Side) -> list[Unit]:
    places = ((unit, reserve_of(battle, unit)) for unit in battle.army(side) if unit.alive)
    return [unit for unit, away in places if away and not away.has_been_on_table]


def check_reserves(battle: Battle, side: Side, context: Context) -> bool:
    """Forbids more than half the points limit. False if the points are not all known."""
    limit, waiting = battle.army_rules[side].points_limit, yet_to_arrive(battle, side)
    points = sum(unit.points or 0 for unit in waiting)
    if limit and 2 * points > limit:
        cause = t(
            "That puts {points} points in reserve, and the most is {most}.", points=points, most=limit // 2
        )
        context.forbid(Illegal(cause, rules=RULES))
    return not waiting or (bool(limit) and all(unit.points is not None for unit in waiting))


def relocated(battle: Battle, movement: Movement, units: Sequence[Unit], context: Context) -> Relocated:
    side = units[0].side
    return Relocated(
        edition=battle.edition(side, context).number,
        movement=movement,
        units=tuple(unit.name for unit in units),
        side=side,
        rules=RULES,
    )


class Reserve(Action[Battle]):
    kind = "w40k.reserve"
    ruleset = "w40k"

    units: Annotated[tuple[UnitRef, ...], Field(min_length=1)]
    from_table: bool = False
    """Taken off during the battle, so neither the points limit nor the last round counts for them."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        units = [unit_in_game(state, each, context) for each in self.units]
        side = units[0].side
        require_known(state.edition(side, context).has_reserves_and_transports)
        for unit in units:
            state = state.moved(unit, Away(side=unit.side, unit=unit.name, has_been_on_table=self.from_table))
        is_checked = self.from_table or check_reserves(state, side, context)
        return Outcome(
            state, (relocated(state, "reserved", units, context).but(is_unchecked=not is_checked),)
        )


def arrive(battle: Battle, unit: Unit, context: Context) -> Outcome[Battle]:
    if not is_in_reserve(battle, unit):
        raise Illegal(t("{unit} is not in reserve.", unit=unit.name))
    if context.phase and context.turn == 1:
        context.forbid(Illegal(TOO_EARLY, rules=RULES))
    battle = battle.moved(unit, None).with_deed(unit, "arrived", context)
    return Outcome(battle, (relocated(battle, "arrived", [unit], context),))


class Arrive(Action[Battle]):
    kind = "w40k.arrive"
    ruleset = "w40k"

    unit: UnitRef

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        return arrive(state, unit_in_game(state, self.unit, context), context)


def lose_reserves(battle: Battle, context: Context) -> Outcome[Battle]:
    """As the last round for arriving ends."""
    steps = []
    for side in (0, 1):
        if lost := yet_to_arrive(battle, side):
            steps.append(relocated(battle, "lost", lost, context))
        for unit in lost:
            dead = unit.but(models=tuple(model.but(lost=model.wounds) for model in unit.models))
            battle = battle.moved(unit, None).after([dead])
    return Outcome(battle, tuple(steps))
