"""Words for company morale, and for a platoon's claim to re-rolls."""

from bot.present.dice.faces import Face, row
from bot.present.fow.teams import called
from bot.present.passages import Passage, passage
from bot.rules.fow.army.company import BelowHalf, CompanyTested, RerollClaimed
from bot.text import Code, bold, t


@passage.register
def _below_half(step: BelowHalf) -> Passage:
    line = t(
        "**Company morale** is due. Platoons destroyed: {destroyed}, on the table: {left}",
        destroyed=step.destroyed,
        left=step.on_table,
    )
    return Passage(working=(line,))


@passage.register
def _tested(step: CompanyTested) -> Passage:
    broken = bold(t("The company breaks: the enemy takes every objective"))
    end = t("If that decides the game: {command}", command=Code("/game end"))
    if step.needed is None:
        unled = t("No company or higher commander is left, so the test fails with no roll")
        return Passage(broken, (unled, end), tone="failure")
    whose = step.commander or called(step.platoon)
    unmarked = t(
        "No commander is marked: this takes him to be alive, with the motivation of {who}", who=whose
    )
    notes = () if step.commander else (unmarked,)
    if step.face is None:
        return Passage(
            bold(t("{test} needs {needed}+", test=t("Company morale"), needed=step.needed)), notes=notes
        )
    line = t(
        "**{test} {needed}+** {dice} → {meaning}",
        test=t("Company morale"),
        needed=step.needed,
        dice=row([Face(step.face, not step.passed)]),
        meaning=whose,
    )
    if step.passed:
        return Passage(bold(t("The company fights on")), (line,), tone="success", notes=notes)
    return Passage(broken, (line, end), tone="failure", notes=notes)


@passage.register
def _claimed(step: RerollClaimed) -> Passage:
    who = called(step.platoon)
    if step.claimed:
        return Passage(bold(t("{who} claims a re-roll: its failed tests wait for its owner", who=who)))
    return Passage(bold(t("{who} no longer claims a re-roll", who=who)))
