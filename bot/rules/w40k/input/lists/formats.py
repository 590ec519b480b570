"""An uploaded file as New Recruit's JSON has it, whichever of the three formats it came in."""

import io
import json
import re
import zipfile
import zlib
from typing import Any

from bot.errors import Invalid
from bot.lexicon.battlescribe import Format, read_xml
from bot.lexicon.files import decoded, require_size
from bot.text import t

MAX_FILE_BYTES = 4_000_000
MAX_UNZIPPED_BYTES = 8_000_000
_HEAD = 4000


def not_a_list() -> Invalid:
    return Invalid(
        t(
            "That is not an army list: I find no units with their points. "
            "Send a list's text, a .ros or .rosz, or New Recruit's JSON."
        )
    )


def too_intricate() -> Invalid:
    return Invalid(t("That file has too many entries, or is nested too deeply, to be an army list."))


def _cut_short() -> Invalid:
    return Invalid(t("That file is cut short or damaged. Export the list again."))


def read_roster(content: bytes, locale: str) -> dict[str, Any] | str:
    """Text that is neither XML nor JSON is given back as it is."""
    require_size(len(content), MAX_FILE_BYTES)
    if content.startswith(b"PK"):
        content = _unzipped(content)
    text = _text(content, locale)
    head = text[:_HEAD]
    if re.match(r"(?i)<(?:!doctype )?html", head):
        raise not_a_list()
    if re.match(r"<(?!https?:|[@#:]|a:)", head):  # Discord writes links, mentions and emoji so.
        return read_xml(text, _ROSTER)
    if head.startswith("{"):
        return _from_json(text)
    return text


def _text(content: bytes, locale: str) -> str:
    try:
        return decoded(content, locale).strip()
    except Invalid:
        raise not_a_list() from None


def _unzipped(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(_member(archive)) as member:
            # The size that a zip declares may be false.
            unzipped = member.read(MAX_UNZIPPED_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
        raise _cut_short() from None
    if len(unzipped) > MAX_UNZIPPED_BYTES:
        raise Invalid(
            t("That file unzips to too much: the limit is {most} KB.", most=MAX_UNZIPPED_BYTES // 1000)
        )
    return unzipped


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [file for file in archive.infolist() if not file.is_dir() and "__MACOSX" not in file.filename]
    lists = [file for file in files if file.filename.lower().endswith((".ros", ".json"))] or files
    if len(lists) != 1:
        raise Invalid(t("That zip is not an army list: it must hold exactly one .ros file."))
    # Only these two methods can be unpacked a little at a time.
    if lists[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise not_a_list()
    return lists[0]


def _from_json(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, strict=False)
    except RecursionError:
        raise too_intricate() from None
    except ValueError:
        raise _cut_short() from None
    roster = document.get("roster", document if "gameSystemName" in document else None)
    if not isinstance(roster, dict):
        raise not_a_list()
    return roster


def _has_entities() -> Invalid:
    return Invalid(t("That file declares XML entities, which no army list does."))


_ROSTER = Format(("roster",), not_a_list, too_intricate, _has_entities, _cut_short)
