"""/library and the host's folder, with invented formats."""

import random
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

import pytest

from bot.client import create_bot
from bot.errors import Invalid
from bot.play.engine.caller import Caller, Person
from bot.play.engine.transaction import Transaction
from bot.play.engine.worker import in_worker
from bot.play.library import commands, stocking
from bot.play.saved.rolls import SavedRolls
from bot.rules.library import Listing, Origin, Pinning
from bot.rules.ruleset import rulesets
from bot.store.files import file_content
from bot.store.maintenance.backup import back_up
from tests.support.bestiary import ATLAS, BESTIARY, atlas, bestiary, zipped
from tests.support.club import open_club
from tests.support.erasure import sql
from tests.support.panel import Phone

GAME = "warstorm"
WOLVES, STRONGER = bestiary("Wolves", Grey=3, Dire=5), bestiary("Wolves", Grey=4)
BEARS = bestiary("Bears", Brown=6)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "library").mkdir()
    return tmp_path / "library"


@pytest.fixture
async def club(tmp_path, folder, monkeypatch):
    monkeypatch.setattr(rulesets()[GAME], "library", (BESTIARY, ATLAS))
    async with open_club(partial(create_bot, library=folder), tmp_path / "umpire.db") as club:
        yield club


def caller(club, player, *, in_server=True):
    server = club.guild.id if in_server else None
    return Caller(1, Person(id=player.id, name="A"), club.channel.id, server, datetime.now(UTC))


async def library(club, player=None, **where):
    """As the rules are handed it."""
    documents = club.bot.referee.documents(caller(club, player or club.alice, **where))
    return (await documents.context(GAME)).library


async def load(library, file):
    """In the worker, and from the database."""

    def afresh():
        from bot.rules.library import _loaded

        _loaded.cache_clear()
        return library.load(BESTIARY, file)

    return await in_worker(afresh)


def stored(club):
    return sql(club.database, "SELECT count(*) FROM files")[0][0]


async def add(player, content, channel=None):
    said = await player.slash("library add", channel, file=("any.name", content))
    return "\n".join(each.text for each in (said, *said.followups))


async def test_an_upload_reaches_the_rules_after_a_restart(club):
    assert "The library is empty" in (await club.alice.slash("library list")).text
    assert "1 file added" in await add(club.manager, WOLVES)
    await club.restart()
    found = await library(club)
    (file,) = found.of(BESTIARY)
    assert (file.listing.names, file.origin) == (("Grey", "Dire"), Origin.SERVER)
    assert await load(found, file) == ("Wolves", {"Grey": 3, "Dire": 5})
    assert "From this server's library**\n- Wolves" in (await club.alice.slash("library list")).text
    assert not sql(club.database, "SELECT 1 FROM entries WHERE instr(deed, 'Dire')")


async def test_a_member_changes_only_their_own_library(club):
    await add(club.manager, WOLVES)
    assert "Only members who can manage" in await add(club.alice, BEARS)
    assert "Only members who can manage" in (await club.alice.slash("library remove", name="Wolves")).text
    assert "your library" in await add(club.alice, BEARS, club.alice.dm)
    assert [file.listing.title for file in (await library(club)).files] == ["Wolves"]
    (own,) = (await library(club, in_server=False)).files
    assert (own.listing.title, own.origin) == ("Bears", Origin.USER)
    assert not (await library(club, club.bob, in_server=False)).files


async def test_the_same_identity_replaces_and_the_old_content_goes(club):
    await add(club.manager, WOLVES)
    assert "Wolves: already there" in await add(club.manager, WOLVES)
    assert "Wolves: replaces the earlier file" in await add(club.manager, STRONGER)
    found = await library(club)
    assert [await load(found, file) for file in found.files] == [("Wolves", {"Grey": 4})]
    assert stored(club) == 1


async def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_lost(club, monkeypatch):
    await add(club.manager, WOLVES)
    monkeypatch.setattr(commands, "MAX_FILES", 1)
    for content, cause in (
        (b"a shopping list", "Bestiaries, Atlases"),
        (b" \r\n", "empty"),
        (b"BESTIARY Wolves\nGrey", "A beast has no strength"),
        (b"BESTIARY Wolves\nGrey=lots", "damaged"),
        (zipped({"a": BEARS})[:-30], "damaged"),
        (zipped({"notes.txt": "hello"}), "notes.txt"),
        (zipped({}), "holds no file"),
        (BEARS, "at most 1 files"),
    ):
        assert cause in await add(club.manager, content)
    found = await library(club)
    assert [await load(found, file) for file in found.files] == [("Wolves", {"Grey": 3, "Dire": 5})]
    assert stored(club) == 1


async def test_a_zip_gives_its_good_files_and_names_the_rest(club):
    files = {
        "old/w": WOLVES,
        "new/w": STRONGER,
        "bd01": atlas("Hills"),
        "bad": b"BESTIARY X\nY",
        "readme": "hi",
    }
    said = await add(club.manager, zipped(files | {"__MACOSX/._w": "x", ".DS_Store": "x"}))
    assert "2 files added" in said
    assert "3 files were left out" in said
    for line in ("`old/w`: new/w is also Wolves", "`bad`: A beast has no strength", "`readme`: The library"):
        assert line in said
    assert "1 file added" in await add(club.manager, atlas("Marsh"))
    assert [file.listing.title for file in (await library(club)).files] == ["Wolves", "Hills", "Marsh"]


async def test_removing_asks_about_a_loose_name(club):
    await add(club.manager, zipped({"w": WOLVES, "b": BEARS}))
    assert "no file called" in (await club.manager.slash("library remove", name="Newts")).text
    asked = await club.manager.slash("library remove", name="wol")
    assert stored(club) == 2
    assert "Wolves is removed" in (await club.manager.click(asked, "Wolves")).last.text
    (bears,) = await club.manager.suggest("library remove", "name", "")
    assert "Bears is removed" in (await club.manager.slash("library remove", name=bears)).text
    assert stored(club) == 0


async def test_the_server_outranks_the_host(club, folder, caplog):
    (folder / "deep").mkdir()
    (folder / "deep" / "all.zip").write_bytes(zipped({"w": WOLVES, "b": BEARS}))
    (folder / "notes.txt").write_text("hello")
    await club.restart()
    assert "Left out of the library: notes.txt" in caplog.text
    await add(club.manager, STRONGER)
    found = await library(club)
    assert [(file.listing.title, file.origin) for file in found.files] == [
        ("Wolves", "server"),
        ("Bears", "host"),
    ]
    assert await load(found, found.files[0]) == ("Wolves", {"Grey": 4})
    assert "only the host" in (await club.manager.slash("library remove", name="Bears")).text
    assert "host's copy is used" in (await club.manager.slash("library remove", name="Wolves")).text
    assert {file.origin for file in (await library(club)).files} == {Origin.HOST}


async def test_the_folder_is_read_again_only_when_it_has_changed(club, folder, monkeypatch):
    (folder / "w").write_bytes(WOLVES)
    await club.restart()
    with monkeypatch.context() as patch:
        patch.setattr(stocking, "files_at", None)
        await club.restart()
    assert (await library(club)).files[0].listing.names == ("Grey", "Dire")
    (folder / "w").write_bytes(STRONGER)
    await club.restart()
    assert ((await library(club)).files[0].listing.names, stored(club)) == (("Grey",), 1)
    await stocking.stock_library(club.bot.referee, None)
    assert ((await library(club)).files, stored(club)) == ((), 0)


async def test_a_newer_reader_lists_stored_files_again(club, monkeypatch):
    await add(club.manager, WOLVES)
    newer = replace(BESTIARY, version=2, listing=lambda read: Listing(identity="w", title="Wolves II"))
    monkeypatch.setattr(rulesets()[GAME], "library", (newer,))
    await club.restart()
    assert await club.manager.offers("library remove", "name", "II")
    assert sql(club.database, "SELECT server FROM documents WHERE scope LIKE 'server:%'") == [
        (club.guild.id,)
    ]


async def pin(club, file):
    """Save a record that pins the file in the channel, as a game would."""

    class Board(SavedRolls, Pinning):
        def pins(self):
            return [file.pin]

    who = caller(club, club.alice)
    transaction = Transaction(club.bot.referee.store, who, [who.channel])
    await transaction.open_journal(who.channel)
    await transaction.save(Board(), who.channel)
    transaction.conclude(commands.RemoveFile(name=""), [])
    await club.bot.referee.commit(transaction.changes)


async def delete_server(club):
    form = await club.manager.click(
        await club.manager.slash("data delete-server"), "Delete the server's data"
    )
    await club.manager.submit(form, {"Type DELETE to confirm": "DELETE"})


async def test_a_pinned_file_outlives_its_removal_but_not_its_server(club):
    await add(club.manager, zipped({"w": WOLVES, "b": BEARS}))
    wolves, bears = (await library(club)).files
    await pin(club, wolves)
    await add(club.manager, STRONGER)
    for name in ("Wolves", "Bears"):
        await club.manager.slash("library remove", name=name)
    found = await library(club)
    assert not found.files
    assert await load(found, wolves.pin) == ("Wolves", {"Grey": 3, "Dire": 5})
    with pytest.raises(Invalid):
        await load(found, bears.pin)
    await delete_server(club)
    assert stored(club) == 0


async def test_a_shared_file_is_stored_once_and_goes_with_its_last_owner(club, tmp_path):
    await add(club.manager, WOLVES)
    await add(club.alice, WOLVES, club.alice.dm)
    assert stored(club) == 1
    assert "Files in your library: 1" in (await club.alice.slash("data show")).text
    await delete_server(club)
    back_up(club.database, tmp_path / "copy.db", overwrite=False)
    (file,) = (await library(club, in_server=False)).files
    assert file_content(tmp_path / "copy.db", file.digest) == WOLVES
    await club.alice.click(await club.alice.slash("data delete"), "Delete my data")
    assert stored(club) == 0


async def test_an_upload_counts_towards_the_daily_limit(club):
    await add(club.manager, zipped({"atlas.txt": "Hills", "picture": random.Random(0).randbytes(300_000)}))
    assert "Stored today: 0.3" in (await club.manager.slash("data show")).text


async def test_use_in_umpire_knows_library_files(club):
    for content in (WOLVES, zipped({"readme": "hi", "b": BEARS})):
        await club.manager.use_menu("Use in Umpire", files=[("posted", content)])
    assert [file.listing.title for file in (await library(club)).files] == ["Wolves", "Bears"]


async def test_a_manager_adds_a_file_from_the_panel(club):
    await club.manager.slash("game start", ruleset=GAME, opponent=club.bob)
    manager, bob = Phone(club.manager), Phone(club.bob)
    for phone in (manager, bob):
        await phone.open()
    assert "Add files to the library" not in bob.offered
    await manager.tap("Add files to the library")
    await manager.fill({"Upload a file": ("w", WOLVES)})
    assert [file.listing.title for file in (await library(club)).files] == ["Wolves"]
