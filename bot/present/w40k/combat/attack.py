"""A rolled attack in words. The number after each arrow is the total so far."""

from collections.abc import Iterable, Sequence

from bot.present.dice.faces import Face, row
from bot.present.passages import Passage, passage
from bot.present.reply import Tone
from bot.present.w40k.combat.engagement import NOT_RECORDED
from bot.present.w40k.combat.reasons import why_hits, why_saves, why_wounds
from bot.present.w40k.combat.stages import (
    footnote,
    hit_heading,
    mixed_toughness,
    modifiers,
    not_applied,
    save_heading,
    wound_heading,
)
from bot.present.w40k.line_wrap import first_that_fits
from bot.present.w40k.names import is_countable, is_nameless
from bot.rules.w40k.attack import NotRecorded
from bot.rules.w40k.sequence.damage import UnsavedWound
from bot.rules.w40k.sequence.plan import DamageRoll, Roll
from bot.rules.w40k.sequence.rolling import (
    AttacksCounted,
    DamageDealt,
    HitsRolled,
    LeftOut,
    Pool,
    SavesRolled,
    WoundsRolled,
)
from bot.text import Code, Markup, Words, bold, join, t, tn

ARROW = Markup("→")


def dice_line(heading: Words, faces: list[Face], *outcome: Words, sort: bool = True) -> list[Words]:
    """Dice between a heading and what came of them, or underneath if a phone is too narrow."""
    bare = join(" ", [heading, *outcome])
    if not faces:
        return [first_that_fits(bare, join("\n", [heading, join(" ", outcome)])) if outcome else bare]
    dice = row(faces, sort=sort)
    under = first_that_fits(join("\n", [bare, dice]), join("\n", [heading, join(" ", [dice, *outcome])]))
    return [first_that_fits(join(" ", [heading, dice, *outcome]), under)]


def _tested(heading: Words, roll: Roll, pool: Pool, *, criticals_count: bool) -> list[Words]:
    """A hit or wound roll and its re-roll. Criticals are marked only where they do something."""
    marked = criticals_count or roll.critical < 6

    def face(value: int, *, rerolled: bool) -> Face:
        failed = value < roll.need or (not rerolled and value < roll.reroll_below)
        return Face(value, failed, marked and value >= roll.critical, rerolled)

    first = [face(value, rerolled=False) for value in pool.first]
    lines = dice_line(heading, first, ARROW, sum(not die.failed for die in first)) + modifiers(roll)
    if again := [face(value, rerolled=True) for value in (*pool.again, *pool.single)]:
        lines += dice_line(t("**Re-roll**"), again, ARROW, pool.showing(roll.need, roll))
    return lines


@passage.register
def _attacks(step: AttacksCounted) -> Passage:
    count = step.count
    if count.divided:
        return Passage(working=(*dice_line(t("**Attacks**"), [], ARROW, step.attacks), *modifiers(count)))
    if not step.faces and not count.effects:
        return Passage()
    heading = t("**Attacks** ({models} × {attacks})", models=count.models, attacks=str(count.attacks))
    faces = _amount_faces(step.faces, step.replaced)
    lines = dice_line(heading, faces, ARROW, step.attacks, sort=not step.replaced)
    return Passage(working=(*lines, *modifiers(count)))


def _amount_faces(faces: Sequence[int], replaced: Sequence[int]) -> list[Face]:
    return [Face(value, failed=place in replaced) for place, value in enumerate(faces)]


@passage.register
def _hits(step: HitsRolled) -> Passage:
    roll = step.roll
    if roll.automatic:
        return Passage(
            working=(*dice_line(hit_heading(roll), [], ARROW, step.hits), *modifiers(roll)),
            why=why_hits(roll),
        )
    lines = _tested(
        hit_heading(roll), roll, step.pool, criticals_count=roll.lethal or roll.sustained.most > 0
    )
    if step.sustained:
        heading = t("**Sustained Hits** +{extra}", extra=step.sustained)
        lines += dice_line(heading, [], ARROW, step.hits)
    if step.sustained_faces:
        lines += dice_line(t("↳ rolled"), list(map(Face, step.sustained_faces)))
    return Passage(working=tuple(lines), why=why_hits(roll))


@passage.register
def _wounds(step: WoundsRolled) -> Passage:
    roll = step.roll
    lines: list[Words] = []
    if step.pool.first or not roll.possible:
        lines += _tested(wound_heading(roll), roll, step.pool, criticals_count=roll.devastating)
    if step.lethal:
        lines += dice_line(t("**Lethal Hits** +{extra}", extra=step.lethal), [], ARROW, step.wounds)
    if step.devastating:
        lines.append(
            tn("**Devastating** {n} allows no save", "**Devastating** {n} allow no save", step.devastating)
        )
    return Passage(
        working=tuple(lines), footnote=mixed_toughness(roll), why=why_wounds(roll) if step.pool.first else ()
    )


@passage.register
def _saves(step: SavesRolled) -> Passage:
    if not step.pool.first and not step.failed:
        return Passage()
    faces = faces_against(step.roll.need, step.pool.first)
    failed = tn("{n} failed", "{n} failed", step.failed)
    return Passage(
        working=(*dice_line(save_heading(step.roll), faces, ARROW, failed), *modifiers(step.roll)),
        why=why_saves(step.roll),
    )


@passage.register
def _damage(step: DamageDealt) -> Passage:
    lines = damage_lines(step.blows, step.harm, step.target.fnp) if step.blows else []
    if step.unneeded:
        lines.append(tn("{n} more wound was not needed", "{n} more wounds were not needed", step.unneeded))
    if step.wounded:
        left = step.target.wounds - step.wounded
        option = Code(f"wounded:{step.wounded}")
        lines.append(
            tn("One has {n} wound left: {option}", "One has {n} wounds left: {option}", left, option=option)
        )
    verdict = slain_verdict(step.target.name, step.target.models, step.slain, step.wounds_lost)
    return Passage(bold(verdict), tuple(lines), footnote(step.edition), tone=tone_of(step.wounds_lost))


@passage.register
def _not_recorded(step: NotRecorded) -> Passage:
    return Passage(subtitle=NOT_RECORDED)


def tone_of(wounds_lost: int) -> Tone:
    return "success" if wounds_lost else "failure"


def damage_lines(unsaved: Sequence[UnsavedWound], harm: DamageRoll, fnp: int) -> list[Words]:
    lines: list[Words] = []
    if faces := [face for wound in unsaved for face in _amount_faces(wound.faces, wound.replaced)]:
        lines += dice_line(t("**Damage roll** ({damage})", damage=str(harm.normal.amount)), faces, sort=False)
    pain = [value for wound in unsaved for value in wound.fnp_faces]
    excess = sum(wound.wasted for wound in unsaved)
    wasted = [tn("{n} wasted", "{n} wasted", excess)] if excess else []

    def damage_line(amounts: Words) -> Words:
        damage = t("**Damage** {amounts}", amounts=amounts)
        return damage if pain else join(", ", [damage, *wasted])

    amounts = [wound.damage for wound in unsaved]
    if lines or harm.effects or set(amounts) != {1}:
        in_all = damage_line(t("{total} in all", total=sum(amounts)))
        lines += [first_that_fits(damage_line(join(" + ", amounts)), in_all), *modifiers(harm)]
    if pain:
        lines += pain_lines(fnp, pain)
        lines.append(
            join(", ", [t("**Wounds lost** {lost}", lost=sum(wound.lost for wound in unsaved)), *wasted])
        )
    return lines


def slain_verdict(unit: str | None, models: int | None, fallen: int, wounds_lost: int) -> Words:
    name = None if unit is None or is_nameless(unit) else unit
    if not fallen:
        if not wounds_lost:
            return t("No damage to {name}", name=name) if name else t("No damage")
        none = (
            t("No {name} slain", name=name)
            if name and models != 1 and is_countable(name)
            else t("None slain")
        )
        return join(", ", [none, tn("{n} wound lost", "{n} wounds lost", wounds_lost)])
    if name and models == 1:
        return t("{name} destroyed", name=name)
    if name and (fallen == 1 or not is_countable(name)):
        slain = tn("{name}: {n} slain", "{name}: {n} slain", fallen, name=name)
    elif name:
        slain = tn("{n} {name} slain", "{n} {name} slain", fallen, name=name)
    else:
        slain = tn("{n} model slain", "{n} models slain", fallen)
    if models is None:
        return slain
    left = models - fallen
    return join(", ", [slain, tn("{n} left", "{n} left", left) if left else t("none left")])


@passage.register
def _left_out(step: LeftOut) -> Passage:
    return Passage(working=tuple(not_applied(step.unapplied)))


def faces_against(need: int, faces: Iterable[int]) -> list[Face]:
    return [Face(value, failed=value < need) for value in faces]


def pain_lines(need: int, faces: Sequence[int]) -> list[Words]:
    ignored = tn("{n} ignored", "{n} ignored", sum(face >= need for face in faces))
    return dice_line(t("**Feel No Pain {need}+**", need=need), faces_against(need, faces), ARROW, ignored)
