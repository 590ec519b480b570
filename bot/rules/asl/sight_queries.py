"""Questions about what can be seen. Each is given the asker's own view, and so can tell no secret."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from bot.dice.sources import Dice
from bot.questions import Answers
from bot.rules.asl.input.locations import require_floor, split_location
from bot.rules.asl.input.shots import range_across_boards
from bot.rules.asl.line_of_sight import Los
from bot.rules.asl.night.nvr import Nvr
from bot.rules.asl.night.starshells import IR_RADIUS, STARSHELL_RADIUS
from bot.rules.asl.pieces import Counter, Location
from bot.rules.asl.scenario import Flash, Light, Night, Scenario, most_visible_vehicle
from bot.rules.asl.visibility import (
    SightConditions,
    Vehicle,
    Visibility,
    is_visible,
    viewer_nvr,
    visibility_of,
)
from bot.rules.core import Context, Query, Side, Step
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.places import ask_range
from bot.rules.hexes.input.units import ask_ends, locate
from bot.rules.hexes.layout import Lettered
from bot.rules.records import Value
from bot.rules.ruleset import Procedure
from bot.text import t

MAX_RANGE = 999


class _End(NamedTuple):
    location: Location
    unit: Counter | None
    typed: str
    """Less its floor."""


def _located(view: Scenario, answers: Answers, *named: tuple[str, Side]) -> list[_End]:
    """Unless a floor is named, a hex stands for the likelier side's lone unit there, or its lowest stack."""
    split = [(*split_location(view.map.layout, typed), side) for typed, side in named]
    found = locate(view, answers, *((typed, (side, 1 - side)) for typed, _, side in split))
    ends = []
    for each, (typed, facts, side) in zip(found, split, strict=True):
        unit = each.unit or view.only_unit_in(each.hex, side)
        if unit and facts.get("floor", unit.floor) != unit.floor:
            unit = None
        held = Location(each.hex, view.floors_held(each.hex, side)[0])
        location = (unit.location if unit else held)._replace(**facts)
        if "floor" in facts:
            require_floor(view.map, location)
        ends.append(_End(location, unit, typed))
    return ends


class VisibilityChecked(Step):
    kind = "asl.looked"

    view: Scenario
    look: SightConditions
    sight: Visibility
    ends: tuple[Hex, Hex] | None = None
    los: Los = Los()
    units: tuple[str | None, str | None] = (None, None)
    """The names of those at the two ends."""
    floors: tuple[int, int] = (0, 0)
    is_ruled: bool = False
    """Whether the players said if the line is clear."""


class VisibilityQuery(Query):
    """An option that is given overrules what the scenario knows."""

    kind = "asl.visible"
    ruleset = "asl"

    view: Scenario
    viewer: str | None = None
    target: str | None = None
    range: Annotated[int, Field(ge=0, le=MAX_RANGE)] | None = None
    nvr: Nvr | None = None
    buttoned_up: bool | None = None
    moving_vehicle: Vehicle | None = None
    gunflash: bool | None = None
    viewer_lit: bool | None = None
    target_lit: bool | None = None
    factory: bool | None = None
    clear_los: bool | None = None

    def answer(self, context: Context) -> VisibilityChecked:
        given = self.model_dump(include=set(SightConditions.model_fields), exclude_none=True)
        if self.view.night:
            given.setdefault("nvr", self.view.night.nvr)
        ends, los, floors = None, Los(), (0, 0)
        units: tuple[str | None, str | None] = (None, None)
        cause, examples = t("Give a viewer and a target, or the range."), ["range:4"]
        if self.range is not None and not (self.viewer and self.target):
            look = SightConditions(**given)
        elif self.viewer or self.target:
            viewer, target = ask_ends(context.answers, cause, self.viewer, self.target, examples)
            origin, goal, known = self._ends(viewer, target, context)
            ends, floors = (
                (origin.location.hex, goal.location.hex),
                (origin.location.floor, goal.location.floor),
            )
            units = (origin.unit.name if origin.unit else None, goal.unit.name if goal.unit else None)
            los = self.view.los(origin.location, goal.location, context, at_night="nvr" in given)
            look = self.view.conditions(*ends, context, **(known | given))
        else:
            look = SightConditions(range=ask_range(context.answers, cause, MAX_RANGE), **given)
        look = look.but(blocked=not (los.clear if self.clear_los is None else self.clear_los))
        sight = visibility_of(look)
        lit = ("ASL-59",) if look.nvr is not None and (look.target_lit or look.viewer_lit) else ()
        rules = (*sight.rules, *lit, *los.rules)
        return VisibilityChecked(
            view=self.view,
            look=look,
            sight=sight,
            ends=ends,
            los=los,
            units=units,
            floors=floors,
            is_ruled=self.clear_los is not None,
            rules=rules,
        )

    def _ends(self, viewer: str, target: str, context: Context) -> tuple[_End, _End, dict[str, Any]]:
        side, view = context.side or 0, self.view
        origin, goal = _located(view, context.answers, (viewer, side), (target, 1 - side))
        ends = (origin.typed, goal.typed) if self.range is None else ()
        named = [typed for typed in ends if not (view.unit(0, typed) or view.unit(1, typed))]
        targets = [goal.unit] if goal.unit else [unit for unit in view.units if unit.hex == goal.location.hex]
        known = {
            "range": range_across_boards(view.map.layout, named, MAX_RANGE, context.answers),
            "buttoned_up": origin.unit.buttoned_up if origin.unit else None,
            "moving_vehicle": most_visible_vehicle(targets),
        }
        return origin, goal, known


class FieldOfView(Step):
    kind = "asl.surveyed"

    view: Scenario
    viewer: str | None
    seen: frozenset[Hex]
    lit: frozenset[Hex]
    flashes: tuple[Hex, ...]
    enemies: tuple[Counter, ...]
    within_nvr: frozenset[Hex] = frozenset()
    """Of any viewer that is not itself in the light."""
    origin: Hex | None = None
    """The one viewer's hex."""
    floor: int = 0
    """The one viewer's."""


def _within_nvr(view: Scenario, viewers: list[Counter]) -> frozenset[Hex]:
    if not (night := view.night):
        return frozenset()
    ranges = {
        (unit.hex, viewer_nvr(night.nvr, SightConditions(buttoned_up=unit.buttoned_up))) for unit in viewers
    }
    return frozenset(place for origin, nvr in ranges for place in origin.within(nvr))


class FieldOfViewQuery(Query):
    """All that one unit or hex sees, or else the asker's whole side."""

    kind = "asl.survey"
    ruleset = "asl"

    view: Scenario
    viewer: str | None = None

    def answer(self, context: Context) -> FieldOfView:
        view, side = self.view, context.side or 0
        name, viewers = self._viewers(side, context.answers)
        side = viewers[0].side if viewers else side
        everywhere = {place: Location(place) for place in view.map.layout.hexes()}
        lit = frozenset(place for place in everywhere if view.night and view.is_lit(place, context))
        seen: set[Hex] = set()
        for viewer in {(unit.location, unit.buttoned_up): unit for unit in viewers}.values():
            places = self._light_enough(viewer, everywhere.keys() - seen, lit)
            targets = [everywhere[place] for place in places]
            seen.update(compress(places, view.clear_lines(viewer.location, targets, context)))
        sees = view.sees(context)
        enemies = (
            enemy
            for enemy in view.units
            if enemy.side != side
            and ((enemy.exposed and not name) or any(sees(unit, enemy) for unit in viewers))
        )
        flashes = {
            flash.hex
            for flash in view.flashes
            if not name or view.los(viewers[0].location, Location(flash.hex), context).clear
        }
        return FieldOfView(
            view=view,
            viewer=name,
            seen=frozenset(seen),
            lit=lit,
            within_nvr=_within_nvr(view, [unit for unit in viewers if unit.hex not in lit]),
            origin=viewers[0].hex if name else None,
            flashes=tuple(sorted(flashes)),
            enemies=tuple(enemies),
            floor=viewers[0].floor if name else 0,
            rules=(
                *(("ASL-01", "ASL-17", "ASL-50", "ASL-56") if view.night else ()),
                "ASL-L01" if view.map.artwork else "ASL-74",
            ),
        )

    def _viewers(self, side: Side, answers: Answers) -> tuple[str | None, list[Counter]]:
        if not self.viewer:
            return None, [unit for unit in self.view.units if unit.side == side]
        (found,) = _located(self.view, answers, (self.viewer, side))
        place = found.location.hex
        unit = found.unit or Counter(name=self.view.map.layout.name(place), side=side, hex=place)
        return unit.name, [unit.but(**found.location._asdict())]

    def _light_enough(self, viewer: Counter, places: Iterable[Hex], lit: frozenset[Hex]) -> list[Hex]:
        if not (night := self.view.night):
            return list(places)
        own = SightConditions(nvr=night.nvr, buttoned_up=viewer.buttoned_up, viewer_lit=viewer.hex in lit)

        @cache
        def shows(distance: int, *, is_lit: bool) -> bool:
            return is_visible(own.but(range=distance, target_lit=is_lit))

        return [place for place in places if shows(viewer.hex.distance(place), is_lit=place in lit)]


class VisibleRequest(Value):
    nvr: Nvr
    viewer: str
    target: str
    buttoned_up: bool = False
    moving_vehicle: Vehicle | None = None
    gunflash: bool = False
    starshells: tuple[str, ...] = ()
    illuminating_rounds: tuple[str, ...] = ()


def _visible(request: VisibleRequest, dice: Dice) -> Mapping[str, Any]:
    layout, shells, rounds = Lettered(), request.starshells, request.illuminating_rounds
    viewer, target, *_ = layout.read_together(request.viewer, request.target, *shells, *rounds)
    lights = (
        *(Light(source="starshell", hex=layout.read(name), radius=STARSHELL_RADIUS) for name in shells),
        *(Light(source="illuminating round", hex=layout.read(name), radius=IR_RADIUS) for name in rounds),
    )
    flashes = (Flash(hex=target),) if request.gunflash else ()
    scenario = Scenario(night=Night(nvr=request.nvr), lights=lights, flashes=flashes)
    look = scenario.conditions(
        viewer, target, Context(), buttoned_up=request.buttoned_up, moving_vehicle=request.moving_vehicle
    )
    sight = visibility_of(look)
    return {"range": look.range, "visible": sight.visible, "halved": sight.halved, "reason": sight.reason}


PROCEDURES = (Procedure("asl.visible", VisibleRequest, _visible),)
