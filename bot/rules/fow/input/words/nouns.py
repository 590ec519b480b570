"""What the nouns of a phrase say that its teams are, and which of its words are their name."""

import itertools
from collections.abc import Sequence

from bot.lexicon.words import ENGLISH
from bot.rules.fow.forces import Car, Mount, TeamType, Trait
from bot.rules.fow.input.words.meanings import Meaning, Name, Shape, Small, Token, Word, has
from bot.rules.fow.input.words.weapons import MACHINE_GUNS, WEAPON_FIGURES

VEHICLES = (TeamType.TANK, TeamType.TRANSPORT)
ON_FOOT = (TeamType.INFANTRY, TeamType.GUN)
COMMAND = (Name.COMMAND, Name.COMPANY_COMMAND)
ANTI_TANK_KIT = (Name.PANZERFAUST, Name.TANK_HUNTER)
_LIGHT_MORTAR_INCHES = 2.4
"""Up to 60 mm, arsenals list some mortars as infantry teams and others as guns."""

_NAMED: dict[Meaning, TeamType] = {
    **dict.fromkeys((Name.INFANTRY, Name.TROOPS, *ANTI_TANK_KIT, Trait.PIONEER), TeamType.INFANTRY),
    **dict.fromkeys((Name.GUN, Word.MORTAR), TeamType.GUN),
    **dict.fromkeys((Name.SOFT_TRANSPORT, Name.HALF_TRACK), TeamType.TRANSPORT),
    Name.TANK: TeamType.TANK,
}
_ADJECTIVES = (Shape.UNKNOWN, Small.DESIGNATOR, Word.ANTI_AIRCRAFT, Word.ANTI_TANK)


def is_naming(word: Token) -> bool:
    """Whether it can be part of what teams are called, as `anti-tank` is and `AT 9` is not."""
    return word.is_noun or (word.meaning in _ADJECTIVES and not word.numbers)


def type_word(words: Sequence[Token]) -> Token | None:
    """The word that is a type itself. In `infantry guns` and `Panzer IV tanks` it is the last."""
    return next((word for word in reversed(words) if word.is_type), None)


def type_named(words: Sequence[Token]) -> TeamType | None:
    """None unless it is certain."""
    possible = types_named(words)
    return possible[0] if len(possible) == 1 else None


def types_named(words: Sequence[Token]) -> tuple[TeamType, ...]:
    """The types that these words allow, the likeliest first."""
    if said := type_word(words):
        return _types_stated(said, words)
    if any(word.meaning in _NAMED and not word.mistyped for word in words):
        words = [word for word in words if not word.mistyped]  # What looked like a slip may be no slip.
    if any(_NAMED.get(word.meaning, TeamType.INFANTRY) is not TeamType.INFANTRY for word in words):
        words = [word for word in words if word.meaning is not Name.TROOPS]  # `airborne howitzers`
    if has(words, Name.TANK):  # Any other name is that of its weapon or its job, which may be to tow.
        return VEHICLES if has(words, Name.SOFT_TRANSPORT) else (TeamType.TANK,)
    named = tuple(dict.fromkeys(_NAMED[word.meaning] for word in words if word.meaning in _NAMED))
    is_armed_transport = TeamType.TRANSPORT in named and len(named) > 1  # A mortar half-track is a tank team.
    if is_armed_transport or (named and has(words[-1:], Name.VEHICLE) and TeamType.TRANSPORT not in named):
        return VEHICLES
    if has(words, Word.MORTAR) and any(0 < word.inches <= _LIGHT_MORTAR_INCHES for word in words):
        return ON_FOOT
    return named or _types_hinted(words)


def _types_stated(said: Token, words: Sequence[Token]) -> tuple[TeamType, ...]:
    """A name before the type only qualifies it, as in `rifle guns`. One after it may contradict it."""
    stated = TeamType.TANK if isinstance(said.meaning, Car) else TeamType(str(said.meaning))
    if stated is TeamType.GUN and has(words, Name.TANK):  # `Sherman 75mm gun`, `Priest guns`
        return (TeamType.TANK,) if has(words, Shape.CALIBRE) else (stated, TeamType.TANK)
    later = [word for word in words if word.start > said.start and word.meaning is not Trait.PIONEER]
    if stated is TeamType.TANK and said.language == ENGLISH:
        return (stated,)
    return tuple(dict.fromkeys([stated, *(_NAMED[word.meaning] for word in later if word.meaning in _NAMED)]))


def _types_hinted(words: Sequence[Token]) -> tuple[TeamType, ...]:
    if has(words, Name.VEHICLE):
        return (*VEHICLES, TeamType.GUN) if has(words, Shape.CALIBRE) else VEHICLES
    if has(words, Shape.CALIBRE):
        return (TeamType.GUN,)
    if has(words, *COMMAND) or (has(words, Word.MG) and has(words, Word.TEAM)):
        return (TeamType.INFANTRY,)
    return (
        ON_FOOT
        if has(words, Name.MACHINE_GUN, *MACHINE_GUNS)
        else (*ON_FOOT, TeamType.TANK, TeamType.TRANSPORT)
    )


def name_and_details(
    words: Sequence[Token], named_so_far: Sequence[Token] = ()
) -> tuple[list[Token], list[Token]]:
    """The words for what the teams are, and those about them."""
    nouns = [word for word in _before_figures(words) if word.is_noun]
    is_vehicle = types_named([*named_so_far, *nouns])[0] in VEHICLES
    if is_vehicle:
        nouns = _before_weapons(nouns)
    last = nouns[-1].start if nouns else -1
    naming = [
        word for word in words if word.start <= last and (is_naming(word) or word.meaning is Word.RANGE)
    ]
    for word in (word for word in words if word.start > last):
        if not _is_a_mark(word, naming):
            break
        naming.append(word)
    details = [word for word in words if word not in naming]
    return naming, as_weapons(details) if is_vehicle else details


def _before_figures(words: Sequence[Token]) -> Sequence[Token]:
    """Up to the first figure that follows a noun."""
    for place, word in enumerate(words):
        is_a_figure = word.meaning in WEAPON_FIGURES and word.numbers and word.meaning is not Word.RANGE
        if (is_a_figure or word.meaning in (Shape.ARMOUR, Shape.WEAPON_NAME, *Mount)) and any(
            each.is_noun for each in words[:place]
        ):
            return words[:place]
    return words


def _before_weapons(nouns: Sequence[Token]) -> list[Token]:
    """`Sherman 75mm gun MG` is named up to the gun, and `MG carrier` or `Sherman gun tank` all through."""
    vehicles = [word.start for word in nouns if set(types_named([word])) <= set(VEHICLES)]
    end = vehicles[-1] if vehicles else nouns[-1].start if nouns else 0
    return list(
        itertools.takewhile(
            lambda word: word.start <= end or word.meaning not in (*MACHINE_GUNS, TeamType.GUN), nouns
        )
    )


def _is_a_mark(word: Token, naming: Sequence[Token]) -> bool:
    """What follows a name and is part of it: `Panther G`, `Panzer III`, `działa ppanc`."""
    if not any(each.is_noun for each in naming):
        return is_naming(word)
    if word.meaning in (Word.ANTI_TANK, Word.ANTI_AIRCRAFT):
        return not word.numbers and naming[-1].language != ENGLISH and naming[-1].is_type
    if word.meaning is not Shape.UNKNOWN:
        return word.meaning is Small.DESIGNATOR
    is_closed = any(each.meaning is Word.TEAM and each.language == ENGLISH for each in naming)
    is_short = len(word.text) <= 3 or any(map(str.isdigit, word.text))
    return not is_closed and (is_short or (naming[-1].is_type and word.text[0].isupper()))


def as_weapons(words: Sequence[Token]) -> list[Token]:
    """Said of a vehicle, `75mm gun` is the name of a weapon and no team."""
    kept = (*MACHINE_GUNS, Word.MORTAR, Word.TEAM, Trait.PIONEER)
    return [
        word.meant_as(Shape.CALIBRE) if word.is_noun and word.meaning not in kept else word for word in words
    ]


def as_typed(words: Sequence[Token], text: str) -> str:
    """With one space between them, unless the line has them joined, as in `Rifle/MG`."""
    written = words[0].text if words else ""
    for before, word in itertools.pairwise(words):
        gap = text[before.end : word.start] if before.end <= word.start else " "
        written += (gap if gap in ("", "-", "/", ".", ". ") else " ") + word.text
    return written
