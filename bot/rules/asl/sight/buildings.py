"""Lines within a building, and between a bridge's deck and the space beneath (ASL-L35, ASL-L37, ASL-L38)."""

from collections.abc import Iterator

import numpy as np

from bot.rules.asl.line_of_sight import FLOOR
from bot.rules.asl.sight.drawing import Drawing
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.terrains import code_of, named

_BUILDINGS = ("stone building", "wooden building", "marketplace", "tower")
_ASTRIDE = (0.47, 0.53)
"""Shares of a line between neighbours, just to each side of their hexside."""


def interiors(lines: Lines, drawn: Drawing) -> Iterator[Finding]:
    """Further into a building, its drawing blocks as any obstacle does."""
    ground, viewer, climb = lines.ground, lines.viewer, lines.high - lines.low
    is_above = (lines.range == 0) & (climb > 0)
    yield lines.at_end("ASL-L35", viewer, code_of("bridge"), is_above & ground.is_bridge[viewer.hex])
    is_on_stairs = (climb == 1) & ground.has_stairs[viewer.hex]
    yield lines.at_end(
        "ASL-L37", viewer, code_of(FLOOR), is_above & ~is_on_stairs & ~ground.is_bridge[viewer.hex]
    )

    is_inside = (lines.range == 1) & (climb > 0)
    for end, share in zip((viewer, lines.target), _ASTRIDE, strict=True):
        is_inside &= named(*_BUILDINGS)[ground.terrain[end.hex]]
        is_inside &= named(*_BUILDINGS)[lines.codes_at(np.arange(lines.count), np.full(lines.count, share))]
    yield lines.at_end("ASL-L37", viewer, code_of(FLOOR), is_inside)

    (_, _, side), _ = lines.ends()
    is_barred = (lines.range == 1) & named("rowhouse bar")[ground.sides[viewer.hex, side]]
    yield lines.at_end("ASL-L38", viewer, code_of("rowhouse bar"), is_barred)
    yield drawn.at("ASL-L38", named("rowhouse bar")[drawn.terrain].all(axis=0) & ~drawn.is_between)
