"""Fourth edition's shooting, with scripted dice. Numbers in names are those of the FOW4 rules."""

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.present.language import language
from bot.present.passages import prompt
from bot.questions import Unclear
from bot.rules.core import Context, Outcome
from bot.rules.fow.battle import Battle, Deed, Orders
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.sequence import AllocateShots, MistakeTarget
from tests.support.fow.fourth_shooting import FOOT, GUN, MGS, TANK, foot, tanks
from tests.support.fow.shooting import Result, deploy, shoot

PLANES = "2 aircraft Confident, Trained, Is Hit On 5+, Save 3+"


def aimed(shooter, target, **options):
    return shoot(shooter, target, check=True, **options).outcome.steps[-1].aimed


def shots(shooter, target, **options):
    """The dice and the score of each type of weapon."""
    return [(each.shots.dice, each.needed) for each in aimed(shooter, target, **options).bursts]


def position(battle, **context):
    return Result(Outcome(battle, ()), Context(side=0, in_game=True, phase="shooting", **context))


def changed(battle, letter, **changes):
    return battle.after([battle.named(letter).but(**changes)])


def after(deed, **context):
    return position(deploy(tanks(), tanks()).but(done=(("A", deed),)), **context)


def ordered(battle, letter):
    return position(battle.but(orders={letter: Orders(allocate="suggested")}))


def test_case_1_tanks_at_range():
    result = shoot(tanks(), tanks(), [6, 5, 6, 1, 3, 6, 5, 4, 2, 3, 2], range=20, concealed=True)
    assert result.statuses == ["working", "bailed", "bailed"]


@pytest.mark.parametrize(
    ("special", "faces", "hits"),
    [("", [6, 6, 5, 2, 5, 4, 3], 1), ("through smoke", [6, 6, 5, 2, 5, 4], 0), ("in smoke, night", [], 0)],
)
def test_case_3_seven_eight_and_nine(special, faces, hits):
    result = shoot(tanks(2), foot(), faces, range=20, concealed=True, gone_to_ground=True, special=special)
    assert result.outcome.steps[-1].hits == hits
    assert any("then" in line for line in result.lines) == bool(faces)


def test_45_two_sixes_make_eight():
    result = shoot(tanks(1), foot(), [6, 1, 6, 1], modifier=4)
    assert result.statuses.count("destroyed") == 1


@pytest.mark.parametrize(("teams", "pinned"), [(11, True), (12, False)])
def test_case_4_pinning(teams, pinned):
    start = position(changed(deploy(foot(), foot(teams)), "B", dug_in=True))
    result = start.shoot_again([4] * 5 + [3, 2, 1, 4, 6, 6, 5], fire="5 shots AT2 FP6", range=4)
    assert (result.statuses.count("destroyed"), result.target.pinned) == (1, pinned)


def test_70_a_big_unit_is_counted_at_the_start_of_the_step():
    result = position(deploy(foot(), foot(12))).shoot_again([4, 4, 1, 1], fire="2 shots", range=4)
    result = result.shoot_again([4] * 10, fire="5 shots", range=4)
    assert not result.target.pinned
    assert result.shoot_again([4, 4], fire="1 shot", range=4).target.pinned


def test_71_armour_is_never_pinned_even_with_an_open_top():
    target = f"2 {TANK}, open-topped"
    assert not shoot(foot(), target, [6] * 12, fire="6 shots AT2 FP6").target.pinned


def test_case_5_brutal():
    gun = tanks(1, '105mm 24" 2 1 9 2+ Brutal')
    assert shoot(gun, foot(2), [4, 4, 4, 2, 1, 2, 1], bulletproof=True).statuses == ["destroyed", "working"]


def test_case_6_mistaken_target():
    """The leader is B1. A save of 1 and firepower 6 destroy a tank, and a 6 saves."""
    start = position(deploy(tanks(2), tanks(2)))
    waiting = start.shoot_again([4, 4, 4, 1], range=12, special="B1 target")
    decision = waiting.outcome.decision
    assert isinstance(decision, MistakeTarget)
    assert (decision.side, sorted(decision.assigned.allocation.values())) == (1, ["B1", "B1", "B2"])
    assert "B1 tank ×2" in language().plain(prompt(decision).question)
    assert waiting.answer("accept", [3, 6, 1, 6, 6]).statuses == ["working", "destroyed"]
    assert waiting.answer("accept", [2, 6, 1, 6, 6]).statuses == ["destroyed", "working"]
    assert waiting.answer("keep", [6, 1, 6, 6]).statuses == ["destroyed", "working"]
    close = start.shoot_again([4, 4, 4, 1, 6, 6, 6], range=3, special="B1 target")
    assert close.outcome.decision is None


MIXED = f'2 {TANK}, {GUN}, 1 tank "Hunter" Careful, armour 6/4/1, 17pdr 36" 2 1 14 3+'


@pytest.mark.parametrize(("inches", "offered"), [(8, False), (9, True)])
def test_55_different_models_are_told_apart_within_8(inches, offered):
    faces = [4, 1] if offered else [4, 1, 6]
    result = position(deploy(tanks(1), MIXED)).shoot_again(faces, range=inches)
    assert isinstance(result.outcome.decision, MistakeTarget) == offered


def test_53_and_54_a_success_allows_another_pair_but_no_hit_moves_twice():
    target = f'2 {TANK}, {GUN}, 2 tank "Hunter" Careful, armour 6/4/1, 17pdr 36" 2 1 14 3+'
    waiting = ordered(deploy(tanks(1), target), "A").shoot_again([4, 4], range=12).answer("accept", [3])
    assert {each.spared for each in waiting.outcome.decision.exchanges} == {"B4"}
    assert waiting.answer("accept", [3, 1, 1, 6, 6]).statuses == [
        "working",
        "destroyed",
        "working",
        "working",
    ]


def test_standing_orders_try_a_mistaken_target_that_helps():
    result = ordered(deploy(tanks(1), MIXED), "B").shoot_again([4, 1, 3, 1, 6], range=12)
    assert result.statuses == ["working", "destroyed", "working"]
    assert any("Mistaken Target" in line for line in result.lines)


def test_hits_that_cannot_harm_bring_no_question():
    assert shoot(tanks(1, MGS), MIXED, [6, 1, 1, 1, 1], range=12).outcome.decision is None


def test_47_and_49_the_shooter_allocates_evenly_and_the_target_team_first():
    waiting = position(deploy(tanks(1), MIXED)).shoot_again([4, 4], range=4, special="target B2")
    decision = waiting.outcome.decision
    assert isinstance(decision, AllocateShots)
    assert (decision.side, sorted(decision.choices.allocations[0].values())) == (0, ["B2", "B3"])
    for illegal in ("1 on B1, 2 on B3", "1 on B2, 2 on B2"):
        with pytest.raises(Illegal):
            waiting.answer("typed", [], illegal)
    assert waiting.answer("typed", [1, 6, 6], "1 on B1, 2 on B2").statuses[0] == "destroyed"


def test_48_and_50_the_target_team_sets_the_score_and_the_type():
    target = f"2 {FOOT}, 1 gun Aggressive, Save 4+"
    assert aimed(tanks(), target, special="B3 target").reach == ("B3",)
    assert shots(tanks(), target, special="B3 target") == [(6, 3)]
    hidden = aimed(tanks(), target, special="B1 target, B1 concealed")
    assert (hidden.reach, hidden.bursts[0].needed) == (("B1", "B2"), 5)
    with pytest.raises(Unclear, match="target team"):
        position(deploy(tanks(), target), can_ask=True).shoot_again([])


def test_48_a_hit_goes_only_to_a_team_in_range():
    result = shoot(tanks(1, MGS), foot(2), [6, 6, 1, 1, 1, 1], special="B1 target, B2 far", range=4)
    assert result.statuses == ["destroyed", "working"]


@pytest.mark.parametrize(
    ("notes", "options", "expected"),
    [
        ("", {}, (2, 4)),
        ("", {"moved": True}, (1, 4)),
        ("", {"range": 16, "gone_to_ground": True}, (2, 4)),
        ("", {"range": 17}, (2, 5)),
        ("", {"moved": True, "special": "out of command"}, (1, 5)),
        ("", {"special": "at night"}, (2, 5)),
        ("Slow Firing", {}, (2, 4)),
        ("Slow Firing", {"moved": True}, (1, 5)),
        ("No HE", {}, (2, 5)),
        ("Stabiliser", {}, (2, 4)),
        ("Stabiliser", {"moved": True}, (1, 5)),
        ("Overworked", {"moved": True}, (1, 5)),
        ("Accurate", {"range": 20}, (2, 4)),
        ("Accurate", {"range": 20, "moved": True}, (1, 5)),
        ("Guided", {"range": 20, "moved": True, "bulletproof": True}, (1, 4)),
    ],
)
def test_dice_and_scores(notes, options, expected):
    assert shots(tanks(1, f"{GUN} {notes}"), foot(), **options) == [expected]


def test_147_a_guided_weapon_cannot_hit_infantry_in_the_open():
    with pytest.raises(Illegal):
        shots(tanks(1, f"{GUN} Guided"), foot())


def test_34_72_and_145_pinned_teams():
    assert shots(f"pinned: {foot(1)}", foot()) == [(1, 4)]
    assert shots(f'pinned: 1 {FOOT}, SMGs 4" 3 3 1 6 Pinned ROF 1', foot()) == [(1, 4)]
    with pytest.raises(Illegal, match="pinned and has moved"):
        shots(f"pinned: {foot(1)}", foot(), moved=True)


def test_35_a_tank_fires_its_gun_or_its_mgs_and_is_asked_only_if_it_matters():
    shooter = tanks(1, f"{GUN}, {MGS}")
    assert shots(shooter, tanks()) == [(2, 4)]
    assert shots(shooter, foot()) == [(4, 4)]
    assert shots(shooter, foot(), fire="main guns") == [(2, 4)]
    with pytest.raises(Unclear, match="one weapon"):
        position(deploy(shooter, foot()), can_ask=True).shoot_again([], bulletproof=True)


def test_35_a_secondary_weapon():
    shooter = tanks(1, f'{GUN}, 37mm 24" 2 1 7 4+ Secondary Weapon')
    assert shots(shooter, tanks()) == [(2, 4), (1, 5)]


def test_146_a_limited_weapon():
    shooter = f'{foot(3)}, Launcher 4" 1 1 12 5+ Limited 1'
    assert shots(shooter, tanks(), range=4) == [(1, 4), (4, 4)]


def test_140_and_129_shooting_at_aircraft():
    assert shots(tanks(2, f"{GUN}, {MGS} Self-defence AA"), PLANES) == [(2, 5)]
    with pytest.raises(Illegal):
        shots(tanks(), PLANES)
    result = position(deploy(tanks(1, '20mm 20" 3 2 5 5+ Dedicated AA'), PLANES))
    result = result.shoot_again([5, 5, 1, 2, 2, 4, 5])
    assert result.statuses == ["working", "destroyed"]
    assert result.outcome.state.has("A", Deed.SHOT_AT_AIRCRAFT)


@pytest.mark.parametrize(("skirts", "status"), [(", Bazooka Skirts", "bailed"), ("", "destroyed")])
def test_case_11_skirts(skirts, status):
    target = f"1 tank Confident, Trained, Careful, armour 7/3/1{skirts}"
    result = shoot(foot(), target, [4, 5, 5], fire="1 shot AT10 FP5+", range=6, side_armour=True)
    assert result.statuses == [status]


@pytest.mark.parametrize(("notes", "faces", "status"), [("", [5], "working"), ("HEAT", [5, 3], "bailed")])
def test_59_and_136_long_range_armour(notes, faces, status):
    assert shoot(tanks(1, f"{GUN} {notes}"), tanks(1), [6, 1, *faces], range=20).statuses == [status]


@pytest.mark.parametrize(("remount", "status"), [(3, "bailed"), (2, "destroyed")])
def test_63_a_second_bail_is_a_remount_test(remount, status):
    target = "1 tank Confident, Remount 3+, Trained, Careful, armour 6/4/1"
    assert shoot(tanks(1), target, [4, 4, 1, 1, 1, 1, remount]).statuses == [status]


@pytest.mark.parametrize(
    ("options", "faces"), [({}, [1, 3]), ({"side_armour": True}, [1]), ({"special": "target dashed"}, [1])]
)
def test_67_a_gun_shield_calls_for_firepower_only_from_the_front(options, faces):
    target = "1 gun Confident, Trained, Careful, Save 3+, Gun Shield"
    assert shoot(tanks(1), target, [4, 1, *faces], **options).statuses == ["destroyed"]


def test_66_an_unarmoured_tank_has_no_bulletproof_cover():
    truck = "1 tank Confident, Trained, Careful, Save 5+"
    assert shoot(tanks(1), truck, [4, 1, 4], bulletproof=True).statuses == ["destroyed"]


def test_68_passengers_take_an_infantry_save_and_get_out_pinned():
    battle = deploy(tanks(1), tanks(1), foot(2))
    riders = tuple(team.but(aboard="B1") for team in battle.named("C").teams)
    result = position(changed(battle, "C", teams=riders)).shoot_again([4, 1, 1, 6, 2, 3])
    unit = result.outcome.state.named("C")
    assert (unit.pinned, [team.on_table for team in unit.teams]) == (True, [False, True])


def test_137_and_138_flame_throwers():
    flamer = tanks(1, 'Flame 4" 2 2 2 AUTO Flame-thrower')
    burnt = shoot(flamer, foot(), [4, 1, 6, 2])
    assert (burnt.target.pinned, burnt.statuses.count("destroyed")) == (True, 1)
    assert not burnt.outcome.state.named("A").teams[0].out_of_fuel
    scorched = shoot(flamer, tanks(1), [4, 1, 1])
    assert scorched.statuses == ["bailed"]


def test_74_smoke_marks_the_target_and_neither_harms_nor_pins():
    result = position(deploy(tanks(3, f"{GUN} Smoke, {MGS}"), foot()))
    result = result.shoot_again([4] * 6, special="fire smoke")
    assert (result.target.pinned, set(result.statuses)) == (False, {"working"})
    assert result.outcome.state.smoke[0].teams


@pytest.mark.parametrize("deed", [Deed.DASHED, Deed.FOLLOWED, Deed.CROSSED_HERE])
def test_21_29_and_31_forbid_shooting_unless_overruled(deed):
    with pytest.raises(Illegal, match="cannot shoot"):
        after(deed).shoot_again([])
    assert after(deed, overruled=True).shoot_again([1] * 6).outcome.steps[-1].hits == 0


@pytest.mark.parametrize(
    ("deed", "expected"),
    [
        (Deed.BLITZED, (6, 4)),
        (Deed.FAILED_BLITZ, (6, 5)),
        (Deed.TRIED_TO_DIG_IN, (3, 4)),
        (Deed.MOVED, (3, 4)),
    ],
)
def test_26_27_and_33_orders_change_dice_and_score(deed, expected):
    (burst,) = after(deed).shoot_again([], check=True).outcome.steps[-1].aimed.bursts
    assert (burst.shots.dice, burst.needed) == expected


@pytest.mark.parametrize(("fire", "dice", "halted"), [("main guns", 2, True), ("MGs", 4, False)])
def test_firing_at_a_higher_halted_rof_is_recorded(fire, dice, halted):
    result = position(deploy(tanks(1, f"{GUN}, {MGS}"), foot())).shoot_again([1] * dice, fire=fire)
    assert result.outcome.state.has("A1", Deed.FIRED_HALTED) == halted


@pytest.mark.parametrize(
    "options",
    [
        {"at_the_double": True},
        {"turret_differs": True},
        {"gun_tank": "B1"},
        {"special": "at the double"},
        {"special": "out of command"},
        {"special": "A1 target"},
        {"special": "B1 B2 target"},
        {"special": "B1 out of command", "moved": True},
    ],
)
def test_facts_that_mean_nothing_are_refused(options):
    with pytest.raises(Invalid):
        shots(tanks(), tanks(), **options)


def test_third_edition_refuses_fourth_editions_facts():
    battle = deploy("confident trained: 1 infantry ROF2 AT2 FP6", "confident trained: 1 infantry")
    with pytest.raises(Invalid, match="edition"):
        Shoot(platoon="A", target="B", special="night").resolve(battle, Context(side=0), ScriptedDice(()))


def test_a_check_asks_for_what_the_card_lacks():
    check = Shoot(platoon=tanks(), target="3 infantry Is Hit On 4+", check=True)
    with pytest.raises(Unclear) as asked:
        check.resolve(Battle(), Context(can_ask=True), ScriptedDice(()))
    assert [language().plain(each.label) for each in asked.value.questions] == ["3 infantry: Save"]
