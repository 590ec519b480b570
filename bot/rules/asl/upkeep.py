"""What the night does by itself as the phases pass."""

from typing import Literal

from bot.dice.sources import Dice
from bot.rules.asl.night import roll_wind
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Action, Context, Outcome, Step

Passing = Literal["gunflashes", "starshells", "both"]


class Cleared(Step):
    """It gives no count, which would tell of flashes that a side never saw."""

    kind = "asl.cleared"

    what: Passing


def _cleared(state: Scenario, what: Passing) -> tuple[Scenario, Cleared]:
    rules: list[str] = []
    if what != "starshells":
        state = state.but(flashes=tuple(flash for flash in state.flashes if flash.melee))
        rules += ["ASL-19", "ASL-52"]
    if what != "gunflashes":
        state = state.but(lights=tuple(light for light in state.lights if light.source in ("blaze", "flame")))
        rules.append("ASL-60")
    return state, Cleared(what=what, rules=tuple(rules))


class Clear(Action[Scenario]):
    """For players who do not step through the phases."""

    kind = "asl.clear"
    ruleset = "asl"

    what: Passing

    def is_heavy(self) -> bool:
        return True

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        after, step = _cleared(state, self.what)
        after, sightings = after.looked_again(state, context)
        return Outcome(after, (step, *sightings))


def begin_rally(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    after, cleared = _cleared(state, "starshells")
    steps: list[Step] = [cleared] if after.lights != state.lights else []
    after = after.but(player_turns=state.player_turns + 1, wind_rolled=False)
    if state.night and state.player_turns:  # ASL-33
        wind = roll_wind(state.night, dice, illumination_used=state.illumination_used, opening_turn=False)
        after = after.but(night=state.night.but(nvr=wind.nvr), wind_rolled=True)
        steps.append(wind)
    if (after.night, after.lights) == (state.night, state.lights):
        return Outcome(after, tuple(steps))
    after, sightings = after.looked_again(state, context)
    return Outcome(after, (*steps, *sightings))


def begin_rout(state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
    """A flash shows no unit, so nobody is lost from sight with it."""
    after, step = _cleared(state, "gunflashes")
    return Outcome(after, (step,) if state.night else ())
