"""The dr by which the Scenario Defender's best leader gains freedom of movement."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Illegal
from bot.questions import ask
from bot.rules.asl.darkness.defence import freed
from bot.rules.asl.figures import with_figures
from bot.rules.asl.input.numbers import question_for
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario, ScenarioAction
from bot.rules.core import Context, Outcome, Side, Step
from bot.rules.hexes.board import acting_side
from bot.rules.hexes.input.units import require_unit
from bot.text import t


def frees(die: int, elr: int) -> bool:
    return die < elr  # ASL-N05


def leaders_of(state: Scenario, side: Side) -> list[Counter]:
    return [unit for unit in state.units if (unit.side, unit.type) == (side, "leader") and unit.in_good_order]


def best_leaders(leaders: Sequence[Counter]) -> list[Counter]:
    """By leadership, and then morale. One whose figures are not known may be the best."""
    ranks = {u: (u.leadership, -u.morale) for u in leaders if u.leadership is not None and u.morale}
    return [unit for unit in leaders if unit not in ranks or ranks[unit] == min(ranks.values())]


class FreedomRolled(Step):
    kind = "asl.freedom-rolled"

    die: int
    elr: int
    leader: str | None = None
    followers: tuple[str, ...] = ()


class RollFreedom(ScenarioAction):
    """With no leader it only rolls."""

    kind = "asl.freedom"
    repeatable = True
    proposal = t("Freedom of movement")

    leader: Annotated[str, Field(max_length=600)] = ""
    side: Side | None = None
    elr: Annotated[int, Field(ge=0, le=5)] | None = None
    attacked: bool = False
    """The players' word that the enemy has attacked, where Umpire did not see it."""

    def is_heavy(self) -> bool:
        return False

    def resolve(self, state: Scenario, context: Context, dice: Dice) -> Outcome[Scenario]:
        side = acting_side(context, self.side)
        if not self.leader:
            elr = self.elr if self.elr is not None else state.armies[side].elr
            if elr is None:
                question = question_for("elr")
                elr = ask(context.answers, t("The dr must be below the defender's ELR."), question, ["elr:3"])
            return Outcome(state, (FreedomRolled(die=dice.d6(), elr=elr, rules=("ASL-N05",)),))
        leader = require_unit(state, self.leader, [side], context.answers)
        self._require_due(state, leader, context)
        if self.elr is None:
            state = with_figures(state, context.answers, armies=[(side, "elr")])
        elr = self.elr if self.elr is not None else state.armies[side].elr or 0
        step = FreedomRolled(die=dice.d6(), elr=elr, leader=leader.name, rules=("ASL-N05",))
        if frees(step.die, elr):
            stack = [
                unit
                for unit in state.units
                if unit.no_move and (unit.side, unit.hex, unit.floor) == (side, leader.hex, leader.floor)
            ]
            followers = tuple(unit.name for unit in stack if unit != leader)
            state, step = freed(state, stack), step.but(followers=followers, rules=("ASL-N05", "ASL-N06"))
        fight = state.night_fight.but(freedom_rolled_in=state.player_turns if context.phase else None)
        return Outcome(state.but(night_fight=fight), (step.but(audience=state.audience(side)),))

    def _require_due(self, state: Scenario, leader: Counter, context: Context) -> None:
        fight = state.night_fight
        if not leader.no_move:
            raise Illegal(t("{unit} is free to move already.", unit=leader.name), rules=["ASL-N04"])
        faults = (
            (leader not in best_leaders(leaders_of(state, leader.side)), t("Only the best leader may roll.")),
            (not (fight.defender_attacked or self.attacked), t("The enemy has not attacked yet.")),
            (
                context.phase not in (None, "movement") or fight.freedom_rolled_in == state.player_turns,
                t("He rolls once in each of his own Movement Phases."),
            ),
        )
        for is_so, cause in faults:
            if is_so:
                context.forbid(Illegal(cause, rules=["ASL-N05"]))
