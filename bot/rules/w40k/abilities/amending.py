"""A player's own word on an ability: switched off, or given an effect. It holds for the whole army."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from bot.errors import Invalid
from bot.lexicon.spelling import comparable
from bot.rules.records import Value
from bot.rules.w40k.abilities.holders import bare_names
from bot.rules.w40k.datasheets.changes import Change
from bot.rules.w40k.datasheets.effects import Ability, Beneficiary, Condition, Effect, Fact
from bot.rules.w40k.datasheets.units import Army, ArmyRules, Unit
from bot.rules.w40k.input.changes import read_changes
from bot.rules.w40k.input.names import abbreviates, quoted
from bot.text import t

Helps = Literal["model", "unit", "friends"]


class AbilityAmendment(Value):
    name: str
    is_off: bool = False
    effects: tuple[Effect, ...] | None = None
    """None leaves them as they are."""

    def _is_of(self, ability: Ability) -> bool:
        return comparable(ability.name) == comparable(self.name)

    def _amended(self, abilities: Iterable[Ability]) -> tuple[Ability, ...]:
        changes: dict[str, object] = {"is_off": self.is_off}
        if self.effects is not None:
            changes |= {"effects": self.effects, "is_players": True}
        return tuple(each.but(**changes) if self._is_of(each) else each for each in abilities)

    def of_unit(self, unit: Unit) -> Unit:
        return unit.but(printed=self._amended([*unit.printed, *filter(self._is_of, bare_names(unit))]))

    def of_rules(self, rules: ArmyRules) -> ArmyRules:
        return rules.but(abilities=self._amended(rules.abilities))

    def of_army(self, army: Army) -> Army:
        return army.but(units=tuple(map(self.of_unit, army.units)), rules=self.of_rules(army.rules))


def typed_effects(changes: str, helps: Helps, unit: Unit, *, always: bool) -> tuple[Effect, ...]:
    """The bot cannot measure, so an effect on other units always waits for a tick."""
    told = () if always and helps != "friends" else (Condition(fact=Fact.TOLD),)
    return tuple(
        Effect(
            beneficiary=Beneficiary(helps),
            defending=change.defending,
            changes=(replace(change, limit="", defending=False),),
            conditions=(*_limits(change, unit), *told),
        )
        for change in read_changes(changes)
    )


def _limits(change: Change, unit: Unit) -> tuple[Condition, ...]:
    if change.limit in ("melee", "ranged"):
        return (Condition(fact=Fact.MELEE, negated=change.limit == "ranged"),)
    if not change.limit:
        return ()
    if not (names := tuple(each.weapon for each in unit.profiles if abbreviates(change.limit, each.title))):
        cause = t("{unit} has no weapon called {name}.", unit=unit.name, name=quoted(change.limit))
        raise Invalid(cause, ["changes:ranged: +1 to hit"])
    return (Condition(fact=Fact.WEAPON, names=names),)


def with_kept_effects(army: Army, earlier: Iterable[Army]) -> Army:
    """A new list gets the effects that its player gave the same abilities in their other armies."""
    for each in earlier:
        abilities = [*each.rules.abilities, *(one for unit in each.units for one in unit.printed)]
        for ability in {one.name: one for one in abilities if one.is_players}.values():
            army = AbilityAmendment(name=ability.name, effects=ability.effects).of_army(army)
    return army
