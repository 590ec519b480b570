"""A round's deadline, its warning, and extending or pausing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from bot.errors import Illegal
from bot.play.engine.transaction import Transaction
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.tables import EventTask, announce
from bot.rules.core import Step
from bot.text import t

LONGEST_WARNING = timedelta(days=2)


class RoundDue(EventTask):
    kind = "errand.tournament-round-due"

    round: int
    due: datetime
    is_warning: bool


class TimerChanged(Step):
    kind = "tournament.timer-changed"

    event: str
    due: datetime | None
    paused_seconds: int | None


def deadline(event: Event, published: datetime) -> datetime | None:
    """A league's fixtures are published together, so its closing date is their only deadline."""
    if event.round_seconds is None or (event.closes and event.field.format.system == "league"):
        return event.closes
    due = published + timedelta(seconds=event.round_seconds)
    return min(due, event.closes or due)


def with_timer(transaction: Transaction, event: Event, due: datetime | None) -> Event:
    """With None the timer is stopped."""
    warning_key, due_key = f"{event.key}:round-warning", f"{event.key}:round-due"
    if due is None:
        transaction.changes.cancelled_tasks += (warning_key, due_key)
    else:
        where = {"event": event.key, "server": event.server, "channel": event.channel}
        timer = RoundDue(**where, round=event.field.round, due=due, is_warning=False)
        notice = min((due - transaction.caller.at) / 4, LONGEST_WARNING)
        transaction.schedule(warning_key, due - notice, timer.but(is_warning=True))
        transaction.schedule(due_key, due, timer)
    return event.but(due=due, paused_seconds=None)


class ChangeTimer(EventCommand):
    kind = "tournament.change-timer"

    action: Literal["extend", "pause", "resume"]
    seconds: int = 0
    """To extend by. A timer that has run out, or was never set, counts from now."""

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        if not any(match.is_open for match in event.field.matches):
            raise Illegal(t("No round is being played."), ["/tournament pair"])
        event = self._changed(transaction, event)
        step = TimerChanged(event=event.name, due=event.due, paused_seconds=event.paused_seconds)
        return announce(transaction, event, step)

    def _changed(self, transaction: Transaction, event: Event) -> Event:
        now, paused, due = transaction.caller.at, event.paused_seconds, event.closes or event.due
        if self.action == "pause":
            if event.closes:
                raise Illegal(t("A league's closing date can be extended, but not paused."))
            if due is None or due <= now:
                raise Illegal(t("The timer is not running."))
            return with_timer(transaction, event, None).but(paused_seconds=int((due - now).total_seconds()))
        if self.action == "resume":
            if paused is None:
                raise Illegal(t("The timer is not paused."))
            return with_timer(transaction, event, now + timedelta(seconds=paused))
        if paused is not None:
            return event.but(paused_seconds=paused + self.seconds)
        due = max(due or now, now) + timedelta(seconds=self.seconds)
        return with_timer(transaction, event.but(closes=event.closes and due), due)
