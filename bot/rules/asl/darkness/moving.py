"""What a move at night may not do, and what it costs in concealment."""

from collections.abc import Iterator, Mapping, Sequence

from bot.errors import Illegal
from bot.rules.asl.darkness.bearings import bearing, can_stray
from bot.rules.asl.darkness.defence import freed_by_sight, unconcealed, with_units
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Side, Step, cited
from bot.rules.hexes.grid import Hex
from bot.text import join, t

PHASES = ("movement", "advance")


class MovedAtNight(Step):
    """The reminders are for moves that Umpire cannot be sure are moves: in set-up, or by `/asl place`."""

    kind = "asl.moved-at-night"

    revealed_units: tuple[str, ...] = ()
    """Those that lost concealment."""
    owed_in: str | None = None
    """The hexes that were left without a Movement DR."""
    held: tuple[str, ...] = ()
    """Those under No Move, TI, or at the end of their straying."""


def require_free_to_move(
    state: Scenario, stack: Sequence[Counter], path: Sequence[Hex], context: Context
) -> None:
    """`path` starts where `stack` stands."""
    if not state.night or context.phase not in PHASES or not path[1:]:
        return
    for refusal in _refusals(state, stack, path, context):
        context.forbid(refusal)


def _refusals(
    state: Scenario, stack: Sequence[Counter], path: Sequence[Hex], context: Context
) -> Iterator[Illegal]:
    for unit in stack:
        if unit.no_move:
            yield Illegal(t("{unit} has no freedom of movement yet.", unit=unit.name), rules=["ASL-N04"])
        if unit.ti:
            yield Illegal(t("{unit} strayed, and is TI.", unit=unit.name), rules=["ASL-N20"])
        if context.phase == "movement" and unit.movement_dr == "strayed":
            yield Illegal(
                t("{unit} strayed, and cannot pick its way.", unit=unit.name), ["/play"], ["ASL-N19"]
            )
    if context.phase == "movement" and (place := _roll_owed_in(state, stack, path, context)):
        name, units = state.map.layout.name(place), join(", ", [unit.name for unit in _unrolled(stack)])
        if place == path[0]:
            cause = t("{units}: roll the Movement DR before leaving {hex}.", units=units, hex=name)
            yield Illegal(cause, ["/play", f"/asl nightroll roll:straying unit:{name}"], ["ASL-N16"])
        else:
            cause = t("{units}: stop in {hex}, and roll the Movement DR there.", units=units, hex=name)
            yield Illegal(cause, ["/play"], ["ASL-N18"])


def _unrolled(stack: Sequence[Counter]) -> list[Counter]:
    return [unit for unit in stack if can_stray(unit) and unit.movement_dr is None]


def _roll_owed_in(
    state: Scenario, stack: Sequence[Counter], path: Sequence[Hex], context: Context
) -> Hex | None:
    """It goes by the mover's own view, so that a refusal tells nothing of what lies ahead."""
    if not _unrolled(stack):
        return None
    view = state.view(stack[0].side)
    return next((place for place in path[:-1] if not bearing(view, stack, place, context)), None)


def after_moves(
    before: Scenario, after: Scenario, side: Side, paths: Mapping[str, Sequence[Hex]], context: Context
) -> tuple[Scenario, list[Step]]:
    """`paths` has the way that each unit took, by its name. In double-blind play there is always one step."""
    if not before.night:
        return after, []
    stacks: dict[tuple[Hex, ...], list[Counter]] = {}
    for name, path in paths.items():
        if (unit := before.unit(side, name)) and unit.type != "weapon" and len(set(path)) > 1:
            stacks.setdefault(tuple(path), []).append(unit)
    lost: list[str] = []
    for path, stack in stacks.items():
        for unit in filter(None, [after.unit(side, each.name) for each in stack]):
            arrived = _arrived(after, unit, path, context)
            lost += [unit.name] if unit.concealed and not arrived.concealed else []
            passing = [arrived.but(hex=place) for place in path[1:-1]]
            after = freed_by_sight(with_units(after, [arrived]), context, passing)
    owed, held = _reminders(before, stacks, context)
    step = MovedAtNight(
        revealed_units=tuple(lost),
        owed_in=", ".join(map(before.map.layout.name, owed)) or None,
        held=tuple(held),
        audience=before.audience(side),
        rules=cited({"ASL-N09": lost, "ASL-N16": owed, "ASL-N04": held}),
    )
    return after, [step] if step.rules or before.double_blind else []


def _arrived(state: Scenario, unit: Counter, path: Sequence[Hex], context: Context) -> Counter:
    if context.phase is None:  # No new turn will come to clear the mark.
        return unit.but(movement_dr=None, course=())
    if context.phase not in PHASES:
        return unit
    unit = unit.but(hidden=False, course=())
    return unconcealed(unit) if _loses_concealment(state, unit, path[1:], context) else unit


def _reminders(
    state: Scenario, stacks: Mapping[tuple[Hex, ...], Sequence[Counter]], context: Context
) -> tuple[list[Hex], list[str]]:
    """The hexes that were left without a Movement DR, and the units that were not free to leave."""
    if context.overruled or not context.in_game or context.phase not in (None, *PHASES):
        return [], []
    moves = () if context.phase == "advance" else stacks.items()
    owed = filter(None, (_roll_owed_in(state, stack, path, context) for path, stack in moves))
    return list(dict.fromkeys(owed)), [
        u.name for stack in stacks.values() for u in stack if is_held(u, context)
    ]


def is_held(unit: Counter, context: Context) -> bool:
    has_strayed = unit.movement_dr == "strayed" and not unit.course and context.phase == "movement"
    return unit.no_move or unit.ti or has_strayed


def _loses_concealment(state: Scenario, unit: Counter, entered: Sequence[Hex], context: Context) -> bool:
    """ASL-N09. In double-blind play light is enough, or the loss would tell that somebody was looking."""
    if not (unit.concealed and unit.is_infantry):
        return False
    enemies = [other for other in state.units if other.side != unit.side and other.type != "weapon"]
    if any(enemy.hex in entered and enemy.floor == unit.floor for enemy in enemies):
        return True
    if context.phase != "movement" or unit.assault_moved:
        return False
    sees, watchers = state.sees(context), [enemy for enemy in enemies if enemy.in_good_order]
    return any(
        state.is_lit(place, context)
        and (state.double_blind or any(sees(each, unit.but(hex=place)) for each in watchers))
        for place in entered
    )
