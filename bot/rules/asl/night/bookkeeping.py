"""What follows at night from any action at all, so that none of them need know of it."""

from dataclasses import replace
from typing import Any

from bot.dice.sources import Dice
from bot.rules.asl.darkness.defence import freed_by_sight, unconcealed, with_units
from bot.rules.asl.night.freedom import FreedomRolled
from bot.rules.asl.night.set_up import DefenderNamed, NightMarked, can_be_held
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Outcome, Run, Step
from bot.rules.hexes.campaign import noting_the_fallen


class Freed(Step):
    """Not made in double-blind play, where one more step would tell the enemy that it had been seen."""

    kind = "asl.freed"

    units: tuple[str, ...]


def conduct(run: Run, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    outcome: Outcome[Scenario] = noting_the_fallen(run, state, context, dice)
    if not outcome.state.night:
        return outcome
    after = _tidied(state, outcome.state)
    # Units that are still being set up see nobody.
    is_set_up = context.phase is None and len(after.units) != len(state.units)
    if any(unit.no_move for unit in after.units) and not is_set_up and _scene(after) != _scene(state):
        after = freed_by_sight(after, context)
    held = (after.unit(unit.side, unit.name) for unit in state.units if unit.no_move)
    names = tuple(unit.name for unit in held if unit and not unit.no_move)
    is_said = any(isinstance(step, DefenderNamed | NightMarked | FreedomRolled) for step in outcome.steps)
    told = [Freed(units=names, rules=("ASL-N04",))] if names and not (is_said or after.double_blind) else []
    return replace(outcome, state=after, steps=(*outcome.steps, *told))


def _tidied(before: Scenario, after: Scenario) -> Scenario:
    """Cloaking and hiding end with concealment (ASL-N13), and the defender sets up under No Move."""
    after = with_units(after, (unconcealed(unit) for unit in after.units if not unit.concealed))
    if after.player_turns or after.night_fight.defender_attacked:
        return after
    old = {unit.name for unit in before.units if unit.side == after.night_fight.defender}
    new = (u for u in after.units if u.side == after.night_fight.defender and u.name not in old)
    return with_units(after, (unit.but(no_move=can_be_held(unit)) for unit in new))


def _scene(state: Scenario) -> tuple[Any, ...]:
    """All that decides who sees a Known enemy."""
    units = {(u.side, u.name, u.location, u.concealed, u.moving, u.buttoned_up) for u in state.units}
    return units, state.night, state.lights, state.smoke, state.player_turns
