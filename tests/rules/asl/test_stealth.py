import pytest

from bot.questions import Unclear
from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.stealth import stealth_of, with_stealth
from bot.rules.hexes.grid import Hex

ABLE = Counter(name="Able", side=0, hex=Hex(5, 5))
LEADER = ABLE.but(name="Boss", type="leader")


def stealth(nation, *others, year=None, **facts):
    unit = ABLE.but(**facts)
    state = Scenario(units=(unit, *others), year=year).with_army(0, Army(nation=nation and Nation(nation)))
    return stealth_of(unit, state)


def test_asl_n22_who_is_stealthy():
    assert {stealth(None, distinctions=(each,)) for each in ("commando", "anzac", "gurkha")} == {"stealthy"}
    assert stealth("partisan") == stealth(None, type="leader") == stealth(None, type="hero") == "stealthy"
    assert stealth("finnish", quality="elite") == stealth("finnish", quality="first line") == "stealthy"
    assert stealth("finnish", quality="second line") == "normal"


def test_asl_n23_who_is_lax():
    assert stealth("russian", quality="conscript") == stealth("american", quality="green") == "lax"
    assert stealth(None, berserk=True) == stealth(None, type="leader", broken=True) == "lax"
    assert stealth(None, type="tracked") == stealth("german", year=1942) == "lax"
    assert stealth("italian", quality="first line") == stealth("axis minor", quality="first line") == "lax"
    assert stealth("italian", quality="elite") == stealth("german", year=1943, quality="elite") == "normal"


def test_asl_n24_a_good_order_smc_makes_the_lax_normal():
    assert stealth("german", LEADER, year=1942) == "normal"
    assert stealth("german", LEADER, year=1942, broken=True) == "lax"
    for no_help in (LEADER.but(broken=True), LEADER.but(side=1), LEADER.but(floor=1)):
        assert stealth("german", no_help, year=1942) == "lax"


def test_the_players_can_set_it():
    assert stealth("german", year=1941, stealth="stealthy") == "stealthy"


def asked(state, answers):
    with pytest.raises(Unclear) as unclear:
        with_stealth(state, answers, [ABLE])
    return [question.key for question in unclear.value.questions]


def test_only_a_fact_that_matters_is_asked_for():
    state, answers = Scenario(units=(ABLE,)), {"0 nation": ("german",), "0 Able quality": ("elite",)}
    assert stealth_of(ABLE, state) is None
    assert asked(state, {}) == ["0 nation", "0 Able quality"]
    assert asked(state, answers) == ["year"]
    known = with_stealth(state, answers | {"0 nation": ("russian",)}, [ABLE])
    assert (stealth_of(known.units[0], known), known.year) == ("normal", None)
    led = Scenario(units=(ABLE, LEADER)).with_army(0, Army(nation=Nation.GERMAN))
    assert with_stealth(led, {}, [ABLE]) == led
