"""A text list as an army, with figures from the catalogue."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import compress

from bot.errors import Invalid
from bot.lexicon.typos import most_alike
from bot.questions import Answers
from bot.rules.w40k.datasheets.factions import Datasheet
from bot.rules.w40k.datasheets.units import Army, ListChecks, Unit
from bot.rules.w40k.input.catalogue.finding import Catalogue
from bot.rules.w40k.input.catalogue.spelling import key
from bot.rules.w40k.input.names import quoted
from bot.rules.w40k.input.options import MAX_NAME
from bot.rules.w40k.input.text_lists.entries import Entry, Outline
from bot.rules.w40k.input.text_lists.header import Header, read_header
from bot.rules.w40k.input.text_lists.inquiry import Inquiry
from bot.rules.w40k.input.text_lists.leaders import joins
from bot.rules.w40k.input.text_lists.lines import LIST_WORDS
from bot.rules.w40k.input.text_lists.listing import Listing, Row, require_few_units, unused_name
from bot.rules.w40k.input.text_lists.sources import best_printing, with_army_rules
from bot.rules.w40k.input.text_lists.squads import Squad, goes_on_without_bullets, read_squad
from bot.rules.w40k.input.text_lists.units import UnitReader, listed_size, vocabulary
from bot.text import t

MAX_SKIPPED, MAX_QUOTED = 10, 60


def read_army(outline: Outline, catalogue: Catalogue, answers: Answers) -> Listing:
    require_few_units(len(outline.entries))
    header, inquiry = read_header(outline), Inquiry(answers)
    # New Recruit lists a faction's reminders as it does units, at no points.
    entries = [
        each for each in outline.entries if each.points != 0 or each.details or catalogue.called(each.name)
    ]
    faction = _named_faction(header, catalogue) or _evident_faction(entries, catalogue)
    detachments = _detachments(header, [each.name for each in catalogue.detachments(faction, header.edition)])
    sheets = [_datasheet(entry.name, faction, header.edition, catalogue, inquiry) for entry in entries]
    if not faction and not any(catalogue.called(entry.name) for entry in entries):
        cause = t(
            "That is not an army list for 40k: I know no unit in it, such as {name}.",
            name=quoted(outline.entries[0].name),
        )
        raise Invalid(cause)
    enhancement = partial(
        catalogue.enhancement, faction=faction, detachments=detachments, edition=header.edition
    )
    is_sparse = goes_on_without_bullets(entries)
    printings = {
        sheet: best_printing(
            sheet, [*compress(entries, (each == sheet for each in sheets))], catalogue, is_sparse=is_sparse
        )
        for sheet in set(sheets)
        if sheet
    }
    sheets = [sheet and printings[sheet] for sheet in sheets]
    editions = Counter(sheet.edition for sheet in sheets if sheet)
    edition = max(editions, key=editions.__getitem__, default=header.edition)
    rules = catalogue.army_rules(faction, detachments, edition).but(points_limit=header.limit)
    sheets = with_army_rules(sheets, rules.abilities, catalogue.family(faction))
    squads = [
        read_squad(entry, vocabulary(entry, sheet), is_sparse=is_sparse)
        for entry, sheet in zip(entries, sheets, strict=True)
    ]
    # New Recruit, which labels the faction, can leave out the weapons that a model has by default.
    is_abridged = bool(header.faction) and any(
        squad.names_no_gear and sheet and sheet.weapons for squad, sheet in zip(squads, sheets, strict=True)
    )
    rows = _rows(
        zip(entries, squads, sheets, strict=True), UnitReader(inquiry, cache(enhancement), is_abridged)
    )
    units = [row.unit.but(edition=edition) for row in rows if row.unit]
    army = Army(
        name=(_name(header, catalogue) or faction or "Army")[:MAX_NAME],
        edition=edition,
        units=tuple(units),
        unread=tuple(row.name for row in rows if not row.unit),
        rules=rules,
        checks=_checks(outline, header, set(editions)),
    )
    leads = [
        bool(sheet and (sheet.leads or all(each.character for each in sheet.models))) for sheet in sheets
    ]
    pairs = ((rows[leader].unit, rows[guard].unit) for leader, guard in joins(entries, leads).items())
    names = tuple((leader.name, guard.name) for leader, guard in pairs if leader and guard)
    return Listing(army, rows, names, tuple(inquiry.open.values()))


def _rows(listed: Iterable[tuple[Entry, Squad, Datasheet | None]], reader: UnitReader) -> tuple[Row, ...]:
    rows, units = [], list[Unit]()
    for entry, squad, sheet in listed:
        if sheet:
            unit = reader.read(entry, squad, sheet)
            name = entry.name if key(entry.name) == key(sheet.name) else sheet.name
            units.append(unit.but(name=unused_name(name, units)))
            rows.append(Row(entry.name, len(unit.models), units[-1]))
        else:
            rows.append(Row(entry.name[:MAX_QUOTED], listed_size(entry, squad) or 1, None))
    return tuple(rows)


def _name(header: Header, catalogue: Catalogue) -> str:
    own = (
        each
        for each in header.titles
        if LIST_WORDS.meaning(each) != "alliance" and not catalogue.faction(each)
    )
    return header.titles[0] if len(header.titles) == 1 else next(own, "")


def _named_faction(header: Header, catalogue: Catalogue) -> str:
    """A chapter is named after its parent."""
    labels = header.faction.split(" - ") if header.faction else header.labels[:40]
    return next(filter(None, map(catalogue.faction, reversed(labels))), "")


def _evident_faction(entries: Sequence[Entry], catalogue: Catalogue) -> str:
    """The one with datasheets for the most units, unless two tie."""
    owners = [{sheet.faction for sheet in catalogue.called(entry.name)} for entry in entries]
    counts = Counter(
        faction
        for faction in set[str]().union(*owners)
        for each in owners
        if each.intersection(catalogue.family(faction))
    )
    leading = [faction for faction, count in counts.items() if count == max(counts.values())]
    return leading[0] if len(leading) == 1 else ""


def _detachments(header: Header, known: Sequence[str]) -> list[str]:
    """A name may itself have `and` in it, so the longest run of parts that is known is taken."""
    by_key = {key(name): name for name in known}
    found = []
    for text in [header.detachments] if header.detachments else header.labels:
        parts = re.split(rf"(,? {LIST_WORDS.pattern('and')} |, | \+ )", text)
        while parts:
            runs = ((end, by_key.get(key("".join(parts[:end])))) for end in range(len(parts), 0, -2))
            end, name = next((run for run in runs if run[1]), (1, header.detachments and parts[0]))
            found += [name[:MAX_QUOTED]] if name else []
            parts = parts[end + 1 :]
    return list(dict.fromkeys(found))


def _datasheet(
    name: str, faction: str, edition: int | None, catalogue: Catalogue, inquiry: Inquiry
) -> Datasheet | None:
    found = catalogue.called(name, faction, edition)
    if len({(each.models, each.profiles, each.abilities) for each in found}) == 1:
        return found[0]
    if found:
        options, hint = {each.faction: each for each in found}, t("Several factions have this unit")
    else:
        every, family = catalogue.datasheets(edition), catalogue.family(faction)
        own = {each.name: each for each in every if each.faction in family or not faction}
        options, hint = {near: own[near] for near in most_alike(name, own)}, t("No datasheet has this name")
    return options.get(inquiry.meant(f"unit {name}", name[:MAX_QUOTED], hint, options) or "")


def _checks(outline: Outline, header: Header, editions: set[int]) -> ListChecks:
    def differing(stated: int | None, read: int) -> tuple[int, int] | None:
        return None if stated in (None, read) else (stated or 0, read)

    return ListChecks(
        points=differing(header.points, sum(entry.points or 0 for entry in outline.entries)),
        editions=next(
            filter(None, (differing(header.edition or max(editions), each) for each in editions)), None
        ),
        skipped=tuple(line[:MAX_QUOTED] for line in outline.skipped[:MAX_SKIPPED]),
    )
