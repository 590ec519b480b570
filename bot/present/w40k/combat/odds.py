"""The odds of an attack in words."""

import itertools
import math
from collections.abc import Mapping, Sequence
from functools import partial

from bot.present.dice.faces import percent
from bot.present.passages import Passage, passage
from bot.present.w40k.combat.chart import chart
from bot.present.w40k.combat.declaration import effect_notes
from bot.present.w40k.combat.stages import (
    footnote,
    hit_heading,
    modifiers,
    not_applied,
    save_heading,
    wound_heading,
)
from bot.present.w40k.line_wrap import Plain, listed
from bot.present.w40k.names import called, is_countable, is_nameless
from bot.present.w40k.sources import figures_notes
from bot.rules.w40k.attack import Odds, mean_of
from bot.rules.w40k.combat.luck import Luck
from bot.rules.w40k.combat.volley_odds import TargetOdds, VolleyOddsWorkedOut
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.text import Code, Figure, Markup, Words, bold, join, t

MAX_ROWS = 10
BAR = 16
WORTH_A_ROW = 0.005


@passage.register
def _odds(odds: Odds) -> Passage:
    plan, target = odds.plan, odds.plan.target
    lines: list[Words] = []
    if target.models not in (None, 1):
        lines.append(t("**Unit destroyed** {chance}", chance=_chance(odds.slain[-1])))
    for heading, mean, stage in (
        (t("**Attacks**"), _mean(odds.mean_attacks), plan.count),
        (hit_heading(plan.hit), _mean(odds.mean_hits), plan.hit),
        (wound_heading(plan.wound), _mean(odds.mean_wounds), plan.wound),
        (save_heading(plan.save), t("{mean} unsaved", mean=_mean(odds.mean_unsaved)), plan.save),
    ):
        lines += [join(" → ", [heading, mean]), *modifiers(stage)]
    if plan.critical_save:
        lines += [save_heading(plan.critical_save), *modifiers(plan.critical_save)]
    if target.fnp < IMPOSSIBLE:
        lines.append(t("**Feel No Pain {need}+**", need=target.fnp))
    lost, wasted = _mean(odds.mean_wounds_lost), _mean(odds.mean_wasted)
    lines += [t("**Wounds lost** {lost}, {wasted} wasted", lost=lost, wasted=wasted), *modifiers(plan.harm)]
    lines += not_applied(plan.unapplied)
    if target.models == 1 and target.wounds > 1:
        lines += _table(t("**Chance of wounds lost**"), odds.wounds_lost)
    else:
        lines += _table(t("**Chance of models slain**"), odds.slain)
    verdict = _verdict(target.name, target.models, odds.slain)
    picture = chart(verdict, odds.slain, odds.wounds_lost)
    return Passage(bold(verdict), tuple(lines), footnote(plan.edition), (picture,))


@passage.register
def _volley_odds(step: VolleyOddsWorkedOut) -> Passage:
    verdicts = [_target_verdict(odds) for odds in step.prospects]
    lines: list[Words] = []
    for place, odds in enumerate(step.prospects):
        lines += [bold(verdicts[place])] if place else []
        lines += _target_lines(odds)
    notes = join(
        " · ",
        [
            *effect_notes(step.applied, step.not_applied),
            footnote(step.edition),
            *figures_notes(step.sources, step.edition),
        ],
    )
    first = step.prospects[0]
    picture = chart(_target_verdict(first, about="~"), first.slain, first.wounds_lost)  # Its font lacks ≈.
    targets = join(", ", (called(odds.name) for odds in step.prospects))
    subtitle = join(" → ", [called(step.attacker), targets]) if step.attacker else None
    return Passage(bold(verdicts[0]), tuple(lines), notes, (picture,), subtitle=subtitle)


def _target_verdict(odds: TargetOdds, about: str = "≈") -> Words:
    verdict = _verdict(odds.name, len(odds.slain) - 1, odds.slain)
    return join(" ", [Markup(about), verdict]) if odds.simulation else verdict


def _target_lines(odds: TargetOdds) -> list[Words]:
    lines: list[Words] = []
    if len(odds.slain) > 2:
        lines.append(t("**Unit destroyed** {chance}", chance=_chance(odds.slain[-1])))
    lost, wasted = _mean(mean_of(odds.wounds_lost)), _mean(odds.mean_wasted)
    lines.append(t("**Wounds lost** {lost}, {wasted} wasted", lost=lost, wasted=wasted))
    if simulation := odds.simulation:
        lines += [
            t("**Simulated** over {trials} volleys, not exact", trials=simulation.trials),
            t("↳ 95% margin: ±{slain} slain on average", slain=_mean(simulation.slain_margin)),
            t("↳ and up to ±{margin} on each chance", margin=Figure(percent(simulation.chance_margin))),
        ]
    weapons = (t("{count} × {weapon}", count=count, weapon=called(title)) for count, title in odds.salvos)
    lines += listed(t("**Weapons:**"), weapons) + not_applied(odds.unapplied)
    if len(odds.slain) == 2:
        return lines + _table(t("**Chance of wounds lost**"), odds.wounds_lost)
    return lines + _table(t("**Chance of models slain**"), odds.slain)


@passage.register
def _luck(luck: Luck) -> Passage:
    # Whatever happened was possible, however small its chance was before rounding.
    chance = _chance(max(luck.at_least, math.ulp(0)))
    if luck.wounds_lost:
        return Passage(footnote=t("Luck: {chance} to do at least this well", chance=chance))
    chance = Figure(percent(max(luck.no_damage, math.ulp(0))))
    return Passage(footnote=t("Luck: {chance} to do no damage", chance=chance))


def _verdict(name: str | None, models: int | None, slain: Sequence[float]) -> Words:
    name = None if name is None or is_nameless(name) else name
    if models == 1:
        chance = _chance(slain[1])
        if name:
            return t("{chance} to destroy {name}", chance=chance, name=name)
        return t("{chance} to destroy the target", chance=chance)
    if name and not is_countable(name):
        return t("{name}: {mean} slain on average", mean=_mean(mean_of(slain)), name=name)
    if name:
        return t("{mean} {name} slain on average", mean=_mean(mean_of(slain)), name=name)
    return t("{mean} models slain on average", mean=_mean(mean_of(slain)))


def _mean(mean: float) -> Figure:
    if 0 < mean < 0.005:
        return Figure("<0.01")
    return Figure(f"{mean:.{2 if mean < 10 else 1}f}".rstrip("0").rstrip("."))


def _table(caption: Words, chances: Sequence[float]) -> list[Words]:
    """The chance of each count or more, over the counts that are in doubt."""
    at_least = list(itertools.accumulate(reversed(chances)))[::-1]
    possible = [count for count in range(1, len(chances)) if at_least[count] > 0]
    if not possible:
        return []
    first = max((count for count in possible if at_least[count] > 1 - WORTH_A_ROW), default=1)
    last = max((count for count in possible if at_least[count] >= WORTH_A_ROW), default=1)
    counts = range(first, last + 1, math.ceil((last - first + 1) / MAX_ROWS))
    return [caption, partial(_bars, {count: at_least[count] for count in counts}, len(str(last)))]


def _bars(at_least: Mapping[int, float], digits: int, plain: Plain) -> Code:
    rows = (
        f"{count:>{digits}}+ {plain(_chance(chance)):>6} " + "█" * round(chance * BAR)
        for count, chance in at_least.items()
    )
    return Code("\n".join(map(str.rstrip, rows)), block=True)


def _chance(chance: float) -> Figure:
    """Never certain: an attack can always fail, though a sum of floats may come to 1."""
    return Figure(percent(min(chance, math.nextafter(1, 0))))
