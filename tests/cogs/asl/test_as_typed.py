"""Set-ups and questions as an ASL player types them."""

from tests.support.asl_boards import InventedBoard
from tests.support.panel import Phone


async def test_hidden_units_and_a_count_of_dummies(club):
    await club.alice.slash("game start", ruleset="asl")
    placed = (await club.alice.slash("asl place", unit="P4: 426 HIP; Q7: 3x?")).text
    assert "P4, squad, concealed, hidden" in placed
    assert placed.count("Q7, dummy") == 3


async def test_a_layout_needs_no_heading(club):
    for number in ("91", "92"):
        await club.manager.slash("library add", file=(f"bd{number}", InventedBoard(number).archive()))
    bare = await club.alice.slash("map load", terrain="91 / 92r")
    assert "bd91" in bare.text
    assert "bd92" in bare.text


async def test_a_stack_looks_from_the_floor_that_it_is_on(club):
    await club.alice.slash("game start", ruleset="asl")
    await club.alice.slash("map load", terrain="stone building: N2")
    await club.alice.slash("asl place", unit="N2 level 1: 467, LMG 3-8")
    named, stack = [
        await club.alice.slash("asl visible", viewer=each, target="N6") for each in ("N2 level 1", "N2")
    ]
    assert "level 1" in stack.text
    assert stack.text.splitlines()[:3] == named.text.splitlines()[:3]


async def test_a_question_names_the_figures_that_it_wants(club):
    await club.alice.slash("game start", ruleset="asl")
    await club.alice.slash("asl place", unit="K5: 467, MMG")
    assert "MMG: normal range" in (await club.alice.slash("asl fire", firer="K5", target="K8")).text


async def test_a_broken_morale_given_once_serves_the_like_squads(club):
    await club.alice.slash("game start", ruleset="asl")
    await club.alice.slash("asl place", unit="K5: 8-0, 4-4-7 A broken, 4-4-7 B broken")
    phone = Phone(club.alice)
    await phone.open()
    await phone.tap("Rally", "4-4-7 A", "7", "Roll")
    await phone.open()
    await phone.tap("Rally")
    if "4-4-7 B (K5)" in phone.offered:
        await phone.tap("4-4-7 B")
    assert "Roll" in phone.offered
