"""From two units and what the player said to weapon groups, before any die is rolled."""

from collections.abc import Sequence
from dataclasses import replace

from bot.errors import Illegal, Invalid
from bot.frozen import frozen
from bot.questions import NO_ANSWERS, Answers
from bot.rules.w40k.abilities.calls import Called, with_calls
from bot.rules.w40k.abilities.said import Said
from bot.rules.w40k.abilities.toggles import Toggle
from bot.rules.w40k.battle.state import NO_BATTLE, Battle
from bot.rules.w40k.combat.aiming import Aiming
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, Picked, TargetFacts
from bot.rules.w40k.combat.weapon_choice import arm, arm_picked, weapon_of, without_barred
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.changes import Change, changes_of
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.datasheets.profiles import Circumstances
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.editions import EDITIONS, Edition
from bot.rules.w40k.input.abilities import read_situation
from bot.rules.w40k.input.changes import ANY_WEAPON, read_changes
from bot.rules.w40k.input.names import abbreviates, has_keyword
from bot.rules.w40k.input.options import check_attacks, check_movement
from bot.rules.w40k.input.orders import EVERY, Order, Orders, is_usual, read_orders, write_orders
from bot.text import Code, t

_NOT_INFANTRY = Keyword(key=Key.NOT_INFANTRY, name=Key.NOT_INFANTRY.value)


@frozen
class Declared:
    declaration: Declaration
    uses: tuple[Order, ...]
    """With true counts. `in_half_range` is None where range makes no difference."""
    toggles: tuple[Toggle, ...]
    calls: tuple[Called, ...]
    """The abilities that it uses. The declaration's own units have them counted already."""


def usable(unit: Unit, *, melee: bool) -> list[Profile]:
    """The profiles that its living models could choose from."""
    carried = {name for model in unit.alive for name in model.weapons}
    return [profile for profile in unit.profiles if profile.melee == melee and profile.weapon in carried]


def declare(
    attacker: Unit,
    targets: Sequence[Unit],
    *,
    melee: bool,
    edition: int,
    weapons: str = "",
    changes: str = "",
    situation: str = "",
    answers: Answers = NO_ANSWERS,
    picked: Picked | None = None,
    battle: Battle = NO_BATTLE,
) -> Declared:
    """Weapons attack the first of `targets`, unless `weapons` sends them at another."""
    rules = EDITIONS[edition]
    if picked and picked.weapons:
        orders, weapons = _picked_orders(attacker, picked, melee, rules), ""
    else:
        orders, weapons = _orders(attacker, targets, melee, rules, weapons.strip(), answers)
    aimed = {place: _standing(targets[place]) for place in sorted({order.target for order in orders})}
    said = Said.read(changes, situation, attacker, aimed.values(), battle, answers)
    typed = _typed_changes(attacker, said.changes, said.situation, picked, rules)
    aiming = Aiming(attacker, battle, said.switches | (picked or Picked()).switches, rules)
    attacked: list[DeclaredTarget] = []
    for place, target in aimed.items():
        facts = (picked or Picked()).about(target)
        own = [_in_range(order, facts) for order in orders if order.target == place]
        attacked.append(aiming.at(target, own, _changes_from(facts), typed, remembered=not weapons))
    check_attacks(sum(s.weapon.models * s.weapon.attacks.most for each in attacked for s in each.salvos), ())
    notes = aiming.notes
    calls = tuple(notes.calls.values())
    declaration = Declaration(
        edition=edition,
        attacker=with_calls(_remembering(attacker, aiming.uses, weapons, melee), calls),
        barrages=tuple(each.but(target=with_calls(each.target, calls)) for each in attacked),
        applied=tuple(filter(None, dict.fromkeys([*notes.applied, said.changes.strip()]))),
        not_applied=tuple(notes.not_applied()),
    )
    return Declared(declaration, tuple(aiming.uses), tuple(dict.fromkeys(notes.toggles)), calls)


def _standing(unit: Unit) -> Unit:
    if not unit.alive:
        raise Illegal(t("{unit} has no models left.", unit=unit.name), rules=["W40-DECLARE"])
    return unit


def _picked_orders(attacker: Unit, picked: Picked, melee: bool, edition: Edition) -> list[Order]:
    profiles = usable(_standing(attacker), melee=melee)
    orders = arm_picked(
        attacker, profiles, [each for each in profiles if each.title in picked.weapons], edition
    )
    if not orders:
        raise _unarmed(attacker, profiles)
    return orders


def _in_range(order: Order, facts: TargetFacts) -> Order:
    is_close = order.profile.title in facts.in_half_range and not order.in_half_range
    return replace(order, in_half_range=EVERY) if is_close else order


def _changes_from(facts: TargetFacts) -> list[Change]:
    toughness = [Change("toughness", amount=Amount(plus=facts.toughness))] if facts.toughness else []
    return [*changes_of(Circumstances(situation=facts.situation)), *toughness]


def _unarmed(attacker: Unit, profiles: Sequence[Profile]) -> Illegal:
    cause = t("That leaves {unit} with nothing to attack with. Name a weapon.", unit=attacker.name)
    return Illegal(cause, [f"weapons:{each.weapon}" for each in profiles[:1]], ["W40-DECLARE"])


def _orders(
    attacker: Unit, targets: Sequence[Unit], melee: bool, edition: Edition, typed: str, answers: Answers
) -> tuple[list[Order], str]:
    """The orders, and what was typed for them as it is to be remembered."""
    profiles = usable(_standing(attacker), melee=melee)
    if not profiles:
        if melee:
            raise Illegal(
                t("{unit} has no melee weapon.", unit=attacker.name), ["/w40k unit"], ["W40-DECLARE"]
            )
        raise Illegal(t("{unit} has no ranged weapon.", unit=attacker.name), ["/w40k fight"], ["W40-DECLARE"])
    text = typed or (attacker.last_fight if melee else attacker.last_shooting)
    said = read_orders(text, profiles, targets, answers, lenient=not typed)
    profiles, said = without_barred(profiles, said, targets, lenient=not typed)
    orders = arm(attacker, profiles, said, edition, lenient=not typed)
    if not orders and not typed:
        orders = arm(attacker, profiles, Orders(), edition, lenient=True)
    if not orders:
        raise _unarmed(attacker, profiles)
    return orders, write_orders(said, targets) if not is_usual(typed) else typed


def _typed_changes(
    attacker: Unit, changes: str, situation: str, picked: Picked | None, edition: Edition
) -> list[Change]:
    typed = [*read_changes(changes), *(Change("keyword", keyword=each) for each in read_situation(situation))]
    typed += changes_of(picked.circumstances) if picked else ()
    for limit in {change.limit for change in typed} - set(ANY_WEAPON):
        if not any(abbreviates(limit, profile.title) for profile in attacker.profiles):
            cause = t("{unit} has no weapon called {name}.", unit=attacker.name, name=Code(limit[:40]))
            raise Invalid(cause, ["changes:ranged: +1 to hit"])
    check_movement(change.keyword for change in typed if change.keyword)
    if edition.only_infantry_mind_heavy and attacker.keywords and not has_keyword(attacker, "Infantry"):
        typed.append(Change("keyword", keyword=_NOT_INFANTRY))
    return typed


def _remembering(attacker: Unit, uses: Sequence[Order], typed: str, melee: bool) -> Unit:
    once = (use for use in uses if weapon_of(use.profile).has(Key.ONE_SHOT))
    attacker = attacker.but(
        spent=(*attacker.spent, *(u.profile.weapon for u in once for _ in range(u.count)))
    )
    if not typed:
        return attacker
    typed = "" if is_usual(typed) else typed
    return attacker.but(last_fight=typed) if melee else attacker.but(last_shooting=typed)
