"""`umpire run` under load: `python -m tests.benchmarks.load [throughput] [latency] [memory] [boards]`."""

import asyncio
import gc
import itertools
import os
import random
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from tests.support.process.wire import ending, fake_discord, read_until
from tests.support.process.wire_payloads import Attachment, User
from tests.support.shared import SHARED
from tests.support.w40k.datacards import faction_file

CHANNELS = 200
ROLLS, ROUNDS = 3000, 8
RATE, SECONDS = 100, 60
GAMES = 10_000
MAX_MEGABYTES, MAX_GROWTH = 400, 1.05

ATTACK = {
    "attacks": "2",
    "skill": "3+",
    "strength": 4,
    "toughness": 4,
    "save": "4+",
    "damage": "2",
    "wounds": 2,
}
ASSAULT = {"attacker": "CV: 6 infantry", "defenders": "CT: 5 infantry"}
RIFLES = "CV: 6 infantry ROF1 AT2 FP6"
LIBRARIAN = User(9_999, "Librarian", is_manager=True)
# Enough players that each stays within the rate limit, as players do.
_players = itertools.cycle([User(10_000 + number, f"Player {number}") for number in range(5000)])


def mixed_command(chance):
    """60% rolls, 25% attacks, 8% assaults, 5% odds and 2% pictures. They vary, so that no cache flatters."""
    attack = ATTACK | {"models": chance.randint(1, 20), "targets": chance.randint(5, 20)}
    target = f"{chance.randint(4, 9)}0{chance.randint(5, 9)}"
    sight = {"observer": "703", "target": target, "terrain": f"field: {target}; level 2: 703"}
    commands = [
        ("roll", {"dice": f"{chance.randint(2, 20)}d6 4+"}),
        ("w40k attack", attack),
        ("fow assault", ASSAULT),
        ("w40k odds", attack),
        ("warstorm sight", sight),
    ]
    return chance.choices(commands, [60, 25, 8, 5, 2])[0]


async def ask(wire, command, channel, user=None, **options):
    turn = await wire.ask(wire.command(command, user=user or next(_players), channel=channel, **options))
    assert not turn.private, f"/{command} was refused: {turn.text}"
    return turn


def invented_faction(number):
    return Attachment(f"{number}.json", faction_file(name=f"Clan {number}"))


def real_files():
    """The shared library, or where there is none some small invented files."""
    found = sorted(each for each in (SHARED / "library").glob("*/**/*") if each.is_file())
    return [Attachment(each.name, each.read_bytes()) for each in found] or [*map(invented_faction, range(9))]


async def ready_to_shoot(wire, ask, channel, shooter, target):
    """A new game, tapped as far as the Roll button. `ask` sends the commands that are journalled."""
    await ask("game start", channel, shooter, ruleset="fow", opponent=target)
    await ask("fow deploy", channel, shooter, platoons=RIFLES)
    await ask("fow deploy", channel, target, platoons=ASSAULT["defenders"])
    for _ in range(3):
        await ask("game next", channel, shooter)
    home = await wire.ask(wire.command("play", user=shooter, channel=channel))
    shot = await wire.ask(wire.press(home.messages[-1], "Shoot", shooter))
    return home, shot, wire.press(shot.messages[-1], "Roll", shooter)


async def shoot_by_taps(wire, channel):
    *taps, roll = await ready_to_shoot(wire, partial(ask, wire), channel, next(_players), next(_players))
    return [*taps, await wire.ask(roll)]


async def add_files(wire, seconds_apart):
    for file in real_files():
        await wire.ask(wire.command("library add", user=LIBRARIAN, file=file))
        await asyncio.sleep(seconds_apart)


def family(process):
    """The /proc folders of a process and of all that it started."""
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if os.getsid(int(folder.name)) == process.pid:
                yield folder
        except ProcessLookupError:
            continue


def megabytes(process):
    """Resident memory. Libraries that the processes share are counted once for each."""
    pages = sum(int((folder / "statm").read_text().split()[1]) for folder in family(process))
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


async def stop(process):
    process.terminate()
    _, errors = await ending(process)
    assert not errors, errors


async def rolls_a_second(wire):
    async def keep_rolling(channel):
        for _ in range(ROLLS // CHANNELS):
            await ask(wire, "roll", channel, dice="10d6 4+")

    began = time.perf_counter()
    await asyncio.gather(*map(keep_rolling, range(1, CHANNELS + 1)))
    return ROLLS / (time.perf_counter() - began)


async def throughput(wire):
    """The bots take short turns, so that a machine whose speed drifts slows both alike."""
    async with fake_discord(wire.folder) as other:
        other.keeps_requests = False
        await read_until(await other.python("-m", "tests.benchmarks.bare_bot"), "Ready")
        process = await wire.boot()
        _, *rounds = [(await rolls_a_second(other), await rolls_a_second(wire)) for _ in range(1 + ROUNDS)]
    await stop(process)
    with closing(sqlite3.connect(wire.folder / "umpire.db")) as database:
        assert database.execute("SELECT count(*) FROM entries").fetchone()[0] == (1 + ROUNDS) * ROLLS
    bare, own = map(statistics.harmonic_mean, zip(*rounds, strict=True))
    ratios = sorted(own / bare for bare, own in rounds)
    print(f"throughput: bare {bare:.0f}/s, Umpire {own:.0f}/s, {own / bare:.2f} of it")
    print(f"single rounds: {ratios[0]:.2f} to {ratios[-1]:.2f}")
    return own / bare >= 0.5


async def latency(wire):
    """From a cold start. Commands arrive at random moments, whether or not earlier ones are answered."""
    process, chance, asked = await wire.boot(), random.Random(1), []
    began, tapped, uploading = time.perf_counter(), [], asyncio.create_task(add_files(wire, 1))
    for count, moment in enumerate(sorted(chance.uniform(0, SECONDS) for _ in range(RATE * SECONDS))):
        await asyncio.sleep(began + moment - time.perf_counter())
        command, options = mixed_command(chance)
        asked.append(asyncio.create_task(ask(wire, command, chance.randint(1, CHANNELS), **options)))
        if count % RATE == 0:
            tapped.append(asyncio.create_task(shoot_by_taps(wire, 1000 + count)))
    turns = [*await asyncio.gather(*asked), *itertools.chain(*await asyncio.gather(*tapped))]
    await uploading
    finished = sorted(turn.answered - turn.sent for turn in turns)
    median, slow = finished[len(finished) // 2], finished[len(finished) * 99 // 100]
    last = max(turn.acknowledged - turn.sent for turn in turns)
    print(f"latency: median {median:.3f} s, 99% in {slow:.3f} s, all in {finished[-1]:.3f} s")
    print(f"latest first response {last:.3f} s; {megabytes(process):.0f} MB")
    await stop(process)
    return slow <= 2 and last <= 3


async def memory(wire):
    """Each game has two players, two platoons, a half-finished assault and a command of the mix beside it."""
    process, chance, sizes = await wire.boot(), random.Random(2), []

    async def play(channel):
        attacker, defender = User(2 * channel, "Attacker"), User(2 * channel + 1, "Defender")
        command, options = mixed_command(chance)
        await ask(wire, command, channel, attacker, **options)
        await ask(wire, "game start", channel, attacker, ruleset="fow", opponent=defender)
        await ask(wire, "fow deploy", channel, attacker, platoons=ASSAULT["attacker"])
        await ask(wire, "fow deploy", channel, defender, platoons=ASSAULT["defenders"])
        await ask(wire, "fow assault", channel, attacker, attacker="A", defenders="B")

    await add_files(wire, 0.2)
    for played in range(50, GAMES + 1, 50):
        await shoot_by_taps(wire, 200_000 + played)
        await asyncio.gather(*(play(100_000 + game) for game in range(played - 50, played)))
        if played % 1000 == 0:
            sizes.append(megabytes(process))
    print("memory after each 1,000 games:", *(f"{size:.0f}" for size in sizes), "MB")
    await stop(process)
    return max(sizes) < MAX_MEGABYTES and sizes[-1] <= sizes[len(sizes) // 2 - 1] * MAX_GROWTH


async def boards(wire):
    """Games on the same six real boards, each with a long line and a view, after the usual mix."""
    process, chance, sizes = (
        await wire.boot(UMPIRE_LIBRARY=str(SHARED / "library" / "asl")),
        random.Random(3),
        [],
    )
    for game in range(1, 61):
        command, options = mixed_command(chance)
        await ask(wire, command, 1, **options)
        player, channel = User(2 * game, "Player"), 100 + game
        await ask(wire, "game start", channel, player, ruleset="asl")
        await ask(wire, "map load", channel, player, terrain="boards: 1 2 / 3 4r / 5 12")
        await ask(wire, "asl visible", channel, player, viewer=f"1C{game % 9 + 1}", target="12CC5")
        await ask(wire, "asl view", channel, player, viewer=f"2K{game % 9 + 1}")
        sizes += [] if game % 10 else [megabytes(process)]
    print("memory after each 10 games on six boards:", *(f"{size:.0f}" for size in sizes), "MB")
    await stop(process)
    return max(sizes) < MAX_MEGABYTES


async def main(names):
    gc.disable()  # A pause in the fake would count against the bots.
    missed = []
    for measure in (throughput, latency, memory, boards):
        if measure.__name__ in names or not names:
            # Not the system's temporary folder, which may be in memory: commits must reach a disk.
            with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
                async with fake_discord(Path(folder)) as wire:
                    wire.keeps_requests = False
                    missed += [] if await measure(wire) else [measure.__name__]
    return f"Missed: {', '.join(missed)}" if missed else None


if __name__ == "__main__":
    sys.exit(asyncio.run(main(sys.argv[1:])))
