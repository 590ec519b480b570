"""The built-in datasheets, and real faction files where there are any."""

import json
import subprocess
import sys
from collections import Counter

import pytest

from bot.errors import Invalid
from bot.questions import Unclear
from bot.rules.library import NO_LIBRARY
from bot.rules.w40k.army.by_name import army_by_name, in_full
from bot.rules.w40k.combat.weapon_choice import weapon_of
from bot.rules.w40k.input.catalogue import built_in
from bot.rules.w40k.input.catalogue.finding import catalogue
from bot.rules.w40k.input.catalogue.mustering import muster
from bot.rules.w40k.input.catalogue.spelling import key
from bot.rules.w40k.matchup import UNWORDED, Matchup, run_matchup
from tests.support.shared import SHARED
from tests.support.w40k.datacards import library_of

needs_real_files = pytest.mark.skipif(not (SHARED / "library/w40k").is_dir(), reason="no real faction files")


@pytest.fixture(scope="module")
def library():
    return library_of(*(path.read_bytes() for path in sorted(SHARED.glob("library/w40k/11th/*.json"))))


def named(typed, faction=""):
    return army_by_name(NO_LIBRARY, typed, None, {}, faction)


def needs(attacker, weapon, target, **more):
    return run_matchup(Matchup(attacker=attacker, weapon=weapon, target=target, **more), None, NO_LIBRARY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("boyz", "Orks/10 Boyz"),
        ("20 Boyz", "Orks/20 Boyz"),
        ("Boyz ×20 led by warboss", "Orks/20 Boyz + Warboss"),
        ("Boyz (3) geführt von Warboss + Painboy", "Orks/3 Boyz + Warboss + Painboy"),
        ("Intercessors", "Space Marines/5 Intercessor Squad"),
        ("Blood Angels/10x Intercessor Squad", "Space Marines/10 Intercessor Squad"),
        ("hellblaster", "Space Marines/5 Hellblaster Squad"),
        ("Assault Terminators", "Space Marines/5 Terminator Assault Squad"),
        ("Ctan nightbringer", "Necrons/1 C’tan Shard of the Nightbringer"),
        ("Ork Boyz", "Orks/10 Boyz"),
        ("Tau pathfinders", "T’au Empire/10 Pathfinder Team"),
        ("space marine rhino", "Space Marines/1 Rhino"),
        ("CSM/Chaos Terminators", "Chaos Space Marines/5 Chaos Terminator Squad"),
        ("death guard/Chaos Rhino", "Death Guard/1 Chaos Rhino"),
    ],
)
def test_a_unit_by_name(typed, meant):
    assert in_full(named(typed)) == meant
    assert named(meant) == named(typed)


def test_a_name_that_factions_share_is_asked_about_unless_the_army_settles_it():
    with pytest.raises(Unclear) as asked:
        named("Chaos Rhino")
    assert "World Eaters/Chaos Rhino" in asked.value.questions[0].options
    assert named("Chaos Rhino", "World Eaters").name == "World Eaters"


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("Guardians", "Aeldari/Guardian Defenders"),
        ("Sisters of Battle", "Adepta Sororitas/Battle Sisters Squad"),
        ("Chaos Terminators", "Chaos Space Marines/Chaos Terminator Squad"),
    ],
)
def test_a_name_as_players_say_it_is_not_taken_for_the_one_spelt_likest(typed, offered):
    with pytest.raises(Unclear) as asked:
        named(typed)
    assert offered in asked.value.questions[0].options


def test_every_datasheet_is_found_by_its_full_name():
    known = catalogue()
    for each in known.entries():
        assert known.entries_of(each.faction, each.name, None)[1] == [each], each.full_name


def test_a_matchup_takes_part_of_a_name_only_if_one_datasheet_has_it():
    assert needs("Hammerhead", "Railgun", "Ghostkeel")["wound"] == 2
    with pytest.raises(Invalid):
        needs("Hammerhead", "Railgun", "Leman Russ")


def test_a_matchup_with_built_in_figures_never_looks_complete():
    left_out = needs("Immortals", "Gauss blaster", "Boyz", target_leader="Painboy")["not_applied"]
    assert left_out[-3:] == [UNWORDED.format(each) for each in ("Immortals", "Boyz", "Painboy")]


def test_a_mode_does_not_repeat_its_weapon():
    profiles = [each for sheet in catalogue().datasheets() for each in sheet.profiles]
    assert "Plasma Incinerator (Supercharge)" in {each.title for each in profiles}
    assert [each.title for each in profiles if key(each.mode).startswith(key(each.weapon))] == []


def test_what_is_no_datasheet():
    assert [named(each) for each in ("Qwxzzy", "Necrons/Boyz", "", "+")] == [None] * 4
    for typed in ("Boyz + Qwxzzy", "0 Boyz", "500 Boyz"):
        with pytest.raises(Invalid):
            named(typed)


def test_the_packages_mistakes_are_not_repeated():
    assert needs("Immortals", "Gauss blaster", "Lictor")["hit"] == 4
    assert needs("Lychguard", "Warscythe", "Lictor")["hit"] == 3
    assert needs("Lychguard", "Warscythe", "Armiger Warglaive")["save"] == 6
    assert needs("Lychguard", "Warscythe", "Wyches")["save"] == 4
    assert needs("Farseer", "Eldritch Storm", "Prosecutors")["fnp"] == 3
    assert needs("Immortals", "Gauss blaster", "Prosecutors")["fnp"] == 7


def test_what_the_package_cannot_be_trusted_with_is_named():
    hurt = needs("Doomsday Ark", "Doomsday cannon", "Chimera", attacker_wounds_left=1)
    assert (hurt["hit"], "Damaged" in hurt["not_applied"]) == (3, True)
    led = needs("Immortals", "Gauss blaster", "Celestian Sacresants", target_leader="Palatine")
    assert (led["wound"], "Sworn Protectors" in led["not_applied"]) == (3, True)


def test_the_index_is_built_once_and_survives_a_spoilt_or_unwritable_cache(tmp_path, monkeypatch):
    few, builds = built_in.built_in()[:1], []
    monkeypatch.setattr(built_in, "_made", lambda: builds.append(1) or built_in.INDEX.dump_json(few))
    assert [built_in.read_index(tmp_path), built_in.read_index(tmp_path), len(builds)] == [few, few, 1]
    (kept,) = tmp_path.iterdir()
    kept.write_text("[{")
    assert built_in.read_index(tmp_path) == built_in.read_index(kept / "no folder") == few


def test_the_package_is_never_imported():
    script = f"import sys, {built_in.__name__} as each; each.built_in(); print('wh40kdc' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def assert_playable(sheets):
    for sheet in sheets:
        unit = muster(sheet)
        assert unit.models, sheet.name
        assert unit.profiles or unit.doubts or not sheet.profiles or sheet.is_fringe, sheet.name
        assert {each for model in unit.models for each in model.weapons} == {
            each.weapon for each in unit.profiles
        }
        assert all(weapon_of(profile).strength for profile in sheet.profiles), sheet.name


def test_every_built_in_datasheet_makes_a_unit():
    assert_playable(catalogue().datasheets())


@needs_real_files
def test_every_real_datasheet_makes_a_unit(library):
    older = library_of(*(path.read_bytes() for path in SHARED.glob("library/w40k/10th/*.json")))
    assert_playable([*catalogue(library).datasheets(), *catalogue(older).datasheets()])


@needs_real_files
def test_the_two_sources_agree_on_default_loadouts(library):
    def loadouts(known, source):
        return {
            (sheet.faction, key(sheet.name)): Counter(
                key(each) for model in muster(sheet).models for each in model.weapons
            )
            for sheet in known.datasheets()
            # These have had a codex between the dates of the two.
            if not {"Orks", "Space Marines"} & {*known.family(sheet.faction)}
            and sheet.source.startswith(source)
        }

    filed, built = loadouts(catalogue(library), "Game Datacards"), loadouts(catalogue(), built_in.SOURCE)
    agreed = [filed[name] == built[name] for name in filed.keys() & built.keys()]
    assert sum(agreed) > 0.96 * len(agreed) > 450


@needs_real_files
def test_real_matchups(library):
    for case in map(json.loads, (SHARED / "cases/w40k-matchups.jsonl").read_text().splitlines()):
        result = run_matchup(Matchup(**case["input"]), None, library)
        assert {name: result[name] for name in case["expect"]} == case["expect"], case["about"]
