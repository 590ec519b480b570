"""Counters as players write them, and the state that they keep."""

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.questions import Unclear
from bot.rules.asl import RULESET
from bot.rules.asl.counters import Move, Place
from bot.rules.asl.figures import with_figures
from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.scenario import Scenario
from bot.rules.core import Context
from bot.rules.hexes.campaign import Roster
from bot.rules.hexes.layout import Lettered

at = Lettered().read
EMPTY = Scenario()


def do(action, state, **context):
    return action.resolve(state, Context(can_ask=True, **context), ScriptedDice([]))


def place(unit, state=EMPTY, answers=None, phase=None, **options):
    return do(Place(unit=unit, **options), state, answers=answers or {}, phase=phase).state


def names(state):
    return sorted(unit.name for unit in state.units)


def asked(*args, **options):
    with pytest.raises(Unclear) as unclear:
        place(*args, **options)
    return unclear.value.questions


SQUAD = {"type": "squad", "firepower": 4, "range": 6, "morale": 7}


@pytest.mark.parametrize(
    ("typed", "name", "facts"),
    [
        ("4-6-7", "4-6-7", SQUAD | {"broken_morale": None}),
        ("467", "4-6-7", SQUAD),
        ("4–6–7 A", "4-6-7 A", SQUAD),
        ("4-6-7 Y", "4-6-7 Y", SQUAD),
        ("4-6-7 squad, pinned", "4-6-7", SQUAD | {"pinned": True}),
        ("2-4-7 HS", "2-4-7 HS", {"type": "half-squad", "firepower": 2}),
        ("2-2-8 crew", "2-2-8 Crew", {"type": "crew", "morale": 8}),
        (
            "elite 4-6-8 SS (broken morale 9)",
            "4-6-8",
            {"quality": "elite", "broken_morale": 9, "broken": False},
        ),
        ("4-4-7 1st line DM", "4-4-7", {"quality": "first line", "broken": True, "desperate": True}),
        ("4-6-7 in a foxhole", "4-6-7", {"entrenched": True}),
        ("?4-6-7 level 2", "4-6-7", {"floor": 2, "concealed": True}),
        ("4-6-7/8 prep fire", "4-6-7", {"broken_morale": 8, "marker": "prep"}),
        ("4-6-7 not pinned 1st floor", "4-6-7", {"pinned": False, "floor": 1}),
        ("9-1", "9-1", {"type": "leader", "morale": 9, "leadership": -1, "firepower": 0}),
        ("6+1", "6+1", {"type": "leader", "morale": 6, "leadership": 1}),
        ("Sgt Kelso 9-1 wounded", "Sgt Kelso 9-1", {"leadership": -1, "wounded": True}),
        ("10-0 commissar", "10-0 Commissar", {"morale": 10, "distinctions": ("commissar",)}),
        ("1-4-9 hero", "1-4-9 Hero", {"type": "hero", "heroic": True}),
        ("MMG", "MMG", {"type": "weapon", "morale": None, "firepower": None}),
        ("T-34", "T-34", {"type": "tracked"}),
        ("T-34/85 BU", "T-34/85", {"type": "tracked", "buttoned_up": True}),
        ("truck", "truck", {"type": "wheeled"}),
        ("dummy", "Dummy", {"type": "dummy", "concealed": True}),
        ("drużyna 4-6-7 elitarna w okopie", "4-6-7", {"quality": "elite", "entrenched": True}),
        ("líder 8-1 herido piso 1", "8-1", {"wounded": True, "floor": 1}),
        ("Halbgruppe 2-4-7 getarnt im 1. Stock", "HS 2-4-7", {"concealed": True, "floor": 1}),
        *(
            (name, name, {"type": "squad", "morale": None, "broken": False, "quality": None})
            for name in ("Able", "Broken Arrow", "Team Green", "Hill 467", "2 Platoon", "Squad 1", "Able (2)")
        ),
    ],
)
def test_asl_i29_asl_i30_a_counter_is_read_as_it_is_written(typed, name, facts):
    state = place(typed, hex="K5")
    (unit,) = state.units
    assert (unit.name, {fact: getattr(unit, fact) for fact in facts}) == (name, facts)
    (again,) = place(name, hex="K5").units  # As a campaign's survivor is placed.
    assert (again.name, again.type, again.morale) == (name, unit.type, unit.morale)


@pytest.mark.parametrize(
    "typed",
    [
        "3x 4-6-7",
        "3x467",
        "4-6-7s x 3",
        "4-6-7 A, B, C",
        "three 4-6-7",
        "3 467s",
        "4-6-7 x3",
        "4-6-7, 4-6-7, 467",
        "trzy 4-6-7",
    ],
)
def test_like_counters_get_letters(typed):
    assert names(place(typed, hex="K5")) == ["4-6-7 A", "4-6-7 B", "4-6-7 C"]
    assert len({unit.hex for unit in place(typed, hex="K5 K6 K7").units}) == 3


@pytest.mark.parametrize("between", ["\n", " ", "; "])
def test_a_whole_set_up(between):
    lines = ["K5: 9-1, 2x 4-6-7, MMG", "K6 level 1: 4-6-7 with LMG", "K7: 2 dummies, 8-0 4-4-7"]
    state = place(between.join(lines))
    assert {unit.name: (unit.hex, unit.floor, unit.carrier) for unit in state.units} == {
        **dict.fromkeys(["9-1", "4-6-7 A", "4-6-7 B"], (at("K5"), 0, None)),
        "MMG": (at("K5"), 0, "4-6-7 A"),
        "4-6-7 C": (at("K6"), 1, None),
        "LMG": (at("K6"), 1, "4-6-7 C"),
        **dict.fromkeys(["Dummy A", "Dummy B", "8-0", "4-4-7"], (at("K7"), 0, None)),
    }
    assert not [name for name in RULESET.campaigning.take(state, 0, Roster()).survivors if "Dummy" in name]


def test_what_is_in_doubt_is_asked_in_one_go():
    questions = asked("K5: 2-4-7, Tiger, 2x 4-6-7 with LMG")
    answers = dict(
        zip((each.key for each in questions), [("half-squad",), ("tracked",), ("each",)], strict=True)
    )
    state = place("K5: 2-4-7, Tiger, 2x 4-6-7 with LMG", answers=answers)
    assert (state.unit(0, "2-4-7").type, state.unit(0, "Tiger").type) == ("half-squad", "tracked")
    assert (state.unit(0, "LMG A").carrier, state.unit(0, "LMG B").carrier) == ("4-6-7 A", "4-6-7 B")
    assert list(asked("K5: 4-6-7, 5-4-8, MMG")[0].options) == ["4-6-7", "5-4-8", "-"]


@pytest.mark.parametrize("typed", ["4-6-7 pinnd", "4-6-7 BFF", "4-6-7 and Baker"])
def test_a_word_that_is_not_known_is_not_taken_for_a_name(typed):
    (question,) = asked(typed, hex="K5")
    assert names(place(typed, answers={question.key: ("out",)}, hex="K5")) == ["4-6-7"]


def test_plurals():
    state = place("Germans:\n2 T-34s in K6\nK5: two LMGs K7: 2 squads")
    assert names(state) == ["LMG A", "LMG B", "Squad A", "Squad B", "T-34 A", "T-34 B"]


def test_the_same_counter_again_may_be_another():
    state = place("4-6-7", hex="K5")
    (question,) = asked("4-6-7", state, hex="K6")
    assert names(place("4-6-7", state, {question.key: ("",)}, hex="K6")) == ["4-6-7", "4-6-7 B"]
    assert [unit.hex for unit in place("4-6-7", state, phase="movement", hex="K6").units] == [at("K6")]


def test_a_name_does_not_restore_the_figures_in_it():
    state = place("K5: 4-6-7 A")
    state = state.with_unit(state.units[0].but(type="half-squad", firepower=2))
    assert place("4-6-7 A pinned", state).units == (state.units[0].but(pinned=True),)
    assert place("Able 4-6-7", place("K5: Able")).unit(0, "Able").firepower == 4


@pytest.mark.parametrize(
    "typed",
    [
        "0x 4-6-7",
        "99x 4-6-7",
        "4-6-7 ROF 2",
        "MMG ROF 9",
        "4-6-7 level 9",
        "A, A",
        ",",
        pytest.param("4-6-7" + ", DM" * 990, id="long"),
    ],
)
def test_nonsense_is_refused(typed):
    with pytest.raises(Invalid):
        place(typed, hex="K5")


def test_asl_i31_a_weapon_has_its_own_figures_and_only_german_ones_are_known():
    (mmg,) = place("MMG 5-12 ROF 2 B11", hex="K5").units
    assert (mmg.name, mmg.firepower, mmg.range, mmg.weapon.rof, mmg.weapon.breakdown) == ("MMG", 5, 12, 2, 11)
    state = EMPTY.with_army(0, Army(nation=Nation.GERMAN)).with_army(1, Army(nation=Nation.RUSSIAN))
    state = place("K9: LMG", place("K5: LMG, MMG, HMG, MMG Z captured", state), side=2)
    figures = [(unit.firepower, unit.weapon.rof) for unit in state.units]
    assert figures == [(3, 1), (5, 2), (None, None), (None, None), (None, None)]


def test_a_figure_is_asked_for_once_and_serves_like_counters():
    state = place("K9: HMG", place("K5: 2x HMG K6: 2x 4-6-7, 4-4-7"), side=2)
    wanted = [(unit, "rof") for unit in state.units[:2]] + [(state.unit(0, "4-6-7 A"), "broken_morale")]
    with pytest.raises(Unclear) as unclear:
        with_figures(state, {}, wanted)
    rof, morale = unclear.value.questions
    state = place("K7: HMG, 4-6-7", with_figures(state, {rof.key: ("3",), morale.key: ("8",)}, wanted))
    assert {(unit.side, unit.weapon.rof) for unit in state.units if unit.weapon} == {(0, 3), (1, None)}
    assert {(unit.range, unit.broken_morale) for unit in state.units if unit.is_mmc} == {(6, 8), (4, None)}


def test_asl_i31_a_weapon_goes_with_its_carrier_is_dropped_and_is_picked_up():
    state = place("K5: Able with LMG K6: Baker")
    state = do(Move(unit="Able", side=0, path=("K6",)), state).state
    assert (state.unit(0, "LMG").hex, state.unit(0, "LMG").carrier) == (at("K6"), "Able")
    state = place("Able", state, remove=True)
    assert (state.unit(0, "LMG").hex, state.unit(0, "LMG").carrier) == (at("K6"), None)
    assert [unit.carrier for unit in place("Baker with LMG", state).units if unit.weapon] == ["Baker"]


@pytest.mark.parametrize(
    ("state", "banned", "free"),
    [
        ({"pinned": True}, ["movement", "advance"], []),
        ({"marker": "prep"}, ["movement"], ["advance"]),
        ({"in_melee": True}, ["movement", "advance"], ["close-combat"]),
    ],
)
def test_asl_i33_asl_i53_who_may_not_move(state, banned, free):
    board = place("K5: Able, Baker")
    board = board.with_unit(board.unit(0, "Baker").but(**state))
    for move in (Move(unit="Able", along=("Baker",), side=0, path=("K6",)), Place(unit="Baker", hex="K6")):
        for phase in banned:
            with pytest.raises(Illegal):
                do(move, board, phase=phase)
            assert do(move, board, phase=phase, overruled=True).state.unit(0, "Baker").hex == at("K6")
        for phase in free:
            do(move, board, phase=phase)


def test_asl_i46_assault_movement_goes_one_location():
    state = place("K5: Able foxhole")
    (unit,) = do(Move(unit="Able", side=0, path=("K6",), assault=True), state, phase="movement").state.units
    assert (unit.assault_moved, unit.entrenched) == (True, False)
    for far in ({"path": ("K6", "K7")}, {"path": ("K7",)}, {"path": ("K6",), "floor": 1}):
        with pytest.raises(Illegal):
            do(Move(unit="Able", side=0, assault=True, **far), state, phase="movement")


def test_asl_i34_pins_go_after_close_combat_or_on_breaking():
    state = place("K9: Anton pinned", place("K5: Able pinned"), side=2)
    rally = RULESET.phases[0].upkeep(state, Context(phase="rally"), ScriptedDice([]))
    assert not any(unit.pinned for unit in rally.state.units)
    assert not place("Able", state, broken=True).unit(0, "Able").pinned


def test_concealment_hides_what_a_stack_holds_and_its_move_does_not_count_it():
    blind = place("K9: Anton", Scenario(double_blind=True), side=2)
    real, dummies = place("K5 concealed: 9-1, 4-6-7 with LMG", blind), place("K5: 3 dummies", blind)
    assert real.view(1) == dummies.view(1)
    moves = [Move(unit="9-1", along=along, side=0, path=("K6", "K7")) for along in ((), ("4-6-7",))]
    assert len({len(do(move, real).steps) for move in moves}) == 1
