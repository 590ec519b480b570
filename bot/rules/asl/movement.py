"""Who may move, and what a move leaves behind. Movement costs are for the players."""

from bot.errors import Illegal, Invalid
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.rules.hexes.grid import Hex
from bot.text import Words, t

MOVING_PHASES = ("movement", "rout", "advance")
TOP_FLOOR = 3


def move_ban(unit: Counter, phase: str | None) -> Words | None:
    if unit.weapon:
        return None
    if unit.pinned:  # ASL-I33
        return t("{name} is pinned, and cannot move or advance.", name=unit.name)
    if (unit.marker == "prep" or unit.fired_with) and phase == "movement":  # ASL-I53
        return t("{name} has Prep Fired, and cannot move in this phase.", name=unit.name)
    if unit.in_melee and phase != "close-combat":
        return t("{name} is held in melee.", name=unit.name)
    return None


def check_free_to_move(unit: Counter, context: Context) -> None:
    if ban := move_ban(unit, context.phase):
        context.forbid(Illegal(ban))


def check_assault(unit: Counter, there: Counter, hexes: int, context: Context) -> None:
    """ASL-I46. Within a hex, each floor is a location."""
    locations = max(hexes, unit.hex.distance(there.hex)) + abs(there.floor - unit.floor)
    if locations > 1 or unit.moved_in == "movement":
        context.forbid(Illegal(t("Assault movement is a unit's whole move, and goes one location.")))


def check_advance(unit: Counter, there: Counter, hexes: int, context: Context) -> None:
    if context.phase == "advance" and hexes + abs(there.floor - unit.floor) > 1:
        context.forbid(Illegal(t("An advance goes one hex or one floor (unconfirmed).")))


def top_floor(state: Scenario, place: Hex) -> int:
    """A typed map does not say how tall its buildings are."""
    if state.map.artwork or state.map.floors:
        return state.map.top_floor_at(place)
    return TOP_FLOOR if state.map.is_blank or "building" in (state.map.terrain_at(place) or "") else 0


def check_floor(state: Scenario, unit: Counter, context: Context) -> None:
    cause = t("{hex} has no floor {n}.", hex=state.map.layout.name(unit.hex), n=unit.floor)
    if unit.floor > TOP_FLOOR:
        raise Invalid(cause)
    if unit.floor > top_floor(state, unit.hex):
        context.forbid(Illegal(cause))


def entering(state: Scenario, unit: Counter, place: Hex) -> Counter:
    """It leaves its foxhole and its wall, and stays upstairs only in the next hex of a building."""
    stays_up = unit.hex.distance(place) == 1 and unit.floor <= top_floor(state, place)
    left = {"entrenched": False, "wall_advantage": False, "assault_moved": False}
    return unit.but(hex=place, floor=unit.floor if stays_up else 0, **left)
