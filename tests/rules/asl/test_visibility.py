import pytest

from bot.dice.sources import ScriptedDice
from bot.questions import Unclear
from bot.rules.asl.night.gunflashes import MarkFlash
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Flash, Light, Night, Scenario
from bot.rules.asl.sight_queries import FieldOfViewQuery, VisibilityQuery
from bot.rules.asl.terrain import TERRAINS
from bot.rules.asl.visibility import SightConditions, visibility_of
from bot.rules.core import Context
from bot.rules.hexes.input.map.text import read_map
from bot.rules.hexes.layout import Lettered

at = Lettered().read


def night(terrain="woods: A1", nvr=1, **fields):
    return Scenario(map=read_map(terrain, Lettered(), TERRAINS), night=Night(nvr=nvr), **fields)


def reach(**look):
    return max(hexes for hexes in range(20) if visibility_of(SightConditions(range=hexes, **look)).visible)


def sight(state, viewer, target):
    return VisibilityQuery(view=state, viewer=viewer, target=target).answer(Context()).sight


def flash(state, **options):
    return MarkFlash(**options).resolve(state, Context(), ScriptedDice([])).state


def test_asl_01_asl_32_asl_37_nvr_is_the_shortest_count_of_hexes():
    assert [reach(nvr=nvr) for nvr in (0, 1, 6)] == [0, 1, 6]
    assert [sight(night(nvr=nvr), "V3", "W10").visible for nvr in (6, 7)] == [False, True]


def test_asl_25_asl_26_asl_39_moving_vehicles_show_further():
    assert [reach(nvr=nvr, moving_vehicle="wheeled") for nvr in (3, 1, 0)] == [5, 2, 1]
    assert [reach(nvr=nvr, moving_vehicle="tracked") for nvr in (3, 1, 0)] == [6, 2, 2]


def test_asl_27_buttoning_up_halves_before_a_vehicle_multiplies():
    assert reach(nvr=3, buttoned_up=True) == 1
    assert [reach(nvr=nvr, buttoned_up=True, moving_vehicle="tracked") for nvr in (5, 1)] == [4, 2]


def test_asl_41_inside_a_factory():
    assert [reach(nvr=nvr, factory=True) for nvr in (0, 4)] == [0, 1]
    assert reach(nvr=4, factory=True, target_lit=True) == 19


def test_asl_16_asl_17_asl_18_a_flash_shows_at_any_range_in_line_of_sight():
    assert not sight(night(), "K5", "K9").visible
    assert sight(flash(night(), hex="K9"), "K5", "K9").halved
    assert not sight(flash(night("woods: K7"), hex="K9"), "K5", "K9").visible


def test_asl_28_asl_56_asl_57_asl_58_into_and_out_of_the_light():
    state = night(lights=(Light(source="starshell", hex=at("H7"), radius=3),))
    assert [state.is_lit(at(name), Context()) for name in ("K6", "K7", "K5", "L6", "I4")] == [True] * 2 + [
        False
    ] * 3
    assert sight(state, "K1", "K6").visible
    assert not sight(state, "K6", "K5").visible
    assert sight(flash(state, hex="K5"), "K6", "K5").halved
    assert reach(nvr=3, viewer_lit=True, moving_vehicle="tracked") == 0


def test_the_night_counts_towards_the_hindrance_that_blocks():
    state = night("orchard: K2 K3 K4 K5 K6", nvr=6)
    assert not sight(state, "K1", "K7").visible
    assert sight(state.but(night=None), "K1", "K7").visible


@pytest.mark.parametrize("cause", ["mines", "demolition charge", "magnetic mine", "search"])
def test_asl_20_asl_22_asl_54_some_causes_flash_only_if_effective(cause):
    with pytest.raises(Unclear):
        flash(night(), cause=cause, hex="K5")
    assert flash(night(), cause=cause, hex="K5", effective=True).flashes
    assert not flash(night(), cause=cause, hex="K5", effective=False).flashes


@pytest.mark.parametrize(
    ("cause", "target", "hexes"),
    [("flamethrower", "K6", ["K5", "K6"]), ("molotov", "K6", ["K6"]), ("artillery", "K7, K8", ["K7", "K8"])],
)
def test_asl_21_asl_53_asl_54_where_it_flashes(cause, target, hexes):
    state = flash(night(), cause=cause, hex="K5", target=target)
    assert [each.hex for each in state.flashes] == list(map(at, hexes))


@pytest.mark.parametrize(
    "cause",
    ["PIAT", "spotting round", "radio or phone", "spotting", "assembling or dismantling", "starshell"],
)
def test_asl_55_no_flash(cause):
    assert not flash(night(), cause=cause, hex="K5").flashes


def test_asl_52_a_melee_is_removed_apart_from_the_shots_in_its_hex():
    state = flash(flash(night(), cause="melee", hex="K5"), hex="K5")
    assert [each.melee for each in flash(state, cause="melee", hex="K5", remove=True).flashes] == [False]


def test_asl_72_a_blaze_casts_shadows_and_a_flame_lights_itself():
    state = flash(night("woods: K4"), cause="blaze", hex="K5", levels=2)
    assert [row for row in range(1, 11) if state.is_lit(at(f"K{row}"), Context())] == [4, 5, 6, 7, 8, 9]
    state = flash(state, cause="flame", hex="K5")
    assert [row for row in range(1, 11) if state.is_lit(at(f"K{row}"), Context())] == [5]
    assert not flash(state, cause="flame", hex="K5", remove=True).lights


def test_asl_50_double_blind_shows_a_flash_in_line_of_sight_and_not_its_unit():
    units = (Counter(name="Able", side=0, hex=at("K5")), Counter(name="Fritz", side=1, hex=at("K9")))
    flashes = (Flash(hex=at("K9"), side=1), Flash(hex=at("K1"), side=1))
    before = night("woods: K3", units=units, double_blind=True)
    state, _ = before.but(flashes=flashes).with_sightings(before, Context())
    assert (state.view(0).units, state.view(0).flashes) == (units[:1], (Flash(hex=at("K9")),))
    assert (len(state.view(1).flashes), state.view(None).flashes) == (2, ())


def test_a_view_agrees_with_asking_hex_by_hex():
    state = flash(night("woods: K7 M4; orchard: J4", nvr=2), cause="blaze", hex="P5")
    layout = state.map.layout
    asked = {place for place in layout.hexes() if sight(state, "K5", layout.name(place)).visible}
    assert FieldOfViewQuery(view=state, viewer="K5").answer(Context()).seen == asked


@pytest.mark.parametrize(
    ("conditions", "nvr", "reach", "rules"),
    [
        ({"buttoned_up": True, "moving_vehicle": "tracked"}, 1, 2, "ASL-01 ASL-32 ASL-27 ASL-26"),
        ({"gunflash": True}, 3, 3, "ASL-01 ASL-32 ASL-17 ASL-23 ASL-50"),
        ({"viewer_lit": True}, None, None, "ASL-28 ASL-57"),
        ({"target_lit": True}, None, None, "ASL-56"),
    ],
)
def test_the_working_and_the_citations_of_a_sighting(conditions, nvr, reach, rules):
    sight = visibility_of(SightConditions(range=4, nvr=3, **conditions))
    assert (sight.nvr, sight.reach, " ".join(sight.rules)) == (nvr, reach, rules)
