"""Which kinds of unit an unread ability is about, so that attacks between others need not name it."""

import re
from functools import lru_cache

from bot.rules.w40k.input.prose.table import MAX_TEXT, plain

_KEYWORD = r"[A-Z][A-Z'-]+(?: [A-Z][A-Z'-]+){0,5}"
_NOUN = re.compile(
    rf"(?<![\w'/-])(?P<keywords>{_KEYWORD}(?:(?:/| or | and ){_KEYWORD}){{0,9}}) (?:unit|model)s?\b"
    r"|(?i:\b(?:this|that|those|such a|the|its|attacking|destroyed) (?:unit|model)s?\b"
    r"|\bmodels? in (?:that|those|such a) units?\b|\bcontains \d+ or more models\b"
    r"|(?P<anyone>\b(?:unit|model)s?\b))"
)
_UNSURE = re.compile(r"(?i)\b(?:non-|excluding|not a\b|other than|does not have|without the)")


@lru_cache(maxsize=2048)
def units_named(text: str) -> tuple[str, ...]:
    """Their keywords. Empty unless every unit in the text is named by keyword or refers back to one."""
    if len(text) > MAX_TEXT or _UNSURE.search(text := plain(text)):
        return ()
    nouns = list(_NOUN.finditer(text))
    if any(each["anyone"] for each in nouns):
        return ()
    runs = (each["keywords"] for each in nouns if each["keywords"])
    return tuple(dict.fromkeys(name for run in runs for name in re.split("/| or | and ", run)))
