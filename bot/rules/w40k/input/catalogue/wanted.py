"""A unit as a player names it: `Orks/20 Boyz + Warboss`."""

import re

from bot.frozen import frozen
from bot.lexicon.spelling import plain
from bot.rules.w40k.input.grammar import form

MAX_LEADERS = 3
_SIZED = (
    re.compile(r"(?P<size>[0-9]{1,4})(?: ?[xX])? (?P<name>.+)"),
    re.compile(r"(?P<name>.+?) (?:[xX] ?|\()?(?P<size>[0-9]{1,4})\)?"),
)


@frozen
class Wanted:
    name: str
    faction: str = ""
    size: int | None = None


def read_wanted(typed: str) -> list[Wanted]:
    """The unit, and then its leaders."""
    parts = form(r"(?i)\+|\b%led_by\b").split(" ".join(plain(typed).split()), MAX_LEADERS)
    return [_one(part.strip()) for part in parts]


def _one(typed: str) -> Wanted:
    size, typed = _sized(typed)
    faction, _, name = typed.rpartition("/")
    inner_size, name = _sized(name.strip())
    return Wanted(name, faction.strip(), inner_size if size is None else size)


def _sized(typed: str) -> tuple[int | None, str]:
    found = next(filter(None, (each.fullmatch(typed) for each in _SIZED)), None)
    return (int(found["size"]), found["name"]) if found else (None, typed)
