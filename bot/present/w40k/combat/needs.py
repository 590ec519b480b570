"""The scores that a declared attack will need, before it is rolled."""

from collections.abc import Iterator

from bot.present.results import small
from bot.present.w40k.combat.command_reroll import ROLLS
from bot.present.w40k.combat.declaration import effect_notes
from bot.present.w40k.combat.stages import applied_to, footnote, hit_heading, save_heading, weapon_title
from bot.present.w40k.line_wrap import UNDER, listed
from bot.present.w40k.names import called
from bot.present.w40k.sources import cautions
from bot.rules.w40k.combat.declaration import Declaration, plan_group
from bot.rules.w40k.datasheets.sources import sources_of
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.sequence.allocation import Allocation, toughness_of, toughnesses
from bot.text import Words, join, t

_STAGES = ("attacks", "hit", "wound", "save", "damage")


def needs(declaration: Declaration) -> Iterator[Words]:
    """The save is that of the model which would be hit first."""
    edition = EDITIONS[declaration.edition]
    for declared in declaration.barrages:
        models = declared.changed.models
        first = models[Allocation(models, edition).queue()[0]]
        at = declared.target.name if len(declaration.barrages) > 1 else None
        for group in declared.salvos:
            plan = plan_group(declared, group, first, edition)
            wound = (
                t("**Wound {need}+**", need=plan.wound.need)
                if plan.wound.possible
                else t("**Wound** impossible")
            )
            yield weapon_title(group.weapon.models, group.title, at)
            yield join(" · ", [hit_heading(plan.hit), wound, save_heading(plan.save)])
            for name, stage in zip(_STAGES, plan.stages, strict=True):
                yield from listed(join("", [UNDER, " ", ROLLS[name], ":"]), applied_to(stage))
        if len({(model.save, model.invuln) for model in declared.changed.alive}) > 1:
            yield t("Saves differ. These are for {model}.", model=called(first.name))
        target = declared.target
        if len(toughnesses(target.models, edition)) > 1:
            usual = toughness_of(target.models, edition)
            yield t("{unit} has mixed Toughness. As a rule, {n} applies.", unit=called(target.name), n=usual)
            yield from (join(" ", ["⚠", doubt]) for doubt in target.doubts)
    effects = effect_notes(declaration.applied, declaration.not_applied)
    yield small(*effects, *cautions(sources_of(declaration.units)), footnote(declaration.edition))
