"""Correcting a fourth edition unit's card."""

from collections.abc import Sequence

from bot.errors import Illegal, Invalid
from bot.rules.fow.battle import Battle
from bot.rules.fow.cards import Card, Rating
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Status
from bot.rules.fow.input.corrections import Rated
from bot.rules.fow.input.words.fields import platoon_fields, quoted
from bot.rules.fow.input.words.meanings import Token, Word
from bot.text import Code, t

_EXAMPLES = ["A Rally 3+", "A2 Is Hit On 3+"]


def rate(combat: Combat, rated: Rated, units: Sequence[Platoon], named: Sequence[str]) -> None:
    """The teams that are `named`, or else all. An armoured tank has no save to correct (FOW4-09)."""
    if not all(score and score <= 6 for score in rated.scores.values()):
        cause = t("{word} needs a number from {least} to {most}.", word=Code(rated.text), least=1, most=6)
        raise Invalid(cause, _EXAMPLES)
    scores = {rating.value: score for rating, score in rated.scores.items()}
    for team in (team for unit in units for team in unit.teams if team.id in named or not named):
        if not (team.armour and Rating.SAVE in rated.scores):
            card = team.card or Card()
            unread = tuple(each for each in card.unread if each not in rated.scores)
            combat.change(team.id, card=card.but(unread=unread, **scores))


def require_on_a_card(word: Token, battle: Battle) -> None:
    is_thirds = word.meaning in (Status.BOGGED, Word.TANK_ASSAULT, Word.FIRED_AA) or (
        platoon_fields(word).keys() - {"pinned", "dug_in"}
    )
    if is_thirds and battle.rules and battle.rules.has_cards:
        raise Illegal(t("{word} is not part of 4th edition.", word=quoted([word])), _EXAMPLES)
