"""`asl.los` on VASL's boards, which are not ours to ship. `tests.benchmarks.sight_cases` runs every case."""

import random

import pytest

from bot.errors import Invalid
from bot.rules.asl.pieces import Location, Smoke
from bot.rules.asl.sight_procedure import LOS, LosRequest
from bot.rules.library import NO_LIBRARY
from tests.support.real_boards import SHARED, ask, cases, real_board

needs_boards = pytest.mark.skipif(not SHARED.exists(), reason="needs VASL's boards")


@needs_boards
def test_the_rulebooks_examples():
    blocked = "1 K2 H7, 1 K2 G7, 2 J4 H2, 2 J4 H1, 5 FF6 EE8, 12 BB4 AA5"
    clear = "1 H5 H7, 1 H5 I7, 2 D6 C4, 5 GG7 EE8, 12 F8 G8, 12 S8 O6"
    assert [line for line in blocked.split(", ") if not ask(*line.split())["blocked"]] == []
    assert [line for line in clear.split(", ") if ask(*line.split())["blocked"]] == []
    assert [line for line in ("F9 I8", "E3 J7") if ask("3", *line.split())["blocked"]] == []
    assert ask("3", "T1", "V2")["hindrance"] == 1
    assert [ask("4", "V3", target)["hindrance"] for target in ("W4", "X4", "Y5", "W10")] == [0, 1, 2, 5]
    assert ask("4", "V3", "W10", month=5)["hindrance"] == 0


@needs_boards
def test_a_sample_agrees_with_vasl():
    sample = random.Random(1).sample(cases(), 150)
    answers = [(case, ask(case.board, case.viewer, case.target)) for case in sample]
    assert all(answer["range"] == case.range for case, answer in answers)
    assert sum(answer["blocked"] != case.blocked for case, answer in answers) <= 1
    clear = [(case, answer) for case, answer in answers if not (case.blocked or answer["blocked"])]
    assert sum(answer["hindrance"] != case.hindrance for case, answer in clear) <= 1


@needs_boards
def test_a_whole_field_agrees_with_its_single_lines():
    scenario, context = real_board("12")
    layout = scenario.map.layout
    scenario = scenario.but(smoke=(Smoke(hex=layout.read("Z7")), Smoke(hex=layout.read("AA8"))))
    viewer = Location(layout.read("BB8"))
    targets = [Location(place) for place in viewer.hex.within(5) if layout.holds(place)]
    alone = [scenario.los(viewer, target, context).clear for target in targets]
    assert scenario.clear_lines(viewer, targets, context) == alone


def test_a_board_that_the_library_lacks_is_named():
    with pytest.raises(Invalid):
        LOS.run_with_library(LosRequest(board="4", viewer="K1", target="K5"), None, NO_LIBRARY)
