import json
import re

import pytest

from bot.host.cli import main
from tests.support import exports
from tests.support.campaign import answer, at_war, exported, log, play_orders, report, set_terms, tap, thread
from tests.support.erasure import delete_user, traces
from tests.support.panel import Phone
from tests.support.process.databases import sql

ORKS = ("Boyz = 10x Boy T5 5+ W1", "Nobz = 5x Nob T5 4+ W2", "Warboss = 1x Warboss T5 4+ W6")


async def roster(player):
    rows = (await exported(player)).get("forces", [])
    return {
        row["unit"]: (int(row["lost"]), int(row["experience"])) for row in rows if row["player"] == "Alice"
    }


async def link(club, ruleset):
    await club.alice.slash("game start", ruleset=ruleset, opponent=club.bob)
    return await club.manager.slash("campaign link")


async def end(club, channel=None):
    return await club.bob.slash("game end", channel, concede=True)


async def orks(club):
    await at_war(club, "w40k")
    for unit in ORKS:
        await club.alice.slash("w40k unit", unit=unit, army="Orks")
    await answer(await tap(club.alice, "My force", "Add units"), {"Units": ["Orks"]})


async def test_a_removed_unit_is_benched_and_a_leader_is_not_doubled(club):
    await orks(club)
    await link(club, "w40k")
    await club.alice.slash("w40k unit", unit="Nobz", change="remove")
    await club.alice.slash("w40k unit", unit="Boyz", attach="Warboss")
    await club.alice.slash("w40k unit", unit="Boyz", damage=3, model="Boy")
    assert "Benched, and unchanged: Nobz" in (await end(club)).text
    assert await roster(club.alice) == {"Boyz": (3, 1), "Warboss": (0, 1), "Nobz": (0, 0)}

    await link(club, "w40k")
    await club.alice.slash("w40k unit", unit="Boyz", detach="Warboss")
    await club.alice.slash("w40k unit", unit="Warboss", change="remove")
    await end(club)
    assert await roster(club.alice) == {"Boyz": (3, 2), "Warboss": (0, 1), "Nobz": (0, 1)}
    assert len((await exported(club.alice))["forces"]) == 3


async def test_an_army_is_picked_from_the_roster_until_the_battle_begins(club):
    await orks(club)
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk")
    kursk = thread(club, "Kursk")
    (opening,), phone = club.posts(kursk), Phone(club.alice, kursk)
    await phone.tap("Pick my army", on=opening)
    await answer(phone, {"Units": ["Nobz: 5 models"]})
    table = (await club.bob.slash("game status", kursk)).text
    assert ("Nobz" in table, "Boyz" in table) == (True, False)
    assert "not in this game" in (await club.carol.click(opening, "Pick my army")).text
    await club.alice.slash("w40k unit", kursk, unit="Nobz", damage=2)
    assert "has begun" in (await club.alice.click(opening, "Pick my army")).text

    # The losses of the thread stand, though the result comes as a report.
    await club.bob.click((await report(club.alice, "The battle", "Bob won")).last, "Confirm")
    await club.settle()
    assert await roster(club.alice) == {"Nobz": (1, 1), "Boyz": (0, 0), "Warboss": (0, 0)}
    assert "Enter losses" not in (await tap(club.alice, "My force")).offered


async def test_a_platoon_keeps_its_name_and_place_beside_an_enemy_namesake(club):
    await at_war(club)
    await link(club, "fow")
    await club.bob.slash("fow deploy", platoons="Rifles = CT: 4 infantry")
    await end(club)
    for name, teams in (("Rifles", "CV: 5 infantry"), ("Scouts", "CV: 3 infantry")):
        await club.alice.slash("fow platoon", name=name, teams=teams)
    await answer(await tap(club.alice, "My force", "Add units"), {"Units": ["Rifles", "Scouts"]})
    await club.bob.slash("game start", ruleset="fow", opponent=club.alice)
    phone = Phone(club.alice)
    await phone.tap("Pick my army", on=await club.manager.slash("campaign link"))
    await answer(phone, {"Units": ["Rifles: 5 of 5 teams"]})
    assert "B Rifles 2" in (await club.bob.slash("game status")).text
    await club.alice.slash("fow correct", change="B1-B2 destroyed")
    await end(club)
    assert await roster(club.alice) == {"Rifles": (2, 1), "Scouts": (0, 0)}


async def test_losses_return_if_the_campaign_says_so(club):
    await orks(club)
    await set_terms(club, {"Losses": "Losses return after each battle"})
    await link(club, "w40k")
    await club.alice.slash("w40k unit", unit="Boyz", damage=10)
    assert "Boyz: 10 lost, 10 back" in (await end(club)).text
    assert (await roster(club.alice))["Boyz"] == (0, 1)


async def test_each_new_loss_is_rolled_for_with_dice_that_can_be_checked(club, tmp_path):
    await orks(club)
    await answer(
        await tap(club.manager, "Organise", "A player's force", "Alice", "Edit a unit", "Boyz"),
        {"Losses, of 10": "2"},
    )
    await set_terms(club, {"Losses": "Each loss returns on a 5+"})
    await link(club, "w40k")
    await club.alice.slash("w40k unit", unit="Boyz", damage=8)
    ended = (await end(club)).text
    export = await exports.exported(club.bob)
    faces = [face for _, face in export["entries"][-1]["dice"]]
    back = sum(face >= 5 for face in faces)
    assert len(faces) == 8
    assert f"Boyz: 8 lost, {back} back" in ended
    assert (await roster(club.alice))["Boyz"] == (10 - back, 1)
    (tmp_path / "game.json").write_text(json.dumps(export))
    assert main(["verify", str(tmp_path / "game.json")]) == 0


async def test_losses_at_a_real_table_are_entered_once(club):
    await orks(club)
    await play_orders(club, alice="Attack Kursk", bob="Defend Kursk")
    entered = await club.bob.click((await report(club.alice, "The battle", "Alice won")).last, "Confirm")
    await club.settle()
    phone = Phone(club.alice)
    await phone.tap("Enter losses", on=entered)
    await answer(phone, {"Units": ["Boyz", "Warboss"]})
    assert "from 0 to 10" in (await answer(phone, {"Boyz": "11"})).text
    assert "Boyz: 4 lost" in (await answer(phone, {"Boyz": "4"})).text
    assert await roster(club.alice) == {"Boyz": (4, 1), "Nobz": (0, 0), "Warboss": (0, 1)}
    assert "has no result" in (await club.alice.click(entered, "Enter losses")).text


async def test_honours_and_scars_follow_a_unit_until_it_is_dismissed(club):
    await orks(club)
    editing = await tap(club.alice, "My force", "Edit a unit", "Nobz", "Answer")
    assert list(editing.form.fields) == ["Experience", "Honours", "Scars", "Notes"]
    await editing.fill({"Experience": "6", "Honours": "Blooded", "Scars": "-1 to *Move*"})
    earned = r"Experience: 6 · Honours: Blooded · Scars: -1 to \*Move\*"
    assert earned in await log(club.bob)
    assert earned in (await link(club, "w40k")).text
    await end(club)
    assert (
        "already has units"
        in (await answer(await tap(club.alice, "My force", "Add units"), {"Units": ["Orks"]})).text
    )
    dismissing = await tap(club.alice, "My force", "Dismiss units")
    await answer(dismissing, {"Units": ["Nobz: 5 models"]})
    await dismissing.tap("Dismiss units")
    await answer(await tap(club.alice, "My force", "Add units"), {"Units": ["Orks"]})
    assert await roster(club.alice) == {"Boyz": (0, 1), "Warboss": (0, 1), "Nobz": (0, 0)}


async def test_losses_that_come_back_by_deploying_again_are_pointed_out(club):
    await orks(club)
    await link(club, "w40k")
    await club.alice.slash("w40k unit", unit="Boyz", damage=3)
    assert "Earlier losses" not in (await end(club)).text
    await link(club, "w40k")
    await club.alice.slash("w40k army", withdraw=True)
    await club.alice.slash("w40k army", deploy="Orks")
    assert "Earlier losses were back on the table, and stay: Boyz\n" in (await end(club)).text


async def test_what_was_written_about_a_deleted_users_units_goes_from_every_log(club):
    await orks(club)
    editing = await tap(club.manager, "Organise", "A player's force", "Alice", "Edit a unit", "Boyz")
    await answer(editing, {"Notes": "Painted in Leeds"})
    await link(club, "w40k")
    assert traces(club.database, "Leeds")
    await delete_user(club.alice)
    assert traces(club.database, "Leeds", "Alice") == []
    assert "A unit of Deleted User is edited" in await log(club.bob)


def placing(ruleset, name):
    return {"unit": name, "hex": "K5"} if ruleset == "asl" else {"unit": f"{name} 1205"}


@pytest.mark.parametrize("ruleset", ["asl", "warstorm"])
async def test_a_hex_unit_is_lost_in_its_first_battle_and_a_force_can_be_wiped_out(club, ruleset):
    await at_war(club, ruleset)
    alice, place = club.alice, f"{ruleset} place"
    await answer(await tap(alice, "My force", "Add units"), {"Units": "Reserve"})
    await link(club, ruleset)
    for name in ("Scouts", "Baker"):
        await alice.slash(place, **placing(ruleset, name))
    await alice.slash(place, unit="Baker", remove=True)
    await end(club)
    assert await roster(alice) == {"Scouts": (0, 1), "Baker": (1, 1), "Reserve": (0, 0)}

    await link(club, ruleset)
    await alice.slash(place, **placing(ruleset, "scouts"))
    await alice.slash(place, unit="Scouts", remove=True)
    await end(club)
    assert await roster(alice) == {"Scouts": (1, 2), "Baker": (1, 1), "Reserve": (0, 0)}
    assert await roster(club.bob) == {}
    assert "Reserve" not in await log(club.bob) + "".join(post.text for post in club.posts())
    assert "2 restored" in (await club.manager.slash("campaign reinforce", player=alice)).text


async def test_a_game_linked_by_an_earlier_release_does_not_double_its_platoons(club):
    await at_war(club)
    await link(club, "fow")
    await club.alice.slash("fow deploy", platoons="Rifles = CV: 5 infantry")
    await end(club)
    await link(club, "fow")
    await club.alice.slash("fow correct", change="A1 destroyed")
    await club.bot.referee.close()
    for scope, name, body in sql(club.database, "SELECT scope, name, body FROM documents"):
        old = re.sub(r'"keeps_bench":true,|"roster_letter":"\w*",', "", body)
        sql(club.database, "UPDATE documents SET body = ? WHERE scope = ? AND name = ?", old, scope, name)
    await club.restart()
    await end(club)
    assert await roster(club.alice) == {"Rifles": (1, 2)}


async def test_a_force_too_large_for_one_game_waits_to_be_picked_from(club, monkeypatch):
    await at_war(club)
    await link(club, "fow")
    for name in ("Rifles", "Scouts"):
        await club.alice.slash("fow deploy", platoons=f"{name} = CV: 3 infantry")
    await end(club)
    monkeypatch.setattr("bot.rules.fow.army.campaign.MAX_PLATOONS", 1)
    linked, phone = await link(club, "fow"), Phone(club.alice)
    assert "too large for one game" in linked.text
    await phone.tap("Pick my army", on=linked)
    await answer(phone, {"Units": ["Scouts: 3 of 3 teams"]})
    await end(club)
    assert await roster(club.alice) == {"Rifles": (0, 1), "Scouts": (0, 2)}
