"""Effects that rest on a unit's models and weapons, or on what its army has called. All are invented."""

import pytest

from bot.rules.w40k.datasheets.effects import Use
from bot.rules.w40k.input.prose import compile_patterns, read_ability
from bot.rules.w40k.input.prose.table import pattern
from tests.support.w40k.abilities import ability, declared, hits, led, mob, named, plans, slain, squad

KEEN = "this unit's attacks have +1 to hit rolls."


@pytest.mark.parametrize(("keyword", "leaders_save"), [("CHARACTER", 2), ("GANDER", 4)])
def test_a_bodyguards_gift_to_its_leader_is_his_alone(keyword, leaders_save):
    text = f"While a {keyword} model is leading this unit, that model has a 2+ invulnerable save."
    target = led(mob(text))
    result = declared(squad(), target)
    saves = {model.name: plans(result, model=at)[0].save.need for at, model in enumerate(target.models)}
    assert saves == {"Trooper": 4, "Chief": leaders_save}


def test_a_unit_contains_a_model_until_it_is_slain():
    unit = led(squad(f"While this unit contains a Chief model, {KEEN}"))
    chief = next(at for at, model in enumerate(unit.models) if model.leader)
    alone = declared(slain(unit, chief), mob())
    assert (hits(declared(unit, mob())), hits(alone), alone.toggles) == ({2: 6}, {3: 5}, ())


def test_a_model_that_was_never_listed_is_asked_about():
    result = declared(squad(f"While this unit contains a Gander model, {KEEN}"), mob())
    assert (hits(result), named(result)) == ({3: 5}, ((), ("Knack",)))


@pytest.mark.parametrize(("lasts", "need"), [("next turn", 2), (None, 3)])
def test_a_waaagh_helps_while_its_call_lasts(lasts, need):
    use = Use(ability="Waaagh!", words="call", counts_for="game", lasts=lasts)
    result = declared(squad(f"While the Waaagh! is active for your army, {KEEN}").but(uses=(use,)), mob())
    assert (hits(result), result.toggles) == ({need: 5}, ())


@pytest.mark.parametrize(
    ("name", "need", "said"),
    [
        ("Rifle - burst", 2, (("Knack",), ())),
        ("Rifle - single", 3, ((), ())),
        ("Riffle", 3, ((), ("Knack",))),
    ],
)
def test_a_weapons_mode_can_be_named_and_a_misspelt_weapon_is_asked_about(name, need, said):
    unit = squad(f"Each time this model makes an attack with its {name}, add 1 to the Hit roll.")
    result = declared(unit.but(profiles=tuple(each.but(mode="burst") for each in unit.profiles)), mob())
    assert (hits(result), named(result)) == ({need: 5}, said)


@pytest.mark.parametrize(
    ("roll", "skill", "need", "critical"),
    [
        ("an unmodified Hit roll of 4+", 5, 4, 4),
        ("a successful unmodified Hit roll of 4+", 5, 5, 5),
        ("a successful unmodified Hit roll of 4+", 3, 3, 4),
        ("every successful Hit roll", 3, 3, 3),
    ],
)
def test_a_critical_hit_that_must_be_successful_turns_no_miss_into_a_hit(roll, skill, need, critical):
    text = f"Each time this model makes an attack with its Rifle, {roll} scores a Critical Hit."
    (plan,) = plans(declared(squad(text, weapons=f'Rifle 24" A1 {skill}+ S4 AP0 D2'), mob()))
    assert (plan.hit.need, plan.hit.critical) == (need, critical)


def test_what_rests_on_an_armys_call_has_no_toggle_of_its_own():
    call = ability(
        "Once per battle, at the start of your Command phase, you can call a Waaagh!. "
        f"If you do, until the start of your next Command phase, {KEEN}",
        "Waaagh!",
        kind="army",
    )
    unit = squad(
        call, "While the Waaagh! is active for your army, this unit's attacks have +1 to wound rolls."
    )
    (toggle,) = set(declared(unit, mob()).toggles)
    assert named(declared(unit, mob())) == ((), ("Waaagh!",))
    assert named(declared(unit, mob(), on=[toggle.key])) == (("Waaagh!", "Knack"), ())


@pytest.mark.parametrize(
    ("whom", "keywords", "is_named"),
    [
        ("a GANDER or GOOSE unit from your army", "Infantry", False),
        ("a GANDER or GOOSE unit from your army", "Goose", True),
        ("a GANDER unit from your army", "", True),
        ("a CHOSEN ONE unit from your army", "Infantry", True),
        ("a non-GANDER unit from your army", "Infantry", True),
        ("a unit from your army that is near a GANDER model", "Infantry", True),
    ],
)
def test_an_unread_army_rule_is_named_only_for_the_units_that_it_is_about(whom, keywords, is_named):
    rule = ability(f"Each time an attack targets {whom}, models in that unit dodge oddly.", kind="detachment")
    target = mob(rule).but(keywords=(keywords,) if keywords else ())
    assert named(declared(squad(), target, mob(name="Gander"))) == ((), ("Knack",) if is_named else ())


def test_a_rule_that_lists_an_attack_bike_changes_no_attack():
    rule = ability("Units from your army cannot be: ATTACK BIKE SQUAD.", kind="army")
    assert named(declared(squad(rule), mob())) == ((), ())


def test_the_tables_of_patterns_can_be_compiled_ahead_of_any_reading():
    pattern.cache_clear()
    compile_patterns()
    ahead = pattern.cache_info().currsize
    assert read_ability.__wrapped__(f"While this unit contains a Chief model, {KEEN}")
    assert pattern.cache_info().currsize - ahead < ahead / 5


@pytest.mark.parametrize(
    ("roll", "strength", "need", "critical"),
    [
        ("an unmodified Wound roll of 5+", 1, 5, 5),
        ("a successful unmodified Wound roll of 5+", 1, 6, 6),
        ("a successful unmodified Wound roll of 5+", 20, 2, 5),
    ],
)
def test_a_critical_wound_that_must_be_successful_turns_no_failure_into_one(roll, strength, need, critical):
    text = f"Each time this model makes an attack, {roll} scores a Critical Wound."
    (plan,) = plans(declared(squad(text, weapons=f'Rifle 24" A1 3+ S{strength} AP0 D2'), mob()))
    assert (plan.wound.need, plan.wound.critical) == (need, critical)


@pytest.mark.parametrize(("claws", "need"), [(1, 3), (2, 2)])
def test_melee_weapons_are_counted_on_the_model(claws, need):
    unit = squad(f"If this model is equipped with two melee weapons, {KEEN}")
    claw = unit.profiles[0].but(weapon="Claw", melee=True)
    models = tuple(model.but(weapons=("Rifle", *["Claw"] * claws)) for model in unit.models)
    result = declared(unit.but(models=models, profiles=(*unit.profiles, claw)), mob())
    assert (hits(result), result.toggles) == ({need: 5}, ())


def test_a_players_effect_for_an_army_rule_helps_only_the_units_that_it_names():
    text = "GANDER units from your army aim oddly."
    rule = ability(text, kind="detachment", effects=read_ability(KEEN), is_players=True)
    gander, other = squad(rule, name="Gander"), squad(rule)
    assert (hits(declared(gander, mob(), other)), hits(declared(other, mob(), gander))) == ({2: 5}, {3: 5})
