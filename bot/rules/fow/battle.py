"""What a channel's game keeps: its platoons, their standing orders and the railway lines."""

import string
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import ClassVar, Literal

from bot.lexicon.spelling import folded
from bot.rules.core import Context, Decision, Side, State
from bot.rules.fow.editions import EDITION, EDITIONS, Edition, EditionNumber
from bot.rules.fow.forces import Platoon, is_with_train, letter_of
from bot.rules.records import Value

LETTERS = (*string.ascii_uppercase, *(letter * 2 for letter in string.ascii_uppercase))
MAX_PLATOONS = 40


class Deed(StrEnum):
    FIRED = "fired"
    BOMBARDED = "bombarded"
    ASSAULTED = "assaulted"
    MOVED = "moved"
    DASHED = "dashed"
    FIRED_HALTED = "fired halted"
    """With a higher ROF than it would have had on the move."""
    SPOTTED = "spotted"
    SHOT_AT_AIRCRAFT = "shot at aircraft"
    CALLED = "called"
    """Aircraft have rolled to arrive."""
    FACED_AA = "faced aa"
    TRIED_TO_DIG_IN = "tried to dig in"
    STORMTROOPED = "stormtrooped"
    ROLLED_RESERVES = "rolled reserves"
    BLITZED = "blitzed"
    FAILED_BLITZ = "failed blitz"
    FOLLOWED = "followed"
    CROSSED_HERE = "crossed here"
    SCOOTED = "scooted"
    FAILED_ORDER = "failed order"


MOVES = (Deed.MOVED, Deed.DASHED, Deed.BLITZED, Deed.SCOOTED)
"""Each of these takes a unit from where it stood."""


class Orders(Value):
    """What a platoon does without waiting for its owner. `ask` waits."""

    fire: Literal["ask", "all", "no aa", "hold"] = "ask"
    allocate: Literal["ask", "suggested"] = "ask"
    counterattack: Literal["ask", "always", "never"] = "ask"
    until_lost: int | None = None
    """It breaks off once it has lost this many teams in the assault."""
    reroll: Literal["ask", "always", "never"] = "ask"
    """A failed test, where that costs a team or is claimed."""

    def or_defaults(self) -> "Orders":
        """With the usual choice wherever these would ask."""
        usual = {"fire": "no aa", "allocate": "suggested", "counterattack": "always", "reroll": "always"}
        return self.but(**{name: choice for name, choice in usual.items() if getattr(self, name) == "ask"})

    def fights_on(self, lost: int) -> bool:
        return self.counterattack == "always" and (self.until_lost is None or lost < self.until_lost)


class Damage(Value):
    """A stretch of track that pioneers have cut, in inches along the line."""

    start: float
    end: float


class Crossing(Value):
    at: float
    other_at: float
    """The same point, along the other side's line."""


class Line(Value):
    """One side's railway, measured in inches from its near end (0) to its far end (`length`)."""

    side: Side
    length: float
    ends: tuple[str, str] = ("", "")
    """What the players call the near and far ends, such as `west edge`."""
    damaged: tuple[Damage, ...] = ()
    crossings: tuple[Crossing, ...] = ()


class Smoke(Value):
    """It lasts until the next Starting Step of the side that fired it (FOW-S44, S45)."""

    side: Side
    teams: tuple[str, ...]
    """Those with a marker, or those under a screen."""
    screen: bool = False


class Battle(State):
    kind = "fow.battle"

    platoons: tuple[Platoon, ...] = ()
    orders: dict[str, Orders] = {}  # noqa: RUF012 (pydantic copies defaults)
    """By platoon letter. Known only to the platoon's side."""
    lines: tuple[Line, ...] = ()
    reserves_due: tuple[Side, ...] = ()
    """A side for each platoon that a reserve roll has brought, until its owner has chosen it."""
    smoke: tuple[Smoke, ...] = ()
    done: tuple[tuple[str, str], ...] = ()
    """In this player turn: a platoon's letter or a team's id, with a `Deed` or a test. It forbids nothing."""
    done_before: tuple[tuple[str, str], ...] | None = None
    """The same for the waiting side's last turn, where its edition has use for that. None before any turn."""
    edition: EditionNumber | None = None
    """Fixed once it is chosen or a platoon is deployed. A game from before editions has third's platoons."""

    @property
    def rules(self) -> Edition | None:
        """None while nothing has fixed the edition."""
        number = self.platoons[0].edition if self.platoons else self.edition
        return EDITIONS[number] if number else None

    def edition_here(self, context: Context) -> Edition:
        return self.rules or next(each for each in EDITIONS.values() if each.number == EDITION.of(context))

    def having(self, context: Context, deed: str, *who: str) -> "Battle":
        """Unless the players step through the phases, there is no turn to remember it for."""
        kept = {platoon.letter for platoon in self.platoons} if context.phase is not None else ()
        new = ((each, str(deed)) for each in who if letter_of(each) in kept)
        return self.but(done=tuple(dict.fromkeys((*self.done, *new))))

    def has(self, who: str, *deeds: str) -> bool:
        return any((who, deed) in self.done for deed in deeds)

    def with_reserves_due(self, side: Side, count: int) -> "Battle":
        return self.but(reserves_due=(*(each for each in self.reserves_due if each != side), *[side] * count))

    def line_of(self, side: Side) -> Line | None:
        return next((line for line in self.lines if line.side == side), None)

    def with_line(self, line: Line) -> "Battle":
        return self.but(lines=(*(each for each in self.lines if each.side != line.side), line))

    def named(self, name: str) -> Platoon | None:
        """By letter, or else by name."""
        by_name = {platoon.name.casefold(): platoon for platoon in self.platoons if platoon.name}
        by_letter = {platoon.letter.casefold(): platoon for platoon in self.platoons}
        return (by_name | by_letter).get(folded(name))

    def free_letters(self) -> Iterator[str]:
        used = {platoon.letter for platoon in self.platoons}
        return (letter for letter in LETTERS if letter not in used)

    def after(self, platoons: Iterable[Platoon]) -> "Battle":
        """With these platoons as they now stand. Those typed for one command are not kept."""
        now = {platoon.letter: platoon for platoon in platoons if platoon.deployed}
        return self.but(platoons=tuple(now.get(platoon.letter, platoon) for platoon in self.platoons))

    def view(self, side: Side | None) -> "Battle":
        own = {platoon.letter for platoon in self.platoons if platoon.side == side}
        return self.but(orders={letter: orders for letter, orders in self.orders.items() if letter in own})


class PlatoonDecision(Decision[Battle]):
    """A procedure waiting on a player. It carries its platoons, so nothing else may change them meanwhile."""

    ruleset: ClassVar[str] = "fow"

    platoons: tuple[Platoon, ...]

    def involved(self) -> tuple[str, ...]:
        """The two that fight come first. A train's name covers those that travel with it."""
        others = (platoon for platoon in self.platoons[2:] if not is_with_train(platoon))
        return tuple(platoon.title for platoon in (*self.platoons[:2], *others))
