"""Forms: regular expressions over `comparable` text, whose words come from `data/words/*/w40k.toml`.

In a form, `@cover` is any phrase with that meaning, in any language. `%save` is only its short form, `sv`.
"""

import re
from functools import cache, lru_cache

from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable
from bot.rules.w40k.datasheets.amounts import Amount

NOTATION = Phrasebook("w40k.notation")
WORDS = Phrasebook(
    *("w40k.abilities", "w40k.situations", "w40k.changes", "w40k.rerolls", "w40k.options", "w40k.orders"),
    *("w40k.characteristics", "w40k.notation", "w40k.abbreviations", "w40k.initials", "w40k.roll_initials"),
    *("w40k.names", "w40k.lists", "common.all", "common.and"),
)
UNIT_WORDS = Phrasebook("w40k.unit_words")
_UNIT_KEYWORDS = Phrasebook("w40k.unit_keywords")
AMOUNT = r"(?:[0-9]{0,2}@die[36](?: ?\+ ?[0-9]{1,3})?|[0-9]{1,6})"
_SPARE_SPACE, _WHOLE = re.compile("(?<![0-9]) | (?![0-9])"), re.compile("[0-9]{1,6}")
_ROLLED = "(?P<dice>[0-9]{0,2})@die(?P<sides>[36])"
_ROLLED_FORMS = (rf"{_ROLLED}(?:\+(?P<plus>[0-9]{{1,3}}))?", rf"(?P<plus>[0-9]{{1,3}})\+{_ROLLED}")


@cache
def form(written: str, short_forms: Phrasebook = NOTATION) -> re.Pattern[str]:
    """A meaning for which no language has a phrase matches nothing."""

    def phrases(named: re.Match[str]) -> str:
        book = WORDS if named[1] == "@" else short_forms
        return book.pattern(named[2]) if named[2] in book.meanings else "(?!)"

    return re.compile(re.sub("([@%])([a-z_]+)", phrases, written))


def leading(written: str, text: str) -> re.Match[str] | None:
    """The form at the start of `text`, ending where a word does."""
    return form(f"(?:{written})(?= |$)").match(text)


def value_of(match: re.Match[str]) -> str:
    """Of a form with one group in each of its alternatives."""
    return next(filter(None, match.groups()))


@lru_cache(maxsize=1024)
def unit_keyword(typed: str) -> str:
    """In English and lower case. One that is not known stays as it is."""
    return _UNIT_KEYWORDS.translated(comparable(typed)).replace("_", " ")


def known_unit_keywords(typed: str) -> tuple[str, ...]:
    """Those of `MONSTER/VEHICLE`, in English. None, unless every one is known."""
    found = tuple(unit_keyword(each.strip()) for each in typed.split("/"))
    return found if all(each.replace(" ", "_") in _UNIT_KEYWORDS.meanings for each in found) else ()


def without_article(typed: str) -> str:
    """Or the `a` of `a rhino` would be short for Anathema."""
    return form(r"^@article ").sub("", comparable(typed))


@lru_cache(256)
def read_amount(typed: str) -> Amount:
    """`2`, `D6+2` or `2W6`. Raises ValueError, since only the caller knows which option to name."""
    text = _SPARE_SPACE.sub("", comparable(typed))
    if _WHOLE.fullmatch(text):
        return Amount(plus=int(text))
    for each in _ROLLED_FORMS:
        if match := form(each).fullmatch(text):
            return Amount(
                dice=int(match["dice"] or 1), sides=int(match["sides"]), plus=int(match["plus"] or 0)
            )
    raise ValueError(typed)
