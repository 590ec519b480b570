"""What a picture of a map shows. `bot.present.hexes.picture.layers` draws it."""

from collections.abc import Callable, Sequence

from bot.frozen import frozen
from bot.rules.core import Side
from bot.rules.hexes.board import Unit
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Placed
from bot.rules.hexes.maps import HexMap, Terrain
from bot.rules.library import Library
from bot.text import Words

Spot = tuple[float, float]
"""A point on a lettered map, in columns and rows from the top left corner of its boards."""


@frozen
class Area:
    """Hexes picked out together, such as all that a unit sees. Each area gets its own pattern."""

    title: Words
    hexes: frozenset[Hex]
    dim_the_rest: bool = False
    edge_only: bool = False


@frozen
class Marker:
    title: Words
    symbol: str
    """`star`, `flash`, `flame`, `smoke`, `thin smoke`, `burst` or `target`."""
    hex: Hex
    text: str = ""
    """A character or two, written on it."""


@frozen
class Detail:
    """Where a line is to be shown enlarged."""

    title: Words
    spot: Spot


@frozen
class Sightline:
    start: Hex
    end: Hex
    clear: bool
    blocking: tuple[Hex, ...] = ()
    hindering: tuple[Hex, ...] = ()
    detail: Detail | None = None
    close: bool = False
    """The players are to judge whether it is clear."""


@frozen
class Face:
    """A unit as its counter shows it."""

    name: str
    side: Side
    hex: Hex
    figures: str
    states: Sequence[Words] = ()
    broken: bool = False
    pinned: bool = False
    concealed: bool = False


@frozen
class BoardArt:
    placed: Placed
    key: str
    """The same for the same picture, in any game."""
    read: Callable[[Library], bytes]


@frozen
class Art:
    """What a map of real boards adds. Its functions are called in the worker, and so must pickle."""

    boards: Sequence[BoardArt]
    faces: Sequence[Face] = ()
    """They are drawn in place of the scene's units."""
    covered: frozenset[Hex] = frozenset()
    """Hexes whose terrain is no longer as printed."""
    lit: Callable[[Library], frozenset[Hex]] | None = None
    """None by day."""


@frozen
class Scene:
    """It holds only what its reader may know, since even the cropping could give a secret away."""

    title: Words
    map: HexMap
    terrains: Sequence[Terrain]
    units: Sequence[Unit] = ()
    areas: Sequence[Area] = ()
    markers: Sequence[Marker] = ()
    sightline: Sightline | None = None
    focus: Sequence[Hex] = ()
    """What must be in the picture. By default: the line, else the areas, else the units, else the terrain."""
    art: Art | None = None
