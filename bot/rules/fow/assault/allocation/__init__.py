"""Where the hits of an assault fall. Their receiver chooses, among the legal allocations (FOW-A19)."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.rules.fow.assault.allocation.flow import Taken
from bot.rules.fow.assault.allocation.order import Demand, Hit, Order, Pool, Target
from bot.rules.fow.assault.allocation.search import distinct, exposure, suggested
from bot.rules.fow.combat import Combat
from bot.rules.fow.command import is_warrior
from bot.rules.fow.forces import USUAL_TANK_ASSAULT, Team, TeamType, Trait
from bot.rules.fow.geometry.contact import Strike, counts_as
from bot.rules.fow.hit_choices import MAX_CHOICES, Allocation, Choices
from bot.rules.fow.house_rules import ALLOCATION_ORDER
from bot.text import Code, t

# A rough guide to what an owner would rather lose. It shapes the suggestion, never what is legal.
_WORTH = {TeamType.TRANSPORT: 4, TeamType.INFANTRY: 8, TeamType.GUN: 12, TeamType.TANK: 20}
_LEADER = 8
_SMALL_ARMS = 2

_REFUSALS = {
    Demand.SPREAD: (
        t("Hits must be spread as evenly as reach allows, over as many teams as possible."),
        ("FOW-A22", "FOW-A29"),
    ),
    Demand.TRANSPORTS_LAST: (
        t("Transports take a hit only after the infantry, guns and tanks in reach."),
        ("FOW-A24",),
    ),
    Demand.DISABLED_LATER: (
        t("Bogged and bailed vehicles take a hit only after the working teams in reach."),
        ("FOW-A23",),
    ),
    Demand.PRIORITY: (
        t("Where it can, a hit must go to the type of team that its striker named as the priority."),
        ("FOW-A28",),
    ),
    Demand.WEAKEST_TANK: (
        t(
            "The weakest tanks are hit first: unarmoured, then by top armour, "
            "or by side armour for a gun that strikes it."
        ),
        ("FOW-A25", "FOW-A52", "FOW-A60"),
    ),
    Demand.PAIRING: (
        t("Armoured vehicles take the hits with the highest Tank Assault, and the thickest top the highest."),
        ("FOW-A53", "FOW-A54"),
    ),
}


def suggest(combat: Combat, hits: Sequence[Strike]) -> Allocation:
    """A legal allocation, chosen to cost its owner least."""
    if all(len(hit.reach) == 1 for hit in hits):
        return {hit.id: hit.reach[0] for hit in hits}
    numbering = _Numbering(combat, hits)
    return numbering.named(suggested(numbering.pool))


def choices(combat: Combat, hits: Sequence[Strike]) -> Choices:
    numbering = _Numbering(combat, hits)
    notes = {
        hit.id: f"AT {hit.side_shot.anti_tank}" if hit.side_shot else f"TA {hit.tank_assault}" for hit in hits
    }
    return Choices(hits=notes, allocations=tuple(map(numbering.named, distinct(numbering.pool, MAX_CHOICES))))


def require_legal(combat: Combat, hits: Sequence[Strike], proposed: Allocation) -> None:
    numbering = _Numbering(combat, hits)

    def example() -> list[str]:
        return [", ".join(f"{hit} on {team}" for hit, team in suggest(combat, hits).items())]

    for name, team in proposed.items():
        if all(hit.id != name for hit in hits):
            raise Invalid(t("{name} scored no hit.", name=Code(name[:40])), example())
        if all(each.id != team for each in combat.teams()):
            raise Invalid(t("There is no team {name} in this fight.", name=Code(team[:40])), example())
    for hit in hits:
        if hit.id not in proposed:
            cause = t("Every hit must be allocated, and that of {hit} is not.", hit=hit.id)
            raise Illegal(cause, example(), rules=("FOW-A26",))
        if proposed[hit.id] not in hit.reach:
            cause = t("{team} is out of the reach of {hit}.", team=proposed[hit.id], hit=hit.id)
            raise Illegal(cause, example(), rules=("FOW-A20", "FOW-A21"))
    if demand := Order(numbering.pool).broken(tuple(numbering.numbers[proposed[hit.id]] for hit in hits)):
        cause, rules = _REFUSALS[demand]
        raise Illegal(cause, example(), rules=rules)


def stand_ins(combat: Combat, hits: Sequence[Strike], allocation: Allocation) -> dict[str, tuple[str, ...]]:
    """For each team that is hit, the like teams that are not and could legally take its place."""
    numbering = _Numbering(combat, hits)
    numbered, targets = numbering.pool.hits, numbering.pool.targets
    taken = [numbering.numbers[allocation[hit.id]] for hit in hits]
    # With vehicles about, a swap may change which hit one of them must take, unless the reach is the same.
    vehicles = any(team.is_vehicle for team in numbering.teams)

    def can_stand_in(team: int, other: int) -> bool:
        if other in taken or targets[other] != targets[team]:
            return False
        if vehicles:
            return exposure(numbered, other) == exposure(numbered, team)
        return other in numbered[taken.index(team)].reach

    return {
        numbering.teams[team].id: tuple(
            name for name, other in numbering.numbers.items() if can_stand_in(team, other)
        )
        for team in sorted(set(taken))
    }


class _Numbering:
    """Hits and the teams in their reach, as the numbers that allocation works on."""

    def __init__(self, combat: Combat, hits: Sequence[Strike]) -> None:
        reached = {team for hit in hits for team in hit.reach}
        self.hits = hits
        self.teams = [team for team in combat.teams() if team.id in reached]
        self.numbers = {team.id: number for number, team in enumerate(self.teams)}
        self._kinds: list[tuple[Team, list[Team], Target]] = []
        targets = (self._target(combat, team) for team in self.teams)
        priority_first = ALLOCATION_ORDER.of(combat.context) == "priority"
        self.pool = Pool(tuple(map(self._hit, hits)), tuple(targets), priority_first)

    def named(self, taken: Taken) -> Allocation:
        return {hit.id: self.teams[team].id for hit, team in zip(self.hits, taken, strict=True)}

    def _hit(self, strike: Strike) -> Hit:
        reach = tuple(sorted({self.numbers[team] for team in strike.reach}))
        if not (shot := strike.side_shot):
            return Hit(strike.tank_assault, strike.priority, reach)
        covered = (team for team in reach if self.teams[team].id in shot.field_of_fire)
        armoured = tuple(team for team in covered if self.teams[team].armour)
        # Where a gun cannot strike side armour after all, it strikes as infantry does (FOW-Q8).
        return Hit(USUAL_TANK_ASSAULT, strike.priority, reach, armoured, shot.anti_tank, shot.firepower)

    def _target(self, combat: Combat, team: Team) -> Target:
        """Vehicles are alike only if their loads are too."""
        passengers = combat.passengers(team.id) if team.is_vehicle else []
        load = [passenger.but(aboard=None) for passenger in passengers]
        for other, carried, target in reversed(self._kinds):
            alike = team.type is other.type and len(load) == len(carried) and team.is_like(other)
            if alike and all(map(Team.is_like, load, carried)):
                return target
        target = Target(
            likeness=len(self._kinds),
            type=counts_as(combat, team),
            disabled=team.is_vehicle and not team.is_working,
            bailed=team.bailed,
            top=team.top_armour_in_assault,
            side=team.armour.side if team.armour else 0,
            worth=_worth(team) + sum(_worth(each) for each in passengers if not each.riding),
            riders=sum(_worth(each) for each in passengers if each.riding),
        )
        self._kinds.append((team, load, target))
        return target


def _worth(team: Team) -> int:
    extras = team.tank_assault - USUAL_TANK_ASSAULT + (team.armour.front if team.armour else 0)
    if team.role or Trait.WARRIOR in team.traits:
        extras += _LEADER * (2 if is_warrior(team) else 1)
    elif not team.is_vehicle:
        extras += any(weapon.anti_tank > _SMALL_ARMS or weapon.notes for weapon in team.weapons)
        extras += Trait.PIONEER in team.traits
    return max(_WORTH[team.type] + extras, 1)
