"""Words for reserves, transports, Deadly Demise and victory points."""

from bot.present.dice.faces import Face, row
from bot.present.passages import Passage, passage
from bot.present.w40k.combat.stages import footnote
from bot.rules.w40k.battle.reserves import Relocated
from bot.rules.w40k.battle.state import Source
from bot.rules.w40k.battle.status import PAINTING_VP, PRIMARY_VP, SECONDARY_VP
from bot.rules.w40k.battle.victory_points import Awarded
from bot.rules.w40k.combat.deadly_demise import EXPLODES_ON, DemiseRolled, Exploded
from bot.rules.w40k.combat.losses import Losses
from bot.rules.w40k.editions import EDITIONS
from bot.text import Markup, Words, bold, join, t, tn

DEADLY_DEMISE = t("Deadly Demise")
WITHIN_SIX = t('Units within 6"')
WHERE_TO_ARRIVE = t(
    'Set it up over 8" from enemies. Without Deep Strike: wholly within 6" of an edge, and before round 3 '
    "outside the enemy's zone."
)
SOURCES: dict[Source, Words] = {
    "primary": PRIMARY_VP,
    "secondary": SECONDARY_VP,
    "first fixed": t("Fixed secondary {n}", n=1),
    "second fixed": t("Fixed secondary {n}", n=2),
    "painting": PAINTING_VP,
}


def demise_next(edition: int, *tolls: Losses) -> tuple[str, Words] | None:
    """A `next_move`, if the slain owe that roll."""
    is_owed = EDITIONS[edition].has_deadly_demise and any(each.deadly_demise for each in tolls)
    return ("demise", DEADLY_DEMISE) if is_owed else None


def round_title(number: int | None) -> Words:
    return t("Battle round {n}", n=number) if number else t("End of the battle")


@passage.register
def _relocated(step: Relocated) -> Passage:
    units, transport = join(", ", step.units), step.transport or ""
    verdict = {
        "reserved": t("In reserve: {units}", units=units),
        "arrived": t("{unit} arrives", unit=units),
        "embarked": t("{unit} embarks in {transport}", unit=units, transport=transport),
        "disembarked": t("{unit} leaves {transport}", unit=units, transport=transport),
        "lost": t("Never arrived, and destroyed: {units}", units=units),
    }[step.movement]
    facts = (
        (step.movement == "arrived", WHERE_TO_ARRIVE),
        (step.is_shocked, t("It is Battle-shocked.")),
        (step.cannot_charge, t("It cannot charge this turn.")),
        (step.is_unchecked, t("I lack the points, so check that reserves are at most half the limit.")),
    )
    return Passage(bold(verdict), tuple(words for is_so, words in facts if is_so), footnote(step.edition))


@passage.register
def _demise_rolled(step: DemiseRolled) -> Passage:
    explodes = step.face == EXPLODES_ON
    verdict = (
        t("{unit} explodes", unit=step.unit) if explodes else t("{unit} does not explode", unit=step.unit)
    )
    heading = bold(join(" ", [DEADLY_DEMISE, *([str(step.wounds)] if step.wounds else [])]))
    return Passage(
        bold(verdict),
        (join(": ", [heading, row([Face(step.face, failed=not explodes)])]),),
        footnote(step.edition),
        next_move=("explode", WITHIN_SIX) if explodes else None,
    )


@passage.register
def _exploded(step: Exploded) -> Passage:
    verdict = tn("{n} unit is caught in the blast", "{n} units are caught in the blast", step.caught)
    return Passage(
        bold(verdict), footnote=footnote(step.edition), subtitle=join(": ", [DEADLY_DEMISE, step.unit])
    )


@passage.register
def _awarded(step: Awarded) -> Passage:
    award = step.award
    what = [SOURCES[award.source], *([] if award.source == "painting" else [round_title(award.round)])]
    line = join(": ", [join(" · ", what), Markup(f"{award.points:+}")])
    cut = t(
        "Only {counted} of {claimed} VP count, because of the limits.",
        counted=award.points,
        claimed=step.claimed,
    )
    return Passage(bold(line), () if award.points == step.claimed else (cut,), footnote(step.edition))
