"""Words for a bombardment."""

from collections.abc import Iterator

from bot.present.dice.faces import Face, row
from bot.present.fow.shooting import dice, extra, figures, score_line
from bot.present.fow.teams import ids
from bot.present.fow.train.guns import fields_of_fire, train_fire_lines
from bot.present.lookup.tables import rule_table
from bot.present.passages import Passage, passage
from bot.rules.fow.artillery.action import BombardmentChecked
from bot.rules.fow.artillery.bombardment import Bombarded, Template, template_bands, templates
from bot.rules.fow.team_names import SKILLS
from bot.text import Code, Markup, Words, bold, join, t, tc, tn

_REROLLS = {"hits": t("re-roll hits"), "misses": t("re-roll misses"), None: t("no re-roll")}


def _size(template: Template) -> Words:
    width, depth = map(int, template.size.split("x"))
    return t('{width}"×{depth}"', width=width, depth=depth)


def template_words(template: Template) -> Words:
    return join(", ", [_size(template), _REROLLS[template.reroll]])


@rule_table("fow-templates")
def _templates() -> Passage:
    lines: list[Words] = []
    for fewest, most in template_bands():
        if most is None:
            lines.append(bold(t("Weapons: {fewest} or more", fewest=fewest)))
        else:
            lines.append(bold(t("Weapons: {fewest}–{most}", fewest=fewest, most=most)))
        default, *others = map(template_words, templates(fewest))
        lines += [default, *(t("or {template}", template=other) for other in others)]
    return Passage(working=tuple(lines))


def _battery(step: Bombarded) -> Iterator[Words]:
    battery = step.battery
    weapons = tn("{n} weapon", "{n} weapons", battery.weapons)
    if battery.train:
        weapons = t("Counts as {weapons}", weapons=weapons)
    yield join(" ", [weapons, *([] if step.smoke else figures(battery.anti_tank, battery.firepower))])
    if battery.train:
        yield from train_fire_lines([battery.train])
    template = _size(step.template) if step.smoke else template_words(step.template)
    yield t("**Template** {template}", template=template)
    yield score_line(step.ranging) if step.ranging else t("A repeat needs no ranging in")


def _score(step: Bombarded) -> Words:
    skill = step.battery.skill
    delay = [t("+{delay} for ranging in late", delay=step.delay)] if step.delay else []
    base = t("{skill} gunners {needed}+", skill=SKILLS[skill], needed=skill.test)
    return join(", ", [base, *delay, *extra(step.modifier)])


def _dice(step: Bombarded) -> Iterator[Words]:
    if step.ranging:
        needed = step.ranging.needed()
        if needed > 6:
            yield t("**Needs {needed}** → cannot range in", needed=needed)
            return
        yield t(
            "**Range in {needed}+** {dice} → {result}",
            needed=needed,
            dice=dice(step.ranging_faces, needed, sort=False),
            result=t("ranged in") if step.ranged_in else tc("ranging in", "failed"),
        )
    if step.smoke or not step.ranged_in:
        return
    if step.is_on_time:
        yield t("Time on Target: infantry and guns re-roll passed saves")
    yield _score(step)
    if step.needed > 6:
        yield t("**Needs {needed}** → cannot hit", needed=step.needed)
        return
    faces = [Face(face, face < step.needed or step.is_rerolled(face)) for face in step.faces]
    faces += (Face(face, face < step.needed, rerolled=True) for face in step.rerolls)
    yield t(
        "**Hit {needed}+** {teams}: {dice} → {hits}",
        needed=step.needed,
        teams=ids(step.under),
        dice=row(faces, sort=False),
        hits=len(step.were_hit),
    )


def _notes(step: Bombarded) -> tuple[Words, ...]:
    if other := step.other_template:
        return (t("For the other template: {option}", option=Code(f"template:{other.size}")),)
    return ()


def _why(step: Bombarded, *, rolled: bool) -> Iterator[Words]:
    if step.ranging:
        yield t(
            "Ranging in needed {needed}+ within three attempts: {sum}.",
            needed=step.ranging.needed(),
            sum=score_line(step.ranging),
        )
    if step.smoke:
        return
    if step.ranged_in or not rolled:
        yield t(
            "Each team under the template is hit on {needed}+: {sum}.", needed=step.needed, sum=_score(step)
        )
    if step.battery.train:
        yield t("Each of a train's weapons counts as two.")
        yield from fields_of_fire(step.battery.train.mounts)
    if step.template.reroll and (step.rerolls or not rolled):
        weapons = tn("{n} weapon", "{n} weapons", step.battery.weapons)
        yield t(
            "With {weapons}, this template means: {reroll}.",
            weapons=weapons,
            reroll=_REROLLS[step.template.reroll],
        )


@passage.register
def _bombarded(step: Bombarded) -> Passage:
    return Passage(
        working=(*_battery(step), *_dice(step)), notes=_notes(step), why=tuple(_why(step, rolled=True))
    )


@passage.register
def _checked(step: BombardmentChecked) -> Passage:
    planned = step.planned
    lines = [*_battery(planned), *([] if planned.smoke else [_score(planned)])]
    if planned.reroll_misses:
        lines.append(_REROLLS["misses"])
    ranging = planned.ranging.needed() if planned.ranging else 0
    if ranging > 6:
        verdict = t("Cannot range in: it would need {needed}", needed=ranging)
    elif planned.smoke:
        verdict = t("Smoke ranges in on {needed}+", needed=ranging) if ranging else t("Smoke")
    elif planned.needed > 6:
        verdict = t("Cannot hit: it would need {needed}", needed=planned.needed)
    elif ranging:
        verdict = t("Ranges in on {ranging}+, hits on {needed}+", ranging=ranging, needed=planned.needed)
        lines.append(t("+1 to hit for each failed attempt"))
    else:
        verdict = t("Hits on {scores}", scores=Markup(f"{planned.needed}+"))
    return Passage(bold(verdict), tuple(lines), notes=_notes(planned), why=tuple(_why(planned, rolled=False)))
