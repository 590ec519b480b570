"""From one weapon and the changes to it to the groups of attacks that are rolled together."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Illegal
from bot.rules.w40k.combat.declaration import WeaponGroup
from bot.rules.w40k.combat.weapon_choice import may_target, weapon_of, works_on
from bot.rules.w40k.datasheets.changes import CONCEALMENT, Change, changed_weapon, circumstances_of
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Circumstances, Weapon
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.editions import Edition
from bot.rules.w40k.input.changes import ANY_WEAPON
from bot.rules.w40k.input.names import abbreviates
from bot.rules.w40k.input.orders import EVERY, Order
from bot.text import t

_HALF_RANGE, _MELEE = (Keyword(key=key, name=key.value) for key in (Key.HALF_RANGE, Key.MELEE))
_ONLY_FOR_SHOOTING = CONCEALMENT | {Key.PLUNGING_FIRE, Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET}


def bearing_on(profile: Profile, changes: Sequence[Change], edition: Edition) -> list[Change]:
    kind, other_skill = ("melee", "ballistic_skill") if profile.melee else ("ranged", "weapon_skill")
    fixed = weapon_of(profile).has(Key.EXTRA_ATTACKS) and not edition.modifies_extra_attacks

    def bears(change: Change) -> bool:
        if change.what == other_skill:
            return False
        if change.limit in ANY_WEAPON:
            return change.limit in ("", kind) and not (fixed and change.what == "attacks")
        return abbreviates(change.limit, profile.title)

    return list(filter(bears, changes))


def _against(weapon: Weapon, target: Unit) -> Weapon:
    """With the abilities that work on this target. Those that it has been checked for lose their limit."""
    working = (each for each in weapon.abilities if works_on(each, target))
    return weapon.but(abilities=tuple(each.but(against=()) if target.keywords else each for each in working))


def _share_of(weapon: Weapon, order: Order) -> Weapon:
    """The attacks that go at this order's target. Cleave needs a single one (W40-E10)."""
    if not (order.attacks or order.attacks_elsewhere):
        return weapon
    total = order.count * weapon.attacks.plus
    if weapon.attacks.dice or order.attacks_elsewhere > total:
        cause = t(
            "{weapon} has {attacks} attacks to divide.",
            weapon=order.profile.title,
            attacks=str(weapon.attacks) if weapon.attacks.dice else total,
        )
        raise Illegal(cause, rules=["W40-E10"])
    share = order.attacks or total - order.attacks_elsewhere
    abilities = tuple(each for each in weapon.abilities if each.key is not Key.CLEAVE or share == total)
    return weapon.but(share=share, abilities=abilities)


def weapon_groups(
    order: Order, changes: Sequence[Change], target: Unit, *, remembered: bool
) -> tuple[Order, list[WeaponGroup]]:
    """The order with its count in half range settled, and a weapon group for each side of that line."""
    profile = order.profile
    if not may_target(profile, target):
        cause = t(
            "{weapon} is a Hunter profile, and {unit} is not its prey.",
            weapon=profile.title,
            unit=target.name,
        )
        raise Illegal(cause, rules=["W40-E04"])
    weapon = changed_weapon(weapon_of(profile), changes, melee=profile.melee)
    weapon = _share_of(_against(weapon, target), order)
    given = circumstances_of(changes)
    keys = {keyword.key for keyword in given.situation}
    # These would only be reported as having no effect.
    idle = {Key.HALF_RANGE, Key.MELEE}
    if not (weapon.has(Key.HEAVY) and keys & {Key.MOVED, Key.ADVANCED}):
        idle.add(Key.NOT_INFANTRY)
    situation = [keyword for keyword in given.situation if keyword.key not in idle]
    if profile.melee and keys & _ONLY_FOR_SHOOTING:
        situation.append(_MELEE)
    close = order.in_half_range
    if _HALF_RANGE in given.situation and (close is None or remembered):
        close = EVERY
    matters = weapon.has(Key.RAPID_FIRE, Key.MELTA)
    close = min(close or 0, order.count) if matters else 0
    groups = [
        WeaponGroup(
            title=profile.title, weapon=weapon.but(models=count), circumstances=given.but(situation=each)
        )
        for count, each in ((close, (*situation, _HALF_RANGE)), (order.count - close, tuple(situation)))
        if count and weapon.share != 0
    ]
    return replace(order, in_half_range=close if matters else None), groups


def merged(groups: Sequence[WeaponGroup]) -> tuple[WeaponGroup, ...]:
    """Attacks that match in every way are rolled together (W40-21, W40-22)."""
    alike: dict[tuple[Weapon, Circumstances, int], list[WeaponGroup]] = {}
    for place, group in enumerate(groups, 1):
        apart = place if group.weapon.share else 0
        alike.setdefault((group.weapon.but(models=1), group.circumstances, apart), []).append(group)
    return tuple(
        WeaponGroup(
            title=" + ".join(dict.fromkeys(group.title for group in same)),
            weapon=weapon.but(models=sum(group.weapon.models for group in same)),
            circumstances=circumstances,
        )
        for (weapon, circumstances, _), same in alike.items()
    )
