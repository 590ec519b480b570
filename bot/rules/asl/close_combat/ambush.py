"""The ambush dr."""

from collections.abc import Sequence
from typing import Literal

from bot.dice.sources import Dice
from bot.questions import Answers
from bot.rules.asl.close_combat.attack import leadership
from bot.rules.asl.nations import Nation
from bot.rules.asl.pieces import Counter, Stealth
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.stealth import GERMANS_LEARN, stealth_of, with_stealth
from bot.rules.core import Side, Step, cited
from bot.rules.records import Value

Source = Literal[
    "concealed", "stealthy", "CX", "lax", "broken", "pinned", "berserk", "vehicle", "leader", "other"
]
MARGIN, MARGIN_IN_THE_DARK = 3, 2


class AmbushRoll(Value):
    side: Side
    dr: int
    modifiers: dict[Source, int]

    @property
    def final(self) -> int:
        return self.dr + sum(self.modifiers.values())


class AmbushRolled(Step):
    kind = "asl.ambush"

    rolls: tuple[AmbushRoll, AmbushRoll]
    """The ATTACKER's is first."""
    dark: bool
    by_day: bool
    ambusher: Side | None


def is_ambush_terrain(terrain: str) -> bool:
    """Woods or a building (ASL-I06)."""
    return terrain == "woods" or terrain.endswith("building")


def ambush_modifiers(state: Scenario, units: Sequence[Counter], other: int = 0) -> dict[Source, int]:
    """Each counts once, however many of a side's units it fits (ASL-I07)."""
    stealths = {_stealth(unit, state) for unit in units}
    modifiers: dict[Source, int] = {
        "concealed": -2 * any(unit.concealed for unit in units),
        "stealthy": -("stealthy" in stealths),
        "CX": any(unit.exhausted for unit in units),
        "lax": "lax" in stealths,
        "broken": any(unit.broken for unit in units),
        "pinned": any(unit.pinned for unit in units),
        "berserk": any(unit.berserk for unit in units),
        "vehicle": 2 * any(unit.vehicle for unit in units),
        "leader": leadership(units) or 0,
        "other": other,
    }
    return {source: int(drm) for source, drm in modifiers.items() if drm}


def roll_ambush(
    attacker: Side, modifiers: Sequence[dict[Source, int]], dice: Dice, *, dark: bool, by_day: bool
) -> AmbushRolled:
    """A dr 3 lower wins (ASL-I06), but in the dark the ATTACKER needs only 2 (ASL-N34)."""
    ours, theirs = (
        AmbushRoll(side=side, dr=dice.d6(), modifiers=modifiers[side]) for side in (attacker, 1 - attacker)
    )
    lead, ambusher = theirs.final - ours.final, None
    if lead >= (MARGIN_IN_THE_DARK if dark else MARGIN):
        ambusher = ours.side
    elif -lead >= MARGIN:
        ambusher = theirs.side
    rules = ("ASL-I06", "ASL-I07", *cited({"ASL-N34": dark, "ASL-CC-STEALTH": by_day}))
    return AmbushRolled(rolls=(ours, theirs), dark=dark, by_day=by_day, ambusher=ambusher, rules=rules)


def lacks_stealth(state: Scenario, units: Sequence[Counter]) -> bool:
    return any(_stealth(unit, state) is None for unit in units)


def with_ambush_facts(state: Scenario, answers: Answers, units: Sequence[Counter]) -> Scenario:
    unknown = [unit for unit in units if _stealth(unit, state) is None]
    if state.night:
        return with_stealth(state, answers, unknown)
    return with_stealth(state.but(year=GERMANS_LEARN), answers, unknown).but(year=state.year)


def _stealth(unit: Counter, state: Scenario) -> Stealth | None:
    """By day, leaders are not Stealthy, and only the inexperienced and berserk are Lax (ASL-CC-STEALTH)."""
    if state.night:
        return stealth_of(unit, state)
    if unit.broken or unit.vehicle or (unit.type == "leader" and not (unit.heroic or unit.berserk)):
        return "normal"
    army = state.armies[unit.side]
    if army.nation in (Nation.ITALIAN, Nation.AXIS_MINOR):
        state = state.with_army(unit.side, army.but(nation=Nation.ALLIED_MINOR))
    return stealth_of(unit, state.but(year=GERMANS_LEARN))
