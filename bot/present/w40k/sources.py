"""The small print that says where figures came from."""

from collections.abc import Sequence

from bot.present.credits import POWERED_BY
from bot.rules.w40k.datasheets.sources import Sourced
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.catalogue.built_in import SOURCE
from bot.text import Words, join, t

MAX_DOUBTS = 3


def figures_notes(sources: Sequence[Sourced], edition: int) -> list[Words]:
    """The reply names its own edition, so a source's is given only if it is another."""
    notes: list[Words] = []
    for source, its in dict.fromkeys((each.source, each.edition or edition) for each in sources):
        is_built_in = source.startswith(SOURCE)
        name = POWERED_BY if is_built_in else t("Figures from {source}", source=source)
        notes.append(name if its == edition else join(", ", [name, EDITION.choices[its]]))
    for each in sources:
        if each.doubts:
            doubts = join("; ", each.doubts[:MAX_DOUBTS])
            notes.append(t("Check {unit}: {doubts}", unit=each.unit, doubts=doubts))
    return notes
