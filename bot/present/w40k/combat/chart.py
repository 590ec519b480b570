"""The chances of an attack's results as bar charts."""

import math
from collections.abc import Sequence
from functools import partial

from bot.present.drawing import WIDTH, Canvas, Colour
from bot.present.language import Language
from bot.present.reply import Picture
from bot.text import Markup, Words, t

MAX_BARS = 12
WORTH_A_BAR = 0.002
MARGIN = 24
HEADING = 70
PANEL = 320
TALLEST = 170
TEXT = 26

Bar = tuple[str, float]


def chart(title: Words, slain: Sequence[float], wounds_lost: Sequence[float]) -> Picture:
    description = t("Bar charts of the chances of models slain and wounds lost. {title}", title=title)
    return Picture("odds.png", partial(_draw, title, slain, wounds_lost), description)


def bars(chances: Sequence[float]) -> list[Bar]:
    """Labels and chances, without the unlikely ends. Neighbours share a bar if there are too many."""
    least = WORTH_A_BAR * min(1, 10 * max(chances))
    likely = [count for count, chance in enumerate(chances) if chance >= least]
    first, last = likely[0], likely[-1]
    step = 1
    if last - first >= MAX_BARS:
        # A range needs a wider label.
        step = math.ceil((last - first + 1) / (8 if last < 100 else 6))
    spans = ((low, min(low + step - 1, last)) for low in range(first, last + 1, step))
    return [
        (f"{low}–{high}" if high > low else str(low), sum(chances[low : high + 1])) for low, high in spans
    ]


def _draw(title: Words, slain: Sequence[float], wounds_lost: Sequence[float], language: Language) -> bytes:
    slain_bars, wound_bars = bars(slain), bars(wounds_lost)
    panels = [(t("Models slain: chance in %"), Colour.BLUE, slain_bars)]
    # With 1-wound models the second chart would repeat the first.
    if wound_bars != slain_bars:
        panels.append((t("Wounds lost: chance in %"), Colour.ORANGE, wound_bars))
    canvas = Canvas(language, HEADING + PANEL * len(panels))
    room = WIDTH - 2 * MARGIN
    canvas.text(title, (WIDTH / 2, HEADING / 2 + 4), 34, width=room, bold=True)
    for place, (caption, colour, shown) in enumerate(panels):
        top = HEADING + place * PANEL
        floor = top + PANEL - 60
        canvas.text(caption, (MARGIN, top + 24), 28, width=room, anchor="lm", bold=True, colour=Colour.GREY)
        pitch = room / max(len(shown), 4)
        highest = max(chance for _, chance in shown)
        for column, (label, chance) in enumerate(shown):
            middle = WIDTH / 2 + (column - (len(shown) - 1) / 2) * pitch
            peak = floor - TALLEST * chance / highest
            canvas.box((middle - 0.4 * pitch, peak), (middle + 0.4 * pitch, floor), colour)
            canvas.text(_in_hundredths(chance), (middle, peak - 18), TEXT, width=pitch)
            canvas.text(Markup(label), (middle, floor + 24), TEXT, width=pitch - 6, bold=True)
        canvas.line([(MARGIN, floor), (WIDTH - MARGIN, floor)])
    return canvas.png()


def _in_hundredths(chance: float) -> Markup:
    if 0 < chance < 0.005:
        return Markup("<1")
    return Markup(">99" if chance >= 0.995 else f"{100 * chance:.0f}")
