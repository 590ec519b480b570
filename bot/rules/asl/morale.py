"""The record of what befell a unit. The rules that decide it are in `suffering`."""

from collections.abc import Collection, Iterable
from typing import Literal

from bot.rules.records import Value

Roll = tuple[int, int]
Mishap = Literal[
    "eliminated",
    "reduced",
    "wounded",
    "broken",
    "pinned",
    "unchecked",
    "replaced",
    "split",
    "disrupted",
    "hero",
    "heroic",
    "hardened",
    "fanatic",
    "berserk",
    "surrenders",
    "rallied",
]
Special = Literal["commissar", "japanese", "raised morale"]


class Defender(Value):
    name: str
    type: Literal["squad", "half-squad", "crew", "leader", "hero", "dummy"] = "squad"
    morale: int | None = None
    broken_morale: int | None = None
    """Of a typed unit that is not yet broken."""
    leadership: int = 0
    broken: bool = False
    pinned: bool = False


class Heat(Value):
    """A Heat of Battle DR."""

    dice: Roll
    drm: int


class Fate(Value):
    """A unit has a further one for each further check, such as for leader loss."""

    unit: Defender
    """As the attack leaves it, but with the morale that it checked against."""
    selection: int | None = None
    """Its die for random selection."""
    dice: Roll | None = None
    drm: int = 0
    mishaps: tuple[Mishap, ...] = ()
    check: str | None = None
    """What `dice` were rolled for."""
    severities: tuple[int, ...] = ()
    """The final dr for each wound."""
    heat: Heat | None = None
    owes: tuple[str, ...] = ()
    """What could not be settled for want of a figure."""
    is_left: bool = False
    """Whether Umpire keeps no record of what it owes, as outside a game."""
    special: Special | None = None
    """Rules of its own that Umpire does not apply."""

    @property
    def is_eliminated(self) -> bool:
        return "eliminated" in self.mishaps


def witnessed(fates: Iterable[Fate], seen: Collection[str]) -> tuple[Fate, ...]:
    """What the enemy learns: one fate for each unit in sight, by name, and no dice.

    A selection die would betray a second unit, and a second check a hidden leader.
    """
    merged: dict[str, Fate] = {}
    for fate in fates:
        if (name := fate.unit.name) in seen:
            earlier = merged[name].mishaps if name in merged else ()
            merged[name] = Fate(unit=fate.unit, mishaps=earlier + fate.mishaps)
    return tuple(merged[name] for name in sorted(merged))
