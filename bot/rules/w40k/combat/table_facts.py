"""Which facts of the table could change a declared attack. The rules that roll it are asked."""

from bot.errors import Illegal
from bot.rules.w40k.combat.declaration import Declaration, plan_group
from bot.rules.w40k.datasheets.keywords import Key, Keyword
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.names import has_keyword

_ONLY_WITH = {Key.SPOTTER: (Key.UNSEEN, Key.STATIONARY), Key.STATIONARY: (Key.UNSEEN, Key.SPOTTER)}
"""For Indirect Fire these count only all together."""


def fact(key: Key) -> Keyword:
    return Keyword(key=key, name=key.value)


def matters(key: Key, declaration: Declaration, *, melee: bool) -> bool:
    """Whether any weapon's rolls against any model of the target would take it into account."""
    if key in (Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET) and not _may_be_shot_engaged(key, declaration):
        return False
    try:
        return _is_used(key, declaration, melee=melee)
    except Illegal:  # It would bar a weapon.
        return True


def _may_be_shot_engaged(key: Key, declaration: Declaration) -> bool:
    """Monsters and vehicles may. Who is engaged with one matters only to Close-Quarters weapons."""
    return any(
        has_keyword(declared.target, "Monster", "Vehicle")
        and (key is Key.TARGET_ENGAGED or any(group.weapon.has(Key.PISTOL) for group in declared.salvos))
        for declared in declaration.barrages
    )


def _is_used(key: Key, declaration: Declaration, *, melee: bool) -> bool:
    added = tuple(map(fact, (key, *_ONLY_WITH.get(key, ()), *([Key.MELEE] if melee else []))))
    for declared in declaration.barrages:
        models = {(model.save, model.invuln): model for model in declared.changed.alive}.values()
        for group in declared.salvos:
            given = group.circumstances.but(situation=(*group.circumstances.situation, *added))
            for model in models:
                plan = plan_group(
                    declared, group.but(circumstances=given), model, EDITIONS[declaration.edition]
                )
                if all(idle.name != key.value for idle in plan.unapplied):
                    return True
    return False
