"""The record of what befell a unit. The rules that decide it are in `suffering`."""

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
