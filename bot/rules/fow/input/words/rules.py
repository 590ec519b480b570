"""Which teams and weapons the name of a special rule is said of."""

from collections.abc import Iterable, Sequence

from bot.errors import Invalid
from bot.rules.fow.forces import Team, TeamType, Trait, Weapon
from bot.rules.fow.input.words.fields import EXAMPLE, quoted
from bot.rules.fow.input.words.meanings import Name, Shape, Token, Word
from bot.rules.fow.input.words.tokens import tokens
from bot.rules.fow.input.words.weapons import fits
from bot.rules.fow.special_rules import Note, Role, Rule, Special
from bot.text import t

OF_FOURTH_EDITION: frozenset[Rule | Trait] = frozenset({
    Special.URRAH, Special.SUPPORT,
    Note.BRUTAL, Note.FORWARD_FIRING, Note.SLOW_FIRING, Note.HEAT, Note.SELF_DEFENCE_AA, Note.DEDICATED_AA,
    Note.OVERWORKED, Note.ACCURATE, Note.GUIDED, Note.SECONDARY_WEAPON, Note.SALVO, Note.BOMBS, Note.ROCKETS,
    Trait.BAZOOKA_SKIRTS, Trait.HEAVY_WEAPON, Trait.SCOUT, Trait.CAVALRY, Trait.AIR_OBSERVATION_POST,
})  # fmt: skip
_MOST_TELLING = (
    Role.SECOND_IN_COMMAND,
    Role.COMMISSAR,
    Role.HIGHER_COMMANDER,
    Role.COMPANY_COMMANDER,
    Role.COMMAND,
)
"""Arsenals name a `2iC Command Rifle team`."""
_LEAST_PANZERFAUST_ANTI_TANK = 10
_MOST_FLAME_RANGE = 6


def in_third_edition(words: Iterable[Token]) -> list[Token]:
    """Fourth edition's rules are words like any other, so they are part of a name or are not applied."""
    settled = []
    for word in words:
        if word.meaning is TeamType.AIRCRAFT:
            cause = t("{word}: Umpire does not apply third edition's aircraft rules.", word=quoted([word]))
            raise Invalid(cause, [EXAMPLE])
        is_later = word.meaning in OF_FOURTH_EDITION or word.rule in OF_FOURTH_EDITION
        is_a_name = word.meaning is Shape.WEAPON_NAME
        meaning = word.meaning if is_a_name else Shape.UNKNOWN
        settled.append(Token(meaning, word.text, word.start) if is_later else word)
    return settled


def role_named(model: str, words: Iterable[Token] = ()) -> Role | None:
    """By a team's model, such as `Cmd Rifle`, and the words about it. A platoon's `HQ` team leads it."""
    named = {
        Role.COMMAND if word.rule is Special.HEADQUARTERS and word.meaning is Name.COMMAND else word.rule
        for word in (*(tokens(model) if model else ()), *words)
        if word.meaning is not Shape.WEAPON_NAME
    }
    if Special.HEADQUARTERS in named and any(word.meaning is Name.COMPANY_COMMAND for word in tokens(model)):
        named.add(Role.COMPANY_COMMANDER)
    return next((role for role in _MOST_TELLING if role in named), None)


def noted(team: Team, weapons: Iterable[Weapon], note: Note) -> Team:
    """With the note on each of these that it has."""
    chosen = list(weapons)
    return team.but(
        weapons=tuple(
            each.but(notes=tuple(one for one in Note if one in (*each.notes, note)))
            if each in chosen
            else each
            for each in team.weapons
        )
    )


def weapons_for(teams: Iterable[Team], note: Note) -> list[Weapon]:
    """The different weapons that it could be said of. Beside guns or tanks, those are no infantry's."""
    able = [
        (team, weapon)
        for team in teams
        for weapon in team.weapons
        if not weapon.vehicle_mg and fits(note, weapon.rof, bombards=weapon.bombards)
    ]
    heavy = [weapon for team, weapon in able if team.type is not TeamType.INFANTRY]
    return list(dict.fromkeys(heavy or (weapon for _, weapon in able)))


def with_note(teams: Sequence[Team], note: Note) -> list[Team] | None:
    """None unless just one weapon can be meant. One that only bombards has no other way to fire smoke."""
    weapons = [each for each in weapons_for(teams, note) if _may_be(each, note)]
    if note is Note.SMOKE and not weapons:
        return with_note(teams, Note.SMOKE_BOMBARDMENT)
    return [noted(team, weapons, note) for team in teams] if len(weapons) == 1 else None


def _may_be(weapon: Weapon, note: Note) -> bool:
    """A team's rifles and a tank's gun are not its Panzerfaust or its flame-thrower."""
    if note is Note.PANZERFAUST:
        return weapon.anti_tank >= _LEAST_PANZERFAUST_ANTI_TANK
    if note is Note.FLAME_THROWER:
        return not weapon.anti_tank and (weapon.range or 0) <= _MOST_FLAME_RANGE
    return True


def with_named_notes(team: Team, words: Iterable[Token]) -> Team:
    """A `Panzerfaust SMG team` has a Panzerfaust, and a `flame-thrower team` has nothing else."""
    model = [word for word in tokens(team.model) if word.meaning is not Word.TEAM] if team.model else []
    if team.type is not TeamType.INFANTRY:
        return team
    if [word.rule for word in model] == [Note.FLAME_THROWER] and len(team.weapons) == 1:
        return noted(team, team.weapons, Note.FLAME_THROWER)
    for word in (*model, *words):
        if isinstance(word.rule, Note) and isinstance(word.meaning, Name):
            (team,) = with_note([team], word.rule) or [team]
    return team
