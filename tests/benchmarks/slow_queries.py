"""Times the slowest odds and views, in processor time: `python -m tests.benchmarks.slow_queries`."""

import gc
import importlib
import random
import sys
import time

from bot.play.engine.budget import SECONDS, answer_within
from bot.present import warm_up
from bot.rules.asl.pieces import Counter
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sight_queries import FieldOfViewQuery
from bot.rules.core import Context
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.odds import AssaultOdds
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap
from bot.rules.w40k import AttackOdds

MOST_SECONDS = 3
LARGE = "FV: 10 infantry, 2 infantry TA5, 3 tank 6/4/1, 2 tank 3/2/0, 3 gun"


def assault(attacker, defenders):
    return AssaultOdds(assault=LaunchAssault(attacker=attacker, defenders=defenders))


def view(rows_of_boards, units):
    """Rows of four typed boards, with woods in one hex of seven."""
    boards = tuple(tuple(str(4 * row + n) for n in range(1, 5)) for row in range(rows_of_boards))
    layout, chance = Lettered(boards=boards), random.Random(0)
    places = list(layout.hexes())
    board = HexMap(layout=layout, terrain={"woods": tuple(chance.sample(places, len(places) // 7))})
    side = tuple(Counter(name=f"U{n}", side=0, hex=at) for n, at in enumerate(chance.sample(places, units)))
    return FieldOfViewQuery(view=Scenario(map=board, units=side))


def main():
    weapon = {"models": 100, "attacks": "D6+6", "skill": "2+", "strength": 8, "damage": "10D6+40"}
    queries = {
        "Assault, 6 infantry on 4 and 2 tanks": assault("CV: 6 infantry", "CT: 4 infantry, 2 tank 6/4/1"),
        "Assault, 7 rifle teams a side": assault(
            "CV: 7 infantry ROF2 AT2 FP6", "CT: 7 infantry ROF1 AT2 FP6"
        ),
        "Assault, 20 mixed teams a side": assault(LARGE, LARGE),
        "40k, 10,000 wounds at stake": AttackOdds(**weapon, toughness=4, wounds=200, targets=50),
        "ASL view, 20 units on 4 boards": view(1, 20),
        "ASL view, 20 units on 36 boards": view(9, 20),
        "ASL view, 100 units on 36 boards": view(9, 100),
    }
    warm_up()
    importlib.import_module("networkx")
    assault("CT: 1 infantry", "CT: 1 infantry").answer(Context())  # The first reading indexes the words.
    gc.set_threshold(10_000)  # As in the worker.
    slowest = 0
    for title, query in queries.items():
        began = time.process_time()
        step = answer_within(SECONDS, query, Context())
        slowest = max(slowest, taken := time.process_time() - began)
        trials = f", {step.trials} trials, ±{step.margin:.0%}" if isinstance(query, AssaultOdds) else ""
        print(f"{title}: {taken:.2f} s{trials}")
    return 0 if slowest < MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
