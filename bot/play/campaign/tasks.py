"""What the bot does for a campaign unprompted: posts, the deadline, reminders and threads."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Any

from bot.play.campaign.records import Campaign, Clash, Turn
from bot.play.campaign.storage import campaign_scope
from bot.play.engine.caller import THE_BOT, Snowflake
from bot.play.engine.transaction import Transaction
from bot.rules.core import Step
from bot.rules.records import Record, Stored

REMINDER_GAP = timedelta(days=3)
MAX_REMINDERS = 5


class Announcement(Record):
    """In the outbox, so that it is stored together with the change that it tells of."""

    kind = "errand.campaign-post"

    server: Snowflake | None
    channel: Snowflake
    steps: tuple[Stored[Step], ...]
    pings: tuple[Snowflake, ...] = ()


class TurnTask(Record):
    kind = "errand.campaign"

    campaign: str
    server: Snowflake | None
    channel: Snowflake
    turn: int
    began: datetime
    """Tells its turn from that of a later campaign of the same name."""


class OrdersDue(TurnTask):
    kind = "errand.campaign-orders-due"


class Remind(TurnTask):
    kind = "errand.campaign-reminder"

    number: int = 1


class OpenThread(TurnTask):
    kind = "errand.campaign-thread"

    clash: int


class CloseThread(TurnTask):
    """Its channel is that of a game whose clash has been settled."""

    kind = "errand.campaign-close"

    clash: int


def _key(transaction: Transaction, campaign: Campaign, name: str) -> str:
    return f"{campaign_scope(transaction.caller, campaign.name)}:{name}"


def _turn(campaign: Campaign) -> Turn:
    assert campaign.turn is not None
    return campaign.turn


def _about(transaction: Transaction, campaign: Campaign) -> dict[str, Any]:
    turn, server = _turn(campaign), transaction.caller.server_id
    where = {"campaign": campaign.name, "server": server, "channel": turn.channel}
    return where | {"turn": turn.number, "began": turn.began}


def announce(
    transaction: Transaction,
    campaign: Campaign,
    steps: Sequence[Step],
    pings: Iterable[int] = (),
    channel: int | None = None,
) -> None:
    """By default in the turn's channel."""
    caller, channel = transaction.caller, channel or _turn(campaign).channel
    post = Announcement(server=caller.server_id, channel=channel, steps=tuple(steps), pings=tuple(pings))
    name = f"post:{caller.interaction}:{len(transaction.changes.tasks)}"
    transaction.schedule_now(_key(transaction, campaign, name), post)


def announce_unless_seen(transaction: Transaction, campaign: Campaign, steps: Sequence[Step]) -> None:
    """The reply to a player's command in the turn's channel is announcement enough."""
    caller = transaction.caller
    if campaign.turn and (caller.person == THE_BOT or caller.channel_id != campaign.turn.channel):
        announce(transaction, campaign, steps)


def cancel_timers(transaction: Transaction, campaign: Campaign) -> None:
    transaction.changes.cancelled_tasks += (_key(transaction, campaign, name) for name in ("due", "remind"))


def time_orders(transaction: Transaction, campaign: Campaign) -> None:
    """The first reminder comes with a quarter of the time left, if that is sooner than usual."""
    now, due = transaction.caller.at, _turn(campaign).due
    if due:
        task = OrdersDue(**_about(transaction, campaign))
        transaction.schedule(_key(transaction, campaign, "due"), due, task)
    else:
        transaction.changes.cancelled_tasks.append(_key(transaction, campaign, "due"))
    remind_after(transaction, campaign, min((due - now) * 0.75, REMINDER_GAP) if due else REMINDER_GAP)


def remind_after(transaction: Transaction, campaign: Campaign, wait: timedelta) -> None:
    task = Remind(**_about(transaction, campaign))
    transaction.schedule(_key(transaction, campaign, "remind"), transaction.caller.at + wait, task)


def open_if_all_in(transaction: Transaction, campaign: Campaign) -> None:
    if campaign.takes_orders and not campaign.owing_orders:
        task = OrdersDue(**_about(transaction, campaign))
        transaction.schedule_now(_key(transaction, campaign, "all-in"), task)


def open_threads(transaction: Transaction, campaign: Campaign, clashes: Iterable[Clash]) -> None:
    for clash in clashes:
        task = OpenThread(**_about(transaction, campaign), clash=clash.number)
        transaction.schedule_now(_key(transaction, campaign, f"thread-{clash.number}"), task)


def close_thread(transaction: Transaction, campaign: Campaign, clash: Clash, channel: int) -> None:
    task = CloseThread(**_about(transaction, campaign), clash=clash.number).but(channel=channel)
    transaction.schedule_now(_key(transaction, campaign, f"close-{channel}"), task)
