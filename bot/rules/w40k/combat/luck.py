"""How likely an attack was to do at least as well as it did, by wounds lost. No die is drawn."""

from collections.abc import Sequence

from bot.errors import Invalid
from bot.rules.core import Step
from bot.rules.w40k.combat.declaration import Declaration, exact_plans
from bot.rules.w40k.sequence.plan import Plan


class Luck(Step):
    kind = "w40k.luck"
    wounds_lost: int
    at_least: float
    no_damage: float


def luck_of(plans_by_target: Sequence[Sequence[Plan]], wounds_lost: int) -> Luck | None:
    """None beyond the limits of exact odds."""
    if any(plan.single_uses for plans in plans_by_target for plan in plans):
        return None
    from bot.rules.w40k.odds.distributions import all_wounds_lost

    try:
        chances = all_wounds_lost(plans_by_target)
    except Invalid:
        return None
    # Rounded, so that a replay on another processor gives the same journal.
    at_least, no_damage = (round(min(chance, 1), 6) for chance in (sum(chances[wounds_lost:]), chances[0]))
    return Luck(wounds_lost=wounds_lost, at_least=at_least, no_damage=no_damage)


def how_likely(declaration: Declaration, wounds_lost_by_target: Sequence[int]) -> Luck | None:
    """Over all targets together. None unless the odds against each are exact."""
    by_target = [exact_plans(declared, declaration.edition) or [] for declared in declaration.barrages]
    return luck_of(by_target, sum(wounds_lost_by_target)) if all(by_target) else None
