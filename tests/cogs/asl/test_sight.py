"""Sight checks, smoke and snow through the cogs, on an invented board."""

from functools import cache

from tests.support import asl_boards as art
from tests.support.panel import Phone


@cache
def board():
    drawn = art.InventedBoard().fill("K1", art.STONE_TWO_FLOORS, scale=0.8).fill("K3", art.WOODS, scale=0.8)
    x, y = drawn.centre("S3")
    drawn.polygon([(x + 1, y - 9), (x + 20, y - 9), (x + 20, y + 9), (x + 1, y + 9)], art.WOODS)
    return drawn.fill("O3", art.GRAIN, scale=0.8).fill("O4", art.MARSH, scale=0.8).archive()


def told(said):
    return "\n".join(each.text for each in (said, *said.followups))


async def look(club, viewer, target, **more):
    return told(await club.alice.slash("asl visible", viewer=viewer, target=target, **more))


async def start(club):
    await club.alice.slash("game start", ruleset="asl", opponent=club.bob)
    await club.alice.slash("map load", file=("bd91", board()))


async def test_a_check_says_what_blocks_and_where_and_takes_a_floor(club):
    await start(club)
    blocked = await look(club, "K1", "K6")
    assert "**No line of sight**" in blocked
    assert "woods in 91K3" in blocked
    assert not {"NVR", "advice"} & set(blocked.replace(":", " ").split())
    for floor in ("K1 level 2", "k1, 2nd level", "K1 Ebene 2"):
        assert "**Line of sight is clear**" in await look(club, floor, "K6")
    assert "blind hex" in await look(club, "K1 level 2", "K4")
    assert "has no level 3" in await look(club, "K1 level 3", "K6")
    assert "has no bridge" in await look(club, "K1", "K6 under the bridge")
    assert "**From** level 2" in told(await club.alice.slash("asl view", viewer="K1 level 2"))

    assert "Too close to call" in await look(club, "S1", "S5")
    assert "as you ruled" in await look(club, "S1", "S5", clear_los=True)
    hindered = await look(club, "O1", "O6")
    assert "+2 from 91O3 (grain); 91O4 (marsh)" in hindered
    assert "July is assumed" in hindered


async def test_smoke_is_placed_dispersed_and_removed_with_no_map(club):
    assert "Smoke +3 in K5, Smoke +3 in K9" in (await club.alice.slash("asl smoke", hex="K5 K9")).text
    assert "+4 from K5" in await look(club, "K5", "K7")
    assert "Smoke +2 in K5" in (await club.alice.slash("asl smoke", hex="K5", change="disperse")).text
    assert "no smoke marker to" in (await club.alice.slash("asl smoke", hex="K5", change="disperse")).text
    assert "+5 from" in await look(club, "K4", "K10")
    assert "removed from K9, K5" in (await club.alice.slash("asl smoke", change="remove")).text
    assert "Hindrance" not in await look(club, "K4", "K10")


async def test_floors_smoke_and_snow_on_the_panel(club):
    await start(club)
    alice = Phone(club.alice)
    await alice.open()
    await alice.tap("Place smoke", "White phosphorus")
    await alice.fill({"Hexes": "K5"})
    await alice.open()
    await alice.tap("Disperse smoke", "Disperse smoke")
    assert "+1 from 91K5 (smoke)" in await look(club, "K4", "K7")
    await alice.open()
    await alice.tap("Remove smoke", "Remove")
    await alice.open()
    await alice.tap("Set the snow", "Ground snow")
    assert "+1 from 91O3 (grain)" in await look(club, "O1", "O6")

    await alice.open()
    await alice.tap("Check sight")
    await alice.fill({"Hex": "K1"})
    await alice.tap("At what?")
    await alice.fill({"Hex": "K6"})
    await alice.tap("level 2")
    assert "91K1, level 2 → 91K6" in club.posts()[-1].text
