"""The `umpire` command. Each subcommand imports what it needs, so that scripts never wait for Discord."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from io import BufferedReader, TextIOWrapper
from pathlib import Path
from typing import Any, cast

from bot.errors import Invalid, Refusal
from bot.present.language import language, languages
from bot.text import t

STANDARD_INPUT = "-"
INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    try:
        if options.version:
            return _version()
        if options.command is None:
            parser.print_help()
            return 0
        status: int = options.command(options)
        sys.stdout.flush()
    except Refusal as refusal:
        print(language().plain(refusal.cause), file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as after `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="umpire", description="A Discord bot that referees wargames.")
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(command=None)
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, run: Callable[..., int], summary: str, **texts: Any) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, **texts)
        command.set_defaults(command=run)
        return command

    add(
        "run",
        _run,
        "connect to Discord",
        description="Connect to Discord with DISCORD_TOKEN. Games are kept in UMPIRE_DATABASE (umpire.db).",
    )
    add("check", _check, "check the settings, database and commands, offline")

    backup = add("backup", _backup, "copy the database, even while the bot runs")
    backup.add_argument(
        "file",
        metavar="FILE",
        nargs="?",
        default=".",
        help="or a folder for a dated file (default: this one)",
    )
    backup.add_argument("--force", action="store_true", help="replace FILE if it exists")

    restore = add("restore", _restore, "put a backup in place of the database, which is kept")
    restore.add_argument("file", metavar="FILE", help="from umpire backup")

    demo = add("demo", _demo, "try the bot in a local page, with no token")
    demo.add_argument("--port", type=_port, help="the port on 127.0.0.1 (default: any free one)")
    demo.add_argument("--language", type=_language, default="en", help="the players' language, such as pl")

    resolve = add(
        "resolve",
        _resolve,
        "run rules from JSON Lines",
        epilog='A line looks like {"procedure": "dice.odds", "input": {"expression": "2d6"}}',
    )
    either = resolve.add_mutually_exclusive_group()
    either.add_argument("file", metavar="FILE", nargs="?", help="the requests (default: standard input)")
    either.add_argument("--list", action="store_true", help="name the procedures")
    either.add_argument("--schema", metavar="NAME", help="print the JSON Schema of a procedure's input")

    verify = add("verify", _verify, "check every die of an export")
    verify.add_argument("file", metavar="FILE", help="from /game export or /dice export; - is standard input")

    roster = add("roster", _roster, "read a Warhammer 40,000 army list")
    roster.add_argument("file", metavar="FILE", help=".ros, .rosz or New Recruit JSON; - is standard input")
    roster.add_argument("--json", action="store_true", help="print all that was read, as JSON")
    return parser


def _port(typed: str) -> int:
    if not typed.isdecimal() or int(typed) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {typed!r}")
    return int(typed)


def _language(typed: str) -> str:
    spoken = [each.locale for each in languages()]
    if typed.lower() not in spoken:
        raise argparse.ArgumentTypeError(f"the languages are {', '.join(spoken)}, not {typed!r}")
    return typed.lower()


def _version() -> int:
    from importlib.metadata import version

    print("umpire", version("umpire-bot"))
    return 0


def _run(options: argparse.Namespace) -> int:
    from bot.host.signals import serve

    async def connect() -> None:
        from bot.settings import read_settings
        from bot.store.database import exclusive

        settings = read_settings()
        token = settings.require_token()
        with exclusive(settings.umpire_database):
            from bot.host.run import run

            await run(settings, token)

    serve(connect())
    return 0


def _check(options: argparse.Namespace) -> int:
    from bot.host.check import findings

    failed = False
    for name, finding in findings():
        print(f"{finding.verdict:<4} {name:<9} {finding.detail}", flush=True)
        failed |= finding.verdict == "FAIL"
    return int(failed)


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}"


def _backup(options: argparse.Namespace) -> int:
    from bot.settings import read_settings
    from bot.store.maintenance.backup import back_up

    database, target = read_settings().umpire_database, Path(options.file)
    if options.file.endswith(("/", os.sep)) or os.path.isdir(options.file):  # noqa: PTH112 (Path's raises)
        target /= f"{database.stem}-{_stamp()}.db"
    back_up(database, target, overwrite=options.force)
    print(target)
    return 0


def _restore(options: argparse.Namespace) -> int:
    from bot.host.check import require_readable
    from bot.settings import read_settings
    from bot.store.maintenance.restore import restore_backup

    database, source = read_settings().umpire_database, Path(options.file)
    restored = restore_backup(source, database, _stamp(), require_readable)
    print(f"Restored {database} from {source}.")
    if restored.kept:
        print(f"The database that it replaced is now {restored.kept}.")
    if restored.retired_seeds is None:
        print(
            "Any seed revealed since the backup is in use again. Where a game ended or a seed was revealed,"
            " have the players repeat /game end or /dice reveal before they roll."
        )
    elif restored.retired_seeds:
        print(f"Seeds that were revealed since the backup, and are now retired: {restored.retired_seeds}.")
    print("Tell the players that later actions are gone, and to carry on from /game status.")
    return 0


def _demo(options: argparse.Namespace) -> int:
    from importlib.util import find_spec

    from bot.host.signals import serve

    async def show() -> None:
        from bot.host.demo import demo

        await demo(options.port, options.language)

    if find_spec("simcord") is None:
        raise Invalid(t("The demo is not installed. Run `make setup`, or `pip install '.[demo]'`."))
    serve(show())
    return 0


def _resolve(options: argparse.Namespace) -> int:
    from bot.host import resolve

    if options.list:
        print(*resolve.procedures(), sep="\n")
        return 0
    if options.schema is not None:
        print(json.dumps(resolve.find_procedure(options.schema).request.model_json_schema(), indent=2))
        return 0
    failed = False
    with _open(options.file or STANDARD_INPUT) as source:
        for answer in resolve.answers(source):
            # Flushed line by line, so that another program can hold a conversation over a pipe.
            print(json.dumps(answer), flush=True)
            failed |= "error" in answer
    return int(failed)


def _verify(options: argparse.Namespace) -> int:
    from bot.play.audit.verify import verify

    with _open(options.file) as source:
        print(language().plain(verify(source.read())))
    return 0


def _roster(options: argparse.Namespace) -> int:
    from bot.host.library import host_library
    from bot.rules.w40k.input.lists import read_listing
    from bot.rules.w40k.input.lists.formats import MAX_FILE_BYTES
    from bot.rules.w40k.input.lists.summary import outline, summary

    with _open(options.file) as source:
        listing = read_listing(source.read(MAX_FILE_BYTES + 1), library=host_library())
    if isinstance(sys.stdout, TextIOWrapper):  # A name may have letters that the terminal lacks.
        sys.stdout.reconfigure(errors="replace")
    print(json.dumps(summary(listing), indent=2) if options.json else "\n".join(outline(listing)))
    if not listing.rows:
        print(language().plain(t("That list has no units.")), file=sys.stderr)
    return 0


def _open(name: str) -> AbstractContextManager[BufferedReader]:
    if name == STANDARD_INPUT:
        return nullcontext(cast(BufferedReader, sys.stdin.buffer))
    try:
        return Path(name).open("rb")
    except OSError as error:
        raise Invalid(t("Cannot read {file}: {why}.", file=name, why=str(error.strerror))) from None
