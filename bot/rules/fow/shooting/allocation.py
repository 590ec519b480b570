"""Among the legal allocations of hits from shooting: the one to suggest, and those that really differ."""

import itertools
import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from bot.errors import Illegal, Invalid
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Team, TeamType
from bot.rules.fow.hit_choices import MAX_CHOICES, Allocation, Choices
from bot.rules.fow.input.words.rules import role_named
from bot.rules.fow.shooting.allocation_order import (
    AllocationOrder,
    Breach,
    Grid,
    Row,
    exchanged,
    kind_of,
    moved,
)
from bot.rules.fow.shooting.saves import Conditions, Hit, risk
from bot.rules.fow.special_rules import Role
from bot.rules.fow.which_teams import as_target
from bot.text import Code, t

RULES = ("FOW-SHOT-ALLOCATION",)
MAX_EXPLORED = 100
_WORTH = {
    TeamType.TRANSPORT: 1.0,
    TeamType.INFANTRY: 2.0,
    TeamType.GUN: 4.0,
    TeamType.TANK: 6.0,
    TeamType.AIRCRAFT: 6.0,
}
_ROLE_WORTH: dict[Role | None, float] = {
    Role.COMMISSAR: 4,
    Role.COMMAND: 6,  # FOW-S02
    Role.SECOND_IN_COMMAND: 7,
    Role.COMPANY_COMMANDER: 10,
    Role.HIGHER_COMMANDER: 10,
}
_role_of = lru_cache(256)(role_named)
"""For teams that were saved before they had roles."""
_BAILED_WORTH = 0.4
_FLAME_WORTH = 1.5


class Spread(AllocationOrder):
    """The search among the grids that the order allows."""

    def __init__(self, combat: Combat, hits: Sequence[Hit]) -> None:
        super().__init__(combat, hits)
        self._worth = [worth(combat, team) for team in self.teams]
        self._table = combat

    @cached_property
    def _risk(self) -> dict[int, list[tuple[float, float]]]:
        """As if at short range and in the open, since it only ranks allocations that are all legal."""
        return {
            place: [risk(self._table, self.teams[place], kind, Conditions()) for kind in self.kinds]
            for place in set(self._like)
        }

    @property
    def sorts(self) -> int:
        """How many unlike teams there are."""
        return len(set(self._like))

    def _loss(self, place: int, row: Row) -> float:
        return self._worth[place] * expected_loss(zip(self._risk[self._like[place]], row, strict=True))

    def _neighbours(self, grid: Grid) -> Iterator[tuple[float, Grid]]:
        """Grids one move or exchange away that are fair between those two teams, with the added loss."""
        for one, other in self._pairs(grid):
            near = [
                exchanged(grid, given, taken, one, other)
                for given, taken in (self._exchanges(grid, one, other) if one < other else ())
            ]
            if sum(grid[one]) > sum(grid[other]):
                near += (moved(grid, kind, one, other) for kind in self._reaching(grid, one, other))
            for each in near:
                if not (self.breach(each, one, other) or self.breach(each, other, one)):
                    added = sum(self._loss(at, each[at]) - self._loss(at, grid[at]) for at in (one, other))
                    yield round(added, 9), each

    def suggestion(self, counts: Sequence[int]) -> Grid:
        """Deal the hits round, mend what that breaks, then make any change that spares the owner."""
        order = sorted(
            range(len(self.teams)),
            key=lambda at: (not self._working[at], self._armour[at] or 0, self._worth[at]),
        )
        rows = [[0] * len(self.kinds) for _ in self.teams]
        for kind, count in enumerate(counts):
            able = [place for place in order if self._reach[place][kind]]
            for _ in range(count):
                rows[min(able, key=lambda place: (sum(rows[place]), rows[place][kind]))][kind] += 1
        grid = tuple(map(tuple, rows))
        while fault := self.fault(grid):
            grid = self.mended(grid, *fault)
        while True:
            gains = sorted((near for near in self._neighbours(grid) if near[0] < 0), key=lambda near: near[0])
            better = next((each for _, each in gains if not self.fault(each)), None)
            if better is None:
                return grid
            grid = better

    def alternatives(self, first: Grid) -> list[Grid]:
        """Legal grids that differ in what may come of them, those nearest to `first` first."""
        found = {self._stakes(first): first}
        seen, queue = {self._shape(first)}, [first]
        for grid in itertools.islice(queue, MAX_EXPLORED):
            for _, near in sorted(self._neighbours(grid), key=lambda near: near[0]):
                if (shape := self._shape(near)) not in seen and not self.fault(near):
                    seen.add(shape)
                    queue.append(near)
                    found.setdefault(self._stakes(near), near)
                if len(found) == MAX_CHOICES or len(queue) > MAX_EXPLORED * 2:
                    return list(found.values())
        return list(found.values())

    def _shape(self, grid: Grid) -> Hashable:
        return tuple(sorted(zip(self._like, grid, strict=True)))

    def _stakes(self, grid: Grid) -> Hashable:
        """The shape, less hits that must bounce off, and less anti-tank where there is no armour."""

        def felt(team: Team, row: Row) -> Hashable:
            hits: Counter[tuple[int | None, int | None]] = Counter()
            for kind, count in zip(self.kinds, row, strict=True):
                if team.armour is None:
                    hits[None, kind.firepower] += count
                elif (kind.anti_tank or 0) > min(team.armour.front, team.armour.side):
                    hits[kind.anti_tank, kind.firepower] += count
            return frozenset((+hits).items())

        return frozenset(Counter(zip(self._like, map(felt, self.teams, grid), strict=True)).items())

    def allocation(self, grid: Grid, hits: Sequence[Hit]) -> Allocation:
        takers = {
            kind: iter(
                [team.id for team, row in zip(self.teams, grid, strict=True) for _ in range(row[place])]
            )
            for place, kind in enumerate(self.kinds)
        }
        return {hit.id: next(takers[kind_of(hit)]) for hit in hits}


class ShootersSpread(Spread):
    """Fourth edition: the target team first and then evenly, as suits the shooter (FOW4-47 to FOW4-49)."""

    def __init__(self, combat: Combat, hits: Sequence[Hit]) -> None:
        super().__init__(combat, hits)
        self._named = [any(team.id == kind.named for kind in self.kinds) for team in self.teams]
        looks = list(zip(self._like, self._named, strict=True))
        self._like = [looks.index(look) for look in looks]
        # A tie goes to the target team, and the leader is spared to save a Mistaken Target.
        self._worth = [
            -value * (1 - _BAILED_WORTH * team.bailed) * (1.01 if named else 0.99 if team.role else 1)
            for value, team, named in zip(self._worth, self.teams, self._named, strict=True)
        ]

    def breach(self, grid: Grid, one: int, other: int) -> Breach | None:
        if not self._reaching(grid, one, other):
            return None
        if self._named[other] and not any(grid[other]):
            return Breach.TARGET_FIRST
        return Breach.UNEVEN if sum(grid[one]) - sum(grid[other]) > 1 else None

    def _stakes(self, grid: Grid) -> Hashable:
        """The harm done to each sort of team. Leaders and bailed crews alone are not worth a question."""
        sorts = (as_target(self._table, team.but(role=None, bailed=False)) for team in self.teams)
        taken: Counter[Hashable] = Counter()
        for sort, like, row in zip(sorts, self._like, grid, strict=True):
            for harm, count in zip(self._risk[like], row, strict=True):
                taken[sort, harm] += count * any(harm)
        return frozenset((+taken).items())


def spread_of(combat: Combat, hits: Sequence[Hit]) -> Spread:
    return (ShootersSpread if any(hit.named for hit in hits) else Spread)(combat, hits)


_BREACHES = {
    Breach.TARGET_FIRST: t("The target team takes the first hit."),
    Breach.GUN_TANK_UNEVEN: t("Hits must be spread evenly."),
    Breach.UNEVEN: t("Hits must be spread evenly."),
    Breach.DISABLED_FIRST: t("Working teams are hit before bogged or bailed ones."),
    Breach.THICKER_FIRST: t("Vehicles with thinner armour are hit first."),
    Breach.WEAPONS_UNEVEN: t("The hits from each type of weapon must be spread evenly."),
}


def expected_loss(hits: Iterable[tuple[tuple[float, float], int]]) -> float:
    """As a share of a team's worth. Each kind of hit is given as its `risk` and its number."""
    risks = list(hits)
    survives = math.prod((1 - destroys) ** count for (destroys, _), count in risks)
    unharmed = math.prod((1 - destroys - bails) ** count for (destroys, bails), count in risks)
    return 1 - survives + _BAILED_WORTH * (survives - unharmed)


def worth(combat: Combat, team: Team) -> float:
    """A rough guess at what the owner would least like to lose."""
    best_gun: float = max((weapon.anti_tank for weapon in team.weapons), default=0)
    extras = best_gun + max(0, team.tank_assault - USUAL_TANK_ASSAULT) + len(team.traits)
    extras += sum(len(weapon.notes) + weapon.rof / 2 for weapon in team.weapons if not weapon.vehicle_mg)
    # In fourth edition a lost leader is simply replaced (FOW4-20).
    role = None if team.card and team.role is Role.COMMAND else team.role or _role_of(team.model)
    return (
        _WORTH[team.type]
        + _ROLE_WORTH.get(role, 0)
        + _FLAME_WORTH * team.can_flame
        + extras / 5
        + sum(_WORTH[each.type] for each in combat.passengers(team.id))
    )


def _note(hit: Hit) -> str:
    figures = (("AT", hit.anti_tank), ("FP", hit.firepower))
    return " ".join(f"{name} {figure}" for name, figure in figures if figure is not None) or "–"


def hit_notes(hits: Sequence[Hit]) -> dict[str, str]:
    return {hit.id: _note(hit) for hit in hits}


def choices(combat: Combat, hits: Sequence[Hit]) -> Choices:
    spread = spread_of(combat, hits)
    counts = Counter(map(kind_of, hits))
    grids = spread.alternatives(spread.suggestion([counts[kind] for kind in spread.kinds]))
    return Choices(
        hits=hit_notes(hits),
        allocations=tuple(spread.allocation(grid, hits) for grid in grids),
    )


def require_legal(combat: Combat, hits: Sequence[Hit], allocation: Allocation) -> None:
    if set(allocation) != {hit.id for hit in hits}:
        raise Invalid(t("Give one team for each hit."))
    rules = ("FOW4-49",) if any(hit.named for hit in hits) else RULES
    for hit in hits:
        if allocation[hit.id] not in hit.reach:
            cause = t("Hit {hit} cannot fall on {team}.", hit=hit.id, team=Code(allocation[hit.id][:20]))
            raise Illegal(cause, [f"{hit.id} on {hit.reach[0]}"], ["FOW-GUN-TANK"] if hit.picked else rules)
    spread = spread_of(combat, hits)
    taken = Counter((allocation[hit.id], kind_of(hit)) for hit in hits)
    grid = tuple(tuple(taken[team.id, kind] for kind in spread.kinds) for team in spread.teams)
    if fault := spread.fault(grid):
        breach, one, other = fault
        rule, giver, taker = _BREACHES[breach], spread.teams[one], spread.teams[other]
        cause = t("{rule} A hit on {team} belongs on {other}.", rule=rule, team=giver.id, other=taker.id)
        raise Illegal(cause, rules=rules)
