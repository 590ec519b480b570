"""Fourth edition's artillery and aircraft, through the commands and the panel."""

from tests.cogs.fow.test_panel import battle, do, game_with, settle
from tests.support.dice import seed_dice


async def test_a_quick_bombardment_takes_a_sample_as_its_spotter(club):
    said = await club.alice.slash(
        "fow bombard",
        platoon="Sample V4 artillery",
        target="Sample V4 grenadiers",
        under="all",
        spotter="Sample V4 HQ",
        terrain=True,
        check=True,
    )
    assert "Ranges in on 5+, hits on 4+" in said.text


async def test_aircraft_arrive_meet_flak_and_leave_and_guns_range_in(club, monkeypatch):
    seed_dice(monkeypatch, 3)
    own = "Sample V4 aircraft; Sample V4 artillery; Sample V4 HQ"
    alice, bob = await game_with(club, own, "Sample V4 tanks; Sample V4 grenadiers")
    await do(alice, "Take the first turn")
    called = await do(alice, "Call aircraft")
    print(called.text)
    assert "the aircraft arrive" in called.text
    await club.alice.slash("game next", phase="shooting")

    print((await do(alice, "Bombard", "A ", "E ", "Roll")).text)
    await do(bob)
    print(bob.offered)
    met = await bob.tap("D Sample V4 tanks, up to")
    print(met.text)
    assert "Range in" in (await settle(club, alice, bob) or met).text

    await do(alice, "Bombard", "E ", "Touches terrain", "C Sample V4 HQ")
    print(alice.last.text, alice.offered)
    assert "Ranges in on 5+" in alice.last.text
    assert not any("concealed" in label or "Repeat" in label for label in alice.offered)
    print((await alice.tap("Roll")).text)
    await do(alice, "Next: Assault")
    now = await battle(club)
    assert (now.named("A").away, now.named("B").has_marker, now.has("C1", "spotted")) == (True, True, True)
