"""The War Storm Series."""

from bot.rules.core import State
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t


class Scenario(State):
    kind = "warstorm.scenario"


RULESET = Ruleset(
    name="warstorm",
    title=t("War Storm Series"),
    state=Scenario,
    player_turns=False,
    phases=(Phase("turn", t("Turn")),),
)
