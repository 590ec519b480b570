"""Which weapons and rules go with which team. A profile does not say: only the entries that link them do."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.frozen import frozen
from bot.lexicon import typos
from bot.lexicon.battlescribe import Element
from bot.lexicon.spelling import comparable, plain, words
from bot.rules.fow.forces import TeamType
from bot.rules.fow.input.catalogues.profiles import TEAM_TYPES, WEAPON, Profile, listed, read_profile

MAX_LOADOUTS = 8
_MAX_LINKS = 6
"""Links may run in a circle."""
_CHILDREN = ("selectionEntries", "selectionEntryGroups", "entryLinks")
_SHARED = ("sharedSelectionEntries", "sharedSelectionEntryGroups", "sharedProfiles", "sharedInfoGroups")
_COUNTED = re.compile(r"(?<![\w.])\d{1,2} ?x ")
_MODE = re.compile(r"[(\[].*?[)\]]|\b(?:artillery|direct|indirect|fire|firing|bombardment|or|as|teams?)\b")
_COMMON_WORDS = {"team", "teams", "gun", "guns", "mm", "cm", "mg", "mgs", "tank", "platoon"}


@frozen
class Kit:
    """What an entry holds."""

    teams: tuple[Profile, ...] = ()
    weapons: tuple[Profile, ...] = ()
    rules: tuple[str, ...] = ()

    def __add__(self, other: "Kit") -> "Kit":
        return Kit(
            tuple(dict.fromkeys((*self.teams, *other.teams))),
            tuple(dict.fromkeys((*self.weapons, *other.weapons))),
            tuple(dict.fromkeys((*self.rules, *other.rules))),
        )


@frozen
class Fitted:
    """One kind of team, as one entry fields it."""

    team: Profile
    name: str
    entry: str = ""
    weapons: tuple[Profile, ...] = ()
    rules: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """Optional upgrades, and what may be another team's."""
    aliases: tuple[str, ...] = ()


def descendants(element: Element) -> Iterator[Element]:
    for child in listed(element, *element):
        yield child
        yield from descendants(child)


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

    def _walk(self, entry: Element, above: Kit, title: str) -> Iterator[Fitted]:
        """`above` is what the entries over it give to the teams under them."""
        own = self._own(entry)
        name = str(entry.get("name", ""))
        if id(entry) not in self._groups and not _COUNTED.match(name):
            title = name
        if own.teams:
            counted = self._counted_names(entry)
            kits = self._loaded(entry)
            for kit in [sum(kits, Kit())] if any(map(_is_infantry, own.teams)) else kits:
                whole = above + kit
                taken = tuple(each for each in whole.weapons if not each.is_optional)
                optional = [
                    each for each in (*whole.weapons, *self._weapons_under(entry)) if each not in taken
                ]
                yield from _shared_out(replace(whole, weapons=taken), optional, title, counted)
            above = Kit(rules=above.rules) if own.weapons else above
        else:
            above += own
            yield from self._attached(entry, above, title)
        for child in listed(entry, *_CHILDREN):
            yield from self._walk(child, above, title)

    def _attached(self, entry: Element, above: Kit, title: str) -> Iterator[Fitted]:
        """A PIAT team may be listed beside the rifle teams whose ratings it shares."""
        if weapons := self._weapons_under(entry):
            teams = {team for each in descendants(entry) for team in self._own(each).teams}
            if len(teams) == 1 and _is_infantry(team := teams.pop()):
                kinds = _by_weapon(Fitted(team, team.name, title, rules=above.rules), weapons, ())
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
        groups = listed(entry, "infoGroups")
        for link in listed(entry, "infoLinks"):
            target = self._target(link)
            if link.get("type") == "profile" and target:
                profiles.append(read_profile(target, link))
            elif link.get("type") == "infoGroup" and target:
                groups.append(target)
            else:
                rules.append(str((target or link).get("name", "")))
        kit = Kit() + Kit(
            tuple(each for each in profiles if each.type in TEAM_TYPES),
            tuple(each for each in profiles if each.type == WEAPON),
            tuple(rules),
        )
        return sum((self._read(each, depth + 1) for each in groups[:MAX_LOADOUTS] if depth < 2), kit)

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


def _is_infantry(team: Profile) -> bool:
    return TEAM_TYPES[team.type] is TeamType.INFANTRY


def _is_required(entry: Element) -> bool:
    return any(
        each.get("type") == "min"
        and each.get("field") == "selections"
        and str(each.get("value", "0")).strip("0.-")
        for each in listed(entry, "constraints")
    )


@lru_cache(maxsize=4096)
def _likeness(name: str, other: str) -> float:
    """The share of their words that two names have in common, allowing for slips."""
    ours, theirs = (set(words(each)) - _COMMON_WORDS for each in (name, other))
    shared = sum(word in theirs or (len(word) > 4 and bool(typos.nearest(word, theirs))) for word in ours)
    return shared / (len(ours | theirs) or 1)


def _most_like(name: str, names: Sequence[str]) -> list[str]:
    scores = {each: _likeness(name, each) for each in names}
    return [each for each, score in scores.items() if score and score == max(scores.values())]


def _shared_out(
    kit: Kit, optional: Sequence[Profile], entry: str, counted: Sequence[str]
) -> Iterator[Fitted]:
    """A weapon is of the team that it is named after, or else of the only one that fights."""
    fighting = [each for each in kit.teams if TEAM_TYPES[each.type] is not TeamType.TRANSPORT] or kit.teams
    names = [each.name for each in kit.teams]
    sole = [fighting[0].name] if len(fighting) == 1 else []
    owners = {weapon: _owners(weapon.name, names) or sole for weapon in (*kit.weapons, *optional)}
    noted = {comparable(note) for weapon in owners for note in weapon.notes}
    rules = tuple(rule for rule in kit.rules if comparable(rule) not in noted)
    found: list[Fitted] = []
    for team in kit.teams:
        weapons, upgrades = (
            [each for each in held if team.name in owners[each]] for held in (kit.weapons, optional)
        )
        unowned = tuple(each.name for each in kit.weapons if not owners[each])
        fitted = Fitted(team, team.name, entry, tuple(weapons), rules if team in fighting else (), unowned)
        if _is_infantry(team):
            found += _by_weapon(fitted, upgrades, counted)
        else:
            found.append(replace(fitted, left_out=(*unowned, *(each.name for each in upgrades))))
    return _with_aliases(found, counted)


def _owners(weapon: str, teams: Sequence[str]) -> list[str]:
    """`Daimler & Dingo (MG)` is on both."""
    return [team for part in weapon.split("&") for team in _most_like(part, teams)]


def _stem(weapon: Profile) -> str:
    return " ".join(words(_MODE.sub(" ", comparable(weapon.name))))


def _by_weapon(platoon: Fitted, upgrades: Sequence[Profile], counted: Sequence[str]) -> Iterator[Fitted]:
    """An infantry card has a line for each kind of team, so each of its weapons is a team of its own.

    A Limited weapon is carried by the usual teams besides their own (FOW4-146).
    """
    kinds: dict[str, list[Profile]] = {}
    for weapon in (each for each in (*platoon.weapons, *upgrades) if not each.is_limited):
        stem = _stem(weapon) or next(reversed(kinds), "")  # `or firing Direct`
        kinds.setdefault(stem, []).append(weapon)
    taken = [stem for stem, lines in kinds.items() if lines[0] in platoon.weapons]
    usual = (
        taken
        if len(taken) == 1
        else _most_like(platoon.name, taken) or _most_like("".join(counted[:1]), taken)
    )
    if len(usual) != 1:
        yield replace(platoon, weapons=())
    for stem, lines in kinds.items():
        name = (
            re.sub(r"(?i)\W*\b(?:artillery|direct fire|bombardment)\b\W*$", "", lines[0].name)
            or lines[0].name
        )
        if usual == [stem]:
            own = (each for each in platoon.weapons if each in lines or each.is_limited)
            offered = (each.name for each in upgrades if each in lines or each.is_limited)
            yield replace(
                platoon, weapons=tuple(own), aliases=(name,), left_out=(*platoon.left_out, *offered)
            )
        else:
            yield replace(platoon, name=name, weapons=tuple(lines))


def _with_aliases(found: Sequence[Fitted], counted: Sequence[str]) -> Iterator[Fitted]:
    """A counted name is of the team whose name or weapon it is most like, if no upgrade is more like it."""
    names = [[each.name, *(weapon.name for weapon in each.weapons)] for each in found]
    everything = [*itertools.chain(*names), *(name for each in found for name in each.left_out)]
    closest = {alias: _most_like(alias, everything) for alias in counted}
    for fitted, own in zip(found, names, strict=True):
        aliases = (
            alias
            for alias, like in closest.items()
            if like and set(like) <= set(own) and max(_likeness(alias, each) for each in like) >= 0.5
        )
        yield replace(fitted, aliases=(*fitted.aliases, *aliases))
