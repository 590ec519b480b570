"""Words for Advances, charges, morale and Battle-shock."""

from bot.present.dice.faces import Face, row
from bot.present.passages import Passage, passage
from bot.present.w40k.combat.engagement import NEXT_UNIT
from bot.present.w40k.combat.stages import footnote
from bot.present.w40k.names import of_side
from bot.rules.w40k.battle.charge import Advanced, Charged
from bot.rules.w40k.battle.morale import MoraleTested, ShockTallied
from bot.text import Markup, Words, bold, join, t, tn


def _with(faces: Words, modifier: int) -> Words:
    return join(" ", [faces, Markup(f"{modifier:+}")]) if modifier else faces


@passage.register
def _advanced(step: Advanced) -> Passage:
    return Passage(
        t('**Advance: Move +{inches}"**', inches=step.face),
        footnote=footnote(step.edition),
        subtitle=of_side(step.unit, step.side),
        next_move=("advance", NEXT_UNIT),
        why=(t("The die showed {face}, which is added to the unit's Move.", face=step.face),),
    )


@passage.register
def _charged(step: Charged) -> Passage:
    last = len(step.rolls) - 1
    faces = (
        Face(face, failed=n < last, rerolled=n > 0) for n, roll in enumerate(step.rolls) for face in roll
    )
    working = [
        t(
            "**Charge** {dice} → {inches}",
            dice=_with(row(faces, sort=False), step.modifier),
            inches=step.inches,
        )
    ]
    if step.paid:
        working.append(t("Command Re-roll: 1 CP spent"))
    if step.needed is None:
        verdict = t('**Charge up to {inches}"**', inches=step.inches)
    elif step.inches >= step.needed:
        verdict = t('**Charge made**: {inches}" for {needed}"', inches=step.inches, needed=step.needed)
    else:
        verdict = t('**Charge fails**: {inches}" of {needed}"', inches=step.inches, needed=step.needed)
    why = [t('The dice and any modifier let it move up to {inches}".', inches=step.inches)]
    if step.inches < sum(step.rolls[-1]) + step.modifier:
        why.append(t("A charge roll above {most} counts as {most}.", most=step.inches))
    if step.fell_short:
        why.append(t('It needed {needed}", so it stays where it is.', needed=step.needed or 0))
    return Passage(
        verdict,
        tuple(working),
        footnote(step.edition),
        subtitle=of_side(step.unit, step.side) if step.unit else None,
        tone="neutral" if step.needed is None else "failure" if step.fell_short else "success",
        next_move=("charge", NEXT_UNIT) if step.unit else None,
        why=tuple(why),
    )


@passage.register
def _morale(step: MoraleTested) -> Passage:
    dice, total = (
        _with(row(map(Face, step.faces)), step.modifier),
        sum(step.faces) + step.modifier + step.slain,
    )
    if step.slain:
        line = t(
            "**Morale** {dice} + {slain} slain → {total} v Ld {leadership}",
            dice=dice,
            slain=step.slain,
            total=total,
            leadership=step.leadership,
        )
        why = t(
            "The die plus the models slain came to {total}. More than Leadership {leadership} fails.",
            total=total,
            leadership=step.leadership,
        )
        verdict = (
            t("**Morale holds**")
            if step.passed
            else tn("**{n} model flees**", "**{n} models flee**", step.fled)
        )
    else:
        line = t(
            "**Battle-shock {leadership}+** {dice} → {total}",
            leadership=step.leadership,
            dice=dice,
            total=total,
        )
        why = t(
            "The dice came to {total}, and had to reach Leadership {leadership}.",
            total=total,
            leadership=step.leadership,
        )
        verdict = t("**Battle-shock test passed**") if step.passed else t("**Battle-shocked**")
    working = [line]
    if step.attrition:
        faces = row(Face(face, failed=face <= step.flees_on) for face in step.attrition)
        working.append(t("**Attrition {needed}+** {dice}", needed=step.flees_on + 1, dice=faces))
    is_spared = step.slain and step.passed and total > step.leadership
    return Passage(
        verdict,
        tuple(working),
        footnote(step.edition),
        subtitle=of_side(step.unit, step.side) if step.unit else None,
        tone="success" if step.passed else "failure",
        why=(why, t("But a natural 1 always passes.")) if is_spared else (why,),
    )


@passage.register
def _shock_tallied(step: ShockTallied) -> Passage:
    shocked = [of_side(test.unit or "", test.side) for test in step.tests if not test.passed]
    verdict = t("Battle-shocked: {units}", units=join(", ", shocked)) if shocked else t("Every unit passes")
    lines = (
        join(" ", ["✓" if test.passed else "✗", of_side(test.unit or "", test.side), *_morale(test).working])
        for test in step.tests
    )
    return Passage(
        bold(verdict), tuple(lines), footnote(step.tests[0].edition), tone="failure" if shocked else "success"
    )
