"""Creating an event, opening its check-in, and starting it or calling it off."""

from collections import Counter
from collections.abc import Collection, Sequence
from datetime import datetime

from bot.errors import Illegal, Invalid
from bot.lexicon.spelling import folded
from bot.play.engine.caller import Caller, Scope
from bot.play.engine.transaction import Command, Transaction
from bot.play.saved.settings import is_organiser
from bot.play.tournament.event import (
    Event,
    EventCommand,
    Events,
    ListedEvent,
    event_scope,
    listings,
    load_event,
    require_organiser,
)
from bot.play.tournament.lists import ArmyList
from bot.play.tournament.terms import check_terms
from bot.questions import Answers, confirm
from bot.rules.core import Step
from bot.rules.pairing.field import Field, Format
from bot.text import join, t, tn

MAX_LISTED = 25


class EventCreated(Step):
    kind = "tournament.created"

    event: str


class CheckInOpened(Step):
    kind = "tournament.check_in_opened"

    event: str


class EventStarted(Step):
    kind = "tournament.started"

    event: str
    players: int
    absent: tuple[str, ...]


class EventCancelled(Step):
    kind = "tournament.cancelled"

    event: str


class CreateEvent(Command):
    kind = "tournament.create"

    name: str
    ruleset: str
    format: Format
    threads: bool
    confirm_seconds: int
    round_seconds: int | None
    closes: datetime | None

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (caller.home, event_scope(caller.interaction))

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        caller, listed = transaction.caller, await listings(transaction)
        if caller.server_id is None or not await is_organiser(transaction):
            raise Illegal(t("Only a server manager, or the organiser role, can create a tournament."))
        if not (name := " ".join(self.name.split())):
            raise Invalid(t("Give the tournament a name."), ["name:Winter Cup"])
        if any(each.name.casefold() == name.casefold() for each in listed):
            raise Illegal(t("This server already has a tournament called {name}.", name=name))
        check_terms(self.format, self.closes, caller.at)
        if self.format.system == "league" and self.round_seconds:
            raise Illegal(t("A league has a closing date instead of a time for each round."))
        event = Event(
            key=event_scope(caller.interaction),
            name=name,
            ruleset=self.ruleset,
            organiser=caller.person,
            server=caller.server_id,
            channel=caller.channel_id,
            field=Field(format=self.format),
            threads=self.threads,
            confirm_seconds=self.confirm_seconds,
            round_seconds=self.round_seconds,
            closes=self.closes,
            organiser_reads_lists=True,
        )
        kept = await _with_room(transaction, listed)
        await transaction.save(Events(listed=(*kept, ListedEvent(key=event.key, name=name))), caller.home)
        await transaction.save(event, event.key)
        return [EventCreated(event=name)]


async def _with_room(transaction: Transaction, listed: Sequence[ListedEvent]) -> Sequence[ListedEvent]:
    if len(listed) < MAX_LISTED:
        return listed
    for oldest in listed:
        if (await load_event(transaction, oldest.key)).stage == "finished":
            return [each for each in listed if each != oldest]
    raise Illegal(t("This server has {most} tournaments under way. Finish one first.", most=MAX_LISTED))


class OpenCheckIn(EventCommand):
    kind = "tournament.open_check_in"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in")
        return event.but(stage="check-in"), [CheckInOpened(event=event.name)]


class StartEvent(EventCommand):
    kind = "tournament.start"

    cut: int | None = None
    """Replaces the cut, now that the turnout is known; 0 is none."""
    closes: datetime | None = None

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in")
        field, closes = event.field, self.closes or event.closes
        if self.cut is not None:
            field = field.but(format=field.format.but(cut=self.cut or None))
        check_terms(field.format, closes, transaction.caller.at)
        absent = [each for each in field.active if event.stage == "check-in" and not each.checked_in]
        for each in absent:
            field = field.with_entrant(each.but(dropped=True))
        players = len(field.active)
        if players < 2 and absent:
            raise Illegal(t("At least two players must check in first."), ["/tournament checkin"])
        if players < 2:
            raise Illegal(t("A tournament needs at least two players."), ["/tournament add"])
        if (field.format.cut or 0) > players:
            cause = tn("The cut is larger than {n} player.", "The cut is larger than {n} players.", players)
            raise Illegal(cause, ["/tournament start cut:2", "/tournament start cut:0"])
        _check_sides(field, transaction.caller.answers)
        started = EventStarted(event=event.name, players=players, absent=tuple(each.name for each in absent))
        return event.but(field=field, closes=closes, stage="running"), [started]


def _check_sides(field: Field, answers: Answers) -> None:
    """`Allied` beside `Allies` would be paired as a third side."""
    spelt = {folded(each.side): each.side for each in field.active}
    sizes = Counter(folded(each.side) for each in field.active)
    if field.format.opposite_sides and (len(sizes) != 2 or "" in sizes):
        sides = join(", ", (join(" ", [spelt[side] or t("no side"), size]) for side, size in sizes.items()))
        cause = t("The players are not on just two sides: {sides}.", sides=sides)
        confirm(answers, "sides", cause, t("Start anyway"), ["/tournament add name:Sam side:Allies"])


class CancelEvent(EventCommand):
    kind = "tournament.cancel"

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (caller.home, self.event)

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "sign-up", "check-in")
        kept = tuple(each for each in await listings(transaction) if each.key != event.key)
        await transaction.save(Events(listed=kept), transaction.caller.home)
        for entrant in event.field.entrants:
            await transaction.drop(ArmyList, event.key, str(entrant.id))
        await transaction.drop(Event, event.key)
        return event, [EventCancelled(event=event.name)]
