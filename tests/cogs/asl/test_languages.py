import pytest

from bot.present.language import languages
from bot.rules.asl.counters import MARKS, TYPES
from bot.rules.asl.fire_order import SITUATIONS
from bot.rules.asl.input.shots import read_defenders, read_order
from bot.rules.asl.terrain import TERRAINS
from bot.rules.hexes.input.map.text import read_map
from bot.rules.hexes.layout import Lettered


@pytest.mark.parametrize("language", languages(), ids=lambda each: each.locale)
def test_every_word_shown_can_be_typed_back(language):
    for terrain in TERRAINS:
        shown = language.plain(terrain.title)
        assert read_order({"firepower": 4, "terrain": shown}, {}).terrain == terrain.name
        board = read_map(f"{shown}: K5", Lettered(), TERRAINS)
        assert board.terrain_at(board.layout.read("K5")) == terrain.name
    shown = ", ".join(map(language.plain, SITUATIONS.values()))
    assert read_order({"firepower": 4, "situation": shown}, {}).situation == tuple(SITUATIONS)
    for kind in ("squad", "half-squad", "crew", "leader"):
        (unit,) = read_defenders(f"7 {language.plain(TYPES[kind])} {language.plain(MARKS['broken'])}")
        assert (unit.type, unit.broken) == (kind, True)


@pytest.mark.parametrize(
    ("terrain", "situation", "morale"),
    [
        ("Lasy", "ogien rezydualny", "7 załamana, 8 dowodca-1"),
        ("bosques", "fuego residual", "7 roto, líder 8-1"),
        ("Waelder", "RESTFEUER", "7 gebrochen, 8 Anfuehrer -1"),
    ],
)
async def test_a_shot_is_typed_in_any_language_whatever_the_locale(club, terrain, situation, morale):
    said = await club.alice.slash(
        "asl fire", firepower=4, terrain=terrain, situation=situation, morale=morale, rolled="2 3 1 2 5 4"
    )
    assert {
        "**DRM** +1: woods +1",
        "**Check** 5 4 -1 → 8 against morale 7",
        r"**\#1**: reduced to a half-squad",
    } <= set(said.text.splitlines())


async def test_a_sight_check_in_spanish(club):
    said = await club.alice.using(locale="es-ES").slash("asl visible", range=4, nvr=1, gunflash=True)
    assert said.text.startswith("**Solo se ve el fogonazo**\n**Distancia** 4, **NVR** 1")


async def test_polish_plurals_and_the_decimal_comma(club):
    player = club.alice.using(locale="pl")
    assert "giną 3 jednostki" in (await player.slash("asl fire", firepower=24, drm=-1, rolled="1 2")).text
    assert "ginie 5 jednostek" in (await player.slash("asl fire", firepower=36, drm=-1, rolled="1 2")).text
    assert "→ 4,5 FP" in (await player.slash("asl fire", firepower=9, concealed=True, preview=True)).text


async def test_a_german_question_names_the_terrain_in_german(club):
    said = await club.alice.using(locale="de").slash("asl fire", firepower=4, terrain="tower")
    assert "keinen TEM für Turm" in said.text


async def test_suggestions_match_any_language_and_keep_english_values(club):
    player = club.alice.using(locale="pl")
    assert await player.suggest("asl fire", "terrain", "Friedh") == ["graveyard"]
    suggested = await player.suggest("asl fire", "situation", "bocage, wysokosc")
    assert suggested == ["bocage, height advantage"]
