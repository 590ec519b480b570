"""Words for a fourth edition unit's cards, and for the edition itself."""

from collections.abc import Iterator, Sequence

from bot.present.passages import Passage, passage
from bot.rules.fow.army.edition import EditionChosen, EditionUsed
from bot.rules.fow.cards import BASE_RATINGS, Card
from bot.rules.fow.editions import EDITION
from bot.rules.fow.forces import Platoon, Team
from bot.rules.fow.input.cards.tokens import RULES
from bot.rules.fow.input.cards.weapons import Sketch
from bot.rules.fow.input.cards.writing import write_ratings
from bot.rules.fow.special_rules import Special
from bot.text import Code, Markup, Words, bold, join, t


@passage.register
def _used(step: EditionUsed) -> Passage:
    return Passage(footnote=EDITION.choices[step.edition])


@passage.register
def _chosen(step: EditionChosen) -> Passage:
    return Passage(bold(t("This game is {edition}", edition=EDITION.choices[step.edition])))


def unit_heading(unit: Platoon) -> Iterator[Words]:
    """What stands where third edition has the platoon's ratings."""
    yield unit.rules.title
    for rule in unit.special:
        yield (
            t("support unit") if rule is Special.SUPPORT else Markup("".join(RULES.phrases(rule)[:1]) or rule)
        )
    if unit.formation:
        yield t("formation {name}", name=unit.formation)


def ratings_of(team: Team) -> Words:
    """Cards are printed in English, and are shown as they are printed."""
    parts = write_ratings(team.card or Card(), *BASE_RATINGS)
    if armour := team.armour:
        parts.append(f"Armour {armour.front}/{armour.side}/{armour.top}")
    return Code(", ".join([*parts, *(phrase for each in team.traits for phrase in RULES.phrases(each)[:1])]))


def weapon_lines(team: Team) -> Iterator[Words]:
    for line in (*(str(Sketch.of(each)) for each in team.weapons), *team.unfinished_weapons):
        name, _, figures = line[1:].partition("]")
        lacking = [t("(figures missing)")] * (line in team.unfinished_weapons)
        yield join(
            " ", [Markup("·"), *filter(None, [name]), *([Code(figures.strip())] if figures else []), *lacking]
        )


def leader_line(unit: Platoon) -> Iterator[Words]:
    for team in unit.teams:
        if team.role and not team.destroyed:
            is_hq = Special.HEADQUARTERS in unit.special
            yield (
                t("{team} is the formation commander", team=team.id)
                if is_hq
                else t("{team} is the unit leader", team=team.id)
            )


def sources(units: Sequence[Platoon]) -> list[Words]:
    titles = list(dict.fromkeys(unit.source for unit in units if unit.source))
    return [
        t(
            "Cards from the library: {catalogues}. No optional upgrade is taken.",
            catalogues=join(", ", titles),
        )
    ] * bool(titles)
