"""An army between the battles of a campaign."""

from bot.rules.campaigning import Campaigning, places_of, require_undeployed
from bot.rules.core import Side
from bot.rules.records import Record
from bot.rules.w40k.battle.army_actions import with_rules
from bot.rules.w40k.battle.demises import with_demises_lapsed
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.battle.upkeep import strength
from bot.rules.w40k.datasheets.units import ArmyRules, Unit
from bot.text import Words


class Veterans(Record):
    kind = "w40k.veterans"

    units: tuple[Unit, ...] = ()
    rules: ArmyRules = ArmyRules()


def _rested(unit: Unit) -> Unit:
    """The slain stay slain, and the wounded recover."""
    models = (model.but(lost=0 if model.is_alive else model.lost, picked_in="") for model in unit.models)
    printed = tuple(each for each in unit.printed if each.kind != "stratagem")
    unit = unit.but(printed=printed, marks=(), uses=())
    return unit.but(models=tuple(models), effects=(), spent=(), battle_shocked=False, slain_this_turn=0)


def _take(battle: Battle, side: Side, brought: Veterans) -> Veterans:
    units = tuple(map(_rested, battle.army(side)))
    return Veterans(units=units, rules=battle.army_rules[side]) if units else brought


def _put(battle: Battle, side: Side, army: Veterans) -> Battle:
    require_undeployed(side, has_units=bool(battle.army(side)))
    battle = battle.but(units=(*battle.units, *(unit.but(side=side) for unit in army.units)))
    return with_demises_lapsed(with_rules(battle, side, army.rules))


def _reinforce(army: Veterans, unit: str | None, count: int | None) -> tuple[Veterans, int]:
    units, restored = list(army.units), 0
    for place in places_of(unit, [each.name for each in units]):
        models = list(units[place].models)
        for number, model in enumerate(models):
            if not model.is_alive and restored != count:
                models[number] = model.but(lost=0)
                restored += 1
        units[place] = units[place].but(models=tuple(models))
    return army.but(units=tuple(units)), restored


def _summary(army: Veterans) -> tuple[tuple[str, Words], ...]:
    return tuple((unit.name, strength(unit)) for unit in army.units)


CAMPAIGNING = Campaigning(Veterans, _take, _put, _reinforce, _summary)
