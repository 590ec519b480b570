"""Words for a fourth edition bombardment."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.present.dice.faces import Face, row
from bot.present.fow.shooting import dice, extra, figures
from bot.present.fow.teams import ids
from bot.present.passages import Passage, passage
from bot.rules.fow.artillery.bombardment import ATTEMPTS
from bot.rules.fow.artillery.fire_mission import MissionChecked
from bot.rules.fow.artillery.shelling import Ranging, Shelled
from bot.rules.fow.shooting.sevens import SECOND_DIE, Attempt, hit_chance
from bot.text import Markup, Words, bold, join, t, tc, tn

_PENALTIES = {"terrain": t("+1 terrain or smoke"), "night": t("+1 at night")}
_REROLLS = {"hits": t("re-roll hits"), "misses": t("re-roll misses")}


def _guns(step: Shelled) -> Words:
    guns = step.guns
    weapons = tn("{n} weapon", "{n} weapons", guns.weapons)
    if step.smoke:
        return join(", ", [weapons, t('a screen {n}" long', n=step.screen)])
    rerolls = dict.fromkeys(filter(None, [guns.reroll, "misses" if step.reroll_misses else None]))
    shells = join(" ", [weapons, *figures(guns.anti_tank, guns.firepower)])
    return join(", ", [shells, *(_REROLLS[each] for each in rerolls)])


def _ranging_sum(ranging: Ranging) -> Words:
    base = t("Worse Skill {needed}+", needed=ranging.skill)
    return join(", ", [base, *(_PENALTIES[each] for each in ranging.penalties), *extra(ranging.modifier)])


def _ranging(step: Shelled) -> Iterator[Words]:
    if not (ranging := step.ranging):
        yield t("A repeat needs no ranging in")
        return
    if step.spotter:
        left = ATTEMPTS - ranging.used
        yield tn("{team} spots, {n} attempt left", "{team} spots, {n} attempts left", left, team=step.spotter)
    yield _ranging_sum(ranging)
    if ranging.faces:
        yield t(
            "**Range in {needed}+** {dice} → {result}",
            needed=ranging.needed,
            dice=dice(ranging.faces, ranging.needed, sort=False),
            result=t("ranged in") if ranging.succeeded else tc("ranging in", "failed"),
        )


def _alike(step: Shelled) -> list[list[str]]:
    """The teams under the template, by their Is Hit On."""
    scores = sorted(set(step.hit_on.values()))
    return [[team for team, hit_on in step.hit_on.items() if hit_on == score] for score in scores]


def _hit_sum(step: Shelled, team: str) -> Words:
    late = [t("+{delay} for ranging in late", delay=step.delay)] if step.delay else []
    unseen = [t("+1 aiming point unseen")] if step.unseen else []
    base = t("Is Hit On {needed}+", needed=step.hit_on[team])
    return join(", ", [base, *late, *unseen, *extra(step.modifier)])


def _rolled(step: Shelled, rolls: Sequence[Attempt], *, again: bool) -> Iterator[Words]:
    def face(roll: Attempt, shown: int, needed: int) -> Face:
        return Face(shown, shown < needed or (not again and step.is_rerolled(roll)), rerolled=again)

    if rolls:
        yield row((face(each, each.face, min(each.needed, 6)) for each in rolls), sort=False)
    if seconds := [each for each in rolls if each.second]:
        needed = SECOND_DIE[seconds[0].needed]
        yield t("then {needed}", needed=Markup(f"{needed}+" if needed < 6 else "6"))
        yield row((face(each, each.second, needed) for each in seconds), sort=False)


def _hits(step: Shelled) -> Iterator[Words]:
    for teams in _alike(step):
        needed = step.needed(teams[0])
        yield _hit_sum(step, teams[0])
        if not hit_chance(needed):
            yield t("**Needs {needed}** → cannot hit", needed=needed)
        elif step.rolls:
            first = _rolled(step, [step.rolls[team] for team in teams], again=False)
            again = _rolled(step, [step.rerolls[team] for team in teams if team in step.rerolls], again=True)
            yield t(
                "**Hit {needed}+** {teams}: {dice} → {hits}",
                needed=needed,
                teams=ids(teams),
                dice=join(" ", [*first, *again]),
                hits=sum(team in step.were_hit for team in teams),
            )
    if step.ranging is None:
        yield t("Repeat: infantry and guns re-roll passed saves")
    elif step.catches_them_out:
        yield t("Time on Target: infantry and guns re-roll passed saves")


def _passage(step: Shelled, *, hits: bool) -> Passage:
    guns = step.guns
    working = (_guns(step), *_ranging(step), *(_hits(step) if hits else ()))
    template = t(
        'Template {size}" square, {clear}" from friends', size=guns.template, clear=guns.clear_of_friends
    )
    why: list[Words] = []
    if step.ranging:
        sums = {"needed": step.ranging.needed, "sum": _ranging_sum(step.ranging)}
        why.append(t("Ranging in needed {needed}+ within three attempts: {sum}.", **sums))
    for teams in _alike(step) if hits else ():
        sums = {"needed": step.needed(teams[0]), "sum": _hit_sum(step, teams[0])}
        why.append(t("Each team under the template is hit on {needed}+: {sum}.", **sums))
    return Passage(working=working, notes=() if step.smoke else (template,), why=tuple(why))


@passage.register
def _shelled(step: Shelled) -> Passage:
    words = _passage(step, hits=step.ranged_in and not step.smoke)
    if step.ranging and step.ranging.needed > 6:
        hopeless = t("**Needs {needed}** → cannot range in", needed=step.ranging.needed)
        return replace(words, working=(*words.working, hopeless))
    return words


@passage.register
def _checked(step: MissionChecked) -> Passage:
    planned = step.planned
    words = _passage(planned, hits=not planned.smoke)
    late = [t("+1 to hit for each failed attempt")] if planned.ranging and not planned.smoke else []
    return replace(words, verdict=bold(_prospect(planned)), working=(*words.working, *late))


def _prospect(planned: Shelled) -> Words:
    ranging = planned.ranging.needed if planned.ranging else 0
    scores = sorted(set(map(planned.needed, planned.hit_on)))
    possible = join("+ / ", [score for score in scores if hit_chance(score)])
    if ranging > 6:
        return t("Cannot range in: it would need {needed}", needed=ranging)
    if planned.smoke:
        return t("Smoke ranges in on {needed}+", needed=ranging) if ranging else t("Smoke")
    if not hit_chance(scores[0]):
        return t("Cannot hit: it would need {needed}", needed=scores[0])
    if ranging:
        return t("Ranges in on {ranging}+, hits on {needed}+", ranging=ranging, needed=possible)
    return t("Hits on {scores}", scores=join("", [possible, "+"]))
