"""An ASL map, the units on it, and the night."""

from collections.abc import Callable, Sequence
from typing import Literal, Self

from bot.rules.asl.terrain import TERRAINS
from bot.rules.asl.visibility import Vehicle, judge, line_between, look_between
from bot.rules.core import Context, Side, Step
from bot.rules.hexes.board import Board, Unit
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap, Terrain
from bot.rules.records import Value

Cloud = Literal["none", "scattered", "overcast"]
Moon = Literal["none", "half", "full"]
CounterType = Literal["squad", "half-squad", "crew", "leader", "wheeled", "tracked"]


class Counter(Unit):
    type: CounterType = "squad"
    morale: int | None = None
    broken: bool = False
    pinned: bool = False
    concealed: bool = False
    moving: bool = False
    buttoned_up: bool = False

    @property
    def vehicle(self) -> Vehicle | None:
        return self.type if self.type == "wheeled" or self.type == "tracked" else None

    @property
    def moving_vehicle(self) -> Vehicle | None:
        return self.vehicle if self.moving else None


class Night(Value):
    nvr: int
    cloud: Cloud | None = None
    moon: Moon | None = None
    snow: bool = False


class Light(Value):
    source: Literal["starshell", "illuminating round", "blaze", "flame"]
    hex: Hex
    radius: int


class Flash(Value):
    hex: Hex
    melee: bool = False
    side: Side | None = None
    """Whose doing it was."""
    seen_by: tuple[Side, ...] = ()
    """Kept only in double-blind play."""


class Attempt(Value):
    """At a starshell, which a hex may make once in a Player Turn."""

    hex: Hex
    side: Side
    player_turn: int


class FlashesSeen(Step):
    kind = "asl.flashes-seen"

    hexes: tuple[str, ...]


class Scenario(Board[Counter]):
    kind = "asl.scenario"

    map: HexMap = HexMap(layout=Lettered())
    night: Night | None = None
    """None is daylight."""
    lights: tuple[Light, ...] = ()
    flashes: tuple[Flash, ...] = ()
    illumination_used: bool = False
    attempts: tuple[Attempt, ...] = ()
    player_turns: int = 0
    """How many have begun, if the players step through the phases."""
    wind_rolled: bool = False
    """In this Player Turn."""

    def terrains(self, context: Context) -> Sequence[Terrain]:
        return TERRAINS

    def for_new_game(self) -> Self:
        return super().for_new_game().but(night=self.night)

    def without_markers(self) -> Self:
        return self.but(lights=(), flashes=())

    def as_seen(self, unit: Counter) -> Counter:
        if not unit.concealed or unit.exposed:
            return unit
        name = f"? {self.map.layout.name(unit.hex)}"
        return Counter(name=name, side=unit.side, hex=unit.hex, concealed=True, seen=True)

    def sees(self, context: Context) -> Callable[[Counter, Counter], bool]:
        def sees(viewer: Counter, target: Counter) -> bool:
            look = look_between(
                self,
                viewer.hex,
                target.hex,
                buttoned_up=viewer.buttoned_up,
                moving_vehicle=target.moving_vehicle,
                gunflash=False,  # A flash shows the location, and not the unit (ASL-50).
            )
            return judge(look).visible and line_between(self, viewer.hex, target.hex).clear

        return sees

    def view(self, side: Side | None) -> Self:
        if not self.double_blind:
            return self
        flashes = (Flash(hex=flash.hex, melee=flash.melee) for flash in self.flashes if side in flash.seen_by)
        attempts = (attempt for attempt in self.attempts if attempt.side == side)
        return super().view(side).but(flashes=tuple(dict.fromkeys(flashes)), attempts=tuple(attempts))

    def looked_again(self, before: Self, context: Context) -> tuple[Self, list[Step]]:
        now, steps = super().looked_again(before, context)
        if not self.double_blind:
            return now, steps
        now = now.but(flashes=tuple(flash.but(seen_by=self._witnesses(flash)) for flash in self.flashes))
        for side in (0, 1):
            known = {flash.hex for flash in before.flashes if side in flash.seen_by}
            new = {flash.hex for flash in now.flashes if side in flash.seen_by and flash.side != side} - known
            hexes = tuple(map(self.map.layout.name, sorted(new)))
            steps.append(FlashesSeen(hexes=hexes, audience=(side,), revealed=bool(hexes)))
        return now, steps

    def _witnesses(self, flash: Flash) -> tuple[Side, ...]:
        return tuple(
            side
            for side in (0, 1)
            if side == flash.side
            or any(unit.side == side and line_between(self, unit.hex, flash.hex).clear for unit in self.units)
        )
