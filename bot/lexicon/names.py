"""Finding the thing that a player has named: a unit, a map, an event or anything else."""

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from typing import TypeVar

from bot.lexicon import typos
from bot.lexicon.spelling import WORD, comparable, folded, spellings
from bot.questions import Answers, Choice, ask
from bot.text import Code, Words, t

T = TypeVar("T")
Names = Callable[[T], str | Iterable[str]]
"""Gives a thing's name, or all of its names."""

MAX_OFFERED = 25
LONGEST_TYPED = 300
"""Longer than any name. Comparing more with each of thousands would take seconds."""


class Fit(IntEnum):
    """How well typed text fits a name, the best first."""

    EXACT = 0
    WHOLE = 1
    """But for accents, punctuation and spaces: `aunshi` for Aun'Shi."""
    WORDS = 2
    """Whole words of it, in order: `warden` for Warden Squad."""
    STARTS = 3
    """The starts of its words, in order: `las` for Lascannon, but not for Plasma gun."""
    PART = 4
    TYPO = 5
    NONE = 6


def fit(typed: str, name: str) -> Fit:
    if len(typed) > LONGEST_TYPED:
        return Fit.NONE
    if folded(typed) == folded(name):
        return Fit.EXACT
    wanted = WORD.findall(comparable(typed))
    return min(_fit(wanted, WORD.findall(each)) for each in spellings(name)) if wanted else Fit.NONE


def _fit(wanted: Sequence[str], name: Sequence[str]) -> Fit:
    def numbers(words: Sequence[str]) -> list[str]:
        return [word for word in words if word.isdigit()]

    if "".join(wanted) == "".join(name) and numbers(wanted) == numbers(name):
        return Fit.WHOLE
    rest = iter(name)
    if all(word in rest for word in wanted):
        return Fit.WORDS
    if not set(numbers(wanted)) <= set(numbers(name)):  # Squad 1 is neither Squad 12 nor a slip for Squad 2.
        return Fit.NONE
    rest = iter(name)
    if all(any(each.startswith(word) for each in rest) for word in wanted):
        return Fit.STARTS
    if "".join(wanted) in "".join(name):
        return Fit.PART
    return Fit.TYPO if typos.nearest("".join(wanted), ["".join(name), *name]) else Fit.NONE


def _names(thing: T, names: Names[T]) -> list[str]:
    given = names(thing)
    return [given] if isinstance(given, str) else list(filter(None, given))


def best(typed: str, *shelves: Iterable[T], names: Names[T] = str) -> tuple[Fit, list[T]]:
    """The things that fit best. Of those that fit equally, only the earliest shelf's count."""
    found: dict[tuple[Fit, int], list[T]] = {}
    for place, shelf in enumerate(shelves):
        for thing in shelf:
            closeness = min((fit(typed, name) for name in _names(thing, names)), default=Fit.NONE)
            found.setdefault((closeness, place), []).append(thing)
    first = min(found, default=(Fit.NONE, 0))
    return first[0], [] if first[0] is Fit.NONE else found[first]


def pick(
    typed: str,
    *shelves: Iterable[T],
    answers: Answers,
    names: Names[T] = str,
    label: Callable[[T], Words] | None = None,
    sure: Fit = Fit.PART,
    loosest: Fit = Fit.TYPO,
) -> T | None:
    """The thing meant, or None if nothing fits as well as `loosest`.

    It asks which if several fit, or if the one fits less well than `sure`. So a command that deletes passes
    `sure=Fit.WHOLE`. Put the player's own things on the first shelf.
    """
    closeness, found = best(typed, *shelves, names=names)
    if not found or closeness > loosest:
        return None
    if len(found) == 1 and closeness <= sure:
        return found[0]
    # Its names are part of the answer, in case the things have changed by the time that it comes.
    offered = {f"{at} {_names(thing, names)}": thing for at, thing in enumerate(found[:MAX_OFFERED])}
    labels = {key: label(thing) if label else _names(thing, names)[0] for key, thing in offered.items()}
    name = Code(typed[:60])
    cause = t("Which do you mean by {name}?", name=name)
    examples = [_names(thing, names)[0] for thing in found[:5]]
    return offered[
        ask(answers, cause, Choice(f"name {typed} {list(offered)}", t("Which one?"), labels), examples)
    ]


def matching(typed: str, things: Iterable[T], names: Names[T] = str) -> list[T]:
    """For autocomplete: the things that half-typed text may mean, the best first."""
    if not typed.strip():
        return list(things)
    if len(typed) > LONGEST_TYPED:
        return []

    def closeness(name: str) -> Fit:
        return min(fit(typed, name), Fit.PART if comparable(typed) in comparable(name) else Fit.NONE)

    fitted = [(min(map(closeness, _names(thing, names)), default=Fit.NONE), thing) for thing in things]
    loosest = Fit.PART if any(each <= Fit.PART for each, _ in fitted) else Fit.TYPO
    return [thing for each, thing in sorted(fitted, key=lambda pair: pair[0]) if each <= loosest]
