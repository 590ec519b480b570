"""The words of a correction, such as `A2 destroyed, Pancerny 2 rallied`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from bot.frozen import frozen
from bot.lexicon.names import Fit, best, pick
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.lexicon.words import ENGLISH
from bot.questions import Answers
from bot.rules.fow.cards import Rating
from bot.rules.fow.forces import Platoon, Status, Trait
from bot.rules.fow.input.cards.tokens import leading_ratings
from bot.rules.fow.input.team_ids import TEAM_RUN, ids_in
from bot.rules.fow.input.words.fields import platoon_fields
from bot.rules.fow.input.words.meanings import CONNECTIVES, Meaning, Shape, Small, Token, Word, has
from bot.rules.fow.input.words.tokens import RULE_WORDS, RULES, tokens

_PASSED_OVER = (*CONNECTIVES, Word.TEAM, Small.FORMATION)
_AS_A_VERB: dict[Meaning, Meaning] = {Small.IN: Word.ABOARD, Small.ON: Word.RIDING}
_VERBS = Phrasebook("fow-orders.corrections")
_WORD = re.compile(r"[^\s,;:]+")
_MOST_WORDS_IN_A_NAME = 8


@frozen
class Named:
    """A platoon, or some teams."""

    text: str
    letter: str
    teams: tuple[str, ...] = ()


@frozen
class Rated:
    """New scores for a card, such as `Rally 3+`."""

    text: str
    scores: Mapping[Rating, int | None]


def correction_words(
    typed: str, platoons: Sequence[Platoon], answers: Answers
) -> Iterator[Token | Named | Rated]:
    """`platoons` has the caller's own first."""
    text, found = plain(typed), None
    part: list[Token | Named] = []
    while words := tokens(text):
        word, rest = words[0], text[words[0].start :]
        if platoons and platoons[0].rules.has_cards and (rated := leading_ratings(rest)):
            yield from (*_names_first(part), Rated(rated.text, rated.value))
            part, text = [], rest[len(rated.text) :]
            continue
        if (rule := RULE_WORDS.at(text, word.start)) and rule.end >= word.end and not platoon_fields(word):
            word = Token(
                Small.SPECIAL_RULE, text[word.start : rule.end], word.start, rule=RULES[rule.meaning]
            )
        if verb := _VERBS.meaning(word.text):
            word = word.meant_as(Word.RALLIED if verb == Word.RALLIED else Status(verb))
        # In `A HMG destroyed` the HMG is one of A's, and not the platoon called HMG Platoon.
        found = (
            _teams(rest)
            or (None if found and word.rule else _whole_name(rest, word, platoons))
            or (None if found or verb or (word.rule and part) else _part_of_a_name(words, platoons, answers))
        )
        if found:
            part.append(found)
        elif word.meaning is Shape.COMMA:
            yield from _names_first(part)
            part = []
        elif word.meaning not in _PASSED_OVER:
            part.append(word.meant_as(_AS_A_VERB.get(word.meaning, word.meaning)))
        text = rest[len(found.text if found else word.text) :]
    yield from _names_first(part)


def _names_first(part: list[Token | Named]) -> list[Token | Named]:
    """`destroy A2` is `A2 destroyed`. In `aboard B1` the name is the vehicle's."""
    changes = [word for word in part if isinstance(word, Token)]
    if part[: len(changes)] != changes or has(changes, Word.ABOARD, Word.RIDING, Word.SWAP):
        return part
    return [*part[len(changes) :], *changes]


def _teams(text: str) -> Named | None:
    run = TEAM_RUN.match(text)
    if run is None or _is_a_change(tokens(run[0])[0]):
        return None
    return Named(run[0], run[1].upper(), tuple(ids_in(run)))


def _is_a_change(word: Token) -> bool:
    says_something = isinstance(word.meaning, Word | Status | Trait) or bool(platoon_fields(word))
    return (
        says_something
        and not word.mistyped
        and (word.language == ENGLISH or bool(word.numbers))
        and word.meaning not in (Word.TEAM, Word.MORTAR, Word.MG)
    )


def _whole_name(text: str, first: Token, platoons: Sequence[Platoon]) -> Named | None:
    """A platoon may be called `Pinned men`, but `pinned` is a change and Polish `w` is no letter."""
    ends = [word.end() for word in _WORD.finditer(text)][:_MOST_WORDS_IN_A_NAME]
    for end in reversed(ends):
        name = text[:end]
        is_a_word = _is_a_change(first) or (len(name) == 1 and first.language != ENGLISH)
        closeness, found = best(name, platoons, names=lambda platoon: (platoon.letter, platoon.name))
        if (
            closeness <= Fit.WHOLE
            and not (end <= len(first.text) and is_a_word)
            and name[-1].isalnum() | (closeness is Fit.EXACT)
        ):
            return Named(name, found[0].letter)
    return None


def _part_of_a_name(words: Sequence[Token], platoons: Sequence[Platoon], answers: Answers) -> Named | None:
    word = words[0]
    if not (word.is_noun or word.meaning is Shape.UNKNOWN) or word.meaning in (Word.TEAM, Trait.PIONEER):
        return None
    own = [platoon for platoon in platoons if platoon.side == platoons[0].side]
    found = pick(
        word.text, own, platoons, answers=answers, names=lambda platoon: platoon.name, sure=Fit.WORDS
    )
    return Named(word.text, found.letter) if found else None
