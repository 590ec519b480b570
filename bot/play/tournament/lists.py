"""Army lists: handing one in, who may read it, and replacing it after the start."""

from collections.abc import Sequence

import pydantic

from bot.errors import Illegal, Invalid
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Transaction
from bot.play.saved.drafts import KeptFile
from bot.play.saved.settings import is_organiser
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.rules.core import Step
from bot.rules.pairing.field import Entrant
from bot.rules.records import Record
from bot.text import t

MAX_LIST = 20_000


class ArmyList(Record):
    """Kept under its entrant's id, apart from the event, so that nothing shows it by accident."""

    kind = "tournament.army_list"

    text: str
    """With a `file`, an outline of it."""
    file: KeptFile | None = None
    """A list builder's, which is no text to read."""


class ListReopened(Step):
    kind = "tournament.list-reopened"

    event: str
    entrant: Entrant


class ListReplaced(Step):
    kind = "tournament.list-replaced"

    event: str
    player: str


async def army_list(documents: Documents, event: Event, entrant: Entrant) -> ArmyList | None:
    is_hidden = event.stage in ("sign-up", "check-in") and entrant.user != str(documents.caller.person.id)
    if is_hidden and not (event.organiser_reads_lists and await is_organiser(documents, event.organiser)):
        raise Illegal(t("Army lists are hidden until {event} starts.", event=event.name))
    return await documents.find(ArmyList, event.key, str(entrant.id))


async def without_lists(documents: Documents, event: Event) -> list[Entrant]:
    return [
        each for each in event.field.active if not await documents.find(ArmyList, event.key, str(each.id))
    ]


async def keep_list(transaction: Transaction, event: Event, entrant: Entrant, army: ArmyList) -> None:
    """An empty one withdraws the list."""
    if len(army.text) > MAX_LIST:
        raise Invalid(t("An army list has at most {most} characters.", most=MAX_LIST))
    if army.text.strip() or army.file:
        await transaction.save(army.but(text=army.text.strip()), event.key, str(entrant.id))
    else:
        await transaction.drop(ArmyList, event.key, str(entrant.id))


class ReopenList(EventCommand):
    kind = "tournament.reopen-list"

    player: str

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running")
        entrant = event.entrant_named(self.player, transaction.caller.answers)
        if entrant.user is None:
            raise Illegal(t("{name} is not on Discord, and so can hand in no list.", name=entrant.name))
        reopened = tuple(sorted({*event.reopened_lists, entrant.id}))
        return event.but(reopened_lists=reopened), [ListReopened(event=event.name, entrant=entrant)]


class ReplaceList(EventCommand):
    kind = "tournament.replace-list"

    army: ArmyList | None = pydantic.Field(default=None, exclude=True, repr=False)
    """Excluded, so that it never reaches the journal."""

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("running")
        entrant = event.field.entrant_of(transaction.caller.person.id)
        if entrant is None or entrant.id not in event.reopened_lists:
            raise Illegal(t("{event} has started. An organiser must allow a new list.", event=event.name))
        if self.army is None:
            raise Invalid(t("Upload or paste the new list."))
        await keep_list(transaction, event, entrant, self.army)
        others = tuple(each for each in event.reopened_lists if each != entrant.id)
        return event.but(reopened_lists=others), [
            ListReplaced(event=event.name, player=event.label_of(entrant))
        ]
