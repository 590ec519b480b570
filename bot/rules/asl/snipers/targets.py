"""Whom a sniper may attack."""

from collections.abc import Collection

from bot.rules.asl.fire import tem
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side
from bot.rules.hexes.grid import Hex
from bot.rules.records import Value


class Spot(Value):
    hex: Hex
    floor: int = 0
    is_sniper: bool = False
    """The enemy sniper's counter, and not the units there."""


def prey(state: Scenario, side: Side, spot: Spot | None = None) -> list[Counter]:
    """The enemy's infantry and dummies, anywhere or in one location (ASL-SNIPER-TARGETS)."""
    return [
        unit
        for unit in state.units
        if unit.side != side and (unit.is_infantry or unit.type == "dummy") and not unit.hidden
        if spot is None or (unit.hex, unit.floor) == (spot.hex, spot.floor)
    ]


def nearest_spots(state: Scenario, side: Side, landing: Hex, spared: Collection[Spot] = ()) -> list[Spot]:
    """The nearest hexes, and of those the ones with the lowest TEM (ASL-I22)."""
    tems: dict[Spot, int] = {}
    for unit in prey(state, side):
        spot, cover = Spot(hex=unit.hex, floor=unit.floor), _tem(state, unit.hex, entrenched=unit.entrenched)
        tems[spot] = min(cover, tems.get(spot, cover))
    # In double-blind play each side would learn where its own sniper has found somebody.
    if (rival := state.snipers[1 - side].hex) and not state.double_blind:
        tems[Spot(hex=rival, is_sniper=True)] = _tem(state, rival, entrenched=False)
    ranks = {spot: (landing.distance(spot.hex), cover) for spot, cover in tems.items() if spot not in spared}
    best = min(ranks.values(), default=None)
    hexes = {spot.hex for spot, rank in ranks.items() if rank == best}
    return sorted((spot for spot in ranks if spot.hex in hexes), key=lambda spot: (spot.hex, spot.floor))


def _tem(state: Scenario, place: Hex, *, entrenched: bool) -> int:
    """Only what is in the hex counts. A terrain with no known TEM is taken as 0."""
    own = sum(row.direct for row in map(tem.table().get, state.map.terrains_at(place)) if row)
    return max(0, own, tem.table()[tem.FOXHOLE].direct if entrenched else 0)
