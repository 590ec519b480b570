"""The checks that fire leaves for a unit's owner."""

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.asl.morale import Fate
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.sniper_cue import sniper_cue
from bot.rules.asl.suffering.citations import citations
from bot.rules.asl.suffering.harm import defender, morale_figure
from bot.rules.asl.suffering.needs import Given, with_facts
from bot.rules.asl.suffering.results import settle_owed
from bot.rules.core import Answer, Context, Decision, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.grid import Hex
from bot.text import t


class Checked(Step):
    kind = "asl.checked"

    check: str
    fate: Fate
    by_hand: bool = False
    others: tuple[Fate, ...] = ()
    """Of the checks that waited for this one, or followed from it."""


class TakeCheck(ScenarioAction):
    """With neither `morale` nor `facts`, the players have settled the check themselves."""

    kind = "asl.check"

    unit: str
    side: Side
    morale: int | None = None
    facts: tuple[Given, ...] | None = None

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        unit = state.unit(side, self.unit)
        if unit is None or not unit.owes:
            raise Illegal(t("That unit owes no check."))
        by_hand = self.morale is None and self.facts is None
        if by_hand:
            informed = state.with_unit(unit.but(owes=unit.owes[1:]))
        elif self.morale:
            informed = state.with_unit(unit.but(**{morale_figure(unit): self.morale}))
        else:
            informed = with_facts(state, side, self.facts or ())
        after, fates, rolls = settle_owed(informed, side, context, dice)
        after, cue = sniper_cue(after, side, context.phase, map(sum, rolls))
        own = next((fate for fate in fates if fate.unit.name == unit.name and not by_hand), None)
        step = Checked(
            check=unit.debts[0].check,
            fate=own or Fate(unit=defender(unit)),
            by_hand=by_hand,
            others=tuple(fate for fate in fates if fate is not own),
            audience=state.audience(side),
            rules=citations(fates),
        )
        return after.outcome_since(state, context, step, *cue)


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
