"""The War Storm Series.

`scenario` is the state, which `units` changes. The queries `sight` and `field_of_view` rest on
`line_of_sight` and `spotting`. `table` is the server's spotting table. `input` reads what is typed.
"""

from bot.rules.hexes.campaign import CAMPAIGNING, noting_the_fallen
from bot.rules.ruleset import Phase, Procedure, Ruleset
from bot.rules.warstorm import field_of_view, fire, table_changes
from bot.rules.warstorm.line_of_sight import CREST_RULE
from bot.rules.warstorm.scenario import Scenario
from bot.rules.warstorm.sight import SightRequest, resolve_sight
from bot.rules.warstorm.table import SpottingTable
from bot.rules.warstorm.units import begin_turn, forces
from bot.text import t, tc

# The modules are imported so that their records can be read back from a journal.
__all__ = ["RULESET", "field_of_view", "fire", "table_changes"]

RULESET = Ruleset(
    name="warstorm",
    title=t("War Storm Series"),
    short_names=("War Storm", "WSS"),
    state=Scenario,
    view=Scenario.view,
    forces=forces,
    player_turns=False,
    conduct=noting_the_fallen,
    campaigning=CAMPAIGNING,
    phases=(Phase("turn", tc("phase", "Turn"), begin_turn),),
    reference=SpottingTable,
    procedures=(Procedure("warstorm.sight", SightRequest, resolve_sight),),
    settings=(CREST_RULE,),
)
