"""Finding a card in the library by its name."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache

from bot.frozen import frozen
from bot.lexicon.names import MAX_OFFERED, Fit, best, matching
from bot.lexicon.spelling import comparable, words
from bot.questions import Choice
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.library import Library, Origin
from bot.text import Words, t

READER = "fow.catalogues"
_NONE = "none"
_FIGURE = re.compile(r"(?:Is Hit On|Last Stand|[A-Z][a-z]+) \d\+|armour [\d/]+")
_IDLE_WORDS = {"team", "teams", "tank", "tanks"}


@frozen
class Shelved:
    names: tuple[str, ...]
    """Its own first, and then what army lists call it."""
    entries: tuple[str, ...]
    """The units that field it."""
    line: str
    source: str = ""


@lru_cache(maxsize=128)
def _cards(listed: str, source: str) -> tuple[Shelved, ...]:
    return tuple(
        Shelved(tuple(names), tuple(entries), line, source) for names, entries, line in json.loads(listed)
    )


def shelves(library: Library) -> list[list[Shelved]]:
    """The cards of each origin, in order of precedence."""
    files = [file for file in library.files if file.reader == READER]
    return [
        [
            card
            for file in files
            if file.origin is origin
            for card in _cards(file.listing.facts["cards"], file.listing.title)
        ]
        for origin in Origin
    ]


def card_names(library: Library) -> frozenset[tuple[str, ...]]:
    """Each as its words."""
    return frozenset(_spelt(name) for shelf in shelves(library) for card in shelf for name in card.names)


@lru_cache(maxsize=16384)
def _spelt(name: str) -> tuple[str, ...]:
    return tuple(words(name))


def completions(typed: str, library: Library) -> list[str]:
    """For autocomplete: `5 Sher` may become `5 Sherman`."""
    if not (counted := re.fullmatch(r"(\d{1,2})x? +(\S.{0,60})", typed)):
        return []
    start = "".join(words(counted[2])[:1])
    names = dict.fromkeys(card.names[0] for shelf in shelves(library) for card in shelf)
    near = (name for name in names if start in comparable(name))
    return [f"{counted[1]} {name}"[:100] for name in matching(counted[2], near)[:MAX_OFFERED]]


def fitting(typed: str, library: Library) -> tuple[Fit, list[Shelved]]:
    """`Shermans` and `Sherman tanks` fit as `Sherman` does. A name with words to spare fits loosely."""
    *first, last = [word for word in words(typed) if word not in _IDLE_WORDS] or [""]
    singular = " ".join(
        [*first, last.removesuffix("ies") + "y" if last.endswith("ies") else last.removesuffix("s")]
    )
    wanted = {word[:3] for word in words(singular)}
    near = [
        [card for card in shelf if not wanted.isdisjoint(_beginnings(card.names))]
        for shelf in shelves(library)
    ]
    found = (best(each, *near, names=lambda card: card.names) for each in (typed, singular))
    closeness, cards = min(found, key=lambda fit: max(fit[0], Fit.WHOLE))
    if cards:
        return closeness, cards
    said = {*words(typed), *words(singular)}
    within = [
        card
        for shelf in near
        for card in shelf
        if any(set(words(each)) - _IDLE_WORDS <= said for each in card.names)
    ]
    return Fit.TYPO if within else Fit.NONE, within


@lru_cache(maxsize=8192)
def _beginnings(names: tuple[str, ...]) -> frozenset[str]:
    return frozenset(word[:3] for name in names for word in words(name))


def card_called(typed: str, unit: str, inquiry: Inquiry) -> Shelved | None:
    """It asks which if several fit and the unit's name does not tell. Meanwhile the first stands in."""
    closeness, cards = fitting(typed, inquiry.library)
    cards = [card for card in cards if any(_is_unit(unit, each) for each in card.entries)] or cards
    if not cards or (len(cards) == 1 and closeness <= Fit.WORDS):
        return next(iter(cards), None)
    offered = {f"{at} {card.names[0]}"[:90]: card for at, card in enumerate(cards[: MAX_OFFERED - 1])}
    labels: dict[str, Words] = {key: _label(card, cards) for key, card in offered.items()}
    question = Choice(
        f"{typed} {[each.line for each in cards]}",
        t("{who}: which card", who=typed[:24]),
        labels | {_NONE: t("None of these")},
    )
    # A force that has five platoons of one tank is asked once.
    answer = inquiry.into("").settle(Fact.CARD, question)
    return offered.get(answer) if answer else cards[0]


def _is_unit(name: str, entry: str) -> bool:
    """A second unit of one name has a number after it."""
    return words(entry) in (words(name), words(name.rstrip("0123456789")))


def _label(card: Shelved, cards: Sequence[Shelved]) -> str:
    """Its name, and what tells it from its namesakes."""
    namesakes = [each for each in cards if each.names[0] == card.names[0] and each is not card]
    if not namesakes:
        return card.names[0][:100]
    rivals = [each for each in namesakes if each.source == card.source]
    weapons = [part.partition("]")[0] for part in card.line.split("[")[1:]]
    own = [
        *(name for name in weapons if not all(f"[{name}]" in each.line for each in rivals)),
        *(entry for entry in card.entries if not all(entry in each.entries for each in rivals)),
        *(each for each in _FIGURE.findall(card.line) if not all(each in other.line for other in rivals)),
    ] or weapons * bool(rivals)
    return " · ".join([card.names[0], *own[:2], *[card.source] * (len(rivals) < len(namesakes))])[:100]
