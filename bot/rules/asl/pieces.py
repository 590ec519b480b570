"""The counters on an ASL map."""

from typing import Literal, NamedTuple, Self

from bot.rules.asl.visibility import Vehicle
from bot.rules.hexes.board import Unit
from bot.rules.hexes.grid import Hex
from bot.rules.records import Value

CounterType = Literal[
    "squad", "half-squad", "crew", "leader", "hero", "weapon", "dummy", "wheeled", "tracked"
]
Quality = Literal["elite", "first line", "second line", "green", "conscript"]
FireMarker = Literal["prep", "first", "final"]
Stealth = Literal["stealthy", "normal", "lax"]
Distinction = Literal["commissar", "fanatic", "ss", "gurkha", "commando", "anzac", "underscored"]
"""What sets a unit apart from its nation and quality. Rangers count as commandos."""


class Location(NamedTuple):
    """One end of a line of sight."""

    hex: Hex
    floor: int = 0
    entrenched: bool = False
    wall_advantage: bool = False


class Smoke(Value):
    """A marker, which everybody sees."""

    hex: Hex
    white_phosphorus: bool = False
    dispersed: bool = False
    grenade: bool = False


class Residual(Value):
    """Residual firepower, which attacks whoever moves into its location."""

    hex: Hex
    floor: int = 0
    firepower: int


class Weapon(Value):
    """A support weapon's own figures. Its firepower and range are on its counter."""

    kind: str | None = None
    """As on the counter: LMG, MMG, HMG, FT and so on."""
    rof: int | None = None
    breakdown: int = 12
    repair: int | None = None
    malfunctioned: bool = False
    captured: bool = False
    carrier: str | None = None
    """The name of the unit that possesses it."""

    @property
    def is_mg(self) -> bool:
        return self.kind is None or self.kind.endswith("MG")


class Sniper(Value):
    """Not a unit. The fields that end in `_in` hold a count of Player Turns."""

    hex: Hex | None = None
    placed: bool = False
    """Unlike its hex, this is no secret."""
    due: int = 0
    """Activations whose dr is still to be rolled."""
    drawn_to: tuple[Hex, ...] = ()
    """Where captured MGs have drawn a dr."""
    struck: tuple[Hex, int] | None = None
    struck_in: str | None = None
    """The hex and floor that he last attacked, and the Player Turn and phase. A check is due there."""
    san_lost: int = 0
    pinned_in: int | None = None
    reminded_in: int | None = None
    """When the players were last told that its SAN is missing."""


class LostLeader(Value):
    name: str
    morale: int | None
    leadership: int | None


class Owed(Value):
    """A check that is yet to be rolled, with all that it needs to have the same effect later."""

    check: str
    """PTC, NMC, 1MC and so on; LLMC or LLTC; or what follows one: ELR, HoB or quality."""
    attack: int = 0
    """Orders the attacks whose checks are still owed."""
    stack: tuple[str, ...] = ()
    """The friends who share its location or move, and so the loss of a leader."""
    leaders: tuple[str, ...] = ()
    """Those whose help is not yet known."""
    help: int | None = None
    """The best leadership among the rest."""
    lost: LostLeader | None = None
    margin: int = 0
    """By how much the unit failed, to be held against its ELR."""
    was_broken: bool = False
    dice: tuple[int, int] | None = None
    """If they have been rolled already."""


class Counter(Unit):
    """A figure is None until the players give it."""

    type: CounterType = "squad"
    firepower: int | None = None
    range: int | None = None
    morale: int | None = None
    broken_morale: int | None = None
    leadership: int | None = None
    quality: Quality | None = None
    distinctions: tuple[Distinction, ...] = ()
    stealth: Stealth | None = None
    """As the players have set it. Otherwise it follows from the rest: see `stealth_of`."""
    weapon: Weapon | None = None

    floor: int = 0
    entrenched: bool = False
    wall_advantage: bool = False

    broken: bool = False
    pinned: bool = False
    desperate: bool = False
    """Under DM."""
    disrupted: bool = False
    wounded: bool = False
    berserk: bool = False
    heroic: bool = False
    exhausted: bool = False
    """CX."""
    in_melee: bool = False
    fought_in: int | None = None
    """The Player Turn of its latest close combat."""
    concealed: bool = False
    moving: bool = False
    buttoned_up: bool = False

    no_move: bool = False
    """A Scenario Defender's unit that has no freedom of movement yet."""
    hidden: bool = False
    cloaked: bool = False
    was_cloaked: bool = False
    movement_dr: Literal["passed", "strayed"] | None = None
    course: tuple[Hex, ...] = ()
    """The hexes that a strayer has yet to enter, as far as its MF reach."""
    ti: bool = False
    jitter_owed: int | None = None
    """The Straying DR on which it fires or not, once its stealth is known."""

    marker: FireMarker | None = None
    fired: bool = False
    moved_in: str | None = None
    """The phase of its latest move. Both are kept for one Player Turn, if the players step through them."""
    assault_moved: bool = False
    on_the_move: bool = False
    """It is in the stack that moved last in this Movement Phase."""
    fired_with: tuple[str, ...] = ()
    """In this Player Turn: its weapons' names, and its own for its own firepower."""
    fired_at: tuple[Hex, ...] = ()
    """In this phase, and since an enemy last moved."""
    directed: tuple[str, ...] = ()
    """The units and weapons whose fire a leader has directed in this phase."""
    owes: tuple[Owed | str, ...] = ()
    """Checks that Umpire could not roll for want of a figure. Read them through `debts`."""
    tried: bool = False
    """To rally or to be repaired, in this Player Turn."""

    def rested(self) -> Self:
        unfired = self.but(marker=None, fired=False, fired_with=(), fired_at=(), directed=())
        unfired = unfired.but(movement_dr=None, course=(), ti=False, jitter_owed=None)
        return unfired.but(moved_in=None, assault_moved=False, on_the_move=False, tried=False)

    @property
    def debts(self) -> tuple[Owed, ...]:
        """Older games stored only the check's name."""
        return tuple(Owed(check=each) if isinstance(each, str) else each for each in self.owes)

    @property
    def carrier(self) -> str | None:
        return self.weapon.carrier if self.weapon else None

    def held_by(self, unit: "Counter | None") -> Self:
        """A weapon is where its carrier is, and as well hidden. With None it is dropped."""
        weapon = (self.weapon or Weapon()).but(carrier=unit.name if unit else None)
        shared = ("hex", "floor", "entrenched", "wall_advantage", "concealed", "exposed") if unit else ()
        return self.but(weapon=weapon, **{name: getattr(unit, name) for name in shared})

    @property
    def location(self) -> Location:
        return Location(self.hex, self.floor, self.entrenched, self.wall_advantage)

    @property
    def is_mmc(self) -> bool:
        return self.type in ("squad", "half-squad", "crew")

    @property
    def is_smc(self) -> bool:
        return self.type in ("leader", "hero")

    @property
    def is_infantry(self) -> bool:
        return self.is_mmc or self.is_smc

    @property
    def in_good_order(self) -> bool:
        return self.type not in ("weapon", "dummy") and not (self.broken or self.berserk or self.in_melee)

    @property
    def vehicle(self) -> Vehicle | None:
        return self.type if self.type == "wheeled" or self.type == "tracked" else None

    @property
    def moving_vehicle(self) -> Vehicle | None:
        return self.vehicle if self.moving else None
