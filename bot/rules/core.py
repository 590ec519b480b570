"""The shape of every rule: `(state, action, dice) -> (new state, steps, pending decision)`."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Any, ClassVar, Generic, Self, TypeVar

from bot.dice.handfuls import Handful
from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.frozen import frozen
from bot.questions import Answers
from bot.rules.library import NO_LIBRARY, Library
from bot.rules.records import Record, Value
from bot.text import Words

Side = int
"""A side of a game, counted from 0."""


class State(Record):
    """What a ruleset remembers in a channel. Subclasses give every field a default."""

    kind = "state"

    def for_new_game(self) -> Self:
        """What is left of this when a game starts or ends."""
        return type(self)()

    def setting(self) -> Step | None:
        """What holds for both sides, such as the map or the night. A game's start and status show it."""
        return None

    def hides_units(self) -> bool:
        """Whether a side may not even know which units the other has."""
        return False


S = TypeVar("S", bound=State)


class Step(Record):
    """One thing that happened, as data. `bot.present` finds the words."""

    rules: tuple[str, ...] = ()
    """Ids of the rules applied, which Why? explains."""
    audience: tuple[Side, ...] | None = None
    """The sides that may know of this before the game ends; None is everybody."""
    revealed: bool = False
    """Whether somebody learnt a secret, which an undo cannot take back."""


def _never() -> bool:
    return False


@frozen
class Context:
    """Who acts, and under which settings."""

    side: Side | None = None
    """None outside a game, and for a spectator."""
    in_game: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Only what a channel or server has set. Read it through `Setting.of`."""
    sides: tuple[Side, ...] = (0, 1)
    """The sides that the caller may act for: their own, and any on which nobody sits."""
    phase: str | None = None
    """None until the players begin to step through the phases."""
    active: Side | None = None
    """Whose player turn it is, if they do."""
    turn: int = 1
    open_decisions: tuple[Record, ...] = ()
    reference: Record | None = None
    """The ruleset's `reference`, as this server keeps it, or outside a server this user."""
    is_manager: bool = True
    """Whether the caller may overwrite what the server keeps."""
    overruled: bool = False
    """Whether the players have agreed that this action outranks the bot."""
    answers: Answers = field(default_factory=dict)
    """For `bot.questions.ask`."""
    can_ask: bool = False
    """False for a script, which keeps the few defaults that a player is asked about."""
    library: Library = NO_LIBRARY
    """The files that the ruleset reads: this server's, or outside a server this user's, and the host's."""
    time_is_up: Callable[[], bool] = field(default_factory=lambda: _never)
    """Whether a simulation must stop. Never for a script, whose answers must repeat."""

    def forbid(self, refusal: Illegal) -> None:
        """Refuse on a rule that the action can go on without."""
        if not self.overruled:
            raise refusal

    def commands(self, side: Side) -> bool:
        return side in self.sides


@frozen
class Outcome(Generic[S]):
    state: S
    steps: tuple[Step, ...]
    decision: Decision[S] | None = None
    reference: Record | None = None
    """Set only to change it, and only by an action."""
    scored: tuple[Side, int] | None = None
    """A side, and what an action adds to its score in the game."""


def cited(applies: Mapping[str, object]) -> tuple[str, ...]:
    """A step's `rules`, from a table of rule ids and the fact that brings each into play."""
    return tuple(rule for rule, fact in applies.items() if fact)


class Query(Record):
    """A question that rolls no die and changes nothing, such as odds. It is answered in the worker."""

    ruleset: ClassVar[str | None] = None

    @abstractmethod
    def answer(self, context: Context) -> Step: ...


class Action(Record, Generic[S]):
    """Something that a player does."""

    ruleset: ClassVar[str | None] = None
    """Whose state `resolve` is given; None for an action that needs none."""
    repeatable: ClassVar[bool] = False
    """Whether Again and Edit are offered when the action changed nothing."""
    proposal: ClassVar[Words | None] = None
    """What an opponent is told of it when asked for their consent, besides its public steps."""

    @abstractmethod
    def resolve(self, state: S, context: Context, dice: Dice) -> Outcome[S]: ...

    def game(self) -> str | None:
        """`ruleset`, unless the action serves several."""
        return self.ruleset

    def activity(self) -> str:
        """Its name in `Phase.actions`."""
        return self.kind

    def settled(self, context: Context) -> Action[S]:
        """This action with the settings it relies on written in, so that the journal can stand alone."""
        return self

    def is_heavy(self) -> bool:
        """Whether resolving may take over 20 ms, and so belongs in the worker."""
        return False

    def is_say_so(self) -> bool | None:
        """Whether what it does to hidden units rests on the caller's word, and so needs consent.

        By default it does if it changes what everybody sees, such as the map.
        """
        return None

    def odds(self) -> Query | None:
        """What the Odds button under the result asks."""
        return None


class Answer(Value):
    choice: str
    values: tuple[str, ...] = ()
    """What was picked in a select, or typed into each field of a form."""


class Decision(Record, Generic[S]):
    """A real choice that one side owes. It holds all that its procedure needs in order to go on."""

    ruleset: ClassVar[str]
    side: Side

    @abstractmethod
    def resolve(self, answer: Answer, state: S, context: Context, dice: Dice) -> Outcome[S]: ...

    def is_heavy(self) -> bool:
        return False

    def involved(self) -> tuple[str, ...]:
        """The names of the units in its procedure, by which players know it."""
        return ()


class Run(Record):
    """An action, the answer to a decision, or a phase's upkeep, ready to be resolved."""

    @abstractmethod
    def __call__(self, state: Any, context: Context, dice: Dice) -> Outcome[Any]: ...


@frozen
class Result:
    steps: Sequence[Step]
    handfuls: Sequence[Handful]


@frozen
class Revised(Generic[S]):
    standing: tuple[Handful, ...]
    """The dice with which the result is rolled again; any further dice are fresh."""
    state: S
    step: Step


class Revision(Record, Generic[S]):
    """A change to the dice of the latest result, which is then worked out again."""

    ruleset: ClassVar[str]

    @abstractmethod
    def applies_to(self, steps: Sequence[Step]) -> bool: ...

    def overlooks(self, steps: Sequence[Step]) -> bool:
        """Whether a later change with these steps is one that `revise` carries over."""
        return False

    @abstractmethod
    def revise(
        self, result: Result, began_by: Side | None, before: S, now: S, context: Context, dice: Dice
    ) -> Revised[S]:
        """`before` is the state that the result started from; `began_by` began the procedure."""
