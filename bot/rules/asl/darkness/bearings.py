"""What spares a stack its Movement DR (ASL-N18)."""

from collections.abc import Sequence
from typing import Literal

from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.rules.hexes.grid import Hex

Bearing = Literal["berserk", "landmark", "light", "enemy"]

LANDMARKS = ("road", "sunken road", "path", "bridge", "gully", "stream")
"""A bridge carries a road. Trenches, bunkers and river banks are not on Umpire's maps."""


def can_stray(unit: Counter) -> bool:
    """A weapon goes with its possessor, and berserk units never stray (ASL-N21)."""
    return unit.type != "weapon" and not (unit.berserk or unit.broken)


def is_known(unit: Counter) -> bool:
    """Whether an enemy who sees it has a Known enemy in sight."""
    return not unit.concealed and unit.type not in ("weapon", "dummy")


def known_enemies(state: Scenario, viewers: Sequence[Counter], context: Context) -> list[Counter]:
    sees = state.sees(context)
    return [
        other
        for other in state.units
        if is_known(other) and any(each.side != other.side and sees(each, other) for each in viewers)
    ]


def plain_bearing(state: Scenario, place: Hex) -> Bearing | None:
    """As much as can be told without a line of sight, and so on the panel."""
    around = list(place.within(1))
    if any(each in state.map.roads or state.map.terrain_at(each) in LANDMARKS for each in around):
        return "landmark"
    shadowless = (light for light in state.lights if light.source != "blaze")
    return "light" if any(light.hex.distance(place) <= light.radius + 1 for light in shadowless) else None


def bearing(state: Scenario, stack: Sequence[Counter], place: Hex, context: Context) -> Bearing | None:
    """None if `stack` must roll before it leaves `place`."""
    if not any(map(can_stray, stack)):
        return "berserk"
    if plain := plain_bearing(state, place):
        return plain
    if any(state.is_lit(each, context) for each in place.within(1) if state.map.layout.holds(each)):
        return "light"
    viewers = [unit.but(hex=place) for unit in stack if unit.type != "weapon"]
    return "enemy" if known_enemies(state, viewers, context) else None
