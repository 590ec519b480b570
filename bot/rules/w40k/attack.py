"""One weapon profile against one unit, given as options or as one line: rolled, or as exact odds."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.questions import Answers
from bot.rules.core import Action, Context, Outcome, Query, Step
from bot.rules.records import Value
from bot.rules.requests import read_request
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat.luck import luck_of
from bot.rules.w40k.datasheets.keywords import RULES
from bot.rules.w40k.editions import EDITION, EDITIONS
from bot.rules.w40k.input.attack_line import EXAMPLE, read_line
from bot.rules.w40k.input.options import MAX_TEXT, AttackOptions, check_attacks
from bot.rules.w40k.sequence.plan import Plan, Unapplied
from bot.rules.w40k.sequence.planning import plan_attack
from bot.rules.w40k.sequence.rolling import left_out, roll_attack


def _plan(options: AttackOptions, context: Context) -> Plan:
    options = options.clarified(context.answers)
    edition = EDITIONS[options.edition or EDITION.of(context)]
    plan = plan_attack(options.weapon(), options.defender(), options.circumstances(), edition)
    check_attacks(plan.count.most)
    return plan


def _without_single_uses(plan: Plan) -> Plan:
    """Exact odds cannot follow what works only once, and say so."""
    if not (names := [key.value for key in plan.single_uses]):
        return plan
    left = (Unapplied(name=key.value, reason="not in odds", rule=RULES[key]) for key in plan.single_uses)
    return plan.but(
        hit=plan.hit.without(*names),
        wound=plan.wound.without(*names),
        harm=plan.harm.without(*names),
        unapplied=(*plan.unapplied, *left),
    )


def mean_of(chances: Sequence[float]) -> float:
    return sum(count * chance for count, chance in enumerate(chances))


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
        return mean_of(self.slain)

    @property
    def mean_wounds_lost(self) -> float:
        return mean_of(self.wounds_lost)


class AttackOdds(AttackOptions, Query):
    kind = "w40k.odds"

    def answer(self, context: Context) -> Odds:
        from bot.rules.w40k.odds.distributions import forecast

        plan = _without_single_uses(_plan(self, context))
        expected = forecast(plan)
        rules = [rule for stage in plan.stages for rule in stage.rules]
        return Odds(
            plan=plan,
            slain=tuple(expected.losses.slain),
            wounds_lost=tuple(expected.losses.wounds_lost),
            mean_attacks=expected.attacks,
            mean_hits=expected.hits,
            mean_wounds=expected.wounds,
            mean_unsaved=expected.unsaved,
            mean_wasted=expected.losses.wasted,
            rules=tuple(dict.fromkeys([*rules, *left_out(plan).rules])),
        )


class NotRecorded(Step):
    """A typed attack touches no unit of the game, even if its target has the name of one."""

    kind = "w40k.not_recorded"


class Attack(AttackOptions, Action[Battle]):
    kind = "w40k.attack"
    ruleset = "w40k"
    repeatable = True

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        plan = _plan(self, context)
        rolls = roll_attack(plan, dice)
        steps = (rolls.attacks, rolls.hits, rolls.wounds, rolls.saves, rolls.critical_saves, rolls.damage)
        luck = luck_of([[plan]], rolls.damage.wounds_lost)
        remarks = (left_out(plan) if plan.unapplied else None, luck, NotRecorded() if state.units else None)
        return Outcome(state, tuple(filter(None, (*steps, *remarks))))

    def settled(self, context: Context) -> Self:
        return self.clarified(context.answers).but(edition=self.edition or EDITION.of(context))

    def is_heavy(self) -> bool:
        return True

    def odds(self) -> AttackOdds:
        return AttackOdds(**dict(self))


def run_attack(attack: Attack, dice: Dice) -> Mapping[str, Any]:
    plan = _plan(attack, Context())
    rolls = roll_attack(plan, dice)
    return {
        "attacks": rolls.attacks.attacks,
        "hits": rolls.hits.hits,
        "wounds": rolls.wounds.wounds,
        "failed_saves": rolls.failed_saves,
        "devastating_wounds": rolls.wounds.devastating,
        "slain": rolls.damage.slain,
        "wounds_lost": rolls.damage.wounds_lost,
        "wasted": rolls.damage.wasted,
        "wounded": rolls.damage.wounded,
        "not_applied": [idle.name for idle in plan.unapplied],
    }


def run_odds(query: AttackOdds, dice: Dice) -> Mapping[str, Any]:
    from bot.rules.w40k.odds.distributions import losses

    plan = _without_single_uses(_plan(query, Context()))
    odds = losses([plan])
    return {
        "slain": odds.slain,
        "mean_slain": mean_of(odds.slain),
        "mean_wounds_lost": mean_of(odds.wounds_lost),
        "mean_wasted": odds.wasted,
        "not_applied": [idle.name for idle in plan.unapplied],
    }


class Quick(Value):
    line: str = Field(max_length=MAX_TEXT)
    edition: int | str | None = None

    def attack(self, answers: Answers) -> Attack:
        options = read_line(self.line, answers) | {"edition": self.edition}
        try:
            return read_request(Attack, options)
        except Invalid as refusal:  # Its examples are options of /w40k attack.
            raise Invalid(refusal.cause, [EXAMPLE]) from None


def run_quick(quick: Quick, dice: Dice) -> Mapping[str, Any]:
    return run_attack(quick.attack({}), dice)
