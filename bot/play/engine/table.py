"""A channel's table: its game, who sits where, and the questions that wait for an answer."""

from datetime import datetime

from bot.dice.handfuls import Handful
from bot.errors import Illegal, Lapsed
from bot.play.engine.caller import Person, Scope
from bot.rules.core import Decision, Side
from bot.rules.records import Record, Stored, Value
from bot.text import Code, t

SIDES = (0, 1)
MAX_PENDING = 10
"""Of decisions. A player has one request of each kind at most, and those never keep a decision out."""


class Seat(Value):
    player: Person
    side: Side


class Moment(Value):
    turn: int
    phase: str
    side: Side
    """Whose player turn it is."""
    first_side: Side
    finished: tuple[Side, ...] = ()
    """Where both sides play a phase together, those that are done with it."""


class Deadline(Value):
    """The time allowed for each decision, counted from when it was asked or, if later, from `agreed`."""

    seconds: int
    agreed: datetime


class Game(Value):
    ruleset: str
    seats: tuple[Seat, ...]
    first_entry: int
    last_entry: int | None = None
    moment: Moment | None = None
    """None until the players begin to step through the phases."""

    umpire: Seat | None = None
    """Its side is the one whose units the umpire's commands mean for now."""
    deadline: Deadline | None = None
    linked: tuple[Scope, ...] = ()
    """A campaign or the like, which every action in this game may also change."""

    def side_of(self, user: int) -> Side | None:
        seats = filter(None, (*self.seats, self.umpire))
        return next((seat.side for seat in seats if seat.player.id == user), None)

    def is_umpire(self, user: int) -> bool:
        return self.umpire is not None and self.umpire.player.id == user

    def is_spectator(self, user: int) -> bool:
        """Nobody is one while a side is still free."""
        return self.side_of(user) is None and all(map(self.players, SIDES))

    def players(self, side: Side) -> tuple[Person, ...]:
        return tuple(seat.player for seat in self.seats if seat.side == side)

    def sides_of(self, user: int) -> tuple[Side, ...]:
        """A player also acts for a side on which nobody sits, and the umpire for both."""
        if self.is_umpire(user):
            return SIDES
        own = self.side_of(user)
        return () if own is None else tuple(side for side in SIDES if side == own or not self.players(side))

    def require_side(self, user: int) -> Side:
        side = self.side_of(user)
        if side is None:
            raise Illegal(t("Only this game's players can do that."), ["/game join"])
        return side


class Pending(Value):
    """An open decision or request.

    `id` is the journal entry that began its procedure, and `revision` the entry that asked this question.
    Entry numbers are never used again, so a stale button never matches.
    """

    id: int
    revision: int
    question: Stored[Record]
    seats: tuple[Seat, ...] = ()
    """Who plays each side of a quick procedure, which is one outside a game. Empty in a game."""
    real_dice: bool = False
    """Whether the procedure is being rolled on the players' own table."""
    standing: tuple[Handful, ...] = ()
    """Dice for its later steps that were seen before a re-roll, and still count."""


class Table(Record):
    kind = "table"

    game: Game | None = None
    last_game: Game | None = None
    pending: tuple[Pending, ...] = ()

    def require_game(self) -> Game:
        if self.game is None:
            raise Illegal(t("There is no game in this channel."), ["/game start"])
        return self.game

    def side_of(self, user: int) -> Side | None:
        return self.game.side_of(user) if self.game else None

    def procedures(self) -> tuple[Record, ...]:
        """The game's open decisions on rules."""
        asked = (each.question for each in self.pending if not each.seats)
        return tuple(question for question in asked if isinstance(question, Decision))

    def require_pending(self, pending_id: int, revision: int) -> Pending:
        for pending in self.pending:
            if (pending.id, pending.revision) == (pending_id, revision):
                return pending
        status = Code("/game status")
        raise Lapsed(t("That is already settled, or the game has moved on. See {status}.", status=status))

    def asked_by(self, entry: int) -> Pending | None:
        """The question that an entry opened, while it is open."""
        return next((pending for pending in self.pending if pending.revision == entry), None)

    def with_pending(self, pending: Pending) -> "Table":
        kept = self.pending
        decisions = sum(isinstance(each.question, Decision) for each in kept)
        if decisions >= MAX_PENDING and isinstance(pending.question, Decision):
            # Quick procedures are often left unfinished, and hold nothing that a game keeps.
            oldest = next((each for each in kept if each.seats), None)
            if oldest is None:
                raise Illegal(t("Too many decisions are open here. Settle one first."), ["/game status"])
            kept = self.without(oldest).pending
        return self.but(pending=(*kept, pending))

    def without_any(self, kind: type[Record]) -> "Table":
        """The table less its open questions of that kind."""
        return self.but(pending=tuple(each for each in self.pending if not isinstance(each.question, kind)))

    def without(self, settled: Pending) -> "Table":
        return self.but(pending=tuple(pending for pending in self.pending if pending.id != settled.id))
