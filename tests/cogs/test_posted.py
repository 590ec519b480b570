"""The context menu that imports a posted list, map or file."""

import json

import pytest

from bot.rules.hexes.map_changes import sample_text
from cogs.glue.receiving import gate
from cogs.glue.tree_limits import tree_faults

MENU = "Use in Umpire"
PLATOON = 'Grenadiers = confident veteran: 7 infantry ROF2 AT2 FP6 16"'
TRAIN = 'Smok = confident trained: 1 locomotive 3/3/1, 1 artillery car 3/3/1 ROF2 AT8 FP3+ 32" turret'
FIGURES = {"M": '6"', "T": "4", "SV": "3+", "W": "2", "LD": "6+", "OC": "2"}
PROFILE = {
    "name": "Warden",
    "typeName": "Unit",
    "characteristics": [{"name": name, "$text": figure} for name, figure in FIGURES.items()],
}
FORCE = {"selections": [{"name": "Warden", "type": "model", "number": 1, "profiles": [PROFILE]}]}
ROSTER = json.dumps(
    {"roster": {"name": "Night Watch", "gameSystemName": "Warhammer 40,000", "forces": [FORCE]}}
)


@pytest.mark.parametrize(
    ("command", "text"),
    [
        ("w40k import", ROSTER),
        ("fow army", PLATOON),
        ("map load", sample_text("asl")),
        ("map load", "woods: 609 610; level 1: 308"),
        ("warstorm table", "small woods 2/3"),
    ],
)
async def test_a_file_is_told_by_its_content_and_imported_as_by_its_command(club, command, text):
    file = ("posted.dat", text.encode())
    used = await club.manager.use_menu(MENU, "Here it is", [file, ("table.png", b"a photo")])
    assert club.witness.refusal is None
    channel = await club.join_server()
    other = type(club.bob)(club, channel.guild.add_member(club.env.create_user("Manager")))
    typed = await other.slash(command, channel, file=file)
    used, typed = (next(each for each in (said, *said.followups) if each.text) for said in (used, typed))
    assert (used.text.splitlines()[0], used.private) == (typed.text.splitlines()[0], typed.private)


@pytest.mark.parametrize("form", ["{}", "`{}`", "```{}```", "My list:\n```text\n{}\n```\nAny good?"])
async def test_text_is_taken_with_or_without_a_fence(club, form):
    await club.alice.use_menu(MENU, form.format(PLATOON))
    assert "Grenadiers" in (await club.alice.slash("fow army")).text


async def test_it_asks_when_several_readers_fit_and_the_question_outlives_a_restart(club):
    asked = await club.alice.use_menu(MENU, TRAIN)
    assert (asked.private, asked.labels) == (True, ["Flames of War platoons", "An armoured train"])
    await club.restart()
    assert "Smok" in (await club.alice.click(asked, "An armoured train")).text
    assert club.witness.refusal is None


async def test_when_none_fits_the_chosen_reader_says_what_is_wrong(club):
    asked = await club.alice.use_menu(MENU, "Shopping trip (80 points)")
    assert len(asked.labels) == 6
    assert "not an army list" in (await club.alice.click(asked, "A 40k army list")).text


async def test_the_imports_own_questions_are_asked(club):
    asked = await club.alice.use_menu(MENU, "woods: K5 K6; hill: K8")
    assert "needs a level" in asked.text
    await club.alice.click(asked, "Level 2")
    exported = await club.alice.slash("map export")
    assert "level 2: K8" in b"".join(exported.files.values()).decode()


@pytest.mark.parametrize(
    ("files", "cause"),
    [([("a.png", b"x")], "cannot read pictures"), ([("a.txt", b"x"), ("b.txt", b"y")], "several files")],
)
async def test_a_message_with_nothing_or_too_much_is_refused(club, files, cause):
    refused = await club.alice.use_menu(MENU, files=files)
    assert refused.private
    assert cause in refused.text


async def test_it_goes_through_the_gate(club, monkeypatch):
    monkeypatch.setattr(gate, "MAX_COMMANDS", 0)
    assert "Nothing was done" in (await club.alice.use_menu(MENU, PLATOON)).text


async def test_its_name_is_translated_and_checked(club):
    (menu,) = (each for each in await club.bot.translated_tree() if each["name"] == MENU)
    assert menu["name_localizations"]["de"] == "In Umpire verwenden"
    assert list(tree_faults([menu])) == []
    assert len(list(tree_faults([menu | {"name_localizations": {"de": "x" * 33, "es": "Usar"}}]))) == 2
