"""`asl.los`: a line of sight on one of the host's boards, for scripts."""

from collections.abc import Mapping
from threading import Lock
from typing import Annotated, Any

from cachetools import LRUCache, cached
from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.rules.asl.boards.joining import map_of_boards
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.pieces import Location
from bot.rules.asl.season import ASSUMED_MONTH, Season
from bot.rules.asl.tracing import Tracer
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap
from bot.rules.library import Library, LibraryFile
from bot.rules.records import Value
from bot.rules.ruleset import Procedure
from bot.text import Code, t


class LosRequest(Value):
    board: str
    viewer: str
    target: str
    month: Annotated[int, Field(ge=1, le=12)] = ASSUMED_MONTH


def _map_of(board: str, library: Library) -> HexMap:
    number = board.strip().lower().removeprefix("bd").lstrip("0") or "0"
    file = next((each for each in library.of(BOARDS) if each.listing.identity == number), None)
    if file is None:
        raise Invalid(t("The library has no board {board}.", board=Code(board[:20])))
    return _surveyed(file, library)


@cached(LRUCache(8), key=lambda file, library: file.digest, lock=Lock())
def _surveyed(file: LibraryFile, library: Library) -> HexMap:
    return map_of_boards(Lettered(boards=((file.listing.identity,),)), [file.pin], library)


def _los(request: LosRequest, dice: Dice, library: Library) -> Mapping[str, Any]:
    board = _map_of(request.board, library)
    viewer, target = board.layout.read(request.viewer), board.layout.read(request.target)
    los = Tracer(board, (), Season(request.month), library).line(Location(viewer), Location(target))
    return {
        "blocked": not los.clear,
        "hindrance": los.hindrance,
        "range": viewer.distance(target),
        "close": los.close,
        "close_hindrance": los.close_hindrance,
        "obstacle": los.obstacle or None,
        "blocked_in": board.layout.name(los.blocking[0]) if los.blocking else None,
    }


LOS = Procedure.with_library("asl.los", LosRequest, _los)
