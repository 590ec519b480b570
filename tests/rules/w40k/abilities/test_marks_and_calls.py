"""Marks, use limits and durations (W40-E22, W40-E24, W40-E25)."""

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Illegal
from bot.rules.core import Context
from bot.rules.w40k.abilities.actions import CallAbility, MarkUnit, ResetAbility
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.battle.state import Battle, UnitRef
from bot.rules.w40k.battle.upkeep import begin_phase, begin_turn
from bot.rules.w40k.combat.declaration import Picked
from bot.rules.w40k.combat.shoot_or_fight import ShootOrFight
from bot.rules.w40k.input.prose import read_ability
from tests.support.w40k.abilities import declared, hits, mob, named, squad

QUARRY = (
    "In your Command phase, select one enemy unit. Until the start of your next Command phase, "
    "each time a model "
    "in this unit makes an attack that targets that enemy unit, add 1 to the Hit roll."
)
ONCE = (
    "Once per battle, at the start of any phase, this unit can use this ability. If it does, "
    "until the end of "
    "the phase, each time a model in this unit makes an attack, add 1 to the Hit roll."
)
SQUAD = UnitRef(name="Squad", side=0)


def context(side=0, **fields):
    return Context(side=side, sides=(side,), in_game=True, phase="shooting", **fields)


def battle_with(text):
    return Battle(
        units=(squad(text), squad(text, name="Twin"), mob(size=30), mob(name="Rabble")),
        allocates_by_orders=(0, 1),
    )


def do(action, battle, **fields):
    return action.resolve(battle, context(**fields), VerifiableDice(b"seed", 1, "")).state


def mark(battle, name, side=1):
    return do(MarkUnit(unit=SQUAD, ability="Knack", marked=UnitRef(name=name, side=side)), battle)


def shot(battle, unit=0, target=2, **how):
    others = (each for at, each in enumerate(battle.units) if at not in (unit, target))
    return declared(battle.units[unit], battle.units[target], *others, battle=battle, **how)


def after(upkeep, battle, side=0, turn=1):
    return upkeep(battle, context(side, turn=turn), ScriptedDice(())).state


def test_a_mark_changes_its_holders_attacks_on_that_unit_alone():
    battle = mark(battle_with(QUARRY), "Mob")
    assert [hits(shot(battle, *pair)) for pair in ((0, 2), (0, 3), (1, 2))] == [{2: 5}, {3: 5}, {3: 5}]
    split = shot(battle, weapons="3 rifle; 2 rifle at Rabble")
    assert [hits(split, target=at) for at in (0, 1)] == [{2: 3}, {3: 2}]


def test_a_mark_not_yet_placed_is_named_and_is_no_toggle():
    result = shot(battle_with(QUARRY))
    assert (named(result), result.toggles) == (((), ("Knack",)), ())


def test_a_second_mark_moves_the_first_and_a_friend_cannot_take_it():
    battle = mark(mark(battle_with(QUARRY), "Mob"), "Rabble")
    assert [hits(shot(battle, 0, target)) for target in (2, 3)] == [{3: 5}, {2: 5}]
    with pytest.raises(Illegal):
        mark(battle, "Twin", side=0)


def test_a_mark_lasts_through_the_enemys_turn():
    theirs = after(begin_turn, mark(battle_with(QUARRY), "Mob"), side=1)
    assert [hits(shot(each)) for each in (theirs, after(begin_turn, theirs, turn=2))] == [{2: 5}, {3: 5}]


def test_a_limited_ability_waits_for_a_call_and_is_then_spent():
    battle = battle_with(ONCE)
    (toggle,) = shot(battle).toggles
    assert hits(shot(battle)) == {3: 5}
    picked = Picked(switches=Switches(on=(toggle.key,)))
    battle = do(
        ShootOrFight(unit=SQUAD, target=UnitRef(name="Mob"), melee=False, at_once=True, picked=picked), battle
    )
    assert [hits(shot(battle, unit)) for unit in (0, 1)] == [{2: 5}, {3: 5}]
    battle = after(begin_turn, after(begin_phase, battle), turn=2)
    spent = shot(battle, on=[toggle.key])
    assert (hits(spent), spent.toggles) == ({3: 5}, ())
    assert shot(do(ResetAbility(unit=SQUAD, ability="Knack"), battle)).toggles == (toggle,)


def test_a_call_ahead_of_the_attack_holds_and_a_second_needs_an_overrule():
    battle = battle_with(ONCE)
    call = CallAbility(unit=SQUAD, ability="Knack", words=shot(battle).toggles[0].words)
    battle = do(call, battle)
    assert hits(shot(battle)) == {2: 5}
    battle = after(begin_phase, battle)
    with pytest.raises(Illegal):
        do(call, battle)
    assert hits(shot(do(call, battle, overruled=True))) == {2: 5}


@pytest.mark.parametrize(("noun", "needs"), [("model", {2: 1, 3: 4}), ("unit", {2: 5})])
def test_a_selected_model_does_not_pass_its_bonus_to_its_unit(noun, needs):
    text = (
        f'In your Command phase, select one friendly **INFANTRY** {noun} within 3" of this model. Until the '
        f"end of the turn, each time that {noun} makes an attack, add 1 to the Hit roll."
    )
    assert hits(shot(mark(battle_with(text), "Twin", side=0), unit=1)) == needs


@pytest.mark.parametrize(
    "then",
    [
        "If you do, select one of the following abilities: [PRECISION]; [LETHAL HITS]. Until the end of the "
        "phase, weapons equipped by models in this unit have that selected ability.",
        "If you do, select one enemy unit. Until the end of the turn, each time a model in that enemy unit "
        "makes an attack, subtract 1 from the Hit roll.",
    ],
)
def test_a_cost_stays_with_the_option_or_selection_that_it_buys(then):
    effects = read_ability(f"In your Shooting phase, you can spend 1 Grudge token. {then}")
    assert effects
    assert all("spend 1 Grudge token" in each.call.words for each in effects)
