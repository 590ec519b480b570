"""Advanced Squad Leader."""

from bot.rules.core import State
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t


class Scenario(State):
    kind = "asl.scenario"


RULESET = Ruleset(
    name="asl",
    title=t("Advanced Squad Leader"),
    state=Scenario,
    phases=(
        Phase("rally", t("Rally Phase")),
        Phase("prep-fire", t("Prep Fire Phase")),
        Phase("movement", t("Movement Phase")),
        Phase("defensive-fire", t("Defensive Fire Phase")),
        Phase("advancing-fire", t("Advancing Fire Phase")),
        Phase("rout", t("Rout Phase")),
        Phase("advance", t("Advance Phase")),
        Phase("close-combat", t("Close Combat Phase")),
    ),
)
