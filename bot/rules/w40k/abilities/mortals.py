"""Feel No Pain against mortal wounds that come from no attack, such as those of a Hazardous test."""

from bot.rules.core import Step
from bot.rules.w40k.abilities.conditions import Exchange
from bot.rules.w40k.abilities.reckoning import EffectsNoted, Notes, Reckoning
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.amounts import ZERO
from bot.rules.w40k.datasheets.effects import Fact
from bot.rules.w40k.datasheets.profiles import Weapon
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.sequence.allocation import fnp_against_mortals

_OF_AN_ATTACK = {Fact.MELEE, Fact.WEAPON, Fact.STRONGER, Fact.SITUATION}
_NO_PROFILE = Profile(weapon="", attacks="0", skill="N/A", strength=0)
_NO_WEAPON = Weapon(models=0, attacks=ZERO, skill=None, strength=0, ap=0, damage=ZERO)


def pain_rolls(unit: Unit, battle: Battle) -> tuple[list[int], list[Step]]:
    """What each model needs, and a step that names the abilities involved if there are any."""
    nobody = Unit(name="", models=(), side=1 - unit.side)
    reckoning, notes = Reckoning(nobody, unit, battle, Switches()), Notes()
    sources = [
        source
        for source in reckoning.sources
        if any(change.what == "fnp" for change in source.effect.changes)
        and _OF_AN_ATTACK.isdisjoint(each.fact for each in source.effect.conditions)
    ]
    exchange = Exchange(nobody, unit, _NO_PROFILE, _NO_WEAPON, 0, frozenset(), mortal=True)
    needs = list(map(fnp_against_mortals, unit.models))
    for source in reckoning.in_force(sources, exchange, notes):
        need = min(change.amount.plus for change in source.effect.changes if change.what == "fnp")
        notes.applied.append(source.name)
        for place in source.reaches(unit):
            needs[place] = min(needs[place], need)
    noted = EffectsNoted(applied=tuple(dict.fromkeys(notes.applied)), not_applied=tuple(notes.not_applied()))
    return needs, [noted] if noted.applied or noted.not_applied else []
