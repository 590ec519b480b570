"""Exact odds for a volley, with its hits allocated as the bot would suggest. Morale is left out."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cache, reduce

from bot.dice.sources import ScriptedDice
from bot.errors import Invalid
from bot.rules.core import Context, Query, Step
from bot.rules.fow.combat import Combat, passenger_save
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.odds import Chances, at_least, binomial, holding_nerve, mean
from bot.rules.fow.shooting.allocation import spread_of
from bot.rules.fow.shooting.allocation_order import Row
from bot.rules.fow.shooting.hits import GUN_TANK_ON, Fired, aim
from bot.rules.fow.shooting.options import VolleyOptions
from bot.rules.fow.shooting.saves import Conditions, Hit, risk
from bot.rules.fow.shooting.volley import Volley
from bot.rules.fow.special_rules import Special
from bot.text import t

MAX_WORK = 40_000
"""Ways that the hits can come up, times the teams that they can fall on, times the sorts of team."""


class VolleyChances(Step):
    kind = "fow.shooting.chances"

    aimed: Fired
    mean_hits: float
    destroyed: tuple[float, ...]
    """The chance of each number of teams destroyed, passengers included."""
    mean_bailed: float
    pinned: float
    rerolls_left_out: bool = False
    """The target claims a re-roll, which could keep a crew that is bailed out twice."""

    @property
    def mean_destroyed(self) -> float:
        return mean(self.destroyed)


class VolleyOdds(VolleyOptions, Query):
    kind = "fow.shooting.odds"

    platoons: tuple[Platoon, ...]
    """The shooter, the target, and then any that ride in the target's vehicles."""
    side: str = ""
    """Where the target is from a train, if known."""

    def answer(self, context: Context) -> VolleyChances:
        combat = Combat(self.platoons, context, ScriptedDice(()))
        shooter, target = (platoon.letter for platoon in self.platoons[:2])
        volley, conditions = self.declared(combat, shooter, target, self.side)
        return volley_odds(combat, volley, target, conditions)


def _plus(one: Chances, other: Chances) -> Chances:
    total = [0.0] * (len(one) + len(other) - 1)
    for (count, chance), (more, further) in itertools.product(enumerate(one), enumerate(other)):
        total[count + more] += chance * further
    return total


def _summed(parts: Iterable[Chances]) -> Chances:
    return reduce(_plus, parts, [1.0])


def _ways(kind: Hit, hits: Chances, model: tuple[str, ...]) -> Iterator[tuple[dict[Hit, int], float]]:
    """Each number of hits of one kind, split by the Gun Tank dice if there are any."""
    picked = kind.but(picked=True, reach=model)
    for count, chance in enumerate(hits):
        if not model:
            yield {kind: count}, chance
            continue
        for picks, share in enumerate(binomial(count, at_least(GUN_TANK_ON))):
            yield {kind: count - picks, picked: picks}, chance * share


def _fate(
    combat: Combat, team: Team, risks: Iterable[tuple[float, float]], *, burns: bool = False
) -> tuple[Chances, float]:
    """The teams lost with this one, and the chance that it is newly bailed out."""
    holds = holding_nerve(combat.platoon_of(team.id), team.id)
    crewed, bailed = (0.0, 1.0) if team.bailed else (1.0, 0.0)
    for destroys, bails in risks:
        unharmed = 1 - destroys - bails
        crewed, bailed = crewed * unharmed, crewed * bails + bailed * (unharmed + bails * holds)
    lost = max(0.0, 1 - crewed - bailed)
    saved = (0 if burns else at_least(passenger_save(each)) for each in combat.passengers(team.id))
    passengers = _summed([chance, 1 - chance] for chance in saved)
    return [1 - lost, *(lost * chance for chance in passengers)], 0.0 if team.bailed else bailed


def volley_odds(combat: Combat, volley: Volley, target_letter: str, conditions: Conditions) -> VolleyChances:
    aimed, target = aim(combat, volley, target_letter, conditions), combat.platoons[target_letter]
    hits: dict[Hit, Chances] = {}
    for burst in aimed.bursts:
        if burst.can_hit:
            kind = aimed.hit(burst.shots, conditions)
            hits[kind] = _plus(hits.get(kind, [1.0]), binomial(burst.shots.dice, burst.chance))
    if conditions.fire_smoke:
        smoked = mean(_summed(hits.values()))
        return VolleyChances(
            aimed=aimed,
            mean_hits=smoked,
            destroyed=(1,),
            mean_bailed=0,
            pinned=0,
            rules=(*aimed.rules, "FOW4-74" if aimed.named else "FOW-S39"),
        )
    ways = [list(_ways(kind, chances, aimed.gun_tank)) for kind, chances in hits.items()]
    spread = spread_of(combat, [kind for each in ways for kind in each[0][0]])
    if math.prod(map(len, ways)) * len(spread.teams) * spread.sorts > MAX_WORK:
        raise Invalid(
            t("That volley is too mixed for exact odds. Ask for fewer weapons."), ["fire:main guns"]
        )
    risks = [[risk(combat, team, kind, conditions) for kind in spread.kinds] for team in spread.teams]

    @cache
    def fate(place: int, row: Row) -> tuple[Chances, float]:
        each_hit = (chances for chances, count in zip(risks[place], row, strict=True) for _ in range(count))
        team, flamed = (
            spread.teams[place],
            any(kind.is_flame and count for kind, count in zip(spread.kinds, row, strict=True)),
        )
        return _fate(combat, team, each_hit, burns=flamed and not (team.is_fully_armoured or team.card))

    destroyed = [0.0] * (1 + sum(1 + len(combat.passengers(team)) for team in aimed.reach))
    bailed = 0.0
    for way in itertools.product(*ways):
        chance = math.prod(share for _, share in way)
        counts = {kind: count for some, _ in way for kind, count in some.items()}
        grid = spread.suggestion([counts[kind] for kind in spread.kinds])
        fates = [fate(place, row) for place, row in enumerate(grid) if any(row)]
        bailed += chance * sum(bails for _, bails in fates)
        for count, share in enumerate(_summed(lost for lost, _ in fates)):
            destroyed[count] += chance * share
    total = _summed(hits.values())
    no_flame = math.prod(chances[0] for kind, chances in hits.items() if kind.is_flame)
    others = _summed(chances for kind, chances in hits.items() if not kind.is_flame)
    enough = sum(others[max(1, target.hits_to_pin - target.hits_taken) :])
    pins = 1 - no_flame + no_flame * enough if target.can_be_pinned else 0.0
    rules = ("FOW4-47", "FOW4-69") if aimed.named else ("FOW-SHOT-ALLOCATION", "FOW-PINNING")
    return VolleyChances(
        aimed=aimed,
        mean_hits=mean(total),
        destroyed=tuple(destroyed),
        mean_bailed=bailed,
        pinned=1.0 if target.pinned else pins,
        rerolls_left_out=Special.CLAIMS_REROLL in target.special
        and any(team.armour for team in spread.teams),
        rules=(*aimed.rules, *rules),
    )
