"""Players' lists hold Games Workshop's text, so they are kept outside the project."""

import os
from collections import Counter
from pathlib import Path

import pytest

from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.input.lists import read_list
from bot.rules.w40k.input.options import AttackOptions

ROSTERS = Path(os.environ.get("UMPIRE_ROSTERS") or Path(__file__).parents[5] / "shared" / "rosters")
pytestmark = pytest.mark.skipif(not ROSTERS.is_dir(), reason="real lists are not shipped; set UMPIRE_ROSTERS")

# Counted from each file's selections. Two of the T'au vehicles have a row called `2x MV1 Gun Drone`.
MODELS = {
    "8e_guard.ros": [3, 20, 10, 7, 1, 3, 1, 1, 1, 1, 10, 10, 10, 3, 11, 6, 1, 1],
    "8e_not_zipped.rosz": [1, 10, 5, 10, 1, 5, 1, 1, 1],
    "8e_tau.rosz": [11, 10, 11, 1, 4, 1, 9, 14, 12, 1, 3, 3, 2, 1, 1, 6, 1, 3, 1, 2, 2, 6],
    "9e_bike_squad.rosz": [5],
    "9e_empty.rosz": [],
    "9e_wound_tracks.ros": [1, 1, 1, 1, 1, 1],
    "10e_necrons.rosz": [1, 1, 3, 1],
    "10e_nr_orks.json": [1, 10, 22, 6, 3, 3, 6, 3, 3, 1, 1],
    "10e_nr_space_wolves.json": [1, 1, 1, 10, 10, 6, 3, 3, 1],
    "10e_ultramarines.rosz": [3, 5, 1, 1, 5, 1, 3, 1, 1, 1],
}


@pytest.mark.parametrize("file", MODELS)
def test_every_model_is_read_and_every_weapon_can_be_rolled(file):
    army = read_list((ROSTERS / file).read_bytes())
    assert (army.edition, army.unread) == (int(file.partition("e")[0]), ())
    assert [len(unit.models) for unit in army.units] == MODELS[file]
    for unit in army.units:
        assert {name for model in unit.models for name in model.weapons} == {
            each.weapon for each in unit.profiles
        }
        for profile in unit.profiles:
            options = profile.model_dump(exclude={"weapon", "mode", "melee", "range"})
            assert AttackOptions(**options, toughness=4).weapon().strength == profile.strength


def test_a_mixed_unit_keeps_each_models_statline_and_weapons():
    units = {unit.name: unit for unit in read_list((ROSTERS / "10e_nr_orks.json").read_bytes()).units}
    assert Counter((model.toughness, model.weapons) for model in units["Gretchin"].models) == {
        (2, ("Close combat weapon", "Grot blasta")): 20,
        (5, ("Grot-smacka", "Slugga")): 2,
    }
    assert [(model.wounds, model.invuln) for model in units["Warbikers 2"].models] == [(4, 6), (3, 6), (3, 6)]


def test_gretchin_and_warbikers_declare_their_usual_weapons():
    units = {unit.name: unit for unit in read_list((ROSTERS / "10e_nr_orks.json").read_bytes()).units}

    def salvos(attacker, target, **said):
        (declared,) = declare(units[attacker], [units[target]], edition=10, **said).declaration.barrages
        return [(salvo.title, salvo.weapon.models) for salvo in declared.salvos]

    assert salvos("Gretchin", "Warbikers", melee=False) == [("Grot blasta", 20), ("Slugga", 2)]
    assert salvos("Warbikers", "Gretchin", melee=True) == [("Close combat weapon", 2), ("Power klaw", 1)]
    split = salvos("Warbikers", "Gretchin", melee=False, weapons="dakkaguns, 2 in half range")
    assert split == [("Twin dakkagun", 2), ("Twin dakkagun", 1)]


def test_runtherds_are_as_soft_as_their_gretchin_and_nobody_overcharges_by_default():
    orks, wolves = (
        read_list((ROSTERS / f"10e_nr_{name}.json").read_bytes()) for name in ("orks", "space_wolves")
    )
    units = {unit.name: unit for unit in (*orks.units, *wolves.units)}
    assert units["Gretchin"].doubts == ()
    declared = declare(units["Blood Claws"], [units["Gretchin"]], melee=False, edition=10).declaration
    assert {model.toughness for model in declared.barrages[0].changed.models} == {2}
    assert not any("supercharge" in salvo.title.lower() for salvo in declared.barrages[0].salvos)
