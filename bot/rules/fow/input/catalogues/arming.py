"""Sharing an entry's weapons among its teams, by their names. A doubt makes several cards, to choose from."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from bot.frozen import frozen
from bot.lexicon import typos
from bot.lexicon.spelling import comparable, words
from bot.rules.fow.forces import TeamType
from bot.rules.fow.input.cards.weapons import MACHINE_GUN
from bot.rules.fow.input.catalogues.profiles import TEAM_TYPES, Profile, read_figures

_ALIKE = 0.5
_MOST_GUNS = 8
_AMMUNITION = re.compile(r"(?i)\bfiring\b|canister|\bammo")
_BESIDE_A_GUN = re.compile(r"secondary|flame")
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

    def __sub__(self, other: "Kit") -> "Kit":
        return Kit(
            tuple(each for each in self.teams if each not in other.teams),
            tuple(each for each in self.weapons if each not in other.weapons),
            tuple(each for each in self.rules if each not in other.rules),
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


@lru_cache(maxsize=4096)
def _likeness(name: str, other: str) -> float:
    """The share of their words that two names have in common, allowing for slips."""
    ours, theirs = (set(words(each)) - _COMMON_WORDS for each in (name, other))
    shared = sum(word in theirs or (len(word) > 4 and bool(typos.nearest(word, theirs))) for word in ours)
    return shared / (len(ours | theirs) or 1)


def _most_like(name: str, names: Sequence[str]) -> list[str]:
    scores = {each: _likeness(name, each) for each in names}
    return [each for each, score in scores.items() if score and score == max(scores.values())]


def shared_out(kit: Kit, optional: Sequence[Profile], entry: str, counted: Sequence[str]) -> Iterator[Fitted]:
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
        unowned = tuple(
            each.name for each in kit.weapons if not owners[each] or _may_share(team, weapons, each)
        )
        fitted = Fitted(team, team.name, entry, tuple(weapons), rules if team in fighting else (), unowned)
        if team.is_infantry:
            found += by_weapon(fitted, upgrades)
        else:
            found += _by_gun(replace(fitted, left_out=(*unowned, *(each.name for each in upgrades))))
    return _with_aliases(found, counted)


def _may_share(team: Profile, own: Sequence[Profile], weapon: Profile) -> bool:
    """`Sherman (MGs)` is most like `Sherman`, but `Sherman (76mm)` may have them too."""
    return bool(
        not team.is_infantry
        and MACHINE_GUN.search(weapon.name)
        and not any(MACHINE_GUN.search(each.name) for each in own)
        and _likeness(team.name, weapon.name)
    )


def _main_guns(fitted: Fitted) -> list[Profile]:
    return [
        each
        for each in fitted.weapons
        if TEAM_TYPES[fitted.team.type] is not TeamType.AIRCRAFT
        and "bombards" not in read_figures(each)
        and not (MACHINE_GUN.search(each.name) or _AMMUNITION.search(each.name))
        and not _BESIDE_A_GUN.search(comparable(f"{each.name} {each['notes']}"))
    ]


def _by_gun(fitted: Fitted) -> Iterator[Fitted]:
    """Two main guns are usually two models on one card. The team with both is offered last."""
    guns = _main_guns(fitted)
    names = [each.name for each in guns]
    for gun in guns[:_MOST_GUNS] if len(guns) > 1 else ():
        own = tuple(
            each
            for each in fitted.weapons
            if each is gun
            or MACHINE_GUN.search(each.name)
            or (each not in guns and gun.name in (_most_like(each.name, names) or names))
        )
        others = (each.name for each in fitted.weapons if each not in own)
        yield replace(fitted, weapons=own, left_out=(*fitted.left_out, *others), aliases=(gun.name,))
    yield fitted


def _owners(weapon: str, teams: Sequence[str]) -> list[str]:
    """`Daimler & Dingo (MG)` is on both."""
    return [team for part in weapon.split("&") for team in _most_like(part, teams)]


def _stem(weapon: Profile) -> str:
    return " ".join(words(_MODE.sub(" ", comparable(weapon.name))))


def by_weapon(platoon: Fitted, upgrades: Sequence[Profile]) -> Iterator[Fitted]:
    """An infantry card has a line for each kind of team, so each of its weapons is a team of its own.

    A Limited weapon is carried by the usual teams besides their own (FOW4-146).
    """
    kinds: dict[str, list[Profile]] = {}
    for weapon in (each for each in (*platoon.weapons, *upgrades) if not each.is_limited):
        stem = _stem(weapon) or next(reversed(kinds), "")  # `or firing Direct`
        kinds.setdefault(stem, []).append(weapon)
    taken = [stem for stem, lines in kinds.items() if lines[0] in platoon.weapons]
    alike = [stem for stem in _most_like(platoon.name, taken) if _likeness(platoon.name, stem) >= _ALIKE]
    usual = taken if len(taken) == 1 else alike
    if len(kinds) > 1 and any(map(is_heavy, platoon.rules)):  # It is not said of which team.
        platoon = replace(
            platoon,
            rules=tuple(each for each in platoon.rules if not is_heavy(each)),
            left_out=(*platoon.left_out, *filter(is_heavy, platoon.rules)),
        )
    if not taken:
        yield replace(platoon, weapons=())
    for stem, lines in kinds.items():
        name = (
            re.sub(r"(?i)\W*\b(?:artillery|direct fire|bombardment)\b\W*$", "", lines[0].name)
            or lines[0].name
        )
        is_in_doubt = len(usual) != 1 and stem in taken
        if usual == [stem] or (is_in_doubt and not lines[0].is_for_specialists):
            own = (each for each in platoon.weapons if each in lines or each.is_limited)
            offered = (each.name for each in upgrades if each in lines or each.is_limited)
            team = replace(platoon, weapons=tuple(own), left_out=(*platoon.left_out, *offered))
        else:
            team = replace(platoon, weapons=tuple(lines))
        if usual == [stem]:
            yield replace(team, aliases=(name,))
        else:
            yield replace(team, name=name, aliases=(platoon.name,) * is_in_doubt)


def is_heavy(rule: str) -> bool:
    return comparable(rule).startswith("heavy weapon")


def _with_aliases(found: Sequence[Fitted], counted: Sequence[str]) -> Iterator[Fitted]:
    """A counted name is of the team whose name or weapon it is most like, if no upgrade is more like it."""
    names = [[each.name, *(weapon.name for weapon in each.weapons)] for each in found]
    everything = [*itertools.chain(*names), *(name for each in found for name in each.left_out)]
    closest = {alias: _most_like(alias, everything) for alias in counted}
    for fitted, own in zip(found, names, strict=True):
        aliases = (
            alias
            for alias, like in closest.items()
            if like
            and set(like) <= set(own)
            and max(_likeness(alias, each) for each in like) >= _ALIKE
            and (fitted.team.is_infantry or len(_main_guns(fitted)) < 2 or fitted.name in like)
        )
        yield replace(fitted, aliases=(*fitted.aliases, *aliases))
