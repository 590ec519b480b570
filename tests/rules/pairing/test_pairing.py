import json
import random
from collections import Counter
from itertools import combinations

import pytest

from bot.errors import Illegal
from bot.host.resolve import answer
from bot.rules.pairing.field import Entrant, Field, Format, Result
from bot.rules.pairing.rounds import is_complete, late_fixtures, next_round, rematches, swapped
from bot.rules.pairing.swiss import Player, pair
from tests.support.cases import as_best, check_case, pairing_cost

FIRST_WINS = Result(winner="first")


def entered(size, **rules):
    entrants = tuple(Entrant(id=number, name=f"P{number}") for number in range(1, size + 1))
    return Field(format=Format(**rules), entrants=entrants)


def preview(field):
    return next_round(field, [entrant.id for entrant in field.entrants])


def played(field, matches=None, result=FIRST_WINS):
    matches = (each.but(result=result) if each.second else each for each in matches or preview(field))
    return field.but(matches=(*field.matches, *matches))


def finished(field):
    while not is_complete(field):
        field = played(field)
    return field


def dropped(field, entrant):
    return field.with_entrant(field.entrant(entrant).but(dropped=True))


def seats(matches):
    return [(match.first, match.second) for match in matches]


def meetings(field):
    return sorted(tuple(sorted(each)) for each in seats(field.matches) if each[1])


def every_pairing(ids):
    if not ids:
        yield []
    for other in ids[1:]:
        for rest in every_pairing([each for each in ids[1:] if each != other]):
            yield [(ids[0], other), *rest]


@pytest.mark.parametrize("unit", [1, 0.5, 0.1, 1 / 3, -2, 0.001])
def test_no_pairing_of_a_small_field_is_better(unit):
    rng = random.Random(1)
    for size in list(range(10)) * 4:
        ids = [f"p{number}" for number in range(size)]
        players = [
            {
                "id": each,
                "score": rng.randrange(10) * unit,
                "opponents": rng.sample(ids, rng.randrange(size)),
                "had_bye": rng.random() < 0.5,
            }
            for each in ids
        ]
        best = as_best(
            min(pairing_cost(players, pairs) for pairs in every_pairing(ids + [None] * (size % 2)))
        )
        check_case({"procedure": "tournament.pair", "input": {"players": players}, "best": best})


def test_the_widest_scores_in_the_largest_field_fit_the_matching():
    players = [
        Player(id=n, score=(-1) ** n * (10**9 - n / 7), opponents=(n + 2,), club=str(n % 3), side=str(n % 5))
        for n in range(256)
    ]
    pairs, _ = pair(players)
    assert len(pairs) == 128
    assert all((b - a) % 2 == 0 and b - a != 2 for a, b in pairs)


@pytest.mark.parametrize("scores", [[("a", 0), ("a", 1)], [("a", "nan")], [(n, 0) for n in range(257)]])
def test_a_field_that_cannot_be_paired_is_refused(scores):
    players = [{"id": name, "score": score} for name, score in scores]
    assert "error" in answer(json.dumps({"procedure": "tournament.pair", "input": {"players": players}}))


def test_lots_settle_round_one():
    assert seats(next_round(entered(5), [4, 2, 5, 1, 3])) == [(4, 2), (5, 1), (3, None)]


@pytest.mark.parametrize(("option", "detail"), [("clubmates_apart", "club"), ("opposite_sides", "side")])
def test_an_option_separates_players_and_only_sides_outrank_a_gap(option, detail):
    field = entered(4, **{option: True})
    for entrant, name in zip(field.entrants, ["Axis", "axis ", "Allies", "Allies"], strict=True):
        field = field.with_entrant(entrant.but(**{detail: name}))
    assert seats(preview(field.but(format=Format()))) == [(1, 2), (3, 4)]
    assert all(first <= 2 < second for first, second in seats(preview(field)))
    assert ({(1, 2), (3, 4)} == set(seats(preview(played(field))))) == (detail == "club")


def test_a_round_waits_for_its_results():
    with pytest.raises(Illegal):
        preview(played(entered(4), result=None))


def test_swiss_keeps_its_length_after_drops():
    assert finished(dropped(played(entered(9)), 9)).round == 4


def test_the_cut_takes_the_best_who_are_still_in():
    field = entered(8, rounds=1, cut=4)
    for match in preview(field):
        field = field.with_match(match.but(result=Result(winner="first", scores=(match.first, 0))))
    cut = preview(dropped(field, 1))
    assert seats(cut) == [(7, 2), (5, 3)]
    assert all(match.knockout for match in cut)


@pytest.mark.parametrize("system", ["round robin", "league"])
@pytest.mark.parametrize("size", range(2, 12))
def test_everyone_meets_once_in_the_fewest_rounds(system, size):
    field = finished(entered(size, system=system))
    assert meetings(field) == list(combinations(range(1, size + 1), 2))
    assert field.round == size - 1 + size % 2


def test_a_drop_from_a_round_robin_leaves_byes_and_moves_nobody():
    field = played(entered(6, system="round robin"))
    whole, short = finished(field), finished(dropped(field, 6))
    assert short.round == 5
    assert {(m.round, m.first, m.second or 6) for m in short.matches} == {
        (m.round, m.first, m.second) for m in whole.matches
    }


def test_a_late_entry_to_a_league_meets_everyone_still_in():
    field = dropped(played(entered(5, system="league"), result=None), 2)
    field = field.with_entrant(Entrant(id=6, name="Late"))
    added = late_fixtures(field, 6)
    assert seats(added) == [(1, 6), (3, 6), (4, 6), (5, 6)]
    assert late_fixtures(played(field, added), 6) == ()


def test_top_seeds_get_the_byes_and_meet_last():
    field = finished(entered(6, system="elimination"))
    assert seats(field.matches) == [(1, None), (4, 5), (2, None), (3, 6), (1, 4), (2, 3), (1, 2)]


def test_a_drop_or_a_double_forfeit_gives_a_walkover():
    field = played(entered(8, system="elimination"))
    field = field.with_match(field.matches[0].but(result=Result(winner="neither", forfeit=True)))
    assert seats(preview(dropped(field, 3))) == [(4, None), (2, None)]


def test_a_drawn_final_decides_nothing():
    field = played(entered(2, system="elimination"), result=Result(winner="draw"))
    assert not is_complete(field)
    with pytest.raises(Illegal):
        preview(field)


def test_a_swap_shows_the_rematch_and_second_bye_that_it_makes():
    field = played(entered(3))
    matches = preview(field)
    assert rematches(field, matches) == ()
    changed = swapped(matches, 2, 3)
    assert seats(changed) == [(1, 2), (3, None)]
    assert rematches(field, changed) == changed


@pytest.mark.parametrize("players", [(1, 1), (1, 2), (1, 9)])
def test_a_pointless_swap_is_refused(players):
    with pytest.raises(Illegal):
        swapped(preview(entered(4)), *players)


def any_result(rng, match):
    return Result(winner=rng.choice(["first", "second"] * 3 + ["neither"] + ["draw"] * (not match.knockout)))


@pytest.mark.parametrize(
    "rules", [{}, {"cut": 4}, {"system": "round robin"}, {"system": "league"}, {"system": "elimination"}]
)
def test_generated_events_end_and_seat_nobody_twice_in_a_round(rules):
    for seed in range(60):
        rng = random.Random(seed)
        field = entered(rng.randint(2, 13), **rules)
        while matches := next_round(
            field, rng.sample(range(1, len(field.entrants) + 1), len(field.entrants))
        ):
            assert not is_complete(field)
            assert field.round < 40
            seated = {seat for each in seats(matches) for seat in each if seat}
            assert seated <= {entrant.id for entrant in field.active}
            if len(matches) > 1 and matches[0].round == matches[-1].round and rng.random() < 0.2:
                matches = swapped(matches, matches[0].first, matches[1].first)
            for match in matches:
                field = played(field, [match], any_result(rng, match))
            if (corrected := rng.choice(field.matches)).second:
                field = field.with_match(corrected.but(result=any_result(rng, corrected)))
            if rng.random() < 0.3:
                field = dropped(field, rng.choice(field.entrants).id)
            if len(field.entrants) < 14 and rng.random() < 0.1:
                field = field.with_entrant(Entrant(id=len(field.entrants) + 1, name="Late"))
        assert is_complete(field)
        transactions = Counter((m.round, seat) for m in field.matches for seat in (m.first, m.second) if seat)
        assert set(transactions.values()) == {1}
        assert len({match.id for match in field.matches}) == len(field.matches)
        assert len({(match.round, match.table) for match in field.matches}) == len(field.matches)
