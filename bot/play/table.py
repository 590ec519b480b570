"""A channel's table: its game, who sits where, and the questions that wait for an answer."""

from bot.errors import Illegal
from bot.play.people import Person
from bot.rules.core import Side
from bot.rules.records import Record, Stored, Value
from bot.text import Code, t

SIDES = (0, 1)


class Seat(Value):
    player: Person
    side: Side


class Game(Value):
    ruleset: str
    seats: tuple[Seat, ...]
    first_entry: int
    last_entry: int | None = None

    def side_of(self, user: int) -> Side | None:
        return next((seat.side for seat in self.seats if seat.player.id == user), None)

    def players(self, side: Side) -> tuple[Person, ...]:
        return tuple(seat.player for seat in self.seats if seat.side == side)

    def require_side(self, user: int) -> Side:
        side = self.side_of(user)
        if side is None:
            raise Illegal(t("Only this game's players can do that."), ["/game join"])
        return side


class Pending(Value):
    """An open question. Both numbers are journal entries, so a stale button can never match again."""

    id: int
    revision: int
    question: Stored[Record]
    seats: tuple[Seat, ...] = ()
    """Who plays each side of a quick procedure. In a game the game's seats count."""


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

    def require_pending(self, pending_id: int, revision: int) -> Pending:
        for pending in self.pending:
            if (pending.id, pending.revision) == (pending_id, revision):
                return pending
        raise Illegal(t("That is already settled. {status} shows what is open.", status=Code("/game status")))

    def asking(self, pending: Pending) -> "Table":
        return self.but(pending=(*self.pending, pending))

    def without(self, settled: Pending) -> "Table":
        return self.but(pending=tuple(pending for pending in self.pending if pending.id != settled.id))
