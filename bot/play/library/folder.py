"""The host's folder. All of it blocks."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote_to_bytes

from bot.errors import Invalid, Refusal
from bot.lexicon.archives import is_litter, is_zip, members
from bot.play.library.reading import (
    MAX_ZIP_BYTES,
    Readers,
    Recognised,
    Skipped,
    digest_of,
    parts_of,
    read_part,
    sorted_out,
)
from bot.rules.library import MAX_FILE_BYTES, Library, LibraryFile, Origin
from bot.rules.records import Value
from bot.text import t

MAX_FOLDER_FILES = 5_000


def paths_in(folder: Path) -> list[Path]:
    """Every file in it or below it that is not hidden, in order of name."""
    if not os.access(folder, os.R_OK) or not folder.is_dir():
        raise Invalid(
            t("UMPIRE_LIBRARY is {folder}, which is no folder that I can read.", folder=str(folder))
        )
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_litter(name)]
        paths += (path for name in names if not is_litter(name) and (path := Path(parent, name)).is_file())
        if len(paths) > MAX_FOLDER_FILES:
            raise Invalid(t("UMPIRE_LIBRARY holds more than {most} files.", most=MAX_FOLDER_FILES))
    return sorted(paths)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as source:
            return source.read(min(path.stat().st_size, MAX_ZIP_BYTES) + 1)
    except OSError as error:
        raise Invalid(t("Cannot read {file}: {why}.", file=path.name, why=str(error.strerror))) from None


def fingerprint(folder: Path) -> str:
    """It changes when any file does, and takes no reading of them."""
    stats = ((path, path.stat()) for path in paths_in(folder))
    return digest_of(ascii([(str(path), stat.st_size, stat.st_ctime_ns) for path, stat in stats]).encode())


def files_at(readers: Readers, folder: Path, path: Path) -> list[Recognised | Skipped]:
    """The file at `path`, or those zipped in it, named from `folder` down. Nothing is refused."""
    name = path.relative_to(folder).as_posix()
    try:
        parts = [read_part(readers, part) for part in parts_of(readers, "", _content(path))]
    except Refusal as refusal:
        return [Skipped(name, refusal.cause)]
    return [replace(part, name=f"{name}/{part.name}" if part.name else name) for part in parts]


class Contents(Value):
    """What a folder holds, for a command that has no database."""

    files: tuple[LibraryFile, ...]
    paths: dict[str, str]
    """Below the folder and quoted, since a name may be no valid text, by digest."""

    def library(self, folder: Path) -> Library:
        paths = {digest: folder / os.fsdecode(unquote_to_bytes(each)) for digest, each in self.paths.items()}
        return Library(self.files, partial(_fetch, paths))


def read_folder(readers: Readers, folder: Path) -> tuple[Contents, list[Skipped]]:
    """And the files that are left out."""
    parts: list[Recognised | Skipped] = []
    paths = {}
    for path in paths_in(folder):
        for part in files_at(readers, folder, path):
            if isinstance(part, Recognised):
                paths[part.file.digest] = quote(bytes(path.relative_to(folder)))
            parts.append(without_content(part))
    taken, skipped = sorted_out(parts)
    files = (
        LibraryFile(each.file.reader, each.file.digest, each.file.listing, Origin.HOST, _file_name(each))
        for each in taken
    )
    return Contents(files=tuple(files), paths=paths), skipped


def _file_name(part: Recognised) -> str:
    """A name on disk need not be UTF-8."""
    return PurePosixPath(part.name).name.encode(errors="replace").decode()


def without_content(part: Recognised | Skipped) -> Recognised | Skipped:
    """A folder may be far larger than memory."""
    return replace(part, packed=b"") if isinstance(part, Recognised) else part


def _fetch(paths: Mapping[str, Path], digest: str) -> bytes | None:
    if digest not in paths:
        return None
    content = _content(paths[digest])
    zipped = (part for _, part in members(content, MAX_FILE_BYTES) if isinstance(part, bytes))
    candidates = chain([content], zipped if is_zip(content) else ())
    return next((each for each in candidates if digest_of(each) == digest), None)
