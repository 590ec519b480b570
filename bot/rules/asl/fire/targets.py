"""What a firer may aim at."""

from collections.abc import Sequence

from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Query, Side, Step
from bot.rules.hexes.grid import Hex


def movers(units: Sequence[Counter], phase: str | None) -> list[Counter]:
    """Those of a location's units at which fire in the Movement Phase is aimed (ASL-I48)."""
    if phase != "movement":
        return []
    latest = [unit for unit in units if unit.on_the_move]
    moved = latest or [unit for unit in units if unit.moved_in == phase]
    return [unit for unit in moved if not unit.pinned] or moved


def under_fire(state: Scenario, side: Side, place: Location, phase: str | None) -> tuple[Counter, ...]:
    """The units of `side` that a shot at `place` attacks."""
    there = [
        unit
        for unit in state.units
        if (unit.side, unit.hex, unit.floor) == (side, place.hex, place.floor) and unit.type != "weapon"
    ]
    return tuple(movers(there, phase) or there)


def locked_in_melee(state: Scenario, side: Side, place: Location) -> tuple[Counter, ...]:
    """A shot into a melee attacks the firer's own side too."""
    return tuple(unit for unit in under_fire(state, side, place, None) if unit.in_melee)


class TargetsInSight(Step):
    """For the panel, which shows it as buttons."""

    kind = "asl.targets-in-sight"

    units: tuple[str, ...]
    flashes: tuple[Hex, ...]


class FindTargets(Query):
    kind = "asl.find-targets"
    ruleset = "asl"

    firer: Counter
    view: Scenario

    def answer(self, context: Context) -> TargetsInSight:
        view, firer, sees = self.view, self.firer, self.view.sees(context)
        enemies = (unit for unit in view.units if unit.side != firer.side and unit.type != "weapon")
        own = {unit.hex for unit in view.units if unit.side == firer.side}
        flashes = sorted({flash.hex for flash in view.flashes} - own)
        return TargetsInSight(
            units=tuple(unit.name for unit in enemies if sees(firer, unit)),
            flashes=tuple(
                each for each in flashes if view.los(firer.location, Location(each), context).clear
            ),
        )
