"""Third edition's special weapons, smoke, and the tools for any volley."""

import itertools

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.rules.core import Context
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.battle import Deed
from bot.rules.fow.input.targets import read_facts
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.odds import VolleyOdds
from bot.rules.fow.shooting.volley import read_volley
from bot.rules.fow.special_rules import Role
from bot.rules.fow.turn import starting_step
from tests.support.fow.shooting import RIFLES, Result, bombard, deploy, shoot, table_of

GUN = 'ROF2 AT10 FP3+ 32"'
TANK = "CT: 1 tank 6/4/1"
FLAME = 'CT: 1 infantry flame-thrower ROF2 FP6 4", 2 infantry'
LEE = 'CT: 1 tank 5/3/0 [75mm] ROF2 AT9 FP3+ 32" + [37mm] ROF2 AT7 FP4+ 24"'
FAUST = 'CT: 1 Panzerfaust/SMG team ROF3 AT1 FP6 4" + ROF1 AT12 FP5+ 4"'
SKIRTED = "CT: 1 tank 6/3/1 schürzen"
HOWITZERS = "CT: 4 gun AT4 FP4+ bombards"


def scores(shooter, target=RIFLES, **options):
    """Dice and score for each weapon."""
    aimed = shoot(shooter, target, check=True, **options).outcome.steps[-1].aimed
    return [(burst.shots.dice, burst.needed) for burst in aimed.bursts]


def odds(shooter, target, **options):
    return VolleyOdds(platoons=deploy(shooter, target).platoons, **options).answer(Context())


def assault(battle, faces, **options):
    action = LaunchAssault(attacker="A", defenders="B", **options)
    return action.resolve(battle, Context(side=0, in_game=True), ScriptedDice(faces))


def test_misses_and_saves_are_rolled_again_only_once():
    result = shoot(
        RIFLES, "CT: 2 infantry", [1, 2, 3, 1, 6, 6], fire="A1", special="re-roll misses, re-roll saves"
    )
    assert result.statuses == ["working", "working"]
    assert shoot(
        RIFLES, "CT: 1 infantry", [3, 1, 6, 2], fire="A1", special="re-roll saves"
    ).target.is_destroyed


def test_a_denied_armour_save_still_needs_firepower():
    assert shoot(f"{TANK} {GUN}", TANK, [3, 1, 2], special="no save").statuses == ["bailed"]


def test_a_bombardment_rolls_no_die_a_third_time():
    result = bombard(
        "CT: 2 gun AT4 FP4+ bombards",
        "CT: 2 infantry",
        faces=[3, 4, 1, 1, 4],
        special="reroll misses, no save",
        under="all",
    )
    assert result.statuses[:1] == ["working"]
    assert result.outcome.steps[-1].hits == 1


@pytest.mark.parametrize(
    ("typed", "facts"),
    [
        ("No Save; reroll misses", [("", "no_save"), ("", "reroll_misses")]),
        ("B1, B2 concealed", [("B2", "concealed"), ("B1", "concealed")]),
        ("B1 concealed and gtg", [("B1", "concealed"), ("B1", "gone_to_ground")]),
        ("long range A1-A2", [("A1", "far"), ("A2", "far")]),
        ("A1 daleko, przez dym", [("A1", "far"), ("", "through_smoke")]),
    ],
)
def test_facts_are_read(typed, facts):
    assert sorted(read_facts(typed)) == sorted(facts)


@pytest.mark.parametrize(
    "typed", ["smoke", "B1", "not concealed", "half concealed", "B9 concealed", "A1 concealed"]
)
def test_unclear_facts_are_refused(typed):
    with pytest.raises(Invalid):
        scores(RIFLES, special=typed)


def test_range_is_by_team_for_the_score_and_the_armour():
    tanks = f"CT: 2 tank 6/4/1 {GUN}"
    assert scores(tanks, special="A2 long range") == [(2, 3), (2, 4)]
    result = shoot(tanks, TANK, [1, 1, 3, 4, 4], special="A2 long range")
    assert result.statuses == ["working"]


def test_the_easiest_team_in_reach_sets_the_score_and_cover_is_by_team():
    assert scores(RIFLES, special="B1 B2 concealed") == [(10, 3)]
    assert scores(RIFLES, special="B1 B2 concealed", reach="B1 B2") == [(10, 4)]
    result = shoot(
        RIFLES, "CT: 2 infantry", [3, 3, 1, 1, 5], fire="A1", special="B1 bulletproof", more_to_come=True
    )
    assert result.statuses == ["working", "destroyed"]


def test_smoke_hides_a_target():
    assert (
        scores(RIFLES, special="through smoke")
        == scores(RIFLES, special="through smoke", concealed=True)
        == [(10, 5)]
    )


def test_direct_smoke_marks_teams_until_its_own_sides_starting_step():
    result = shoot(f"CT: 3 tank 6/4/1 {GUN} smoke + 2 MG", RIFLES, [6] * 6, fire="smoke")
    battle = result.outcome.state
    assert (result.target.pinned, result.target.hits_taken, set(result.statuses)) == (False, 0, {"working"})
    assert len(battle.smoke[0].teams) == 5
    assert starting_step(battle, Context(side=1), ScriptedDice(())).state.smoke == battle.smoke
    assert starting_step(battle, Context(side=0), ScriptedDice(())).state.smoke == ()
    with pytest.raises(Illegal):
        scores(f"{TANK} {GUN}", fire="smoke")


@pytest.mark.parametrize(("faces", "screens"), [([1, 3], 1), ([1, 1, 2], 0)])
def test_a_smoke_bombardment_only_ranges_in(faces, screens):
    result = bombard(f"{HOWITZERS} smoke bombardment", RIFLES, faces=faces, special="fire smoke")
    assert [smoke.screen for smoke in result.outcome.state.smoke] == [True] * screens
    assert not result.target.pinned
    assert any("moke" in line for line in result.lines)


def test_worked_case_4_flame_against_dug_in_veterans():
    result = shoot(FLAME, "CV: 4 infantry, dug in", [4, 3], moved=True, concealed=True)
    flamers = result.outcome.state.named("A")
    assert (result.statuses.count("destroyed"), result.target.pinned) == (1, True)
    assert [team.is_removed for team in flamers.teams] == [True, False, False]
    assert not flamers.but(teams=flamers.teams[:1]).is_broken
    assert "A1: out of fuel and removed, but no loss" in result.lines


@pytest.mark.parametrize(("face", "status"), [(6, "bailed"), (5, "working")])
def test_worked_case_4_flame_against_a_tank(face, status):
    result = shoot(FLAME, f"{TANK} {GUN}", [4, 3, face])
    assert result.statuses == [status]
    outcome = assault(result.outcome.state, [1] * 20)
    assert not any(step.kind == "fow.shooting.fired" for step in outcome.steps)
    assert "fire" not in type(getattr(outcome.decision, "question", None)).__name__.lower()
    assert (
        not starting_step(result.outcome.state, Context(side=1), ScriptedDice(()))
        .state.named("B")
        .teams[0]
        .flamed
    )


def test_flame_burns_an_open_vehicle_with_its_passengers():
    result = shoot(FLAME, "CT: 1 transport 1/0/0 open-topped, 1 infantry aboard", [4, 3])
    assert result.statuses == ["destroyed", "destroyed"]


def test_a_flame_tank_fires_once():
    result = shoot(f'{TANK} flame-thrower ROF3 FP6 4"', RIFLES, [1, 1, 1])
    assert result.outcome.state.named("A").teams[0].is_working
    with pytest.raises(Illegal, match="once a game"):
        result.shoot_again([])


def test_one_flame_hit_stops_a_charge():
    outcome = assault(deploy(RIFLES, FLAME), [4, 1], defensive_fire="B1")
    assert outcome.state.named("A").pinned
    assert outcome.decision is None


def test_worked_case_5_moving_tanks():
    chicks = f"CT: 3 tank 6/4/1 {GUN}, hen and chicks"
    assert scores(chicks, moved=True) == scores(chicks, fire="A1 moved, rest") == [(3, 4)]
    assert scores(chicks) == [(6, 3)]
    assert scores(f"{TANK} {GUN} + MG, hen and chicks", moved=True) == [(1, 4), (1, 3)]
    assert shoot(chicks, RIFLES, [3, 4, 6, 6, 6], moved=True).outcome.steps[-1].hits == 2
    assert shoot(f"{TANK} {GUN} stabiliser", RIFLES, [3, 5, 6], moved=True).outcome.steps[-1].hits == 1
    assert scores(LEE) == [(2, 3), (1, 3)]


def test_a_stabiliser_may_be_left_unused():
    tank = f"{TANK} {GUN} stabiliser"
    assert scores(tank, moved=True, special="no stabiliser") == [(1, 3)]
    assert scores(tank, moved=True, modifier=3) == [(1, 6)]


def test_the_owner_picks_the_gun_with_full_rof():
    for options in ({"fire": "37mm and 75mm"}, {"guns": ("A1/1", "A1/0")}):
        aimed = shoot(LEE, RIFLES, check=True, **options).outcome.steps[-1].aimed
        assert {burst.shots.weapon: burst.shots.dice for burst in aimed.bursts} == {"37mm": 2, "75mm": 1}


def test_a_second_main_gun_may_fire_later_at_rof_1_but_nothing_fires_twice():
    def is_flagged(result):
        return any("Already fired" in line for line in result.lines)

    second = shoot(LEE, RIFLES, [1, 1], phase="shooting", fire="75mm").shoot_again([1], fire="37mm")
    assert not is_flagged(second)
    assert is_flagged(second.shoot_again([1], fire="37mm"))
    first = shoot(RIFLES, RIFLES, [1, 1], phase="shooting", fire="A1")
    assert not is_flagged(first.shoot_again([1, 1], fire="A2"))
    assert is_flagged(first.shoot_again([1, 1], fire="A1"))


@pytest.mark.parametrize(
    ("firepower", "faces", "status"),
    [(5, [4, 4], "working"), (5, [4, 3, 5], "destroyed"), (4, [4, 4], "destroyed")],
)
def test_worked_case_6_schurzen(firepower, faces, status):
    fire = f"1 shot AT10 FP{firepower}"
    assert shoot(RIFLES, SKIRTED, [6, *faces], fire=fire, side_armour=True).statuses == [status]


def test_schurzen_do_not_cover_the_front():
    assert shoot(RIFLES, SKIRTED, [6, 1, 5], fire="1 shot AT10 FP5").statuses == ["destroyed"]


def test_worked_case_7_breakthrough_gun():
    gun = f"{TANK} ROF2 AT10 FP2+ breakthrough gun"
    assert shoot(gun, "CT: 5 infantry, dug in", [6, 6, 1, 2]).statuses.count("destroyed") == 1
    assert shoot(gun, "CT: 5 infantry", [6, 6]).statuses.count("destroyed") == 2


def test_no_he_hits_only_vehicles():
    gun = f"{TANK} {GUN} no HE"
    assert shoot(gun, "CT: 3 infantry, 1 transport", [6, 6, 1, 1]).statuses == ["working"] * 3 + ["destroyed"]
    assert scores(f"{gun} + MG") == [(3, 3)]
    for target, options in ((RIFLES, {}), ("CT: 3 infantry, 1 transport", {"reach": "B1"})):
        with pytest.raises(Illegal, match="No HE"):
            scores(gun, target, **options)


def test_awkward_layout_cannot_move_and_shoot_unless_overruled():
    gun = f"{TANK} {GUN} awkward layout"
    with pytest.raises(Illegal, match="Awkward"):
        scores(gun, moved=True)
    assert read_volley("", table_of(gun, RIFLES, overruled=True), "A", moved=True).dice == 1


@pytest.mark.parametrize("noted", [True, False])
def test_a_panzerfaust_team_fires_one_weapon(noted):
    def fired(target, **options):
        table = table_of(FAUST, target)
        if not noted:
            table.change("A1", weapons=tuple(each.but(notes=()) for each in table.team("A1").weapons))
        return [shots.anti_tank for shots in read_volley("", table, "A", **options).shots]

    assert (fired(TANK), fired(RIFLES), fired(TANK, moved=True)) == ([12], [1], [1])


def test_semi_indirect_fire_needs_a_halt_and_long_range():
    tank = f"{TANK} {GUN}, semi-indirect fire"
    assert odds(tank, RIFLES, range="20").mean_hits == pytest.approx(2 * 3 / 4)
    assert odds(tank, RIFLES, range="16").mean_hits == pytest.approx(2 * 4 / 6)
    assert odds(tank, RIFLES, range="20", moved=True).mean_hits == pytest.approx(1 / 2)


@pytest.mark.parametrize(("faces", "status"), [([3, 6, 6, 1], "destroyed"), ([1, 3, 6, 6], "working")])
def test_time_on_target_needs_the_first_attempt(faces, status):
    assert bombard(f"{HOWITZERS}, time on target", "CT: 1 infantry", faces=faces).statuses == [status]


@pytest.mark.parametrize(
    ("shooter", "options", "halted"),
    [
        (RIFLES, {}, True),
        (RIFLES, {"moved": True}, False),
        (f"{TANK} {GUN} + MG", {"fire": "MGs"}, False),
        ("CT: 2 infantry ROF3 moving ROF3 AT1 FP6", {}, False),
    ],
)
def test_halted_fire_is_remembered(shooter, options, halted):
    action, context = Shoot(platoon="A", target="B", **options), Context(side=0, phase="shooting")
    state = action.resolve(deploy(shooter, RIFLES), context, ScriptedDice([1] * 10)).state
    assert state.has("A", Deed.FIRED_HALTED) == halted


def test_moving_leaves_the_foxholes_but_digging_does_not():
    dug_in, context = f"{RIFLES}, dug in", Context(side=0, phase="shooting")
    assert not shoot(dug_in, RIFLES, [1] * 5, moved=True).outcome.state.named("A").dug_in
    battle = deploy(dug_in, RIFLES).having(context, Deed.TRIED_TO_DIG_IN, "A")
    outcome = Shoot(platoon="A", target="B").resolve(battle, context, ScriptedDice([1] * 5))
    assert outcome.state.named("A").dug_in
    assert any("5 shots" in line for line in Result(outcome, context).lines)


@pytest.mark.parametrize("has_roles", [True, False])
def test_the_suggestion_spares_leaders(has_roles):
    battle = deploy(RIFLES, "CT: 1 command team, 1 commissar, 3 rifle teams")
    target = battle.named("B")
    assert target.teams[0].role is Role.COMMAND
    if not has_roles:
        battle = battle.after([target.but(teams=tuple(team.but(role=None) for team in target.teams))])
    outcome = Shoot(platoon="A", target="B", fire="A1").resolve(battle, Context(side=0), ScriptedDice([6, 6]))
    assert set(outcome.decision.choices.allocations[0].values()) <= {"B3", "B4", "B5"}


@pytest.mark.parametrize(
    ("shooter", "target", "options", "dice"),
    [
        (RIFLES, "CT: 1 infantry", {"fire": "1 shot", "special": "re-roll saves"}, 3),
        (RIFLES, "CT: 1 infantry", {"fire": "1 shot", "special": "re-roll misses, no save"}, 2),
        (FLAME, "CV: 1 infantry, dug in", {}, 2),
    ],
)
def test_odds_agree_with_every_way_that_the_dice_can_fall(shooter, target, options, dice):
    battle, action = deploy(shooter, target), Shoot(platoon="A", target="B", **options)
    ways = list(itertools.product(range(1, 7), repeat=dice))
    ends = [action.resolve(battle, Context(side=0), ScriptedDice(way)).state.named("B") for way in ways]
    chances = odds(shooter, target, **options)
    assert chances.mean_destroyed == pytest.approx(sum(end.is_destroyed for end in ends) / len(ways))
    assert chances.pinned == pytest.approx(sum(end.pinned for end in ends) / len(ways))


def test_odds_of_schurzen():
    chances = odds(RIFLES, SKIRTED, fire="1 shot AT10 FP5", side_armour=True)
    assert chances.mean_destroyed == pytest.approx(4 / 6 * 1 / 2 * 2 / 6)
