"""What the catalogue knows of a faction without loading it."""

from collections.abc import Callable
from functools import cache, partial

from bot.frozen import frozen
from bot.rules.library import Library, LibraryFile
from bot.rules.w40k.datasheets.factions import Datasheet, Faction
from bot.rules.w40k.input.catalogue.built_in import EDITION, Indexed, built_in
from bot.rules.w40k.input.catalogue.datacards import CHAPTER, DATACARDS, FRINGE


@frozen
class Entry:
    """A datasheet, by name."""

    name: str
    faction: str
    edition: int
    is_fringe: bool
    book: Callable[[], Faction]

    @property
    def full_name(self) -> str:
        return f"{self.faction}/{self.name}"

    @property
    def label(self) -> str:
        return f"{self.name} · {self.faction}"

    def load(self) -> Datasheet:
        return next(
            each for each in self.book().datasheets if (each.name, each.faction) == (self.name, self.faction)
        )


@frozen
class Book:
    """A faction in one edition, from one source."""

    name: str
    parent: str
    edition: int
    entries: tuple[Entry, ...]
    load: Callable[[], Faction]


def _filed(library: Library, file: LibraryFile) -> Book:
    facts, load = file.listing.facts, partial(library.load, DATACARDS, file)
    name, edition = facts["faction"], int(facts["edition"])
    entries = (
        Entry(each, facts.get(CHAPTER.format(each), name), edition, FRINGE.format(each) in facts, load)
        for each in file.listing.names
    )
    return Book(name, facts["parent"], edition, tuple(entries), load)


def _indexed(faction: Indexed) -> Book:
    entries = (
        Entry(name, own, EDITION, is_fringe, faction.load) for name, own, is_fringe in faction.datasheets
    )
    return Book(faction.name, faction.parent, EDITION, tuple(entries), faction.load)


@cache
def _built_in() -> list[Book]:
    return [_indexed(each) for each in built_in()]


def shelves(library: Library) -> list[list[Book]]:
    """In order of precedence."""
    return [*([_filed(library, file) for file in shelf] for shelf in library.shelves(DATACARDS)), _built_in()]
