"""Figures that a rule needs and nobody has given yet. Each is asked for once, and kept."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from bot.questions import Answers, Choice, Question, ask_all
from bot.rules.asl.input.numbers import Figure, question_for
from bot.rules.asl.nations import NATIONS, Nation
from bot.rules.asl.pieces import Counter, Weapon
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Side
from bot.text import join, t

ArmyFact = Literal["nation", "elr", "san"]

_OF_A_WEAPON = ("rof", "breakdown", "repair")
_SHARED_BY_WEAPONS: tuple[Figure, ...] = ("firepower", "range", "rof", "repair")
_GERMAN: dict[str | None, dict[Figure, int]] = {  # ASL-I31
    "LMG": {"firepower": 3, "rof": 1},
    "MMG": {"firepower": 5, "rof": 2},
}


def with_figures(
    state: Scenario,
    answers: Answers,
    units: Iterable[tuple[Counter, Figure]] = (),
    armies: Iterable[tuple[Side, ArmyFact]] = (),
) -> Scenario:
    """Asks for all that are missing in one go, so call it before any die is drawn."""
    of_units: dict[str, tuple[Counter, Figure]] = {}
    for wanted, figure in units:
        if not _lacks(wanted, figure):
            continue
        unit = with_known_figures(state, state.unit(wanted.side, wanted.name) or wanted)
        if not _lacks(unit, figure):
            state = state.with_unit(unit)
        elif not any(each == figure and are_alike(unit, other) for other, each in of_units.values()):
            of_units[_key(unit, figure)] = unit, figure
    of_armies = {
        f"{side} {fact}": (side, fact) for side, fact in armies if getattr(state.armies[side], fact) is None
    }
    questions: list[Question[Any]] = [
        question_for(figure, key, unit.name) for key, (unit, figure) in of_units.items()
    ]
    questions += (army_question(side, fact) for side, fact in of_armies.values())
    given = ask_once(answers, questions)
    for key, (unit, figure) in of_units.items():
        alike = [each for each in state.units if each.name != unit.name and are_alike(unit, each)]
        for each in (state.unit(unit.side, unit.name) or unit, *alike):
            state = state.with_unit(_with(each, figure, given[key])) if _lacks(each, figure) else state
    for key, (side, fact) in of_armies.items():
        value = Nation(given[key]) if fact == "nation" else given[key]
        state = state.with_army(side, state.armies[side].but(**{fact: value}))
    return state


def ask_once(answers: Answers, questions: Sequence[Question[Any]]) -> dict[str, Any]:
    wanted = join("; ", (each.label for each in questions if each.key not in answers))
    return ask_all(
        answers, t("Umpire needs these once, and will keep them: {figures}", figures=wanted), questions
    )


def are_alike(one: Counter, other: Counter) -> bool:
    """Whether two of a side's counters have the same printing, as far as is known."""
    if (one.side, one.type) != (other.side, other.type):
        return False
    if one.weapon and other.weapon:
        pairs = [(figure_of(one, figure), figure_of(other, figure)) for figure in _SHARED_BY_WEAPONS]
        return (
            one.weapon.kind not in (None, "MG")
            and (one.weapon.kind, one.weapon.captured) == (other.weapon.kind, other.weapon.captured)
            and all(None in pair or pair[0] == pair[1] for pair in pairs)
        )
    printed = ("firepower", "range", "morale", "leadership", "quality", "distinctions")
    has_figures = one.morale is not None and (one.range, one.leadership) != (None, None)
    return has_figures and all(getattr(one, name) == getattr(other, name) for name in printed)


def with_known_figures(state: Scenario, unit: Counter, *, is_new: bool = False) -> Counter:
    """With what it lacks taken from the side's like counters, where they agree, or from the rules."""
    alike = [each for each in state.units if are_alike(unit, each)]
    for figure in _SHARED_BY_WEAPONS if unit.weapon else ("broken_morale",):
        known = {value for each in alike if (value := figure_of(each, figure)) is not None}
        if _lacks(unit, figure) and len(known) == 1:
            unit = _with(unit, figure, known.pop())
    if unit.weapon and unit.weapon.breakdown == Weapon().breakdown and is_new:
        printed = {each.weapon.breakdown for each in alike if each.weapon and each.name != unit.name}
        unit = _with(unit, "breakdown", printed.pop()) if len(printed) == 1 else unit
    for figure, value in _national(unit, state.armies[unit.side].nation).items():
        unit = _with(unit, figure, value) if _lacks(unit, figure) else unit
    return unit


def without_national_figures(unit: Counter, nation: Nation | None) -> Counter:
    """For a side whose nation was given wrongly."""
    figures = _national(unit, nation)
    for figure in figures if all(figure_of(unit, each) == value for each, value in figures.items()) else ():
        unit = _with(unit, figure, None)
    return unit


def _national(unit: Counter, nation: Nation | None) -> dict[Figure, int]:
    is_german = nation is Nation.GERMAN and unit.weapon and not unit.weapon.captured
    return _GERMAN.get(unit.weapon.kind, {}) if is_german and unit.weapon else {}


def _key(unit: Counter, figure: Figure) -> str:
    return f"{unit.side} {unit.name} {figure}"


def _lacks(unit: Counter, figure: Figure) -> bool:
    return figure_of(unit, figure) is None


def figure_of(unit: Counter, figure: Figure) -> int | None:
    value: int | None = getattr((unit.weapon or Weapon()) if figure in _OF_A_WEAPON else unit, figure)
    return value


def _with(unit: Counter, figure: Figure, value: int | None) -> Counter:
    if unit.weapon and figure in _OF_A_WEAPON:
        return unit.but(weapon=unit.weapon.but(**{figure: value}))
    return unit.but(**{figure: value})


def army_question(side: Side, fact: ArmyFact) -> Question[Any]:
    key, who = f"{side} {fact}", t("Side {n}", n=side + 1)
    if fact == "nation":
        return Choice(
            key, join(": ", [who, t("nationality")]), {each.value: NATIONS[each] for each in Nation}
        )
    return question_for(fact, key, who)
