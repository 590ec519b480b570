"""Two players press whatever the panel offers, through whole games. An error or a dead end stops the run.

Run `python -m tests.benchmarks.random_taps [ROUNDS [FIRST_SEED [GAME...]]]`. A round plays each game once.
"""

import asyncio
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.client import create_bot
from tests.support.club import open_club
from tests.support.panel import Phone
from tests.support.random_presser import play_at_random, table_of

TURNS = 5
HEXES = (("Sample map and units",), ("Sample units",))
RED = [f"Sample V4 {each}" for each in ("HQ", "tanks", "rifles", "artillery", "aircraft")]
BLUE = [f"Sample V4 {each}" for each in ("infantry HQ", "grenadiers", "assault guns", "anti-tank guns")]
GAMES = {
    "w40k": (("Deploy an army", "Sample Wardens"), ("Deploy an army", "Sample Reavers")),
    "fow": (
        ("Deploy samples", "Sample tanks", "Sample train", "Sample artillery", "Deploy"),
        ("Deploy samples", "Sample rifles", "Sample pioneers", "Sample anti-tank guns", "Deploy"),
    ),
    "fow 4": (
        ("Choose the edition", "4th edition", "Confirm", "Play", "Deploy samples", *RED, "Deploy"),
        ("Deploy samples", *BLUE, "Deploy"),
    ),
    "asl": HEXES,
    "warstorm": HEXES,
}
"""Each side's taps to set up."""
TYPING = {
    "w40k": {"Models and weapons": ["5x T4 4+ W1 Ld7; Rifle A2 3+ S4 AP0 D1"], "Name": ["Scouts", "Brutes"]},
    "fow": {"Where along": ["20-22", "40-42"], "Where on": ["20"], "Length of": ["72"], "How far": ["3"]},
    "asl": {"Hex": ["K6", "M5", "O6", "L4"], "A hex": ["L5", "N5"], "Firepower": ["5"]},
    "warstorm": {"Hex": ["1104", "903"], "A hex": ["1104", "1204"], "Stationary": ["4/6"], "Moving": ["6"]},
}


async def play(database, game, seed):
    ruleset = game.split()[0]
    async with open_club(create_bot, database) as club:
        await club.alice.slash("game start", ruleset=ruleset, opponent=club.bob)
        for phone, taps in zip((Phone(club.alice), Phone(club.bob)), GAMES[game], strict=True):
            await phone.open()
            await phone.tap(*taps)
        session = await play_at_random(club, seed, turns=TURNS, most_moves=3000, typing=TYPING[ruleset])
        await phone.open()
        await phone.tap("End the game", "I concede", "End the game")
        assert (await table_of(club)).game is None
        return session


def main(rounds=1, first_seed=0, games=()):
    for seed in range(first_seed, first_seed + rounds):
        for game in games or GAMES:
            with TemporaryDirectory() as scratch:
                session = asyncio.run(play(Path(scratch) / "umpire.db", game, seed))
            print(f"{game}, seed {seed}: {session.taps} taps, {len(session.refusals)} refusals", flush=True)
            for text, times in Counter(session.refusals).items():
                print(f"  {times} × {text!r}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:3]), games=sys.argv[3:])
