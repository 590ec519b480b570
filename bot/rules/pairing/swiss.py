"""Swiss pairing, as one weighted matching over the whole field."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.lexicon.spelling import folded
from bot.rules.pairing.field import MAX_ENTRANTS
from bot.rules.records import Value
from bot.rules.ruleset import Procedure
from bot.text import Code, t

MAX_SCORE = 10**9
# The matching counts in 128 bits. Scores this far apart leave room for all the other criteria.
WIDEST_GAP = 2**32
FINEST_FRACTION = 10**9

PlayerId = str | int


class Player(Value):
    id: PlayerId
    score: Annotated[float, Field(ge=-MAX_SCORE, le=MAX_SCORE)]
    opponents: tuple[PlayerId, ...] = ()
    had_bye: bool = False
    club: str = ""
    """Players of one club are kept apart, where that costs nothing in rematches or score gaps."""
    side: str = ""
    """Players of one side are kept apart, at any cost but a rematch."""


def pair(players: Sequence[Player]) -> tuple[list[tuple[int, int]], int | None]:
    """The pairs and the bye, as places in `players`, whose order settles what is otherwise tied."""
    seats = list(players)
    if len(seats) % 2:
        # The bye is one more player, whom everyone who has had it has met.
        had_bye = tuple(player.id for player in players if player.had_bye)
        seats.append(Player(id="", score=0, opponents=had_bye))
    edges = list(combinations(range(len(seats)), 2))
    costs = _in_order_of_priority(_criteria(seats, len(players), edges), len(seats) // 2)
    pairs = cheapest_matching(len(seats), dict(zip(edges, costs, strict=True)))
    bye = next((a for a, b in pairs if b == len(players)), None)
    return [(a, b) for a, b in pairs if a != bye], bye


def cheapest_matching(size: int, costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    """Of the pairs in `costs`, as many as can be, with each number below `size` in at most one."""
    import rustworkx  # Too slow to load at start.

    ceiling = max(costs.values(), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from([(a, b, ceiling - cost) for (a, b), cost in costs.items()])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(edge), max(edge)) for edge in matching)


def _criteria(seats: Sequence[Player], bye: int, edges: Sequence[tuple[int, int]]) -> list[list[int]]:
    """What each possible pair costs by each criterion, the weightiest first."""
    ids = [None if place == bye else str(seat.id) for place, seat in enumerate(seats)]
    met = [{str(opponent) for opponent in seat.opponents} for seat in seats]
    scores = _whole([seat.score for seat in seats[:bye]])
    ranks = {score: rank for rank, score in enumerate(sorted({seat.score for seat in seats}))}
    clubs = [folded(seat.club) for seat in seats]
    sides = [folded(seat.side) for seat in seats]
    return [
        [ids[a] in met[b] or ids[b] in met[a] for a, b in edges],
        [sides[a] == sides[b] != "" for a, b in edges],
        [ranks[seats[a].score] if b == bye else 0 for a, b in edges],
        [0 if b == bye else (scores[a] - scores[b]) ** 2 for a, b in edges],
        [clubs[a] == clubs[b] != "" for a, b in edges],
        [b - a for a, b in edges],
    ]


def _in_order_of_priority(criteria: Sequence[Sequence[int]], tables: int) -> list[int]:
    """One cost a pair, in which a unit of one criterion outweighs a whole round of the later ones."""
    totals = [0] * len(criteria[0])
    for costs in criteria:
        base = tables * max(costs, default=0) + 1
        totals = [total * base + cost for total, cost in zip(totals, costs, strict=True)]
    return totals


def _whole(scores: Sequence[float]) -> list[int]:
    """The scores over a common denominator, rounded only if that would take them beyond `WIDEST_GAP`."""
    exact = [Fraction(score).limit_denominator(FINEST_FRACTION) for score in scores]
    span = math.ceil(max(exact, default=0) - min(exact, default=0)) or 1
    scale = min(math.lcm(*(score.denominator for score in exact)), WIDEST_GAP // span)
    return [round(score * scale) for score in exact]


class Players(Value):
    players: Annotated[tuple[Player, ...], Field(max_length=MAX_ENTRANTS)]


def _run_pair(request: Players, dice: Dice) -> dict[str, Any]:
    ids = [player.id for player in request.players]
    for name, count in Counter(map(str, ids)).items():
        if count > 1:
            raise Invalid(t("Two players have the id {name}. Give each their own.", name=Code(name[:40])))
    pairs, bye = pair(request.players)
    return {"pairs": [[ids[a], ids[b]] for a, b in pairs], "bye": None if bye is None else ids[bye]}


PAIR = Procedure("tournament.pair", Players, _run_pair)
