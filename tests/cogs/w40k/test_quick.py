import discord


async def test_a_line_is_rolled(club):
    said = await club.alice.slash("w40k quick", line="A2 3+ S4 D2 vs T4 4+ W2", rolled="3 2 4 3")
    assert "1 model slain" in said.text
    assert "10th edition" in said.text


async def test_a_bare_d3_is_asked_about_and_either_button_works_after_a_restart(club):
    line = "A1 3+ S4 D3 vs T4 W5"
    flat = await club.alice.slash("w40k quick", line=line, rolled="3 4", edition=9)
    die = await club.alice.slash("w40k quick", line=line, rolled="3 4 2")
    assert flat.labels == ["Flat 3", "Roll a D3"]
    await club.restart()
    said = await club.alice.click(flat, "Flat 3")
    assert "3 wounds lost" in said.text
    assert "9th edition" in said.text
    assert not said.private
    assert "2 wounds lost" in (await club.alice.click(die, "Roll a D3")).text


async def test_the_buttons_that_release_0_1_posted_for_a_bare_d3_still_work(club):
    buttons = discord.ui.View()
    for place, label in enumerate(("Flat 3", "Roll a D3")):
        buttons.add_item(discord.ui.Button(label=label, custom_id=f"w40k-quick:9:{place}"))
    buttons.stop()
    for label, rolled, lost in (("Flat 3", "3 4", 3), ("Roll a D3", "3 4 2", 2)):
        question = f"Is D3 a Damage of 3, or a roll of a D3?\n`a1 3+ s4 d3 vs t4 w5`\n`{rolled}`"
        await club.bot.get_channel(club.channel.id).send(question, view=buttons)
        assert f"{lost} wounds lost" in (await club.alice.click(club.posts()[-1], label)).text


async def test_a_penalty_that_is_ignored_does_not_cancel_a_bonus(club):
    line = "A1 4+ S4 D1 psychic +1 to hit vs T4 -1 to be hit"
    assert "Hit 3+" in (await club.alice.slash("w40k quick", line=line, edition=11)).text
    assert "Hit 4+" in (await club.alice.slash("w40k quick", line=line, edition=10)).text
