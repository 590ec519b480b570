"""Advanced Squad Leader. `scenario` is the state, and `input` reads what players type."""

from bot.rules.asl import sight_queries
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.counters import forces
from bot.rules.asl.ift import IFT
from bot.rules.asl.night import nvr, starshells
from bot.rules.asl.night.upkeep import begin_rally, begin_rout
from bot.rules.asl.scenario import Scenario
from bot.rules.hexes.campaign import CAMPAIGNING
from bot.rules.ruleset import Phase, Ruleset
from bot.text import t

RULESET = Ruleset(
    name="asl",
    title=t("Advanced Squad Leader"),
    short_names=("ASL", "Squad Leader"),
    state=Scenario,
    forces=forces,
    view=Scenario.view,
    procedures=(
        *nvr.PROCEDURES,
        *starshells.PROCEDURES,
        *sight_queries.PROCEDURES,
        IFT,
    ),
    library=(BOARDS,),
    campaigning=CAMPAIGNING,
    phases=(
        Phase("rally", t("Rally Phase"), begin_rally, actions=("asl.wind",)),
        Phase("prep-fire", t("Prep Fire Phase"), actions=("asl.fire",)),
        Phase("movement", t("Movement Phase"), actions=("asl.fire",)),
        Phase("defensive-fire", t("Defensive Fire Phase"), actions=("asl.fire",)),
        Phase("advancing-fire", t("Advancing Fire Phase"), actions=("asl.fire",)),
        Phase("rout", t("Rout Phase"), begin_rout),
        Phase("advance", t("Advance Phase")),
        Phase("close-combat", t("Close Combat Phase")),
    ),
)
