import codecs
import json
from collections import Counter

import pytest

from bot.errors import Invalid
from bot.rules.w40k.army.by_name import army_by_name
from bot.rules.w40k.datasheets.sources import sources_of
from bot.rules.w40k.input.catalogue.datacards import DATACARDS, read_faction
from bot.rules.w40k.input.catalogue.finding import catalogue
from bot.rules.w40k.input.catalogue.mustering import default_unit, enhanced, equipped, may_lead, muster
from bot.rules.w40k.matchup import UNWORDED, Matchup, run_matchup
from tests.support.w40k.datacards import DIVERS, card, faction_file, library_of, stats

LIBRARY = library_of(faction_file())


def sheet(given):
    return read_faction(faction_file(given)).datasheets[0]


def needs(library=LIBRARY, **asked):
    return run_matchup(Matchup(**asked), None, library)


@pytest.mark.parametrize("edition", [10, 11])
def test_a_faction_file_of_either_edition(edition):
    faction = read_faction(faction_file(edition=edition))
    divers, pilot, crawler = faction.datasheets
    unit = default_unit(divers, 7)
    assert Counter((m.name, m.wounds, m.fnp, m.weapons, m.wargear) for m in unit.models) == {
        ("Dive Master", 2, 6, ("Gaff", "Gaff"), ("Lamp",)): 1,
        ("Divers", 1, 6, ("Harpoon", "Gaff"), ()): 6,
    }
    assert (unit.edition, unit.points, unit.source, unit.doubts) == (
        edition,
        120,
        "Game Datacards 2026-01-02",
        (),
    )
    assert unit.keywords == ("Infantry", "Tide Clans")
    assert unit.abilities == ("Stealth", "Feel No Pain 6+", "High Tide", "Cold Blood", "Lamp")
    assert unit.printed[3].text == "Sing a **shanty**."
    assert [each.title for each in divers.profiles][1:3] == ["Depth gun (Wide)", "Depth gun (Narrow)"]
    assert [(m.character, m.invuln) for m in muster(pilot).models] == [(True, 4), (False, 7), (False, 7)]
    assert pilot.leads == ("DIVERS", "Rowers")
    assert (may_lead(pilot, divers), may_lead(pilot, crawler)) == (True, False)
    assert (muster(crawler).capacity, muster(crawler).doubts) == (11, ("Eel",))


def test_army_rules_detachments_and_enhancements():
    known = catalogue(LIBRARY)
    rules = known.army_rules("Tide Clans", ["reef", "Lagoon"])
    assert [(each.name, each.kind, each.text) for each in rules.abilities] == [
        ("High Tide", "army", "Flow.\n\nThen ebb."),
        ("Coral", "detachment", "Flow.\n\nThen ebb."),
        ("Lagoon", "detachment", ""),
    ]
    assert [(each.name, each.cost, each.turn) for each in rules.stratagems] == [("Dive", 2, "enemy")]
    unit = enhanced(muster(*known.called("Pilot")), known.enhancement("pearl", "Tide Clans"))
    assert [model.wargear for model in unit.models] == [("Pearl (Upgrade)",), (), ()]


def test_a_unit_has_only_what_its_models_carry():
    divers = sheet(DIVERS)
    unit = muster(divers, [equipped(divers, divers.models[1], ["depth guns", "net"])])
    assert {each.weapon for each in unit.profiles} == {"Depth gun"}
    assert [each.name for each in unit.printed if each.kind == "wargear"] == ["Net"]


@pytest.mark.parametrize(
    ("composition", "loadout", "size", "armed", "doubts"),
    [
        (
            ["1 Mate and 4 Rowers", "OR", "2 Mates and 8 Rowers"],
            "Every Mate is equipped with: harpoon. Every other model is equipped with: nothing.",
            10,
            2,
            (),
        ),
        (
            ["4 Rowers"],
            "1 Rower is equipped with: harpoon.\n3 Rowers are equipped with: nothing",
            None,
            1,
            (),
        ),
        (
            ["At most 3."],
            "■ 1 Mate\n■ 2 Rowers\nEvery Mate and Rower is equipped with: rusty harpoon.",
            None,
            3,
            (),
        ),
        (["2 Rowers"], "Every Rower is equipped with: oar.", None, 0, ("oar?",)),
        (["2 Rowers"], "", None, 0, ("Rowers: default loadout?",)),
    ],
)
def test_default_loadouts(composition, loadout, size, armed, doubts):
    unit = default_unit(sheet(card("Rowers", composition=composition, loadout=loadout)), size)
    assert (sum(model.weapons == ("Harpoon",) for model in unit.models), unit.doubts) == (armed, doubts)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"\r\n{text}\r\n".encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    assert read_faction(saved(faction_file().decode())) == read_faction(faction_file())


@pytest.mark.parametrize(
    "other", [b"", b"PK\x03\x04\xff", b"[1]", b'{"roster": {}}', b'{"source": "40k-10e"}']
)
def test_another_kind_of_file_is_left_to_other_readers(other):
    assert read_faction(other) is None


@pytest.mark.parametrize("damaged", [faction_file()[:900], faction_file(card("Eel", stats=3), edition=10)])
def test_a_damaged_file_is_refused(damaged):
    with pytest.raises(Invalid):
        read_faction(damaged)


def test_the_library_outranks_built_in_figures_but_not_the_edition_asked_for():
    old = card("Boyz", factions=["Orks"], stats=[stats("Boy", 9, 4, 1)])
    known = catalogue(library_of(faction_file(old, edition=10, name="Orks")))
    found = [known.called("Boyz", edition=edition) for edition in (None, 10, 11)]
    assert [each.models[-1].toughness for (each,) in found] == [9, 9, 5]


@pytest.mark.parametrize(("weapon", "save"), [("Harpoon", 5), ("Gaff", 7)])
def test_an_invulnerable_save_against_shooting_is_ignored_in_melee(weapon, save):
    """W40-E31."""
    assert needs(attacker="Divers", weapon=weapon, target="Crawler")["save"] == save


@pytest.mark.parametrize(("left", "hit"), [(5, 3), (4, 4)])
def test_the_damaged_bracket(left, hit):
    """W40-E29."""
    result = needs(attacker="Crawler", weapon="Claw", target="Divers", attacker_wounds_left=left)
    assert (result["hit"], result["fnp"], "Damaged" in result["applied"]) == (hit, 6, hit == 4)


def test_a_matchup_finds_an_optional_weapon_or_the_leaders():
    assert needs(attacker="Divers", weapon="Depth gun", mode="Wide", target="Pilot")["wound"] == 2
    assert needs(attacker="Crawler", leader="Divers", weapon="Gaff", target="Divers")["wound"] == 4


@pytest.mark.parametrize(
    "wrong", [{"weapon": "Lascannon"}, {"target": "Div"}, {"mode": "Melee"}, {"attacker_wounds_left": 3}]
)
def test_a_matchup_that_names_nothing_is_refused(wrong):
    with pytest.raises(Invalid):
        needs(**{"attacker": "Divers", "weapon": "Harpoon", "target": "Pilot"} | wrong)


def test_a_title_has_no_control_characters_and_no_english():
    given = json.loads(faction_file()) | {"name": "Tide\x07\u202e \x1b\nClans"}
    assert DATACARDS.listing(read_faction(json.dumps(given).encode())).title == "Tide Clans (11e)"


def test_a_matchup_from_the_library_does_not_ask_for_the_library():
    left_out = needs(attacker="Divers", weapon="Harpoon", target="Divers")["not_applied"]
    assert UNWORDED.format("Divers") not in left_out


def test_a_leader_from_another_source_is_credited():
    led = army_by_name(LIBRARY, "Divers + Warboss", None, {}).units
    assert [each.source.split()[0] for each in sources_of(led)] == ["Game", "40kdc-data"]
