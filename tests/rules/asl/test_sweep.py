import random

import pytest

from bot.rules.asl.line_of_sight import BLOCKING_HINDRANCE
from bot.rules.asl.pieces import Location, Smoke
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sweep import sweep
from bot.rules.asl.terrain import EFFECTS
from bot.rules.core import Context
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap, grouped

PLACES = [Hex(column, row) for column in range(14) for row in range(11)]
HINDRANCES = ["grain", "brush", "orchard", "crag", "smoke"]


@pytest.mark.parametrize("seed", range(24))
def test_a_sweep_agrees_with_each_line_traced_alone(seed):
    chance = random.Random(seed)

    def scattered(kinds, counts):
        return grouped({at: chance.choice(kinds) for at in chance.sample(PLACES, chance.choice(counts))})

    terrain = scattered(HINDRANCES if seed % 2 else list(filter(None, EFFECTS)), [0, 15, 40, 90])
    board = HexMap(layout=Lettered(), terrain=terrain, levels=scattered([-1, 1, 2, 3], [0, 0, 10, 40]))
    markers = tuple(
        Smoke(hex=at, white_phosphorus=chance.random() < 0.4, dispersed=chance.random() < 0.5)
        for at in chance.choices(PLACES, k=chance.choice([0, 8, 30]))
    )
    scenario = Scenario(map=board, smoke=markers)
    targets = [Location(at, chance.choice([0, 0, 0, 1])) for at in PLACES]
    for at in (*chance.sample(PLACES, 2), *(marker.hex for marker in markers[:1])):
        viewer = Location(at, chance.choice([0, 0, 2]))
        alone = (scenario.trace(viewer, target, Context()) for target in targets)
        expected = [los.hindrance if los.clear else BLOCKING_HINDRANCE for los in alone]
        assert [min(each, BLOCKING_HINDRANCE) for each in sweep(board, markers, viewer, targets)] == expected
