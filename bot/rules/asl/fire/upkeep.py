"""Fire markers, as the phases pass."""

from collections.abc import Callable, Collection

from bot.dice.sources import Dice
from bot.rules.asl.pieces import FireMarker
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Outcome

Upkeep = Callable[[Scenario, Context, Dice], Outcome[Scenario]]


def lift_fire_markers(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    """As a phase begins. Residual firepower lasts only for the Movement Phase (ASL-I27)."""
    lifted = _lifted(context.phase, at_night=state.night is not None)
    units = tuple(
        unit.but(
            marker=None if unit.marker in lifted else unit.marker, on_the_move=False, fired_at=(), directed=()
        )
        for unit in state.units
    )
    return Outcome(state.but(units=units, residual=()), ())


def after_lifting_markers(upkeep: Upkeep) -> Upkeep:
    def both(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        return upkeep(lift_fire_markers(state, context, dice).state, context, dice)

    return both


def _lifted(phase: str | None, *, at_night: bool) -> Collection[FireMarker]:
    """At night a marker is a gunflash, and stays as long (ASL-I53, ASL-I56, ASL-19)."""
    if phase == "rout":
        return "prep", "first", "final"
    return ("first", "final") if phase == "advancing-fire" and not at_night else ()
