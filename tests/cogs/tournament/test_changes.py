"""An organiser's changes to an event that is under way."""

import sqlite3
from contextlib import closing

import pytest

from bot.lexicon.durations import HOUR, MINUTE
from tests.support.panel import Phone
from tests.support.tournament import drop, enter_all, publish_round, running_event, stored_event


async def desk(club, *labels):
    phone = Phone(club.manager)
    await phone.tap("Organise", *labels, on=await club.manager.slash("tournament status"))
    return phone


async def seats(club):
    field = (await stored_event(club)).field
    return [(match.first, match.second) for match in sorted(field.matches, key=lambda each: each.table)]


async def posted_within(club, seconds):
    seen = len(club.posts())
    await club.env.advance_time(seconds)
    await club.settle()
    return "\n".join(post.text for post in club.posts()[seen:])


async def test_a_round_with_no_result_is_withdrawn_and_paired_again_by_the_same_lots(club):
    await running_event(club, "ABCDEFGH", options={"round_seconds": 2 * HOUR})
    await publish_round(club)
    before = await seats(club)
    phone = await desk(club, "Withdraw the round")
    assert await seats(club) == before
    assert "Round 1 of Winter Cup is withdrawn" in (await phone.tap("Withdraw")).text
    assert await seats(club) == []
    assert await posted_within(club, 3 * HOUR) == ""
    await phone.tap("Pair round 1", "Publish")
    assert await seats(club) == before
    await club.manager.slash("tournament rule", player="A", result="won")
    assert "has a result" in (await club.manager.slash("tournament withdraw")).text


async def test_a_no_show_does_not_stop_a_withdrawal_but_a_report_does(club):
    await running_event(club, [club.alice, club.bob, club.carol, "D"])
    await publish_round(club)
    await drop(club.manager, player="D")
    await club.manager.click(await club.manager.slash("tournament withdraw"), "Withdraw")
    await publish_round(club)
    (first, _), _ = await seats(club)
    await (club.alice, club.bob, club.carol)[first - 1].slash("tournament report", result="won")
    assert "has reported a result" in (await club.manager.slash("tournament withdraw")).text


async def test_a_swap_after_publishing_moves_the_players_and_their_threads(club):
    players = [club.alice, club.bob, club.carol, club.new_player("Dan")]
    await running_event(club, players, options={"threads": True})
    await publish_round(club)
    old = [thread.id for thread in club.env.backend.active_threads(club.guild.id)]
    assert all(f"<#{thread}>" in club.posts()[-1].text for thread in old)
    (a, b), (c, d) = await seats(club)
    phone = await desk(club, "Swap two players")
    names = [each.member.user.name for each in players]
    swapped = await phone.fill({"Player": names[b - 1], "With": names[c - 1]})
    await club.settle()
    assert await seats(club) == [(a, c), (b, d)]
    assert sorted(swapped.pings) == sorted(each.id for each in players)
    new = [each.id for each in club.env.backend.active_threads(club.guild.id) if each.id not in old]
    listed = (await club.alice.slash("tournament matches")).text
    assert [f"<#{thread}>" in listed for thread in (*old, *new)] == [False, False, True, True]
    for thread in old:
        assert "has changed this pairing" in str(club.env.backend.messages[thread].values())
    await club.manager.slash("tournament rule", player=f"#{a}", result="won")
    assert "has a result" in (await club.manager.slash("tournament swap", player=f"#{a}", other=f"#{b}")).text


async def test_a_latecomer_is_seated_against_the_bye(club):
    await running_event(club, "ABC")
    await publish_round(club)
    _, (waiting, _) = await seats(club)
    assert "Add the latecomer first" in (await club.manager.slash("tournament seat")).text
    added = await club.manager.slash("tournament add", user=club.bob)
    assert "Only an organiser" in (await club.bob.click(added, "Seat against the bye")).text
    assert (await club.manager.click(added, "Seat against the bye")).pings == [club.bob.id]
    assert (await seats(club))[1] == (waiting, 4)
    await club.manager.slash("tournament add", name="Later")
    assert "Nobody has a bye" in (await club.manager.slash("tournament seat")).text


async def test_the_timer_is_paused_extended_and_resumed_across_a_restart(club):
    await running_event(club, "AB", options={"round_seconds": 3 * HOUR})
    await publish_round(club)
    await posted_within(club, 2 * HOUR)
    assert "1 h 0 min left" in (await desk(club, "Pause the timer")).last.text
    assert await posted_within(club, 5 * HOUR) == ""
    phone = await desk(club, "Extend the timer")
    assert "with its unit" in (await phone.fill({"By how long": "15"})).text
    await phone.tap("Correct it")
    assert "1 h 15 min left" in (await phone.fill({"By how long": "15 min"})).text
    await club.restart()
    await desk(club, "Resume the timer")
    assert "Time is up" not in await posted_within(club, 73 * MINUTE)
    assert "Time is up" in await posted_within(club, 3 * MINUTE)


async def test_a_mission_is_secret_until_its_round_is_published(club):
    await running_event(club, "ABCD")
    phone = await desk(club, "Missions")
    assert (await phone.fill({"Missions": "Free for All\nRound 3: *Breakthrough*"})).private
    await club.settle()
    assert "Free for All" not in "".join(post.text for post in club.posts())
    assert "Free for All" not in (await club.alice.slash("game log")).text
    assert "Round 1: Free for All" in (await publish_round(club)).text
    await club.manager.slash("tournament mission", name="Encounter")
    await club.settle()
    assert "Round 1: Encounter" in club.posts()[-1].text
    assert "Breakthrough" not in club.posts()[-1].text
    assert (await stored_event(club)).missions == {1: "Encounter", 3: "*Breakthrough*"}


async def test_a_large_round_calls_every_player(club):
    players = [club.new_player(f"P{number}") for number in range(56)]
    await running_event(club, players)
    await publish_round(club)
    assert sorted(user for post in club.posts() for user in post.pings) == sorted(each.id for each in players)


async def test_a_renamed_player_is_erased_under_every_name(club):
    await club.manager.slash("tournament create", name="Cup", ruleset="fow")
    sheet = f"Name,Discord ID\nQuentin,{club.alice.id}\nRex,"
    await enter_all(club, sheet)
    for name in ("Quincy", "Quilla"):
        await club.manager.slash("tournament rename", player="#1", name=name)
        await club.manager.slash("tournament points", player=name, points=1, reason="Painting")
    assert "Quilla" in (await club.bob.slash("tournament status")).text
    asked = await club.alice.slash("data delete")
    await club.alice.click(asked, asked.labels[0])
    await club.settle()
    with closing(sqlite3.connect(club.database)) as database:
        kept = "\n".join(database.iterdump())
    assert [name for name in ("Quentin", "Quincy", "Quilla", "Rex") if name in kept] == ["Rex"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("withdraw", {}),
        ("swap", {"player": "A", "other": "C"}),
        ("timer", {"by": "1h"}),
        ("mission", {"name": "x"}),
        ("points", {"player": "A", "points": 1, "reason": "x"}),
        ("byes", {"bye_score": 1}),
        ("rename", {"player": "A", "name": "x"}),
        ("list", {"player": "A", "replace": True}),
        ("add", {"file": ("a.txt", b"x")}),
    ],
)
async def test_only_an_organiser_changes_an_event(club, command, options):
    await running_event(club, "ABCD")
    await publish_round(club)
    before = await stored_event(club)
    assert "Only an organiser" in (await club.alice.slash(f"tournament {command}", **options)).last.text
    assert await stored_event(club) == before


async def test_every_button_of_the_desk_answers(club):
    await running_event(club, [club.alice, *"BCDE"], options={"round_seconds": HOUR})
    await publish_round(club)
    opened = (await desk(club)).last
    assert "Pause the timer" in opened.labels
    for label in opened.labels:
        said = await club.manager.click(opened, label)
        assert said.modal or (said.text and "another version" not in said.text), label


async def test_a_command_in_a_finished_events_channel_asks_which_is_meant(club):
    await running_event(club, "AB")
    await club.manager.slash("tournament finish", early=True)
    await club.manager.slash("tournament create", club.new_channel("league"), name="Liga", ruleset="fow")
    asked = await club.manager.slash("tournament points", player="A", points=5, reason="Painting")
    assert "A: +5 in Winter Cup" in (await club.manager.click(asked, "Winter Cup")).text


async def test_a_player_dropped_by_mistake_returns_to_a_round_robin(club):
    await running_event(club, "ABCD", system="round robin")
    await publish_round(club)
    await drop(club.manager, player="D")
    await (await desk(club, "Change an entry")).fill({"Player": "D", "Side": "Axis"})
    assert (await stored_event(club)).field.active[-1].side == "Axis"
