"""Finding a datasheet, a faction, a detachment or an enhancement by its name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from bot.lexicon.names import Fit, best
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.factions import Datasheet, Detachment, Faction
from bot.rules.w40k.datasheets.units import ArmyRules
from bot.rules.w40k.input.catalogue.built_in import built_in
from bot.rules.w40k.input.catalogue.spelling import faction_name, faction_names, key
from bot.rules.w40k.input.names import closest


def _bare(name: str) -> str:
    """Without a note such as `(Upgrade)` or `[Legends]`."""
    return key(name.replace("[", "(").partition("(")[0])


class Catalogue:
    """Each shelf outranks the next, but the edition that is asked for comes before any other."""

    def __init__(self, *shelves: Iterable[Faction]) -> None:
        self._factions = [each for shelf in shelves for each in sorted(shelf, key=lambda one: -one.edition)]
        self._parents = {each.name: each.parent for each in self._factions if each.parent}
        self._by_key: dict[str, list[Datasheet]] = defaultdict(list)
        for faction in self._factions:
            for sheet in faction.datasheets:
                self._by_key[key(sheet.name)].append(sheet)

    @property
    def factions(self) -> list[str]:
        return sorted({each.name for each in self._factions})

    def faction(self, typed: str, loosest: Fit = Fit.WHOLE) -> str | None:
        """Its name in the catalogue, given any that it goes by."""
        fit, found = best(faction_name(typed), self.factions, names=faction_names)
        return found[0] if len(found) == 1 and fit <= loosest else None

    def family(self, faction: str) -> list[str]:
        """A faction, and then its parent if it is a chapter."""
        name = faction_name(faction)
        return [each for each in (name, self._parents.get(name)) if each]

    def datasheets(self, edition: int | None = None) -> list[Datasheet]:
        """One for each name in each faction."""
        return [each for alike in self._by_key.values() for each in _foremost(alike, edition)]

    def called(self, name: str, faction: str = "", edition: int | None = None) -> list[Datasheet]:
        """Those of that whole name: the faction's own, or its parent's, or else every other faction's."""
        alike = self._by_key.get(key(name)) or self._by_key.get(_bare(name), [])
        return self._likeliest(_foremost(alike, edition), faction)

    def search(
        self, typed: str, faction: str = "", edition: int | None = None
    ) -> tuple[Fit, list[Datasheet]]:
        """As `called`, but part of a name or a misspelt one will do."""
        if found := self.called(typed, faction, edition):
            return Fit.WHOLE, found
        every, family = self.datasheets(edition), self.family(faction)
        regular = [each for each in every if not each.is_fringe]
        own = [each for each in regular if each.faction in family]
        fringe = [each for each in every if each.is_fringe]
        fits = [closest(typed, shelf, lambda each: [each.name]) for shelf in (own, regular, fringe)]
        fit, found = next(
            (pair for pair in fits if pair[0] <= Fit.STARTS), min(fits, key=lambda pair: pair[0])
        )
        return fit, [each for each in found if each in self.called(each.name, faction, edition)]

    def _likeliest(self, sheets: Sequence[Datasheet], faction: str) -> list[Datasheet]:
        for name in self.family(faction):
            if own := [each for each in sheets if each.faction == name]:
                return own
        return [each for each in sheets if not each.is_fringe] or list(sheets)

    def _books(self, faction: str, edition: int | None) -> list[Faction]:
        family = self.family(faction)
        books = (each for each in self._factions if each.name in family)
        return sorted(books, key=lambda each: edition not in (None, each.edition))

    def detachments(self, faction: str, edition: int | None = None) -> list[Detachment]:
        found: dict[str, Detachment] = {}
        for book in self._books(faction, edition):
            for each in book.detachments:
                found.setdefault(key(each.name), each)
        return list(found.values())

    def army_rules(
        self, faction: str, detachments: Sequence[str] = (), edition: int | None = None
    ) -> ArmyRules:
        """A detachment that is not known is given a rule with no wording, to be named as not applied."""
        books, name = self._books(faction, edition), faction_name(faction)
        worded = [each for each in books if any(rule.text for rule in each.abilities)]
        own = [each for each in books if each.name == name]
        # A chapter with no file of its own takes the wording of its parent's rules.
        rules = own[0].abilities if own else ()
        wording = {key(rule.name): rule for book in reversed(worded) for rule in book.abilities}
        known = {key(each.name): each for each in self.detachments(faction, edition)}
        chosen = [
            known.get(key(each))
            or Detachment(name=each, abilities=(Ability(name=each, kind="detachment", bears="both"),))
            for each in detachments
        ]
        return ArmyRules(
            faction=name,
            detachments=tuple(each.name for each in chosen),
            abilities=(
                *(rule if rule.text else wording.get(key(rule.name), rule) for rule in rules),
                *(rule for each in chosen for rule in each.abilities),
            ),
            stratagems=tuple(one for each in chosen for one in each.stratagems),
        )

    def enhancement(
        self, name: str, faction: str, detachments: Sequence[str] = (), edition: int | None = None
    ) -> Ability | None:
        """That of one of those detachments, if several have one of that name."""
        chosen = set(map(key, detachments))
        every = (each for book in self._books(faction, edition) for each in book.detachments)
        likeliest = sorted(every, key=lambda each: key(each.name) not in chosen)
        return next(
            (one for each in likeliest for one in each.enhancements if _bare(one.name) == _bare(name)), None
        )


def _foremost(alike: Sequence[Datasheet], edition: int | None) -> list[Datasheet]:
    """Of datasheets with one name, each faction's best."""
    found: dict[str, Datasheet] = {}
    for sheet in sorted(alike, key=lambda each: edition not in (None, each.edition)):
        found.setdefault(sheet.faction, sheet)
    return list(found.values())


@cache
def catalogue() -> Catalogue:
    return Catalogue(built_in())
