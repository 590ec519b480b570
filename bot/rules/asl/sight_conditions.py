"""Smoke markers and snow, which players put on the map and take off."""

from typing import Annotated, Literal

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.questions import ask
from bot.rules.asl.pieces import Smoke
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.season import Snow
from bot.rules.core import Context, Outcome, Step
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import hex_names, hex_question, read_hexes
from bot.text import t

SmokeChange = Literal["smoke", "WP", "smoke grenade", "WP grenade", "disperse", "remove"]

MAX_MARKERS = 60


class SmokeMarked(Step):
    kind = "asl.smoke-marked"

    change: SmokeChange
    markers: tuple[tuple[str, Smoke], ...]
    """Each after its hex's name, as it now is, or as it was if removed."""


class MarkSmoke(ScenarioAction):
    """With no hex, all markers are dispersed or removed."""

    kind = "asl.smoke"

    hex: Annotated[str, Field(max_length=300)] = ""
    change: SmokeChange = "smoke"

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        places = self._places(state, context)
        if self.change in ("disperse", "remove"):
            changed, smoke = self._thinned(state, places)
        else:
            marker = {"white_phosphorus": "WP" in self.change, "grenade": "grenade" in self.change}
            changed = [Smoke(hex=place, **marker) for place in places]
            smoke = [*state.smoke, *changed]
            if len(smoke) > MAX_MARKERS:
                raise Invalid(t("A map can have {limit} smoke markers at most.", limit=MAX_MARKERS))
        named = tuple((state.map.layout.name(each.hex), each) for each in changed)
        step = SmokeMarked(change=self.change, markers=named, rules=("ASL-L40", "ASL-L41", "ASL-L42"))
        return state.but(smoke=tuple(smoke)).outcome_since(state, context, step)

    def _places(self, state: Scenario, context: Context) -> list[Hex]:
        layout, names = state.map.layout, hex_names(self.hex)
        if not names and self.change not in ("disperse", "remove"):
            question = hex_question("hex", t("Which hex?"), layout)
            names = [ask(context.answers, t("Say where the smoke is."), question, [f"hex:{layout.example}"])]
        return list(dict.fromkeys(read_hexes(layout, names, context.answers)))

    def _thinned(self, state: Scenario, places: list[Hex]) -> tuple[list[Smoke], list[Smoke]]:
        """The markers that change, and all that are left."""
        marked = [
            each
            for each in state.smoke
            if (each.hex in places or not places) and (self.change == "remove" or can_disperse(each))
        ]
        if not marked or set(places) - {each.hex for each in marked}:
            cause = t("There is no such smoke marker.") if self.change == "remove" else _NONE_TO_DISPERSE
            raise Invalid(cause, ["/map show"])
        rest = [each for each in state.smoke if each not in marked]
        if self.change == "remove":
            return marked, rest
        dispersed = [each.but(dispersed=True) for each in marked]
        return dispersed, rest + dispersed


_NONE_TO_DISPERSE = t("There is no smoke marker to disperse. A grenade's is already thin.")


def can_disperse(marker: Smoke) -> bool:
    return not (marker.dispersed or marker.grenade)


class SnowSet(Step):
    kind = "asl.snow-set"

    snow: Snow | None


class SetSnow(ScenarioAction):
    kind = "asl.set-snow"

    snow: Snow | None

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        night = state.night and state.night.but(snow=self.snow is not None)
        step = SnowSet(snow=self.snow, rules=("ASL-L29",))
        return state.but(snow=self.snow, night=night).outcome_since(state, context, step)
