"""Reports of allocated wounds, and of what a unit has lost by the end of an attack."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.rules.core import Step, cited
from bot.rules.records import Value
from bot.rules.w40k.battle.demises import demise_of
from bot.rules.w40k.datasheets.profiles import IMPOSSIBLE
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.sequence.allocation import AllocatedWound, Allocation, ModelGroup, Wounds, model_groups
from bot.rules.w40k.sequence.damage import UnsavedWound
from bot.rules.w40k.sequence.plan import DamageRoll, SaveRoll
from bot.rules.w40k.sequence.rolling import Pool, SavesRolled

NO_DIE = 0
"""Stands for the die of a save that no model could make."""


class ModelsStruck(Step):
    """A run of wounds on like models."""

    kind = "w40k.models_struck"
    name: str | None
    """None if the unit's models all have one name."""
    precision: bool
    saves: SavesRolled | None
    """Only where models differ in their saves, so that a die means nothing until it is allocated."""
    harm: DamageRoll
    fnp: int
    blows: tuple[UnsavedWound, ...]


class Survivor(Value):
    name: str
    wounds_left: int


class Losses(Value):
    """What one unit lost."""

    unit: str
    slain: int
    wounds_lost: int
    left: int
    fallen: tuple[ModelGroup, ...]
    """Empty if the unit has one group of models."""
    damaged: tuple[Survivor, ...]
    wasted: int = 0
    unneeded: int = 0
    """Wounds left over when the last model fell."""
    deadly_demise: bool = False
    """Whether any of the slain has it."""


def report_wounds(before: Allocation, wounds: Wounds, taken: Sequence[AllocatedWound]) -> list[ModelsStruck]:
    """A step for each run of wounds on like models. `before` is the unit before it took them."""
    queue = before.queue(precision=wounds.precision, mortal=wounds.saves is None)
    shielded = [before.is_shielded(place) for place in queue]
    passed_bodyguards = wounds.precision and not all(shielded) and shielded[0]
    saves = wounds.saves if wounds.saves and saves_differ(wounds.saves) else {}
    named = len({model.name for model in before.models}) > 1
    rules = _cite_allocation(before, wounds, taken, named=named)

    def likeness(wound: AllocatedWound) -> tuple[str, bool, int, SaveRoll | None, DamageRoll]:
        precise = passed_bodyguards and before.is_shielded(wound.place)
        harm = wounds.damage[wound.place]
        shown = harm.of_devastating_wounds() if wounds.saves is None else harm
        return before.models[wound.place].name, precise, wound.fnp, saves.get(wound.place), shown

    steps = []
    for (name, precise, fnp, save, harm), alike in groupby(taken, likeness):
        run = list(alike)
        unsaved = tuple(wound.unsaved for wound in run if wound.unsaved)
        pool = Pool(first=tuple(wound.face for wound in run if wound.face != NO_DIE))
        if unsaved or save:
            steps.append(
                ModelsStruck(
                    name=name if named else None,
                    precision=precise,
                    saves=SavesRolled(roll=save, pool=pool, failed=len(unsaved)) if save else None,
                    harm=harm,
                    fnp=fnp,
                    blows=unsaved,
                    rules=(*rules, *(save.rules if save else ()), *cited({"W40-PRECISION": precise})),
                )
            )
    return steps


def _cite_allocation(
    before: Allocation, wounds: Wounds, taken: Sequence[AllocatedWound], *, named: bool
) -> list[str]:
    damaged = any(model.lost and model.is_alive for model in before.models)
    rules = {
        "W40-12": damaged,
        "W40-19": damaged,
        "W40-18": any(wound.unsaved and wound.unsaved.wasted for wound in taken),
        "W40-FNP": any(wound.unsaved and wound.fnp < IMPOSSIBLE for wound in taken),
        "W40-GROUPS" if before.edition.saves_in_groups else "W40-13": named,
    }
    of_damage = (rule for wound in taken for rule in wounds.damage[wound.place].rules)
    return sorted({"W40-11", *of_damage, *cited(rules)})


def unneeded_wounds(wounds: Wounds, taken: Sequence[AllocatedWound]) -> int:
    """Those left when the last model fell, less any that it would have saved."""
    need = wounds.saves[taken[-1].place].need if wounds.saves and taken else IMPOSSIBLE
    return sum(face < need for face in wounds.faces) - sum(wound.face < need for wound in taken)


def saves_differ(saves: Mapping[int, SaveRoll]) -> bool:
    return len({save.need for save in saves.values()}) > 1


def losses_of(before: Unit, after: Unit) -> Losses:
    pairs = list(zip(before.models, after.models, strict=True))
    slain = {place for place, (was, now) in enumerate(pairs) if was.is_alive and not now.is_alive}
    groups = model_groups(before.models)
    fallen = (group.but(places=tuple(sorted(slain.intersection(group.places)))) for group in groups)
    return Losses(
        unit=before.name,
        slain=len(slain),
        wounds_lost=sum(now.lost - was.lost for was, now in pairs),
        left=len(after.alive),
        deadly_demise=any(demise_of(after, each) for each in {after.models[place].leader for place in slain}),
        fallen=tuple(group for group in fallen if group.places and len(groups) > 1),
        damaged=tuple(
            Survivor(name=model.name, wounds_left=model.wounds - model.lost)
            for model in after.alive
            if model.lost
        ),
    )
