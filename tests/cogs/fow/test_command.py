from tests.support.dice import load_dice
from tests.support.exports import exported

SOVIETS = "Strelkovy = confident trained: 1 infantry commissar, 2 infantry"


async def game(club, platoons):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    await club.alice.slash("fow deploy", platoons=platoons)
    await club.bob.slash("fow deploy", platoons="Tommies = confident trained: 4 infantry ROF1 AT2 FP6")


async def test_a_failed_test_waits_for_the_commissars_owner_across_a_restart(club, monkeypatch):
    await game(club, SOVIETS)
    await club.bob.slash("fow orders", until_lost=2)
    await club.alice.slash("fow correct", platoon="A", change="pinned")
    load_dice(monkeypatch, [2, 5])
    failed = await club.alice.slash("fow test", test="rally", who="A")
    assert failed.labels[:2] == ["Destroy A2 and re-roll", "Let it stand"]
    assert (await club.bob.click(failed, "Let it stand")).private
    assert "until_lost" not in str(await exported(club.bob))
    await club.restart()
    said = await club.alice.click(failed, "Destroy A2 and re-roll")
    assert said.text.startswith("**Strelkovy rallies**")
    assert "The commissar destroys A2" in said.text


async def test_a_typed_platoon_claims_a_reroll_outside_a_game(club, monkeypatch):
    load_dice(monkeypatch, [2])
    failed = await club.alice.slash("fow test", test="motivation", who="CT claims re-roll: 3 infantry")
    assert "fails" in (await club.alice.click(failed, "Let it stand")).text.splitlines()[0]


async def test_company_morale_is_announced_and_rolled(club):
    await game(club, SOVIETS)
    await club.alice.slash("fow correct", change="A1-A3 destroyed")
    assert "Company morale" in (await club.alice.slash("game next")).text
    assert "needs 4+" in (await club.alice.slash("fow test", test="company morale", roll=False)).text
    assert "company breaks" in (await club.alice.slash("fow test", test="company morale", rolled="3")).text
