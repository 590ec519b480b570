"""What follows a published round: its announcement, and a thread and a game for each table."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.play.engine.caller import Person, Scope, Snowflake
from bot.play.engine.documents import Documents
from bot.play.engine.table import Game, Seat
from bot.play.engine.transaction import Transaction
from bot.play.game.starting import set_up_game
from bot.play.tournament.event import Event, EventCommand
from bot.play.tournament.lists import ArmyList
from bot.rules.core import Step
from bot.rules.pairing.field import Match
from bot.rules.records import Record, Stored
from bot.text import t


class EventTask(Record):
    kind = "errand.tournament"

    event: Scope
    server: Snowflake
    channel: Snowflake


class OpenTable(EventTask):
    kind = "errand.tournament-table"

    match: int


class LinkTables(EventTask):
    """It comes after the tables' own tasks, to say where their threads are."""

    kind = "errand.tournament-links"

    matches: tuple[int, ...]


class RoundPost(Record):
    """In the outbox, so that it is stored together with the change that it tells of."""

    kind = "errand.tournament-round-post"

    server: Snowflake
    channel: Snowflake
    steps: tuple[Stored[Step], ...]
    pings: tuple[Snowflake, ...] = ()


class TableThread(Record):
    """One for each match whose game has been started, named by the match's id."""

    kind = "tournament.table-thread"

    thread: Snowflake


class ThreadsRefused(Step):
    """Also kept under the event, so that it is said once."""

    kind = "tournament.threads-refused"

    event: str


class TableOpened(Step):
    kind = "tournament.table-opened"

    event: str
    round: int
    table: int
    mission: str = ""
    lists_of: Scope | None = None
    """The event, if either player has handed in a list."""


def post_in_channel(transaction: Transaction, event: Event, *steps: Step) -> None:
    post = RoundPost(server=event.server, channel=event.channel, steps=steps)
    transaction.schedule_now(f"{event.key}:announce:{transaction.caller.interaction}", post)


def announce(transaction: Transaction, event: Event, *steps: Step) -> tuple[Event, Sequence[Step]]:
    """The event's own channel hears of it too, wherever the organiser is."""
    if transaction.caller.channel_id != event.channel:
        post_in_channel(transaction, event, *steps)
    return event, steps


def table_task(event: Scope, match: int) -> str:
    return f"{event}:table:{match}"


def schedule_tables(transaction: Transaction, event: Event, matches: Sequence[Match]) -> None:
    threaded = tuple(match.id for match in matches if event.threads and len(players_of(event, match)) == 2)
    where = {"event": event.key, "server": event.server, "channel": event.channel}
    for match in threaded:
        transaction.schedule_now(table_task(event.key, match), OpenTable(**where, match=match))
    if threaded:
        transaction.schedule_now(f"{event.key}:links:{threaded[0]}", LinkTables(**where, matches=threaded))


async def threads_of(documents: Documents, event: Event, matches: Sequence[Match]) -> dict[int, int]:
    """By match, for those that have one."""
    wanted = (match.id for match in matches if event.threads)
    found = {each: await documents.find(TableThread, event.key, str(each)) for each in wanted}
    return {each: table.thread for each, table in found.items() if table}


def players_of(event: Event, match: Match) -> list[Person]:
    """Those who are on Discord."""
    entrants = (event.field.entrant(each) for each in (match.first, match.second) if each is not None)
    return [Person(id=int(each.user), name=each.name) for each in entrants if each.user]


def still_to_play(event: Event, match_id: int) -> Match | None:
    found = (match for match in event.field.matches if match.id == match_id and match.is_open)
    return next(found, None) if event.stage == "running" else None


class SeatTable(EventCommand):
    """Start a match's game in the caller's channel, which is its thread."""

    kind = "tournament.seat-table"

    match: int

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        match, thread = still_to_play(event, self.match), transaction.caller.channel_id
        earlier = (await transaction.table()).game
        if match is None or (earlier and event.key not in earlier.linked):
            raise Illegal(t("That match needs no new game."))
        players = players_of(event, match)
        seats = tuple(Seat(player=player, side=side) for side, player in enumerate(players))
        game = Game(ruleset=event.ruleset, seats=seats, first_entry=transaction.number, linked=(event.key,))
        lists = [
            await transaction.find(ArmyList, event.key, str(each)) for each in (match.first, match.second)
        ]
        opened = TableOpened(
            event=event.name,
            round=match.round,
            table=match.table,
            mission=event.missions.get(match.round, ""),
            lists_of=event.key if any(lists) else None,
        )
        # A round that was withdrawn and paired alike goes on with the game that it had.
        steps: tuple[Step, ...] = (opened,) if earlier else (await set_up_game(transaction, game), opened)
        await transaction.save(TableThread(thread=thread), event.key, str(match.id))
        pings = tuple(player.id for player in players)
        post = RoundPost(server=event.server, channel=thread, steps=steps, pings=pings)
        transaction.schedule_now(f"{event.key}:seated:{match.id}", post)
        return event, steps


class DoWithoutThreads(EventCommand):
    kind = "tournament.do-without-threads"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        refused = ThreadsRefused(event=event.name)
        await transaction.save(refused, event.key)
        post = RoundPost(
            server=event.server, channel=event.channel, steps=(refused,), pings=(event.organiser.id,)
        )
        transaction.schedule_now(f"{event.key}:no-threads", post)
        return event, [refused]
