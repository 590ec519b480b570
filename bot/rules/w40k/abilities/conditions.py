"""Whether an effect's conditions hold for one weapon's attacks on one target (W40-E20, W40-E21)."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.rules.w40k.abilities.holders import Held
from bot.rules.w40k.battle.morale import is_below_half_strength
from bot.rules.w40k.battle.state import Battle, Deed
from bot.rules.w40k.datasheets.effects import Condition, Effect, Fact
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Weapon
from bot.rules.w40k.datasheets.units import Profile, Unit, is_below_starting_strength
from bot.rules.w40k.input.mentions import (
    has_ability,
    is_any_of,
    is_called,
    keywords_of,
    leaders_of,
    possible_keywords,
)

Truth = bool | None
"""None is for the players to say."""


@dataclass(eq=False)
class Exchange:
    """One weapon's attacks on one target."""

    attacker: Unit
    target: Unit
    profile: Profile
    weapon: Weapon
    toughness: int
    situation: frozenset[Key]
    mortal: bool = False


@frozen
class Case:
    condition: Condition
    held: Held
    exchange: Exchange
    battle: Battle

    @property
    def subject(self) -> Unit:
        units = {"holder": self.held.unit, "attacker": self.exchange.attacker, "target": self.exchange.target}
        return units[self.condition.of]


def holds(condition: Condition, held: Held, exchange: Exchange, battle: Battle) -> Truth:
    truth = _TESTS[condition.fact](Case(condition, held, exchange, battle))
    return None if truth is None else truth != condition.negated


def is_same(one: Unit, other: Unit) -> bool:
    return (one.side, one.name, one.deployed) == (other.side, other.name, other.deployed)


def may_select(held: Held, effect: Effect, unit: Unit) -> bool:
    """Whether the unit is all that the effect asks of the one it marks."""
    selection = effect.selection
    if not selection or selection.enemy == (unit.side == held.unit.side):
        return False
    if (selection.is_shocked and not unit.battle_shocked) or (
        selection.is_other and is_same(unit, held.unit)
    ):
        return False
    roles = {each.of for each in effect.conditions if each.fact is Fact.MARKED}
    wanted = (each for each in effect.conditions if each.fact is Fact.KEYWORD and each.of in roles)
    return not unit.keywords or all(
        is_any_of(each.names, keywords_of(unit)) != each.negated for each in wanted
    )


def _keyword(case: Case) -> Truth:
    """A typed unit may have no keywords at all, and so says nothing either way."""
    unit, names = case.subject, case.condition.names
    if is_any_of(names, keywords_of(unit)):
        return True
    # Whether a rule has given it the keyword is for the players to say.
    is_open = not unit.keywords or is_any_of(
        names, possible_keywords(unit, case.battle.army_rules[unit.side])
    )
    return None if is_open else False


def _leading(case: Case) -> Truth:
    """He keeps his place in the unit when his bodyguards die (W40-E28)."""
    held = case.held
    return held.ability.leader is not None or (held.owner is None and bool(held.unit.parts))


def _contains(case: Case) -> Truth:
    """A unit that never had a model of that name may only have had it listed under another."""
    unit, names = case.subject, case.condition.names
    found = [model for model in unit.models if is_any_of(names, [model.name])]
    return any(model.is_alive for model in found) if found else bool(leaders_of(unit, names)) or None


def _called(case: Case) -> Truth:
    """With no call on record, the army's rules may be unknown, so the players must say."""
    names = set(map(comparable, case.condition.names))
    uses = [use for use in case.held.unit.uses if comparable(use.ability) in names]
    return any(use.lasts for use in uses) if uses else None


def _wounds_at_most(case: Case) -> Truth:
    """Of the model that holds it (W40-E29)."""
    unit = case.subject
    models = [unit.models[at] for at in case.held.bearers] if is_same(unit, case.held.unit) else unit.alive
    return any(model.wounds - model.lost <= case.condition.number for model in models)


def _melee_weapons_at_least(case: Case) -> Truth:
    unit = case.held.unit
    melee = {profile.weapon for profile in unit.profiles if profile.melee}
    counts = (sum(name in melee for name in unit.models[at].weapons) for at in case.held.bearers)
    return any(count >= case.condition.number for count in counts)


def _marked(case: Case) -> Truth:
    """Outside a game nothing is marked, so the players must say."""
    held, unit, names = case.held, case.subject, case.condition.names
    if not (unit.deployed and held.unit.deployed):
        return None
    return any(
        comparable(mark.ability) in map(comparable, names or (held.name,))
        and mark.side == held.unit.side
        and (bool(names) or mark.holder == held.owner)
        for mark in unit.marks
    )


def _situation(case: Case) -> Truth:
    """Only Overwatch is known not to be so when it is not given."""
    keys = set(map(Key, case.condition.names))
    return bool(keys & case.exchange.situation) or (False if keys == {Key.OVERWATCH} else None)


def _did(case: Case, *deeds: Deed) -> Truth:
    """Players need not record a move, so the lack of a record says nothing."""
    unit = case.subject
    return (unit.deployed and bool(set(deeds) & set(case.battle.deeds(unit)))) or None


def _disembarked(case: Case) -> Truth:
    unit, holder = case.subject, case.held.unit
    if is_same(unit, holder):
        return False
    left = case.battle.transport_left(unit) if unit.deployed else None
    return None if left is None else left == holder.name


def _carries(case: Case) -> Truth:
    unit = case.held.unit
    aboard = case.battle.passengers(unit) if unit.deployed else ()
    return any(is_any_of(case.condition.names, keywords_of(each)) for each in aboard) if aboard else None


def _army_has(case: Case) -> Truth:
    unit = case.held.unit
    army = case.battle.army(unit.side) if unit.deployed else (unit,)
    return any(is_any_of(case.condition.names, each.keywords) for each in army)


def _either(case: Case) -> Truth:
    truths = {holds(each, case.held, case.exchange, case.battle) for each in case.condition.either}
    return True in truths or (None if None in truths else False)


def _told(case: Case) -> Truth:
    """A model is always within range of its own aura."""
    is_aura = case.condition.number > 0 and case.condition.of != "holder"
    return True if is_aura and is_same(case.subject, case.held.unit) else None


_TESTS: dict[Fact, Callable[[Case], Truth]] = {
    Fact.MELEE: lambda case: case.exchange.profile.melee,
    Fact.WEAPON: lambda case: is_called(case.exchange.profile, case.condition.names, case.exchange.attacker),
    Fact.WEAPON_HAS: lambda case: has_ability(case.exchange.weapon, case.condition.names),
    Fact.MORTAL: lambda case: case.exchange.mortal,
    Fact.STRONGER: lambda case: (
        case.exchange.weapon.strength - case.exchange.toughness >= case.condition.number
    ),
    Fact.KEYWORD: _keyword,
    Fact.LEADING: _leading,
    Fact.LED: lambda case: bool(leaders_of(case.subject, case.condition.names)),
    Fact.CONTAINS: _contains,
    Fact.CALLED: _called,
    Fact.BELOW_STARTING_STRENGTH: lambda case: is_below_starting_strength(case.subject),
    Fact.BELOW_HALF_STRENGTH: lambda case: is_below_half_strength(case.subject),
    Fact.WOUNDS_AT_MOST: _wounds_at_most,
    Fact.MODELS_AT_LEAST: lambda case: len(case.subject.alive) >= case.condition.number,
    Fact.MELEE_WEAPONS_AT_LEAST: _melee_weapons_at_least,
    Fact.SHOCKED: lambda case: case.subject.battle_shocked,
    Fact.MARKED: _marked,
    Fact.SITUATION: _situation,
    Fact.SET_UP: lambda case: _did(case, "arrived", "disembarked"),
    Fact.LEFT_TRANSPORT: lambda case: _did(case, "disembarked"),
    Fact.ARRIVED: lambda case: _did(case, "arrived"),
    Fact.CARRIES: _carries,
    Fact.ARMY_HAS: _army_has,
    Fact.DISEMBARKED: _disembarked,
    Fact.EITHER: _either,
    Fact.TOLD: _told,
}
