"""Fire that Umpire works out from the counters. Dice are coloured, then white."""

from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.questions import Unclear
from bot.rules.asl import RULESET
from bot.rules.asl.counters import Move, Place
from bot.rules.asl.fire.aftermath import Aftermath
from bot.rules.asl.fire.attack import Fire, Preview
from bot.rules.asl.fire.residual import ResidualFire, residual_left
from bot.rules.asl.input.shots import read_order
from bot.rules.asl.line_of_sight import Los
from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter, Residual, Smoke, Weapon
from bot.rules.asl.scenario import Night, Scenario
from bot.rules.core import Context
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap
from bot.rules.topics import topics

at = Lettered().read
PREP, MOVEMENT, DEFENSIVE, ADVANCING = (
    Context(side=0, in_game=True, phase=phase)
    for phase in ("prep-fire", "movement", "defensive-fire", "advancing-fire")
)
PASS = [1, 2]


def squad(name="A", place="K5", side=0, **more):
    figures = {"firepower": 4, "range": 6, "morale": 7, "broken_morale": 7}
    return Counter(name=name, side=side, hex=at(place), **figures | more)


def enemy(name="X", place="K8", **more):
    return squad(name, place, 1, **more)


def mover(place="K8", name="X", **more):
    return enemy(name, place, on_the_move=True, moved_in="movement", **more)


def leader(name="L", place="K5", leadership=-1, **more):
    return Counter(name=name, side=0, hex=at(place), type="leader", morale=9, leadership=leadership, **more)


def mg(name="MMG", firepower=5, rof=2, carrier="A", breakdown=12, **more):
    weapon = Weapon(rof=rof, carrier=carrier, breakdown=breakdown)
    return Counter(
        name=name, side=0, hex=at("K5"), type="weapon", firepower=firepower, range=12, weapon=weapon, **more
    )


def scene(*units, terrain=None, sides=None, levels=None, **more):
    board = HexMap(
        layout=Lettered(),
        terrain={"water": (at("A1"),)}
        | {name: tuple(map(at, hexes.split())) for name, hexes in (terrain or {}).items()},
        hexsides={name: (tuple(map(at, pair.split())),) for name, pair in (sides or {}).items()},
        levels={level: (at(place),) for place, level in (levels or {}).items()},
    )
    return Scenario(map=board, units=units, armies=(Army(elr=5, san=0),) * 2, **more)


def order(**options):
    return read_order({"firer": "K5", "target": "K8"} | options, {})


def aim(state, context=PREP, **options):
    return Preview(order=order(**options), view=state).answer(context).aim


def resolved(action, state, faces, context):
    dice = ScriptedDice(faces)
    outcome = action.resolve(state, context, dice)
    dice.finish()
    assert {rule for step in outcome.steps for rule in step.rules} <= {
        rule for each in topics() for rule in each.rules
    }
    return outcome


def fire(state, faces, context=PREP, **options):
    return resolved(Fire(order=order(**options)), state, faces, context)


def read(outcome):
    reading = outcome.steps[0].reading
    return reading.column, reading.final, reading.result


def markers(state):
    return {unit.name: unit.marker for unit in state.units if unit.side == 0}


def refusal(state, context=PREP, **options):
    with pytest.raises(Illegal) as refused:
        aim(state, context, **options)
    return refused.value.rules


def begin(phase, state):
    upkeep = next(each.upkeep for each in RULESET.phases if each.name == phase)
    return upkeep(state, Context(phase=phase), ScriptedDice([])).state


@pytest.mark.parametrize(
    ("terrain", "direct", "indirect", "is_open"),
    [
        *((name, 0, 0, True) for name in ("open ground", "road", "sunken road", "gully", "stream")),
        *((name, 0, 0, False) for name in ("brush", "orchard", "grain", "marsh")),
        *((name, 1, 1, False) for name in ("crag", "graveyard", "debris", "shellholes")),
        *((name, 2, 2, False) for name in ("lumberyard", "wooden rubble", "emplaced gun")),
        ("stone rubble", 3, 3, False),
        ("woods", 1, -1, False),
        ("runway", -1, -1, True),
        ("hedge", 1, 0, False),
        ("wall", 2, 1, False),
        ("bocage", 2, 1, False),
        ("trench", 2, 4, False),
    ],
)
def test_the_tem_table(terrain, direct, indirect, is_open):
    shot = {"firepower": 4, "firer": None, "target": None, "terrain": terrain}
    assert aim(Scenario(), **shot).drm == direct
    assert aim(Scenario(), **shot, situation="artillery").drm == indirect
    assert aim(Scenario(), **shot, situation="FFMO, FFNAM").drm == direct - 1 - is_open


@pytest.mark.parametrize(
    ("main", "second", "drm"),
    [
        ("wooden building", "woods", 3),
        ("gully", "woods", 1),
        ("gully", "brush", 0),
        ("woods", "shellholes", 1),
    ],
)
def test_two_terrains_in_a_hex_add_and_either_denies_ffmo(main, second, drm):
    state = scene(squad(), terrain={main: "K8"})
    state = state.but(map=state.map.but(second_terrain={second: (at("K8"),)}))
    assert aim(state, situation="FFMO, assault movement").drm == drm
    assert aim(state, terrain="grain").drm == 0


@pytest.mark.parametrize(("drm", "is_desperate"), [(0, True), (3, True), (4, False)])
def test_a_miss_puts_dm_on_the_broken_if_a_morale_check_was_possible(drm, is_desperate):
    """On the 4 column a final 6 is an NMC. A 2 cowers, so 3 is the best DR."""
    state = scene(squad(), enemy(broken=True), enemy("Y"), enemy("Z", "K9", broken=True))
    after = fire(state, [6, 5], drm=drm).state
    assert [unit.name for unit in after.units if unit.desperate] == ["X"] * is_desperate


def test_fire_into_a_melee_attacks_both_sides():
    state = scene(squad(), squad("B", "K8", in_melee=True), enemy(in_melee=True))
    assert "melee" in aim(state).caveats
    after = fire(state, [2, 3, *PASS, 5, 4]).state
    assert [unit.name for unit in after.units if unit.broken] == ["B"]


@pytest.mark.parametrize(("kind", "firepower"), [("LMG", 4.5), ("MMG", 2), ("HMG", 2)])
def test_only_a_light_mg_fires_after_moving(kind, firepower):
    gun = mg()
    gun = gun.but(weapon=gun.weapon.but(kind=kind))
    assert aim(scene(squad(moved_in="movement"), gun), ADVANCING).firepower == firepower
    assert aim(scene(squad(), gun), ADVANCING).firepower == 4.5


def test_an_mg_that_malfunctions_leaves_no_residual_and_one_with_rof_must_choose():
    state = scene(squad(), mg(breakdown=11), mover(), terrain={"stone building": "K8"})
    assert fire(state, [6, 4], MOVEMENT).steps[0].residual == 4
    assert fire(state, [6, 5], MOVEMENT).steps[0].residual == 2
    outcome = fire(state, [2, 6], MOVEMENT)
    assert [step.must_choose for step in outcome.steps if isinstance(step, Aftermath)] == [True]


def test_a_typed_firepower_is_fired_from_the_floor_that_the_stack_is_on():
    upstairs = scene(squad(floor=1), squad("B", floor=1), enemy(place="K4", floor=3))
    assert aim(upstairs, firepower=4, target="K4").firepower == 4  # Two floors up is not point blank.
    upstairs = upstairs.with_unit(enemy(place="K4", floor=2))
    assert aim(upstairs, firepower=4, target="K4").firepower == 8
    with pytest.raises(Unclear):
        aim(upstairs.with_unit(squad("C")), firepower=4, target="K4")


def test_an_advance_goes_one_hex():
    advance = Context(side=0, in_game=True, phase="advance")
    moved = resolved(Move(unit="A", side=0, path=("K6",)), scene(squad()), [], advance)
    assert moved.state.unit(0, "A").hex == at("K6")
    with pytest.raises(Illegal):
        resolved(Move(unit="A", side=0, path=("K6", "K7")), scene(squad()), [], advance)


def test_buildings_bridges_and_terrain_with_no_figure():
    stone = scene(
        squad(), terrain={"stone building": "K8", "wooden building": "K4", "bridge": "L5", "tower": "J5"}
    )
    assert (aim(stone).drm, aim(stone, situation="fortified").drm, aim(stone, target="K4").drm) == (3, 4, 2)
    tall = stone.but(map=HexMap(**dict(stone.map) | {"floors": {2: (at("K8"),)}}))
    assert aim(tall, firepower=12, situation="artillery").drm == 5
    assert aim(tall.with_unit(enemy(floor=1)), firepower=12, situation="artillery").drm == 4
    for way, tem in (("along", 0), ("across", 1)):
        assert aim(stone, replace(PREP, answers={"bridge": (way,)}), target="L5").drm == tem
    with pytest.raises(Unclear):
        aim(stone, target="J5")


@pytest.mark.parametrize(
    ("firer", "side", "drm"),
    [("K5", "K7 K8", 2), ("K5", "K8 K9", 1), ("I8", "J7 J8", 2), ("I8", "J8 K8", 2), ("I8", "K7 K8", 1)],
)
def test_a_wall_counts_where_the_line_crosses_it_and_in_place_of_the_woods(firer, side, drm):
    assert (
        aim(scene(squad(place=firer), terrain={"woods": "K8"}, sides={"wall": side}), firer=firer).drm == drm
    )


def test_a_wall_shared_with_the_firer_is_asked_about_unless_the_target_holds_it():
    state = scene(squad(), enemy(place="K6"), sides={"wall": "K5 K6"})
    with pytest.raises(Unclear):
        aim(state, target="K6")
    assert aim(state.with_unit(enemy(place="K6", wall_advantage=True)), target="K6").drm == 2


def test_height_advantage_and_foxholes_add_to_no_other_tem():
    assert aim(scene(squad(), levels={"K8": 1})).cover == "height advantage"
    assert aim(scene(squad(), mover(), levels={"K8": 1}), MOVEMENT).modifiers == {
        "terrain": 1,
        "no assault movement": -1,
    }
    assert aim(scene(squad(), levels={"K8": 1}, terrain={"shellholes": "K8"})).drm == 1
    assert aim(scene(squad(), enemy(entrenched=True), terrain={"woods": "K8"})).drm == 2


def test_only_the_entrenched_of_a_stack_have_the_foxholes_tem():
    outcome = fire(scene(squad(), enemy(), enemy("Y", entrenched=True)), [4, 2, *PASS])
    assert (read(outcome)[2], outcome.steps[1].entrenched.result) == ("NMC", None)


def test_grain_out_of_season_is_open_ground():
    state = scene(squad(), mover(), terrain={"grain": "K8"})
    assert [aim(state.but(month=month), MOVEMENT).drm for month in (7, 3)] == [-1, -2]


def test_asl_i33_a_pin_halves_the_unit_and_its_mg_and_ends_rof():
    outcome = fire(scene(squad(pinned=True), mg()), [1, 6])
    assert outcome.steps[0].aim.firepower == 4.5
    assert markers(outcome.state) == {"A": "prep", "MMG": "prep"}


def test_asl_i35_asl_i37_a_concealed_squad_fires_at_a_mixed_stack():
    units = squad(concealed=True), enemy(place="K10"), enemy("Y", "K10", concealed=True)
    outcome = fire(scene(*units, terrain={"woods": "K10"}), [3, 1, *PASS, *PASS], target="K10")
    assert read(outcome) == (4, 5, "1MC")
    assert (outcome.steps[1].concealed.column, outcome.steps[1].concealed.result) == (2, "NMC")
    assert not any(unit.concealed for unit in outcome.state.units)


@pytest.mark.parametrize(
    ("watcher", "stays"),
    [
        (enemy(place="AA5"), False),
        (enemy(place="BB5"), True),
        (enemy(broken=True), True),
        (enemy(place="K1"), True),
    ],
)
def test_asl_i35_needs_a_good_order_enemy_in_sight_within_16(watcher, stays):
    state = scene(squad(concealed=True), leader(concealed=True), watcher, terrain={"woods": "K3"})
    after = fire(state, [6, 5]).state
    assert [after.unit(0, name).concealed for name in "AL"] == [stays, stays]


@pytest.mark.parametrize(
    ("faces", "marker", "failed"), [([2, 3], None, False), ([3, 2], "prep", False), ([6, 6], "prep", True)]
)
def test_asl_i50_asl_i51_a_squad_an_mmg_and_a_leader_prep_fire(faces, marker, failed):
    outcome = fire(scene(squad(), mg(), leader(), terrain={"stone building": "K8"}), faces)
    assert failed or read(outcome) == (8, 7, "1MC")
    assert markers(outcome.state) == {"A": "prep", "MMG": marker, "L": "prep"}
    assert outcome.state.unit(0, "MMG").weapon.malfunctioned == failed


def test_asl_i50_cowering_marks_the_mg_too():
    outcome = fire(scene(squad(), mg(), terrain={"stone building": "K8"}), [2, 2])
    assert read(outcome) == (6, 7, "NMC")
    assert markers(outcome.state) == {"A": "prep", "MMG": "prep"}


def test_who_cowers_follows_from_the_counters():
    assert aim(scene(squad(quality="green"))).cowering == "inexperienced"
    british = scene(squad(quality="elite")).with_army(0, Army(nation=Nation.BRITISH))
    assert (aim(british).cowering, aim(british.with_unit(squad("B"))).cowering) == ("exempt", "normal")


def test_asl_i38_a_leader_directs_one_group_and_its_repeat_shots():
    after = fire(scene(squad(), squad("B"), mg(), leader()), [2, 6], firer="A, L").state
    again = aim(after, firer="MMG, L")
    assert (again.firepower, again.drm) == (5, -1)
    assert "ASL-I38" in refusal(after, firer="B, L", target="K9")
    for unfit in ({"pinned": True}, {"broken": True}, {"leadership": 1}):
        assert not aim(scene(squad(), leader(**unfit))).leaders


def test_asl_i44_a_group_is_a_chain_and_a_stack_fires_together():
    state = scene(squad(), squad("B", "L5"), squad("C", "M5"), squad("D"))
    assert aim(state, firer="K5 L5 M5").firepower == 16
    assert "ASL-I44" in refusal(state, firer="K5 M5")
    after = fire(state, [6, 5], firer="A").state
    assert "ASL-I44" in refusal(after, firer="D")
    assert aim(after, firer="D", target="K9").firepower == 4
    assert aim(after, replace(PREP, overruled=True), firer="D").firepower == 4


def test_asl_i44_each_member_has_its_own_range():
    state = scene(squad(place="K7"), squad("B", "K6", range=1), squad("C", "K5", range=1), squad("D"))
    assert aim(state, firer="K7 K6 K5").firepower == 8 + 2 + 4


def test_asl_i45_the_worst_drm_and_a_leader_in_every_location():
    terrain = {"wooden building": "K9", "grain": "K6"}
    state = scene(squad(), squad("B", "L5"), leader(leadership=-2), terrain=terrain)
    group = {"firer": "K5 L5", "target": "K9"}
    assert read(fire(state, [1, 4], **group)) == (8, 8, "NMC")
    assert read(fire(state.with_unit(leader("M", "L5")), [1, 4], **group)) == (8, 7, "1MC")
    assert "ASL-74" in refusal(scene(*state.units, terrain={"woods": "K6"}), **group)


def test_asl_49_at_night_a_stack_fires_as_one_and_flashes():
    state = scene(squad(), squad("B"), squad("C", "L5"), night=Night(nvr=4))
    outcome = fire(state, [6, 5])
    assert (outcome.steps[0].aim.firepower, outcome.steps[0].aim.drm, outcome.steps[0].flash) == (8, 1, "K5")
    assert "ASL-49" in refusal(state, firer="K5 L5")
    assert fire(state, [6, 5], replace(PREP, overruled=True), firer="K5 L5").steps[0].flash == "K5, L5"


@pytest.mark.parametrize(
    ("target", "terrain", "result", "residual"),
    [
        (mover(), {}, "1MC", 2),
        (mover(assault_moved=True), {}, "NMC", 2),
        (mover(), {"grain": "K6"}, "PTC", 1),
    ],
)
def test_asl_i25_asl_i46_asl_i47_first_fire_at_a_mover(target, terrain, result, residual):
    outcome = fire(scene(squad(), target, terrain=terrain), [5, 2, *PASS], MOVEMENT)
    assert (read(outcome)[2], outcome.state.residual_in(target.location)) == (result, residual)
    assert markers(outcome.state) == {"A": "first"}


def test_asl_i48_only_movers_are_hit_and_only_while_they_move():
    state = scene(squad(), mover(), enemy("Still"))
    assert [fate.unit.name for fate in fire(state, [5, 2, *PASS], MOVEMENT).steps[1].fates] == ["X"]
    assert aim(state, DEFENSIVE).drm == aim(scene(squad(), mover(pinned=True)), MOVEMENT).drm == 0
    assert "ASL-I48" in refusal(scene(squad(), enemy()), MOVEMENT)


def test_asl_i49_a_squad_fires_two_things_and_others_one():
    guns = mg(), mg("LMG", 3, 1)
    assert [share.name for share in aim(scene(squad(), *guns)).shares] == ["A", "MMG"]
    assert aim(scene(squad(), *guns), firer="LMG, MMG").firepower == 8
    assert aim(scene(squad(type="half-squad", firepower=2), *guns)).firepower == 5
    assert "ASL-I49" in refusal(scene(squad(), *guns), firer=None, units=("A", "MMG", "LMG"))
    assert "ASL-I49" in refusal(fire(scene(squad(), *guns), [6, 5]).state, firer="LMG", target="K9")


def test_asl_i51_of_two_mgs_one_is_selected():
    state = scene(squad(), mg(breakdown=11), mg("LMG", 3, 1, breakdown=11))
    after = fire(state, [6, 5, 2, 4], firer="MMG, LMG").state
    assert [unit.name for unit in after.units if unit.weapon and unit.weapon.malfunctioned] == ["LMG"]
    by_hand = resolved(Fire(order=order(firer="MMG, LMG"), checks=False), state, [6, 5], PREP)
    assert next(step for step in by_hand.steps if isinstance(step, Aftermath)).undecided == ("MMG", "LMG")


def test_asl_i53_prep_fire_bars_moving_and_firing_until_advancing_fire_is_over():
    for firer in ("A", "MMG"):
        after = begin("movement", fire(scene(squad(), mg()), [6, 5], firer=firer).state)
        with pytest.raises(Illegal):
            Move(unit="A", side=0, path=("K6",)).resolve(after, MOVEMENT, ScriptedDice([]))
    after = begin("advancing-fire", fire(scene(squad()), [6, 5]).state)
    assert "ASL-I53" in refusal(after, ADVANCING)
    assert markers(begin("rout", after)) == {"A": None}


def test_asl_i54_subsequent_first_fire():
    state = scene(squad(marker="first"), mover())
    outcome = fire(state, [6, 5], MOVEMENT)
    assert (outcome.steps[0].aim.firepower, markers(outcome.state)) == (2, {"A": "final"})
    assert "ASL-I54" in refusal(state.with_unit(squad(marker="first", range=2)), MOVEMENT)
    assert "ASL-I54" in refusal(state.with_unit(enemy("Near", "K3")), MOVEMENT)
    assert aim(state.with_unit(enemy("Near", "K3", concealed=True)), MOVEMENT).firepower == 2


@pytest.mark.parametrize(("faces", "broken"), [([5, 4], True), ([5, 2], False)])
def test_asl_i55_final_protective_fire_is_the_firers_own_check(faces, broken):
    state = scene(squad(marker="final"), leader(), mover("K6"), terrain={"stone building": "K6"})
    outcome = fire(state, faces, MOVEMENT, target="K6")
    firer = outcome.state.unit(0, "A")
    assert (outcome.steps[0].aim.firepower, firer.broken, firer.pinned) == (4, broken, False)
    assert "ASL-I55" in refusal(state.with_unit(mover()), MOVEMENT)


def test_asl_i56_asl_19_defensive_fire_and_when_its_markers_go():
    state = scene(squad(marker="first"), squad("B", marker="final"), squad("C", "L5"))
    assert aim(state, DEFENSIVE, target="K6").firepower == 4
    assert "ASL-I56" in refusal(state, DEFENSIVE, firer="A")
    assert "ASL-I56" in refusal(state, DEFENSIVE, firer="B", target="K6")
    after = fire(state, [6, 5], DEFENSIVE, firer="C").state
    assert markers(after)["C"] == "final"
    assert not any(markers(begin("advancing-fire", after)).values())
    by_night = begin("advancing-fire", after.but(night=Night(nvr=3)))
    assert all(markers(by_night).values())
    assert not any(markers(begin("rout", by_night)).values())


def test_asl_i57_sustained_fire():
    state = scene(
        squad(marker="first"), mg("LMG", 3, 1, marker="first"), mover("K6"), terrain={"woods": "K6"}
    )
    outcome = fire(state, [6, 4], MOVEMENT, target="K6")
    assert read(outcome) == (6, 10, None)
    assert outcome.state.unit(0, "LMG").weapon.malfunctioned
    assert markers(outcome.state) == {"A": "final", "LMG": "final"}
    assert fire(state, [6, 6], MOVEMENT, target="K6").state.unit(0, "LMG") is None
    assert markers(fire(state, [1, 6, *PASS], MOVEMENT, target="K6").state)["LMG"] == "final"


def test_asl_i25_asl_i26_how_much_is_left():
    def left(column, **how):
        return residual_left(aim(scene(squad(), mover(), **how), MOVEMENT), column)

    assert [left(column) for column in (1, 6, 20, 36)] == [None, 2, 8, 12]
    assert left(4, sides={"wall": "K7 K8"}) is None
    assert left(4, sides={"hedge": "K7 K8"}, terrain={"stone building": "K8"}) == 1
    assert left(4, levels={"K8": 1}) == left(4, night=Night(nvr=4)) == left(4, terrain={"woods": "K8"}) == 2
    assert left(4, smoke=(Smoke(hex=at("K8")),)) == 2


def test_asl_i27_the_largest_stays_until_the_movement_phase_ends():
    state = scene(squad(), mover(), residual=(Residual(hex=at("K8"), firepower=4),))
    after = fire(state, [6, 5], MOVEMENT).state
    assert (after.residual, begin("defensive-fire", after).residual) == (state.residual, ())


def test_asl_i28_residual_attacks_whoever_enters_and_may_stop_them():
    residual = (Residual(hex=at("K8"), firepower=4),)
    state = scene(
        enemy(place="K9", concealed=True), sides={"wall": "K8 K9"}, residual=residual, night=Night(nvr=1)
    )
    move = Move(unit="X", side=1, path=("K8", "K7"))
    unrolled = replace(MOVEMENT, overruled=True)  # It has made no Movement DR.
    stopped = resolved(move, state, [4, 4, 6, 5], unrolled)
    (attack,) = stopped.steps[1].attacks
    assert (attack.reading.column, attack.reading.final, attack.stopped) == (4, 6, ("X",))
    assert (stopped.state.unit(1, "X").hex, stopped.steps[0].hexes) == (at("K8"), ("K8",))
    assert resolved(move, state, [6, 5], unrolled).state.unit(1, "X").hex == at("K7")
    smoky = scene(enemy(place="K9"), terrain={"woods": "K8"}, residual=residual, smoke=(Smoke(hex=at("K8")),))
    placed = resolved(Place(unit="X", hex="K8", side=2), smoky, [6, 5], MOVEMENT)
    assert placed.steps[1].attacks[0].aim.modifiers == {
        "terrain": 1,
        "hindrance": 3,
        "no assault movement": -1,
    }


def test_a_double_blind_move_tells_the_enemy_nothing_of_residual_fire():
    state = scene(enemy(place="K9"), residual=(Residual(hex=at("K8"), firepower=4),), double_blind=True)
    through, around = (
        resolved(Move(unit="X", side=1, path=(place,)), state, faces, MOVEMENT).steps
        for place, faces in (("K8", [6, 5]), ("K10", []))
    )
    assert [(type(step), step.audience) for step in through] == [
        (type(step), step.audience) for step in around
    ]
    assert next(step for step in through if isinstance(step, ResidualFire)).audience == (1,)


def test_typed_figures_outrank_the_counters():
    state = scene(squad(), mg(), leader(), terrain={"woods": "K8"})
    assert (aim(state, firepower=2).firepower, aim(state, tem=3, leader=-2, drm=1).drm) == (2, 2)


def test_a_missing_figure_is_asked_for_once():
    state = scene(squad(firepower=None))
    with pytest.raises(Unclear) as unclear:
        aim(state)
    answers = {question.key: ("5",) for question in unclear.value.questions}
    assert fire(state, [6, 5], replace(PREP, answers=answers)).state.unit(0, "A").firepower == 5


def test_a_close_line_is_left_to_the_players_before_any_die(monkeypatch):
    close = Los(clear=False, blocking=(at("K6"),), on_artwork=True, close=True, close_hex=at("K6"))
    monkeypatch.setattr(Scenario, "trace", lambda *_: close)
    state = scene(squad())
    assert "close" in aim(state).caveats
    with pytest.raises(Unclear):
        fire(state, [])
    with pytest.raises(Illegal):
        fire(state, [], replace(PREP, answers={"close line": ("blocked",)}))
    assert fire(state, [6, 5], replace(PREP, answers={"close line": ("clear",)})).state.unit(0, "A").fired


def test_the_shots_own_dr_and_the_targets_cue_the_snipers():
    state = scene(squad(), enemy()).but(armies=(Army(elr=5, san=3), Army(elr=5, san=6)))
    assert [sniper.due for sniper in fire(state, [4, 2, *PASS]).state.snipers] == [1, 1]


def test_asl_n04_asl_n13_a_shot_at_night_frees_its_target_and_uncloaks_its_firer():
    state = scene(squad(concealed=True, cloaked=True), enemy(no_move=True), night=Night(nvr=4))
    after = fire(state, [6, 5]).state
    assert (after.unit(0, "A").cloaked, after.unit(1, "X").no_move) == (False, False)
    assert after.night_fight.attack_flashed
