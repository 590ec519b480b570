"""How a game describes what a player may do. Each registers its own in `bot/present/<game>`."""

from collections.abc import Awaitable, Callable, Iterable, Mapping
from enum import Enum, auto
from functools import singledispatch
from typing import Any, Generic, TypeAlias

from bot.frozen import frozen
from bot.play.engine.budget import answer_in_time
from bot.play.engine.documents import Documents
from bot.play.engine.table import Game
from bot.play.engine.transaction import Command
from bot.present.panel.picks import Picks
from bot.rules.core import Action, Context, Query, S, Side, State, Step
from bot.text import Words, t


@frozen
class Situation(Generic[S]):
    """All that a game's moves may go by. It holds nothing that the player may not know."""

    state: S
    """The player's own view."""
    context: Context
    game: Game | None
    documents: Documents
    """For what the player or the server has saved."""

    @property
    def active_side(self) -> Side | None:
        """Whose player turn it is. None until the players begin to step through the phases."""
        return self.game.moment.side if self.game and self.game.moment else None

    @property
    def own_side(self) -> Side | None:
        """For somebody who plays both sides, the one whose turn it is."""
        return self.active_side if self.active_side in self.context.sides else self.context.side

    def is_now(self, *phases: str) -> bool:
        """Whether it is one of these phases of the player's own turn."""
        return self.context.phase in phases and self.active_side == self.own_side

    async def answer(self, query: Query, *, is_heavy: bool) -> Step:
        """For a move whose screen depends on work that may be too slow for the event loop."""
        return await answer_in_time(query, self.context) if is_heavy else query.answer(self.context)


@frozen
class Run:
    """A slash command, with its options by the names that players see. None leaves an option out."""

    command: str
    options: Mapping[str, Any]


def run(command: str, /, **options: Any) -> Run:
    return Run(command, {name: value for name, value in options.items() if value is not None})


Work: TypeAlias = Run | Action[Any] | Query | Command


class Place(Enum):
    """Where the panel puts a move."""

    OWED = auto()
    """The first buttons: the game waits for these."""
    NOW = auto()
    """Buttons: what this phase is for."""
    MORE = auto()
    """A menu of the game's other actions, set-up and corrections."""
    GAME = auto()
    """A menu of what all games share."""


@frozen
class Move:
    name: str
    """Unique among the moves on offer, and the same from one tap to the next."""
    title: Words
    build: Callable[[Picks], Awaitable[Work]]
    """Asks `Picks` for each value in turn. It is run afresh at every tap, so it must change nothing."""
    place: Place = Place.NOW
    button: Words | None = t("Roll")
    """Its last button. With None it is carried out as soon as nothing is left to pick."""
    is_timeless: bool = False
    """It means the same whatever has happened since its screen was drawn."""


def one_tap(name: str, title: Words, work: Work, place: Place = Place.NOW) -> Move:
    """A move with nothing to pick."""

    async def build(picks: Picks) -> Work:
        return work

    return Move(name, title, build, place, button=None)


@singledispatch
def moves(state: State, situation: Situation[Any]) -> Iterable[Move]:
    """What the player may do now or, outside a game, the quick fights and checks.

    A move is left off the panel if its first open pick has no options.
    """
    return ()
