"""An attack between units, and mortal wounds, in words."""

from bot.present.dice.faces import Face
from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Control, Field, Form
from bot.present.w40k.battle import demise_next
from bot.present.w40k.combat.attack import (
    ARROW,
    damage_lines,
    dice_line,
    faces_against,
    pain_lines,
    slain_verdict,
    tone_of,
)
from bot.present.w40k.combat.engagement import NEXT_UNIT, NOT_RECORDED, who_attacks
from bot.present.w40k.combat.stages import footnote, weapon_title
from bot.present.w40k.line_wrap import listed
from bot.present.w40k.names import called, of_side
from bot.rules.w40k.combat.losses import Losses, ModelsStruck
from bot.rules.w40k.combat.mortal_wounds import HazardsTested, MortalsCounted, MortalsSuffered, PainRolled
from bot.rules.w40k.combat.progress import (
    DevastatingWoundsBegun,
    SaveDiceRolled,
    VolleyEnded,
    WeaponGroupBegun,
)
from bot.rules.w40k.combat.volley import CONTINUE, TYPED_ORDER, Allocate, RollOn
from bot.rules.w40k.sequence.allocation import ModelGroup
from bot.text import Words, bold, join, t, tn

MAX_GROUP_BUTTONS = 4


@passage.register
def _aimed(step: WeaponGroupBegun) -> Passage:
    lines = [weapon_title(step.count, step.title, step.target)]
    if step.unneeded:
        lines.append(t("Not rolled: the target is destroyed"))
    return Passage(
        working=tuple(lines), footnote=footnote(step.edition), subtitle=who_attacks(step.engagement)
    )


@passage.register
def _save_dice(step: SaveDiceRolled) -> Passage:
    if step.judged:
        return Passage()  # Each die is shown against the model that it fell to.
    return Passage(working=tuple(dice_line(t("**Saves**, in turn"), list(map(Face, step.faces)), sort=False)))


@passage.register
def _struck(step: ModelsStruck) -> Passage:
    lines: list[Words] = []
    if step.name:
        lines.append(t("On {model}:", model=called(step.name)))
    if step.precision:
        lines.append(t("↳ Precision, taken to be visible"))
    if step.saves:
        lines += passage(step.saves).working
    if step.blows:
        lines += damage_lines(step.blows, step.harm, step.fnp)
    if not step.saves and step.name and len(lines) == 1:
        return Passage()  # The losses at the end name the models.
    return Passage(working=tuple(lines), why=passage(step.saves).why if step.saves else ())


@passage.register
def _devastation(step: DevastatingWoundsBegun) -> Passage:
    heading = tn(
        "__{weapon}: {n} devastating__",
        "__{weapon}: {n} devastating__",
        step.wounds,
        weapon=called(step.title),
    )
    return Passage(working=(heading,))


@passage.register
def _hazards(step: HazardsTested) -> Passage:
    wounds = tn("{n} mortal wound", "{n} mortal wounds", step.wounds) if step.wounds else t("safe")
    heading = t("**Hazardous {need}+**", need=step.need)
    return Passage(working=tuple(dice_line(heading, faces_against(step.need, step.faces), ARROW, wounds)))


@passage.register
def _pain(step: PainRolled) -> Passage:
    return Passage(working=tuple(pain_lines(step.need, step.faces)))


@passage.register
def _mortals_counted(step: MortalsCounted) -> Passage:
    if not step.faces:
        return Passage(working=(t("**Mortal wounds** {wounds}", wounds=step.wounds),))
    heading = t("**Mortal wounds** ({amount})", amount=str(step.amount))
    return Passage(working=tuple(dice_line(heading, list(map(Face, step.faces)), ARROW, step.wounds)))


@passage.register
def _mortals_suffered(step: MortalsSuffered) -> Passage:
    if step.in_passing:
        told = join(
            " · ",
            [bold(_verdict(step.toll)), *([] if step.side is None else [t("Side {n}", n=step.side + 1)])],
        )
        return Passage(working=(told, *_details(step.toll)), next_move=demise_next(step.edition, step.toll))
    return Passage(
        bold(_verdict(step.toll)),
        (*_details(step.toll), *([] if step.recorded else [NOT_RECORDED])),
        footnote(step.edition),
        subtitle=t("Mortal wounds on {unit}", unit=of_side(step.toll.unit, step.side)),
        tone=tone_of(step.toll.wounds_lost),
        next_move=demise_next(step.edition, step.toll),
        why=(t("Mortal wounds allow no save, and spill over from model to model."),),
    )


@passage.register
def _ended(step: VolleyEnded) -> Passage:
    verdicts: list[Words] = [bold(_verdict(losses)) for losses in step.tolls]
    lines = [line for losses in step.tolls for line in _details(losses, named=len(step.tolls) > 1)]
    if step.own_toll:
        verdicts.append(t("Hazardous: {losses}", losses=_verdict(step.own_toll)))
        lines += _details(step.own_toll, named=True)
    engagement = step.engagement
    if engagement and not engagement.recorded:
        lines.append(NOT_RECORDED)
    next_unit = (engagement.manner, NEXT_UNIT) if engagement and engagement.manner != "overwatch" else None
    return Passage(
        join("\n", verdicts),
        tuple(lines),
        footnote(step.edition),
        subtitle=who_attacks(engagement),
        tone=tone_of(sum(losses.wounds_lost for losses in step.tolls)),
        next_move=demise_next(step.edition, *step.tolls, *filter(None, [step.own_toll])) or next_unit,
    )


def _verdict(losses: Losses) -> Words:
    return slain_verdict(losses.unit, losses.slain + losses.left, losses.slain, losses.wounds_lost)


def _details(losses: Losses, *, named: bool = False) -> list[Words]:
    lines = listed(t("**Slain:**"), map(_counted, losses.fallen))
    is_lone = losses.left == 1
    lines += [
        tn(
            "{model} has {n} wound left",
            "{model} has {n} wounds left",
            each.wounds_left,
            # Of two lone models of one datasheet, only the unit's name says which.
            model=called(
                losses.unit if losses.unit.rstrip("0123456789") == f"{each.name} " and is_lone else each.name
            ),
        )
        for each in losses.damaged
    ]
    if losses.unneeded:
        lines.append(tn("{n} more wound was not needed", "{n} more wounds were not needed", losses.unneeded))
    return [t("__{unit}__", unit=called(losses.unit)), *lines] if named and lines else lines


def _name(group: ModelGroup) -> Words:
    if not group.weapons:
        return called(group.name)
    return t("{model} ({weapons})", model=called(group.name), weapons=join(", ", group.weapons))


def _counted(group: ModelGroup) -> Words:
    return t("{count} × {model}", count=len(group.places), model=_name(group))


@prompt.register
def _roll_on(decision: RollOn) -> Prompt:
    questions = {
        "hits": t("Hits are rolled."),
        "wounds": t("Wounds are rolled."),
        "saves": t("Saves are rolled."),
    }
    return Prompt(questions[decision.rolled], (Button(CONTINUE, t("Continue"), "primary"),))


@prompt.register
def _allocate(decision: Allocate) -> Prompt:
    question = tn(
        "{n} wound on {unit}. Who is hit first?",
        "{n} wounds on {unit}. Who is hit first?",
        decision.wounds,
        unit=called(decision.target),
    )
    numbered = list(enumerate(decision.sorts, 1))
    controls: list[Control] = [
        Button(str(number), t("{model} first", model=_name(group)), "primary" if number == 1 else "secondary")
        for number, group in numbered[:MAX_GROUP_BUTTONS]
    ]
    if len(numbered) > 2:
        suggested = " ".join(str(number) for number, _ in numbered)
        controls.append(Form(TYPED_ORDER, t("Other order"), (Field(t("First to fall first"), suggested),)))
    rows = [t("{number}) {models}", number=number, models=_counted(group)) for number, group in numbered]
    return Prompt(join("\n", [question, *rows]), tuple(controls))
