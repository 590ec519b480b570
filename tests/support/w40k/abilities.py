"""Units with invented abilities. A trooper fires one BS 3+ shot, S4 AP0 D2, at T4 with a 4+ save."""

from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat.declaration import Picked, plan_group
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.units import read_unit

GUNS = 'Rifle 24" A1 3+ S4 AP0 D2; Knife melee A1 3+ S4 AP0 D2'


def ability(text="", name="Knack", **fields):
    return Ability(name=name, text=text, **fields)


def squad(
    *abilities, name="Squad", side=0, size=5, weapons=GUNS, keywords="Infantry", figures="T4 4+ W2 Ld7"
):
    unit = read_unit(f"{name} = {size}x Trooper {figures}; {weapons}; keywords: {keywords}")
    return unit.but(printed=printed(abilities), side=side, edition=11, deployed=True)


def mob(*abilities, **fields):
    return squad(*abilities, **{"name": "Mob", "side": 1} | fields)


def printed(abilities):
    return tuple(ability(each) if isinstance(each, str) else each for each in abilities)


def led(unit, *abilities, keywords="Infantry, Character", **fields):
    chief = read_unit(f'Chief = Chief T4 4+ W4 Ld6; Carbine 18" A1 3+ S4 AP0 D2; keywords: {keywords}')
    return attach(unit, chief.but(printed=printed(abilities), **fields))


def slain(unit, *places):
    models = (each.but(lost=each.wounds) if at in places else each for at, each in enumerate(unit.models))
    return unit.but(models=tuple(models))


def declared(unit, target, *others, on=(), off=(), edition=11, melee=False, battle=None, **said):
    battle = battle or Battle(units=(unit, target, *others))
    enemies = [target, *(each for each in others if each.side == target.side)]
    picked = Picked(switches=Switches(on=tuple(on), off=tuple(off)))
    return declare(unit, enemies, melee=melee, edition=edition, picked=picked, battle=battle, **said)


def plans(result, model=0, target=0):
    """The plan of each weapon group, against the model in that place."""
    declaration = result.declaration
    at = declaration.barrages[target]
    return [
        plan_group(at, group, at.changed.models[model], EDITIONS[declaration.edition]) for group in at.salvos
    ]


def hits(result, **where):
    """How many models need each score to hit."""
    needs = {}
    for plan in plans(result, **where):
        needs[plan.hit.need] = needs.get(plan.hit.need, 0) + plan.count.models
    return needs


def named(result):
    return result.declaration.applied, result.declaration.not_applied
