"""What a map says of itself: `name: The mill; size: 20x15`."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.errors import Invalid
from bot.frozen import frozen
from bot.lexicon.phrasebook import Found, Phrasebook
from bot.questions import Answers, Choice, Typed, ask
from bot.rules.hexes.layout import BOARD_HEIGHT, BOARD_WIDTH, MAX_COLUMNS, MAX_ROWS, Layout, Lettered
from bot.text import Code, Words, t

SETTINGS = Phrasebook("hexes.settings")
MAX_MAP_NAME = 40
MAX_ACROSS, MAX_DOWN = (MAX_COLUMNS - 1) // BOARD_WIDTH, MAX_ROWS // BOARD_HEIGHT
"""In boards."""
HEX_NAME = re.compile(r"\b(?:\d{3,5}|(?:\d{1,3}[ab]?)?[a-z]{1,2}\d{1,2})\b", re.IGNORECASE)

_PARITIES, _JOINING = Phrasebook("hexes.parities"), Phrasebook("hexes.joining")
_SEPARATOR = re.compile(r'"?\s*[:=,;\t][\s"]*')
_SIZE = re.compile(r"\d{1,6}\s*(\*|[^\W\d_]+)\s*\d{1,6}\b")
_TURNED, _SWITCH = Phrasebook("hexes.turned"), Phrasebook("hexes.switch")
_BOARD = re.compile(r"(?:bd ?)?([0-9]{1,3}[ab]?)( ?r| ?\(r\))?(?!\w)", re.IGNORECASE)
_BEFORE_A_WORD, _BETWEEN_BOARDS = re.compile(r" ?\(?"), re.compile(r'[\s,/")]*')
_NAME = re.compile(r"[^;\t]*")
_FORMS = {
    "size": "size: 20x15",
    "lower": "lower: even",
    "boards": "boards: 3 4 / 5 6",
    "artwork": "artwork: yes",
}
OF_BOARDS = ("boards", "artwork")
"""The settings of a map that is made of boards."""


@frozen
class Setting:
    """`value` is empty where it does not have the form that `key` takes."""

    line: int
    key: str
    value: str


def _keys(line: str) -> Iterator[Found]:
    """Each ends where its value begins."""
    for found in SETTINGS.scan(line):
        if separator := _SEPARATOR.match(line, found.end):
            yield replace(found, end=separator.end())


def begins_with_setting(line: str) -> bool:
    found = SETTINGS.at(text := line.lstrip('" '), 0)
    return bool(found and _SEPARATOR.match(text, found.end))


def split_settings(number: int, line: str) -> tuple[list[Setting], str]:
    """The settings in a line, and what is left of it."""
    settings, kept, end = [], [], 0
    for key in _keys(line):
        if key.start >= end:
            kept.append(line[end : key.start])
            value, end = _value(key.meaning, line, key.end)
            settings.append(Setting(number, key.meaning, value))
    return settings, ";".join([*kept, line[end:]])


def _value(key: str, line: str, start: int) -> tuple[str, int]:
    """With the place at which it ends."""
    if key == "lower":
        parity = _PARITIES.at(line, start)
        if parity is None:
            return "", start
        after = _JOINING.at(line, parity.end + 1)
        return parity.meaning, after.end if after and after.meaning == "columns" else parity.end
    if key == "artwork":
        switch = _SWITCH.at(line, start)
        return (switch.meaning, switch.end) if switch else ("", start)
    if key == "boards":
        return _boards_at(line, start)
    found = {"size": _SIZE, "name": _NAME}[key].match(line, start)
    if found is None or (key == "size" and found[1] != "*" and _JOINING.meaning(found[1]) != "by"):
        return "", start
    if key == "name" and any(HEX_NAME.match(part.strip()) for part in found[0].split(":")[1:]):
        raise Invalid(t("End the map's name with a semicolon."), ["name: The mill;"])
    return found[0].strip('", '), found.end()


def _boards_at(line: str, at: int) -> tuple[str, int]:
    """As `Lettered.written` has them, and where they end."""
    written = []
    while board := _BOARD.match(line, at):
        word = _TURNED.at(line, _past(_BEFORE_A_WORD, line, board.end()))
        end = word.end if word else board.end()
        at = _past(_BETWEEN_BOARDS, line, end)
        written.append(board[1].lower() + "r" * bool(board[2] or word) + " /" * ("/" in line[end:at]))
    return " ".join(written), at


def with_heading(text: str) -> str:
    """A bare `4 / 2` is a layout of boards. Three digits are more likely a hex."""
    written, end = _boards_at(text.strip(), 0)
    is_layout = written and end == len(text.strip()) and not re.search("[0-9]{3}", written)
    return f"boards: {text.strip()}" if is_layout else text


def _past(optional: re.Pattern[str], line: str, at: int) -> int:
    return found.end() if (found := optional.match(line, at)) else at


def map_name(typed: str) -> str:
    """Less the signs that would end it when it is written out."""
    name = " ".join(re.sub(r'[;:#"/]', " ", typed).split()).strip(", ")
    if len(name) > MAX_MAP_NAME:
        raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_MAP_NAME))
    return name


def laid_out(layout: Layout, setting: Setting) -> Layout:
    key, value = setting.key, setting.value
    if isinstance(layout, Lettered) != (key in OF_BOARDS):
        forms = [form for each, form in _FORMS.items() if (each in OF_BOARDS) != (key in OF_BOARDS)]
        raise Invalid(t("This game's maps take no {setting}.", setting=Code(key)), forms)
    if not value:
        raise Invalid(t("What follows {setting} cannot be read.", setting=Code(key)), [_FORMS[key]])
    if key == "lower":
        return layout.but(lower=value)
    if key == "boards":
        return _boards(value)
    if key == "artwork":
        return layout
    columns, rows = map(int, re.findall(r"\d+", value))
    if not (0 < columns <= MAX_COLUMNS and 0 < rows <= MAX_ROWS):
        cause = t(
            "A map has 1 to {columns} columns and 1 to {rows} rows.", columns=MAX_COLUMNS, rows=MAX_ROWS
        )
        raise Invalid(cause, [_FORMS[key]])
    return layout.but(columns=columns, rows=rows)


def ask_boards(named: Sequence[str], answers: Answers) -> Lettered:
    """How the boards lie, for a map that names hexes on several and does not say."""

    def parse(typed: str) -> Lettered:
        written, end = _boards_at(typed, 0)
        layout = _boards(written) if written and end == len(typed) else Lettered()
        if not {board for row in layout.boards for board in row} >= set(named):
            raise Invalid(t("Give each board once, and the same number of boards in every row."))
        return layout

    if len(named) > MAX_ACROSS * MAX_DOWN:
        raise _too_many_boards()
    cause = t(
        "Those hexes are on different boards. Say how the boards lie: "
        "left to right, with / before the next row."
    )
    label = t("The boards, row by row")
    examples = [f"boards: {' / '.join(named)}"] if len(named) <= MAX_DOWN else []
    if len(named) == 2:
        ways = [between.join(order) for order in (named, named[::-1]) for between in (" ", " / ")]
        options: dict[str, Words] = {way: way for way in ways}
        question = Choice("two boards", label, options | {"": t("Something else")})
        if picked := ask(answers, cause, question, examples):
            return parse(picked)
    return ask(answers, cause, Typed("boards", label, parse, suggested=" ".join(named)), examples)


def _too_many_boards() -> Invalid:
    return Invalid(
        t("A map is at most {across} boards across and {down} down.", across=MAX_ACROSS, down=MAX_DOWN)
    )


def _boards(written: str) -> Lettered:
    rows = [row for part in written.split("/") if (row := part.split())]
    layout = Lettered(
        boards=tuple(tuple(board.removesuffix("r") for board in row) for row in rows),
        turned=tuple(board[:-1] for row in rows for board in row if board.endswith("r")),
    )
    if sum(map(len, rows)) > MAX_ACROSS * MAX_DOWN or any(
        board.column + board.width >= MAX_COLUMNS or board.row + board.height > MAX_ROWS
        for board in layout.placed
    ):
        raise _too_many_boards()
    if not layout.is_rectangle and len({board.width for board in layout.placed}) > 1:
        cause = t("An a or b board is half as wide and twice as high. Give it a row with others of its kind.")
        raise Invalid(cause, ["boards: 1a 1b / 4"])
    if not layout.is_rectangle or len({board.number for board in layout.placed}) != len(layout.placed):
        raise Invalid(
            t("Give each board once, and the same number of boards in every row."), [_FORMS["boards"]]
        )
    return layout
