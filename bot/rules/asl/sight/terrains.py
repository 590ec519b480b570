"""What each terrain does to sight in a given season, as arrays that its code indexes."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.rules.asl.boards.codes import Drawn, codes
from bot.rules.asl.line_of_sight import DEPRESSION, FLOOR, HILL
from bot.rules.asl.season import Season
from bot.rules.asl.terrain import EFFECTS

Array = NDArray[Any]

_UNDRAWN = 256
"""Codes from here on are for what no board draws, such as rubble."""


@cache
def _table() -> list[Drawn]:
    drawn = [codes().get(code, Drawn(terrain="")) for code in range(_UNDRAWN)]
    typed = [
        Drawn(
            terrain=name,
            height=effects.height or 0.5,
            effect="obstacle" if effects.obstacle else "hindrance" if effects.hindrance else None,
            inherent=effects.inherent,
        )
        for name, effects in EFFECTS.items()
        if all(each.terrain != name for each in drawn)
    ]
    return [*drawn, *typed, *(Drawn(terrain=name) for name in (HILL, DEPRESSION, FLOOR))]


def name_of(code: int) -> str:
    return _table()[code].terrain


@cache
def code_of(name: str, floors: int = 0) -> int:
    """A building's is the lowest with room for that many upper floors (ASL-L36)."""
    named = [code for code, drawn in enumerate(_table()) if drawn.terrain == name]
    return next((code for code in named if _table()[code].height > floors), named[-1] if floors else named[0])


@cache
def named(*names: str) -> Array:
    return np.array([drawn.terrain in names for drawn in _table()])


class Terrains(NamedTuple):
    height: Array
    obstacle: Array
    hindrance: Array
    """Where they are drawn. Inherent terrain, walls and bridges have rules of their own."""
    inherent_obstacle: Array
    inherent_hindrance: Array
    depression: Array


@cache
def terrains(season: Season) -> Terrains:
    effect = np.array([drawn.effect or "" for drawn in _table()])
    inherent = np.array([drawn.inherent for drawn in _table()])
    apart = inherent | named("wall", "hedge", "bocage", "bridge", *season.absent)
    return Terrains(
        height=np.array([drawn.height for drawn in _table()], np.float32),
        obstacle=(effect == "obstacle") & ~apart,
        hindrance=(effect == "hindrance") & ~apart,
        inherent_obstacle=(effect == "obstacle") & inherent,
        inherent_hindrance=(effect == "hindrance") & inherent & ~named("orchard", "smoke"),
        depression=effect == "depression",
    )
