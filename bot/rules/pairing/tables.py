"""Which table each pair plays on."""

from collections import Counter
from collections.abc import Sequence

from bot.rules.pairing.field import Field
from bot.rules.pairing.swiss import cheapest_matching


def on_fresh_tables(field: Field, pairs: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
    """In table order: the fewest returns to a table, and then as near to the given order as that allows."""
    had = Counter(
        (player, match.table - 1)
        for match in field.matches
        if match.second is not None
        for player in (match.first, match.second)
    )
    size = len(pairs)
    costs = {
        (place, size + table): size**3 * (had[one, table] + had[other, table]) + (place - table) ** 2
        for place, (one, other) in enumerate(pairs)
        for table in range(size)
    }
    return [pairs[place] for place, _ in sorted(cheapest_matching(2 * size, costs), key=lambda each: each[1])]
