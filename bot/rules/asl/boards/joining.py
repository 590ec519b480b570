"""The hexes of a map that is made of real boards."""

from collections import defaultdict
from collections.abc import Sequence

from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.boards.survey import Surveyed, survey
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import OPEN, HexMap, grouped
from bot.rules.library import Library, Pin


def map_of_boards(layout: Lettered, pins: Sequence[Pin], library: Library) -> HexMap:
    """`pins` are in the order of the layout. For the worker only."""
    layout = layout.but(is_real=True)
    halves: dict[Hex, list[Surveyed]] = defaultdict(list)
    sides: dict[tuple[Hex, Hex], str] = {}
    for board, pin in zip(layout.placed, pins, strict=True):
        for own, read in survey(library.load(BOARDS, pin)).items():
            place = board.on_map(own)
            halves[place].insert(0 if layout.board_at(place) == board else len(halves[place]), read)
            for direction, terrain in read.sides.items():
                if layout.holds(other := board.on_map(own.step(direction))):
                    sides[min(place, other), max(place, other)] = terrain
    hexes = {place: _prevailing(parts) for place, parts in sorted(halves.items())}
    return HexMap(
        layout=layout,
        terrain=grouped({place: each.terrain for place, each in hexes.items()}, OPEN),
        second_terrain=grouped({place: each.second_terrain for place, each in hexes.items()}, OPEN),
        levels=grouped({place: each.level for place, each in hexes.items()}, 0),
        hexsides=grouped(sides, OPEN),
        floors=grouped({place: each.top_floor for place, each in hexes.items()}, 0),
        stairwells=tuple(place for place, each in hexes.items() if each.has_stairwell),
        roads=tuple(place for place in hexes if any(each.has_road for each in halves[place])),
        artwork=tuple(pins),
    )


def _prevailing(halves: Sequence[Surveyed]) -> Surveyed:
    """Open ground, with a road or without, gives way to the other half. Else the half that names the hex."""
    return min(halves, key=lambda half: (half.terrain == OPEN, half.terrain == "road"))
