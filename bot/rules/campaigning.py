"""What a game must say for a force to go from one battle to the next."""

from collections.abc import Callable, Collection, Sequence
from typing import Generic

from bot.errors import Illegal, Invalid
from bot.frozen import frozen
from bot.lexicon.names import Fit, pick
from bot.questions import Answers
from bot.rules.core import Context, S, Side
from bot.rules.records import R, Record
from bot.text import Code, Words, t


@frozen
class RosterUnit:
    name: str
    size: int
    """In models or teams, the lost included."""
    places_lost: tuple[int, ...]
    goes_with: str | None = None
    """The unit that it is picked with, as a leader is with his bodyguard."""

    @property
    def left(self) -> int:
        return self.size - len(self.places_lost)


@frozen
class Campaigning(Generic[S, R]):
    """`R` is a force between battles."""

    force: type[R]
    take: Callable[[S, Side, R], R]
    """A side's whole force as a battle leaves it. Units that are not in the battle stay as they were."""
    put: Callable[[S, Side, R], S]
    withdraw: Callable[[S, Side], S]
    fielded: Callable[[S, Side, R], Collection[str]]
    """The names, in the force that `take` gives, of the units that are in the battle."""
    units: Callable[[R], tuple[RosterUnit, ...]]
    only: Callable[[R, Collection[str]], R]
    """The named units, and those that go with them."""
    with_losses: Callable[[R, str, Collection[int]], R]
    """With the models in exactly these places of one unit lost."""
    reinforce: Callable[[R, str | None, int | None], tuple[R, int]]
    """Restore losses in one unit or any, up to a number or all. Also gives how many came back."""
    summary: Callable[[R], tuple[tuple[str, Words], ...]]
    """Each unit's name and strength."""
    recruit: Callable[[R, Record, Context], R] | None = None
    """With the units of something that the player has saved. None if a unit is only a name."""
    by_hand: bool = False
    """Whether its owner places the force again, and so alone may see the list."""

    def unit_meant(self, force: R, typed: str, answers: Answers) -> str:
        """As typed, if none fits. In a force that is placed by hand, `Able 2` is a new unit and not Able."""
        names = dict.fromkeys(name for name, _ in self.summary(force))
        loosest = Fit.WHOLE if self.by_hand else Fit.TYPO
        return pick(typed, names, answers=answers, sure=Fit.WHOLE, loosest=loosest) or typed


def require_undeployed(side: Side, *, has_units: bool) -> None:
    if has_units:
        cause = t(
            "Side {side} has already deployed, so its campaign force cannot come in. Link before deploying.",
            side=side + 1,
        )
        raise Illegal(cause)


def places_of(unit: str | None, names: Sequence[str]) -> Sequence[int]:
    """Where the named unit stands among `names`; with no name, every place."""
    if unit is None:
        return range(len(names))
    if places := [place for place, name in enumerate(names) if name == unit]:
        return places
    cause = t("That force has no unit called {name}.", name=Code(unit[:40]))
    raise Invalid(cause, [f"unit:{name}" for name in names[:5]])
