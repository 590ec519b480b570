"""Pictures on the art of invented boards."""

import io
import pickle
from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from bot.present.asl.scenes import line_scene, view_scene
from bot.present.drawing import WIDTH
from bot.present.hexes.maps import with_markers
from bot.present.hexes.picture import art
from bot.present.hexes.picture.frame import frame_for
from bot.present.hexes.picture.layers import map_picture
from bot.present.hexes.scene import Scene
from bot.present.language import language
from bot.rules.asl.pieces import Counter, Residual, Smoke, Weapon
from bot.rules.asl.scenario import Flash, Light, Night
from bot.rules.asl.sight_queries import FieldOfViewQuery, VisibilityQuery
from bot.rules.asl.terrain import TERRAINS
from bot.rules.hexes.maps import HexMap
from bot.rules.library import NO_LIBRARY
from tests.support.asl_boards import GRAIN, WOODS, InventedBoard, laid_out

OPEN_GREEN, WOODS_GREEN, GRAIN_YELLOW = (180, 195, 120), (50, 100, 50), (225, 205, 90)


@pytest.fixture(scope="module")
def boards():
    upper, lower = InventedBoard().fill("K5", WOODS, scale=0.8), InventedBoard("92").fill("W9", GRAIN)
    return laid_out([[upper], [lower]], turned=["92"])


@pytest.fixture
def view(boards):
    return boards[0]


@pytest.fixture
def context(boards):
    return boards[1]


def at(view, name):
    return view.map.layout.read(name)


def shown(view, *names):
    focus = [at(view, name) for name in names]
    return with_markers(view, Scene("Map", view.map, TERRAINS, view.units, focus=focus))


def drawn(scene, library):
    return Image.open(io.BytesIO(map_picture(scene).draw_from(language(), library)))


def colour(image, scene, name):
    frame = frame_for(scene)
    x, y = frame.centre(at(scene, name))
    return image.getpixel((x + frame.radius * 0.5, y))


def is_like(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True)) < 16


def line(view, context, viewer, target):
    step = VisibilityQuery(view=view, viewer=viewer, target=target).answer(context)
    return line_scene(step, step.ends)


def squad(view, name, side, place, **state):
    return Counter(name=name, side=side, hex=at(view, place), firepower=4, range=6, morale=7, **state)


def test_the_art_lies_under_its_own_hexes_on_joined_and_turned_boards(view, context, texts):
    scene = shown(view, "91K5", "92W9")
    image = drawn(scene, context.library)
    assert is_like(colour(image, scene, "91K5"), WOODS_GREEN)
    assert is_like(colour(image, scene, "92W9"), GRAIN_YELLOW)
    assert all(is_like(colour(image, scene, name), OPEN_GREEN) for name in ("91K6", "91L5", "92V9", "92W8"))
    assert {"91K5", "92W9"} <= set(texts)


def test_a_whole_map_is_a_small_file_with_true_names_on_each_board(view, context, texts):
    picture = map_picture(shown(view))
    file = pickle.loads(pickle.dumps(picture.draw_from))(language(), context.library)
    assert (picture.name, Image.open(io.BytesIO(file)).format) == ("map.jpg", "JPEG")
    assert len(file) < 200_000
    assert {view.map.layout.board_at(at(view, name)).number for name in texts[1:]} == {"91", "92"}


def test_the_blocking_point_is_enlarged_in_the_middle_of_an_inset(view, context, texts):
    scene = line(view, context, "91I5", "91M5")
    image, middle = drawn(scene, context.library), frame_for(scene).bottom + 210
    assert "Blocked in 91K5, enlarged" in texts
    assert is_like(image.getpixel((WIDTH / 2 - 60, middle + 20)), OPEN_GREEN)
    assert is_like(image.getpixel((WIDTH / 2 + 60, middle + 20)), WOODS_GREEN)


def test_a_close_line_is_called_neither_clear_nor_blocked(texts):
    board = InventedBoard()
    x, y = board.centre("K5")
    view, context = board.polygon(
        [(x + 1, y - 9), (x + 20, y - 9), (x + 20, y + 9), (x + 1, y + 9)], WOODS
    ).ready()
    drawn(line(view, context, "K3", "K7"), context.library)
    assert {"Close in 91K5, enlarged", "close: for you to judge"} <= set(texts)
    assert not any("line of sight" in text for text in texts)


def test_what_a_viewer_cannot_see_is_dimmed(view, context):
    scene = view_scene(FieldOfViewQuery(view=view, viewer="91K3").answer(context), "Sight")
    scene = replace(scene, focus=[at(view, "91K3"), at(view, "91K7")])
    image = drawn(scene, context.library)
    assert is_like(colour(image, scene, "91K4"), OPEN_GREEN)
    assert sum(colour(image, scene, "91K7")) < 0.6 * sum(OPEN_GREEN)


def test_night_is_dark_but_for_the_light_and_shows_nvr_and_gunflashes(view, context, texts):
    shell = Light(source="starshell", hex=at(view, "91H8"), radius=3)
    night = view.but(night=Night(nvr=2), lights=(shell,), flashes=(Flash(hex=at(view, "91E4")),))
    scene = line(night, context, "91C3", "91H7")
    image = drawn(scene, context.library)
    assert sum(colour(image, scene, "91G7")) > sum(OPEN_GREEN) > 1.3 * sum(colour(image, scene, "91H3"))
    assert scene.areas[0].hexes == set(at(view, "91C3").within(2))
    assert {"Dark", "Lit", "Edge of NVR", "Starshell (91H8)", "Gunflash (91E4)"} <= set(texts)


def test_a_viewer_in_the_light_has_no_edge_of_nvr(view, context):
    night = view.but(night=Night(nvr=2), lights=(Light(source="flame", hex=at(view, "91C3"), radius=0),))
    assert not line(night, context, "91C3", "91C5").areas
    assert not FieldOfViewQuery(view=night, viewer="91C3").answer(context).within_nvr


def test_a_stack_shows_its_figures_and_the_key_its_names_as_typed(view, context, texts):
    place = at(view, "91C3")
    units = (
        squad(view, "**{a}**", 0, "91C3", pinned=True),
        Counter(name="Hahn", side=0, hex=place, type="leader", morale=9, leadership=-1),
        Counter(name="Gun", side=0, hex=place, type="weapon", weapon=Weapon(kind="MMG", carrier="Hahn")),
    )
    drawn(shown(view.but(units=units, smoke=(Smoke(hex=place, dispersed=True),)), "91C3"), context.library)
    assert [texts.count(figures) for figures in ("4-6-7", "9-1", "MMG")] == [2, 2, 2]
    assert {"**{a}** (91C3), pinned", "smoke, dispersed (91C3)"} <= set(texts)


def test_stacks_in_small_hexes_have_letters(view, context, texts):
    units = (squad(view, "Near", 0, "91B3"), squad(view, "Far", 1, "91FF3"))
    drawn(shown(view.but(units=units)), context.library)
    assert {"a", "b", "a: Near (91B3)", "b: Far (91FF3)"} <= set(texts)


@pytest.mark.parametrize("state", ["broken", "pinned", "concealed"])
def test_a_state_shows_on_the_counter_without_colour(view, context, state):
    scenes = [
        shown(view.but(units=(squad(view, "A", 0, "91C3", **{state: on}),)), "91C3") for on in (False, True)
    ]
    x, y = frame_for(scenes[0]).centre(at(view, "91C3"))
    crops = [
        drawn(each, context.library).crop((x - 60, y - 15, x + 60, y + 15)).convert("L") for each in scenes
    ]
    assert sum(ImageChops.difference(*crops).histogram()[80:]) > 100


def test_a_double_blind_picture_holds_nothing_of_hidden_units(view, context, texts):
    own, known = squad(view, "Own", 0, "91C3"), squad(view, "Ivan", 1, "91E3", concealed=True, seen=True)
    others = (known.but(name="Boris", firepower=6, pinned=True), squad(view, "Hidden", 1, "92C3"))
    one, other = (
        drawn(shown(view.but(double_blind=True, units=(own, *enemies)).view(0)), context.library).tobytes()
        for enemies in ([known], others)
    )
    assert one == other
    assert "? (91E3), concealed" in texts


def test_a_repainted_hex_covers_its_art(view, context, texts):
    changed = view.but(map=HexMap(**dict(view.map) | {"terrain": {}, "repainted": (at(view, "91K5"),)}))
    scene = shown(changed, "91K5")
    assert min(colour(drawn(scene, context.library), scene, "91K5")) > 220
    assert {"open ground", "changed by the players"} <= set(texts)


@pytest.mark.parametrize("content", [None, b"GIF89a cut short"])
def test_a_board_with_no_picture_is_drawn_as_hexes_and_says_so(view, context, texts, content):
    scene = shown(view, "91K5", "92W9")
    upper, lower = scene.art.boards
    gone = with_markers(
        view.but(map=view.map.but(artwork=[pin.but(digest="gone") for pin in view.map.artwork])), scene
    ).art.boards[1]
    lost = replace(lower, key="damaged", read=lambda _: content) if content else gone
    scene = replace(scene, art=replace(scene.art, boards=[upper, lost]))
    image = drawn(scene, context.library)
    assert is_like(colour(image, scene, "91K6"), OPEN_GREEN)
    assert min(colour(image, scene, "92W8")) > 220
    assert {"No picture of board 92: its hexes are drawn.", "grain"} <= set(texts)


def test_decoded_pictures_are_shared_and_bounded(view, context):
    scene = shown(view, "91K5")
    frame = frame_for(scene)
    (first,) = art.pictures_in(frame, scene.art.boards, context.library).values()
    assert next(iter(art.pictures_in(frame, scene.art.boards, NO_LIBRARY).values())) is first
    for n in range(14):
        art.pictures_in(frame, [replace(scene.art.boards[0], key=str(n))], context.library)
    assert len(art._decoded.cache) == 12


def test_half_boards_lie_side_by_side():
    left, right = InventedBoard("91a").fill("P15", WOODS), InventedBoard("91b").fill("FF5", GRAIN)
    view, context = laid_out([[left, right]], turned=["91b"])
    scene = shown(view, "91aP15", "91bFF5")
    image = drawn(scene, context.library)
    assert is_like(colour(image, scene, "91aP15"), WOODS_GREEN)
    assert is_like(colour(image, scene, "91bFF5"), GRAIN_YELLOW)


def test_the_inset_shows_a_repainted_hex_as_it_now_is(view, context):
    place = at(view, "91E5")
    changed = view.but(map=HexMap(**dict(view.map) | {"terrain": {"woods": (place,)}, "repainted": (place,)}))
    scene = line(changed, context, "91E3", "91E7")
    inside = drawn(scene, context.library).getpixel((WIDTH / 2 + 60, frame_for(scene).bottom + 290))
    assert is_like(inside, (0x6D, 0xB8, 0x8F))


def test_residual_fire_shows_its_firepower(view, context, texts):
    drawn(shown(view.but(residual=(Residual(hex=at(view, "91C3"), firepower=12),)), "91C3"), context.library)
    assert {"12", "Residual fire (91C3)"} <= set(texts)
