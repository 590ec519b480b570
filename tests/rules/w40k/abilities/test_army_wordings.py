"""The forms that enhancements, stratagems and army rules take. All are invented."""

import pytest

from bot.errors import Illegal
from bot.rules.w40k.battle.state import Away, Battle
from bot.rules.w40k.battle.stratagems import objections
from bot.rules.w40k.combat.use_stratagem import UseStratagem
from bot.rules.w40k.datasheets.effects import Fact
from bot.rules.w40k.datasheets.units import ArmyRules, Stratagem
from bot.rules.w40k.input.catalogue.datacards import _stratagem
from bot.rules.w40k.input.catalogue.datacards_format import StratagemCard
from bot.rules.w40k.input.prose import read_ability
from tests.rules.w40k.abilities.test_marks_and_calls import SQUAD, battle_with, context, do, shot
from tests.support.w40k.abilities import ability, declared, hits, led, mob, named, plans, squad

KEEN = "this unit's attacks have +1 to hit rolls."
GIFT = ability("Some units from your army gain the GANDER keyword.", "Gift", kind="detachment")


@pytest.mark.parametrize(
    ("words", "deed"), [("disembarked from a TRANSPORT", "disembarked"), ("made an ingress move", "arrived")]
)
def test_a_recorded_move_is_not_asked_about(words, deed):
    battle = battle_with(f"If this unit {words} this turn, {KEEN}")
    moved = shot(battle.with_deed(battle.units[0], deed, context()))
    assert (hits(moved), moved.toggles, hits(shot(battle))) == ({2: 5}, (), {3: 5})


@pytest.mark.parametrize(("keyword", "need"), [("INFANTRY", 2), ("GANDER", 3)])
def test_a_recorded_passenger_is_not_asked_about(keyword, need):
    battle = battle_with(f"While a {keyword} model is embarked within this unit, {KEEN}")
    result = shot(battle.but(away=(Away(side=0, unit="Twin", transport="Squad"),)))
    assert (hits(result), result.toggles) == ({need: 5}, ())


@pytest.mark.parametrize(("keywords", "toggles"), [("Infantry", 1), ("Gander", 0)])
def test_a_bonus_that_the_armys_keywords_rule_out_is_not_offered(keywords, toggles):
    text = (
        "Each time this unit makes an attack, if you are using a Pond Detachment and your army does not "
        "include one or more units with the GANDER or DRAKE keywords, add 1 to the Hit roll."
    )
    assert len(declared(squad(text), mob(), squad(name="Twin", keywords=keywords)).toggles) == toggles


@pytest.mark.parametrize(("who", "needs"), [("GANDER model", {2: 5, 3: 1}), ("GANDER unit", {2: 6})])
def test_a_leader_without_the_keyword_is_not_such_a_model(who, needs):
    text = f"Each time a friendly {who} makes an attack, add 1 to the Hit roll."
    assert hits(declared(led(squad(text, keywords="Gander")), mob())) == needs


def test_a_keyword_that_a_rule_gives_out_is_asked_about():
    text = f"If this unit has the GANDER keyword, {KEEN}"
    assert [len(declared(squad(text, *more), mob()).toggles) for more in ((), (GIFT,))] == [0, 1]


@pytest.mark.parametrize(
    "text",
    [
        "Attacks that target your unit have -1 to hit rolls until that enemy unit has attacked.",
        "Until the attacking unit has shot, attacks that target your unit have -1 to hit rolls.",
    ],
)
def test_a_defence_against_one_enemy_is_not_applied_to_every_enemy(text):
    assert named(declared(squad(), mob(text))) == ((), ("Knack",))
    assert hits(declared(squad(), mob(text), on=["Knack"])) == {4: 5}


def test_pistols_are_a_kind_of_weapon():
    text = "Improve the Ballistic Skill characteristic of this unit's Pistols by 1."
    (plan,) = plans(declared(squad(text, weapons='Popgun 12" A1 3+ S4 AP0 D1 [Pistol]'), mob()))
    assert plan.hit.need == 2


def test_a_price_before_the_effect_is_in_the_toggle():
    text = f"This model can use this ability. If it does, this model suffers 2 mortal wounds, and {KEEN}"
    assert "suffers 2 mortal wounds" in read_ability(text)[0].call.words


def test_a_waaagh_is_tracked_with_either_article():
    (effect,) = read_ability(f"If a Waaagh! is active for this unit, {KEEN}")
    assert [each.fact for each in effect.conditions] == [Fact.CALLED]


@pytest.mark.parametrize(
    "text",
    [
        "This unit's attacks have [LANCE], and [PRECISION] as well if this unit is within a pond.",
        f"Each time this unit Advances, until the end of the turn, {KEEN}",
    ],
)
def test_what_would_be_misread_is_not_read(text):
    assert read_ability(text) == ()


def army(stratagem, *rules):
    units = (squad(), squad(name="Twin", keywords="Infantry, Gander"), mob())
    return Battle(units=units, army_rules=(ArmyRules(abilities=rules, stratagems=(stratagem,)), ArmyRules()))


@pytest.mark.parametrize(
    ("target", "rules", "allowed"),
    [
        ("One GANDER INFANTRY unit from your army that is hungry.", (), ["Twin"]),
        ("That DRAKE/GANDER unit.", (), ["Twin"]),
        ("One INFANTRY unit from your army (excluding GANDER units).", (), ["Squad"]),
        ("One INFANTRY unit from your army that is below its Starting Strength.", (), []),
        ("That GANDER unit.", (GIFT,), ["Squad", "Twin"]),
        ("That DRAKE unit.", (), ["Squad", "Twin"]),
        ("One GANDER unit from your army, or one INFANTRY unit near it.", (), ["Squad", "Twin"]),
    ],
)
def test_a_stratagem_is_for_the_units_that_it_names(target, rules, allowed):
    honk = Stratagem(name="Honk", cost=0, target=target)
    battle = army(honk, *rules)
    fit = [each.name for each in battle.army(0) if not any(objections(honk, battle, 0, each, context()))]
    assert fit == allowed


def test_a_stratagems_limits_by_round_and_turn_hold():
    limits = "Not during the first or second battle rounds, nor more than once per turn."
    honk = Stratagem(name="Honk", cost=0, effect=KEEN, restrictions=limits)
    use = UseStratagem(side=0, stratagem=honk, unit=SQUAD)
    with pytest.raises(Illegal):
        do(use, army(honk), turn=2)
    battle = do(use, army(honk), turn=3).but(played=())
    with pytest.raises(Illegal):
        do(use, battle, turn=3)


def test_a_stratagems_wording_outranks_its_phase_tag():
    found = _stratagem(
        StratagemCard(name="Honk", phase=["charge"], turn="your", when="Fight phase, at dusk.")
    )
    assert (found.phases, found.turn) == (("fight",), "either")
