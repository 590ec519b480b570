"""Warhammer 40,000, 8th to 11th edition.

Each part builds on those before it: `datasheets`, `editions`, `sequence` (hit, wound, save, damage), `odds`,
`input`, `army`, `battle`, `combat` (unit against unit), `attack` (a typed profile, which needs no army).
"""

from bot.rules.ruleset import Phase, Procedure, Ruleset
from bot.rules.w40k.attack import Attack, AttackOdds, Quick, run_attack, run_odds, run_quick
from bot.rules.w40k.battle.campaign import CAMPAIGNING
from bot.rules.w40k.battle.charge import Charge, run_charge
from bot.rules.w40k.battle.morale import MoraleTest, run_morale
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.battle.status import forces
from bot.rules.w40k.battle.upkeep import begin_phase, begin_turn
from bot.rules.w40k.editions import EDITION
from bot.rules.w40k.input.catalogue.datacards import DATACARDS
from bot.rules.w40k.input.prose.procedure import Prose, run_ability
from bot.rules.w40k.matchup import Matchup, run_matchup
from bot.text import t

__all__ = ["EDITION", "RULESET", "Attack", "AttackOdds", "Battle"]

RULESET = Ruleset(
    name="w40k",
    title=t("Warhammer 40,000"),
    short_names=("40k", "WH40k", "Warhammer", "40,000"),
    state=Battle,
    forces=forces,
    view=Battle.view,
    campaigning=CAMPAIGNING,
    phases=(
        Phase("command", t("Command phase"), begin_turn),
        Phase("movement", t("Movement phase"), begin_phase, ("w40k.advance", "w40k.arrive")),
        Phase("shooting", t("Shooting phase"), begin_phase, ("w40k.shoot",)),
        Phase("charge", t("Charge phase"), begin_phase, ("w40k.charge",)),
        Phase("fight", t("Fight phase"), begin_phase, ("w40k.fight",)),
    ),
    procedures=(
        Procedure("w40k.charge", Charge, run_charge),
        Procedure("w40k.morale", MoraleTest, run_morale),
        Procedure("w40k.attack", Attack, run_attack),
        Procedure("w40k.quick", Quick, run_quick),
        Procedure.with_library("w40k.matchup", Matchup, run_matchup),
        Procedure("w40k.odds", AttackOdds, run_odds),
        Procedure("w40k.ability", Prose, run_ability),
    ),
    settings=(EDITION,),
    library=(DATACARDS,),
)
