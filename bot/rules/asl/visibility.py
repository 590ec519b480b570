"""Whether one location can be seen from another at night."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Literal

from bot.rules.asl.sightline import BLOCKING_HINDRANCE, Los, line_of_sight
from bot.rules.asl.terrain import EFFECTS
from bot.rules.hexes.grid import Hex
from bot.rules.records import Value

if TYPE_CHECKING:
    from bot.rules.asl.scenario import Scenario

Vehicle = Literal["wheeled", "tracked"]
Reason = Literal[
    "blocked", "daylight", "own hex", "lit", "within nvr", "vehicle", "gunflash", "dazzled", "beyond nvr"
]


class Look(Value):
    range: int = 0
    nvr: int | None = None
    """None is daylight."""
    buttoned_up: bool = False
    moving_vehicle: Vehicle | None = None
    gunflash: bool = False
    viewer_lit: bool = False
    target_lit: bool = False
    factory: bool = False
    """The line lies wholly inside one."""
    blocked: bool = False


class Sight(Value):
    visible: bool
    reason: Reason
    rules: tuple[str, ...] = ()
    nvr: int | None = None
    reach: int | None = None
    """The viewer's own NVR, and how far it sees this target. None where neither matters."""

    @property
    def halved(self) -> bool:
        """Only a flash is seen, so fire is as at a concealed target (ASL-23)."""
        return self.reason == "gunflash"


def judge(look: Look) -> Sight:
    if look.blocked:
        return Sight(visible=False, reason="blocked", rules=("ASL-18",) if look.gunflash else ())
    if look.nvr is None:
        return Sight(visible=True, reason="daylight")
    if look.range == 0:
        return Sight(visible=True, reason="own hex", rules=("ASL-37",))
    if look.target_lit:
        return Sight(visible=True, reason="lit", rules=("ASL-56",))
    if look.viewer_lit:
        sight = Sight(visible=False, reason="dazzled", rules=("ASL-28", "ASL-57"))
    else:
        sight = _in_the_dark(look, look.nvr)
    if look.gunflash and not sight.visible:
        return sight.but(visible=True, reason="gunflash", rules=(*sight.rules, "ASL-17", "ASL-23", "ASL-50"))
    return sight


def _in_the_dark(look: Look, nvr: int) -> Sight:
    rules = ["ASL-01", "ASL-32"]
    if look.buttoned_up:
        nvr //= 2
        rules.append("ASL-27")
    if look.factory:
        nvr = min(nvr, 1)
        rules.append("ASL-41")
    reach = nvr
    if look.moving_vehicle == "wheeled":
        reach = math.ceil(nvr * 1.5) or 1
        rules.append("ASL-25" if nvr else "ASL-39")
    elif look.moving_vehicle == "tracked":
        reach = nvr * 2 or 2
        rules.append("ASL-26" if nvr else "ASL-39")
    reason: Reason = "within nvr" if look.range <= nvr else "vehicle" if look.range <= reach else "beyond nvr"
    return Sight(visible=look.range <= reach, reason=reason, rules=tuple(rules), nvr=nvr, reach=reach)


def look_between(scenario: Scenario, viewer: Hex, target: Hex, **overrides: Any) -> Look:
    """What the scenario knows, line of sight apart. An override of None is one not given."""
    known = {
        "range": viewer.distance(target),
        "nvr": scenario.night.nvr if scenario.night else None,
        "gunflash": any(flash.hex == target for flash in scenario.flashes),
        "viewer_lit": is_lit(scenario, viewer),
        "target_lit": is_lit(scenario, target),
    }
    return Look.model_validate(
        known | {name: value for name, value in overrides.items() if value is not None}
    )


def is_lit(scenario: Scenario, place: Hex) -> bool:
    """Only a blaze, being on the ground, casts shadows (ASL-72)."""
    return any(
        light.hex.distance(place) <= light.radius
        and not (light.source == "blaze" and line_of_sight(scenario.map, light.hex, place).blocking)
        for light in scenario.lights
    )


def line_between(scenario: Scenario, viewer: Hex, target: Hex, *, at_night: bool | None = None) -> Los:
    """Line of sight, with the night's +1 counted towards the hindrance that blocks it (A-L)."""
    los = line_of_sight(scenario.map, viewer, target)
    if los.hindrance + 1 == BLOCKING_HINDRANCE and (scenario.night if at_night is None else at_night):
        top = scenario.map.level_at(target) + EFFECTS[scenario.map.terrain_at(target)].height
        if viewer != target and top <= scenario.map.level_at(viewer):  # ASL-43, ASL-46
            return los.but(clear=False)
    return los
