"""The odds of an assault: exact for one round, and simulated for the whole, whose paths are too many."""

from statistics import fmean

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.rules.core import Context, Query, Step
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.round_odds import round_odds
from bot.rules.fow.assault.trials import Trials
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Combat
from bot.rules.fow.command import may_be_offered_reroll
from bot.rules.fow.forces import Platoon
from bot.rules.records import Stored, Value
from bot.rules.simulation import margin_of_chance, trials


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
        return margin_of_chance(self.won, self.trials)


class AssaultOdds(Query):
    kind = "fow.assault.odds"

    assault: Stored[LaunchAssault]
    battle: Battle = Battle()
    """The game's platoons, without their secret orders."""

    def answer(self, context: Context) -> Step:
        start = self.assault.combat(self.battle, context, VerifiableDice(b"", 0, ""))
        ends = [end for _, end in zip(trials(context), Trials(start), strict=False)]
        defenders = start.standing(start.assault.defenders)
        return AssaultChances(
            attacker=start.attacker.label,
            trials=len(ends),
            won=fmean(end.assault.attacker_won for end in ends),
            repulsed=fmean(end.repulsed for end in ends),
            rounds=fmean(end.assault.round for end in ends),
            losses=tuple(
                MeanLoss(
                    platoon=platoon.label,
                    destroyed=fmean(end.assault.lost(end.platoons[letter]) for end in ends),
                )
                for letter, platoon in start.platoons.items()
            ),
            unarmed=self.assault.defensive_fire is None and not all(team.weapons for team in defenders),
            rerolls_left_out=any(map(may_be_offered_reroll, start.platoons.values())),
        )
