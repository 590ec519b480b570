"""What the hex games keep in a channel: a map, units, and who has seen whom."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, Self, TypeVar

from bot.errors import Illegal, Invalid
from bot.lexicon.spelling import folded
from bot.rules.core import Action, Context, Outcome, S, Side, State, Step
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.maps import HexMap, Terrain
from bot.rules.hexes.real_boards import BoardFormat
from bot.rules.library import Pin, Pinning
from bot.rules.records import Value
from bot.text import Words, t

MAX_UNITS = 100
"""For each side, so that a refusal says nothing about the other's."""
MAX_NAME = 24


class Unit(Value):
    name: str
    """Unique within its side alone, so that a clash gives no enemy away."""
    side: Side
    hex: Hex
    seen: bool = False
    """Whether an enemy unit sees it now."""
    exposed: bool = False
    """Shown to the enemy by the players' ruling, whatever the bot makes of the map."""


U = TypeVar("U", bound=Unit)


class Sighting(Value):
    name: str
    hex: str


class Sightings(Step):
    """What one side has just come to see, or lost sight of."""

    kind = "hexes.sightings"

    seen: tuple[Sighting, ...]
    lost: tuple[Sighting, ...]
    """Each where it was last seen."""


class Glimpses(Step):
    """What one side saw during a move, and might not see at its end."""

    kind = "warstorm.glimpses"  # As stored before ASL shared it.

    seen: tuple[Sighting, ...]


class Conditions(Step):
    kind = "hexes.conditions"

    map: str | None
    """Its name, which may be empty. None if there is no map."""
    double_blind: bool = False


class Board(State, Pinning, Generic[U]):
    map: HexMap
    units: tuple[U, ...] = ()
    double_blind: bool = False
    set_up_begun: bool = False
    """Whether a unit has ever been placed in double-blind play. Unlike the units, this is no secret."""
    fallen: tuple[tuple[Side, str], ...] = ()
    """The side and name of each unit that has left the map in this game, for a campaign to count."""

    @abstractmethod
    def terrains(self, context: Context) -> Sequence[Terrain]:
        """Those that this game's maps may use. The first is open ground."""

    @abstractmethod
    def sees(self, context: Context) -> Callable[[U, U], bool]:
        """Whether one unit sees another, as things stand."""

    def board_format(self) -> BoardFormat | None:
        """None if the game has no files of its boards."""
        return None

    def pins(self) -> Iterable[Pin]:
        return self.map.artwork

    def for_new_game(self) -> Self:
        """The map stays, and all that happened on it goes."""
        return type(self)(map=self.map)

    def setting(self) -> Conditions:
        return Conditions(map=None if self.map.is_blank else self.map.name, double_blind=self.double_blind)

    def without_markers(self) -> Self:
        """Less whatever lies in a hex besides units, for when the hexes are laid out anew."""
        return self

    def view(self, side: Side | None) -> Self:
        """A spectator could tell either player, and so is shown no unit."""
        if not self.double_blind:
            return self
        own = [unit.but(seen=False) for unit in self.units if unit.side == side]
        return self.but(units=(*own, *(() if side is None else self._seen_by(side))), fallen=())

    def troops(self) -> list[tuple[Side, str]]:
        """The side and name of each unit on the map that is part of a force."""
        return [(unit.side, unit.name) for unit in self.units]

    def as_seen(self, unit: U) -> U:
        """What an enemy who sees the unit can tell of it."""
        return unit

    def _seen_by(self, side: Side) -> list[U]:
        return [self.as_seen(unit) for unit in self.units if unit.side != side and unit.seen]

    def hides_units(self) -> bool:
        return self.double_blind

    @property
    def is_sealed(self) -> bool:
        """Whether double-blind play has units to hide, after which it and the map's layout stay."""
        return self.double_blind and (self.set_up_begun or bool(self.units))

    def audience(self, side: Side) -> tuple[Side, ...] | None:
        """Who may hear of what `side` does with its units."""
        return (side,) if self.double_blind else None

    def unit(self, side: Side, name: str) -> U | None:
        wanted = folded(name)
        return next(
            (unit for unit in self.units if unit.side == side and unit.name.casefold() == wanted), None
        )

    def only_unit_in(self, place: Hex, side: Side) -> U | None:
        there = [unit for unit in self.units if unit.side == side and unit.hex == place]
        return there[0] if len(there) == 1 else None

    def with_unit(self, unit: U) -> Self:
        """With `unit` added, or in place of its namesake."""
        if not 0 < len(unit.name) <= MAX_NAME:
            raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
        others = self.without(unit).units
        if sum(other.side == unit.side for other in others) >= MAX_UNITS:
            raise Invalid(t("A side can have {limit} units at most.", limit=MAX_UNITS))
        return self.but(units=(*others, unit))

    def without(self, unit: U) -> Self:
        gone = self.unit(unit.side, unit.name)
        return self.but(units=tuple(other for other in self.units if other is not gone))

    def with_sightings(self, before: Self, context: Context) -> tuple[Self, list[Step]]:
        """Work out afresh who sees whom. Every action that could change it ends with this."""
        if not self.is_sealed:
            return self, []
        sees = self.sees(context)
        units = tuple(
            unit.but(
                seen=unit.exposed
                or any(other.side != unit.side and sees(other, unit) for other in self.units)
            )
            for unit in self.units
        )
        now = self.but(units=units, set_up_begun=True)
        steps: list[Step] = []
        for side in (0, 1):
            was, sighted = before._sightings(side), now._sightings(side)
            seen = tuple(each for each in sighted if each not in was)
            lost = tuple(each for each in was if each.name not in {other.name for other in sighted})
            # Always a step, so that the count of hidden steps gives nothing away.
            steps.append(Sightings(seen=seen, lost=lost, audience=(side,), revealed=bool(seen or lost)))
        return now, steps

    def outcome_since(self, before: Self, context: Context, *steps: Step) -> Outcome[Self]:
        """This board as the outcome of `steps`, followed by what each side has come to see."""
        after, sightings = self.with_sightings(before, context)
        return Outcome(after, (*steps, *sightings))

    def glimpses(self, unit: U, passed: Sequence[Hex], context: Context) -> Iterator[Glimpses]:
        """Once `unit` has moved. Each side has a step, whatever it saw, so their number tells nothing."""
        if not self.double_blind:
            return
        sees = self.sees(context)
        enemies = [other for other in self.units if other.side != unit.side]
        stages = [unit.but(hex=place) for place in dict.fromkeys(passed)]
        spotted = [enemy for enemy in enemies if not enemy.seen and any(sees(each, enemy) for each in stages)]
        betrayed = [each for each in stages if unit.exposed or any(sees(enemy, each) for enemy in enemies)]
        for side, units in ((unit.side, spotted), (1 - unit.side, betrayed)):
            seen = tuple(self._sighting(self.as_seen(each)) for each in units)
            yield Glimpses(seen=seen, audience=(side,), revealed=bool(seen))

    def _sightings(self, side: Side) -> list[Sighting]:
        return list(map(self._sighting, self._seen_by(side)))

    def _sighting(self, unit: U) -> Sighting:
        return Sighting(name=unit.name, hex=self.map.layout.name(unit.hex))


class BoardAction(Action[S]):
    def is_heavy(self) -> bool:
        """In double-blind play every line of sight is traced again afterwards."""
        return True


def acting_side(context: Context, asked: Side | None = None) -> Side:
    """The side whose units a command handles: the caller's, or another on which nobody sits."""
    side = asked if asked is not None else context.side or 0
    if not context.commands(side):
        raise Illegal(t("Only that side's players can do that."), ["/game join"])
    return side


def acted(*, moved: bool, fired: bool) -> Words | None:
    if moved and fired:
        return t("has moved and fired")
    return t("has moved") if moved else t("has fired") if fired else None
