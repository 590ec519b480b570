"""A team's weapons as players type them, such as `ROF2 AT10 FP3+ 32" + 2 MG`."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.errors import Invalid
from bot.rules.fow.forces import Mount, Weapon
from bot.rules.fow.input.words.fields import ARMED_EXAMPLE, MAX_NAME, Limits, add_once, read_figure, read_name
from bot.rules.fow.input.words.meanings import Meaning, Shape, Small, Token, Word, has
from bot.rules.fow.special_rules import Note
from bot.text import t

MAX_WEAPONS = 8
TRAIN_MG_ROF = 2  # FOW-T57

_MG = Weapon(name="MG", rof=3, anti_tank=2, firepower=6, range=16, vehicle_mg=True)
_FIFTY = _MG.but(name=".50 cal", anti_tank=4, firepower=5)
MACHINE_GUNS: dict[Meaning, Weapon] = {
    Word.MG: _MG,
    Word.AA_MG: _MG.but(name="AA MG", anti_aircraft=True),
    Word.FIFTY: _FIFTY.but(anti_aircraft=True),
    Word.HULL_FIFTY: _FIFTY.but(name="hull .50 cal"),
}
WEAPON_FIGURES: dict[Meaning, Limits] = {
    Word.ROF: Limits("rof", 0, 12),
    Word.ANTI_TANK: Limits("anti_tank", 0, 30),
    Word.FIREPOWER: Limits("firepower", 1, 6),
    Word.RANGE: Limits("range", 1, 200),
    Word.MOVING_ROF: Limits("moving_rof", 0, 12),
    Word.PINNED_ROF: Limits("pinned_rof", 0, 12),
}
WEAPON_FLAGS: dict[Meaning, str] = {
    Word.MORTAR: "mortar",
    Word.BOMBARDS: "bombards",
    Word.AS_MG: "vehicle_mg",
    Word.ANTI_AIRCRAFT: "anti_aircraft",
}
WEAPON_WORDS = {*WEAPON_FIGURES, *WEAPON_FLAGS, *MACHINE_GUNS, Shape.WEAPON_NAME, Shape.CALIBRE, Small.PLUS}
PLACING: set[Meaning] = {*Mount, Word.PASSENGER_FIRED}
# A team's weapons are cut apart by the pattern of their words. Where a weapon sits may come before or after
# it; between two weapons it goes with the machine-gun, unless it is a gun's turret.
_SORTS: dict[Meaning, str] = {
    **dict.fromkeys(PLACING, "p"),
    **dict.fromkeys(MACHINE_GUNS, "m"),
    Mount.TURRET: "t",
    **dict.fromkeys((Shape.NUMBER, Shape.COUNT, Shape.COUNT_AFTER), "n"),
    Small.PLUS: "+",
}
_ARMS = re.compile(r"[npt]*m(?:[npt]+(?![^+]))?|(?:n(?=[gt]))?(?:[gt]|p(?![npt]*m))+|n")


@dataclass
class Armament:
    weapons: list[Weapon] = field(default_factory=list)
    unfinished: list[dict[str, Any]] = field(default_factory=list)
    """The fields of each weapon that lacks its ROF, AT or FP."""
    not_applied: list[Token] = field(default_factory=list)


def read_weapons(words: Sequence[Token], *, mortar: bool = False, flame: Token | None = None) -> Armament:
    """The teams may have been named as mortars or, by the word `flame`, as flame-throwers."""
    found = Armament()
    for arm in _ARMS.finditer("".join(_SORTS.get(word.meaning, "g") for word in words)):
        run = words[arm.start() : arm.end()]
        if "m" in arm[0]:
            found.weapons += _machine_guns(run)
            continue
        for gun in _counted_guns(run, found):
            if flame and has(gun, Word.FIREPOWER) and not has(gun, Word.ANTI_TANK):
                gun.append(flame)
            _add_gun(found, gun, mortar=mortar and not (found.weapons or found.unfinished))
    if len(found.weapons) + len(found.unfinished) > MAX_WEAPONS:
        raise Invalid(t("A team has {most} weapons at most.", most=MAX_WEAPONS), [ARMED_EXAMPLE])
    return found


def _machine_guns(words: Sequence[Token]) -> Iterator[Weapon]:
    fields: dict[str, Any] = {}
    for word in words:
        add_once(fields, {"count": word.numbers[0]} if word.is_count else _weapon_fields(word), word)
    if not (count := fields.pop("count", 1)):
        raise Invalid(t("Leave out a weapon that the team does not have."), [ARMED_EXAMPLE])
    (weapon,) = (MACHINE_GUNS[word.meaning] for word in words if word.meaning in MACHINE_GUNS)
    return itertools.repeat(weapon.but(**fields), min(count, MAX_WEAPONS + 1))


def _counted_guns(words: Sequence[Token], found: Armament) -> list[list[Token]]:
    """`2 turrets 75mm ROF2 AT8 FP3` is two guns. Any other number before a gun is a stray."""
    if not words[0].is_count:
        return list(_guns(words))
    (count,), (first, *others) = words[0].numbers, _guns(words[1:])
    if (
        has(first[:1], Mount.TURRET, Shape.CALIBRE)
        and has(first, Word.FIREPOWER)
        and 0 < count <= MAX_WEAPONS
    ):
        return [first] * count + others
    found.not_applied.append(words[0])
    return [first, *others]


def _guns(words: Sequence[Token]) -> Iterator[list[Token]]:
    """Once a weapon has its firepower, a name or a figure that it already has begins the next."""
    gun: list[Token] = []
    for place, word in enumerate(words):
        had = {each.meaning for each in gun}
        is_name = word.meaning is Shape.WEAPON_NAME or (
            word.meaning is Shape.CALIBRE and any(each.numbers for each in words[place:])
        )
        # A bombardment's own line has no ROF: `ROF2 AT9 FP3, bombardment 80" AT4 FP5`.
        is_name |= word.meaning is Word.BOMBARDS and _is_a_bombardment(words[place + 1 :], had)
        if Word.FIREPOWER in had and (is_name or (word.meaning in had and word.meaning in WEAPON_FIGURES)):
            yield gun
            gun = []
        elif word.meaning is Word.RANGE:  # In `15cm 72"` the first is a calibre.
            gun = [each.meant_as(Shape.CALIBRE) if each.meaning is Word.RANGE else each for each in gun]
        gun.append(word)
    yield gun


def _is_a_bombardment(rest: Sequence[Token], had: set[Meaning]) -> bool:
    later = {word.meaning for word in rest}
    return Word.ANTI_TANK in later and later.isdisjoint((Word.ROF, Word.BOMBARDS)) and Word.ROF in had


def _add_gun(found: Armament, words: Sequence[Token], *, mortar: bool) -> None:
    if not any(word.numbers and word.meaning in (Word.ROF, Word.ANTI_TANK, Word.FIREPOWER) for word in words):
        found.not_applied += words
        return
    named = " ".join(word.text for word in words if word.meaning is Shape.CALIBRE)[:MAX_NAME].strip()
    fields: dict[str, Any] = {"mortar": True} if mortar else {}
    for word in words:
        if word.numbers or word.meaning not in WEAPON_FIGURES:
            add_once(fields, _weapon_fields(word), word)
    fields = {"name": named, "rof": 0} | fields
    fields |= _noted(words, fields, found)
    if fields.get("passenger_fired") and not fields.get("vehicle_mg"):
        cause = t("Only a machine-gun can be passenger-fired.")
        raise Invalid(cause, ["infantry car 4/4/1 passenger-fired MG"])
    if {"anti_tank", "firepower"} <= fields.keys() and (fields["rof"] or fields.get("bombards")):
        found.weapons.append(Weapon(**fields))
    else:
        found.unfinished.append(fields)


def _noted(words: Sequence[Token], fields: dict[str, Any], found: Armament) -> dict[str, Any]:
    """A gun's notes, with the figures that they imply. A flame-thrower's line has no anti-tank."""
    named = {word.rule for word in words}
    bombards = fields.get("bombards", not fields["rof"] and Note.SMOKE_BOMBARDMENT in named)
    notes = tuple(note for note in Note if note in named and fits(note, fields["rof"], bombards=bombards))
    found.not_applied += (word for word in words if word.rule and word.rule not in notes and not _names(word))
    harmless = {"anti_tank": 0} if Note.FLAME_THROWER in notes and "anti_tank" not in fields else {}
    return {"notes": notes, "bombards": bombards, **harmless}


def _names(word: Token) -> bool:
    return word.meaning in (Shape.WEAPON_NAME, Shape.CALIBRE)


def fits(note: Note, rof: int, *, bombards: bool) -> bool:
    """Whether a weapon has the kind of fire that the note is about."""
    of_bombardments = note in (Note.SMOKE_BOMBARDMENT, Note.SALVO, Note.BOMBS, Note.ROCKETS)
    return bombards if of_bombardments else rof > 0 or note is Note.BRUTAL


def _weapon_fields(word: Token) -> dict[str, Any]:
    if limits := WEAPON_FIGURES.get(word.meaning):
        return {limits.field: read_figure(word, limits)}
    if isinstance(word.meaning, Mount):
        return {"mount": word.meaning}
    if word.meaning is Word.PASSENGER_FIRED:
        return {"passenger_fired": True}
    if word.meaning in WEAPON_FLAGS:
        return {WEAPON_FLAGS[word.meaning]: True}
    return {"name": read_name(word.text[1:-1])} if word.meaning is Shape.WEAPON_NAME else {}
