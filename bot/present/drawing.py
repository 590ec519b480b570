"""What every picture shares: the font, the colours, text that fits, and the PNG."""

from __future__ import annotations

import io
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, TypeAlias

from anyascii import anyascii

from bot.present.language import Language
from bot.text import Words

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

WIDTH = 800
"""A phone shows a picture at about half of this."""
SMALLEST_TEXT = 18
_NO_SUCH_SIGN = "\uffff"
_LONGEST_LINE = 300
_OVERSAMPLING = 2  # Pillow smooths no edges, so shapes are drawn large and reduced.

Point: TypeAlias = tuple[float, float]


class Colour(StrEnum):
    """The hues are Okabe and Ito's, which stay distinct with colour blindness. None may be the only cue."""

    PAPER = "#FFFFFF"
    INK = "#1A1A1A"
    GREY = "#5F5F5F"
    PALE = "#DDDDDD"
    BLUE = "#0072B2"
    SKY = "#56B4E9"
    GREEN = "#009E73"
    YELLOW = "#F0E442"
    ORANGE = "#E69F00"
    VERMILION = "#D55E00"
    PURPLE = "#CC79A7"


@cache
def _font(size: int, *, bold: bool) -> FreeTypeFont:
    from PIL import ImageFont

    source = files("data") / "fonts" / ("DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf")
    return ImageFont.truetype(io.BytesIO(source.read_bytes()), size * _OVERSAMPLING)


def drawable(text: str) -> str:
    """What the font lacks is spelt in Latin letters, so that two names are never the same row of boxes."""
    return text if text.isascii() else "".join(map(_drawable_sign, unicodedata.normalize("NFC", text)))


@lru_cache(maxsize=4096)
def _drawable_sign(sign: str) -> str:
    font = _font(SMALLEST_TEXT, bold=False)
    if unicodedata.category(sign) in ("Cc", "Cf"):
        return ""
    return anyascii(sign) if bytes(font.getmask(sign)) == bytes(font.getmask(_NO_SUCH_SIGN)) else sign


def text_width(text: str, size: int, *, bold: bool = False) -> float:
    return _font(size, bold=bold).getlength(drawable(text)) / _OVERSAMPLING


def fitted(text: str, width: float, size: int, *, bold: bool = False) -> tuple[str, int]:
    """The text and its size: made smaller if it is too wide, and then cut short."""
    text = drawable(text)[:_LONGEST_LINE]
    while size > SMALLEST_TEXT and text_width(text, size, bold=bold) > width:
        size -= 1
    while len(text) > 1 and text_width(text, size, bold=bold) > width:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size


def wrapped(text: str, width: float, size: int, *, bold: bool = False) -> list[str]:
    """A word that is too wide by itself is left for `fitted`."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size, bold=bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class Canvas:
    """Measured in pixels of the finished picture, from its top left corner."""

    def __init__(self, language: Language, height: int, width: int = WIDTH) -> None:
        from PIL import Image, ImageDraw

        self.language, self.width = language, width
        self._image = Image.new("RGB", (width * _OVERSAMPLING, height * _OVERSAMPLING), Colour.PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def line(self, points: Iterable[Point], colour: Colour = Colour.INK, thickness: int = 2) -> None:
        self._pen.line(_large(points), colour, thickness * _OVERSAMPLING, joint="curve")

    def shape(self, points: Iterable[Point], fill: Colour, outline: Colour = Colour.INK) -> None:
        corners = list(points)
        self._pen.polygon(_large(corners), fill)
        self.line([*corners, *corners[:2]], outline)

    def box(self, corner: Point, opposite: Point, fill: Colour, outline: Colour = Colour.INK) -> None:
        self.shape([corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])], fill, outline)

    def circle(self, centre: Point, radius: float, fill: Colour, outline: Colour = Colour.INK) -> None:
        self._pen.circle(_large([centre])[0], radius * _OVERSAMPLING, fill, outline, 2 * _OVERSAMPLING)

    def text(
        self,
        words: Words,
        at: Point,
        size: int,
        *,
        width: float = WIDTH,
        anchor: str = "mm",
        bold: bool = False,
        colour: Colour = Colour.INK,
    ) -> None:
        """One line, no wider than `width`. `anchor` is Pillow's, such as `lm` for left and middle."""
        text, size = fitted(" ".join(self.language.plain(words).split()), width, size, bold=bold)
        self._pen.text(_large([at])[0], text, colour, _font(size, bold=bold), anchor)

    def png(self, height: float | None = None) -> bytes:
        """With `height`, only so much of the top."""
        return self._saved(height, "PNG", compress_level=1)  # Harder packing doubles the time.

    def jpeg(self, height: float) -> bytes:
        """For artwork, which is several times the size as a PNG."""
        return self._saved(height, "JPEG", quality=80, subsampling=0)

    def _saved(self, height: float | None, kind: str, **options: int) -> bytes:
        image, output = self._image, io.BytesIO()
        bottom = image.height if height is None else min(image.height, round(height) * _OVERSAMPLING)
        image.reduce(_OVERSAMPLING, (0, 0, image.width, bottom)).save(output, kind, **options)
        return output.getvalue()


def _large(points: Iterable[Point]) -> list[Point]:
    return [(x * _OVERSAMPLING, y * _OVERSAMPLING) for x, y in points]
