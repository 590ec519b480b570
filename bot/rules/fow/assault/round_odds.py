"""The exact odds of one round of strikes, with everyone in reach and the hits allocated as suggested."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from bot.errors import Invalid
from bot.frozen import frozen
from bot.rules.core import Step
from bot.rules.fow.assault import allocation
from bot.rules.fow.assault.fourth import blows
from bot.rules.fow.assault.saves import Harm, assault_save
from bot.rules.fow.assault.to_hit import improvises, score_to_hit
from bot.rules.fow.assault.victory import victory
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team
from bot.rules.fow.geometry.contact import Contact, Strike, can_charge
from bot.rules.fow.geometry.facts import Geometry
from bot.rules.fow.hit_choices import Allocation
from bot.rules.fow.odds import at_least, binomial, holding_nerve
from bot.text import t

MAX_CASES = 400
"""Ways in which the hits can fall among the sorts of striker. Each takes an allocation."""
MAX_WORK = 80_000
"""Cases × dice × enemy teams, which the time taken follows."""


class RoundOdds(Step):
    kind = "fow.round_odds"

    hits: tuple[float, ...]
    """The chance of exactly 0, 1, 2… hits."""
    destroyed: tuple[float, ...]
    """Likewise for enemy teams destroyed, passengers included."""
    mean_bailed: float
    """Vehicles that the round leaves newly bailed out."""
    win: float
    """The chance to win at once, with every team within 4" of the enemy."""


@frozen
class _Roll:
    """One way for a group of like strikes to fall."""

    chance: float
    hits: Sequence[Strike]
    blown_up: tuple[str, ...] = ()


def round_odds(
    combat: Combat, strikers: Sequence[str], enemies: Sequence[str], *, modifier: int = 0
) -> RoundOdds:
    """`fight` is left as it is."""
    by_card = combat.platoons[strikers[0]].rules.assaults_by_card
    judge = (_CardJudge if by_card else _Judge)(combat, strikers, enemies)
    dice = judge.strikes(strikers, enemies)
    groups = [list(_rolls(combat, group, modifier)) for group in _like_strikes(combat, dice)]
    cases = math.prod(map(len, groups))
    most = min(MAX_CASES, MAX_WORK // max(len(dice) * len(judge.enemy), 1))
    if cases > most:
        cause = t(
            "That is too big for exact odds: the hits can fall in {cases} ways, and with these numbers "
            "{most} is the limit. Leave out some teams, or a sort of striker.",
            cases=cases,
            most=most,
        )
        raise Invalid(cause)
    scored, destroyed = [0.0] * (len(dice) + 1), defaultdict[int, float](float)
    bailed, wins = 0.0, list[tuple[float, float]]()
    for rolls in itertools.product(*groups):
        chance = math.prod(roll.chance for roll in rolls)
        hits = sorted((hit for roll in rolls for hit in roll.hits), key=dice.index)
        fates = judge.fates(hits)
        scored[len(hits)] += chance
        for count, share in judge.destroyed(fates).items():
            destroyed[count] += chance * share
        bailed += chance * sum(
            fate[Harm.BAILED] for team, fate in fates.items() if not combat.team(team).bailed
        )
        wins.append((chance, judge.win(fates, tuple(team for roll in rolls for team in roll.blown_up))))
    # A sum of floats can come to 1 when a win is not certain, and fall short when it is.
    certain = all(math.isclose(win, 1) for _, win in wins)
    return RoundOdds(
        hits=tuple(scored),
        destroyed=tuple(destroyed[count] for count in range(max(destroyed) + 1)),
        mean_bailed=bailed,
        win=1 if certain else min(sum(chance * win for chance, win in wins), math.nextafter(1, 0)),
        rules=judge.rules,
    )


def _like_strikes(combat: Combat, dice: Sequence[Strike]) -> list[list[Strike]]:
    groups: dict[Hashable, list[Strike]] = defaultdict(list)
    for strike in dice:
        at_risk = improvises(combat, strike) and combat.team(strike.team).type
        groups[_needed(combat, strike), strike.but(id="", team=""), at_risk].append(strike)
    return list(groups.values())


def _needed(combat: Combat, strike: Strike) -> int:
    return score_to_hit(combat.platoon_of(strike.team), 0, strike.team)


def _rolls(combat: Combat, group: list[Strike], modifier: int) -> Iterator[_Roll]:
    hit, size = at_least(_needed(combat, group[0]) - modifier), len(group)
    # Losses to improvised weapons bear on victory only if they take the whole group.
    all_ones = 6.0**-size if improvises(combat, group[0]) and hit > 0 else 0.0
    if all_ones:
        yield _Roll(all_ones, group if hit == 1 else (), tuple(strike.team for strike in group))
    for count, chance in enumerate(binomial(size, hit)):
        if count == (size if hit == 1 else 0):
            chance -= all_ones
        if chance > 0:
            yield _Roll(chance, group[:count])


Fates = dict[str, dict[Harm, float]]
"""For each team that is hit, the chance of each state in which it may end."""


class _Judge:
    """What hits come to. Once they are allocated, each team's fate is independent of the others'."""

    rules: tuple[str, ...] = ("FOW-A01", "FOW-A17", "FOW-A22", "FOW-A41", "FOW-A72", "FOW-A73", "FOW-A74")

    def __init__(self, combat: Combat, strikers: Sequence[str], enemies: Sequence[str]) -> None:
        self.combat = combat
        self.own = [team for letter in strikers for team in combat.platoons[letter].standing]
        self.enemy = [team for letter in enemies for team in combat.platoons[letter].standing]
        self.passengers = {team.id: combat.passengers(team.id) for team in self.enemy}
        self._beaten: dict[Hashable, bool] = {}

    def strikes(self, strikers: Sequence[str], enemies: Sequence[str]) -> Sequence[Strike]:
        return Contact(self.combat, Geometry(), strikers, enemies).strikes

    def fates(self, hits: Sequence[Strike]) -> Fates:
        allocated = self._allocated(hits)
        suffered = defaultdict(list)
        for hit in hits:
            suffered[allocated[hit.id]].append(hit)
        return {team.id: self._fate(team, suffered[team.id]) for team in self.enemy if team.id in suffered}

    def _allocated(self, hits: Sequence[Strike]) -> Allocation:
        return allocation.suggest(self.combat, hits)

    def _chances(self, team: Team, hit: Strike) -> tuple[float, float, float]:
        """That one hit is saved, bails the team out and destroys it."""
        harms = [assault_save(team.top_armour_in_assault, hit.tank_assault, die) for die in range(1, 7)]
        return harms.count(Harm.UNHARMED) / 6, harms.count(Harm.BAILED) / 6, harms.count(Harm.DESTROYED) / 6

    def _holds(self, team: Team) -> float:
        return holding_nerve(self.combat.platoon_of(team.id))

    def _fate(self, team: Team, hits: list[Strike]) -> dict[Harm, float]:
        """After saves and second bails. The order of the hits changes no chance."""
        holds = self._holds(team)
        crewed, bailed, destroyed = float(not team.bailed), float(team.bailed), 0.0
        for hit in hits:
            saves, bails, kills = self._chances(team, hit)
            destroyed += (crewed + bailed) * kills + bailed * bails * (1 - holds)
            crewed, bailed = crewed * saves, crewed * bails + bailed * (saves + bails * holds)
        return {Harm.UNHARMED: crewed, Harm.BAILED: bailed, Harm.DESTROYED: destroyed}

    def destroyed(self, fates: Fates) -> dict[int, float]:
        """Riders die of any hit, and those inside only with the vehicle (FOW-A66, A67)."""
        totals = {0: 1.0}
        for team, fate in fates.items():
            passengers = self.passengers[team]
            tolls = (
                (1 + len(passengers), fate[Harm.DESTROYED]),
                (sum(each.riding for each in passengers), fate[Harm.UNHARMED] + fate[Harm.BAILED]),
            )
            before, totals = totals, defaultdict(float)
            for (total, chance), (toll, share) in itertools.product(before.items(), tolls):
                if share:
                    totals[total + toll] += chance * share
        return totals

    def win(self, fates: Fates, blown_up: tuple[str, ...]) -> float:
        """The strikers win only if they would against each enemy team taken alone."""
        return math.prod(
            sum(chance for harm, chance in fates[team.id].items() if self._is_beaten(team, harm, blown_up))
            if team.id in fates
            else self._is_beaten(team, None, blown_up)
            for team in self.enemy
        )

    def _is_beaten(self, team: Team, harm: Harm | None, blown_up: tuple[str, ...]) -> bool:
        key = (team.id, harm, blown_up)
        if key not in self._beaten:
            after = self.combat.rehearsal()
            for passenger in self.passengers[team.id]:
                if harm and passenger.riding:
                    after.destroy(passenger.id)
            left = team.but(destroyed=harm is Harm.DESTROYED, bailed=team.bailed or harm is Harm.BAILED)
            own = [each for each in self.own if each.id not in blown_up]
            self._beaten[key] = victory(after, own, [left]) is not None
        return self._beaten[key]


class _CardJudge(_Judge):
    """Fourth edition's. A unit with teams that can charge strikes with those alone."""

    rules = ("FOW4-106", "FOW4-109", "FOW4-110", "FOW4-111")

    def strikes(self, strikers: Sequence[str], enemies: Sequence[str]) -> Sequence[Strike]:
        if any(self.passengers.values()):
            raise Invalid(t("Exact odds leave out passengers' saves. Ask for those of the whole assault."))
        self.own = list(filter(can_charge, self.own)) or self.own
        own = {team.id for team in self.own}
        return blows.armed(
            self.combat, [die for die in super().strikes(strikers, enemies) if die.team in own]
        )

    def _allocated(self, hits: Sequence[Strike]) -> Allocation:
        return blows.Spread(self.combat, hits).suggested

    def _chances(self, team: Team, hit: Strike) -> tuple[float, float, float]:
        kills, bails = blows.chances(self.combat, blows.best_way(self.combat, hit, team.id), team.id)
        return round(1 - kills - bails, 12), bails, kills

    def _holds(self, team: Team) -> float:
        unit = self.combat.platoon_of(team.id)
        return 1 - (1 - at_least(unit.score(Rating.REMOUNT, team.id))) ** (2 if unit.commander else 1)
