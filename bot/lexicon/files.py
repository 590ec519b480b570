"""The text in a file that somebody saved, whatever program and system they used."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from charset_normalizer import from_bytes

from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.lexicon.left_out import LeftOut
from bot.lexicon.words import ENGLISH, word_file
from bot.text import t

_NOT_PLAIN = re.compile(r"[\x00-\x08\x0e-\x1f]|\A(?:\{\\rtf|%PDF)")
MAX_UNZIPPED_BYTES = 8_000_000
MAX_ROWS, MAX_CELLS, MAX_SHEETS = 30_000, 500_000, 20


@frozen
class Upload:
    text: str
    left_out: tuple[LeftOut, ...] = ()


def require_size(size: int, most: int) -> None:
    if size > most:
        raise Invalid(t("That file is too large: the limit is {most} KB.", most=most // 1000))


def is_workbook(content: bytes) -> bool:
    return content.startswith(b"PK") and b"xl/workbook.xml" in content  # Names are not compressed.


def read_upload(content: bytes, most_bytes: int, locale: str = ENGLISH) -> Upload:
    """A text file, or an .xlsx as a spreadsheet would save it with tabs. Too slow for the event loop."""
    require_size(len(content), most_bytes)
    upload = _first_sheet(content, most_bytes) if is_workbook(content) else Upload(decoded(content, locale))
    if not upload.text.strip():
        raise Invalid(t("That file is empty."))
    return upload


def decoded(content: bytes, locale: str = ENGLISH) -> str:
    """With `\\n` between lines. `locale` is the sender's, as Discord gives it."""
    # A table is mostly figures and punctuation, so the library's measure of noise neither bars nor ranks.
    code_page = _code_page(locale)
    readings = from_bytes(content, cp_isolation=["utf_8", "utf_16", code_page], threshold=100)
    found = min(readings, key=lambda reading: reading.encoding == code_page, default=None)
    text = str(found).rstrip("\x1a").replace("\ufeff", "")
    if found is None or _NOT_PLAIN.search(text):
        raise Invalid(
            t("I cannot read that file as text. Save it as text or CSV in UTF-8, and send it again.")
        )
    return "\n".join(text.splitlines())


def _code_page(locale: str) -> str:
    language, english = locale.partition("-")[0], word_file(ENGLISH, "language")
    others = english["other_code_pages"]
    return str(word_file(language, "language").get("code_page") or others.get(language, english["code_page"]))


def _first_sheet(content: bytes, most_characters: int) -> Upload:
    """The first visible sheet with anything in it, a line for each row, and the other such sheets."""
    from openpyxl import load_workbook  # It takes a third of a second to import.

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and other things that are not read.
            book = load_workbook(_unzipped(content), read_only=True, data_only=True, keep_links=False)
            if len(book.worksheets) > MAX_SHEETS:
                raise _too_large()
            sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
            filled = [sheet for sheet in sheets if any(_rows(sheet))]
            text = _tabbed(filled[0], most_characters) if filled else ""
    except Refusal:
        raise
    except Exception:  # openpyxl lets through whatever a damaged part raises.
        raise Invalid(t("That workbook is damaged. Save it again, or as CSV.")) from None
    return Upload(text, tuple(LeftOut("sheet", sheet.title) for sheet in filled[1:]))


def _too_large() -> Invalid:
    return Invalid(
        t(
            "A workbook takes at most {sheets} sheets, {rows} rows, {cells} cells and {size} KB unzipped.",
            sheets=MAX_SHEETS,
            rows=MAX_ROWS,
            cells=MAX_CELLS,
            size=MAX_UNZIPPED_BYTES // 1000,
        )
    )


def _unzipped(content: bytes) -> io.BytesIO:
    """The same zip without compression, since the sizes that one declares may be false."""
    stored, room = io.BytesIO(), MAX_UNZIPPED_BYTES
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(stored, "w") as copy:
        for member in archive.infolist():
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile  # No other method can be unpacked a little at a time.
            with archive.open(member) as source:
                part = source.read(room + 1)
            if (room := room - len(part)) < 0:
                raise _too_large()
            copy.writestr(member.filename, part)
    return stored


def _rows(sheet: Any) -> Iterator[list[str]]:
    """Each without the empty cells at its end."""
    sheet.reset_dimensions()  # Some programs declare too few rows.
    cells = 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        cells += len(values)
        if number > MAX_ROWS or cells > MAX_CELLS:
            raise _too_large()
        last = max((place for place, value in enumerate(values, 1) if value not in (None, "")), default=0)
        yield ["" if value is None else _shown(value) for value in values[:last]]


def _shown(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _tabbed(sheet: Any, most: int) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in _rows(sheet):
        # Measured first, as many cells may share one long string.
        if text.tell() + sum(map(len, row)) + len(row) > most:
            raise Invalid(t("That sheet is too long: the limit is {most} characters.", most=most))
        writer.writerow(", ".join(cell.splitlines()) for cell in row)
    return text.getvalue().rstrip("\n")
