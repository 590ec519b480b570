"""Taking a deleted user out of what is still being played, so that the others can go on."""

from collections.abc import Sequence

from pydantic import Field

from bot.play.engine.approvals import Approval
from bot.play.engine.caller import DELETED_NAME, Snowflake
from bot.play.engine.documents import Documents
from bot.play.engine.table import Game, Pending, Table
from bot.play.engine.transaction import Command, Transaction
from bot.play.tournament.entries import EntryChanged, after_drop
from bot.play.tournament.event import Event
from bot.rules.core import Step
from bot.rules.records import Record, Stored


class Notice(Record):
    """Tells a channel that somebody has gone."""

    kind = "errand.notice"

    server: Snowflake | None
    channel: Snowflake
    step: Stored[Step]
    pings: tuple[Snowflake, ...] = ()


class SeatVacated(Step):
    kind = "erasure.vacated"

    side_is_free: bool


class VacateSeat(Command):
    """The bot's own entry, so that the log shows why a seat is empty."""

    kind = "erasure.vacate"

    user: int = Field(default=0, exclude=True)

    def table_after(self, table: Table) -> Table:
        game = table.game
        if game:
            seats = tuple(seat for seat in game.seats if seat.player.id != self.user)
            game = game.but(seats=seats, umpire=None if game.is_umpire(self.user) else game.umpire)
        pending = (self._left_of(each, game) for each in table.pending)
        return table.but(game=game, pending=tuple(filter(None, pending)))

    def _left_of(self, pending: Pending, game: Game | None) -> Pending | None:
        question = pending.question
        if isinstance(question, Approval):
            answerable = game and (game.players(question.approver) or game.umpire)
            return pending if answerable and f'"{self.user}"' not in question.model_dump_json() else None
        seats = tuple(seat for seat in pending.seats if seat.player.id != self.user)
        return pending.but(seats=seats) if seats or not pending.seats else None

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        before, caller = await transaction.table(), transaction.caller
        after = self.table_after(before)
        await transaction.save_table(after)
        game, side = after.game, before.side_of(self.user)
        if game is None or side is None:
            return [SeatVacated(side_is_free=False)]
        step = SeatVacated(side_is_free=before.require_game().seats != game.seats and not game.players(side))
        if pings := tuple(seat.player.id for seat in filter(None, (*game.seats, game.umpire))):
            notice = Notice(server=caller.server_id, channel=caller.channel_id, step=step, pings=pings)
            transaction.schedule_now(f"notice:{caller.interaction}", notice)
        return [step]


async def event_without(documents: Documents, event: Event, user: int) -> tuple[Event, Notice | None]:
    """Once it has started, it is a drop like any other."""
    field, entrant = event.field, event.field.entrant_of(user)
    if entrant and event.stage in ("sign-up", "check-in"):
        others = tuple(each for each in field.entrants if each != entrant)
        adjustments = tuple(each for each in field.adjustments if each.entrant != entrant.id)
        return event.but(field=field.but(entrants=others, adjustments=adjustments)), None
    if entrant is None or entrant.dropped or event.stage == "finished":
        return event, None
    event, forfeits = await after_drop(documents, event, entrant)
    step = EntryChanged(event=event.name, player=DELETED_NAME, change="dropped", forfeits=forfeits)
    return event, Notice(server=event.server, channel=event.channel, step=step)
