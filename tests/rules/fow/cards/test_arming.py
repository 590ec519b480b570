"""Which team of a catalogue gets which weapon, and what is asked when that is in doubt."""

import pytest

from bot.questions import Unclear
from bot.rules.fow.cards import Rating
from bot.rules.fow.forces import Trait
from bot.rules.fow.input.questions import Need
from bot.rules.fow.special_rules import Special
from tests.rules.fow.cards.test_catalogues import found, library_of
from tests.support.catalogues import catalogue, entry, profile, tank, weapon

GUN, LONG_GUN, MG = '24" 2 1 7 4+', '32" 2 1 12 3+', '16" 3 3 2 6'


def infantry(name, skill="3+"):
    return profile(
        name, "Infantry Unit", {"Motivation": "4+", "Skill": skill, "Is Hit On": "4+", "Save": "3+"}
    )


def rules(*names):
    return "".join(f'<infoLink type="rule" name="{name}"/>' for name in names)


def unit(line, *entries, shared="", **more):
    return found(line, library=library_of(("x.cat", catalogue(*entries, shared=shared))), **more)


def weapons(line, *entries, **more):
    return [each.name for each in unit(line, *entries, **more).teams[0].weapons]


def choices(line, *entries):
    with pytest.raises(Unclear) as asked:
        unit(line, *entries)
    return list(asked.value.questions[0].options.values())[:-1]


def test_two_main_guns_are_two_models_unless_the_player_picks_both():
    guns = weapon("Vole I (40mm)", GUN), weapon("Vole II (75mm)", LONG_GUN), weapon("Vole (MGs)", MG)
    troop = entry("Troop", tank("Vole"), *guns, choice=entry("3x Vole II (75mm)"))
    assert weapons("3 Vole II (75mm)", troop) == ["Vole II (75mm)", "Vole (MGs)"]
    assert len(set(choices("3 Vole", troop))) == 3


def test_a_chosen_gun_replaces_the_one_above_it():
    choice = entry("2x Vole (40mm)") + entry("2x Vole (75mm)", weapon("Vole (75mm)", LONG_GUN))
    troop = entry("Troop", tank("Vole"), weapon("Vole (40mm)", GUN), choice=choice)
    assert weapons("2 Vole (75mm)", troop) == ["Vole (75mm)"]


@pytest.mark.parametrize(
    "second",
    [
        weapon("Vole (20mm)", GUN, "Secondary Weapon"),
        weapon("Vole (40mm, firing canister)", MG),
        weapon("Vole (Flame-thrower)", '6" 4 4 2 AUTO'),
        weapon("Vole (40mm) [Indirect]", '48" ARTILLERY - 2 4+'),
    ],
)
def test_other_weapons_go_with_the_gun(second):
    assert len(weapons("1 Vole", entry("Troop", tank("Vole"), weapon("Vole (40mm)", GUN), second))) == 2


def test_info_groups_keep_their_own_weapons():
    def group(name, *profiles):
        held = tank("Stoat / Vole") + "".join(profiles)
        return f'<infoGroup name="{name}"><profiles>{held}</profiles></infoGroup>'

    groups = group("Vole", weapon("Vole (MG)", MG)) + group("Stoat", weapon("Stoat (40mm)", GUN))
    patrol = entry("Patrol").replace("<profiles>", f"<infoGroups>{groups}</infoGroups><profiles>")
    assert (weapons("1 Vole", patrol), weapons("1 Stoat", patrol)) == (["Vole (MG)"], ["Stoat (40mm)"])


def test_machine_guns_that_two_models_may_share_are_named():
    guns = weapon("Vole (late 75mm)", LONG_GUN), weapon("Vole (MGs)", MG)
    troop = entry("Troop", tank("Vole"), tank("Vole (late 75mm)"), *guns)
    assert unit("1 Vole (late 75mm)", troop).not_applied == ("Vole (MGs)",)


def test_an_upgrade_beside_the_team_is_named():
    parts = entry("Add a rifle", weapon("Big rifle", GUN)) + entry(
        "3x Vole", tank("Vole"), weapon("Vole (MG)", MG)
    )
    assert unit("3 Vole", entry("Patrol", parts=parts)).not_applied == ("Big rifle",)


def test_what_is_hidden_until_an_option_is_taken_is_not_applied():
    links = '<infoLink type="profile" hidden="true" targetId="WeaponRoof MG"/>'
    links += '<infoLink type="rule" hidden="true" name="Bazooka Skirts"/>'
    troop = entry("Troop", tank("Vole"), weapon("Vole (40mm)", GUN), links=links)
    read = unit("1 Vole", troop, shared=weapon("Roof MG", MG))
    assert (len(read.teams[0].weapons), read.teams[0].traits, read.not_applied) == (1, (), ("Roof MG",))


def test_a_link_may_rename_its_profile():
    rename = '<modifiers><modifier type="set" field="name" value="Stoat"/></modifiers>'
    troop = entry("Troop", links=f'<infoLink type="profile" targetId="Tank UnitVole">{rename}</infoLink>')
    assert unit("1 Stoat", troop, shared=tank("Vole")).teams[0].armour.front == 5


def test_one_word_in_common_does_not_arm_a_platoon():
    company = entry(
        "Company",
        infantry("Motor Rifle Company"),
        weapon("Drum MG team", MG),
        weapon("Long anti-tank rifle", GUN, "Heavy Weapon"),
        weapon("Sticky bomb", GUN, "Limited 1"),
    )
    assert choices("7 Motor Rifle Company", company) == ["Drum MG team", "Long anti-tank rifle"]
    assert weapons("7 Drum MG team", company) == ["Drum MG team", "Sticky bomb"]
    assert weapons("1 Long anti-tank rifle", company) == ["Long anti-tank rifle"]


@pytest.mark.parametrize("required", [True, False])
def test_rules_linked_beside_a_weapon_are_its_teams_alone(required):
    tube = entry(
        "1x Tube team", weapon("Tube", GUN), links=rules("Assault 5+", "Heavy Weapon"), required=required
    )
    platoon = entry("Platoon", infantry("Musket team"), weapon("Musket team", MG), parts=tube)
    musket, tube = unit("1 Musket team, 1 Tube", platoon).teams
    assert (musket.traits, musket.card.assault) == ((), None)
    assert (tube.traits, tube.card.assault) == ((Trait.HEAVY_WEAPON,), 5)


@pytest.mark.parametrize("notes", ["", "Heavy Weapon"])
def test_a_platoons_heavy_weapon_rule_is_not_given_to_its_riflemen(notes):
    muskets = infantry("Musket team"), weapon("Musket team", MG)
    tube = entry("1x Tube", weapon("Tube", GUN, notes))
    platoons = [entry("Platoon", *muskets, parts=tube, links=rules("Heavy Weapon"))]
    platoons += [
        entry("Platoon", parts=entry("5x Musket team", *muskets) + tube, links=rules("Heavy Weapon"))
    ]
    assert [unit("5 Musket team", each).teams[0].traits for each in platoons] == [(), ()]


def test_a_number_under_a_rules_name_alone_is_asked_for():
    platoon = entry("Platoon", infantry("Musket team", "Trained 4+\n\nWily 3+"))
    assert unit("1 Musket team", platoon).teams[0].card.unread == (Rating.ASSAULT, Rating.TACTICS)
    with pytest.raises(Unclear):
        unit("1 Musket team", platoon, needs=Need.SKILL)


def test_a_rule_in_a_cards_name_is_only_its_name():
    cars = (
        entry("A", tank("Vole Scout Car")),
        entry("B", tank("Vole HQ")),
        entry("C", tank("Vole HQ Hero", "3+")),
    )
    car, hero = unit("2 Vole Scout Car", *cars), unit("2 Vole HQ Hero", *cars)
    assert (car.teams[0].model, car.teams[0].traits, car.not_applied) == ("Vole Scout Car", (), ())
    assert (hero.teams[0].card.motivation, hero.special) == (3, (Special.HEADQUARTERS,))


def test_namesakes_in_one_unit_are_told_apart_by_their_ratings():
    troops = entry("Troop", tank("Vole", "3+")), entry("Troop", tank("Vole", "4+"))
    assert choices("1 Vole", *troops) == ["Vole · Motivation 3+", "Vole · Motivation 4+"]
