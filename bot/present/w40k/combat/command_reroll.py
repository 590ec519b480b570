"""Words for a Command Re-roll."""

from bot.present.dice.faces import Face, row
from bot.present.passages import Passage, passage
from bot.rules.w40k.combat.command_reroll import ChargeRerolled, CommandRerolled
from bot.text import Words, t, tc

ROLLS = {
    "hit": t("hit"),
    "wound": t("wound"),
    "save": t("save"),
    "damage": t("damage"),
    "attacks": t("attacks"),
    "advance": tc("40k action", "Advance"),
}


@passage.register
def _rerolled(step: CommandRerolled) -> Passage:
    line = t("**Command Re-roll** {roll} ~~{was}~~ ↻{now}", roll=ROLLS[step.roll], was=step.was, now=step.now)
    return _replacing(line, step.points_left)


@passage.register
def _charge_rerolled(step: ChargeRerolled) -> Passage:
    was = row((Face(face, failed=True) for face in step.was), sort=False)
    return _replacing(t("**Command Re-roll** of the charge {dice}", dice=was), step.points_left)


def _replacing(line: Words, points_left: int | None) -> Passage:
    paid = [] if points_left is None else [t("1 CP spent, {n} left", n=points_left)]
    return Passage(
        working=(line, *paid, t("This replaces the result before.")),
        why=(t("The other dice stand. Extra dice are new, and if fewer are needed the last rolled go."),),
    )
