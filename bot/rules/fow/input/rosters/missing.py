"""The ratings and figures that a platoon lacks. Each is asked for when a command first needs it."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bot.errors import Invalid
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.questions import Choice, Typed
from bot.rules.fow.forces import Motivation, Platoon, Skill, Team, TeamType, Trait
from bot.rules.fow.input.cards.missing import filled_card
from bot.rules.fow.input.grammar.platoon import UNTYPED
from bot.rules.fow.input.grammar.teams import read_armour, read_team
from bot.rules.fow.input.grammar.writing import write_team
from bot.rules.fow.input.questions import Fact, Inquiry
from bot.rules.fow.input.questions import Need as Need
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.input.words.meanings import Name, Shape, Word
from bot.rules.fow.input.words.tokens import spelling, tokens
from bot.rules.fow.team_names import MOTIVATIONS, SKILLS
from bot.text import Words, t

_PIONEERS_TANK_ASSAULT = (3, 4)  # FOW-A43
_ANY_TANK_ASSAULT = (2, 3, 4, 5, 6)
_LABEL_ROOM = 24
_SHOTS = Phrasebook("fow-orders.shots")


RATINGS = Need.MOTIVATION | Need.SKILL
TO_BE_KEPT = RATINGS | Need.ARMOUR | Need.TANK_ASSAULT
"""Its owner knows these best, so they are asked when a platoon is saved or deployed."""


def to_fire(fire: str) -> Need:
    """What a shooting platoon needs, given the `fire` option. Its ratings do not bear on its shots."""
    has_figures = any(
        word.meaning in (Word.ROF, Word.ANTI_TANK, Word.FIREPOWER) for word in tokens(fire[:MAX_LINE])
    )
    gives_dice = has_figures or any(_SHOTS.scan(plain(fire)))
    return Need.ABLE_TO_FIRE if gives_dice else Need.ABLE_TO_FIRE | Need.WEAPONS


def filled(platoon: Platoon, needs: Need, inquiry: Inquiry) -> Platoon:
    """With every answer that `inquiry` has for it. What it needs and still lacks is left open there."""
    if platoon.rules.has_cards:
        return filled_card(platoon, needs, inquiry)
    who: Words = platoon.name or ", ".join(_in_brief(platoon))[:_LABEL_ROOM].rstrip(", ")
    platoon = rated(platoon, who, needs, inquiry)
    alike: dict[str, list[Team]] = {}
    for team in platoon.teams:
        if team.model != UNTYPED and not team.destroyed:
            alike.setdefault(write_team(team), []).append(team)
    kinds = [teams[0] for teams in alike.values()]
    changed: dict[str, Team] = {}
    for written, teams in alike.items():
        who = _who(
            platoon, teams, among_like_names=[_name(each) for each in kinds].count(_name(teams[0])) > 1
        )
        if figures := _figures(teams[0], kinds, f"{platoon.name} {written}", who, needs, inquiry):
            changed |= {team.id: team.but(**figures) for team in teams}
    return platoon.but(teams=tuple(changed.get(team.id, team) for team in platoon.teams))


def rated(platoon: Platoon, who: Words, needs: Need, inquiry: Inquiry) -> Platoon:
    asked: list[tuple[Fact, Need, Words, Any, Callable[[str], object]]] = [
        (Fact.MOTIVATION, Need.MOTIVATION, t("{who}: motivation", who=who), MOTIVATIONS, Motivation),
        (Fact.SKILL, Need.SKILL, t("{who}: skill", who=who), SKILLS, Skill),
    ]
    for fact, need, label, options, rating in asked:
        if fact in platoon.unrated and need in needs:
            answer = inquiry.settle(fact, Choice(platoon.name, label, options))
            if answer:
                still = tuple(each for each in platoon.unrated if each != fact)
                platoon = platoon.but(unrated=still, **{fact.value: rating(answer)})
    return platoon


def _in_brief(platoon: Platoon) -> Iterator[str]:
    return (f"{len(list(run))} {name}" for name, run in itertools.groupby(map(_name, platoon.teams)))


def _name(team: Team) -> str:
    return team.model or spelling(team.car or (Trait.PIONEER if Trait.PIONEER in team.traits else team.type))


def _who(platoon: Platoon, teams: list[Team], *, among_like_names: bool) -> str:
    """Such as `3 Sherman`, or in a game `B1 Sherman`."""
    which = teams[0].id if platoon.deployed or among_like_names else len(teams)
    return f"{which} {_name(teams[0])}"[:_LABEL_ROOM]


def lacks_armour(team: Team, *, can_ask: bool = True) -> bool:
    """A script's `tank` with no armour is unarmoured. A player is asked, as of any half-track."""
    if not team.is_vehicle or team.armour or team.armoured is not None:
        return not team.armour and bool(team.armoured)
    is_half_track = any(word.meaning is Name.HALF_TRACK for word in tokens(team.model))
    return can_ask and (team.type is TeamType.TANK or is_half_track)


def _figures(
    team: Team, kinds: list[Team], key: str, who: Words, needs: Need, inquiry: Inquiry
) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if Need.ARMOUR in needs and lacks_armour(team, can_ask=inquiry.can_ask):
        hint = t("Front, side and top, such as 6/4/1. Or: unarmoured")
        armour = Typed(key, t("{who}: armour", who=who), read_armour_answer, hint)
        changes |= inquiry.settle(Fact.ARMOUR, armour) or {}
    if Need.TANK_ASSAULT in needs and not team.tank_assault_known:
        figures = _PIONEERS_TANK_ASSAULT if Trait.PIONEER in team.traits else _ANY_TANK_ASSAULT
        choice = Choice(key, t("{who}: Tank Assault", who=who), {str(each): each for each in figures})
        if answer := inquiry.settle(Fact.TANK_ASSAULT, choice):
            changes |= {"tank_assault": int(answer), "tank_assault_known": True}
    return changes | _weapons(team, kinds, key, who, needs, inquiry)


def _weapons(
    team: Team, kinds: list[Team], key: str, who: Words, needs: Need, inquiry: Inquiry
) -> dict[str, Any]:
    """Where some teams have weapons, those with none are taken not to fire, and the reply names them."""
    fighting = [each for each in kinds if each.type is not TeamType.TRANSPORT]
    unarmed = (
        team in fighting
        and not team.car
        and not any(not weapon.vehicle_mg or each.is_vehicle for each in kinds for weapon in each.weapons)
    )
    if not (unarmed or team.unfinished_weapons) or not needs & (Need.WEAPONS | Need.WEAPONS_IF_HANDY):
        return {}
    needed = Need.WEAPONS in needs
    question = Typed(
        key,
        t("{who}: weapons", who=who),
        partial(_read_weapons_answer, team),
        t('Range, ROF, AT and FP, such as 32" 2 10 3+, 2 MG')
        if team.is_vehicle
        else t('Range, ROF, AT and FP, such as 16" 2 2 6'),
        suggested=" + ".join(team.unfinished_weapons),
        required=needed and len(fighting) == 1,
    )
    return inquiry.settle(Fact.WEAPONS, question, needed=needed) or {}


def read_armour_answer(typed: str) -> dict[str, Any]:
    words = tokens(f"{spelling(Word.ARMOUR)} {typed}" if typed[:1].isdigit() else typed)
    meanings = [word.meaning for word in words]
    if meanings in ([Word.UNARMOURED], [Word.NOT]):
        return {"armoured": False}
    if meanings != [Shape.ARMOUR]:
        raise Invalid(t("Armour is three figures, such as `6/4/1`, or the word `unarmoured`."))
    return {"armour": read_armour(words[0]), "armoured": None}


def _read_weapons_answer(team: Team, typed: str) -> dict[str, Any]:
    """What was offered and not touched, or nothing, leaves the team as it is."""
    if typed in ("", " + ".join(team.unfinished_weapons)):
        return {}
    words = [
        word.meant_as(Shape.CALIBRE) if word.is_type else word
        for word in tokens(typed)
        if word.meaning is not Shape.COMMA
    ]
    armed, _ = read_team(team.type, (), words, typed, with_train=False)
    if armed.unfinished_weapons or not armed.weapons:
        raise Invalid(t("A weapon needs its ROF, AT and FP. One that only bombards needs no ROF."))
    return {"weapons": (*armed.weapons, *team.weapons), "unfinished_weapons": ()}
