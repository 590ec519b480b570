"""Woods, buildings and hills (ASL-L05 to ASL-L08, ASL-L21 to ASL-L23, ASL-L25 and ASL-L39)."""

from collections.abc import Iterator

import numpy as np

from bot.rules.asl.heights import (
    blocks_level_line,
    casts_blind_hexes,
    crest_hides,
    is_level_with,
    reaches_higher_end,
    stands_between,
)
from bot.rules.asl.line_of_sight import HILL
from bot.rules.asl.sight.drawing import Drawing
from bot.rules.asl.sight.lines import Finding, Lines
from bot.rules.asl.sight.terrains import Array, code_of, named

BLIND = ("ASL-L08", "ASL-L22", "ASL-L23")
"""The rules by which the lower end is a blind hex."""


def drawn_obstacles(lines: Lines, drawn: Drawing, is_bank: Array) -> Iterator[Finding]:
    """Different things may block the two sides. `is_bank` is ground that a depression excuses."""
    ground, ends, level = lines.ground, drawn.ends, drawn.level
    is_open_below = named("marketplace")[drawn.terrain] & (ends.high <= level)  # ASL-L39
    stands = ground.terrains.obstacle[drawn.terrain] & ~is_open_below
    height = ground.terrains.height[drawn.terrain]
    base = np.where(
        ground.is_depression[drawn.hex], np.maximum(level, ground.level[drawn.hex] + 1), level
    )  # ASL-L34
    is_spill = (level == ends.high) & (ends.from_high == 1) & (ground.level[drawn.hex] < ends.high)  # ASL-L21

    rules = {
        "ASL-L05": np.where(
            stands, blocks_level_line(ends, base + height), blocks_level_line(ends, level) & ~is_bank
        ),
        "ASL-L06": np.where(
            stands,
            reaches_higher_end(ends, base + height),
            reaches_higher_end(ends, level) & ~is_spill & ~is_bank,
        ),
        "ASL-L08": stands & casts_blind_hexes(ends, base, height),
        "ASL-L22": ~stands & crest_hides(ends, level) & ~is_bank,
    }
    is_blocked = np.logical_or.reduce(list(rules.values()))
    terrain = np.where(stands[0], drawn.terrain[0], code_of(HILL))
    for rule, blocks in rules.items():
        yield drawn.on_both_sides(rule, is_blocked & blocks[0], terrain)


def inherent_obstacles(lines: Lines, is_slope: Array) -> Iterator[Finding]:
    """They fill their hexes, so a side or a corner is enough (ASL-L13)."""
    ground, met = lines.ground, lines.contacts
    terrain, level, ends = ground.terrain[met.hex], ground.level[met.hex], lines.vantage(met.line, met.range)
    height = ground.terrains.height[terrain]
    blocks = np.where(
        height < 1,
        is_level_with(ends, level),  # ASL-L07
        stands_between(ends, level + height) | casts_blind_hexes(ends, level, height),
    )
    yield lines.in_hexes("ASL-L13", met.is_between & ground.terrains.inherent_obstacle[terrain] & blocks)
    if ground.season.orchards_in_leaf:
        is_sloping = (ends.high > ends.low) & ~is_slope[met.line]
        yield lines.in_hexes("ASL-L25", met.is_between & named("orchard")[terrain] & is_sloping & blocks)


def cliffs(lines: Lines) -> Iterator[Finding]:
    """One hides the hex at its foot from all above but its neighbours (ASL-L23)."""
    ground = lines.ground
    for end, other, side in lines.ends():
        is_cliff = named("cliff")[ground.sides[end.hex, side]] & ~lines.is_on_spines
        is_at_foot = is_cliff & (end.level < ground.level[ground.beyond(end.hex, side)])
        yield lines.at_end(
            "ASL-L23", end, code_of("cliff"), is_at_foot & (other.level > end.level) & (lines.range > 1)
        )
