"""What is drawn on the two sides of each line (ASL-L01)."""

from typing import NamedTuple

import numpy as np

from bot.rules.asl.boards.artwork import Artwork
from bot.rules.asl.heights import Vantage
from bot.rules.asl.sight.ground import Ground
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.terrains import Array, code_of, named

THREAD = (-0.15, 0.15)
"""How many pixels to a line's right its two sides are read. A wider thread lets more grazes through."""


_ROUNDING = 1.0
"""How many pixels a drawing that fills its hex may spill over the side, since pixels are square."""
_EDGE = 0.01
"""Keeps a line along the map's edge within the picture."""


class Drawing(NamedTuple):
    """An entry for each stretch of a line that lies in one hex and along which nothing changes."""

    contact: Array
    line: Array
    along: Array
    """Where it begins, as a share of the line's length."""
    middle: Array
    is_between: Array
    ends: Vantage
    hex: Array
    terrain: Array
    level: Array
    """These three have a row for each side. The hexes differ only along a hexspine."""

    def on_both_sides(self, rule: str, where: Array, terrain: Array | None = None) -> Finding:
        """Of the stretches between the end hexes (ASL-L02)."""
        return self.at(rule, where[0] & where[1] & self.is_between, terrain)

    def at(self, rule: str, where: Array, terrain: Array | None = None) -> Finding:
        names = self.terrain[0] if terrain is None else terrain
        return Finding(rule, self.line[where], self.along[where], self.hex[0][where], names[where])


def read_drawing(lines: Lines, threads: Array, in_full: Array) -> Drawing:
    """It passes over a hex with nothing above the lower end, but for the lines to be read `in_full`."""
    ground, met = lines.ground, lines.contacts
    is_spine = lines.is_on_spines[met.line] & ~met.is_crossed
    other = np.arange(len(met.line))
    pairs = np.flatnonzero(is_spine).reshape(-1, 2)
    other[pairs] = pairs[:, ::-1]
    highest = np.maximum(ground.highest[met.hex], ground.highest[met.hex[other]])
    matters = (met.is_between & (highest > lines.low[met.line])) | ground.has_bar[met.hex] | in_full[met.line]
    read = np.flatnonzero(matters & (met.is_crossed | (is_spine & (met.offset < 0))))

    stretch, along, middle, codes, levels = _stretches(lines, read, threads)
    contact = read[stretch]
    line, hexes = met.line[contact], np.stack([met.hex[contact], met.hex[other[contact]]])
    terrain, level = _as_played(ground, hexes, codes, levels)
    ends = lines.vantage(line, met.range[contact])
    return Drawing(contact, line, along, middle, met.is_between[contact], ends, hexes, terrain, level)


def _stretches(lines: Lines, read: Array, threads: Array) -> tuple[Array, Array, Array, Array, Array]:
    """Reads the contacts a pixel at a time, and keeps the places where something changes."""
    ground, met = lines.ground, lines.contacts
    line, enters, leaves = met.line[read], met.enters[read], met.leaves[read]
    start = ground.pixel[lines.viewer.hex[line]].T
    span = ground.pixel[lines.target.hex[line]].T - start
    length = np.hypot(*span)
    # An end hex's own terrain must not be taken for its neighbour's (ASL-L02).
    inset = np.minimum(_ROUNDING / length, (leaves - enters) / 4) * met.is_between[read]
    enters = enters + inset * (met.range[read] == 1)
    leaves = leaves - inset * (met.range[read] == lines.range[line] - 1)
    counts = np.ceil((leaves - enters) * length).astype(np.intp)
    pace, firsts = (leaves - enters) / counts, np.cumsum(counts) - counts
    steps = (np.arange(counts.sum()) - np.repeat(firsts, counts)).astype(np.float32)

    right = np.stack([-span[1], span[0]]) / length
    codes, levels = np.empty((2, len(steps)), np.uint8), np.empty((2, len(steps)), np.int8)
    for side, outwards in enumerate((-_ROUNDING, _ROUNDING)):
        beside = start + right * (threads[line, side] + outwards * ~met.is_crossed[read])
        first, last = beside + span * (enters + pace / 2), beside + span * (leaves - pace / 2)
        pixels = _pixels_between(ground.artwork, first, last, counts, steps)
        codes[side], levels[side] = ground.artwork.codes.take(pixels), ground.artwork.ground.take(pixels)

    is_new = np.empty(len(steps), bool)
    is_new[1:] = ((codes[:, 1:] != codes[:, :-1]) | (levels[:, 1:] != levels[:, :-1])).any(axis=0)
    is_new[firsts] = True
    kept = np.flatnonzero(is_new)
    stretch = np.searchsorted(firsts, kept, side="right") - 1
    along = enters[stretch] + (steps[kept] + 0.5) * pace[stretch]
    middle = along + (np.diff(kept, append=len(steps)) - 1) / 2 * pace[stretch]
    return stretch, along, middle, codes[:, kept], levels[:, kept]


def _pixels_between(artwork: Artwork, first: Array, last: Array, counts: Array, steps: Array) -> Array:
    """As places in the flattened artwork. Most of the time goes here, so the arithmetic is done in place."""
    axes = []
    for axis, size in enumerate(artwork.codes.shape):
        origin, end = first[axis].clip(_EDGE, size - _EDGE), last[axis].clip(_EDGE, size - _EDGE)
        at = np.repeat(((end - origin) / np.maximum(counts - 1, 1)).astype(np.float32), counts)
        at *= steps
        at += np.repeat(origin.astype(np.float32), counts)
        axes.append(at.astype(np.int32))
    x, y = axes
    x *= artwork.codes.shape[1]
    x += y
    return x.astype(np.intp)


def _as_played(ground: Ground, hexes: Array, codes: Array, levels: Array) -> tuple[Array, Array]:
    """Where the file and the rules differ, or the players have changed a hex."""
    own_level, woods = ground.level[hexes], code_of("woods")
    is_deck = named("bridge")[codes] | (named("road")[codes] & ground.is_bridge[hexes])
    level = np.where(is_deck, np.minimum(levels, own_level) - 1, levels)  # ASL-L35
    level = np.where(named("cliff")[codes], np.minimum(level, own_level), level)  # ASL-L23
    terrain = np.where(named("path")[codes] & (ground.cover[hexes] == woods), woods, codes.astype(np.int16))
    is_repainted = ground.is_repainted[hexes]
    level = np.where(ground.is_relevelled[hexes], own_level, level)
    return np.where(is_repainted, ground.terrain[hexes], terrain), level
