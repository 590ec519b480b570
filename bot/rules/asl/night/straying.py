"""The Movement DR, the Straying DR, and the course that a strayer takes."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, cast

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.questions import Answers, Choice, ask
from bot.rules.asl.counters import Move, Placed
from bot.rules.asl.darkness.bearings import Bearing, bearing, can_stray, known_enemies
from bot.rules.asl.darkness.defence import with_units
from bot.rules.asl.night.jitter import (
    BY_DEFENDER,
    Jittered,
    PickJitter,
    defenders_in,
    jitter_fire,
    nearest_hexes,
)
from bot.rules.asl.pieces import Counter, Stealth
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.stealth import STEALTHS, stealth_of, with_stealth
from bot.rules.core import Context, Outcome, Side, Step, cited
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.units import locate
from bot.rules.records import Value
from bot.text import t

Stop = Literal["off the map", "impassable", "lit", "nearer an enemy", "friend", "enemy"]
"""The first four stop it short of the next hex, and the others in the last."""

STRAYS_FROM: dict[Stealth, int] = {"lax": 1, "normal": 3, "stealthy": 5}  # ASL-N17
LONGEST_COURSE = 20


def strays(coloured: int, white: int, stealth: Stealth) -> bool:
    return coloured == 6 and white >= STRAYS_FROM[stealth]  # ASL-N16


def course_of(
    state: Scenario, stack: Sequence[Counter], direction: int, context: Context
) -> tuple[list[Hex], Stop | None]:
    """The hexes that it enters if its MF last (ASL-N19 to ASL-N21)."""
    here, course, known = stack[0].hex, list[Hex](), set[Hex]()
    while len(course) < LONGEST_COURSE:
        known |= {enemy.hex for enemy in known_enemies(state, [u.but(hex=here) for u in stack], context)}
        ahead = here.step(direction)
        if not state.map.layout.holds(ahead):
            return course, "off the map"
        if state.map.terrain_at(ahead) == "water" or state.map.hexside(here, ahead) == "cliff":
            return course, "impassable"
        if state.is_lit(ahead, context):
            return course, "lit"
        if any(ahead.distance(enemy) < here.distance(enemy) for enemy in known):
            return course, "nearer an enemy"
        course.append(here := ahead)
        there = [unit for unit in state.units if unit.hex == here and unit.type != "weapon"]
        if any(unit.side != stack[0].side for unit in there):
            return course, "enemy"
        if any(unit.in_good_order and not unit.floor for unit in there):
            return course, "friend"
    return course, None


class Mover(Value):
    name: str
    """Empty in a quick roll."""
    stealth: Stealth
    strays: bool = False


class MovementRolled(Step):
    kind = "asl.movement-rolled"

    hex: str | None = None
    spared: Bearing | Literal["players"] | None = None
    movers: tuple[Mover, ...] = ()
    dice: tuple[int, ...] = ()
    straying: tuple[int, ...] = ()
    jitter: int | None = None
    """The total of a Straying DR of doubles. With no units it is given even if nothing has flashed."""
    course: tuple[str, ...] = ()
    stop: Stop | None = None
    halted: bool = False
    """By its own jitter fire."""


class RollMovement(ScenarioAction):
    """With no units it only rolls."""

    kind = "asl.movement-dr"
    repeatable = True
    proposal = t("Movement DR")

    units: Annotated[str, Field(max_length=600)] = ""
    """Their names, or their hex."""
    side: Side | None = None
    stealth: Stealth | None = None
    landmark: bool = False
    """The players' word that it is on or next to a trench, a bunker or a river bank."""
    attack_flashed: bool | None = None

    def is_heavy(self) -> bool:
        return bool(self.units)

    def is_say_so(self) -> bool | None:
        """Jitter fire can give a defender away."""
        return True if self.attack_flashed else None

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        if not self.units:
            stealth = self.stealth or ask_stealth(context.answers)
            return Outcome(state, (_roll([Mover(name="", stealth=stealth)], dice, can_jitter=True),))
        if not state.night:
            raise Invalid(t("It is daylight here. Set the night first."), ["/asl night nvr:3"])
        side = acting_side(context, self.side)
        stack = _stack(state, side, self.units, context)
        if self.stealth:
            stack = [unit if unit.is_smc else unit.but(stealth=self.stealth) for unit in stack]
        common: dict[str, Any] = {
            "hex": state.map.layout.name(stack[0].hex),
            "audience": state.audience(side),
        }
        spared = "players" if self.landmark else bearing(state.view(side), stack, stack[0].hex, context)
        if spared:
            after = with_units(state, (unit.but(movement_dr="passed") for unit in stack if self.landmark))
            rules = ("ASL-N21" if spared == "berserk" else "ASL-N18",)
            return Outcome(after, (MovementRolled(spared=spared, rules=rules).but(**common),))
        stack = list(filter(can_stray, stack))
        _require_due(stack, context)
        after = with_stealth(with_units(state, stack), context.answers, stack)
        stack = [after.unit(side, unit.name) or unit for unit in stack]
        if self.attack_flashed is not None:
            after = after.but(night_fight=after.night_fight.but(attack_flashed=self.attack_flashed))
        movers = [Mover(name=unit.name, stealth=stealth_of(unit, after) or "normal") for unit in stack]
        rolled = _roll(movers, dice, can_jitter=after.night_fight.attack_flashed).but(**common)
        lost = [unit for unit, mover in zip(stack, rolled.movers, strict=True) if mover.strays]
        after, fired, tie = _jitter(after, lost or stack, rolled.jitter, context, dice)
        names = {unit.name for unit in lost} if rolled.jitter not in BY_DEFENDER else set()
        halted = any(isinstance(step, Jittered) and names & set(step.firers) for step in fired)
        after, rolled = _set_course(after, stack, rolled.but(halted=halted), context)
        return replace(after.outcome_since(state, context, rolled, *fired), decision=tie)


def ask_stealth(answers: Answers) -> Stealth:
    question = Choice("stealth", t("Stealthy, Normal or Lax?"), {str(k): v for k, v in STEALTHS.items()})
    return cast(Stealth, ask(answers, t("This roll turns on stealth."), question, ["stealth:normal"]))


def _stack(state: Scenario, side: Side, typed: str, context: Context) -> list[Counter]:
    stack: dict[str, Counter] = {}
    names = filter(None, map(str.strip, typed.split(",")))
    for found in locate(state, context.answers, *((name, [side]) for name in names)):
        there = [unit for unit in state.units if (unit.side, unit.hex) == (side, found.hex)]
        waiting = [unit for unit in there if not (unit.no_move or unit.movement_dr or unit.type == "weapon")]
        stack |= {unit.name: unit for unit in ([found.unit] if found.unit else waiting or there)}
    units = [unit for unit in stack.values() if unit.type != "weapon" and not unit.broken]
    if len({unit.hex for unit in units}) != 1:
        raise Invalid(t("Name unbroken units of yours in one hex, or else the hex."))
    return units


def _require_due(stack: Sequence[Counter], context: Context) -> None:
    if context.phase not in (None, "movement"):
        context.forbid(Illegal(t("The Movement DR belongs to the Movement Phase."), rules=["ASL-N16"]))
    for unit in stack:
        if unit.no_move:
            cause = t("{unit} has no freedom of movement yet.", unit=unit.name)
            context.forbid(Illegal(cause, rules=["ASL-N04"]))
        if unit.movement_dr:
            context.forbid(Illegal(t("{unit} has had its Movement DR.", unit=unit.name), rules=["ASL-N16"]))


def _roll(movers: Sequence[Mover], dice: Dice, *, can_jitter: bool) -> MovementRolled:
    coloured, white = dice.pool(2)
    movers = tuple(mover.but(strays=strays(coloured, white, mover.stealth)) for mover in movers)
    straying = tuple(dice.pool(2)) if any(mover.strays for mover in movers) else ()
    jitter = sum(straying) if can_jitter and len(set(straying)) == 1 else None
    rules = cited({"ASL-N16": True, "ASL-N17": coloured == 6, "ASL-N19": straying, "ASL-N25": jitter})
    return MovementRolled(
        movers=movers, dice=(coloured, white), straying=straying, jitter=jitter, rules=rules
    )


def _jitter(
    state: Scenario, stack: Sequence[Counter], total: int | None, context: Context, dice: Dice
) -> tuple[Scenario, list[Step], PickJitter | None]:
    """In double-blind play the steps and the DR are the same in number, whoever is out there."""
    side, steps = stack[0].side, list[Step]()
    nearest = nearest_hexes(state, 1 - side, stack[0].hex) if total in BY_DEFENDER else []
    if total and nearest[1:] and not state.double_blind:
        return state, [], PickJitter(side=side, hexes=tuple(map(state.map.layout.name, nearest)), total=total)
    roll = dice.pool(2) if total else []
    movers = stack if total and total not in BY_DEFENDER else []
    defenders = defenders_in(state, 1 - side, nearest[0]) if nearest else []
    for owner, units in ((side, movers), (1 - side, defenders)):
        state, fired = jitter_fire(state, owner, units, total or 0, roll, context, dice)
        steps += fired
    return state, steps, None


def _set_course(
    state: Scenario, before: Sequence[Counter], rolled: MovementRolled, context: Context
) -> tuple[Scenario, MovementRolled]:
    """The course goes by the mover's own view. `Stray` finds out what else is on it."""
    side = before[0].side
    stack = [state.unit(side, unit.name) or unit for unit in before]
    lost = [unit for unit, mover in zip(stack, rolled.movers, strict=True) if mover.strays]
    state = with_units(state, (unit.but(movement_dr="passed") for unit in stack))
    if not lost:
        return state, rolled
    if rolled.halted:  # ASL-N27
        return with_units(state, (_stopped(unit, context, ti=False) for unit in lost)), rolled
    direction = state.direction(lost[0].hex, rolled.straying[0])
    course, stop = course_of(state.view(side), lost, direction, context)
    if course:
        state = with_units(state, (unit.but(movement_dr="strayed", course=tuple(course)) for unit in lost))
    else:
        state = with_units(state, (_stopped(unit, context, ti=True) for unit in lost))
    rules = (*rolled.rules, "ASL-N21" if stop == "friend" else "ASL-N20")
    return state, rolled.but(course=tuple(map(state.map.layout.name, course)), stop=stop, rules=rules)


def _stopped(unit: Counter, context: Context, *, ti: bool) -> Counter:
    """Only the phases take the marks off again."""
    if context.phase is None:
        return unit.but(movement_dr=None, course=())
    return unit.but(movement_dr="strayed", course=(), ti=ti, moved_in=context.phase)


class Strayed(Step):
    kind = "asl.strayed"

    units: tuple[str, ...]
    path: tuple[str, ...]
    ti: bool
    stop: Stop | None = None


class Stray(ScenarioAction):
    """The player says how far along its course the MF reach, since Umpire knows no movement costs."""

    kind = "asl.stray"

    unit: str
    """Any one of those that stray together."""
    side: Side
    hexes: Annotated[int, Field(ge=0, le=LONGEST_COURSE)]
    mf_left: bool

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        first = state.unit(side, self.unit)
        if first is None or not first.course or self.hexes > len(first.course):
            raise Illegal(t("That unit is not straying that far."), rules=["ASL-N19"])
        stack = [u for u in state.units if (u.side, u.hex, u.course) == (side, first.hex, first.course)]
        direction = next(each for each in range(1, 7) if first.hex.step(each) == first.course[0])
        course, stop = course_of(state, stack, direction, context)
        path = [first.hex, *course[: self.hexes]]
        stop = stop if self.hexes >= len(course) else None
        ti = (self.mf_left or self.hexes > len(course)) and stop not in ("friend", "enemy")
        walked = _walked(state, stack, path, context, dice)
        left = [now for unit in stack if (now := walked.state.unit(side, unit.name))]
        if path[1:] and not any(unit.hex == path[-1] for unit in left):  # Residual fire stopped it first.
            ended = [_stopped(unit, context, ti=False) for unit in left]
            return replace(walked, state=with_units(walked.state, ended))
        ended = [_stopped(unit, context, ti=ti and unit.hex == path[-1]) for unit in left]
        if stop == "friend" and context.phase:  # ASL-N21
            ended = [unit.but(movement_dr="passed") for unit in ended]
        step = Strayed(
            units=tuple(unit.name for unit in stack),
            path=tuple(map(state.map.layout.name, path)),
            ti=ti,
            stop=stop,
            audience=state.audience(side),
            rules=cited({"ASL-N19": True, "ASL-N20": ti, "ASL-N21": stop == "friend"}),
        )
        rest = (each for each in walked.steps if not isinstance(each, Placed))
        return Outcome(with_units(walked.state, ended), (step, *rest))


def _walked(
    state: Scenario, stack: Sequence[Counter], path: Sequence[Hex], context: Context, dice: Dice
) -> Outcome[Scenario]:
    """It is a move like any other, to be seen and fired at."""
    if not path[1:]:
        return Outcome(state, ())
    first, *along = (unit.name for unit in stack)
    names = tuple(map(state.map.layout.name, path[1:]))
    let_go = with_units(state, (unit.but(movement_dr="passed", course=()) for unit in stack))
    return Move(unit=first, along=tuple(along), side=stack[0].side, path=names).resolve(let_go, context, dice)
