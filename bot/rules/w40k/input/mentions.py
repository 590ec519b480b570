"""Whether a unit, a leader or a weapon is one that an ability's wording mentions."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from bot.lexicon import typos
from bot.rules.w40k.datasheets.profiles import Weapon
from bot.rules.w40k.datasheets.units import ArmyRules, Model, Profile, Unit
from bot.rules.w40k.input.grammar import unit_keyword
from bot.rules.w40k.input.prose.named_units import keywords_given


def _datasheet(name: str) -> str:
    """An army numbers the datasheets that it has twice."""
    return re.sub(r" \d+$", "", name)


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    """Prose puts keywords and weapons in the plural at will, and lists put `Faction:` before some."""
    text = re.sub("^faction: ?|'", "", unit_keyword(name))
    return tuple(word.removesuffix("s") for word in re.findall(r"\w+", text))


def _spells(wanted: tuple[str, ...], keywords: Collection[tuple[str, ...]]) -> bool:
    """Whether the words are a run of keywords, as `Adeptus Astartes Vehicle` is of two."""
    heads = (length for length in range(len(wanted), 0, -1) if wanted[:length] in keywords)
    return not wanted or any(_spells(wanted[length:], keywords) for length in heads)


def is_any_of(names: Iterable[str], keywords: Iterable[str]) -> bool:
    known = set(map(_words, keywords))
    return any(_spells(_words(name), known) for name in names)


def keywords_of(unit: Unit) -> list[str]:
    """A datasheet's name is one of its keywords."""
    names = (unit.name, *(part.name for part in unit.parts), *(model.name for model in unit.alive))
    return [*unit.keywords, *map(_datasheet, names)]


def possible_keywords(unit: Unit, army: ArmyRules) -> list[str]:
    """With those that a rule of its own or of its army gives to some units."""
    rules = (*(army.abilities if unit.deployed else ()), *unit.printed)
    return [*keywords_of(unit), *(name for each in rules for name in keywords_given(each.text))]


def keywords_of_model(model: Model, unit: Unit) -> list[str]:
    """Those of its own datasheet, or the whole unit's where they were not kept apart."""
    parts = (each for at, each in enumerate(unit.parts) if (each.name if at else None) == model.leader)
    own = next(parts, None)
    return [*own.keywords, _datasheet(own.name), model.name] if own and own.keywords else keywords_of(unit)


def leaders_of(unit: Unit, names: Collection[str]) -> set[str]:
    """Its living leaders who are one of `names`, or all of them if there are none."""
    living = {model.leader for model in unit.alive}
    return {
        each.name
        for each in unit.parts[1:]
        if each.name in living and (not names or is_any_of(names, (_datasheet(each.name), *each.keywords)))
    }


def is_called(profile: Profile, names: Iterable[str], unit: Unit) -> bool | None:
    """A leader's weapon may have his name before it, and a rare profile its bearer's after it.

    Prose may name one mode of a weapon. A name that is a letter out gives None, for the players to judge.
    """
    name = re.sub(r" \[.*", "", profile.weapon)
    own = [name, *(name.removeprefix(f"{part.name}'s ") for part in unit.parts[1:])]
    spelt = {" ".join(_words(each) + mode) for each in own for mode in ((), _words(profile.mode))}
    wanted = {" ".join(_words(each)) for each in names}
    return bool(spelt & wanted) or (None if any(typos.nearest(each, spelt, 1) for each in wanted) else False)


def has_ability(weapon: Weapon, names: Iterable[str]) -> bool:
    known = (name for one in weapon.abilities for name in (one.name, one.key.value))
    printed = [_words(each) for each in (*known, *weapon.unknown_abilities)]
    return any(each[: len(name)] == name for name in map(_words, names) for each in printed)


def is_for_phase(words: str, phase: str | None, *, has_shot: bool) -> bool:
    """Whether an ability's timing names this phase, and does not wait for shooting that is still to come."""
    return f"{phase} phase" in words.lower() and (has_shot or "has shot" not in words)
