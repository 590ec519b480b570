"""An organiser's changes to a published round: withdrawing it, a swap, and seating a latecomer."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.play.engine.transaction import Transaction
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.reports import open_reports
from bot.play.tournament.rounds import Pairing, pairings
from bot.play.tournament.tables import RoundPost, TableThread, announce, schedule_tables
from bot.play.tournament.timer import with_timer
from bot.questions import confirm
from bot.rules.core import Step
from bot.rules.pairing.amending import with_latecomer, with_swap, withdrawn
from bot.rules.pairing.field import Field
from bot.text import t


class RoundWithdrawn(Step):
    kind = "tournament.round-withdrawn"

    event: str
    round: int


class RoundAmended(Step):
    kind = "tournament.round-amended"

    event: str
    pairings: tuple[Pairing, ...]
    """The new ones."""


class TableClosed(Step):
    kind = "tournament.table-closed"

    event: str


async def _changed_to(transaction: Transaction, event: Event, field: Field) -> Event:
    """The threads of the matches that are gone are told so."""
    reports, kept = await open_reports(transaction, event), {match.id for match in field.matches}
    for match in (each for each in event.field.matches if each.id not in kept):
        if match.id in reports:
            cause = t(
                "Table {table} has reported a result. Confirm it or rule on it instead.", table=match.table
            )
            raise Illegal(cause, ["/tournament matches"])
        if table := await transaction.find(TableThread, event.key, str(match.id)):
            post = RoundPost(
                server=event.server, channel=table.thread, steps=(TableClosed(event=event.name),)
            )
            transaction.schedule_now(f"{event.key}:closed:{match.id}", post)
            await transaction.drop(TableThread, event.key, str(match.id))
    return event.but(field=field)


async def _amended(transaction: Transaction, event: Event, field: Field) -> tuple[Event, Sequence[Step]]:
    new = [match for match in field.matches if match.id >= event.field.next_id]
    event = await _changed_to(transaction, event, field)
    schedule_tables(transaction, event, new)
    return announce(transaction, event, RoundAmended(event=event.name, pairings=pairings(event, new)))


class WithdrawRound(EventCommand):
    kind = "tournament.withdraw-round"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        number, after = event.field.round, await _changed_to(transaction, event, withdrawn(event.field))
        cause = t("Withdraw round {round} of {event}? Its pairings go.", round=number, event=event.name)
        confirm(transaction.caller.answers, f"withdraw {event.field.next_id}", cause, t("Withdraw"))
        step = RoundWithdrawn(event=event.name, round=number)
        return announce(transaction, with_timer(transaction, after, None), step)


class SwapPublished(EventCommand):
    kind = "tournament.swap-published"

    one: int
    other: int

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        return await _amended(transaction, event, with_swap(event.field, self.one, self.other))


class SeatLatecomer(EventCommand):
    kind = "tournament.seat-latecomer"

    entrant: int

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        return await _amended(transaction, event, with_latecomer(event.field, self.entrant))
