"""Which dead models still owe a roll for Deadly Demise. It is read from the units, whatever killed them."""

from collections import Counter
from collections.abc import Iterator

from bot.frozen import frozen
from bot.rules.core import Context, Side
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.upkeep_text import is_deadly_demise


@frozen
class Wreck:
    """A dead model with Deadly Demise."""

    unit: Unit
    datasheet: str
    """The unit's name, or its leader's."""
    ability: str

    @property
    def key(self) -> tuple[Side, str]:
        return self.unit.side, self.datasheet


def demise_of(unit: Unit, leader: str | None) -> str | None:
    """The ability's name, if that leader has it, or with None the rest of the unit."""
    printed = [each for each in unit.printed if each.leader == leader and is_deadly_demise(each.name)]
    if printed:
        return next((each.name for each in printed if not each.is_off), None)
    parts = [part for part in unit.parts[1:] if part.name == leader] if leader else unit.parts[:1]
    return next(filter(is_deadly_demise, parts[0].abilities if parts else unit.abilities), None)


def wrecks(battle: Battle) -> Iterator[Wreck]:
    for unit in battle.units:
        dead = Counter(model.leader for model in unit.models if not model.is_alive)
        for leader, count in dead.items():
            if ability := demise_of(unit, leader):
                yield from [Wreck(unit, leader or unit.name, ability)] * count


def owed_demises(battle: Battle, context: Context) -> Iterator[Wreck]:
    settled = Counter(battle.demised)
    for wreck in wrecks(battle):
        settled[wreck.key] -= 1
        if settled[wreck.key] < 0 and battle.edition(wreck.unit.side, context).has_deadly_demise:
            yield wreck


def with_demises_lapsed(battle: Battle) -> Battle:
    return battle.but(demised=tuple(wreck.key for wreck in wrecks(battle)))


def without_the_revived(battle: Battle) -> Battle:
    """A model that is brought back owes the roll again when it next dies."""
    still_dead = Counter(battle.demised) & Counter(wreck.key for wreck in wrecks(battle))
    return battle.but(demised=tuple(still_dead.elements()))
