"""Stopping any procedure, wherever it has got to, for its owner's choice.

`Combat` raises `Pause`. `conduct` keeps the dice and the answers so far, and when the owner has chosen it
runs the procedure again from its start with them. So a procedure needs no code of its own in order to pause.
"""

from collections.abc import Sequence

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Answer, Step
from bot.rules.fow.battle import Battle
from bot.rules.fow.forces import Platoon, Team
from bot.rules.records import Value
from bot.text import t

ACCEPT, PICK, DECLINE = "accept", "pick", "decline"


class Offer(Step):
    """Something that the owner of a platoon may do. It closes the reply that stops for it."""

    platoon: str
    """Its letter."""
    teams: tuple[Team, ...] = ()
    """Those of which it takes one, the suggestion first."""

    def picked(self, answer: Answer) -> Team | None:
        wanted = answer.values or [team.id for team in self.teams[:1]]
        found = (team for team in self.teams if team.id in wanted and answer.choice != DECLINE)
        return next(found, None)


class Choice(Value):
    dice: int
    """How many had fallen when it was offered."""
    answer: Answer


class Pause(Exception):
    def __init__(self, offer: Offer, platoons: Sequence[Platoon], steps: Sequence[Step]) -> None:
        self.offer, self.platoons, self.steps = offer, tuple(platoons), tuple(steps)


class Sitting(Dice):
    """The dice of a procedure among players. Those already seen fall again before any `fresh` one."""

    def __init__(self, battle: Battle, fresh: Dice, seen: Sequence[int], chosen: Sequence[Choice]) -> None:
        super().__init__()
        self.battle = battle
        self.promoted: dict[str, Team] = {}
        """Teams outside the procedure that a warrior has taken over, by id."""
        self._fresh, self._seen, self._chosen = fresh, seen, list(chosen)

    def _face(self, sides: int) -> int:
        if len(self.drawn) < len(self._seen):
            return self._seen[len(self.drawn)]
        self.require_caught_up()
        return self._fresh.roll(sides)

    def has_more(self) -> bool:
        return len(self.drawn) < len(self._seen) or self._fresh.has_more()

    def next_answer(self) -> Answer | None:
        """None if the owner has yet to be asked."""
        if self._chosen and self._chosen[0].dice == len(self.drawn):
            return self._chosen.pop(0).answer
        self.require_caught_up()
        return None

    def require_caught_up(self) -> None:
        """A new version or a changed library could send the same dice another way."""
        if self._chosen:
            cause = t("Something that this depends on has changed. Stop it, and correct the result by hand.")
            raise Illegal(cause, ["/game status"])
