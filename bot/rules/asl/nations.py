"""What a scenario card says of each side."""

from enum import StrEnum

from bot.rules.records import Value
from bot.text import t


class Nation(StrEnum):
    GERMAN = "german"
    RUSSIAN = "russian"
    AMERICAN = "american"
    BRITISH = "british"
    FRENCH = "french"
    ITALIAN = "italian"
    FINNISH = "finnish"
    JAPANESE = "japanese"
    CHINESE = "chinese"
    PARTISAN = "partisan"
    ALLIED_MINOR = "allied minor"
    AXIS_MINOR = "axis minor"


NATIONS = {
    Nation.GERMAN: t("German"),
    Nation.RUSSIAN: t("Russian"),
    Nation.AMERICAN: t("American"),
    Nation.BRITISH: t("British"),
    Nation.FRENCH: t("French"),
    Nation.ITALIAN: t("Italian"),
    Nation.FINNISH: t("Finnish"),
    Nation.JAPANESE: t("Japanese"),
    Nation.CHINESE: t("Chinese"),
    Nation.PARTISAN: t("Partisan"),
    Nation.ALLIED_MINOR: t("Allied minor"),
    Nation.AXIS_MINOR: t("Axis minor"),
}


class Army(Value):
    """A fact is None until the players give it."""

    nation: Nation | None = None
    elr: int | None = None
    san: int | None = None
    no_quarter: bool = False
    """It takes no prisoners."""
