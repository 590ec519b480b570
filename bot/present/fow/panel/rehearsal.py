"""Trying an action on the player's own view, so that the panel holds no second copy of a rule."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

from bot.dice.sources import Dice, ScriptedDice
from bot.errors import Refusal
from bot.present.fow.panel.asking import Now
from bot.present.panel.picks import Picks
from bot.present.passages import passage
from bot.questions import Unclear
from bot.rules.core import Action, Step
from bot.rules.fow.battle import Battle
from bot.rules.fow.shooting.card_fire import is_tactical
from bot.text import Words, join, t

A = TypeVar("A", bound=Action[Battle])
_ENOUGH_DICE = 200
_MOST_IN_FULL = 2


def sixes() -> Dice:
    return ScriptedDice([6] * _ENOUGH_DICE)


def rehearsed(now: Now, action: Action[Battle]) -> tuple[Step, ...]:
    return action.settled(now.context).resolve(now.state, now.context, sixes()).steps


def goes_through(attempt: Callable[[], object]) -> bool:
    """A missing fact is no bar, since it will be asked for."""
    try:
        attempt()
    except Refusal as refusal:
        return isinstance(refusal, Unclear)
    return True


def is_allowed(now: Now, action: Action[Battle]) -> bool:
    return goes_through(lambda: rehearsed(now, action))


def checked(now: Now, picks: Picks, action: A) -> A:
    """If it would be refused, the screen says why in place of its last button."""

    def nothing() -> tuple[Words, ...]:
        rehearsed(now, action)
        return ()

    picks.preview(nothing)
    return action


def told(step: Step) -> Iterator[Words]:
    words = passage(step)
    yield from filter(None, [words.verdict, *words.working])


def with_scores(now: Now, picks: Picks, action: A) -> A:
    """For a volley or a bombardment, which can be asked for its scores alone."""

    def lines() -> Iterator[Words]:
        ways = list(_ways(now, action.but(check=True)))
        for chosen, step in ways:
            verdict, *working = told(step)
            yield join(": ", [join(", ", chosen), verdict]) if chosen else verdict
            yield from working if len(ways) <= _MOST_IN_FULL else ()
        if len(ways) > 1:
            yield t("You choose when you roll.")

    picks.preview(lines)
    return action


def _ways(
    now: Now, action: Action[Battle], chosen: tuple[Words, ...] = ()
) -> Iterator[tuple[tuple[Words, ...], Step]]:
    """The scores with each target team or weapon yet to be chosen. Several open choices vary in step."""
    try:
        yield chosen, rehearsed(now, action)[-1]
    except Unclear as unclear:
        choices = list(filter(is_tactical, unclear.questions))
        if not choices:
            raise
        for place in range(max(len(each.options) for each in choices)):
            picked = {each.key: list(each.options)[min(place, len(each.options) - 1)] for each in choices}
            answers = {**now.context.answers, **{key: (value,) for key, value in picked.items()}}
            labels = (each.options[picked[each.key]] for each in choices)
            then = replace(now, context=replace(now.context, answers=answers))
            yield from _ways(then, action, (*chosen, *labels))
