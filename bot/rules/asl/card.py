"""The scenario card: each side's nation, ELR, SAN and No Quarter, and the date."""

from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.rules.asl.figures import with_known_figures, without_national_figures
from bot.rules.asl.nations import Army
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Side, Step

YEARS = range(1936, 1954)


class CardSet(Step):
    kind = "asl.card-set"

    armies: tuple[Army, Army]
    month: int | None
    year: int | None


class SetCard(ScenarioAction):
    """Either player may fill in both sides, since the card is no secret. What is not given stays."""

    kind = "asl.set-card"

    side: Side = 0
    army: Army | None = None
    month: Annotated[int, Field(ge=1, le=12)] | None = None
    year: Annotated[int, Field(ge=1900, le=1999)] | None = None

    def is_say_so(self) -> bool | None:
        """Only the month changes who sees whom."""
        return None if self.month else False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        after = state.but(month=self.month or state.month, year=self.year or state.year)
        if self.army:
            after = _with_army(after, self.side, self.army)
        step = CardSet(armies=after.armies, month=after.month, year=after.year)
        return after.outcome_since(state, context, step)


def _with_army(state: Scenario, side: Side, army: Army) -> Scenario:
    """The figures that come with a nation go with it (ASL-I31)."""
    was, state = state.armies[side].nation, state.with_army(side, army)
    if was == army.nation:
        return state
    units = (without_national_figures(unit, was) if unit.side == side else unit for unit in state.units)
    state = state.but(units=tuple(units))
    units = (with_known_figures(state, unit) if unit.side == side else unit for unit in state.units)
    return state.but(units=tuple(units))
