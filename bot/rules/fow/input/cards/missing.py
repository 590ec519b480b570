"""What a card lacks. Each rating is asked for when a command first needs it, and none is guessed."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from bot.errors import Invalid
from bot.questions import Choice, Typed
from bot.rules.fow.cards import Card, Rating, base_of
from bot.rules.fow.forces import Armour, Platoon, Team, TeamType
from bot.rules.fow.input.cards.reading import MAX_ARMOUR, outline
from bot.rules.fow.input.cards.tokens import FACINGS, GRADES, RATINGS
from bot.rules.fow.input.cards.weapons import WEAPON_EXAMPLE, armed
from bot.rules.fow.input.cards.writing import write_score, write_team
from bot.rules.fow.input.grammar.platoon import UNTYPED
from bot.rules.fow.input.questions import Fact, Inquiry, Need
from bot.text import Code, t

_LABEL_ROOM = 24
_ASKED_WITH = {
    Rating.MOTIVATION: (Fact.MOTIVATION, Need.MOTIVATION),
    Rating.SKILL: (Fact.SKILL, Need.SKILL),
    Rating.HIT_ON: (Fact.HIT_ON, Need.ARMOUR),
    Rating.SAVE: (Fact.SAVE, Need.ARMOUR),
    Rating.CROSS: (Fact.CROSS, Need.CROSS),
}


def filled_card(unit: Platoon, needs: Need, inquiry: Inquiry) -> Platoon:
    """With every answer that `inquiry` has for it. What it needs and still lacks is left open there."""
    if Need.SCORE_ONLY in needs:
        needs = needs & ~Need.SKILL | Need.ARMOUR
    alike: dict[str, list[Team]] = {}
    for team in unit.teams:
        if team.model != UNTYPED:
            alike.setdefault(write_team(team), []).append(team)
    has_weapons = any(team.weapons for team in unit.teams)
    changes: dict[str, dict[str, Any]] = {}
    for written, (team, *others) in alike.items():
        who = f"{team.id if unit.deployed else len(others) + 1} {team.model or team.type}"[:_LABEL_ROOM]
        key = f"{unit.name} {written}"
        changes[written] = _protection(team, key, who, needs, inquiry)
        changes[written]["card"] = _card(team.but(**changes[written]), key, who, needs, inquiry)
        if team.unfinished_weapons or not (has_weapons or team.type is TeamType.TRANSPORT):
            changes[written] |= _weapons(team, key, who, needs, inquiry)
    return unit.but(teams=tuple(team.but(**changes.get(write_team(team), {})) for team in unit.teams))


def _card(team: Team, key: str, who: str, needs: Need, inquiry: Inquiry) -> Card:
    card = team.card or Card()
    has_a_save = not team.is_vehicle or team.armoured is False
    for rating in (*_ASKED_WITH, *card.unread):
        fact, need = _ASKED_WITH[base_of(rating)]
        if getattr(card, rating) or need not in needs or (rating is Rating.SAVE and not has_a_save):
            continue
        label = f"{who}: {RATINGS.phrases(rating)[0]}"
        if answer := inquiry.settle(fact, Choice(f"{key} {rating}", label, _scores(rating))):
            unread = tuple(each for each in card.unread if each is not rating)
            card = card.but(unread=unread, **{rating.value: int(answer)})
    return card


def _scores(rating: Rating) -> dict[str, str]:
    """Such as `Careful 4+`."""
    return {
        str(score): " ".join([*GRADES.phrases(f"{rating} {score}")[:1], write_score(score)])
        for score in range(1 if rating is Rating.CROSS else 2, 7)
    }


def _protection(team: Team, key: str, who: str, needs: Need, inquiry: Inquiry) -> dict[str, Any]:
    """A vehicle has armour or a save (FOW4-09)."""
    is_wanted = Need.ARMOUR in needs
    if not (is_wanted and team.is_vehicle) or team.armour or team.armoured is False:
        return {}
    hint = t("Front, side and top, such as 6/4/1. Or its save, such as 5+")
    question = Typed(key, t("{who}: armour", who=who), partial(_read_protection, team), hint)
    return inquiry.settle(Fact.ARMOUR, question) or {}


def _read_protection(team: Team, typed: str) -> dict[str, Any]:
    label = "" if typed[:1].isalpha() else "save" if len(typed) <= len("5+") else "armour"
    group = outline(f"{label} {typed}", has_begun=True).group
    if len(group.armour) == len(FACINGS):
        return {"armour": Armour(**group.armour), "armoured": None}
    if save := group.ratings.get(Rating.SAVE):
        return {"armoured": False, "card": (team.card or Card()).but(save=save)}
    raise Invalid(
        t("Give three figures up to {most}, such as `6/4/1`, or a save, such as `5+`.", most=MAX_ARMOUR)
    )


def _weapons(team: Team, key: str, who: str, needs: Need, inquiry: Inquiry) -> dict[str, Any]:
    if not needs & (Need.WEAPONS | Need.WEAPONS_IF_HANDY):
        return {}
    question = Typed(
        key,
        t("{who}: weapons", who=who),
        partial(_read_weapons, team),
        t("Range, halted and moving ROF, AT, FP and notes: {example}", example='28" 2 1 10 3+ Smoke'),
        suggested=", ".join(team.unfinished_weapons),
        required=Need.WEAPONS in needs and not team.weapons,
    )
    return inquiry.settle(Fact.WEAPONS, question, needed=Need.WEAPONS in needs) or {}


def _read_weapons(team: Team, typed: str) -> dict[str, Any]:
    """Nothing leaves the team as it is."""
    if not typed:
        return {}
    found = outline(typed, has_begun=True)
    done = armed(team, found.groups[0].weapons)
    strays: Sequence[object] = [*found.groups[1:], *found.groups[0].ratings]
    if done.unfinished_weapons or done.weapons == team.weapons or strays:
        cause = t(
            "A weapon needs its halted and moving ROF, or ARTILLERY, and its AT and FP: {example}",
            example=Code(WEAPON_EXAMPLE),
        )
        raise Invalid(cause)
    if found.not_applied:
        raise Invalid(
            t("Umpire does not apply {words}. Leave it out.", words=Code(found.not_applied[0][:60]))
        )
    traits = tuple(dict.fromkeys([*team.traits, *found.groups[0].traits]))
    return {"weapons": done.weapons, "unfinished_weapons": (), "traits": traits}
