"""UMPIRE_LIBRARY for scripts and for `umpire check`."""

import json

import pytest
from pydantic import BaseModel

from bot.errors import Invalid
from bot.host import check, library_index, resolve
from bot.host.library import host_library
from bot.rules import library as values
from bot.rules.ruleset import Procedure, rulesets
from tests.support.bestiary import BESTIARY, bestiary, zipped


class Beast(BaseModel):
    name: str


def _strength(request, dice, library):
    files = [file for file in library.of(BESTIARY) if request.name in file.listing.names]
    return {"strength": [library.load(BESTIARY, file)[1][request.name] for file in files]}


STRENGTH = Procedure.with_library("test.strength", Beast, _strength)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "library"
    (folder / "b" / ".git").mkdir(parents=True)
    (folder / "a").write_bytes(bestiary("Wolves", Grey=3))
    (folder / "b" / "all.zip").write_bytes(zipped({"w": bestiary("Wolves", Grey=4), "bad": "BESTIARY X\nY"}))
    (folder / "b" / ".git" / "config").write_text("hidden")
    (folder / "c").write_bytes(bestiary("Bears", Brown=6))
    monkeypatch.setattr(rulesets()["warstorm"], "library", (BESTIARY,))
    monkeypatch.setattr(resolve, "procedures", lambda: {STRENGTH.name: STRENGTH})
    monkeypatch.setenv("UMPIRE_LIBRARY", str(folder))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    values._loaded.cache_clear()
    return folder


def ask(name):
    return resolve.answer(json.dumps({"procedure": STRENGTH.name, "input": {"name": name}}))


def test_a_script_is_handed_the_folder_and_bad_files_are_named_once(folder, capsys):
    assert [ask(name)["result"]["strength"] for name in ("Grey", "Brown")] == [[4], [6]]
    assert capsys.readouterr().err.splitlines() == [
        "a: b/all.zip/w is also Wolves, and was taken.",
        "b/all.zip/bad: A beast has no strength.",
    ]


def test_the_folder_is_read_again_only_when_it_has_changed(folder, monkeypatch):
    first = library_index.index_of(folder)
    with monkeypatch.context() as patch:
        patch.delattr(library_index, "read_folder")
        assert library_index.index_of(folder) == first
    (folder / "d %41 \udcff").write_bytes(bestiary("Owls", Barn=1))
    (folder / "e \udcff").write_text("no beasts")
    assert ask("Barn")["result"]["strength"] == [1]


def test_with_no_folder_the_library_is_empty(folder, monkeypatch):
    monkeypatch.delenv("UMPIRE_LIBRARY")
    assert ask("Grey")["result"]["strength"] == []
    assert STRENGTH.run(Beast(name="Grey"), None) == {"strength": []}


def test_a_missing_folder_is_an_error(folder, monkeypatch):
    monkeypatch.setenv("UMPIRE_LIBRARY", str(folder / "gone"))
    assert "no folder" in ask("Grey")["error"]["message"]
    assert [finding.verdict for _, finding in check._library_findings(folder / "gone")] == ["FAIL"]


def test_a_file_that_has_changed_since_it_was_listed_is_not_used(folder):
    library = host_library()
    (folder / "c").write_bytes(bestiary("Bears", Brown=9))
    with pytest.raises(Invalid):
        library.load(BESTIARY, library.files[-1])


def test_check_counts_the_files_and_names_those_left_out(folder):
    read, *left_out = (finding for _, finding in check._library_findings(folder))
    assert (read.verdict, read.detail[-3:]) == ("ok", ": 2")
    assert [(each.verdict, each.detail.split()[0]) for each in left_out] == [
        ("note", "a"),
        ("note", "b/all.zip/bad"),
    ]


def test_a_file_is_parsed_once_and_the_cache_is_bounded():
    fetched = []

    def fetch(digest):
        fetched.append(digest)
        return bestiary(digest * (values.MAX_FILE_BYTES // 3))

    library = values.Library((), fetch)
    for digest in "aabaca":
        library.load(BESTIARY, values.Pin(digest=digest, title="", origin="host"))
    library.load(BESTIARY, values.Pin(digest="b", title="", origin="host"))
    values._loaded.cache_clear()
    assert fetched == list("abcb")
