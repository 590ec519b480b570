"""What lies between a firer and its target, from the map, the night and what the player said."""

from bot.errors import Illegal
from bot.frozen import frozen
from bot.lexicon.names import Fit
from bot.questions import Choice, ask
from bot.rules.asl.fire_order import MAX_RANGE, FireOrder
from bot.rules.asl.input.shots import fire_group, range_across_boards
from bot.rules.asl.line_of_sight import Los
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Scenario, most_visible_vehicle
from bot.rules.asl.terrain import SMOKE
from bot.rules.asl.visibility import SightConditions, visibility_of
from bot.rules.core import Context, Side
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.units import Located, closeness, locate
from bot.text import join, t

End = Located[Counter]


@frozen
class LineOfFire:
    side: Side
    firer: Counter | None
    origin: End | None
    goal: End | None
    """The two ends as the order named them, if it did."""
    hexes: tuple[str, str] | None
    """Their names."""
    range: int | None
    rise: int
    """The target's level, less the firer's."""
    terrain: str | None
    """None where nothing says."""
    los: Los | None
    """None unless it was traced on a map."""
    through_smoke: bool
    night: bool
    conditions: SightConditions | None
    """What let the firer see the target at night. None where that was the players' word."""
    by_gunflash: bool
    concealed: bool


def line_of_fire(order: FireOrder, view: Scenario, context: Context) -> LineOfFire:
    """`view` is the caller's own, so that no answer depends on an unseen enemy."""
    side = _firing_side(order, view, context)
    night = order.light != "day" and bool(view.night or order.light)
    origin, goal = _ends(order, view, side, night, context)
    firer = (origin.unit or view.only_unit_in(origin.hex, side)) if origin else None
    if firer and firer.broken:
        context.forbid(Illegal(t("{name} is broken, and cannot fire.", name=firer.name), ["/asl place"]))
    targets = [unit for unit in view.units if goal and unit.hex == goal.hex and unit.side != side]
    distance, rise, los, known = order.range, 0, None, SightConditions()
    if origin and goal:
        distance = _range(order, view, origin, goal, context)
        rise = view.map.level_at(goal.hex) - view.map.level_at(origin.hex)
        los = _require_los(order, view, origin.hex, goal.hex, context)
        known = view.conditions(origin.hex, goal.hex, context)
    conditions, by_gunflash = None, False
    if night and not order.is_indirect and order.light != "within NVR":
        if view.night and distance is not None:
            known = known.but(range=distance, nvr=view.night.nvr)
            conditions = _require_visible(order, known, firer, targets, context)
            by_gunflash = conditions is not None and visibility_of(conditions).halved
        else:
            by_gunflash = order.light == "gunflash" and order.range != 0
    terrain = view.map.terrain_at(goal.hex) if goal and not view.map.is_blank else None
    all_concealed = bool(targets) and all(unit.concealed for unit in targets)
    return LineOfFire(
        side=side,
        firer=firer,
        origin=origin,
        goal=goal,
        hexes=(view.map.layout.name(origin.hex), view.map.layout.name(goal.hex)) if origin and goal else None,
        range=distance,
        rise=rise if order.level is None else order.level,
        terrain=terrain if order.terrain is None else order.terrain,
        los=los,
        through_smoke=los is not None and SMOKE in map(view.map.terrain_at, los.hindering),
        night=night,
        conditions=conditions,
        by_gunflash=by_gunflash,
        concealed=all_concealed if order.concealed is None else order.concealed,
    )


def _firing_side(order: FireOrder, scenario: Scenario, context: Context) -> Side:
    """The caller's own, unless they play both and the units named show that the other is firing."""
    own = acting_side(context, order.side)
    if order.side is not None or scenario.double_blind or not context.commands(1 - own):
        return own
    firer, others_firer = (closeness(scenario, order.firer or "", side) for side in (own, 1 - own))
    if min(firer, others_firer) < Fit.NONE:
        return own if firer <= others_firer else 1 - own
    target, others_target = (closeness(scenario, order.target or "", side) for side in (own, 1 - own))
    return 1 - own if target < others_target else own


def _ends(
    order: FireOrder, view: Scenario, side: Side, night: bool, context: Context
) -> tuple[End | None, End | None]:
    firer = order.firer
    if firer and (group := fire_group(firer)) and not view.unit(side, firer):
        examples = [f"firer:{name}" for name in group[:5]]
        if night:
            raise Illegal(t("At night a fire group must be in one location."), examples, ["ASL-49"])
        cause = t("For a fire group, give its total firepower and its worst-placed hex.")
        question = Choice("firer", t("Which one?"), {name: name for name in group})
        firer = ask(context.answers, cause, question, examples)
    named = ((firer, [side]), (order.target, [1 - side]))
    found = iter(locate(view, context.answers, *((typed, sides) for typed, sides in named if typed)))
    return next(found) if firer else None, next(found) if order.target else None


def _range(order: FireOrder, view: Scenario, origin: End, goal: End, context: Context) -> int:
    if order.range is not None:
        return order.range
    named = () if origin.unit or goal.unit else (order.firer or "", order.target or "")
    across = range_across_boards(view.map.layout, named, MAX_RANGE, context.answers)
    return origin.hex.distance(goal.hex) if across is None else across


def _require_los(order: FireOrder, view: Scenario, start: Hex, end: Hex, context: Context) -> Los | None:
    if view.map.is_blank or order.is_indirect:
        return None
    los = view.trace(Location(start), Location(end), context)
    if los.blocking and not order.clear_los:
        hexes = join(", ", map(view.map.layout.name, los.blocking[:6]))
        cause = t("By my map, {hexes} blocks the line. The board's artwork decides.", hexes=hexes)
        context.forbid(Illegal(cause, ["clear_los:True"], los.rules))
    return los


def _require_visible(
    order: FireOrder, known: SightConditions, firer: Counter | None, targets: list[Counter], context: Context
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
