"""Hex names over real boards, whose own are too small for a phone, and upside down when turned."""

import math
from collections.abc import Collection, Iterator

from bot.present.drawing import WIDTH, Point
from bot.present.hexes.picture.canvas import HexCanvas
from bot.present.hexes.picture.frame import Frame
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.text import t

_SMALLEST_NAMED = 36
_ACROSS, _DOWN = 110, 90
"""The gaps between the names of small hexes."""


def draw_names(canvas: HexCanvas, frame: Frame, wanted: Collection[Hex], taken: Collection[Hex]) -> None:
    """A picture of one board names it once, and its hexes without it."""
    layout = frame.layout
    assert isinstance(layout, Lettered)
    board, *others = {layout.board_at(place).number for place in frame.hexes}
    if not others:
        canvas.text(t("Board {board}", board=board), (WIDTH / 2, frame.top - 14), 20)
    places = _every(frame) if frame.radius >= _SMALLEST_NAMED else _some(frame, wanted, taken)
    for place, at in places:
        name = layout.name(place) if others else layout.board_and_name(place)[1]
        canvas.label(name, at, dark=place in wanted)


def _every(frame: Frame) -> Iterator[tuple[Hex, Point]]:
    """Each over the printed one."""
    for place in frame.hexes:
        x, y = frame.centre(place)
        yield place, (x, y + (frame.radius * 0.866 - 13) * (1 if frame.is_turned(place) else -1))


def _some(frame: Frame, wanted: Collection[Hex], taken: Collection[Hex]) -> Iterator[tuple[Hex, Point]]:
    """Here and there, since no ruler suits boards that are turned different ways."""
    across, down = math.ceil(_ACROSS / (1.5 * frame.radius)), math.ceil(_DOWN / (1.73 * frame.radius))
    used = [frame.centre(place) for place in (*wanted, *taken)]
    for place in frame.hexes:
        x, y = frame.centre(place)
        column, row = place.column - frame.columns.start, place.row - frame.rows.start
        is_due = column % across == across // 2 and row % down == down // 2 and 40 < x < WIDTH - 40
        if is_due and all(abs(x - u) > 50 or abs(y - v) > 40 for u, v in used):
            yield place, (x, y)
    for place in wanted:
        x, y = frame.centre(place)
        yield place, (min(max(x, 40), WIDTH - 40), y - 27)
