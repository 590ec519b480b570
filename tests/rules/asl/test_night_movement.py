from itertools import product

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.questions import Unclear
from bot.rules.asl.counters import Move, Place
from bot.rules.asl.darkness.defence import after_attack
from bot.rules.asl.fire.attack import Fire
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.nations import Nation
from bot.rules.asl.night.bookkeeping import conduct
from bot.rules.asl.night.freedom import RollFreedom
from bot.rules.asl.night.jitter import Jittered, SettleJitter
from bot.rules.asl.night.nvr import SetNight
from bot.rules.asl.night.recon import ReconRolled
from bot.rules.asl.night.set_up import MarkAtNight, NameDefender
from bot.rules.asl.night.starshells import FireStarshell
from bot.rules.asl.night.straying import RollMovement, Stray, strays
from bot.rules.asl.night.upkeep import begin_movement
from bot.rules.asl.pieces import Counter, Weapon
from bot.rules.asl.scenario import Light, Night, NightFight, Scenario
from bot.rules.core import Answer, Context
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap
from bot.rules.runs import Acting

at = Lettered().read
SOUTH = (6, 6, 4, 1)
"""Anybody strays, towards higher rows."""


def unit(name, place, side=0, **facts):
    return Counter(name=name, hex=at(place), side=side, **{"stealth": "normal", **facts})


ABLE = unit("Able", "K2")


def night(*units, nvr=1, fight=None, terrain=None, **facts):
    hexes = {name: (at(place),) for name, place in (terrain or {}).items()}
    facts = {"map": HexMap(layout=Lettered(), terrain=hexes), "player_turns": 1, **facts}
    fight = NightFight(**{"attack_flashed": True, **(fight or {})})
    return Scenario(night=Night(nvr=nvr), units=units, night_fight=fight, **facts)


def light(place):
    return (Light(source="flame", hex=at(place), radius=0),)


def do(action, state, *faces, phase="movement", **facts):
    dice = ScriptedDice(faces)
    outcome = conduct(Acting(action=action), state, Context(phase=phase, in_game=True, **facts), dice)
    dice.finish()
    return outcome


def roll(state, *faces, **options):
    return do(RollMovement(units="Able", **options), state, *faces)


def move(state, *path, name="Able", side=0, phase="movement", **options):
    return do(Move(unit=name, side=side, path=path, **options), state, phase=phase).state


def refused(call, *arguments, **options):
    with pytest.raises(Illegal) as refusal:
        call(*arguments, **options)
    return refusal.value.rules


def mark(state, what, *names, side=0):
    return do(MarkAtNight(side=side, units=names, mark=what), state, phase=None).state


def test_asl_n01_asl_n02_a_quarter_may_hide_rounded_up():
    squads = [unit(name, "K2") for name in "ABCD"]
    state = night(*squads, unit("E", "K3", type="half-squad"), unit("Boss", "K3", type="leader"))
    named = do(NameDefender(side=0), state)
    assert named.steps[1].squads == 4.5
    assert mark(named.state, "hidden", "A", "E", "Boss").unit(0, "Boss").concealed
    assert mark(named.state, "hidden", "A", "B").unit(0, "B").hidden
    for too_many in (("A", "B", "E"), ("A", "Boss")):
        assert refused(mark, named.state, "hidden", *too_many) == ("ASL-N01",)


def test_a_hidden_unit_and_its_weapon_are_not_seen():
    gun = unit("MMG", "K3", 1, type="weapon", weapon=Weapon(carrier="Anton"))
    state = night(ABLE, unit("Anton", "K3", 1), gun, double_blind=True)
    assert len(mark(state, "concealed", "Anton", side=1).view(0).units) > 1
    assert len(mark(state, "hidden", "Anton", side=1).view(0).units) == 1


def test_asl_n04_no_move_lasts_until_an_attack_or_a_known_enemy():
    state = do(NameDefender(side=1), night(ABLE.but(movement_dr="passed"), unit("Anton", "K5", 1))).state
    assert refused(move, state, "K6", name="Anton", side=1, phase="advance") == ("ASL-N04",)
    assert move(state, "K3").unit(1, "Anton").no_move
    assert not move(state, "K3", "K4").unit(1, "Anton").no_move
    assert not move(state, "K3", "K4", "L3").unit(1, "Anton").no_move
    assert move(mark(state, "concealed", "Able"), "K3", "K4").unit(1, "Anton").no_move
    assert not after_attack(state, 0, ["Able"], at("K5")).unit(1, "Anton").no_move
    assert after_attack(state, 0, [], at("K5"), "artillery").unit(1, "Anton").no_move


def test_a_shot_frees_its_target_ends_cloaking_and_allows_jitter_fire():
    firer = ABLE.but(firepower=4, range=6, morale=7, cloaked=True, concealed=True)
    target = unit("Anton", "K3", 1, no_move=True, concealed=True, broken=True)
    state = night(firer, target, fight={"defender": 1, "attack_flashed": False})
    after = do(Fire(order=FireOrder(firer="Able", target="K3")), state, 6, 5, phase="prep-fire", side=0).state
    assert (after.night_fight.attack_flashed, after.night_fight.defender_attacked) == (True, True)
    assert (after.unit(0, "Able").cloaked, after.unit(1, "Anton").no_move) == (False, False)


def test_the_defender_is_held_whenever_it_sets_up():
    state = do(NameDefender(side=0), night(player_turns=0)).state
    assert do(Place(unit="Able", hex="K5"), state, phase=None).state.units[0].no_move


def test_asl_n05_the_best_leader_rolls_below_the_elr_once_after_an_attack():
    held = {"type": "leader", "no_move": True, "morale": 8}
    leaders = unit("Boss", "K2", leadership=-1, **held), unit("Sub", "K9", leadership=0, **held)
    quiet = night(ABLE.but(no_move=True), *leaders, fight={"defender": 0})
    freedom = RollFreedom(leader="Boss", elr=3)
    assert refused(do, freedom, quiet) == ("ASL-N05",)
    assert refused(do, freedom, after_attack(quiet, 1, [], at("K9"), "ambush")) == ("ASL-N05",)
    state = after_attack(quiet, 1, [], at("K9"), "artillery")
    assert refused(do, freedom.but(leader="Sub"), state) == ("ASL-N05",)
    assert [each.name for each in do(freedom, state, 2).state.units if each.no_move] == ["Sub"]
    failed = do(freedom, state, 3).state
    assert all(each.no_move for each in failed.units)
    assert refused(do, freedom, failed) == ("ASL-N05",)


def test_asl_n06_a_free_smc_frees_those_who_start_with_him():
    def is_freed(side=0, **facts):
        state = night(ABLE.but(no_move=True), unit("Boss", "K2", type="hero", **facts), fight={"defender": 0})
        return not begin_movement(state, Context(side=side), ScriptedDice([])).state.unit(0, "Able").no_move

    assert is_freed()
    assert not any([is_freed(side=1), is_freed(no_move=True), is_freed(broken=True), is_freed(floor=1)])


def test_asl_n08_recon():
    hexes = {each.value: ReconRolled(die=3, nation=each, stealth="normal").hexes for each in Nation}
    assert {each for each in hexes if hexes[each] == 4} == {
        "british",
        "partisan",
        "russian",
        "japanese",
        "finnish",
    }
    assert {each for each in hexes if hexes[each] == 3} == {"german", "american"}
    assert ReconRolled(die=3, nation=Nation.FRENCH, stealth="stealthy").hexes == 3
    assert ReconRolled(die=1, nation=Nation.ITALIAN, stealth="lax").hexes == 0


def test_asl_n09_concealment_is_lost_in_light_or_among_the_enemy():
    def stays(*path, enemy="K4", lights=(), **options):
        mover = ABLE.but(concealed=True, movement_dr="passed")
        return (
            move(night(mover, unit("Anton", enemy, 1), lights=lights), *path, **options)
            .unit(0, "Able")
            .concealed
        )

    assert stays("K3")
    assert stays("K3", lights=light("K3"), assault=True)
    assert stays("K3", lights=light("K3"), phase="advance")
    assert not stays("K3", "L3", lights=light("K3"))
    assert not stays("K3", enemy="K3", phase="advance")


def test_asl_n11_asl_n13_cloaking_is_the_attackers_and_ends_for_good():
    state = mark(night(ABLE, unit("Anton", "K9", 1), fight={"defender": 1}), "cloaked", "Able")
    assert refused(mark, state, "cloaked", "Anton", side=1) == ("ASL-N11",)
    assert after_attack(state, 0, ["Able"], at("K9"), "ambush").unit(0, "Able").cloaked
    shown = do(Place(unit="Able", concealed=False), state).state
    for ended in (shown, after_attack(state, 0, ["Able"], at("K9"))):
        assert not ended.unit(0, "Able").cloaked
        assert refused(mark, ended, "cloaked", "Able") == ("ASL-N13",)


def test_asl_n16_a_move_that_owes_its_roll_does_not_slip_by():
    state = night(ABLE)
    assert refused(move, state, "K3") == ("ASL-N16",)
    assert move(roll(state, 5, 6).state, "K3").units[0].hex == at("K3")
    assert refused(roll, roll(state, 5, 6).state) == ("ASL-N16",)
    assert move(state, "K3", phase="advance")
    for phase in (None, "movement"):
        assert do(Place(unit="Able", hex="K3"), state, phase=phase).steps[1].owed_in == "K2"


def test_asl_n17_the_chances_are_a_sixth_a_ninth_and_an_eighteenth():
    rolls = list(product(range(1, 7), repeat=2))
    lost = {each: [r for r in rolls if strays(*r, each)] for each in ("lax", "normal", "stealthy")}
    assert [(len(each), each[0]) for each in lost.values()] == [(6, (6, 1)), (4, (6, 3)), (2, (6, 5))]


def test_asl_n18_bearings_spare_the_roll_until_they_are_left():
    road = night(ABLE, map=HexMap(layout=Lettered(), roads=(at("K1"),)))
    assert (
        roll(road).steps[0].spared == roll(night(ABLE, terrain={"gully": "K3"})).steps[0].spared == "landmark"
    )
    assert roll(night(ABLE, lights=light("K3"))).steps[0].spared == "light"
    assert roll(night(ABLE, unit("Anton", "K3", 1))).steps[0].spared == "enemy"
    assert roll(night(ABLE, unit("Anton", "K3", 1, concealed=True)), 1, 1).steps[0].spared is None
    assert move(roll(night(ABLE), landmark=True).state, "K3")
    assert move(road, "K3")
    assert refused(move, road, "K3", "K4") == ("ASL-N18",)


def test_asl_n19_it_follows_the_coloured_die_as_far_as_the_player_says():
    strayed = roll(night(ABLE), *SOUTH).state
    assert refused(move, strayed, "K1") == ("ASL-N19",)
    (after,) = do(Stray(unit="Able", side=0, hexes=3, mf_left=False), strayed).state.units
    assert (after.hex, after.ti, after.course) == (at("K5"), False, ())
    assert after.on_the_move
    stuck = do(Stray(unit="Able", side=0, hexes=3, mf_left=True), strayed).state
    assert refused(move, stuck, "K6", phase="advance") == ("ASL-N20",)
    assert do(Place(unit="Able", hex="K6"), stuck).steps[1].held == ("Able",)


def test_asl_69_direction_one_turns_with_the_board():
    layout = Lettered(boards=(("4",),), turned=("4",))
    state = night(ABLE.but(hex=layout.read("K2")), map=HexMap(layout=layout))
    assert roll(state, *SOUTH).steps[0].course[0] == "4K3"
    (lit,) = do(FireStarshell(method=1, firer="Able"), state, 1, 4).state.lights
    assert layout.name(lit.hex) == "4K3"


@pytest.mark.parametrize(
    ("state", "last", "stop"),
    [
        (night(ABLE), "K10", "off the map"),
        (night(ABLE, terrain={"water": "K5"}), "K4", "impassable"),
        (night(ABLE, lights=light("K6")), "K5", "lit"),
        (night(ABLE, unit("Anton", "K7", 1), nvr=2), "K5", "nearer an enemy"),
        (night(ABLE, unit("Baker", "K4", broken=True), unit("Dog", "K6")), "K6", "friend"),
    ],
)
def test_asl_n20_asl_n21_where_it_must_stop(state, last, stop):
    step = roll(state, *SOUTH).steps[0]
    assert (step.course[-1], step.stop) == (last, stop)


def test_asl_n20_in_double_blind_play_an_unseen_enemy_stops_it_only_once_it_walks():
    rolled = roll(night(ABLE, unit("Anton", "K7", 1), nvr=2, double_blind=True), *SOUTH)
    assert rolled.steps[0].stop == "off the map"
    after = do(Stray(unit="Able", side=0, hexes=4, mf_left=False), rolled.state).state.unit(0, "Able")
    assert (after.hex, after.ti) == (at("K5"), True)


def test_asl_n21_berserk_units_never_stray():
    assert roll(night(ABLE.but(berserk=True))).steps[0].spared == "berserk"


def firers(state, die, *more):
    steps = roll(state, 6, 6, die, die, *more).steps
    return [name for step in steps if isinstance(step, Jittered) for name in step.firers]


def test_asl_n25_who_jitter_fires():
    def table(stealth, **facts):
        state = night(ABLE.but(stealth=stealth, **facts), unit("Anton", "A9", 1, stealth=stealth))
        return [firers(state, die, 3, 5) for die in range(1, 7)]

    near, mover = ["Anton"], ["Able"]
    assert table("lax") == [near, near, near, mover, mover, mover]
    assert table("normal") == [near, near, [], [], mover, mover]
    assert table("stealthy") == [near, [], [], [], [], mover]
    assert table("lax", cloaked=True, concealed=True)[3:] == [[], [], mover]
    assert firers(night(ABLE, fight={"attack_flashed": False}), 6) == []


def test_asl_n26_the_nearest_defender():
    far = unit("Far", "K9", 1)
    for passed_over in ({"broken": True}, {"hidden": True, "concealed": True}):
        assert firers(night(ABLE, far, unit("Near", "K5", 1, **passed_over)), 1, 3, 5) == ["Far"]
    for exempt in ({"type": "hero"}, {"type": "leader"}, {"marker": "final"}):
        assert firers(night(ABLE, far, unit("Near", "K5", 1, **exempt)), 1, 3, 5) == []
    tied = roll(night(ABLE, unit("West", "G2", 1), unit("East", "O2", 1)), 6, 6, 1, 1)
    assert (tied.decision.side, tied.decision.hexes) == (0, ("G2", "O2"))
    picked = tied.decision.resolve(
        Answer(choice="hex", values=("O2",)), tied.state, Context(), ScriptedDice([3, 5])
    )
    assert picked.steps[0].firers == ("East",)


def test_asl_n27_the_firer_is_marked_flashes_is_revealed_and_stops():
    gun = unit("MMG", "K9", 1, type="weapon", weapon=Weapon(carrier="Anton", rof=2))
    state = night(ABLE, unit("Anton", "K9", 1, concealed=True), gun)
    after = roll(state, 6, 6, 1, 1, 2, 6).state
    anton = after.unit(1, "Anton")
    assert (anton.marker, anton.concealed, after.flashes[0].hex) == ("first", False, at("K9"))
    assert after.unit(1, "MMG").marker is None
    assert roll(state, 6, 6, 1, 1, 3, 6).state.unit(1, "MMG").marker == "first"
    assert roll(state, 6, 6, 1, 1, 6, 6).state.unit(1, "MMG").weapon.malfunctioned
    sniped = state.with_army(0, state.armies[0].but(san=3))
    assert roll(sniped, 6, 6, 1, 1, 2, 3).state.snipers[0].due == 1
    stopped = roll(state, 6, 6, 6, 6, 3, 5)
    assert stopped.steps[0].halted
    assert not stopped.state.unit(0, "Able").course


def test_a_defender_of_unknown_stealth_is_asked_and_not_the_mover():
    owed = roll(night(ABLE, unit("Anton", "K9", 1, stealth=None)), 6, 6, 3, 3, 3, 5).state
    with pytest.raises(Unclear):
        do(SettleJitter(side=1), owed)
    answers = {"1 nation": ("russian",), "1 Anton quality": ("conscript",)}
    assert do(SettleJitter(side=1), owed, 3, 5, answers=answers).steps[0].firers == ("Anton",)


def test_jitter_fire_out_of_sight_tells_the_mover_nothing_and_in_sight_only_its_flash():
    def told(*enemies):
        state = night(ABLE, *enemies, terrain={"woods": "K5"}, double_blind=True, set_up_begun=True)
        outcome = roll(state, 6, 6, 1, 1, 3, 5)
        assert outcome.decision is None
        return len(outcome.steps), [s for s in outcome.steps if s.audience != (1,)], outcome.state.view(0)

    assert told() == told(unit("Anton", "K9", 1)) == told(unit("Anton", "K9", 1, stealth=None))
    count, steps, view = told(unit("Anton", "O2", 1), unit("Berta", "G2", 1))
    assert (count, len(view.units), len(view.flashes)) == (told()[0], 1, 1)
    assert "Berta" not in str(steps)


def test_a_stated_nvr_keeps_the_sky_and_the_snow():
    sky = Night(nvr=6, cloud="scattered", moon="full", snow=True)
    assert do(SetNight(nvr=4), Scenario(night=sky)).state.night == sky.but(nvr=4)
    assert not do(SetNight(nvr=4, snow=False), Scenario(night=sky)).state.night.snow


def test_a_starshell_with_no_firer_lights_or_asks():
    shell = FireStarshell(method=1, by="leader")
    assert do(shell.but(aim="K5"), night(), 1, 4).state.lights[0].hex == at("K6")
    with pytest.raises(Unclear):
        do(shell, night(ABLE), can_ask=True)
    for kind in ("hero", "weapon", "dummy"):
        assert refused(do, FireStarshell(method=1, firer="Able"), night(ABLE.but(type=kind))) == ("ASL-63",)
