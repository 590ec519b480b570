"""How long DM lasts. It is placed by `suffering`, on a unit that breaks or is hit while broken."""

from bot.dice.sources import Dice
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering.ordeal import is_known_enemy
from bot.rules.core import Context, Outcome


def is_menaced(state: Scenario, unit: Counter) -> bool:
    """By a Known enemy in or next to its hex. Only what its own side can see counts."""
    return any(
        is_known_enemy(other, unit)
        and (other.seen or not state.double_blind)
        and other.hex.distance(unit.hex) <= 1
        and other.floor == unit.floor
        for other in state.units
    )


def end_rally(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    """At night DM stays (ASL-N30). There is no step, since one could tell of a hidden unit."""
    units = (
        unit.but(desperate=is_menaced(state, unit) or (unit.desperate and state.night is not None))
        if unit.broken
        else unit
        for unit in state.units
    )
    return Outcome(state.but(units=tuple(units)), ())
