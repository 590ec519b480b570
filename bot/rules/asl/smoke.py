"""What smoke and white phosphorus markers add to a line, on any map (ASL-L40 to ASL-L42)."""

from collections.abc import Iterator, Sequence

from bot.rules.asl.heights import Vantage, casts_blind_hexes, stands_between
from bot.rules.asl.line_of_sight import Hindrance
from bot.rules.asl.pieces import Location, Smoke
from bot.rules.asl.terrain import SMOKE
from bot.rules.hexes.grid import Hex, line
from bot.rules.hexes.maps import HexMap

MOST_IN_A_LOCATION = 3
FROM_WITHIN = 1


def strength(marker: Smoke) -> int:
    """ASL-L40."""
    return (2 if marker.dispersed or marker.grenade else 3) - marker.white_phosphorus


def height(marker: Smoke) -> int:
    """ASL-L42."""
    return 4 if marker.white_phosphorus else 2


def smoke_along(
    board: HexMap, markers: Sequence[Smoke], viewer: Location, target: Location
) -> Iterator[Hindrance]:
    if not markers:
        return
    touched = _touched(viewer.hex, target.hex)
    (low, lower), (high, higher) = sorted(
        (board.level_at(end.hex) + end.floor, end.hex) for end in (viewer, target)
    )
    for place in dict.fromkeys(marker.hex for marker in markers if marker.hex in touched):
        ends = Vantage(high, low, higher.distance(place), lower.distance(place))
        there = [marker for marker in markers if marker.hex == place]
        if amount := smoke_in(there, board.level_at(place), ends, viewer):
            yield Hindrance(hex=place, terrain=SMOKE, amount=amount)


def smoke_in(markers: Sequence[Smoke], ground: int, ends: Vantage, viewer: Location) -> int:
    """What the markers of one hex add to a line that touches it."""
    met = [
        marker
        for marker in markers
        if stands_between(ends, ground + height(marker)) or casts_blind_hexes(ends, ground, height(marker))
    ]
    if not met:
        return 0
    is_within = met[0].hex == viewer.hex and viewer.floor < max(map(height, met))  # ASL-L41
    return min(sum(map(strength, met)), MOST_IN_A_LOCATION) + FROM_WITHIN * is_within


def smoke_rules(viewer: Location, smoke: Sequence[Hindrance]) -> tuple[str, ...]:
    return ("ASL-L40", *(("ASL-L41",) if any(each.hex == viewer.hex for each in smoke) else ()), "ASL-L42")


def _touched(start: Hex, end: Hex) -> set[Hex]:
    """Smoke is inherent, and counts in the end hexes too (ASL-L13, ASL-L40)."""
    between = line(start, end)
    return {
        start,
        end,
        *between.crossed,
        *between.corners,
        *(each for pair in between.hexsides for each in pair),
    }
