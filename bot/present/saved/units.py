"""Words for saving and forgetting. Each game registers a `summary` of what it saves."""

from functools import singledispatch

from bot.frozen import frozen
from bot.play.saved.units import ThingsForgotten, ThingsSaved
from bot.present.passages import Passage, passage
from bot.rules.records import Record
from bot.text import Words, bold, join, t, tn


@frozen
class Summary:
    brief: Words
    """What follows its name in a list."""
    whole: tuple[Words, ...]
    cautions: tuple[Words, ...] = ()
    """Those lines of `whole` that its owner must see even when many are saved at once."""


@singledispatch
def summary(thing: Record) -> Summary:
    raise TypeError(f"{thing.kind} has no summary")


@passage.register
def _saved(step: ThingsSaved) -> Passage:
    replaced = [t("Replaced: {names}", names=join(", ", step.replaced))] if step.replaced else []
    if len(step.saved) == 1:
        (saved,) = step.saved
        return Passage(bold(t("Saved {name}", name=saved.name)), (*summary(saved.thing).whole, *replaced))
    lines: list[Words] = []
    for saved in step.saved:
        summed = summary(saved.thing)
        lines += [join(": ", [saved.name, summed.brief]), *summed.cautions]
    first, *others = (saved.name for saved in step.saved)
    verdict = (
        t("Saved {name} and {other}", name=first, other=others[0])
        if len(others) == 1
        else tn("Saved {name} and {n} more", "Saved {name} and {n} more", len(others), name=first)
    )
    return Passage(bold(verdict), (*replaced, *lines))


@passage.register
def _forgotten(step: ThingsForgotten) -> Passage:
    return Passage(bold(t("Forgot {names}", names=join(", ", step.names))))
