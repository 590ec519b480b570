"""A canvas that is quick with thousands of hexes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING

from bot.present.drawing import SMALLEST_TEXT, Canvas, Colour, Point, fitted, text_width

if TYPE_CHECKING:
    from PIL.Image import Image

Outlines = Iterable[Sequence[Point]]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""
_HATCH_GAP = 12


class HexCanvas(Canvas):
    @property
    def _scale(self) -> int:
        return self._image.width // self.width

    def _scaled(self, points: Iterable[Point]) -> list[Point]:
        scale = self._scale
        return [(x * scale, y * scale) for x, y in points]

    def patch(self, points: Iterable[Point], fill: str) -> None:
        self._pen.polygon(self._scaled(points), fill)

    def disc(self, centre: Point, radius: float, fill: str) -> None:
        self._pen.circle(self._scaled([centre])[0], radius * self._scale, fill)

    def ring(self, centre: Point, radius: float, colour: str) -> None:
        at, scale = self._scaled([centre])[0], self._scale
        self._pen.circle(at, (radius + 1.5) * scale, None, Colour.PAPER, 7 * scale)
        self._pen.circle(at, radius * scale, None, colour, 4 * scale)

    def stroke(self, points: Iterable[Point], colour: str, thickness: float) -> None:
        self._pen.line(self._scaled(points), colour, max(1, round(thickness * self._scale)))

    def label(self, text: str, at: Point, width: float = 200, *, dark: bool = False) -> None:
        """Text on a plate, so that it can be read over any pattern."""
        text, size = fitted(" ".join(text.split()), width, SMALLEST_TEXT, bold=dark)
        (x, y), half = at, text_width(text, size, bold=dark) / 2 + 2
        plate = [(x - half, y - 9), (x + half, y - 9), (x + half, y + 9), (x - half, y + 9)]
        self.patch(plate, Colour.INK if dark else Colour.PAPER)
        self.text(text, at, size, bold=dark, colour=Colour.PAPER if dark else Colour.INK)

    def stamp(
        self, draw: Callable[[HexCanvas, Point], None], outline: Sequence[Point], centres: Iterable[Point]
    ) -> None:
        """Draw once, cut to `outline` (which is about the origin), and copy to each centre."""
        half, scale = math.ceil(max(x for x, _ in outline)) + 1, self._scale
        tile = HexCanvas(self.language, 2 * half, 2 * half)
        draw(tile, (half, half))
        mask = tile._mask([[(x + half, y + half) for x, y in outline]])
        for x, y in centres:
            self._image.paste(tile._image, (round((x - half) * scale), round((y - half) * scale)), mask)

    @contextmanager
    def within(self, outlines: Outlines) -> Iterator[tuple[HexCanvas, Box]]:
        """A layer to draw on, of which only what is inside `outlines` is kept, and the box around those."""
        from PIL import Image, ImageDraw

        mask, layer = self._mask(outlines), copy(self)
        left, top, right, bottom = mask.getbbox() or (0, 0, 0, 0)
        layer._image = Image.new("RGB", (mask.width, bottom), Colour.PALE)
        layer._pen, scale = ImageDraw.Draw(layer._image), self._scale
        yield layer, (left / scale, top / scale, right / scale, bottom / scale)
        self._image.paste(layer._image, (0, 0), mask.crop((0, 0, mask.width, bottom)))

    def picture(self, image: Image, box: Box, clip: Box, *, turned: bool, smooth: bool) -> None:
        """Stretched over `box`. Only the part inside `clip` is ever enlarged."""
        from PIL.Image import Resampling, Transpose

        scale = self._scale
        left, top = (round(max(box[n], clip[n]) * scale) for n in (0, 1))
        right, bottom = (round(min(box[n], clip[n]) * scale) for n in (2, 3))
        if left >= right or top >= bottom:
            return
        x0, y0, x1, y1 = (
            min(1, max(0, (edge / scale - box[n % 2]) / (box[n % 2 + 2] - box[n % 2]))) * image.size[n % 2]
            for n, edge in enumerate((left, top, right, bottom))
        )
        whole = (image.transpose(Transpose.ROTATE_180) if turned else image).convert("RGB")
        how = Resampling.BILINEAR if smooth else Resampling.NEAREST
        self._image.paste(whole.resize((right - left, bottom - top), how, (x0, y0, x1, y1)), (left, top))

    def dim(self, outlines: Outlines, colour: str = Colour.INK, strength: int = 105) -> None:
        self._tint(colour, self._mask(outlines, strength))

    def hatch(self, outlines: Outlines, degrees: float, colour: Colour) -> None:
        from PIL import ImageDraw

        mask = self._mask(outlines)
        if not (box := mask.getbbox()):
            return
        pen, gap = ImageDraw.Draw(mask), _HATCH_GAP * self._scale
        dx, dy = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        reach = math.dist(box[:2], box[2:])
        for n in range(-int(reach / gap) - 1, int(reach / gap) + 2):  # Rub out all but the stripes.
            x, y = box[0] - n * gap * dy, box[1] + n * gap * dx
            pen.line(
                [(x - reach * dx, y - reach * dy), (x + reach * dx, y + reach * dy)], 0, gap - 2 * self._scale
            )
        self._tint(colour, mask)

    def _mask(self, outlines: Outlines, strength: int = 255) -> Image:
        from PIL import Image, ImageDraw

        mask = Image.new("L", self._image.size)
        pen = ImageDraw.Draw(mask)
        for outline in outlines:
            pen.polygon(self._scaled(outline), strength)
        return mask

    def _tint(self, colour: str, mask: Image) -> None:
        if box := mask.getbbox():
            self._image.paste(str(colour), box, mask.crop(box))
