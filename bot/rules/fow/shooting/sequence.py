"""A volley from first to last. It stops only where a player has a real choice of where hits fall."""

from bot.dice.sources import Dice
from bot.rules.core import Answer, Context, Outcome, Step
from bot.rules.fow.battle import Battle, Orders, PlatoonDecision
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon
from bot.rules.fow.hit_choices import MAX_CHOICES, OTHER, Choices
from bot.rules.fow.shooting.allocation import choices, require_legal
from bot.rules.fow.shooting.hits import fire
from bot.rules.fow.shooting.mistaken_target import Assigned, Exchange
from bot.rules.fow.shooting.pinning_and_morale import close_fire, hits_that_pin, pin
from bot.rules.fow.shooting.saves import Conditions, Hit, take_hits
from bot.rules.fow.shooting.volley import Volley
from bot.rules.fow.smoke import lay_smoke
from bot.rules.records import Value

KEEP = "keep"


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
            combat.steps.append(laid.but(rules=("FOW4-74",)) if firing.before[0].rules.has_cards else laid)
            continue
        # 2. Count the hits towards pinning. One from a flame-thrower is enough (FOW-S51).
        pin(combat, aim.target, len(hits), needed=hits_that_pin(hits))
        # 3. Allocate them.
        legal, target = choices(combat, hits), combat.platoons[aim.target]
        chooser = firing.before[0] if target.rules.shooter_allocates else target
        if ask and len(legal.allocations) > 1 and _allocates_by_hand(battle, chooser):
            decision = AllocateShots(
                side=chooser.side,
                platoons=tuple(combat.platoons.values()),
                hits=hits,
                choices=legal,
                conditions=aim.conditions,
                firing=firing,
            )
            return _wait(battle, combat, firing, len(hits), decision)
        # 4. Allow any Mistaken Target, roll saves and firepower tests, and take the losses.
        assigned = Assigned(hits=hits, allocation=legal.allocations[0], conditions=aim.conditions)
        if waiting := _suffer(battle, combat, firing, assigned, may_mistake=ask):
            return waiting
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
        assigned = Assigned(hits=self.hits, allocation=allocation, conditions=self.conditions)
        return _suffer(state, combat, self.firing, assigned) or shoot(state, combat, self.firing)


class MistakeTarget(PlatoonDecision):
    kind = "fow.shooting.mistake"

    assigned: Assigned
    exchanges: tuple[Exchange, ...]
    firing: Firing

    def resolve(self, answer: Answer, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat, after = Combat(self.platoons, context, dice), None
        if answer.choice != KEEP:
            place = int(answer.values[0]) if answer.choice == OTHER else 0
            after = self.assigned.tried(combat, self.exchanges[place])
        waiting = _suffer(state, combat, self.firing, after or self.assigned, may_mistake=after is not None)
        return waiting or shoot(state, combat, self.firing)

    def is_heavy(self) -> bool:
        return True


def _suffer(
    battle: Battle, combat: Combat, firing: Firing, assigned: Assigned, *, may_mistake: bool = True
) -> Outcome[Battle] | None:
    """None once the losses are taken. Under standing orders, every exchange that seems to help is tried."""
    target = combat.platoons[firing.aims[firing.rolled - 1].target]
    while may_mistake and target.rules.shooter_allocates and (exchanges := assigned.exchanges(combat)):
        if _allocates_by_hand(battle, target):
            decision = MistakeTarget(
                side=target.side,
                platoons=tuple(combat.platoons.values()),
                assigned=assigned,
                exchanges=tuple(exchanges[:MAX_CHOICES]),
                firing=firing,
            )
            return _wait(battle, combat, firing, len(assigned.hits), decision)
        if not (exchanges[0].helps and (after := assigned.tried(combat, exchanges[0]))):
            break
        assigned = after
    take_hits(combat, assigned.hits, assigned.allocation, assigned.conditions)
    return None


def _allocates_by_hand(battle: Battle, platoon: Platoon) -> bool:
    return not platoon.deployed or battle.orders.get(platoon.letter, Orders()).allocate == "ask"


def _wait(
    battle: Battle, combat: Combat, firing: Firing, hits: int, decision: PlatoonDecision
) -> Outcome[Battle]:
    target = combat.platoons[firing.aims[firing.rolled - 1].target]
    waiting = HitsWaiting(hits=hits, platoon=target.label, shooter=firing.before[0].label)
    return combat.outcome(battle, waiting, decision=decision)
