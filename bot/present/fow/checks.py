"""Words for tests: those rolled, those owed, and the score that one needs."""

from collections.abc import Iterator
from itertools import pairwise

from bot.present.dice.faces import Face, percent, row
from bot.present.fow.teams import all_called, called, ids
from bot.present.passages import Passage, passage
from bot.present.results import PLAY
from bot.rules.fow.checks import ScoresNeeded, TestsTaken
from bot.rules.fow.combat import Test, Tested
from bot.rules.fow.turn import TestsOwed
from bot.text import Code, Figure, Markup, Words, bold, join, t

_NO_CHECK = bold(t("Slow Going needs no bogging check"))
MOST_NAMED = 3


# Each test's name, and what passing and failing it mean.
_TESTS = {
    Test.SKILL: (t("Skill"), t("passes"), t("fails")),
    Test.MOTIVATION: (t("Motivation"), t("passes"), t("fails")),
    Test.RALLY: (t("Rally"), t("rallies"), t("stays pinned")),
    Test.REMOUNT: (t("Remount"), t("remounts"), t("stays bailed out")),
    Test.BOGGING: (t("Bogging"), t("gets through"), t("bogs down")),
    Test.FREEING: (t("Freeing"), t("is freed"), t("stays bogged")),
    Test.SECOND_BAIL: (t("Bailed again"), t("holds on"), t("is abandoned")),
    Test.TANK_TERROR: (t("Tank terror"), t("stands"), t("breaks off")),
    Test.MORALE: (t("Morale"), t("holds"), t("is destroyed")),
    Test.SOLE_SURVIVOR: (t("Sole survivor"), t("stays"), t("leaves")),
    Test.LAST_STAND: (t("Last Stand"), t("holds"), t("is destroyed")),
    Test.BLITZ: (t("Blitz"), t('may move 4" and still count as halted'), t("may not dash, and is +1 to hit")),
    Test.FOLLOW_ME: (
        t("Follow Me"),
        t('moves 4" more, and may not shoot'),
        t("moves no further, and may not shoot"),
    ),
    Test.SHOOT_AND_SCOOT: (t("Shoot and Scoot"), t('may move 4"'), t("stays where it is")),
    Test.CROSS_HERE: (t("Cross Here"), t("passes"), t("fails")),
    Test.DIG_IN: (t("Dig In"), t("digs in"), t("fails to dig in")),
    Test.CROSS: (t("Cross"), t("gets through"), t("ends its move")),
    Test.COUNTERATTACK: (t("Counterattack"), t("fights on"), t("breaks off")),
}


def name_of_test(test: Test) -> Words:
    return _TESTS[test][0]


def _meaning(step: Tested) -> Words:
    _, passed, failed = _TESTS[step.test]
    return join(" ", filter(None, [called(step.who), passed if step.passed else failed]))


def rolled(step: Tested, meaning: Words) -> Words:
    faces = (Face(face, face < step.needed, rerolled=place > 0) for place, face in enumerate(step.faces))
    return t(
        "**{test} {needed}+** {dice} → {meaning}",
        test=name_of_test(step.test),
        needed=step.needed,
        dice=row(faces, sort=False),
        meaning=meaning,
    )


@passage.register
def _tested(step: Tested) -> Passage:
    return Passage(working=(rolled(step, _meaning(step)),), why=tuple(_why(step)))


def _why(step: Tested) -> Iterator[Words]:
    values: dict[str, Words] = {"test": name_of_test(step.test), "needed": step.needed}
    if step.test is Test.MORALE:
        yield t(
            "A platoon tests its morale after losses, once more of its teams are destroyed than still fight."
        )
    if "FOW-WIDE-TRACKS" in step.rules:
        yield t("Wide Tracks free a bogged vehicle at once on {needed}+.", needed=step.needed)
    elif any(rule.startswith("FOW4") for rule in step.rules):
        yield t("{test} needed {needed}+, going by its card.", **values)
    elif step.test in (Test.SKILL, Test.FREEING):
        yield t("{test} needed {needed}+, going by the platoon's skill.", **values)
    elif step.test is Test.BOGGING:
        yield t("{test} needed {needed}+ in this going.", **values)
    else:
        yield t("{test} needed {needed}+, going by the platoon's motivation.", **values)
    for first, second in pairwise(step.faces):
        yield t("The {first} failed and was re-rolled, to a {second}.", first=first, second=second)


def _footnote(modifier: int) -> Words | None:
    return t("the score needed allows for {modifier}", modifier=Markup(f"{modifier:+}")) if modifier else None


@passage.register
def _taken(step: TestsTaken) -> Passage:
    results = step.results
    if not results:
        return Passage(_NO_CHECK)
    verdict: Words
    if results[0].who and len(results) <= MOST_NAMED:
        verdict = join(", ", map(_meaning, results))
    elif len(results) == 1:
        verdict = t("Passed") if results[0].passed else t("Failed")
    else:
        verdict = t(
            "{passed} of {taken} passed", passed=sum(each.passed for each in results), taken=len(results)
        )
    passes = {each.passed for each in results}
    return Passage(
        bold(verdict),
        footnote=_footnote(step.modifier),
        subtitle=all_called(step.platoons) if step.platoons else None,
        tone="neutral" if len(passes) > 1 else "success" if True in passes else "failure",
        why=(t("The score allows for a modifier of {modifier}.", modifier=Markup(f"{step.modifier:+}")),)
        if step.modifier
        else (),
    )


@passage.register
def _needed(step: ScoresNeeded) -> Passage:
    if not step.failures:
        return Passage(_NO_CHECK)
    alike: dict[tuple[Test, int, int], list[str]] = {}
    for each in step.failures:
        alike.setdefault((each.test, each.needed, len(each.faces)), []).append(each.who)
    lines = []
    for (test, needed, tries), who in alike.items():
        score = bold(t("{test} needs {needed}+", test=name_of_test(test), needed=needed))
        chance = Figure(percent(1 - (min(max(needed - 1, 0), 6) / 6) ** tries))
        line = (
            t("{score} with a re-roll: {chance}", score=score, chance=chance)
            if tries > 1
            else join(": ", [score, chance])
        )
        if test is not step.failures[0].test:
            line = t("If bogged, Wide Tracks: {line}", line=line)
        lines.append(join(" · ", [line, *([join(" ", map(called, who))] if any(who) else [])]))
    return Passage(lines[0], tuple(lines[1:]), _footnote(step.modifier), controls=(PLAY,))


@passage.register
def _tests_owed(step: TestsOwed) -> Passage:
    lines: list[Words] = []
    for line, test, who in (
        (t("To rally: {who}", who=join(", ", step.pinned)), "rally", step.pinned),
        (t("To remount: {who}", who=ids(step.bailed)), "remount", step.bailed),
        (t("To free: {who}", who=ids(step.bogged)), "freeing", step.bogged),
    ):
        if who:
            lines += (line, Code(f"/fow test test:{test} who:{who[0]}"))
    return Passage(working=tuple(lines))
