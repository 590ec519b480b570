"""Many entrants at once, from a pasted list of names or a spreadsheet."""

import re
from collections.abc import Sequence

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.tables import COMMENT, Column, Line, Row, TableReader, numbered_lines, on_line
from bot.play.tournament.entries import MAX_NAME, Details, Listed
from bot.questions import Answers, Choice, ask
from bot.rules.pairing.field import MAX_ENTRANTS
from bot.text import t

MAX_FILE_BYTES = 500_000
_HEADINGS = Phrasebook("tournament.headings")
_NAMES = ("name", "first name", "last name")
_BETWEEN_CELLS = re.compile(r"[,;\t]| [-–—] | ?\((?=[^()]*\)\s*$)")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_MENTION = re.compile(r"<@!?(\d{15,20})>")
_ID = re.compile(r"\d{17,20}")


@frozen
class Sheet:
    players: tuple[Listed, ...]
    left_out: tuple[LeftOut, ...] = ()


def _asked_for(heading: str) -> str | None:
    """The headings of a sign-up form are questions, such as `Your name` and `Which army?`."""
    meanings = {found.meaning for found in _HEADINGS.scan(heading)} if len(heading) <= MAX_NAME else ()
    return next(iter(meanings)) if len(meanings) == 1 else None


_TABLE = TableReader(_HEADINGS, lambda columns: any(each.meaning in _NAMES for each in columns), _asked_for)


def read_sheet(text: str, answers: Answers) -> Sheet:
    table = _TABLE.read(text)
    rows = table.rows if table else _bare_rows(text, answers)
    if not 0 < len(rows) <= MAX_ENTRANTS:
        raise Invalid(t("Give from 1 to {most} players, one on each line.", most=MAX_ENTRANTS))
    return Sheet(tuple(map(_listed, rows)), table.left_out if table else ())


def _bare_rows(text: str, answers: Answers) -> list[Row]:
    """With no headings, a comma may part two players, a player and an army, or the parts of a name."""
    lines = [line for line in numbered_lines(text) if not COMMENT.match(line.text)]
    if lines and _HEADINGS.meaning(lines[0].text.strip('":,;\t ')) == "name":
        lines = lines[1:]
    split = {
        line: [cell.strip('" )') for cell in _BETWEEN_CELLS.split(_BULLET.sub("", line.text))]
        for line in lines
    }
    meant = "name"
    if any(any(cells[1:]) for cells in split.values()):
        readings = {
            "players": t("More players"),
            "details": t("Faction, side, club"),
            "name": t("The rest of the name"),
        }
        cause = t("That list has no headings. What comes after the first name on a line?")
        meant = ask(answers, cause, Choice("columns", t("Which one?"), readings))
    if meant == "players":
        return [_row(line, [cell]) for line, cells in split.items() for cell in cells if cell]
    return [
        _row(line, cells if meant == "details" else [line.text.strip('",;\t ')])
        for line, cells in split.items()
    ]


def _row(line: Line, cells: Sequence[str]) -> Row:
    columns = [Column("", meaning) for meaning in ("name", *Details.model_fields)]
    if any(cells[len(columns) :]):
        with on_line(line.number):
            raise Invalid(t("That has more than a name, faction, side and club. Give the list headings."))
    return Row(line.number, tuple(zip(columns, cells, strict=False)))


def _listed(row: Row) -> Listed:
    given, surname = _cell(row, "first name"), _cell(row, "last name")
    # Beside a first name or a surname, a column that is just called `name` holds the other.
    parts = (given, surname) if given and surname else (given, _cell(row, "name"), surname)
    typed = _BULLET.sub("", " ".join(parts))
    account = _cell(row, "user")
    mention = _MENTION.search(f"{typed} {account}")
    user = mention[1] if mention else account if _ID.fullmatch(account) else None
    name = " ".join(_MENTION.sub("", typed).split()).removeprefix("@")
    with on_line(row.number):
        if user and not name:
            raise Invalid(t("Give the player's name beside the mention."))
        if not 0 < len(name) <= MAX_NAME:
            raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
        details = Details(**{each: _cell(row, each) or None for each in Details.model_fields})
        details.require_short()
    return Listed(name=name, user=user, details=details)


def _cell(row: Row, meaning: str) -> str:
    """Of several such columns, one whose heading says just that comes first."""
    found = [
        (column.heading not in _HEADINGS, cell) for column, cell in row.cells if column.meaning == meaning
    ]
    return min(found, key=lambda each: each[0])[1] if found else ""
