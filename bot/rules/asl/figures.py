"""Figures that a rule needs and nobody has given yet. Each is asked for once, and kept."""

from collections.abc import Iterable
from typing import Any, Literal

from bot.lexicon.common import number_question
from bot.questions import Answers, Choice, Question, ask_all
from bot.rules.asl.nations import NATIONS, Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side
from bot.text import Words, join, t

Figure = Literal["firepower", "range", "morale", "broken_morale", "leadership", "rof", "repair"]
ArmyFact = Literal["nation", "elr", "san"]

_OF_A_WEAPON = ("rof", "repair")
_NUMBERS: dict[Figure | ArmyFact, tuple[Words, int, int]] = {
    "firepower": (t("firepower"), 0, 36),
    "range": (t("normal range"), 0, 40),
    "morale": (t("morale"), 1, 10),
    "broken_morale": (t("broken-side morale"), 1, 10),
    "leadership": (t("leadership"), -3, 3),
    "rof": ("ROF", 0, 3),
    "repair": (t("repair number"), 0, 5),
    "elr": ("ELR", 0, 5),
    "san": ("SAN", 0, 7),
}


def with_figures(
    state: Scenario,
    answers: Answers,
    units: Iterable[tuple[Counter, Figure]] = (),
    armies: Iterable[tuple[Side, ArmyFact]] = (),
) -> Scenario:
    """Asks for all that are missing in one go, so call it before any die is drawn."""
    of_units = {_key(unit, figure): (unit, figure) for unit, figure in units if _lacks(unit, figure)}
    of_armies = {
        f"{side} {fact}": (side, fact) for side, fact in armies if getattr(state.armies[side], fact) is None
    }
    questions = [_question(key, unit.name, figure) for key, (unit, figure) in of_units.items()]
    questions += (_question(key, t("Side {n}", n=side + 1), fact) for key, (side, fact) in of_armies.items())
    given = ask_all(answers, t("Umpire needs these figures once, and will keep them."), questions)
    for key, (unit, figure) in of_units.items():
        state = state.with_unit(_with(state.unit(unit.side, unit.name) or unit, figure, given[key]))
    for key, (side, fact) in of_armies.items():
        value = Nation(given[key]) if fact == "nation" else given[key]
        state = state.with_army(side, state.armies[side].but(**{fact: value}))
    return state


def _key(unit: Counter, figure: Figure) -> str:
    return f"{unit.side} {unit.name} {figure}"


def _lacks(unit: Counter, figure: Figure) -> bool:
    return getattr(unit.weapon if figure in _OF_A_WEAPON else unit, figure) is None


def _with(unit: Counter, figure: Figure, value: int) -> Counter:
    if unit.weapon and figure in _OF_A_WEAPON:
        return unit.but(weapon=unit.weapon.but(**{figure: value}))
    return unit.but(**{figure: value})


def _question(key: str, who: Words, fact: Figure | ArmyFact) -> Question[Any]:
    if fact == "nation":
        return Choice(
            key, join(": ", [who, t("nationality")]), {each.value: NATIONS[each] for each in Nation}
        )
    label, least, most = _NUMBERS[fact]
    return number_question(key, join(": ", [who, label]), least, most)
