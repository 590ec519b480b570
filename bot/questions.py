"""Asking the player for a fact that is missing or doubtful.

Code that lacks a fact calls `ask`, before it draws any die. The first time, that raises `Unclear`: the player
is asked in private, and the whole command is run again with the answer among its `Answers`, where `ask` finds
it. `umpire resolve` cannot ask, and reports `Unclear` as it does any refusal.

So that the player is asked once, questions that are known beforehand go to `ask_all`, and those that turn up
on the way go to `Doubts`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Generic, TypeAlias, TypeVar

from bot.errors import Illegal, Refusal
from bot.frozen import frozen
from bot.text import Words, join, t

T = TypeVar("T")

Answers: TypeAlias = Mapping[str, tuple[str, ...]]
"""By each question's key, what was picked or typed."""
NO_ANSWERS: Answers = MappingProxyType({})


@frozen
class Question(Generic[T]):
    key: str
    """Names the fact. It must be the same each time that the command is run, and differ between facts."""
    label: Words
    """A form has room for 45 characters."""

    def read(self, given: tuple[str, ...]) -> T | Question[T]:
        """The fact, or the question to ask again if this answer will not do."""
        raise TypeError("ask a Choice, a Selection or a Typed")

    def put(self, answers: Answers) -> T | Question[T]:
        """The fact, or the question that is still to be asked."""
        return self.read(answers[self.key]) if self.key in answers else self


@frozen
class Choice(Question[str]):
    """One of `options`, which maps each value to its label."""

    options: Mapping[str, Words]
    hint: Words | None = None

    def read(self, given: tuple[str, ...]) -> str | Choice:
        return given[0] if len(given) == 1 and given[0] in self.options else self


@frozen
class Selection(Question[tuple[str, ...]]):
    """From `least` to `most` of `options`, with the `suggested` ones ticked."""

    options: Mapping[str, Words]
    least: int
    most: int
    suggested: tuple[str, ...] = ()
    hint: Words | None = None

    def read(self, given: tuple[str, ...]) -> tuple[str, ...] | Selection:
        picked = tuple(value for value in self.options if value in given)
        fits = len(picked) == len(given) and self.least <= len(picked) <= self.most
        return picked if fits else replace(self, suggested=picked)


@frozen
class Typed(Question[T]):
    """Text for `parse`. If that refuses it, it is asked for again, with the cause and what was typed."""

    parse: Callable[[str], T]
    hint: Words | None = None
    suggested: str = ""
    required: bool = True
    """If not, `parse` may be given empty text."""
    fault: Words | None = None

    def read(self, given: tuple[str, ...]) -> T | Typed[T]:
        try:
            return self.parse("".join(given).strip())
        except Refusal as refusal:
            return replace(self, suggested="".join(given), fault=refusal.cause)


class Unclear(Refusal):
    """`cause` names what is missing, and `examples` show how a script, which cannot be asked, may say it."""

    def __init__(
        self, cause: Words, examples: Sequence[str] = (), questions: Sequence[Question[Any]] = ()
    ) -> None:
        super().__init__(cause, examples)
        self.questions = tuple(questions)


def ask(answers: Answers, cause: Words, question: Question[T], examples: Sequence[str] = ()) -> T:
    fact: T = ask_all(answers, cause, [question], examples)[question.key]
    return fact


def ask_all(
    answers: Answers, cause: Words, questions: Sequence[Question[Any]], examples: Sequence[str] = ()
) -> dict[str, Any]:
    """The facts by key. Those that are not yet known are asked for together."""
    facts = {each.key: each.put(answers) for each in questions}
    if unanswered := [fact for fact in facts.values() if isinstance(fact, Question)]:
        raise Unclear(cause, examples, unanswered)
    return facts


def confirm(answers: Answers, key: str, cause: Words, go_on: Words, examples: Sequence[str] = ()) -> None:
    """Asks before something that looks like a slip, or is hard to take back. `go_on` labels its button."""
    ask(answers, cause, Choice(key, t("Are you sure?"), {"yes": go_on}), examples)


class Doubts:
    """Within `together`, reading goes on past an open question, with a stand-in for its answer."""

    def __init__(self, answers: Answers, *, can_ask: bool) -> None:
        self.answers, self.can_ask = answers, can_ask
        self._open: list[Unclear] | None = None

    @contextmanager
    def together(self) -> Iterator[None]:
        """The outermost of these asks as it ends, so no die may be drawn within it."""
        if self._open is not None:
            yield
            return
        found: list[Unclear] = []
        self._open = found
        try:
            yield
        except Unclear as unclear:
            found.append(unclear)
        except Illegal:
            if not found:  # Otherwise it may be only the stand-in that breaks a rule.
                raise
        finally:
            self._open = None
        if found:
            raise _as_one(found)

    def fact(self, cause: Words, question: Question[T], examples: Sequence[str], stand_in: T) -> T:
        try:
            return ask(self.answers, cause, question, examples)
        except Unclear as unclear:
            if self._open is None:
                raise
            self._open.append(unclear)
            return stand_in


def _as_one(found: Sequence[Unclear]) -> Unclear:
    """The last examples serve, since a reader writes its earlier stand-ins into them."""
    causes = [each.cause for each in found]
    questions: dict[str, Question[Any]] = {asked.key: asked for each in found for asked in each.questions}
    cause = join(" ", (cause for place, cause in enumerate(causes) if cause not in causes[:place]))
    return Unclear(cause, found[-1].examples, list(questions.values()))
