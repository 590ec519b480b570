"""What a line of sight comes to, and how a typed map gives one: hex by hex, which is only advice."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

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
            if self.clear or self.blocking:
                return self.applied
            return (*self.applied, "ASL-L12", *(("A-L",) if self.hindrance < BLOCKING_HINDRANCE else ()))
        return (*self._hex_rules, *self.applied)

    @property
    def _hex_rules(self) -> tuple[str, ...]:
        hindered = ("ASL-75", "ASL-76") if self.hindrance else ()
        if self.clear or self.blocking:
            return ("ASL-74", *hindered)
        return ("ASL-74", *hindered, "ASL-77", *(("A-L",) if self.hindrance < BLOCKING_HINDRANCE else ()))


class _End(NamedTuple):
    level: int
    hex: Hex


def hindered(viewer: Hex, hindrances: Iterable[Hindrance]) -> Los:
    """A line that no obstacle blocks. Of the hexes at one range, only the worst counts (ASL-L11, ASL-L12)."""
    by_hex: dict[Hex, list[Hindrance]] = {}
    for each in hindrances:
        by_hex.setdefault(each.hex, []).append(each)
    totals = {place: sum(each.amount for each in there) for place, there in by_hex.items()}
    worst = {viewer.distance(place): place for place in sorted(totals, key=lambda each: (totals[each], each))}
    places = [worst[reach] for reach in sorted(worst)]
    total = sum(totals[place] for place in places)
    return Los(
        clear=total < BLOCKING_HINDRANCE,
        hindering=tuple(places),
        hindrance=total,
        hindrances=tuple(each for place in places for each in by_hex[place]),
    )


def line_of_sight(
    board: HexMap, start: Hex, end: Hex, floors: tuple[int, int] = (0, 0), smoke: Sequence[Hindrance] = ()
) -> Los:
    """On a typed map. `smoke` is what markers add."""
    if board.is_blank and not smoke:
        return Los()
    ends = (
        _End(board.level_at(place) + floor, place) for place, floor in zip((start, end), floors, strict=True)
    )
    low, high = sorted(ends, key=lambda each: each.level)
    blocking: list[Hex] = []
    met = {(each.hex, SMOKE): each.amount for each in smoke}
    for places in _contacts(board, start, end):
        if all(_blocks(board, place, low, high) for place in places) and not {start, end} & set(places):
            blocking += places
        elif hindrance := min(_hindrance(board, place, low, high) for place in places):
            key = places[0], board.terrain_at(places[0])
            met[key] = max(met.get(key, 0), hindrance)
    los = hindered(start, (Hindrance(hex=place, terrain=name, amount=n) for (place, name), n in met.items()))
    blocking = sorted(set(blocking), key=lambda place: (start.distance(place), place))
    return los.but(
        clear=los.clear and not blocking,
        blocking=tuple(blocking),
        obstacle=_obstacle(board, blocking[0]) if blocking else "",
        across_levels=low.level != high.level,
    )


def _obstacle(board: HexMap, place: Hex) -> str:
    terrain = board.terrain_at(place)
    return terrain if EFFECTS[terrain].height or EFFECTS[terrain].obstacle else HILL


def _contacts(board: HexMap, start: Hex, end: Hex) -> Iterator[tuple[Hex, ...]]:
    """What the line meets. A pair lies along a hexside, and has an effect only if both hexes do."""
    between = line(start, end)
    yield from ((place,) for place in between.crossed)
    yield from between.hexsides
    grazed = (*between.corners, *(place for pair in between.hexsides for place in pair))
    yield from ((place,) for place in grazed if EFFECTS[board.terrain_at(place)].inherent)
    yield from ((place,) for place in {start, end} if board.terrain_at(place) == SMOKE)


def _blocks(board: HexMap, place: Hex, low: _End, high: _End) -> bool:
    levels, beside = (low.level, high.level), place.distance(low.hex) == 1
    return blocks(board.terrain_at(place), board.level_at(place), levels, beside_lower=beside)


def blocks(terrain: str, ground: int, levels: tuple[int, int], *, beside_lower: bool) -> bool:
    """`levels` are those of the line's lower end and its upper end."""
    effects, (lower, upper) = EFFECTS[terrain], levels
    if effects.obstacle and not effects.height:  # Rubble is half a level high (ASL-L07).
        return ground == lower == upper
    # An orchard's treetops stop only a line that climbs through them.
    stands = effects.obstacle or (effects.height > 0 and lower != upper)
    top = ground + effects.height * stands
    if top <= lower:
        return False
    # Seen from above, an obstacle still hides the hex just behind it.
    return top >= upper or (stands and beside_lower)


def _hindrance(board: HexMap, place: Hex, low: _End, high: _End) -> int:
    return hindrance_of(board.terrain_at(place), board.level_at(place), (low.level, high.level))


def hindrance_of(terrain: str, ground: int, levels: tuple[int, int]) -> int:
    lower, upper = levels
    in_smoke = terrain == SMOKE and lower < ground + SMOKE_HEIGHT
    return EFFECTS[terrain].hindrance if in_smoke or ground == lower == upper else 0
