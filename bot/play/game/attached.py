"""An action that brings its own files, which the channel keeps and no library lists."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self

from bot.play.engine.transaction import Transaction
from bot.play.game.actions import Act
from bot.rules.core import Action, Context, Step
from bot.store.rows import FileRow


def _fetch(packed: Mapping[str, bytes], stored: Callable[[str], bytes | None], digest: str) -> bytes | None:
    return zlib.decompress(packed[digest]) if digest in packed else stored(digest)


def with_files(context: Context, files: Sequence[FileRow]) -> Context:
    """In which they can be loaded before they are stored."""
    fetch = partial(_fetch, {each.digest: each.packed for each in files}, context.library.fetch)
    return replace(context, library=replace(context.library, fetch=fetch))


class ActWithFiles(Act):
    kind = "act-with-files"

    _files: Sequence[FileRow] = ()
    """No field, since the journal must not keep a copy."""

    @classmethod
    def of(cls, action: Action[Any], files: Sequence[FileRow]) -> Self:
        command = cls(action=action)
        command._files = files
        return command

    @property
    def _unstored(self) -> Sequence[FileRow]:
        """None in a command that is read back from the journal, which has no private attributes."""
        return self._files if self.__pydantic_private__ else ()

    async def _context(self, transaction: Transaction) -> Context:
        return with_files(await super()._context(transaction), self._unstored)

    async def run(self, transaction: Transaction) -> Sequence[Step]:
        # Pinned here as well as by the state, since the action may have to wait for consent.
        for each in self._unstored:
            transaction.changes.files.append(each)
            transaction.changes.pins.append((transaction.caller.channel, each.digest))
        return await super().run(transaction)
