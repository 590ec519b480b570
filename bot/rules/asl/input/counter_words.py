"""The pieces of text that a counter is written in: `3x`, `4-6-7`, `MMG`, `ROF 2`, `pinned`, and any name."""

import re
from collections.abc import Iterator
from typing import Any, Literal

from bot.frozen import frozen
from bot.lexicon.common import AND, NUMBERS
from bot.lexicon.phrasebook import Phrasebook

Kind = Literal["count", "figures", "weapon", "type", "vehicle", "trait", "state", "link", "name"]

_BOOKS = {
    section: Phrasebook(f"asl-counters.{section}")
    for section in (
        "weapons",
        "vehicles",
        "qualities",
        "distinctions",
        "states",
        "markers",
        "figures",
        "floors",
        "links",
    )
} | {"types": Phrasebook("asl.units", "asl-counters.types"), "and": AND}
_END = r"(?![^\s,()\[\]+&?.])"
_MMC = re.compile(rf"([0-9])([-/])([0-9]{{1,2}})\2(10|[1-9])(?:/(10|[1-9])|'?s)?{_END}")
_RUN_TOGETHER = re.compile(rf"([1-8])()([1-8])([5-9])()s?{_END}")
_LEADER = re.compile(rf"(10|[6-9]) ?([-+][0-3]){_END}")
_WEAPON_FIGURES = re.compile(rf"([0-9]{{1,2}})-([0-9]{{1,2}}){_END}")
_WEAPON_NUMBER = re.compile(rf"(?:B#?(?P<breakdown>[2-9]|1[0-2])|R#?(?P<repair>[1-5])){_END}", re.I)
_COUNT = re.compile(rf"([0-9]{{1,3}}) ?[x*](?![^\W\d]{{1}}\b)(?:\s|(?=[\w?]))|x ?([0-9]{{1,2}}){_END}", re.I)
_NUMBER_AFTER = re.compile(rf" ?[:=]? ?([0-9]{{1,2}}){_END}")
_NUMBER_BEFORE = re.compile(r"([0-9]{1,2})\.? ?")
_GAP = re.compile(r"[\s,()\[\]]*")
_NAME = re.compile(r"[^\s,()\[\]+&?]+|.")
_WORD_END = re.compile(r"(?![\w'])")


@frozen
class Token:
    kind: Kind
    text: str
    """As it goes into a name."""
    facts: dict[str, Any]
    start: int
    end: int


def tokens(text: str) -> Iterator[Token]:
    """`text` must be `plain`. After a weapon, `5-12` and `B11` are its figures."""
    at, of_weapon = 0, False
    while (gap := _GAP.match(text, at)) and (at := gap.end()) < len(text):
        token = _weapon_figures(text, at) if of_weapon else None
        token = token or _figures(text, at) or _phrase(text, at) or _other(text, at)
        if token.facts.get("link") == "not":
            token = _denied(text, token)
        of_weapon = token.kind == "weapon" or (of_weapon and token.kind != "figures")
        at = token.end
        yield token


def _denied(text: str, word: Token) -> Token:
    """`not pinned`. Before anything else, the word is part of a name."""
    state = _phrase(text, word.end + 1)
    if (
        state
        and list(state.facts.values()) == [True]
        and state.kind == "state"
        and "floor" not in state.facts
    ):
        return Token(
            "state", text[word.start : state.end], dict.fromkeys(state.facts, False), word.start, state.end
        )
    return Token("name", word.text, {}, word.start, word.end)


def _weapon_figures(text: str, at: int) -> Token | None:
    if found := _WEAPON_NUMBER.match(text, at):
        facts = {name: int(value) for name, value in found.groupdict().items() if value}
        return Token("trait", found[0], facts, at, found.end())
    # `MMG 8-1` is a weapon and a leader, and `HMG 6-12` or `FT 24-1` a weapon alone.
    if not _LEADER.match(text, at) and (found := _WEAPON_FIGURES.match(text, at)):
        return Token("trait", found[0], {"firepower": int(found[1]), "range": int(found[2])}, at, found.end())
    return None


def _figures(text: str, at: int) -> Token | None:
    if found := _MMC.match(text, at) or _RUN_TOGETHER.match(text, at):  # ASL-I29
        firepower, reach, morale = map(int, found.group(1, 3, 4))
        facts: dict[str, Any] = {"firepower": firepower, "range": reach, "morale": morale}
        facts |= {"broken_morale": int(found[5])} if found[5] else {}
        return Token("figures", f"{firepower}-{reach}-{morale}", facts, at, found.end())
    if found := _LEADER.match(text, at):  # ASL-I30
        facts = {"type": "leader", "firepower": 0, "morale": int(found[1]), "leadership": int(found[2])}
        return Token("figures", found[1] + found[2], facts, at, found.end())
    return None


def _phrase(text: str, at: int) -> Token | None:
    """The longest, so that `broken morale 8` is not `broken`."""
    read = (
        _meant(section, found.meaning, found.language, text, at, found.end)
        for section, book in _BOOKS.items()
        for found in book.starting(text, at)
        if section == "figures" or _WORD_END.match(text, found.end)
    )
    return max(filter(None, read), key=lambda token: token.end, default=None)


def _meant(section: str, meaning: str, language: str, text: str, at: int, end: int) -> Token | None:
    typed = text[at:end]
    match section:
        case "figures":
            number = _NUMBER_AFTER.match(text, end)
            return number and _number(meaning, number[1], text, at, number.end())
        case "weapons":
            return Token("weapon", meaning, {"type": "weapon", "kind": meaning}, at, end)
        case "types" if meaning == "broken":
            number = _NUMBER_AFTER.match(text, end)
            if number and not text[number.end() :].strip(" )]"):
                return _number("broken_morale", number[1], text, at, number.end())
            return Token("state", typed, {"broken": True}, at, end)
        case "types":
            singular = "HS" if meaning == "half-squad" else _BOOKS[section].phrases(meaning, language)[0]
            return Token("type", singular[0].upper() + singular[1:], _of_type(meaning), at, end)
        case "vehicles":
            return Token(
                "vehicle", re.sub(r"(?<=[a-z0-9A-Z]{2})s$", "", typed), {"vehicle": meaning}, at, end
            )
        case "qualities" | "distinctions":
            facts: dict[str, Any] = {"quality": meaning} if section == "qualities" else {section: (meaning,)}
            return Token("trait", typed, facts, at, end)
        case "states" | "markers":
            facts = {meaning: True} if section == "states" else {"marker": meaning, "fired": True}
            return Token("state", typed, facts, at, end)
        case "floors":
            return Token("state", typed, {"floor": int(meaning)}, at, end)
    # A lone letter at the end is a label, though `y`, `i` and `z` are words.
    is_label = len(typed) == 1 and (typed.isupper() or not text[end:].strip())
    return None if is_label else Token("link", typed, {"link": meaning}, at, end + text.startswith("/", end))


def _of_type(meaning: str) -> dict[str, Any]:
    return {"type": "leader", "distinctions": ("commissar",)} if meaning == "commissar" else {"type": meaning}


def _number(figure: str, number: str, text: str, at: int, end: int) -> Token:
    return Token("state" if figure == "floor" else "trait", text[at:end], {figure: int(number)}, at, end)


def _other(text: str, at: int) -> Token:
    if found := _COUNT.match(text, at):
        return Token("count", found[0], {"count": int(found[1] or found[2])}, at, found.end())
    number = _NUMBER_BEFORE.match(text, at)
    figure = number and _BOOKS["figures"].at(text, number.end())
    if number and figure and not _NUMBER_AFTER.match(text, figure.end):
        return _number(figure.meaning, number[1], text, at, figure.end)
    word = next(_NAME.finditer(text, at))
    if word[0] in "+&":
        return Token("link", word[0], {"link": "with" if word[0] == "+" else "and"}, at, word.end())
    if word[0] == "?":
        return Token("state", "?", {"concealed": True}, at, word.end())
    return Token("name", word[0], {}, at, word.end())


def count_in(token: Token) -> int | None:
    """Of a bare number, which is a count only before a counter."""
    number = token.text if re.fullmatch("[0-9]{1,2}", token.text) else NUMBERS.meaning(token.text)
    return int(number) if token.kind == "name" and number else None
