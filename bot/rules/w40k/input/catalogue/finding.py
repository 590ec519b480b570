"""Finding a datasheet, a faction, a detachment or an enhancement by its name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from bot.lexicon.names import Fit, best
from bot.rules.library import NO_LIBRARY, Library
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Datasheet, Detachment
from bot.rules.w40k.datasheets.units import ArmyRules
from bot.rules.w40k.input.catalogue.books import Book, Entry, shelves
from bot.rules.w40k.input.catalogue.spelling import faction_name, faction_names, gist, key
from bot.rules.w40k.input.names import closest

LONGEST_FACTION = 3
"""In words."""
LONGEST_NAME = 80
"""In characters. Longer text is no slip for any datasheet, and is slow to compare with them all."""


def _bare(name: str) -> str:
    """Without a note such as `(Upgrade)` or `[Legends]`."""
    return key(name.replace("[", "(").partition("(")[0])


def _is_worded(rule: Ability) -> bool:
    return bool(rule.text) and "described in full" not in rule.text.partition(".")[0]


class Catalogue:
    """Each shelf outranks the next, but the edition that is asked for comes before any other.

    What gives an `Entry` loads no file of the library. The rest may, and so is for the worker.
    """

    def __init__(self, *shelves: Iterable[Book]) -> None:
        self._books = [each for shelf in shelves for each in sorted(shelf, key=lambda one: -one.edition)]
        self._parents = {each.name: each.parent for each in self._books if each.parent}
        self._faction_keys = {key(name): each for each in self.factions for name in faction_names(each)}
        self._by_key: dict[str, list[Entry]] = defaultdict(list)
        for book in self._books:
            for entry in book.entries:
                self._by_key[key(entry.name)].append(entry)

    @property
    def factions(self) -> list[str]:
        return sorted({each.name for each in self._books})

    def faction(self, typed: str, loosest: Fit = Fit.WHOLE) -> str | None:
        """Its name in the catalogue, given any that it goes by."""
        fit, found = best(faction_name(typed), self.factions, names=faction_names)
        return found[0] if len(found) == 1 and fit <= loosest else None

    def family(self, faction: str) -> list[str]:
        """A faction, and then its parent if it is a chapter."""
        name = faction_name(faction)
        return [each for each in (name, self._parents.get(name)) if each]

    def entries(self, edition: int | None = None) -> list[Entry]:
        """One for each name in each faction."""
        return [each for alike in self._by_key.values() for each in _foremost(alike, edition)]

    def entries_called(self, name: str, faction: str = "", edition: int | None = None) -> list[Entry]:
        """Those of that whole name: the faction's own, or its parent's, or else every other faction's."""
        found = _foremost(self._by_key.get(key(name)) or self._by_key.get(_bare(name), []), edition)
        for each in self.family(faction):
            if own := [entry for entry in found if entry.faction == each]:
                return own
        return [each for each in found if not each.is_fringe] or found

    def entries_like(
        self, typed: str, faction: str = "", edition: int | None = None
    ) -> tuple[Fit, list[Entry]]:
        """Part of a name, or a misspelt one, will do, and so will a faction before it: `Ork Boyz`."""
        fit, found = self._like(typed, faction, edition)
        if fit <= Fit.STARTS:
            return fit, found
        words = typed.split()
        for at in reversed(range(1, min(len(words), LONGEST_FACTION + 1))):
            if named := self._faction_keys.get(key(" ".join(words[:at]))):
                own_fit, own = self.entries_of(named, " ".join(words[at:]), edition)
                if own_fit < fit:
                    return own_fit, own
        return fit, found

    def entries_of(self, faction: str, typed: str, edition: int | None) -> tuple[Fit, list[Entry]]:
        """Only that faction's, its parent's or its chapters'."""
        fit, found = self._like(typed, faction, edition)
        family = set(self.family(faction))
        own = [each for each in found if not family.isdisjoint(self.family(each.faction))]
        return fit if own else Fit.NONE, own

    def _whole(self, typed: str, faction: str, edition: int | None) -> list[Entry]:
        """Players say Intercessors for an Intercessor Squad, and Chaos Terminators for three datasheets."""
        exact = self.entries_called(typed, faction, edition)
        names = (alike[0].name for alike in self._by_key.values() if gist(alike[0].name) == gist(typed))
        alike = [each for name in names for each in self.entries_called(name, faction, edition)]
        found = list(dict.fromkeys(exact + alike))
        for each in self.family(faction):
            if own := [entry for entry in found if entry.faction == each]:
                return [entry for entry in own if entry in exact] or own
        return exact if len(exact) == 1 else [each for each in found if not each.is_fringe] or found

    def _like(self, typed: str, faction: str, edition: int | None) -> tuple[Fit, list[Entry]]:
        if found := self._whole(typed, faction, edition):
            return Fit.WHOLE, found
        if len(typed) > LONGEST_NAME:
            return Fit.NONE, []
        every, family = self.entries(edition), self.family(faction)
        groups = (
            [each for each in every if not each.is_fringe and each.faction in family],
            [each for each in every if not each.is_fringe and each.faction not in family],
            [each for each in every if each.is_fringe],
        )
        fits = [_closest(typed, group) for group in groups]
        fit, found = min(fits, key=lambda pair: max(pair[0], Fit.STARTS))
        found = [each for each in found if each in self.entries_called(each.name, faction, edition)]
        return fit, sorted(found, key=lambda each: len(each.name))

    def datasheets(self, edition: int | None = None) -> list[Datasheet]:
        return [each.load() for each in self.entries(edition)]

    def called(self, name: str, faction: str = "", edition: int | None = None) -> list[Datasheet]:
        return [each.load() for each in self.entries_called(name, faction, edition)]

    def printings(self, sheet: Datasheet) -> list[Datasheet]:
        """That datasheet as each source of its edition has it."""
        alike = self._by_key.get(key(sheet.name), [])
        return [
            each.load() for each in alike if (each.faction, each.edition) == (sheet.faction, sheet.edition)
        ]

    def search(
        self, typed: str, faction: str = "", edition: int | None = None
    ) -> tuple[Fit, list[Datasheet]]:
        fit, found = self.entries_like(typed, faction, edition)
        return fit, [each.load() for each in found]

    def _books_of(self, faction: str, edition: int | None) -> list[Book]:
        family = self.family(faction)
        books = (each for each in self._books if each.name in family)
        return sorted(books, key=lambda each: edition not in (None, each.edition))

    def _detachments(self, faction: str, edition: int | None) -> Iterator[Detachment]:
        return (each for book in self._books_of(faction, edition) for each in book.load().detachments)

    def detachments(self, faction: str, edition: int | None = None) -> list[Detachment]:
        found: dict[str, Detachment] = {}
        for each in self._detachments(faction, edition):
            found.setdefault(key(each.name), each)
        return list(found.values())

    def army_rules(
        self, faction: str, detachments: Sequence[str] = (), edition: int | None = None
    ) -> ArmyRules:
        """A detachment that is not known is given a rule with no wording, to be named as not applied."""
        chosen = [self._detachment(each, faction, edition) for each in detachments]
        return ArmyRules(
            faction=faction_name(faction),
            detachments=tuple(each.name for each in chosen),
            abilities=(
                *self._army_abilities(faction, edition),
                *(one for each in chosen for one in each.abilities),
            ),
            stratagems=tuple(one for each in chosen for one in each.stratagems),
        )

    def _detachment(self, name: str, faction: str, edition: int | None) -> Detachment:
        unknown = Detachment(name=name, abilities=(Ability(name=name, kind="detachment", bears="both"),))
        return next(
            (each for each in self._detachments(faction, edition) if key(each.name) == key(name)), unknown
        )

    def _army_abilities(self, faction: str, edition: int | None) -> list[Ability]:
        """A chapter takes from its parent's file the wording that its own lacks or only points to."""
        books = self._books_of(faction, edition)
        if not books:
            return []
        own = next((each for each in books if each.name == faction_name(faction)), books[0])
        alike = (book.load() for book in reversed(books) if book.edition == books[0].edition)
        worded = {key(each.name): each for book in alike for each in book.abilities if _is_worded(each)}
        return [
            each if _is_worded(each) else worded.get(key(each.name), each) for each in own.load().abilities
        ]

    def enhancement(
        self, name: str, faction: str, detachments: Sequence[str] = (), edition: int | None = None
    ) -> Ability | None:
        """That of one of those detachments, if several have one of that name."""
        chosen = set(map(key, detachments))
        likeliest = sorted(self._detachments(faction, edition), key=lambda each: key(each.name) not in chosen)
        every = (one for each in likeliest for one in each.enhancements)
        return next((each for each in every if _bare(each.name) == _bare(name)), None)


def _closest(typed: str, entries: Sequence[Entry]) -> tuple[Fit, list[Entry]]:
    """Order and number tell nothing: `Guardians` may be Storm Guardians or Guardian Defenders."""
    fit, found = closest(typed, entries, lambda each: [each.name])
    wanted = gist(typed)
    covering = [each for each in entries if wanted and wanted <= gist(each.name)]
    return (Fit.WORDS, covering) if covering and fit > Fit.WHOLE else (fit, found)


def _foremost(alike: Sequence[Entry], edition: int | None) -> list[Entry]:
    """Of entries with one name, each faction's best."""
    found: dict[str, Entry] = {}
    for entry in sorted(alike, key=lambda each: edition not in (None, each.edition)):
        found.setdefault(entry.faction, entry)
    return list(found.values())


def catalogue(library: Library = NO_LIBRARY) -> Catalogue:
    return Catalogue(*shelves(library))
