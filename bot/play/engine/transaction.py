"""One action in progress: what it has read, drawn and changed, none of it stored yet."""

import json
import secrets
import zlib
from abc import abstractmethod
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import ClassVar

from bot.dice.sources import Dice, ScriptedDice, VerifiableDice, commitment
from bot.play.engine import chain
from bot.play.engine.caller import Caller, Scope
from bot.play.engine.documents import Documents
from bot.play.engine.journal import Deed, Entry
from bot.play.engine.outbox import task_row
from bot.play.engine.quota import growth_of
from bot.play.engine.table import Game, Pending, Seat, Table
from bot.rules.core import Step
from bot.rules.library import Pinning
from bot.rules.records import Record, restore
from bot.store.rows import Changes, DocumentRow, EntryRow, SeedRow
from bot.store.store import Store

SEED_BYTES = 32
ROW_BYTES = 500
"""About what an entry's hashes and indexes take."""


class Command(Record):
    """Anything that a user does to stored state. Each becomes one journal entry."""

    undoable: ClassVar[bool] = False
    """Whether it is a move in the game. Undo passes over the rest."""

    @abstractmethod
    async def run(self, transaction: "Transaction") -> Sequence[Step]: ...

    async def settled(self, transaction: "Transaction") -> "Command":
        """A copy with the settings and answers that it relies on written in, to be run and recorded."""
        return self

    def scopes(self, caller: Caller) -> Collection[Scope]:
        """The scopes to lock besides the caller's channel. It may change no others."""
        return ()

    def journal(self, caller: Caller, table: Table) -> Scope:
        return caller.channel

    def is_private(self) -> bool:
        return False


class PersonalCommand(Command):
    """A change to the user's own things. It goes in their private journal, and no channel hears of it."""

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (caller.user,)

    def journal(self, caller: Caller, table: Table) -> Scope:
        return caller.user

    def is_private(self) -> bool:
        return True


class ServerCommand(PersonalCommand):
    """A change to what the server keeps, or outside a server the user.

    It stays out of the channel's journal, where an undo would put back a list that others have since changed.
    """

    def scopes(self, caller: Caller) -> Collection[Scope]:
        return (caller.user, caller.home)


def new_seed(journal: Scope) -> SeedRow:
    seed = secrets.token_bytes(SEED_BYTES)
    return SeedRow(commitment(seed), journal, seed)


def documents_before(undo: bytes | None) -> dict[tuple[Scope, str], Record | None]:
    """The channel's documents that an entry changed, as it found them."""
    kept = json.loads(zlib.decompress(undo)) if undo else ()
    return {(owner, name): restore(json.loads(body)) if body else None for owner, name, body in kept}


class Transaction(Documents):
    def __init__(self, store: Store, caller: Caller, locked: Collection[Scope]) -> None:
        super().__init__(store, caller)
        self.changes = Changes(handled=[caller.interaction])
        self.asked: Pending | None = None
        self.changed_state = False
        self.real_dice = False
        self.consented = False
        """Whether the other side has approved the action that is being run."""
        self.growth = 0
        """The bytes that it adds to the database."""
        self._locked = locked
        self._saved: set[tuple[Scope, str]] = set()

    async def open_journal(self, journal: Scope) -> None:
        self._require_lock(journal)
        head = await self.store.head(journal)
        if head.seed is None:
            self.changes.seeds.append(new_seed(journal))
        self._journal, self._previous_hash = journal, head.hash
        self._seed = head.seed or self.changes.seeds[0].seed
        self.number = head.number + 1
        self.commitment = commitment(self._seed)
        self.dice: Dice = VerifiableDice(self._seed, self.number, str(self.caller.interaction))

    def _require_lock(self, owner: Scope) -> None:
        if owner not in self._locked:
            raise RuntimeError(f"{owner} is not among the command's scopes")

    async def save(self, record: Record, owner: Scope, name: str = "") -> None:
        await self._replace(self._key(type(record), owner, name), record)

    async def drop(self, model: type[Record], owner: Scope, name: str = "") -> None:
        await self._replace(self._key(model, owner, name), None)

    async def put_back(self, documents: dict[tuple[Scope, str], Record | None]) -> None:
        for key, record in documents.items():
            await self._replace(key, record)

    async def _replace(self, key: tuple[Scope, str], record: Record | None) -> None:
        self._require_lock(key[0])
        await self._read(key)  # Undo needs what stood there before.
        self._records[key] = record
        self._saved.add(key)
        self._table, self._contexts = None, {}

    async def save_table(self, table: Table) -> None:
        await self.save(table, self.caller.channel)

    async def save_game(self, game: Game) -> None:
        await self.save_table((await self.table()).but(game=game))

    async def ask(
        self, question: Record, seats: tuple[Seat, ...] = (), pending_id: int | None = None
    ) -> None:
        """Open a question, or with `pending_id` the next question of the same procedure."""
        self.asked = Pending(
            id=pending_id or self.number,
            revision=self.number,
            question=question,
            seats=seats,
            real_dice=self.real_dice,
            standing=tuple(each for each in self.dice.tray.handfuls if not each.used),
        )
        await self.save_table((await self.table()).with_pending(self.asked))

    def schedule(self, key: str, due: datetime, task: Record) -> None:
        """Have the bot do something unprompted. It replaces any task with the same key."""
        self.changes.tasks.append(task_row(key, due, task, self.caller.locale))

    def schedule_now(self, key: str, task: Record) -> None:
        self.schedule(key, self.caller.at, task)

    def reveal_seed(self) -> tuple[str, str]:
        """Retire the journal's seed after this entry. Gives it, and the commitment of the next."""
        fresh = new_seed(self._journal)
        self.changes.reseeds.append(fresh)
        return self._seed.hex(), fresh.commitment

    def conclude(self, command: Command, steps: Sequence[Step]) -> Entry:
        """Add the journal entry and the changed documents to `changes`."""
        caller, real = self.caller, isinstance(self.dice, ScriptedDice)
        dice = () if real else tuple(self.dice.drawn)
        deed = Deed(
            by=caller.person,
            at=caller.at,
            command=command,
            steps=tuple(steps),
            private=command.is_private(),
            real_dice=tuple(face for _, face in self.dice.drawn) if real else (),
            changed_state=self.changed_state,
            handfuls=self.dice.tray.handfuls,
        )
        nonce, salt, stored = str(caller.interaction), secrets.token_hex(16), chain.canonical(deed.stored())
        digest = chain.digest(salt, stored)
        link = chain.link(self._previous_hash, self.number, nonce, self.commitment, dice, digest)
        faces, undo = chain.compact(dice), self._undo()
        self.growth = ROW_BYTES + len(stored) + len(faces) + len(undo or b"")
        self.growth += sum(len(file.packed) for file in self.changes.files)
        self.changes.entries.append(
            EntryRow(
                journal=self._journal,
                number=self.number,
                nonce=nonce,
                commitment=self.commitment,
                dice=faces,
                digest=digest,
                hash=link,
                secret=deed.is_secret,
                salt=salt,
                deed=stored,
                user=caller.person.id,
                server=self._server_of(self._journal),
                undo=undo,
            )
        )
        for key in self._saved:
            if record := self._records[key]:
                body = chain.canonical(record.stored())
                self.growth += growth_of(self._bodies[key], body)
                self.changes.documents.append(DocumentRow(*key, self._server_of(key[0]), body))
                if isinstance(record, Pinning):
                    self.changes.pins += ((key[0], pin.digest) for pin in record.pins())
            else:
                self.changes.dropped_documents.append(key)
        return Entry(self._journal, self.number, link, dice, deed)

    def _server_of(self, owner: Scope) -> int | None:
        return None if owner.startswith("user:") else self.caller.server_id

    def _undo(self) -> bytes | None:
        """The channel's changed documents as they were: zlib over JSON, [[scope, name, body or null]]."""
        before = [[*key, self._bodies[key]] for key in sorted(self._saved) if key[0] == self.caller.channel]
        return zlib.compress(chain.canonical(before).encode()) if before else None
