"""The kinds of unit that a text names by keyword, whether or not its effect is read."""

import re
from functools import lru_cache

from bot.frozen import frozen
from bot.rules.w40k.input.prose.table import MAX_TEXT, plain

_KEYWORD = r"[A-Z][A-Z'-]+(?: [A-Z][A-Z'-]+){0,5}"
_NOUN = re.compile(
    rf"(?<![\w'/-])(?P<keywords>{_KEYWORD}(?:(?:/| or | and ){_KEYWORD}){{0,9}}) (?:unit|model)s?\b"
    r"|(?i:\b(?:this|that|those|such a|the|its|attacking|destroyed) (?:unit|model)s?\b"
    r"|\bmodels? in (?:that|those|such a) units?\b|\bcontains \d+ or more models\b"
    r"|(?P<anyone>\b(?:unit|model)s?\b))"
)
_ANY_CASE = r"[A-Z][\w'-]+(?: (?:of (?:the )?)?[A-Z][\w'-]+){0,6}"
_KEYWORDS = rf"{_ANY_CASE}(?:(?:/|, | or | and ){_ANY_CASE}){{0,9}}"
_GIVEN = re.compile(
    rf"\b(?:gains?|ha(?:s|ve)) "
    rf"(?:the ({_KEYWORDS})(?: Faction)? keywords?|({_KEYWORD}) ?$)"
)
_ASKED = re.compile(r"(?i)\b(?:if|that|which|while|unless|not)\b.{0,200}\bha(?:s|ve)\b")
_TARGET = re.compile(
    rf"(?:One|That) (?:friendly |unengaged ){{0,2}}(?P<wanted>{_KEYWORDS}) (?:unit|model)s?(?:'s unit)?"
    rf"(?: from your army)?(?: \(excluding (?P<barred>{_KEYWORDS})(?: units| models)?\))?"
    r"(?: from your army)?(?P<hurt> that is below its Starting Strength)?(?P<rest>.*)"
)
_ANOTHER = re.compile(
    r"(?i)\b(?:or|and|and/or),? (?:one(?! or more)|up to|that|an?) (?!is\b|has\b|was\b)|^,? or\b|\binstead\b"
)
_UNSURE = re.compile(r"(?i)\b(?:non-|excluding|not a\b|other than|does not have|without the)")


@lru_cache(maxsize=2048)
def units_named(text: str) -> tuple[str, ...]:
    """Their keywords, so that other attacks need not name it.

    Empty unless every unit in the text is named by keyword or refers back to one.
    """
    if len(text) > MAX_TEXT or _UNSURE.search(text := plain(text)):
        return ()
    nouns = list(_NOUN.finditer(text))
    if any(each["anyone"] for each in nouns):
        return ()
    runs = (each["keywords"] for each in nouns if each["keywords"])
    return tuple(dict.fromkeys(name for run in runs for name in _apart(run)))


def _apart(keywords: str | None) -> tuple[str, ...]:
    return tuple(re.split("/|, | or | and ", keywords)) if keywords else ()


@lru_cache(maxsize=2048)
def keywords_given(text: str) -> tuple[str, ...]:
    """Not those that a clause only asks about."""
    clauses = re.split("[.:■¶]|, (?=[a-z])", plain(text[: 2 * MAX_TEXT]))
    found = (each for clause in clauses if not _ASKED.search(clause) for each in _GIVEN.finditer(clause))
    return tuple(name for each in found for name in _apart(each[1] or each[2]))


@frozen
class Target:
    """What a stratagem asks of its unit."""

    wanted: tuple[str, ...] = ()
    barred: tuple[str, ...] = ()
    is_hurt: bool = False
    """Whether it must be below its Starting Strength."""


@lru_cache(maxsize=512)
def target_of(text: str) -> Target:
    """It asks nothing if the text has a second unit, which may be the one that the player picks."""
    found = _TARGET.fullmatch(plain(text[:MAX_TEXT]))
    if not found or _ANOTHER.search(found["rest"]):
        return Target()
    return Target(_apart(found["wanted"]), _apart(found["barred"]), bool(found["hurt"]))
