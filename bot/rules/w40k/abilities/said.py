"""What a player typed for an attack, with the abilities that it names set apart."""

from collections.abc import Iterable, Iterator

from bot.frozen import frozen
from bot.questions import Answers
from bot.rules.w40k.abilities.reckoning import abilities_about
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.abilities import clarified_situation
from bot.rules.w40k.input.ability_names import take_names
from bot.rules.w40k.input.changes import clarified_changes


@frozen
class Said:
    changes: str
    situation: str
    """These two are without the names, and can be read with no question."""
    switches: Switches
    names: tuple[str, ...]
    """As they were typed."""

    @classmethod
    def read(
        cls,
        changes: str,
        situation: str,
        attacker: Unit,
        targets: Iterable[Unit],
        battle: Battle,
        answers: Answers,
    ) -> "Said":
        names = list(_names(attacker, targets, battle)) if changes or situation else []
        (changes, first), (situation, second) = take_names(changes, names), take_names(situation, names)
        on, off = (tuple(each.name for each in first + second if each.is_on is so) for so in (True, False))
        return cls(
            clarified_changes(changes, answers, [each.title for each in attacker.profiles]),
            clarified_situation(situation, answers),
            Switches(on=on, off=off),
            tuple(each.typed for each in first + second),
        )


def _names(attacker: Unit, targets: Iterable[Unit], battle: Battle) -> Iterator[str]:
    for target in targets:
        yield from (held.name for held in abilities_about(attacker, target, battle))
        yield from (effect.name for effect in (*attacker.effects, *target.effects))
