"""Smoke, special rules and facts by team, through the panel and the commands."""

from tests.cogs.fow.test_panel import battle, do
from tests.support.panel import Phone

LEES = 'CT: 2 tank 5/3/0 [75mm] ROF2 AT9 FP3+ 32" smoke + [37mm] ROF2 AT7 FP4+ 24" stabiliser + MG'


async def test_the_fullest_screen_fits_and_fires_smoke(club):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    await club.alice.slash("fow deploy", platoons=LEES)
    await club.bob.slash("fow deploy", platoons="CT: 2 tank 6/4/1, 1 tank 3/2/1")
    phone = Phone(club.alice)
    await do(phone, "Shoot", "Fire smoke", "We moved", "More options")
    for fact in ("Some teams: long range", "Some teams: Target concealed"):
        await phone.tap(fact)
        menu = next(each for each in phone.last.controls if each.get("placeholder") == fact)
        await phone.press(phone.last, menu, menu["options"][0])
    assert "+1 long range" in phone.last.text
    assert "Our ruling: the easiest team" in phone.last.text
    assert "No room for: Teams" in phone.last.text
    assert "moke" in (await phone.tap("Roll")).text
    assert not any(team.destroyed or team.bailed for team in (await battle(club)).named("B").teams)


async def test_special_reaches_each_command(club):
    fight = {"target": "CT: 5 infantry", "special": "no save"}
    shot = await club.alice.slash("fow shoot", platoon="Sample tanks", fire="1 shot", rolled="6", **fight)
    assert "1 destroyed" in shot.text
    shelled = await club.alice.slash(
        "fow bombard", platoon="Sample artillery", under="1", rolled="6 6", **fight
    )
    assert "1 destroyed" in shelled.text
    odds = await club.alice.slash("fow odds", of="volley", attacker="Sample tanks", fire="3 shots", **fight)
    assert "2 teams destroyed on average" in odds.text


async def test_special_reaches_a_train(club):
    fight = {"train": "Sample train", "target": "CT: 5 infantry", "special": "no save"}
    shot = await club.alice.slash("train shoot", fire="1 shot", rolled="6", **fight)
    assert "1 destroyed" in shot.text
    shelled = await club.alice.slash("train bombard", under="1", rolled="6 6", **fight)
    assert "1 destroyed" in shelled.text
    smoke = await club.alice.slash("train bombard", under="1", **fight | {"special": "fire smoke"})
    assert "None of those weapons is listed with smoke" in smoke.text


async def soviets_and_british(club):
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob)
    await club.alice.slash("fow deploy", platoons="Sample British tanks, Sample British rifles")
    await club.bob.slash("fow deploy", platoons="Sample Soviet rifles")
    return Phone(club.alice)


async def test_a_volley_says_when_it_has_not_counted_smoke(club):
    await soviets_and_british(club)
    laid = await club.alice.slash(
        "fow shoot", platoon="A", target="C", fire="smoke", range="20", rolled="6 " * 6
    )
    assert "Semi-indirect Fire" in laid.text
    aim = {"platoon": "B", "target": "C", "check": True}
    assert "not counted" in (await club.alice.slash("fow shoot", **aim)).text
    assert "not counted" not in (await club.alice.slash("fow shoot", special="through smoke", **aim)).text


async def test_odds_say_that_they_leave_out_a_commissar(club):
    odds = await club.alice.slash(
        "fow odds", of="assault", attacker="CT: 1 infantry", target="CT: 1 infantry commissar, 1 infantry"
    )
    assert "re-rolls are left out" in odds.text


async def test_the_panel_names_posts_and_knows_of_a_recorded_move(club):
    phone = await soviets_and_british(club)
    await club.alice.slash("game next")
    await do(phone, "Record a move", "B Sample", "Confirm")
    await do(phone, "Shoot", "B Sample", "More options")
    assert "We moved" not in str(phone.offered)
    assert "counts as moving" in phone.last.text
    assert all(
        name in str(phone.offered) for name in ("C1 command team", "C2 commissar", "C18 flame-thrower")
    )


async def test_an_ambush_is_offered_before_the_reserve_roll(club):
    phone = await soviets_and_british(club)
    await do(phone, "Hold in reserve", "A Sample", "in ambush", "Confirm")
    await do(phone, "Hold in reserve", "B Sample", "in reserve", "Confirm")
    await club.alice.slash("game next")
    assert (await phone.open()).labels[:2] == ["Spring an ambush", "Roll for reserves"]
