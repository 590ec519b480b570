"""One weapon profile against one unit: rolled, or as exact odds."""

from collections.abc import Mapping
from typing import Any, Self

from bot.dice.sources import Dice
from bot.rules.core import Action, Context, Outcome, Query, Step
from bot.rules.w40k.editions import EDITION, EDITIONS
from bot.rules.w40k.options import AttackOptions, check_attacks
from bot.rules.w40k.plan import Plan
from bot.rules.w40k.planning import plan_attack
from bot.rules.w40k.rolling import left_out, roll_volley
from bot.rules.w40k.state import Battle

HEAVY_VOLLEY = 400
"""The most damage that a volley may deal and still be rolled outside the worker."""


def _plan(options: AttackOptions, context: Context) -> Plan:
    edition = EDITIONS[options.edition or EDITION.of(context)]
    plan = plan_attack(options.weapon(), options.defender(), options.circumstances(), edition)
    check_attacks(plan.count.most)
    return plan


class Odds(Step):
    kind = "w40k.odds_worked_out"
    plan: Plan
    slain: tuple[float, ...]
    """The chance of each number of models slain, from none."""
    wounds_lost: tuple[float, ...]
    mean_attacks: float
    mean_hits: float
    mean_wounds: float
    mean_unsaved: float
    mean_wasted: float

    @property
    def mean_slain(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.slain))

    @property
    def mean_wounds_lost(self) -> float:
        return sum(count * chance for count, chance in enumerate(self.wounds_lost))


class AttackOdds(AttackOptions, Query):
    kind = "w40k.odds"

    def answer(self, context: Context) -> Odds:
        from bot.rules.w40k.distributions import forecast

        plan = _plan(self, context)
        expected = forecast(plan)
        rules = [rule for stage in plan.stages for rule in stage.rules]
        return Odds(
            plan=plan,
            slain=tuple(expected.slain),
            wounds_lost=tuple(expected.wounds_lost),
            mean_attacks=expected.attacks,
            mean_hits=expected.hits,
            mean_wounds=expected.wounds,
            mean_unsaved=expected.unsaved,
            mean_wasted=expected.wasted,
            rules=tuple(dict.fromkeys([*rules, *left_out(plan).rules])),
        )


class Attack(AttackOptions, Action[Battle]):
    kind = "w40k.attack"
    ruleset = "w40k"
    repeatable = True

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        plan = _plan(self, context)
        steps: tuple[Step, ...] = tuple(roll_volley(plan, dice))
        return Outcome(state, (*steps, left_out(plan)) if plan.unapplied else steps)

    def settled(self, context: Context) -> Self:
        return self.but(edition=self.edition or EDITION.of(context))

    def is_heavy(self) -> bool:
        weapon = self.weapon()
        # Any ability with a number may add attacks, hits or damage; Blast adds one for five targets.
        extras = sum(keyword.value.most for keyword in weapon.abilities)
        crowd = (self.targets or 0) // 5 if weapon.abilities else 0
        return weapon.models * (weapon.attacks.most + crowd) * (weapon.damage.most + extras) > HEAVY_VOLLEY

    def odds(self) -> AttackOdds:
        return AttackOdds(**dict(self))


def run_attack(attack: Attack, dice: Dice) -> Mapping[str, Any]:
    plan = _plan(attack, Context())
    volley = roll_volley(plan, dice)
    return {
        "attacks": volley.attacks.attacks,
        "hits": volley.hits.hits,
        "wounds": volley.wounds.wounds,
        "failed_saves": volley.saves.failed,
        "devastating_wounds": volley.wounds.devastating,
        "slain": volley.damage.slain,
        "wounds_lost": volley.damage.wounds_lost,
        "wasted": volley.damage.wasted,
        "wounded": volley.damage.wounded,
        "not_applied": [idle.name for idle in plan.unapplied],
    }


def run_odds(query: AttackOdds, dice: Dice) -> Mapping[str, Any]:
    odds = query.answer(Context())
    return {
        "slain": list(odds.slain),
        "mean_slain": odds.mean_slain,
        "mean_wounds_lost": odds.mean_wounds_lost,
        "mean_wasted": odds.mean_wasted,
        "not_applied": [idle.name for idle in odds.plan.unapplied],
    }
