"""The map, double-blind play and the sample units."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, count
from typing import Any

from bot.play.saved.maps import map_index
from bot.present.hexes.maps import DOUBLE_BLIND
from bot.present.hexes.panel.boards import pick_layout
from bot.present.hexes.panel.places import own_sides, pick_side
from bot.present.panel.moves import Move, Place, Situation, Work, one_tap, run
from bot.present.panel.picks import Picks
from bot.rules.core import Side
from bot.rules.hexes.board import Board
from bot.rules.hexes.map_changes import LeaveDoubleBlind, SetMap, boards_at_hand
from bot.rules.hexes.samples import fits_sample
from bot.text import Words, t

_BOARDS = "#boards"
"""No map's name can be this."""
_NAMES = (
    ("Able", "Baker", "Charlie", "Dog", "Easy", "Fox"),
    ("Anton", "Berta", "Dora", "Emil", "Gustav", "Ida"),
)


def _without_units(situation: Situation[Any]) -> list[Side]:
    return [side for side in own_sides(situation) if all(unit.side != side for unit in situation.state.units)]


def set_up_place(situation: Situation[Any]) -> Place:
    return Place.NOW if _without_units(situation) else Place.MORE


def set_up_moves(situation: Situation[Any], game: str, sample: Callable[[Side], Work]) -> Iterator[Move]:
    view, place = situation.state, set_up_place(situation)

    async def place_sample(picks: Picks) -> Work:
        return sample(pick_side(picks, _without_units(situation)))

    if fits_sample(view, game):
        title = t("Sample map and units") if view.map.is_blank else t("Sample units")
        yield Move("sample", title, place_sample, button=None)
    if not view.is_sealed:
        map_place = place if view.map.is_blank else Place.MORE
        yield Move("map", t("Load a map"), partial(_load, situation, game), map_place, button=None)
    if not view.double_blind:
        blind = SetMap(played=game, double_blind=True)
        lasts = (
            t("Units are on the map already, so this cannot be switched off again.")
            if view.units
            else t("With any unit on the map, this cannot be switched off.")
        )

        async def go_blind(picks: Picks) -> Work:
            picks.preview(lambda: [DOUBLE_BLIND, lasts])
            return blind

        is_likely = not view.units and len(situation.context.sides) == 1
        yield Move(
            "blind",
            t("Play double-blind"),
            go_blind,
            Place.NOW if is_likely else Place.MORE,
            t("Switch it on"),
        )
    elif not view.is_sealed:
        yield one_tap("open", t("Switch double-blind off"), LeaveDoubleBlind(played=game), Place.MORE)
    if view.units or not view.map.is_blank:
        yield one_tap("show", t("Show the map"), run("map show", game=game))


async def _load(situation: Situation[Any], game: str, picks: Picks) -> Work:
    saved = (each.name for each in (await map_index(situation.documents)).maps if each.game == game)
    at_hand = boards_at_hand(situation.state, situation.context)
    options: dict[str, Words] = {_BOARDS: t("Boards from the library…")} if at_hand.pins else {}
    options |= {f"sample {game}": t("The sample map"), "": t("Upload or paste…")}
    picked = picks.one("map", t("Which map?"), options | {name: name for name in saved})
    if picked == _BOARDS:
        return run("map load", terrain=f"boards: {pick_layout(picks, at_hand.pins).written}", game=game)
    if picked:
        return run("map load", saved=picked, game=game)
    what = t("A text or CSV file, or a VASL board") if at_hand.format else t("A text or CSV file")
    return run("map load", file=picks.file(t("Load a map"), what), game=game)


def new_unit(view: Board[Any], side: Side) -> tuple[str, str]:
    """A name that the side does not use yet, and a hex in which it has nobody, to prefill a form with."""
    names = chain(_NAMES[side], (f"{_NAMES[side][0]} {n}" for n in count(2)))
    layout, taken = view.map.layout, {unit.hex for unit in view.units}
    first = layout.read(layout.example)
    near = sorted(filter(layout.holds, first.within(3)), key=first.distance)
    place = next((each for each in near if each not in taken), first)
    return next(name for name in names if not view.unit(side, name)), layout.name(place)
