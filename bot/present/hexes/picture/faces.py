"""Counters that show their figures, for maps on real boards."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from string import ascii_lowercase

from bot.present.drawing import SMALLEST_TEXT, Colour, Point, fitted, text_width
from bot.present.hexes.picture import symbols
from bot.present.hexes.picture.canvas import HexCanvas
from bot.present.hexes.picture.frame import Frame
from bot.present.hexes.picture.legend import Entry
from bot.present.hexes.scene import Face
from bot.rules.core import Side
from bot.rules.hexes.grid import Hex
from bot.text import join, t, tc

SMALLEST_FACED = 36
"""The radius that a hex needs to hold figures. In smaller ones a stack has a letter."""
_HEIGHT, _WIDEST = 22, 70
_MOST_LISTED = 24
_SIGNS = {"pinned": "P", "concealed": "?"}


def draw_faces(
    canvas: HexCanvas, frame: Frame, faces: Sequence[Face], size: float, *, brief: bool
) -> Iterator[Entry]:
    """If `brief`, or there are many, the key has a line for each stack and not for each unit."""
    brief = brief or sum(frame.shows(face.hex) for face in faces) > _MOST_LISTED
    hexes: dict[Hex, dict[Side, list[Face]]] = defaultdict(lambda: defaultdict(list))
    for face in sorted(faces, key=lambda face: (face.hex, face.side)):
        if frame.shows(face.hex):
            hexes[face.hex][face.side].append(face)
    count = 0
    for place, stacks in hexes.items():
        x, y = frame.centre(place)
        if frame.radius >= SMALLEST_FACED:
            _list(canvas, frame, place, list(stacks.values()))
        for n, (side, stack) in enumerate(stacks.items()):
            letter = [] if frame.radius >= SMALLEST_FACED else [_letter(count)]
            count += 1
            for tag in letter:
                at = x + (2 * n + 1 - len(stacks)) * size, y
                symbols.counter(canvas, at, size, side, tag, stacked=len(stack) > 1)
            if brief and stack[1:]:
                title = join(
                    ": ", [*letter, frame.layout.name(place), ", ".join(face.figures for face in stack)]
                )
                yield Entry(title, partial(_face, canvas, _shortened(stack, 1)[0]))
                continue
            for face in stack:
                named = t("{title} ({hex})", title=face.name, hex=frame.layout.name(place))
                title = join(": ", [*letter, join(", ", [named, *face.states])])
                yield Entry(title, partial(_face, canvas, face, signed=False))


def _letter(n: int) -> str:
    return (_letter(n // 26 - 1) if n >= 26 else "") + ascii_lowercase[n % 26]


def _list(canvas: HexCanvas, frame: Frame, place: Hex, stacks: Sequence[Sequence[Face]]) -> None:
    """One above another, as many as the hex has room for. No side is left out."""
    room = max(1, int((1.73 * frame.radius - 16) // _HEIGHT) // len(stacks))
    rows = [face for stack in stacks for face in _shortened(stack, room)]
    x, y = frame.centre(place)
    away_from_name = (-9 if frame.is_turned(place) else 9) * (len(rows) > 1)
    for n, face in enumerate(rows):
        _face(canvas, face, (x, y + away_from_name + (n - (len(rows) - 1) / 2) * _HEIGHT))


def _shortened(stack: Sequence[Face], room: int) -> Sequence[Face]:
    if len(stack) <= room:
        return stack
    rest = f"+{len(stack) - room + 1}" if room > 1 else f"×{len(stack)}"
    return [*stack[: room - 1], Face("", stack[0].side, stack[0].hex, rest)]


def _face(canvas: HexCanvas, face: Face, at: Point, *, signed: bool = True) -> None:
    """One side's are square and the other's pointed. A broken one is white, with a cross at its corner."""
    text, _ = fitted(" ".join(face.figures.split()), _WIDEST if signed else 60, SMALLEST_TEXT, bold=True)
    (x, y), half, high = at, max(12, text_width(text, SMALLEST_TEXT, bold=True) / 2 + 2), _HEIGHT / 2
    tip = 4 * face.side
    right = [(half, -high), (half + tip, 0), (half, high)]
    corners = [(x + way * dx, y + way * dy) for way in (1, -1) for dx, dy in right]
    own, ink = (Colour.ORANGE, Colour.INK) if face.side else (Colour.BLUE, Colour.PAPER)
    if face.broken:
        canvas.patch(corners, Colour.PAPER)
        canvas.line([*corners, *corners[:2]], own, 3)
        symbols.blocking(canvas, (x - half - 2, y - 6), 9)
    else:
        canvas.shape(corners, own, ink)
    canvas.text(text, at, SMALLEST_TEXT, bold=True, colour=Colour.INK if face.broken else ink)
    if signs := signed and "".join(sign for state, sign in _SIGNS.items() if getattr(face, state)):
        canvas.label(signs, (x + half + 3 + text_width(signs, SMALLEST_TEXT, bold=True) / 2, y), dark=True)


def signs_used(canvas: HexCanvas, frame: Frame, faces: Sequence[Face]) -> Iterator[Entry]:
    shown = [face for face in faces if frame.shows(face.hex) and frame.radius >= SMALLEST_FACED]
    for state, title in (("pinned", tc("ASL unit", "pinned")), ("concealed", tc("ASL unit", "concealed"))):
        if any(getattr(face, state) for face in shown):
            yield Entry(title, partial(canvas.label, _SIGNS[state], dark=True))
