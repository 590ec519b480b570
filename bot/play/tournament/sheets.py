"""Many entrants at once, from a pasted list of names or a spreadsheet."""

import re

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.tables import COMMENT, Column, Row, TableReader, numbered_lines, on_line
from bot.play.tournament.entries import MAX_NAME, Details, Listed
from bot.questions import Answers, Choice, ask
from bot.rules.pairing.field import MAX_ENTRANTS
from bot.text import t

MAX_FILE_BYTES = 500_000
_HEADINGS = Phrasebook("tournament.headings")
_NAMES = ("name", "first name", "last name")
_TABLE = TableReader(_HEADINGS, lambda columns: any(each.meaning in _NAMES for each in columns))
_BULLET = re.compile(r"^\s*(?:[-*•]|\d{1,3}[.)])\s+")
_MENTION = re.compile(r"<@!?(\d{15,20})>")
_ID = re.compile(r"\d{17,20}")


@frozen
class Sheet:
    players: tuple[Listed, ...]
    left_out: tuple[LeftOut, ...] = ()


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
    split = [
        (line.number, [cell for each in re.split("[,;\t]", line.text) if (cell := each.strip('" '))])
        for line in lines
    ]
    meant = "name"
    if any(cells[1:] for _, cells in split):
        readings = {
            "players": t("More players"),
            "details": t("Faction, side, club"),
            "name": t("The rest of the name"),
        }
        cause = t("That list has no headings. What comes after the first name on a line?")
        meant = ask(answers, cause, Choice("columns", t("Which one?"), readings))
    if meant == "players":
        split = [(number, [cell]) for number, cells in split for cell in cells]
    if meant != "details":
        return [Row(number, ((Column("", "name"), ", ".join(cells)),)) for number, cells in split]
    table = _TABLE.read(
        "\n".join(["name\tfaction\tside\tclub", *(re.sub("[,;]", "\t", each.text) for each in lines)])
    )
    assert table
    return [Row(line.number, row.cells) for line, row in zip(lines, table.rows, strict=False)]


def _listed(row: Row) -> Listed:
    given, surname = _cell(row, "first name"), _cell(row, "last name")
    # Beside a first name or a surname, a column that is just called `name` holds the other.
    parts = (given, surname) if given and surname else (given, _cell(row, "name"), surname)
    typed = _BULLET.sub("", " ".join(parts))
    account = _cell(row, "user")
    mention = _MENTION.search(f"{typed} {account}")
    user = mention[1] if mention else account if _ID.fullmatch(account) else None
    name = " ".join(_MENTION.sub("", typed).split())
    with on_line(row.number):
        if not 0 < len(name) <= MAX_NAME:
            raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
        details = Details(**{each: _cell(row, each) or None for each in Details.model_fields})
        details.require_short()
    return Listed(name=name, user=user, details=details)


def _cell(row: Row, meaning: str) -> str:
    return next(iter(row.under(meaning)), "")
