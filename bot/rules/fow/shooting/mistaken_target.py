"""Mistaken Target: the owner's roll to exchange two teams' hits (FOW4-51 to FOW4-55)."""

import itertools
from collections.abc import Sequence
from functools import cache

from bot.rules.core import Step
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team
from bot.rules.fow.hit_choices import Allocation
from bot.rules.fow.shooting.allocation import expected_loss, worth
from bot.rules.fow.shooting.allocation_order import kind_of
from bot.rules.fow.shooting.saves import Conditions, Hit, risk
from bot.rules.fow.which_teams import as_target
from bot.rules.records import Value

MISTAKEN_ON = 3
TOO_CLOSE, MODELS_TOLD_APART = 4, 8


class Exchange(Value):
    spared: str
    other: str
    helps: bool
    """By a rough guess at what each team is worth."""


class MistakeRolled(Step):
    kind = "fow.shooting.mistaken"

    exchange: Exchange
    face: int


class Assigned(Value):
    """Hits on their teams, not yet saved."""

    hits: tuple[Hit, ...]
    allocation: Allocation
    conditions: Conditions
    exchanged: tuple[str, ...] = ()

    def exchanges(self, combat: Combat) -> list[Exchange]:
        """Those that could change something, the most helpful first."""
        teams = [team for team in combat.teams() if any(team.id in hit.reach for hit in self.hits)]
        figures = {team.id: as_target(combat, team.but(role=None)) for team in teams}

        @cache
        def harm(team: Team, kind: Hit) -> tuple[float, float]:
            return risk(combat, team, kind, self.conditions)

        def loss(team: Team, allocation: Allocation) -> float:
            taken = (harm(team, kind_of(hit)) for hit in self.hits if allocation[hit.id] == team.id)
            return round(expected_loss((each, 1) for each in taken), 9)

        def value(team: Team) -> float:
            return worth(combat, team) * (1.01 if team.role else 1) / (2 if team.bailed else 1)

        def looks(team: Team) -> object:
            return figures[team.id], {*self.conditions.facts_of(team.id)} - {"named"}

        found: list[tuple[float, Exchange]] = []
        for one, other in itertools.combinations(teams, 2):
            alike = looks(one) == looks(other)
            if alike and one.role == other.role:
                continue
            after = self._swapped(one, other)
            relief = {team: loss(team, self.allocation) - loss(team, after) for team in (one, other)}
            spared, taker = sorted(relief, key=relief.__getitem__, reverse=True)
            # Between like teams, the only reason is to spare a leader.
            if relief[spared] > 0 and (spared.role or not alike):
                gain = sum(value(team) * each for team, each in relief.items())
                found.append((gain, Exchange(spared=spared.id, other=taker.id, helps=gain > 0)))
        return [exchange for _, exchange in sorted(found, key=lambda each: -each[0])]

    def tried(self, combat: Combat, exchange: Exchange) -> "Assigned | None":
        """None if the roll fails, which ends the attempts."""
        face = combat.dice.d6()
        combat.steps.append(MistakeRolled(exchange=exchange, face=face, rules=("FOW4-51",)))
        if face < MISTAKEN_ON:
            return None
        after = self._swapped(combat.team(exchange.spared), combat.team(exchange.other))
        moved = (hit for hit, team in after.items() if team != self.allocation[hit])
        return self.but(allocation=after, exchanged=(*self.exchanged, *moved))

    def _swapped(self, one: Team, other: Team) -> Allocation:
        after = dict(self.allocation)
        for giver, taker in ((one, other), (other, one)):
            for hit in self.hits:
                movable = hit.id not in self.exchanged and taker.id in hit.reach
                if self.allocation[hit.id] == giver.id and movable and not self._is_close(hit, giver, taker):
                    after[hit.id] = taker.id
        return after

    def _is_close(self, hit: Hit, giver: Team, taker: Team) -> bool:
        distance = self.conditions.of(giver.id).range
        return distance is not None and not hit.far and distance <= surely_seen([giver, taker])


def surely_seen(teams: Sequence[Team]) -> int:
    """The inches within which these teams cannot be mistaken for each other."""
    models = {team.model.casefold() or (team.armour, team.weapons) for team in teams if team.is_vehicle}
    return MODELS_TOLD_APART if len(models) > 1 else TOO_CLOSE
