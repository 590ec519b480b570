"""Everything that differs between editions. No other module asks for an edition's number."""

from typing import Literal

from bot.frozen import frozen
from bot.rules.ruleset import Setting
from bot.text import t

EditionNumber = Literal[3, 4]


@frozen
class Edition:
    """The defaults are third edition's."""

    number: EditionNumber = 3
    has_cards: bool = False
    """Whether ratings and saves are printed on each team's card (FOW4-02 to FOW4-10)."""
    has_trains: bool = True


THIRD = Edition()
FOURTH = Edition(number=4, has_cards=True, has_trains=False)
EDITIONS = {edition.number: edition for edition in (THIRD, FOURTH)}

EDITION = Setting[int](
    name="fow-edition",
    title=t("Flames of War edition"),
    choices={3: t("3rd edition"), 4: t("4th edition")},
    default=3,
)
