"""What comes of a turn's orders. Nobody fights twice in a turn, and no die is rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from bot.frozen import frozen
from bot.rules.conquest.territories import TerritoryMap
from bot.rules.records import Value


class Order(Value):
    deed: Literal["attack", "defend", "rest"]
    territory: str = ""


def allowed_orders(land: TerritoryMap, side: str) -> list[Order]:
    attacks = (Order(deed="attack", territory=name) for name in land.targets(side))
    defences = (Order(deed="defend", territory=name) for name in land.held_by(side))
    return [*attacks, *defences, Order(deed="rest")]


@frozen
class Commander:
    id: int
    side: str
    order: Order | None
    """None if they gave none."""


@dataclass
class Party:
    """Players of one side who fight together."""

    side: str
    players: list[int]
    prize: str | None = None
    """The territory that it attacks. None for defenders."""


@frozen
class Opening:
    battles: list[tuple[Party, Party]]
    unopposed: list[Party]
    turned_back: list[Party]


def open_orders(land: TerritoryMap, commanders: Sequence[Commander], sides: Sequence[str]) -> Opening:
    """Earlier `commanders` lead their party and leave the reserve first. Earlier `sides` win a tie."""
    attacks = _attacks(land, commanders, sides)
    reserve = _reserve(commanders, attacked=set(attacks))
    battles, alone, turned_back = [], [], []
    for territory, (first, *others) in attacks.items():
        if defenders := _defenders(territory, land.holders[territory], commanders, reserve):
            battles.append((first, defenders))
        elif others:
            battles.append((first, others.pop(0)))
        else:
            alone.append(first)
        turned_back += others
    battles += _mutual_attacks(land, alone)
    _even_up(battles, reserve)
    return Opening(battles, alone, turned_back)


def _ordered(commanders: Sequence[Commander], side: str, order: Order) -> list[int]:
    return [each.id for each in commanders if (each.side, each.order) == (side, order)]


def _attacks(
    land: TerritoryMap, commanders: Sequence[Commander], sides: Sequence[str]
) -> dict[str, list[Party]]:
    """By territory. The largest party comes first, and then that of the side which holds least."""
    attacks = {}
    for name in land.holders:
        order = Order(deed="attack", territory=name)
        parties = [Party(side, ids, name) for side in sides if (ids := _ordered(commanders, side, order))]
        if parties:
            attacks[name] = sorted(parties, key=lambda it: (-len(it.players), len(land.held_by(it.side))))
    return attacks


def _reserve(commanders: Sequence[Commander], attacked: set[str]) -> list[Commander]:
    """Defenders whom nobody attacks, and after them those who gave no order."""
    idle = [
        each
        for each in commanders
        if each.order and each.order.deed == "defend" and each.order.territory not in attacked
    ]
    return idle + [each for each in commanders if each.order is None]


def _call_up(reserve: list[Commander], side: str) -> list[int]:
    """Takes the side's first player out of `reserve`, if it has one."""
    for each in reserve:
        if each.side == side:
            reserve.remove(each)
            return [each.id]
    return []


def _defenders(
    territory: str, holder: str | None, commanders: Sequence[Commander], reserve: list[Commander]
) -> Party | None:
    if holder is None:
        return None
    players = _ordered(commanders, holder, Order(deed="defend", territory=territory))
    players = players or _call_up(reserve, holder)
    return Party(holder, players) if players else None


def _mutual_attacks(land: TerritoryMap, alone: list[Party]) -> list[tuple[Party, Party]]:
    """Takes out of `alone` the pairs that attack each other's side, neighbouring territories first."""

    def are_apart(pair: tuple[Party, Party]) -> bool:
        return pair[1].prize not in land.neighbours(pair[0].prize or "")

    battles = []
    for first, second in sorted(combinations(alone, 2), key=are_apart):
        holders = tuple(land.holders[party.prize or ""] for party in (first, second))
        if holders == (second.side, first.side) and first in alone and second in alone:
            battles.append((first, second))
            alone.remove(first)
            alone.remove(second)
    return battles


def _even_up(battles: Sequence[tuple[Party, Party]], reserve: list[Commander]) -> None:
    """What is left of the reserve joins defenders who are outnumbered."""
    for attackers, defenders in battles:
        if defenders.prize is None:
            for _ in range(len(attackers.players) - len(defenders.players)):
                defenders.players += _call_up(reserve, defenders.side)
