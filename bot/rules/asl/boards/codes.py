"""What the terrain codes in a board's file stand for."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

from bot.rules.records import Value


class Drawn(Value):
    """A terrain as it is drawn on a board."""

    terrain: str
    height: float = 0
    effect: Literal["obstacle", "hindrance", "depression"] | None = None
    inherent: bool = False
    hexside: bool = False


@cache
def codes() -> Mapping[int, Drawn]:
    table = tomllib.loads((files("data") / "asl-board-codes.toml").read_text("utf-8"))
    return {int(code): Drawn(**drawn) for code, drawn in table.items()}
