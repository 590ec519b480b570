"""What happens by itself as the steps of a turn begin."""

from collections.abc import Callable, Iterable, Sequence

from bot.dice.sources import Dice, ScriptedDice
from bot.rules.core import Context, Outcome, Step
from bot.rules.fow import last_stand, reserves
from bot.rules.fow.aircraft import fly_off
from bot.rules.fow.army.company import below_half
from bot.rules.fow.battle import MOVES, Battle, Deed
from bot.rules.fow.combat import Combat, Test
from bot.rules.fow.forces import Platoon, Whereabouts, letter_of
from bot.rules.fow.railway import make_up
from bot.rules.fow.smoke import clear_smoke
from bot.rules.fow.special_rules import Role

Upkept = tuple[Battle, Sequence[Step]]


class TestsOwed(Step):
    """The Starting Step's tests are the player's to take, in the order that they choose."""

    kind = "fow.tests-owed"

    pinned: tuple[str, ...]
    bailed: tuple[str, ...]
    bogged: tuple[str, ...]


class UnitsOwe(Step):
    """Fourth edition's Starting Step."""

    kind = "fow.units-owe"

    bailed: tuple[str, ...]
    pinned: tuple[str, ...]
    shaken: tuple[str, ...]
    formations: int
    skipped: bool
    """Whether the step has ended without them."""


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


def _new_turn(battle: Battle, context: Context) -> Upkept:
    """A battery that moved has lost its marker (FOW4-94). Fire at aircraft bars the next charge (FOW4-98)."""
    moved = [each.but(has_marker=False) for each in battle.platoons if battle.has(each.letter, *MOVES)]
    own = {platoon.letter for platoon in battle.platoons if platoon.side == context.side}
    kept = (each for each in battle.done if each[1] == Deed.SHOT_AT_AIRCRAFT and letter_of(each[0]) in own)
    waiting = {each.letter for each in battle.platoons if each.letter not in own and each.rules.has_orders}
    before = tuple((who, deed) for who, deed in battle.done if who in waiting)
    return fly_off(battle.after(moved)).but(done=tuple(kept), done_before=before), ()


def _in_play(battle: Battle, context: Context) -> list[Platoon]:
    """The platoons of the side whose turn it is."""
    gone = _off_table(battle)
    return [
        platoon
        for platoon in battle.platoons
        if platoon.side == context.side
        and not platoon.held
        and any(not (team.destroyed or team.id in gone) for team in platoon.teams)
    ]


def _reset_platoons(battle: Battle, context: Context) -> Upkept:
    """An AA MG counts through both Assault Steps that follow its owner's shooting, and no longer."""
    combat = Combat(battle.platoons, context, ScriptedDice(()))
    for platoon in _in_play(battle, context):
        combat.change_platoon(platoon.letter, laid_charges=())
        if platoon.train:
            make_up.change_train(combat, platoon.letter, travelled=0, fired=())
        for team in platoon.standing:
            combat.change(team.id, aa_mg_fired=False, flamed=False)
    return battle.after(combat.platoons.values()), ()


def _lose_commanders(battle: Battle, context: Context) -> Upkept:
    """No unit is near a formation commander once the last of them is dead (FOW4-17)."""
    own = [each for each in battle.platoons if each.side == context.side and each.rules.has_last_stand]
    commanders = [team for unit in own for team in unit.teams if team.role is Role.COMPANY_COMMANDER]
    if commanders and all(team.destroyed for team in commanders):
        return battle.after(unit.but(commander=False) for unit in own), ()
    return battle, ()


def _tests_owed(battle: Battle, context: Context) -> Upkept:
    own = _in_play(battle, context)
    if any(platoon.rules.has_last_stand for platoon in own):
        return battle, (_units_owe(battle, context),)
    teams = [team for platoon in own for team in platoon.standing]
    owed = TestsOwed(
        pinned=tuple(platoon.title for platoon in own if platoon.pinned),
        bailed=tuple(team.id for team in teams if team.bailed),
        bogged=tuple(team.id for team in teams if team.bogged),
        rules=("FOW-STARTING-STEP",),
    )
    return battle, (owed,)


def _units_owe(battle: Battle, context: Context, *, skipped: bool = False) -> UnitsOwe:
    units = [unit for unit in _in_play(battle, context) if not unit.held]
    at_risk = last_stand.owes_last_stand if skipped else last_stand.may_owe_last_stand
    return UnitsOwe(
        bailed=tuple(tank for unit in units for tank in last_stand.to_remount(battle, unit)),
        pinned=tuple(unit.label for unit in units if unit.pinned and not battle.has(unit.letter, Test.RALLY)),
        shaken=tuple(
            unit.label for unit in units if at_risk(unit) and not battle.has(unit.letter, Test.LAST_STAND)
        ),
        formations=len(last_stand.broken_formations(battle, context.side)),
        skipped=skipped,
        rules=("FOW4-14", "FOW4-15"),
    )


def _trains_due(battle: Battle, context: Context) -> Upkept:
    own = _in_play(battle, context)
    due = TrainsDue(
        waiting=tuple(train.label for train in _trains(own, Whereabouts.WAITING)),
        in_reserve=tuple(train.label for train in _trains(own, Whereabouts.RESERVE)),
        rules=("FOW-T36",),
    )
    return battle, (due,) if due.waiting or due.in_reserve else ()


def _company_morale(battle: Battle, context: Context) -> Upkept:
    return battle, tuple(filter(None, [below_half(battle, context.side)]))


STARTING_STEP: tuple[Callable[[Battle, Context], Upkept], ...] = (
    _new_turn,
    _reset_platoons,
    _lose_commanders,
    _company_morale,
    reserves.remind,
    _tests_owed,
    _trains_due,
    clear_smoke,
)
"""In order. None of it rolls: the tests are listed for their owner to take."""


def starting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    steps: list[Step] = []
    for part in STARTING_STEP:
        battle, more = part(battle, context)
        steps += more
    return Outcome(battle, tuple(steps))


def end_starting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    """A Last Stand that is not taken favours its owner, so the opponent is told of it."""
    owed = _units_owe(battle, context, skipped=True)
    by_last_stand = any(platoon.rules.has_last_stand for platoon in battle.platoons)
    return Outcome(battle, (owed,) if by_last_stand and (owed.shaken or owed.formations) else ())


def end_shooting_step(battle: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
    combat = Combat(fly_off(battle).platoons, context, dice)
    for letter in combat.platoons:
        combat.change_platoon(letter, hits_taken=0)
        combat.check_morale(letter)
    return combat.outcome(battle)
