"""Every rule of sight, applied to a batch of lines. One line is a batch too."""

from collections.abc import Sequence

import numpy as np

from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE, DEPRESSION, Hindrance, Los, Point, hindered
from bot.rules.asl.pieces import Location
from bot.rules.asl.sight.buildings import interiors
from bot.rules.asl.sight.depressions import Depressions
from bot.rules.asl.sight.drawing import THREAD, read_drawing
from bot.rules.asl.sight.ground import Ground
from bot.rules.asl.sight.hindrances import bridges, continuous_slopes, drawn_hindrances, inherent_hindrances
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.obstacles import BLIND, cliffs, drawn_obstacles, inherent_obstacles
from bot.rules.asl.sight.terrains import Array, name_of
from bot.rules.asl.sight.walls import walls
from bot.rules.hexes.grid import Hex

_NUDGED = ((-1.0, -1.0), (1.0, 1.0))
"""A line is close if reading it a pixel to one side changes the answer."""
_SEASONAL = {"grain": "ASL-L28", "brush": "ASL-L29", "marsh": "ASL-L29"}


class Traced:
    def __init__(self, lines: Lines, threads: Array) -> None:
        depressions, is_slope = Depressions(lines), continuous_slopes(lines)
        drawn = read_drawing(lines, threads, in_full=depressions.joins_two)
        self.lines, self._drawn, self._is_slope = lines, drawn, is_slope
        self._obstacles = [
            *interiors(lines, drawn),
            *depressions.obstacles(drawn),
            *cliffs(lines),
            *drawn_obstacles(lines, drawn, depressions.banks(drawn)),
            *inherent_obstacles(lines, is_slope),
            *walls(lines, drawn),
        ]
        self._hindrances = [
            *drawn_hindrances(lines, drawn, is_slope),
            *bridges(lines, drawn),
            *inherent_hindrances(lines, drawn, is_slope),
            *depressions.hindrances(drawn),
        ]

    def totals(self) -> Array:
        """Each line's hindrance from terrain. An obstacle counts as one that blocks."""
        lines = self.lines
        is_hindered = np.zeros((lines.count, lines.range.max() + 1), bool)  # ASL-L11
        for found in self._hindrances:
            is_hindered[found.line, lines.ground.distance(lines.viewer.hex[found.line], found.hex)] = True
        totals = is_hindered.sum(axis=1)
        for found in self._obstacles:
            totals[found.line] = BLOCKING_HINDRANCE
        return np.asarray(totals)

    def hindrances(self, line: int) -> list[Hindrance]:
        """One for each hex."""
        by_hex = {place: terrain for _, _, place, terrain in self._places(self._hindrances, line)}
        return [Hindrance(hex=place, terrain=terrain, amount=1) for place, terrain in by_hex.items()]

    def los(self, line: int, smoke: Sequence[Hindrance]) -> Los:
        lines = self.lines
        los = hindered(lines.ground.hex(lines.viewer.hex[line]), [*self.hindrances(line), *smoke])
        los = los.but(on_artwork=True, across_levels=bool(lines.high[line] != lines.low[line]))
        if not (obstacles := self._places(self._obstacles, line)):
            return los.but(applied=("ASL-L01", *self._rules(line), *los.applied))
        # A depression's bank is high ground too, but its own rule explains it better.
        along, rule, place, terrain = min(obstacles, key=lambda each: each[3] != DEPRESSION)
        return los.but(
            clear=False,
            blocking=(place,),
            obstacle=terrain,
            point=self._point(line, along),
            blind=rule in BLIND,
            applied=("ASL-L01", rule),
        )

    def point_of(self, line: int, place: Hex) -> Point:
        """Where it is hindered in that hex."""
        return self._point(
            line, next(at for at, _, each, _ in self._places(self._hindrances, line) if each == place)
        )

    def _rules(self, line: int) -> list[str]:
        """Those by which it is hindered, or would be in another season."""
        rules = [rule for _, rule, _, _ in self._places(self._hindrances, line)]
        drawn = self._drawn
        met = set(map(name_of, np.unique(drawn.terrain[:, (drawn.line == line) & drawn.is_between])))
        absent = self.lines.ground.season.absent
        seasonal = [rule for name, rule in _SEASONAL.items() if name in met and name in ("grain", *absent)]
        slope = ["ASL-L14"] if rules and self._is_slope[line] else []
        return list(dict.fromkeys([*rules, *slope, *seasonal]))

    def _places(self, findings: Sequence[Finding], line: int) -> list[tuple[float, str, Hex, str]]:
        """Nearest first."""
        return sorted(
            (
                float(found.along[n]),
                found.rule,
                self.lines.ground.hex(found.hex[n]),
                name_of(found.terrain[n]),
            )
            for found in findings
            if len(found.line)
            for n in np.flatnonzero(found.line == line)
        )

    def _point(self, line: int, along: float) -> Point:
        ((x, y),) = self.lines.pixels(np.array([line]), np.array([along]))
        return round(float(x), 1), round(float(y), 1)


def trace_all(ground: Ground, viewer: Location, targets: Sequence[Location]) -> Traced:
    return Traced(Lines(ground, viewer, targets), np.tile(THREAD, (len(targets), 1)))


def trace_one(ground: Ground, viewer: Location, target: Location, smoke: Sequence[Hindrance]) -> Los:
    """With what blocks it, and whether it is close."""
    threads = np.array([THREAD, *_NUDGED])
    traced = Traced(Lines(ground, viewer, [target] * len(threads)), threads)
    los, *nudged = (traced.los(line, smoke) for line in range(len(threads)))
    for other in nudged:
        blocked = other if los.clear else los
        if other.clear != los.clear and blocked.blocking:
            return los.but(close=True, close_point=blocked.point, close_hex=blocked.blocking[0])
    for line, other in enumerate(nudged, 1):
        if other.hindrance != los.hindrance and not (los.blocking or other.blocking):
            more, fewer = (line, 0) if other.hindrance > los.hindrance else (0, line)
            settled = {each.hex for each in traced.hindrances(fewer)}
            place = next(each.hex for each in traced.hindrances(more) if each.hex not in settled)
            is_close = other.clear != los.clear
            if is_close or los.clear:
                point = traced.point_of(more, place)
                return los.but(close=is_close, close_hindrance=True, close_point=point, close_hex=place)
    return los
