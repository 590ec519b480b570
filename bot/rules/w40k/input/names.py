"""Finding the model, weapon, leader or unit that a player has named, in the singular or the plural."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.errors import Invalid
from bot.lexicon.names import MAX_OFFERED, Fit, best, pick
from bot.lexicon.spelling import comparable
from bot.questions import Answers, Choice, ask
from bot.rules.w40k.datasheets.units import Profile, Unit
from bot.rules.w40k.input.grammar import form, unit_keyword, without_article
from bot.rules.w40k.input.options import MAX_NAME
from bot.text import Code, Words, t

T = TypeVar("T")
Naming = Callable[[T], Sequence[str]]


def quoted(text: str) -> Code:
    return Code(text.strip()[:MAX_NAME])


def _itself(name: object) -> list[str]:
    return [str(name)]


def profile_names(profile: Profile) -> list[str]:
    return [profile.title, profile.weapon]


def _singular(name: str) -> str:
    return form(r"(?<=[a-z]{2})@plural\b").sub("", comparable(name))


def _either_number(names: Naming[T]) -> Naming[T]:
    return lambda thing: [*names(thing), *map(_singular, names(thing))]


def _as_best_fits(typed: str, things: Sequence[T], names: Naming[T]) -> tuple[str, Naming[T]]:
    """The singular forms, and the name without "a", count only where they fit better."""
    ways = [(typed, names), (_singular(typed), _either_number(names))]
    if (bare := without_article(typed)) != comparable(typed):
        ways.append((_singular(bare), _either_number(names)))
    return min(ways, key=lambda way: best(way[0], things, names=way[1])[0])


def closest(typed: str, things: Sequence[T], names: Naming[T] = _itself) -> tuple[Fit, list[T]]:
    typed, names = _as_best_fits(typed, things, names)
    return best(typed, things, names=names)


def named(
    typed: str,
    things: Sequence[T],
    answers: Answers,
    names: Naming[T] = _itself,
    *,
    label: Callable[[T], Words] | None = None,
    sure: Fit = Fit.PART,
) -> T | None:
    typed, names = _as_best_fits(typed, things, names)
    return pick(typed, things, answers=answers, names=names, label=label, sure=sure)


def which(typed: str, options: dict[str, Words], answers: Answers) -> str:
    """Asks among things that the name alone does not tell apart."""
    offered = dict(list(options.items())[:MAX_OFFERED])
    cause = t("Which do you mean by {name}?", name=quoted(typed))
    question = Choice(f"which {typed} {list(offered)}", t("Which one?"), offered)
    return ask(answers, cause, question, list(filter(None, offered))[:5])


def model_named(unit: Unit, typed: str, answers: Answers) -> str:
    """No name stays none, which means all of them."""
    if not typed:
        return ""
    names = list(dict.fromkeys(model.name for model in unit.models))
    if not (found := named(typed, names, answers)):
        cause = t("{name} does not name one kind of model in {unit}.", name=quoted(typed), unit=unit.name)
        raise Invalid(cause, names[:8])
    return found


def abbreviates(typed: str, name: str) -> bool:
    """Whether the typed words begin words of the name, in order."""
    return closest(typed, [name])[0] <= Fit.STARTS


def has_keyword(unit: Unit, *any_of: str) -> bool:
    """A unit keeps its keywords as they were typed, in any language."""
    return not set(map(unit_keyword, any_of)).isdisjoint(map(unit_keyword, unit.keywords))
