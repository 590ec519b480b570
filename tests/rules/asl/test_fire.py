import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.present import load_wording
from bot.present.results import steps_reply
from bot.questions import Unclear
from bot.rules.asl.fire.attack import Fire, Preview
from bot.rules.asl.fire_order import INDIRECT
from bot.rules.asl.ift import column_for, read_table
from bot.rules.asl.input.shots import read_defenders, read_order
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Flash, Light, Night, Scenario
from bot.rules.asl.suffering.results import apply_result
from bot.rules.asl.terrain import TERRAINS
from bot.rules.core import Context
from bot.rules.hexes.input.map.text import read_map
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap
from bot.rules.topics import topics

at = Lettered().read
FLASH = (Flash(hex=at("K9")),)
K5_K9 = {"firer": "K5", "target": "K9"}
SEATED = Context(side=0, sides=(0,), in_game=True)


def scene(terrain=None, nvr=None, **more):
    board = read_map(terrain, Lettered(), TERRAINS) if terrain else HexMap(layout=Lettered())
    return Scenario(map=board, night=None if nvr is None else Night(nvr=nvr), **more)


def order(firepower=6, **options):
    return read_order({"firepower": firepower, **options}, {})


def aim(state=None, context=SEATED, **options):
    step = Preview(order=order(**options), view=state or scene()).answer(context)
    assert set(step.rules) <= {rule for topic in topics() for rule in topic.rules} | NIGHT_RULES
    return step.aim


NIGHT_RULES = {"ASL-01", "ASL-17", "ASL-26", "ASL-28", "ASL-32", "ASL-37", "ASL-50", "ASL-56", "ASL-57"}


def fire(state, faces, context=SEATED, **options):
    dice = ScriptedDice(faces)
    outcome = Fire(order=order(**options)).resolve(state, context, dice)
    dice.finish()
    return outcome


def enemy(name, **more):
    return Counter(name=name, side=1, hex=at("K9"), morale=7, **more)


@pytest.mark.parametrize("concealed", [False, True])
def test_asl_23_asl_24_asl_29_asl_30_a_i_fire_at_a_gunflash(concealed):
    outcome = fire(scene("orchard: K7 K8", 1, flashes=FLASH), [1, 2], concealed=concealed, **K5_K9)
    shot = outcome.steps[0]
    assert (shot.aim.firepower, shot.aim.drm) == (3, 3)
    assert (shot.reading.column, shot.reading.final, shot.reading.result) == (2, 6, "PTC")
    assert at("K5") in {flash.hex for flash in outcome.state.flashes}


def test_a_target_in_the_dark_cannot_be_fired_on():
    with pytest.raises(Illegal):
        aim(scene(nvr=1), **K5_K9)


def test_asl_48_asl_51_a_lit_or_moving_target_is_not_halved_and_still_takes_the_night_modifier():
    lit = scene(nvr=1, flashes=FLASH, lights=(Light(source="starshell", hex=at("K10"), radius=3),))
    moving = scene(nvr=2, flashes=FLASH, units=(enemy("Tank", type="tracked", moving=True),))
    for state in (lit, moving, scene(nvr=4, flashes=FLASH)):
        assert (aim(state, **K5_K9).firepower, aim(state, **K5_K9).drm) == (6, 1)
    assert aim(scene(nvr=4), range=2, light="gunflash", situation="firer lit").firepower == 3


@pytest.mark.parametrize("attack", INDIRECT)
def test_asl_42_some_attacks_take_no_night_modifier(attack):
    taken = aim(scene(nvr=0), range=1, situation=attack)
    assert (taken.firepower, taken.drm, taken.cowering) == (6, 0, "exempt")


def test_asl_43_terrain_above_the_firer_cancels_the_night_modifier():
    assert aim(scene("woods: K9", 4), **K5_K9).modifiers == {"terrain": 1}
    assert aim(scene("woods: K9; level 1: K5", 4), **K5_K9).modifiers == {"terrain": 1, "night": 1}
    assert aim(light="lit", level=1, tem=0).drm == 0


@pytest.mark.parametrize("how", [{"situation": "height advantage"}, {"situation": "Bocage"}, {"range": 0}])
def test_asl_44_asl_45_asl_46_other_exceptions(how):
    assert aim(scene(nvr=3), tem=1, **how).modifiers == {"terrain": 1}


def test_asl_47_night_adds_to_smoke_and_leaves_moving_in_the_open():
    assert aim(scene("smoke: K7", 4), **K5_K9).drm == 4
    assert aim(scene(nvr=4), situation="ffmo").modifiers == {"night": 1, "moving in open": -1}
    assert aim(situation="ffmo", hindrance=1).drm == 1


@pytest.mark.parametrize("how", [{"firer": "K5 K6"}, {"situation": "sniper"}])
def test_asl_49_fire_groups_and_snipers(how):
    with pytest.raises(Illegal) as refusal:
        aim(scene(nvr=4), **how)
    assert "ASL-49" in refusal.value.rules


def test_asl_77_a_l_the_night_counts_towards_blocking():
    assert aim(hindrance=5).drm == 5
    with pytest.raises(Illegal):
        aim(scene(nvr=4), hindrance=5)
    assert aim(scene(nvr=4), hindrance=5, clear_los=True).drm == 6


def test_asl_78_asl_79_firepower_keeps_its_fractions():
    assert aim(range=1).firepower == 12
    assert aim(range=4, normal_range=4).firepower == 6
    assert aim(range=8, normal_range=4, concealed=True, advancing=True).firepower == 0.75
    assert aim(context=Context(phase="advancing-fire")).firepower == 3
    assert [column_for(each) for each in (0.75, 1, 3.5, 35.5, 99)] == [None, 1, 2, 30, 36]
    with pytest.raises(Illegal):
        aim(range=9, normal_range=4)


@pytest.mark.parametrize(
    ("faces", "options", "column", "result"),
    [
        ([3, 5], {"firepower": 9, "leader": -2}, 8, "1MC"),
        ([4, 4], {"firepower": 8}, 6, "PTC"),
        ([4, 4], {"firepower": 8, "leader": 0}, 8, "NMC"),
        ([4, 4], {"firepower": 8, "cowering": "exempt"}, 8, "NMC"),
        ([4, 4], {"firepower": 8, "cowering": "inexperienced"}, 4, None),
        ([1, 1], {"firepower": 1}, None, None),
    ],
)
def test_asl_80_cowering(faces, options, column, result):
    reading = fire(scene(), faces, **options).steps[0].reading
    assert (reading.column, reading.result) == (column, result)


def test_the_table_runs_on_past_both_ends():
    assert [read_table(36, drm, (1, 2), "normal").result for drm in (-9, 20)] == ["7KIA", "PTC"]


@pytest.mark.parametrize(
    "how", [{"terrain": "water"}, {"firepower": None}, {"terrain": "lava"}, {"target": "Nobody"}]
)
def test_nothing_is_guessed(how):
    with pytest.raises((Invalid, Unclear)):
        aim(**how)


@pytest.mark.parametrize("typed", ["", "seven", "77", "0", "7 " * 13, "8-9"])
def test_unreadable_morale_is_refused(typed):
    with pytest.raises(Invalid):
        read_defenders(typed)


@pytest.mark.parametrize(
    ("result", "typed", "faces", "mishaps"),
    [
        ("1MC", "7 7 8 leader-1", [1, 2, 3, 4, 4, 4], ["", "pinned", "broken"]),
        ("NMC", "7, leader 8-1", [4, 5, 4, 4], ["broken", "broken"]),
        ("NMC", "7 7 broken 7 broken", [6, 6, 6, 6, 4, 4], ["reduced broken", "eliminated", "reduced"]),
        ("PTC", "7 7 7 broken", [3, 4, 4, 4], ["", "pinned", ""]),
        ("1KIA", "7 7 7", [5, 5, 2], ["eliminated", "eliminated", "broken"]),
        ("2KIA", "7 7", [], ["eliminated", "eliminated"]),
        ("K/2", "7 7 hs", [1, 6, 3, 3], ["broken", "eliminated"]),
    ],
)
def test_what_each_result_does(result, typed, faces, mishaps):
    dice = ScriptedDice(faces)
    assert [" ".join(fate.mishaps) for fate in apply_result(result, read_defenders(typed), dice)] == mishaps
    dice.finish()


@pytest.mark.parametrize(
    ("typed", "first_roll", "drms"),
    [
        pytest.param("9-2, 9-1", [1, 2], [0, 0], id="a leader of equal morale gets no help"),
        pytest.param("9-2, 8-1", [1, 2], [0, -2], id="a leader of lower morale does"),
        pytest.param("8-2, 9-1", [1, 2], [0, -1], id="the higher morale checks first"),
        pytest.param("10, 8-1", [1, 2], [0, -1], id="a squad does, whatever its morale"),
        pytest.param("7, 8-1", [4, 4], [0, 0], id="a leader who is pinned gives none"),
        pytest.param("7, 8-1 broken", [1, 2], [0, 0], id="nor one who was broken already"),
        pytest.param("7, 8+1", [1, 2], [0, 1], id="a poor leader hinders"),
        pytest.param("7, 7, 8+1", [1, 2], [0, 1, 1], id="and a squad that passes is no leader"),
    ],
)
def test_whom_a_leader_helps_in_a_morale_check(typed, first_roll, drms):
    dice = ScriptedDice([*first_roll, 1, 2, 1, 2])
    assert [fate.drm for fate in apply_result("NMC", read_defenders(typed), dice)] == drms


@pytest.mark.parametrize(("level", "firepower"), [(-2, 12), (0, 12), (1, 12), (2, 6)])
def test_point_blank_reaches_one_level_up(level, firepower):
    assert aim(range=1, level=level, tem=0).firepower == firepower


@pytest.mark.parametrize(
    ("options", "reminded"),
    [
        ({"light": "lit", "tem": 2}, True),
        ({"light": "lit", "tem": 0}, False),
        ({"light": "lit", "tem": 2, "terrain": "brush"}, False),
        ({"tem": 2}, False),
    ],
)
def test_a_bare_tem_at_night_brings_a_reminder_about_tall_terrain(options, reminded):
    assert ("terrain height" in aim(**options).caveats) == reminded


def test_placed_units_are_updated_and_concealed_ones_take_a_lower_column():
    state = scene(units=(enemy("A"), enemy("B", concealed=True)))
    after = fire(state, [3, 4, 4, 4, 4, 4], firepower=8, **K5_K9).state
    assert [(unit.broken, unit.pinned) for unit in after.units] == [(True, False), (False, True)]


def test_the_firer_learns_nothing_of_unseen_units():
    load_wording()

    def told(side, units, faces):
        own = Counter(name="Mine", side=0, hex=at("K5"))
        flashes = (Flash(hex=at("K9"), seen_by=(0,)),)
        state = scene(nvr=1, flashes=flashes, units=(own, *units), double_blind=True)
        steps = [step for step in fire(state, faces, **K5_K9).steps if side in step.audience]
        return steps, repr(steps_reply(steps))

    hidden = (enemy("Secret", concealed=True),)
    assert told(0, hidden, [1, 2, 5, 6]) == told(0, (), [1, 2])
    assert "Secret" in told(1, hidden, [1, 2, 5, 6])[1]


def test_a_shot_names_the_rules_that_it_used():
    assert "ASL-80" in fire(scene(), [6, 6]).steps[0].rules
    assert not {"ASL-76", "ASL-80", "ASL-FIRE"} & set(fire(scene(), [5, 6]).steps[0].rules)
    assert {"ASL-76", "ASL-FIRE"} <= set(aim(scene("smoke: K7"), **K5_K9).rules)
    assert "ASL-76" in aim(hindrance=1).rules
    assert "ASL-FIRE" in aim(range=1, level=2, tem=0).rules


@pytest.mark.parametrize(("tem", "applies"), [(0, True), (1, False)])
def test_moving_in_the_open_needs_no_cover(tem, applies):
    assert ("moving in open" in aim(situation="ffmo", tem=tem).modifiers) == applies
