"""An action that brings its own files, which the channel keeps and no library lists."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from bot.play.engine.transaction import Transaction
from bot.play.game.actions import Act
from bot.play.library.reading import Recognised
from bot.rules.core import Action, Context, Step
from bot.rules.library import Origin, Pin
from bot.store.rows import FileRow


def pin_of(attached: Recognised) -> Pin:
    return Pin(digest=attached.file.digest, title=attached.file.listing.title, origin=Origin.ATTACHED)


def _fetch(packed: Mapping[str, bytes], stored: Callable[[str], bytes | None], digest: str) -> bytes | None:
    return zlib.decompress(packed[digest]) if digest in packed else stored(digest)


def with_files(context: Context, files: Sequence[Recognised]) -> Context:
    """In which they can be loaded before they are stored."""
    fetch = partial(_fetch, {each.file.digest: each.packed for each in files}, context.library.fetch)
    return replace(context, library=replace(context.library, fetch=fetch))


class ActWithFiles(Act):
    kind = "act-with-files"

    _files: Sequence[Recognised] = ()
    """No field, since the journal must not keep a copy."""

    @classmethod
    def of(cls, action: Action[Any], files: Sequence[Recognised]) -> Self:
        command = cls(action=action)
        command._files = files
        return command

    async def _context(self, transaction: Transaction) -> Context:
        return with_files(await super()._context(transaction), self._files)

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        # Pinned here as well as by the state, since the action may have to wait for consent.
        for each in self._files:
            transaction.changes.files.append(FileRow(each.file.digest, each.packed))
            transaction.changes.pins.append((transaction.caller.channel, each.file.digest))
        return await super().run(transaction)
