"""`umpire run` killed at random moments under load, and started again on the same database."""

import asyncio
import itertools
import random
import re
import shutil
import signal
from collections import Counter

from tests.benchmarks.load import ASSAULT, ATTACK, family, invented_faction, ready_to_shoot
from tests.support.discord_checks.limits import components, text_of
from tests.support.process.audit import Audit
from tests.support.process.wire import ending, until
from tests.support.process.wire_payloads import User

ROLLING_CHANNELS, TABLES, PANELS, REPEATS = 4, 6, 3, 5
LONGEST_LOAD_SECONDS = 0.6
CLICKS_AN_ASSAULT = 12


def survivors(process):
    """What is still running of all that the bot started."""
    alive = []
    for folder in family(process):
        try:
            if (folder / "stat").read_text().rpartition(") ")[2][0] != "Z":
                alive.append(int(folder.name))
        except OSError:
            continue
    return alive


class Trial:
    def __init__(self, wire, seed):
        self.wire = wire
        self.turns = []
        self.figures = Counter()
        self._chance = random.Random(seed)
        self._moments = random.Random(seed)
        self._numbers = itertools.count(10_000)
        self._players = {}
        self._interrupted = set()
        self.answered = []
        self._audit = Audit(wire.folder / "replayed.db")

    async def run(self, kills):
        async with self._audit:
            for _ in range(kills):
                await self._kill_under_load(await self._start())
                await self._check(self.wire.folder / "umpire.db")
            process = await self._start()
            process.terminate()
            assert await ending(process) == (0, [])
            await self._check(self.wire.folder / "umpire.db")
        return self.figures

    async def _check(self, database):
        """A copy, so that it is the next start that recovers the write-ahead log."""
        copy = self.wire.folder / "copy" / database.name
        shutil.rmtree(copy.parent, ignore_errors=True)
        copy.parent.mkdir()
        for file in (database, database.with_name(f"{database.name}-wal")):
            if file.exists():
                shutil.copy(file, copy.parent)
        stored = await self._audit.check(copy, self.turns)
        self.answered = [turn for turn in self.turns if turn.messages]
        self.figures["answered"] = len(self.answered)
        self.figures["stored but not answered"] = len(stored) - len(self.answered)
        self.figures["neither stored nor answered"] = sum(
            turn.id not in stored and not (turn.messages or turn.form) for turn in self.turns
        )

    async def _start(self):
        """It must carry on with the assaults that were cut short, and keep silent about a repeat."""
        identified = len(self.wire.identified)
        process = await self.wire.umpire("run")
        await until(lambda: len(self.wire.identified) > identified or process.returncode is not None)
        assert process.returncode is None, await ending(process)
        self.wire.requests.clear()
        clicks = [turn for turn in self.answered if "decide:" in turn.payload["data"].get("custom_id", "")]
        repeated = [turn for turn in self.answered if "message" not in turn.payload][-REPEATS:]
        repeated += clicks[-REPEATS:]
        for turn in repeated:
            await self.wire.repeat(turn)
        await asyncio.gather(*map(self._carry_on, sorted(self._interrupted)))
        # A channel's actions run in order, so these come after the repeats.
        await asyncio.gather(
            *(self._command("roll", turn.channel, self._player(turn), dice="d6") for turn in repeated)
        )
        replies = [sent for turn in repeated for sent in self.wire.requests_for(turn) if sent.message]
        assert not replies, f"a repeat got a reply: {replies}"
        self.figures["repeats ignored"] += len(repeated)
        return process

    async def _kill_under_load(self, process):
        rolls = await asyncio.gather(*(self._ready_to_shoot() for _ in range(PANELS)))
        load = [
            asyncio.create_task(self._roll_on(1 + at % ROLLING_CHANNELS))
            for at in range(2 * ROLLING_CHANNELS)
        ]
        load += [asyncio.create_task(self._play_on()) for _ in range(TABLES)]
        load += map(asyncio.create_task, (self._upload_on(), *map(self._tap_on, rolls)))
        await until(lambda: self._interrupted or any(task.done() for task in load))
        await asyncio.sleep(self._moments.uniform(0, LONGEST_LOAD_SECONDS))
        self.figures["workers at a kill"] += len(survivors(process)) - 1
        process.kill()
        for task in load:
            task.cancel()
        for outcome in await asyncio.gather(*load, return_exceptions=True):
            if not isinstance(outcome, asyncio.CancelledError):
                raise outcome
        assert await ending(process) == (-signal.SIGKILL, [])
        await until(lambda: not survivors(process))
        self.figures["kills"] += 1

    def _new_player(self, *, is_manager=False):
        player = User(next(self._numbers), "Player", is_manager)
        return self._players.setdefault(player.id, player)

    def _player(self, turn):
        return self._players[int(turn.payload["member"]["user"]["id"])]

    async def _ask(self, payload):
        turn = await self.wire.deliver(payload)
        self.turns.append(turn)
        return await turn.answer()

    async def _command(self, command, channel, user, **options):
        turn = await self._ask(self.wire.command(command, user=user, channel=channel, **options))
        assert not turn.private, f"/{command} was refused: {turn.text}"
        return turn

    async def _roll_on(self, channel):
        while True:
            size = self._chance.randint(2, 20)
            if self._chance.random() < 0.6:
                await self._command("roll", channel, self._new_player(), dice=f"{size}d6 4+")
            else:
                await self._command(
                    "w40k attack", channel, self._new_player(), models=size, targets=10, **ATTACK
                )

    async def _play_on(self):
        while True:
            channel, attacker, defender = next(self._numbers), self._new_player(), self._new_player()
            await self._command("game start", channel, attacker, ruleset="fow", opponent=defender)
            await self._command("fow deploy", channel, attacker, platoons=ASSAULT["attacker"])
            await self._command("fow deploy", channel, defender, platoons=ASSAULT["defenders"])
            launched = await self._command("fow assault", channel, attacker, attacker="A", defenders="B")
            self._interrupted.add(channel)
            await self._click_through(launched.messages[-1])

    async def _ready_to_shoot(self):
        table = next(self._numbers), self._new_player(), self._new_player()
        return (await ready_to_shoot(self.wire, self._command, *table))[-1]

    async def _tap_on(self, roll):
        """The first shot is ready beforehand, since a kill comes sooner than a game is set up."""
        await asyncio.sleep(self._chance.uniform(0, LONGEST_LOAD_SECONDS))
        while True:
            await self._ask(roll)
            self.figures["shots by taps answered"] += 1
            roll = await self._ready_to_shoot()

    async def _upload_on(self):
        """The pause keeps the library within its limit."""
        while True:
            file = invented_faction(next(self._numbers))
            await self._ask(
                self.wire.command("library add", user=self._new_player(is_manager=True), file=file)
            )
            self.figures["uploads answered"] += 1
            await asyncio.sleep(0.1)

    async def _carry_on(self, channel):
        """As players would after a crash: /game status shows the decision that is open."""
        status = await self.wire.ask(
            self.wire.command("game status", user=self._new_player(), channel=channel)
        )
        if "to answer entry" in text_of(status.messages[0]):
            await self._click_through(await until(lambda: next(filter(_choices, status.messages), None)))
            self.figures["assaults carried on"] += 1
        self._interrupted.discard(channel)

    async def _click_through(self, message):
        for _ in range(CLICKS_AN_ASSAULT):
            if not (choices := _choices(message)):
                break
            decider = self._players[int(re.findall(r"<@(\d+)>", text_of(message))[-1])]
            turn = await self._ask(self.wire.press(message, self._chance.choice(choices), decider))
            if not turn.form:
                assert not turn.private, f"a click was refused: {turn.text}"
                message = turn.messages[-1]
                self.figures["assault clicks answered"] += 1
        self._interrupted.discard(int(message["channel_id"]))


def _choices(message):
    buttons = (each for each in components(message) if "label" in each)
    return [button["label"] for button in buttons if button["custom_id"].startswith("decide:")]
