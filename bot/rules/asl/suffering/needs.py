"""What an owed check still waits for, and how its owner's answers are kept."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter, Owed
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering.elr import HIGHEST_ELR, exceeds
from bot.rules.asl.suffering.harm import can_be_pinned, can_lead, is_heroic, morale_figure, morale_level
from bot.rules.core import Side
from bot.rules.records import Value

Fact = Literal["morale", "broken_morale", "leadership", "quality", "elr", "nation", "enemy nation"]


class Need(NamedTuple):
    fact: Fact
    unit: str = ""
    """Empty for a fact about a whole side."""


class Given(Value):
    fact: Fact
    unit: str = ""
    value: int | str


def is_void(unit: Counter, debt: Owed) -> bool:
    """Whether the unit turns out not to take this check (ASL-I32, ASL-I42, ASL-I43)."""
    if debt.check in ("PTC", "LLTC") and not can_be_pinned(unit):
        return True
    if not debt.lost:
        return False
    own, leaders = morale_level(unit), debt.lost.morale
    return unit.berserk or is_heroic(unit) or bool(own and leaders and own >= leaders)


def with_help(state: Scenario, unit: Counter, debt: Owed) -> Owed:
    """Takes in each leader whose part is now known, so that nothing that befalls him later counts."""
    best, unknown = debt.help, []
    for name in debt.leaders:
        leader = state.unit(unit.side, name)
        if leader is None or _is_outranked(leader, unit):
            continue
        if _is_busy(leader, debt) or (can_lead(leader) and any(_of_helper(leader, unit))):
            unknown.append(name)
        elif can_lead(leader) and leader.leadership is not None:
            best = leader.leadership if best is None else min(best, leader.leadership)
    return debt.but(help=best, leaders=tuple(unknown))


def _is_outranked(leader: Counter, unit: Counter) -> bool:
    """A leader is helped only by one of higher morale (ASL-I39)."""
    own, helpers = morale_level(unit), morale_level(leader)
    return unit.type == "leader" and bool(own and helpers and helpers <= own)


def _is_busy(leader: Counter, debt: Owed) -> bool:
    """Leaders check first (ASL-I39). One who can give no help holds nobody up."""
    first = [each for each in leader.debts if turn_of(each) <= turn_of(debt)]
    return bool(first) and (can_lead(leader) or first[0].check == "HoB")


def turn_of(debt: Owed) -> tuple[int, bool]:
    """Leader loss comes after the rest of its attack."""
    return debt.attack, debt.lost is not None


def _of_helper(leader: Counter, unit: Counter) -> Iterator[Need]:
    if unit.type == "leader":
        yield from _morale_of(leader)
        yield from _morale_of(unit)
    if leader.leadership is None:
        yield Need("leadership", leader.name)


def _morale_of(unit: Counter) -> Iterator[Need]:
    if morale_level(unit) is None:
        yield Need(morale_figure(unit), unit.name)


def own_needs(state: Scenario, unit: Counter, debt: Owed) -> Iterator[Need]:
    army = state.armies[unit.side]
    if debt.check == "ELR":
        yield from _for_elr(unit, debt, army)
    elif debt.check == "HoB":
        if "ss" in unit.distinctions and state.armies[1 - unit.side].nation is None:
            yield Need("enemy nation")
        yield from [Need("nation")] if army.nation is None else _quality_of(unit, army)
    elif debt.check == "quality":
        yield from _quality_of(unit, army)
    elif not is_void(unit, debt):
        yield from _morale_of(unit)
        if debt.lost and debt.lost.morale is None:
            yield Need("morale", debt.lost.name)
        if debt.lost and debt.lost.leadership is None:
            yield Need("leadership", debt.lost.name)


def _for_elr(unit: Counter, debt: Owed, army: Army) -> Iterator[Need]:
    if army.elr is None and debt.margin <= HIGHEST_ELR:
        yield Need("elr")
    elif not exceeds(debt.margin, army.elr) or "underscored" in unit.distinctions:
        return
    elif unit.type == "leader":
        if unit.leadership is None:
            yield Need("leadership", unit.name)
    elif unit.quality is None:
        yield from [Need("nation")] if army.nation is None else _quality_of(unit, army)


def _quality_of(unit: Counter, army: Army) -> Iterator[Need]:
    if unit.is_mmc and unit.quality is None and army.nation != Nation.PARTISAN:
        yield Need("quality", unit.name)


def is_ready(state: Scenario, unit: Counter) -> bool:
    """Whether the first thing that it owes can be settled."""
    debt = unit.debts[0]
    return is_void(unit, debt) or not (debt.leaders or any(own_needs(state, unit, debt)))


def needs(state: Scenario, unit: Counter, waiting: tuple[str, ...] = ()) -> list[Need]:
    """What its owner must give before its next check, with what the leaders that it waits for lack."""
    debt = with_help(state, unit, unit.debts[0])
    found: list[Need] = []
    for name in debt.leaders:
        if name not in waiting and (leader := state.unit(unit.side, name)):
            found += needs(state, leader, (*waiting, unit.name)) if leader.owes else ()
            found += _of_helper(leader, unit) if can_lead(leader) else ()
    return list(dict.fromkeys([*found, *own_needs(state, unit, debt)]))


def with_facts(state: Scenario, side: Side, facts: Iterable[Given]) -> Scenario:
    for given in facts:
        if given.fact == "elr":
            state = state.with_army(side, state.armies[side].but(elr=given.value))
        elif given.fact in ("nation", "enemy nation"):
            whose = side if given.fact == "nation" else 1 - side
            state = state.with_army(whose, state.armies[whose].but(nation=Nation(str(given.value))))
        else:
            units = (_informed(unit, given) if unit.side == side else unit for unit in state.units)
            state = state.but(units=tuple(units))
    return state


def _informed(unit: Counter, given: Given) -> Counter:
    """A lost leader may have left the map, and so lives on only in the checks that he caused."""
    figure = {given.fact: given.value}
    if unit.name == given.unit and getattr(unit, given.fact) is None:
        unit = unit.but(**figure)
    debts = (
        debt.but(lost=debt.lost.but(**figure))
        if debt.lost and debt.lost.name == given.unit and getattr(debt.lost, given.fact, 0) is None
        else debt
        for debt in unit.debts
    )
    return unit.but(owes=tuple(debts))
