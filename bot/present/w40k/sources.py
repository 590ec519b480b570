"""The small print that says where figures came from."""

from collections.abc import Sequence

from bot.present.credits import POWERED_BY
from bot.rules.w40k.datasheets.sources import Sourced
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.catalogue.built_in import SOURCE
from bot.text import Code, Words, join, t

MAX_DOUBTS = 3
NEEDS_LIBRARY = t("Datasheet abilities need the {library}", library=Code("/library"))


def figures_notes(sources: Sequence[Sourced], edition: int) -> list[Words]:
    """The reply names its own edition, so a source's is given only if it is another."""
    notes: list[Words] = []
    for source, its in dict.fromkeys((each.source, each.edition or edition) for each in sources):
        is_built_in = source.startswith(SOURCE)
        name = POWERED_BY if is_built_in else t("Figures from {source}", source=source)
        notes.append(name if its == edition else join(", ", [name, EDITION.choices[its]]))
    return notes + cautions(sources)


def cautions(sources: Sequence[Sourced]) -> list[Words]:
    """What to know before rolling. The built-in data lacks some abilities, so no list of them is whole."""
    notes: list[Words] = [NEEDS_LIBRARY] if any(each.source.startswith(SOURCE) for each in sources) else []
    for each in sources:
        notes += (
            t("Check that {leader} may lead {unit}", leader=leader, unit=each.unit)
            for leader in each.unlisted_leaders
        )
        if each.doubts:
            doubts = join("; ", each.doubts[:MAX_DOUBTS])
            notes.append(t("Check {unit}: {doubts}", unit=each.unit, doubts=doubts))
    return notes
