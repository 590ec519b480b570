"""Where hits from shooting may fall. `AllocationOrder.breach` is the rule.

All hits but Gun Tank's have the same reach, so an allocation is legal just when no hit could be moved, or
exchanged, between two teams to follow the rule better. No flow is needed, as it is in an assault.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team
from bot.rules.fow.shooting.saves import Hit

Row = tuple[int, ...]
"""How many hits of each kind one team takes."""
Grid = tuple[Row, ...]


class Breach(Enum):
    GUN_TANK_UNEVEN = auto()
    UNEVEN = auto()
    DISABLED_FIRST = auto()
    THICKER_FIRST = auto()
    WEAPONS_UNEVEN = auto()
    TARGET_FIRST = auto()


class AllocationOrder:
    """Kinds of hit, Gun Tank's first, and the teams in their reach. Each is known by its place in a grid."""

    def __init__(self, combat: Combat, hits: Sequence[Hit]) -> None:
        self.kinds = sorted(
            {kind_of(hit) for hit in hits},
            key=lambda kind: (
                not kind.picked,
                -(kind.anti_tank or 0),
                kind.firepower or 0,
                kind.reach,
                repr(kind),
            ),
        )
        self.teams = [team for team in combat.teams() if any(team.id in kind.reach for kind in self.kinds)]
        self._reach = [[team.id in kind.reach for kind in self.kinds] for team in self.teams]
        self._picked = sum(kind.picked for kind in self.kinds)
        self._armour = [self._thickness(team) for team in self.teams]
        self._working = [team.is_working for team in self.teams]
        looks = [(likeness(combat, team), reach) for team, reach in zip(self.teams, self._reach, strict=True)]
        self._like = [looks.index(look) for look in looks]

    def breach(self, grid: Grid, one: int, other: int) -> Breach | None:
        """Why one of the hits on team `one` belongs on team `other`, if any does."""
        if movable := self._movable(grid, one, other):
            lead = sum(grid[one]) - sum(grid[other])
            if movable[0] < self._picked and self._gun_tank_lead(grid, one, other) > 1:
                return Breach.GUN_TANK_UNEVEN
            if lead > 1:
                return Breach.UNEVEN
            if lead == 1 and self._working[other] and not self._working[one]:
                return Breach.DISABLED_FIRST
            if lead == 1 and self._working[other] == self._working[one] and self._is_thinner(other, one):
                return Breach.THICKER_FIRST
        return Breach.WEAPONS_UNEVEN if self._evening_exchange(grid, one, other) else None

    def fault(self, grid: Grid) -> tuple[Breach, int, int] | None:
        """The first breach, with its two teams. A legal grid has none."""
        for one, other in self._pairs(grid):
            if breach := self.breach(grid, one, other):
                return breach, one, other
        return None

    def mended(self, grid: Grid, breach: Breach, one: int, other: int) -> Grid:
        if breach is Breach.WEAPONS_UNEVEN and (kinds := self._evening_exchange(grid, one, other)):
            return exchanged(grid, *kinds, one, other)
        movable = self._movable(grid, one, other)
        most_uneven = max(movable, key=lambda kind: grid[one][kind] - grid[other][kind])
        return moved(grid, movable[0] if breach is Breach.GUN_TANK_UNEVEN else most_uneven, one, other)

    def _thickness(self, team: Team) -> int | None:
        """None for a team on foot, and -1 for an unarmoured vehicle."""
        if not team.is_vehicle:
            return None
        return -1 if team.armour is None else int(getattr(team.armour, self.kinds[0].facing))

    def _is_thinner(self, one: int, other: int) -> bool:
        mine, theirs = self._armour[one], self._armour[other]
        return mine is not None and theirs is not None and mine < theirs

    def _gun_tank_lead(self, grid: Grid, one: int, other: int) -> int:
        return sum(grid[one][: self._picked]) - sum(grid[other][: self._picked])

    def _reaching(self, grid: Grid, one: int, other: int) -> list[int]:
        """The kinds of hit on `one` that have `other` in reach."""
        return [kind for kind, count in enumerate(grid[one]) if count and self._reach[other][kind]]

    def _movable(self, grid: Grid, one: int, other: int) -> list[int]:
        """Gun Tank's hits are spread among themselves first, so one moves only to a team with fewer."""
        first = 0 if self._picked and self._gun_tank_lead(grid, one, other) > 0 else self._picked
        return [kind for kind in self._reaching(grid, one, other) if kind >= first]

    def _exchanges(self, grid: Grid, one: int, other: int) -> Iterator[tuple[int, int]]:
        """The kinds that `one` could give and take. A Gun Tank hit is exchanged only for another."""
        for given, taken in itertools.product(
            self._reaching(grid, one, other), self._reaching(grid, other, one)
        ):
            if given != taken and (given < self._picked) == (taken < self._picked):
                yield given, taken

    def _evening_exchange(self, grid: Grid, one: int, other: int) -> tuple[int, int] | None:
        """One that spreads two weapons more evenly. Leads of 1 each would only change hands."""
        for given, taken in self._exchanges(grid, one, other):
            if (grid[one][given] - grid[other][given]) + (grid[other][taken] - grid[one][taken]) > 2:
                return given, taken
        return None

    def _pairs(self, grid: Grid) -> Iterator[tuple[int, int]]:
        """Pairs of teams, leaving out those that only repeat an earlier pair."""
        alike: dict[tuple[int, Row], list[int]] = {}
        for place, row in enumerate(grid):
            alike.setdefault((self._like[place], row), []).append(place)
        return ((one[-1], other[0]) for one, other in itertools.permutations(alike.values(), 2))


def kind_of(hit: Hit) -> Hit:
    return hit.but(id="")


def moved(grid: Grid, kind: int, giver: int, taker: int) -> Grid:
    rows = list(grid)
    for place, change in ((giver, -1), (taker, 1)):
        rows[place] = (*rows[place][:kind], rows[place][kind] + change, *rows[place][kind + 1 :])
    return tuple(rows)


def exchanged(grid: Grid, given: int, taken: int, one: int, other: int) -> Grid:
    return moved(moved(grid, given, one, other), taken, other, one)


def likeness(combat: Combat, team: Team) -> object:
    return team.but(id=""), Counter(each.but(id="", aboard=None) for each in combat.passengers(team.id))
