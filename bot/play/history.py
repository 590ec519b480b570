"""Reading a journal back."""

from dataclasses import dataclass

from bot.errors import Invalid
from bot.play.journal import Entry
from bot.play.people import Scope
from bot.store.store import Store
from bot.text import t

PAGE = 10


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    first: int
    last: int
    """`first` and `last` bound the whole log, of which `entries` is a part."""


async def entries(store: Store, journal: Scope, first: int, last: int) -> list[Entry]:
    rows = await store.entries(journal, first, last)
    return [Entry.of(row, seed_revealed=seed is not None) for row, seed in rows]


async def entry(store: Store, journal: Scope, number: int) -> Entry:
    found = await entries(store, journal, number, number)
    if not found:
        raise Invalid(t("There is no entry {number} here.", number=number), ["/game log"])
    return found[0]


async def page(store: Store, journal: Scope, first: int, ending: int | None = None) -> Page:
    """The entries up to number `ending`, by default the latest, that are not before `first`."""
    last = (await store.head(journal)).number
    end = min(ending or last, last)
    return Page(await entries(store, journal, max(first, end - PAGE + 1), end), first, last)
