"""An army as `umpire roster` prints it."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from bot.rules.w40k.datasheets.units import ListChecks, Unit
from bot.rules.w40k.input.catalogue.built_in import CREDIT, HOME, SOURCE
from bot.rules.w40k.input.text_lists.listing import Listing, Row

_NO_DATASHEET = "no one datasheet has this name"


def summary(listing: Listing) -> dict[str, Any]:
    army = listing.army
    return {
        "edition": army.edition,
        "name": army.name,
        "units": [_unit(row, dict(listing.joins)) for row in listing.rows],
        "unread": list(army.unread),
        "doubts": list(_doubts(army.checks)),
        **army.rules.model_dump(mode="json", include={"faction", "detachments", "points_limit"}),
        "sources": _sources(listing),
    }


def outline(listing: Listing) -> Iterator[str]:
    """Only names and numbers, with `?` before whatever could not be read."""
    army, joins = listing.army, dict(listing.joins)
    yield f"{army.name} ({army.edition or '?'}e)"
    for row in listing.rows:
        if unit := row.unit:
            yield f"{unit.name} ({row.models})" + (f" → {joins[unit.name]}" if unit.name in joins else "")
            yield from (f"  {weapon['count']} × {weapon['name']}" for weapon in _weapons(unit))
            yield from (f"  ? {doubt}" for doubt in unit.doubts)
        else:
            yield from (f"{row.name} ({row.models})", f"  ? {_NO_DATASHEET}")
    listed = {row.name for row in listing.rows if not row.unit}
    yield from (f"? {name}" for name in army.unread if name not in listed)
    yield from (f"? {doubt}" for doubt in _doubts(army.checks))
    yield from _sources(listing)


def _doubts(checks: ListChecks) -> Iterator[str]:
    if checks.points:
        yield "the list states {} points, and its units add up to {}".format(*checks.points)
    if checks.editions:
        yield "a list of {}th edition, read with figures of {}th".format(*checks.editions)
    yield from (f"not read: {line}" for line in checks.skipped)


def _sources(listing: Listing) -> list[str]:
    sources = dict.fromkeys(unit.source for unit in listing.army.units if unit.source)
    return list(dict.fromkeys(f"{CREDIT}: {HOME}" if each.startswith(SOURCE) else each for each in sources))


def _unit(row: Row, joins: dict[str, str]) -> dict[str, Any]:
    unit = row.unit or Unit(name=row.name, models=(), doubts=(_NO_DATASHEET,))
    return {
        "name": row.name,
        "models": row.models,
        "weapons": _weapons(unit),
        "statlines": [
            {"count": count, **model.model_dump(mode="json", exclude={"leader", "lost"})}
            for model, count in Counter(unit.models).items()
        ],
        **unit.model_dump(mode="json", include={"keywords", "abilities", "doubts", "points"}),
        "joins": joins.get(unit.name),
    }


def _weapons(unit: Unit) -> list[dict[str, Any]]:
    """Under their names in the list, whoever bears them."""
    counts = Counter(_listed(weapon) for model in unit.models for weapon in model.weapons)
    return [
        {
            "name": name,
            "count": count,
            "profiles": [each.model_dump() for each in unit.profiles if _listed(each.weapon) == name],
        }
        for name, count in counts.items()
    ]


def _listed(weapon: str) -> str:
    return re.sub(r" \[.*\]$", "", weapon)
