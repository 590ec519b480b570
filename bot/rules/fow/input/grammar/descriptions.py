"""Whether a phrase says more about the group before it, or counts teams of its own."""

import itertools

from bot.rules.fow.forces import MAX_TEAMS, Mount, Status, TeamType, Trait
from bot.rules.fow.input.grammar.group import Group, Tie
from bot.rules.fow.input.grammar.phrases import Phrase
from bot.rules.fow.input.words.meanings import JOINS, Name, Shape, Small, Word, has
from bot.rules.fow.input.words.nouns import (
    ANTI_TANK_KIT,
    COMMAND,
    as_weapons,
    name_and_details,
    type_named,
    type_word,
    types_named,
)
from bot.rules.fow.input.words.weapons import MACHINE_GUNS
from bot.rules.fow.special_rules import Note, Role

_BESIDE_A_COUNT = (Word.TEAM, Shape.NOTE, Small.SPECIAL_RULE, Small.VAGUE, Small.AMONG_THEM)


def describes(phrase: Phrase, group: Group) -> bool:
    if _is_armament(phrase, group) or _is_its_role(phrase, group):
        return True
    if phrase.count:
        return _is_its_count(phrase, group) or _is_its_kit(phrase, group) or _is_a_stray(phrase, group)
    return _renames(phrase, group) if phrase.nouns else not singles_out(phrase, group)


def _is_its_role(phrase: Phrase, group: Group) -> bool:
    """`1 Sherman (2iC)`."""
    is_a_role = all(isinstance(word.rule, Role) for word in phrase.words)
    return is_a_role and not phrase.count and phrase.follows(Shape.OPEN) and group.count == 1


def singles_out(phrase: Phrase, group: Group) -> bool:
    """In `3 Shermans, the foremost bailed`, a word that is not understood may say which are bailed."""
    before = itertools.takewhile(lambda word: not isinstance(word.meaning, Status), phrase.words)
    return (
        bool(phrase.links)
        and (group.count or 1) > 1
        and phrase.has(*Status)
        and not phrase.has(Small.ALL)
        and has(before, Shape.UNKNOWN, Small.VAGUE)
    )


def add_to(group: Group, phrase: Phrase) -> None:
    if _is_armament(phrase, group):
        # A comma parts two weapons, which settles whose mount is whose.
        parting = [
            link.meant_as(Small.PLUS) for link in phrase.links if link.meaning in (Shape.COMMA, Small.PLUS)
        ]
        counts_them = _is_its_count_after_all(phrase, group)
        group.details += [*parting, *as_weapons(phrase.words if counts_them else phrase.all_words)]
        group.count = phrase.number if counts_them else group.count
        return
    if _is_its_count(phrase, group):
        group.count = phrase.number
    elif phrase.count and not phrase.words:
        group.details.append(phrase.count.meant_as(Small.SPECIAL_RULE))
    if (
        not group.nouns
        and not group.has_a_model
        and phrase.follows(Small.WITH)
        and phrase.has(*ANTI_TANK_KIT)
    ):
        group.tie = Tie.EITHER if group.naming else Tie.AMONG  # `7 rifle teams, one with a Panzerfaust`
    group.vague |= phrase.vague and (phrase.count is not None or len(phrase.words) < 3)
    naming, details = name_and_details(phrase.words, group.naming) if phrase.nouns else ([], phrase.words)
    group.naming += naming
    group.details += [*(link for link in phrase.links if link.meaning is Small.PLUS), *details]


def _is_its_count(phrase: Phrase, group: Group) -> bool:
    """`Shermans (5)`, `rifles: 7 teams` and `Tiger, 9/8/2, x2`."""
    if not phrase.count or group.count is not None or phrase.follows(*JOINS):
        return False
    is_bare = all(word.meaning in _BESIDE_A_COUNT for word in phrase.words)
    return is_bare or (phrase.count.meaning is Shape.COUNT_AFTER and not phrase.nouns)


def _is_its_count_after_all(phrase: Phrase, group: Group) -> bool:
    """An `x4` that follows a vehicle's last gun counts the vehicles, if nothing else has."""
    is_last = phrase.count is not None and phrase.count.meaning is Shape.COUNT_AFTER
    return is_last and group.count is None and not group.is_car and phrase.has(Shape.CALIBRE)


def _is_a_stray(phrase: Phrase, group: Group) -> bool:
    """A bare number that is too large to count teams, or that belongs to a doubt, as in `lost 2`."""
    return not phrase.words and (group.vague or (phrase.number or 0) > MAX_TEAMS)


def _is_its_kit(phrase: Phrase, group: Group) -> bool:
    """`a command team with a Panzerfaust`, and `7 rifle teams, a Panzerfaust each`."""
    is_kit = phrase.has(*ANTI_TANK_KIT) and not phrase.has(Word.TEAM) and not group.is_vehicle
    has_one_owner = phrase.follows(Small.WITH) and (group.count or 1) == 1
    return is_kit and (phrase.has(Small.ALL) or (has_one_owner and phrase.number == 1))


def _is_armament(phrase: Phrase, group: Group) -> bool:
    """`2 MG`, `75mm gun` and `with a flame-thrower` are a vehicle's weapons."""
    nouns = [word for word in phrase.nouns if word.meaning is not Name.VEHICLE]  # The M3 of `M3 75mm gun`.
    if not (group.is_vehicle and nouns) or phrase.has(Word.TEAM):
        return False
    if all(word.meaning in MACHINE_GUNS for word in nouns):
        return True
    if not phrase.count and nouns[0].rule is Note.FLAME_THROWER and phrase.has(Word.FIREPOWER):
        return True
    is_gun = type_named(nouns) is TeamType.GUN or has(nouns, Name.MACHINE_GUN)
    if phrase.follows(Small.WITH):
        return is_gun or (type_named(nouns) is TeamType.INFANTRY and not (phrase.count or group.is_car))
    if not is_gun or type_named(group.naming) is TeamType.TRANSPORT:
        return False
    # A bare `gun` after a comma is a team of one.
    is_described = phrase.has(Shape.CALIBRE, Name.GUN, Shape.UNKNOWN, *Mount) or not phrase.links
    return is_described and (not phrase.count or group.is_car or _is_its_count_after_all(phrase, group))


def _renames(phrase: Phrase, group: Group) -> bool:
    """`3 tanks (Shermans)`, `7 teams, rifle/MG` and `6 rifle teams with Panzerfausts`."""
    theirs = type_named(group.naming)
    agrees = theirs is None or theirs in types_named(phrase.nouns)
    runs_on = all(link.meaning is Shape.CLOSE for link in phrase.links)
    if not group.has_a_model and not group.nouns:
        return True
    if runs_on or phrase.follows(Shape.OPEN, Shape.COLON) or phrase.has(Small.ALL):
        return agrees and not (phrase.has(*COMMAND) and (group.count or 1) > 1)
    if not agrees or phrase.has(*COMMAND) or phrase.follows(*JOINS, Small.INCLUDING):
        return False
    if phrase.follows(Small.WITH):
        is_one_more = phrase.has(Word.TEAM, Name.INFANTRY, *ANTI_TANK_KIT) and not phrase.nouns[-1].is_plural
        return not is_one_more or ((group.count or 1) == 1 and not phrase.has(Word.TEAM))
    return _completes(phrase, group)


def _completes(phrase: Phrase, group: Group) -> bool:
    """Of `3 tanks, Sherman` or `3 Shermans, medium tanks`, one has the type and one the model."""
    nouns = [word for word in phrase.nouns if word.meaning is not Word.TEAM]
    if (
        len(nouns) == 1
        and nouns[0].meaning in (Shape.CALIBRE, Word.MORTAR, Trait.PIONEER)
        and not nouns[0].is_plural
    ):
        return bool(type_word(group.naming)) or nouns[0].meaning is Shape.CALIBRE
    if phrase.has(*ANTI_TANK_KIT) and nouns[-1].is_plural and not phrase.has(Word.TEAM):
        return phrase.has(Name.PANZERFAUST, Word.TANK_ASSAULT)  # `7 rifle teams, Panzerfausts`
    if group.count is None or phrase.has(*Status) or (type_word(group.naming) and type_word(nouns)):
        return False
    is_plain_model = phrase.has(
        Name.TANK, Name.GUN, Name.HALF_TRACK, Name.SOFT_TRANSPORT, Name.TROOPS
    ) and not phrase.has(Word.TEAM)
    return all(word.is_type for word in nouns) or (is_plain_model and not group.has_a_model)
