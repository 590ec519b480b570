"""Laying out the library's boards, one tap for each choice."""

from collections.abc import Collection
from itertools import count

from bot.present.panel.picks import Picks
from bot.rules.hexes.layout import MAX_COLUMNS, MAX_ROWS, Lettered, Placed
from bot.rules.hexes.real_boards import MAX_BOARDS
from bot.text import Code, Words, t

_LOAD, _TURN, _RIGHT, _BELOW = "load", "turn", "right", "below"


def pick_layout(picks: Picks, numbers: Collection[str]) -> Lettered:
    ordered = sorted(numbers, key=lambda number: (int(number.rstrip("ab")), number))
    layout = Lettered(boards=((_pick_board(picks, 0, ordered),),))
    for step in count(1):
        last = layout.placed[-1]
        free = [number for number in ordered if all(number != board.number for board in layout.placed)]
        fitting = {_RIGHT: _to_the_right(layout, free), _BELOW: _below(layout, free)}
        options: dict[str, Words] = {_LOAD: t("Load")} if layout.is_rectangle else {}
        if not last.turned:
            options[_TURN] = t("Turn board {number} round", number=last.number)
        if len(layout.placed) < MAX_BOARDS:
            ways = {_RIGHT: t("Add one to the right"), _BELOW: t("Add a row below")}
            options |= {way: label for way, label in ways.items() if fitting[way]}
        question = t("The boards so far: {layout}", layout=Code(layout.written))
        picked = picks.one(f"next {step}", question, options) if options else _LOAD
        if picked == _LOAD:
            break
        if picked == _TURN:
            layout = layout.but(turned=(*layout.turned, last.number))
            continue
        *above, row = layout.boards
        number = _pick_board(picks, step, fitting[picked])
        layout = layout.but(boards=(*above, (*row, number)) if picked == _RIGHT else (*above, row, (number,)))
    return layout


def _pick_board(picks: Picks, step: int, numbers: list[str]) -> str:
    options: dict[str, Words] = {number: t("Board {number}", number=number) for number in numbers}
    return picks.one(f"board {step}", t("Which board?"), options)


def _to_the_right(layout: Lettered, numbers: list[str]) -> list[str]:
    """The first row sets the width of the rest."""
    first_row = sum(board.width for board in layout.placed if board.row == 0)
    room = (first_row if len(layout.boards) > 1 else MAX_COLUMNS - 1) - layout.size[0]
    height = layout.placed[-1].height
    return [each.number for each in map(Placed, numbers) if each.width <= room and each.height == height]


def _below(layout: Lettered, numbers: list[str]) -> list[str]:
    columns, rows = layout.size
    boards = map(Placed, numbers if layout.is_rectangle else ())
    return [each.number for each in boards if each.width <= columns and rows + each.height <= MAX_ROWS]
