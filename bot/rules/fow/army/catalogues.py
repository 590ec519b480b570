"""`fow.card`: a card's ratings, as a catalogue in the host's library prints them."""

from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.lexicon.names import Fit, best, pick
from bot.rules.fow.cards import Card, Rating
from bot.rules.fow.forces import Team
from bot.rules.fow.input.catalogues.profiles import read_team
from bot.rules.fow.input.catalogues.reader import CATALOGUES
from bot.rules.library import Library
from bot.rules.records import Value
from bot.rules.ruleset import Procedure
from bot.text import Code, t


class CardRequest(Value):
    catalogue: Annotated[str, Field(max_length=200)]
    name: Annotated[str, Field(max_length=200)]


def _card(request: CardRequest, dice: Dice, library: Library) -> dict[str, Any]:
    """Where namesakes differ, a rating is null."""
    files = library.of(CATALOGUES)
    closeness, found = best(request.catalogue, files, names=lambda file: (file.name, file.listing.title))
    if closeness > Fit.WORDS or len(found) > 1:
        cause = t("The library has no catalogue called {name}.", name=Code(request.catalogue[:60]))
        raise Invalid(cause, [file.listing.title for file in files[:5]])
    profiles = library.load(CATALOGUES, found[0]).profiles
    names = list(dict.fromkeys(each.name for each in profiles))
    name = request.name if request.name in names else pick(request.name, names, answers={}, loosest=Fit.WORDS)
    if name is None:
        raise Invalid(t("That catalogue has no card called {name}.", name=Code(request.name[:60])), names[:5])
    first, *others = (_ratings(read_team(each)[0]) for each in profiles if each.name == name)
    return {
        key: value if all(each[key] == value for each in others) else None for key, value in first.items()
    }


def _ratings(team: Team) -> dict[str, Any]:
    card, armour = team.card or Card(), team.armour
    scores = {rating.value: getattr(card, rating) for rating in Rating}
    return scores | {"armour": armour and [armour.front, armour.side, armour.top]}


PROCEDURES = (Procedure.with_library("fow.card", CardRequest, _card),)
