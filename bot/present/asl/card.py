"""Words for the scenario card."""

from collections.abc import Iterator

from bot.present.asl.sight_conditions import SNOWS
from bot.present.passages import Passage, passage
from bot.rules.asl.card import CardSet
from bot.rules.asl.nations import NATIONS
from bot.rules.asl.scenario import NightConditions
from bot.text import Words, bold, join, t

CARD = t("Scenario card")
NO_QUARTER = "No Quarter"
MONTHS: dict[int, Words] = dict(
    enumerate(
        (
            *(t("January"), t("February"), t("March"), t("April"), t("May"), t("June")),
            *(t("July"), t("August"), t("September"), t("October"), t("November"), t("December")),
        ),
        1,
    )
)


def card_lines(card: CardSet | NightConditions) -> Iterator[Words]:
    if date := [*filter(None, (MONTHS.get(card.month or 0), str(card.year or "")))]:
        yield join(" ", date)
    if isinstance(card, NightConditions) and card.snow:
        yield SNOWS[card.snow]
    for side, army in enumerate(card.armies):
        facts = [
            NATIONS[army.nation] if army.nation else None,
            None if army.elr is None else f"ELR {army.elr}",
            None if army.san is None else f"SAN {army.san}",
            NO_QUARTER if army.no_quarter else None,
        ]
        if any(facts):
            yield join(": ", [bold(t("Side {n}", n=side + 1)), join(", ", filter(None, facts))])


@passage.register
def _card_set(step: CardSet) -> Passage:
    return Passage(bold(CARD), tuple(card_lines(step)), next_move=("card", CARD))
