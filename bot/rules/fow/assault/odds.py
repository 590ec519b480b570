"""The odds of an assault: exact for one round, and simulated for the whole, whose paths are too many."""

import math
from collections import Counter

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.rules.core import Context, Query, Step
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.combat import AssaultCombat
from bot.rules.fow.assault.round_odds import round_odds
from bot.rules.fow.assault.sequence import run_unasked
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.command import may_be_offered_reroll
from bot.rules.fow.forces import Platoon
from bot.rules.records import Stored, Value

MOST_TRIALS, FEWEST_TRIALS = 1000, 100
TEAM_TRIALS = 10_000
"""Trials times teams, which keeps an answer to a few seconds."""


class StrikeOdds(Query):
    kind = "fow.strike.odds"

    platoons: tuple[Platoon, ...]
    """The striker, the defenders, and then any that travel with them."""
    defenders: int
    modifier: int = 0

    def answer(self, context: Context) -> Step:
        striker, *others = (platoon.letter for platoon in self.platoons)
        combat = Combat(self.platoons, context, ScriptedDice(()))
        return round_odds(combat, [striker], others[: self.defenders], modifier=self.modifier)


class MeanLoss(Value):
    platoon: str
    destroyed: float


class AssaultChances(Step):
    kind = "fow.assault.chances"

    attacker: str
    trials: int
    won: float
    repulsed: float
    rounds: float
    losses: tuple[MeanLoss, ...]
    unarmed: bool
    """Some defenders list no weapon, and so gave no defensive fire."""
    rerolls_left_out: bool = False
    """Some platoon has a commissar or claims a re-roll."""

    @property
    def margin(self) -> float:
        """Half the 95% Agresti–Coull interval, which stays honest near 0 and 1."""
        chance = (self.won * self.trials + 2) / (self.trials + 4)
        return 1.96 * math.sqrt(chance * (1 - chance) / (self.trials + 4))


class AssaultOdds(Query):
    kind = "fow.assault.odds"

    assault: Stored[LaunchAssault]
    battle: Battle = Battle()
    """The game's platoons, without their secret orders."""

    def answer(self, context: Context) -> Step:
        start = self.assault.combat(self.battle, context, VerifiableDice(b"", 0, ""))
        trials = max(FEWEST_TRIALS, min(MOST_TRIALS, TEAM_TRIALS // len(list(start.teams()))))
        won = repulsed = rounds = 0
        lost: Counter[str] = Counter()
        for trial in range(trials):
            dice = VerifiableDice(b"", trial, "odds")
            combat = AssaultCombat(start.platoons.values(), context, dice, start.assault, self.battle)
            run_unasked(combat)
            won += combat.assault.attacker_won
            repulsed += combat.repulsed
            rounds += combat.assault.round
            lost.update({letter: combat.assault.lost(platoon) for letter, platoon in combat.platoons.items()})
        defenders = start.standing(start.assault.defenders)
        return AssaultChances(
            attacker=start.attacker.label,
            trials=trials,
            won=won / trials,
            repulsed=repulsed / trials,
            rounds=rounds / trials,
            losses=tuple(
                MeanLoss(platoon=p.label, destroyed=lost[p.letter] / trials) for p in start.platoons.values()
            ),
            unarmed=self.assault.defensive_fire is None and not all(team.weapons for team in defenders),
            rerolls_left_out=any(map(may_be_offered_reroll, start.platoons.values())),
        )
