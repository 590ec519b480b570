"""Fourth edition's volleys, through the panel."""

from tests.cogs.fow.test_panel import do, game_with


async def test_the_panel_offers_only_facts_that_could_matter_and_keeps_the_night(club):
    alice, _ = await game_with(club, "Sample V4 tanks", "Sample V4 anti-tank guns; Sample V4 assault guns")
    await do(alice, "Shoot", "B ")
    assert "☐ Target dashed" in alice.offered
    assert not {"☐ Out of command", "☐ At night"} & {*alice.offered}
    await alice.tap("We moved", "Out of command", "More options", "At night")
    assert "+1 at night, +1 out of command" in alice.last.text
    assert not [label for label in alice.offered if "double" in label or "Turret" in label]
    await do(alice, "Shoot", "C ")
    assert "☑ At night" in alice.offered
    assert "☐ Target dashed" not in alice.offered


async def test_the_owner_is_offered_mistaken_target_and_it_outlasts_a_restart(club):
    _, bob = await game_with(club, "Sample V4 tanks", "Sample V4 grenadiers")
    said = await club.alice.slash("fow shoot", platoon="A", target="B", fire="1 shot", modifier=-3)
    assert "Try Mistaken Target" in said.text
    await club.restart()
    await do(bob, "Exchange B7")
    assert "Mistaken Target 3+" in bob.last.text.replace("*", "")
