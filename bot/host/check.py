"""`umpire check`: whatever could stop the bot, short of Discord itself. It changes nothing."""

import asyncio
import gettext
import json
import os
import re
import shutil
import sqlite3
import stat
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from bot.client import create_bot
from bot.errors import Invalid, Refusal
from bot.frozen import frozen
from bot.host.disks import disk_warning
from bot.host.logs import described
from bot.lexicon.words import read_word_files
from bot.play.library.folder import read_folder
from bot.present.drawing import text_width
from bot.present.language import Language, languages
from bot.rules.asl import ift
from bot.rules.fow.army import files as fow_files
from bot.rules.fow.artillery.bombardment import template_bands
from bot.rules.hexes.map_changes import blank_boards, sample_text
from bot.rules.records import restore
from bot.rules.ruleset import library_readers, rulesets
from bot.rules.topics import topics
from bot.rules.w40k.army import samples as w40k_samples
from bot.settings import Settings, read_settings
from bot.store.database import UnusableDatabase, beside, failing_as, migrations, real_path
from bot.store.maintenance.inspection import inspecting, require_intact, schema_version, stored_records
from bot.text import Words
from cogs.glue.tree_limits import MAX_CHARACTERS, command_size, tree_faults


@frozen
class Finding:
    verdict: Literal["ok", "note", "FAIL"]
    detail: str


def findings() -> Iterator[tuple[str, Finding]]:
    try:
        settings = read_settings()
    except Invalid as error:
        yield "settings", _failure(error)
    else:
        yield "settings", Finding("ok", f"log level {settings.umpire_log_level}")
        yield "token", _run(partial(_token, settings))
        yield from _database_findings(settings)
        if settings.umpire_library:
            yield from _library_findings(settings.umpire_library)
    yield "data", _run(_data)
    yield "fonts", _run(_fonts)
    yield "languages", _run(_languages)
    yield "commands", _run(_commands)


def _run(check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except Exception as error:
        return _failure(error)


def _failure(error: Exception) -> Finding:
    if isinstance(error, Refusal):
        return Finding("FAIL", _in_english(error.cause))
    return Finding("FAIL", described(error))


def _in_english(words: Words) -> str:
    """A language of its own, as the fault may be in a catalogue."""
    return Language(gettext.NullTranslations()).plain(words)


def _token(settings: Settings) -> Finding:
    if not settings.discord_token.get_secret_value():
        return Finding("note", "DISCORD_TOKEN is not set, and `umpire run` needs it")
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.require_token()):
        raise Invalid("DISCORD_TOKEN is not three parts joined by dots. Copy it from Bot, Reset Token.")
    return Finding("ok", "shaped like a token; only Discord can tell whether it is valid")


def _database_findings(settings: Settings) -> Iterator[tuple[str, Finding]]:
    path = real_path(settings.umpire_database)
    yield "folder", _run(partial(_folder, path))
    warning = disk_warning(settings, os.environ)
    yield "disk", Finding("note", warning) if warning else Finding("ok", "no sign that it is erased")
    yield "database", (opened := _run(partial(_database, path)))
    if opened.verdict == "ok":
        yield "integrity", _run(partial(_integrity, path))
        yield "records", _run(partial(_records, path))


def _library_findings(folder: Path) -> Iterator[tuple[str, Finding]]:
    try:
        contents, skipped = read_folder(library_readers(), folder)
    except Exception as error:
        yield "library", _failure(error)
        return
    yield (
        "library",
        Finding("ok" if contents.files else "note", f"files read in {folder}: {len(contents.files)}"),
    )
    for file in skipped:
        yield "library", Finding("note", f"{file.name} is left out: {_in_english(file.cause)}")


def _folder(database: Path) -> Finding:
    nearest = next(each for each in database.parents if each.exists())
    if not nearest.is_dir():
        raise Invalid(f"{nearest} is not a folder")
    for path in (nearest, *(beside(database, ending) for ending in ("", "-wal", "-shm", "-lock"))):
        if path.exists() and not os.access(path, os.W_OK):
            raise Invalid(f"this user may not write to {path}")
    if not shutil.disk_usage(nearest).free:
        raise Invalid(f"the disk of {nearest} is full")
    if database.is_file() and os.name == "posix" and database.stat().st_mode & stat.S_IROTH:
        return Finding("note", f"every user may read the secret seeds: chmod 600 {database}*")
    return Finding("ok", f"{nearest} is writable")


def _database(path: Path) -> Finding:
    if not path.exists():
        return Finding("note", f"{path} does not exist, and the first start creates it")
    with failing_as(f"Cannot use the database {path}"), inspecting(path) as database:
        version, latest = schema_version(database), len(migrations())
    if not version:
        return Finding("note", f"{path} is empty, and the first start sets it up")
    upgrade = f", which the next start upgrades to {latest}" if version < latest else ""
    return Finding("ok", f"{path} is Umpire's, at version {version}{upgrade}")


def _integrity(path: Path) -> Finding:
    with inspecting(path) as database:
        require_intact(database)
    return Finding("ok", "SQLite finds no damage")


def _records(path: Path) -> Finding:
    with inspecting(path) as database:
        return Finding("ok", f"{require_readable(database)} stored, and this version reads them all")


def require_readable(database: sqlite3.Connection) -> int:
    """Refuses a database with a record that this version cannot read. Gives the number of records."""
    _command_tree()  # A record can only be read once its module has been imported.
    read, unread, first = 0, 0, ""
    for place, body in stored_records(database):
        try:
            restore(json.loads(body))
            read += 1
        except Exception as error:
            first, unread = first or f"{place}: {described(error)}", unread + 1
    if unread:
        raise UnusableDatabase(
            f"this version cannot read {unread} of {read + unread} records, which may need a newer Umpire"
            f" (first {first})"
        )
    return read


def _data() -> Finding:
    word_files = read_word_files()
    if lacking := rulesets().keys() - {topic.game for topic in topics()}:
        raise Invalid(f"no rule entries for {', '.join(sorted(lacking))}")
    for load in (ift.table, template_bands, fow_files.samples, w40k_samples.samples):
        load()
    for game in blank_boards():
        sample_text(game)
    return Finding("ok", f"{len(topics())} rule entries, {word_files} word files, the tables and the samples")


def _fonts() -> Finding:
    for bold in (False, True):
        text_width("Umpire", 12, bold=bold)
    return Finding("ok", "regular and bold")


def _languages() -> Finding:
    spoken = [each.locale for each in languages()]
    for source in (files("data") / "locale").iterdir():
        if source.is_dir() and source.name not in spoken:
            raise Invalid(f"the catalogue {source.name}.mo is missing")
    return Finding("ok", ", ".join(spoken))


@cache
def _command_tree() -> list[dict[str, Any]]:
    async def build() -> list[dict[str, Any]]:
        bot = create_bot("never-opened.db")
        await bot.load_cogs()
        return await bot.translated_tree()

    return asyncio.run(build())


def _commands() -> Finding:
    tree = _command_tree()
    if faults := list(tree_faults(tree)):
        raise Invalid("; ".join(faults))
    largest = max(tree, key=command_size)
    size = f"the largest, /{largest['name']}, has {command_size(largest)} of {MAX_CHARACTERS} characters"
    return Finding("ok", f"{len(tree)} within Discord's limits; {size}")
