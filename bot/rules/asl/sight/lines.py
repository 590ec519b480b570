"""Lines between hex centres, and exactly which hexes each touches (ASL-L01)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from bot.rules.asl.heights import Vantage
from bot.rules.asl.pieces import Location
from bot.rules.asl.sight.ground import STEPS, Ground
from bot.rules.asl.sight.terrains import Array


class End(NamedTuple):
    """The viewers of all the lines, or their targets."""

    hex: Array
    floor: Array
    entrenched: Array
    wall_advantage: Array
    level: Array


class Contacts(NamedTuple):
    """An entry for each hex that a line touches, its end hexes too, line by line and nearest first."""

    line: Array
    hex: Array
    range: Array
    offset: Array
    """How far its centre lies to the line's right, in the measure of `Lines.reach`."""
    enters: Array
    leaves: Array
    """As shares of the line's length."""
    is_between: Array
    is_crossed: Array
    """Through its inside, and not just along a side or at a corner."""


class Finding(NamedTuple):
    """Where one rule blocks or hinders. Each array has an entry for each place."""

    rule: str
    line: Array
    along: Array
    hex: Array
    terrain: Array


class Lines:
    """From one viewer. Each array has an entry for each target."""

    def __init__(self, ground: Ground, viewer: Location, targets: Sequence[Location]) -> None:
        self.ground, self.count = ground, len(targets)
        self.viewer = End(*(each.repeat(self.count) for each in _end(ground, [viewer])))
        self.target = _end(ground, targets)
        (self.x, self.y), (x, y) = ground.centre(self.viewer.hex), ground.centre(self.target.hex)
        self.dx, self.dy = x - self.x, y - self.y
        across, down = np.abs(self.dx), np.abs(self.dy)
        self.range = ground.distance(self.viewer.hex, self.target.hex)
        self.reach = np.maximum(2 * down, across + down)
        """How far a hex reaches to either side of a parallel line through its centre."""
        self.is_on_spines = ((down == 0) | (across == down)) & (self.range > 0)
        self.high = np.maximum(self.viewer.level, self.target.level)
        self.low = np.minimum(self.viewer.level, self.target.level)
        self.contacts = self._contacts()

    def vantage(self, line: Array, from_viewer: Array) -> Vantage:
        from_target = self.range[line] - from_viewer
        looks_down = self.viewer.level[line] >= self.target.level[line]
        return Vantage(
            self.high[line],
            self.low[line],
            np.where(looks_down, from_viewer, from_target),
            np.where(looks_down, from_target, from_viewer),
        )

    def ends(self) -> tuple[tuple[End, End, Array], tuple[End, End, Array]]:
        """Each end, the other, and the side by which the line leaves its hex, unless by a corner."""
        side = np.argmax(np.outer(self.dx, STEPS[:, 0]) + 3 * np.outer(self.dy, STEPS[:, 1]), axis=1)
        return (self.viewer, self.target, side), (self.target, self.viewer, (side + 3) % 6)

    def pixels(self, line: Array, along: Array) -> Array:
        start, end = self.ground.pixel[self.viewer.hex[line]], self.ground.pixel[self.target.hex[line]]
        return np.asarray(start + (end - start) * along[:, None])

    def codes_at(self, line: Array, along: Array) -> Array:
        return self.ground.codes_at(self.pixels(line, along))

    def at_end(self, rule: str, end: End, terrain: Array | int, where: Array) -> Finding:
        """At the edge of that end's hex."""
        line = np.flatnonzero(where)
        edge = 0.5 / np.maximum(self.range[line], 1)
        along = edge if end is self.viewer else 1 - edge
        return Finding(rule, line, along, end.hex[line], np.broadcast_to(terrain, self.count)[line])

    def in_hexes(self, rule: str, where: Array) -> Finding:
        """By the terrain of these contacts."""
        met = self.contacts
        along = (met.enters[where] + met.leaves[where]) / 2
        return Finding(rule, met.line[where], along, met.hex[where], self.ground.terrain[met.hex[where]])

    def _contacts(self) -> Contacts:
        """At each range a line passes between two hexes or through the centre of one, and meets no other."""
        line, steps = spread(self.range + 1)
        dx, dy, length = self.dx[line], self.dy[line], np.maximum(self.range[line], 1)
        columns, slants = steps * (dx // 3), steps * ((dy - dx // 3) // 2)
        column = np.stack([columns // length, -(-columns // length)], axis=1).ravel()
        slant = np.stack([-(-slants // length), slants // length], axis=1).ravel()
        x, y = 3 * column, 2 * slant + column
        line, steps, dx, dy = (np.repeat(each, 2) for each in (line, steps, dx, dy))
        offset = dx * y - dy * x
        is_met = np.abs(offset) <= self.reach[line]
        is_met[1::2] &= offset[1::2] != offset[::2]
        line, steps, dx, dy, x, y, offset = (each[is_met] for each in (line, steps, dx, dy, x, y, offset))
        enters, leaves = _passage(dx, dy, x, y)
        return Contacts(
            line=line,
            hex=self.ground.index_at(self.x[line] + x, self.y[line] + y),
            range=steps,
            offset=offset,
            enters=enters,
            leaves=leaves,
            is_between=(steps > 0) & (steps < self.range[line]),
            is_crossed=np.abs(offset) < self.reach[line],
        )


def spread(counts: Array) -> tuple[Array, Array]:
    """Each index as often as its count, and beside it 0, 1, 2 and so on."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - np.repeat(np.cumsum(counts) - counts, counts)


def _passage(dx: Array, dy: Array, x: Array, y: Array) -> tuple[Array, Array]:
    """A hex is where three strips overlap, and a line is in it while it is in them all."""
    pace, middle = np.stack([2 * dy, dx + dy, dx - dy]), np.stack([2 * y, x + y, x - y])
    is_parallel = pace == 0
    pace = np.where(is_parallel, 1, pace)
    at, half = middle / pace, np.where(is_parallel, np.inf, 2 / np.abs(pace))
    return np.maximum((at - half).max(axis=0), 0), np.minimum((at + half).min(axis=0), 1)


def _end(ground: Ground, locations: Sequence[Location]) -> End:
    places, *facts = zip(*locations, strict=True)
    place, floor, entrenched, advantage = np.array([list(map(ground.index, places)), *facts])
    return End(place, floor, entrenched > 0, advantage > 0, ground.level[place] + floor)  # ASL-L04, ASL-L36
