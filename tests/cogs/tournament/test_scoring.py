import pytest

from bot.rules.pairing.field import Match, Result
from tests.support.tournament import exported, running_event, stored_event

OPEN = Match(id=1, round=1, table=1, first=1, second=2)
BYE = Match(id=2, round=1, table=2, first=3, second=None)


async def points(club):
    return {row["player"]: int(row["points"]) for row in await exported(club, "standings.csv")}


async def result(club):
    return (await stored_event(club)).field.matches[0].result


async def test_a_score_is_converted_only_on_a_chosen_scale(club):
    await running_event(club, "AB", [OPEN], ranking="score")
    await club.manager.slash("tournament rule", player="B", result="won", score="85-60")
    assert await points(club) == {"B": 85, "A": 60}


async def test_a_narrow_lead_is_a_draw_which_either_player_may_call_by_its_battle_points(club):
    await running_event(club, [club.alice, club.bob], [OPEN], ranking="score", scale="20-0")
    reported = await club.bob.slash("tournament report", result="won", score="65-60")
    assert "Alice draws with Bob, 10-10, battle points 60-65" in reported.text
    assert "Confirmed by Alice" in (await club.alice.slash("tournament report", result="lost")).text
    assert await result(club) == Result(winner="draw", scores=(10, 10), battle_points=(60, 65))


async def test_other_battle_points_are_a_dispute(club):
    await running_event(club, [club.alice, club.bob], [OPEN], scale="20-0")
    await club.bob.slash("tournament report", result="won", score="85-60")
    assert "disputes" in (await club.alice.slash("tournament report", result="lost", score="61-85")).text


@pytest.mark.parametrize(("answer", "scores"), [("Battle points", (11, 9)), ("Already out of 20", (14, 6))])
async def test_two_figures_that_make_20_are_asked_about(club, answer, scores):
    await running_event(club, "AB", [OPEN], scale="20-0")
    await club.manager.click(
        await club.manager.slash("tournament rule", player="A", result="won", score="14-6"), answer
    )
    assert (await result(club)).scores == scores


async def test_a_missing_score_is_asked_for_and_a_false_draw_refused(club):
    await running_event(club, "AB", [OPEN], ranking="score", scale="20-0")
    refused = await club.manager.slash("tournament rule", player="A", result="drawn", score="80-50")
    assert "only 10-10 is a draw" in refused.text
    asked = await club.manager.slash("tournament rule", player="A", result="won")
    assert await result(club) is None
    await club.manager.answer(asked, {"Score": "80-50"})
    assert await points(club) == {"A": 15, "B": 5}


async def test_a_knockout_keeps_its_winner_at_10_10(club):
    await running_event(club, "AB", [OPEN.but(knockout=True)], system="elimination", scale="20-0")
    await club.manager.slash("tournament rule", player="A", result="won", score="61-60")
    assert (await result(club)).winner == "first"


async def test_a_score_off_the_scale_is_asked_about(club):
    await running_event(club, "AB", [OPEN], ranking="score", scale="6-1")
    asked = await club.manager.slash("tournament rule", player="A", result="lost", score="1-8")
    assert asked.labels == ["1-6", "2-5", "3-4"]
    await club.manager.click(asked, "2-5")
    assert await points(club) == {"B": 5, "A": 2}


async def test_a_draw_with_unequal_scores_is_confirmed_first(club):
    await running_event(club, "AB", [OPEN])
    asked = await club.manager.slash("tournament rule", player="A", result="drawn", score="20-3")
    assert await result(club) is None
    await club.manager.click(asked, "It was a draw")
    assert await result(club) == Result(winner="draw", scores=(20, 3))


async def test_a_forfeit_counts_its_own_score_or_else_the_events(club):
    await running_event(club, "ABC", [OPEN, BYE], ranking="score", bye_score=6, forfeit_score=7)
    await club.manager.slash("tournament rule", player="A", result="won by forfeit")
    assert await points(club) == {"A": 7, "C": 6, "B": 0}
    await club.manager.slash("tournament rule", player="A", result="won by forfeit", score="8-1")
    assert await points(club) == {"A": 8, "C": 6, "B": 1}
    await club.manager.slash("tournament rule", player="A", result="double forfeit")
    assert await points(club) == {"C": 6, "A": 0, "B": 0}


async def test_a_forfeits_score_breaks_ties_but_one_stored_by_0_1_0_still_does_not(club):
    old = Result(winner="first", scores=(8, 1), forfeit=True)
    await running_event(club, "AB", [OPEN.but(result=old)])
    assert (await exported(club, "standings.csv"))[0]["victory points"] == "0"
    await club.manager.slash("tournament rule", player="A", result="won by forfeit", score="8-1")
    assert (await exported(club, "standings.csv"))[0]["victory points"] == "8"


async def test_a_bye_scores_the_rounds_average_win_until_the_organiser_sets_it(club):
    played = [
        OPEN.but(result=Result(winner="first", scores=(12, 8))),
        Match(id=3, round=1, table=3, first=4, second=5, result=Result(winner="second", scores=(3, 17))),
        Match(id=4, round=1, table=4, first=6, second=7, result=Result(winner="draw", scores=(10, 10))),
    ]
    await running_event(club, "ABCDEFG", [*played, BYE], ranking="score", scale="20-0")
    assert (await points(club))["C"] == 15
    assert "more than 20" in (await club.manager.slash("tournament byes", bye_score=21)).text
    await club.manager.slash("tournament byes", bye_score=13)
    assert (await points(club))["C"] == 13


async def test_a_change_of_winner_after_the_finish_is_announced_in_the_events_channel(club):
    await running_event(club, "AB", [OPEN.but(result=Result(winner="first"))])
    await club.manager.slash("tournament finish")
    await club.manager.slash("tournament rule", club.new_channel("staff"), player="B", result="won")
    await club.settle()
    assert "B wins Winter Cup" in club.posts()[-1].text
    penalty = await club.manager.slash("tournament points", player="B", points=-4, reason="Slow play")
    assert "A wins Winter Cup" in penalty.text
    sums = (await club.alice.slash("tournament standings", player="B")).text
    assert "-4: Slow play" in sums
    assert "3 - 4 = -1" in sums
    assert (
        "wins" not in (await club.manager.slash("tournament points", player="A", points=1, reason="x")).text
    )


@pytest.mark.parametrize(("scale", "least"), [("20-0", 11), ("8-1", 6), (None, 1)])
async def test_a_walkover_scores_something_before_any_game_is_won(club, scale, least):
    await running_event(club, "ABC", [OPEN, BYE], ranking="score", scale=scale)
    await club.manager.slash("tournament rule", player="B", result="won by forfeit")
    assert await points(club) == {"B": least, "C": least, "A": 0}
