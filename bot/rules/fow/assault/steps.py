"""What an assault reports, and the rules that its events cite."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Literal, TypeVar

from bot.rules.core import Step
from bot.rules.fow.assault.saves import Harm
from bot.rules.records import Value

Fact = TypeVar("Fact")


def grouped(facts: Mapping[str, Fact | None]) -> dict[Fact, tuple[str, ...]]:
    """Each fact, to the teams of which it is true. Teams with None are left out."""
    known = (fact for fact in facts.values() if fact is not None)
    return {fact: tuple(team for team in facts if facts[team] == fact) for fact in dict.fromkeys(known)}


class Event(StrEnum):
    CHARGES = "charges"
    HOLDS_FIRE = "holds fire"
    NO_WEAPONS = "no weapons"
    OPENS_FIRE = "opens fire"
    STRIKES = "strikes"
    COUNTERATTACKS = "counterattacks"
    MAY_PUSH_IN = "may push in"
    UNHIT = "unhit"
    MUST_LEAVE = "must leave"
    INDEPENDENTS_LEAVE = "independents leave"
    BREAKS_OFF = "breaks off"
    PINNED_BY_HITS = "pinned by hits"
    FALLS_BACK = "falls back"
    STAYS_PINNED = "stays pinned"
    STALLS = "stalls"
    ALL_IN_REACH = "all in reach"
    TRAIN_BREAKS_OFF = "train breaks off"
    TRAIN_IS_STUCK = "train is stuck"
    TRAIN_STANDS = "train stands"
    DISMOUNTS = "dismounts"
    DETACHES = "detaches"
    DIES_WITH_CAR = "dies with car"
    CAPTURED = "captured"
    MAY_BE_CAPTURED = "may be captured"
    WINNER_PINNED = "winner pinned"
    CANNOT_CHARGE = "cannot charge"
    PINNED_BY_FLAME = "pinned by flame"
    ON_SIDE_ARMOUR = "on side armour"
    ON_TOP_ARMOUR = "on top armour"
    ARMOUR_BREAKS_OFF = "armour breaks off"
    NOT_PINNED = "not pinned"
    ARMOUR_GOES_ON = "armour goes on"
    LEAVES_FOXHOLES = "leaves foxholes"
    FIRED_HALTED = "fired halted"
    SPARED = "spared"
    LOST_INSTEAD = "lost instead"


EVENT_RULES = {
    Event.CHARGES: ("FOW-ASSAULT",),
    Event.OPENS_FIRE: ("FOW-DEFENSIVE-FIRE",),
    Event.COUNTERATTACKS: ("FOW-COUNTERATTACK",),
    Event.MAY_PUSH_IN: ("FOW-A68", "FOW-A69", "FOW-A70"),
    Event.UNHIT: ("FOW-COUNTERATTACK",),
    Event.MUST_LEAVE: ("FOW-BREAK-OFF",),
    Event.INDEPENDENTS_LEAVE: ("FOW-BREAK-OFF",),
    Event.BREAKS_OFF: ("FOW-BREAK-OFF",),
    Event.PINNED_BY_HITS: ("FOW-FALL-BACK",),
    Event.FALLS_BACK: ("FOW-FALL-BACK",),
    Event.STAYS_PINNED: ("FOW-ASSAULT",),
    Event.STALLS: ("FOW-ASSAULT", "FOW-FALL-BACK"),
    Event.ALL_IN_REACH: ("FOW-ORDERS",),
    Event.TRAIN_BREAKS_OFF: ("FOW-T80", "FOW-T81"),
    Event.TRAIN_IS_STUCK: ("FOW-T82",),
    Event.TRAIN_STANDS: ("FOW-T77",),
    Event.DISMOUNTS: ("FOW-T85",),
    Event.DETACHES: ("FOW-T22",),
    Event.DIES_WITH_CAR: ("FOW-T84",),
    Event.CAPTURED: ("FOW-BREAK-OFF",),
    Event.MAY_BE_CAPTURED: ("FOW-BREAK-OFF",),
    Event.WINNER_PINNED: ("FOW-A75",),
    Event.ARMOUR_BREAKS_OFF: ("FOW-BREAK-OFF",),
    Event.NOT_PINNED: ("FOW-PINNING",),
    Event.ARMOUR_GOES_ON: ("FOW-PINNING",),
    Event.LEAVES_FOXHOLES: ("FOW-S38",),
    Event.FIRED_HALTED: ("FOW-S67",),
    Event.CANNOT_CHARGE: ("FOW-ASSAULT",),
    Event.SPARED: ("FOW-A19",),
    Event.LOST_INSTEAD: ("FOW-A19",),
}
CARD_EVENT_RULES = {
    Event.CHARGES: ("FOW4-96", "FOW4-99"),
    Event.CANNOT_CHARGE: ("FOW4-97", "FOW4-98"),
    Event.OPENS_FIRE: ("FOW4-100", "FOW4-101", "FOW4-102"),
    Event.PINNED_BY_HITS: ("FOW4-104",),
    Event.PINNED_BY_FLAME: ("FOW4-139",),
    Event.FALLS_BACK: ("FOW4-105",),
    Event.STALLS: ("FOW4-105",),
    Event.ON_SIDE_ARMOUR: ("FOW4-110",),
    Event.ON_TOP_ARMOUR: ("FOW4-110",),
    Event.MUST_LEAVE: ("FOW4-114",),
    Event.COUNTERATTACKS: ("FOW4-115",),
    Event.BREAKS_OFF: ("FOW4-116", "FOW4-117"),
    Event.ARMOUR_BREAKS_OFF: ("FOW4-116",),
    Event.CAPTURED: ("FOW4-116",),
    Event.MAY_BE_CAPTURED: ("FOW4-116",),
    Event.ALL_IN_REACH: ("FOW-ORDERS",),
}


class Happened(Step):
    kind = "fow.assault.happened"

    event: Event
    who: tuple[str, ...] = ()
    """Platoons' labels, or teams' ids."""
    number: int = 0
    """The round, the hits, or the inches of a charge."""
    by_orders: bool = False
    by_card: bool = False
    """Here and below, whether it is a fourth edition assault."""


class Struck(Step):
    kind = "fow.struck"

    platoon: str
    needed: int
    """With `modifier` allowed for."""
    modifier: int = 0
    faces: tuple[int, ...]
    blown_up: tuple[str, ...] = ()
    """Strikers lost to their own Improvised Tank Assault."""
    by_card: bool = False

    @property
    def hits(self) -> int:
        return sum(face >= self.needed for face in self.faces)


class Killed(Step):
    """Teams that had no save."""

    kind = "fow.killed_in_assault"

    teams: tuple[str, ...]
    no_wreck: tuple[str, ...] = ()


class Saved(Step):
    """One hit on an armoured vehicle."""

    kind = "fow.saved_in_assault"

    team: str
    armour: int
    against: int
    """Tank Assault, or the anti-tank rating of a hit on side armour."""
    face: int | None
    """None if the vehicle is destroyed whatever it rolls."""
    harm: Harm
    aa_mg_fired: bool = False
    firepower: int | None = None
    """Only for a hit on side armour."""
    firepower_face: int | None = None


class PassengersKilled(Step):
    kind = "fow.passengers_killed_in_assault"

    vehicle: str
    teams: tuple[str, ...]
    riding: bool


class StandIns(Step):
    """Like teams that the owner could as well have chosen."""

    kind = "fow.stand_ins"

    hit: tuple[str, ...]
    others: tuple[str, ...]


class Nerve(Value):
    platoon: str
    needed: int
    passed: bool


class MotivationRolled(Step):
    kind = "fow.assault.motivation"

    faces: tuple[int, ...]
    """The one die for all platoons, and then any re-roll."""
    platoons: tuple[Nerve, ...]
    by_card: bool = False


class Losses(Value):
    platoon: str
    destroyed: int
    bailed: int
    left: int


class Latest(Value):
    """What happened last before an assault stopped to ask."""

    what: Literal["charge", "hits", "losses", "closed in", "stands firm", "beaten"]
    who: tuple[str, ...]
    """The platoons that it befell."""
    hits: int = 0
    losses: tuple[Losses, ...] = ()
    """From these hits alone."""


class AssaultStands(Step):
    """Where the assault has got to; it closes every reply."""

    kind = "fow.assault.stands"

    result: Literal["undecided", "won", "repulsed"]
    round: int
    winners: tuple[str, ...] = ()
    losses: tuple[Losses, ...]
    """Since the charge."""
    attacker: str = ""
    defenders: tuple[str, ...] = ()
    latest: Latest | None = None
    won_by: str = ""
    """The id of the rule that decided it."""
    by_card: bool = False
