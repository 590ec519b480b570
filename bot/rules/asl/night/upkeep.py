"""What the night does by itself as the phases pass."""

from typing import Literal

from bot.dice.sources import Dice
from bot.rules.asl.darkness.defence import freed_by_leaders
from bot.rules.asl.night.nvr import roll_wind
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Step

MarkerKind = Literal["gunflashes", "starshells", "both"]


class Cleared(Step):
    """It gives no count, which would tell of flashes that a side never saw."""

    kind = "asl.cleared"

    what: MarkerKind


_RULES = {
    "gunflashes": ("ASL-19", "ASL-52"),
    "starshells": ("ASL-60",),
    "both": ("ASL-19", "ASL-52", "ASL-60"),
}


def _cleared(state: Scenario, what: MarkerKind) -> tuple[Scenario, Cleared]:
    """Melees go on flashing, and fires go on burning."""
    if what != "starshells":
        state = state.but(flashes=tuple(flash for flash in state.flashes if flash.melee))
    if what != "gunflashes":
        state = state.but(lights=tuple(light for light in state.lights if light.source in ("blaze", "flame")))
    return state, Cleared(what=what, rules=_RULES[what])


class Clear(ScenarioAction):
    """For players who do not step through the phases."""

    kind = "asl.clear"

    what: MarkerKind

    def is_say_so(self) -> bool:
        """It takes away gunflashes that the caller has not seen."""
        return True

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        after, step = _cleared(state, self.what)
        return after.outcome_since(state, context, step)


def begin_rally(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    after, cleared = _cleared(state, "starshells")
    steps: list[Step] = [cleared] if after.lights != state.lights else []
    units = tuple(unit.rested() for unit in state.units)
    after = after.but(units=units, player_turns=state.player_turns + 1, wind_rolled=False)
    if state.night and state.player_turns:  # ASL-33
        wind = roll_wind(state.night, dice, illumination_used=state.illumination_used, opening_turn=False)
        after = after.but(night=state.night.but(nvr=wind.nvr), wind_rolled=True)
        steps.append(wind)
    if (after.night, after.lights) == (state.night, state.lights):
        return Outcome(after, tuple(steps))
    return after.outcome_since(state, context, *steps)


def begin_movement(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    return Outcome(freed_by_leaders(state) if context.side == state.night_fight.defender else state, ())


def begin_rout(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    """A flash shows no unit, so nobody is lost from sight with it."""
    after, step = _cleared(state, "gunflashes")
    return Outcome(after, (step,) if state.night else ())
