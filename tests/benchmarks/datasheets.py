"""Autocomplete from a cold start, and the memory of bot and worker once the index of datasheets is built.

Run it as `python -m tests.benchmarks.datasheets`. It reads memory from /proc, and so needs Linux.
"""

import asyncio
import os
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import create_bot
from bot.play.engine.worker import in_worker
from bot.rules.w40k.input.catalogue.built_in import built_in
from tests.support.club import open_club


def megabytes(process):
    pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def timed(what, work):
    start = time.perf_counter()
    await work
    print(f"{what}: {time.perf_counter() - start:.2f} s")


async def main(folder):
    os.environ["XDG_CACHE_HOME"] = str(folder)
    async with open_club(create_bot, folder / "umpire.db") as club:
        await timed("Autocomplete with no index", club.alice.offers("w40k odds", "unit", "inter"))
        await timed("The rest of the indexing", asyncio.to_thread(built_in))
        for typed in ("i", "inter", "intrecessor", "20 boyz + war"):
            await timed(f"Autocomplete of {typed!r}", club.alice.offers("w40k odds", "unit", typed))
        for which in ("First", "Next"):
            await timed(f"{which} odds", club.alice.slash("w40k odds", unit="Intercessors", target="Boyz"))
        bot, worker = megabytes(os.getpid()), megabytes(await in_worker(os.getpid))
        print(f"Bot with the simulator {bot:.0f} MB, worker {worker:.0f} MB, together {bot + worker:.0f} MB")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        asyncio.run(main(Path(name)))
