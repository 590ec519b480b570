"""Reading a map: lines such as `Kursk (Soviets): Orel, Belgorod`, or a table with headings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.names import Fit, best
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import folded
from bot.lexicon.tables import COMMENT, Column, Line, Table, TableReader, numbered_lines, on_line
from bot.questions import Answers, Choice, ask, confirm
from bot.rules.conquest.territories import (
    MAX_LINKS,
    MAX_NAME,
    MAX_SIDES,
    MAX_TERRITORIES,
    Territory,
    TerritoryMap,
)
from bot.text import Code, Words, join, t

MAX_BYTES = 100_000
EXAMPLE = "Kursk (Soviets): Orel, Belgorod"

_NOBODY = Phrasebook("campaign.nobody")
_BETWEEN_NAMES = re.compile(r"[,;|/\t\n]")
_BETWEEN_LINKED = re.compile(r":|\s(?:-+|[–—])\s|<?-+>|[→↔]")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,2}[.)])\s+")
_HELD = re.compile(r"([^(\[]*)[(\[]([^()\[\]]*)[)\]]")


def _is_header(columns: Sequence[Column]) -> bool:
    return {"territory", "links"} <= {column.meaning for column in columns}


_TABLES = TableReader(Phrasebook("campaign.headings"), _is_header, runs_on=("links",))


@frozen
class _Entry:
    line: int
    name: str
    holder: str
    links: Sequence[str]


def read_map(text: str, answers: Answers) -> tuple[TerritoryMap, tuple[LeftOut, ...]]:
    """Also the parts of a table that were not read. Holders are as they were typed."""
    if table := _TABLES.read(text):
        entries = list(_rows(table))
    else:
        lines = (line for line in numbered_lines(text) if not COMMENT.match(line.text))
        entries = [entry for line in lines for entry in _typed(line)]
    holders = _holders(entries)
    links = _links(entries, holders, answers)
    territories = tuple(Territory(name=name, holder=holder or None) for name, holder in holders.items())
    land = TerritoryMap(territories=territories, links=links)
    _check(land, answers)
    return land, table.left_out if table else ()


_VERSUS = Phrasebook("campaign.versus")


def read_sides(typed: str) -> tuple[str, ...]:
    sides = _names(re.sub(rf"\s{_VERSUS.pattern()}\.?\s", ",", typed))
    if len(sides) == 1 or len(sides) > MAX_SIDES:
        cause = t("Name 2 to {most} sides, with commas between them.", most=MAX_SIDES)
        raise Invalid(cause, ["Axis, Allies"])
    for place, side in enumerate(sides):
        if _same(side, sides[:place]):
            raise Invalid(t("The name {name} is used twice.", name=Code(side)))
    return tuple(sides)


def write_map(land: TerritoryMap) -> str:
    """As `read_map` reads it."""
    lines = []
    for each in land.territories:
        links = ", ".join(second for first, second in land.links if first == each.name)
        lines.append(each.name + f" ({each.holder})" * bool(each.holder) + f": {links}" * bool(links))
    return "\n".join(lines)


def _name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME:
        cause = t("{name}: a name takes 1 to {limit} characters.", name=Code(name[:40]), limit=MAX_NAME)
        raise Invalid(cause)
    if re.search(r"[()\[\]]|^[#=]", name) or _BETWEEN_NAMES.search(name) or _BETWEEN_LINKED.search(name):
        raise Invalid(t("{name} cannot be read as one name.", name=Code(name)), [EXAMPLE])
    return name


def _is_blank(typed: str) -> bool:
    return not typed.strip(" -–—.")


def _names(typed: str) -> list[str]:
    return [_name(each) for each in _BETWEEN_NAMES.split(typed) if not _is_blank(each)]


def _holder(typed: str) -> str:
    return "" if _is_blank(typed) or typed.strip() in _NOBODY else _name(typed)


def _rows(table: Table) -> Iterator[_Entry]:
    for row in table.rows:
        names, holders = row.under("territory"), row.under("holder")
        with on_line(row.number):
            if len(names) != 1 or len(holders) > 1:
                raise Invalid(t("Each row names one territory, and one holder at most."))
            links = [name for cell in row.under("links") if cell not in _NOBODY for name in _names(cell)]
            yield _Entry(row.number, _name(names[0]), _holder("".join(holders)), links)


def _typed(line: Line) -> Iterator[_Entry]:
    """`A - B - C` is a chain, in which each is linked to the next."""
    first, *rest = _BETWEEN_LINKED.split(_BULLET.sub("", line.text).rstrip(" ."))
    held = _HELD.fullmatch(first.strip())
    with on_line(line.number):
        if _BETWEEN_NAMES.search(first.strip()):
            cause = t("Put a colon after the territory. A spreadsheet needs a row of headings.")
            raise Invalid(cause, [EXAMPLE, "Territory,Holder,Links"])
        name, holder = (_name(held[1]), _holder(held[2])) if held else (_name(first), "")
        yield _Entry(line.number, name, holder, _names(rest[0]) if rest else ())
        for before, after in pairwise(rest):
            yield _Entry(line.number, _name(before), "", _names(after))


def _same(name: str, known: Iterable[str]) -> str | None:
    """Capitals, accents and punctuation aside."""
    fit, found = best(name, known)
    return found[0] if fit <= Fit.WHOLE else None


def _add(name: str, holders: dict[str, str]) -> None:
    holders.setdefault(name, "")
    if len(holders) > MAX_TERRITORIES:
        raise Invalid(t("A map has 2 to {most} territories.", most=MAX_TERRITORIES))


def _holders(entries: Sequence[_Entry]) -> dict[str, str]:
    """By territory. One may have several lines, as in a list of pairs."""
    if sum(len(entry.links) or 1 for entry in entries) > 2 * MAX_LINKS + MAX_TERRITORIES:
        raise Invalid(t("A map has {most} links at most.", most=MAX_LINKS))
    holders: dict[str, str] = {}
    for entry in entries:
        name = _same(entry.name, holders) or entry.name
        _add(name, holders)
        if entry.holder and holders[name] and folded(entry.holder) != folded(holders[name]):
            with on_line(entry.line):
                raise Invalid(t("{name} is given two holders.", name=Code(name)))
        holders[name] = holders[name] or entry.holder
    return holders


def _links(
    entries: Sequence[_Entry], holders: dict[str, str], answers: Answers
) -> tuple[tuple[str, str], ...]:
    """A territory that is named only as a link is added to `holders`, once the organiser agrees."""
    listed = list(holders)
    links: dict[frozenset[str], tuple[str, str]] = {}
    for entry in entries:
        name = _same(entry.name, listed) or entry.name
        for typed in entry.links:
            with on_line(entry.line):
                others = [each for each in holders if each != name]
                other = _same(typed, holders) or _meant(typed, others, answers)
                if other == name:
                    raise Invalid(t("{name} is linked to itself.", name=Code(name)))
            _add(other, holders)
            links.setdefault(frozenset((name, other)), (name, other))
    if added := list(holders)[len(listed) :]:
        cause = t("These are named only as links, so nobody holds them: {names}.", names=join(", ", added))
        confirm(answers, "added territories", cause, t("Add them"))
    return tuple(links.values())


def _meant(typed: str, known: Sequence[str], answers: Answers) -> str:
    _, near = best(typed, known)
    if not near:
        return typed
    options: dict[str, Words] = {**{name: name for name in near[:9]}, typed: t("A new territory")}
    cause = t("Which do you mean by {name}?", name=Code(typed))
    return ask(answers, cause, Choice(f"territory {typed}", t("Which one?"), options))


def _check(land: TerritoryMap, answers: Answers) -> None:
    if len(land.territories) < 2:
        raise Invalid(t("A map has 2 to {most} territories.", most=MAX_TERRITORIES), [EXAMPLE])
    if len(land.links) > MAX_LINKS:
        raise Invalid(t("A map has {most} links at most.", most=MAX_LINKS))
    for name in land.holders:
        if not land.neighbours(name):
            raise Invalid(t("{name} is linked to no other territory.", name=Code(name)), [EXAMPLE])
    if apart := land.cut_off():
        cause = t("No link leads from the rest of the map to {names}.", names=join(", ", apart))
        confirm(answers, "cut off", cause, t("Keep it so"))
