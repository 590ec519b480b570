"""A place within a hex, as players write it: `K5 level 1`, `K5 foxhole`, `K5 under the bridge`."""

from typing import Any

from bot.errors import Invalid
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.rules.asl.input.counter_words import tokens
from bot.rules.asl.pieces import Location
from bot.rules.hexes.layout import Layout
from bot.rules.hexes.maps import HexMap
from bot.text import t

_PLACES = Phrasebook("asl-sight.places")


def split_location(layout: Layout, typed: str) -> tuple[str, dict[str, Any]]:
    """The hex, and the fields of `Location` that follow it. Anything else is given back whole."""
    words = plain(typed).replace(",", " ").split()
    for count in range(1, min(len(words), 4)):
        name, rest = " ".join(words[:count]), " ".join(words[count:])
        if layout.is_hex_name(name) and (facts := _facts(rest)):
            return name, facts
    return typed, {}


def _facts(text: str) -> dict[str, Any]:
    if text in _PLACES:
        return {"floor": -1}
    read = [token.facts for token in tokens(text)]
    if not all(facts and set(facts) <= set(Location._fields) for facts in read):
        return {}
    return {name: value for facts in read for name, value in facts.items()}


def require_floor(board: HexMap, location: Location) -> None:
    """A typed map does not say how high its buildings are."""
    name = board.layout.name(location.hex)
    if location.floor < 0 and board.terrain_at(location.hex) != "bridge":
        raise Invalid(t("{hex} has no bridge.", hex=name))
    if board.artwork and location.floor > board.top_floor_at(location.hex):
        raise Invalid(t("{hex} has no level {n}.", hex=name, n=location.floor))
