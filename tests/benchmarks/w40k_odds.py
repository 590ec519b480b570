"""Times exact 40k odds beside icepool: `python -m tests.benchmarks.w40k_odds`."""

import json
import sys
import time
import timeit
from functools import partial

import icepool

from bot.host.resolve import answer
from bot.rules.core import Context
from bot.rules.w40k import AttackOdds
from bot.rules.w40k.odds.distributions import forecast

TOLERANCE = 1e-9
LEAST_SPEED_UP = 100
ROUNDS = 7
# Title, attacks, sides of the damage die, models, Wounds, Feel No Pain.
PROBLEMS = (
    ("60 attacks of D3, ten 3-wound models, Feel No Pain 5+", 60, 3, 10, 3, 5),
    ("200 attacks of D6, thirty 4-wound models", 200, 6, 30, 4, None),
)


def options(attacks, sides, models, wounds, fnp):
    weapon = {"attacks": attacks, "skill": "3+", "strength": 4, "damage": f"D{sides}"}
    return weapon | {"toughness": 4, "save": "4+", "fnp": fnp, "wounds": wounds, "targets": models}


def resolved(line):
    """All that `umpire resolve` does for a line, from its JSON to the answer's."""
    return json.dumps(answer(line))


def theirs(attacks, sides, models, wounds, fnp):
    """One die for an attack's damage, mapped over the total of wounds lost."""
    d6 = icepool.d6
    damage = icepool.d(sides) @ (d6 < fnp) if fnp else icepool.d(sides)
    attack = ((d6 >= 3) & (d6 >= 4) & (d6 < 4)).if_else(damage, 0).simplify()

    def inflict_damage(lost, suffered):
        return min(lost + suffered, (lost // wounds + 1) * wounds, models * wounds)

    slain = icepool.Die([0]).map(inflict_damage, attack, repeat=attacks) // wounds
    return [float(slain.probability(count)) for count in range(models + 1)]


def milliseconds(solve, calls):
    return 1000 * timeit.timeit(solve, timer=time.process_time, number=calls) / calls


def main():
    holds = True
    for title, *problem in PROBLEMS:
        plan = AttackOdds(**options(*problem)).answer(Context()).plan
        line = json.dumps({"procedure": "w40k.odds", "input": options(*problem)})
        pairs = zip(answer(line)["result"]["slain"], theirs(*problem), strict=True)
        gap = max(abs(one - other) for one, other in pairs)
        # Neither side keeps anything between calls. Rounds alternate them.
        timed = ((partial(resolved, line), 50), (partial(theirs, *problem), 1), (partial(forecast, plan), 50))
        rounds = [[milliseconds(*each) for each in timed] for _ in range(ROUNDS)]
        whole, slow, maths = map(min, zip(*rounds, strict=True))
        print(title)
        print(f"  resolve {whole:.2f} ms, icepool {slow:.0f} ms: {slow / whole:.0f} times, {gap:.0e} apart")
        print(f"  {maths:.2f} ms from the rolls needed, as icepool is given them: {slow / maths:.0f} times")
        holds &= gap < TOLERANCE and slow / whole >= LEAST_SPEED_UP
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
