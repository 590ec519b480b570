import pytest


async def found(club, ruleset, name="Kursk"):
    await club.manager.slash("campaign create", name=name, ruleset=ruleset)
    for player, faction in ((club.alice, "Germans"), (club.bob, "Soviets")):
        await player.slash("campaign join", faction=faction, campaign=name)


async def linked_game(club, ruleset, first, second):
    await first.slash("game start", ruleset=ruleset, opponent=second)
    return await second.click(await first.slash("campaign link"), "Approve")


async def status(club):
    return (await club.carol.slash("campaign status")).text


async def test_two_games_carry_losses_across_a_restart_and_a_change_of_sides(club):
    alice, bob = club.alice, club.bob
    await found(club, "fow")
    await linked_game(club, "fow", alice, bob)
    await alice.slash("fow deploy", platoons="Grenadiers = CV: 5 infantry")
    await bob.slash("fow deploy", platoons="Rifles = CT: 4 infantry")
    await alice.slash("fow correct", change="A1-A3 destroyed")
    await alice.slash("fow correct", change="pinned", platoon="A")
    await alice.slash("game score", add=2)
    await bob.slash("game score", add=5)
    assert "Alice against Bob" in await status(club)
    assert "running game" in (await club.manager.slash("campaign reinforce", player=alice)).text
    assert "running game" in (await bob.slash("campaign leave")).text
    assert "Bob beat Alice, 5 to 2" in (await bob.click(await alice.slash("game end"), "Approve")).text

    await club.restart()
    assert "Grenadiers: 2 of 5 teams" in await status(club)
    assert await club.manager.suggest("campaign reinforce", "campaign", "ku") == ["Kursk"]
    assert "Only an organiser" in (await alice.slash("campaign reinforce", player=alice)).text
    await club.manager.slash("campaign reinforce", player=alice, unit="grenadiers", count=1)
    await bob.slash("game start", ruleset="fow", opponent=alice)
    request = await bob.slash("campaign link")
    await club.restart()
    assert (await bob.click(request, "Approve")).private
    await alice.click(request, "Approve")
    table = (await bob.slash("game status")).text
    assert "A Rifles: 4 of 4 teams" in table
    assert "B Grenadiers: 3 of 5 teams" in table
    assert "pinned" not in table
    assert not (await alice.slash("fow correct", change="B5 destroyed")).private
    assert "Alice beat Bob by concession" in (await bob.slash("game end", concede=True)).text
    final = await status(club)
    assert "**1** Bob (Soviets) · **3** points\n-# won 1, drawn 0, lost 1 · score 5" in final
    assert "Grenadiers: 2 of 5 teams" in final
    assert "against" not in final


async def test_slain_models_stay_slain_until_reinforced(club):
    alice, bob = club.alice, club.bob
    await found(club, "w40k")
    await linked_game(club, "w40k", alice, bob)
    await alice.slash("w40k unit", unit="Boyz = 10x Boy T5 5+ W1", army="Orks")
    await alice.slash("w40k army", deploy="Orks")
    await alice.slash("w40k unit", unit="boyz", damage=3)
    assert "Alice drew with Bob" in (await bob.click(await alice.slash("game end"), "Approve")).text
    assert "no unit called" in (await club.manager.slash("campaign reinforce", player=alice, unit="x")).text
    await club.manager.slash("campaign reinforce", player=alice, count=1)
    await linked_game(club, "w40k", bob, alice)
    assert "Boyz: 8 of 10 models" in (await bob.slash("game status")).text.partition("Side 2")[2]
    await bob.slash("game end", concede=True)
    assert "2 restored" in (await club.manager.slash("campaign reinforce", player=alice)).text
    assert "no such losses" in (await club.manager.slash("campaign reinforce", player=alice)).text

    await alice.slash("game start", ruleset="w40k", opponent=bob)
    await alice.slash("w40k army", deploy="Orks")
    assert "Side 1 has already deployed" in (await alice.slash("campaign link")).text


@pytest.mark.parametrize(
    ("ruleset", "placing"), [("asl", {"unit": "Scouts", "hex": "K5"}), ("warstorm", {"unit": "Scouts 1205"})]
)
async def test_a_hex_roster_is_shown_to_its_owner_alone(club, ruleset, placing):
    alice, bob = club.alice, club.bob
    await found(club, ruleset)
    await linked_game(club, ruleset, alice, bob)
    await alice.slash(f"{ruleset} place", **placing)
    await bob.slash("game end", concede=True)
    await club.manager.slash("campaign reinforce", player=alice, unit="Tiger")
    shown = await linked_game(club, ruleset, bob, alice)
    assert shown.private
    assert "Scouts: ready\n-# Experience: 1\nTiger: ready" in shown.text
    (own,) = (await alice.slash("campaign status")).followups
    assert own.private
    assert "Tiger: ready" in own.text
    rival = await bob.slash("campaign status")
    assert not rival.followups
    for said in (rival, await bob.slash("game log", entry=8), *(p for p in club.posts() if not p.private)):
        assert "Tiger" not in said.text
    assert await bob.suggest("campaign reinforce", "unit", "", player=alice.member) == []
    assert await club.manager.suggest("campaign reinforce", "unit", "t", player=alice.member) == [
        "Tiger",
        "Scouts",
    ]


async def test_an_organiser_enters_and_corrects_results_and_history_is_paged(club):
    await found(club, "fow")
    result = {"player": club.alice, "opponent": club.bob, "outcome": "won", "score": 4}
    assert (await club.alice.slash("campaign result", **result)).private
    for _ in range(11):
        await club.manager.slash("campaign result", **result)
    await club.manager.slash("campaign result", player=club.bob, outcome="drew", score=4, corrects=1)
    assert "**31** points\n-# won 10, drawn 1, lost 0 · score 44" in await status(club)
    assert "**1** point\n-# won 0, drawn 1, lost 10 · score 4" in await status(club)
    assert "no result 12" in (await club.manager.slash("campaign result", **result, corrects=12)).text
    newest = await club.bob.slash("campaign history")
    assert "drew" not in newest.text
    assert "Alice drew with Bob, 4 to 4, corrected" in (await club.bob.click(newest, "Older")).text
    await club.bob.slash("campaign leave")
    assert "lost 10 · score 4 · has left" in await status(club)


async def test_what_cannot_be_created_or_linked_is_refused_with_the_reason(club):
    alice, manager = club.alice, club.manager
    assert "no campaign" in (await alice.slash("campaign status")).text
    assert "organisers" in (await alice.slash("campaign create", name="Mine", ruleset="fow")).text
    await found(club, "fow")
    assert "already has" in (await manager.slash("campaign create", name=" kursk", ruleset="asl")).text
    await alice.slash("game start", ruleset="fow")
    assert "each side" in (await alice.slash("campaign link")).text
    await club.carol.slash("game join")
    assert "Carol is not in Kursk" in (await alice.slash("campaign link")).text
    await club.carol.slash("campaign join", faction="Poles")
    await found(club, "asl", "Stalingrad")
    assert "several campaigns" in (await alice.slash("campaign link")).text
    assert "takes only games of" in (await alice.slash("campaign link", campaign="stalingrad")).text
    assert "part of Kursk" in (await manager.slash("campaign link", campaign="Kursk")).text
    assert "already part of" in (await alice.slash("campaign link")).text


async def test_an_umpire_named_by_one_player_cannot_link_the_game(club):
    await found(club, "fow")
    await club.alice.slash("game start", ruleset="fow", opponent=club.bob, umpire=club.carol)
    assert "Only the players" in (await club.carol.slash("campaign link")).text
