"""Changes to characteristics, for one attack or kept in a named effect."""

from collections.abc import Iterable, Sequence
from typing import Literal

from bot.errors import Invalid
from bot.frozen import frozen
from bot.rules.w40k.datasheets.amounts import ZERO, Amount
from bot.rules.w40k.datasheets.keywords import ABILITIES, Key, Keyword
from bot.rules.w40k.datasheets.profiles import MAX_STRENGTH, Circumstances, Reroll, Weapon
from bot.text import t

How = Literal["set", "times", "add"]

OF_MODELS = {"toughness", "save", "invuln", "fnp", "fnp_against_mortals", "fnp_against_psychic"}
CONCEALMENT = {Key.COVER, Key.HEAVY_COVER, Key.DENSE_COVER, Key.STEALTH}
PROTECTIONS = CONCEALMENT | {Key.LESS_DAMAGE, Key.HALF_DAMAGE, Key.NO_DAMAGE_ONCE}
_NARROWEST_FIRST: tuple[Reroll | None, ...] = (None, "ones", "failed", "fish")


@frozen
class Change:
    what: str
    """A field of a weapon, a model or the circumstances, or `keyword`."""
    how: How = "set"
    amount: Amount = ZERO
    """What is added to AP, a skill or a save makes it better."""
    keyword: Keyword | None = None
    reroll: Reroll | None = None
    defending: bool = False
    """Whether it counts when its bearer is attacked, and not when it attacks."""
    limit: str = ""
    """`melee`, `ranged` or a weapon's name."""


def _apply(what: str, printed: Amount, changes: Iterable[Change], better: int = 1) -> Amount:
    """Set, then multiply, then add, as every edition does."""
    own = [change for change in changes if change.what == what]
    value = next((change.amount for change in reversed(own) if change.how == "set"), printed)
    plus = value.plus
    for change in own:
        plus *= change.amount.plus if change.how == "times" else 1
    return value.but(plus=plus + better * sum(change.amount.plus for change in own if change.how == "add"))


def changed_number(
    what: str, printed: int, changes: Iterable[Change], least: int, most: int, better: int = 1
) -> int:
    return max(least, min(_apply(what, Amount(plus=printed), changes, better).plus, most))


def _rolled(what: str, printed: Amount, changes: Iterable[Change]) -> Amount:
    amount = _apply(what, printed, changes)
    if amount.dice and amount.plus < 0:
        raise Invalid(t("I cannot subtract from a roll of {dice}. Set a value.", dice=str(printed)), ["A=2"])
    return amount if amount.dice else Amount(plus=max(amount.plus, 1))


def _added(what: str, changes: Iterable[Change]) -> tuple[int, ...]:
    return tuple(change.amount.plus for change in changes if change.what == what and change.how == "add")


def changed_weapon(weapon: Weapon, changes: Sequence[Change], *, melee: bool) -> Weapon:
    skill = "weapon_skill" if melee else "ballistic_skill"
    gained = (change.keyword for change in changes if change.keyword and change.keyword.key in ABILITIES)
    if weapon.skill and (modifiers := _added(skill, changes)):
        unmodified = changed_number(skill, weapon.skill, (c for c in changes if c.how != "add"), 2, 6)
        weapon = weapon.but(unmodified_skill=unmodified, skill_modifiers=modifiers)
    return weapon.but(
        added_damage=max(sum(_added("damage", changes)), 0),
        attacks=_rolled("attacks", weapon.attacks, changes),
        skill=weapon.skill and changed_number(skill, weapon.skill, changes, 2, 6, better=-1),
        strength=changed_number("strength", weapon.strength, changes, 1, MAX_STRENGTH),
        ap=-changed_number("ap", -weapon.ap, changes, 0, 9),
        damage=_rolled("damage", weapon.damage, changes),
        abilities=tuple(dict.fromkeys([*weapon.abilities, *gained])),
    )


def circumstances_of(changes: Sequence[Change]) -> Circumstances:
    def widest(what: str) -> Reroll | None:
        offered = (change.reroll for change in changes if change.what == what)
        return max(offered, key=_NARROWEST_FIRST.index, default=None)

    def hidden_bonus(what: str) -> int:
        added = _added(what, changes)
        return sum(by for by in added if by > 0) if any(by < 0 for by in added) else 0

    keywords = (change.keyword for change in changes if change.keyword)
    return Circumstances(
        situation=tuple(dict.fromkeys(keyword for keyword in keywords if keyword.key not in ABILITIES)),
        hit_mod=_apply("hit_mod", ZERO, changes).plus,
        wound_mod=_apply("wound_mod", ZERO, changes).plus,
        hit_bonus=hidden_bonus("hit_mod"),
        wound_bonus=hidden_bonus("wound_mod"),
        reroll_hits=widest("reroll_hits"),
        reroll_wounds=widest("reroll_wounds"),
    )


def changes_of(given: Circumstances) -> tuple[Change, ...]:
    """What `circumstances_of` would make these from."""
    modifiers = [
        ("hit_mod", given.hit_mod - given.hit_bonus),
        ("hit_mod", given.hit_bonus),
        ("wound_mod", given.wound_mod - given.wound_bonus),
        ("wound_mod", given.wound_bonus),
    ]
    rerolls = {"reroll_hits": given.reroll_hits, "reroll_wounds": given.reroll_wounds}
    return (
        *(Change("keyword", keyword=each) for each in given.situation),
        *(Change(what, "add", Amount(plus=by)) for what, by in modifiers if by),
        *(Change(what, reroll=reroll) for what, reroll in rerolls.items() if reroll),
    )
