"""Advanced Squad Leader. `scenario` is the state, and `input` reads what players type."""

from bot.rules.asl import sight_queries
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.close_combat.quick import CLOSE_COMBAT
from bot.rules.asl.counters import forces
from bot.rules.asl.fire.upkeep import after_lifting_markers, lift_fire_markers
from bot.rules.asl.ift import IFT
from bot.rules.asl.night import nvr, starshells
from bot.rules.asl.night.bookkeeping import conduct
from bot.rules.asl.night.upkeep import begin_movement, begin_rally, begin_rout
from bot.rules.asl.recovery.desperation import end_rally
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sight_procedure import LOS
from bot.rules.asl.states import after_unpinning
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
        LOS,
        IFT,
        CLOSE_COMBAT,
    ),
    library=(BOARDS,),
    conduct=conduct,
    campaigning=CAMPAIGNING,
    phases=(
        Phase(
            "rally",
            t("Rally Phase"),
            after_unpinning(begin_rally),
            actions=("asl.wind", "asl.rally", "asl.repair"),
        ),
        Phase("prep-fire", t("Prep Fire Phase"), end_rally, actions=("asl.fire",)),
        Phase("movement", t("Movement Phase"), after_lifting_markers(begin_movement), actions=("asl.fire",)),
        Phase("defensive-fire", t("Defensive Fire Phase"), lift_fire_markers, actions=("asl.fire",)),
        Phase("advancing-fire", t("Advancing Fire Phase"), lift_fire_markers, actions=("asl.fire",)),
        Phase("rout", t("Rout Phase"), after_lifting_markers(begin_rout)),
        Phase("advance", t("Advance Phase")),
        Phase("close-combat", t("Close Combat Phase"), actions=("asl.close-combat",)),
    ),
)
