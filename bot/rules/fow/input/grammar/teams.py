"""What a group's words say of each of its teams, as in `Sherman 6/4/1 ROF2 AT10 FP3+ 32" + 2 MG`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.errors import Invalid
from bot.lexicon.words import ENGLISH
from bot.rules.fow.forces import Armour, Car, Mount, Status, Team, TeamType, Trait
from bot.rules.fow.input.grammar.seats import ANY_VEHICLE
from bot.rules.fow.input.grammar.writing import write_weapon
from bot.rules.fow.input.words.fields import (
    ARMED_EXAMPLE,
    EXAMPLE,
    MAX_NAME,
    TEAM_FLAGS,
    TRAIN_EXAMPLE,
    Limits,
    add_once,
    quoted,
    read_figure,
    read_name,
)
from bot.rules.fow.input.words.meanings import Meaning, Name, Shape, Small, Token, Word
from bot.rules.fow.input.words.nouns import ON_FOOT, VEHICLES, as_typed, type_word
from bot.rules.fow.input.words.rules import role_named, with_named_notes, with_note
from bot.rules.fow.input.words.tokens import VOCABULARY
from bot.rules.fow.input.words.weapons import MACHINE_GUNS, PLACING, TRAIN_MG_ROF, WEAPON_WORDS, read_weapons
from bot.rules.fow.special_rules import Note, Role
from bot.text import t

MAX_ARMOUR = 30
MAX_LENGTH = 24
PANZERFAUST_TANK_ASSAULT = 6  # FOW-A43

_FIGURES: dict[Meaning, Limits] = {
    Word.TANK_ASSAULT: Limits("tank_assault", 1, 12),
    Word.MOUNTED_ASSAULT: Limits("mounted_assault", 1, 6),
    Word.BATTERY: Limits("battery", 1, 40),
}
_ARMOURED: dict[Meaning, bool] = {Word.ARMOURED: True, Shape.SOME_ARMOUR: True, Word.UNARMOURED: False}
_ONLY_FOR: dict[Meaning, tuple[TeamType, ...]] = {
    **dict.fromkeys((Shape.ARMOUR, Word.MOUNTED_ASSAULT, Word.FIRED_AA, Word.AS_MG), VEHICLES),
    **dict.fromkeys((*_ARMOURED, *MACHINE_GUNS), VEHICLES),
    **dict.fromkeys((Status.BAILED, Status.BOGGED, Trait.OPEN_TOPPED, Trait.SHIELDED_PORTEE), VEHICLES),
    **dict.fromkeys((Trait.OVERLOADED, Trait.WIDE_TRACKS, Trait.PROTECTED_AMMO, Trait.SCHURZEN), VEHICLES),
    **dict.fromkeys((Word.ABOARD, Word.RIDING), ON_FOOT),
    **dict.fromkeys((Trait.ESCORTS, Word.LONG, Word.BATTERY, *PLACING), (TeamType.TANK,)),
    **dict.fromkeys((Trait.MAN_PACKED, Trait.IMMOBILE), (TeamType.GUN,)),
    Trait.GUN_SHIELD: (TeamType.GUN, *VEHICLES),
}
_TELL_THE_TYPE = (Shape.ARMOUR, Status.BAILED, Status.BOGGED)
"""If one of these does not suit the teams, something is amiss. Any other misfit is only not applied."""
_SAID_ALREADY = (
    Word.TEAM,
    Status.WORKING,
    Word.RALLIED,
    Word.DISMOUNTS,
    Small.ALL,
    Small.AMONG_THEM,
    Small.VAGUE,
)


def suits(meaning: Meaning, team_type: TeamType) -> bool:
    return team_type in _ONLY_FOR.get(meaning, TeamType)


def read_team(
    team_type: TeamType, naming: Sequence[Token], details: Sequence[Token], text: str, *, with_train: bool
) -> tuple[Team, list[Token]]:
    """Also the words that were not applied. A passenger's `aboard` is a team's number, or `ANY_VEHICLE`."""
    said = type_word(naming)
    car = said.meaning if said and isinstance(said.meaning, Car) else None
    fields: dict[str, Any] = {}
    arms: list[Token] = []
    left: list[Token] = []
    for word in details:
        if not _suited(word, team_type, car):
            left.append(word)
        elif _is_of_a_weapon(word) or (car and word.meaning in PLACING):
            arms.append(word)
        elif with_train and word.meaning in (Mount.FRONT, Mount.REAR):
            add_once(fields, {"coupled": str(word.meaning)}, word)
        elif given := team_fields(word):
            add_once(fields, given, word)
        elif not _is_taken_elsewhere(word):
            left.append(word)
    flame = next((word for word in naming if word.rule is Note.FLAME_THROWER), None)
    armament = read_weapons(arms, mortar=any(word.meaning is Word.MORTAR for word in naming), flame=flame)
    every = [*naming, *details]
    team = Team(
        type=team_type,
        car=car,
        weapons=tuple(
            each.but(rof=TRAIN_MG_ROF) if car and each.vehicle_mg else each for each in armament.weapons
        ),
        unfinished_weapons=tuple(map(write_weapon, armament.unfinished)),
        traits=tuple(
            trait
            for trait in Trait
            if suits(trait, team_type) and any(word.meaning is trait for word in every)
        ),
        **{"model": _model(naming, text, armed=bool(armament.weapons))}
        | _implied(team_type, every, fields)
        | fields,
    )
    if (
        team_type is TeamType.INFANTRY
        and "tank_assault" not in fields
        and any(map(_may_be_tank_assault, armament.not_applied + left))
    ):
        team = team.but(tank_assault_known=False)
    partial = (word for word in details if word.meaning is Shape.SOME_ARMOUR and word not in left)
    team = with_named_notes(team.but(role=role_named(team.model, every)), every)
    for word in armament.not_applied:  # `ROF2 AT10 FP3 + 2 MG, stabiliser`
        if isinstance(word.rule, Note) and (noted := with_note([team], word.rule)):
            (team,) = noted
        else:
            left.append(word)
    return _tidied(team), [*left, *partial]


def _is_of_a_weapon(word: Token) -> bool:
    if isinstance(word.rule, Role):
        return word.meaning is Shape.WEAPON_NAME
    is_a_note = isinstance(word.rule, Note) and word.meaning is not Name.PANZERFAUST
    return is_a_note or word.meaning in WEAPON_WORDS or word.is_count


def _is_taken_elsewhere(word: Token) -> bool:
    is_a_rule = isinstance(word.meaning, Trait) or isinstance(word.rule, Role)
    return is_a_rule or word.meaning in (*_SAID_ALREADY, Name.PANZERFAUST)


def _may_be_tank_assault(word: Token) -> bool:
    """A stray figure beside infantry is most often that, under a name that is not known."""
    return word.text in ("3", "4", "5", "6")


def _suited(word: Token, team_type: TeamType, car: Car | None) -> bool:
    if word.meaning in _TELL_THE_TYPE and not suits(word.meaning, team_type):
        raise Invalid(t("{word} does not suit that type of team.", word=quoted([word])), [ARMED_EXAMPLE])
    if word.meaning is Word.BATTERY and car and car is not Car.ARTILLERY:
        raise Invalid(t("Only an artillery car belongs to a battery."), [TRAIN_EXAMPLE])
    lacks_its_figure = word.meaning in (Word.BATTERY, Word.MOUNTED_ASSAULT, Word.LONG) and not (
        any(map(str.isdigit, word.text))
    )
    return (
        suits(word.meaning, team_type)
        and not lacks_its_figure
        and (car is not None or word.meaning is not Word.BATTERY)
    )


def _implied(team_type: TeamType, words: Sequence[Token], typed: dict[str, Any]) -> dict[str, Any]:
    """What the names tell, which is chiefly that a figure is missing."""
    meanings = {word.meaning for word in words}
    if team_type in VEHICLES:
        is_armoured = (
            not meanings.isdisjoint((Name.TANK, Name.HALF_TRACK, Name.VEHICLE))
            and Name.SOFT_TRANSPORT not in meanings
        )
        return {"armoured": True} if is_armoured and not type_word(words) else {}
    if team_type is not TeamType.INFANTRY or "tank_assault" in typed:
        return {}
    if Name.PANZERFAUST in meanings:
        return {"tank_assault": PANZERFAUST_TANK_ASSAULT}
    return {"tank_assault_known": meanings.isdisjoint((Name.TANK_HUNTER, Trait.PIONEER))}


def _tidied(team: Team) -> Team:
    """Figures outrank the word `armoured`, and a transport is unarmoured without saying so."""
    is_plain = team.type is TeamType.TRANSPORT and team.armoured is False and not team.model
    return team.but(armoured=None) if team.armour or is_plain else team


def _model(naming: Sequence[Token], text: str, *, armed: bool) -> str:
    said = type_word(naming)
    plain = (Word.TEAM, Trait.PIONEER, *([Word.MORTAR] if said and armed else []))
    words = [word for word in naming if word is not said and word.meaning not in plain]
    if said and words and words[0].text.isdigit() and said.start < words[0].start:
        words.insert(0, said)  # Panzer 4
    if words and not said:
        words[-1] = _singular(words[-1])
    return as_typed(words, text).replace('"', "''")[:MAX_NAME].strip()


def _singular(word: Token) -> Token:
    one = word.text.removesuffix("s")
    is_listed = word.language == ENGLISH and one[-1:].isalpha() and VOCABULARY.meaning(one) == word.meaning
    return (
        replace(word, text=one)
        if (is_listed and not one.endswith("e")) or (one.endswith("le") and is_listed)
        else word
    )


def team_fields(word: Token) -> dict[str, Any]:
    meaning = word.meaning
    if meaning in TEAM_FLAGS:
        return {TEAM_FLAGS[meaning]: True}
    if meaning is Word.TANK_ASSAULT and not word.numbers:
        return {"tank_assault_known": False}
    if meaning in _FIGURES:
        return {_FIGURES[meaning].field: read_figure(word, _FIGURES[meaning])}
    if meaning in (Word.ABOARD, Word.RIDING):
        return {"aboard": str(*word.numbers) or ANY_VEHICLE, "riding": meaning is Word.RIDING}
    if meaning is Word.LONG:
        if not 0 < word.inches <= MAX_LENGTH:
            cause = t("A length needs its unit, and is {most} inches at most.", most=MAX_LENGTH)
            raise Invalid(cause, ['6" long', "15 cm long"])
        return {"length": word.inches}
    if meaning is Shape.ARMOUR:
        return {"armour": read_armour(word)}
    if meaning in _ARMOURED:
        return {"armoured": _ARMOURED[meaning]}
    return {"model": read_name(word.text[1:-1])} if meaning is Shape.MODEL else {}


def read_armour(word: Token) -> Armour:
    if max(word.numbers) > MAX_ARMOUR:
        raise Invalid(t("{word}: armour is {most} at most.", word=quoted([word]), most=MAX_ARMOUR), [EXAMPLE])
    front, side, top = word.numbers
    return Armour(front=front, side=side, top=top)
