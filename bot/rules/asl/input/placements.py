"""The units that `/asl place` names, and their hexes."""

import re
from collections.abc import Sequence

from bot.errors import Invalid
from bot.lexicon.names import Fit
from bot.lexicon.spelling import folded
from bot.questions import Answers, Choice, ask
from bot.rules.asl.input.shots import HEX
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import ask_hexes, hex_names, read_hexes
from bot.rules.hexes.input.units import namesake, unit_named
from bot.text import Code, join, t

MAX_AT_ONCE = 20
_NAME_AND_HEX = re.compile(f"(.{{1,24}}) ({HEX})")


def unit_names(typed: str) -> list[str]:
    names = [" ".join(name.split()) for name in re.split("[,;]", typed) if name.strip()]
    require_each_once(names)
    return names


def require_each_once(names: Sequence[str]) -> None:
    if not 0 < len(names) <= MAX_AT_ONCE or len(set(map(folded, names))) < len(names):
        cause = t("Name 1 to {limit} units, each once, with commas between.", limit=MAX_AT_ONCE)
        raise Invalid(cause, ["unit:Able, Baker hex:K5 K6"])


def placed_units(
    state: Scenario, side: Side, names: Sequence[str], hexes: str, answers: Answers
) -> list[Counter]:
    """A name that is only part of a unit's makes a new unit."""
    typed = hex_names(hexes)
    if not typed:
        return _with_new(state, side, {name: namesake(state, name, side, answers) for name in names}, answers)
    if len(typed) not in (1, len(names)):
        raise Invalid(t("Give one hex for them all, or one for each."), ["unit:Able, Baker hex:K5 K6"])
    places = read_hexes(state.map.layout, typed, answers) * (len(names) // len(typed))
    return [_at(state, side, name, place, answers) for name, place in zip(names, places, strict=True)]


def changed_units(state: Scenario, side: Side, names: Sequence[str], answers: Answers) -> list[Counter]:
    """With something to change and no hex, part of a name will do."""
    found = {name: unit_named(state, name, [side], answers, sure=Fit.STARTS) for name in names}
    return _with_new(state, side, found, answers)


def _at(state: Scenario, side: Side, name: str, place: Hex, answers: Answers) -> Counter:
    return (namesake(state, name, side, answers) or Counter(name=name, side=side, hex=place)).but(hex=place)


def _with_new(
    state: Scenario, side: Side, found: dict[str, Counter | None], answers: Answers
) -> list[Counter]:
    layout = state.map.layout
    new = [name for name, unit in found.items() if unit is None]
    split = _split(state, new, answers)
    whole = [name for name in new if name not in split]
    places = dict(zip(whole, ask_hexes(whole, layout, answers, [f"hex:{layout.example}"]), strict=True))
    places |= zip(split, read_hexes(layout, [typed for _, typed in split.values()], answers), strict=True)
    return [
        unit or _at(state, side, split[name][0] if name in split else name, places[name], answers)
        for name, unit in found.items()
    ]


def _split(state: Scenario, entries: Sequence[str], answers: Answers) -> dict[str, tuple[str, str]]:
    """`Able K5` as a name and a hex, if the player says so: `Sherman M4` may be a name."""
    matches = filter(None, map(_NAME_AND_HEX.fullmatch, entries))
    split = {each[0]: (each[1], each[2]) for each in matches if state.map.layout.is_hex_name(each[2])}
    if not split:
        return {}
    cause = t("Does {names} end in the unit's hex?", names=join(", ", map(Code, split)))
    options = {"hex": t("Yes, that is its hex"), "name": t("No, it is all a name")}
    return split if ask(answers, cause, Choice("split", t("Which one?"), options)) == "hex" else {}
