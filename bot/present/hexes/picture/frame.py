"""Which hexes a picture holds, and where each falls in it."""

import math
import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from bot.frozen import frozen
from bot.present.drawing import WIDTH, Point
from bot.present.hexes.scene import Scene, Spot
from bot.rules.hexes.grid import CORNERS, Hex
from bot.rules.hexes.layout import MAX_COLUMNS, MAX_ROWS, Layout, Lettered, Numbered

LEFT, TOP, RIGHT = 44, 84, 16
_UNRULED_LEFT, _UNRULED_TOP = 16, 72
TALLEST = 900
_LARGEST_RADIUS = 62
_MARGIN = 1
_FURTHEST_OFF_MAP = 20
_SQUASH = math.sqrt(3) / 2


def hexagon(centre: Point, radius: float) -> list[Point]:
    """Side `n`, from corner `n` to the next, faces direction `n + 3` of the grid."""
    return [(centre[0] + x * radius / 2, centre[1] + y * radius * _SQUASH) for x, y in CORNERS]


def spot_of(place: Hex) -> Spot:
    return place.column, place.row - 0.5 + place.column % 2 / 2


def name_parts(layout: Layout, place: Hex) -> tuple[str, str, str]:
    """The board, column and row in a hex's printed name."""
    name = layout.name(place)
    if lettered := re.fullmatch("(.*?)([A-Z]+)([0-9]+)", name):
        return lettered[1], lettered[2], lettered[3]
    return "", name[:-2], name[-2:]


@frozen
class Frame:
    layout: Layout
    columns: range
    rows: range
    ruled: bool = True
    """Whether it leaves room for rulers."""

    @property
    def top(self) -> float:
        return TOP if self.ruled else _UNRULED_TOP

    @property
    def _margin(self) -> float:
        return LEFT if self.ruled else _UNRULED_LEFT

    @cached_property
    def radius(self) -> float:
        by_width = (WIDTH - self._margin - RIGHT) / (1.5 * len(self.columns) + 0.5)
        return min(_LARGEST_RADIUS, by_width, TALLEST / (_SQUASH * (2 * len(self.rows) + 1)))

    @cached_property
    def left(self) -> float:
        return (self._margin + WIDTH - RIGHT - self.radius * (1.5 * len(self.columns) + 0.5)) / 2

    @property
    def bottom(self) -> float:
        return self.top + self.radius * _SQUASH * (2 * len(self.rows) + 1)

    @cached_property
    def hexes(self) -> Sequence[Hex]:
        """Those in the picture that are on the map."""
        places = (Hex(column, row) for column in self.columns for row in self.rows)
        return [place for place in places if self.layout.holds(place)]

    def shows(self, place: Hex) -> bool:
        return place.column in self.columns and place.row in self.rows

    def centre(self, place: Hex) -> Point:
        across, down = place.column - self.columns.start, place.row - self.rows.start
        x = self.left + self.radius * (1 + 1.5 * across)
        return x, self.top + self.radius * _SQUASH * (1 + 2 * down + place.column % 2)

    def at(self, spot: Spot) -> Point:
        first = Hex(self.columns.start, self.rows.start)
        (x, y), (column, row) = self.centre(first), spot_of(first)
        return x + (spot[0] - column) * 1.5 * self.radius, y + (spot[1] - row) * 2 * _SQUASH * self.radius

    def is_turned(self, place: Hex) -> bool:
        return isinstance(self.layout, Lettered) and self.layout.board_at(place).turned

    def outline(self, place: Hex, scale: float = 1) -> list[Point]:
        return hexagon(self.centre(place), self.radius * scale)

    def sides(self, place: Hex) -> Iterator[tuple[Hex, list[Point]]]:
        """Each neighbour, with the side between them."""
        corners = self.outline(place)
        for n in range(6):
            yield place.step(n + 3), [corners[n], corners[(n + 1) % 6]]


def frame_for(scene: Scene) -> Frame:
    layout, focus = scene.map.layout, _focus(scene)
    columns, rows = _extent(layout)
    return Frame(
        layout,
        _span([place.column for place in focus], columns, least=7),
        _span([place.row for place in focus], rows, least=3),
        ruled=scene.art is None,
    )


def _focus(scene: Scene) -> Collection[Hex]:
    if scene.focus:
        return scene.focus
    line, hex_map = scene.sightline, scene.map
    subject = (
        ([line.start, line.end, *line.blocking, *line.hindering] if line else [])
        or [place for area in scene.areas for place in area.hexes]
        or [unit.hex for unit in scene.units]
        or [*(hex_map.layout.hexes() if scene.art else hex_map.features)]
    )
    if line and scene.art:  # A far starshell would shrink the drawing that the line is judged by.
        return subject
    if found := [*subject, *(marker.hex for marker in scene.markers)]:
        return found
    if isinstance(hex_map.layout, Numbered) and hex_map.layout.columns is None:
        return [Hex(2, 2), Hex(9, 6)]  # Blank, and of no stated size: a corner shows the numbering.
    return list(hex_map.layout.hexes())


def _extent(layout: Layout) -> tuple[range, range]:
    # Columns 1 and 2 between them have every row, and row 1 has every column.
    columns = [column for column in range(2 * MAX_COLUMNS) if layout.holds(Hex(column, 1))]
    rows = [row for row in range(2 * MAX_ROWS) if layout.holds(Hex(1, row)) or layout.holds(Hex(2, row))]
    return range(columns[0], columns[-1] + 1), range(rows[0], rows[-1] + 1)


def _span(wanted: Sequence[int], on_map: range, least: int) -> range:
    """With a margin, which stops at the map's edge unless something wanted lies beyond it."""
    nearest, furthest = on_map[0] - _FURTHEST_OFF_MAP, on_map[-1] + _FURTHEST_OFF_MAP
    low, high = (max(nearest, min(end, furthest)) for end in (min(wanted), max(wanted)))
    # Something off the map is shown with the edge that it left by.
    low, high = min(low, on_map[-1]), max(high, on_map[0])
    margin = max(_MARGIN, (least - (high - low)) // 2)
    return range(min(low, max(low - margin, on_map[0])), max(high, min(high + margin, on_map[-1])) + 1)
