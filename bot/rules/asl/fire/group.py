"""Who takes part in a shot: its units, weapons and leaders, each with its line of fire."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.errors import Illegal
from bot.frozen import frozen
from bot.questions import Unclear
from bot.rules.asl.figures import with_figures
from bot.rules.asl.fire import eligibility
from bot.rules.asl.fire.eligibility import carrier_of, is_armed, is_protective
from bot.rules.asl.fire.line_of_fire import ONE_LOCATION, End, Ends, LineOfFire, is_night, line_of_fire
from bot.rules.asl.fire.targets import movers
from bot.rules.asl.fire_order import MOVING, FireOrder
from bot.rules.asl.ift import Cowering
from bot.rules.asl.input.numbers import Figure
from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.rules.hexes.input.units import Located
from bot.text import t


class Member(NamedTuple):
    piece: Counter
    """A unit with its own firepower, or a weapon."""
    carrier: Counter
    line: LineOfFire


@frozen
class Group:
    lines: tuple[LineOfFire, ...]
    """One for each firing location."""
    members: tuple[Member, ...] = ()
    """Empty if the firepower was typed."""
    leaders: tuple[Counter, ...] = ()
    name: str | None = None
    """Of a unit that the order named alone."""
    cowering: Cowering = "normal"
    """If no leader directs it."""

    @property
    def firers(self) -> list[Counter]:
        units = [each.carrier for each in self.members] or [line.firer for line in self.lines if line.firer]
        return list({unit.name: unit for unit in units}.values())

    @property
    def leadership(self) -> int | None:
        """The worst of its leaders' (ASL-I45)."""
        return max((leader.leadership or 0 for leader in self.leaders), default=None)

    def protective(self, phase: str | None) -> list[Counter]:
        units = (each.carrier for each in self.members if is_protective(each.piece, phase))
        return list({unit.name: unit for unit in units}.values())


def lone_firer(order: FireOrder, view: Scenario, ends: Ends, context: Context) -> Group:
    """For a typed firepower, which may stand for any weapon or group, so that no marker forbids it."""
    origin = ends.origins[0] if ends.origins else None
    named = (origin.unit or view.only_unit_in(origin.hex, ends.side)) if origin else None
    firer = (carrier_of(named, view) or named) if named else None
    if firer and (unfit := eligibility.unfit_to_fire(firer)):
        context.forbid(unfit)
    line = line_of_fire(order, view, ends, origin, firer, context)
    return Group(
        (line,), name=origin.name if origin else None, cowering=_cowering(filter(None, [firer]), view)
    )


def has_counters(order: FireOrder, view: Scenario, ends: Ends) -> bool:
    """Whether every firer named has a firepower to be worked out, or is a leader who joins those who do."""
    armed = [any(map(is_armed, _offered(order, view, ends, origin))) for origin in ends.origins]
    led = [any(unit.type == "leader" for unit in _offered(order, view, ends, each)) for each in ends.origins]
    return any(armed) and all(map(max, armed, led)) and not order.is_indirect


def with_firers_figures(order: FireOrder, state: Scenario, ends: Ends, context: Context) -> Scenario:
    offered = [unit for origin in ends.origins for unit in _offered(order, state, ends, origin)]
    able = [unit for unit in offered if not (carrier_of(unit, state) or unit).broken]
    wanted: list[tuple[Counter, Figure]] = []
    for unit in able:
        if unit.type == "leader" and order.leader is None:
            wanted.append((unit, "leadership"))
        elif is_armed(unit) and not (unit.weapon and unit.weapon.malfunctioned):
            wanted += [(unit, "firepower"), (unit, "range")]
            wanted += [(unit, "rof")] if unit.weapon else []
    try:
        return with_figures(state, context.answers, wanted)
    except Unclear:
        # Answers are kept only with the shot, so a blocked one is refused before any are asked for.
        carriers = [carrier_of(unit, state) or unit for unit in able]
        if len({each.location for each in carriers}) == 1:
            line_of_fire(order, state, ends, _origin(ends, carriers[0]), carriers[0], context)
        raise


def fire_group(order: FireOrder, view: Scenario, ends: Ends, context: Context) -> Group:
    pieces = _pieces(order, view, ends, context)
    carriers = [carrier_of(piece, view) or piece for piece in pieces]
    posts = {unit.location: unit for unit in carriers}
    _require_one_group(order, view, list(posts), context)
    _require_all_together(view, ends, carriers, context)
    is_moving = set(MOVING) & set(order.situation) or movers(ends.targets, context.phase)
    if context.phase == "movement" and ends.goal and not is_moving:
        cause = t("In the Movement Phase you may fire only at moving units, and I know of none there.")
        context.forbid(Illegal(cause, ["situation:FFNAM", "situation:assault movement"], ["ASL-I48"]))
    lines = {
        post: line_of_fire(order, view, ends, _origin(ends, unit), unit, context)
        for post, unit in posts.items()
    }
    members = (
        Member(piece, unit, lines[unit.location]) for piece, unit in zip(pieces, carriers, strict=True)
    )
    return Group(
        tuple(lines.values()),
        tuple(members),
        _leaders(order, view, ends, pieces, list(posts), context),
        name=ends.origins[0].name if len(ends.origins) == 1 else None,
        cowering=_cowering(carriers, view),
    )


def _origin(ends: Ends, unit: Counter) -> End:
    """As the order named it, since a bare hex may be on a board that no map lays out."""
    return next((each for each in ends.origins if each.hex == unit.hex), Located(unit.hex, unit))


def _offered(order: FireOrder, view: Scenario, ends: Ends, origin: End) -> list[Counter]:
    """A hex offers all who are in it, and a unit its weapons too, unless the order lists exactly."""
    if origin.unit is None:
        return [unit for unit in view.units if (unit.side, unit.hex) == (ends.side, origin.hex)]
    unit = view.unit(ends.side, origin.unit.name) or origin.unit
    return [unit] if order.units or unit.type == "leader" else [unit, *view.carried_by(unit)]


def _pieces(order: FireOrder, view: Scenario, ends: Ends, context: Context) -> list[Counter]:
    """All that can fire. Each hex or unit that was named must add something."""
    found: dict[str, Counter] = {}
    for origin in ends.origins:
        offered = list(filter(is_armed, _offered(order, view, ends, origin)))
        objections = {piece.name: _objection(order, view, ends, piece, context) for piece in offered}
        able = [piece for piece in offered if not objections[piece.name]]
        if offered and not able:
            context.forbid(next(filter(None, objections.values())))
        found |= {
            each.name: each for each in eligibility.without_needless_risk(able or offered, context.phase)
        }
    named = {origin.name for origin in ends.origins if origin.name}
    pieces = list(found.values())
    kept = eligibility.strongest(pieces, view, named)
    if order.units and (extra := next((piece for piece in pieces if piece not in kept), None)):
        context.forbid(eligibility.overloaded(carrier_of(extra, view) or extra))
        return pieces
    return kept


def _objection(
    order: FireOrder, view: Scenario, ends: Ends, piece: Counter, context: Context
) -> Illegal | None:
    distance = piece.hex.distance(ends.goal.hex) if order.range is None and ends.goal else order.range
    piece = piece.but(range=order.normal_range or piece.range)
    if refusal := eligibility.objection(piece, view, context.phase, distance):
        return refusal
    if distance and (piece.marker, context.phase) == ("first", "movement"):
        nearer = _known_enemies_within(view, carrier_of(piece, view) or piece, distance - 1, context)
        if enemy := next(nearer, None):
            cause = t(
                "{name} has first fired, and cannot fire past {enemy}, which is nearer.",
                name=piece.name,
                enemy=enemy.name,
            )
            return Illegal(cause, rules=["ASL-I54"])
    return None


def _known_enemies_within(view: Scenario, unit: Counter, reach: int, context: Context) -> Iterator[Counter]:
    sees = view.sees(context)
    for enemy in view.units:
        is_known = enemy.side != unit.side and not enemy.concealed and enemy.type not in ("weapon", "dummy")
        if is_known and unit.hex.distance(enemy.hex) <= reach and sees(unit, enemy):
            yield enemy


def _require_one_group(order: FireOrder, view: Scenario, posts: Sequence[Location], context: Context) -> None:
    """A chain of ADJACENT firing locations (ASL-I44), and at night a single one (ASL-49)."""
    places = list(dict.fromkeys(Location(post.hex, post.floor) for post in posts))
    if len(places) > 1 and is_night(order, view):
        context.forbid(Illegal(ONE_LOCATION, rules=["ASL-49"]))
    chain = places[:1]
    for link in chain:
        chain += [each for each in places if each not in chain and _are_adjacent(view, link, each, context)]
    if len(chain) < len(places):
        context.forbid(
            Illegal(t("A fire group must be a chain of adjacent firing locations."), rules=["ASL-I44"])
        )


def _are_adjacent(view: Scenario, one: Location, other: Location, context: Context) -> bool:
    steps = one.hex.distance(other.hex) + abs(one.floor - other.floor)
    if steps != 1 or view.map.hexside(one.hex, other.hex) == "cliff":
        return False
    return not view.trace(one, other, context).obstacle


def _require_all_together(view: Scenario, ends: Ends, firers: Sequence[Counter], context: Context) -> None:
    """Units in one location that fire at one target in a phase must do so as a group (ASL-I44)."""
    if ends.goal is None:
        return
    aim = ends.goal.hex
    earlier = {
        (unit.hex, unit.floor) for unit in view.units if unit.side == ends.side and aim in unit.fired_at
    }
    for unit in firers:
        if (unit.hex, unit.floor) in earlier and aim not in unit.fired_at:
            cause = t("{name} had to join its stack's shot at that target.", name=unit.name)
            context.forbid(Illegal(cause, rules=["ASL-I44"]))


def _leaders(
    order: FireOrder,
    view: Scenario,
    ends: Ends,
    pieces: Sequence[Counter],
    posts: Sequence[Location],
    context: Context,
) -> tuple[Counter, ...]:
    """One in every firing location, or none (ASL-I38, ASL-I45)."""
    names, places = [piece.name for piece in pieces], {(post.hex, post.floor) for post in posts}
    offered = [
        unit for each in ends.origins for unit in _offered(order, view, ends, each) if unit.type == "leader"
    ]
    named = [unit for unit in offered if any(origin.name == unit.name for origin in ends.origins)]
    for leader in named:
        if (leader.hex, leader.floor) not in places or not eligibility.may_direct(
            leader, names, context.phase
        ):
            context.forbid(Illegal(t("{name} cannot direct this shot.", name=leader.name), rules=["ASL-I38"]))
    chosen = []
    for place in sorted(places):
        told = [each for each in named if (each.hex, each.floor) == place]
        there = [each for each in offered if (each.hex, each.floor) == place and order.leader is None]
        best = min(told, key=lambda each: each.leadership or 0, default=None)
        chosen.append(best or eligibility.best_leader(there, names, context.phase))
    return tuple(filter(None, chosen)) if all(chosen) else ()


def _cowering(units: Iterable[Counter], view: Scenario) -> Cowering:
    """The worst of any firer's (ASL-80)."""
    kinds = {_cowering_of(unit, view.armies[unit.side].nation) for unit in units}
    return "inexperienced" if "inexperienced" in kinds else "exempt" if kinds == {"exempt"} else "normal"


def _cowering_of(unit: Counter, nation: Nation | None) -> Cowering:
    is_exempt = (
        unit.is_smc
        or unit.vehicle
        or unit.berserk
        or "fanatic" in unit.distinctions
        or (nation == Nation.BRITISH and unit.quality in ("elite", "first line"))
        or (nation == Nation.FINNISH and unit.quality != "conscript")
    )
    return "exempt" if is_exempt else "inexperienced" if unit.quality in ("green", "conscript") else "normal"
