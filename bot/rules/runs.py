"""The three ways in which a rule is set going, as records, so that a game can stop one and run it again."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.dice.sources import Dice
from bot.rules.core import Action, Answer, Context, Decision, Outcome, Run
from bot.rules.records import Stored
from bot.rules.ruleset import rulesets


class Acting(Run):
    kind = "run.action"

    action: Stored[Action[Any]]

    def __call__(self, state: Any, context: Context, dice: Dice) -> Outcome[Any]:
        return self.action.resolve(state, context, dice)


class Deciding(Run):
    kind = "run.decision"

    decision: Stored[Decision[Any]]
    answer: Answer

    def __call__(self, state: Any, context: Context, dice: Dice) -> Outcome[Any]:
        return self.decision.resolve(self.answer, state, context, dice)


class Upkeep(Run):
    kind = "run.upkeep"

    ruleset: str
    phase: str

    def __call__(self, state: Any, context: Context, dice: Dice) -> Outcome[Any]:
        upkeep = next(phase.upkeep for phase in rulesets()[self.ruleset].phases if phase.name == self.phase)
        assert upkeep
        return upkeep(state, context, dice)


def conducted(ruleset: str | None, run: Run) -> Callable[[Any, Context, Dice], Outcome[Any]]:
    """`run` as it goes among players, who can be asked."""
    conduct = rulesets()[ruleset].conduct if ruleset else None
    return partial(conduct, run) if conduct else run
