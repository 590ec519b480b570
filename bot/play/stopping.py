"""Stopping a procedure midway. What it has already done stands."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.play.approvals import Approval
from bot.play.sitting import Command, Sitting
from bot.rules.core import Step
from bot.text import t


class Stopped(Step):
    kind = "procedure.stopped"

    pending: int


class StopRequest(Approval):
    """In a game it takes both sides, or a player could stop rather than take the hits."""

    kind = "procedure.stop-request"

    pending: int
    revision: int

    async def grant(self, sitting: Sitting) -> Sequence[Step]:
        table = await sitting.table()
        await sitting.save_table(table.without(table.require_pending(self.pending, self.revision)))
        return [Stopped(pending=self.pending)]


class Stop(Command):
    kind = "procedure.stop"

    pending: int
    revision: int

    async def run(self, sitting: Sitting) -> Sequence[Step]:
        table, me = await sitting.table(), sitting.caller.person
        seats = table.require_pending(self.pending, self.revision).seats
        request = StopRequest(asker=me, approver=0, pending=self.pending, revision=self.revision)
        if not seats:
            return await request.but(approver=1 - table.require_game().require_side(me.id)).request(sitting)
        if all(seat.player.id != me.id for seat in seats):
            raise Illegal(t("Only the players in that procedure can stop it."))
        return await request.grant(sitting)
