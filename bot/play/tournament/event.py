"""A server's events, and the command that every change to one builds on."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Literal

from bot.errors import Illegal, Invalid
from bot.lexicon.names import MAX_OFFERED, Fit, pick
from bot.lexicon.spelling import folded
from bot.play.engine.caller import Caller, Person, Scope, Snowflake, scope
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Command, Transaction
from bot.play.saved.settings import is_organiser
from bot.questions import Answers, Choice, ask
from bot.rules.core import Step
from bot.rules.pairing.field import Entrant, Field
from bot.rules.records import Record, Value
from bot.text import Code, t

Stage = Literal["sign-up", "check-in", "running", "finished"]


class Event(Record):
    kind = "tournament"

    key: Scope
    name: str
    ruleset: str
    organiser: Person
    server: Snowflake
    channel: Snowflake
    """Where it was created, and where it announces things."""
    field: Field
    stage: Stage = "sign-up"
    threads: bool = False
    confirm_seconds: int = 24 * 3600
    """How long a reported result waits before it stands."""
    round_seconds: int | None = None
    closes: datetime | None = None
    """A league's closing date."""
    due: datetime | None = None
    """When this round's timer runs out."""
    paused_seconds: int | None = None
    """What is left on it, while it is paused."""
    missions: dict[int, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    """By round."""
    organiser_reads_lists: bool = False
    """Before the start. Events of 0.1.0 promised their players otherwise."""
    reopened_lists: tuple[int, ...] = ()
    """The entrants who may hand in a new list."""

    def has_closed(self, now: datetime) -> bool:
        return self.closes is not None and now >= self.closes

    def require_stage(self, *stages: Stage) -> None:
        if self.stage in stages:
            return
        if self.stage == "running":
            raise Illegal(t("{event} has already started.", event=self.name))
        if self.stage == "finished":
            raise Illegal(t("{event} is over.", event=self.name))
        raise Illegal(t("{event} has not started yet.", event=self.name), ["/tournament start"])

    def label_of(self, entrant: Entrant) -> str:
        """Its name, with its number if it has a namesake."""
        return self.field.told_apart().entrant(entrant.id).name

    def entrant_named(self, typed: str, answers: Answers, sure: Fit = Fit.WHOLE) -> Entrant:
        """By `#id`, as autocomplete gives it, by mention, or by name. It asks about any fit below `sure`."""
        typed = typed.strip().removeprefix("@")
        entrants, wanted = self.field.entrants, folded(typed)
        for each in entrants:
            mentions = (f"<@{each.user}>", f"<@!{each.user}>")
            if wanted in (f"#{each.id}", f"{folded(each.name)} #{each.id}", *mentions):
                return each
        found = pick(
            typed, entrants, answers=answers, names=lambda each: each.name, label=self.label_of, sure=sure
        )
        if found is None:
            raise Invalid(t("{event} has no player called {name}.", event=self.name, name=Code(typed[:40])))
        return found


class ListedEvent(Value):
    key: Scope
    name: str


class Events(Record):
    """A server's, oldest first."""

    kind = "tournaments"

    listed: tuple[ListedEvent, ...] = ()


def event_scope(number: int | str) -> Scope:
    """An event's number is the id of the interaction that created it."""
    return scope("tournament", number)


def event_number(key: Scope) -> str:
    """For a button's id, which `event_scope` reads back."""
    return key.partition(":")[2]


async def listings(documents: Documents) -> tuple[ListedEvent, ...]:
    server = documents.caller.server
    if server is None:
        raise Illegal(t("Tournaments belong to a server. Use this in one."))
    return (await documents.load(Events, server)).listed


async def load_event(documents: Documents, key: Scope) -> Event:
    event = await documents.find(Event, key)
    if event is None or event.server != documents.caller.server_id:
        raise Illegal(t("That tournament is no longer here."))
    return event


async def event_meant(documents: Documents, name: str | None, sure: Fit = Fit.PART) -> Event:
    """With no name: this channel's, or the only one under way, or the latest when all are over."""
    listed = await listings(documents)
    if not listed:
        raise Illegal(t("This server has no tournament."), ["/tournament create"])
    answers, examples = documents.caller.answers, [f"event:{each.name}" for each in listed[-5:]]
    if name:
        if found := pick(name, reversed(listed), answers=answers, names=lambda each: each.name, sure=sure):
            return await load_event(documents, found.key)
        raise Invalid(t("This server has no tournament called {name}.", name=Code(name[:40])), examples)
    events = [await load_event(documents, each.key) for each in listed]
    live = [event for event in events if event.stage != "finished"]
    game = (await documents.table()).game
    here = [
        each
        for each in events
        if each.channel == documents.caller.channel_id or (game and each.key in game.linked)
    ]
    # One that has just finished here may still be given a prize or a correction.
    candidates = [each for each in here if each in live] or [*live, *here[-1:]] or events[-1:]
    if len(candidates) == 1:
        return candidates[0]
    which = Choice("event", t("Which one?"), {each.key: each.name for each in candidates[-MAX_OFFERED:]})
    return await load_event(
        documents, Scope(ask(answers, t("This server has several tournaments. Name one."), which))
    )


async def require_organiser(documents: Documents, event: Event, *stages: Stage) -> None:
    """Refuses anybody else, and then, if `stages` are given, an event that is in none of them."""
    if not await is_organiser(documents, event.organiser):
        raise Illegal(t("Only an organiser of {event} can do that.", event=event.name))
    if stages:
        event.require_stage(*stages)


class EventCommand(Command):
    event: Scope

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (self.event,)

    @abstractmethod
    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]: ...

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        before = await load_event(transaction, self.event)
        after, steps = await self.change(transaction, before)
        if after != before:
            await transaction.save(after, self.event)
        return steps
