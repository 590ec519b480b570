"""Reading, turning and joining boards. All of them are invented."""

import gzip
import io
import zipfile

import pytest

from bot.errors import Invalid
from bot.rules.asl.boards.artwork import artwork_of, boards_of
from bot.rules.asl.boards.codes import codes
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.terrain import EFFECTS, TERRAINS
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.map.text import read_map
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.map_export import write_csv, write_map
from tests.support import asl_boards as paint
from tests.support.asl_boards import InventedBoard, laid_out
from tests.support.bestiary import zipped


def read(hex_map, what, names):
    return [getattr(hex_map, what)(hex_map.layout.read(name)) for name in names.split()]


def layout_of(boards):
    return read_map(f"boards: {boards}", Lettered(), TERRAINS).layout


def test_every_terrain_that_a_hex_can_have_is_one_of_the_game():
    assert {each.terrain for each in codes().values() if not each.hexside} <= set(EFFECTS)
    assert {each.name for each in TERRAINS} == set(EFFECTS)


def test_a_hex_has_the_terrain_and_level_of_its_centre():
    board = InventedBoard().fill("K5 A1 GG10 B0", paint.WOODS, scale=0.2).level("K5", 2, scale=0.2)
    hex_map = board.fill("O5", paint.GULLY, level=-1).ready()[0].map
    assert read(hex_map, "terrain_at", "K5 A1 GG10 B0 O5") == [*["woods"] * 4, "gully"]
    assert read(hex_map, "level_at", "K5 K6 O5") == [2, 0, -1]


def test_a_clearing_or_a_road_at_the_centre_does_not_hide_the_terrain_around_it():
    board = InventedBoard().fill("C5 I5", paint.WOODS).fill("E5", paint.GRAIN, scale=0.8)
    board.fill("G5", paint.WOODEN_HOUSE, scale=0.6).fill("C5 E5 G5", paint.OPEN_GROUND, scale=0.2)
    x, y = board.centre("K5")
    board.line(["I4", "I6"], paint.ROAD).line([(x + 20, y), (x + 26, y)], paint.WOODS)
    found = read(board.ready()[0].map, "terrains_at", "C5 E5 G5 I5 I4 K5")
    assert found == [("woods",), ("grain",), ("wooden building",), ("woods",), ("road",), ("",)]


def test_a_hex_may_have_a_second_terrain_but_not_under_a_bridge():
    board = InventedBoard().fill("C5 E5", paint.WOODS).fill("C5", paint.WOODEN_HOUSE, scale=0.4)
    board.line(["E4", "E6"], paint.GULLY, width=20, level=-1).fill("G5", paint.GULLY, level=-1)
    board.fill("G5", paint.BRIDGE, scale=0.5)
    found = read(board.ready()[0].map, "terrains_at", "C5 E5 G5")
    assert found == [("wooden building", "woods"), ("gully", "woods"), ("bridge",)]


def test_what_outranks_the_centre():
    board = (
        InventedBoard().fill("C3", paint.WOODEN_HOUSE, scale=0.99).fill("C3", paint.OPEN_GROUND, scale=0.5)
    )
    for name, away in (("E3", 9), ("G3", 14)):
        x, y = board.centre(name)
        board.line([(x + away, y), (x + away + 4, y)], paint.ORCHARD, width=3)
    board.fill("I3", paint.BRIDGE, scale=0.6).fill("K3 M3", paint.WOODS)
    board.line(["I2", "I4"], paint.ROAD).line(["K2", "K4"], paint.PATH)
    hex_map = board.ready()[0].map
    found = read(hex_map, "terrain_at", "C3 E3 G3 I3 I2 K3 K2")
    assert found == ["wooden building", "orchard", "", "bridge", "road", "woods", "path"]
    assert set(map(hex_map.layout.name, hex_map.roads)) == {f"91{c}{r}" for c in "IK" for r in (2, 3, 4)}


def test_asl_l36_a_buildings_height_gives_its_floors():
    board = InventedBoard().fill("C3", paint.STONE_HOUSE, scale=0.6).stairwell("G3 K3")
    board.fill("E3", paint.STONE_ONE_FLOOR, scale=0.6).fill("G3", paint.STONE_TWO_FLOORS, scale=0.6)
    hex_map = board.fill("I3", paint.WOODS).ready()[0].map
    assert read(hex_map, "top_floor_at", "C3 E3 G3 I3") == [0, 1, 2, 0]
    assert hex_map.stairwells == (hex_map.layout.read("G3"),)


def test_a_turned_board_keeps_its_names_hexsides_and_pixels():
    board = InventedBoard().fill("A1 B0", paint.WOODS, scale=0.5).hexside("C3", "D3", paint.WALL)
    scenario, context = laid_out([[board.hexside("A4", "A5", paint.HEDGE)]], turned=["91"])
    hex_map, at = scenario.map, scenario.map.layout.read
    assert (at("A1"), at("B0")) == (Lettered().read("GG10"), Lettered().read("FF10"))
    assert set(hex_map.terrain["woods"]) == {at("A1"), at("B0")}
    assert hex_map.hexsides == {"hedge": ((at("A5"), at("A4")),), "wall": ((at("D3"), at("C3")),)}
    artwork = artwork_of(hex_map, context.library)
    assert (artwork.codes[::-1, ::-1] == BOARDS.read(board.archive()).pixels().codes).all()
    assert artwork.centres[at("A1")] == (1800, 612.75)


def test_facing_half_hexes_make_one_hex():
    west = InventedBoard("91").fill("GG3 D10", paint.WOODS, scale=0.5)
    east, south = InventedBoard("92").fill("A4", paint.BRUSH, level=1), InventedBoard("93")
    scenario, context = laid_out([[west, east], [south.fill("F0", paint.GRAIN), InventedBoard("94")]])
    hex_map, layout = scenario.map, scenario.map.layout
    assert read(hex_map, "terrain_at", "92A3 91GG4 93D0 91F10") == ["woods", "brush", "woods", "grain"]
    assert read(hex_map, "level_at", "91GG4") == [1]
    assert [layout.name(layout.read(name)) for name in ("91GG3", "93D0")] == ["92A3", "91D10"]
    assert [each.corner for each in boards_of(hex_map, context.library)][1:3] == [(1800, 0), (0, 645)]
    artwork = artwork_of(hex_map, context.library)
    assert artwork.codes.shape == (3600, 1290)
    assert set(artwork.centres) == set(layout.hexes())
    assert artwork_of(hex_map.but(name="Another game"), context.library) is artwork


@pytest.mark.parametrize(
    ("boards", "name"), [("4 / 2", "4F10"), ("4r / 2r", "2BB10"), ("4 / 2r", "4F10"), ("4r / 2", "4BB0")]
)
def test_a_shared_hex_has_the_name_printed_in_it_or_else_the_northern(boards, name):
    assert layout_of(boards).but(is_real=True).name(Hex(5, 10)) == name


def test_a_typed_map_keeps_its_released_names():
    assert layout_of("3 4").name(Hex(32, 3)) == "3GG3"


def test_a_and_b_boards_join_each_other_and_the_rest():
    a, b = InventedBoard("9a").fill("K15", paint.WOODS), InventedBoard("9b").fill("AA20", paint.GRAIN)
    scenario, context = laid_out([[a, b.archive(A1CenterX=-901)], [InventedBoard()]], turned=["9b"])
    hex_map, layout = scenario.map, scenario.map.layout
    assert hex_map.terrain == {"grain": (Hex(22, 1),), "woods": (Hex(10, 15),)}
    assert [layout.read(name) for name in ("9aK15", "9AK15", "K15")] == [Hex(10, 15)] * 3
    assert layout.read("9aQ1") == layout.read("9bGG20")
    assert all(layout.read(layout.name(place)) == place for place in layout.hexes())
    artwork = artwork_of(hex_map, context.library)
    assert artwork.codes[tuple(map(int, artwork.centres[Hex(22, 1)]))] == paint.GRAIN
    with pytest.raises(Invalid, match="off the map"):
        layout.read("9bK5")


def test_capitals_tell_board_1_from_board_1a():
    layout = layout_of("1a 1b / 1")
    assert all(layout.read(layout.name(place)) == place for place in layout.hexes())
    with pytest.raises(Invalid, match="two boards"):
        layout.read("1aa5")


@pytest.mark.parametrize(
    "typed",
    ["4r / 2", "4R/2", "4 r / 2", "4 (r) / 2", "4 turned / 2", "4 (reversed) / 2", "bd4 upside down / bd2"],
)
def test_ways_to_say_turned(typed):
    assert layout_of(typed) == Lettered(boards=(("4",), ("2",)), turned=("4",))


def test_a_hex_after_the_boards_is_not_a_turn():
    hex_map = read_map("boards: 4 R5 woods", Lettered(), TERRAINS)
    assert (hex_map.layout.turned, list(hex_map.terrain)) == ((), ["woods"])


@pytest.mark.parametrize("typed", ["1a 4", "1a / 4", "4 4r", "1 2 / 3"])
def test_boards_that_make_no_rectangle_are_refused(typed):
    with pytest.raises(Invalid):
        layout_of(typed)


@pytest.mark.parametrize("write", [write_map, write_csv])
def test_turned_and_half_boards_are_exported_as_they_load(write):
    hex_map = read_map("boards: 1a 1br / 4r; woods: 1aK15-K18 1bAA2-AA5 4B0-B3", Lettered(), TERRAINS)
    assert len(hex_map.terrain["woods"]) == 12
    assert read_map(write(hex_map), Lettered(), TERRAINS) == hex_map


BLANK = InventedBoard()
DAMAGED = {
    "no LOSData": (lambda: BLANK.archive({"LOSData": None}), "no LOSData"),
    "no metadata": (lambda: zipped({"bd91.gif": b"", "data": b""}), "no LOSData"),
    "unknown code": (lambda: InventedBoard().fill("K5", 200).archive(), "know: code.*200"),
    "cut zip": (lambda: BLANK.archive()[:-200], "cut short"),
    "cut gzip": (lambda: BLANK.archive({"LOSData": gzip.compress(BLANK.stream(), 1)[:-9]}), "cut short"),
    "cut chunk": (lambda: BLANK.archive({"LOSData": gzip.compress(BLANK.stream()[:-1], 1)}), "cut short"),
    "few pixels": (lambda: BLANK.archive({"LOSData": gzip.compress(BLANK.stream()[:1033])}), "cut short"),
    "other tag": (lambda: BLANK.archive({"LOSData": gzip.compress(b"\xac\xed\x00\x05\x73")}), "damaged"),
    "no picture": (lambda: BLANK.archive({"board.gif": b"GIF89a"}), "damaged"),
    "large gzip": (lambda: BLANK.archive({"LOSData": gzip.compress(bytes(9_000_000), 1)}), "unpacks"),
    "large member": (lambda: BLANK.archive({"board.gif": bytes(4_000_000)}), "unpacks"),
    "other size": (lambda: BLANK.archive(width=15), "lay out"),
    "other grid": (lambda: BLANK.archive(hexHeight=70), "lay out"),
    "no number": (lambda: BLANK.archive(name="RB"), "lay out"),
}


@pytest.mark.parametrize(("content", "cause"), DAMAGED.values(), ids=DAMAGED)
def test_a_bad_board_is_refused_with_its_cause(content, cause):
    with pytest.raises(Invalid, match=cause):
        BOARDS.read(content())


def test_a_board_that_was_unpacked_and_zipped_again_is_read():
    archive = zipfile.ZipFile(io.BytesIO(BLANK.archive()))
    members = {f"bd91/{name.upper()}": archive.read(name) for name in archive.namelist()}
    assert BOARDS.read(zipped({"__MACOSX/._bd91": b"", **members})) == BOARDS.read(BLANK.archive())


def test_other_files_are_left_to_other_readers():
    assert BOARDS.read(b"woods: K5") is None
    assert BOARDS.read(zipped({"bd91": BLANK.archive()}, 0)) is None
