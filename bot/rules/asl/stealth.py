"""Whether a unit is Stealthy, Normal or Lax."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, get_args

from bot.questions import Answers, Choice, Question
from bot.rules.asl.figures import army_question, ask_once
from bot.rules.asl.input.numbers import question_for
from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter, Quality, Stealth
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.states import QUALITIES
from bot.text import Words, join, t, tc

STEALTHS: dict[Stealth, Words] = {
    "stealthy": tc("ASL stealth", "Stealthy"),
    "normal": tc("ASL stealth", "Normal"),
    "lax": tc("ASL stealth", "Lax"),
}
GERMANS_LEARN = 1943
_STEALTHY_TROOPS = {"commando", "anzac", "gurkha"}
_FACTS = ("nation", "quality", "year")


def stealth_of(unit: Counter, state: Scenario) -> Stealth | None:
    """None if it turns on a fact that nobody has given. `with_stealth` asks for those."""
    possible = {_stealth(unit, state, *facts) for facts in product(*_possible(unit, state))}
    return possible.pop() if len(possible) == 1 else None


def with_stealth(state: Scenario, answers: Answers, units: Iterable[Counter]) -> Scenario:
    """Asks for what `stealth_of` needs, so call it before any die is drawn, and fetch the units afresh.

    Nation and quality come first, since the year matters only for Germans.
    """
    names = [(unit.side, unit.name) for unit in units]
    for facts in (("nation", "quality"), ("year",)):
        wanted = [
            (unit, fact, _question(unit, fact))
            for side, name in names
            if (unit := state.unit(side, name))
            for fact in _deciding(unit, state)
            if fact in facts
        ]
        questions = list({question.key: question for _, _, question in wanted}.values())
        given = ask_once(answers, questions)
        for unit, fact, question in wanted:
            state = _with(state, unit, fact, given[question.key])
    return state


def _stealth(unit: Counter, state: Scenario, nation: Nation, quality: Quality, year: int) -> Stealth:
    if unit.type in ("weapon", "dummy"):
        return "normal"
    if not unit.in_good_order:  # ASL-N23
        return "lax"
    own = unit.stealth or _by_kind(unit, nation, quality, year)
    return "normal" if own == "lax" and _is_led(unit, state) else own  # ASL-N24


def _by_kind(unit: Counter, nation: Nation, quality: Quality, year: int) -> Stealth:
    """Of a unit in Good Order (ASL-N22, ASL-N23)."""
    if unit.vehicle:
        return "lax"
    if unit.is_smc or _STEALTHY_TROOPS & set(unit.distinctions) or nation == Nation.PARTISAN:
        return "stealthy"
    if nation == Nation.FINNISH and quality in ("elite", "first line"):
        return "stealthy"
    is_lax = (
        quality in ("green", "conscript")
        or (nation in (Nation.ITALIAN, Nation.AXIS_MINOR) and quality != "elite")
        or (nation == Nation.GERMAN and year < GERMANS_LEARN)
    )
    return "lax" if is_lax else "normal"


def _is_led(unit: Counter, state: Scenario) -> bool:
    return any(
        other.is_smc and other.in_good_order and other.name != unit.name
        for other in state.units
        if (other.side, other.hex, other.floor) == (unit.side, unit.hex, unit.floor)
    )


def _possible(unit: Counter, state: Scenario) -> list[tuple[Any, ...]]:
    """What each of `_FACTS` may be."""
    nation = state.armies[unit.side].nation
    return [
        (nation,) if nation else tuple(Nation),
        (unit.quality,) if unit.quality else get_args(Quality),
        (state.year,) if state.year else (GERMANS_LEARN - 1, GERMANS_LEARN),
    ]


def _deciding(unit: Counter, state: Scenario) -> Iterator[str]:
    """The missing facts that could change the answer, whatever the others turn out to be."""
    cases = {facts: _stealth(unit, state, *facts) for facts in product(*_possible(unit, state))}
    for place, fact in enumerate(_FACTS):
        answers = {(facts[:place] + facts[place + 1 :], stealth) for facts, stealth in cases.items()}
        if len(answers) > len({others for others, _ in answers}):
            yield fact


def _question(unit: Counter, fact: str) -> Question[Any]:
    if fact == "year":
        return question_for("year")
    if fact == "nation":
        return army_question(unit.side, "nation")
    return Choice(f"{unit.side} {unit.name} quality", join(": ", [unit.name, t("class")]), QUALITIES)


def _with(state: Scenario, unit: Counter, fact: str, value: Any) -> Scenario:
    if fact == "year":
        return state.but(year=value)
    if fact == "nation":
        return state.with_army(unit.side, state.armies[unit.side].but(nation=Nation(value)))
    return state.with_unit(unit.but(quality=value))
