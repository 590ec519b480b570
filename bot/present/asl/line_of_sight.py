"""Words for a traced line: what blocks or hinders it, where, and how sure that is."""

from collections.abc import Iterable, Iterator

from bot.present.hexes.units import named
from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE, DEPRESSION, FLOOR, HILL, Los
from bot.rules.asl.pieces import Location
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.terrain import TITLES
from bot.rules.hexes.grid import Hex
from bot.text import Words, join, t

_OBSTACLES: dict[str, Words] = {
    **TITLES,
    HILL: t("high ground"),
    DEPRESSION: t("the depression's bank"),
    FLOOR: t("the building's floors"),
    "wall": t("wall"),
    "hedge": t("hedge"),
    "bocage": t("bocage"),
    "cliff": t("cliff"),
    "rowhouse bar": t("rowhouse wall"),
}
_WHY = {
    "ASL-L18": t("An entrenched unit is below its own wall or hedge."),
    "ASL-L20": t("Sight through a unit's own bocage needs wall advantage."),
    "ASL-L30": t("To see into a depression, be higher by at least the range."),
}
JULY = t("No month is set, so July is assumed.")
_BY_MONTH = {"ASL-L25", "ASL-L26", "ASL-L28"}


def line_words(view: Scenario, los: Los) -> Iterator[Words]:
    name = view.map.layout.name
    if los.blocking and los.on_artwork:
        yield t(
            "**Blocked by** {terrain} in {hex}", terrain=_OBSTACLES[los.obstacle], hex=name(los.blocking[0])
        )
        if los.blind:
            yield t("The lower end is in a blind hex behind it.")
        yield from (_WHY[rule] for rule in los.applied if rule in _WHY)
    elif los.blocking:
        yield t("**Blocked by** {hexes}", hexes=hex_list(view, los.blocking))
    elif los.hindrance:
        hexes = _hindrances(view, los) if los.applied else hex_list(view, los.hindering)
        yield t("**Hindrance** +{n} from {hexes}", n=los.hindrance, hexes=hexes)
        if not los.clear and los.hindrance < BLOCKING_HINDRANCE:
            yield t("The night's +1 brings it to +6, which blocks.")
        elif not los.clear:
            yield t("Hindrances of +6 block sight.")


def doubts(view: Scenario, los: Los) -> Iterator[Words]:
    if los.close_hex and los.close:
        yield t(
            "**Close** in {hex}: a pixel decides it. Check with a thread, and overrule with `clear_los`.",
            hex=view.map.layout.name(los.close_hex),
        )
    elif los.close_hex:
        yield t(
            "**Close** in {hex}: a pixel decides whether it hinders.", hex=view.map.layout.name(los.close_hex)
        )
    if view.month is None and _BY_MONTH & set(los.applied):
        yield JULY


def location_name(view: Scenario, unit: str | None, location: Location) -> Words:
    floor = t("level {n}", n=location.floor) if location.floor > 0 else t("under the bridge")
    return join(", ", [named(unit, view.map.layout.name(location.hex)), *([floor] if location.floor else [])])


def hex_list(view: Scenario, places: Iterable[Hex]) -> Words:
    return join(", ", map(view.map.layout.name, places))


def _hindrances(view: Scenario, los: Los) -> Words:
    """By terrain, as in `K5, K6 (grain); K7 (smoke +3)`."""
    alike: dict[tuple[str, int], list[Hex]] = {}
    for each in los.hindrances:
        alike.setdefault((each.terrain, each.amount), []).append(each.hex)
    parts = (
        join("", [hex_list(view, places), " (", _OBSTACLES[terrain], f" +{amount})" if amount > 1 else ")"])
        for (terrain, amount), places in alike.items()
    )
    return join("; ", parts)
