import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.questions import Unclear
from bot.rules.asl.close_combat.ambush import ambush_modifiers
from bot.rules.asl.close_combat.attack import plan_attack
from bot.rules.asl.close_combat.fight import Fight
from bot.rules.asl.close_combat.quick import QuickCloseCombat
from bot.rules.asl.close_combat.sequence import CloseCombat, GiveFigures
from bot.rules.asl.close_combat.table import column_for
from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Light, Night, Scenario
from bot.rules.core import Answer, Context
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap

OPEN, WOODS = Hex(3, 3), Hex(8, 3)
MAP = HexMap(layout=Lettered(), terrain={"woods": (WOODS,)})
NOW = Context(side=0, in_game=True, phase="close-combat")


def squad(name, side, **facts):
    return Counter(
        **{"name": name, "side": side, "hex": OPEN, "firepower": 4, "quality": "first line"} | facts
    )


def leader(side, leadership=-1, **facts):
    return squad("L", side, type="leader", firepower=0, leadership=leadership, **facts)


def table(*units, **facts):
    return Scenario(map=MAP, units=units, armies=(Army(nation=Nation.RUSSIAN),) * 2, **facts)


def play(state, answers, faces, context=NOW):
    dice, fight = ScriptedDice(faces), Fight(hex=state.units[0].hex, attacker=0)
    outcome = CloseCombat(fight=fight).resolve(state, context, dice)
    steps = list(outcome.steps)
    for choice, *values in (each.split("/") for each in answers):
        outcome = outcome.decision.resolve(Answer(choice=choice, values=values), outcome.state, context, dice)
        steps += outcome.steps
    dice.finish()
    return outcome, steps


def left(outcome):
    return {unit.name: unit.type for unit in outcome.state.units}


def quick(attack, defend, *faces, **options):
    dice = ScriptedDice(faces)
    step = QuickCloseCombat(attack=attack, defend=defend, **options).fought(dice)
    dice.finish()
    return step


@pytest.mark.parametrize(
    ("attack", "defence", "odds", "kill"),
    [
        *((1, 9, "<1-8", 0), (1, 8, "1-8", 1), (1, 6, "1-6", 2), (4, 15, "1-4", 3), (3, 4, "1-2", 4)),
        *((5, 4, "1-1", 5), (7, 4, "3-2", 6), (8, 4, "2-1", 7), (12, 4, "3-1", 8), (11, 2, "4-1", 9)),
        *((7, 1, "6-1", 10), (8, 1, "8-1", 11), (21, 2, "10-1", 12), (11, 1, ">10-1", 13)),
    ],
)
def test_i01_odds_round_down(attack, defence, odds, kill):
    column = column_for(attack, defence)
    assert (column.odds, column.kill, column.disputed) == (odds, kill, attack == 21)
    assert column_for(attack, defence, hand_to_hand=True).kill == kill + 2


@pytest.mark.parametrize(
    ("faces", "survivors"),
    [([1, 2], {}), ([2, 2, 3, 5], {"B": "squad", "C": "half-squad"}), ([2, 3], {"B": "squad", "C": "squad"})],
)
def test_i02_below_the_number_kills_all_and_equal_reduces_one(faces, survivors):
    outcome, _ = play(table(squad("A", 0), squad("B", 1), squad("C", 1)), ["all", "done"], faces)
    assert left(outcome) == {"A": "squad"} | survivors


def test_i03_attacks_are_simultaneous():
    outcome, _ = play(table(squad("A", 0), squad("B", 1)), ["all", "all"], [1, 2, 1, 2])
    assert (left(outcome), outcome.decision) == ({}, None)


def test_i03_a_leader_has_one_firepower_and_a_weapon_none():
    first, second = quick("4-6-7 9-1 with MMG", "4-4-7", 6, 6, 6, 6).attacks
    assert (first.attack.firepower, second.attack.defence, first.attack.targets[0].drm) == (5, 5, -1)


@pytest.mark.parametrize(
    ("attackers", "target", "drm"),
    [
        ([squad("A", 0), leader(0, -2)], {}, -2),
        ([leader(0, -2)], {}, 0),
        ([squad("A", 0), leader(0, -2, pinned=True)], {}, 0),
        ([squad("A", 0)], {"broken": True}, -2),
        ([squad("A", 0, exhausted=True)], {}, 1),
    ],
)
def test_i04_leadership_and_broken_targets(attackers, target, drm):
    assert plan_attack(attackers, [squad("B", 1, **target)]).targets[0].drm == drm


def test_i04_a_withdrawal_is_covered_by_each_friend_that_stays():
    state = table(*(squad(name, side, in_melee=True) for name, side in zip("ABC", (0, 1, 1), strict=True)))
    outcome, steps = play(state, ["split/A/B/0", "withdraw/B", "done"], [3, 4])
    assert steps[-2].attack.targets[0].modifiers == {"withdrawing": -2, "covered": 1}
    assert {unit.name for unit in outcome.state.units if unit.in_melee} == {"A", "C"}


def test_i05_firepower_is_halved_against_those_who_stay_concealed():
    state = table(squad("A", 0), squad("B", 1, concealed=True))
    outcome, steps = play(state, ["all", "done"], [3, 3, 6, 6])
    assert (steps[-2].attack.firepower, steps[-1].melee) == (2, False)
    assert outcome.state.unit(1, "B").concealed
    _, steps = play(state, ["all", "all"], [3, 3, 6, 6, 6, 6])
    assert (steps[-3].attack.firepower, steps[-1].melee) == (4, True)


def in_woods(**facts):
    return table(squad("A", 0, hex=WOODS, moved_in="advance"), squad("B", 1, hex=WOODS), **facts)


@pytest.mark.parametrize(("faces", "ambusher"), [([1, 4], 0), ([2, 4], None), ([4, 2], None), ([5, 2], 1)])
def test_i06_a_dr_three_lower_ambushes(faces, ambusher):
    outcome, steps = play(in_woods(), [], faces)
    assert (steps[-1].ambusher, outcome.decision.side) == (ambusher, ambusher or 0)


def test_i06_an_advance_that_umpire_did_not_see_is_asked_about():
    with pytest.raises(Unclear):
        play(table(squad("A", 0, hex=WOODS), squad("B", 1, hex=WOODS)), [], [])


@pytest.mark.parametrize(
    ("facts", "drm"),
    [
        *(({"concealed": True}, -2), ({"distinctions": ("commando",)}, -1), ({"exhausted": True}, 1)),
        *(({"quality": "conscript"}, 1), ({"broken": True}, 1), ({"pinned": True}, 1)),
        *(({"berserk": True}, 2), ({"type": "tracked"}, 2), ({"type": "leader", "leadership": -2}, -2)),
    ],
)
def test_i07_the_ambush_drm(facts, drm):
    units = (squad("A", 0, **facts), squad("B", 0))
    assert sum(ambush_modifiers(table(*units), units).values()) == drm


def test_i08_the_ambusher_strikes_first_at_minus_one_and_is_attacked_at_plus_one():
    outcome, _ = play(in_woods(), ["all"], [1, 4, 2, 3])
    assert (left(outcome), outcome.decision) == ({"A": "squad"}, None)
    outcome, _ = play(in_woods(), ["all", "all"], [1, 4, 6, 6, 2, 2])
    assert left(outcome) == {"A": "half-squad", "B": "squad"}


def test_a_squad_that_an_ambush_reduced_is_asked_for_its_new_firepower():
    with pytest.raises(Unclear):
        play(in_woods(), ["all", "all"], [1, 4, 3, 3])
    assert quick("4", "4", 3, 3, ambush="attacker").unrolled == "reduced"


@pytest.mark.parametrize(
    ("faces", "lit", "ambusher"), [([2, 4], False, 0), ([4, 2], False, None), ([2, 4], True, None)]
)
def test_n34_in_the_dark_the_attacker_needs_only_two(faces, lit, ambusher):
    lights = (Light(source="starshell", hex=WOODS, radius=3),) * lit
    assert play(in_woods(night=Night(nvr=2), lights=lights), [], faces)[1][-1].ambusher == ambusher


def test_survivors_are_in_a_melee_that_flashes_until_one_side_is_gone():
    state = play(table(squad("A", 0), squad("B", 1), night=Night(nvr=2)), ["done", "done"], [])[0].state
    assert [flash.melee for flash in state.flashes] == [True]
    with pytest.raises(Illegal):
        play(state, [], [])
    after = state.without(state.unit(1, "B")).outcome_since(state, NOW).state
    assert (after.flashes, after.units[0].in_melee) == ((), False)


def test_only_its_owner_is_asked_for_a_units_firepower():
    state = table(squad("A", 0), squad("B", 1, firepower=None))
    outcome, _ = play(state, [], [], Context(side=0, sides=(0,), in_game=True))
    assert (type(outcome.decision), outcome.decision.side) == (GiveFigures, 1)


@pytest.mark.parametrize("typed", ["Able", "MMG", "0", "T-34", "99x 4-6-7", ""])
def test_what_is_not_infantry_with_figures_is_refused(typed):
    with pytest.raises(Invalid):
        quick(typed, "4")
