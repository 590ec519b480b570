"""Which hexes a map has, and their names as each game prints them."""

import string
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from bot.errors import Invalid
from bot.lexicon.hex_names import half_board_parts, lettered_parts, numbered_parts, tidied
from bot.rules.hexes.grid import Hex
from bot.rules.records import Value
from bot.text import Code, t

MAX_COLUMNS, MAX_ROWS = 129, 99
BOARD_COLUMNS = (*string.ascii_uppercase, *(letter * 2 for letter in "ABCDEFG"))
BOARD_WIDTH, BOARD_HEIGHT = len(BOARD_COLUMNS) - 1, 10
"""Butted boards share their edge column, and the half hexes along their long sides."""


class Numbered(Value):
    """Hexes such as 308: the last two digits are the row, and the rest the column."""

    style: Literal["numbered"] = "numbered"
    columns: int | None = None
    rows: int | None = None
    """None where no size was stated, and any hex within the limits will do."""
    lower: Literal["odd", "even"] = "odd"
    """Which columns sit half a hex towards higher rows. The grid's own odd columns always do."""

    @property
    def _shift(self) -> int:
        return int(self.lower == "even")

    @property
    def example(self) -> str:
        return f"{min(self.columns or 3, 3)}{min(self.rows or 8, 8):02}"

    def is_hex_name(self, typed: str) -> bool:
        """On this map or off it."""
        return numbered_parts(typed) is not None

    def read(self, typed: str) -> Hex:
        if (parts := numbered_parts(typed)) is None:
            cause = t(
                "{name} is not a hex. Give its column, then two digits for its row.", name=Code(typed[:20])
            )
            raise Invalid(cause, [self.example])
        column, row = parts
        place = Hex(column + self._shift, row)
        if not self.holds(place):
            raise Invalid(t("{name} is off the map.", name=Code(tidied(typed))))
        return place

    def name(self, place: Hex) -> str:
        return f"{place.column - self._shift}{place.row:02}"

    def holds(self, place: Hex) -> bool:
        column, first = place.column - self._shift, int(self.columns is not None)
        columns, rows = self.columns or MAX_COLUMNS, self.rows or MAX_ROWS
        return first <= column <= columns and first <= place.row <= rows

    def hexes(self) -> Iterator[Hex]:
        for column in range(1, (self.columns or MAX_COLUMNS) + 1):
            yield from (Hex(column + self._shift, row) for row in range(1, (self.rows or MAX_ROWS) + 1))


class Placed(NamedTuple):
    """A board in a layout. Its own hexes are counted from its first column, as it lies when not turned."""

    number: str
    column: int = 0
    row: int = 0
    """How many the map has to its left, and above it."""
    turned: bool = False

    @property
    def key(self) -> str:
        """Its number as a library has it: 04 is 4."""
        return _unpadded(self.number)

    @property
    def width(self) -> int:
        """An a or b board is half as wide as the rest, and twice as high."""
        return BOARD_WIDTH // 2 if self.number.endswith(("a", "b")) else BOARD_WIDTH

    @property
    def height(self) -> int:
        return BOARD_HEIGHT * BOARD_WIDTH // self.width

    @property
    def first_letter(self) -> int:
        return BOARD_COLUMNS.index("Q") if self.number.endswith("b") else 0

    def own_hexes(self) -> Iterator[Hex]:
        return _hexes(self.width, self.height)

    def has(self, own: Hex) -> bool:
        return 0 <= own.column <= self.width and 1 - own.column % 2 <= own.row <= self.height

    def lettered(self, letters: str, row: int) -> Hex:
        return Hex(BOARD_COLUMNS.index(letters) - self.first_letter, row)

    def on_map(self, own: Hex) -> Hex:
        column, row = self._as_it_lies(own)
        return Hex(self.column + column, self.row + row)

    def own(self, place: Hex) -> Hex:
        return self._as_it_lies(Hex(place.column - self.column, place.row - self.row))

    def _as_it_lies(self, place: Hex) -> Hex:
        if not self.turned:
            return place
        return Hex(self.width - place.column, self.height + 1 - place.column % 2 - place.row)


def _unpadded(number: str) -> str:
    return number.lstrip("0") or number[:1]


def _hexes(width: int, height: int) -> Iterator[Hex]:
    for column in range(width + 1):
        yield from (Hex(column, row) for row in range(1 - column % 2, height + 1))


@lru_cache(maxsize=256)
def _placed(boards: tuple[tuple[str, ...], ...], turned: tuple[str, ...]) -> tuple[Placed, ...]:
    placed: list[Placed] = []
    row = 0
    for numbers in boards:
        column = 0
        for number in numbers:
            placed.append(Placed(number, column, row, number in turned))
            column += placed[-1].width
        row += placed[-1].height
    return tuple(placed)


class Lettered(Value):
    """Hexes such as K5 or 3K5, on boards of 33 columns, or K15 and 1aK15 on those of 17."""

    style: Literal["lettered"] = "lettered"
    boards: tuple[tuple[str, ...], ...] = (("",),)
    """Board numbers, row by row. One unnumbered board takes any number."""
    turned: tuple[str, ...] = ()
    """Those that have column A on their right."""
    is_real: bool = False
    """Whether the boards are the library's, whose shared hexes are named as the rulebook says."""

    @property
    def placed(self) -> tuple[Placed, ...]:
        """Row by row."""
        return _placed(self.boards, self.turned)

    @property
    def size(self) -> tuple[int, int]:
        """Its last column and row."""
        last = self.placed[-1]
        return last.column + last.width, last.row + last.height

    @property
    def is_numbered(self) -> bool:
        return self.boards != (("",),)

    @property
    def is_rectangle(self) -> bool:
        """Whether the boards of each row are of one height, and the rows of one width."""
        rows = [[Placed(number) for number in row] for row in self.boards]
        widths = {sum(board.width for board in row) for row in rows}
        return len(widths) == 1 and all(len({board.height for board in row}) == 1 for row in rows)

    @property
    def written(self) -> str:
        """As it is typed after `boards:`."""
        rows = (" ".join(f"{each}r" if each in self.turned else each for each in row) for row in self.boards)
        return " / ".join(rows)

    @property
    def example(self) -> str:
        first = self.placed[0]
        return f"{first.number}{BOARD_COLUMNS[first.first_letter + 10]}5"

    def is_hex_name(self, typed: str) -> bool:
        """On any board."""
        return self._parts(typed) is not None

    def needs_board(self, typed: str) -> bool:
        parts = self._parts(typed)
        return parts is not None and not parts[0] and len(self._having(*parts[1:])) > 1

    def board_named(self, typed: str) -> str:
        """The board with which a hex's name begins, if any."""
        return parts[0] if (parts := self._parts(typed)) else ""

    def read(self, typed: str) -> Hex:
        if (parts := self._parts(typed)) is None:
            cause = t(
                "{name} is not a hex. Columns run A to Z and AA to GG; "
                "rows 1 to 10, and 0 in B, D and so on.",
                name=Code(typed[:20]),
            )
            raise Invalid(cause, [self.example])
        number, letters, row = parts
        twins = {f"{number[:-1]}AA{row}", f"{number}A{row}"}
        if number.endswith("a") and letters == "A" and self._has(number[:-1]) and typed.strip() not in twins:
            raise Invalid(
                t("{name} could be on two boards. Say which.", name=Code(typed[:20])), sorted(twins)
            )
        board = self._board(number, letters, row)
        if not board.has(own := board.lettered(letters, row)):
            raise Invalid(t("{name} is off the map.", name=Code(tidied(typed))), [self.example])
        return board.on_map(own)

    def _has(self, number: str) -> bool:
        return any(board.key == _unpadded(number) for board in self.placed)

    def _having(self, letters: str, row: int) -> list[Placed]:
        return [board for board in self.placed if board.has(board.lettered(letters, row))]

    def _board(self, number: str, letters: str, row: int) -> Placed:
        if number and self.is_numbered:
            named = [board for board in self.placed if board.key == _unpadded(number)]
            if named:
                return min(named, key=lambda board: board.number != number)
        having = self._having(letters, row)
        if not self.is_numbered or (not number and len(having) < 2):
            return (having or self.placed)[0]
        examples = [f"{board.number}{letters}{row}" for board in having]
        if number:
            raise Invalid(t("This map has no board {board}.", board=number), examples)
        raise Invalid(t("{name} is on every board. Say which.", name=Code(f"{letters}{row}")), examples)

    def _parts(self, typed: str) -> tuple[str, str, int] | None:
        rows = max(board.height for board in self.placed)
        for parts in self._readings(typed):
            if (
                parts
                and parts[1] in BOARD_COLUMNS
                and 1 - BOARD_COLUMNS.index(parts[1]) % 2 <= parts[2] <= rows
            ):
                return parts
        return None

    def _readings(self, typed: str) -> Iterator[tuple[str, str, int] | None]:
        """The likelier first. Where a map has boards 1 and 1a, only capitals tell 1AA5 from 1aA5."""
        plain, halved = lettered_parts(typed), half_board_parts(typed)
        if halved and self._has(halved[0]):
            is_plain = plain and self._has(plain[0]) and plain[1] in BOARD_COLUMNS
            if not (is_plain and (halved[0].endswith("b") or "AA" in typed)):
                yield halved
        yield plain

    def name(self, place: Hex) -> str:
        return "".join(self.board_and_name(place))

    def board_and_name(self, place: Hex) -> tuple[str, str]:
        board = self.board_at(place)
        column, row = board.own(place)
        return board.number, f"{BOARD_COLUMNS[board.first_letter + column]}{row}"

    def board_at(self, place: Hex) -> Placed:
        """The one that names the hex. Half-hexes in row 0 have no name printed in them."""
        column, row = place
        near = (
            board
            for board in self.placed
            if 0 <= column - board.column <= board.width and 0 <= row - board.row <= board.height + 1
        )
        sharing = [board for board in near if board.has(board.own(place))] or [self.placed[0]]
        if not self.is_real:
            return sharing[0]
        return min(sharing, key=lambda board: (board.own(place).row == 0, board.row, -board.column))

    def holds(self, place: Hex) -> bool:
        columns, rows = self.size
        return 0 <= place.column <= columns and 1 - place.column % 2 <= place.row <= rows

    def hexes(self) -> Iterator[Hex]:
        return _hexes(*self.size)

    def unplaced_boards(self, *typed: str) -> list[str]:
        """The different boards of these hexes, if no layout says how far apart they are."""
        boards = {parts[0] for parts in filter(None, map(self._parts, typed))} - {""}
        return sorted(boards, key=int) if len(boards) > 1 and not self.is_numbered else []

    def read_together(self, *typed: str) -> tuple[Hex, ...]:
        if boards := self.unplaced_boards(*typed):
            cause = t(
                "Those hexes are on different boards. Give the range, or load a map that lays them out."
            )
            raise Invalid(cause, [f"/map load terrain:boards: {' '.join(boards)}"])
        return tuple(map(self.read, typed))


Layout = Numbered | Lettered
