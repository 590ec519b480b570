import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.present import load_wording
from bot.present.language import language
from bot.present.results import steps_reply
from bot.rules.asl.night.starshells import FireStarshell
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Night, Scenario
from bot.rules.core import Context
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap

load_wording()
at = Lettered().read
DARK = Scenario(night=Night(nvr=1))


def fired(faces, state=DARK, phase=None, **options):
    dice = ScriptedDice(faces)
    outcome = FireStarshell(**{"by": "leader", "firer": "I4", **options}).resolve(
        state, Context(phase=phase), dice
    )
    dice.finish()
    reply = steps_reply(outcome.steps)
    return outcome.state, "\n".join(map(language().plain, (*reply.body, *reply.closing)))


def landing(faces, **options):
    (light,) = fired(faces, **options)[0].lights
    return Lettered().name(light.hex), light.radius


def refusal(**options):
    with pytest.raises(Illegal) as refused:
        fired([], **options)
    return refused.value.rules


def test_asl_61_the_first_one_is_said_to_need_a_trigger():
    after, text = fired([1, 1], method=1)
    assert "needs a trigger" in text
    assert "needs a trigger" not in fired([1, 1], after, method=1)[1]


def test_asl_62_a_hex_has_one_attempt_and_the_wrong_phase_is_flagged():
    after, text = fired([6], phase="prep-fire", method=1)
    assert "Out of sequence" not in text
    assert refusal(state=after, phase="prep-fire", method=1) == ("ASL-62",)
    assert "Out of sequence" in fired([6], phase="rout", method=1)[1]


@pytest.mark.parametrize(("by", "most"), [("leader", 4), ("squad", 2), ("crew", 2), ("vehicle", 2)])
def test_asl_63_usage(by, most):
    assert fired([most, 1], by=by, method=1)[0].lights
    assert fired([most + 1], by=by, method=1)[0] == DARK


def test_asl_64_a_pinned_unit_cannot_and_the_rest_is_stated():
    pinned = DARK.with_unit(Counter(name="Lt", side=0, hex=at("I4"), type="leader", pinned=True))
    assert refusal(state=pinned, firer="Lt", method=1) == ("ASL-64",)
    assert "Good Order" in fired([6], method=1)[1]


def test_asl_65_non_leaders_are_told_when_they_must_fire():
    assert "start of Prep Fire" in fired([6], DARK.but(illumination_used=True), by="squad", method=1)[1]


def test_asl_66_asl_69_method_1_drifts_one_hex_clockwise_from_the_named_side():
    assert [landing([1, die], method=1)[0] for die in range(1, 7)] == ["I3", "J3", "J4", "I5", "H4", "H3"]
    assert landing([1, 1], method=1, direction_one=4) == ("I5", 3)


def test_asl_67_method_2_drifts_half_the_white_die_and_has_its_limits():
    assert landing([1, 5, 3], method=2, aim="K6") == ("I7", 3)
    assert landing([1, 1, 1], method=2, firer="A5", aim="G5", target="K5", gunflash=True) == ("G4", 3)
    wooded = DARK.but(map=HexMap(layout=Lettered(), terrain={"woods": (at("I5"),)}))
    for options in (
        {"firer": "A5", "aim": "I5"},
        {"firer": "A5", "aim": "G5", "target": "K5"},
        {"aim": "K4", "target": "I8"},
        {"aim": "I7", "state": wooded},
    ):
        assert refusal(method=2, **options) == ("ASL-67",)
    assert landing([1, 1, 1], method=2, aim="I7", state=wooded, clear_los=True) == ("I6", 3)


def test_asl_68_method_3_is_aimed_three_hexes_out_and_drifts_the_whole_die():
    assert landing([1, 5, 3], method=3, aim="K6") == ("H7", 3)
    assert refusal(method=3, aim="I6") == ("ASL-68",)
    assert "off the map" in fired([1, 1, 6], method=3, aim="I1")[1]


def test_asl_70_a_mortar_rolls_for_usage_and_flashes_and_artillery_does_neither():
    assert [flash.hex for flash in fired([4, 1, 1], by="mortar", method=3, aim="I10")[0].flashes] == [
        at("I4")
    ]
    assert not fired([5], by="mortar", method=3, aim="I10")[0].lights
    assert not fired([1, 1], by="artillery", method=3, aim="I10")[0].flashes


def test_asl_71_an_illuminating_round_has_its_own_ranges():
    assert landing([1, 1], by="artillery", method=2, aim="W4") == ("W3", 6)
    assert refusal(by="mortar", method=3, aim="K6") == refusal(by="mortar", method=1) == ("ASL-71",)


def test_without_a_map_it_gives_direction_and_distance():
    assert "direction 5, 2 hexes from the aiming hex" in fired([1, 5, 3], firer=None, method=2)[1]
