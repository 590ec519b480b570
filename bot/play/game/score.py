"""The points that each side has in a channel's game."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Command, Transaction
from bot.rules.core import Side, Step
from bot.rules.records import Record
from bot.text import t

MAX_POINTS = 99_999


class Score(Record):
    kind = "score"

    points: tuple[int, int] = (0, 0)


async def current_score(documents: Documents) -> tuple[int, int]:
    return (await documents.load(Score, documents.caller.channel)).points


class Scored(Step):
    kind = "score.changed"

    side: Side
    before: int
    points: tuple[int, int]


class ChangeScore(Command):
    kind = "score.change"
    undoable = True

    points: int
    add: bool = False
    side: Side | None = None
    """By default the caller's."""

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        game, me = await transaction.require_game(), transaction.caller.person.id
        own = game.require_side(me)
        if self.side is None and game.is_umpire(me):
            raise Invalid(t("Say which side scores."), ["/game score add:5 side:1"])
        side = own if self.side is None else self.side
        if side not in game.sides_of(me):
            cause = t("Only its own players or the umpire may change the score of side {n}.", n=side + 1)
            raise Illegal(cause, ["/game score add:5"])
        return [await change_score(transaction, side, self.points, add=self.add)]


async def change_score(transaction: Transaction, side: Side, points: int, *, add: bool) -> Scored:
    old = await current_score(transaction)
    total = old[side] + points if add else points
    if abs(total) > MAX_POINTS:
        raise Invalid(t("A score lies between -{limit} and {limit}.", limit=MAX_POINTS))
    new = (old[0], total) if side else (total, old[1])
    await transaction.save(Score(points=new), transaction.caller.channel)
    transaction.changed_state = True
    return Scored(side=side, before=old[side], points=new)
