"""Commands that wait for their player's answer, and forms that were refused.

They are their player's alone, are in no journal, and are forgotten after a day.
"""

import base64
import zlib
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta

from bot.play.engine import chain
from bot.play.engine.caller import Caller, Person, Scope, Snowflake
from bot.play.engine.documents import Documents
from bot.play.engine.outbox import Again, task_row
from bot.play.engine.quota import growth_of
from bot.play.engine.referee import Referee
from bot.rules.records import Record, Value
from bot.store.rows import Changes, DocumentRow

KEPT_FOR = timedelta(days=1)
MAX_DRAFTS = 5
"""For each user. A further one takes the place of the oldest."""


class KeptFile(Value):
    name: str
    packed: str
    """Base 64 of zlib. Discord's link to a file expires."""

    @property
    def content(self) -> bytes:
        return zlib.decompress(base64.b64decode(self.packed))


def kept_file(name: str, content: bytes) -> KeptFile:
    return KeptFile(name=name, packed=base64.b64encode(zlib.compress(content, 1)).decode())


def pasted_file(parts: Iterable[str]) -> KeptFile | None:
    """From the boxes of a form, each of which takes only 4,000 characters."""
    text = "\n".join(parts).strip()
    return kept_file("pasted.txt", text.encode(errors="replace")) if text else None


class SlashCommand(Value):
    name: str
    options: dict[str, bool | int | float | str | Person | KeptFile]
    """By the names of the callback's parameters."""


class Press(Value):
    """A button, a select, a form or a context menu."""

    id: str
    values: tuple[str, ...]
    submitted: bool
    file: KeptFile | None = None
    """What was posted in the message that a context menu was used on."""


class Asked(Value):
    """A question as it was put to the player, in their language."""

    key: str
    label: str
    hint: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Each value and its label. With none, the answer is typed."""
    suggested: tuple[str, ...] = ()
    least: int = 1
    most: int = 1


class Draft(Value):
    id: Snowflake
    """That of the interaction which asked, so every question's buttons and form are new."""
    at: datetime
    channel: Snowflake
    origin: SlashCommand | Press
    answers: dict[str, tuple[str, ...]]
    asked: tuple[Asked, ...]
    """Empty for a form that was refused."""

    @property
    def expires(self) -> datetime:
        return self.at + KEPT_FOR

    @property
    def form(self) -> tuple[int, str] | None:
        """The form that it was typed in, if any. An id means something else in another channel."""
        origin = self.origin
        return (self.channel, origin.id) if isinstance(origin, Press) and origin.submitted else None

    @property
    def _given(self) -> Iterable[object]:
        return self.origin.options.values() if isinstance(self.origin, SlashCommand) else [self.origin.file]

    @property
    def has_file(self) -> bool:
        return any(isinstance(value, KeptFile) for value in self._given)

    def replaces(self, other: "Draft") -> bool:
        """Only the latest file is kept, since every question reads all of a user's drafts."""
        return (self.has_file and other.has_file) or (self.form is not None and self.form == other.form)

    def names(self, user: int) -> bool:
        return any(isinstance(value, Person) and value.id == user for value in self._given)


class Drafts(Record):
    kind = "drafts"

    waiting: tuple[Draft, ...] = ()


class ForgetDrafts(Record):
    kind = "errand.forget-drafts"

    owner: Scope


async def drafts_of(documents: Documents, owner: Scope | None = None) -> list[Draft]:
    """Those that have not expired. By default they are the caller's."""
    stored = await documents.load(Drafts, owner or documents.caller.user)
    return [draft for draft in stored.waiting if documents.caller.at < draft.expires]


async def typed_in(documents: Documents, form_id: str) -> tuple[str, ...]:
    """What the caller last put in this form, if that was refused or is waiting on a question."""
    for draft in await drafts_of(documents):
        if isinstance(draft.origin, Press) and draft.form == (documents.caller.channel_id, form_id):
            return draft.origin.values
    return ()


async def keep_draft(referee: Referee, caller: Caller, draft: Draft) -> None:
    referee.quota.require_room(caller)
    async with referee.locked([caller.user]):
        others = [each for each in await drafts_of(referee.documents(caller)) if not draft.replaces(each)]
        await _store(referee, caller, [*others, draft][-MAX_DRAFTS:])
    referee.quota.spend(caller, len(draft.model_dump_json()))


async def take_draft(referee: Referee, caller: Caller, is_it: Callable[[Draft], bool]) -> Draft | None:
    """It is removed, so that a double tap runs its command once."""
    async with referee.locked([caller.user]):
        waiting = await drafts_of(referee.documents(caller))
        taken = next(filter(is_it, waiting), None)
        if taken:
            await _store(referee, caller, [draft for draft in waiting if draft is not taken])
        return taken


async def _store(referee: Referee, caller: Caller, waiting: list[Draft]) -> None:
    key, changes = f"drafts:{caller.user}", _holding(caller.user, waiting)
    if waiting:
        due = min(draft.expires for draft in waiting)
        changes.tasks.append(task_row(key, due, ForgetDrafts(owner=caller.user), "en"))
    else:
        changes.cancelled_tasks.append(key)
    await referee.commit(changes)


def _holding(owner: Scope, waiting: list[Draft]) -> Changes:
    if not waiting:
        return Changes(dropped_documents=[(owner, Drafts.kind)])
    body = chain.canonical(Drafts(waiting=tuple(waiting)).stored())
    growth_of(None, body)  # It refuses a record that is too large.
    return Changes(documents=[DocumentRow(owner, Drafts.kind, None, body)])


async def forget_drafts(referee: Referee, bot: Caller, task: ForgetDrafts) -> Again | None:
    async with referee.locked([task.owner]):
        waiting = await drafts_of(referee.documents(bot), task.owner)
        await referee.commit(_holding(task.owner, waiting))
    return Again(min(draft.expires for draft in waiting), task) if waiting else None
