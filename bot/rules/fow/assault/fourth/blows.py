"""What a strike can do to a team, and where the striker would put it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, product

from bot.errors import Illegal
from bot.rules.fow import shooting
from bot.rules.fow.assault.allocation.flow import Options
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team, Weapon, letter_of
from bot.rules.fow.geometry.contact import SideShot, Strike
from bot.rules.fow.hit_choices import MAX_CHOICES, Allocation, Choices
from bot.rules.fow.shooting.saves import Effect, Save, protection
from bot.rules.fow.special_rules import Note
from bot.rules.fow.which_teams import as_target
from bot.text import t

GRENADE_ANTI_TANK, AUTOMATIC = 2, 1  # FOW4-110
POINT_BLANK = shooting.Conditions()

Risk = tuple[float, float]
"""The chances that a hit destroys a team, and that it bails it out."""


def as_hit(strike: Strike, team_id: str) -> shooting.Hit:
    """On side armour with its weapon, or else on top armour (FOW4-110)."""
    hit = shooting.Hit(
        id=strike.id, anti_tank=GRENADE_ANTI_TANK, firepower=AUTOMATIC, facing="top", reach=(team_id,)
    )
    shot = strike.side_shot
    return hit.but(anti_tank=shot.anti_tank, firepower=shot.firepower, facing="side") if shot else hit


def chances(combat: Combat, strike: Strike, team_id: str) -> Risk:
    """A team with no armour has no save (FOW4-109)."""
    team = combat.team(team_id)
    if not team.armour:
        return 1, 0
    hit = as_hit(strike, team_id)
    return _risk(protection(combat, team, hit, POINT_BLANK).but(team=""))


@lru_cache(maxsize=1024)
def _risk(save: Save) -> Risk:
    """Kept, since the odds of a whole assault weigh the same few saves many thousands of times."""
    rolls = (save.but(face=face, firepower_face=test) for face, test in product(range(1, 7), repeat=2))
    effects = Counter(each.effect for each in rolls)
    return effects[Effect.DESTROYED] / effects.total(), effects[Effect.BAILED] / effects.total()


def _worth(chance: Risk) -> float:
    return 2 * chance[0] + chance[1]


def on_top(strike: Strike) -> Strike:
    return strike.but(side_shot=None)


def best_way(combat: Combat, strike: Strike, team_id: str) -> Strike:
    if not strike.side_shot:
        return strike
    return max(on_top(strike), strike, key=lambda way: _worth(chances(combat, way, team_id)))


def is_a_toss_up(combat: Combat, strike: Strike, team_id: str) -> bool:
    """Whether one way is likelier to destroy the tank, and the other to stop it."""
    if not strike.side_shot:
        return False
    side, top = (chances(combat, way, team_id) for way in (strike, on_top(strike)))
    return round((side[0] - top[0]) * (sum(side) - sum(top)), 9) < 0


def armed(combat: Combat, strikes: Sequence[Strike]) -> list[Strike]:
    """Each with its best weapon against the armour in its reach. The first to strike carry a Limited one."""
    in_use: Counter[tuple[str, Weapon]] = Counter()

    @cache
    def worth(shot: SideShot) -> float:
        strike = Strike(id="", team="", reach=shot.field_of_fire, side_shot=shot)
        return sum(_worth(chances(combat, strike, tank)) for tank in strike.reach)

    armoured = {team.id for team in combat.teams() if team.armour}

    def with_best(strike: Strike) -> Strike:
        unit, tanks = letter_of(strike.team), tuple(team for team in strike.reach if team in armoured)
        if not tanks:
            return strike
        shots = {
            weapon: SideShot(anti_tank=weapon.anti_tank, firepower=weapon.firepower, field_of_fire=tanks)
            for weapon in _weapons(combat.team(strike.team))
            if weapon.limited is None or in_use[unit, weapon] < weapon.limited  # FOW4-146
        }
        best = max(shots, key=lambda weapon: worth(shots[weapon]), default=None)
        if best is None or not worth(shots[best]):
            return strike
        in_use[unit, best] += 1
        return strike.but(side_shot=shots[best])

    return list(map(with_best, strikes))


def _weapons(team: Team) -> Iterator[Weapon]:
    """Those that can be fired at arm's length. A flame-thrower never strikes side armour (FOW4-138)."""
    direct = (weapon for weapon in team.weapons if weapon.rof and not weapon.least_range)
    return (weapon for weapon in direct if Note.FLAME_THROWER not in weapon.notes)


class Spread:
    """The striker assigns the hits, as evenly as contact allows (FOW4-47, FOW4-49)."""

    def __init__(self, combat: Combat, hits: Sequence[Strike]) -> None:
        self.combat, self.hits = combat, hits
        self.teams = list(dict.fromkeys(team for hit in hits for team in hit.reach))
        self._costs: dict[tuple[SideShot | None, int], int] = {}
        self.reach = [tuple(map(self.teams.index, hit.reach)) for hit in hits]
        self.suggested = self._named(Options.evenest(self.reach, len(self.teams), self._cost).taken)

    def _cost(self, place: int, number: int) -> int:
        """The suggestion does the most harm that it can, to working teams first."""
        hit = self.hits[place]
        if (hit.side_shot, number) not in self._costs:
            team = self.combat.team(self.teams[number])
            harm = _worth(chances(self.combat, best_way(self.combat, hit, team.id), team.id))
            self._costs[hit.side_shot, number] = -round(harm * (72 if team.is_working else 36))
        return self._costs[hit.side_shot, number]

    def _named(self, taken: Sequence[int]) -> Allocation:
        return {hit.id: self.teams[team] for hit, team in zip(self.hits, taken, strict=True)}

    def choices(self) -> Choices:
        """The suggestion, and the even spreads one change away that come to something else."""
        targets = [as_target(self.combat, self.combat.team(team)) for team in self.teams]
        kinds = {team: targets.index(target) for team, target in zip(self.teams, targets, strict=True)}
        notes = {hit.id: f"AT {as_hit(hit, '').anti_tank}" for hit in self.hits}
        armoured = {team for team in self.teams if self.combat.team(team).armour}

        def outcome(allocation: Allocation) -> frozenset[object]:
            blows = {team: [notes[hit] for hit in notes if allocation[hit] == team] for team in armoured}
            struck = ((kinds[team], *sorted(blows.get(team, ()))) for team in set(allocation.values()))
            return frozenset(Counter(struck).items())

        even = Options.evenest(self.reach, len(self.teams), lambda hit, team: 0)
        even = replace(even, taken=tuple(map(self.teams.index, self.suggested.values())))
        shifts = even.shifts(lambda team, other: targets[team] != targets[other])
        trades = even.trades(lambda hit, other: self.hits[hit].side_shot != self.hits[other].side_shot)
        found = {outcome(self.suggested): self.suggested}
        for allocation in map(self._named, chain(shifts, trades if armoured else ())):
            if len(found) < MAX_CHOICES:
                found.setdefault(outcome(allocation), allocation)
        return Choices(hits=notes, allocations=tuple(found.values()))

    def require_legal(self, proposed: Allocation) -> None:
        example = [", ".join(f"{hit} on {team}" for hit, team in self.suggested.items())]
        if len(proposed) != len(self.hits) or any(proposed.get(hit.id) not in hit.reach for hit in self.hits):
            cause = t("Each hit goes to one team that its striker is in contact with.")
            raise Illegal(cause, example, ["FOW4-106"])
        if sorted(Counter(proposed.values()).values()) != sorted(Counter(self.suggested.values()).values()):
            cause = t("Hits must be spread as evenly as reach allows, over as many teams as possible.")
            self.combat.context.forbid(Illegal(cause, example, ["FOW4-49"]))
