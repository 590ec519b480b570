"""The numbers printed on counters and scenario cards, and how each is asked for."""

from typing import Literal

from bot.lexicon.common import number_question
from bot.questions import Typed
from bot.text import Words, join, t

Figure = Literal["firepower", "range", "morale", "broken_morale", "leadership", "rof", "breakdown", "repair"]
Number = Figure | Literal["elr", "san", "year"]

NUMBERS: dict[Number, tuple[Words, int, int]] = {
    "firepower": (t("firepower"), 0, 36),
    "range": (t("normal range"), 0, 40),
    "morale": (t("morale"), 1, 10),
    "broken_morale": (t("broken-side morale"), 1, 10),
    "leadership": (t("leadership"), -3, 3),
    "rof": ("ROF", 0, 3),
    "breakdown": ("B#", 2, 12),
    "repair": (t("repair number"), 0, 5),
    "elr": ("ELR", 0, 5),
    "san": ("SAN", 0, 7),
    "year": (t("The scenario's year"), 1930, 1959),
}
"""Each one's label, and its least and greatest value."""


def question_for(number: Number, key: str | None = None, whose: Words | None = None) -> Typed[int]:
    label, least, most = NUMBERS[number]
    return number_question(key or number, join(": ", [whose, label]) if whose else label, least, most)
