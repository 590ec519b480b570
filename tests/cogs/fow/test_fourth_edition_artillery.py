"""Fourth edition's artillery and aircraft, through the commands and the panel."""

from tests.cogs.fow.test_panel import battle, do, game_with
from tests.support.dice import load_dice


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
    load_dice(monkeypatch, [4, 5, 1, 1, 1, 6])
    own = "Sample V4 aircraft; Sample V4 artillery; Sample V4 HQ"
    alice, bob = await game_with(club, own, "Sample V4 tanks; Sample V4 grenadiers")
    await do(alice, "Take the first turn")
    called = await do(alice, "Call aircraft")
    assert "the aircraft arrive" in called.text
    await club.alice.slash("game next", phase="shooting")

    await do(alice, "Bombard", "A ", "E ", "Roll")
    await do(bob)
    met = await bob.tap("D Sample V4 tanks, up to")
    assert "Range in" in met.text

    await do(alice, "Bombard", "E ", "Touches terrain", "At night", "Spotter: C")
    assert "Ranges in on 6+" in alice.last.text
    assert not any("concealed" in label or "Repeat" in label for label in alice.offered)
    await alice.tap("Roll")
    await do(alice, "Next: Assault")
    now = await battle(club)
    assert (now.named("A").away, now.named("B").has_marker, now.has("C1", "spotted")) == (True, True, True)
