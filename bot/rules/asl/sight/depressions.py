"""Units in gullies, streams and sunken roads, and under bridges (ASL-L30 to ASL-L35)."""

from collections.abc import Iterator

import numpy as np

from bot.rules.asl.line_of_sight import DEPRESSION
from bot.rules.asl.sight.drawing import Drawing
from bot.rules.asl.sight.lines import End, Finding, Lines
from bot.rules.asl.sight.terrains import Array, code_of


class Depressions:
    def __init__(self, lines: Lines) -> None:
        self._lines = lines
        self._is_in = [self._is_sunk(end) for end in (lines.viewer, lines.target)]
        self.joins_two = self._is_in[0] & self._is_in[1] & (lines.range > 0)
        self._is_open = [
            is_in & lines.ground.is_sunk_side[end.hex, side] & ~lines.is_on_spines
            for is_in, (end, _, side) in zip(self._is_in, lines.ends(), strict=True)
        ]
        """Whether the line leaves each end's hex by a depression hexside. A corner does not count."""
        self._runs = self._followed()

    def banks(self, drawn: Drawing) -> Array:
        """The ground beside a depression that the line follows from one of its ends (ASL-L31)."""
        lines, ground = self._lines, self._lines.ground
        reach = lines.contacts.range[drawn.contact]
        is_followed = (reach <= self._runs[0][drawn.line]) | (
            lines.range[drawn.line] - reach <= self._runs[1][drawn.line]
        )
        is_sunk = (ground.is_depression | ground.is_bridge)[drawn.hex]
        return np.asarray(is_followed & is_sunk & (drawn.level <= self._bed(drawn.hex) + 1))

    def obstacles(self, drawn: Drawing) -> Iterator[Finding]:
        lines, ground, banks = self._lines, self._lines.ground, code_of(DEPRESSION)
        for n, (end, other, side) in enumerate(lines.ends()):
            is_too_low = other.level - end.level < lines.range - self._runs[n]  # ASL-L30, ASL-L31
            runs_down = self._is_open[n] & (self._bed(ground.beyond(end.hex, side)) < end.level)  # ASL-L33
            is_hidden = self._is_in[n] & ~self.joins_two & (lines.range > 0) & is_too_low & ~runs_down
            yield lines.at_end("ASL-L30", end, banks, is_hidden)

        yield lines.at_end(
            "ASL-L32", lines.viewer, banks, self.joins_two & (lines.range == 1) & ~self._is_open[0]
        )
        is_along = (self.joins_two & (lines.range > 1))[drawn.line]
        is_inside = ground.terrains.depression[drawn.terrain]
        is_inside |= (ground.is_depression | ground.is_bridge)[drawn.hex] & (
            drawn.level <= self._bed(drawn.hex)
        )
        yield drawn.at("ASL-L32", is_along & ~is_inside.any(axis=0), np.full(len(drawn.line), banks))
        yield self._cover("woods", drawn)

    def hindrances(self, drawn: Drawing) -> Iterator[Finding]:
        if "brush" not in self._lines.ground.season.absent:
            yield self._cover("brush", drawn)

    def _cover(self, terrain: str, drawn: Drawing) -> Finding:
        """Woods and brush are in the bed too, though it is drawn bare (ASL-L34)."""
        ground = self._lines.ground
        cover = ground.cover[drawn.hex]
        is_met = self.joins_two[drawn.line] & ground.is_depression[drawn.hex] & (cover == code_of(terrain))
        return drawn.on_both_sides("ASL-L34", is_met, cover[0])

    def _bed(self, hexes: Array) -> Array:
        return np.asarray(self._lines.ground.level[hexes] - self._lines.ground.is_bridge[hexes])

    def _is_sunk(self, end: End) -> Array:
        ground = self._lines.ground
        return np.asarray(
            (ground.is_depression | ground.is_bridge)[end.hex] & (end.level == self._bed(end.hex))
        )

    def _followed(self) -> tuple[Array, Array]:
        """For how many hexes each line follows unbroken depression hexsides from each end (ASL-L31)."""
        lines, ground, met = self._lines, self._lines.ground, self._lines.contacts
        path = np.flatnonzero(met.is_crossed & (self._is_open[0] | self._is_open[1])[met.line])
        path = path[np.lexsort((met.enters[path], met.line[path]))]
        here, onward = path[:-1], path[1:]
        is_next = ground.beyond(met.hex[here, None], np.arange(6)) == met.hex[onward, None]
        is_broken = (met.line[here] == met.line[onward]) & ~(
            is_next & ground.is_sunk_side[met.hex[here]]
        ).any(axis=1)
        line = met.line[here[is_broken]]
        from_viewer, from_target = (lines.range * is_open for is_open in self._is_open)
        np.minimum.at(from_viewer, line, met.range[here[is_broken]])
        np.minimum.at(from_target, line, lines.range[line] - met.range[onward[is_broken]])
        return from_viewer, from_target
