"""What a thing of some height does to a line between two levels.

Each function takes numbers, or numpy arrays with an entry for each thing, and so uses & and | for logic.
"""

from typing import Any, NamedTuple

Figure = Any
"""A number or a truth, or an array of them."""

BLIND_RANGE = 5


class Vantage(NamedTuple):
    """How a line's ends lie about something between them."""

    high: Figure
    low: Figure
    from_high: Figure
    from_low: Figure
    """Its range from each end."""


def blocks_level_line(ends: Vantage, top: Figure) -> Figure:
    """ASL-L05."""
    return (ends.high == ends.low) & (top > ends.high)


def reaches_higher_end(ends: Vantage, top: Figure) -> Figure:
    """ASL-L06."""
    return (ends.high > ends.low) & (top >= ends.high)


def casts_blind_hexes(ends: Vantage, ground: Figure, height: Figure, least: int = 1) -> Figure:
    """Whether the lower end is one of them (ASL-L08)."""
    levels = height // 1
    top = ground + levels
    blind = levels + ends.from_high // BLIND_RANGE - (ends.high - top - 1) + (ground - ends.low)
    return (ends.low < top) & (top < ends.high) & ((ends.from_low <= blind) | (ends.from_low <= least))


def crest_hides(ends: Vantage, ground: Figure) -> Figure:
    """ASL-L22."""
    blind = ends.from_high // BLIND_RANGE - (ends.high - ground - 1) + (ground - ends.low - 1)
    return (ends.low < ground) & (ground < ends.high) & (ends.from_low <= blind)


def is_level_with(ends: Vantage, ground: Figure) -> Figure:
    """When a half-level obstacle blocks, and a hindrance hinders (ASL-L07, ASL-L09)."""
    return (ends.high == ground) & (ends.low == ground)


def stands_between(ends: Vantage, top: Figure) -> Figure:
    return blocks_level_line(ends, top) | reaches_higher_end(ends, top)
