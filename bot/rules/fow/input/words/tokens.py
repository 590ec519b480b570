"""A line cut into words and figures, each with its meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from bot.lexicon.common import NUMBERS
from bot.lexicon.phrasebook import Found, Phrasebook
from bot.lexicon.spelling import plain, unaccented
from bot.lexicon.words import ENGLISH, languages, listed, plural_endings
from bot.rules.fow.forces import MAX_TEAMS, Car, Motivation, Mount, Skill, Status, TeamType, Trait
from bot.rules.fow.input.words.fields import MAX_NAME, is_rating
from bot.rules.fow.input.words.figures import figures_at
from bot.rules.fow.input.words.meanings import Meaning, Name, Shape, Small, Token, Word, has
from bot.rules.fow.input.words.small_words import LEAST_MODEL_NUMBER
from bot.rules.fow.input.words.weapons import WEAPON_FIGURES
from bot.rules.fow.special_rules import Note, Role, Rule, Special

_TEAM_WORDS = (
    *("fow.motivations", "fow.skills", "fow.platoon_states", "fow.types", "fow.cars", "fow.team"),
    *("fow.statuses", "fow.traits", "fow.weapon_facts", "fow-platoons.names"),
)
_RULE_WORDS = ("fow-rules.special_rules", "fow-rules.notes", "fow-rules.roles")
VOCABULARY = Phrasebook(
    *_TEAM_WORDS,
    *("fow.ratings", "fow.armour", "fow.mounts", "fow.team_facts", "fow.weapon_figures", "fow.machine_guns"),
    *("fow.changes", "common.and", "common.all", "common.numbers", "fow-platoons.sentence"),
    *_RULE_WORDS,
)
RULE_WORDS = Phrasebook(*_RULE_WORDS, "fow-rules.fourth_edition")
_KEYS: dict[Rule, str] = {Role.COMMAND: "command team", Note.PANZERFAUST: "panzerfaust weapon"}
"""For the rules whose own values are the keys of names."""
RULES: dict[str, Rule] = {_KEYS.get(each, each.value): each for each in (*Special, *Note, *Role)}
_OFTEN_MISTYPED = Phrasebook(*_TEAM_WORDS)
_NAMES = Phrasebook("fow-platoons.names")
_SHORTEST_STEM, _SHORTEST_HEAD = 3, 5
_AS_A_NAME: dict[Meaning, Meaning] = {
    TeamType.TANK: Name.TANK,
    TeamType.GUN: Name.GUN,
    TeamType.INFANTRY: Name.TROOPS,
    TeamType.TRANSPORT: Name.VEHICLE,
}
_KINDS = (Word, Name, Small, Motivation, Skill, TeamType, Trait, Status, Car, Mount)
MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(RULES, Small.SPECIAL_RULE),
    **{each.value: each for kind in _KINDS for each in kind},
    **{f"{motivation} {skill}": (motivation, skill) for motivation in Motivation for skill in Skill},
}
_NUMBERED = {
    *(Word.TANK_ASSAULT, Word.MOUNTED_ASSAULT, Word.ABOARD, Word.RIDING, Word.BATTERY, Small.IN, Small.ON),
    *(Word.ROF, Word.MOVING_ROF, Word.PINNED_ROF, Word.ANTI_TANK, Word.FIREPOWER, Word.RANGE),
}
_MOST_ANTI_TANK = WEAPON_FIGURES[Word.ANTI_TANK].most
_MAY_PRECEDE_A_COUNT = (Word.ABOARD, Word.RIDING, Word.BATTERY, Small.IN, Small.ON)

_SPACE = re.compile(r"""(?:[^\w\n,;:+&()\[\]{}"|=.-]|_|\.(?!\d)|(?<=\w)-(?=[^\W\d]))*""")
_TIMES = re.compile(r"(?i)[x*] ?(\d{1,9})(?![\w/]|[.,]\d)")
_MARKS: dict[Meaning, re.Pattern[str]] = {
    Shape.NOTE: re.compile(r"\{[^{}]*\}"),
    Shape.MODEL: re.compile(r'"[^"]*"'),
    Shape.WEAPON_NAME: re.compile(r"\[[^\]]*\](?=\s*[\w=:])"),
    Shape.COMMA: re.compile(r"(?m)[,;\n|]|-(?!\d)|^-"),
    Shape.COLON: re.compile("[:=]"),
    Small.PLUS: re.compile("[+&]"),
    Shape.OPEN: re.compile(r"[(\[{]"),
    Shape.CLOSE: re.compile(r"[)\]}]"),
    Small.FILLER: re.compile('"'),
    Shape.COUNT_AFTER: _TIMES,
    Small.VAGUE: re.compile(r"-\d+|\d{1,2} ?- ?\d{1,2}(?![\w/.-])"),
}
_ARGUMENT = re.compile(r"\s*[=:]?\s*(\d{1,4})(?![\d/]|\.\d)")
_COUNT = re.compile(r"(?i)(\d{1,9})(?: ?([x*])(?![a-z]\b|i{2,3}\b))?")
_CHUNK = re.compile(r"[^\s,;:+&()\[\]{}|=?!*`]+?(?=[.\"']*(?:[\s,;:+&()\[\]{}|=?!*`]|$))|\S")
_A_NAME = re.compile(r"[^\W\d_]|\d+-?[^\W\d_]{3}")
_LETTERS = re.compile(r"[^\W\d_]+")
# What goes on a name without a space: `PaK40`, `KV-1e`, `T-34/85`, `Tiger's`.
_TAIL = re.compile(r"(?:[^\W_]|[-/.]\d|'s\b)*")
_PUNCTUATED = re.compile(r"\w{3,12}(?: \w{2,7})? ?[,&] ?\w{3,12}")
_SPACED_NUMBER = re.compile(r" (\d{1,2})$")


@lru_cache(maxsize=None, typed=True)
def spelling(meaning: str) -> str:
    """The one that Umpire writes."""
    key = _KEYS.get(meaning, meaning) if isinstance(meaning, Rule) else meaning
    return (VOCABULARY.phrases(key) or RULE_WORDS.phrases(key))[0]


@lru_cache(maxsize=64)
def tokens(typed: str) -> tuple[Token, ...]:
    """Their places are in `plain(typed)`."""
    return tuple(map(_with_its_rule, _scan(plain(typed), 0)))


def _with_its_rule(word: Token) -> Token:
    may_be_one = word.meaning in (*Name, Small.SPECIAL_RULE, Word.COMMANDER, Shape.WEAPON_NAME)
    named = RULE_WORDS.meaning(word.text) if may_be_one else None
    return replace(word, rule=RULES[named]) if named else word


def _scan(text: str, place: int) -> Iterator[Token]:
    while (place := _past_space(text, place)) < len(text):
        found = (
            _fifty_at(text, place)
            or figures_at(text, place)
            or _marks_at(text, place)
            or _words_at(text, place)
        )
        yield from found
        place = found[-1].end


def _past_space(text: str, place: int) -> int:
    space = _SPACE.match(text, place)
    return space.end() if space else place


def _fifty_at(text: str, place: int) -> list[Token]:
    """The .50 cal looks like a figure. Plain `50` is one."""
    start = place + text.startswith(".", place)
    found = VOCABULARY.at(text, start) if text.startswith("50", start) else None
    is_named = (
        found
        and found.meaning == Word.FIFTY
        and text[place : found.end] != "50"
        and not _tail(text, found.end)
    )
    return [Token(Word.FIFTY, text[place : found.end], place)] if found and is_named else []


def _marks_at(text: str, place: int) -> list[Token]:
    for meaning, form in _MARKS.items():
        if found := form.match(text, place):
            if meaning is Shape.WEAPON_NAME and not _weapon_follows(text, found.end()):
                continue
            return [Token(meaning, found[0], place, tuple(map(int, found.groups())))]
    return []


def _weapon_follows(text: str, place: int) -> bool:
    """Otherwise square brackets are only brackets, as in `[CV] 7 rifles`."""
    place = _past_space(text, place)
    after = figures_at(text, place) or _phrase_at(text, place)
    return bool(after) and isinstance(after[0].meaning, Word | Mount) and after[0].meaning is not Word.TEAM


def _words_at(text: str, place: int) -> list[Token]:
    if found := _punctuated_rule_at(text, place) or _phrase_at(text, place) or _count_at(text, place):
        return found
    chunk = _CHUNK.match(text, place)
    assert chunk
    letters = _LETTERS.match(text, place)
    # `rilfe/MG` is two words, and `Foo-2` is one.
    word = letters[0] if letters and re.match(r"[-/][^\W\d]|$", chunk[0][len(letters[0]) :]) else chunk[0]
    return _compound(word, place) or _declined(word, place) or [_mistyped(word, place)]


def _punctuated_rule_at(text: str, place: int) -> list[Token]:
    """`Carry On, Sergeant` and `Hen & Chicks` are not two things each."""
    found = _PUNCTUATED.match(text, place)
    is_one = found and RULE_WORDS.meaning(found[0]) in (Special.CARRY_ON_SERGEANT, Special.HEN_AND_CHICKS)
    return [Token(Small.SPECIAL_RULE, found[0], place)] if found and is_one else []


def _phrase_at(text: str, place: int) -> list[Token]:
    """A lone capital is a mark or a platoon's letter, as in `Panther A`."""
    for found in VOCABULARY.starting(text, place):
        typed = text[place : found.end]
        if (
            not (len(typed) == 1 and typed.isupper())
            and typed != "50"
            and (word := _word(text, place, found))
        ):
            return [word]
    return []


@cache
def _with_capitals() -> dict[str, str]:
    return {
        phrase: meaning
        for language in languages()
        for meaning, phrase in listed("fow-platoons.capitals", language)
    }


def _word(text: str, place: int, found: Found) -> Token | None:
    typed, tail = text[place : found.end], _tail(text, found.end)
    if found.meaning.isdigit():
        count = Token(Shape.COUNT, typed + tail, place, (int(found.meaning),), language=found.language)
        return count if tail in ("", "'s") else None
    word = Token(MEANINGS[_with_capitals().get(typed, found.meaning)], typed, place, language=found.language)
    if word.meaning in _NUMBERED and (numbered := _with_number(word, text)):
        return numbered
    if isinstance(word.meaning, Name):
        return None if " - " in typed or _ends_in_a_count(word, text) else replace(word, text=typed + tail)
    if word.meaning is Small.IN and text.startswith("/", word.end):  # English w/, and not Polish w.
        return word.meant_as(Small.WITH)
    if word.meaning is Word.PASSENGER_FIRED and text.startswith("-", word.end):  # Passagier-MG
        return replace(word, text=f"{typed}-")
    is_a_count = re.fullmatch(r"x\d+", tail) or (
        is_rating(word) and tail.isdigit() and _is_a_count(text, word.end + len(tail))
    )
    return word if is_a_count or not tail else None  # MG42 is a model, and `CV7 rifles` is not.


def _tail(text: str, place: int) -> str:
    tail = _TAIL.match(text, place)
    return tail[0] if tail else ""


def _with_number(word: Token, text: str) -> Token | None:
    if word.meaning is Word.TANK_ASSAULT and text.startswith("?", word.end):
        return replace(word, text=f"{word.text}?")
    if not (found := _ARGUMENT.match(text, word.end)) or _is_a_measure(text, found):
        return None
    if word.meaning is Word.ANTI_TANK and word.language != ENGLISH and int(found[1]) > _MOST_ANTI_TANK:
        return None  # The calibre in `działa ppanc 37`.
    if word.meaning in _MAY_PRECEDE_A_COUNT and _is_a_count(text, found.end()):
        return None
    plus = "+" if word.meaning is Word.FIREPOWER and text.startswith("+", found.end()) else ""
    return replace(word, text=word.text + found[0] + plus, numbers=(int(found[1]),))


def _is_a_measure(text: str, number: re.Match[str]) -> bool:
    """`AT 57mm` and `at 12"` give no anti-tank, though `FP3 in front` gives a firepower."""
    measured = has(figures_at(text, number.start(1))[:1], Shape.CALIBRE, Word.RANGE)
    return measured and not text.startswith(" in ", number.end())


def _is_a_count(text: str, end_of_number: int) -> bool:
    """`aboard 4 trucks` counts trucks, and `aboard 4` names a team."""
    place = _past_space(text, end_of_number)
    if VOCABULARY.at(text, place):
        return _is_a_noun_at(text, place)
    return bool(_A_NAME.match(text, place)) or has(figures_at(text, place), Shape.CALIBRE)


def _is_a_noun_at(text: str, place: int) -> bool:
    found = VOCABULARY.at(text, place)
    return found is not None and (
        isinstance(MEANINGS.get(found.meaning), Name | TeamType) or found.meaning == Word.TEAM
    )


def _ends_in_a_count(name: Token, text: str) -> bool:
    """`is 2 Shermans` has no IS-2 in it."""
    number = _SPACED_NUMBER.search(name.text)
    after = VOCABULARY.at(text, _past_space(text, name.end))
    return bool(
        number
        and int(number[1]) <= MAX_TEAMS // 2
        and after
        and isinstance(MEANINGS.get(after.meaning), Name)
    )


def _count_at(text: str, place: int) -> list[Token]:
    if not (found := _COUNT.match(text, place)):
        return []
    number, rest = (int(found[1]),), _tail(text, found.end())
    if found[2] and (after := _count_after_a_mark(text, found)):
        return [Token(Shape.NUMBER, found[1], place, number), after]
    if found[2]:
        return [Token(Shape.COUNT, found[0], place, number)]
    if re.match(r"-[a-z]{3}", text[found.end() : found.end() + 4]) and not _is_a_noun_at(
        text, found.end() + 1
    ):
        return []  # 3-ton
    if not rest:
        return [Token(Shape.NUMBER, found[0], place, number)]
    glued = VOCABULARY.at(text, found.end())
    return (
        [Token(Shape.COUNT, found[0], place, number)]
        if glued and glued.end - glued.start > 1 and glued.meaning not in (Small.FILLER, Name.COMMAND)
        else []
    )


def _count_after_a_mark(text: str, mark: re.Match[str]) -> Token | None:
    """The `x` of `PaK 40 x 3` goes with the 3, and that of `2 x 88` or `4 x 6 pdr` with the first number."""
    after = _TIMES.match(text, mark.start(2))
    if not after or not text[: mark.start()].rstrip()[-1:].isalnum():
        return None
    is_a_calibre = has(figures_at(text, after.start(1)), Shape.CALIBRE, Word.RANGE)
    if is_a_calibre or int(after[1]) >= max(int(mark[1]), LEAST_MODEL_NUMBER):
        return None
    return Token(Shape.COUNT_AFTER, after[0], after.start(), (int(after[1]),))


def _compound(word: str, place: int) -> list[Token]:
    """`Gewehrtrupps` is `Gewehr` and `trupps`, and a `Sturmpionier` is a `Pionier`."""
    for cut in range(2, min(len(word), MAX_NAME) - 2):
        last = VOCABULARY.at(word, cut)
        if not last or last.end < len(word) or last.meaning not in MEANINGS:
            continue
        first, head = (
            word[:cut],
            Token(MEANINGS[last.meaning], word[cut:], place + cut, language=last.language),
        )
        known = VOCABULARY.meaning(first) or VOCABULARY.meaning(first.removesuffix("s")) or ""
        if head.meaning in (Word.TEAM, Small.FORMATION) and known in MEANINGS:
            return [replace(head, meaning=MEANINGS[known], text=first, start=place), head]
        if last.language == ENGLISH:
            continue
        if head.meaning in (Word.TEAM, Small.FORMATION):
            return [*(_compound(first, place) or [Token(Shape.UNKNOWN, first, place)]), head]
        if head.is_noun and len(head.text) >= _SHORTEST_HEAD:
            return [replace(head, meaning=_AS_A_NAME.get(head.meaning, head.meaning), text=word, start=place)]
    return []


def _declined(word: str, place: int) -> list[Token]:
    """A name with the plural ending of any language: `Chaffees`, `Pumy`, `Hellcatów`."""
    for language in languages():
        stems = (unaccented(word).removesuffix(ending) for ending in plural_endings(language))
        forms = (
            form for stem in stems if _SHORTEST_STEM <= len(stem) < len(word) for form in (stem, f"{stem}a")
        )
        if name := next(filter(None, map(_NAMES.meaning, forms)), None):
            return [Token(MEANINGS[name], word, place, language=language)]
    return []


def _mistyped(word: str, place: int) -> Token:
    if word.isalpha() and (found := _OFTEN_MISTYPED.mistyped(word)):
        return Token(MEANINGS[found.meaning], word, place, language=found.language, mistyped=True)
    return Token(Shape.UNKNOWN, word, place)


def number_in(typed: str) -> int | None:
    """In digits or in words."""
    digits = NUMBERS.meaning(typed) or plain(typed).strip().lower().strip("x")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else None
