import random

from bot.rules.conquest.input.maps import read_map
from bot.rules.conquest.orders import Commander, Order, Party, allowed_orders, open_orders

SIDES = ("Red", "Blue", "Green")
LAND, _ = read_map(
    "Rome (Red): Bari, Nice, Gent\nRiga (Red): Bern\n"
    "Bari (Blue): Nice, Gent\nBern (Blue): Bari\nGent (Green): Nice\nNice",
    {},
)


def opened(*orders, sides=SIDES):
    """Each is a side and its order, such as `Red attack Bari`. Players count from 0."""
    commanders = [
        Commander(number, side, Order(deed=order[0], territory="".join(order[1:])) if order else None)
        for number, (side, *order) in enumerate(map(str.split, orders))
    ]
    return open_orders(LAND, commanders, sides)


def test_a_side_attacks_its_neighbours_or_with_nothing_left_anywhere():
    assert LAND.targets("Green") == ["Rome", "Bari", "Nice"]
    assert LAND.targets("Grey") == list(LAND.holders)


def test_a_named_defender_comes_before_the_reserve_and_an_absent_player_last():
    attack = "Red attack Bari"
    assert opened(attack, "Blue", "Blue defend Bern", "Blue defend Bari").battles[0][1] == Party("Blue", [3])
    assert opened(attack, "Blue", "Blue defend Bern").battles[0][1] == Party("Blue", [2])
    assert opened(attack, "Blue", "Blue rest").battles[0][1] == Party("Blue", [1])
    assert opened(attack, "Blue rest").unopposed == [Party("Red", [0], "Bari")]


def test_rivals_fight_for_a_territory_that_nobody_defends():
    opening = opened("Red attack Nice", "Blue attack Nice", "Green attack Nice")
    assert opening.battles == [(Party("Green", [2], "Nice"), Party("Red", [0], "Nice"))]
    assert opening.turned_back == [Party("Blue", [1], "Nice")]
    assert (
        opened("Red attack Nice", "Blue attack Nice", "Green attack Nice", sides=SIDES[::-1])
        .turned_back[0]
        .side
        == "Red"
    )


def test_a_defender_meets_the_larger_attack_and_the_reserve_evens_it_up():
    opening = opened(
        "Green attack Bari", "Red attack Bari", "Red attack Bari", "Blue defend Bari", "Blue", "Blue"
    )
    assert opening.battles == [(Party("Red", [1, 2], "Bari"), Party("Blue", [3, 4]))]
    assert opening.turned_back == [Party("Green", [0], "Bari")]


def test_attacks_that_cross_make_one_battle_with_neighbours_paired_first():
    opening = opened("Red attack Bern", "Blue attack Rome", "Red attack Bari")
    assert opening.battles == [(Party("Blue", [1], "Rome"), Party("Red", [2], "Bari"))]
    assert opening.unopposed == [Party("Red", [0], "Bern")]


def test_whatever_is_ordered_nobody_fights_twice_and_no_territory_is_decided_twice():
    chance = random.Random(1)
    for _ in range(500):
        sides = chance.choices(SIDES, k=chance.randint(2, 9))
        orders = [chance.choice([None, *allowed_orders(LAND, side)]) for side in sides]
        opening = open_orders(LAND, list(map(Commander, range(9), sides, orders)), SIDES)
        parties = [
            *(party for pair in opening.battles for party in pair),
            *opening.unopposed,
            *opening.turned_back,
        ]
        players = [player for party in parties for player in party.players]
        assert len(players) == len(set(players))
        assert {at for at, order in enumerate(orders) if order and order.deed == "attack"} <= set(players)
        assert all(first.side != second.side for first, second in opening.battles)
        decided = [place for pair in opening.battles for place in {each.prize for each in pair} - {None}]
        decided += [party.prize for party in opening.unopposed]
        assert len(decided) == len(set(decided))
