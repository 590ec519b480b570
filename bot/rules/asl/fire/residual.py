"""Residual firepower: what fire at a mover leaves behind, and what that does to the next."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from bot.dice.sources import Dice
from bot.questions import Unclear
from bot.rules.asl.fire.effects import Effects, strike
from bot.rules.asl.fire.group import lone_firer
from bot.rules.asl.fire.line_of_fire import Ends
from bot.rules.asl.fire.modifiers import ShotModifiers, shot_modifiers
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.ift import IftResult, column_for, read_table
from bot.rules.asl.pieces import Counter, Location, Residual
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sniper_cue import sniper_cue
from bot.rules.core import Context, Side, Step
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.units import Located
from bot.rules.records import Value
from bot.text import join, t

MOST = 12
Route = tuple[Sequence[Counter], Sequence[Hex]]


def residual_left(shot: ShotModifiers, column: int | None) -> int | None:
    """Half the column used, and a column less for each DRM from outside the hex (ASL-I25, ASL-I26)."""
    if column is None or shot.residual_loss is None:
        return None
    return column_for(min(column // 2, MOST), shot.residual_loss)


def with_residual(state: Scenario, place: Location, firepower: int) -> Scenario:
    """A location keeps only its largest (ASL-I27)."""
    kept = Residual(hex=place.hex, floor=place.floor, firepower=max(firepower, state.residual_in(place)))
    others = (each for each in state.residual if (each.hex, each.floor) != (place.hex, place.floor))
    return state.but(residual=(*others, kept))


class ResidualAttack(Value):
    hex: str
    aim: ShotModifiers
    reading: IftResult
    effects: Effects
    stopped: tuple[str, ...] = ()
    """The units that it kept from going on."""


class ResidualFire(Step):
    """One for a whole move, so that the number of steps does not give its path away."""

    kind = "asl.residual-fire"

    attacks: tuple[ResidualAttack, ...]


class Crossing(NamedTuple):
    state: Scenario
    steps: list[Step]
    entered: int
    """How many of the path's hexes anybody reached."""


def move_under_fire(state: Scenario, moves: Sequence[Route], context: Context, dice: Dice) -> Crossing:
    """Each stack stands at the end of the hexes that it entered, and may be stopped short of it."""
    stacks = [
        ([state.unit(each.side, each.name) or each for each in stack if not each.weapon], path)
        for stack, path in moves
    ]
    movers = [unit for stack, _ in stacks for unit in stack]
    entered = max((len(path) for _, path in moves), default=0)
    if context.phase != "movement" or not movers:
        return Crossing(state, [], entered)
    state = _as_the_movers(state, movers)
    # Every question comes before the first die.
    plans = [_planned(state, stack, path, context) for stack, path in stacks if stack]
    attacks, own_drs = [], []
    for going, stages in plans if state.residual else ():
        for entered, (place, shot) in enumerate(stages, 1):
            going = [unit.but(hex=place.hex, floor=place.floor) for unit in going]
            state = reduce(Scenario.with_unit, going, state)
            if shot:
                state, attack, going, drs = _attacked(state, going, shot, context, dice)
                attacks.append(attack.but(stopped=()) if entered == len(stages) else attack)
                own_drs += drs
            if not going:
                break
    if not attacks and not (state.double_blind and state.residual):
        return Crossing(state, [], entered)
    return Crossing(*_told(state, movers[0].side, attacks, own_drs, context), entered)


def _planned(
    state: Scenario, stack: Sequence[Counter], path: Sequence[Hex], context: Context
) -> tuple[list[Counter], list[tuple[Location, ShotModifiers | None]]]:
    """The stack on the move, and each location with the attack that awaits it there."""
    going = [unit.but(on_the_move=True, fired_at=()) for unit in stack]
    places = [*map(Location, path[:-1]), stack[0].location]
    return going, [
        (each, _aimed(state, going, each, context) if state.residual_in(each) else None) for each in places
    ]


def _as_the_movers(state: Scenario, stack: Sequence[Counter]) -> Scenario:
    """A new mover is a new target, at which the enemy's stacks may group afresh."""
    moving = {(unit.side, unit.name) for unit in stack}
    units = (unit.but(on_the_move=(unit.side, unit.name) in moving, fired_at=()) for unit in state.units)
    return state.but(units=tuple(units))


def _aimed(state: Scenario, stack: Sequence[Counter], place: Location, context: Context) -> ShotModifiers:
    """With the hex's own TEM and smoke, FFMO and FFNAM, and no halving or cowering (ASL-I28)."""
    order = FireOrder(firepower=state.residual_in(place), situation=("residual",))
    ends = Ends(1 - stack[0].side, (), Located(place.hex, None), place, tuple(stack))
    name = state.map.layout.name(place.hex)
    answers = {
        key.removeprefix(f"{name} "): given
        for key, given in context.answers.items()
        if key.startswith(f"{name} ")
    }
    try:
        here = replace(context, answers=answers)
        return shot_modifiers(order, lone_firer(order, state, ends, here), here)
    except Unclear as unclear:  # Each hex has its own answers.
        questions = [replace(each, key=f"{name} {each.key}") for each in unclear.questions]
        cause = join(" ", [t("Residual firepower attacks in {hex}.", hex=name), unclear.cause])
        raise Unclear(cause, questions=questions) from None


def _attacked(
    state: Scenario, stack: Sequence[Counter], shot: ShotModifiers, context: Context, dice: Dice
) -> tuple[Scenario, ResidualAttack, list[Counter], list[int]]:
    """Also those who can go on, and the totals of their DRs."""
    reading = read_table(shot.firepower, shot.drm, (dice.d6(), dice.d6()), shot.cowering)
    state, effects, drs = strike(state, stack, shot, reading, context, dice, halves_concealed=False)
    left = [now for unit in stack if (now := state.unit(unit.side, unit.name))]
    going = [unit for unit in left if not (unit.broken or unit.pinned or unit.owes)]
    attack = ResidualAttack(
        hex=state.map.layout.name(stack[0].hex),
        aim=shot,
        reading=reading,
        effects=effects,
        stopped=tuple(unit.name for unit in left if unit not in going),
    )
    return state, attack, going, drs


def _told(
    state: Scenario, side: Side, attacks: Sequence[ResidualAttack], own_drs: Sequence[int], context: Context
) -> tuple[Scenario, list[Step]]:
    rules = dict.fromkeys(rule for each in attacks for rule in (*each.aim.rules, *each.effects.rules))
    steps: list[Step] = [
        ResidualFire(attacks=tuple(attacks), rules=tuple(rules), audience=state.audience(side))
    ]
    # In double-blind play a cue from the attack's own DR would tell the enemy that somebody had passed.
    fired = [] if state.double_blind else [sum(each.reading.dice) for each in attacks]
    for roller, drs in ((1 - side, fired), (side, own_drs)):
        state, cues = sniper_cue(state, roller, context.phase, drs)
        steps += cues
    return state, steps
