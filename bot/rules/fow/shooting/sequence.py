"""A volley from first to last. It stops only where an owner has a real choice of where hits fall."""

from bot.dice.sources import Dice
from bot.rules.core import Answer, Context, Outcome, Step
from bot.rules.fow.battle import Battle, Orders, PlatoonDecision
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon
from bot.rules.fow.hit_choices import Choices
from bot.rules.fow.shooting.allocation import choices, require_legal
from bot.rules.fow.shooting.hits import fire
from bot.rules.fow.shooting.pinning_and_morale import close_fire, hits_that_pin, pin
from bot.rules.fow.shooting.saves import Conditions, Hit, take_hits
from bot.rules.fow.shooting.volley import Volley
from bot.rules.fow.smoke import lay_smoke
from bot.rules.records import Value


class HitsWaiting(Step):
    kind = "fow.shooting.waiting"

    hits: int
    platoon: str
    shooter: str = ""


class NextTarget(Step):
    kind = "fow.shooting.next_target"

    platoon: str


class Aim(Value):
    target: str
    volley: Volley
    conditions: Conditions


class Firing(Value):
    """One platoon's shooting, which for a train may be at several targets in turn (FOW-T55)."""

    before: tuple[Platoon, ...]
    aims: tuple[Aim, ...]
    more_to_come: bool
    rolled: int = 0
    """How many of the aims have rolled to hit."""
    hits: int = 0


def shoot(battle: Battle, combat: Combat, firing: Firing, *, ask: bool = True) -> Outcome[Battle]:
    """Fire at each target that is left. Without `ask`, hits always fall as suggested."""
    for aim in firing.aims[firing.rolled :]:
        if len(firing.aims) > 1:
            combat.steps.append(NextTarget(platoon=combat.platoons[aim.target].label, rules=("FOW-T55",)))
        # 1. Roll to hit.
        hits = fire(combat, aim.volley, aim.target, aim.conditions)
        firing = firing.but(rolled=firing.rolled + 1, hits=firing.hits + len(hits))
        if aim.conditions.fire_smoke:  # FOW-S39
            shells = [hit.but(anti_tank=0, firepower=6) for hit in hits]
            marked = sorted(choices(combat, shells).allocations[0].values())
            battle, laid = lay_smoke(battle, firing.before[0], marked)
            combat.steps.append(laid)
            continue
        # 2. Count the hits towards pinning. One from a flame-thrower is enough (FOW-S51).
        pin(combat, aim.target, len(hits), needed=hits_that_pin(hits))
        # 3. Allocate them.
        legal = choices(combat, hits)
        if ask and len(legal.allocations) > 1 and _allocates_by_hand(battle, combat.platoons[aim.target]):
            return _ask_owner(battle, combat, firing, hits, legal)
        # 4. Roll saves and firepower tests, and take the losses.
        take_hits(combat, hits, legal.allocations[0], aim.conditions)
    # 5. After the last target, check morale.
    if targets := [aim.target for aim in firing.aims if not aim.conditions.fire_smoke]:
        close_fire(combat, firing.before, targets, firing.hits, more_to_come=firing.more_to_come)
    return combat.outcome(battle)


class AllocateShots(PlatoonDecision):
    kind = "fow.shooting.allocate"

    hits: tuple[Hit, ...]
    choices: Choices
    conditions: Conditions
    firing: Firing

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat = Combat(self.platoons, context, dice)
        allocation = self.choices.picked(answer)
        require_legal(combat, self.hits, allocation)
        take_hits(combat, self.hits, allocation, self.conditions)
        return shoot(state, combat, self.firing)


def _allocates_by_hand(battle: Battle, target: Platoon) -> bool:
    return not target.deployed or battle.orders.get(target.letter, Orders()).allocate == "ask"


def _ask_owner(
    battle: Battle, combat: Combat, firing: Firing, hits: tuple[Hit, ...], legal: Choices
) -> Outcome[Battle]:
    aim = firing.aims[firing.rolled - 1]
    target, held = combat.platoons[aim.target], tuple(combat.platoons.values())
    decision = AllocateShots(
        side=target.side, platoons=held, hits=hits, choices=legal, conditions=aim.conditions, firing=firing
    )
    waiting = HitsWaiting(hits=len(hits), platoon=target.label, shooter=firing.before[0].label)
    return combat.outcome(battle, waiting, decision=decision)
