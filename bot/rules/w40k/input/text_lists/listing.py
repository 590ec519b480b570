"""A list as it was read, before any leader joins a unit."""

from collections.abc import Iterable

from bot.errors import Invalid
from bot.frozen import frozen
from bot.questions import Choice
from bot.rules.w40k.datasheets.units import MAX_UNITS, Army, Unit
from bot.rules.w40k.input.options import MAX_NAME
from bot.text import t


@frozen
class Row:
    """One unit, under the name that the list gives it."""

    name: str
    models: int
    unit: Unit | None
    """None if it has no datasheet."""


@frozen
class Listing:
    army: Army
    rows: tuple[Row, ...]
    joins: tuple[tuple[str, str], ...] = ()
    """The names in `army` of each leader and the unit that it joins."""
    questions: tuple[Choice, ...] = ()
    """About what was not found. Until they are answered, it is left out and doubted."""


def require_few_units(count: int) -> None:
    if count > MAX_UNITS:
        raise Invalid(t("That list has {count} units, and the limit is {most}.", count=count, most=MAX_UNITS))


def unused_name(name: str, units: Iterable[Unit]) -> str:
    taken = {unit.name.casefold() for unit in units}
    numbered = (f"{name[: MAX_NAME - 3]} {number}" for number in range(2, MAX_UNITS + 2))
    return next(each for each in (name[:MAX_NAME], *numbered) if each.casefold() not in taken)
