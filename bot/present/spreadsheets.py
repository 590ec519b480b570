"""Rows as a CSV file that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable, Sequence

from bot.present.reply import File

Row = Sequence[str | float]


def csv_file(name: str, rows: Iterable[Row]) -> File:
    output = io.StringIO()
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    # Without the byte order mark, Excel garbles accents.
    return File(name, output.getvalue().encode("utf-8-sig"))


def _inert(cell: str | float) -> str | float:
    """After an apostrophe, a spreadsheet does not take text for a formula."""
    if isinstance(cell, str) and (cell.startswith(("\t", "\r")) or cell.lstrip().startswith(tuple("=+-@"))):
        return f"'{cell}"
    return cell
