"""An ability's name among typed changes or situations: `Oath of Moment` is on, and `no Stealth` off."""

import re
from collections.abc import Iterable

from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.rules.w40k.input.abilities import keywords_in
from bot.rules.w40k.input.grammar import form


@frozen
class Named:
    name: str
    is_on: bool
    typed: str


def take_names(text: str, names: Iterable[str]) -> tuple[str, list[Named]]:
    """The rest of the text, and the names. One that is also a situation, as `stealth` is, stays that."""
    known, found = {_bare(name): name for name in names}, []

    def taken_out(phrase: re.Match[str]) -> str:
        whole = _bare(phrase[1])
        rest = form("^@without ").sub("", whole)
        if whole in known and not keywords_in(whole):
            found.append(Named(known[whole], True, phrase[1].strip()))
        elif rest != whole and rest in known:
            found.append(Named(known[rest], False, phrase[1].strip()))
        else:
            return phrase[0]
        return ""

    return re.sub(r"([^,;\n]+),?", taken_out, text).strip(",; "), found


def _bare(name: str) -> str:
    """Players leave out the `(Aura)` of a name, and its punctuation."""
    return " ".join(re.findall(r"\w+", re.sub(r"\([^()]*\)|'", "", comparable(name))))
