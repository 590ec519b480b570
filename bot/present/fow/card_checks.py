"""Words for a fourth edition unit's moves, leaders and morale."""

from bot.present.fow.teams import all_called, ids
from bot.present.passages import Passage, passage
from bot.rules.fow.card_checks import FormationDestroyed, Noted
from bot.rules.fow.turn import UnitsOwe
from bot.text import Words, bold, join, t, tn


@passage.register
def _noted(step: Noted) -> Passage:
    who = all_called(step.who)
    match step.what:
        case "moved":
            return Passage(bold(t("Moved: {who}", who=who)))
        case "dashed":
            limits = t('No shooting or assault this turn. A dash stays over 8" from the enemy.')
            return Passage(bold(t("Dashed: {who}", who=who)), (limits,))
        case "cross here":
            effect = t("Cross is 1 easier near the leader's crossing. No shooting this turn.")
            return Passage(bold(join(": ", [t("Cross Here"), who])), (effect,))
        case "good spirits":
            return Passage(bold(t("{who} is in Good Spirits", who=who)), tone="success")
        case "leads":
            return Passage(bold(t("{who} now leads its unit", who=who)))
        case "left foxholes":
            return Passage(working=(t("{who} is no longer dug in.", who=who),))


@passage.register
def _formation(step: FormationDestroyed) -> Passage:
    left = tn("{n} unit left, so there is no roll.", "{n} units left, so there is no roll.", step.left)
    return Passage(
        bold(join(": ", filter(None, [t("Formation destroyed"), step.name]))),
        (left, t("Remove: {who}", who=all_called(step.units))),
        tone="failure",
    )


@passage.register
def _owed(step: UnitsOwe) -> Passage:
    due: list[tuple[object, Words]] = [
        (step.bailed, t("To remount: {who}", who=ids(step.bailed))),
        (step.pinned, t("To rally: {who}", who=all_called(step.pinned))),
        (step.shaken, t("Last Stand, unless in Good Spirits by then: {who}", who=all_called(step.shaken))),
        (step.formations, t("A formation has fewer than two units left.")),
    ]
    lines = [line for who, line in due if who]
    return Passage(working=(t("**Skipped in the Starting Step**"), *lines) if step.skipped else tuple(lines))
