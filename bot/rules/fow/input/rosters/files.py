"""A file of platoons: typed lines, or a spreadsheet's rows with or without headings."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.lexicon.tables import REMARKS, Line, Row, Table, TableReader, cells, is_total, numbered_lines
from bot.questions import Answers, Choice, ask
from bot.rules.core import Context
from bot.rules.fow.battle import Battle
from bot.rules.fow.input.cards.forces import force_lines
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.editions import edition_of
from bot.rules.fow.input.rosters.missing import RATINGS
from bot.rules.fow.input.rosters.names import require_clear_name
from bot.rules.fow.input.rosters.units import Unit, filled_unit, read_train, sketch_unit
from bot.rules.fow.input.words.fields import EXAMPLE, MAX_LINE, platoon_fields
from bot.rules.fow.input.words.tokens import tokens
from bot.text import Code, join, t

MAX_FILE_BYTES = 100_000
MAX_FILE_PLATOONS = 100
_MOST_ROWS = 10 * MAX_FILE_PLATOONS
_LINE_EXAMPLE = f"Grenadiers = {EXAMPLE}"

_COMMENT_LINE = re.compile(r'\s*"?(?://|```|#(?![\d,;\t|]))')  # `#1 Platoon` is a name.
_COMMENT = re.compile(r"\s(?:#|//)(?!\d)[^=]*$")
_BULLET = re.compile(r"^\s*(?:[-*+–—]\s|[•·◦▪]|\d+\)\s)\s*")
_COUNT = re.compile(r"(?<![\w./:#-])(?:\d{1,2} ?[x×]? +|\d{1,2}[x×])([^\W\d]+)")
_FIGURE = re.compile(r"[\d.,]+ ?([^\W\d]*)\.?")
_AFTER_A_NAME = re.compile(r":|\s[-–—]\s|\(")
_UNREAD = "unread"
_FIGURES = ("armour", "front", "side", "top", "tank assault", "range", "ROF", "AT", "FP")
"""The columns of an arsenal, each as a line would say it."""
_TABLES = TableReader(
    Phrasebook("fow-files.headings"),
    is_header=lambda columns: {"name", "teams"} <= {column.meaning for column in columns},
    other_heading=lambda heading: _UNREAD,  # Teams with unquoted commas may have run on into it.
    runs_on=("name", "ratings", "count", "teams", *_FIGURES, _UNREAD),
    reads_above=lambda line: "=" in line and _has_count(line),
    comment=_COMMENT_LINE,
)


@frozen
class Army:
    units: tuple[Unit, ...]
    left_out: tuple[LeftOut, ...]


def read_army(text: str, answers: Answers, *, can_ask: bool = False, context: Context | None = None) -> Army:
    """A platoon or a whole train on each line. One bad line refuses them all.

    With a `context`, its edition and its catalogues count.
    """
    left_out: list[LeftOut] = []
    table = _TABLES.read(text)
    context = context or Context()
    if table:
        lines = _table_lines(table, answers, left_out)
    else:
        lines = as_a_force(text, Battle(), context, left_out) or list(_typed_lines(text, left_out))
    _require_few(lines)
    units: dict[str, Unit] = {}
    inquiry = Inquiry(answers, can_ask, library=context.library)
    for number, line in lines:
        try:
            unit = _unit(line, replace(inquiry, edition=edition_of([line], Battle(), context)))
            if units.setdefault(unit[0].name.casefold(), unit) is not unit:
                renamed = f"{unit[0].name} {number} ={line.partition('=')[2]}".strip()
                raise Invalid(t("The name {name} is used twice.", name=Code(unit[0].name)), [renamed])
        except Refusal as fault:
            cause = t(
                "Nothing was saved, because of line {number}. {fault}", number=number, fault=fault.cause
            )
            mended = [example for example in fault.examples if " =" in example]
            raise Invalid(cause, mended or [_LINE_EXAMPLE, "# A title or a comment"]) from None
    inquiry.close()
    return Army(tuple(units.values()), tuple(left_out))


def as_a_force(text: str, battle: Battle, context: Context, left_out: list[LeftOut]) -> list[Line]:
    """The units of a fourth edition list. There are none if it is third's, or has a name on every line."""
    rows = [line for _, line in _bare_lines(text, [])]
    if (
        all("=" in row for row in rows)
        or len(rows) > _MOST_ROWS
        or not edition_of(rows, battle, context).has_cards
    ):
        return []
    return force_lines(text, left_out)


def read_train_file(text: str, answers: Answers) -> Army:
    """One train, laid out as an army is, except that a platoon needs no name and may run over lines."""
    left_out: list[LeftOut] = []
    if table := _TABLES.read(text):
        lines = _table_lines(table, answers, left_out)
    else:
        lines = [Line(number, _rejoined(line)) for number, line in _bare_lines(text, left_out)]
    _require_few(lines)
    return Army((read_train("\n".join(line.text for line in lines), Inquiry(answers)),), tuple(left_out))


def saved_line(unit: Unit) -> str:
    """It refuses a unit that would not survive a download and an upload."""
    for each in unit:
        require_clear_name(each.name)
        if unit[0].train and not {";", "|"}.isdisjoint(each.name):
            raise Invalid(t("{name} cannot be a name in a train, as it has ; or |.", name=Code(each.name)))
    line = write_unit(unit)
    if _COMMENT_LINE.match(line) or _BULLET.match(line):
        raise Invalid(t("{name} begins like a comment or a bullet.", name=Code(unit[0].name)))
    if len(line) > MAX_LINE:
        raise Invalid(t("{name} is too large to save.", name=Code(unit[0].name)))
    return line


def _require_few(lines: Sequence[Line]) -> None:
    if not lines:
        raise Invalid(t("That file has no platoons."), [_LINE_EXAMPLE])
    if len(lines) > MAX_FILE_PLATOONS:
        raise Invalid(t("A file holds {most} platoons at most.", most=MAX_FILE_PLATOONS))


def _unit(line: str, inquiry: Inquiry) -> Unit:
    if len(line) > MAX_LINE:
        raise Invalid(t("A platoon's line takes {most} characters at most.", most=MAX_LINE))
    unit = filled_unit(sketch_unit(line, inquiry), RATINGS, inquiry.into(line))
    if not unit[0].name:
        raise Invalid(t("A saved platoon needs a name."))
    saved_line(unit)
    return unit


def _has_count(text: str) -> bool:
    return any(found[1] not in REMARKS for found in _COUNT.finditer(text))


def _is_teams(cell: str) -> bool:
    found = _COUNT.match(cell)
    return found is not None and found[1] not in REMARKS


def _table_lines(table: Table, answers: Answers, left_out: list[LeftOut]) -> list[Line]:
    meanings = [column.meaning for column in table.columns]
    after = len(meanings) - meanings[::-1].index("teams")
    strays = {row.number: _strays(row, after) if table.delimiter == "," else [] for row in table.rows}
    lines = [Line(number, _bare(line)) for number, line in table.statements]
    # Where a row is too long, its teams have certainly run on. Otherwise they may be a note.
    sure = {row.number: strays[row.number][: len(row.cells) - len(meanings)] for row in table.rows}
    doubtful = {
        number: found[len(sure[number])]
        for number, found in strays.items()
        if found != sure[number] and meanings[after] == _UNREAD
    }
    run_on = strays if doubtful and _are_teams(doubtful, table.columns[after].heading, answers) else sure
    rows: list[Line] = []
    heading = ""
    for row in table.rows:
        name, ratings, teams = _row_parts(row, table, after, len(run_on[row.number]), left_out)
        # A platoon that takes several rows is named in the first, as merged cells are.
        if heading and not name and ratings in ("", heading.partition(" = ")[2]):
            rows[-1] = Line(rows[-1].number, f"{rows[-1].text}, {teams}")
        else:
            heading = name and f"{name} = {ratings}"
            rows.append(Line(row.number, f"{name} = {ratings}: {teams}"))
    left_out += table.left_out
    return [*lines, *rows]


def _strays(row: Row, after: int) -> list[str]:
    return list(takewhile(_is_teams, (cell for _, cell in row.cells[after:])))


def _are_teams(doubtful: dict[int, str], heading: str, answers: Answers) -> bool:
    places = (
        t("{text} in line {number}", text=Code(cell[:40]), number=number)
        for number, cell in list(doubtful.items())[:5]
    )
    cause = t(
        "Teams may have run on into the column {heading}, for want of quotes: {places}.",
        heading=Code(heading[:40] or "?"),
        places=join("; ", places),
    )
    options = {"teams": t("More teams"), "notes": t("Notes, to leave out")}
    return ask(answers, cause, Choice("run-on teams", t("What are they?"), options)) == "teams"


def _row_parts(
    row: Row, table: Table, after: int, run_on: int, left_out: list[LeftOut]
) -> tuple[str, str, str]:
    """Its name, ratings and teams.

    The `run_on` cells that follow the teams' column are teams too, and push the later ones along.
    """
    columns = [*table.columns[:after], *[table.columns[after - 1]] * run_on, *table.columns[after:]]
    held: dict[str | None, list[str]] = defaultdict(list)
    for place, (_, cell) in enumerate(row.cells):
        if not cell:
            continue
        if place >= len(columns):
            if columns[-1].meaning != _UNREAD or _is_teams(cell):
                held["teams"].append(cell)
            else:
                left_out.append(LeftOut("cells", cell, row.number))
        elif columns[place].meaning == _UNREAD:
            left_out.append(LeftOut("column", columns[place].heading, place + 1 - run_on * (place >= after)))
        else:
            held[columns[place].meaning].append(cell)
    count, teams = " ".join(held["count"]), ", ".join(held["teams"])
    if count and (_has_count(teams) or "," in teams):
        left_out.append(LeftOut("cells", count, row.number))
        count = ""
    figures = " ".join(f"{each} {cell}" for each in _FIGURES for cell in held[each] if cell not in "-–—")
    if figures and ("," in teams or len(_COUNT.findall(teams)) > 1):  # They may be of any of its teams.
        left_out.append(LeftOut("cells", figures, row.number))
        figures = ""
    return " ".join(held["name"]), " ".join(held["ratings"]), f"{count} {teams} {figures}".rstrip()


def _bare(line: str) -> str:
    return _COMMENT.sub("", _BULLET.sub("", line)).strip()


def _bare_lines(text: str, left_out: list[LeftOut]) -> Iterator[Line]:
    """Without bullets, comments and totals."""
    for number, line in numbered_lines(text):
        if _COMMENT_LINE.match(line):
            if _has_count(line) and re.search("[=,;\t]", line):
                left_out.append(LeftOut("line", line, number))
        elif is_total(_filled(line)):
            left_out.append(LeftOut("line", line, number))
        else:
            yield Line(number, _bare(line))


def _typed_lines(text: str, left_out: list[LeftOut]) -> Iterator[Line]:
    """Each in the notation. Without headings, a row has the name first."""
    for number, line in _blocks(text, list(_bare_lines(text, left_out))):
        row = _filled(line)
        if "=" in line:
            yield Line(number, _rejoined(line))
        elif _has_count(line) and not _is_title(row) and (named := _named(line, row[0])):
            yield Line(number, named)
        elif _is_title(row):
            left_out.append(LeftOut("line", line, number))
        elif len(row) < 2 or ":" in row[0] or (_has_count(row[0]) and _is_teams(row[1])):
            yield Line(number, _rejoined(line))
        else:
            points = _FIGURE.fullmatch(row[-1])
            if points and (points[1] in REMARKS or (not points[1] and any(map(_has_count, row[1:])))):
                left_out.append(LeftOut("cells", row.pop(), number))
            yield Line(number, f"{row[0]} = {', '.join(row[1:])}")
    left_out.sort(key=lambda part: part.number)


def _named(line: str, first_cell: str) -> str | None:
    """`Rifles: CV 6 infantry` or `Rifles (CV) - 6 infantry`, with an equals sign after its name."""
    name, rest = _name_and_rest(line)
    is_a_name = name and len(name) < len(first_cell) and not _has_count(name)
    return f"{name} = {rest}" if is_a_name else None


def _name_and_rest(line: str) -> tuple[str, str]:
    """A name ends at a colon, a dash, a bracket or a rating."""
    line = plain(line)
    head = _AFTER_A_NAME.split(line)[0][:MAX_LINE]
    ratings = (word for word in tokens(head) if platoon_fields(word).keys() & {"motivation", "skill"})
    end = next((word.start for word in ratings), len(head))
    return line[:end].strip(), re.sub(r"\s[-–—]\s", ", ", line[end:]).lstrip(":, ")


def _blocks(text: str, lines: Sequence[Line]) -> Iterator[Line]:
    """A heading and the teams that are indented or bulleted under it are one platoon."""
    depth = {number: len(line) - len(_BULLET.sub("", line).lstrip()) for number, line in numbered_lines(text)}
    place = 0
    while place < len(lines):
        number, heading = lines[place]
        place += 1
        end, is_title = place, "=" not in heading and _is_title(_filled(heading))
        while is_title and end < len(lines) and depth[lines[end].number] > depth[number]:
            end += 1
        under = lines[place:end]
        is_flat = len({depth[each.number] for each in under}) == 1
        counted = [each.text for each in under if _has_count(each.text)]
        if is_flat and counted and all(_COUNT.match(each) and "=" not in each for each in counted):
            name, rest = _name_and_rest(heading)
            place = end
            heading = f"{name} = {', '.join(filter(None, [rest, *(each.text for each in under)]))}"
        yield Line(number, heading)


def _is_title(row: Sequence[str]) -> bool:
    """It counts no teams, and has nothing after its first cell but a year or the points."""
    return not any(map(_has_count, row)) and all(re.search(r"(?<![\w/])\d{3}", cell) for cell in row[1:])


def _filled(line: str) -> list[str]:
    """Its cells, by the first delimiter that leaves no more than a name before it."""
    if quoted := re.match(r'"(?:[^"]|"")*" ?([,;\t|]|$)', line):
        return list(filter(None, cells(line, quoted[1] or ",")))
    for delimiter in "\t;|":
        first, found, _ = line.lstrip("\t;| ").partition(delimiter)
        name, *rest = re.split("[,;|]", first)
        if found and (
            delimiter == "\t" or (len(rest) < 2 and not any(map(_has_count, rest)) and ":" not in name)
        ):
            return list(filter(None, cells(line, delimiter)))
    return list(filter(None, cells(line, ",")))


def _rejoined(line: str) -> str:
    """A spreadsheet quotes a whole line, or cuts it at its commas and quotes the pieces."""
    return ", ".join(_filled(line)) if line.startswith('"') or '""' in line or "\t" in line else line
