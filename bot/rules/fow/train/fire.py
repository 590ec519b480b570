"""A train shoots at one or more platoons, or bombards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.lexicon.names import MAX_OFFERED
from bot.questions import Choice, ask
from bot.rules.core import Action, Context, Outcome
from bot.rules.fow.artillery.action import Bombard
from bot.rules.fow.artillery.options import MAX_TARGETS
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.input.rosters.train import is_train
from bot.rules.fow.input.trains.fire_orders import FireOrder, read_orders
from bot.rules.fow.input.words.fields import TRAIN_EXAMPLE
from bot.rules.fow.lookup import UNDER_FIRE, echo, find_platoons
from bot.rules.fow.railway.guns import spend
from bot.rules.fow.railway.make_up import the_train
from bot.rules.fow.shooting.action import shoot_at
from bot.rules.fow.shooting.hits import aim
from bot.rules.fow.shooting.options import VolleyOptions, less_cover
from bot.rules.fow.shooting.sequence import Aim
from bot.text import Code, join, t

MAX_ORDERS = 20

Bearing = Literal["left", "right", "front", "rear", "front left", "front right", "rear left", "rear right"]


def _train_meant(battle: Battle, context: Context, typed: str) -> str:
    """A typed train as it is, and a game's train as its letter."""
    if not battle.named(typed) and is_train(typed):
        return typed
    if typed and not any(platoon.train for platoon in battle.platoons):
        raise Invalid(t("{typed} is not a train.", typed=Code(typed[:40])), [TRAIN_EXAMPLE])
    return the_train(battle, context, typed).letter


def _target_for(order: FireOrder, battle: Battle, context: Context, train: str) -> str:
    own = battle.named(train)
    enemies = [each for each in battle.platoons if own and each.side != own.side and each.standing]
    cause = t("Say what the train shoots at.")
    if not enemies:
        raise Invalid(cause, ["target:Sample rifles"])
    label = join(": ", [order.fire, t("Target")]) if order.fire else t("Target")
    which = Choice(f"target {order.fire}", label, {each.letter: each.title for each in enemies[:MAX_OFFERED]})
    return ask(context.answers, cause, which, [f"target:{enemies[0].letter}"])


class TrainShoots(VolleyOptions, Action[Battle]):
    kind = "fow.train.shoot"
    ruleset = "fow"
    repeatable = True

    platoon: str = ""
    target: str = ""
    """For whatever `fire` gives no target of its own."""
    side: Bearing | None = None
    more_to_come: bool = False
    check: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        train = _train_meant(state, context, self.platoon)
        orders = self._orders(state, context, train)
        targets = list(dict.fromkeys(order.target for order in orders))
        if len(targets) > MAX_TARGETS:
            raise Invalid(t("Name from 1 to {limit} target platoons.", limit=MAX_TARGETS))
        if len(targets) > 1 and (self.side or self.gun_tank or self.reach):
            cause = t("Side, Gun Tank and reach describe one target. Use a command for each target.")
            raise Invalid(cause)
        platoons = find_platoons(state, context, [train], targets, needs=(Need.NOTHING, UNDER_FIRE))
        letters = {typed: platoon.letter for typed, platoon in zip(targets, platoons[1:], strict=False)}
        orders = [replace(order, target=letters[order.target]) for order in orders]
        combat = Combat(platoons, context, dice)
        combat.steps += echo(less_cover(platoons, len(targets)), state, context)
        with combat.doubts.together():
            aims = self._aims(combat.rehearsal(), platoons[0].letter, orders)
        return shoot_at(state, combat, aims, check=self.check, more_to_come=self.more_to_come)

    def is_heavy(self) -> bool:
        return not self.check

    def _orders(self, battle: Battle, context: Context, train: str) -> list[FireOrder]:
        """Each with its target, and a game's platoons by letter, so that two spellings are one target."""
        orders = read_orders(self.fire)
        if len(orders) > MAX_ORDERS:
            raise Invalid(t("One command takes {limit} parts at most.", limit=MAX_ORDERS))
        if self.target and all(order.target for order in orders):
            raise Invalid(t("Give the target once: as an option, or after the weapons."))
        targets = [
            order.target or self.target.strip() or _target_for(order, battle, context, train)
            for order in orders
        ]
        return [
            replace(order, target=found.letter if (found := battle.named(target)) else target)
            for order, target in zip(orders, targets, strict=True)
        ]

    def _aims(self, rehearsal: Combat, letter: str, orders: Sequence[FireOrder]) -> list[Aim]:
        """All are declared before any die. Weapons with one target fire together."""
        aims: dict[str, Aim] = {}
        for order in orders:
            options = self.but(fire=order.fire, **order.options())
            volley, conditions = options.declared(rehearsal, letter, order.target, self.side or "")
            for used in volley.trains:
                spend(rehearsal, used)
            if earlier := aims.get(order.target):
                if earlier.conditions != conditions:
                    raise Invalid(t("Give the same range and cover each time that you name a target."))
                volley = earlier.volley + volley
            aim(rehearsal, volley, order.target, conditions)
            aims[order.target] = Aim(target=order.target, volley=volley, conditions=conditions)
        return list(aims.values())


class TrainBombards(Bombard):
    kind = "fow.train.bombard"

    platoon: str = ""

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        named = self.but(platoon=_train_meant(state, context, self.platoon))
        return Bombard.resolve(named, state, context, dice)
