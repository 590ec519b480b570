"""A campaign's map as a picture of who holds what. Each side has a colour and a number."""

import math
from collections.abc import Collection, Sequence
from functools import partial

from bot.present.campaign.map_layout import BOX_HEIGHT, ROW_HEIGHT, lay_out
from bot.present.drawing import WIDTH, Canvas, Colour, Point, text_width, wrapped
from bot.present.language import Language
from bot.present.reply import Picture
from bot.rules.conquest.territories import TerritoryMap
from bot.text import Words, join, t

_FILLS = (
    Colour.SKY,
    Colour.ORANGE,
    Colour.GREEN,
    Colour.YELLOW,
    Colour.PURPLE,
    Colour.BLUE,
    Colour.VERMILION,
    Colour.GREY,
)
_DARK = (Colour.BLUE, Colour.VERMILION, Colour.GREY)
_TEXT, _SMALL_TEXT, _LINE, _BADGE = 26, 21, 42, 15
_BATTLE = "!"


def map_picture(land: TerritoryMap, sides: Sequence[str], contested: Collection[str] = ()) -> Picture:
    held = (join(": ", [side, join(", ", land.held_by(side))]) for side in sides if land.held_by(side))
    description = join(". ", [t("The campaign's map"), *held])
    return Picture("campaign.png", partial(_draw, land, tuple(sides), tuple(contested)), description)


def _draw(land: TerritoryMap, sides: Sequence[str], contested: Collection[str], language: Language) -> bytes:
    names = sorted(land.holders)  # So that the order of the lines does not matter.
    links = sorted((min(pair), max(pair)) for pair in ([names.index(n) for n in link] for link in land.links))
    layout = lay_out(len(names), tuple(links))
    paths = layout.paths(links)
    undrawn = [f"{names[first]} – {names[second]}" for (first, second), path in paths.items() if not path]
    also: list[Words] = [t("Also linked:"), *undrawn] if undrawn else []
    top = _LINE * ((len(sides) + bool(land.held_by(None)) + bool(contested) + 1) // 2) + 16
    bottom = top + layout.grid.rows * ROW_HEIGHT
    canvas = Canvas(language, bottom + len(also) * _LINE)
    _legend(canvas, land, sides, has_battles=bool(contested))
    for path in sorted(filter(None, paths.values()), key=lambda it: -math.dist(it[0], it[-1])):
        for colour, thickness in ((Colour.PAPER, 10), (Colour.GREY, 4)):  # So that a crossing is no junction.
            canvas.line([(x, y + top) for x, y in path], colour, thickness)
    for name, cell in zip(names, layout.cells, strict=True):
        (x, y), holder = layout.grid.centre(cell), land.holders[name]
        side = None if holder is None else sides.index(holder)
        _territory(canvas, name, (x, y + top), layout.grid.box_width, side, is_contested=name in contested)
    for place, line in enumerate(also):
        canvas.text(line, (16, bottom + (place + 0.5) * _LINE), _TEXT, anchor="lm", width=WIDTH - 32)
    return canvas.png()


def _legend(canvas: Canvas, land: TerritoryMap, sides: Sequence[str], *, has_battles: bool) -> None:
    keys: list[tuple[Colour, str, Words]] = [
        (_FILLS[at], str(at + 1), join(": ", [side, len(land.held_by(side))]))
        for at, side in enumerate(sides)
    ]
    if unheld := land.held_by(None):
        keys.append((Colour.PAPER, "", join(": ", [t("Nobody"), len(unheld)])))
    if has_battles:
        keys.append((Colour.INK, _BATTLE, t("Being fought over")))
    for place, (fill, mark, words) in enumerate(keys):
        x, y = 32 + place % 2 * WIDTH / 2, 8 + (place // 2 + 0.5) * _LINE
        _badge(canvas, mark, (x, y), fill)
        canvas.text(words, (x + 26, y), _TEXT, anchor="lm", width=WIDTH / 2 - 64, bold=True)


def _ink(fill: Colour) -> Colour:
    return Colour.PAPER if fill in (*_DARK, Colour.INK) else Colour.INK


def _badge(canvas: Canvas, mark: str, at: Point, fill: Colour) -> None:
    canvas.circle(at, _BADGE, fill)
    canvas.text(mark, at, 22, bold=True, colour=_ink(fill))


def _name_lines(name: str, width: float) -> tuple[list[str], int]:
    """Two lines at most, and their size. A name that still does not fit is broken in the middle."""
    for size in range(_TEXT, _SMALL_TEXT - 1, -1):
        lines = [line.replace("- ", "-") for line in wrapped(name.replace("-", "- "), width, size)]
        if len(lines) <= 2 and all(text_width(line, size) <= width for line in lines):
            return lines, size
    middle = (len(name) + 1) // 2
    first, second = name[:middle], name[middle:]
    is_a_word = first[-1].isalnum() and second[0].isalnum()
    return [first + "-" * is_a_word, second], _SMALL_TEXT


def _territory(
    canvas: Canvas, name: str, at: Point, width: float, side: int | None, *, is_contested: bool
) -> None:
    (x, y), fill = at, Colour.PAPER if side is None else _FILLS[side]
    left, right, top = x - width / 2, x + width / 2, y - BOX_HEIGHT / 2
    canvas.box((left, top), (right, top + BOX_HEIGHT), fill)
    lines, size = _name_lines(name, width - 10)
    for place, line in enumerate(lines):
        canvas.text(
            line, (x, y + 2 + (place - (len(lines) - 1) / 2) * 27), size, width=width - 6, colour=_ink(fill)
        )
    if side is not None:
        _badge(canvas, str(side + 1), (left + 26, top - 6), fill)
    if is_contested:
        _badge(canvas, _BATTLE, (right - 26, top - 6), Colour.INK)
