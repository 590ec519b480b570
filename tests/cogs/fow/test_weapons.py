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
