"""Grain, brush, orchards and bridges (ASL-L09 to ASL-L14, ASL-L24, ASL-L26, ASL-L27, ASL-L34 and ASL-L35).

Each place found is worth +1.
"""

from collections.abc import Iterator

import numpy as np

from bot.rules.asl.heights import is_level_with
from bot.rules.asl.sight.drawing import Drawing
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.terrains import Array, named


def continuous_slopes(lines: Lines) -> Array:
    """The lines whose every hex is one level lower than the last (ASL-L14)."""
    met, rise = lines.contacts, lines.target.level - lines.viewer.level
    expected = lines.viewer.level[met.line] + np.sign(rise)[met.line] * met.range
    is_slope = (np.abs(rise) == lines.range) & (lines.viewer.floor == 0) & (lines.target.floor == 0)
    is_slope[met.line[met.is_crossed & (lines.ground.level[met.hex] != expected)]] = False
    on_spine = np.flatnonzero(lines.is_on_spines[met.line] & ~met.is_crossed).reshape(-1, 2)
    is_off = lines.ground.level[met.hex[on_spine]].min(axis=1) != expected[on_spine[:, 0]]
    is_slope[met.line[on_spine[is_off, 0]]] = False
    return np.asarray(is_slope)


def drawn_hindrances(lines: Lines, drawn: Drawing, is_slope: Array) -> Iterator[Finding]:
    """Only where the line crosses their drawing (ASL-L10). An obstacle may make up one side of it."""
    ground, ends = lines.ground, drawn.ends
    bed = ground.level[drawn.hex]
    in_gully = ground.is_depression[drawn.hex] & (
        is_level_with(ends, bed) | is_level_with(ends, bed + 1)
    )  # ASL-L34
    is_level = is_level_with(ends, drawn.level) | in_gully | is_slope[drawn.line]
    hinders = ground.terrains.hindrance[drawn.terrain] & is_level
    is_met = (hinders | ground.terrains.obstacle[drawn.terrain]) & (hinders[0] | hinders[1])
    yield drawn.on_both_sides("ASL-L10", is_met, np.where(hinders[0], drawn.terrain[0], drawn.terrain[1]))


def bridges(lines: Lines, drawn: Drawing) -> Iterator[Finding]:
    """A line that stays on the road meets none of the bridge's drawing (ASL-L35)."""
    ends, deck = drawn.ends, drawn.level + 1
    hinders = is_level_with(ends, deck) | ((ends.low < deck) & (ends.high >= deck))
    yield drawn.on_both_sides("ASL-L35", named("bridge")[drawn.terrain] & hinders)


def inherent_hindrances(lines: Lines, drawn: Drawing, is_slope: Array) -> Iterator[Finding]:
    """They fill their hexes, so a side or a corner is enough (ASL-L13)."""
    ground, met = lines.ground, lines.contacts
    terrain, level, ends = ground.terrain[met.hex], ground.level[met.hex], lines.vantage(met.line, met.range)
    is_level = met.is_between & (is_level_with(ends, level) | is_slope[met.line])
    yield lines.in_hexes("ASL-L13", ground.terrains.inherent_hindrance[terrain] & is_level)

    is_orchard = named("orchard")[terrain] & met.is_between & ~_stays_on_road(lines, drawn)
    yield lines.in_hexes("ASL-L24", is_orchard & is_level)
    if not ground.season.orchards_in_leaf:
        is_bare = is_orchard & (ends.high > ends.low) & ~is_slope[met.line]
        is_next_to_lower_end = (ends.high > level + 1) & (ends.from_low == 1) & (ends.low <= level)
        yield lines.in_hexes("ASL-L26", is_bare & ((ends.high == level + 1) | is_next_to_lower_end))


def _stays_on_road(lines: Lines, drawn: Drawing) -> Array:
    """For each contact (ASL-L27)."""
    stays = np.zeros(len(lines.contacts.line), bool)
    is_road = named("road")[drawn.terrain].any(axis=0)
    stays[drawn.contact[is_road]] = True
    stays[drawn.contact[~is_road]] = False
    return np.asarray(stays & lines.contacts.is_crossed)
