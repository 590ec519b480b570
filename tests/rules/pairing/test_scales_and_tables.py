import random
from itertools import permutations

import pytest

from bot.rules.pairing.field import Entrant, Field, Format, Match, Result
from bot.rules.pairing.rounds import next_round
from bot.rules.pairing.scales import flames_of_war_scores, out_of_twenty
from bot.rules.pairing.swiss import Player, pair
from bot.rules.pairing.tables import on_fresh_tables


@pytest.mark.parametrize(
    ("lead", "score"), [(0, 10), (5, 10), (6, 11), (10, 11), (11, 12), (50, 19), (51, 20), (100, 20)]
)
def test_each_five_battle_points_move_a_point(lead, score):
    assert out_of_twenty((lead, 0)) == (score, 20 - score)
    assert out_of_twenty((0, lead)) == (20 - score, score)


def test_the_flames_of_war_scales():
    assert flames_of_war_scores("6-1", "won") == ((6, 1), (5, 2), (4, 3))
    assert flames_of_war_scores("8-1", "lost") == ((1, 8), (2, 7), (3, 6))
    assert set(flames_of_war_scores("8-1", "drawn")) == {(a, b) for a in (1, 2, 3) for b in (1, 2, 3)}


def test_sides_outrank_the_gap_and_the_lowest_bye_but_not_a_rematch():
    axis, allies = [{"side": side, "score": score} for side, score in (("Axis", 9), ("allies", 0))]
    players = [Player(id=n, **each) for n, each in enumerate([axis, axis, allies, allies])]
    assert all(a < 2 <= b for a, b in pair(players)[0])
    assert pair([*players, Player(id=4, side="Axis", score=5)])[1] == 4
    met = [each.but(opponents=(2, 3)) if each.id == 0 else each for each in players]
    assert pair(met)[0] == [(0, 1), (2, 3)]


def test_the_bye_never_goes_to_a_winner_while_a_loser_can_take_it():
    entrants = [Entrant(id=n, name=str(n)) for n in range(1, 6)]
    for lots in permutations(range(1, 6)):
        field = Field(format=Format(), entrants=entrants)
        first = next_round(field, (1, 2, 3, 4, 5))
        field = field.but(matches=[each.but(result=each.second and Result(winner="first")) for each in first])
        assert next_round(field, lots)[-1].first in (2, 4)


def test_no_other_order_of_tables_has_fewer_returns():
    chance = random.Random(1)
    for _ in range(30):
        matches = []
        for number in range(1, chance.randint(2, 5)):
            seats = chance.sample(range(1, 11), 10)
            matches += (
                Match(id=len(matches) + 1, round=number, table=table, first=a, second=b)
                for table, (a, b) in enumerate(zip(seats[::2], seats[1::2], strict=True), 1)
            )
        pairs = [(n, n + 1) for n in range(1, 11, 2)]

        def returns(order, matches=matches):
            return sum(
                match.has(player)
                for table, two in enumerate(order, 1)
                for player in two
                for match in matches
                if match.table == table
            )

        found = on_fresh_tables(Field(format=Format(), matches=matches), pairs)
        assert sorted(found) == pairs
        assert returns(found) == min(map(returns, permutations(pairs)))
