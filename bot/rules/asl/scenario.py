"""An ASL map, the units on it, and the night."""

from collections.abc import Callable, Sequence
from typing import Literal

from bot.rules.asl.terrain import TERRAINS
from bot.rules.core import Context
from bot.rules.hexes.board import Board, Unit
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap, Terrain
from bot.rules.records import Value


class Counter(Unit):
    type: Literal["squad", "half-squad", "crew", "leader", "wheeled", "tracked"] = "squad"
    morale: int | None = None
    broken: bool = False
    pinned: bool = False
    concealed: bool = False
    moving: bool = False
    buttoned_up: bool = False


class Night(Value):
    nvr: int
    cloud: Literal["none", "scattered", "overcast"] | None = None
    moon: Literal["none", "half", "full"] | None = None
    snow: bool = False


class Light(Value):
    source: Literal["starshell", "illuminating round", "blaze", "flame"]
    hex: Hex
    radius: int


class Flash(Value):
    hex: Hex
    melee: bool = False


class Scenario(Board[Counter]):
    kind = "asl.scenario"

    map: HexMap = HexMap(layout=Lettered())
    night: Night | None = None
    """None is daylight."""
    lights: tuple[Light, ...] = ()
    flashes: tuple[Flash, ...] = ()
    illumination_used: bool = False

    def terrains(self, context: Context) -> Sequence[Terrain]:
        return TERRAINS

    def sees(self, context: Context) -> Callable[[Counter, Counter], bool]:
        return lambda viewer, target: False  # NIGHT writes this.
