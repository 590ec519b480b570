"""Line of sight, hex by hex. The real one follows the board's artwork, so this is advice."""

from collections.abc import Iterator

from bot.rules.asl.terrain import EFFECTS, SMOKE
from bot.rules.hexes.grid import Hex, line
from bot.rules.hexes.maps import HexMap
from bot.rules.records import Value

BLOCKING_HINDRANCE = 6
SMOKE_HEIGHT = 2


Point = tuple[float, float]
"""In the pixels of the map's `Artwork`."""

HILL, DEPRESSION, FLOOR = "hill", "depression", "floor"
"""Obstacles that are no terrain: bare ground, the banks around a unit, and what is between floors."""


class Hindrance(Value):
    hex: Hex
    terrain: str
    """A terrain's name, which may be `SMOKE`. A hex with both has two of these."""
    amount: int


class Los(Value):
    clear: bool = True
    blocking: tuple[Hex, ...] = ()
    """Empty when it is the hindrances that block."""
    hindering: tuple[Hex, ...] = ()
    """Those that count: one at each range."""
    hindrance: int = 0
    across_levels: bool = False
    """The ends are at different levels, where the advice is at its roughest."""
    on_artwork: bool = False
    """Traced on a real board's drawing, and not hex by hex."""
    obstacle: str = ""
    """What blocks in the first of `blocking`: a terrain's name, `HILL`, `DEPRESSION` or `FLOOR`."""
    point: Point | None = None
    """Where it blocks."""
    blind: bool = False
    """The higher end sees over the obstacle, but not into the hexes behind it."""
    hindrances: tuple[Hindrance, ...] = ()
    """What `hindrance` is the sum of, nearest first."""
    close: bool = False
    """The file cannot settle whether the line is clear, so the players should judge."""
    close_hindrance: bool = False
    """The same of its hindrance."""
    close_point: Point | None = None
    close_hex: Hex | None = None
    """Where to look, for either."""
    applied: tuple[str, ...] = ()
    """Ids of the rules for artwork and smoke markers that bore on it."""

    @property
    def smoke(self) -> int:
        """Smoke's share of `hindrance`."""
        return sum(each.amount for each in self.hindrances if each.terrain == SMOKE)

    @property
    def rules(self) -> tuple[str, ...]:
        if self.on_artwork:
            by_night = not (self.clear or self.blocking) and self.hindrance < BLOCKING_HINDRANCE
            return (*self.applied, *(("A-L",) if by_night else ()))
        return (*self._hex_rules, *self.applied)

    @property
    def _hex_rules(self) -> tuple[str, ...]:
        hindered = ("ASL-75", "ASL-76") if self.hindrance else ()
        if self.clear or self.blocking:
            return ("ASL-74", *hindered)
        return ("ASL-74", *hindered, "ASL-77", *(("A-L",) if self.hindrance < BLOCKING_HINDRANCE else ()))


def line_of_sight(board: HexMap, start: Hex, end: Hex) -> Los:
    if board.is_blank:
        return Los()
    low, high = sorted((start, end), key=board.level_at)
    blocking: list[Hex] = []
    worst: dict[int, tuple[int, Hex]] = {}
    for places in _contacts(board, start, end):
        if all(_blocks(board, place, low, high) for place in places) and not {start, end} & set(places):
            blocking += places
        elif hindrance := min(_hindrance(board, place, low, high) for place in places):
            reach = start.distance(places[0])
            worst[reach] = max(worst.get(reach, (0, start)), (hindrance, places[0]))
    total = sum(hindrance for hindrance, _ in worst.values())
    blocking = sorted(set(blocking), key=lambda place: (start.distance(place), place))
    return Los(
        clear=not blocking and total < BLOCKING_HINDRANCE,
        blocking=tuple(blocking),
        obstacle=_obstacle(board, blocking[0]) if blocking else "",
        hindrances=tuple(
            Hindrance(hex=place, terrain=board.terrain_at(place), amount=amount)
            for _, (amount, place) in sorted(worst.items())
        ),
        hindering=tuple(worst[reach][1] for reach in sorted(worst)),
        hindrance=total,
        across_levels=board.level_at(low) != board.level_at(high),
    )


def _obstacle(board: HexMap, place: Hex) -> str:
    terrain = board.terrain_at(place)
    return terrain if EFFECTS[terrain].height else HILL


def _contacts(board: HexMap, start: Hex, end: Hex) -> Iterator[tuple[Hex, ...]]:
    """What the line meets. A pair lies along a hexside, and has an effect only if both hexes do."""
    between = line(start, end)
    yield from ((place,) for place in between.crossed)
    yield from between.hexsides
    grazed = (*between.corners, *(place for pair in between.hexsides for place in pair))
    yield from ((place,) for place in grazed if EFFECTS[board.terrain_at(place)].inherent)
    yield from ((place,) for place in {start, end} if board.terrain_at(place) == SMOKE)


def _blocks(board: HexMap, place: Hex, low: Hex, high: Hex) -> bool:
    effects, ground = EFFECTS[board.terrain_at(place)], board.level_at(place)
    lower, upper = board.level_at(low), board.level_at(high)
    if effects.obstacle and not effects.height:  # Rubble is half a level high (ASL-L07).
        return ground == lower == upper
    # An orchard's treetops stop only a line that climbs through them.
    stands = effects.obstacle or (effects.height > 0 and lower != upper)
    top = ground + effects.height * stands
    if top <= lower:
        return False
    # Seen from above, an obstacle still hides the hex just behind it.
    return top >= upper or (stands and place.distance(low) == 1)


def _hindrance(board: HexMap, place: Hex, low: Hex, high: Hex) -> int:
    terrain, ground, lower = board.terrain_at(place), board.level_at(place), board.level_at(low)
    in_smoke = terrain == SMOKE and lower < ground + SMOKE_HEIGHT
    return EFFECTS[terrain].hindrance if in_smoke or ground == lower == board.level_at(high) else 0
