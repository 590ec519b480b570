"""Does one user's largest command make another wait? `python -m tests.benchmarks.stalls`, on Linux.

Each command's usual line is sent to the real process, then at ten times the size, and then as large as
Discord lets it be. Those are mostly refused, so `LARGEST` adds the largest that are accepted.
"""

import asyncio
import gc
import itertools
import re
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple

from discord import AppCommandOptionType

from bot.host.demo import read_command
from tests.benchmarks.load import megabytes, real_files, stop
from tests.cogs.glue.test_suggestions import LINES
from tests.support.process.wire import fake_discord
from tests.support.process.wire_payloads import Attachment, User
from tests.support.scenes import COMMANDS, SCENES

ACKNOWLEDGED, ANSWERED, OWN, MEGABYTES = 0.5, 2, 5, 400
LONGEST_TEXT = 6000
TREE = SimpleNamespace(walk_commands=COMMANDS.values)
BIG_PLATOON = "FV: 10 infantry, 2 infantry TA5, 3 tank 6/4/1, 2 tank 3/2/0, 3 gun"
BIG_ATTACK = "models:100 attacks:D6+6 skill:2+ strength:8 toughness:4 damage:10D6+40 wounds:200 targets:50"
ROWS = [" ".join(str(4 * row + column + 1) for column in range(4)) for row in range(9)]
FILES = {
    "players": "Name,Side\n" + "\n".join(f"Player {n},{'AB'[n % 2]}" for n in range(256)),
    "boards": f"boards: {' / '.join(ROWS)}\n"
    + "\n".join(f"woods: {' '.join(f'{n}{column}{n % 9 + 1}' for column in 'CHMRW')}" for n in range(1, 37)),
    "army": "\n".join(f"Platoon {n}: {BIG_PLATOON}" for n in range(90)),
}
LARGEST = [
    [f"/w40k odds {BIG_ATTACK}", f"/w40k attack {BIG_ATTACK}"],
    [f"/fow odds of:assault attacker:{BIG_PLATOON} target:{BIG_PLATOON}"],
    [f"/fow assault attacker:{BIG_PLATOON} defenders:{BIG_PLATOON}", "/fow army file:army"],
    ["/roll dice:1000d1000", "/odds dice:100d100", "/odds dice:100d20kh50", "/odds dice:1000d6 4+"],
    [
        "/game start ruleset:asl opponent:@Bob",
        "/map load file:boards",
        f"/asl place unit:{'; '.join(f'{n}K5: 4-6-7' for n in range(1, 21))}",
        "/asl view",
        "/map show",
        "/map export",
        "/game export",
        "/game log",
    ],
    [
        "/tournament create name:Open ruleset:w40k opposite_sides:True",
        "/tournament add file:players event:Open",
        "Enter them",
        "/tournament status event:Open",
        "/tournament start event:Open",
        "/tournament pair event:Open",
        "Publish",
        "/tournament matches event:Open",
        "/tournament standings event:Open",
        "/tournament export event:Open",
    ],
]


class Timed(NamedTuple):
    line: str
    seconds: float


def resized(name, options):
    """Each larger form of one option, or of all the numbers, with what was done to it."""
    parameters = {each.display_name: each for each in COMMANDS[name].parameters}
    counts = {key: each for key, each in parameters.items() if each.type is AppCommandOptionType.integer}
    if largest := {key: int(each.max_value) for key, each in counts.items() if each.max_value}:
        yield "largest numbers", options | largest
    for key, value in options.items():
        if key in counts and not counts[key].choices:
            yield f"{key} ×10", options | {key: min(10 * value, int(counts[key].max_value or 10**9))}
        elif parameters[key].type is AppCommandOptionType.string and not parameters[key].choices:
            limit = parameters[key].max_value or LONGEST_TEXT
            yield f"{key}'s count ×10", options | {key: re.sub(r"\d+", r"\g<0>0", value, count=1)[:limit]}
            for between, times in itertools.product(("; ", ", ", " "), (10, LONGEST_TEXT)):
                times = max(1, min(times, limit // len(value + between)))
                yield f"{key} ×{times} by {between!r}", options | {key: between.join([value] * times)}


class Club:
    def __init__(self, wire, process):
        self.wire, self.process = wire, process
        self._numbers = itertools.count(10_000)
        self.own, self.acknowledged, self.answered, self.peak = [], [], [], 0
        self.sending = ""

    def new_table(self):
        """With its own players, so that nobody meets the rate limit."""
        self.channel = next(self._numbers)
        self.player, self.bob = User(next(self._numbers), "Al", True), User(next(self._numbers), "Bob")

    async def type(self, line, label=None, options=None):
        user = self.bob if line.startswith("Bob ") else self.player
        name, typed = read_command(TREE, line.removeprefix("Bob "))
        kinds = {each.display_name: each.type for each in COMMANDS[name].parameters}
        given = dict(options or typed)
        for key, value in given.items():
            if kinds[key] is AppCommandOptionType.user:
                given[key] = self.bob if value == "@Bob" else User(next(self._numbers), value)
            elif kinds[key] is AppCommandOptionType.attachment and isinstance(value, str):
                given[key] = Attachment(value, FILES[value].encode())
        return await self.send(
            self.wire.command(name, user=user, channel=self.channel, **given), label or line
        )

    async def send(self, payload, label):
        self.sending = label[:90]
        try:
            turn = await self.wire.ask(payload)
        except TimeoutError:
            raise SystemExit(f"Never answered: {label}") from None
        self.own.append(Timed(self.sending, (turn.answered or turn.acknowledged) - turn.sent))
        return turn

    async def look_on(self):
        """Another user rolls and asks for small odds, ten times a second."""
        for command in itertools.cycle(("roll", "odds")):
            user, during = User(next(self._numbers), "Onlooker"), self.sending
            turn = await self.wire.ask(self.wire.command(command, user=user, channel=1, dice="2d6 7+"))
            assert not turn.private, turn.text
            self.acknowledged.append((turn.acknowledged - turn.sent, during, self.sending))
            self.answered.append((turn.answered - turn.sent, during, self.sending))
            self.peak = max(self.peak, megabytes(self.process))
            await asyncio.sleep(0.1)

    async def set_scene(self, scene):
        self.new_table()
        lines = SCENES.get(scene.split()[0], [])
        for line in lines[:-1] if scene == "train off the table" else lines:
            if " user:" not in line:  # The fake has its own use for that name.
                await self.type(line)

    async def every_command(self):
        """Gives the larger forms that were accepted and slow, with how many times slower than the usual."""
        grown, listed = [], {read_command(TREE, line)[0] for lines in LINES.values() for line in lines}
        bare = [
            f"/{name}" for name, each in COMMANDS.items() if not any(one.required for one in each.parameters)
        ]
        for scene, lines in (*LINES.items(), ("fow", [each for each in bare if each[1:] not in listed])):
            for line in lines:
                (name, options), seconds = read_command(TREE, line), {}
                for label, larger in (("first", options), ("usual", options), *resized(name, options)):
                    await self.set_scene(scene)
                    await self.type(line, f"/{name}: {label}", larger)
                    seconds[label] = self.own[-1].seconds
                    if re.search("×10( |$)", label) and seconds[label] > 0.25:
                        grown.append((seconds[label] / seconds["usual"], self.own[-1].line))
        return grown

    async def largest(self):
        for lines in LARGEST:
            self.new_table()
            for line in lines:
                if line.startswith("/"):
                    turn = await self.type(line)
                else:
                    turn = await self.send(self.wire.press(turn.messages[-1], line, self.player), line)
                print(f"{self.own[-1].seconds:5.2f} s {line[:50]} → {turn.text[:60]!r}")

    async def uploads(self):
        """They are excused the five seconds, but may make nobody else wait."""
        for file in (files := real_files()):
            self.new_table()
            await self.type("/library add", f"/library add {file.name}", {"file": file})
            self.own.pop()
        return len(files)


async def main():
    gc.disable()  # A pause in the fake would count against the bot.
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        async with fake_discord(Path(folder)) as wire:
            wire.keeps_requests = False
            club = Club(wire, await wire.boot(UMPIRE_JOB_SECONDS=""))
            onlooker, began = asyncio.create_task(club.look_on()), time.monotonic()
            await club.largest()
            print(f"{await club.uploads()} files added to the library")
            grown = [] if "largest" in sys.argv else await club.every_command()
            assert not onlooker.done(), onlooker.exception()
            onlooker.cancel()
            await stop(club.process)
    print(
        f"{len(club.own)} commands, {len(club.answered)} of the onlooker's, {time.monotonic() - began:.0f} s"
    )
    own = [(each.seconds, each.line) for each in club.own]
    worst = {
        "own answer": own,
        "onlooker acknowledged": club.acknowledged,
        "onlooker answered": club.answered,
    }
    for title, times in (worst | {"times as slow at ten times the size": grown}).items():
        print(
            f"{title}:", *(f"  {figure:.2f} {during}" for figure, *during in sorted(times)[:-6:-1]), sep="\n"
        )
    print(f"memory at its peak: {club.peak:.0f} MB")
    limits = zip(worst.values(), (OWN, ACKNOWLEDGED, ANSWERED), strict=True)
    return (
        "Missed" if club.peak > MEGABYTES or any(max(times)[0] > limit for times, limit in limits) else None
    )


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
