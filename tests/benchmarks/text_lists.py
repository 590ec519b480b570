"""Times the reading of a 2,000-point text list: `python -m tests.benchmarks.text_lists`."""

import statistics
import sys
import timeit

from bot.rules.w40k.input.lists import read_listing
from tests.support.w40k.text_lists import full_sized

BUDGET = 0.5


def main():
    content = full_sized().encode()
    units = len(read_listing(content).rows)
    median = statistics.median(timeit.repeat(lambda: read_listing(content), number=1, repeat=21))
    print(f"{units} units in {median * 1000:.0f} ms, of {BUDGET * 1000:.0f} allowed")
    return int(median > BUDGET)


if __name__ == "__main__":
    sys.exit(main())
