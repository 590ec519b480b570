"""An ASL map, the units on it, and the night."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal, Self

from bot.rules.asl.boards.joining import map_of_boards
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE, Los
from bot.rules.asl.nations import Army
from bot.rules.asl.pieces import Counter, Location, Residual, Smoke, Sniper
from bot.rules.asl.season import ASSUMED_MONTH, Season, Snow
from bot.rules.asl.terrain import EFFECTS, TERRAINS
from bot.rules.asl.tracing import Tracer
from bot.rules.asl.visibility import SightConditions, Vehicle, is_visible
from bot.rules.core import Context, Side, Step
from bot.rules.hexes.board import Board, BoardAction, Conditions
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap, Terrain
from bot.rules.hexes.real_boards import BoardFormat
from bot.rules.records import Value

Cloud = Literal["none", "scattered", "overcast"]
Moon = Literal["none", "half", "full"]


def most_visible_vehicle(units: Iterable[Counter]) -> Vehicle | None:
    """Of those that are moving, the kind that shows furthest at night."""
    moving = {unit.moving_vehicle for unit in units}
    return "tracked" if "tracked" in moving else "wheeled" if "wheeled" in moving else None


class Night(Value):
    nvr: int
    cloud: Cloud | None = None
    moon: Moon | None = None
    snow: bool = False


class NightFight(Value):
    defender: Side | None = None
    """The Scenario Defender."""
    defender_attacked: bool = False
    attack_flashed: bool = False
    freedom_rolled_in: int | None = None
    """A count of Player Turns."""
    recon_rolled: bool = False

    def known_to(self, side: Side | None) -> Self:
        """In double-blind play, where both sides hear of an attack, and spectators do not."""
        known = self if side == self.defender else self.but(freedom_rolled_in=None)
        return known.but(defender_attacked=False, attack_flashed=False) if side is None else known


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


class NightConditions(Conditions):
    kind = "asl.conditions"

    nvr: int | None
    armies: tuple[Army, Army] = (Army(), Army())
    month: int | None = None
    year: int | None = None
    snow: Literal["ground", "deep"] | None = None


class Scenario(Board[Counter]):
    kind = "asl.scenario"

    map: HexMap = HexMap(layout=Lettered())
    armies: tuple[Army, Army] = (Army(), Army())
    snipers: tuple[Sniper, Sniper] = (Sniper(), Sniper())
    month: int | None = None
    year: int | None = None
    night: Night | None = None
    """None is daylight."""
    night_fight: NightFight = NightFight()
    lights: tuple[Light, ...] = ()
    flashes: tuple[Flash, ...] = ()
    residual: tuple[Residual, ...] = ()
    smoke: tuple[Smoke, ...] = ()
    snow: Snow | None = None
    illumination_used: bool = False
    attempts: tuple[Attempt, ...] = ()
    player_turns: int = 0
    """How many have begun, if the players step through the phases."""
    wind_rolled: bool = False
    """In this Player Turn."""

    def terrains(self, context: Context) -> Sequence[Terrain]:
        return TERRAINS

    def board_format(self) -> BoardFormat:
        return BoardFormat(BOARDS, map_of_boards)

    def for_new_game(self) -> Self:
        return super().for_new_game().but(night=self.night)

    def setting(self) -> NightConditions:
        card = {name: getattr(self, name) for name in ("armies", "month", "year", "snow")}
        return NightConditions(**dict(super().setting()), **card, nvr=self.night.nvr if self.night else None)

    def without_markers(self) -> Self:
        return self.but(lights=(), flashes=(), smoke=(), residual=())

    def as_seen(self, unit: Counter) -> Counter:
        moving = {"on_the_move": unit.on_the_move, "assault_moved": unit.on_the_move and unit.assault_moved}
        if not unit.concealed or unit.exposed:
            return unit.rested().but(no_move=False, owes=(), marker=unit.marker, **moving)
        name = f"? {self.map.layout.name(unit.hex)}"
        return Counter(name=name, side=unit.side, hex=unit.hex, concealed=True, seen=True).but(
            **unit.location._asdict(), **moving
        )

    def carried_by(self, unit: Counter) -> list[Counter]:
        return [each for each in self.units if each.side == unit.side and each.carrier == unit.name]

    def troops(self) -> list[tuple[Side, str]]:
        return [(unit.side, unit.name) for unit in self.units if unit.type != "dummy"]

    def with_unit(self, unit: Counter) -> Self:
        """Its weapons go where it goes."""
        carried = {each.name: each.held_by(unit) for each in self.carried_by(unit)}
        return super().with_unit(unit)._with_changed(unit.side, carried)

    def without(self, unit: Counter) -> Self:
        """Its weapons are left where it was."""
        dropped = {each.name: each.held_by(None) for each in self.carried_by(unit)}
        return super().without(unit)._with_changed(unit.side, dropped)

    def _with_changed(self, side: Side, changed: dict[str, Counter]) -> Self:
        units = (changed.get(each.name, each) if each.side == side else each for each in self.units)
        return self.but(units=tuple(units)) if changed else self

    def residual_in(self, place: Location) -> int:
        there = (each for each in self.residual if (each.hex, each.floor) == (place.hex, place.floor))
        return max((each.firepower for each in there), default=0)

    def with_army(self, side: Side, army: Army) -> Self:
        return self.but(armies=(self.armies[0], army) if side else (army, self.armies[1]))

    def with_sniper(self, side: Side, sniper: Sniper) -> Self:
        return self.but(snipers=(self.snipers[0], sniper) if side else (sniper, self.snipers[1]))

    def _snipers_for(self, side: Side | None) -> tuple[Sniper, ...]:
        """What a sniper does would betray its prey, so in double-blind play only the hunted side knows."""
        return tuple(
            sniper if side == 1 - owner else Sniper(placed=sniper.placed)
            for owner, sniper in enumerate(self.snipers)
        )

    def direction(self, place: Hex, die: int) -> int:
        """For `Hex.step`. A 1 is the hexside with the hex's name, which turns with its board (ASL-69)."""
        layout = self.map.layout
        is_turned = isinstance(layout, Lettered) and layout.board_at(place).turned
        return (die + 2) % 6 + 1 if is_turned else die

    def with_flashes(self, *flashes: Flash) -> Self:
        """Less any that is marked already."""
        marked = {flash.but(seen_by=()) for flash in self.flashes}
        return self.but(flashes=(*self.flashes, *(flash for flash in flashes if flash not in marked)))

    def is_lit(self, place: Hex, context: Context) -> bool:
        """Only a blaze, being on the ground, casts shadows (ASL-72)."""
        return any(
            light.hex.distance(place) <= light.radius
            and not (
                light.source == "blaze" and self.trace(Location(light.hex), Location(place), context).blocking
            )
            for light in self.lights
        )

    def conditions(self, viewer: Hex, target: Hex, context: Context, **overrides: Any) -> SightConditions:
        """What the scenario knows, line of sight apart. An override of None is one not given."""
        known = {
            "range": viewer.distance(target),
            "nvr": self.night.nvr if self.night else None,
            "gunflash": any(flash.hex == target for flash in self.flashes),
            "viewer_lit": self.is_lit(viewer, context),
            "target_lit": self.is_lit(target, context),
        }
        return SightConditions(**known | {name: each for name, each in overrides.items() if each is not None})

    @property
    def season(self) -> Season:
        snow_by_night: Snow | None = "ground" if self.night and self.night.snow else None
        return Season(self.month or ASSUMED_MONTH, self.snow or snow_by_night)

    def _tracer(self, context: Context) -> Tracer:
        return Tracer(self.map, self.smoke, self.season, context.library)

    def trace(self, viewer: Location, target: Location, context: Context) -> Los:
        """The line by day. On real boards this is for the worker only."""
        return self._tracer(context).line(viewer, target)

    def los(self, viewer: Location, target: Location, context: Context, *, at_night: bool = False) -> Los:
        """The night's +1 counts towards the hindrance that blocks (A-L). `at_night` forces it by day."""
        los = self.trace(viewer, target, context)
        if (self.night or at_night) and self._is_lost_by_night(viewer, target, los.hindrance):
            return los.but(clear=False)
        return los

    def clear_lines(self, viewer: Location, targets: Sequence[Location], context: Context) -> list[bool]:
        """Whether `los` is clear to each, which on real boards is far quicker to learn for all at once."""
        hindrances = self._tracer(context).hindrances(viewer, targets)
        return [
            hindrance < BLOCKING_HINDRANCE
            and not (self.night and self._is_lost_by_night(viewer, target, hindrance))
            for target, hindrance in zip(targets, hindrances, strict=True)
        ]

    def floors_held(self, place: Hex, side: Side) -> list[int]:
        """Lowest first. The ground, if the side has nobody there."""
        return sorted({unit.floor for unit in self.units if (unit.hex, unit.side) == (place, side)}) or [0]

    def _is_lost_by_night(self, viewer: Location, target: Location, hindrance: int) -> bool:
        if hindrance + 1 != BLOCKING_HINDRANCE or viewer.hex == target.hex:
            return False
        top = self.map.level_at(target.hex) + EFFECTS[self.map.terrain_at(target.hex)].height
        return top <= self.map.level_at(viewer.hex) + viewer.floor  # ASL-43, ASL-46

    def sees(self, context: Context) -> Callable[[Counter, Counter], bool]:
        return partial(self._sees, context, {})

    def _sees(
        self, context: Context, known: dict[tuple[Location, Location], bool], viewer: Counter, target: Counter
    ) -> bool:
        """A gunflash shows the location, and not the unit (ASL-50)."""
        holder = (self.unit(target.side, target.carrier) if target.carrier else None) or target
        if viewer.type in ("weapon", "dummy") or (holder.hidden and holder.concealed):
            return False
        units = {"buttoned_up": viewer.buttoned_up, "moving_vehicle": target.moving_vehicle}
        if not is_visible(self.conditions(viewer.hex, target.hex, context, gunflash=False, **units)):
            return False
        origin = viewer.location
        if (origin, target.location) not in known:
            others = (unit.location for unit in self.units if unit.side == target.side and self.map.artwork)
            goals = list({target.location, *others})
            known |= zip(
                ((origin, goal) for goal in goals), self.clear_lines(origin, goals, context), strict=True
            )
        return known[origin, target.location]

    def view(self, side: Side | None) -> Self:
        if not self.double_blind:
            return self
        flashes = (Flash(hex=flash.hex, melee=flash.melee) for flash in self.flashes if side in flash.seen_by)
        attempts = (attempt for attempt in self.attempts if attempt.side == side)
        return (
            super()
            .view(side)
            .but(
                snipers=self._snipers_for(side),
                residual=() if side is None else self.residual,
                flashes=tuple(dict.fromkeys(flashes)),
                attempts=tuple(attempts),
                night_fight=self.night_fight.known_to(side),
            )
        )

    def with_sightings(self, before: Self, context: Context) -> tuple[Self, list[Step]]:
        now, steps = super().with_sightings(before, context)
        now = now._less_ended_melees(before)
        if not self.double_blind:
            return now, steps
        now = now.but(
            flashes=tuple(flash.but(seen_by=self._witnesses(flash, context)) for flash in now.flashes)
        )
        for side in (0, 1) if now.is_sealed else ():
            known = {flash.hex for flash in before.flashes if side in flash.seen_by}
            new = {flash.hex for flash in now.flashes if side in flash.seen_by and flash.side != side} - known
            hexes = tuple(map(self.map.layout.name, sorted(new)))
            steps.append(FlashesSeen(hexes=hexes, audience=(side,), revealed=bool(hexes)))
        return now, steps

    def _engaged(self) -> set[tuple[Hex, int]]:
        """The locations in which both sides have units."""
        real = [unit for unit in self.units if unit.type not in ("weapon", "dummy")]
        held = [{(unit.hex, unit.floor) for unit in real if unit.side == side} for side in (0, 1)]
        return held[0] & held[1]

    def _less_ended_melees(self, before: Self) -> Self:
        """A melee and its gunflash go when a side has nobody left in it, whatever the cause (ASL-52)."""
        held = {(unit.side, unit.name): (unit.hex, unit.floor) for unit in before.units if unit.in_melee}
        if not held:
            return self
        engaged, was = self._engaged(), before._engaged()
        units = tuple(
            unit.but(in_melee=False)
            if held.get((unit.side, unit.name)) in was and (unit.hex, unit.floor) not in engaged
            else unit
            for unit in self.units
        )
        ended = {place for place, _ in was & set(held.values())} - {u.hex for u in units if u.in_melee}
        flashes = tuple(flash for flash in self.flashes if not (flash.melee and flash.hex in ended))
        return self.but(units=units, flashes=flashes)

    def _witnesses(self, flash: Flash, context: Context) -> tuple[Side, ...]:
        return tuple(
            side
            for side in (0, 1)
            if side == flash.side
            or any(
                unit.side == side and self.clear_lines(unit.location, [Location(flash.hex)], context)[0]
                for unit in self.units
            )
        )


class ScenarioAction(BoardAction[Scenario]):
    ruleset = "asl"
