"""Words for loading, changing, saving and showing a map."""

from collections.abc import Iterator, Mapping
from functools import singledispatch
from typing import Any

from bot.play.saved.maps import MapForgotten, MapSaved
from bot.present.hexes.picture.layers import map_picture
from bot.present.hexes.scene import Scene
from bot.present.hexes.units import SHOW_THE_MAP
from bot.present.passages import Passage, passage
from bot.present.reply import File, Reply
from bot.present.results import PLAY
from bot.rules.core import Context
from bot.rules.hexes.board import Board, Conditions
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.map_changes import LeftDoubleBlind, MapChanged, MapLoaded, WentDoubleBlind
from bot.rules.hexes.map_export import write_csv, write_map
from bot.rules.hexes.maps import HexMap
from bot.rules.hexes.real_boards import MAX_BOARDS, BoardsUsed, not_in_library, too_many_for_artwork
from bot.text import Code, Words, bold, join, t, tn

CROP_RADIUS = 4
DOUBLE_BLIND = t("Units are placed and moved in private. You see only the enemies that your units can see.")


@singledispatch
def with_markers(view: Board[Any], scene: Scene) -> Scene:
    """A game registers its state here to add what else lies on its map."""
    return scene


def map_reply(view: Board[Any], context: Context, around: Hex | None) -> Reply:
    title: Words = view.map.name or t("The map")
    focus = [place for place in around.within(CROP_RADIUS) if view.map.layout.holds(place)] if around else []
    scene = Scene(title, view.map, view.terrains(context), view.units, focus=focus)
    lines: list[Words] = []
    if view.double_blind and context.side is None:
        lines.append(t("This game is double-blind, so spectators are shown no units."))
    elif view.double_blind:
        lines.append(t("Your units, and the enemies that they can see."))
    return Reply(
        tuple(lines),
        controls=(PLAY,) if context.in_game else (),
        pictures=(map_picture(with_markers(view, scene)),),
        private=view.double_blind,
        verdict=bold(title),
    )


def export_reply(hex_map: HexMap, *, as_csv: bool) -> Reply:
    # Without the byte order mark, Excel misreads an accented name.
    file = (
        File("map.csv", write_csv(hex_map).encode("utf-8-sig"))
        if as_csv
        else File("map.txt", write_map(hex_map).encode())
    )
    told = t("The map, without units. {command} reads it back.", command=Code("/map load"))
    return Reply((told,), files=(file,), private=True)


def _read_as(words: Mapping[str, str]) -> Iterator[Words]:
    return (join(" → ", [Code(typed), Code(meant)]) for typed, meant in words.items())


def _boards(used: BoardsUsed | None) -> Iterator[Words]:
    if used is None:
        return
    layout = Code(used.layout.written)
    if used.artwork:
        yield t("Boards {layout}: sight follows their artwork.", layout=layout)
        for origin in dict.fromkeys(pin.origin for pin in used.artwork):
            titles = ", ".join(pin.title for pin in used.artwork if pin.origin is origin)
            yield t("{title}, from {library}", title=titles, library=origin.label)
        return
    yield t("Boards {layout}: no artwork is used, so sight goes by whole hexes, as typed.", layout=layout)
    if len(used.layout.placed) > MAX_BOARDS:
        yield too_many_for_artwork()
    elif used.lacking:
        how = t("A manager can add VASL's files with {command}.", command=Code("/library add"))
        yield join(" ", [not_in_library(used.lacking), how])
    else:
        command = Code(f"/map load terrain:boards: {used.layout.written}")
        yield t("For their artwork, load them alone: {command}", command=command)


@passage.register
def _loaded(step: MapLoaded) -> Passage:
    counts = [tn("{n} hex has terrain.", "{n} hexes have terrain.", step.terrain)]
    if step.levels:
        counts.append(
            tn("{n} hex is above or below level 0.", "{n} hexes are above or below level 0.", step.levels)
        )
    return Passage(
        bold(t("Map loaded")),
        (join(" ", counts), *_boards(step.boards), *_read_as(step.read_as)),
        t("See it with {command}.", command=Code("/map show")),
        subtitle=step.name or None,
        next_move=SHOW_THE_MAP,
    )


@passage.register
def _changed(step: MapChanged) -> Passage:
    return Passage(
        bold(t("Map changed")),
        (Code(step.typed), *_boards(step.boards), *_read_as(step.read_as)),
        next_move=SHOW_THE_MAP,
    )


def condition_lines(step: Conditions) -> Iterator[Words]:
    if step.map is not None:
        yield t("**Map** {name}", name=step.map) if step.map else t("A map is loaded.")
    if step.double_blind:
        yield t("Double-blind play is on")


@passage.register
def _conditions(step: Conditions) -> Passage:
    return Passage(working=tuple(condition_lines(step)))


@passage.register
def _went_double_blind(step: WentDoubleBlind) -> Passage:
    return Passage(
        bold(t("Double-blind play is on")),
        (DOUBLE_BLIND, t("With any unit on the map, this cannot be switched off.")),
    )


@passage.register
def _left_double_blind(step: LeftDoubleBlind) -> Passage:
    return Passage(bold(t("Double-blind play is off")))


@passage.register
def _saved(step: MapSaved) -> Passage:
    verdict = (
        t("Map replaced: {name}", name=step.name) if step.replaced else t("Map saved: {name}", name=step.name)
    )
    return Passage(
        bold(verdict), (t("Load it with {command}.", command=Code(f"/map load saved:{step.name}")),)
    )


@passage.register
def _forgotten(step: MapForgotten) -> Passage:
    return Passage(bold(t("Map forgotten: {name}", name=step.name)))
