"""What goes into and comes out of the database."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.frozen import frozen

ERASED_UNDO = b""
"""In place of undo data that named a deleted user. No undo or re-roll reaches back past it."""


class DocumentRow(NamedTuple):
    scope: str
    name: str
    server: int | None
    body: str


class FileRow(NamedTuple):
    digest: str
    packed: bytes


class SeedRow(NamedTuple):
    commitment: str
    journal: str
    seed: bytes


class EntryRow(NamedTuple):
    journal: str
    number: int
    nonce: str
    commitment: str
    dice: str
    digest: str
    hash: str
    secret: bool
    salt: str | None
    """None once the deed has been blanked, wholly or in part, and so no longer gives the digest."""
    deed: str | None
    user: int | None
    server: int | None
    undo: bytes | None


class RollRow(NamedTuple):
    user: int
    name: str
    dice: str
    secret: bool
    """True until its seed is revealed."""


class TaskRow(NamedTuple):
    key: str
    due: float
    attempts: int
    body: str


class WaitRow(NamedTuple):
    channel: int
    user: int
    matter: str
    server: int | None
    since: float


@frozen
class Head:
    """Where a journal has got to."""

    number: int
    hash: str
    seed: bytes | None


class Blanked(NamedTuple):
    """An entry that loses its undo data."""

    row_id: int
    user: int | None
    deed: str | None
    """The deed with the user taken out, or None to keep the stored one."""


@dataclass
class Erasure:
    blanked: list[Blanked] = field(default_factory=list)
    trimmed: tuple[str, int] | None = None
    """A journal, and the last of its entries to go."""
    scopes: list[str] = field(default_factory=list)
    """Each loses its documents, journal, seeds and files."""
    compacts: bool = False


@dataclass
class Changes:
    """All that one action writes. It is stored whole or not at all."""

    handled: list[int] = field(default_factory=list)
    documents: list[DocumentRow] = field(default_factory=list)
    dropped_documents: list[tuple[str, str]] = field(default_factory=list)
    seeds: list[SeedRow] = field(default_factory=list)
    reseeds: list[SeedRow] = field(default_factory=list)
    """Each replaces its journal's secret seed, which is revealed."""
    entries: list[EntryRow] = field(default_factory=list)
    tasks: list[TaskRow] = field(default_factory=list)
    waits: list[WaitRow] = field(default_factory=list)
    ended_waits: list[WaitRow] = field(default_factory=list)
    repeated_tasks: list[tuple[float, str, int]] = field(default_factory=list)
    """Due, body and id. One that was replaced or cancelled while it ran is not brought back."""
    cancelled_tasks: list[str] = field(default_factory=list)
    finished_tasks: list[int] = field(default_factory=list)
    postponed_tasks: list[tuple[float, int]] = field(default_factory=list)
    files: list[FileRow] = field(default_factory=list)
    shelves: list[tuple[str, list[str]]] = field(default_factory=list)
    """A scope, and the digests of all that is now in its library. Files that nobody holds then go."""
    pins: list[tuple[str, str]] = field(default_factory=list)
    """A scope, and the digest of a file that stays as long as the scope does."""
    erasure: Erasure | None = None
    """It is carried out before the other changes."""
