"""A map: one terrain and one level for each hex."""

from collections.abc import Mapping
from functools import cached_property
from itertools import groupby
from typing import Literal, TypeVar

from bot.frozen import frozen
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Layout
from bot.rules.library import Pin
from bot.rules.records import Record
from bot.text import Words

K = TypeVar("K", str, int)
P = TypeVar("P", Hex, tuple[Hex, Hex])

OPEN = ""
"""The terrain of a hex that the map does not list."""

Look = Literal[
    "open", "crops", "rough", "woods", "light woods", "houses", "town", "water", "smoke", "graves", "road"
]


@frozen
class Terrain:
    """A terrain as a game names and draws it. Its effects are the game's own business."""

    name: str
    title: Words
    look: Look
    game: str = ""
    """The file in `data/words` that has the words for it. A server's own terrain has none."""
    open_name: str = ""
    """What the game calls open ground, whose `name` is empty."""

    @property
    def typed_name(self) -> str:
        return self.name or self.open_name


class HexMap(Record):
    kind = "hex-map"

    name: str = ""
    layout: Layout
    terrain: dict[str, tuple[Hex, ...]] = {}  # noqa: RUF012 (pydantic copies defaults)
    second_terrain: dict[str, tuple[Hex, ...]] = {}  # noqa: RUF012
    """On real boards, such as the woods around a gully."""
    levels: dict[int, tuple[Hex, ...]] = {}  # noqa: RUF012
    hexsides: dict[str, tuple[tuple[Hex, Hex], ...]] = {}  # noqa: RUF012
    """Such as walls, each between two hexes."""
    floors: dict[int, tuple[Hex, ...]] = {}  # noqa: RUF012
    """Buildings, by their highest floor above the ground."""
    stairwells: tuple[Hex, ...] = ()
    roads: tuple[Hex, ...] = ()
    """Hexes that a road or path runs through, whatever their terrain."""
    artwork: tuple[Pin, ...] = ()
    """The file of each real board, in the order of the layout. The fields above were read from them."""
    repainted: tuple[Hex, ...] = ()
    """Hexes of real boards that players have given another terrain, which then fills them."""
    relevelled: tuple[Hex, ...] = ()
    """And those given another level."""

    # `but` copies cached values too, so build a changed map with the constructor.
    @cached_property
    def _terrain_at(self) -> Mapping[Hex, str]:
        return {place: terrain for terrain, places in self.terrain.items() for place in places}

    @cached_property
    def _level_at(self) -> Mapping[Hex, int]:
        return {place: level for level, places in self.levels.items() for place in places}

    @cached_property
    def _hexside_at(self) -> Mapping[frozenset[Hex], str]:
        return {frozenset(pair): terrain for terrain, pairs in self.hexsides.items() for pair in pairs}

    @cached_property
    def _top_floor_at(self) -> Mapping[Hex, int]:
        return {place: floor for floor, places in self.floors.items() for place in places}

    @cached_property
    def features(self) -> frozenset[Hex]:
        """Every hex that is not open ground at level 0."""
        return frozenset((*self._terrain_at, *self._level_at))

    def terrain_at(self, place: Hex) -> str:
        return self._terrain_at.get(place, OPEN)

    def terrains_at(self, place: Hex) -> tuple[str, ...]:
        """Its main terrain, and any second."""
        second = (terrain for terrain, places in self.second_terrain.items() if place in places)
        return (self.terrain_at(place), *second)

    def level_at(self, place: Hex) -> int:
        return self._level_at.get(place, 0)

    def hexside(self, one: Hex, other: Hex) -> str:
        return self._hexside_at.get(frozenset((one, other)), OPEN)

    def top_floor_at(self, place: Hex) -> int:
        return self._top_floor_at.get(place, 0)

    def as_typed(self) -> tuple[dict[str, tuple[Hex, ...]], dict[int, tuple[Hex, ...]]]:
        """The terrain and levels that players gave. On real boards these may be open ground and level 0."""
        if not self.artwork:
            return self.terrain, self.levels
        return (
            grouped({place: self.terrain_at(place) for place in self.repainted}),
            grouped({place: self.level_at(place) for place in self.relevelled}),
        )

    @property
    def is_blank(self) -> bool:
        return not (self.terrain or self.levels or self.hexsides or self.artwork)


def grouped(values: Mapping[P, K], unlisted: K | None = None) -> dict[K, tuple[P, ...]]:
    """Sorted, so that equal maps are equal however they were written."""
    pairs = sorted((value, place) for place, value in values.items() if value != unlisted)
    return {value: tuple(place for _, place in run) for value, run in groupby(pairs, lambda pair: pair[0])}
