"""A shot's options, made into an order."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.errors import Illegal, Invalid
from bot.lexicon.common import number_question
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable, plain, words
from bot.questions import Answers, Choice, Question, Typed, ask, ask_all
from bot.rules.asl.fire_order import COVERS, SITUATIONS, FireOrder
from bot.rules.asl.ift import MAX_MODIFIER
from bot.rules.asl.morale import Defender
from bot.rules.asl.terrain import TERRAINS
from bot.rules.hexes.input.places import ask_range
from bot.rules.hexes.input.terrain import LEAVE_OUT, describe, picked_terrain, target_cause, terrain_question
from bot.rules.hexes.layout import Layout, Lettered
from bot.rules.requests import read_request
from bot.text import Code, Markup, Words, t

SITUATION_WORDS = Phrasebook("asl.situations")
_USUAL_TEMS, _TEM_EXAMPLES = range(5), ["tem:0", "tem:2"]
_MOST_FLOORS = 3
MAX_TYPED, MAX_MORALE = 12, 10

_UNITS = Phrasebook("asl.units")
_DEFENDER = re.compile(
    r"(?P<title>leader\s*)?(?P<morale>[0-9]{1,2})(?:/(?P<back>10|[1-9]))?(?![0-9])"
    r"\s*(?P<leader>leader(?!\s*[0-9]+[-+]))?"
    r"\s*(?P<leadership>[-+][0-3](?![0-9]))?"
    r"\s*(?:(?P<small>half-squad|crew)|squad)?\s*(?P<broken>broken)?[\s,;]*"
)
HEX = "[0-9]{0,3}[A-Za-z]{1,2}[0-9]{1,2}"


def read_order(options: Mapping[str, Any], answers: Answers) -> FireOrder:
    terrain, situation, morale = (options.get(name) for name in ("terrain", "situation", "morale"))
    defenders = () if morale is None else read_defenders(morale)
    order = read_request(FireOrder, {**options, "terrain": None, "situation": None, "morale": defenders})
    parts = (each for part in re.split("[,;]", situation or "") for each in _phrases(part.strip()))
    order = order.but(situation=tuple(dict.fromkeys(_situation(part, answers) for part in parts if part)))
    if terrain and (cover := SITUATION_WORDS.meaning(terrain)) in COVERS:
        return order.but(situation=(*order.situation, cover))
    return _in_terrain(order, terrain, answers) if terrain else order


def ask_tem(answers: Answers, cause: Words) -> int:
    """With a button for each usual value, and one that leads to a form for any other."""
    form = number_question("tem", t("The target's TEM"), -MAX_MODIFIER, MAX_MODIFIER)
    usual: dict[str, Words] = {str(tem): Markup(f"{tem:+}" if tem else "0") for tem in _USUAL_TEMS}
    buttons = Choice("usual tem", form.label, usual | {"other": t("Something else")})
    picked = ask(answers, cause, buttons, _TEM_EXAMPLES)
    return int(picked) if picked in usual else ask(answers, cause, form, _TEM_EXAMPLES)


def ask_floors_above(answers: Answers) -> int:
    question = number_question("floors", t("Floors above the target"), 0, _MOST_FLOORS)
    return ask(answers, t("Against indirect fire, each floor above the target adds +1."), question, ["tem:4"])


def ask_firepower(answers: Answers, cause: Words) -> float:
    question = Typed("firepower", t("Firepower"), read_firepower, t("Before halving or doubling"))
    return ask(answers, cause, question, ["firepower:4"])


def read_firepower(typed: str) -> float:
    return read_request(FireOrder, {"firepower": typed.strip().replace(",", ".")}).firepower or 0


def _in_terrain(order: FireOrder, typed: str, answers: Answers) -> FireOrder:
    described = describe(typed, TERRAINS)
    which = terrain_question(described.unknown, TERRAINS, {LEAVE_OUT: t("Something else")})
    questions: list[Question[Any]] = [] if described.terrain else [which]
    if described.hill and order.level is None:
        label = t("Target's levels above the firer")
        questions.append(number_question("level", label, -MAX_MODIFIER, MAX_MODIFIER))
    facts = ask_all(answers, target_cause(described, TERRAINS), questions, ["terrain:woods"])
    order = order.but(level=facts.get("level", order.level))
    if terrain := described.terrain or picked_terrain(facts[which.key], TERRAINS):
        return order.but(terrain=terrain.name)
    if order.tem is not None:
        return order
    cause = t("I have no TEM for {terrain}. Give it from your chart.", terrain=Code(typed[:40]))
    return order.but(tem=ask_tem(answers, cause))


def _phrases(typed: str) -> list[str]:
    """Known situations need no comma between them."""
    text = plain(typed)
    found = [text[each.start : each.end] for each in SITUATION_WORDS.scan(text)]
    return found if words(" ".join(found)) == words(text) and found else [typed]


def _situation(typed: str, answers: Answers) -> str:
    name = SITUATION_WORDS.meaning(typed) or _ask_situation(typed[:40], answers)
    if name not in SITUATIONS:
        cause = t(
            "Snipers and close combat do not use this table, and take no night +1. "
            "At night, sniper numbers rise by 2, to 7 at most."
        )
        raise Illegal(cause, rules=["ASL-42", "ASL-49"])
    return name


def _ask_situation(typed: str, answers: Answers) -> str:
    close = SITUATION_WORDS.nearest(typed) or (SITUATION_WORDS.containing(typed) if len(typed) > 3 else [])
    cause = t("I do not know the situation {name}.", name=Code(typed))
    if not (options := {name: title for name, title in SITUATIONS.items() if name in close}):
        raise Invalid(cause, ["situation:moving in open, firer lit", "situation:residual", "drm:1"])
    question = Choice(
        f"situation {typed}", t("Which one?"), options, t("Which do you mean by {name}?", name=Code(typed))
    )
    return ask(answers, cause, question, [f"situation:{name}" for name in options])


def read_defenders(typed: str) -> tuple[Defender, ...]:
    """Such as `7 7 8 leader-1`, or `7 hs, 6 broken, 9-2`. In `7/8`, 8 is the broken side's."""
    text = _UNITS.translated(comparable(typed))
    found = list(_DEFENDER.finditer(text))
    readable = "".join(each[0] for each in found) == text and 0 < len(found) <= MAX_TYPED
    if not readable or not all(1 <= int(each["morale"]) <= MAX_MORALE for each in found):
        cause = t(
            "I cannot read {typed}. Give a morale of 1 to {most} for each of up to {limit} units.",
            typed=Code(typed[:40]),
            most=MAX_MORALE,
            limit=MAX_TYPED,
        )
        raise Invalid(cause, ["morale:7 7 8 leader-1", "morale:7 hs, 6 broken, 9-2"])
    return tuple(_defender(number, each) for number, each in enumerate(found, 1))


def _defender(number: int, typed: re.Match[str]) -> Defender:
    unit = Defender(name=f"#{number}", morale=int(typed["morale"]), broken=bool(typed["broken"]))
    if typed["back"]:
        unit = unit.but(broken_morale=int(typed["back"]))
    if typed["title"] or typed["leader"] or typed["leadership"]:
        return unit.but(type="leader", leadership=int(typed["leadership"] or 0))
    return unit.but(type=typed["small"]) if typed["small"] else unit


def firers_named(typed: str) -> list[str]:
    """Hexes need only a space between them. A bare + may be a leader's, as in 6+1."""
    if re.fullmatch(f"{HEX}([ ,+&]+{HEX})+", typed):
        return re.findall(HEX, typed.upper())
    return [name.strip() for name in re.split(r"[,;]| [+&] ", typed) if name.strip()] or [typed]


def range_across_boards(layout: Layout, names: Sequence[str], most: int, answers: Answers) -> int | None:
    """Asked for if the hexes are on boards that no map lays out, and otherwise None."""
    if not (isinstance(layout, Lettered) and layout.unplaced_boards(*names)):
        return None
    cause = t("Those hexes are on different boards. Give the range, or load a map that lays them out.")
    return ask_range(answers, cause, most)
