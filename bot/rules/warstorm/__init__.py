"""The War Storm Series."""

from bot.rules.ruleset import Phase, Ruleset
from bot.rules.warstorm.scenario import Scenario
from bot.text import t

RULESET = Ruleset(
    name="warstorm",
    title=t("War Storm Series"),
    state=Scenario,
    view=Scenario.view,
    player_turns=False,
    phases=(Phase("turn", t("Turn")),),
)
