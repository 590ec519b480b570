"""Terrain, counters and markers. Each has its own shape, and colour only repeats it."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from bot.present.drawing import SMALLEST_TEXT, Colour, Point, text_width
from bot.present.hexes.picture.canvas import HexCanvas
from bot.present.hexes.picture.frame import hexagon
from bot.rules.core import Side
from bot.rules.hexes.maps import Look

CONTOUR = "#6B3E0E"
_GRID = "#9A9A9A"
_SMALLEST_PATTERN = 22
"""The radius below which a hex has room for one sign only."""
_SIGNS = ((0, 0), (-0.56, -0.08), (0.56, -0.08), (-0.28, 0.5), (0.28, 0.5), (-0.28, -0.54), (0.28, -0.54))

Sign = Callable[[HexCanvas, Point, float], None]


def _about(at: Point, size: float, points: Iterable[Point]) -> list[Point]:
    return [(at[0] + x * size, at[1] + y * size) for x, y in points]


def _solid(colour: str, *points: Point) -> Sign:
    return lambda canvas, at, size: canvas.patch(_about(at, size, points), colour)


def _strokes(colour: str, *strokes: Sequence[Point]) -> Sign:
    def draw(canvas: HexCanvas, at: Point, size: float) -> None:
        for stroke in strokes:
            canvas.stroke(_about(at, size, stroke), colour, size / 3.5)

    return draw


def _ring(count: int, *radii: float) -> list[Point]:
    turns = (2 * math.pi * n / count for n in range(count + 1))
    return [
        (radii[n % len(radii)] * math.sin(turn), -radii[n % len(radii)] * math.cos(turn))
        for n, turn in enumerate(turns)
    ]


LOOKS: Mapping[Look, tuple[str, Sign | None]] = {
    "open": ("#F7F5EA", None),
    "crops": ("#F6EC9A", _strokes("#8A7400", *([(x, -1), (x, 1)] for x in (-0.7, 0, 0.7)))),
    "rough": ("#E2CDA8", _strokes("#6B4F1D", [(-1, 0.7), (0, -0.7), (1, 0.7)])),
    "woods": ("#6DB88F", _solid("#0B4D30", *_ring(16, 1.05))),
    "light woods": ("#CDE9CF", _strokes("#1B6B45", _ring(16, 0.8))),
    "houses": ("#F3D3BC", _solid("#9A4312", (-0.8, 0.8), (-0.8, 0), (0, -1), (0.8, 0), (0.8, 0.8))),
    "town": ("#B9B9B9", _solid("#3C3C3C", (-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9))),
    "water": ("#A9D8F5", _strokes("#005A8E", [(x / 5, 0.35 * math.sin(x * 1.05)) for x in range(-6, 7)])),
    "smoke": (
        "#E6E3EC",
        _strokes("#55506A", [(x / 12 * math.cos(x * 0.8), x / 12 * math.sin(x * 0.8)) for x in range(14)]),
    ),
    "graves": ("#DADFD0", _strokes("#333333", [(0, -1), (0, 1)], [(-0.65, -0.35), (0.65, -0.35)])),
    "road": ("#EADFCB", _strokes("#4A4A4A", [(-1.1, -0.4), (1.1, -0.4)], [(-1.1, 0.4), (1.1, 0.4)])),
}


def terrain(canvas: HexCanvas, look: Look, variant: int, radius: float, centres: Iterable[Point]) -> None:
    """`variant` tells apart the terrains of one game that share a look."""
    canvas.stamp(partial(_tile, look, variant, radius), hexagon((0, 0), radius + 0.5), centres)


def _tile(look: Look, variant: int, radius: float, canvas: HexCanvas, centre: Point) -> None:
    ground, sign = LOOKS[look]
    canvas.disc(centre, radius + 1, ground)
    if sign:
        places, size = (_SIGNS, radius * 0.16) if radius >= _SMALLEST_PATTERN else (_SIGNS[:1], radius * 0.45)
        for at in _about(centre, radius, places):
            sign(canvas, at, size)
            for n in range(variant):
                canvas.disc((at[0] + size * (n - (variant - 1) / 2), at[1] + size), size * 0.45, Colour.INK)
    corners = hexagon(centre, radius)
    canvas.stroke([*corners, corners[0]], _GRID, min(1.5, radius / 14))


def counter(
    canvas: HexCanvas, at: Point, size: float, side: Side, tag: str, *, stacked: bool = False
) -> None:
    """One side's are dark squares, and the other's light discs."""
    for x, y in [(at[0] + 5, at[1] - 5), at] if stacked else [at]:
        if side == 0:
            canvas.box((x - size, y - size * 0.9), (x + size, y + size * 0.9), Colour.BLUE, Colour.PAPER)
        else:
            canvas.circle((x, y), size + 2, Colour.ORANGE)
    ink = Colour.PAPER if side == 0 else Colour.INK
    points = max(SMALLEST_TEXT, round(size))
    fits = text_width(tag, points, bold=True) <= 2 * size + 4
    canvas.text(tag[0] if tag.isalpha() and not fits else tag, at, points, bold=fits, colour=ink)


_FLASH = ((0.5, -1.1), (-0.7, 0.2), (-0.1, 0.25), (-0.5, 1.1), (0.7, -0.25), (0.1, -0.3))
_FLAME = ((0.1, -1.1), (0.8, 0.3), (0.45, 0.95), (-0.45, 0.95), (-0.8, 0.3), (-0.55, -0.5), (-0.25, -0.1))
_CLOUD = [(x * 1.2, y * 0.9) for x, y in _ring(28, 0.8, 1, 1.07, 1)]
_MARKERS: Mapping[str, tuple[Sequence[Point], Colour]] = {
    "star": (_ring(10, 1.15, 0.5), Colour.YELLOW),
    "flash": (_FLASH, Colour.YELLOW),
    "flame": (_FLAME, Colour.VERMILION),
    "smoke": (_CLOUD, Colour.GREY),
    "thin smoke": (_CLOUD, Colour.PAPER),
    "burst": (_ring(20, 1.25, 0.85), Colour.PURPLE),
}


def marker(canvas: HexCanvas, at: Point, size: float, symbol: str, text: str = "") -> None:
    if symbol in _MARKERS:
        points, fill = _MARKERS[symbol]
        canvas.shape(_about(at, size, points), fill)
        if text:
            ink = Colour.PAPER if fill == Colour.GREY else Colour.INK
            canvas.text(text, at, SMALLEST_TEXT, bold=True, colour=ink)
        return
    canvas.circle(at, size * 0.8, Colour.PAPER)
    canvas.circle(at, size * 0.4, Colour.PURPLE)
    for arm in ([(-1.1, 0), (1.1, 0)], [(0, -1.1), (0, 1.1)]):
        canvas.line(_about(at, size, arm))


def dash(canvas: HexCanvas, side: Sequence[Point], colour: Colour, thickness: float) -> None:
    """Along the middle of a hexside, so that a border of them is a dashed line."""
    (x, y), (u, v) = side
    ends = [(x + (u - x) * part, y + (v - y) * part) for part in (0.15, 0.85)]
    canvas.stroke(ends, Colour.INK, thickness + 2)
    canvas.stroke(ends, colour, thickness)


def blocking(canvas: HexCanvas, at: Point, size: float) -> None:
    for colour, thickness in ((Colour.PAPER, size * 0.7), (Colour.VERMILION, size * 0.42)):
        for arm in ([(-0.8, -0.8), (0.8, 0.8)], [(-0.8, 0.8), (0.8, -0.8)]):
            canvas.stroke(_about(at, size, arm), colour, thickness)


def hindering(canvas: HexCanvas, at: Point, size: float) -> None:
    canvas.shape(_about(at, size, _ring(3, 1)), Colour.YELLOW)


def sightline(canvas: HexCanvas, start: Point, end: Point, *, clear: bool, thickness: float = 4) -> None:
    """Solid if clear and dashed if not, from a dot to an arrowhead."""
    canvas.stroke([start, end], Colour.PAPER, 2 * thickness)
    if length := math.dist(start, end):
        dx, dy = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        dashes = [(0, length)] if clear else [(n, min(n + 9, length)) for n in range(0, int(length), 16)]
        for dash in dashes:
            canvas.stroke([(start[0] + dx * n, start[1] + dy * n) for n in dash], Colour.INK, thickness)
        barbs = [(-dx - dy * way, -dy + dx * way) for way in (-0.5, 0.5)]
        canvas.shape([end, *_about(end, 13, barbs)], Colour.INK)
    canvas.circle(start, 7, Colour.INK, Colour.PAPER)
