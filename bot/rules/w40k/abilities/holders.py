"""Which abilities a unit has, and which of its models hold each."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.lexicon.spelling import comparable
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.effects import Ability, Call, Effect
from bot.rules.w40k.datasheets.units import NamedEffect, Unit
from bot.rules.w40k.input.mentions import is_any_of, keywords_of
from bot.rules.w40k.input.prose import effects_of
from bot.rules.w40k.input.prose.named_units import units_named
from bot.rules.w40k.input.prose.table import MAX_TEXT, plain

ARMY_WIDE = ("army", "detachment")


@dataclass(eq=False)
class Held:
    ability: Ability
    unit: Unit

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def effects(self) -> tuple[Effect, ...]:
        """One of several that another ability selects from waits to be called for."""
        effects = effects_of(self.ability)
        if not self.ability.option_of or self.ability.is_players:
            return effects
        return tuple(each.but(call=each.call or Call(words=self.ability.option_of)) for each in effects)

    @property
    def bearers(self) -> frozenset[int]:
        """The places of the living models that hold it. With none, it has ended (W40-E26)."""
        ability, models = self.ability, self.unit.models
        places = [at for at, model in enumerate(models) if model.leader == ability.leader]
        if ability.kind in (*ARMY_WIDE, "stratagem") and not ability.leader:
            places = list(range(len(models)))
        borne = [at for at in places if ability.name in models[at].wargear]
        if borne and any(each.call and each.call.is_per_token for each in self.effects):
            borne = places  # A token does not die with the model that a list hung it on.
        return frozenset(at for at in borne or places if models[at].is_alive)

    @property
    def owner(self) -> str | None:
        """Whose marks and uses are its own: the unit's, or with None the whole army's."""
        return None if self.ability.kind in ARMY_WIDE else self.unit.name


def held_by(unit: Unit, battle: Battle) -> list[Held]:
    """Its own, and those of its army. A worded ability stands in for a bare name."""
    found = [*_army_rules(unit, battle), *unit.printed, *bare_names(unit)]
    worded = {comparable(each.name) for each in found if each.text or each.effects}
    unique: dict[tuple[str, str | None, str], Ability] = {}
    for each in found:
        if each.text or each.effects or comparable(each.name) not in worded or each.kind == "core":
            unique.setdefault((comparable(each.name), each.leader, each.text), each)
    return [Held(ability, unit) for ability in unique.values()]


def changes_charge(held: Held) -> bool:
    """Whether its wording speaks of a Charge roll that may be this unit's. The players apply those."""
    text, unit = held.ability.text, held.unit
    if not held.bearers or "charge roll" not in plain(text[:MAX_TEXT]).lower():
        return False
    names = units_named(text) if held.owner is None and unit.keywords else ()
    return not names or is_any_of(names, keywords_of(unit))


def _names(unit: Unit) -> set[str]:
    return {comparable(name) for name in (*unit.abilities, *(each.name for each in unit.printed))}


def _army_rules(unit: Unit, battle: Battle) -> Iterator[Ability]:
    """An army rule that datasheets list is not for the allies whose datasheets do not."""
    rules = battle.army_rules[unit.side].abilities if unit.deployed else ()
    listed = set().union(*map(_names, battle.army(unit.side))) if rules else set()
    for rule in rules:
        if comparable(rule.name) in _names(unit) or comparable(rule.name) not in listed:
            yield rule


def bare_names(unit: Unit) -> Iterator[Ability]:
    """A typed unit has names alone, as has one saved before wordings were kept."""
    printed = {comparable(each.name) for each in unit.printed}
    parts = [(part.name if at else None, part.abilities) for at, part in enumerate(unit.parts)]
    for leader, names in parts or [(None, unit.abilities)]:
        yield from (Ability(name=name, leader=leader) for name in names if comparable(name) not in printed)


def lasting_effects(unit: Unit) -> Iterator[NamedEffect]:
    """One that a leader brought, or that is named for his ability, ends when he is slain (W40-E26)."""
    living = {model.leader for model in unit.alive}
    for effect in unit.effects:
        sources = {
            part.name if at else None
            for at, part in enumerate(unit.parts)
            if comparable(effect.name) in map(comparable, part.abilities)
        }
        if living & ({effect.leader} if effect.leader else sources or living):
            yield effect
