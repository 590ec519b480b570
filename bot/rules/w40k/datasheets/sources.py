"""Where the figures in an attack came from."""

from collections.abc import Iterable, Iterator

from bot.rules.records import Value
from bot.rules.w40k.datasheets.units import Unit


class Sourced(Value):
    unit: str
    source: str
    edition: int | None
    doubts: tuple[str, ...] = ()
    unlisted_leaders: tuple[str, ...] = ()
    """Those whose datasheets do not say that they may join it."""


def sources_of(units: Iterable[Unit]) -> tuple[Sourced, ...]:
    return tuple(each for unit in units for each in _sources(unit) if each.source)


def _sources(unit: Unit) -> Iterator[Sourced]:
    """Its own, and any other of a leader's. The doubts about a unit in the game were shown as it entered."""
    yield Sourced(
        unit=unit.name,
        source=unit.source,
        edition=unit.edition,
        doubts=() if unit.deployed else unit.doubts,
        unlisted_leaders=tuple(each.name for each in unit.parts if not each.may_join),
    )
    for each in unit.parts:
        if each.source != unit.source:
            yield Sourced(unit=each.name, source=each.source, edition=unit.edition)
