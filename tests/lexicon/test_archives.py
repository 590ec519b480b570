"""The limits on a zip."""

import zipfile

import pytest

from bot.errors import Invalid
from bot.lexicon import archives
from bot.lexicon.archives import members
from bot.present.language import language
from tests.support.bestiary import zipped


def read(content, most_bytes=100):
    found = members(content, most_bytes)
    return {name: part if isinstance(part, bytes) else language().plain(part.cause) for name, part in found}


def test_folders_and_litter_are_passed_over():
    files = {"a/": "", "a/b": "kept", "__MACOSX/a/._b": "x", "a\\Thumbs.db": "x", "./c": "too"}
    assert read(zipped(files)) == {"a/b": b"kept", "./c": b"too"}


def test_a_file_that_is_too_large_costs_only_itself():
    found = read(zipped({"large": "x" * 101, "fits": "x" * 100}))
    assert "too large" in found["large"]
    assert found["fits"] == b"x" * 100


def test_a_false_size_unpacks_no_more_than_it_declares():
    content = zipped({"liar": "x" * 70_000}).replace(
        (70_000).to_bytes(4, "little"), (9).to_bytes(4, "little")
    )
    assert "damaged" in read(content)["liar"]


def test_a_compression_that_cannot_be_bounded_is_refused():
    assert "plain zip" in read(zipped({"a": "x"}, zipfile.ZIP_BZIP2))["a"]


@pytest.mark.parametrize("limit", ["MAX_MEMBERS", "MAX_UNPACKED_BYTES"])
def test_a_zip_beyond_a_limit_is_refused_whole(monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 2)
    assert len(read(zipped({"a": "x", "b": "x"}))) == 2
    with pytest.raises(Invalid):
        read(zipped({"a": "x", "b": "x", "c": "x"}))
