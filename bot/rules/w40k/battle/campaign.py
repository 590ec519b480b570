"""An army between the battles of a campaign."""

from collections.abc import Collection, Iterator

from bot.lexicon.spelling import folded
from bot.rules.campaigning import Campaigning, RosterUnit, places_of, require_undeployed
from bot.rules.core import Context, Side
from bot.rules.records import Record
from bot.rules.w40k.army.leaders import detach
from bot.rules.w40k.battle.army_actions import in_edition, with_army, with_rules
from bot.rules.w40k.battle.demises import with_demises_lapsed
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.battle.upkeep import strength
from bot.rules.w40k.datasheets.units import Army, ArmyRules, Unit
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


def _names(unit: Unit) -> list[str]:
    """Its own, and its leaders'."""
    return [unit.name, *(part.name for part in unit.parts[1:])]


def _apart_from(unit: Unit, taken: Collection[str]) -> Iterator[Unit]:
    """What is left of a unit without the bodyguard or leaders whose folded names are `taken`."""
    if any(folded(name) in taken for name in _names(unit)):
        for name in _names(unit)[1:]:
            unit, leader = detach(unit, name)
            yield from _apart_from(leader, taken)
    if folded(unit.name) not in taken:
        yield unit


def _fielded(battle: Battle, side: Side, army: Veterans) -> list[str]:
    return [name for unit in battle.army(side) for name in _names(unit)]


def _take(battle: Battle, side: Side, army: Veterans) -> Veterans:
    fought = set(map(folded, _fielded(battle, side, army)))
    benched = (each for unit in army.units for each in _apart_from(unit, fought))
    units = (*map(_rested, battle.army(side)), *benched)
    return Veterans(units=units, rules=battle.army_rules[side]) if fought else army


def _put(battle: Battle, side: Side, army: Veterans) -> Battle:
    require_undeployed(side, has_units=bool(battle.army(side)))
    battle = battle.but(units=(*battle.units, *(unit.but(side=side) for unit in army.units)))
    return with_demises_lapsed(with_rules(battle, side, army.rules))


def _withdraw(battle: Battle, side: Side) -> Battle:
    return with_army(battle, side, ())


def _places(unit: Unit, name: str) -> list[int]:
    """Of the bodyguard's models, or of one leader's."""
    return [place for place, model in enumerate(unit.models) if (model.leader or unit.name) == name]


def _units(army: Veterans) -> tuple[RosterUnit, ...]:
    units = []
    for unit in army.units:
        for name in _names(unit):
            models = [unit.models[place] for place in _places(unit, name)]
            lost = tuple(place for place, model in enumerate(models) if not model.is_alive)
            units.append(RosterUnit(name, len(models), lost, None if name == unit.name else unit.name))
    return tuple(units)


def _only(army: Veterans, names: Collection[str]) -> Veterans:
    return army.but(units=tuple(unit for unit in army.units if unit.name in names))


def _with_losses(army: Veterans, name: str, lost: Collection[int]) -> Veterans:
    def changed(unit: Unit) -> Unit:
        models = list(unit.models)
        for number, place in enumerate(_places(unit, name)):
            models[place] = models[place].but(lost=models[place].wounds if number in lost else 0)
        return unit.but(models=tuple(models))

    return army.but(units=tuple(map(changed, army.units)))


def _recruit(army: Veterans, saved: Record, context: Context) -> Veterans:
    """A unit that the force already has stays as it is."""
    assert isinstance(saved, Army)
    known = {folded(unit.name) for unit in _units(army)}
    new = (each for unit in in_edition(saved.units, saved.edition) for each in _apart_from(unit, known))
    units = (*army.units, *(_rested(unit).but(deployed=True) for unit in new))
    return Veterans(units=units, rules=army.rules if army.units else saved.rules)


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


CAMPAIGNING = Campaigning(
    Veterans, _take, _put, _withdraw, _fielded, _units, _only, _with_losses, _reinforce, _summary, _recruit
)
