import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Ambiguous, Illegal
from bot.present import load_wording
from bot.present.language import language
from bot.present.results import steps_reply
from bot.rules.core import Context
from bot.rules.fow.fight import Fight
from bot.rules.fow.shooting_action import Shoot
from bot.rules.fow.train.consist import can_move, in_order
from bot.rules.fow.train.gunnery import TrainBombards, TrainShoots
from bot.rules.fow.volley import read_volley
from tests.support.trains import SMOK, train_battle

load_wording()
RIFLES = "Rifles = confident trained: 3 infantry ROF1 AT2 FP6"
GUN = "Gun = confident veteran: 1 gun ROF1 AT12 FP3"


def field(train=SMOK, **changes):
    """`changes` gives a status to teams by id."""
    battle = train_battle(train, RIFLES, GUN)
    fight = Fight(battle.platoons, Context(), ScriptedDice([]))
    for team, status in changes.items():
        fight.change(team, **{status: True})
    return battle.after(fight.platoons.values())


def dice(battle, typed, **options):
    return read_volley(typed, Fight(battle.platoons, Context(), ScriptedDice([])), ["A"], **options).dice


def played(action, battle, faces, side=0, phase=None):
    scripted = ScriptedDice(faces)
    outcome = action.resolve(battle, Context(side=side, in_game=True, phase=phase), scripted)
    scripted.finish()
    return outcome.state, "\n".join(map(language().plain, steps_reply(outcome.steps).lines))


def test_fow_t54_a_train_keeps_its_rof_on_the_move():
    assert dice(field(), "turrets", moved=True) == 4


def test_fow_t57_fow_t58_every_mg_has_rof_2_whatever_else_fires():
    assert dice(field(), "left MGs") == 4
    assert dice(field(), "A1 to the left") == 2 + 2


def test_fow_t55_each_weapon_may_have_its_own_target_and_fires_once_a_turn():
    split = TrainShoots(fire="A1 turret at Rifles; A4 turret at Gun")
    after, text = played(split, field(), [3, 1, 1, 3, 1], phase="shooting")
    assert [team.destroyed for team in after.named("Rifles").teams].count(True) == 1
    assert "At Gun" in text
    with pytest.raises(Illegal):
        played(split, after, [], phase="shooting")


def test_fow_t56_the_player_is_told_what_blocks_a_turret():
    assert "block a turret" in played(TrainShoots(target="Rifles", fire="A1 turret"), field(), [1, 1])[1]


def test_fow_t59_mgs_on_opposite_sides_never_share_a_target():
    with pytest.raises(Ambiguous):
        played(TrainShoots(target="Rifles"), field(), [])
    with pytest.raises(Illegal):
        played(TrainShoots(target="Rifles", fire="left MGs", side="right"), field(), [])


def test_fow_t60_an_end_mg_bears_only_beyond_its_end():
    battle = field("CT: locomotive 4/4/1 front MG + rear MG")
    assert (dice(battle, "MGs to the front"), dice(battle, "")) == (2, 2)


def test_fow_t61_fow_t62_fow_t63_a_passenger_works_one_mg_on_any_car():
    mg = "passenger-fired MG"
    cars = f"CT: artillery car 4/4/1 {mg} + {mg}, locomotive 4/4/1, infantry car 4/4/1"
    crews = ["1 infantry", "1 infantry, 1 gun man-packed", "3 infantry"]
    assert [dice(field(f"{cars}; CT: {crew}"), "") for crew in crews] == [2, 4, 4]
    assert dice(field(f"{cars}; CT: 1 infantry", B1="destroyed"), "") == 0


def test_fow_t64_fow_t65_fow_t66_worked_case_1_combined_batteries_count_double_after_moving():
    gun = "ROF2 AT8 FP3 turret bombards"
    car = f"artillery car 4/4/1 {gun} + {gun}"
    battle = field(f"CT: {car}, locomotive 4/4/1, {car}")
    battle = battle.after([battle.platoons[0].but(train=battle.platoons[0].train.but(travelled=10))])
    after, text = played(TrainBombards(target="Rifles", under="3"), battle, [3, 4, 2, 1, 5, 3, 2, 3])
    rifles = after.named("Rifles")
    assert (sum(team.destroyed for team in rifles.teams), rifles.pinned, "as 8" in text) == (1, True, True)
    assert "as 4" in played(TrainBombards(target="Rifles", under="1", batteries="1"), battle, [3, 1])[1]


def test_fow_t68_fow_t69_a_wreck_is_silent_and_stays_in_its_place():
    battle = field(A1="destroyed", A4="bailed")
    assert dice(battle, "") == 2  # The infantry car's MG alone.
    assert [car.id for car in in_order(battle.platoons, battle.platoons[0])] == ["A1", "A2", "A3", "A4"]
    assert can_move(battle.platoons[0])


def test_fow_t12_fow_t67_an_infantry_car_is_shot_as_a_tank_and_its_passengers_save():
    after, _ = played(Shoot(platoon="Gun", target="Smok", reach="A3"), field(), [3, 1, 3, 5, 5, 6, 4], side=1)
    assert after.named("Smok").teams[2].destroyed
    assert [team.on_table for team in after.named("Troops").teams] == [True, True, True, False]


def test_fow_t70_gun_tank_picks_out_the_locomotive():
    after, _ = played(
        Shoot(platoon="Gun", target="Smok", gun_tank="locomotive"), field(), [3, 5, 1, 3], side=1
    )
    assert after.named("Smok").locomotive.destroyed


def test_fow_t73_fow_t74_fow_t75_each_side_is_told_about_shooting_past_the_train():
    friendly = Shoot(platoon="CT: 1 infantry ROF1 AT2 FP6", target="Rifles")
    assert "cannot shoot through Smok" in played(friendly, field(), [1])[1]
    enemy = Shoot(platoon="Gun", target="CT: 2 infantry")
    assert "may shoot through Smok; a half-hidden team is concealed" in played(enemy, field(), [1], side=1)[1]
