import json
import re
from collections import Counter

import pytest

from bot.errors import Invalid
from bot.rules.w40k.army.imported import with_leaders
from bot.rules.w40k.input.lists import read_listing
from bot.rules.w40k.input.lists.summary import summary
from tests.support.shared import SHARED
from tests.support.w40k.text_lists import APP, IRONBUILT, LISTFORGE, MARKDOWN, SPARSE, WTC

REAL = SHARED / "lists"
SIZES = [("Warboss", 1), ("Boyz", 10), ("Trukk", 1), ("Gretchin", 20)]
STYLES = {
    "app": APP,
    "sparse": SPARSE,
    "wtc": WTC,
    "listforge": LISTFORGE,
    "ironbuilt": IRONBUILT,
    "markdown": MARKDOWN,
}
DRESS = {
    "clean": str,
    "no indents": lambda text: re.sub("(?m)^ +", "", text),
    "stars": lambda text: re.sub("[•◦]", "*", text),
    "dashes and no indents": lambda text: re.sub("(?m)^ *[•◦]", "-", text),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n").replace(" ", "\u00a0"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "no gaps": lambda text: text.replace("\n\n", "\n"),
    "chat": lambda text: f"<@1> my list:\n<https://example.com/a>\n```\n{text}```\n\nAny good?",
}


def read(text, **answers):
    return read_listing(text.encode(), **answers)


def sizes(listing):
    return [(row.name, row.models) for row in listing.rows]


def carried(unit):
    return Counter((model.name, *sorted(each.lower() for each in model.weapons)) for model in unit.models)


@pytest.mark.parametrize("dress", DRESS)
@pytest.mark.parametrize("style", STYLES)
def test_every_style_gives_the_same_army(style, dress):
    listing = read(DRESS[dress](STYLES[style]))
    army = listing.army
    assert sizes(listing) == SIZES
    assert carried(army.units[1]) == {
        ("Nob", "kombi-rokkit", "power klaw"): 1,
        ("Boy", "choppa", "slugga"): 9,
    }
    assert (army.rules.faction, army.rules.detachments) == ("Orks", ("Green Tide",))
    assert army.name == ("Orks" if style == "wtc" else "Green Morning")
    assert listing.joins == (() if style == "markdown" else (("Warboss", "Boyz"),))
    assert not any(unit.doubts for unit in army.units)
    assert (listing.questions, army.checks.points, army.checks.skipped) == ((), None, ())


def test_a_leader_arrives_attached_with_his_enhancement():
    listing = read(APP)
    boyz, *others = with_leaders(listing.army, listing.joins).units
    assert (len(boyz.models), boyz.points, len(others)) == (11, 190, 2)
    assert [model.leader for model in boyz.models if "Lucky Hat" in model.wargear] == ["Warboss"]
    assert [each.name for each in boyz.printed if each.kind == "enhancement"] == ["Lucky Hat"]
    assert listing.army.rules.points_limit == 1000


def test_a_leader_does_not_guess_between_namesakes():
    second = "10x Boyz (90 pts)\n"
    assert read(WTC.replace("10x Boyz", second + "10x Boyz")).joins == (("Warboss", "Boyz 2"),)
    assert read(WTC.replace("Attached to Warboss", "") + second).joins == ()


def test_totals_are_shared_so_that_each_model_has_one_gun():
    squad = read(
        "Tactical Squad (140 points)\n• 10x Tactical Marine\n◦ 8x Boltgun\n◦ 1x Meltagun\n◦ 1x Lascannon"
    ).army.units[0]
    assert sorted(len(model.weapons) for model in squad.models) == [1] * 10


@pytest.mark.parametrize(
    ("old", "new", "doubt"),
    [
        ("10x Boyz", "11x Boyz", "11 × Boyz?"),
        ("20x Gretchin (85", "20x Gretchin (45", "20 × Gretchin?"),
        ("1x Trukk", "3x Trukk", "3 × Trukk?"),
        (
            "20x Gretchin (85 pts): 20 with Grot blasta, Scavenged shivs",
            "Gretchin (85 pts)",
            "20 × Gretchin?",
        ),
    ],
)
def test_a_size_that_does_not_fit_is_doubted(old, new, doubt):
    assert doubt in [each for unit in read(WTC.replace(old, new)).army.units for each in unit.doubts]


def test_a_list_that_is_cut_short_or_has_a_stray_line_says_so():
    assert read(APP.partition("Gretchin (")[0]).army.checks.points == (335, 250)
    assert read(APP.replace("Trukk (60", "And a Stompa\n\nTrukk (60")).army.checks.skipped == (
        "And a Stompa",
    )
    assert "Trukk (60 Points)" in read(APP + APP).army.checks.skipped


def test_a_list_of_10th_edition_says_that_its_figures_are_not():
    assert read(MARKDOWN).army.checks.editions == (10, 11)
    assert read(APP).army.checks.editions is None


def test_what_is_not_found_is_listed_doubted_and_asked_about():
    text = APP.replace("Gretchin (", "Gretchlings (").replace("Power klaw", "Power claw")
    listing = read(text)
    last = summary(listing)["units"][-1]
    assert (last["name"], last["models"], bool(last["doubts"])) == ("Gretchlings", 20, True)
    assert listing.army.units[1].doubts == ("Power claw?",)
    assert [each.label for each in listing.questions] == ["Gretchlings", "Power claw"]
    answered = read(text, answers={each.key: (next(iter(each.options)),) for each in listing.questions})
    assert answered.army == read(APP).army


@pytest.mark.parametrize("text", ["Hello", "Milk (2 points)\nEggs (3 points)", APP * 200])
def test_what_is_no_list_is_refused(text):
    with pytest.raises(Invalid):
        read(text)


@pytest.mark.skipif(not REAL.is_dir(), reason="real lists are not shipped")
def test_real_lists_read_as_labelled():
    for case in map(json.loads, (REAL / "expected.jsonl").read_text().splitlines()):
        expected = [(unit["name"], unit["models"]) for unit in case["units"]]
        assert sizes(read_listing((REAL / case["file"]).read_bytes())) == expected, case["file"]


def test_an_abridged_list_gets_the_weapons_that_it_takes_as_read():
    boyz = read(
        WTC.replace(": Power klaw, Kombi-rokkit", ": Power klaw").replace(": Spiked ram, Rokkit launcha", "")
    ).army.units[1]
    assert len(boyz.models[0].weapons) == 2
    assert "Power klaw" in map(str.capitalize, boyz.models[0].weapons)
    assert [doubt[0] for doubt in boyz.doubts] == ["+", "−"]


@pytest.mark.parametrize(("listed", "weapons"), [("Sniper rifle", ("Scout sniper rifle",)), ("Bolter", ())])
def test_only_its_owners_name_may_be_left_off_a_weapon(listed, weapons):
    scouts = read(f"Scout Squad (70 points)\n• 5x Scout\n◦ 5x Combat knife\n◦ 5x {listed}").army.units[0]
    assert tuple(map(str.capitalize, scouts.models[0].weapons[1:])) == weapons


def test_a_size_is_inferred_from_weapons_and_a_reminder_is_no_unit():
    listing = read("Prosecutors (50 pts)\n• 4x Boltgun\n\nStance Reference (0 pts)")
    assert sizes(listing) == [("Prosecutors", 4)]
    assert listing.army.units[0].doubts == ("4 × Prosecutors?",)
