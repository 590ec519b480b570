"""Which weapons a DR breaks down."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.dice.sources import Dice
from bot.rules.asl.pieces import Counter

SUSTAINED_FIRE = 2
"""What an MG's B# loses when it fires while marked."""


class Breakdowns(NamedTuple):
    malfunctioned: tuple[str, ...]
    removed: tuple[str, ...]
    undecided: tuple[str, ...]
    selection: dict[str, int]


def is_sustained(weapon: Counter) -> bool:
    return weapon.marker in ("first", "final")


def breakdowns(pieces: Sequence[Counter], original: int, dice: Dice | None) -> Breakdowns:
    """At or above the B#, one at random if several qualify (ASL-I51, ASL-I57). With no `dice`, undecided."""
    printed = {piece.name: piece.weapon.breakdown for piece in pieces if piece.weapon}
    sustained = {piece.name for piece in pieces if is_sustained(piece)}
    failing = [name for name in printed if original >= printed[name] - SUSTAINED_FIRE * (name in sustained)]
    selection = {}
    if len(failing) > 1:
        if dice is None:
            return Breakdowns((), (), tuple(failing), {})
        selection = dict(zip(failing, dice.pool(len(failing)), strict=True))
        failing = [name for name in failing if selection[name] == max(selection.values())]
    removed = tuple(name for name in failing if name in sustained and original >= printed[name])
    return Breakdowns(tuple(name for name in failing if name not in removed), removed, (), selection)
