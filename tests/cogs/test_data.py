"""A user deleting their data."""

import asyncio
import json
from datetime import timedelta

import discord

from bot.play.audit.export import export
from bot.play.audit.verify import verify
from bot.play.engine import quota
from bot.play.engine.caller import Caller, Person
from bot.play.engine.journal import PUBLIC, Entry
from bot.play.erasure import jobs, users
from bot.play.game.actions import Act
from bot.play.game.score import ChangeScore
from bot.present.language import language
from bot.present.results import entry_reply
from bot.rules.pairing.field import Match
from bot.rules.rolls import Roll
from bot.store.writer import NotSaved
from tests.fixtures.write import SCENES, Table, finished_game
from tests.support.erasure import delete_user, last_words, traces
from tests.support.exports import exported
from tests.support.process.databases import sql
from tests.support.tournament import drop, running_event


async def private_matters(club, table):
    """What the fixture's scenes lack: words that are quoted by others with no id beside them."""
    alice, bob, manager = club.alice, club.bob, club.manager
    await alice.slash("map load", alice.dm, saved="sample asl")
    await alice.slash("asl place", alice.dm, unit="Hermits", hex="K5")
    await table.start("fow")
    await table.do(alice, "game secret", text="Flank by the ford", together=True)
    await table.do(bob, "game secret", text="Hold the hill", together=True)
    await table.do(alice, "game secret", text="Mines at the gate", label="Sappers")
    await table.do(bob, "game secret", text="Tanks in the barn")
    await table.do(alice, "game next", note="Back after lunch")
    await table.do(bob, "roll", dice=f"d6 # for {alice.mention}")
    await table.do(manager, "tournament create", name="Off", ruleset="fow")
    await table.do(manager, "tournament add", user=alice, name="Ally Cat", club="Leeds Lancers", event="Off")
    await drop(manager, player="ally cat", event="Off")
    await table.do(manager, "tournament cancel", event="Off")
    await table.do(manager, "tournament create", name="Soon", ruleset="fow")
    await table.do(alice, "tournament join", event="Soon", army_list=("list.txt", b"Nine Stuarts"))
    await table.do(alice, "tournament join", event="Soon", army_list=("list.txt", b"Ten Shermans"))
    await table.do(bob, "tournament join", event="Soon")
    await table.do(manager, "campaign result", player=alice, opponent=bob, outcome="won", campaign="fow")
    await table.do(alice, "campaign join", faction="Ruritania", campaign="fow")


async def test_after_every_feature_nothing_of_a_user_is_left_and_all_else_still_reads(club, monkeypatch):
    monkeypatch.setattr(users, "ROWS_A_COMMIT", 20)
    monkeypatch.setattr(jobs, "ROWS_A_COMMIT", 2)
    for scene in (finished_game, *SCENES[:-1], private_matters, SCENES[-1]):
        await club.env.advance_time(30)  # Past the rate limit.
        await scene(club, Table(club, scene.__name__, []))
    words = ["Flank by", "Mines at", "Sappers", "Ambush", "after lunch", "Ally Cat", "ally cat", "Lancers"]
    words += ["Stuarts", "Shermans", "Ruritania", "bolters", "Hermits", "Alice", club.alice.id]
    assert {needle for needle, _ in traces(club.database, *words)} == set(words)

    assert "Your data is deleted" in last_words(await delete_user(club.alice))
    assert traces(club.database, *words) == []
    for kept in ("Hold the hill", "Tanks in the barn", "Two platoons", "The mill"):
        assert traces(club.database, kept)
    for player in (club.manager, club.bob, club.carol):
        await delete_user(player)
        assert traces(club.database, player.id, player.member.user.name) == []
    assert traces(club.database, "Two platoons", "Hold the hill") == []

    assert sql(club.database, "PRAGMA integrity_check") == [("ok",)]
    assert sql(club.database, "PRAGMA foreign_key_check") == []
    sql(club.database, "UPDATE seeds SET revealed = 1")
    store = club.bot.referee.store
    for journal, last in sql(club.database, "SELECT journal, max(number) FROM entries GROUP BY journal"):
        assert "erased" in language().plain(verify((await export(store, journal, 1)).content))
        for row, _ in await store.entries(journal, 1, last):
            reply = entry_reply(Entry.of(row, seed_revealed=True), PUBLIC)
            assert "".join(map(language().markdown, reply.body))


async def test_it_asks_first_and_the_button_is_the_askers_alone(club):
    alice, bob = club.alice, club.bob
    await alice.slash("dice save", name="bolters", dice="10d6 3+")
    await bob.slash("dice save", name="choppas", dice="3d6")
    asked = await alice.slash("data delete")
    assert asked.private
    assert "Saved rolls: 1" in (await alice.slash("data show")).text
    await club.restart()
    assert "whoever asked" in (await bob.click(asked, "Delete my data", stale=True)).text
    await alice.click(asked, "Delete my data")
    assert "Saved rolls: 0" in (await alice.slash("data show")).text
    assert "Saved rolls: 1" in (await bob.slash("data show")).text


async def test_the_opponent_finishes_the_game_and_its_record_shows_the_gaps(club):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="fow", opponent=bob)
    await alice.slash("fow deploy", platoons="Guards = FT: 5 infantry ROF1 AT2 FP6")
    await bob.slash("fow deploy", platoons="Rifles = FV: 7 infantry")
    await bob.slash("game score", add=9)
    await bob.click(await alice.slash("game undo"), "Approve")
    await alice.slash("game score", add=3)
    rolled = await alice.slash("w40k quick", line="A9 3+ S4 vs T4")
    charge = await bob.slash("fow assault", attacker="Rifles", defenders="Guards")
    assert charge.pings == [alice.id]
    await bob.slash("game end")
    before = [entry["dice"] for entry in (await exported(bob))["entries"]]

    await delete_user(alice)
    assert ("side is free" in club.posts()[-1].text, club.posts()[-1].pings) == (True, [bob.id])
    assert "1 game waits" in (await bob.slash("game waiting")).text
    assert "Erased at a player's request** (Deleted User)" in (await bob.slash("game log")).text
    assert "Deleted User" in (await bob.slash("dice luck")).text
    assert "nothing goes back" in (await bob.slash("game undo")).text
    assert "nothing goes back" in (await bob.slash("w40k reroll", roll="hit", free=True)).text
    for label in ("Why?", "Again", "Edit"):
        assert "was erased" in (await bob.click(rolled, label)).text
    assert not (await bob.click(charge, charge.labels[0])).private
    assert "Game over" in (await bob.slash("game end")).text

    record, report = (await bob.slash("game export")).files.values()
    assert [entry["dice"] for entry in json.loads(record)["entries"]][: len(before)] == before
    assert "entries were erased" in language().plain(verify(record))
    assert "side 1: 3 · side 2: 0" in report.decode().partition("- Entry")[0]


async def test_standings_stand_and_a_tournament_outlives_its_organiser(club):
    alice, bob, carol, manager = club.alice, club.bob, club.carol, club.manager
    dan = club.new_player("Dan")
    await manager.slash("campaign create", name="Kursk", ruleset="fow")
    for player in (alice, bob):
        await player.slash("campaign join", faction="Reds")
    await manager.slash("campaign result", player=bob, opponent=alice, outcome="won")
    await alice.slash("game start", ruleset="fow", opponent=bob)
    await manager.slash("campaign link")
    matches = [Match(id=n, round=1, table=n, first=2 * n - 1, second=2 * n) for n in (1, 2)]
    await running_event(club, [alice, bob, carol, dan], matches)
    await delete_user(alice)
    await delete_user(manager)

    assert any("Deleted User" in post.text and "forfeit" in post.text for post in club.posts())
    await bob.slash("game score", add=1)
    assert "Bob beat Deleted User" in (await bob.slash("game end")).text
    assert "won 2, drawn 0, lost 0" in (await bob.slash("campaign status")).text
    disputed = await dan.click(await carol.slash("tournament report", result="won"), "Dispute")
    assert ("Deleted User" in disputed.text, "<@-" in disputed.text) == (True, False)
    await manager.slash("tournament rule", player="Carol", result="won")
    preview = await manager.slash("tournament pair")
    assert "Bob" in preview.text
    assert "Deleted" not in preview.text


async def test_a_button_never_means_a_later_private_roll_of_the_same_number(club):
    old = await club.alice.slash("roll", dice="d6", private=True)
    await delete_user(club.alice)
    await club.env.advance_time(60)
    new = await club.alice.slash("roll", dice="d20", private=True)
    assert "private roll 1" in new.text
    assert "was erased" in (await club.alice.click(old, "Again")).text
    assert "private roll 2" in (await club.alice.click(new, "Again")).text


async def test_an_action_in_flight_cannot_bring_a_user_back(club, monkeypatch):
    alice, bob, referee = club.alice, club.bob, club.bot.referee
    await alice.slash("game start", ruleset="fow", opponent=bob)
    loaded, run = asyncio.Event(), ChangeScore.run

    async def slowly(command, transaction):
        """Write the table back as it was loaded, but only once the deletion has got as far as it can."""
        table = await transaction.table()
        loaded.set()
        await waiting.wait()
        await transaction.save_table(table)
        return await run(command, transaction)

    def locked(scopes, locked=referee.locked):
        if loaded.is_set() and f"channel:{club.channel.id}" in scopes:
            waiting.set()
        return locked(scopes)

    def as_caller(player, interaction):
        person = Person(id=player.id, name=player.member.user.name)
        return Caller(interaction, person, club.channel.id, club.guild.id, discord.utils.utcnow())

    waiting = asyncio.Event()
    monkeypatch.setattr(ChangeScore, "run", slowly)
    monkeypatch.setattr(referee, "locked", locked)
    scoring = asyncio.create_task(referee.act(as_caller(bob, 1), ChangeScore(points=4)))
    await loaded.wait()
    job = users.EraseUser.of(as_caller(alice, 2), ())
    await jobs.begin(referee, as_caller(alice, 2), job)
    await jobs.finish(referee, job, "en")
    waiting.set()
    await scoring
    await club.settle()
    assert traces(club.database, alice.id, "Alice") == []
    assert not (await referee.act(as_caller(bob, 3), Act(action=Roll(dice="d6")))).table.game.players(0)


async def test_a_deletion_that_is_cut_short_is_finished_after_a_restart(club, monkeypatch):
    alice, bob = club.alice, club.bob
    await alice.slash("game start", ruleset="fow", opponent=bob)
    await alice.slash("game secret", text="Mines at the gate")

    async def disk_full(work):
        raise NotSaved

    monkeypatch.setattr("cogs.data.LOOK_AGAIN", timedelta(hours=1))  # The simulator sits out short waits.
    with monkeypatch.context() as patch:
        patch.setattr(users, "ROWS_A_COMMIT", 1)
        patch.setattr(users._UserDeletion, "last_changes", disk_full)
        assert "finish by itself" in last_words(await delete_user(alice))
        assert "already under way" in last_words(await delete_user(alice))
        assert "Erased" in (await bob.slash("game log")).text
        assert ("Mines at", "documents") in traces(club.database, "Mines at")
        await club.restart()
    await club.env.advance_time(3600)
    await club.settle()
    assert traces(club.database, alice.id, "Alice", "Mines at") == []


async def test_a_flood_uses_up_its_senders_day_and_nobody_elses(club, monkeypatch):
    monkeypatch.setattr(quota, "MEGABYTE", 400)
    alice = club.alice
    for _ in range(3):
        said = await alice.slash("roll", dice="2000d6")
    assert "50 MB today" in said.text
    assert "50 MB today" in (await alice.slash("dice save", name="more", dice="d6")).text
    assert not (await club.bob.slash("roll", dice="d6")).private
    assert "Your data is deleted" in last_words(await delete_user(alice))
    assert "50 MB today" in (await alice.slash("roll", dice="d6")).text
    await club.env.advance_time(24 * 3600)
    assert not (await alice.slash("roll", dice="d6")).private


async def test_a_table_that_has_grown_too_large_can_only_shrink(club, monkeypatch):
    alice = club.alice
    await alice.slash("game start", ruleset="fow")
    await alice.slash("fow deploy", platoons="Rifles = FV: 9 infantry")
    monkeypatch.setattr(quota, "MEGABYTE", 250)
    monkeypatch.setattr(quota, "MAX_MEGABYTES", 10**6)
    assert "too large" in (await alice.slash("fow deploy", platoons="More = FV: 9 infantry")).text
    assert "Game over" in (await alice.slash("game end")).text
