"""The host's folder. All of it blocks."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

from bot.errors import Invalid, Refusal
from bot.lexicon.archives import is_litter, members
from bot.play.library.reading import MAX_UPLOAD_BYTES, Readers, Recognised, Skipped, digest_of, files_in
from bot.rules.library import MAX_FILE_BYTES, Library, LibraryFile, Origin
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
            return source.read(min(path.stat().st_size, MAX_UPLOAD_BYTES) + 1)
    except OSError as error:
        raise Invalid(t("Cannot read {file}: {why}.", file=path.name, why=str(error.strerror))) from None


def files_at(readers: Readers, folder: Path, path: Path) -> Iterator[Recognised | Skipped]:
    """The file at `path`, or those zipped in it. Nothing is refused."""
    name = path.relative_to(folder).as_posix()
    try:
        for file in files_in(readers, name, _content(path)):
            if isinstance(file, Skipped):
                yield Skipped(f"{name}/{file.name}", file.cause)
            else:
                yield file
    except Refusal as refusal:
        yield Skipped(name, refusal.cause)


def read_folder(readers: Readers, folder: Path) -> tuple[Library, list[Skipped]]:
    """For a command with no database. Of two files with one identity, the later by name is taken."""
    files: dict[tuple[str, str], LibraryFile] = {}
    paths, skipped = {}, []
    for path in paths_in(folder):
        for file in files_at(readers, folder, path):
            if isinstance(file, Skipped):
                skipped.append(file)
                continue
            paths[file.digest] = path
            files[file.reader, file.listing.identity] = LibraryFile(
                file.reader, file.digest, file.listing, Origin.HOST
            )
    return Library(tuple(files.values()), partial(_fetch, paths)), skipped


def _fetch(paths: Mapping[str, Path], digest: str) -> bytes | None:
    if digest not in paths:
        return None
    content = _content(paths[digest])
    if digest_of(content) == digest:
        return content
    zipped = (member for _, member in members(content, MAX_FILE_BYTES) if isinstance(member, bytes))
    return next((member for member in zipped if digest_of(member) == digest), None)
