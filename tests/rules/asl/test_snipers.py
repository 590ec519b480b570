import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.rules.asl.nations import Army
from bot.rules.asl.pieces import Counter, Sniper
from bot.rules.asl.scenario import Night, Scenario
from bot.rules.asl.sniper_cue import san_of, sniper_cue
from bot.rules.asl.snipers.attack import SniperAttack
from bot.rules.asl.snipers.counter import SniperCheck
from bot.rules.core import Answer, Context
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap

START = Hex(10, 2)
LANDING = START.step(4, 3)
WOODS, OPEN, STONE = LANDING.step(1), LANDING.step(2), LANDING.step(3)
MAP = HexMap(layout=Lettered(), terrain={"woods": (WOODS,), "stone building": (STONE,)})
NOW = Context(side=1, in_game=True, phase="movement")


def unit(name="A", place=OPEN, **facts):
    return Counter(name=name, side=1, hex=place, **facts)


def table(*units, **facts):
    snipers = (Sniper(hex=START, due=1), Sniper())
    return Scenario(map=MAP, units=units, snipers=snipers, armies=(Army(san=4), Army()), **facts)


def done(action, state, *faces):
    dice = ScriptedDice(faces)
    outcome = action.resolve(state, NOW, dice)
    dice.finish()
    return outcome


def attack(state, dr, *faces):
    return done(SniperAttack(side=0), state, dr, *((4, 3) if dr < 3 else ()), *faces)


def decide(outcome, choice, *faces, values=()):
    return outcome.decision.resolve(
        Answer(choice=choice, values=values), outcome.state, NOW, ScriptedDice(faces)
    )


@pytest.mark.parametrize(
    ("facts", "faces", "mishap"),
    [
        *(({}, [1], "broken"), ({}, [2], "pinned")),
        *(({"broken": True}, [1], "reduced"), ({"berserk": True}, [1], "reduced")),
        *(({"type": "leader"}, [1], "eliminated"), ({"type": "leader"}, [2, 4], "wounded")),
        *(({"type": "dummy"}, [1], "eliminated"), ({"type": "dummy"}, [2], "eliminated")),
    ],
)
def test_i21_the_effect_of_a_one_or_two(facts, faces, mishap):
    assert attack(table(unit(**facts)), *faces).steps[-1].fates[0].mishaps == (mishap,)


def test_i21_a_three_spends_the_activation_and_does_nothing():
    after = attack(table(unit()), 3).state
    assert (after.units, after.snipers[0]) == ((unit(),), Sniper(hex=START))
    with pytest.raises(Illegal):
        attack(after, 3)


def test_i22_he_goes_to_the_nearest_target_and_the_lowest_tem():
    state = table(unit("W", WOODS), unit("O"), unit("Far", START), unit("Tank", LANDING, type="tracked"))
    after = attack(state, 2).state
    assert ([each.name for each in after.units if each.pinned], after.snipers[0].hex) == (["O"], OPEN)
    assert attack(table(unit("W", WOODS), unit("S", STONE)), 2).state.unit(1, "W").pinned


def test_i22_his_player_breaks_a_tie_and_passes_over_the_ineligible():
    tie = attack(table(unit(), unit("B", LANDING.step(4))), 2)
    assert (tie.decision.side, len(tie.decision.spots)) == (0, 2)
    assert sum(each.pinned for each in decide(tie, "1").state.units) == 1
    indoors = attack(table(unit("S", STONE), unit("Far", START)), 2)
    assert decide(indoors, "spare", values=("0",)).state.unit(1, "Far").pinned


def test_a_tied_selection_gives_the_other_unit_a_new_dr():
    after = decide(attack(table(unit(), unit("B")), 1, 5, 5), "1", 2).state
    assert (after.unit(1, "B").broken, after.unit(1, "A").pinned) == (True, True)


def struck(**facts):
    return attack(
        table(unit(), unit("B"), unit("L", type="leader", leadership=-1), **facts), 2, 6, 1, 1
    ).state


@pytest.mark.parametrize(
    ("faces", "san", "is_pinned"), [((2, 3), 3, False), ((3, 3), 4, True), ((3, 4), 4, False)]
)
def test_i23_the_sniper_check(faces, san, is_pinned):
    check = SniperCheck(side=1, units=("B", "L"))
    after = done(check, struck(), *faces).state
    assert (san_of(after, 0), not sniper_cue(after, 1, "movement", [san])[1]) == (san, is_pinned)
    with pytest.raises(Illegal):
        done(check, after, 1, 1)


def test_n33_a_check_at_night_stops_at_the_printed_san():
    state = struck(night=Night(nvr=2))
    state = state.with_sniper(0, state.snipers[0].but(san_lost=2))
    setback = done(SniperCheck(side=1, units=("B",)), state, 1, 1).steps[0].setback
    assert (setback.what, setback.san) == ("at printed", 4)


def test_n33_a_captured_mg_draws_the_dr_onto_its_own_location():
    state = table(unit(), unit("B", START)).with_sniper(0, Sniper(hex=START, drawn_to=(OPEN,)))
    after = done(SniperAttack(side=0), state, 1).state
    assert (after.unit(1, "A").broken, after.snipers[0].hex, after.snipers[0].drawn_to) == (True, START, ())


def test_double_blind_his_own_side_learns_nothing_of_unseen_units():
    outcomes = [
        attack(table(unit(), double_blind=True), 6),
        attack(table(unit(), unit("B"), double_blind=True), 1, 2, 1),
        attack(table(unit(), unit("B", LANDING.step(4)), double_blind=True), 2, 1),
    ]
    told = [
        (each.state.view(0), each.decision, [step if step.audience != (1,) else None for step in each.steps])
        for each in outcomes
    ]
    assert told[0] == told[1] == told[2]
