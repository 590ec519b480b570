"""What a channel's game of 40k remembers."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from bot.errors import Illegal, Invalid
from bot.lexicon.spelling import folded
from bot.rules.core import Context, Decision, Side, State
from bot.rules.records import Value
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.units import ArmyRules, Unit
from bot.rules.w40k.editions import EDITION, EDITIONS, Edition
from bot.text import Code, t

Deed = Literal[
    "advanced",
    "shot",
    "overwatch",
    "charged",
    "failed charge",
    "fought",
    "tested",
    "arrived",
    "disembarked",
    "cannot charge",
]
Source = Literal["primary", "secondary", "first fixed", "second fixed", "painting"]
"""Of victory points. A fixed card is a secondary mission that is kept all game."""


class UnitRef(Value):
    """A unit that a command names: one in the game, or else a saved, sample or typed one, given whole."""

    name: str
    side: Side | None = None
    unit: Unit | None = None
    army: str | None = None
    """The saved or sample army that `unit` is from."""


class Acted(Value):
    side: Side
    unit: str
    deed: Deed
    transport: str | None = None
    """The one that it disembarked from."""


class Played(Value):
    side: Side
    stratagem: str
    unit: str | None


class Away(Value):
    """A unit that is off the table."""

    side: Side
    unit: str
    transport: str | None = None
    """None is in reserve."""
    has_been_on_table: bool = False


class Explosion(Value):
    """A Deadly Demise that has rolled its 6."""

    side: Side
    unit: str
    wounds: Amount | None
    """None if the datasheet does not say."""


class Award(Value):
    side: Side
    source: Source
    round: int | None
    """None is the end of the battle."""
    points: int


class Battle(State):
    kind = "w40k.battle"

    units: tuple[Unit, ...] = ()
    command_points: tuple[int, int] = (0, 0)
    allocates_by_orders: tuple[Side, ...] = ()
    """Sides whose standing order is to take the suggested allocation. Known only to that side."""
    acted: tuple[Acted, ...] = ()
    """In this player turn. It is a reminder and forbids nothing, since many rules let a unit act again."""
    army_rules: tuple[ArmyRules, ArmyRules] = (ArmyRules(), ArmyRules())
    round: int = 0
    active: Side | None = None
    """The battle round and whose turn it is, as of the latest phase to begin."""
    extra_points: tuple[int, int] = (0, 0)
    """Command points gained in this battle round, besides those of the Command phases."""
    played: tuple[Played, ...] = ()
    """The stratagems of this phase."""
    were_brave: tuple[Side, ...] = ()
    """The sides that have used Insane Bravery."""
    away: tuple[Away, ...] = ()
    demised: tuple[tuple[Side, str], ...] = ()
    """The side and datasheet of each dead model whose Deadly Demise is no longer owed."""
    explosions: tuple[Explosion, ...] = ()
    awards: tuple[Award, ...] = ()

    def view(self, side: Side | None) -> "Battle":
        return self.but(allocates_by_orders=tuple(each for each in self.allocates_by_orders if each == side))

    def army(self, side: Side) -> tuple[Unit, ...]:
        return tuple(unit for unit in self.units if unit.side == side)

    def edition(self, side: Side, context: Context) -> Edition:
        """That of the side's army, or else of its enemy's, or else of the channel."""
        editions = (unit.edition for unit in (*self.army(side), *self.army(1 - side)))
        return EDITIONS[next(filter(None, editions), EDITION.of(context))]

    def whereabouts(self, unit: Unit) -> Away | None:
        """None is on the table."""
        away = (each for each in self.away if (each.side, each.unit) == (unit.side, unit.name))
        return next(away, None) if unit.deployed else None

    def passengers(self, transport: Unit) -> tuple[Unit, ...]:
        names = {
            each.unit for each in self.away if (each.side, each.transport) == (transport.side, transport.name)
        }
        return tuple(unit for unit in self.army(transport.side) if unit.name in names and unit.alive)

    def moved(self, unit: Unit, to: Away | None) -> "Battle":
        others = (each for each in self.away if each != self.whereabouts(unit))
        return self.but(away=(*others, *([to] if to else [])))

    def named(self, name: str, side: Side) -> Unit | None:
        return next((unit for unit in self.army(side) if unit.name.casefold() == folded(name)), None)

    def unit(self, ref: UnitRef, side: Side) -> Unit:
        """`side` is the one that it fights for, unless `ref` says."""
        if ref.unit:
            return ref.unit.but(side=side, deployed=False)
        if found := self.named(ref.name, side if ref.side is None else ref.side):
            return found
        raise Invalid(t("This game has no unit called {name}.", name=Code(ref.name[:40])), ["/w40k army"])

    def after(self, units: Iterable[Unit]) -> "Battle":
        """With these units as they now stand. Those given for one command are not kept."""
        now = {(unit.side, unit.name): unit for unit in units if unit.deployed}
        return self.but(units=tuple(now.get((unit.side, unit.name), unit) for unit in self.units))

    def deeds(self, unit: Unit) -> tuple[Deed, ...]:
        return tuple(each.deed for each in self.acted if (each.side, each.unit) == (unit.side, unit.name))

    def transport_left(self, unit: Unit) -> str | None:
        own = (each for each in self.acted if (each.side, each.unit) == (unit.side, unit.name))
        return next((each.transport for each in own if each.transport), None)

    def with_deed(
        self, unit: Unit | None, deed: Deed, context: Context, transport: str | None = None
    ) -> "Battle":
        """Nothing is noted in a game that does not step through its phases, where no turn would end."""
        if not (unit and unit.deployed and context.phase) or deed in self.deeds(unit):
            return self
        return self.but(
            acted=(*self.acted, Acted(side=unit.side, unit=unit.name, deed=deed, transport=transport))
        )

    def has_namesake(self, unit: Unit) -> bool:
        return unit.deployed and self.named(unit.name, 1 - unit.side) is not None

    def side_to_name(self, unit: Unit | None) -> Side | None:
        """Its side, if its name alone does not tell it from an enemy."""
        return unit.side if unit and self.has_namesake(unit) else None

    def with_points(self, side: Side, change: int, context: Context) -> "Battle":
        points = [count + change * (place == side) for place, count in enumerate(self.command_points)]
        if points[side] < 0:
            cause = t("Side {side} has too few command points.", side=side + 1)
            context.forbid(Illegal(cause, ["/w40k cp change:1"], ["W40-UPKEEP"]))
            points[side] = 0
        return self.but(command_points=tuple(points))


NO_BATTLE = Battle()
"""For units that meet outside a game."""


class PausedAttack(Decision[Battle]):
    """A procedure waiting on a player. It carries its units, so nothing else may change them meanwhile."""

    ruleset: ClassVar[str] = "w40k"

    units: tuple[Unit, ...]

    def is_heavy(self) -> bool:
        return True  # Any answer may end the attack, whose odds are then worked out.

    def involved(self) -> tuple[str, ...]:
        return tuple(unit.name for unit in self.units)


def edition_of(option: int | None, unit: Unit, context: Context) -> int:
    return option or unit.edition or EDITION.of(context)


def require_owner(unit: Unit, context: Context) -> None:
    if unit.deployed and not context.commands(unit.side):
        raise Illegal(t("{unit} is not yours to command.", unit=unit.name))


def own_unit(battle: Battle, ref: UnitRef | None, context: Context) -> Unit | None:
    """The unit that is to make a roll of its own, if one is named."""
    if ref is None:
        return None
    unit = battle.unit(ref, context.side or 0)
    require_owner(unit, context)
    require_free([unit], context)
    if not unit.alive:
        raise Illegal(t("{unit} has been destroyed.", unit=unit.name))
    return unit


def unit_in_game(battle: Battle, ref: UnitRef, context: Context) -> Unit:
    """One of the caller's own that is deployed, on the table or off it."""
    unit = own_unit(battle, ref.but(unit=None), context)
    assert unit
    return unit


def require_known(is_known: bool) -> None:
    if not is_known:
        raise Illegal(t("Umpire keeps track of that only in 11th edition."))


def require_on_table(battle: Battle, units: Iterable[Unit], context: Context) -> None:
    for unit in filter(battle.whereabouts, units):
        cause = t("{unit} is not on the table. It must arrive or disembark first.", unit=unit.name)
        context.forbid(Illegal(cause, ["/play"], ["W40-E38"]))


def require_free(units: Iterable[Unit], context: Context) -> None:
    open_ones = (decision for decision in context.open_decisions if isinstance(decision, PausedAttack))
    engaged = {(unit.side, unit.name) for decision in open_ones for unit in decision.units if unit.deployed}
    for unit in units:
        if unit.deployed and (unit.side, unit.name) in engaged:
            cause = t("{unit} is in the middle of an attack. Finish or stop that first.", unit=unit.name)
            raise Illegal(cause, ["/game status"])
