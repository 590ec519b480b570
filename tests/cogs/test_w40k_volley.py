async def test_mortal_wounds_spill_over_a_typed_unit(club):
    said = await club.alice.slash("w40k mortal", unit="5x T4 3+ W2", wounds="d3", rolled="3")
    assert "1 slain, 4 left" in said.text.splitlines()[0]
    assert "1 wound left" in said.text
    assert "10th edition" in said.text
    assert "spill over" in (await club.alice.click(said, "Why?")).text
    assert (await club.alice.slash("w40k mortal", unit="5x T4 3+ W2", wounds="lots")).private
