"""What happens by itself as the steps of a turn begin."""

from bot.dice.sources import Dice
from bot.rules.core import Context, Outcome, Step
from bot.rules.fow.battle import Battle
from bot.rules.fow.fight import Fight


class TestsOwed(Step):
    """The Starting Step's tests are the player's to take, in the order that they choose."""

    kind = "fow.tests-owed"

    pinned: tuple[str, ...]
    bailed: tuple[str, ...]
    bogged: tuple[str, ...]


def starting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    """An AA MG counts through both Assault Steps that follow its owner's shooting, and no longer (Q9)."""
    fight = Fight(battle.platoons, context, dice)
    own = [
        platoon for platoon in battle.platoons if platoon.side == context.side and not platoon.is_destroyed
    ]
    teams = [team for platoon in own for team in platoon.standing]
    for team in teams:
        fight.change(team.id, aa_mg_fired=False)
    owed = TestsOwed(
        pinned=tuple(platoon.title for platoon in own if platoon.pinned),
        bailed=tuple(team.id for team in teams if team.bailed),
        bogged=tuple(team.id for team in teams if team.bogged),
    )
    return Outcome(battle.after(fight.platoons.values()), (owed,))


def end_shooting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    fight = Fight(battle.platoons, context, dice)
    for letter in fight.platoons:
        fight.change_platoon(letter, hits_taken=0)
        fight.check_morale(letter)
    return Outcome(battle.after(fight.platoons.values()), tuple(fight.steps))
