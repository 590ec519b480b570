"""Carrying out a campaign's tasks: posts, the deadline for orders, reminders and threads."""

from collections.abc import Iterator
from contextlib import suppress

from bot.errors import Illegal, Lapsed
from bot.play.campaign.games import SeatClash, parties_present
from bot.play.campaign.records import Campaign, Clash, ids
from bot.play.campaign.storage import campaign_scope
from bot.play.campaign.tasks import (
    MAX_REMINDERS,
    REMINDER_GAP,
    Announcement,
    CloseThread,
    OpenThread,
    OrdersDue,
    Remind,
    TurnTask,
)
from bot.play.campaign.turns import OpenOrders
from bot.play.ending import CloseCampaignGame
from bot.play.engine.caller import Caller, Person, scope
from bot.play.engine.outbox import Again
from bot.play.reminders.schedule import ReminderSettings
from bot.present.campaign.turns import announcement_reply, no_thread_reply, reminder_reply
from bot.text import Words, t
from cogs.glue.sending.messages import clipped
from cogs.glue.sending.outbox import Messenger, run_task
from cogs.glue.sending.threads import open_thread


def _caller(messenger: Messenger, task: TurnTask, deed: str, channel: int | None = None) -> Caller:
    unique = f"campaign:{task.server}:{task.campaign}:{task.turn}:{task.began.timestamp()}:{deed}"
    return messenger.caller(task.server, channel or task.channel, unique)


async def _campaign(messenger: Messenger, task: TurnTask) -> Campaign | None:
    """None if it has been deleted, or the task's turn is past."""
    reader = _caller(messenger, task, "read")
    campaign = await messenger.referee.documents(reader).find(Campaign, campaign_scope(reader, task.campaign))
    turn = campaign.turn if campaign else None
    return campaign if turn and (turn.number, turn.began) == (task.turn, task.began) else None


@run_task.register
async def _announce(task: Announcement, messenger: Messenger) -> None:
    await messenger.post(task.server, task.channel, announcement_reply(task))


@run_task.register
async def _open_orders(task: OrdersDue, messenger: Messenger) -> None:
    if await _campaign(messenger, task):
        await _open(messenger, task)


async def _open(messenger: Messenger, task: TurnTask) -> None:
    with suppress(Lapsed):  # They are open already, or are no longer due.
        await messenger.referee.act(_caller(messenger, task, "open"), OpenOrders(campaign=task.campaign))


def _owing_games(campaign: Campaign) -> Iterator[Person]:
    """Once a clash is reported, only those who must answer."""
    for clash in campaign.open_clashes:
        report = next((each for each in campaign.reports if each.battle.clash == clash.number), None)
        for party in [report.opponents] if report else parties_present(campaign, clash):
            yield from party


@run_task.register
async def _remind(task: Remind, messenger: Messenger) -> Again | None:
    """Whoever has turned their reminders off, or snoozed them, is left alone."""
    campaign, reader = await _campaign(messenger, task), _caller(messenger, task, "read")
    if campaign is None or campaign.turn is None or not campaign.is_in_a_turn:
        return None
    due = campaign.turn.due if campaign.takes_orders else None
    if campaign.takes_orders and (not campaign.owing_orders or (due and due <= reader.at)):
        await _open(messenger, task)  # The last to owe one deleted their data, or the bot was down.
        return None
    documents, users = messenger.referee.documents(reader), []
    for user in ids((*campaign.owing_orders, *_owing_games(campaign))):
        settings = await documents.load(ReminderSettings, scope("user", user))
        if settings.every and (settings.snoozed_until or reader.at) <= reader.at:
            users.append(user)
    if users:
        await messenger.post(task.server, task.channel, reminder_reply(campaign, users))
    return (
        Again(reader.at + REMINDER_GAP, task.but(number=task.number + 1))
        if task.number < MAX_REMINDERS
        else None
    )


def _thread_name(campaign: Campaign, clash: Clash) -> str:
    """The same on every attempt, and within Discord's 100 characters."""
    assert campaign.turn is not None
    players = " – ".join(clipped(party[0].name, 14) for party in clash.sides)
    return f"{clipped(campaign.name, 30)} {campaign.turn.number}.{clash.number} {clash.places[0]}: {players}"


def _hindrance(campaign: Campaign, clash: Clash) -> Words | None:
    parties = parties_present(campaign, clash)
    if not all(parties):
        return t("One side has no player left. An organiser can enter a result, or call it off.")
    for lead, *_ in parties:
        if campaign.game_with_force(lead.id):
            return t(
                "The force of {name} is in another game. The thread opens when that ends.", name=lead.name
            )
    return None


@run_task.register
async def _open_thread(task: OpenThread, messenger: Messenger) -> None:
    campaign = await _campaign(messenger, task)
    clash = campaign.open_clash(task.clash) if campaign else None
    if campaign is None or clash is None or clash.thread or task.server is None:
        return
    cause, channel = _hindrance(campaign, clash), task.channel
    thread = (
        None if cause else await open_thread(messenger, task.server, channel, _thread_name(campaign, clash))
    )
    if thread:
        try:
            seating = SeatClash(campaign=task.campaign, clash=task.clash)
            await messenger.referee.act(_caller(messenger, task, f"seat:{task.clash}", thread.id), seating)
        except Illegal as refusal:
            cause = refusal.cause
        else:
            return
    cause = cause or t("Umpire cannot make a thread here.")
    await messenger.post(task.server, channel, no_thread_reply(campaign, clash, cause))


@run_task.register
async def _close_thread(task: CloseThread, messenger: Messenger) -> None:
    with suppress(Illegal):  # Its players have ended it themselves.
        await messenger.referee.act(_caller(messenger, task, f"close:{task.clash}"), CloseCampaignGame())
