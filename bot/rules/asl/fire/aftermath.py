"""What a shot does to those who fire it: malfunction, rate of fire, markers and concealment."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.rules.asl.fire.eligibility import hands_of
from bot.rules.asl.fire.group import Group, Member
from bot.rules.asl.fire.malfunction import breakdowns, is_sustained
from bot.rules.asl.ift import IftResult
from bot.rules.asl.pieces import Counter, FireMarker
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context, Step, cited

REVEALING_RANGE = 16
_MARKERS: dict[str | None, FireMarker] = {
    "prep-fire": "prep",
    "movement": "first",
    "defensive-fire": "final",
    "advancing-fire": "prep",
}


class Aftermath(Step):
    kind = "asl.aftermath"

    malfunctioned: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    """Weapons among which the players are to select the malfunction, since they rolled the dice."""
    selection: dict[str, int] = {}  # noqa: RUF012 (pydantic copies defaults)
    cowered: tuple[str, ...] = ()
    kept_rof: tuple[str, ...] = ()
    must_choose: bool = False
    """Between that ROF and the weapon's part of the residual firepower."""
    marked: dict[FireMarker, tuple[str, ...]] = {}  # noqa: RUF012
    revealed_firers: tuple[str, ...] = ()


def after_firing(
    state: Scenario, group: Group, reading: IftResult, context: Context, dice: Dice | None
) -> tuple[Scenario, Aftermath]:
    """Without `dice`, the players make any random selection."""
    pieces = [each.piece for each in group.members]
    step = Aftermath(**breakdowns(pieces, sum(reading.dice), dice)._asdict())
    failed = (*step.malfunctioned, *step.removed)
    cowering = _marked_for_cowering(state, group, context.phase, dice) if reading.cowered else []
    able = (each for each in group.members if each.carrier.name not in cowering)
    kept = [each.piece.name for each in able if _keeps_rof(each, reading, context.phase)]
    step = step.but(kept_rof=tuple(name for name in kept if name not in failed))
    units = {unit.name: unit for unit in _having_fired(state, group, cowering, step.kept_rof, context.phase)}
    marked: dict[FireMarker, tuple[str, ...]] = {}
    for name, unit in units.items():
        was = state.unit(unit.side, name)
        if unit.marker and was and unit.marker != was.marker and name not in step.removed:
            marked[unit.marker] = (*marked.get(unit.marker, ()), name)
        if unit.weapon and name in failed:
            unit = unit.but(weapon=unit.weapon.but(malfunctioned=True))
        state = state.without(unit) if name in step.removed else _in_place(state, unit)
    revealed = [unit for unit in (*group.firers, *group.leaders) if _gives_itself_away(state, unit, context)]
    for unit in revealed:
        for each in (units[unit.name], *state.carried_by(unit)):
            state = _in_place(state, each.but(concealed=False))
    step = step.but(cowered=tuple(cowering) if group.members and context.phase else ())
    step = step.but(marked=marked, revealed_firers=tuple(unit.name for unit in revealed))
    return state, step.but(rules=_citations(step, group, context.phase))


def _in_place(state: Scenario, unit: Counter) -> Scenario:
    """The order of a stack is the order of its dice, and firing leaves it as it is."""
    key = unit.side, unit.name
    return state.but(units=tuple(unit if (each.side, each.name) == key else each for each in state.units))


def _marked_for_cowering(state: Scenario, group: Group, phase: str | None, dice: Dice | None) -> list[str]:
    """Of several firers, random selection decides, where it makes a difference."""
    names = [unit.name for unit in group.firers]
    matters = phase == "movement" or any(state.carried_by(unit) for unit in group.firers)
    if len(names) < 2 or not matters or dice is None:
        return names
    faces = dice.pool(len(names))
    return [name for name, face in zip(names, faces, strict=True) if face == max(faces)]


def _keeps_rof(member: Member, reading: IftResult, phase: str | None) -> bool:
    """By the coloured die (ASL-I50), unless pinned (ASL-I33) or marked (ASL-I57)."""
    weapon = member.piece.weapon
    is_barred = member.carrier.pinned or is_sustained(member.piece)
    return bool(
        weapon and not is_barred and phase != "advancing-fire" and reading.dice[0] <= (weapon.rof or 0)
    )


def _having_fired(
    state: Scenario, group: Group, cowering: Sequence[str], kept_rof: Sequence[str], phase: str | None
) -> list[Counter]:
    """Nothing is recorded until the players step through the phases, since nothing would clear it."""
    pieces = [each.piece for each in group.members]
    units = {unit.name: unit for unit in (*group.firers, *pieces, *group.leaders)}
    if phase is None:
        return [state.unit(unit.side, name) or unit for name, unit in units.items()]
    goal = group.lines[0].goal
    spent = {piece.name for piece in pieces if piece.name not in kept_rof}
    cowed: set[str] = set()
    changes: dict[str, dict[str, object]] = {name: {} for name in units}
    for unit in group.firers:
        names = [each.piece.name for each in group.members if each.carrier.name == unit.name]
        used = tuple(dict.fromkeys((*unit.fired_with, *names)))
        changes[unit.name] = {"fired_with": used, "fired_at": (*unit.fired_at, goal.hex) if goal else ()}
        has_no_hand_left = len(used) >= hands_of(unit) and unit.name not in used and not unit.marker
        if has_no_hand_left or not group.members:
            spent.add(unit.name)
        if unit.name in cowering:
            units |= {weapon.name: weapon for weapon in state.carried_by(unit)}
            cowed |= {unit.name, *(weapon.name for weapon in state.carried_by(unit))}
    for leader in group.leaders:
        changes[leader.name] = {"directed": leader.directed or tuple(piece.name for piece in pieces)}
        if not leader.directed or any(map(is_sustained, pieces)):
            spent.add(leader.name)
    now = [state.unit(unit.side, name) or unit for name, unit in units.items()]
    return [
        unit.but(
            fired=True,
            marker=_marker(unit, phase, unit.name in cowed) if unit.name in spent | cowed else unit.marker,
            **changes.get(unit.name, {}),
        )
        for unit in now
    ]


def _marker(unit: Counter, phase: str, cowered: bool) -> FireMarker | None:
    """A second shot in the Movement Phase turns First Fire into Final Fire (ASL-I53, ASL-I54, ASL-I56)."""
    return "final" if phase == "movement" and (unit.marker or cowered) else _MARKERS.get(phase, unit.marker)


def _gives_itself_away(state: Scenario, unit: Counter, context: Context) -> bool:
    """ASL-I35. An enemy that is itself unseen does not count, or the loss would betray it."""
    sees = state.sees(context)
    return unit.concealed and any(
        enemy.in_good_order and enemy.hex.distance(unit.hex) <= REVEALING_RANGE and sees(enemy, unit)
        for enemy in state.units
        if enemy.side != unit.side and (enemy.seen or not state.double_blind)
    )


def _citations(step: Aftermath, group: Group, phase: str | None) -> tuple[str, ...]:
    return cited(
        {
            "ASL-FIRE": step.cowered,
            "ASL-I35": step.revealed_firers,
            "ASL-I50": step.kept_rof,
            "ASL-I51": step.malfunctioned or step.removed or step.undecided,
            "ASL-I53": "prep" in step.marked,
            "ASL-I54": step.marked and phase == "movement",
            "ASL-I56": step.marked and phase == "defensive-fire",
            "ASL-I57": any(each.piece.weapon and is_sustained(each.piece) for each in group.members),
        }
    )
