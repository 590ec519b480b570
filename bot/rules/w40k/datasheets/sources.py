"""Where the figures in an attack came from."""

from collections.abc import Iterable

from bot.rules.records import Value
from bot.rules.w40k.datasheets.units import Unit


class Sourced(Value):
    unit: str
    source: str
    edition: int | None
    doubts: tuple[str, ...] = ()


def sources_of(units: Iterable[Unit]) -> tuple[Sourced, ...]:
    """The doubts about a unit in the game were shown when it was entered."""
    return tuple(
        Sourced(
            unit=each.name,
            source=each.source,
            edition=each.edition,
            doubts=() if each.deployed else each.doubts,
        )
        for each in units
        if each.source
    )
