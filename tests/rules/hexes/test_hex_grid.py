from itertools import chain

import pytest

from bot.rules.hexes.grid import Hex, Line, line
from tests.support.hex_shapes import Shapes, centre, polygon

RANGE = 20
STARTS = pytest.mark.parametrize("start", [Hex(4, 7), Hex(5, 7)], ids=["even column", "odd column"])


def rings(start, radius):
    """Steps from `start` to each hex, walking between polygons that touch."""
    around = range(-radius - 1, radius + 2)
    shapes = Shapes(Hex(start.column + across, start.row + down) for across in around for down in around)
    steps, edge = {start: 0}, {start}
    for step in range(1, radius + 1):
        touching = shapes.tree.query([polygon(place) for place in edge], predicate="touches")[1]
        edge = {shapes.hexes[n] for n in touching} - steps.keys()
        steps |= dict.fromkeys(edge, step)
    return steps


@STARTS
def test_every_line_agrees_with_shapely(start):
    shapes = Shapes(start.within(RANGE + 1))
    for end in set(start.within(RANGE)) - {start}:
        found = line(start, end)
        ours = sorted(found.crossed), sorted(chain(*found.hexsides)), sorted(found.corners)
        assert ours == tuple(map(sorted, shapes.contacts(start, end))), end


@STARTS
def test_each_hexside_pairs_two_neighbours(start):
    pairs = [pair for end in start.within(RANGE) for pair in line(start, end).hexsides]
    assert pairs
    assert all(polygon(one).intersection(polygon(other)).length > 0 for one, other in pairs)


@STARTS
def test_contacts_come_nearest_first(start):
    for end in start.within(RANGE):
        found = line(start, end)
        for places in (found.crossed, found.corners, [pair[0] for pair in found.hexsides]):
            ranges = [start.distance(place) for place in places]
            assert ranges == sorted(ranges), end


@STARTS
def test_nothing_lies_between_a_hex_and_itself_or_its_neighbour(start):
    assert {line(start, end) for end in start.within(1)} == {Line((), (), ())}


@STARTS
def test_distance_is_the_fewest_steps(start):
    steps = rings(start, RANGE)
    assert sorted(start.within(RANGE)) == sorted(steps)
    assert {place: start.distance(place) for place in steps} == steps
    assert {place: place.distance(start) for place in steps} == steps


@STARTS
def test_directions_run_clockwise_from_lower_rows(start):
    x, y = centre(start)
    ways = [(0, -10), (6, -5), (6, 5), (0, 10), (-6, 5), (-6, -5)]
    for hexes in (1, 2, 9):
        reached = [centre(start.step(direction, hexes)) for direction in range(1, 7)]
        assert reached == [(x + dx * hexes, y + dy * hexes) for dx, dy in ways]
