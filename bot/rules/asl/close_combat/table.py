"""The Close Combat Table."""

import tomllib
from functools import cache
from importlib.resources import files

from bot.rules.records import Value


class Table(Value):
    columns: tuple[tuple[int, int, int], ...]
    """Attack, defence and kill number."""
    less: int
    more: int
    hand_to_hand: int


class Column(Value):
    odds: str
    kill: int
    hand_to_hand: bool = False
    disputed: bool = False
    """Over the last printed odds by less than a whole step, such as 21:2, on which sources differ."""


@cache
def table() -> Table:
    return Table.model_validate(tomllib.loads((files("data") / "asl-close-combat.toml").read_text("utf-8")))


def column_for(attack: float, defence: float, *, hand_to_hand: bool = False) -> Column:
    """Odds round down (ASL-I01)."""
    worst, best = table().columns[0], table().columns[-1]
    reached = [each for each in table().columns if attack * each[1] >= defence * each[0]]
    if not reached:
        column = Column(odds=f"<{worst[0]}-{worst[1]}", kill=table().less)
    elif attack >= defence * (best[0] + 1):
        column = Column(odds=f">{best[0]}-{best[1]}", kill=table().more)
    else:
        ours, theirs, kill = reached[-1]
        column = Column(odds=f"{ours}-{theirs}", kill=kill, disputed=attack > defence * best[0])
    return column.but(kill=column.kill + table().hand_to_hand, hand_to_hand=True) if hand_to_hand else column
