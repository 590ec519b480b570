"""What happens by itself as the steps of a turn begin."""

from collections.abc import Iterable

from bot.dice.sources import Dice
from bot.rules.core import Context, Outcome, Step
from bot.rules.fow.aircraft import fly_off
from bot.rules.fow.battle import MOVES, Battle, Deed
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Platoon, Whereabouts, letter_of
from bot.rules.fow.railway import make_up
from bot.rules.fow.smoke import clear_smoke


class TestsOwed(Step):
    """The Starting Step's tests are the player's to take, in the order that they choose."""

    kind = "fow.tests-owed"

    pinned: tuple[str, ...]
    bailed: tuple[str, ...]
    bogged: tuple[str, ...]


class TrainsDue(Step):
    kind = "fow.train.due"

    waiting: tuple[str, ...]
    in_reserve: tuple[str, ...]


def _trains(platoons: Iterable[Platoon], where: Whereabouts) -> list[Platoon]:
    return [platoon for platoon in platoons if platoon.train and platoon.train.where is where]


def _off_table(battle: Battle) -> set[str]:
    """The teams of trains that have left for good, who take no more tests."""
    return {
        team.id
        for train in _trains(battle.platoons, Whereabouts.LEFT)
        for team in (*make_up.in_order(battle.platoons, train), *make_up.passengers(battle.platoons, train))
    }


def _new_turn(battle: Battle, context: Context) -> Battle:
    """A battery that moved has lost its marker (FOW4-94). Fire at aircraft bars the next charge (FOW4-98)."""
    moved = [each.but(has_marker=False) for each in battle.platoons if battle.has(each.letter, *MOVES)]
    own = {platoon.letter for platoon in battle.platoons if platoon.side == context.side}
    kept = (each for each in battle.done if each[1] == Deed.SHOT_AT_AIRCRAFT and letter_of(each[0]) in own)
    return fly_off(battle.after(moved)).but(done=tuple(kept))


def starting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    """An AA MG counts through both Assault Steps that follow its owner's shooting, and no longer."""
    battle = _new_turn(battle, context)
    combat = Combat(battle.platoons, context, dice)
    gone = _off_table(battle)
    own = [
        platoon
        for platoon in battle.platoons
        if platoon.side == context.side
        and any(not (team.destroyed or team.id in gone) for team in platoon.teams)
    ]
    for platoon in own:
        combat.change_platoon(platoon.letter, laid_charges=())
        if platoon.train:
            make_up.change_train(combat, platoon.letter, travelled=0, fired=())
    teams = [team for platoon in own for team in platoon.standing]
    for team in teams:
        combat.change(team.id, aa_mg_fired=False)
    owed = TestsOwed(
        pinned=tuple(platoon.title for platoon in own if platoon.pinned),
        bailed=tuple(team.id for team in teams if team.bailed),
        bogged=tuple(team.id for team in teams if team.bogged),
        rules=("FOW-STARTING-STEP",),
    )
    due = TrainsDue(
        waiting=tuple(train.label for train in _trains(own, Whereabouts.WAITING)),
        in_reserve=tuple(train.label for train in _trains(own, Whereabouts.RESERVE)),
        rules=("FOW-T36",),
    )
    battle, cleared = clear_smoke(battle, context)
    return combat.outcome(battle, owed, *([due] if due.waiting or due.in_reserve else []), *cleared)


def end_shooting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    combat = Combat(fly_off(battle).platoons, context, dice)
    for letter in combat.platoons:
        combat.change_platoon(letter, hits_taken=0)
        combat.check_morale(letter)
    return combat.outcome(battle)
