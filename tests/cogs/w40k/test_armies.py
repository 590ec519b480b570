from bot.present.w40k.armies import summary
from bot.rules.w40k.datasheets.units import Army
from bot.rules.w40k.input.units import read_unit
from bot.text import join
from tests.support.exports import exported


async def deployed(club):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await club.alice.slash("w40k army", deploy="wardens")
    listed = await club.bob.slash("w40k army", show="Sample Reavers")
    return await club.bob.click(listed, "Deploy")


async def shown(player, unit):
    return (await player.slash("w40k unit", unit=unit)).text


async def test_a_unit_is_entered_corrected_deployed_and_forgotten(club):
    alice = club.alice
    said = await alice.slash("w40k unit", unit="Boyz = 10x Boy T5 5+ W1", army="Orks: the lads")
    assert said.private
    assert "10th edition" in said.text
    await alice.slash("w40k unit", unit="boyz", change="20x")
    await club.restart()
    await alice.slash("game start", ruleset="w40k", opponent=club.bob)
    assert (
        "Boyz: 20 models" in (await alice.click(await alice.slash("w40k army", show="orks"), "Deploy")).text
    )
    await alice.slash("w40k unit", unit="boyz", damage=3)
    assert "17 of 20" in (await alice.slash("game status")).text
    assert "Boyz: 20 models" in await shown(alice, "Orks: the lads/Boyz")
    await alice.slash("w40k army", forget="orks: the lads")
    assert "does not name one" in (await alice.slash("w40k army", show="orks")).text


async def test_only_the_owner_changes_a_unit_and_the_log_has_before_and_after(club):
    assert "invented" in (await deployed(club)).text
    assert "not yours" in (await club.alice.slash("w40k unit", unit="Reaver Mob", damage=1)).text
    assert "already has" in (await club.alice.slash("w40k army", deploy="wardens")).text
    assert not (await club.bob.slash("w40k unit", unit="Dust Riders", change="T7")).private
    log = (await club.alice.slash("game log")).text
    assert "T6 4+" in log
    assert "T7 4+" in log


async def test_a_leader_joins_and_leaves(club):
    await deployed(club)
    assert "Warden Marshal" in str(await club.alice.suggest("w40k unit", "attach", "", unit="1/Warden Squad"))
    assert "11 models" in (await club.alice.slash("w40k unit", unit="squad", attach="marshal")).text
    assert "Warden Marshal" not in (await club.alice.slash("game status")).text
    await club.alice.slash("w40k unit", unit="squad", detach="marshal")
    assert "Warden Marshal: 1 model" in (await club.alice.slash("game status")).text


async def test_w40_upkeep_ends_effects_and_battle_shock_on_time(club):
    await deployed(club)
    alice = club.alice
    await alice.slash("game next")
    for name, lasts in (("Volley", "phase"), ("Banner", "turn"), ("Relic", "game")):
        await alice.slash("w40k unit", unit="squad", effect=name, changes="+1 to hit", lasts=lasts)
    await alice.slash("w40k unit", unit="squad", effect="Bogus", changes="flibble")
    await alice.slash("w40k unit", unit="squad", change="shocked")
    assert "Volley ends" in (await alice.slash("game next")).text
    assert "Banner ends" in (await alice.slash("game next", phase="command")).text
    unit = await shown(alice, "squad")
    assert [word in unit for word in ("Relic", "shocked", "Banner", "Bogus")] == [True, True, False, False]
    assert "no longer Battle-shocked" in (await alice.slash("game next", phase="command")).text
    await alice.slash("w40k unit", unit="squad", effect="relic")
    assert "Relic" not in await shown(alice, "squad")


async def test_command_points_are_kept_for_each_side(club):
    assert "no game" in (await club.alice.slash("w40k cp")).text
    await deployed(club)
    assert "0 → 2" in (await club.bob.slash("w40k cp", change=2)).text
    assert "too few" in (await club.alice.slash("w40k cp", change=-1)).text
    assert "side 1 has 0, side 2 has 2" in (await club.alice.slash("w40k cp")).text


async def test_orders_are_secret(club):
    await deployed(club)
    assert (await club.bob.slash("w40k army", orders=True)).private
    assert "suggested" not in (await club.alice.slash("game log")).text
    assert "give_orders" not in str(await exported(club.alice))


def test_an_armys_summary_leaves_out_no_doubt():
    army = Army(name="Orks", units=(read_unit("T5").but(doubts=("Dakka",)),), unread=("Stompa",))
    lines = summary(army).whole
    assert "Stompa" in lines
    assert join(": ", ["Typed unit", join("; ", ["Dakka"])]) in lines
