"""Picking who fires: a stack, any stacks that join it, and their units and weapons."""

from collections.abc import Iterable, Sequence

from bot.present.hexes.panel.places import has_namesake
from bot.present.panel.moves import Situation
from bot.present.panel.picks import Picks, Values
from bot.rules.asl.fire import eligibility
from bot.rules.asl.fire.eligibility import carrier_of, is_armed, objection
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.hexes.grid import Hex
from bot.text import Words, join, t

Stack = Sequence[Counter]
_MOST_NAMED = 3


def can_take_part(unit: Counter, view: Scenario) -> bool:
    carrier = carrier_of(unit, view)
    return carrier is not None and not carrier.broken and unit.type != "dummy"


def is_due(unit: Counter, view: Scenario, phase: str) -> bool:
    """Whether it has a shot left in this phase, at some range."""
    if is_armed(unit):
        return objection(unit, view, phase, None) is None
    return bool(unit.vehicle) and not unit.fired


def pick_stack(picks: Picks, view: Scenario, units: Sequence[Counter]) -> Stack:
    stacks = _stacks(units)
    return stacks[
        picks.one("unit", t("Who fires?"), {key: _label(view, each) for key, each in stacks.items()})
    ]


def pick_firers(picks: Picks, situation: Situation[Scenario], stack: Stack, target: Hex) -> Values:
    """The names of the units, weapons and leaders, with all that can fire ticked."""
    view, phase = situation.state, situation.context.phase
    stacks = _stacks(unit for unit in view.units if unit.side == stack[0].side and can_take_part(unit, view))
    own = _key(stack[0])
    ready = {key: each for key, each in stacks.items() if key != own and _able(each, view, phase, target)}
    near = {} if view.night else _chained(stack, ready)  # ASL-49
    labels = {key: _label(view, each) for key, each in near.items()}
    joined = picks.many("group", t("Adjacent stacks that join in"), labels, (), least=0) if near else ()
    chosen = [stacks[key] for key in (own, *joined)]
    offered = [unit for each in chosen for unit in each if is_armed(unit) or unit.type == "leader"]
    ticked = [unit.name for each in (stack, *chosen[1:]) for unit in _able(each, view, phase, target)]
    leaders = [eligibility.best_leader(each, ticked, phase) for each in chosen]
    if not ticked:  # The preview will say why they cannot.
        ticked = [unit.name for unit in stack if is_armed(unit)]
    elif all(leaders):
        ticked += [leader.name for leader in leaders if leader]
    if len(offered) == 1:
        return (offered[0].name,)
    options: dict[str, Words] = {unit.name: unit.name for unit in offered}
    return picks.many(" ".join(("firers", *joined)), t("With what?"), options, ticked)


def _able(stack: Stack, view: Scenario, phase: str | None, target: Hex) -> list[Counter]:
    able = [
        each
        for each in stack
        if is_armed(each) and not objection(each, view, phase, each.hex.distance(target))
    ]
    return eligibility.strongest(eligibility.without_needless_risk(able, phase), view)


def _chained(first: Stack, others: dict[str, Stack]) -> dict[str, Stack]:
    """Those that a chain of neighbouring stacks reaches."""
    found: dict[str, Stack] = {}
    chain = [first[0]]
    for link in chain:
        for key, stack in others.items():
            if key not in found and link.hex.distance(stack[0].hex) + abs(link.floor - stack[0].floor) == 1:
                found[key] = stack
                chain.append(stack[0])
    return found


def _key(unit: Counter) -> str:
    return f"{unit.side} {unit.hex.column} {unit.hex.row} {unit.floor}"


def _stacks(units: Iterable[Counter]) -> dict[str, Stack]:
    stacks: dict[str, list[Counter]] = {}
    for unit in sorted(units, key=lambda unit: (not unit.is_mmc, unit.name)):
        stacks.setdefault(_key(unit), []).append(unit)
    return dict(sorted(stacks.items(), key=lambda item: (item[1][0].side, item[1][0].name)))


def _label(view: Scenario, stack: Stack) -> Words:
    first, names = stack[0], [unit.name for unit in stack[:_MOST_NAMED]]
    parts: list[Words] = [
        f"{', '.join(names)}{'…' * (len(stack) > _MOST_NAMED)} ({view.map.layout.name(first.hex)})"
    ]
    parts += [t("floor {n}", n=first.floor)] if first.floor else []
    parts += [t("Side {n}", n=first.side + 1)] if has_namesake(view, first) else []
    return join(" · ", parts)
