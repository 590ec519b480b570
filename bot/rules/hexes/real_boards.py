"""Maps that are made of the players' own board files, with whatever they have typed over them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import field
from typing import Any

from bot.errors import Invalid
from bot.frozen import frozen
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Layout, Lettered
from bot.rules.hexes.maps import OPEN, HexMap, grouped
from bot.rules.library import NO_LIBRARY, Library, LibraryReader, Pin
from bot.rules.records import Value
from bot.text import Words, t, tn

MAX_BOARDS = 12
"""Their pixels take 2.3 MB each in the worker."""


@frozen
class BoardFormat:
    """How a game reads its boards. A file's identity is its board's number."""

    reader: LibraryReader[Any]
    map_of: Callable[[Lettered, Sequence[Pin], Library], HexMap]


@frozen
class BoardsAtHand:
    format: BoardFormat | None = None
    library: Library = NO_LIBRARY
    pins: Mapping[str, Pin] = field(default_factory=dict)
    """By board number."""

    def lacking(self, layout: Lettered) -> tuple[str, ...]:
        return tuple(board.number for board in layout.placed if board.key not in self.pins)

    def can_make(self, layout: Layout) -> bool:
        return isinstance(layout, Lettered) and len(layout.placed) <= MAX_BOARDS and not self.lacking(layout)

    def map_of(self, layout: Layout) -> HexMap:
        """As printed. For the worker only."""
        if self.format is None or not isinstance(layout, Lettered) or not layout.is_numbered:
            raise Invalid(t("Artwork needs numbered boards."), ["boards: 4 / 2"])
        if len(layout.placed) > MAX_BOARDS:
            raise Invalid(too_many_for_artwork(), ["artwork: no"])
        if lacking := self.lacking(layout):
            raise Invalid(not_in_library(lacking), ["/library add"])
        return self.format.map_of(layout, [self.pins[board.key] for board in layout.placed], self.library)


NO_BOARDS = BoardsAtHand()


def in_library(boards: BoardFormat | None, library: Library) -> dict[str, Pin]:
    return {file.listing.identity: file.pin for file in library.of(boards.reader)} if boards else {}


def pins_of(hex_map: HexMap) -> dict[str, Pin]:
    placed = hex_map.layout.placed if isinstance(hex_map.layout, Lettered) else ()
    return {board.key: pin for board, pin in zip(placed, hex_map.artwork, strict=False)}


def not_in_library(numbers: Sequence[str]) -> Words:
    return tn(
        "The library lacks board {boards}.",
        "The library lacks boards {boards}.",
        len(numbers),
        boards=", ".join(numbers),
    )


def too_many_for_artwork() -> Words:
    return t("Artwork can be used for {limit} boards at most.", limit=MAX_BOARDS)


def typed_over(printed: HexMap, name: str, terrain: Mapping[Hex, str], levels: Mapping[Hex, int]) -> HexMap:
    """A hex that is given another terrain loses its building's floors. Its hexsides and road stay."""
    repainted = {place for place, each in terrain.items() if each != printed.terrain_at(place)}
    relevelled = {place for place, each in levels.items() if each != printed.level_at(place)}

    def standing(places: Iterable[Hex]) -> tuple[Hex, ...]:
        return tuple(place for place in places if place not in repainted)

    return HexMap(
        name=name,
        layout=printed.layout,
        terrain=grouped(
            {**{place: printed.terrain_at(place) for place in printed.features}, **terrain}, OPEN
        ),
        second_terrain={name: standing(places) for name, places in printed.second_terrain.items()},
        levels=grouped({**{place: printed.level_at(place) for place in printed.features}, **levels}, 0),
        hexsides=printed.hexsides,
        floors=grouped({place: printed.top_floor_at(place) for place in standing(printed.features)}, 0),
        stairwells=standing(printed.stairwells),
        roads=printed.roads,
        artwork=printed.artwork,
        repainted=tuple(sorted(repainted)),
        relevelled=tuple(sorted(relevelled)),
    )


class BoardsUsed(Value):
    """Whether a map of numbered boards has their artwork, for a reply to say."""

    layout: Lettered
    artwork: tuple[Pin, ...]
    lacking: tuple[str, ...]


def boards_used(hex_map: HexMap, at_hand: BoardsAtHand) -> BoardsUsed | None:
    layout = hex_map.layout
    if at_hand.format is None or not isinstance(layout, Lettered) or not layout.is_numbered:
        return None
    lacking = () if hex_map.artwork else at_hand.lacking(layout)
    return BoardsUsed(layout=layout, artwork=hex_map.artwork, lacking=lacking)
