"""Lines of sight by day on any map: on the artwork of real boards, or else hex by hex, and through smoke."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.frozen import frozen
from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE, Hindrance, Los, hindered, line_of_sight
from bot.rules.asl.pieces import Location, Smoke
from bot.rules.asl.season import Season
from bot.rules.asl.smoke import smoke_along, smoke_rules
from bot.rules.asl.terrain import SMOKE
from bot.rules.hexes.maps import HexMap
from bot.rules.library import Library

if TYPE_CHECKING:
    from bot.rules.asl.sight.ground import Ground

_BATCH = 400
"""Lines traced at once, which bounds the memory that a large map takes."""
_FEW = 30
"""On a typed map, up to this many lines are quicker to follow one by one."""


@frozen
class Tracer:
    """On real boards this is for the worker only."""

    board: HexMap
    markers: Sequence[Smoke]
    season: Season
    library: Library

    def line(self, viewer: Location, target: Location) -> Los:
        smoke = self._smoke(viewer, target)
        if self.board.artwork:
            from bot.rules.asl.sight.trace import trace_one  # numpy is too slow to load at start.

            los = trace_one(self._ground(), viewer, target, smoke)
        else:
            los = line_of_sight(self.board, viewer.hex, target.hex, (viewer.floor, target.floor), smoke)
        if los.blocking or not smoke:
            return los
        return los.but(applied=(*los.applied, *smoke_rules(viewer, smoke)))

    def hindrances(self, viewer: Location, targets: Sequence[Location]) -> list[int]:
        """Of each line, and no more than that. It is `BLOCKING_HINDRANCE` or more if the line is blocked."""
        if not self.board.artwork and len(targets) > _FEW:
            from bot.rules.asl.sweep import sweep

            return sweep(self.board, self.markers, viewer, targets)
        if not self.board.artwork:
            lines = (self.line(viewer, target) for target in targets)
            return [BLOCKING_HINDRANCE if los.blocking else los.hindrance for los in lines]
        from bot.rules.asl.sight.trace import trace_all

        ground, has_smoke = self._ground(), bool(self._markers())
        totals: list[int] = []
        for first in range(0, len(targets), _BATCH):
            batch = targets[first : first + _BATCH]
            traced = trace_all(ground, viewer, batch)
            for line, total in enumerate(traced.totals().tolist()):
                smoke = self._smoke(viewer, batch[line]) if has_smoke and total < BLOCKING_HINDRANCE else ()
                totals.append(
                    hindered(viewer.hex, [*traced.hindrances(line), *smoke]).hindrance if smoke else total
                )
        return totals

    def _markers(self) -> Sequence[Smoke]:
        """A real board's hex that was set to smoke keeps its drawing, as if under a marker."""
        typed = self.board.terrain.get(SMOKE, ()) if self.board.artwork else ()
        return (*self.markers, *(Smoke(hex=place) for place in typed))

    def _smoke(self, viewer: Location, target: Location) -> list[Hindrance]:
        return list(smoke_along(self.board, self._markers(), viewer, target))

    def _ground(self) -> "Ground":
        from bot.rules.asl.sight.ground import ground_of

        return ground_of(self.board, self.season, self.library)
