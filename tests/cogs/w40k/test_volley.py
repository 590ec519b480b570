from tests.support.dice import load_dice
from tests.support.why import why_text


async def test_mortal_wounds_spill_over_a_typed_unit(club):
    said = await club.alice.slash("w40k mortal", unit="5x T4 3+ W2", wounds="d3", rolled="3")
    assert "1 model slain, 4 left" in said.text.splitlines()[0]
    assert "1 wound left" in said.text
    assert "10th edition" in said.text
    assert "spill over" in await why_text(club.alice, said)
    assert (await club.alice.slash("w40k mortal", unit="5x T4 3+ W2", wounds="lots")).private


async def test_the_defender_allocates_across_a_restart_and_the_losses_stay(club, monkeypatch):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await club.alice.slash("w40k army", deploy="wardens")
    await club.bob.slash("w40k army", deploy="reavers")
    load_dice(monkeypatch, [6] * 10 + [1] * 5 + [1] * 8)

    asked = await club.alice.slash("w40k fight", unit="marshal", target="mob", weapons="all")
    assert (asked.pings, asked.labels[:2]) == ([club.bob.id], ["Reaver first", "Brute first"])
    assert (await club.alice.click(asked, "Brute first")).private
    assert "middle of an attack" in (await club.alice.slash("w40k mortal", unit="mob", wounds="1")).text
    await club.restart()
    said = await club.bob.click(asked, "Brute first")
    assert "Reaver Mob: 3 slain, 9 left" in said.text.splitlines()[0]
    assert "1 × Reaver, 2 × Brute" in said.text
    assert "7 left" in (await club.alice.slash("w40k mortal", unit="mob", wounds="2")).text
