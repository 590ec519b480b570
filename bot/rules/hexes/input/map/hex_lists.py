"""The hexes that each clause of a map lists, singly or as ranges."""

from collections.abc import Sequence

from bot.errors import Invalid
from bot.lexicon.tables import on_line
from bot.questions import Answers
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.input.map.clauses import Clause
from bot.rules.hexes.input.places import boards_meant
from bot.rules.hexes.layout import MAX_COLUMNS, MAX_ROWS, Layout, Lettered, Numbered
from bot.text import Code, t

MAX_MENTIONS = 4 * MAX_COLUMNS * MAX_ROWS


def first_hexes(clauses: Sequence[Clause]) -> list[str]:
    """Each name that stands alone or begins a range."""
    return list(dict.fromkeys(typed.partition("-")[0] for clause in clauses for typed in clause.hexes))


def hexes_listed(clauses: Sequence[Clause], layout: Layout, answers: Answers) -> list[list[Hex]]:
    """For each clause in turn."""
    boards, reader = boards_meant(layout, first_hexes(clauses), answers), _Reader(layout)
    listed = []
    for clause in clauses:
        with on_line(clause.line):
            names = (boards.get(typed.partition("-")[0], "") + typed for typed in clause.hexes)
            listed.append([place for typed in names for place in reader.hexes(typed)])
    return listed


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._mentions = 0
        self._with_board: list[str] = []

    def hexes(self, typed: str) -> list[Hex]:
        start, dash, end = typed.partition("-")
        if not (start and dash and end):
            places = [self._hex(typed)]
        else:
            if isinstance(self._layout, Lettered) and end[0].isalpha():
                end = self._layout.board_named(start) + end  # 3K5-K8 stays on board 3.
            places = self._run(self._hex(start), self._hex(end), typed)
        self._mentions += len(places)
        if self._mentions > MAX_MENTIONS:
            raise Invalid(t("That lists more than {limit} hexes.", limit=MAX_MENTIONS))
        return places

    def _hex(self, typed: str) -> Hex:
        if isinstance(self._layout, Numbered):
            return self._layout.read(typed)
        place = self._layout.read_together(*self._with_board, typed)[-1]
        if typed[0].isdigit():
            self._with_board = [typed]
        return place

    def _run(self, start: Hex, end: Hex, typed: str) -> list[Hex]:
        if start.column != end.column and start.row != end.row:
            raise Invalid(t("{range} must stay in one column or one row.", range=Code(typed[:20])))
        first, last = sorted((start, end))
        columns, rows = range(first.column, last.column + 1), range(first.row, last.row + 1)
        return [place for column in columns for row in rows if self._layout.holds(place := Hex(column, row))]
