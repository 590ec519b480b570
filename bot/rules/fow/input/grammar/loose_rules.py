"""Special rules that stand apart from any group of teams: in the heading, or in a saved line's braces."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from bot.lexicon.phrasebook import Phrasebook
from bot.rules.fow.forces import Platoon, Trait
from bot.rules.fow.input.grammar.teams import suits
from bot.rules.fow.input.words.meanings import Name, Shape, Small, Token, Word
from bot.rules.fow.input.words.rules import with_note
from bot.rules.fow.input.words.tokens import tokens
from bot.rules.fow.special_rules import Note, Role, Special

_LEFT_OUT = Phrasebook("fow-rules.not_applied")
_TRAITS = (Trait.SCHURZEN, Trait.IMMOBILE)
_COMPANY = (Role.COMPANY_COMMANDER, Role.SECOND_IN_COMMAND, Role.HIGHER_COMMANDER)


def with_special(platoon: Platoon, special: Special) -> Platoon:
    return platoon.but(special=tuple(each for each in Special if each in (*platoon.special, special)))


def with_headquarters(
    platoon: Platoon, title: Sequence[Token], left: Sequence[Token]
) -> tuple[Platoon, list[Token]]:
    """By its title, its name or its teams. With a command team, `HQ` may be only a part of a platoon."""
    roles = {team.role for team in platoon.teams}
    called = [word for word in (*title, *tokens(platoon.name)) if word.rule is Special.HEADQUARTERS]
    is_called = bool(called) and (Role.COMMAND not in roles or not roles.isdisjoint(_COMPANY))
    if not (is_called or roles <= set(_COMPANY)):
        return platoon, list(left)
    return with_special(platoon, Special.HEADQUARTERS), [word for word in left if word not in called]


def with_loose_rules(platoon: Platoon, words: Iterable[Token]) -> tuple[Platoon, list[Token]]:
    """Each rule is applied where only one reading is possible. Also the words that are left."""
    left = []
    for word in chain.from_iterable(map(_unbraced, words)):
        if ruled := _with_rule(platoon, word):
            platoon = ruled
        else:
            left.append(word)
    return platoon, left


def _unbraced(word: Token) -> Sequence[Token]:
    """Only braces that hold nothing but rules are opened, since `{no smoke}` gives none."""
    inside = tokens(word.text[1:-1]) if word.meaning is Shape.NOTE else ()
    if inside and all(each.rule or each.meaning in (*_TRAITS, Word.SOVIET) for each in inside):
        return [replace(each, start=word.start + 1 + each.start) for each in inside]
    return [word]


def _with_rule(platoon: Platoon, word: Token) -> Platoon | None:
    if word.meaning is Word.SOVIET:
        return platoon.but(soviet=True)
    if isinstance(word.rule, Special) and not isinstance(word.meaning, Name):
        return with_special(platoon, word.rule)
    if isinstance(word.rule, Note) and (teams := with_note(platoon.teams, word.rule)):
        return platoon.but(teams=tuple(teams))
    return _with_trait(platoon, Trait(str(word.meaning))) if word.meaning in _TRAITS else None


def _with_trait(platoon: Platoon, trait: Trait) -> Platoon | None:
    suited = [team for team in platoon.teams if suits(trait, team.type)]
    sorts = {(team.type, team.armour, team.weapons) for team in suited}
    if len(sorts) != 1 or len({team.model for team in suited if not team.role}) > 1:
        return None
    teams = (
        team.but(traits=tuple(each for each in Trait if each in (*team.traits, trait)))
        if team in suited
        else team
        for team in platoon.teams
    )
    return platoon.but(teams=tuple(teams))


def left_out_rules(naming: Iterable[Token]) -> Iterator[Token]:
    """The names that are also those of rules which Umpire does not apply (FOW-S62)."""
    return (word.meant_as(Small.SPECIAL_RULE) for word in naming if word.text in _LEFT_OUT)
