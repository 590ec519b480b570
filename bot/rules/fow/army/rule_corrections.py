"""Corrections that give a special rule or take it away, such as `A Stormtroopers` or `B2 not commissar`."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.questions import Choice, ask
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Team, Trait, Weapon
from bot.rules.fow.input.grammar.loose_rules import with_special
from bot.rules.fow.input.grammar.writing import write_weapon
from bot.rules.fow.input.words.fields import quoted
from bot.rules.fow.input.words.meanings import Token
from bot.rules.fow.input.words.rules import OF_FOURTH_EDITION, noted, weapons_for, with_note
from bot.rules.fow.special_rules import Note, Role, Rule, Special
from bot.text import Words, t


def require_in_edition(word: Token, rule: Rule | Trait, platoons: Sequence[Platoon]) -> None:
    if rule in OF_FOURTH_EDITION and not all(platoon.rules.has_cards for platoon in platoons):
        raise Illegal(t("{word} is a rule of fourth edition.", word=quoted([word])))


def give(combat: Combat, word: Token, platoons: Sequence[Platoon], teams: Sequence[Team]) -> None:
    assert word.rule
    require_in_edition(word, word.rule, platoons)
    match word.rule:
        case Special():
            for platoon in platoons:
                combat.change_platoon(platoon.letter, special=with_special(platoon, word.rule).special)
        case Role():
            _appoint(combat, word, word.rule, teams)
        case Note():
            for team in with_note(teams, word.rule) or _asked(combat, word, word.rule, teams):
                combat.change(team.id, weapons=team.weapons)


def take_away(combat: Combat, rule: Rule, platoons: Sequence[Platoon], teams: Sequence[Team]) -> None:
    for platoon in platoons:
        combat.change_platoon(platoon.letter, special=tuple(each for each in platoon.special if each != rule))
    for team in teams:
        weapons = (
            each.but(notes=tuple(note for note in each.notes if note != rule)) for each in team.weapons
        )
        combat.change(team.id, weapons=tuple(weapons), role=None if team.role is rule else team.role)


def _appoint(combat: Combat, word: Token, role: Role, teams: Sequence[Team]) -> None:
    """Whoever had the post in that platoon gives it up."""
    if len(teams) != 1:
        example = f"{teams[0].id if teams else 'A1'} {word.text}"
        raise Invalid(t("{word}: name one team by its letter and number.", word=quoted([word])), [example])
    for team in combat.platoon_of(teams[0].id).teams:
        if team.role is role and role is not Role.COMMISSAR:
            combat.change(team.id, role=None)
    combat.change(teams[0].id, role=role)


def _asked(combat: Combat, word: Token, note: Note, teams: Sequence[Team]) -> list[Team]:
    weapons: dict[str, Weapon] = {str(place): each for place, each in enumerate(weapons_for(teams, note))}
    if not weapons:
        raise Illegal(t("{word} suits none of their weapons.", word=quoted([word])), ["/fow army"])
    options: dict[str, Words] = {key: write_weapon(dict(weapon)) for key, weapon in weapons.items()}
    label = t("{word}: which weapon?", word=word.text)
    chosen = weapons[ask(combat.context.answers, label, Choice(f"{note} {teams[0].id}", label, options))]
    return [noted(team, [chosen], note) for team in teams]
