import sqlite3
from contextlib import closing

import pytest

from bot.rules.pairing.field import Match
from tests.support.tournament import drop, running_event
from tests.support.workbooks import workbook


async def create(club, name="Cup", **options):
    return await club.manager.slash("tournament create", name=name, ruleset="fow", **options)


async def test_a_list_is_hidden_until_the_start_and_never_in_the_journal(club):
    created = await create(club, points="2-1-0", tiebreakers="SoS, head-to-head")
    assert "win 2" in created.text
    assert "strength of schedule, head to head" in created.text
    await club.restart()
    await club.alice.submit(await club.alice.click(created, "Sign up"), {"Army list": "Three Tigers"})
    again = await club.alice.submit(await club.alice.click(created, "Sign up"), {"Club": "Leeds"})
    assert "updated" in again.text
    assert (await club.bob.slash("tournament join", army_list=("a.txt", b"Tigers too"))).private
    assert "Three Tigers" in (await club.alice.slash("tournament list")).text
    assert "hidden" in (await club.bob.slash("tournament list", player="Alice")).text
    assert "Alice · Leeds" in (await club.bob.slash("tournament status")).text
    await club.manager.slash("tournament start")
    assert "Tigers too" in (await club.carol.slash("tournament list", player="Bob")).text
    assert "already started" in (await club.alice.slash("tournament join")).text
    with closing(sqlite3.connect(club.database)) as database:
        deeds = str(database.execute("SELECT deed FROM entries").fetchall())
    assert "tournament.sign_up" in deeds
    assert "Tigers" not in deeds


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"points": "0/1/3"}, "worth more"),
        ({"tiebreakers": "luck"}, "no tiebreaker"),
        ({"cut": 5}, "A cut is"),
        ({"system": "league", "cut": 4}, "Only Swiss"),
        ({"system": "league", "closes": "2001-01-01"}, "two years"),
        ({"system": "league", "closes": "soon"}, "year-month-day"),
    ],
)
async def test_impossible_terms_create_nothing(club, options, reason):
    assert reason in (await create(club, **options)).text
    assert "no tournament" in (await club.alice.slash("tournament status")).text


async def test_only_organisers_manage_and_cancelling_frees_the_name(club):
    assert "Only" in (await club.alice.slash("tournament create", name="Cup", ruleset="fow")).text
    await create(club)
    await club.bob.slash("tournament join")
    for command, options in {"start": {}, "add": {"name": "X"}, "drop": {"player": "Bob"}}.items():
        assert "Only an organiser" in (await club.alice.slash(f"tournament {command}", **options)).text
    assert "already has" in (await create(club, "cup")).text
    await club.manager.slash("tournament cancel", event="Cup")
    assert "open for sign-up" in (await create(club)).text


async def test_the_start_drops_the_absent_and_needs_a_cut_that_fits(club):
    await create(club, cut=4)
    await club.alice.slash("tournament join")
    await club.bob.slash("tournament join")
    await club.manager.slash("tournament add", name="Dan")
    await club.alice.click(await club.manager.slash("tournament checkin"), "Check in")
    assert "two players" in (await club.manager.slash("tournament start")).text
    await club.manager.slash("tournament checkin", player="Dan")
    assert "cut is larger" in (await club.manager.slash("tournament start")).text
    assert "not checking in: Bob" in (await club.manager.slash("tournament start", cut=0)).text
    await club.manager.slash("tournament add", user=club.bob)
    assert "3 players" in (await club.bob.slash("tournament status")).text


async def test_a_late_entry_gets_league_fixtures_and_a_drop_forfeits_them(club):
    match = Match(id=1, round=1, table=1, first=1, second=2)
    await running_event(club, [club.alice, club.bob], [match], system="league")
    assert "2 fixtures" in (await club.manager.slash("tournament add", name="Dan")).text
    assert "2 open matches" in (await drop(club.alice)).text
    assert "1 open match " in (await drop(club.bob)).text


async def test_nobody_enters_a_knockout(club):
    match = Match(id=1, round=1, table=1, first=1, second=2, knockout=True)
    await running_event(club, [club.alice, club.bob], [match], system="elimination")
    assert "knockout" in (await club.manager.slash("tournament add", name="Dan")).text


@pytest.mark.parametrize(
    "content",
    ["Grenadiere für Kursk".encode("cp1252"), workbook(List=[["Grenadiere für Kursk"]])],
    ids=["text", "xlsx"],
)
async def test_an_army_list_is_read_as_any_other_upload_is(club, content):
    await club.manager.slash("tournament create", name="Open", ruleset="fow")
    await club.alice.slash("tournament join", army_list=("list", content))
    assert "Grenadiere für Kursk" in (await club.alice.slash("tournament list")).text
