"""Repairing a weapon that has malfunctioned."""

from collections.abc import Iterator
from typing import Literal

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.figures import with_figures
from bot.rules.asl.pieces import Counter, Weapon
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.suffering.ordeal import friends_with
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.input.units import require_unit
from bot.text import t

RepairResult = Literal["repaired", "unrepaired", "removed"]


class RepairTried(Step):
    kind = "asl.repair-tried"

    name: str
    face: int
    most: int
    result: RepairResult


def repair_result(face: int, most: int) -> RepairResult:
    """ASL-I52."""
    return "removed" if face == 6 else "repaired" if face <= most else "unrepaired"


def objections_to_repair(state: Scenario, unit: Counter, weapon: Weapon) -> Iterator[Illegal]:
    if unit.tried:
        yield Illegal(t("{unit} has already tried in this Player Turn.", unit=unit.name), rules=["ASL-I52"])
    if not any(each.in_good_order and each.name == weapon.carrier for each in friends_with(state, unit)):
        yield Illegal(t("Only a Good Order unit that possesses it can repair it."), rules=["ASL-I52"])
    if weapon.captured:
        yield Illegal(t("A captured weapon cannot be repaired (unconfirmed)."), rules=["ASL-I52"])


class Repair(ScenarioAction):
    kind = "asl.repair"
    proposal = t("A repair attempt")

    unit: str
    side: Side
    repair: int | None = None
    """Its R#, if that is not yet known."""

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        unit = require_unit(state, self.unit, [side], context.answers)
        if not (unit.weapon and unit.weapon.malfunctioned):
            raise Illegal(t("{unit} has not malfunctioned.", unit=unit.name))
        for refusal in objections_to_repair(state, unit, unit.weapon):
            context.forbid(refusal)
        if self.repair is not None:
            unit = unit.but(weapon=unit.weapon.but(repair=self.repair))
        unit = (
            with_figures(state.with_unit(unit), context.answers, [(unit, "repair")]).unit(side, unit.name)
            or unit
        )
        weapon = unit.weapon or Weapon()
        face, most = dice.d6(), weapon.repair or 0
        result = repair_result(face, most)
        unit = unit.but(
            weapon=weapon.but(malfunctioned=result != "repaired"), tried=context.phase is not None
        )
        after = state.without(unit) if result == "removed" else state.with_unit(unit)
        step = RepairTried(
            name=unit.name,
            face=face,
            most=most,
            result=result,
            rules=("ASL-I52",),
            audience=state.audience(side),
        )
        return after.outcome_since(state, context, step)
