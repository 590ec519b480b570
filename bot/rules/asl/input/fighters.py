"""One side of a close combat that has no map: its counters, or its bare firepower."""

import re
from collections.abc import Iterator
from itertools import count

from bot.errors import Invalid
from bot.lexicon.spelling import plain
from bot.rules.asl.input.counter_lists import Written, read_counters
from bot.rules.asl.input.counter_words import tokens
from bot.rules.asl.pieces import Counter
from bot.rules.core import Side
from bot.rules.hexes.board import MAX_NAME
from bot.rules.hexes.grid import Hex
from bot.text import Code, t

NOWHERE = Hex(0, 0)
MAX_FIGHTERS = 12
_BARE = re.compile(r"([1-9][0-9]?)(?: ?FP)?(?: (.+))?", re.I)
_EXAMPLES = ("attack:4-6-7 9-1 defend:4-4-7", "attack:7 defend:4")


def bare_firepower(typed: str, side: Side) -> Counter | None:
    """Such as `7` or `4 concealed`."""
    found = _BARE.fullmatch(plain(typed).strip())
    states = list(tokens(found[2] or "")) if found else []
    if not found or any(token.kind != "state" for token in states):
        return None
    facts = {name: value for token in states for name, value in token.facts.items()}
    return _counter(f"{found[1]} FP", side, facts | {"firepower": int(found[1])})


def read_fighters(typed: str, side: Side) -> list[Counter]:
    """Support weapons are left out, as they add nothing (ASL-I03)."""
    if bare := bare_firepower(typed, side):
        return [bare]
    units: dict[str, Counter] = {}
    for written in read_counters(typed, lambda name: False, with_hexes=False):
        for unit in _infantry(written, side):
            name = next(each for each in _names(unit.name) if each not in units)
            units[name] = unit.but(name=name)
            if len(units) > MAX_FIGHTERS:
                raise Invalid(t("A side can have {limit} units at most.", limit=MAX_FIGHTERS))
    if not units:
        raise _unread(typed)
    return list(units.values())


def _infantry(written: Written, side: Side) -> list[Counter]:
    if written.facts.get("type") == "weapon":
        return []
    unit = _counter(written.name, side, written.facts)
    has_figures = {"hero": True, "leader": unit.leadership is not None}.get(unit.type, bool(unit.firepower))
    if not (unit.is_infantry and has_figures):
        raise _unread(written.name)
    return [unit] * (written.count or 1)


def _counter(name: str, side: Side, facts: dict[str, object]) -> Counter:
    known = {key: value for key, value in facts.items() if key in Counter.model_fields and key != "floor"}
    return Counter.model_validate(known | {"name": name[: MAX_NAME - 5], "side": side, "hex": NOWHERE})


def _names(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def _unread(typed: str) -> Invalid:
    cause = t(
        "Give infantry by its figures, or a total firepower. I cannot use {typed}.", typed=Code(typed[:50])
    )
    return Invalid(cause, _EXAMPLES)
