"""Which living models use which weapons: the player's orders first, and then the usual choice."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from bot.errors import Illegal
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Weapon
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.input.abilities import anti_targets, is_grenade
from bot.rules.w40k.input.names import has_keyword
from bot.rules.w40k.input.options import AttackOptions
from bot.rules.w40k.input.orders import EVERY, Order, Orders
from bot.text import t, tn


@lru_cache(maxsize=1024)
def weapon_of(profile: Profile) -> Weapon:
    """The profile as one model uses it."""
    printed = profile.model_dump(include={"attacks", "skill", "strength", "ap", "damage", "abilities"})
    return AttackOptions(toughness=1, **printed).weapon()


def works_on(ability: Keyword, target: Unit) -> bool:
    """Whether the target is of the kind that Anti or a colon names (W40-E01, W40-E02).

    A target with no keywords at all was typed, and is taken to be.
    """
    limits = (anti_targets(ability), (ability.against, ability.excluding))
    return not target.keywords or all(
        has_keyword(target, *keywords) != excluding for keywords, excluding in limits if keywords
    )


def may_target(profile: Profile, target: Unit) -> bool:
    """A Hunter profile attacks only a unit with one of its keywords (W40-E04)."""
    hunts = [each for each in weapon_of(profile).abilities if each.key is Key.HUNTER]
    return not hunts or any(works_on(each, target) for each in hunts)


def without_barred(
    profiles: Sequence[Profile], orders: Orders, targets: Sequence[Unit], *, lenient: bool
) -> tuple[list[Profile], Orders]:
    """A Hunter profile that may not attack its target stays silent, unless it was asked for just now."""
    given = tuple(
        each for each in orders.given if not lenient or may_target(each.profile, targets[each.target])
    )
    named = {each.profile for each in given}
    return [each for each in profiles if each in named or may_target(each, targets[0])], replace(
        orders, given=given
    )


def _is_grenade(profile: Profile) -> bool:
    """The weapon type of 8th and 9th, which one model throws instead of shooting."""
    return any(map(is_grenade, weapon_of(profile).unknown_abilities))


def _melee_worth(profile: Profile) -> int:
    """A rough worth, by which a model's better melee weapon is suggested."""

    def twice_mean(amount: Amount) -> int:
        return amount.least + amount.most

    weapon = weapon_of(profile)
    return twice_mean(weapon.attacks) * twice_mean(weapon.damage) * weapon.strength * (3 - weapon.ap)


def unspent(unit: Unit, profile: Profile) -> int:
    if profile.weapon not in unit.spent:
        return EVERY
    carried = sum(model.weapons.count(profile.weapon) for model in unit.alive)
    return max(carried - unit.spent.count(profile.weapon), 0)


class _WeaponChoice:
    def __init__(self, unit: Unit, profiles: Sequence[Profile], orders: Orders, edition: Edition) -> None:
        self.unit = unit
        self.mixes_pistols = has_keyword(unit, "Monster", "Vehicle") and not edition.weapon_types
        self.withheld = orders.withheld
        self.modes: dict[str, Profile] = {}
        # Nobody overcharges by default, or uses a profile that not every target allows.
        for profile in sorted(
            profiles,
            key=lambda each: (
                each in orders.withheld,
                weapon_of(each).has(Key.HAZARDOUS),
                weapon_of(each).has(Key.HUNTER),
            ),
        ):
            self.modes.setdefault(profile.weapon, profile)
        self.unused = [Counter(name for name in model.weapons if name in self.modes) for model in unit.alive]
        self.used: list[list[Profile]] = [[] for _ in unit.alive]
        self.usual = [self._usual([self.modes[name] for name in carried]) for carried in self.unused]

    def _usual(self, carried: list[Profile]) -> list[Profile]:
        ready = [each for each in carried if unspent(self.unit, each) and not _is_grenade(each)]
        if any(each.melee for each in ready):
            ready = sorted(
                (each for each in ready if each not in self.withheld), key=_melee_worth, reverse=True
            )
        else:
            ready.sort(key=lambda each: weapon_of(each).has(Key.PISTOL))
        chosen: list[Profile] = []
        for profile in ready:
            if not any(self._clash(profile, other) for other in chosen):
                chosen.append(profile)
        return [profile for profile in chosen if profile not in self.withheld]

    def _clash(self, one: Profile, other: Profile) -> bool:
        weapons = weapon_of(one), weapon_of(other)
        if one.melee:
            return not any(weapon.has(Key.EXTRA_ATTACKS) for weapon in weapons)
        if _is_grenade(one) or _is_grenade(other):
            return True
        return not self.mixes_pistols and weapons[0].has(Key.PISTOL) != weapons[1].has(Key.PISTOL)

    def take(self, profile: Profile, wanted: int, *, usual_only: bool = False) -> int:
        """Put up to `wanted` of a weapon to use, first on the models that would use it anyway."""
        usual = [any(each.weapon == profile.weapon for each in chosen) for chosen in self.usual]
        taken = 0
        for place in sorted(range(len(usual)), key=lambda place: not usual[place]):
            unused, used = self.unused[place], self.used[place]
            while taken < wanted and unused[profile.weapon] and (usual[place] or not usual_only):
                if any(self._clash(profile, other) for other in used):
                    break
                unused[profile.weapon] -= 1
                used.append(profile)
                taken += 1
        return taken


def arm(
    unit: Unit, profiles: Sequence[Profile], orders: Orders, edition: Edition, *, lenient: bool
) -> list[Order]:
    """Orders with true counts. `lenient` caps those that ask for too much, instead of refusing them."""
    shares = [order for order in orders.given if order.attacks]
    whole = [order for order in orders.given if not order.attacks]
    if lenient or not shares:  # Attacks are divided afresh for each fight.
        return _arm(unit, profiles, replace(orders, given=tuple(whole)), edition, lenient=lenient)
    named = {order.profile for order in whole}
    rest = {each.profile: Order(each.profile, each.count) for each in shares if each.profile not in named}
    armed = _arm(unit, profiles, replace(orders, given=(*whole, *rest.values())), edition, lenient=False)
    return _divided(armed, shares)


def _divided(armed: Sequence[Order], shares: Sequence[Order]) -> list[Order]:
    """Each share is taken from the first order for its weapon, which keeps the other attacks (W40-E10)."""
    orders = list(armed)
    for share in shares:
        weapon = weapon_of(share.profile)
        if not share.profile.melee or weapon.attacks.dice or weapon.has(Key.HAZARDOUS, Key.ONE_SHOT):
            cause = t(
                "I cannot divide the attacks of {weapon}. It must be a melee weapon with a fixed number"
                " of attacks, and neither Hazardous nor One Shot.",
                weapon=share.profile.title,
            )
            raise Illegal(cause, rules=["W40-E10"])
        at = next(at for at, order in enumerate(armed) if order.profile == share.profile)
        orders[at] = replace(
            orders[at], attacks_elsewhere=orders[at].attacks_elsewhere + (share.attacks or 0)
        )
        orders.append(replace(share, count=orders[at].count))
    return orders


def _arm(
    unit: Unit, profiles: Sequence[Profile], orders: Orders, edition: Edition, *, lenient: bool
) -> list[Order]:
    choice = _WeaponChoice(unit, profiles, orders, edition)
    armed: list[Order] = []
    for order in sorted(orders.given, key=lambda order: order.count == EVERY):
        wanted = 1 if order.count == EVERY and _is_grenade(order.profile) else order.count
        if lenient:
            fired = sum(each.count for each in armed if each.profile.weapon == order.profile.weapon)
            wanted = min(wanted, unspent(unit, order.profile) - fired)
        count = choice.take(order.profile, wanted)
        if not lenient and (not count or count < order.count < EVERY):
            cause = tn(
                "{unit} can use {n} of {weapon}, given its losses and its other weapons.",
                "{unit} can use {n} of {weapon}, given its losses and its other weapons.",
                count,
                unit=unit.name,
                weapon=order.profile.weapon,
            )
            raise Illegal(cause, ["weapons:all"], ["W40-DECLARE"])
        armed.append(replace(order, count=count))
    named = {order.profile.weapon for order in orders.given}
    for name, profile in choice.modes.items():
        if name not in named and not orders.only:
            armed.append(Order(profile, choice.take(profile, unspent(unit, profile), usual_only=True)))
    return [order for order in armed if order.count]


def usual_weapons(unit: Unit, profiles: Sequence[Profile], edition: Edition) -> list[Profile]:
    return [order.profile for order in arm(unit, profiles, Orders(), edition, lenient=True)]


def arm_picked(
    unit: Unit, profiles: Sequence[Profile], picked: Sequence[Profile], edition: Edition
) -> list[Order]:
    """Only the `picked` weapons. An unusual one was picked on purpose, so it displaces the usual ones."""
    usual = usual_weapons(unit, profiles, edition)
    choice, counts = _WeaponChoice(unit, profiles, Orders(), edition), Counter[Profile]()

    def take(profile: Profile, *, usual_only: bool) -> None:
        fired = sum(count for each, count in counts.items() if each.weapon == profile.weapon)
        most = 1 if _is_grenade(profile) else unspent(unit, profile)
        counts[profile] += choice.take(profile, most - fired, usual_only=usual_only)

    for profile in picked:
        if profile not in usual:
            take(profile, usual_only=False)
    # Models keep to their usual weapon while it is picked, and the rest take up what they can.
    for usual_only in (True, False):
        for profile in picked:
            take(profile, usual_only=usual_only)
    return [Order(profile, counts[profile]) for profile in picked if counts[profile]]
