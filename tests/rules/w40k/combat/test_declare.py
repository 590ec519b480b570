import pytest

from bot.errors import Illegal, Invalid
from bot.questions import Unclear
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.datasheets.units import Model, NamedEffect, Profile, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.changes import read_changes
from bot.rules.w40k.sequence.planning import plan_attack


def profile(weapon, abilities="", **fields):
    return Profile(
        **{"attacks": "1", "skill": "3+", "strength": 4} | fields, weapon=weapon, abilities=abilities
    )


def model(*weapons):
    return Model(name="Trooper", toughness=4, save=3, wounds=2, weapons=weapons)


SQUAD = Unit(
    name="Squad",
    models=(
        *[model("Bolt rifle", "Bolt pistol", "Knife")] * 4,
        model("Plasma gun", "Krak rocket", "Knife", "Fist", "Tail"),
        model("Bolt pistol", "Knife"),
    ),
    profiles=(
        profile("Bolt pistol", "Pistol"),
        profile("Bolt rifle", "Rapid Fire 1", ap=-1),
        profile("Plasma gun", mode="standard", strength=7),
        profile("Plasma gun", "Hazardous", mode="supercharge", strength=8),
        profile("Krak rocket", "One Shot, Anti-Vehicle 3+", damage="D6"),
        profile("Knife", melee=True),
        profile("Fist", melee=True, strength=8),
        profile("Tail", "Extra Attacks", melee=True),
    ),
    abilities=("Oath",),
)
MOB = Unit(name="Mob", models=(model(),) * 3, keywords=("Infantry",), side=1)
TRUCK = MOB.but(name="War Truck", keywords=("Vehicle",))
USUAL = {"Bolt pistol": 1, "Bolt rifle": 4, "Plasma gun (standard)": 1, "Krak rocket": 1}


def declared(unit=SQUAD, targets=(MOB, TRUCK), *, melee=False, edition=10, **said):
    return declare(unit, targets, melee=melee, edition=edition, **said).declaration


def counts(declaration, place=0):
    return {salvo.title: salvo.weapon.models for salvo in declaration.barrages[place].salvos}


def salvo(declaration, title):
    return next(each for each in declaration.barrages[0].salvos if each.title == title)


def test_by_default_no_model_fires_a_pistol_beside_a_gun():
    assert counts(declared()) == USUAL
    assert counts(declared(SQUAD.but(keywords=("Vehicle",)))) == USUAL | {"Bolt pistol": 5}


def test_a_model_that_is_told_to_fire_its_pistol_fires_no_gun():
    assert counts(declared(weapons="3 pistols")) == USUAL | {"Bolt pistol": 3, "Bolt rifle": 2}
    with pytest.raises(Illegal):
        declared(weapons="5 pistols; 4 rifles")


def test_a_one_shot_is_fired_once():
    assert "Krak rocket" not in counts(declared(declared().attacker))
    assert "Krak rocket" not in counts(declared(declared(weapons="1 krak").attacker))


def test_in_melee_a_model_uses_one_weapon_and_its_extra_attacks():
    assert counts(declared(melee=True)) == {"Knife": 5, "Fist": 1, "Tail": 1}
    assert counts(declared(melee=True, weapons="no fist")) == {"Knife": 6, "Tail": 1}


def test_orders_give_count_range_mode_and_target():
    declaration = declared(weapons="3 bolt rifle, 2 in half range; plasma super at truck; no krak")
    rifles = [each for each in declaration.barrages[0].salvos if each.title == "Bolt rifle"]
    assert [(each.weapon.models, len(each.circumstances.situation)) for each in rifles] == [(2, 1), (1, 0)]
    assert "Krak rocket" not in counts(declaration)
    assert counts(declaration, 1) == {"Plasma gun (supercharge)": 1}


def test_a_flood_of_orders_is_refused():
    with pytest.raises(Invalid):
        declared(weapons="no krak;" * 101)


def test_a_remembered_target_that_has_gone_is_not_taken_for_its_namesake():
    shooter = declared(weapons="2 rifle at truck").attacker
    again = declared(shooter, (MOB, TRUCK))
    assert [each.target.name for each in again.barrages] == ["Mob", "War Truck"]
    for name in ("War Truck 2", "War Trucks"):
        later = declared(shooter, (MOB, TRUCK.but(name=name)))
        assert [each.target.name for each in later.barrages] == ["Mob"]


@pytest.mark.parametrize("said", ["no gun", "no Flame gun", "1 Flame gun at truck"])
def test_a_remembered_weapon_that_has_gone_is_not_taken_for_another(said):
    guns = (profile("Flame gun"), profile("Flame gun array"))
    pair = Unit(
        name="Pair", models=(model("Flame gun"), model("Knife", "Rifle")), profiles=(*guns, profile("Rifle"))
    )
    shooter = declared(pair, weapons=said).attacker.but(models=(model("Flame gun array", "Rifle"),))
    later = declared(shooter)
    assert (len(later.barrages), sum(counts(later).values())) == (1, 2)


def test_orders_are_remembered_and_capped_to_the_survivors():
    unit = declared(weapons="only 4 rifles; plasma super at truck").attacker
    unit = unit.but(models=(*(each.but(lost=2) for each in unit.models[:2]), *unit.models[2:]))
    assert counts(declared(unit, [MOB])) == {"Bolt rifle": 2, "Plasma gun (supercharge)": 1}
    assert counts(declared(unit, weapons="all")) == USUAL | {"Bolt rifle": 2}


def test_w40_21_w40_22_only_matching_attacks_share_a_salvo():
    unit = Unit(name="Pair", models=(model("A"), model("B")), profiles=(profile("A"), profile("B")))
    assert counts(declared(unit)) == {"A + B": 2}
    assert counts(declared(unit, changes="b: S+1")) == {"A": 1, "B": 1}


@pytest.mark.parametrize(("target", "kept"), [(MOB, False), (TRUCK, True), (MOB.but(keywords=()), True)])
def test_anti_needs_its_keyword(target, kept):
    abilities = salvo(declared(targets=[target]), "Krak rocket").weapon.abilities
    assert ("Anti-Vehicle 3+" in [each.name for each in abilities]) == kept


def test_typed_changes_reach_the_weapon_the_rolls_and_the_target():
    changes = "S+1 Sx2 AP-1 better, A+1 D+1 BS2+ lethal hits +1 to hit reroll 1s to wound; T+1 Sv2+ 5++ FNP6+"
    declaration = declared(changes=changes)
    rocket, aimed = salvo(declaration, "Krak rocket"), declaration.barrages[0]
    weapon, rolls, hit = rocket.weapon, rocket.circumstances, aimed.changed.models[0]
    assert (weapon.strength, weapon.ap, weapon.skill) == (9, -1, 2)
    assert (str(weapon.attacks), str(weapon.damage), weapon.abilities[-1].name) == (
        "2",
        "D6+1",
        "Lethal Hits",
    )
    assert (rolls.hit_mod, rolls.reroll_wounds) == (1, "ones")
    assert (hit.toughness, hit.save, hit.invuln, hit.fnp) == (5, 2, 5, 6)
    assert aimed.target == MOB


def test_an_effect_counts_only_in_its_bearers_role():
    def bearing(unit, **effects):
        return unit.but(effects=[NamedEffect(name=n, changes=c, lasts="turn") for n, c in effects.items()])

    attacker = bearing(SQUAD, Aim="+1 to wound, -1 to be hit", Rage="melee: S+1")
    declaration = declared(attacker, [bearing(MOB, Smoke="-1 to be hit, cover, +1 to wound")])
    rolls = salvo(declaration, "Bolt rifle").circumstances
    assert (rolls.hit_mod, rolls.wound_mod, rolls.situation[0].name) == (-1, 1, "cover")
    assert (declaration.applied, declaration.not_applied) == (("Aim", "Smoke"), ("Oath",))


@pytest.mark.parametrize(
    ("edition", "changes", "attacks"), [(10, "A+1", 1), (10, "tail: A+1", 2), (11, "A+1", 2)]
)
def test_extra_attacks_are_fixed_until_11th_unless_named(edition, changes, attacks):
    assert (
        salvo(declared(melee=True, edition=edition, changes=changes), "Tail").weapon.attacks.plus == attacks
    )


@pytest.mark.parametrize("text", ["AP-1", "-1 AP", "D3", "lethel hits"])
def test_a_doubtful_change_is_asked_about(text):
    with pytest.raises(Unclear):
        read_changes(text)


@pytest.mark.parametrize(
    "said",
    [{"weapons": "lascannon"}, {"weapons": "bolt"}, {"weapons": "rifle at nobody"}, {"changes": "axe: S+1"}],
)
def test_what_names_nothing_or_several_things_is_refused(said):
    with pytest.raises((Invalid, Unclear)):
        declared(**said)


@pytest.mark.parametrize(("keyword", "need"), [("Infantry", 4), ("Vehicle", 3)])
def test_in_9th_only_infantry_mind_moving_with_a_heavy_weapon(keyword, need):
    unit = Unit(name="Gun", models=(model("A"),), profiles=(profile("A", "Heavy"),), keywords=(keyword,))
    shot = salvo(declared(unit, edition=9, situation="moved"), "A")
    assert plan_attack(shot.weapon, model().as_target(1), shot.circumstances, EDITIONS[9]).hit.need == need


def test_cover_does_not_help_in_melee():
    blow = salvo(declared(melee=True, changes="Sv4+, cover"), "Knife")
    target = model().but(save=4).as_target(1)
    assert plan_attack(blow.weapon, target, blow.circumstances, EDITIONS[10]).save.need == 4
