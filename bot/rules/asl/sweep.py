"""Many lines from one viewer on a typed map, followed together a range at a time. It imports numpy.

A line `a` steps one way and `b` steps the next way round meets at most two hexes at each range, which lie
side by side. It is dropped as soon as it is blocked.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.rules.asl.heights import Vantage
from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE, blocks, hindrance_of
from bot.rules.asl.pieces import Location, Smoke
from bot.rules.asl.smoke import smoke_in
from bot.rules.asl.terrain import EFFECTS, SMOKE
from bot.rules.hexes.grid import STEPS, Hex
from bot.rules.hexes.maps import OPEN, HexMap

Array = NDArray[Any]


def sweep(
    board: HexMap, markers: Sequence[Smoke], viewer: Location, targets: Sequence[Location]
) -> list[int]:
    """The hindrance that `line_of_sight` gives each, or else `BLOCKING_HINDRANCE` or more."""
    lines = _Lines(board, markers, viewer, targets)
    totals = np.zeros(len(targets), int)
    live = np.arange(len(targets))
    for distance in range(int(lines.ranges.max()) + 1):
        live = live[(lines.ranges[live] >= distance) & (totals[live] < BLOCKING_HINDRANCE)]
        if not len(live):
            break
        totals[live] += lines.hindrance_at(distance, live)
    found: list[int] = totals.tolist()
    return found


class _Lines:
    """A hex is known by its place in a flat grid around the viewer, in which every step is a fixed stride."""

    def __init__(
        self, board: HexMap, markers: Sequence[Smoke], viewer: Location, targets: Sequence[Location]
    ) -> None:
        self.board, self.viewer = board, viewer
        self.level = board.level_at(viewer.hex) + viewer.floor
        self.levels = np.array([board.level_at(each.hex) + each.floor for each in targets])
        self._aim(*self._offsets([each.hex for each in targets]))
        self._survey()
        self.markers: dict[int, dict[Hex, list[Smoke]]] = {}
        for marker in markers:
            at_that_range = self.markers.setdefault(viewer.hex.distance(marker.hex), {})
            at_that_range.setdefault(marker.hex, []).append(marker)

    def _offsets(self, places: Sequence[Hex]) -> tuple[Array, Array]:
        """Of their centres from the viewer's."""
        columns, rows = np.array([[each.column for each in places], [each.row for each in places]], int)
        x, y = self.viewer.hex.centre
        return 3 * columns - x, 2 * rows + columns % 2 - y

    def _stride(self, x: Any, y: Any) -> Any:
        return x // 3 * (4 * self.radius + 1) + y

    def _aim(self, x: Array, y: Array) -> None:
        self.ranges, self.turned, way = np.zeros((3, len(x)), int)
        for place, ((ax, ay), (bx, by)) in enumerate(zip(STEPS, (*STEPS[1:], STEPS[0]), strict=True)):
            a, b = (x * by - y * bx) // 6, (ax * y - ay * x) // 6
            within = (a >= 0) & (b >= 0)
            self.ranges[within], self.turned[within], way[within] = (a + b)[within], b[within], place
        self.radius = int(self.ranges.max()) + 1
        self.origin = self._stride(3 * self.radius, 2 * self.radius)
        strides = np.array([self._stride(*step) for step in STEPS])
        self.outwards, self.sideways = strides[way], strides[(way + 1) % 6] - strides[way]
        self.reach = self.ranges + np.maximum(self.turned, self.ranges - self.turned)
        """How far a hex reaches from its centre along its row, in thirds of one part in `ranges`."""

    def _survey(self) -> None:
        """Each kind of hex is judged once, for each level that a target is at."""
        board, features = self.board, list(self.board.features)
        numbers = {(OPEN, 0): 0}
        kinds = [
            numbers.setdefault((board.terrain_at(at), board.level_at(at)), len(numbers)) for at in features
        ]
        x, y = self._offsets(features)
        near = (abs(x) <= 3 * self.radius) & (abs(y) <= 2 * self.radius)
        self.kinds = np.zeros(2 * self.origin + 1, int)
        self.kinds[self.origin + self._stride(x, y)[near]] = np.array(kinds, int)[near]
        levels, self.slope = np.unique(self.levels, return_inverse=True)
        slopes = [(min(level, self.level), max(level, self.level)) for level in levels.tolist()]
        self.inherent = np.array([EFFECTS[terrain].inherent for terrain, _ in numbers])
        self.smoky = np.array([terrain == SMOKE for terrain, _ in numbers])
        self.hinders = np.array([[hindrance_of(*kind, ends) for ends in slopes] for kind in numbers])
        self.blocks_afar, self.blocks_nearby = (
            np.array([[blocks(*kind, ends, beside_lower=beside) for ends in slopes] for kind in numbers])
            for beside in (False, True)
        )

    def hindrance_at(self, distance: int, live: Array) -> Array:
        """The worst that each of these lines meets at one range (ASL-L11)."""
        ranges, slope, reach = self.ranges[live], self.slope[live], self.reach[live]
        parts, sideways = np.maximum(ranges, 1), self.sideways[live]
        along, past = np.divmod(self.turned[live] * distance, parts)
        places = self.origin + distance * self.outwards[live] + sideways * np.stack([along, along + 1])
        off, kinds = 3 * np.stack([past, parts - past]), self.kinds[places]
        is_end = (ranges == distance) | (distance == 0)
        touched = (off <= reach) & ~is_end
        met = touched & ((off < reach) | self.inherent[kinds])
        on_hexside = (touched & (off == reach)).all(axis=0)

        beside_lower = np.where(self.levels[live] < self.level, ranges - distance, distance) == 1
        blocking = np.where(beside_lower, self.blocks_nearby[kinds, slope], self.blocks_afar[kinds, slope])
        blocked = (met & blocking).any(axis=0) | (on_hexside & blocking.all(axis=0))

        # In an end hex only smoke counts. A hexside's hindrance is the lesser, and goes with its first hex.
        touched[0] |= is_end
        met[0] |= is_end & self.smoky[kinds[0]]
        hinders, is_first = self.hinders[kinds, slope], places == places.min(axis=0)
        amounts = np.maximum(hinders * met, hinders.min(axis=0) * (on_hexside & is_first))
        for place, markers in self.markers.get(distance, {}).items():
            there = touched & (places == self.origin + self._stride(*self._offsets([place])))
            smoke = self._smoke(place, markers, distance, live[there.nonzero()[1]])
            is_smoke = self.board.terrain_at(place) == SMOKE
            amounts[there] = np.maximum(amounts[there], smoke) if is_smoke else amounts[there] + smoke
        return np.where(blocked, BLOCKING_HINDRANCE, amounts.max(axis=0))

    def _smoke(self, place: Hex, markers: Sequence[Smoke], distance: int, lines: Array) -> list[int]:
        """What the markers in one hex add to each of these lines through it."""
        ends = list(zip(self.levels[lines].tolist(), (self.ranges[lines] - distance).tolist(), strict=True))
        amounts = {}
        for end in set(ends):
            (low, from_low), (high, from_high) = sorted([(self.level, distance), end])
            vantage = Vantage(high, low, from_high, from_low)
            amounts[end] = smoke_in(markers, self.board.level_at(place), vantage, self.viewer)
        return [amounts[end] for end in ends]
