"""What a game gives the rest of the bot. Each package in `bot.rules` with a `RULESET` is a game."""

import importlib
import pkgutil
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

import bot.rules
from bot.dice.sources import Dice
from bot.frozen import frozen
from bot.rules.campaigning import Campaigning
from bot.rules.core import Context, Outcome, Run, S, Side, Step
from bot.rules.library import NO_LIBRARY, Library, LibraryReader
from bot.rules.records import Record
from bot.text import Text, Words

Request = TypeVar("Request", bound=BaseModel)
Choice = TypeVar("Choice")


@frozen
class Procedure(Generic[Request]):
    """A rule that `umpire resolve` offers to scripts. The names of its fields are public."""

    name: str
    request: type[Request]
    run: Callable[[Request, Dice], Mapping[str, Any]]
    run_with_library: Callable[[Request, Dice, Library], Mapping[str, Any]] | None = None

    @staticmethod
    def with_library(
        name: str, request: type[Request], run: Callable[[Request, Dice, Library], Mapping[str, Any]]
    ) -> "Procedure[Request]":
        """One that is also handed the host's library, which is read only for such procedures."""
        return Procedure(name, request, lambda asked, dice: run(asked, dice, NO_LIBRARY), run)


@frozen
class Setting(Generic[Choice]):
    """Something that a server or a channel may choose, such as a house rule."""

    name: str
    title: Text
    choices: Mapping[Choice, Words]
    default: Choice

    def of(self, context: Context) -> Choice:
        value: Choice = context.settings.get(self.name, self.default)
        return value


@frozen
class Phase(Generic[S]):
    name: str
    title: Text
    upkeep: Callable[[S, Context, Dice], Outcome[S]] | None = None
    """What happens by itself as the phase begins."""
    actions: tuple[str, ...] = ()
    """Kinds of action that belong here. One that no phase lists belongs anywhere."""


@frozen
class Force:
    """One unit's line in a game's status."""

    side: Side
    name: Words
    strength: Words
    acted: Words | None = None
    """What it has done this turn, such as `has fired`."""


@frozen
class Ruleset(Generic[S]):
    name: str
    title: Text
    state: type[S]
    phases: tuple[Phase[S], ...]
    short_names: tuple[str, ...]
    """What players call the game in a search. The first stands beside its entries' titles."""
    forces: Callable[[S], tuple[Force, ...]] = lambda state: ()
    view: Callable[[S, Side | None], S] = lambda state, side: state
    """The state less what `side` may not know; None is a spectator."""
    player_turns: bool = True
    """Whether each side goes through the phases in turn, or both together."""
    reference: type[Record] | None = None
    """Tables that players enter from their own copy of the game, and a server keeps."""
    procedures: tuple[Procedure[Any], ...] = ()
    settings: tuple[Setting[Any], ...] = ()
    campaigning: Campaigning[S, Any] | None = None
    library: tuple[LibraryReader[Any], ...] = ()
    """The formats of players' own files that it reads."""
    conduct: Callable[[Run, S, Context, Dice], Outcome[S]] | None = None
    """Resolves whatever players set going, for a game whose procedures can stop at any die."""
    in_force: Callable[[S, Context, Record | None], Step] | None = None
    """Small print for every result, such as the edition. It is given the action, decision or query."""


@cache
def rulesets() -> Mapping[str, Ruleset[Any]]:
    packages = (module.name for module in pkgutil.iter_modules(bot.rules.__path__) if module.ispkg)
    found = (getattr(importlib.import_module(f"bot.rules.{name}"), "RULESET", None) for name in packages)
    return {ruleset.name: ruleset for ruleset in found if ruleset}


def library_readers() -> tuple[LibraryReader[Any], ...]:
    return tuple(reader for ruleset in rulesets().values() for reader in ruleset.library)
