"""Journal entries, and what each reader may know of them."""

import json
from collections.abc import Iterable
from datetime import datetime
from typing import Self

from bot.dice.handfuls import Handful
from bot.frozen import frozen
from bot.play.engine.caller import Person, Scope
from bot.rules.core import Side, Step
from bot.rules.records import Record, Stored, Value, restore
from bot.store.rows import EntryRow


class Deed(Record):
    """Who did what, and what came of it. A later correction to a rule leaves it as it was."""

    kind = "deed"

    by: Person
    at: datetime
    command: Stored[Record]
    steps: tuple[Stored[Step], ...]
    private: bool = False
    real_dice: tuple[int, ...] = ()
    """Faces that the player typed in. They are unverified, and kept apart from the bot's dice."""
    changed_state: bool = False
    handfuls: tuple[Handful, ...] = ()
    """What its dice were for, if they can be re-rolled."""

    @property
    def is_secret(self) -> bool:
        return self.private or any(step.audience is not None for step in self.steps)


class Gist(Value):
    """What anybody may know of an action, for a request that is about it."""

    by: Person
    steps: tuple[Stored[Step], ...]

    @classmethod
    def of(cls, by: Person, steps: Iterable[Step]) -> Self:
        return cls(by=by, steps=tuple(step for step in steps if step.audience is None and not step.revealed))


@frozen
class Viewer:
    user: int | None = None
    side: Side | None = None


PUBLIC = Viewer()


@frozen
class Entry:
    journal: Scope
    number: int
    hash: str
    dice: tuple[tuple[int, int], ...]
    deed: Deed
    seed_revealed: bool = False
    blanked: bool = False
    """Whether the deed was by a user who has since deleted their data, or named one."""

    @classmethod
    def of(cls, row: EntryRow, *, seed_revealed: bool) -> Self:
        dice = tuple((sides, face) for sides, face in json.loads(row.dice))
        deed = restore(json.loads(row.deed or "null"))
        return cls(Scope(row.journal), row.number, row.hash, dice, deed, seed_revealed, row.salt is None)

    def gist(self) -> Gist:
        return Gist.of(self.deed.by, self.steps_for(PUBLIC))

    def steps_for(self, viewer: Viewer) -> tuple[Step, ...]:
        """A revealed seed gives the dice away, so secrets end with it."""
        if self.seed_revealed:
            return self.deed.steps
        if self.deed.private and viewer.user != self.deed.by.id:
            return ()
        return tuple(
            step for step in self.deed.steps if step.audience is None or viewer.side in step.audience
        )
