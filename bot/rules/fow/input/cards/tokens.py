"""The pieces of a typed card: ratings, figures, rules, counts and names."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from bot.frozen import frozen
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.lexicon.words import ENGLISH, listed
from bot.rules.fow.cards import Rating
from bot.rules.fow.forces import TeamType, Trait
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.special_rules import Note, Role, Special

RATINGS, GRADES, FIGURES, RULES, WORDS, TYPES = (
    Phrasebook(f"fow-cards.{table}") for table in ("ratings", "grades", "figures", "rules", "words", "types")
)
FACINGS = ("front", "side", "top")
AUTO = 1
_CM_IN_AN_INCH = 2.5  # As the cards have it.
_RULES = {rule.value: rule for kind in (Note, Trait, Special, Role) for rule in kind}
_ONLY_ON_CARDS = {Rating.HIT_ON, Rating.LAST_STAND, Rating.TACTICS}


class Kind(Enum):
    BREAK = auto()
    COUNT = auto()
    WORD = auto()
    """Part of a name, or something that Umpire does not apply."""
    QUOTED = auto()
    WEAPON_NAME = auto()
    NOTE = auto()
    RATINGS = auto()
    ARMOUR = auto()
    FIGURES = auto()
    RULE = auto()
    TYPE = auto()
    KEYWORD = auto()


@frozen
class Token:
    kind: Kind
    value: Any
    text: str


def _pattern(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


_INCHES = r"""(?:"|''| ?inches\b| ?in\b)"""
_DISTANCE = rf"\d{{1,3}}(?:{_INCHES}(?: ?/ ?\d{{1,3}} ?cm)?| ?cm\b)"
_RANGE = rf"(?:(?P<least>{_DISTANCE}|\d{{1,2}}) ?- ?)?(?P<range>{_DISTANCE})"
_GAP = r"[ \t,/]+"
_ROW = _pattern(
    rf"{_RANGE}{_GAP}(?:(?P<bombards>artillery|salvo)(?:{_GAP}-)?|(?P<rof>\d\d?|-){_GAP}(?P<moving>\d\d?|-))"
    rf"{_GAP}(?P<at>\d\d?|-){_GAP}(?P<fp>\d\+?|auto)(?![\w\"])"
)
_MOVEMENT = _pattern(rf"(?:(?:{_DISTANCE}|-)[ \t]+){{4}}(\d\+?|auto)(?!\w)")
_A_RANGE = _pattern(rf"[ \t:]*{_RANGE}")
_CALIBRE = _pattern(
    r"(?:\d*[.,]\d+ ?(?:cm)?|\d+(?=[ -]?(?:mm|pdr|pounder|inch|lb|kg|cal)\b)|\d\d? ?cm\b(?! ?/))"
)
_ARMOUR = _pattern(r"(\d\d?) ?[/-] ?(\d\d?) ?[/-] ?(\d\d?)(?![\d/])")
_SPACED_ARMOUR = _pattern(r"[ :]*(\d\d?) (\d\d?) (\d\d?)\b")
_SCORE = _pattern(r"[ \t:=]*\(?(?:(\d\d?)(?![\d\"]|[x.]\d|x\b| ?[cm]m\b)\+?|(auto)\b|\?)\)?")
_SURE_SCORE = _pattern(r"[ \t:]*\(?(\d)(?:\+|(?= *(?:[,;\n)]|$)))\)?")
_SECOND_ROF = _pattern(r" ?/ ?(\d\d?|-)")
_COUNT = _pattern(r"(\d{1,3})(?: ?x(?![a-z])|x|(?=\s))|x ?(\d\d?)\b")
_SPELT_COUNT = _pattern(r"([a-z]+)(?= \w)")
_SPELT_COUNTS = {phrase: int(count) for count, phrase in listed("fow-cards.counts", ENGLISH)}
_SEAT = _pattern(r" (\d\d?)(?= *(?:[,{\[]|$))")
_ENCLOSED = _pattern(r'"([^"]*)"|\[([^\]]*)\]|\{([^}]*)\}')
_BREAK = _pattern(r"[,;:|\n+•]|(?:and|with|-)(?=\s)")
# Third edition's Mission Tactics is one word, or `Mission Tactics: 3 tanks` would have a card's Tactics 3+.
_WORD = _pattern(r"mission[ -]+tactics|[^\s,;:|+\[{]+|\S")
_SIDE_AND_REAR = _pattern(r"(?<=side) ?& ?(?=rear)")

_Found = tuple[Kind, Any, int]


@lru_cache(maxsize=256)
def tokens(typed: str) -> tuple[Token, ...]:
    return tuple(_scan(_SIDE_AND_REAR.sub(" ", plain(typed))))


def _scan(text: str) -> Iterator[Token]:
    at = 0
    while at < len(text):
        if text[at].isspace() and text[at] != "\n":
            at += 1
            continue
        kind, value, end = _figures(text, at) or _phrase(text, at) or _other(text, at)
        yield Token(kind, value, text[at:end].strip())
        at = end


def inches(distance: str) -> int:
    number = int(re.split(r"\D", distance)[0])
    return round(number / _CM_IN_AN_INCH) if re.fullmatch(r"(?i)\d+ ?cm", distance) else number


def _reach(found: re.Match[str]) -> dict[str, int]:
    least = {"least_range": inches(found["least"])} if found["least"] else {}
    return {"range": inches(found["range"]), **least}


def _number(figure: str) -> int:
    return AUTO if figure.lower() == "auto" else int(figure.rstrip("+").replace("-", "0"))


def _figures(text: str, at: int) -> _Found | None:
    """Those that their order explains, as in a card's weapon line (FOW4-11 to FOW4-13)."""
    if found := _MOVEMENT.match(text, at):
        return Kind.RATINGS, {Rating.CROSS: _number(found[1])}, found.end()
    if found := _ROW.match(text, at):
        figures: dict[str, Any] = {"anti_tank": _number(found["at"]), "firepower": _number(found["fp"])}
        if found["bombards"]:
            figures["bombards"] = found["bombards"].lower()
        else:  # Aircraft have only a moving ROF.
            moving = _number(found["moving"])
            figures |= {"rof": _number(found["rof"]) or moving, "moving_rof": moving}
        return Kind.FIGURES, _reach(found) | figures, found.end()
    if found := _ARMOUR.match(text, at):
        return Kind.ARMOUR, dict(zip(FACINGS, map(int, found.groups()), strict=True)), found.end()
    if not _CALIBRE.match(text, at) and (found := _A_RANGE.match(text, at)) and text[at].isdigit():
        return Kind.FIGURES, _reach(found), found.end()
    return None


def _phrase(text: str, at: int) -> _Found | None:
    readings = filter(None, (reader(text, at) for reader in (_rating, _grade, _labelled, _keyword, _rule)))
    return max(readings, key=lambda found: found[2], default=None)


def _rating(text: str, at: int) -> _Found | None:
    """`Rally 3+`, `Motivation: Confident 4+`, or `Rally ?` for one that is not known."""
    if not (label := RATINGS.at(text, at)):
        return None
    if score := _SCORE.match(text, label.end):
        figure = score[1] or score[2]
        return Kind.RATINGS, {Rating(label.meaning): _number(figure) if figure else None}, score.end()
    after = len(text) - len(text[label.end :].lstrip(" \t:\n"))
    graded = _grade(text, after)
    return graded if graded and label.meaning in graded[1] else None


def _grade(text: str, at: int) -> _Found | None:
    """A number beside the word outranks it."""
    if grade := GRADES.at(text, at):
        rating, usual = grade.meaning.split()
        score = _SURE_SCORE.match(text, grade.end)
        return (
            Kind.RATINGS,
            {Rating(rating): int(score[1] if score else usual)},
            (score.end() if score else grade.end),
        )
    if short := re.compile(r"([FCR])([VTG])(?![\w-])").match(text, at):
        scores = {Rating.MOTIVATION: 3 + "FCR".index(short[1]), Rating.SKILL: 3 + "VTG".index(short[2])}
        return Kind.RATINGS, scores, short.end()
    return None


def _labelled(text: str, at: int) -> _Found | None:
    if not (label := FIGURES.at(text, at)):
        return None
    if label.meaning == "range":
        reach = _A_RANGE.match(text, label.end)
        if reach:
            return Kind.FIGURES, _reach(reach), reach.end()
        bare = re.compile(r"[ :]*(\d{1,3})\b").match(text, label.end)
        return (Kind.FIGURES, {"range": int(bare[1])}, bare.end()) if bare else None
    if not (score := _SCORE.match(text, label.end)) or not (figure := score[1] or score[2]):
        return None
    figures, end = {label.meaning: _number(figure)}, score.end()
    if label.meaning == "rof" and (second := _SECOND_ROF.match(text, end)):
        figures["moving_rof"], end = _number(second[1]), second.end()
    return Kind.ARMOUR if label.meaning in FACINGS else Kind.FIGURES, figures, end


def _keyword(text: str, at: int) -> _Found | None:
    if not (word := WORDS.at(text, at)):
        return None
    match word.meaning:
        case "armour" if found := _SPACED_ARMOUR.match(text, word.end):
            return Kind.ARMOUR, dict(zip(FACINGS, map(int, found.groups()), strict=True)), found.end()
        case "movement":
            distance = _A_RANGE.match(text, word.end)
            return Kind.KEYWORD, ("printed", ""), distance.end() if distance else word.end
        case "aboard" | "riding" if seat := _SEAT.match(text, word.end):
            return Kind.KEYWORD, (word.meaning, seat[1]), seat.end()
        case "formation" | "source":
            named = re.compile(r'[ :]*"([^"]*)"').match(text, word.end)
            if not named and word.meaning == "formation":
                named = re.compile(r"[ :]+([^,;:\n]+)").match(text, word.end)
            return (Kind.KEYWORD, (word.meaning, named[1].strip()), named.end()) if named else None
    return Kind.KEYWORD, (word.meaning, ""), word.end


def _rule(text: str, at: int) -> _Found | None:
    if rule := RULES.at(text, at):
        return Kind.RULE, _RULES[rule.meaning], rule.end
    found = TYPES.at(text, at)
    return (Kind.TYPE, TeamType(found.meaning), found.end) if found else None


def _other(text: str, at: int) -> _Found:
    if found := _ENCLOSED.match(text, at):
        kind = {'"': Kind.QUOTED, "[": Kind.WEAPON_NAME, "{": Kind.NOTE}[text[at]]
        return kind, " ".join(found[0][1:-1].split()), found.end()
    if found := _BREAK.match(text, at):
        return Kind.BREAK, None, found.end()
    if (spelt := _SPELT_COUNT.match(text, at)) and (count := _SPELT_COUNTS.get(spelt[1].lower())):
        return Kind.COUNT, count, spelt.end()
    calibre = _CALIBRE.match(text, at)
    if not calibre and (found := _COUNT.match(text, at)):
        return Kind.COUNT, int(found[1] or found[2]), found.end()
    word = _WORD.match(text, at)
    return Kind.WORD, None, max(each.end() for each in (word, calibre) if each)


def name_and_card(typed: str) -> tuple[str, str]:
    """`Shermans = 5 tank` has a name, and `5 tank AT=10` has none."""
    named = re.fullmatch(r"([^=:]*)=(.*)", typed, re.DOTALL)
    if not named or (
        re.match(r"\d", named[2])
        and any(each.kind in (Kind.FIGURES, Kind.RATINGS) and "=" in each.text for each in tokens(typed))
    ):
        return "", typed
    return named[1], named[2]


def is_card(typed: str) -> bool:
    """Whether it says something that only fourth edition has."""
    return any(
        (each.kind is Kind.RATINGS and not _ONLY_ON_CARDS.isdisjoint(each.value))
        or (each.kind is Kind.KEYWORD and each.value[0] == "edition")
        for each in tokens(name_and_card(typed[:MAX_LINE])[1])
    )


def has_count(typed: str) -> bool:
    return any(each.kind is Kind.COUNT for each in tokens(name_and_card(typed[:MAX_LINE])[1]))


def has_weapon_line(typed: str) -> bool:
    return _ROW.search(plain(typed[:MAX_LINE])) is not None


def leading_ratings(text: str) -> Token | None:
    """The ratings that `text` begins with, such as `Rally 3+`."""
    found = _phrase(text, 0)
    return Token(found[0], found[1], text[: found[2]]) if found and found[0] is Kind.RATINGS else None
