"""Walls, hedges and bocage (ASL-L15 to ASL-L20)."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from bot.rules.asl.heights import Vantage, casts_blind_hexes, is_level_with, stands_between
from bot.rules.asl.sight.drawing import Drawing
from bot.rules.asl.sight.ground import CORNERS, STEPS
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.terrains import Array, named

_WALLS = ("wall", "hedge", "bocage")
_BOCAGE_HEIGHT = 1


class _Touched(NamedTuple):
    """An entry for each wall that a line touches, corners included (ASL-L15), from each of its hexes."""

    line: Array
    along: Array
    hex: Array
    terrain: Array
    level: Array
    ranges: Array
    """Of its two hexes from the viewer, in two rows."""
    is_spine: Array
    is_viewers: Array
    is_targets: Array
    """Whether it is a side of that end's hex."""

    def at(self, rule: str, where: Array) -> Finding:
        return Finding(rule, self.line[where], self.along[where], self.hex[where], self.terrain[where])


def walls(lines: Lines, drawn: Drawing) -> Iterator[Finding]:
    met = _touched(lines)
    is_bocage = named("bocage")[met.terrain]
    is_own = met.is_viewers | met.is_targets
    ends = lines.vantage(met.line, met.ranges[0])
    blocks = ~is_bocage & ~is_own & is_level_with(ends, met.level) & ~_is_excused(lines, met)  # ASL-L07
    yield met.at("ASL-L16", blocks & ~met.is_spine)
    yield met.at("ASL-L17", blocks & met.is_spine)
    yield met.at("ASL-L19", is_bocage & ~is_own & _bocage_blocks(lines, met))
    is_far = lines.range[met.line] > 1
    for end, other, is_its_own in (
        (lines.viewer, lines.target, met.is_viewers),
        (lines.target, lines.viewer, met.is_targets),
    ):
        is_dug_in = end.entrenched & (other.level <= end.level)
        yield met.at("ASL-L18", is_its_own & is_far & is_dug_in[met.line])
        is_behind = ~end.wall_advantage[met.line] & (end.level[met.line] < met.level + _BOCAGE_HEIGHT)
        yield met.at("ASL-L20", is_its_own & is_far & is_bocage & is_behind)
    yield _drawn_walls(lines, drawn)


def _touched(lines: Lines) -> _Touched:
    ground, met = lines.ground, lines.contacts
    contact, side = np.nonzero(named(*_WALLS)[ground.sides[met.hex]])
    line = met.line[contact]
    dx, dy = lines.dx[line], lines.dy[line]
    corners = CORNERS[np.stack([side, side + 1])]
    offsets = met.offset[contact] + dx * corners[..., 1] - dy * corners[..., 0]
    x, y = ground.centre(met.hex[contact])
    x, y = x - lines.x[line], y - lines.y[line]
    alongs = ((x + corners[..., 0]) * dx + 3 * (y + corners[..., 1]) * dy) / np.maximum(
        dx * dx + 3 * dy * dy, 1
    )
    is_spine = (offsets == 0).all(axis=0)
    share = np.where(
        is_spine, 0.5, offsets[0] / np.where(offsets[0] == offsets[1], 1, offsets[0] - offsets[1])
    )
    along = alongs[0] + share * (alongs[1] - alongs[0])
    is_met = (offsets[0] * offsets[1] <= 0) & (along > 0) & (along < 1)
    is_met[is_met] = ~named("road")[lines.codes_at(line[is_met], along[is_met])]  # A plain gap.

    contact, side, line, along, is_spine = (each[is_met] for each in (contact, side, line, along, is_spine))
    place = met.hex[contact]
    beyond = ground.beyond(place, side)
    return _Touched(
        line=line,
        along=along,
        hex=place,
        terrain=ground.sides[place, side],
        level=np.minimum(ground.level[place], ground.level[beyond]),
        ranges=np.stack([met.range[contact], ground.distance(lines.viewer.hex[line], beyond)]),
        is_spine=is_spine,
        is_viewers=(place == lines.viewer.hex[line]) | (beyond == lines.viewer.hex[line]),
        is_targets=(place == lines.target.hex[line]) | (beyond == lines.target.hex[line]),
    )


def _is_excused(lines: Lines, met: _Touched) -> Array:
    """A hexspine that touches an end hex, with the walls at its far corner unless all three are (ASL-L17)."""
    is_excused = np.zeros(len(met.line), bool)
    for ranges in (met.ranges, lines.range[met.line] - met.ranges):
        is_spine = met.is_spine & (ranges[0] == 1)
        is_fork = lines.is_on_spines[met.line] & (ranges.sum(axis=0) == 3)
        # The line touches both hexes of each, and so each is listed twice.
        spines = np.bincount(met.line[is_spine], minlength=lines.count)
        forks = np.bincount(met.line[is_fork], minlength=lines.count) // 2
        is_open = (spines > 0) & ((forks < 2) | (lines.range == 2))
        is_excused |= (is_spine | is_fork) & is_open[met.line]
    return is_excused


def _bocage_blocks(lines: Lines, met: _Touched) -> Array:
    """As a house in the hex behind it would, but it may leave no hex blind (ASL-L19)."""
    near, far = lines.vantage(met.line, met.ranges[0]), lines.vantage(met.line, met.ranges[1])
    ends = Vantage(
        near.high,
        near.low,
        np.maximum(near.from_high, far.from_high),
        np.minimum(near.from_low, far.from_low),
    )
    is_blind = np.where(
        met.is_spine,
        casts_blind_hexes(ends, met.level, _BOCAGE_HEIGHT),
        casts_blind_hexes(ends, met.level, _BOCAGE_HEIGHT, least=0),
    )
    return np.asarray(stands_between(ends, met.level + _BOCAGE_HEIGHT) | is_blind)


def _drawn_walls(lines: Lines, drawn: Drawing) -> Finding:
    """A wall is thicker than its hexside (ASL-L15). Those that touch an end hex go by the hexside alone."""
    ground = lines.ground
    is_wall = named(*_WALLS)[drawn.terrain].all(axis=0) & drawn.is_between & ~lines.is_on_spines[drawn.line]
    found = np.flatnonzero(is_wall & is_level_with(drawn.ends, drawn.level[0]))
    line, place = drawn.line[found], drawn.hex[0][found]
    outwards = lines.pixels(line, drawn.middle[found]) - ground.pixel[place]
    side = np.argmax(outwards @ (STEPS * (1, 3**0.5)).T, axis=1)
    blocks = named(*_WALLS)[ground.sides[place, side]]
    beyond = ground.beyond(place, side)
    for end in (lines.viewer, lines.target):
        blocks &= (ground.distance(end.hex[line], place) > 1) | (ground.distance(end.hex[line], beyond) > 1)
    is_wall[:] = False
    is_wall[found[blocks]] = True
    return drawn.at("ASL-L15", is_wall)
