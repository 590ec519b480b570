from tests.support.dice import load_dice

TRAIN = (
    'Smok = confident trained: artillery car 4/4/1 ROF2 AT8 FP3 turret bombards 5" long,'
    ' locomotive 4/4/1 5" long,'
    ' infantry car 4/4/1 5" long, artillery car 4/4/1 ROF2 AT8 FP3 turret bombards 5" long;'
    " confident trained: 2 infantry"
)


async def test_a_trains_life_from_laying_track_to_failing_morale(club, monkeypatch):
    alice, bob = club.alice, club.bob

    async def done(acting):
        said = await acting
        assert not said.private, said.text
        return said

    await alice.slash("game start", ruleset="fow", opponent=bob)
    saved = await alice.slash("train create", train=TRAIN)
    await done(alice.click(saved, saved.labels[0]))
    await done(bob.slash("fow deploy", platoons="Pioneers = confident veteran: 3 infantry TA4 pioneer"))
    await done(bob.slash("fow deploy", platoons="Gun = confident veteran: 1 gun ROF1 AT12 FP3"))
    assert "not on the table" in (await bob.slash("fow shoot", platoon="Gun", target="Smok")).text

    await done(alice.slash("train track", length="72", ends="west, east"))
    await done(alice.slash("train enter", end="west"))
    await done(alice.slash("train move", distance="10"))
    barrage = await done(alice.slash("train bombard", target="Pioneers", under="1", rolled="4 1"))
    assert "as 4" in barrage.text

    shot = await done(bob.slash("fow shoot", platoon="Gun", target="Smok", reach="A4", rolled="6 1 6"))
    assert "destroyed" in shot.text.splitlines()[0]
    await done(bob.slash("train demolish", pioneers="C1", section="36-38", rolled="3"))
    await club.restart()
    assert "bog" in (await done(alice.slash("train move", distance="16", rolled="1"))).text
    status = await alice.slash("train status")
    assert next(iter(status.files.values())).startswith(b"\x89PNG")
    assert "bogged" in status.text

    load_dice(monkeypatch, [3, 1, 2, 3, 5, 4])
    said = await done(
        bob.slash("fow assault", attacker="Pioneers", defenders="Smok", geometry="1 strike, A1 in reach")
    )
    said = await done(alice.click(said, "Hold fire"))
    said = await done(bob.click(said, "Yes, fighting teams"))
    assert "cannot move" in said.text
    await club.restart()
    said = await done(alice.select(said, ["A2"]))
    assert said.text.startswith("**Assault won by Pioneers**")
    assert "Captured** A2" in said.text
    assert "wrecked where it stands" in said.text
    assert "Smok infantry: 1 lost, 1 left" in said.text
