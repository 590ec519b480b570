"""Erasing a server's data some time after Umpire is removed from it, where the host has asked for that."""

from collections.abc import Collection
from datetime import datetime, timedelta

from bot.play.engine import chain
from bot.play.engine.caller import Snowflake, bot_caller, scope
from bot.play.engine.outbox import task_row
from bot.play.engine.referee import Referee
from bot.rules.records import Record
from bot.store.rows import Changes, DocumentRow

_OWNER = scope("bot", "servers")


class Servers(Record):
    """Those that Umpire was last known to be in, so that a removal while it was down is noticed."""

    kind = "erasure.servers"

    ids: tuple[Snowflake, ...] = ()


class Removed(Record):
    kind = "errand.removed"

    server: Snowflake


async def note_servers(referee: Referee, present: Collection[int], now: datetime, after: timedelta) -> None:
    async with referee.locked([_OWNER]):
        known = set((await referee.documents(bot_caller(None, 0, now, "")).load(Servers, _OWNER)).ids)
        if known != set(present):
            body = chain.canonical(Servers(ids=tuple(sorted(present))).stored())
            gone = (Removed(server=each) for each in known.difference(present))
            changes = Changes(
                documents=[DocumentRow(_OWNER, Servers.kind, None, body)],
                tasks=[task_row(f"removed:{each.server}", now + after, each, "en") for each in gone],
                cancelled_tasks=[f"removed:{each}" for each in present if each not in known],
            )
            await referee.commit(changes)
