"""Real boards through /map, /library and the panel. All of them are invented."""

from datetime import UTC, datetime
from functools import cache

from bot.play.engine.caller import Caller, Person
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.scenario import Scenario
from bot.store.files import file_content
from tests.support import asl_boards as paint
from tests.support.asl_boards import InventedBoard
from tests.support.bestiary import zipped
from tests.support.erasure import sql
from tests.support.panel import Phone


@cache
def board(number):
    painted = InventedBoard(number).fill("K5", paint.WOODS).level("M5", 1)
    return painted.fill("C3", paint.STONE_TWO_FLOORS, scale=0.6).stairwell("C3").archive()


def told(said):
    """A reply that was slow in coming follows the first."""
    return "\n".join(each.text for each in (said, *said.followups))


async def stock(club, *numbers):
    content = zipped({f"bd{number}": board(number) for number in numbers})
    return await club.manager.slash("library add", file=("boards.zip", content))


async def map_in(club, channel=None):
    caller = Caller(1, Person(id=1, name="A"), (channel or club.channel).id, club.guild.id, datetime.now(UTC))
    return (await club.bot.referee.documents(caller).load(Scenario, caller.channel)).map


def is_kept(club, hex_map):
    return all(BOARDS.read(file_content(club.database, pin.digest)) for pin in hex_map.artwork)


async def test_a_board_file_outlasts_a_restart_an_undo_and_its_game(club):
    alice = club.alice
    await alice.slash("game start", ruleset="asl")
    said = await alice.slash("map load", file=("bd91", board("91")))
    assert "sight follows their artwork" in told(said)
    assert "from an attached file" in told(said)
    assert "empty" in (await alice.slash("library list")).text
    loaded = await map_in(club)
    await alice.slash("map load", terrain="woods: A1")
    await stock(club, "92")  # Which drops every file that nobody holds.
    await club.restart()
    await alice.slash("game undo")
    assert await map_in(club) == loaded
    assert is_kept(club, loaded)
    assert not sql(club.database, "SELECT 1 FROM entries WHERE length(deed) > 5000")
    await alice.slash("map load", file=("bd93", board("93")), terrain="boards: 91 / 93r / 92")
    joined = await map_in(club)
    assert [pin.origin for pin in joined.artwork] == ["attached", "attached", "server"]
    assert Scenario(map=joined).for_new_game().map == joined


async def test_a_zip_of_boards_asks_how_they_lie(club):
    asked = await club.alice.slash("map load", file=("x.zip", zipped({"a": board("91"), "b": board("92")})))
    await club.alice.click(asked, "92 / 91")
    assert (await map_in(club)).layout.written == "92 / 91"


async def test_a_layout_uses_the_library_and_says_when_it_does_not(club):
    alice = club.alice
    assert "1 file added" in (await club.manager.slash("library add", file=("bd91", board("91")))).text
    said = await alice.slash("map load", terrain="boards: 91 / 92")
    assert "no artwork is used" in told(said)
    assert "lacks board 92" in told(said)
    await stock(club, "92")
    said = await alice.slash("map load", terrain="boards: 91 / 92; brush: 91A1")
    assert "no artwork is used" in told(said)
    typed = await map_in(club)
    assert (list(typed.terrain), typed.artwork) == (["brush"], ())
    assert "Boards `91 / 92r`: sight" in told(await alice.slash("map load", terrain="boards: 91 / 92 turned"))
    assert len((await map_in(club)).terrain["woods"]) == 2


async def test_what_is_refused_leaves_the_old_map(club):
    alice = club.alice
    await alice.slash("map load", file=("bd91", board("91")))
    before = await map_in(club)
    for command, options, cause in [
        ("map load", {"file": ("bd92", InventedBoard().archive({"LOSData": None}))}, "no LOSData"),
        ("map load", {"file": ("bd92", board("92")[:-100])}, "cut short"),
        ("map load", {"file": ("bd92", board("92")), "terrain": "boards: 91"}, "leaves out"),
        ("map load", {"terrain": "boards: 91 92; artwork: yes"}, "lacks board 92"),
        ("map set", {"terrain": "boards: 91 92"}, "lacks board 92"),
    ]:
        refused = await alice.slash(command, **options)
        assert refused.private
        assert cause in refused.text
    assert await map_in(club) == before


async def test_hexes_are_typed_over_a_board_and_back(club):
    alice = club.alice
    await alice.slash("map load", file=("bd91", board("91")))
    printed = await map_in(club)
    await alice.slash("map set", terrain="stone rubble: C3; clear: K5; level 0: M5")
    changed, at = await map_in(club), printed.layout.read
    assert (changed.repainted, changed.relevelled) == ((at("C3"), at("K5")), (at("M5"),))
    assert (changed.floors, changed.stairwells, changed.levels) == ({}, (), {})
    for form in ("text", "csv"):
        (export,) = (await alice.slash("map export", format=form)).files.items()
        await alice.slash("map load", terrain="boards: 91")
        await alice.slash("map load", file=export)
        assert await map_in(club) == changed
    await alice.slash("map set", terrain="stone building: C3; woods: K5; level 1: M5")
    assert await map_in(club) == printed


async def test_a_saved_map_keeps_its_boards(club):
    await stock(club, "91")
    await club.alice.slash("map load", terrain="boards: 91r")
    await club.alice.slash("map set", save="The wood")
    await club.manager.slash("library remove", name="bd91 v1.0")
    assert len(sql(club.database, "SELECT 1 FROM file_holders WHERE pinned")) == 2
    other = club.new_channel("other")
    await club.bob.slash("map load", other, saved="The wood")
    there = await map_in(club, other)
    assert there.but(name="") == await map_in(club)
    assert is_kept(club, there)


async def test_boards_are_laid_out_by_taps(club):
    await stock(club, "91", "92", "93")
    await club.alice.slash("game start", ruleset="asl")
    phone = Phone(club.alice)
    await phone.open()
    await phone.tap("Load a map", "Boards from", "Board 92", "Turn", "Add a row", "Board 91")
    assert "Add one to the right" not in phone.offered
    await phone.tap("Load")
    hex_map = await map_in(club)
    assert (hex_map.layout.written, len(hex_map.artwork)) == ("92r / 91", 2)


async def test_a_board_that_waits_for_consent_is_there_when_it_comes(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="asl", opponent=bob.member)
    await alice.slash("map load", file=("bd91", board("91")))
    await alice.slash("map set", double_blind=True)
    await bob.slash("asl place", unit="Able", hex="A1")
    await alice.slash("map load", file=("bd91", InventedBoard().archive(version="2.0")))
    assert (await map_in(club)).terrain
    await club.restart()
    await bob.click(club.posts()[-1], "Approve")
    assert [pin.title for pin in (await map_in(club)).artwork] == ["bd91 v2.0"]
