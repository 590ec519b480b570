"""Cards from BattleScribe catalogues."""

import json

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Invalid
from bot.play.library.folder import read_folder
from bot.questions import Unclear
from bot.rules.core import Context
from bot.rules.fow.army.catalogues import PROCEDURES, CardRequest
from bot.rules.fow.cards import Rating
from bot.rules.fow.editions import FOURTH
from bot.rules.fow.forces import Trait
from bot.rules.fow.input.catalogues.ratings import read_scores
from bot.rules.fow.input.catalogues.reader import CATALOGUES, read_catalogue
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.input.questions import Inquiry, Need
from bot.rules.fow.input.rosters.files import read_army
from bot.rules.fow.input.rosters.units import read_unit
from bot.rules.fow.special_rules import Note, Special
from bot.rules.library import Library, LibraryFile, Origin
from tests.support.catalogues import ZOO, catalogue
from tests.support.shared import SHARED

real = pytest.mark.skipif(not SHARED.is_dir(), reason="real catalogues are not shipped; set UMPIRE_SHARED")


def library_of(*files: tuple[str, bytes]) -> Library:
    listed = (
        LibraryFile(CATALOGUES.name, name, CATALOGUES.listing(read_catalogue(content)), Origin.HOST, name)
        for name, content in files
    )
    return Library(tuple(listed), dict(files).get)


LIBRARY = library_of(("zoo.cat", ZOO))


def found(line, answers=None, needs=Need.NOTHING, library=LIBRARY):
    (unit,) = read_unit(line, Inquiry(answers or {}, True, edition=FOURTH, library=library), needs)
    assert read_unit(write_unit([unit]), None, Need.NOTHING) == (unit,)
    return unit


@pytest.mark.parametrize(
    ("base", "text", "expected"),
    [
        ("motivation", "Confident 4+\n\nSP Gun\nCounter Attack 6", {"motivation": 4, "counterattack": 6}),
        (
            "motivation",
            "3+;Counterattach5+;\xa0Remount 2+ (LFTF)",
            {"motivation": 3, "counterattack": 5, "remount": 2},
        ),
        ("motivation", "5+ (4+) / Follow Me 3+ [2+]", {"motivation": 5, "follow_me": 3}),
        ("motivation", "5+/4+ Rally 4+/3+", {"motivation": 5, "rally": 4}),
        ("motivation", "4+ Kommisar 3+ Last Stand 3+", {"motivation": 4, "last_stand": 3}),
        ("motivation", "5+ Counterattack 6 Mounted Assault 4+", {"motivation": 5, "counterattack": 6}),
        ("motivation", "4+ Not One Last Stand\nLast Stand 3+", {"motivation": 4, "last_stand": 3}),
        ("motivation", "4+ Rally", {"motivation": 4, "rally": None}),
        ("motivation", "As Per Unit", {"motivation": None}),
        ("skill", "3+ / 4+ Assault / 2+ Tactics", {"skill": 3, "assault": 4, "tactics": 2}),
        ("skill", "Fearless 3+", {"skill": 3}),
        ("motivation", "4+ / 3+ Rally / Remount 2+", {"motivation": 4, "rally": 3, "remount": 2}),
        ("skill", "3+ Assault Gun 4+", {"skill": 3, "assault": None}),
        ("skill", "Green", {"skill": 5}),
        ("skill", "4+ Assualt 5+ (MA 4+)", {"skill": 4, "assault": 5}),
        ("skill", "4+ Assault 5+ -> 4+ -> 3+", {"skill": 4, "assault": 5}),
        ("skill", "4+ Mounted Assault 1 Pass. 4+ 2 Pass. 3+", {"skill": 4}),
        ("skill", "4+ Assault Tank\nAssaul 3+", {"skill": 4, "assault": 3}),
        ("skill", "4+ Assault Weapons", {"skill": 4}),
        ("save", "Infantry 3+ Defensive Fire 4+", {"save": 3}),
    ],
)
def test_a_rating_is_its_first_column(base, text, expected):
    assert read_scores(text, Rating(base))[0] == expected


@pytest.mark.parametrize("line", ["3 Badger", "3x badgers", "3 Badger tanks", "Badger x3"])
def test_a_name_brings_its_weapons_and_names_what_is_not_applied(line):
    unit = found(line)
    gun, machine_guns = unit.teams[2].weapons
    assert (gun.range, gun.rof, gun.moving_rof, gun.anti_tank, gun.firepower) == (24, 2, 1, 9, 3)
    assert (gun.notes, machine_guns.vehicle_mg) == ((Note.SMOKE, Note.FORWARD_FIRING), True)
    assert (unit.special, unit.source) == ((Special.STORMTROOPERS,), "Zoo")
    assert unit.not_applied == ("Noisy", "Roof MG")


@pytest.mark.parametrize("line", ["two Badgers and a Veteran Badger", "2x Badger 1x Veteran Badger"])
def test_further_teams_need_no_comma(line):
    assert [team.model for team in found(line).teams] == ["Badger", "Badger", "Veteran Badger"]


def test_what_is_typed_outranks_the_card_unless_it_is_the_cards_name():
    assert found("1 Badger, Rally 2+").teams[0].card.rally == 2
    veteran = found("1 Veteran Badger").teams[0].card
    assert (veteran.motivation, veteran.skill) == (3, 4)


def test_each_infantry_weapon_is_a_team_but_for_a_limited_one():
    rifle, tube = found("1 Musket rifle team, 1 Tube team").teams
    assert [(each.anti_tank, each.limited) for each in rifle.weapons] == [(2, None), (8, 1)]
    assert (rifle.card.assault, tube.card.assault, tube.traits) == (3, 5, (Trait.HEAVY_WEAPON,))


def test_which_card_and_an_unreadable_figure_are_asked_together():
    with pytest.raises(Unclear) as asked:
        found("2 Otter", needs=Need.ARMOUR)
    which, armour = asked.value.questions
    assert list(which.options.values())[:2] == [
        "Otter · Otter (short)",
        "Otter · Otter (long)",
    ]
    answers = {which.key: (next(iter(which.options)),), armour.key: ("5/3/1",)}
    assert found("2 Otter", answers, Need.ARMOUR).teams[1].armour.top == 1
    assert found("2 Otter (long)").teams[0].weapons[0].anti_tank == 12


@pytest.mark.parametrize(
    "text",
    [
        "Zoo Squadron (LB101)\nBadger Squadron HQ - 8 points\n - 2x Badger\n\nBadger Troop (LB102)\n"
        "3x Badger 1x Otter (long) (16)\nSupport\nRifle Platoon\n5x Musket rifle team\n1x Tube "
        "team\nTotal: 40 points",
        "**Zoo Squadron**\r\nBadger Squadron HQ: 2 Badgers\r\n• Badger Troop - 3 Badger, 1 Otter "
        "(long) [16 pts]\r\n"
        "Support:\r\nRifle Platoon (5 Musket rifle teams, 1 Tube team)",
    ],
)
@pytest.mark.parametrize("ending", ["\n", "\n\n"])
def test_a_pasted_force_has_its_formation_and_support(text, ending):
    army = read_army(text.replace("\n", ending), {}, can_ask=True, context=Context(library=LIBRARY))
    assert [(unit.name, len(unit.teams), unit.formation, unit.special[:1]) for (unit,) in army.units] == [
        ("Badger Squadron HQ", 2, "Zoo Squadron", (Special.HEADQUARTERS,)),
        ("Badger Troop", 4, "Zoo Squadron", (Special.STORMTROOPERS,)),
        ("Rifle Platoon", 6, "", (Special.SUPPORT,)),
    ]


@pytest.mark.parametrize("content", [ZOO[:900], catalogue(system="another game")])
def test_a_damaged_file_or_another_games_is_refused(content):
    with pytest.raises(Invalid):
        read_catalogue(content)


def test_other_formats_are_left_to_other_readers_and_encodings_do_not_matter():
    assert [read_catalogue(each) for each in (b"", b"PK\3\4", b"<roster name='x'/>")] == [None] * 3
    for encoding in ("utf-8-sig", "utf-16"):
        assert read_catalogue(ZOO.decode().replace("\n", "\r\n").encode(encoding)) == read_catalogue(ZOO)


def card(library, **request):
    return PROCEDURES[0].run_with_library(CardRequest(**request), ScriptedDice([]), library)


def test_a_script_is_given_null_for_what_cannot_be_read(tmp_path):
    (tmp_path / "my.cat").write_bytes(ZOO)
    (file,) = read_folder([CATALOGUES], tmp_path)[0].files
    otter = card(Library((file,), lambda digest: ZOO), catalogue="my.cat", name="Otter")
    assert (otter["motivation"], otter["rally"], otter["armour"]) == (4, None, None)


@real
def test_real_catalogues_give_the_labelled_cards_and_every_card_reads_back():
    library = library_of(*((path.name, path.read_bytes()) for path in (SHARED / "library" / "fow").iterdir()))
    for case in map(json.loads, (SHARED / "cases" / "fow-cards.jsonl").read_text().splitlines()):
        assert card(library, **case["input"]).items() >= case["expect"].items()
    for file in library.files:
        for each in library.load(CATALOGUES, file).cards:
            assert write_unit([found(each.line)]) == each.line
