import json
from collections import Counter

import pytest

from bot.errors import Invalid
from bot.host.cli import main
from bot.present.language import language
from bot.rules.w40k.input.lists import read_list
from tests.support.w40k.lists import as_json, as_xml, gun, row, sheet, statline, wardens, zipped

NINTH = "Warhammer 40,000 9th Edition"


def unit_of(*rows, **options):
    (unit,) = read_list(as_xml(*rows, **options)).units
    return unit


def carried(unit):
    return Counter(weapon for model in unit.models for weapon in model.weapons)


def old_statline(name, **changes):
    values = {"WS": "3+", "BS": "4+", "S": "4", "T": "4", "W": "1", "A": "2", "Ld": "7", "Save": "4+"}
    return sheet(name, **values | changes)


def old_weapon(name, kind, strength="4", prose="-", number=1):
    reach = "Melee" if kind == "Melee" else '18"'
    profile = sheet(name, Range=reach, Type=kind, S=strength, AP="0", D="1", Abilities=prose)
    return row(name, number=number, profiles=[profile])


def test_every_format_gives_the_same_army():
    rows = (row("Battle Size"), wardens(), wardens(count=3))
    army = read_list(as_json(*rows))
    utf16 = as_xml(*rows).decode().encode("utf-16")
    assert army == read_list(as_xml(*rows)) == read_list(zipped(as_xml(*rows))) == read_list(utf16)
    assert [(unit.name, len(unit.models)) for unit in army.units] == [("Wardens", 5), ("Wardens 2", 3)]
    assert (army.edition, carried(army.units[0]), army.units[0].doubts) == (10, {"Arc rifle": 5}, ())


def test_weapons_listed_on_the_unit_go_to_the_unarmed_first():
    unit = unit_of(wardens(row("Gunner", "model", 2), row("Lance", number=2, profiles=[gun("Lance")])))
    assert [model.weapons for model in unit.models] == [("Arc rifle",)] * 5 + [("Lance",)] * 2


def test_firing_modes_are_one_weapon_and_a_pair_is_two():
    coil = row("Coil", profiles=[gun("➤ Coil - low"), gun("➤ Coil - high", S="8")])
    pair = row("2x Dart pod", profiles=[gun("Dart pod")])
    unit = unit_of(row("Strider", "model", profiles=[statline("Strider")], holds=[coil, pair]))
    assert carried(unit) == {"Coil": 1, "Dart pod": 2}
    assert [each.title for each in unit.profiles] == ["Coil (low)", "Coil (high)", "Dart pod"]


@pytest.mark.parametrize(
    ("name", "text", "rolls", "doubted"),
    [
        ("Invulnerable Save", "4+", (4, 7, 7), False),
        ("Invulnerable Save (5+)", "", (5, 7, 7), False),
        ("Ward", "Models in this unit have a 6+ invulnerable save.", (6, 7, 7), False),
        ("Invulnerable Save", "Models have a 5+ invulnerable save against ranged attacks.", (7, 7, 7), False),
        ("Hymn", "While it leads a unit, models have the Feel No Pain 5+ ability.", (7, 7, 7), True),
        ("Ward", "Once per battle, pray. This model has a 2+ invulnerable save.", (7, 7, 7), True),
        ("Ward", "It has a 5+ invulnerable save, increasing to 4+ against fire.", (5, 7, 7), True),
        ("Feel No Pain 5+", "", (7, 5, 7), False),
        ("Seal", "Models have the Feel No Pain 4+ ability against mortal wounds.", (7, 7, 4), False),
    ],
)
def test_only_defences_that_always_apply_are_given(name, text, rolls, doubted):
    unit = unit_of(wardens(profiles=[sheet(name, Description=text)]))
    assert {(model.invuln, model.fnp, model.fnp_against_mortals) for model in unit.models} == {rolls}
    assert bool(unit.doubts) == doubted


def test_a_shield_and_the_character_keyword_stay_with_their_model():
    shield = row("Shield", profiles=[sheet("Shield", Description="The bearer has a 4+ invulnerable save.")])
    chief = row("Chief", "model", profiles=[statline("Chief", W="5")], holds=[shield])
    unit = unit_of(wardens(chief, count=1) | {"categories": [{"name": "Character"}]})
    assert [(model.invuln, model.character) for model in unit.models] == [(7, False), (4, True)]


def test_11th_is_known_by_its_statline():
    profile = sheet("Seer", M='6"', T="3", Sv="5+", W="4", LD="6+", OC="1", InSv="4+")
    unit = unit_of(row("Seer", "model", profiles=[profile]), system="Warhammer 40,000")
    assert (unit.edition, unit.models[0].save, unit.models[0].invuln, unit.models[0].leadership) == (
        11,
        5,
        4,
        6,
    )


def test_w40_02_w40_03_w40_04_w40_06_older_weapons_depend_on_their_bearer():
    saw = "Each time the bearer fights, it makes 1 additional attack with this weapon."
    gear = [
        old_weapon("Maul", "Melee", "x2"),
        old_weapon("Saw", "Melee", "+1", saw),
        old_weapon("Carbine", "Rapid Fire 2"),
        old_weapon("Torch", "Heavy D3+6", prose="Blast. This weapon automatically hits its target."),
    ]
    chief = row("Raider Chief", profiles=[old_statline("Raider Chief", A="3")], holds=gear)
    raiders = row("Raider w/ knife", number=4)
    unit = unit_of(
        row("Raiders", "unit", profiles=[old_statline("Raider")], holds=[chief, raiders]), system=NINTH
    )
    assert {
        each.weapon: (each.attacks, each.skill, each.strength, each.abilities) for each in unit.profiles
    } == {
        "Maul": ("3", "3+", 8, ""),
        "Saw": ("4", "3+", 5, ""),
        "Carbine": ("2", "4+", 4, "Rapid Fire 2"),
        "Torch": ("D3+6", "N/A", 4, "Heavy, Blast"),
        "Close combat weapon [Raider Chief]": ("3", "3+", 4, ""),
        "Close combat weapon": ("2", "3+", 4, ""),
    }
    assert unit.doubts == ("1 × Raider Chief, 4 × Raider w/ knife?",)


@pytest.mark.parametrize(
    "profiles",
    [
        [
            old_statline("Hulk [2] (1-5 wounds)", W="N/A"),
            old_statline("Hulk [1] (6+ wounds)", W="9", BS="2+"),
        ],
        [
            old_statline("Hulk", W="9", BS="*"),
            sheet("Hulk 2", **{"Remaining W": "1-5", "BS": "5+"}),
            sheet("Hulk 1", **{"Remaining W": "6-9", "BS": "2+"}),
        ],
        [
            old_statline("Hulk", W="9", BS="*"),
            sheet("Hulk", **{"Remaining W": "-", "Characteristic 1": "BS"}),
            sheet("Hulk 1", **{"Remaining W": "6-9", "Characteristic 1": "2+"}),
        ],
    ],
)
def test_the_top_damage_bracket_is_used(profiles):
    unit = unit_of(
        row("Hulk", "model", profiles=profiles, holds=[old_weapon("Gun", "Heavy 1")]), system=NINTH
    )
    assert ([model.wounds for model in unit.models], unit.profiles[0].skill) == ([9], "2+")


def test_nothing_is_dropped_silently():
    odd = row("Odd gun", profiles=[gun("Odd gun", Keywords="Warping, Melta 99, Heavy")])
    ray = row("Ray", profiles=[gun("Ray", S="*")])
    army = read_list(as_json(wardens(odd, ray), row("Bunker", "unit")))
    assert army.units[0].doubts == ("Odd gun: Warping", "Odd gun: Melta 99", 'Ray: 24" 2 3+ * -1 1 -')
    assert army.units[0].profiles[1].abilities == "Warping, Special rule, Heavy"
    assert army.unread == ("Bunker",)


def nested(depth):
    return row("Box", holds=[nested(depth - 1)] if depth else [])


REFUSED = [
    (b"", "not an army list"),
    (b"\x89PNG\x00\x01", "not an army list"),
    (b"<catalogue/>", "not an army list"),
    (b'{"roster": {"forces": [3]}}', "not an army list"),
    (b"Vigil (990 points)\n\nWardens (90 Points)\n", "I know no unit in it"),
    (as_xml(wardens())[:-40], "cut short"),
    (as_json(wardens())[:-40], "cut short"),
    (zipped(as_xml(wardens()))[:-40], "cut short"),
    (b" " * 4_000_001, "too large"),
    (zipped(b" " * 8_000_001), "unzips to too much"),
    (b'<!DOCTYPE roster [<!ENTITY a "b">]><roster name="&a;"/>', "XML entities"),
    (b"<roster>" * 5000, "nested too deeply"),
    (b'{"roster":' * 100_000, "nested too deeply"),
    (as_json(nested(30)), "nested too deeply"),
    (as_json(wardens(count=101)), "more than 100 models"),
    (as_json(wardens(count=-1)), "must be from 0 to"),
    (as_json(*[wardens()] * 61), "61 units"),
    (as_json(system="Age of Sigmar"), "is for Age of Sigmar"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_file_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid) as refusal:
        read_list(content)
    assert cause in language().plain(refusal.value.cause)


def test_umpire_roster_prints_counts(tmp_path, capsys):
    path = tmp_path / "vigil.rosz"
    path.write_bytes(zipped(as_xml(wardens())))
    assert main(["roster", str(path)]) == 0
    assert capsys.readouterr().out == "Vigil (10e)\nWardens (5)\n  5 × Arc rifle\n"
    assert main(["roster", str(path), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    (unit,) = printed["units"]
    assert (printed["edition"], unit["name"], unit["models"]) == (10, "Wardens", 5)
    assert [(weapon["name"], weapon["count"]) for weapon in unit["weapons"]] == [("Arc rifle", 5)]


@pytest.mark.parametrize("heading", ["Sv.", "\uff33\uff36"])
def test_a_heading_is_known_however_it_is_typed(heading):
    unit = unit_of(row("Seer", "model", profiles=[sheet("Seer", T="3", W="4", **{heading: "5+"})]))
    assert unit.models[0].save == 5
