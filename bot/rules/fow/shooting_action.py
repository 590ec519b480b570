"""One platoon shoots at another. A real choice of where hits fall waits on their owner."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Refusal
from bot.rules.core import Action, Answer, Context, Outcome, Step
from bot.rules.fow import shooting
from bot.rules.fow.battle import Battle, Engagement, Orders, muster
from bot.rules.fow.fight import Fight
from bot.rules.fow.forces import Platoon
from bot.rules.fow.picking import Choices
from bot.rules.fow.shooting import Conditions, FireEnded, Hit
from bot.rules.fow.shooting_hits import Fired
from bot.rules.fow.shooting_odds import VolleyOdds
from bot.rules.fow.shooting_options import VolleyOptions
from bot.rules.ruleset import Procedure


class ScoreChecked(Step):
    kind = "fow.shooting.checked"

    aimed: Fired


class HitsWaiting(Step):
    kind = "fow.shooting.waiting"

    hits: int
    platoon: str


class AllocateShots(Engagement):
    kind = "fow.shooting.allocate"

    target: str
    hits: tuple[Hit, ...]
    choices: Choices
    conditions: Conditions
    more_to_come: bool

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        fight = Fight(self.platoons, context, dice)
        allocation = self.choices.picked(answer)
        shooting.require_legal(fight, self.hits, allocation)
        shooting.take_hits(fight, self.hits, allocation, self.conditions)
        shooting.close_fire(
            fight, self.platoons, [self.target], len(self.hits), more_to_come=self.more_to_come
        )
        return outcome(state, fight)


class ShootRequest(VolleyOptions):
    platoon: str
    target: str


class Shoot(ShootRequest, Action[Battle]):
    kind = "fow.shoot"
    ruleset = "fow"
    repeatable = True

    more_to_come: bool = False
    check: bool = False
    """Give the score needed, and roll nothing."""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        before = muster(state, context, [self.platoon], [self.target])
        fight, (shooter, target) = Fight(before, context, dice), before[:2]
        volley, conditions = self.volley(fight, shooter.letter), self.conditions(fight, target.letter)
        if self.check:
            aimed = shooting.aim(fight, volley, target.letter, conditions)
            return Outcome(state, (ScoreChecked(aimed=aimed, rules=aimed.rules),))
        hits = shooting.fire(fight, volley, target.letter, conditions)
        shooting.pin(fight, target.letter, len(hits))
        choices = shooting.choices(fight, hits)
        by_orders = target.deployed and state.orders.get(target.letter, Orders()).allocate == "suggested"
        if len(choices.allocations) > 1 and not by_orders:
            fight.steps.append(HitsWaiting(hits=len(hits), platoon=target.title))
            question = AllocateShots(
                side=target.side,
                platoons=tuple(fight.platoons.values()),
                target=target.letter,
                hits=hits,
                choices=choices,
                conditions=conditions,
                more_to_come=self.more_to_come,
            )
            return outcome(state, fight, question)
        shooting.take_hits(fight, hits, choices.allocations[0], conditions)
        shooting.close_fire(fight, before, [target.letter], len(hits), more_to_come=self.more_to_come)
        return outcome(state, fight)

    def is_heavy(self) -> bool:
        """A platoon's name does not tell how mixed it is."""
        return not self.check

    def odds(self) -> VolleyOdds | None:
        """Only for typed platoons: those of a game will have changed by the time that anyone asks."""
        try:
            platoons = muster(Battle(), Context(), [self.platoon], [self.target])
        except Refusal:
            return None
        options = {name: value for name, value in self if name in VolleyOptions.model_fields}
        return VolleyOdds(platoons=tuple(platoons), **options)


def outcome(battle: Battle, fight: Fight, question: Engagement | None = None) -> Outcome[Battle]:
    return Outcome(battle.after(fight.platoons.values()), tuple(fight.steps), question)


def summary(fight: Fight, targets: Sequence[Platoon]) -> dict[str, Any]:
    """What scripts are told once the fire has ended."""
    ended = fight.steps[-1]
    assert isinstance(ended, FireEnded)
    now = [fight.platoons[platoon.letter] for platoon in targets]
    return {
        "hits": ended.hits,
        "status": {team.id: team.status for platoon in now for team in platoon.teams},
        "pinned": [platoon.letter for platoon in now if platoon.pinned and not platoon.is_destroyed],
    }


def run_shoot(request: ShootRequest, dice: Dice) -> Mapping[str, Any]:
    before = muster(Battle(), Context(), [request.platoon], [request.target])
    fight, (shooter, target) = Fight(before, Context(), dice), before
    volley, conditions = request.volley(fight, shooter.letter), request.conditions(fight, target.letter)
    bursts = shooting.aim(fight, volley, target.letter, conditions).bursts
    hits = shooting.fire(fight, volley, target.letter, conditions)
    shooting.pin(fight, target.letter, len(hits))
    shooting.take_hits(fight, hits, shooting.choices(fight, hits).allocations[0], conditions)
    shooting.close_fire(fight, before, [target.letter], len(hits))
    shots = [{"dice": burst.shots.dice, "needed": burst.needed} for burst in bursts]
    return {"shots": shots, **summary(fight, [target])}


PROCEDURES = (Procedure("fow.shoot", ShootRequest, run_shoot),)
