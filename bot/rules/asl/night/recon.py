"""The Scenario Attacker's recon dr."""

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import Choice, ask
from bot.rules.asl.nations import NATIONS, Nation
from bot.rules.asl.night.straying import ask_stealth
from bot.rules.asl.pieces import Stealth
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.asl.stealth import stealth_of
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.text import t

_GOOD_SCOUTS = (Nation.BRITISH, Nation.PARTISAN, Nation.RUSSIAN, Nation.JAPANESE, Nation.FINNISH)
STEALTH_DRM: dict[Stealth, int] = {"stealthy": 1, "normal": 0, "lax": -1}


def nation_drm(nation: Nation) -> int:
    return 1 if nation in _GOOD_SCOUTS else 0 if nation in (Nation.GERMAN, Nation.AMERICAN) else -1


def side_stealth(state: Scenario, side: Side) -> Stealth | None:
    """If all its MMC agree, leaders apart."""
    unled = state.but(units=tuple(unit for unit in state.units if unit.side == side and unit.is_mmc))
    found = {stealth_of(unit, unled) for unit in unled.units}
    return found.pop() if len(found) == 1 else None


class ReconRolled(Step):
    kind = "asl.recon-rolled"

    die: int
    nation: Nation
    stealth: Stealth

    @property
    def hexes(self) -> int:
        return max(0, self.die + nation_drm(self.nation) + STEALTH_DRM[self.stealth])  # ASL-N08


class RollRecon(ScenarioAction):
    kind = "asl.recon"
    repeatable = True
    proposal = t("Recon")

    side: Side | None = None
    stealth: Stealth | None = None

    def is_heavy(self) -> bool:
        return False

    def is_say_so(self) -> bool:
        return False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side, fight = acting_side(context, self.side), state.night_fight
        if context.in_game and (fight.recon_rolled or side == fight.defender):
            context.forbid(Illegal(t("Only the Scenario Attacker rolls recon, and once."), rules=["ASL-N08"]))
        question = Choice("nation", t("nationality"), {each.value: NATIONS[each] for each in Nation})
        cause = t("Recon turns on the attacker's nationality.")
        nation = state.armies[side].nation or Nation(ask(context.answers, cause, question))
        after = state.with_army(side, state.armies[side].but(nation=nation))
        stealth = self.stealth or side_stealth(after, side) or ask_stealth(context.answers)
        step = ReconRolled(die=dice.d6(), nation=nation, stealth=stealth, rules=("ASL-N08",))
        after = after.but(night_fight=fight.but(recon_rolled=True))
        return Outcome(after if context.in_game else state, (step,))
