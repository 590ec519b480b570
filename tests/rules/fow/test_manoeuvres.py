"""Digging in, Stormtroopers, immobile guns, reserves and ambush."""

from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.rules.core import Context
from bot.rules.fow import turn
from bot.rules.fow.army.corrections import Correct
from bot.rules.fow.army.roster import Deploy
from bot.rules.fow.army.strength import strength
from bot.rules.fow.artillery.action import Bombard
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.manoeuvres import Manoeuvre, Way
from bot.rules.fow.reserves import Arrive, Hold, ReservesWaiting, RollReserves
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.hits import Fired
from bot.rules.fow.train.fire import TrainBombards, TrainShoots
from bot.rules.fow.train.move import Enter
from bot.text import t

MOVING = Context(side=0, in_game=True, phase="movement")
STARTING = replace(MOVING, phase="starting")
RIFLES = "CT: 4 infantry ROF2 AT2 FP6"
GUN = "CT: 1 tank 7/5/1 ROF2 AT12 FP2 Breakthrough Gun"


def game(*own, enemy=GUN):
    return Deploy(lines=own, enemy_lines=(enemy,)).resolve(Battle(), MOVING, ScriptedDice([])).state


def do(battle, action, *faces, context=MOVING):
    dice = ScriptedDice(faces)
    outcome = action.resolve(battle, context, dice)
    assert len(dice.drawn) == len(faces)
    return outcome


def go(way):
    return Manoeuvre(platoon="A", way=way)


def fired(outcome):
    return next(step for step in outcome.steps if isinstance(step, Fired))


def losses(outcome):
    return sum(team.destroyed for team in outcome.state.named("B").teams)


def test_worked_case_7_digging_in():
    battle = do(game(GUN, enemy=RIFLES), Manoeuvre(platoon="B", way=Way.DIG_IN), 4).state
    shot = do(battle, Shoot(platoon="A", target="B"), 4, 4, 1, 2)
    assert (fired(shot).bursts[0].needed, losses(shot)) == (4, 1)
    moved = do(battle.but(done=()), Manoeuvre(platoon="B", way=Way.MOVE)).state
    assert losses(do(moved, Shoot(platoon="A", target="B"), 3, 3)) == 2


@pytest.mark.parametrize(("die", "dug_in"), [(3, False), (4, True)])
def test_digging_is_one_skill_test_even_when_pinned_and_counts_as_moving(die, dug_in):
    battle = do(game("FT pinned: 4 infantry ROF2 AT2 FP6"), go(Way.DIG_IN), die).state
    assert battle.named("A").dug_in is dug_in
    for way in (Way.DIG_IN, Way.MOVE):
        with pytest.raises(Illegal):
            do(battle, go(way), 6)
    battle = do(game(RIFLES, enemy=RIFLES), go(Way.DIG_IN), die).state
    shot = do(battle, Shoot(platoon="A", target="B"), 1, 1, 1, 1)
    assert shot.state.named("A").dug_in is dug_in


def test_neither_tanks_nor_those_that_moved_dig_in_unless_overruled():
    moved = do(game(RIFLES), go(Way.MOVE)).state
    for battle in (game(GUN), moved):
        with pytest.raises(Illegal):
            do(battle, go(Way.DIG_IN), 6)
    assert do(moved, go(Way.DIG_IN), 6, context=replace(MOVING, overruled=True)).state.named("A").dug_in


def test_the_players_can_deny_a_dug_in_platoon_its_cover():
    battle = game(GUN, enemy=f"{RIFLES}, dug in")
    assert losses(do(battle, Shoot(platoon="A", target="B", bulletproof=False), 4, 4)) == 2
    assert losses(do(battle, Shoot(platoon="A", target="B", bulletproof=False, concealed=False), 3, 3)) == 2


def test_foxholes_conceal_no_vehicle_and_hinder_ranging_in():
    battle = game(GUN, "CT: 4 gun AT4 FP4 bombards", enemy="CT dug in: 2 infantry, 1 transport")
    needed = [
        do(battle, Shoot(platoon="A", target="C", reach=reach, check=True)).steps[-1].aimed.bursts[0].needed
        for reach in ("C1 C2", "C3")
    ]
    assert needed == [4, 3]
    battle = game("CT: 4 gun AT4 FP4 bombards", enemy=f"{RIFLES}, dug in")
    assert not losses(do(battle, Bombard(platoon="A", target="B", under="all"), 3, 3, 3))


@pytest.mark.parametrize(("die", "passed"), [(2, False), (3, True)])
def test_stormtroopers_is_a_skill_test_once_a_turn(die, passed):
    outcome = do(game("RV Stormtroopers dug in: 3 infantry"), go(Way.STORMTROOPERS), die)
    assert (outcome.steps[-1].passed, outcome.state.named("A").dug_in) == (passed, not passed)
    assert outcome.state.has("A", Deed.STORMTROOPED)
    with pytest.raises(Illegal):
        do(outcome.state, go(Way.STORMTROOPERS), 6)


@pytest.mark.parametrize(
    ("teams", "deed", "staying"),
    [
        ("1 tank 6/4/1 bogged, 1 tank 6/4/1 bailed", None, ("A2", "A3")),
        ("1 gun immobile, 1 gun", None, ("A2",)),
        ("1 gun, 1 infantry", Deed.FIRED, ("A2",)),
        ("1 tank 1/1/0 AT4 FP4 bombards", Deed.BOMBARDED, ("A2",)),
        ("1 infantry, 1 transport, pinned", None, ("A2", "A3")),
    ],
)
def test_who_makes_no_stormtroopers_move(teams, deed, staying):
    battle = game(f"CV Stormtroopers: 1 tank 6/4/1, {teams}").but(done=(("A", deed),) if deed else ())
    assert do(battle, go(Way.STORMTROOPERS), 6).steps[-1].staying == staying


def test_stormtroopers_needs_the_rule_a_command_team_and_no_move_at_the_double():
    able = game("CV Stormtroopers: 1 infantry as command team, 3 infantry")
    unable = (game(RIFLES), do(able, Correct(change="A1 destroyed")).state, do(able, go(Way.DOUBLE)).state)
    for battle in unable:
        with pytest.raises(Illegal):
            do(battle, go(Way.STORMTROOPERS), 6)
    assert do(do(able, go(Way.MOVE)).state, go(Way.STORMTROOPERS), 6).steps[-1].passed


def test_an_immobile_gun_moves_only_when_towed():
    battle = game("CT: 1 gun immobile, 1 transport")
    with pytest.raises(Illegal):
        do(battle, go(Way.MOVE))
    assert do(do(battle, Correct(change="A1 aboard A2")).state, go(Way.MOVE)).state.has("A", Deed.MOVED)


def held(where, count=4):
    return do(game(*[RIFLES] * count, enemy=RIFLES), Hold(platoons=tuple("ABCD"[:count]), held=where)).state


def rolled(battle, number, *faces):
    return do(battle.but(done=()), RollReserves(side=0), *faces, context=replace(STARTING, turn=number))


def test_worked_case_8_reserves():
    first = rolled(held("reserve"), 1, 4)
    second = rolled(first.state, 2, 5, 6)
    chosen = do(second.state, Arrive(platoons=("B", "D"), source="reserve"))
    third = rolled(chosen.state, 3, 1, 2, 4)
    assert [each.steps[0].arrivals for each in (first, second, third)] == [0, 2, 1]
    assert [each.letter for each in third.state.platoons if each.held] == ["A", "C"]
    assert (third.state.reserves_due, chosen.steps[0].unrolled) == ((0,), False)


def test_two_dice_bring_no_sure_arrival_and_the_last_reserves_need_no_choice():
    assert rolled(held("reserve"), 2, 4, 4).steps[0].arrivals == 0
    last = rolled(held("reserve", 1), 2, 6, 6)
    assert (last.steps[0].arrivals, last.state.named("A").held, last.state.reserves_due) == (1, None, ())


def test_delayed_reserves_start_with_one_die_on_turn_3():
    battle = held("delayed reserve")
    with pytest.raises(Illegal):
        rolled(battle, 2)
    assert rolled(battle, 3, 5).steps[0].arrivals == 1
    steps = turn.starting_step(battle, replace(STARTING, turn=4), ScriptedDice([])).steps
    assert [step.dice for step in steps if isinstance(step, ReservesWaiting)] == [2]


def test_reserves_are_rolled_once_a_turn_and_an_unrolled_arrival_is_flagged():
    battle = rolled(held("reserve"), 1, 1).state
    with pytest.raises(Illegal):
        do(battle, RollReserves(side=0), 6, context=STARTING)
    assert do(battle, Arrive(platoons=("A",), source="reserve")).steps[0].unrolled


def test_a_held_platoon_neither_shoots_nor_is_shot_at():
    battle = held("ambush", 1)
    assert t("in ambush") in strength(battle.named("A")).parts
    for platoon, target in ("AB", "BA"):
        with pytest.raises(Illegal):
            do(battle, Shoot(platoon=platoon, target=target, check=True))


def test_an_ambush_comes_before_the_reserve_roll_and_keeps_its_full_rof():
    battle = do(held("reserve", 2), Hold(platoons=("A",), held="ambush")).state
    spring = Arrive(platoons=("A",), source="ambush")
    for late, context in ((battle, MOVING), (rolled(battle, 1, 1).state, STARTING)):
        with pytest.raises(Illegal):
            do(late, spring, context=context)
    placed = do(battle, spring, context=STARTING).state
    assert fired(do(placed, Shoot(platoon="A", target="C"), *[1] * 8)).bursts[0].shots.dice == 8


def test_in_fourth_edition_an_arrival_is_only_recorded():
    battle = held("reserve", 1)
    battle = battle.after([battle.named("A").but(edition=4)])
    with pytest.raises(Illegal):
        rolled(battle, 1)
    assert not do(battle, Arrive(platoons=("A",), source="reserve")).steps[0].unrolled


TRAIN = (
    "Danuta = CT: artillery car 3/3/1 [100mm] ROF1 AT9 FP2 turret + AT4 FP4 bombards, locomotive 3/3/1, "
    "infantry car 3/3/1; CT: 4 infantry"
)


def running():
    battle = game(TRAIN, enemy=RIFLES)
    train = battle.named("Danuta")
    return battle.after([train.but(train=type(train.train)())])


def test_a_howitzer_typed_as_two_lines_fires_once_a_turn():
    shoot = TrainShoots(platoon="Danuta", target="C")
    bombard = TrainBombards(platoon="Danuta", target="C", under="all")
    for first, faces, second in ((shoot, [1], bombard), (bombard, [1, 1, 1], shoot)):
        with pytest.raises(Illegal, match="already fired"):
            do(do(running(), first, *faces).state, second, 1, 1, 1)


def test_a_trains_platoon_has_a_name_and_shows_how_many_are_aboard():
    infantry = do(running(), Correct(change="B1 dismounts")).state.named("Danuta infantry")
    assert strength(infantry).parts[-1].values == {"train": "A", "aboard": 3, "afoot": 1}


def test_a_train_in_reserve_is_rolled_for_as_one_platoon():
    battle = do(game(TRAIN), Enter(hold="reserve")).state
    assert rolled(battle, 2, 6, 6).state.reserves_due == (0,)
