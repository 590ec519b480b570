"""Adding to and removing from a server's library, or outside a server a user's."""

from collections.abc import Iterable, Sequence
from typing import Self

from bot.errors import Illegal, Invalid
from bot.lexicon.names import Fit, best, pick
from bot.play.engine.caller import Caller
from bot.play.engine.shelves import HOST, Shelf, Shelved, home_origin
from bot.play.engine.transaction import ServerCommand, Transaction
from bot.play.engine.worker import in_worker, unhurried
from bot.play.library.reading import Readers, Recognised, Skipped, Unread, parts_of, read_part, sorted_out
from bot.rules.core import Step
from bot.rules.library import Origin
from bot.store.rows import FileRow
from bot.text import Code, t

MAX_FILES = 500
MAX_MEGABYTES = 200


def require_librarian(caller: Caller) -> None:
    if caller.server and not caller.is_manager:
        cause = t(
            "Only members who can manage this server may change its library. "
            "In a DM with Umpire you have your own."
        )
        raise Illegal(cause)


async def read_files(name: str, content: bytes, readers: Readers) -> tuple[list[Recognised], list[Skipped]]:
    """Each file of a zip is a job of its own, so that other players' work goes on between them."""
    with unhurried():
        parts = await in_worker(lambda: list(parts_of(readers, name, content)))
        return sorted_out(
            [
                await in_worker(read_part, readers, part) if isinstance(part, Unread) else part
                for part in parts
            ]
        )


def title_of(file: Shelved) -> str:
    return file.listing.title


class FilesAdded(Step):
    kind = "shelf.added"

    origin: Origin
    new: tuple[str, ...]
    replaced: tuple[str, ...]
    unchanged: tuple[str, ...]


class FileRemoved(Step):
    kind = "shelf.removed"

    origin: Origin
    title: str
    host_has_one: bool


class AddFiles(ServerCommand):
    kind = "shelf.add"

    _files: Sequence[Recognised] = ()
    """No field, since the journal must not keep a copy."""

    @classmethod
    def of(cls, files: Sequence[Recognised]) -> Self:
        command = cls()
        command._files = files
        return command

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        caller = transaction.caller
        require_librarian(caller)
        old = {file.identity: file for file in (await transaction.load(Shelf, caller.home)).files}
        given = {each.file.identity: each.file for each in self._files}
        kept = (old | given).values()
        if len(kept) > MAX_FILES or sum(file.size for file in kept) > MAX_MEGABYTES * 1_000_000:
            cause = t(
                "A library holds at most {files} files and {size} MB.", files=MAX_FILES, size=MAX_MEGABYTES
            )
            raise Invalid(cause, ["/library remove"])
        held = {file.digest for file in old.values()}
        transaction.changes.files += (
            FileRow(each.file.digest, each.packed) for each in self._files if each.file.digest not in held
        )
        await _shelve(transaction, kept)
        changed = [file for file in given.values() if file.digest not in held]
        added = FilesAdded(
            origin=home_origin(caller),
            new=tuple(title_of(file) for file in changed if file.identity not in old),
            replaced=tuple(title_of(file) for file in changed if file.identity in old),
            unchanged=tuple(title_of(file) for file in given.values() if file.digest in held),
        )
        return [added]


class RemoveFile(ServerCommand):
    kind = "shelf.remove"

    name: str
    """Its title, or its digest."""

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        caller = transaction.caller
        require_librarian(caller)
        own, hosts = [(await transaction.load(Shelf, owner)).files for owner in (caller.home, HOST)]
        file = next((each for each in own if each.digest == self.name), None)
        if (
            file is None
            and best(self.name, hosts, names=title_of)[0] < best(self.name, own, names=title_of)[0]
        ):
            raise Invalid(t("That file is in the host's library, which only the host can change."))
        file = file or pick(self.name, own, answers=caller.answers, names=title_of, sure=Fit.WHOLE)
        if file is None:
            raise Invalid(
                t("The library has no file called {name}.", name=Code(self.name[:60])), ["/library list"]
            )
        await _shelve(transaction, (each for each in own if each is not file))
        host_has_one = any(each.identity == file.identity for each in hosts)
        return [FileRemoved(origin=home_origin(caller), title=title_of(file), host_has_one=host_has_one)]


async def _shelve(transaction: Transaction, files: Iterable[Shelved]) -> None:
    home, shelf = transaction.caller.home, Shelf(files=tuple(files))
    await transaction.save(shelf, home)
    transaction.changes.shelves.append((home, [file.digest for file in shelf.files]))
