"""Words for what a procedure stops for: a re-roll, or a team to take a fallen leader's place."""

from bot.present.dice.faces import Face, row
from bot.present.fow.checks import name_of_test, rolled
from bot.present.fow.teams import called
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Control, Option, Select
from bot.rules.fow.combat import Faltered, Rerolled, RerollOffered
from bot.rules.fow.command import WARRIOR_LOST_ON, CommanderGone, Succeeded, SuccessorWanted, WarriorRolled
from bot.rules.fow.conduct import Paused
from bot.rules.fow.pauses import ACCEPT, DECLINE, PICK, Offer
from bot.rules.fow.team_names import team_name
from bot.text import Code, Words, bold, t

MAX_OPTIONS = 25


@passage.register
def _faltered(step: Faltered) -> Passage:
    return Passage(working=(rolled(step.tested, t("{who} may re-roll", who=called(step.tested.who))),))


@passage.register
def _offered(step: RerollOffered) -> Passage:
    failed = step.tested
    verdict = t(
        "{test}: {who} fails, unless it re-rolls", test=name_of_test(failed.test), who=called(failed.who)
    )
    return Passage(bold(verdict))


@passage.register
def _rerolled(step: Rerolled) -> Passage:
    if not step.example:
        return Passage(working=(t("The owner claims a re-roll for a special rule"),))
    lines = [t("The commissar destroys {team}, and re-rolls", team=step.example)]
    if step.commissar_lost:
        lines.append(t("On a 1 the commissar, {team}, is destroyed too", team=step.commissar_lost))
    return Passage(working=tuple(lines))


@passage.register
def _warrior(step: WarriorRolled) -> Passage:
    lost = step.face >= WARRIOR_LOST_ON
    dice = row([Face(step.face, lost)])
    if lost:
        return Passage(working=(t("**Warrior** {dice} → lost with {team}", dice=dice, team=step.team),))
    return Passage(working=(t("**Warrior** {dice} → gets out of {team}", dice=dice, team=step.team),))


@passage.register
def _wanted(step: SuccessorWanted) -> Passage:
    return Passage(bold(t("{team} is destroyed: who takes over?", team=step.fallen)))


@passage.register
def _succeeded(step: Succeeded) -> Passage:
    if step.how == "appointed":
        return Passage(bold(t("{team} takes command of its platoon", team=step.successor or "")))
    if not step.successor:
        return Passage(working=(t("No team takes over from {team}, whose leader is lost", team=step.fallen),))
    if step.how == "warrior":
        return Passage(working=(t("The warrior takes over {team}", team=step.successor),))
    return Passage(working=(t("Mission Tactics: {team} takes command", team=step.successor),))


@prompt.register
def _paused(decision: Paused) -> Prompt:
    offer = decision.offer
    if isinstance(offer, SuccessorWanted):
        asked = t("Which team in command distance of {team} takes over?", team=offer.fallen)
        return _choice(offer, asked, team_name(offer.teams[0]), t("None is near enough"))
    stand = t("Let it stand")
    if not offer.teams:
        return _choice(offer, t("Does a special rule give a re-roll of this test?"), t("Re-roll"), stand)
    asked = t(
        "A commissar who is in command may destroy a team in his command distance, and re-roll. "
        "For a counterattack he must be in the assault. A 1 destroys him too."
    )
    return _choice(offer, asked, t("Destroy {team} and re-roll", team=offer.teams[0].id), stand)


def _choice(offer: Offer, asked: Words, accept: Words, decline: Words) -> Prompt:
    controls: list[Control] = [Button(ACCEPT, accept, "primary"), Button(DECLINE, decline)]
    options = [Option(team.id, team_name(team)) for team in offer.teams[1:]]
    for page, start in enumerate(range(0, len(options), MAX_OPTIONS)[:3]):
        controls.append(
            Select(f"{PICK}{page}", t("Another team"), tuple(options[start : start + MAX_OPTIONS]))
        )
    return Prompt(asked, tuple(controls))


@passage.register
def _commander_gone(step: CommanderGone) -> Passage:
    note = t(
        "No commander is left to be with {who}. If it has another, mark him: {command}",
        who=called(step.platoon),
        command=Code(f"/fow correct change:{step.team} higher commander"),
    )
    return Passage(notes=(note,))
