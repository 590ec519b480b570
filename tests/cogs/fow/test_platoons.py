from bot.play.saved.units import MAX_SAVED
from tests.support.why import why_text

ARMY = "Jäger = CV: 6 infantry, 1 infantry TA6\r\n\r\nPanzers = CT: 3 tank 6/4/1 MG, 1 truck\r\n"


async def test_a_saved_platoon_is_echoed_kept_and_private_to_its_owner(club):
    alice = club.alice
    saved = await alice.slash("fow platoon", name="Rifles", teams="CV: 6 infantry, 2 tanks 6/4/1, 1 truck")
    assert saved.private
    assert saved.text.splitlines()[:5] == [
        "**Saved Rifles**",
        "Confident Veteran",
        "A1–A6 infantry",
        "A7 A8 tank `6/4/1`",
        "A9 transport (unarmoured)",
    ]
    await club.restart()
    assert "6 infantry, 2 tank 6/4/1" in (await alice.slash("fow platoon", name="rifles")).text
    samples = ["Sample rifles", "Sample Soviet rifles", "Sample British rifles"]
    assert await alice.suggest("fow platoon", "name", "rif") == ["Rifles", *samples]
    assert await club.bob.suggest("fow platoon", "name", "rif") == samples
    assert "Replaced: Rifles" in (await alice.slash("fow platoon", teams="RIFLES = FT: 1 gun")).text
    assert "Forgot RIFLES" in (await alice.slash("fow army", forget="rifles")).text
    assert "None yet" in (await alice.slash("fow army")).text
    assert "saved nothing called" in (await alice.slash("fow army", forget="rifles")).text


async def test_samples_say_that_they_are_invented(club):
    assert "invented" in (await club.alice.slash("fow platoon", name="sample tanks")).text
    assert "invented" in (await club.alice.slash("fow army")).text
    await club.alice.slash("game start", ruleset="fow")
    deployed = await club.alice.slash("fow deploy", platoons="Sample rifles, Sample half-tracks", enemy=True)
    assert "invented" in deployed.text
    assert "B4 **aboard B1**" in deployed.text


async def test_an_upload_is_saved_whole_or_not_at_all_and_downloads_again(club):
    alice = club.alice
    bad = await alice.slash("fow army", file=("army.txt", f"{ARMY}Guns = CV: 2 guns 6/4/1".encode()))
    assert bad.private
    assert "line 4" in bad.text
    assert "None yet" in (await alice.slash("fow army")).text
    assert "too large" in (await alice.slash("fow army", file=("army.txt", b"x" * 100_001))).text

    saved = await alice.slash("fow army", file=("army.txt", ARMY.encode("cp1252")))
    assert saved.private
    assert "Jäger: Confident Veteran, 7 infantry teams" in saved.text
    download = await alice.click(await alice.slash("fow army"), "Download")
    again = await club.bob.slash("fow army", file=("platoons.txt", download.files["platoons.txt"]))
    assert again.text.splitlines()[:3] == saved.text.splitlines()[:3]


async def test_a_full_library_lists_within_discords_limits_and_takes_no_more(club):
    alice = club.alice
    await alice.slash("game start", ruleset="fow")
    army = "".join(f"Platoon {number} = CV: 9 infantry\n" for number in range(MAX_SAVED))
    await alice.slash("fow army", file=("army.txt", army.encode()))
    assert b"Platoon 99" in (await alice.slash("fow army")).files["umpire.txt"]
    assert "100 at most" in (await alice.slash("fow platoon", name="More", teams="CV: 1 gun")).text
    assert "Replaced" in (await alice.slash("fow platoon", name="Platoon 7", teams="CV: 1 gun")).text


async def test_a_game_keeps_corrections_and_tests_and_leaves_the_saved_platoon_whole(club):
    alice, bob = club.alice, club.bob
    assert "no game" in (await alice.slash("fow deploy", platoons="Sample tanks")).text
    await alice.slash("game start", ruleset="fow", opponent=bob)
    await alice.select(await alice.slash("fow army", file=("a.txt", ARMY.encode("utf-16"))), ["Jäger"])
    assert "**Deployed B Panzers**" in (await alice.slash("fow deploy", platoons="all")).text
    deployed = await bob.click(await bob.slash("fow platoon", name="Guns", teams="FT: 2 guns"), "Deploy")
    assert not deployed.private
    assert "C1 C2 gun" in deployed.text
    assert "players" in (await club.carol.slash("fow deploy", platoons="Sample tanks")).text

    corrected = await alice.slash("fow correct", change="B1-B2 bailed, A2 destroyed")
    assert not corrected.private
    assert "B1 B2: working → **bailed**" in (await bob.slash("game log")).text
    assert "not yours" in (await bob.slash("fow correct", change="pinned", platoon="Panzers")).text
    assert await bob.suggest("fow correct", "platoon", "") == ["Guns"]
    await club.restart()

    needed = await alice.slash("fow test", test="remount", who="Panzers", roll=False)
    assert needed.text == "**Remount needs 4+**: 50% · B1 B2"
    tested = await alice.slash("fow test", test="remount", who="Panzers", rolled="4 3")
    assert tested.text.startswith("**B1 remounts, B2 stays bailed out**")
    listed = (await bob.slash("fow army")).text
    assert "↳ A2 **destroyed**" in listed
    assert "↳ B2 **bailed out**" in listed
    download = await alice.click((await alice.slash("fow army")).followups[0], "Download")
    assert b"Panzers = confident trained: 3 tank 6/4/1 MG, 1 transport" in download.files["platoons.txt"]


async def test_a_quick_test_needs_only_a_rating(club):
    alice = club.alice
    tested = await alice.slash(
        "fow test", test="motivation", who="confident commander", modifier=-1, rolled="4 5"
    )
    assert tested.text.splitlines()[:2] == ["**Passed**", "**Motivation 5+** ~~4~~ ↻5 → passes"]
    assert "command team" in await why_text(alice, tested)
    assert "Motivation 5+" in (await alice.click(tested, "Again")).text
    needed = await alice.slash("fow test", test="bogging", who="overloaded wide tracks", roll=False)
    assert needed.text.splitlines() == [
        "**Bogging needs 3+**: 66.7%",
        "If bogged, Wide Tracks: **Freeing needs 4+**: 50%",
    ]
