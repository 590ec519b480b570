import pytest

from tests.support.campaign import (
    answer,
    at_war,
    exported,
    holders,
    play_orders,
    report,
    set_terms,
    tap,
    thread,
)


@pytest.fixture(autouse=True)
async def war(club):
    await at_war(club)


async def results(club):
    return [
        (row["first"], row["second"], row["winner"]) for row in (await exported(club.bob)).get("results", [])
    ]


async def test_a_report_counts_once_and_only_when_the_opponent_confirms(club):
    reported = (await report(club.alice, "Bob", "Alice won")).last
    assert reported.pings == [club.bob.id]
    for player in (club.alice, club.carol):
        assert "Only an opponent" in (await player.click(reported, "Confirm")).text
    assert await results(club) == []
    await tap(club.bob, "Answer a report", "Confirm")
    assert "settled or replaced" in (await club.bob.click(reported, "Confirm")).text
    assert await results(club) == [("Alice", "Bob", "first")]


async def test_a_dispute_calls_the_organiser_and_two_matching_reports_agree(club):
    disputed = await club.bob.click((await report(club.alice, "Bob", "Alice won")).last, "Dispute")
    assert set(disputed.pings) == {club.alice.id, club.manager.id}
    await report(club.alice, "Bob", "Bob won")
    assert "would replace it" in (await report(club.bob, "Alice", "A draw")).last.text
    assert await results(club) == []
    await report(club.bob, "Alice", "Bob won")
    assert await results(club) == [("Bob", "Alice", "first")]


async def test_a_score_that_contradicts_the_result_is_confirmed_first(club):
    result = {"player": club.alice, "opponent": club.bob, "outcome": "won", "score": 10, "opponent_score": 80}
    asked = await club.manager.slash("campaign result", **result)
    assert "Alice won, but the score is 10 for Alice and 80 for Bob" in asked.text
    assert await results(club) == []
    assert "Alice beat Bob, 10 to 80" in (await club.manager.click(asked, "Enter it anyway")).text
    drawn = await report(club.carol, "Dan", "A draw", {"Score of Carol": "20", "Score of Dan": "3"})
    assert drawn.offered == ["Enter it anyway"]


async def test_a_game_between_the_parties_of_a_clash_need_not_be_that_clash(club):
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk")
    result = {"player": club.alice, "opponent": club.bob, "outcome": "won"}
    await club.manager.click(await club.manager.slash("campaign result", **result), "Another game")
    assert (await holders(club))["Kursk"] == "Allies"
    await club.manager.click(await club.manager.slash("campaign result", **result), "The battle for Kursk")
    assert (await holders(club))["Kursk"] == "Axis"


async def test_allies_on_one_territory_share_the_battle_and_its_result(club):
    await play_orders(
        club, alice="Attack Kursk", carol="Attack Kursk", bob="Defend Kursk", dan="Defend Voronezh"
    )
    reported = (await report(club.dan, "The battle for Kursk", "Dan won")).last
    assert "Only an opponent" in (await club.bob.click(reported, "Confirm")).text
    await club.carol.click(reported, "Confirm")
    assert await results(club) == [("Alice, Carol", "Bob, Dan", "second")]


async def test_new_points_count_old_games_only_once_confirmed(club):
    phone = await tap(club.manager, "Organise", "Enter a result")
    await answer(phone, {"Player": "Alice (Axis)", "Opponent": "Bob (Allies)"})
    await answer(phone, {"Result": "Bob won"})
    asked = await set_terms(club, {"Points for a win, a draw and a loss": "5, 2, 1"})
    assert "Bob (Allies) · **3** points" in (await club.bob.slash("campaign status")).text
    await asked.tap("Count them again")
    status = (await club.bob.slash("campaign status")).text
    assert "Bob (Allies) · **5** points" in status
    assert "**Axis** · **2** territories · **1** point" in status


async def sides(club):
    return {
        row["side"]: (row["points"], row["won"], row["lost"])
        for row in (await exported(club.manager))["sides"]
    }


async def test_a_battle_counts_once_for_a_side_and_stays_with_it(club):
    await play_orders(club, alice="Attack Kursk", carol="Attack Kursk", bob="Defend Kursk")
    await club.bob.slash("game end", thread(club, "1.1 Kursk"), concede=True)
    await club.settle()
    assert await sides(club) == {"Axis": ("3", "1", "0"), "Allies": ("0", "0", "1")}
    await tap(club.manager, "Organise", "Move or remove a player", "Alice", "Allies")
    assert await sides(club) == {"Axis": ("3", "1", "0"), "Allies": ("0", "0", "1")}
    await (await set_terms(club, {"Sides": "Germans vs Allies"})).tap("Germans")
    await club.manager.slash("campaign result", player=club.bob, outcome="won", corrects=1)
    assert await sides(club) == {"Germans": ("0", "0", "1"), "Allies": ("3", "1", "0")}


async def test_turns_that_begin_at_the_same_moment_each_open(club):
    for _ in range(3):
        await play_orders(club)
    assert sum("the orders of turn" in post.text for post in club.posts()) == 3
