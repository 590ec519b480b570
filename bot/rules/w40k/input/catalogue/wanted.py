"""A unit as a player names it: `Orks/20 Boyz + Warboss`."""

import re
import string

from bot.frozen import frozen
from bot.lexicon.spelling import comparable
from bot.rules.w40k.input.grammar import form, without_article

MAX_LEADERS = 3
_SIZED = (
    re.compile(r"(?P<size>[0-9]{1,4})(?: ?x)? (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) (?:x ?|\()?(?P<size>[0-9]{1,4})\)?"),
)


@frozen
class Wanted:
    name: str
    faction: str = ""
    size: int | None = None

    def __str__(self) -> str:
        name = "/".join(filter(None, (self.faction, self.name)))
        return string.capwords(f"{self.size or ''} {name}")


def read_wanted(typed: str) -> list[Wanted]:
    """The unit, and then its leaders."""
    parts = form(r"\+|\b@led_by\b").split(comparable(typed), MAX_LEADERS)
    return [_one(without_article(part)) for part in parts]


def _one(typed: str) -> Wanted:
    size, typed = _sized(typed)
    faction, _, name = typed.rpartition("/")
    if " · " in name:  # As autocomplete labels it.
        name, _, faction = name.partition(" · ")
    inner_size, name = _sized(name.strip())
    return Wanted(name, faction.strip(), inner_size if size is None else size)


def _sized(typed: str) -> tuple[int | None, str]:
    found = next(filter(None, (each.fullmatch(typed) for each in _SIZED)), None)
    return (int(found["size"]), found["name"]) if found else (None, typed)
