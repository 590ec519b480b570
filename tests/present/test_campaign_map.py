import random
from itertools import combinations

import pytest

from bot.present.campaign.map_layout import lay_out


@pytest.mark.parametrize(("count", "links"), [(2, 1), (4, 6), (9, 20), (12, 20), (30, 75)])
def test_territories_never_overlap_and_no_link_is_drawn_through_one(count, links):
    pairs = tuple(random.Random(count).sample(list(combinations(range(count), 2)), links))
    layout = lay_out(count, pairs)
    assert len(set(layout.cells)) == count
    for link, path in layout.paths(pairs).items():
        if path:
            assert layout.grid.touched(path) & set(layout.cells) == {layout.cells[each] for each in link}


def test_every_link_of_a_map_of_borders_is_drawn():
    across = [(cell, cell + 1) for cell in range(30) if cell % 5 < 4]
    links = (*across, *((cell, cell + 5) for cell in range(25)))
    layout = lay_out(30, links)
    assert all(layout.paths(links).values())
