"""Marking what fire did to units, and the checks that are left for their owner."""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.morale import Defender, Fate, apply_result
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Answer, Context, Decision, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.text import t


def defender(unit: Counter) -> Defender:
    return Defender.model_validate(unit.model_dump(include=set(Defender.model_fields), exclude_none=True))


def marked(state: Scenario, units: Sequence[Counter], fates: Sequence[Fate], result: str | None) -> Scenario:
    """A unit that could not be checked owes the check of `result`, if that is given."""
    for fate in fates:
        unit = next(unit for unit in units if unit.name == fate.unit.name)
        changed = unit.but(concealed=False, **fate.unit.model_dump(include={"type", "broken", "pinned"}))
        if result and "unchecked" in fate.mishaps:
            check = f"{result[-1]}MC" if result.startswith("K/") else result
            changed = changed.but(owes=(*unit.owes, check))
        state = state.without(unit) if fate.is_eliminated else state.with_unit(changed)
    return state


class Checked(Step):
    kind = "asl.checked"

    check: str
    fate: Fate
    by_hand: bool = False


class TakeCheck(ScenarioAction):
    kind = "asl.check"

    unit: str
    side: Side
    morale: int | None
    """None if the players have settled it themselves."""

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        unit = state.unit(side, self.unit)
        if unit is None or not unit.owes:
            raise Illegal(t("That unit owes no check."))
        check, unit = unit.owes[0], unit.but(owes=unit.owes[1:], morale=self.morale or unit.morale)
        (fate,) = apply_result(check, [defender(unit)], dice) if self.morale else [Fate(unit=defender(unit))]
        step = Checked(
            check=check,
            fate=fate,
            by_hand=not self.morale,
            audience=state.audience(side),
            rules=("ASL-MORALE",),
        )
        return marked(state, [unit], [fate], None).outcome_since(state, context, step)


class FireTaken(Step):
    """A side's units in a hex that was fired on, as they now stand."""

    kind = "asl.fire-taken"

    hex: str
    result: str
    units: tuple[Counter, ...]


class TakeFire(Decision[Scenario]):
    """A double-blind game waits until the side under fire has looked. It holds no secret of theirs."""

    kind = "asl.take-fire"
    ruleset = "asl"

    hex: Hex
    result: str

    def resolve(self, answer: Answer, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        units = tuple(
            unit for unit in state.view(self.side).units if (unit.side, unit.hex) == (self.side, self.hex)
        )
        name = state.map.layout.name(self.hex)
        return Outcome(state, (FireTaken(hex=name, result=self.result, units=units, audience=(self.side,)),))
