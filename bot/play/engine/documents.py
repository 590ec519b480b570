"""Reading the records that a scope keeps."""

import json
from dataclasses import replace
from functools import cache
from typing import Any, cast

from pydantic import JsonValue

from bot.play.engine.caller import Caller, Scope
from bot.play.engine.shelves import library_for
from bot.play.engine.table import Game, Table
from bot.rules.core import Context, S, Side
from bot.rules.records import R, Record, restore
from bot.rules.ruleset import Ruleset, rulesets
from bot.store.store import Store


class Settings(Record):
    kind = "settings"

    chosen: dict[str, JsonValue] = {}  # noqa: RUF012 (pydantic copies defaults)


@cache
def _fresh(model: type[Record]) -> Record:
    """A record with its defaults. Records are immutable, so every reader can share it."""
    return model()


class Documents:
    """A scope keeps one record of each kind, or several if they are named. Each is read at most once."""

    def __init__(self, store: Store, caller: Caller) -> None:
        self.store = store
        self.caller = caller
        self._bodies: dict[tuple[Scope, str], str | None] = {}
        self._records: dict[tuple[Scope, str], Any] = {}
        self._contexts: dict[str | None, Context] = {}
        self._table: Table | None = None

    @staticmethod
    def _key(model: type[Record], owner: Scope, name: str) -> tuple[Scope, str]:
        return owner, f"{model.kind}/{name}" if name else model.kind

    async def find(self, model: type[R], owner: Scope, name: str = "") -> R | None:
        record: R | None = await self._read(self._key(model, owner, name))
        return record

    async def _read(self, key: tuple[Scope, str]) -> Any:
        if key not in self._records:
            body = self._bodies[key] = await self.store.document(*key)
            self._records[key] = restore(json.loads(body)) if body else None
        return self._records[key]

    async def load(self, model: type[R], owner: Scope) -> R:
        """The stored record, or a fresh one."""
        key = owner, model.kind
        record: R | None = self._records[key] if key in self._records else await self._read(key)
        return record or cast(R, _fresh(model))

    async def table(self) -> Table:
        if self._table is None:
            self._table = await self.load(Table, self.caller.channel)
        return self._table

    async def require_game(self) -> Game:
        return (await self.table()).require_game()

    async def require_side(self) -> Side:
        """The caller's side in the channel's game. It refuses a spectator."""
        return (await self.require_game()).require_side(self.caller.person.id)

    async def view(self, ruleset: Ruleset[S]) -> S:
        """The channel's state, less what the caller may not know."""
        side = (await self.context(ruleset.name)).side
        return ruleset.view(await self.load(ruleset.state, self.caller.channel), side)

    async def settings(self) -> dict[str, JsonValue]:
        """The server's settings, with the channel's own in their place where it has any."""
        settings: dict[str, JsonValue] = {}
        for owner in filter(None, (self.caller.server, self.caller.channel)):
            settings |= (await self.load(Settings, owner)).chosen
        return settings

    async def context(self, ruleset: str | None = None) -> Context:
        """The caller's place in a game of `ruleset`."""
        if ruleset not in self._contexts:
            self._contexts[ruleset] = await self._context(ruleset)
        return self._contexts[ruleset]

    async def _context(self, ruleset: str | None) -> Context:
        table, user = await self.table(), self.caller.person.id
        model = rulesets()[ruleset].reference if ruleset else None
        context = Context(
            settings=await self.settings(),
            reference=await self.load(model, self.caller.home) if model else None,
            is_manager=self.caller.is_manager or self.caller.server is None,
            answers=self.caller.answers,
            can_ask=True,
            library=await library_for(self.store, self.caller, ruleset),
        )
        game = table.game
        if game is None or game.ruleset != ruleset:
            return context
        return replace(
            context,
            side=game.side_of(user),
            in_game=True,
            sides=game.sides_of(user),
            phase=game.moment.phase if game.moment else None,
            active=game.moment.side if game.moment else None,
            turn=game.moment.turn if game.moment else 1,
            open_decisions=table.procedures(),
        )
