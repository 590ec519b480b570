"""Which weapons and rules go with which team. A profile does not say: only the entries that link them do."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.lexicon.battlescribe import Element
from bot.lexicon.spelling import plain
from bot.rules.fow.input.cards.tokens import RULES
from bot.rules.fow.input.catalogues.arming import Fitted, Kit, by_weapon, is_heavy, shared_out
from bot.rules.fow.input.catalogues.profiles import (
    OF_ITS_TEAM,
    TEAM_TYPES,
    WEAPON,
    Profile,
    is_hidden,
    listed,
    read_profile,
)

MAX_LOADOUTS = 8
_MAX_INFO_GROUPS = 12
_MAX_LINKS = 6
"""Links may run in a circle."""
_CHILDREN = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedProfiles", "sharedInfoGroups")
_COUNTED = re.compile(r"(?<![\w.])\d{1,2} ?x ")


def descendants(element: Element) -> Iterator[Element]:
    for child in listed(element, *element):
        yield child
        yield from descendants(child)


def _parts(entry: Element) -> Iterator[Element]:
    for child in listed(entry, *_CHILDREN):
        yield child
        yield from _parts(child)


class Entries:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._by_id = {str(each["id"]): each for each in descendants(root) if "id" in each}
        self._groups = {
            id(group)
            for each in (root, *descendants(root))
            for group in listed(each, "selectionEntryGroups", "sharedSelectionEntryGroups")
        }
        self._kits: dict[int, Kit] = {}
        self._loadouts: dict[tuple[int, int], list[Kit]] = {}

    def fitted(self) -> Iterator[Fitted]:
        for entry in listed(self._root, *_CHILDREN, *_SHARED[:2]):
            yield from self._walk(entry, Kit(), "")

    def _walk(
        self, entry: Element, above: Kit, title: str, beside: Sequence[Profile] = ()
    ) -> Iterator[Fitted]:
        """`above` is what the entries over it give to their teams, and `beside` the upgrades next to it."""
        own = self._own(entry)
        name = str(entry.get("name", ""))
        if id(entry) not in self._groups and not _COUNTED.match(name):
            title = name
        children = listed(entry, *_CHILDREN)
        if own.teams:
            yield from self._fielded(entry, above, title, beside)
            above, beside = Kit(rules=above.rules) if own.weapons else above, ()
        else:
            if any(map(is_heavy, own.rules)):
                own = replace(own, rules=self._of_all_its_teams(entry, own.rules))
            above += own
            yield from self._attached(entry, above, title)
            parts = (self._own(child) + self._own(self._target(child)) for child in children)
            beside = [weapon for part in parts if not part.teams for weapon in part.weapons]
        for child in children:
            yield from self._walk(child, above, title, beside)

    def _fielded(self, entry: Element, above: Kit, title: str, beside: Sequence[Profile]) -> Iterator[Fitted]:
        counted, kits = self._counted_names(entry), self._loaded(entry)
        if any(each.is_infantry for each in self._own(entry).teams):
            kits, beside = [sum(kits, Kit())], ()
        offered = [*self._weapons_under(entry), *beside]
        for loadout in kits:
            for name, kit in self._apart(entry, above + loadout):
                taken = tuple(each for each in kit.weapons if not each.is_optional)
                optional = [each for each in (*kit.weapons, *offered) if each not in taken]
                for each in shared_out(replace(kit, weapons=taken), optional, title, counted):
                    is_named = bool(name) and not each.team.is_infantry
                    yield replace(each, aliases=(*each.aliases, *[name] * is_named))

    def _apart(self, entry: Element, whole: Kit) -> Iterator[tuple[str, Kit]]:
        """An info group with a team in it says whose its weapons are, whatever their names."""
        read = ((str(each.get("name", "")), self._read(each, 1)) for each in self._info_groups(entry))
        groups = [(name, kit) for name, kit in read if kit.teams]
        if len(groups) < 2:
            yield "", whole
            return
        rest = whole - sum((kit for _, kit in groups), Kit())
        yield from ((name, kit if rest.teams else kit + rest) for name, kit in groups)
        if rest.teams:
            yield "", rest

    def _of_all_its_teams(self, entry: Element, rules: tuple[str, ...]) -> tuple[str, ...]:
        """A platoon lists Heavy Weapon if any of its teams is one."""
        kits = [self._own(each) + self._own(self._target(each)) for each in _parts(entry)]
        others = tuple(rule for rule in rules if not is_heavy(rule))
        if any(is_heavy(note) for kit in kits for each in (*kit.teams, *kit.weapons) for note in each.notes):
            return others
        kinds = {kit.weapons for kit in kits if kit.weapons}
        return (*others, "Heavy Weapon on some teams") if len(kinds) > 1 else rules

    def _attached(self, entry: Element, above: Kit, title: str) -> Iterator[Fitted]:
        """A PIAT team may be listed beside the rifle teams whose ratings it shares."""
        if weapons := self._weapons_under(entry):
            teams = {team for each in descendants(entry) for team in self._own(each).teams}
            if len(teams) == 1 and (team := teams.pop()).is_infantry:
                kinds = by_weapon(Fitted(team, team.name, title, rules=above.rules), weapons)
                yield from (each for each in kinds if each.weapons)

    def _target(self, link: Element) -> Element:
        return self._by_id.get(str(link.get("targetId")), {})

    def _own(self, entry: Element) -> Kit:
        if entry and id(entry) not in self._kits:
            self._kits[id(entry)] = self._read(entry)
        return self._kits[id(entry)] if entry else Kit()

    def _read(self, entry: Element, depth: int = 0) -> Kit:
        """A profile from a file that is not this one is kept by name, as a rule that is not applied."""
        profiles = [read_profile(each) for each in listed(entry, "profiles")]
        rules = [str(each.get("name", "")) for each in listed(entry, "rules")]
        for link in listed(entry, "infoLinks"):
            target = self._target(link)
            if link.get("type") == "profile" and target:
                profiles.append(read_profile(target, link))
            elif not (link.get("type") == "infoGroup" and target) and not is_hidden(link):
                rules.append(str((target or link).get("name", "")))
        kit = Kit() + Kit(
            tuple(each for each in profiles if each.type in TEAM_TYPES),
            tuple(each for each in profiles if each.type == WEAPON),
            tuple(rules),
        )
        if len(kit.weapons) == 1 and not (kit.teams or listed(entry, *_CHILDREN)):
            # What is linked beside a lone weapon is said of it, and not of the platoon that takes it.
            known = (rule for rule in kit.rules if rule in RULES or OF_ITS_TEAM.match(rule))
            kit = replace(kit, weapons=(kit.weapons[0].noting(known),))
        return sum((self._read(each, depth + 1) for each in self._info_groups(entry) if depth < 2), kit)

    def _info_groups(self, entry: Element) -> list[Element]:
        links = (each for each in listed(entry, "infoLinks") if each.get("type") == "infoGroup")
        linked = (self._target(each) for each in links if not is_hidden(each))
        return list(filter(None, (*listed(entry, "infoGroups"), *linked)))[:_MAX_INFO_GROUPS]

    def _loaded(self, entry: Element, depth: int = 0) -> list[Kit]:
        """Each way to take it with nothing optional. A part with teams of its own keeps its weapons."""
        key = id(entry), depth
        if key not in self._loadouts:
            whole = [each for each in (entry, self._target(entry)) if each]
            own = sum(map(self._own, whole), Kit())
            parts = [child for each in whole for child in listed(each, *_CHILDREN)] * (depth < _MAX_LINKS)
            kits = [own]
            if depth and own.teams:
                kits = [Kit()]
            elif any(id(each) in self._groups for each in whole) and any(map(_is_required, whole)):
                kits = [own + kit for part in parts for kit in self._loaded(part, depth + 1)] or kits
            else:
                taken = list(filter(self._is_taken, parts))
                # `1x Daimler (2 pdr)` and `1x Daimler (Littlejohn)` are two teams, and not one with two guns.
                kinds = [part for part in taken if _COUNTED.match(str(part.get("name", "")))]
                for options in filter(None, (kinds, *([part] for part in taken if part not in kinds))):
                    choices = [more for part in options for more in self._loaded(part, depth + 1)]
                    both = (kit + more for kit in kits for more in choices)
                    kits = list(dict.fromkeys(both))[:MAX_LOADOUTS]
            self._loadouts[key] = list(dict.fromkeys(kits))[:MAX_LOADOUTS]
        return self._loadouts[key]

    def _is_taken(self, part: Element) -> bool:
        """A group is looked into for what it requires."""
        return id(part) in self._groups or _is_required(part) or _is_required(self._target(part))

    def _weapons_under(self, entry: Element) -> list[Profile]:
        found: list[Profile] = []
        for child in listed(entry, *_CHILDREN):
            kit = self._own(child) + self._own(self._target(child))
            if not kit.teams:
                found += [*kit.weapons, *self._weapons_under(child)]
        return list(dict.fromkeys(found))

    def _counted_names(self, entry: Element) -> list[str]:
        """What an army list calls its teams: `3x Sherman (75mm) 1x Firefly` has two such names."""
        names = (plain(str(each.get("name", ""))) for each in (entry, *descendants(entry)))
        parts = (part for name in names if _COUNTED.match(name) for part in _COUNTED.split(name))
        return list(
            dict.fromkeys(
                filter(None, (re.sub(r"(?:\W|\band|\bwith)*$(?<![)\]])", "", each.strip()) for each in parts))
            )
        )


def _is_required(entry: Element) -> bool:
    return any(
        each.get("type") == "min"
        and each.get("field") == "selections"
        and str(each.get("value", "0")).strip("0.-")
        for each in listed(entry, "constraints")
    )
