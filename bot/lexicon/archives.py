"""The files in a zip, within limits, since the sizes that a zip declares may be false."""

import io
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath

from bot.errors import Invalid, Refusal
from bot.lexicon.files import require_size
from bot.text import t

MAX_MEMBERS = 500
MAX_UNPACKED_BYTES = 60_000_000
_LITTER = {"__macosx", "thumbs.db", "desktop.ini"}


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_litter(path: str) -> bool:
    """Whether it is hidden, or something that an operating system leaves in folders."""
    parts = PurePosixPath(path.replace("\\", "/")).parts
    return any((part.startswith(".") and part != "..") or part.lower() in _LITTER for part in parts)


def opened(content: bytes) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(io.BytesIO(content))
    except Exception:  # zipfile lets through whatever a damaged part raises.
        raise Invalid(t("That zip is damaged. Make it or download it again.")) from None


def members(content: bytes, most_bytes: int) -> Iterator[tuple[str, bytes | Refusal]]:
    """Each file's name, with its content or the reason why it cannot be had. `most_bytes` is for each."""
    archive = opened(content)
    wanted = [each for each in archive.infolist() if not each.is_dir() and not is_litter(each.filename)]
    # No more than the declared size is ever unpacked, so the sum is a true bound.
    if len(wanted) > MAX_MEMBERS or sum(each.file_size for each in wanted) > MAX_UNPACKED_BYTES:
        cause = t(
            "A zip takes at most {files} files and {size} MB unzipped.",
            files=MAX_MEMBERS,
            size=MAX_UNPACKED_BYTES // 1_000_000,
        )
        raise Invalid(cause)
    for member in wanted:
        try:
            yield member.filename, unpacked(archive, member, most_bytes)
        except Refusal as refusal:
            yield member.filename, refusal


def unpacked(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most_bytes: int) -> bytes:
    require_size(member.file_size, most_bytes)
    has_password = member.flag_bits & 1
    # No other method can be unpacked a little at a time.
    if has_password or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Invalid(t("It has a password or an unusual compression. Make a plain zip."))
    try:
        with archive.open(member) as source:
            return source.read(member.file_size + 1)
    except Exception:
        raise Invalid(t("That zip is damaged. Make it or download it again.")) from None
