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


async def test_a_typed_shot_and_its_odds_go_by_the_recorded_turn(club):
    alice, _ = await game_with(club, "Sample V4 tanks", "Sample V4 assault guns")
    await do(alice, "Take the first turn")
    shot = {"platoon": "A", "target": "B", "concealed": True, "check": True}
    said = await club.alice.slash("fow shoot", **shot)
    assert "Hits on 6+" in said.text
    assert "recorded no move or shot" in said.text
    assert "Hits on 5+" in (await club.alice.slash("fow shoot", **shot, gone_to_ground=False)).text
    odds = await club.alice.slash("fow odds", of="volley", attacker="A", target="B", concealed=True)
    assert "+1 gone to ground" in odds.text
    assert "no Mistaken Target" in odds.text
    await club.bob.slash("fow test", test="cross", who="B")
    assert "Hits on 5+" in (await club.alice.slash("fow shoot", **shot)).text


async def test_the_panel_gives_the_scores_of_both_gun_and_mgs_while_the_choice_is_open(club):
    alice, _ = await game_with(club, "Sample V4 tanks", "Sample V4 grenadiers")
    await do(alice, "Shoot", "Bulletproof")
    assert alice.last.text.count("Hits on") == 2
    assert "You choose when you roll" in alice.last.text
    assert "Roll" in alice.offered


async def test_the_defensive_fire_button_counts_the_dice_that_will_be_rolled(club):
    await game_with(club, "Sample V4 rifles", "Sample V4 grenadiers")
    await club.bob.slash("fow correct", change="B pinned")
    said = await club.alice.slash("fow assault", attacker="A", defenders="B")
    assert "Fire 13 dice" in said.labels
