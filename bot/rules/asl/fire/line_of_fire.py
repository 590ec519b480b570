"""What lies between a firer and its target, from the map, the night and what the player said."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.frozen import frozen
from bot.lexicon.names import Fit
from bot.questions import Choice, ask
from bot.rules.asl.fire.targets import locked_in_melee, under_fire
from bot.rules.asl.fire_order import MAX_RANGE, FireOrder
from bot.rules.asl.input.shots import firers_named, range_across_boards
from bot.rules.asl.line_of_sight import Los
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Scenario, most_visible_vehicle
from bot.rules.asl.smoke import strength
from bot.rules.asl.terrain import EFFECTS, SMOKE
from bot.rules.asl.visibility import SightConditions, visibility_of
from bot.rules.core import Context, Side
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex, line
from bot.rules.hexes.input.units import Located, closeness, locate, require_unit
from bot.rules.hexes.maps import OPEN, HexMap
from bot.text import Words, join, t

End = Located[Counter]
ONE_LOCATION = t("At night a fire group must be in one location.")


@frozen
class Ends:
    """As the order names them, if it does."""

    side: Side
    origins: tuple[End, ...]
    goal: End | None
    location: Location | None
    """The goal's."""
    targets: tuple[Counter, ...]
    """The units there that the firer knows of. In the Movement Phase, any movers alone."""


@frozen
class LineOfFire:
    """From one location."""

    side: Side
    firer: Counter | None
    origin: End | None
    goal: End | None
    hexes: tuple[str, str] | None
    """The names of the two ends."""
    range: int | None
    rise: int
    """The target's level, less the firer's."""
    top: int
    """The same of the highest terrain in its hex."""
    terrain: str | None
    """None where nothing says."""
    second_terrain: str | None
    has_road: bool
    """A real board draws one in the target's hex."""
    hexsides: tuple[str, ...]
    """The walls and the like by which the line enters the target's hex."""
    floors_above: int | None
    """None where the map does not know."""
    targets: tuple[Counter, ...]
    friends: tuple[Counter, ...]
    """The firer's own units in melee there."""
    los: Los | None
    """None unless it was traced on a map."""
    close_at: str | None
    """Where to look, if the board's file cannot settle the line or its hindrance."""
    smoke_there: int
    """The hindrance of any in the target's own hex."""
    through_smoke: bool
    """Typed as terrain, which does not say how thick it is."""
    night: bool
    conditions: SightConditions | None
    """What let the firer see the target at night. None where that was the players' word."""
    by_gunflash: bool
    concealed: bool

    @property
    def wall_advantage(self) -> bool:
        return any(unit.wall_advantage for unit in self.targets)

    @property
    def entrenched(self) -> bool:
        return bool(self.targets) and all(unit.entrenched for unit in self.targets)


def is_night(order: FireOrder, view: Scenario) -> bool:
    return order.light != "day" and bool(view.night or order.light)


def ends_of(order: FireOrder, view: Scenario, context: Context) -> Ends:
    """`view` is the caller's own, so that no answer depends on an unseen enemy."""
    side = _firing_side(order, view, context)
    named = [(name, [side]) for name in _firers(order, view, side, context)]
    found = locate(view, context.answers, *named, *([(order.target, [1 - side])] if order.target else []))
    exact = [require_unit(view, name, [side], context.answers) for name in order.units]
    origins = (*found[: len(named)], *(Located(unit.hex, unit) for unit in exact))
    if not order.target:
        return Ends(side, origins, None, None, ())
    goal = found[-1]
    floor = goal.unit.floor if goal.unit else _floor_aimed_at(view, goal.hex, side, context)
    targets = under_fire(view, 1 - side, Location(goal.hex, floor), context.phase)
    exposed = min(targets, key=lambda unit: unit.entrenched, default=None)
    return Ends(side, origins, goal, exposed.location if exposed else Location(goal.hex, floor), targets)


def line_of_fire(
    order: FireOrder, view: Scenario, ends: Ends, origin: End | None, firer: Counter | None, context: Context
) -> LineOfFire:
    night, goal, board = is_night(order, view), ends.goal, view.map
    distance, rise, los, known = order.range, 0, None, SightConditions()
    hexsides: tuple[str, ...] = ()
    if origin and goal and ends.location:
        start = firer.location if firer else _post(view, origin.hex, ends.side, context)
        distance = _range(order, view, origin, goal, context)
        rise = board.level_at(goal.hex) + ends.location.floor - board.level_at(origin.hex) - start.floor
        los = _require_los(order, view, start, ends.location, context)
        known = view.conditions(origin.hex, goal.hex, context)
        hexsides = () if ends.location.floor else _hexsides_entered(board, origin.hex, goal.hex)
    conditions, by_gunflash = None, False
    if night and not order.is_indirect and order.light != "within NVR":
        if view.night and distance is not None:
            known = known.but(range=distance, nvr=view.night.nvr)
            conditions = _require_visible(order, known, firer, ends.targets, context)
            by_gunflash = conditions is not None and visibility_of(conditions).halved
        else:
            by_gunflash = order.light == "gunflash" and order.range != 0
    drawn = _in_season(view, goal.hex) if goal and not board.is_blank else []
    terrains = drawn if order.terrain is None else [order.terrain]
    terrain = terrains[0] if terrains else None
    rise, floor = rise if order.level is None else order.level, ends.location.floor if ends.location else 0
    top_floor = board.top_floor_at(goal.hex) if goal else 0
    all_concealed = bool(ends.targets) and all(unit.concealed for unit in ends.targets)
    return LineOfFire(
        side=ends.side,
        firer=firer,
        origin=origin,
        goal=goal,
        hexes=(board.layout.name(origin.hex), board.layout.name(goal.hex)) if origin and goal else None,
        range=distance,
        rise=rise,
        top=rise - floor + max(int(EFFECTS[terrain or OPEN].height), top_floor, floor),
        terrain=terrain,
        second_terrain=next(filter(None, terrains[1:]), None),
        has_road=goal is not None and goal.hex in board.roads,
        hexsides=hexsides if "artillery" in order.situation or not order.is_indirect else (),
        floors_above=max(0, top_floor - floor) if goal and (board.artwork or top_floor) else None,
        targets=ends.targets,
        friends=locked_in_melee(view, ends.side, ends.location) if ends.location else (),
        los=los,
        close_at=board.layout.name(los.close_hex) if los and los.close_hex else None,
        smoke_there=_smoke_in(view, goal.hex) if goal else 0,
        through_smoke=los is not None and SMOKE in map(board.terrain_at, los.hindering),
        night=night,
        conditions=conditions,
        by_gunflash=by_gunflash,
        concealed=all_concealed if order.concealed is None else order.concealed,
    )


def _in_season(view: Scenario, place: Hex) -> list[str]:
    """Grain, brush and marsh may be open ground at this time of year (ASL-L28, ASL-L29)."""
    return [OPEN if terrain in view.season.absent else terrain for terrain in view.map.terrains_at(place)]


def _smoke_in(view: Scenario, place: Hex) -> int:
    typed = EFFECTS[SMOKE].hindrance if view.map.terrain_at(place) == SMOKE else 0
    return min(
        EFFECTS[SMOKE].hindrance, typed + sum(strength(each) for each in view.smoke if each.hex == place)
    )


def _hexsides_entered(board: HexMap, start: Hex, end: Hex) -> tuple[str, ...]:
    """A line that comes in at a corner meets both sides there, and the hexspine that it ran along."""
    between = line(end, start)
    sides = [(end, place) for place in (start, *between.crossed) if end.distance(place) == 1]
    for one, other in between.hexsides[:1]:
        if end.distance(one) == end.distance(other) == 1:
            sides += [(end, one), (end, other), (one, other)]
    return tuple(filter(None, (board.hexside(*pair) for pair in sides)))


def _floor_aimed_at(view: Scenario, place: Hex, side: Side, context: Context) -> int:
    cause = t("The enemy is on several floors. At which do you fire?")
    return _one_floor(view.floors_held(place, 1 - side), "floor", cause, context)


def _post(view: Scenario, place: Hex, side: Side, context: Context) -> Location:
    cause = t("Your units are on several floors. From which do they fire?")
    return Location(place, _one_floor(view.floors_held(place, side), "own floor", cause, context))


def _one_floor(floors: Sequence[int], key: str, cause: Words, context: Context) -> int:
    question = Choice(key, t("Which one?"), {str(floor): str(floor) for floor in floors})
    return int(ask(context.answers, cause, question)) if floors[1:] else floors[0]


def _firing_side(order: FireOrder, scenario: Scenario, context: Context) -> Side:
    """The caller's own, unless they play both and the units named show that the other is firing."""
    own = acting_side(context, order.side)
    if order.side is not None or scenario.double_blind or not context.commands(1 - own):
        return own
    firer, others_firer = (
        min(
            closeness(scenario, name, side)
            for name in (order.firer or "", firers_named(order.firer or "")[0])
        )
        for side in (own, 1 - own)
    )
    if min(firer, others_firer) < Fit.NONE:
        return own if firer <= others_firer else 1 - own
    target, others_target = (closeness(scenario, order.target or "", side) for side in (own, 1 - own))
    return 1 - own if target < others_target else own


def _firers(order: FireOrder, view: Scenario, side: Side, context: Context) -> list[str]:
    """A typed firepower is the whole group's, and so has one range and one line."""
    if not order.firer or view.unit(side, order.firer):
        return [order.firer] if order.firer else []
    names = firers_named(order.firer)
    if order.firepower is None or len(names) == 1:
        return names
    examples = [f"firer:{name}" for name in names[:5]]
    if is_night(order, view) and len({end.hex for end in _located(view, names, side, context)}) > 1:
        raise Illegal(ONE_LOCATION, examples, ["ASL-49"])
    cause = t("For a fire group, give its total firepower and its worst-placed hex.")
    question = Choice("firer", t("Which one?"), {name: name for name in names})
    return [ask(context.answers, cause, question, examples)]


def _located(view: Scenario, names: Sequence[str], side: Side, context: Context) -> list[End]:
    return locate(view, context.answers, *((name, [side]) for name in names))


def _range(order: FireOrder, view: Scenario, origin: End, goal: End, context: Context) -> int:
    if order.range is not None:
        return order.range
    named = () if origin.unit or goal.unit else (order.firer or "", order.target or "")
    across = range_across_boards(view.map.layout, named, MAX_RANGE, context.answers)
    return origin.hex.distance(goal.hex) if across is None else across


def _require_los(
    order: FireOrder, view: Scenario, start: Location, end: Location, context: Context
) -> Los | None:
    """A close line passes, since the players are asked about it before the roll."""
    if (view.map.is_blank and not view.smoke) or order.is_indirect:
        return None
    los = view.trace(start, end, context)
    if (los.blocking or los.obstacle) and not (order.clear_los or los.close):
        hexes = join(", ", map(view.map.layout.name, los.blocking[:6] or [end.hex]))
        cause = (
            t(
                "No line of sight from {hex}: it is blocked in {hexes}.",
                hex=view.map.layout.name(start.hex),
                hexes=hexes,
            )
            if los.on_artwork
            else t("By my map, {hexes} blocks the line. The board's artwork decides.", hexes=hexes)
        )
        context.forbid(Illegal(cause, ["clear_los:True"], los.rules))
    return los


def _require_visible(
    order: FireOrder,
    known: SightConditions,
    firer: Counter | None,
    targets: Sequence[Counter],
    context: Context,
) -> SightConditions | None:
    """What is `known` from the map, with what the order adds. None if the players overrule a refusal."""
    conditions = known.but(
        buttoned_up=bool(firer and firer.buttoned_up),
        moving_vehicle=most_visible_vehicle(targets),
        gunflash=known.gunflash or order.light == "gunflash",
        target_lit=known.target_lit or order.light == "lit",
        viewer_lit=known.viewer_lit or "firer lit" in order.situation,
    )
    if (sight := visibility_of(conditions)).visible:
        return conditions
    cause = (
        t("The firer is lit, so it sees only lit hexes and gunflashes.")
        if conditions.viewer_lit
        else t("Not visible: the target is beyond NVR, unlit, and shows no gunflash.")
    )
    context.forbid(Illegal(cause, ["light:gunflash", "light:lit", "light:within NVR"], sight.rules))
    return None
