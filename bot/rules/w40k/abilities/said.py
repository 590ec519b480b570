"""An ability's name among typed changes or situations: `Oath of Moment` switches it on, `no Stealth` off."""

import re
from collections.abc import Iterable

from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.questions import Answers
from bot.rules.w40k.abilities.reckoning import abilities_about
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.abilities import clarified_situation, keywords_in
from bot.rules.w40k.input.changes import clarified_changes
from bot.rules.w40k.input.grammar import form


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
        known = _names(attacker, targets, battle) if changes.strip() or situation.strip() else {}
        on, off, typed = [], [], []

        def taken_out(phrase: re.Match[str]) -> str:
            whole = _bare(phrase[1])
            rest = form("^@without ").sub("", whole)
            if whole in known and not keywords_in(whole):
                on.append(known[whole])
            elif rest != whole and rest in known:
                off.append(known[rest])
            else:
                return phrase[0]
            typed.append(phrase[1].strip())
            return ""

        changes, situation = (
            re.sub(r"([^,;\n]+),?", taken_out, each).strip(",; ") for each in (changes, situation)
        )
        return cls(
            clarified_changes(changes, answers, [each.title for each in attacker.profiles]),
            clarified_situation(situation, answers),
            Switches(on=tuple(on), off=tuple(off)),
            tuple(typed),
        )


def _bare(name: str) -> str:
    """Players leave out the `(Aura)` of a name, and its punctuation."""
    return " ".join(re.findall(r"\w+", re.sub(r"\(.*\)|'", "", comparable(name))))


def _names(attacker: Unit, targets: Iterable[Unit], battle: Battle) -> dict[str, str]:
    names: list[str] = []
    for target in targets:
        names += (held.name for held in abilities_about(attacker, target, battle))
        names += (effect.name for effect in (*attacker.effects, *target.effects))
    return {_bare(name): name for name in names}
