"""A shot as a player describes it."""

from typing import Annotated, Literal

from pydantic import Field

from bot.rules.asl.ift import Cowering, Firepower, Modifier
from bot.rules.asl.morale import Defender
from bot.rules.core import Side
from bot.rules.records import Value
from bot.text import tc

MAX_RANGE = 200

Lighting = Literal["day", "within NVR", "gunflash", "lit"]

INDIRECT = ("fire lane", "residual", "mines", "demolition", "collateral", "artillery")
"""Attacks that use the table with their firepower as given, and take no night modifier."""
MOVING = ("moving in open", "no assault movement", "assault movement")
"""Each says that the target is moving."""
COVERS = ("wall", "hedge", "bocage", "foxhole", "emplaced gun")
"""Situations that players may well give as the terrain."""
SITUATIONS = {
    "moving in open": tc("ASL situation", "moving in open"),
    "no assault movement": tc("ASL situation", "no assault movement"),
    "assault movement": tc("ASL situation", "assault movement"),
    "wall": tc("ASL situation", "wall"),
    "hedge": tc("ASL situation", "hedge"),
    "foxhole": tc("ASL situation", "foxhole or trench"),
    "fortified": tc("ASL situation", "fortified building"),
    "emplaced gun": tc("ASL situation", "emplaced gun"),
    "height advantage": tc("ASL situation", "height advantage"),
    "bocage": tc("ASL situation", "bocage"),
    "tall terrain": tc("ASL situation", "tall terrain"),
    "firer lit": tc("ASL situation", "firer lit"),
    "fire lane": tc("ASL situation", "fire lane"),
    "residual": tc("ASL situation", "residual"),
    "mines": tc("ASL situation", "mines"),
    "demolition": tc("ASL situation", "demolition"),
    "collateral": tc("ASL situation", "collateral"),
    "artillery": tc("ASL situation", "artillery"),
}

_Name = Annotated[str, Field(max_length=100)]


class FireOrder(Value):
    firepower: Firepower | None = None
    """None leaves it to the firer's counters."""
    firer: _Name | None = None
    """A hex or a unit, or several."""
    units: tuple[str, ...] = ()
    """In place of `firer`: exactly these units, weapons and leaders."""
    target: _Name | None = None
    range: Annotated[int, Field(ge=0, le=MAX_RANGE)] | None = None
    normal_range: Annotated[int, Field(ge=1, le=100)] | None = None
    terrain: str | None = None
    tem: Modifier | None = None
    hindrance: Annotated[int, Field(ge=0, le=20)] | None = None
    leader: Annotated[int, Field(ge=-3, le=3)] | None = None
    drm: Modifier = 0
    level: Modifier | None = None
    """The target's, less the firer's."""
    light: Lighting | None = None
    concealed: bool | None = None
    advancing: bool | None = None
    cowering: Cowering | None = None
    situation: tuple[str, ...] = ()
    clear_los: bool = False
    morale: tuple[Defender, ...] = ()
    side: Side | None = None
    """Whose shot it is. By default the units named decide."""

    @property
    def is_indirect(self) -> bool:
        return any(each in INDIRECT for each in self.situation)
