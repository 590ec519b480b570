"""A War Storm map and the units on it."""

from collections.abc import Callable, Sequence

from bot.rules.core import Context
from bot.rules.hexes.board import Board, Unit
from bot.rules.hexes.layout import Numbered
from bot.rules.hexes.maps import OPEN, HexMap, Terrain
from bot.text import t

TERRAINS = (
    Terrain(OPEN, t("clear"), "open", ("clear", "open")),
    Terrain("field", t("field"), "crops", ("fields",)),
    Terrain("rough", t("rough"), "rough", ("abrupt",)),
    Terrain("woods", t("woods"), "woods", ("wood", "forest")),
    Terrain("light woods", t("light woods"), "light woods"),
    Terrain("scattered buildings", t("scattered buildings"), "houses", ("lightly built-up",)),
    Terrain("urban", t("urban"), "town", ("town",)),
)


class Counter(Unit):
    size: str = "small"
    moved: bool = False


class Scenario(Board[Counter]):
    kind = "warstorm.scenario"

    map: HexMap = HexMap(layout=Numbered())

    def terrains(self, context: Context) -> Sequence[Terrain]:
        return TERRAINS

    def sees(self, context: Context) -> Callable[[Counter, Counter], bool]:
        return lambda observer, target: False  # WARSTORM writes this.
