"""Words for rally and repair attempts."""

from collections.abc import Iterator

from bot.present.asl.fates import TAKE_A_CHECK, dice_of, fate_lines, notes_on, outcome_of, why_checked
from bot.present.passages import Passage, passage
from bot.rules.asl.recovery.rally import RallySource, RallyTerms, RallyTried
from bot.rules.asl.recovery.repair import RepairResult, RepairTried
from bot.text import Markup, Words, bold, join, t

RALLY = ("rally", t("Rally"))
COVER = t("woods, building, pillbox or trench")
_SOURCES: dict[RallySource, Words] = {
    "leader": t("leader"),
    "self-rally": t("self-rally"),
    "cover": t("rally terrain"),
    "dm": Markup("DM"),
}
_REPAIRS: dict[RepairResult, Words] = {
    "repaired": t("repaired"),
    "unrepaired": t("still malfunctioned"),
    "removed": t("ruined, and removed"),
}


def _modifiers(terms: RallyTerms) -> Words:
    parts = (join(" ", [_SOURCES[source], Markup(f"{drm:+}")]) for source, drm in terms.modifiers.items())
    return join(": ", [t("**DRM** {drm}", drm=Markup(f"{terms.drm:+}")), join(", ", parts)])


def rally_preview(terms: RallyTerms) -> list[Words]:
    if terms.most < 2:
        return [bold(t("No DR rallies it, and a 12 reduces it")), _modifiers(terms)]
    return [bold(t("Rallies on a DR of {most} or less", most=terms.most)), _modifiers(terms)]


def repair_preview(most: int) -> Words:
    return t("A dr of {most} or less repairs it. A 6 removes it.", most=most)


def _notes(step: RallyTried) -> Iterator[Words]:
    is_alone = "self-rally" in step.terms.modifiers
    if step.is_placed and (is_alone or "dm" in step.terms.modifiers):
        yield t("Who is under DM, and who may self-rally, is unconfirmed.")
    if is_alone and step.fate.dice == (1, 1) and step.fate.unit.type != "leader":
        yield t("Any field promotion is left to you.")
    if not step.is_placed and step.fate.dice == (6, 6):
        yield t("Taken to be a squad. A half-squad or crew is eliminated, and a leader wounded.")
    yield from notes_on((step.fate, *step.others))


@passage.register
def _rally(step: RallyTried) -> Passage:
    fate, fates = step.fate, (step.fate, *step.others)
    outcome = outcome_of(fate) if fate.mishaps else t("stays broken")
    lines = [_modifiers(step.terms), *dice_of(fate)]
    if step.dm_stays is not None:
        lines.append(t("At night its DM stays.") if step.dm_stays else t("It shakes off its DM."))
    lines += (line for other in step.others for line in fate_lines(other))
    return Passage(
        bold(join(": ", [fate.unit.name if step.is_placed else RALLY[1], outcome])),
        tuple(lines),
        tone="failure" if fate.unit.broken else "success",
        next_move=TAKE_A_CHECK if any(each.owes and not each.is_left for each in fates) else None,
        why=tuple(line for each in fates for line in why_checked(each)),
        notes=tuple(_notes(step)),
    )


@passage.register
def _repair(step: RepairTried) -> Passage:
    return Passage(
        bold(join(": ", [step.name, _REPAIRS[step.result]])),
        (t("**Repair** dr {face} against R{most}", face=step.face, most=step.most),),
        tone="success" if step.result == "repaired" else "failure",
        why=(repair_preview(step.most),),
    )
