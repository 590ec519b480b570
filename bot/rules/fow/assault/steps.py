"""What an assault reports, apart from its strikes and its defensive fire."""

from enum import StrEnum
from typing import Literal

from bot.rules.core import Step
from bot.rules.records import Value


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


class Happened(Step):
    kind = "fow.assault.happened"

    event: Event
    who: tuple[str, ...] = ()
    """Platoons' titles, or teams' ids."""
    number: int = 0
    """The round, or the hits."""
    by_orders: bool = False


class Nerve(Value):
    platoon: str
    needed: int
    passed: bool


class MotivationRolled(Step):
    kind = "fow.assault.motivation"

    faces: tuple[int, ...]
    """The one die for all platoons, and then any re-roll."""
    platoons: tuple[Nerve, ...]


class Losses(Value):
    platoon: str
    destroyed: int
    bailed: int
    left: int


class AssaultStands(Step):
    """Where the assault has got to; it closes every reply."""

    kind = "fow.assault.stands"

    result: Literal["undecided", "won", "repulsed"]
    round: int
    winners: tuple[str, ...] = ()
    losses: tuple[Losses, ...]
    """Since the charge."""
