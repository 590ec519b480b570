"""What a roster file says of abilities, points and leaders."""

import json

import pytest

from bot.rules.w40k.army.imported import with_leaders
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.datasheets.effects import Beneficiary, Condition, Fact
from bot.rules.w40k.input.lists import read_list, read_listing
from bot.rules.w40k.input.prose import effects_of
from tests.support.w40k.lists import as_json, as_xml, row, sheet, statline, wardens

RANGED = (Condition(fact=Fact.MELEE, negated=True),)


def unit_of(listed):
    (unit,) = read_list(as_xml(listed)).units
    return unit


def rule(name, text="A rule."):
    return {"name": name, "description": text}


def chief(*gear, **more):
    return row("Chief", "model", profiles=[statline("Chief", W="5")], holds=gear, **more)


def gear(name, text, **more):
    return row(name, profiles=[sheet(name, Description=text)], **more)


def meaning(unit):
    return [
        (effect.beneficiary, change.what, change.amount.plus, effect.conditions)
        for ability in unit.printed
        for effect in effects_of(ability)
        for change in effect.changes
    ]


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("Models in the bearer’s unit have the Feel No Pain 5+ ability.", "fnp"),
        ("Models in the bearer's unit have a 5+ invulnerable save.", "invuln"),
        ("Models in the bearer's unit have a 5+ invul save.", "invuln"),
        ("Models in this unit have a 5+ invulnerable save.", "invuln"),
    ],
)
def test_a_grant_to_the_unit_is_an_effect_of_its_bearer(text, what):
    unit = unit_of(wardens(chief(gear("Totem", text)), count=1))
    assert [(model.wargear, getattr(model, what)) for model in unit.models] == [((), 7), (("Totem",), 5)]
    assert (meaning(unit), unit.printed[0].kind, unit.doubts) == (
        [(Beneficiary.UNIT, what, 5, ())],
        "wargear",
        (),
    )


@pytest.mark.parametrize(
    "given",
    [
        {"rules": [rule("Invulnerable Save", "This model has a 4+ invulnerable save.")]},
        {"rules": [rule("Invulnerable Save", "4+")]},
        {"rules": [rule("Invulnerable Save (4+)", "If it has a 5+ one, say, it may use that.")]},
        {"profiles": [statline("Wardens"), sheet("Invul Save", Description="4+")]},
        {"profiles": [statline("Wardens"), sheet("Ward", Description="This model has a 4+ invul save.")]},
        {"profiles": [statline("Wardens"), sheet("Ward", Description="Wardens have a 4+ invul save.")]},
    ],
)
def test_a_save_that_always_applies_is_in_the_figures_alone(given):
    unit = unit_of(wardens() | given)
    assert ({model.invuln for model in unit.models}, unit.printed, unit.doubts) == ({4}, (), ())


@pytest.mark.parametrize(
    "text",
    [
        "5+ against ranged attacks",
        "Models in this unit have a 5+ invulnerable save against ranged attacks.",
        "5+* This model has a 5+ invulnerable save against ranged attacks only.",
    ],
)
def test_a_save_against_shooting_is_an_effect_of_each_model(text):
    profiles = [statline("Wardens", InSv="5+*"), sheet("Invulnerable Save*", Description=text)]
    unit = unit_of(wardens() | {"profiles": profiles})
    assert ({model.invuln for model in unit.models}, unit.doubts) == ({7}, ())
    assert meaning(unit) == [(Beneficiary.MODEL, "invuln", 5, RANGED)]


def test_a_defence_with_no_roll_or_no_condition_given_is_doubted():
    assert unit_of(wardens() | {"rules": [rule("Feel No Pain")]}).doubts
    assert unit_of(wardens() | {"profiles": [statline("Wardens", InSv="5+*")]}).doubts == (
        "Warden: InSv 5+*",
    )


def test_core_rules_have_no_text_and_those_that_explain_a_term_are_left_out():
    cloak = gear("Cloak", "Wardens model only. It may hide.", rules=[rule("Stealth")])
    rules = [rule("Deadly Demise D3 (Chief model only)"), rule("Lance", "Weapons with **[LANCE]** stab.")]
    unit = unit_of(wardens(chief(cloak), count=1) | {"rules": [*rules, rule("Feel No Pain 5+")]})
    assert {each.name: (each.kind, bool(each.text)) for each in unit.printed} == {
        "Feel No Pain 5+": ("core", False),
        "Deadly Demise D3": ("core", False),
        "Cloak": ("enhancement", True),
    }
    assert [(model.fnp, model.wargear) for model in unit.models] == [
        (5, ()),
        (5, ("Cloak", "Deadly Demise D3")),
    ]


def test_the_army_keeps_its_rules_once_and_units_their_points():
    vow, costs = rule("Vow", "Choose one:\n- Stand.\n- Run."), [{"name": "pts", "value": 90.0}]
    squad = wardens(row("Banner", costs=[{"name": "pts", "value": 15}])) | {"costs": costs}
    size = row("Battle Size", holds=[row("Incursion (1000 Point limit)")])
    detachment = row("Detachment", holds=[row("Night Watch", rules=[rule("Lanterns")])])
    listed = json.loads(as_json(size, detachment, squad | {"rules": [vow]}, chief(rules=[rule("Odd")])))
    listed["roster"]["forces"][0] |= {"catalogueName": "Realm - Wardens", "rules": [vow]}
    army = read_list(json.dumps(listed).encode())
    rules, (first, second) = army.rules, army.units
    assert (rules.faction, rules.detachments, rules.points_limit) == ("Wardens", ("Night Watch",), 1000)
    assert [(each.kind, each.text) for each in rules.abilities] == [
        ("detachment", "A rule."),
        ("army", vow["description"]),
    ]
    assert (first.points, first.abilities, first.printed) == (105, ("Vow",), ())
    assert (second.points, second.printed[0].kind) == (None, "datasheet")


@pytest.mark.parametrize("as_file", [as_json, as_xml])
def test_leaders_join_the_units_that_the_file_links_them_to(as_file):
    def linked(name, to):
        return chief(associations=[{"name": name, "to": to}])

    squads = (wardens() | {"id": "a"}, wardens(count=3) | {"id": "b"})
    leaders = (linked("Leading", "b"), linked("Supporting", "b"), linked("Leading", "z"), linked("Near", "a"))
    listing = read_listing(as_file(*leaders, *squads))
    army = with_leaders(listing.army, listing.joins)
    assert {unit.name: len(unit.models) for unit in army.units} == {
        "Chief 3": 1,
        "Chief 4": 1,
        "Wardens": 5,
        "Wardens 2": 5,
    }


def attacked(unit, slain):
    """Its living models as an attack finds them, once those of that name have fallen."""
    models = tuple(each.but(lost=each.wounds * (each.name == slain)) for each in unit.models)
    target = unit.but(models=models, side=1)
    return (
        declare(unit_of(wardens()), [target], melee=False, edition=10).declaration.barrages[0].changed.alive
    )


def test_a_grant_to_the_unit_ends_with_its_bearer():
    unit = unit_of(wardens(chief(gear("Totem", "Models in the bearer's unit have a 5+ invul save."))))
    assert {model.invuln for model in attacked(unit, "")} == {5}
    assert {model.invuln for model in attacked(unit, "Chief")} == {7}


def test_handlers_are_as_soft_as_their_herd_while_it_lives():
    text = (
        "Each time an attack targets this unit, if it contains one or more Warden models, until that attack "
        "is resolved, Chief models in this unit have a Toughness characteristic of 4."
    )
    tough = row("Chief", "model", profiles=[statline("Chief", T="6")])
    unit = unit_of(wardens(tough, profiles=[sheet("Herder", Description=text)]))
    assert {model.toughness for model in attacked(unit, "")} == {4}
    assert {model.toughness for model in attacked(unit, "Warden")} == {6}


def test_damage_reduction_is_read_from_a_roster():
    text = "Each time an attack is allocated to this model, "
    text += "subtract 1 from that attack’s Damage characteristic."
    unit = unit_of(wardens(chief(gear("Plate", text)), count=1))
    (effect,) = effects_of(unit.printed[0])
    assert (effect.defending, effect.changes[0].keyword.name) == (True, "-1 damage")
