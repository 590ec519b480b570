"""Which effects an attack gets (W40-E17 to W40-E31). The abilities are invented."""

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.rules.core import Context
from bot.rules.w40k.abilities.amending import AbilityAmendment, typed_effects, with_kept_effects
from bot.rules.w40k.battle.state import Acted, Away, Battle, UnitRef
from bot.rules.w40k.combat.mortal_wounds import InflictMortals
from bot.rules.w40k.combat.volley_odds import VolleyOdds
from bot.rules.w40k.datasheets.units import Army, ArmyRules, NamedEffect
from tests.support.w40k.abilities import ability, declared, hits, led, mob, named, plans, slain, squad

KEEN = "Each time a model in this unit makes an attack, add 1 to the Hit roll."
LEADS = (
    "While this model is leading a unit, each time a model in that unit makes an attack, add 1 to the"
    " Hit roll."
)
ALONE = "Each time this model makes an attack, add 1 to the Hit roll."
AURA = (
    'While a friendly **INFANTRY** unit is within 6" of this model, each time a model in that unit makes an '
    "attack, improve the Armour Penetration characteristic of that attack by 1."
)
STEALTH = ability(name="Stealth", kind="core")
APPLIED, LEFT_OUT, SILENT = (("Knack",), ()), ((), ("Knack",)), ((), ())


def keen_if(condition):
    return f"Each time a model in this unit makes an attack, if {condition}, add 1 to the Hit roll."


def test_an_effect_feeds_the_odds_as_well_as_the_dice():
    result = declared(squad(KEEN, size=1), mob())
    (odds,) = VolleyOdds(declaration=result.declaration).answer(Context()).prospects
    assert (hits(result), named(result)) == ({2: 1}, APPLIED)
    assert odds.slain[1] == pytest.approx(5 / 6 * 1 / 2 * 1 / 2)


def test_an_attackers_ability_does_nothing_when_its_holder_is_the_target():
    result = declared(squad(), mob(KEEN))
    assert (hits(result), named(result)) == ({3: 5}, SILENT)


@pytest.mark.parametrize(
    ("condition", "unit", "target"),
    [
        ("that attack targets a **MONSTER** or **VEHICLE** unit", lambda unit: unit, mob(keywords="Vehicle")),
        ("this unit is below its Starting Strength", lambda unit: slain(unit, 0), mob()),
        ("this unit is Below Half-strength", lambda unit: slain(unit, 0, 1, 2), mob()),
        ("the target of that attack is Battle-shocked", lambda unit: unit, mob().but(battle_shocked=True)),
    ],
)
def test_a_tracked_condition_is_tested_and_never_offered(condition, unit, target):
    met, unmet = declared(unit(squad(keen_if(condition))), target), declared(squad(keen_if(condition)), mob())
    assert (list(hits(met)), named(met), met.toggles) == ([2], APPLIED, ())
    assert (list(hits(unmet)), named(unmet), unmet.toggles) == ([3], SILENT, ())


def test_a_fact_of_the_table_is_false_until_it_is_ticked():
    unit = squad(keen_if("the target of that attack is within range of an objective marker"))
    unsaid = declared(unit, mob())
    (toggle,) = unsaid.toggles
    assert (hits(unsaid), named(unsaid)) == ({3: 5}, LEFT_OUT)
    assert "within range of an objective marker" in toggle.words
    assert hits(declared(unit, mob(), on=[toggle.key])) == {2: 5}
    assert hits(declared(unit, mob(), situation="knack")) == {2: 5}


def test_a_recorded_charge_need_not_be_stated():
    unit, target = squad(keen_if("this unit made a Charge move this turn")), mob()
    battle = Battle(units=(unit, target), acted=(Acted(side=0, unit="Squad", deed="charged"),))
    assert named(declared(unit, target, melee=True)) == LEFT_OUT
    for result in (
        declared(unit, target, melee=True, battle=battle),
        declared(unit, target, melee=True, situation="charged"),
    ):
        assert (hits(result), plans(result)[0].unapplied) == ({2: 5}, ())


def test_strength_is_compared_after_every_change_to_it():
    tough = mob(
        "Each time an attack targets this unit, if the Strength characteristic of that attack is "
        "greater than "
        "the Toughness characteristic of this unit, subtract 1 from the Wound roll."
    )
    strong = squad(
        ability("Add 1 to the Strength characteristic of weapons equipped by models in this unit.", "Might")
    )
    assert [plans(declared(unit, tough))[0].wound.need for unit in (squad(), strong)] == [4, 4]
    assert named(declared(strong, tough))[0] == ("Might", "Knack")


def test_instead_replaces_the_earlier_effect_and_the_missing_half_is_named():
    unit = squad(
        "Each time a model in this unit makes an attack, re-roll a Hit roll of 1. If the target "
        "of that attack is "
        "the closest eligible target, you can re-roll the Hit roll instead."
    )
    usual = declared(unit, mob())
    assert (plans(usual)[0].hit.reroll, usual.declaration.applied) == ("ones", ("Knack",))
    assert "closest" in usual.declaration.not_applied[0]
    assert plans(declared(unit, mob(), on=["Knack"]))[0].hit.reroll == "failed"


@pytest.mark.parametrize("how", [{"off": ["Knack"]}, {"changes": "no knack"}, {"situation": "without Knack"}])
def test_an_effect_can_be_switched_off_and_is_then_named(how):
    result = declared(squad(KEEN), mob(), **how)
    assert (hits(result), named(result)) == ({3: 5}, LEFT_OUT)


def test_only_the_unread_abilities_that_bear_are_named_and_all_of_those():
    puzzling = [
        ability("Each time this unit makes an attack, consult the omens.", f"Omen {n}") for n in range(7)
    ]
    warding = ability("Each time an attack is allocated to this unit, consult the omens.", "Ward")
    deep_strike = ability(name="Deep Strike", kind="core")
    result = declared(squad(*puzzling, deep_strike), mob(warding, deep_strike))
    assert named(result) == ((), (*(each.name for each in puzzling), "Ward"))


def test_a_leaders_ability_covers_his_unit_until_he_is_slain():
    unit = led(squad(), LEADS)
    assert hits(declared(unit, mob())) == {2: 6}
    assert (hits(after := declared(slain(unit, 5), mob())), named(after)) == ({3: 5}, SILENT)


def test_a_bodyguards_ability_covers_its_leader_until_they_are_slain():
    unit = led(squad(KEEN))
    assert hits(declared(unit, mob())) == {2: 6}
    assert hits(declared(slain(unit, *range(5)), mob())) == {3: 1}


def test_while_leading_outlasts_the_bodyguard_but_needs_one():
    assert hits(declared(slain(led(squad(), LEADS), *range(5)), mob())) == {2: 1}
    assert hits(declared(squad(LEADS, size=1), mob())) == {3: 1}


def test_an_ability_of_one_model_never_spreads():
    assert hits(declared(led(squad(), ALONE), mob())) == {3: 5, 2: 1}
    sights = ability("Each time the bearer makes an attack, add 1 to the Hit roll.", kind="wargear")
    unit = squad(sights)
    unit = unit.but(models=(*unit.models[:3], *(each.but(wargear=("Knack",)) for each in unit.models[3:])))
    assert hits(declared(unit, mob())) == {3: 3, 2: 2}
    assert hits(declared(slain(unit, 3, 4), mob())) == {3: 3}


def test_a_leaders_own_defences_stay_his():
    target = led(
        mob(),
        ability("Each time an attack targets this model, subtract 1 from the Hit roll.", "Blur"),
        ability(
            "Each time an attack is allocated to this model, subtract 1 from the Damage "
            "characteristic of that attack.",
            "Hide",
        ),
        ability(name="Feel No Pain 5+", kind="core"),
    )
    result = declared(squad(), target)
    trooper, *_, chief = result.declaration.barrages[0].changed.models
    assert hits(result) == {3: 5}
    assert [(each.less_damage, each.fnp) for each in (trooper, chief)] == [(0, 7), (1, 5)]


@pytest.mark.parametrize("edition", [10, 11])
def test_stealth_needs_every_model_and_a_ranged_attack(edition):
    def shot_at(target, **how):
        result = declared(squad(), target, edition=edition, **how)
        return list(hits(result)), result.declaration.applied

    assert shot_at(mob(STEALTH)) == shot_at(led(mob(STEALTH), STEALTH)) == ([4], ("Stealth",))
    assert shot_at(led(mob(STEALTH))) == shot_at(mob(STEALTH), melee=True) == ([3], ())


def test_an_ability_that_the_weapon_cancels_is_not_called_applied():
    result = declared(squad(weapons='Rifle 24" A1 3+ S4 AP0 D2 [Ignores Cover]'), mob(STEALTH))
    assert (hits(result), named(result), plans(result)[0].unapplied) == ({3: 5}, SILENT, ())


def test_an_aura_reaches_its_own_unit_unasked_and_others_when_ticked():
    banner = squad(AURA, name="Banner", size=1)
    assert plans(declared(banner, mob()))[0].save.need == 5
    assert named(declared(squad(), mob(), banner)) == LEFT_OUT
    assert plans(declared(squad(), mob(), banner, on=["Knack"]))[0].save.need == 5
    assert named(declared(squad(keywords="Vehicle"), mob(), banner)) == SILENT
    assert named(declared(squad(), mob(), slain(banner, 0))) == SILENT
    assert named(declared(squad(), mob(), banner.but(side=1))) == SILENT


def test_two_copies_of_an_aura_count_once():
    result = declared(squad(AURA), mob(), squad(AURA, name="Banner"), on=["Knack"])
    assert (plans(result)[0].save.need, named(result)) == (5, APPLIED)


@pytest.mark.parametrize(("lost", "need"), [(5, 3), (6, 4)])
def test_damaged_is_minus_one_to_hit_at_its_threshold(lost, need):
    tank = squad(ability(name="Damaged 4", kind="core"), size=1, figures="T9 3+ W10")
    assert hits(declared(tank.but(models=(tank.models[0].but(lost=lost),)), mob())) == {need: 1}


def test_feel_no_pain_against_psychic_attacks_is_for_those_weapons_alone():
    target = mob("Models in this unit have the Feel No Pain 4+ ability against Psychic Attacks.")
    both = squad(weapons='Rifle 24" A1 3+ S4 AP0 D2; Glare 18" A1 3+ S4 AP0 D1 [Psychic]')
    assert [plan.target.fnp for plan in plans(declared(both, target))] == [7, 4]
    assert named(declared(squad(), target)) == SILENT


def test_an_invulnerable_save_at_range_is_ignored_in_melee_and_the_best_is_used():
    target = mob(
        "Models in this unit have a 3+ invulnerable save against ranged attacks.", figures="T4 6+ 5++ W2"
    )
    assert [plans(declared(squad(), target, melee=melee))[0].save.need for melee in (False, True)] == [3, 5]


def test_an_effect_that_a_leader_brought_ends_with_him():
    unit = led(squad(), effects=(NamedEffect(name="Knack", changes="+1 to hit", lasts="game"),))
    assert named(declared(unit, mob())) == APPLIED
    assert (hits(after := declared(slain(unit, 5), mob())), named(after)) == ({3: 5}, SILENT)


def test_an_effect_named_for_an_ability_stands_in_for_it():
    text = "Add 1 to the Strength characteristic of weapons equipped by models in this unit."
    unit = squad(text).but(effects=(NamedEffect(name="knack", changes="S+1", lasts="game"),))
    assert plans(declared(unit, mob()))[0].wound.strength == 5


def test_an_army_rule_is_not_for_allies_whose_datasheets_lack_it():
    own, ally = squad().but(abilities=("Knack",)), squad(name="Ally")
    battle = Battle(
        units=(own, ally, mob()), army_rules=(ArmyRules(abilities=(ability(KEEN, kind="army"),)), ArmyRules())
    )
    assert [hits(declared(unit, mob(), battle=battle)) for unit in (own, ally)] == [{2: 5}, {3: 5}]


def test_one_option_is_taken_at_a_time():
    unit = squad(
        "Each time this unit is selected to shoot, select one of the following:\n"
        "■ Until the end of the phase, weapons equipped by models in this unit have the [LETHAL "
        "HITS] ability.\n"
        "■ Until the end of the phase, weapons equipped by models in this unit have the "
        "[TWIN-LINKED] ability."
    )
    lethal, _ = declared(unit, mob()).toggles
    (plan,) = plans(declared(unit, mob(), on=[lethal.key]))
    assert (plan.hit.lethal, plan.wound.reroll) == (True, None)
    with pytest.raises(Illegal):
        declared(unit, mob(), on=["Knack"])


def test_an_ability_that_another_selects_waits_to_be_called_for():
    unit = squad(ability(KEEN, option_of="Tactics"))
    assert (hits(result := declared(unit, mob())), named(result)) == ({3: 5}, LEFT_OUT)
    assert hits(declared(unit, mob(), on=[result.toggles[0].key])) == {2: 5}


def test_a_unit_in_reserve_lends_no_aura():
    units = squad(), mob(), squad(AURA, name="Banner")
    battle = Battle(units=units, away=(Away(side=0, unit="Banner"),))
    assert named(declared(*units, battle=battle, on=["Knack"])) == SILENT


@pytest.mark.parametrize(
    ("against", "lost"), [("", 1), (" against mortal wounds", 1), (" against Psychic Attacks", 2)]
)
def test_a_leaders_feel_no_pain_covers_mortal_wounds_from_no_attack(against, lost):
    text = (
        f"While this model is leading a unit, models in that unit have the Feel No Pain 5+ ability{against}."
    )
    action = InflictMortals(unit=UnitRef(name="Mob", side=1), wounds="2")
    outcome = action.resolve(Battle(units=(led(mob(), text),)), Context(), ScriptedDice([5, 4]))
    assert sum(model.lost for model in outcome.state.units[0].models) == lost


def test_a_new_list_gets_the_effects_that_its_player_gave_before():
    unread = squad("Each time this unit makes an attack, consult the omens.")
    given = AbilityAmendment(
        name="Knack", effects=typed_effects("rifle: +1 to hit", "unit", unread, always=True)
    )
    army = Army(name="New", units=(unread,))
    (unit,) = with_kept_effects(army, [given.of_army(army)]).units
    assert [hits(declared(unit, mob(), melee=melee)) for melee in (False, True)] == [{2: 5}, {3: 5}]
