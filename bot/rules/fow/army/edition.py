"""Choosing a game's edition, and naming the edition of each result."""

from collections.abc import Iterator

from pydantic import BaseModel

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Step
from bot.rules.fow.army.roster import require_game
from bot.rules.fow.battle import Battle
from bot.rules.fow.editions import EditionNumber, NamesItsEdition
from bot.rules.fow.forces import Platoon
from bot.rules.fow.input.rosters.editions import edition_of
from bot.rules.records import Record
from bot.text import t

_TYPED_PLATOONS = ("platoon", "target", "targets", "attacker", "defenders", "battery", "train", "who")
"""The fields in which actions take them."""


class EditionChosen(Step):
    kind = "fow.edition-chosen"

    edition: EditionNumber


class ChooseEdition(Action[Battle]):
    kind = "fow.choose-edition"
    ruleset = "fow"

    edition: EditionNumber

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        require_game(context)
        if state.platoons:
            raise Illegal(
                t("A game keeps its edition once a platoon is deployed."), ["/game start ruleset:fow"]
            )
        return Outcome(state.but(edition=self.edition), (EditionChosen(edition=self.edition),))


class EditionUsed(Step):
    kind = "fow.edition-used"

    edition: EditionNumber


def edition_used(battle: Battle, context: Context, about: Record | None) -> EditionUsed:
    """Outside a game, that of the platoons which an action, a decision or a query is `about`."""
    if isinstance(about, NamesItsEdition) and (own := about.only_edition()):
        return EditionUsed(edition=own.number)
    named = list(_platoons(about)) if about and not battle.rules else []
    if platoon := next((each for each in named if isinstance(each, Platoon)), None):
        return EditionUsed(edition=platoon.edition)
    lines = [each for each in named if isinstance(each, str)]
    return EditionUsed(edition=edition_of(lines, battle, context).number)


def _platoons(record: BaseModel) -> Iterator[Platoon | str]:
    for field, value in record:
        for each in value if isinstance(value, tuple) else (value,):
            if isinstance(each, Platoon) or (isinstance(each, str) and field in _TYPED_PLATOONS):
                yield each
            elif isinstance(each, BaseModel):
                yield from _platoons(each)
