"""Setting the night visibility range (NVR), and changing it on the Wind Change DR."""

import math
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal, Invalid
from bot.rules.asl.scenario import Cloud, Moon, Night, Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Step
from bot.rules.records import Value
from bot.rules.ruleset import Procedure
from bot.text import t

Nvr = Annotated[int, Field(ge=0, le=9)]
Weather = Literal["overcast", "falling snow", "other"]

BASE, SNOW_BASE = 3, 6  # ASL-03, ASL-04
LIMITS, SNOW_LIMITS = (0, 6), (2, 9)  # ASL-12, ASL-13, ASL-36
CLOUDS: tuple[Cloud, ...] = ("none", "scattered", "overcast")
MOONS: tuple[Moon, ...] = ("full", "half", "none")
"""Each in the order of the table, two faces to a row. Every row down is one hex darker."""
WINTER = (12, 1, 2)
DIVISORS = {"full": 2, "half": 3}  # ASL-14, ASL-15


def starting_nvr(cloud: Cloud, moon: Moon, *, snow: bool) -> int:
    sky = 2 - CLOUDS.index(cloud) - MOONS.index(moon)
    return (SNOW_BASE if snow else BASE) + sky


def size_of_change(further: int, divisor: int) -> int:
    return math.ceil(further / divisor)  # ASL-35


class NightSet(Step):
    kind = "asl.night.set"

    night: Night | None
    stated: bool = False
    roll: tuple[int, ...] = ()
    winter: bool = False
    overcast_by_weather: bool = False


class SetNight(ScenarioAction):
    """What is neither stated nor known from the sky is rolled."""

    kind = "asl.night"
    proposal = t("Set the night")

    nvr: Nvr | None = None
    cloud: Cloud | None = None
    moon: Moon | None = None
    snow: bool | None = None
    month: Annotated[int, Field(ge=1, le=12)] | None = None
    weather: Weather = "other"
    daylight: bool = False

    def is_say_so(self) -> bool:
        """Even if the dice give the same night again."""
        return True

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        if self.daylight and (self.nvr is not None or self.cloud or self.moon):
            raise Invalid(t("Daylight has no NVR, cloud or moon."), ["/asl night daylight:True"])
        step = NightSet(night=None) if self.daylight else self._keeping(state).nightfall(dice)
        after = state.but(night=step.night)
        # In a game this corrects the night. Outside one it is the only sign of a new scenario.
        if self.daylight or not context.in_game:
            after = after.but(lights=(), flashes=(), illumination_used=False)
        return after.outcome_since(state, context, step)

    def _keeping(self, state: Scenario) -> "SetNight":
        """A stated NVR corrects the night, and leaves the sky and snow as they were."""
        month, night = self.month or state.month, state.night
        if self.nvr is None or night is None:
            return self.but(month=month, snow=bool(state.snow) if self.snow is None else self.snow)
        cloud = self.cloud or (night.cloud if self.weather == "other" else None)
        snow = night.snow if self.snow is None else self.snow
        return self.but(cloud=cloud, moon=self.moon or night.moon, snow=snow)

    def nightfall(self, dice: Dice) -> NightSet:
        forced = self.weather != "other"
        if forced and self.cloud not in (None, "overcast"):
            raise Invalid(t("That weather makes the cloud overcast."), ["cloud:overcast"])
        cloud: Cloud | None = "overcast" if forced else self.cloud
        if self.nvr is not None:
            night = Night(nvr=self.nvr, cloud=cloud, moon=self.moon, snow=bool(self.snow))
            return NightSet(night=night, stated=True, rules=("ASL-01", "ASL-31"))
        roll = () if cloud and self.moon else tuple(dice.pool(2))
        winter = cloud is None and self.month in WINTER
        cloud = cloud or CLOUDS[(min(roll[0] + winter, 6) - 1) // 2]
        moon = self.moon or MOONS[(roll[1] - 1) // 2]
        nvr = starting_nvr(cloud, moon, snow=bool(self.snow))
        return NightSet(
            night=Night(nvr=nvr, cloud=cloud, moon=moon, snow=bool(self.snow)),
            roll=roll,
            winter=winter,
            overcast_by_weather=forced,
            rules=("ASL-01", "ASL-02", "ASL-04" if self.snow else "ASL-03", "ASL-31"),
        )


class WindRolled(Step):
    kind = "asl.wind.rolled"

    before: Night
    nvr: int
    coloured: int
    white: int
    opening_turn: bool
    change: int = 0
    """Before the limits."""
    further: int | None = None


def direction_of_change(coloured: int, white: int, *, illumination_used: bool) -> int:
    """-1 if the Wind Change DR lowers NVR, 1 if it raises it, and otherwise 0."""
    if coloured != 6 or (white == 4 and illumination_used):
        return 0
    return -1 if white <= 3 else 1


def changed_nvr(night: Night, change: int) -> int:
    """A scenario may state an NVR outside the limits, which then only stop it going further out."""
    floor, ceiling = SNOW_LIMITS if night.snow else LIMITS
    return max(min(floor, night.nvr), min(night.nvr + change, max(ceiling, night.nvr)))


def roll_wind(night: Night, dice: Dice, *, illumination_used: bool, opening_turn: bool) -> WindRolled:
    coloured, white = dice.pool(2)
    step = WindRolled(before=night, nvr=night.nvr, coloured=coloured, white=white, opening_turn=opening_turn)
    if not opening_turn and (
        change := direction_of_change(coloured, white, illumination_used=illumination_used)
    ):
        further = None
        if night.cloud == "scattered" and night.moon in DIVISORS:
            further = dice.d6()
            change *= size_of_change(further, DIVISORS[night.moon])
        step = step.but(nvr=changed_nvr(night, change), change=change, further=further)
    return step.but(rules=("ASL-06", *_wind_citations(step)))


def _wind_citations(step: WindRolled) -> Iterator[str]:
    if not step.change:
        yield "ASL-33" if step.opening_turn else "ASL-07" if step.coloured != 6 else "ASL-11"
        return
    yield "ASL-08" if step.change < 0 else "ASL-10" if step.white == 4 else "ASL-09"
    yield from (
        ("ASL-14" if step.before.moon == "full" else "ASL-15", "ASL-35") if step.further else ("ASL-34",)
    )
    if step.nvr != step.before.nvr + step.change:
        yield "ASL-36" if step.before.snow else "ASL-12" if step.change < 0 else "ASL-13"


class RollWind(ScenarioAction):
    kind = "asl.wind"
    proposal = t("Roll Wind Change")

    illumination_used: bool | None = None
    opening_turn: bool | None = None
    again: bool = False

    def is_say_so(self) -> bool:
        """The roll that the rules call for is made by the Rally Phase."""
        return True

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        if state.night is None:
            raise Invalid(t("It is daylight here. Set the night first."), ["/asl night nvr:3"])
        if state.wind_rolled and not self.again:
            cause = t("This Player Turn has had its Wind Change DR, and NVR is {nvr}.", nvr=state.night.nvr)
            context.forbid(Illegal(cause, ["/asl wind again:True"], ["ASL-06"]))
        used = state.illumination_used if self.illumination_used is None else self.illumination_used
        opening = state.player_turns == 1 if self.opening_turn is None else self.opening_turn
        step = roll_wind(state.night, dice, illumination_used=used, opening_turn=opening)
        after = state.but(
            night=state.night.but(nvr=step.nvr), illumination_used=used, wind_rolled=state.player_turns > 0
        )
        return after.outcome_since(state, context, step)


class NightRequest(Value):
    cloud: Cloud
    moon: Moon
    snow: bool = False


class WindRequest(NightRequest):
    nvr: Nvr
    illumination_used: bool = False
    opening_turn: bool = False


def _night(request: NightRequest, dice: Dice) -> Mapping[str, Any]:
    return {"nvr": starting_nvr(request.cloud, request.moon, snow=request.snow)}


def _wind(request: WindRequest, dice: Dice) -> Mapping[str, Any]:
    night = Night(nvr=request.nvr, cloud=request.cloud, moon=request.moon, snow=request.snow)
    used, opening = request.illumination_used, request.opening_turn
    return {"nvr": roll_wind(night, dice, illumination_used=used, opening_turn=opening).nvr}


PROCEDURES = (Procedure("asl.night", NightRequest, _night), Procedure("asl.wind", WindRequest, _wind))
