"""Smoke markers and snow."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.present.asl.sight_conditions import SMOKES, SNOWS, smoke_label
from bot.present.hexes.panel.places import read_form
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sight_conditions import MarkSmoke, SetSnow, SmokeChange, can_disperse
from bot.rules.hexes.input.places import hex_names
from bot.text import Words, t

_ALL = "all"


def smoke_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view = situation.state
    yield Move("smoke", t("Place smoke"), partial(_place, view), Place.MORE, button=None)
    if any(map(can_disperse, view.smoke)):
        yield Move(
            "disperse", t("Disperse smoke"), partial(_thin, view, "disperse"), Place.MORE, t("Disperse smoke")
        )
    if view.smoke:
        yield Move("unsmoke", t("Remove smoke"), partial(_thin, view, "remove"), Place.MORE, t("Remove"))
    if view.map.artwork:
        yield Move("snow", t("Set the snow"), _snow, Place.MORE, button=None)


async def _place(view: Scenario, picks: Picks) -> Work:
    layout = view.map.layout
    change: Any = picks.one("smoke", t("Which marker?"), {str(key): each for key, each in SMOKES.items()})
    field = Field(t("Hexes"), hint=t("Such as {hex}", hex=layout.example), limit=200)
    (typed,) = picks.form("smoke hex", t("Which hex?"), field)
    read_form(picks, lambda: [layout.read(name) for name in hex_names(typed) or [typed]])
    return MarkSmoke(hex=typed, change=change)


async def _thin(view: Scenario, change: SmokeChange, picks: Picks) -> Work:
    name = view.map.layout.name
    markers = [each for each in view.smoke if change == "remove" or can_disperse(each)]
    options = {name(each.hex): smoke_label(name(each.hex), each) for each in markers}
    every: dict[str, Words] = {_ALL: t("All of them")} if len(options) > 1 else {}
    picked = picks.one("marker", t("Which marker?"), every | options)
    return MarkSmoke(hex="" if picked == _ALL else picked, change=change)


async def _snow(picks: Picks) -> Work:
    snow: Any = picks.one("snow", t("Snow"), {key or "none": each for key, each in SNOWS.items()})
    return SetSnow(snow=None if snow == "none" else snow)
