"""Rolling a close combat attack, and its losses."""

from bot.dice.sources import Dice
from bot.rules.asl.close_combat.attack import Attack
from bot.rules.asl.morale import Fate, Roll
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.results import inflict
from bot.rules.core import Context, Side, Step, cited


class Struck(Step):
    kind = "asl.close-combat-attack"

    side: Side
    attack: Attack
    dice: Roll
    selection: dict[str, int] = {}  # noqa: RUF012 (pydantic copies defaults)
    fates: tuple[Fate, ...] = ()


def strike(
    state: Scenario, side: Side, attack: Attack, context: Context, dice: Dice
) -> tuple[Scenario, Struck]:
    """Below the kill number all die. On it, the highest die of a random selection is reduced (ASL-I02)."""
    rolled = (dice.d6(), dice.d6())
    results = {target.name: attack.result(target, sum(rolled)) for target in attack.targets}
    at_risk = [name for name, result in results.items() if result == "reduced"]
    selection = dict(zip(at_risk, dice.pool(len(at_risk)), strict=True)) if at_risk[1:] else {}
    fates: list[Fate] = []
    for name, result in results.items():
        is_passed_over = name in selection and selection[name] < max(selection.values())
        if result and not is_passed_over and (unit := state.unit(1 - side, name)):
            befalls = harm.eliminated if result == "eliminated" else harm.reduced
            state, suffered, _ = inflict(state, unit, befalls, context, dice, leader_loss=False)
            fates += suffered
    rules = (*attack.rules, *cited({"ASL-I24": any(fate.severities for fate in fates)}))
    return state, Struck(
        side=side, attack=attack, dice=rolled, selection=selection, fates=tuple(fates), rules=rules
    )
