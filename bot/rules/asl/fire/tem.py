"""The terrain effects modifier: what protects a target, and by how much."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from bot.questions import Answers, Choice, ask
from bot.rules.asl.fire.line_of_fire import LineOfFire
from bot.rules.asl.fire_order import FireOrder
from bot.rules.asl.input.shots import ask_floors_above, ask_tem
from bot.rules.asl.terrain import TITLES
from bot.rules.hexes.maps import OPEN
from bot.rules.records import Value
from bot.text import t

HEXSIDES = ("hedge", "wall", "bocage")
HEIGHT, FOXHOLE, FORTIFIED, GUN = "height advantage", "foxhole", "fortified", "emplaced gun"


class Row(Value):
    direct: int
    indirect: int | None = None
    open: bool = False
    building: bool = False


@cache
def table() -> Mapping[str, Row]:
    rows = tomllib.loads((files("data") / "asl-tem.toml").read_text("utf-8"))
    return {name: Row.model_validate(row) for name, row in rows.items()}


class Cover(NamedTuple):
    tem: int
    name: str | None = None
    """What gives it, if that is not the hex's own terrain."""
    is_open: bool = False


def cover_of(order: FireOrder, line: LineOfFire, answers: Answers, *, entrenched: bool) -> Cover:
    row, second = table().get(line.terrain or OPEN), line.second_terrain
    if order.tem is not None:
        rows = filter(None, (row, table().get(second or OPEN)))
        return Cover(order.tem, is_open=order.tem <= 0 and all(each.open for each in rows))
    own = _of_the_hex(order, line, row, answers)
    if second:
        own = _with_second(own, second, order, line, answers)
    best = max([own, *_in_its_place(order, line, entrenched)], key=lambda cover: cover.tem)
    if best.name in HEXSIDES and _is_wall_in_doubt(order, line):
        cause = t("Wall advantage or the firer's height may change this hexside's TEM. Give the TEM.")
        tem = ask_tem(answers, cause)
        return best._replace(tem=tem) if tem > own.tem else own._replace(tem=tem)
    if best.tem and "mines" in order.situation:
        return Cover(ask_tem(answers, t("I do not know which TEM counts against mines. Give the TEM.")))
    is_higher = HEIGHT in order.situation or (line.rise > 0 and not order.is_indirect)
    if best.tem <= 0 and is_higher and (bonus := _figure(HEIGHT, order)):
        return Cover(best.tem + bonus, HEIGHT)
    return best


def hexside_tem(order: FireOrder, line: LineOfFire) -> int:
    """Of the wall or hedge that the fire crosses, whether or not the target has better cover."""
    return max((_figure(name, order) for name in _hexsides(order, line)), default=0)


def _figure(name: str, order: FireOrder) -> int:
    row = table()[name]
    return row.indirect if "artillery" in order.situation and row.indirect is not None else row.direct


def _of_the_hex(order: FireOrder, line: LineOfFire, row: Row | None, answers: Answers) -> Cover:
    terrain = line.terrain or OPEN
    if row is None:
        cause = t("I have no TEM for {terrain}. Give it from your chart.", terrain=TITLES[terrain])
        tem = ask_tem(answers, cause)
        return Cover(tem, is_open=tem <= 0)
    if terrain == "bridge" and "artillery" not in order.situation and _is_along_the_road(answers):
        return Cover(0, is_open=True)
    tem = _figure(terrain, order)
    if row.building and "artillery" in order.situation:
        tem += ask_floors_above(answers) if line.floors_above is None else line.floors_above
    if FORTIFIED not in order.situation:
        return Cover(tem, is_open=row.open)
    if not row.building:
        return Cover(ask_tem(answers, t("Only a building can be fortified. Give the TEM.")))
    return Cover(tem + _figure(FORTIFIED, order), FORTIFIED)


def _with_second(own: Cover, second: str, order: FireOrder, line: LineOfFire, answers: Answers) -> Cover:
    """Two terrains in a hex add, but shellholes add to nothing (ASL-TEM)."""
    if second not in table():
        cause = t("I have no TEM for {terrain}. Give it from your chart.", terrain=TITLES[second])
        return Cover(tem := ask_tem(answers, cause), is_open=own.is_open and tem <= 0)
    both = own.tem, _figure(second, order)
    tem = max(both) if "shellholes" in (line.terrain, second) else sum(both)
    return Cover(tem, own.name, own.is_open and table()[second].open)


def _in_its_place(order: FireOrder, line: LineOfFire, entrenched: bool) -> Iterator[Cover]:
    names = [*_hexsides(order, line), *(name for name in (FOXHOLE, GUN) if name in order.situation)]
    for name in (*names, FOXHOLE) if entrenched else names:
        if tem := _figure(name, order):
            yield Cover(tem, name)


def _hexsides(order: FireOrder, line: LineOfFire) -> list[str]:
    return [name for name in HEXSIDES if name in order.situation or name in line.hexsides]


def _is_wall_in_doubt(order: FireOrder, line: LineOfFire) -> bool:
    """The table does not cover a firer at the same wall, or one who looks steeply down over it."""
    if set(HEXSIDES) & set(order.situation) or line.range is None or order.is_indirect:
        return False
    return (line.range == 1 and not line.wall_advantage) or -line.rise > line.range


def _is_along_the_road(answers: Answers) -> bool:
    options = {"along": t("Along its road"), "across": t("From the side")}
    question = Choice("bridge", t("Which one?"), options)
    return ask(answers, t("How does the fire reach the bridge?"), question, ["tem:0", "tem:1"]) == "along"
