"""Times a folder of real files as the host's library: `python -m tests.benchmarks.library FOLDER`."""

import asyncio
import sys
import time
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import create_bot
from bot.play.engine.caller import Caller, Person
from bot.play.engine.worker import in_worker
from bot.present import warm_up
from bot.rules.ruleset import rulesets

CALLER = Caller(1, Person(id=1, name="Alice"), 1, 1, datetime.now(UTC))


@contextmanager
def timed(what):
    began = time.perf_counter()
    yield
    print(f"{what}: {(time.perf_counter() - began) * 1000:.1f} ms")


def resident_megabytes():
    (line,) = (
        line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmRSS")
    )
    return int(line.split()[1]) // 1024


def load(library, reader, file):
    library.load(reader, file)


async def use(bot, ruleset):
    for turn in ("first", "next"):
        with timed(f"{ruleset.name}, {turn} listing"):
            library = (await bot.referee.documents(CALLER).context(ruleset.name)).library
    for reader in ruleset.library:
        if files := library.of(reader):
            largest = max(files, key=lambda file: len(file.listing.names))
            for turn in ("first", "next"):
                with timed(f"{largest.listing.title}, {turn} load"):
                    await in_worker(load, library, reader, largest)
            with timed(f"loading all {len(files)}"):
                for file in files:
                    await in_worker(load, library, reader, file)


async def main(folder):
    await in_worker(warm_up)
    with TemporaryDirectory() as scratch:
        database = Path(scratch, "umpire.db")
        for start in ("first", "next"):
            bot = create_bot(database, library=folder)
            await bot.load_cogs()
            try:
                with timed(f"{start} start"):
                    await bot.open()
                for ruleset in rulesets().values():
                    if ruleset.library and start == "next":
                        await use(bot, ruleset)
            finally:
                await bot.referee.close()
        print(f"database: {(await asyncio.to_thread(database.stat)).st_size / 1e6:.1f} MB")
    print(f"bot: {resident_megabytes()} MB, worker: {await in_worker(resident_megabytes)} MB")


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
