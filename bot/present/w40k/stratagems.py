"""Words for stratagems."""

from collections.abc import Iterator

from bot.present.passages import Passage, passage
from bot.present.w40k.combat.attack import ARROW, dice_line, faces_against
from bot.present.w40k.combat.stages import footnote
from bot.rules.w40k.battle import stratagems
from bot.rules.w40k.combat.use_stratagem import StratagemRolled, StratagemUsed
from bot.rules.w40k.datasheets.effects import Lasts
from bot.rules.w40k.datasheets.units import Stratagem
from bot.rules.w40k.input.catalogue.spelling import unmarked
from bot.text import Words, bold, join, t, tn

_MAX_WORDING = 600
DURATIONS: dict[Lasts, Words] = {
    "phase": t("this phase"),
    "turn": t("this turn"),
    "round": t("this battle round"),
    "next turn": t("until your next turn"),
    "game": t("all game"),
}
_CHARGES = t("It may charge now, within the stratagem's limits. Roll that as any other charge.")
_CORE: dict[Stratagem, tuple[Words, Words | None]] = {
    stratagems.FIRE_OVERWATCH: (t("Fire Overwatch"), None),
    stratagems.INSANE_BRAVERY: (t("Insane Bravery"), t("It passes its Battle-shock test.")),
    stratagems.RAPID_INGRESS: (t("Rapid Ingress"), t("It arrives as the enemy's Movement phase ends.")),
    stratagems.EXPLOSIVES: (t("Explosives"), t("Six dice: each 4+ is a mortal wound.")),
    stratagems.SMOKESCREEN: (t("Smokescreen"), t("It has cover for this phase.")),
    stratagems.CRUSHING_IMPACT: (
        t("Crushing Impact"),
        t("A die for each point of Toughness: a 5+ wounds the enemy, and a 1 your own unit."),
    ),
    stratagems.HEROIC_INTERVENTION: (t("Heroic Intervention"), _CHARGES),
    stratagems.INTO_THE_FRAY: (t("Heroic Intervention: Into the Fray"), _CHARGES),
    stratagems.EPIC_CHALLENGE: (
        t("Epic Challenge"),
        t("The character has Precision in melee for this phase."),
    ),
    stratagems.COUNTEROFFENSIVE: (t("Counteroffensive"), t("It fights next.")),
}
"""Each one's name, and what it does."""


def title_of(stratagem: Stratagem) -> Words:
    return _CORE[stratagem][0] if stratagem in _CORE else stratagem.name


def _shortened(text: str) -> str:
    plain = " ".join(unmarked(text).split())
    return plain if len(plain) <= _MAX_WORDING else f"{plain[:_MAX_WORDING]}…"


def effect_of(stratagem: Stratagem) -> Iterator[Words]:
    yield from filter(None, [_CORE[stratagem][1] if stratagem in _CORE else _shortened(stratagem.effect)])


def wording_of(stratagem: Stratagem) -> Iterator[Words]:
    yield from map(_shortened, filter(None, (stratagem.when, stratagem.target)))
    yield from effect_of(stratagem)
    yield from map(_shortened, filter(None, [stratagem.restrictions]))


@passage.register
def _used(step: StratagemUsed) -> Passage:
    title = title_of(step.stratagem)
    paid = t("{cost} CP spent, {left} left", cost=step.cost, left=step.points_left)
    if step.stratagem == stratagems.FIRE_OVERWATCH:
        return Passage(working=(join(": ", [title, paid]),))
    working = [paid, *effect_of(step.stratagem)]
    if step.lasts:
        working.append(t("Noted on {unit}: {lasts}.", unit=step.unit or "", lasts=DURATIONS[step.lasts]))
    if step.stratagem not in _CORE:
        working.append(
            t("Each attack says whether it applied this. Players carry out the rest.")
            if step.lasts
            else t("Players carry it out.")
        )
    return Passage(
        bold(title),
        tuple(working),
        footnote(step.edition),
        subtitle=step.unit or t("Side {n}", n=step.side + 1),
    )


@passage.register
def _rolled(step: StratagemRolled) -> Passage:
    wounds = tn("{n} mortal wound", "{n} mortal wounds", step.wounds)
    lines = dice_line(bold(f"{step.need}+"), faces_against(step.need, step.faces), ARROW, wounds)
    if step.own_wounds:
        own = tn("{n} mortal wound", "{n} mortal wounds", step.own_wounds)
        lines.append(t("The 1s: {wounds} on your own unit", wounds=own))
    return Passage(working=tuple(lines))
