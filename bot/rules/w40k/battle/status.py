"""How each side stands, for the game's status."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.core import Side
from bot.rules.ruleset import Force
from bot.rules.w40k.battle.state import Battle, Deed
from bot.rules.w40k.battle.upkeep import strength
from bot.rules.w40k.battle.victory_points import PRIMARY, SECONDARY, awards_of
from bot.rules.w40k.datasheets.units import Unit
from bot.text import Words, join, t, tc

_DEEDS: dict[Deed, Words] = {
    "arrived": tc("40k unit", "has arrived"),
    "disembarked": tc("40k unit", "has disembarked"),
    "advanced": tc("40k unit", "has advanced"),
    "shot": tc("40k unit", "has shot"),
    "overwatch": tc("40k unit", "has fired Overwatch"),
    "charged": tc("40k unit", "has charged"),
    "failed charge": tc("40k unit", "has failed a charge"),
    "fought": tc("40k unit", "has fought"),
}
PRIMARY_VP, SECONDARY_VP, PAINTING_VP = t("Primary VP"), t("Secondary VP"), t("Painting VP")


def standing(battle: Battle, unit: Unit) -> Words:
    """Its strength, where it is if not on the table, and the abilities that have marked it."""
    parts = [strength(unit)]
    if unit.alive and (away := battle.whereabouts(unit)):
        parts.append(t("aboard {transport}", transport=away.transport) if away.transport else t("in reserve"))
    parts += (join(" ", ["🎯", mark.ability]) for mark in unit.marks if unit.alive)
    return join(", ", parts)


def _acted(battle: Battle, unit: Unit) -> Words | None:
    deeds = [_DEEDS[deed] for deed in battle.deeds(unit) if deed in _DEEDS]
    return join(", ", deeds) if deeds and unit.alive else None


def _scores(battle: Battle, side: Side) -> Iterator[Force]:
    for title, sources in ((PRIMARY_VP, PRIMARY), (SECONDARY_VP, SECONDARY)):
        by_round = Counter[int | None]()
        for award in sorted(awards_of(battle, side, sources), key=lambda each: (not each.round, each.round)):
            by_round[award.round] += award.points
        rounds = [
            t("R{round} {points}", round=when, points=points) if when else t("end {points}", points=points)
            for when, points in (+by_round).items()
        ]
        if rounds:
            yield Force(side, title, join("", [by_round.total(), " (", join(", ", rounds), ")"]))
    if painting := sum(each.points for each in awards_of(battle, side, ["painting"])):
        yield Force(side, PAINTING_VP, painting)


def forces(battle: Battle) -> tuple[Force, ...]:
    points = (
        Force(side, tc("command points", "CP"), count)
        for side, count in enumerate(battle.command_points)
        if count
    )
    units = (
        Force(unit.side, unit.name, standing(battle, unit), _acted(battle, unit)) for unit in battle.units
    )
    return (*units, *points, *_scores(battle, 0), *_scores(battle, 1))
