"""A declaration in words: what will attack, and what was and was not applied."""

from collections.abc import Sequence

from bot.present.passages import Passage, Prompt, passage, prompt
from bot.present.reply import Button, Field, Form
from bot.present.w40k.combat.engagement import who_attacks
from bot.present.w40k.combat.stages import footnote
from bot.present.w40k.names import called
from bot.present.w40k.sources import cautions, figures_notes
from bot.rules.w40k.abilities.reckoning import EffectsNoted
from bot.rules.w40k.combat.progress import Engagement
from bot.rules.w40k.combat.shoot_or_fight import CHANGE, ROLL, ConfirmWeapons, DeclaredWeapon, Proposed
from bot.text import Words, join, t


def effect_notes(applied: Sequence[str], not_applied: Sequence[str] = ()) -> list[Words]:
    """For the small print."""
    notes: list[Words] = [t("Applied: {effects}", effects=join(", ", applied))] if applied else []
    if not_applied:
        notes.append(t("Abilities not applied: {abilities}", abilities=join(", ", not_applied)))
    return notes


def _weapon(line: DeclaredWeapon) -> list[Words]:
    lines: list[Words] = [t("{count} × {weapon}", count=line.count, weapon=called(line.title))]
    if line.target:
        lines.append(t("↳ at {target}", target=line.target))
    if line.in_half_range is not None:
        lines.append(t("↳ {count} in half range", count=line.in_half_range))
    return lines


@passage.register
def _proposed(step: Proposed) -> Passage:
    engagement = step.engagement or Engagement(
        manner="fight" if step.melee else "shoot", attacker=step.attacker, targets=(step.target,)
    )
    lines = [words for line in step.lines for words in _weapon(line)]
    if step.idle:
        lines.append(t("**Not used** {weapons}", weapons=join(", ", step.idle)))
    effects = effect_notes(step.applied, step.not_applied)
    notes = join(" · ", [*effects, *cautions(step.sources), footnote(step.edition)])
    return Passage(working=tuple(lines), footnote=notes, subtitle=who_attacks(engagement))


@passage.register
def _noted(step: EffectsNoted) -> Passage:
    notes = [*effect_notes(step.applied, step.not_applied), *figures_notes(step.sources, step.edition)]
    return Passage(footnote=join(" · ", notes) if notes else None)


@prompt.register
def _declaring(decision: ConfirmWeapons) -> Prompt:
    action = decision.action
    fields = (
        Field(t("Weapons, one to a line"), decision.as_typed(), long=True, required=False),
        Field(t("Changes"), action.changes, t("Such as +1 to hit, S+1"), required=False),
        Field(t("Situation"), action.situation, t("Such as cover, stationary"), required=False),
    )
    controls = (Button(ROLL, t("Roll"), "primary"), Form(CHANGE, t("Change and roll"), fields))
    return Prompt(t("Roll with these weapons?"), controls)
