import io
import pickle
from dataclasses import replace
from itertools import combinations
from typing import get_args

import pytest
from PIL import Image, ImageChops

from bot.present.drawing import WIDTH
from bot.present.hexes.picture.frame import frame_for
from bot.present.hexes.picture.layers import map_picture
from bot.present.hexes.scene import Area, Marker, Scene, Sightline
from bot.present.language import language
from bot.rules.asl.terrain import TERRAINS
from bot.rules.hexes.board import Unit
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered, Numbered
from bot.rules.hexes.maps import HexMap, Look

HERE, START, END = Hex(5, 5), Hex(3, 4), Hex(7, 6)
BLANK = Scene("Map", HexMap(layout=Numbered(columns=30, rows=20)), TERRAINS, focus=(START, END))
TIGER = Unit(name="Tiger", side=0, hex=HERE)


def drawn(scene):
    return Image.open(io.BytesIO(map_picture(scene).draw(language())))


def with_map(**features):
    return replace(BLANK, map=HexMap(layout=BLANK.map.layout, **features))


def hex_box(scene, place):
    frame = frame_for(scene)
    x, y = frame.centre(place)
    return x - frame.radius - 4, y - frame.radius, x + frame.radius + 4, y + frame.radius


def assert_all_differ_without_colour(scenes):
    """In black and white alone, so that a different shade is not enough."""
    hexes = [
        drawn(scene).crop(hex_box(scene, HERE)).convert("L").point(lambda shade: 255 * (shade > 140))
        for scene in scenes
    ]
    for (n, one), (m, other) in combinations(enumerate(hexes), 2):
        assert ImageChops.difference(one, other).histogram()[255] > 50, (n, m)


@pytest.fixture
def written(texts):
    """Draws a scene, and gives every text on it."""

    def texts_of(scene):
        texts.clear()
        drawn(scene)
        return set(texts)

    return texts_of


def test_a_picture_survives_the_trip_to_the_worker():
    draw = map_picture(replace(BLANK, units=[TIGER])).draw
    assert pickle.loads(pickle.dumps(draw))(language()) == draw(language())


def test_it_shows_the_focus_and_a_margin_of_one_hex(written):
    names = {f"{column}{row:02}" for column in range(2, 9) for row in range(3, 8)}
    assert written(BLANK) == {"Map", "open ground", *names}


def test_the_margin_stops_at_the_edge_of_the_map():
    frame = frame_for(replace(BLANK, focus=[Hex(1, 20)]))
    assert (frame.columns[0], frame.rows[-1]) == (1, 20)


def test_the_focus_defaults_to_the_line_then_areas_then_units_then_terrain():
    places = [Hex(2, 2), Hex(10, 7), Hex(18, 12), Hex(26, 17)]
    scene = replace(with_map(terrain={"woods": [places[0]]}), focus=())
    additions = [
        {},
        {"units": [TIGER.but(hex=places[1])]},
        {"areas": [Area("Lit", frozenset([places[2]]))]},
        {"sightline": Sightline(places[3], places[3].step(1), clear=True)},
    ]
    for place, addition in zip(places, additions, strict=True):
        scene = replace(scene, **addition)
        assert list(filter(frame_for(scene).shows, places)) == [place]


def test_a_unit_changes_only_its_hex_and_the_legend():
    before = replace(BLANK, units=[TIGER.but(name="Zis", hex=END)])
    after = replace(before, units=[*before.units, TIGER.but(name="W" * 24)])
    above_legend = (0, 0, WIDTH, frame_for(before).bottom)
    pictures = [drawn(scene).crop(above_legend) for scene in (before, after)]
    left, top, right, bottom = hex_box(before, HERE)
    changed = ImageChops.difference(*pictures).getbbox()
    assert left <= changed[0] < changed[2] <= right
    assert top <= changed[1] < changed[3] <= bottom


def test_what_lies_outside_the_crop_leaves_no_trace():
    far = Hex(25, 18)
    scene = replace(
        with_map(terrain={"woods": [far]}, levels={2: [far]}),
        units=[TIGER.but(hex=far)],
        areas=[Area("Lit", frozenset([far]))],
        markers=[Marker("Flash", "flash", far)],
    )
    assert drawn(scene).tobytes() == drawn(BLANK).tobytes()


def test_the_legend_names_what_is_shown(written):
    scene = replace(
        with_map(terrain={"woods": [HERE]}, levels={2: [START]}),
        units=[TIGER],
        markers=[Marker("Flash", "flash", END)],
        sightline=Sightline(START, END, clear=False, blocking=(HERE,)),
    )
    legend = {"woods", "level, and its edge", "blocked line of sight", "blocks sight", "Flash (706)"}
    assert written(scene) - written(BLANK) == {*legend, "Tiger (505)", "Tiger", "Ti", "2"}


def test_every_terrain_has_its_own_pattern():
    assert {terrain.look for terrain in TERRAINS} == set(get_args(Look))
    assert_all_differ_without_colour(with_map(terrain={terrain.name: [HERE]}) for terrain in TERRAINS)


def test_sides_and_stacks_differ_by_shape():
    enemy, friend = TIGER.but(side=1), TIGER.but(name="Puma")
    stacks = [[], [TIGER], [enemy], [TIGER, friend], [TIGER, enemy]]
    assert_all_differ_without_colour(replace(BLANK, units=stack) for stack in stacks)


def test_markers_differ_by_shape():
    symbols = ("star", "flash", "flame", "target")
    assert_all_differ_without_colour(replace(BLANK, markers=[Marker("", each, HERE)]) for each in symbols)


def test_lines_and_what_is_in_their_way_differ_by_shape():
    clear = Sightline(START, END, clear=True)
    lines = [None, clear, *(replace(clear, **{kind: (HERE,)}) for kind in ("blocking", "hindering"))]
    lines.append(replace(clear, clear=False))
    assert_all_differ_without_colour(replace(BLANK, sightline=line) for line in lines)


def test_each_area_has_its_own_pattern():
    wide, empty = Area("Lit", frozenset(HERE.within(2))), Area("Seen", frozenset())
    assert_all_differ_without_colour(replace(BLANK, areas=[*[empty] * n, wide]) for n in range(3))


def test_an_area_can_dim_the_rest():
    scene = replace(BLANK, areas=[Area("Seen", frozenset([HERE]), dim_the_rest=True)])
    plain, dimmed = drawn(BLANK).convert("L"), drawn(scene).convert("L")
    inside, outside = map(frame_for(scene).centre, (HERE, END))
    assert dimmed.getpixel(inside) == plain.getpixel(inside)
    assert dimmed.getpixel(outside) < plain.getpixel(outside) - 60


def test_a_contour_runs_round_a_hill_and_not_across_it():
    scene = with_map(levels={1: [HERE, HERE.step(2)]})
    picture, sides = drawn(scene).convert("L"), dict(frame_for(scene).sides(HERE))
    middles = {beyond: ((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for beyond, (a, b) in sides.items()}
    assert {beyond for beyond, at in middles.items() if picture.getpixel(at) > 100} == {HERE.step(2)}


@pytest.mark.parametrize("layout", [Lettered(), Numbered(), Numbered(columns=9, rows=9, lower="even")])
def test_a_marker_may_lie_off_the_map(layout, written):
    place = Hex(-3, -4)
    lit, shell = Area("Lit", frozenset(place.within(3))), Marker("Starshell", "star", place)
    scene = Scene("Map", HexMap(layout=layout), TERRAINS, areas=[lit], markers=[shell])
    assert frame_for(scene).shows(place)
    assert {"Starshell (off the map)", "open ground"} <= written(scene)


def test_a_wide_map_has_rulers_in_place_of_names(written):
    texts = written(Scene("Map", HexMap(layout=Lettered(boards=(("3",), ("4",)))), TERRAINS))
    assert {"A", "GG", "1", "10", "Board 3", "Board 4"} <= texts
    assert "3K5" not in texts


def test_the_largest_map_with_every_unit_stays_small():
    layout = Numbered(columns=129, rows=99)
    hexes = list(layout.hexes())
    terrain = {each.name: hexes[n :: len(TERRAINS)] for n, each in enumerate(TERRAINS)}
    units = [Unit(name=f"Unit {n}", side=n % 2, hex=hexes[n * 64]) for n in range(200)]
    picture = map_picture(Scene("Map", HexMap(layout=layout, terrain=terrain), TERRAINS, units))
    png = picture.draw(language())
    assert len(png) < 2_000_000
    assert Image.open(io.BytesIO(png)).height < 2400
    assert language().plain(picture.description).endswith("and 192 more")


def test_the_description_tells_what_the_picture_does():
    scene = replace(BLANK, units=[TIGER], sightline=Sightline(START, END, clear=False, blocking=(HERE,)))
    words = "Hex map: Map; blocked line from 304 to 706; blocks sight (505); Tiger (505)"
    assert language().plain(map_picture(scene).description) == words
