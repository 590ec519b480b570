"""Previewing, changing and publishing a round, and finishing the event."""

import hashlib
from collections.abc import Sequence
from datetime import datetime

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.lexicon.spelling import folded
from bot.play.engine import chain
from bot.play.engine.caller import Scope, Snowflake
from bot.play.engine.transaction import Transaction
from bot.play.engine.worker import in_worker
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.reports import open_reports
from bot.play.tournament.tables import RoundPost, announce, players_of, schedule_tables
from bot.play.tournament.timer import deadline, with_timer
from bot.rules.core import Step
from bot.rules.pairing.field import Field, Match
from bot.rules.pairing.rounds import is_complete, next_round, rematches, swapped
from bot.rules.pairing.standings import winners
from bot.rules.records import Record, Value
from bot.text import t

PAIR = ["/tournament pair"]
PINGS_PER_POST = 50


class Preview(Record):
    """The next round, as the organiser last saw it."""

    kind = "tournament.draft"

    follows: int = 0
    """The last round that had been published."""
    lots: tuple[int, ...] = ()
    basis: str = ""
    """A digest of the field that was paired."""
    matches: tuple[Match, ...] = ()

    @property
    def digest(self) -> str:
        return _digest(self.stored())


class Pairing(Value):
    round: int
    table: int
    first: str
    second: str | None
    rematch: bool = False
    same_side: bool = False
    """In an event that wants opposite sides."""
    knockout: bool = False
    mission: str = ""
    users: tuple[Snowflake, ...] = ()


class RoundPreviewed(Step):
    kind = "tournament.round-previewed"

    event: str
    pairings: tuple[Pairing, ...]
    digest: str


class NothingToPair(Step):
    kind = "tournament.nothing-to-pair"

    event: str


class RoundPublished(Step):
    kind = "tournament.round-published"

    event: str
    pairings: tuple[Pairing, ...]
    due: datetime | None
    key: Scope | None = None


class EventFinished(Step):
    kind = "tournament.finished"

    event: str
    winners: tuple[str, ...]
    unplayed: int


class WinnersChanged(Step):
    kind = "tournament.winners-changed"

    event: str
    winners: tuple[str, ...]


def _winners(event: Event) -> tuple[str, ...]:
    return tuple(each.name for each in winners(event.field.told_apart()))


def new_winners(before: Event, after: Event) -> list[WinnersChanged]:
    """For a correction after the finish."""
    is_changed = after.stage == "finished" and _winners(before) != _winners(after)
    return [WinnersChanged(event=after.name, winners=_winners(after))] if is_changed else []


def users_in(shown: Sequence[Pairing]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(user for each in shown for user in each.users))


def _digest(stored: object) -> str:
    return hashlib.sha256(chain.canonical(stored).encode()).hexdigest()[:16]


def _basis(field: Field) -> str:
    return _digest(field.model_dump(mode="json"))


def pairings(event: Event, matches: Sequence[Match]) -> tuple[Pairing, ...]:
    field = event.field
    names = {entrant.id: entrant.name for entrant in field.told_apart().entrants}
    sides = {entrant.id: folded(entrant.side) for entrant in field.entrants if field.format.opposite_sides}
    repeated = {match.id for match in rematches(field, matches)}
    return tuple(
        Pairing(
            round=match.round,
            table=match.table,
            first=names[match.first],
            second=None if match.second is None else names[match.second],
            rematch=match.id in repeated,
            same_side=bool(sides.get(match.first)) and sides[match.first] == sides.get(match.second or 0),
            knockout=match.knockout,
            mission=event.missions.get(match.round, ""),
            users=tuple(player.id for player in players_of(event, match)),
        )
        for match in matches
    )


def draw_lots(field: Field, drawn: Sequence[int], dice: Dice) -> tuple[int, ...]:
    """The entrants in random order, keeping the order of those already `drawn`.

    Each newcomer is put at a random place among the rest, so the whole is still a fair shuffle.
    """
    entered = [entrant.id for entrant in field.entrants]
    lots = [each for each in drawn if each in entered]
    for newcomer in (each for each in entered if each not in drawn):
        lots.insert(dice.roll(len(lots) + 1) - 1 if lots else 0, newcomer)
    return tuple(lots)


async def _current_preview(transaction: Transaction, event: Event) -> Preview:
    await require_organiser(transaction, event, "running")
    if event.has_closed(transaction.caller.at):
        raise Illegal(t("{event} has closed.", event=event.name), ["/tournament finish"])
    preview = await transaction.load(Preview, event.key)
    if not preview.matches:
        raise Illegal(t("No round is waiting to be published."), [*PAIR, "/tournament matches"])
    if preview.basis != _basis(event.field):
        raise Illegal(t("Players or results have changed since that preview. Pair the round again."), PAIR)
    return preview


async def _show_preview(
    transaction: Transaction, event: Event, preview: Preview
) -> tuple[Event, Sequence[Step]]:
    await transaction.save(preview, event.key)
    shown = pairings(event, preview.matches)
    return event, [RoundPreviewed(event=event.name, pairings=shown, digest=preview.digest)]


class PreviewRound(EventCommand):
    kind = "tournament.preview-round"

    def is_private(self) -> bool:
        return True

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        field = event.field
        if event.has_closed(transaction.caller.at) or is_complete(field):
            return event, [NothingToPair(event=event.name)]
        preview = await transaction.load(Preview, event.key)
        if preview.basis != _basis(field):
            # Keeping the lots means that asking again cannot shop for another draw.
            lots = draw_lots(field, preview.lots if preview.follows == field.round else (), transaction.dice)
            matches = await in_worker(next_round, field, lots)
            if not matches:
                raise Illegal(t("There is nobody left to pair."), ["/tournament matches"])
            preview = Preview(follows=field.round, lots=lots, basis=_basis(field), matches=matches)
        return await _show_preview(transaction, event, preview)


class SwapPlayers(EventCommand):
    kind = "tournament.swap-players"

    one: int
    other: int

    def is_private(self) -> bool:
        return True

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        preview = await _current_preview(transaction, event)
        return await _show_preview(
            transaction, event, preview.but(matches=swapped(preview.matches, self.one, self.other))
        )


class PublishRound(EventCommand):
    kind = "tournament.publish-round"

    digest: str

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        preview = await _current_preview(transaction, event)
        if preview.digest != self.digest:
            raise Illegal(t("That preview is out of date. Publish the latest one."), PAIR)
        shown, due = pairings(event, preview.matches), deadline(event, transaction.caller.at)
        event = event.but(field=event.field.but(matches=(*event.field.matches, *preview.matches)))
        # The lots stay, so that withdrawing the round cannot shop for another draw.
        await transaction.save(Preview(follows=preview.follows, lots=preview.lots), event.key)
        schedule_tables(transaction, event, preview.matches)
        users = users_in(shown)
        for start in range(PINGS_PER_POST, len(users), PINGS_PER_POST):
            called = users[start : start + PINGS_PER_POST]
            post = RoundPost(server=event.server, channel=event.channel, steps=(), pings=called)
            transaction.schedule_now(f"{event.key}:call:{start}", post)
        step = RoundPublished(event=event.name, pairings=shown, due=due, key=event.key)
        return announce(transaction, with_timer(transaction, event, due), step)


class FinishEvent(EventCommand):
    kind = "tournament.finish"

    early: bool = False

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        field = event.field
        if not (self.early or is_complete(field) or event.has_closed(transaction.caller.at)):
            cause = t("{event} still has matches to play.", event=event.name)
            raise Illegal(cause, ["/tournament matches", *PAIR, "early:True"])
        if await open_reports(transaction, event):
            cause = t("Some results are reported and do not stand yet. Confirm them or rule on them first.")
            raise Illegal(cause, ["/tournament matches"])
        event = event.but(field=field.without_unplayed_bye(), stage="finished")
        unplayed = sum(match.is_open for match in field.matches)
        await transaction.drop(Preview, event.key)
        return announce(
            transaction, event, EventFinished(event=event.name, winners=_winners(event), unplayed=unplayed)
        )
