"""The tasks of a round: a thread for each table, and the posts around the deadline."""

from contextlib import suppress
from datetime import timedelta

from bot.errors import Illegal
from bot.play.engine.caller import Caller
from bot.play.engine.outbox import Again
from bot.play.tournament.event import Event
from bot.play.tournament.tables import (
    DoWithoutThreads,
    EventTask,
    LinkTables,
    OpenTable,
    RoundPost,
    SeatTable,
    TableThread,
    ThreadsRefused,
    players_of,
    still_to_play,
    table_task,
    threads_of,
)
from bot.play.tournament.timer import RoundDue
from bot.present.tournament.rounds import links_reply, post_reply, time_up_reply, warning_replies
from bot.rules.pairing.field import Match
from cogs.glue.sending.messages import clipped
from cogs.glue.sending.outbox import Messenger, run_task
from cogs.glue.sending.threads import open_thread

_LOOK_AGAIN = timedelta(seconds=30)


def _caller(messenger: Messenger, task: EventTask, channel: int, name: str) -> Caller:
    return messenger.caller(task.server, channel, f"{task.event}:{name}")


def _thread_name(event: Event, match: Match) -> str:
    """The same on every attempt, and within Discord's 100 characters."""
    players = " – ".join(clipped(player.name, 18) for player in players_of(event, match))
    return f"{clipped(event.name, 50)} {match.round}.{match.table}: {players}"


@run_task.register
async def _open_table(task: OpenTable, messenger: Messenger) -> None:
    in_channel = _caller(messenger, task, task.channel, "no-threads")
    documents = messenger.referee.documents(in_channel)
    event = await documents.find(Event, task.event)
    match = still_to_play(event, task.match) if event else None
    if event is None or match is None or await documents.find(TableThread, event.key, str(match.id)):
        return
    if messenger.bot.get_guild(task.server) is None:
        return
    if thread := await open_thread(messenger, task.server, event.channel, _thread_name(event, match)):
        with suppress(Illegal):  # Meanwhile the match was settled, or its players began a game themselves.
            seating = SeatTable(event=event.key, match=match.id)
            await messenger.referee.act(_caller(messenger, task, thread.id, f"table:{match.id}"), seating)
    elif not await documents.find(ThreadsRefused, event.key):
        await messenger.referee.act(in_channel, DoWithoutThreads(event=event.key))


@run_task.register
async def _link_tables(task: LinkTables, messenger: Messenger) -> Again | None:
    reader = messenger.caller(task.server, task.channel)
    for match in task.matches:
        if await messenger.referee.store.has_task(table_task(task.event, match)):
            return Again(reader.at + _LOOK_AGAIN, task)  # Discord can make threads wait for minutes.
    documents = messenger.referee.documents(reader)
    if event := await documents.find(Event, task.event):
        matches = [match for match in event.field.matches if match.id in task.matches]
        if threads := await threads_of(documents, event, matches):
            await messenger.post(task.server, task.channel, links_reply(event, threads))
    return None


@run_task.register
async def _post_for_round(task: RoundPost, messenger: Messenger) -> None:
    await messenger.post(task.server, task.channel, post_reply(task))


@run_task.register
async def _round_due(task: RoundDue, messenger: Messenger) -> None:
    reader = _caller(messenger, task, task.channel, "round-due")
    event = await messenger.referee.documents(reader).find(Event, task.event)
    if event is None or event.stage != "running":
        return
    if event.field.round != task.round and event.field.format.system != "league":
        return
    left, closed = [match for match in event.field.matches if match.is_open], task.due == event.closes
    if task.is_warning:
        # After a long outage it is too late to warn.
        replies = list(warning_replies(event, left, task.due)) if reader.at < task.due else []
    else:
        replies = [time_up_reply(event, left, closed=closed)] if left or closed else []
    for reply in replies:
        await messenger.post(task.server, task.channel, reply)
