"""Gathers the changes to an attack on each target: typed ones, named effects and both sides' abilities."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.errors import Illegal
from bot.rules.w40k.abilities.conditions import Exchange
from bot.rules.w40k.abilities.grants import Grant, Grants, users_of
from bot.rules.w40k.abilities.holders import lasting_effects
from bot.rules.w40k.abilities.reckoning import Notes, Reckoning
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat.declaration import DeclaredTarget, WeaponGroup, plan_group
from bot.rules.w40k.combat.weapon_choice import weapon_of, works_on
from bot.rules.w40k.combat.weapon_groups import bearing_on, merged, weapon_groups
from bot.rules.w40k.datasheets.changes import Change, changed_weapon
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.units import Unit, changed_model
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.input.changes import read_changes
from bot.rules.w40k.input.orders import Order
from bot.rules.w40k.sequence.allocation import toughness_of
from bot.text import t


class Aiming:
    """One unit's attack. Aim it `at` each target, and then read its `uses` and `notes`."""

    def __init__(self, attacker: Unit, battle: Battle, switches: Switches, edition: Edition) -> None:
        self._attacker, self._battle, self._switches, self._edition = attacker, battle, switches, edition
        self._users = {each.weapon: users_of(attacker, each) for each in attacker.profiles}
        self.uses: list[Order] = []
        self.notes = Notes()

    def at(
        self,
        target: Unit,
        orders: Sequence[Order],
        ticked: Sequence[Change],
        typed: Sequence[Change],
        *,
        remembered: bool,
    ) -> DeclaredTarget:
        """What is `typed` comes last, so that it outranks the rest where both set a figure."""
        reckoning = Reckoning(self._attacker, self._as_enemy(target), self._battle, self._switches)
        grants = Grants(reckoning, self._edition, self.notes)
        given = [("", each) for each in (*ticked, *self._recorded())]
        given += [*self._effects(self._attacker, defending=False), *self._effects(target, defending=True)]
        given += [("", each) for each in typed]
        groups: list[WeaponGroup] = []
        granted: list[tuple[Grant, list[WeaponGroup]]] = []
        changes: list[Change] = []
        for order in orders:
            bearing = self._bearing_on(order, given)
            self.notes.applied += (name for name, _ in bearing)
            changes, settled = [change for _, change in bearing], []
            for share, own in self._shares(order, grants, self._exchange(order, reckoning.target, changes)):
                use, parts = weapon_groups(
                    share, [*(each for _, each in own), *changes], target, remembered=remembered
                )
                settled.append(use)
                groups += parts
                granted += ((grant, parts) for grant in own)
            close = [each.in_half_range for each in settled if each.in_half_range is not None]
            self.uses.append(replace(order, in_half_range=sum(close) if close else None))
        models = tuple(changed_model(model, changes) for model in grants.defenders())
        declared = DeclaredTarget(target=target, changed=target.but(models=models), salvos=merged(groups))
        for name in reckoning.unread(melee=orders[0].profile.melee):
            self.notes.left_out.setdefault(name, "")
        self.notes.applied += (
            name for (name, change), parts in granted if self._is_used(change, declared, parts)
        )
        unremarked = {_as_reported(change) for (_, change), _ in granted} | {
            key.value for key in self.notes.situations
        }
        return declared.but(unremarked=tuple(sorted(unremarked | set(map(_as_reported, self._recorded())))))

    def _as_enemy(self, target: Unit) -> Unit:
        """Odds may be asked of any two units, even of a unit and its twin."""
        return (
            target if target.side != self._attacker.side else target.but(side=1 - target.side, deployed=False)
        )

    def _recorded(self) -> list[Change]:
        """A charge that the bot rolled need not be stated (W40-E21)."""
        has_charged = self._attacker.deployed and "charged" in self._battle.deeds(self._attacker)
        return [Change("keyword", keyword=Keyword(key=Key.CHARGED, name=Key.CHARGED.value))] * has_charged

    def _effects(self, unit: Unit, *, defending: bool) -> Iterator[Grant]:
        for effect in lasting_effects(unit):
            changes = [each for each in read_changes(effect.changes) if each.defending == defending]
            if effect.name not in self._switches.off:
                yield from ((effect.name, each) for each in changes)
            elif changes:
                self.notes.left_out.setdefault(effect.name, "")

    def _bearing_on(self, order: Order, grants: Sequence[Grant]) -> list[Grant]:
        return [(name, each) for name, each in grants if bearing_on(order.profile, [each], self._edition)]

    def _exchange(self, order: Order, target: Unit, changes: Sequence[Change]) -> Exchange:
        situation = {each.keyword.key for each in changes if each.keyword}
        if (order.in_half_range or 0) >= order.count:
            situation.add(Key.HALF_RANGE)
        return Exchange(
            self._attacker,
            target,
            order.profile,
            changed_weapon(weapon_of(order.profile), changes, melee=order.profile.melee),
            toughness_of([changed_model(model, changes) for model in target.models], self._edition),
            frozenset(situation),
        )

    def _shares(
        self, order: Order, grants: Grants, exchange: Exchange
    ) -> Iterator[tuple[Order, list[Grant]]]:
        """The order, parted where an ability of one model sets its weapon apart (W40-E27)."""
        close = order.in_half_range
        # A share of divided attacks is made by models that another order has already taken.
        free = users_of(self._attacker, order.profile) if order.attacks else self._users[order.profile.weapon]
        parts = list(grants.for_weapon(exchange, list(islice(free, order.count))))
        if len(parts) > 1 and (order.attacks or order.attacks_elsewhere):
            cause = t(
                "The bearers of {weapon} differ. Divide the models, and not their attacks.",
                weapon=order.profile.title,
            )
            raise Illegal(cause, rules=["W40-E10"])
        for count, own in parts:
            yield replace(order, count=count, in_half_range=close), self._bearing_on(order, own)
            close = close and max(close - count, 0)

    def _is_used(self, change: Change, declared: DeclaredTarget, groups: Sequence[WeaponGroup]) -> bool:
        """Stealth is not called applied against a weapon that ignores cover, say."""
        if change.keyword and not works_on(change.keyword, declared.target):
            return False
        plans = (plan_group(declared, group, declared.changed.alive[0], self._edition) for group in groups)
        return any(all(idle.name != _as_reported(change) for idle in plan.unapplied) for plan in plans)


def _as_reported(change: Change) -> str:
    """Its name among a plan's `unapplied`."""
    return change.keyword.name if change.keyword else f"{change.what}:{change.reroll or change.amount.plus}"
