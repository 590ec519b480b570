"""The limits in an ability's wording, and the moves that the bot has on record (W40-E20, W40-E22)."""

import pytest

from bot.errors import Illegal
from bot.rules.w40k.abilities.actions import CallAbility, MarkUnit, ResetAbility, abilities_of, selectable
from bot.rules.w40k.battle.state import Away, Battle, UnitRef
from bot.rules.w40k.battle.upkeep import begin_phase, begin_turn
from bot.rules.w40k.combat.transports import Disembark
from bot.rules.w40k.input.prose import read_ability
from tests.rules.w40k.abilities.test_marks_and_calls import (
    ONCE,
    QUARRY,
    SQUAD,
    after,
    battle_with,
    context,
    do,
    mark,
    shot,
)
from tests.support.w40k.abilities import declared, hits, mob, slain, squad

AIM = "each time a model in this unit makes an attack, add 1 to the Hit roll."
TWIN = UnitRef(name="Twin", side=0)


def call(battle, unit=SQUAD):
    words = read_ability(battle.units[0].printed[0].text)[0].call.words
    return do(CallAbility(unit=unit, ability="Knack", words=words), battle)


def may_mark(battle):
    return [unit.name for unit in selectable(abilities_of(battle, 0)[0], battle)]


@pytest.mark.parametrize(("tokens", "uses"), [(0, 1), (1, 1), (2, 2)])
def test_each_token_gives_one_use_and_outlasts_the_model_it_was_listed_on(tokens, uses):
    battle = battle_with(ONCE.replace("battle,", "battle for each lucky egg this unit has,"))
    unit = battle.units[0]
    models = (each.but(wargear=("Knack",) * (at < tokens)) for at, each in enumerate(unit.models))
    battle = battle.after([slain(unit.but(models=tuple(models)), 0, 1)])
    for _ in range(uses):
        battle = call(battle)
        assert hits(shot(battle)) == {2: 3}
        battle = after(begin_phase, battle)
    with pytest.raises(Illegal):
        call(battle)


@pytest.mark.parametrize(
    "text",
    [
        ONCE.replace("battle,", "battle, per army,"),
        ONCE.replace(
            "this unit can use this ability", "one unit from your army with this ability can use it"
        ),
    ],
)
def test_an_armys_limit_is_spent_for_every_holder_and_helps_only_the_caller(text):
    battle = call(battle_with(text))
    assert [hits(shot(battle, unit)) for unit in (0, 1)] == [{2: 5}, {3: 5}]
    with pytest.raises(Illegal):
        call(battle, TWIN)
    assert hits(shot(call(do(ResetAbility(unit=SQUAD, ability="Knack"), battle), TWIN), 1)) == {2: 5}


def test_a_limit_in_the_name_is_counted():
    (effect,) = read_ability(AIM.capitalize(), "Knack (Once per battle, per unit)")
    assert (effect.call.times, effect.call.per) == (1, "game")


@pytest.mark.parametrize(
    "price",
    [
        "After resolving those attacks, roll one D6: on a 5+, this unit suffers 2 mortal wounds",
        "You can only select one enemy unit as the target of all of its attacks",
    ],
)
def test_a_price_that_follows_the_effect_is_in_the_toggle(price):
    (toggle,) = shot(battle_with(f"{ONCE} {price}.")).toggles
    assert toggle.words.endswith(price)


def test_holders_that_share_a_selection_have_one_mark():
    text = QUARRY.replace(
        "select", "one unit from your army with this ability can use it. If it does, select"
    )
    battle = mark(battle_with(text), "Mob")
    battle = do(MarkUnit(unit=TWIN, ability="Knack", marked=UnitRef(name="Rabble", side=1)), battle)
    assert [unit.name for unit in battle.units if unit.marks] == ["Rabble"]


def test_only_a_shocked_unit_is_selected_but_the_mark_outlasts_the_shock():
    battle = battle_with(QUARRY.replace("one enemy unit", "one enemy unit that is Battle-shocked"))
    battle = battle.after([battle.units[2].but(battle_shocked=True)])
    assert may_mark(battle) == ["Mob"]
    battle = mark(battle, "Mob")
    assert hits(shot(battle.after([battle.units[2].but(battle_shocked=False)]))) == {2: 5}


def test_one_other_unit_is_never_the_holders():
    text = f"In your Command phase, select one other friendly unit. Until the end of the turn, {AIM}"
    assert may_mark(battle_with(text.replace("this unit", "that unit"))) == ["Twin"]


def test_two_results_of_one_roll_do_not_add_up():
    battle = battle_with(
        "Each time this unit is selected to shoot, roll one D6: on a 1-4, until the end of the phase, "
        f"{AIM[:-1]}; on a 5+, until the end of the phase, {AIM}"
    )
    first, second = (each.key for each in shot(battle).toggles)
    assert hits(shot(battle, on=[second])) == {2: 5}
    with pytest.raises(Illegal):
        shot(battle, on=[first, second])


def test_an_aura_around_a_named_model_ends_with_it():
    text = f'While a friendly INFANTRY unit is within 4" of Mascot, {AIM.replace("this unit", "that unit")}'
    unit = squad(text)
    unit = unit.but(models=(unit.models[0].but(name="Mascot"), *unit.models[1:]))
    assert [hits(declared(each, mob())) for each in (unit, slain(unit, 0))] == [{2: 5}, {3: 4}]


def test_what_is_for_your_shooting_phase_or_the_fight_phase_is_not_for_overwatch():
    text = ONCE.replace("at the start of any phase", "in your Shooting phase or the Fight phase")
    assert [(each.names, each.negated) for each in read_ability(text)[0].conditions] == [
        (("overwatch",), True)
    ]


def test_a_recorded_arrival_needs_no_toggle_until_the_turn_ends():
    battle = battle_with(
        f"Each time this unit is set up on the battlefield, until the end of the turn, {AIM}"
    )
    battle = battle.with_deed(battle.units[0], "arrived", context())
    assert (hits(shot(battle)), shot(battle).toggles) == ({2: 5}, ())
    (toggle,) = shot(after(begin_turn, battle, turn=2)).toggles
    assert toggle.words.endswith("until the end of the turn")


@pytest.mark.parametrize(("transport", "needs"), [("Squad", 2), ("Cart", 3)])
def test_a_recorded_disembarking_counts_for_that_transport_alone(transport, needs):
    text = QUARRY.replace(
        "model in this unit", "friendly model that disembarked from this TRANSPORT this turn"
    )
    units = (squad(text), squad(name="Twin"), mob(), squad(name="Cart"))
    battle = mark(Battle(units=units, away=(Away(side=0, unit="Twin", transport=transport),)), "Mob")
    battle = do(Disembark(unit=TWIN, way="tactical"), battle)
    assert (hits(shot(battle, 1)), shot(battle, 1).toggles) == ({needs: 5}, ())
    assert [len(shot(battle, unit).toggles) for unit in (0, 3)] == [0, 1]
