"""A faction as its publisher prints it: its datasheets, and the rules of its armies."""

from bot.rules.records import Value
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.units import Model, Profile, Stratagem

Composition = tuple[tuple[int, int], ...]
"""The least and the most of each of a datasheet's `models`."""


class Datasheet(Value):
    name: str
    faction: str
    """Its chapter, if it belongs to one."""
    edition: int
    source: str
    models: tuple[Model, ...]
    """One of each kind, with its default loadout. Kinds that differ only in loadout share a name."""
    compositions: tuple[Composition, ...]
    """The alternatives, the smallest first."""
    profiles: tuple[Profile, ...] = ()
    keywords: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """With all the wargear that it could take."""
    leads: tuple[str, ...] = ()
    """The names or keywords of the units that it may join."""
    led_as: tuple[str, ...] = ()
    """Units whose leaders may join it too."""
    points: tuple[tuple[int, int], ...] = ()
    """The most models that each price pays for, and the price, the smallest first."""
    usual_size: int | None = None
    """The smallest that has a price."""
    capacity: int | None = None
    is_fringe: bool = False
    """For Combat Patrol or Legends, and so not what a player means if a regular datasheet fits as well."""
    unrollable: tuple[str, ...] = ()
    """Weapons with figures that could not be read."""
    doubts: tuple[str, ...] = ()
    loadout_doubts: tuple[str, ...] = ()
    """Those that concern only its default loadout."""

    @property
    def least(self) -> int:
        return sum(least for least, _ in self.compositions[0])

    @property
    def most(self) -> int:
        return max(sum(most for _, most in each) for each in self.compositions)

    @property
    def weapons(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(profile.weapon for profile in self.profiles))

    @property
    def wargear(self) -> tuple[str, ...]:
        return tuple(ability.name for ability in self.abilities if ability.kind == "wargear")


class Detachment(Value):
    name: str
    abilities: tuple[Ability, ...] = ()
    enhancements: tuple[Ability, ...] = ()
    stratagems: tuple[Stratagem, ...] = ()


class Faction(Value):
    name: str
    parent: str = ""
    """The faction whose datasheets and detachments a chapter shares."""
    edition: int
    datasheets: tuple[Datasheet, ...] = ()
    abilities: tuple[Ability, ...] = ()
    """Its army rules."""
    detachments: tuple[Detachment, ...] = ()
