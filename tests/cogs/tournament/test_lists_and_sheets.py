"""Army lists, and entering many players at once."""

import json

import pytest
import simcord

from bot.errors import Invalid
from bot.play.tournament.sheets import read_sheet
from bot.questions import Unclear
from tests.support.panel import Phone
from tests.support.shared import SHARED
from tests.support.tournament import enter_all, publish_round, running_event, stored_event

PLATOONS = "Rifles: CV 6 infantry\nPanzers: CV 3 tank 6/3/1"


async def create(club, ruleset="fow", **terms):
    return await club.manager.slash("tournament create", name="Cup", ruleset=ruleset, **terms)


def read(text, **answers):
    players = read_sheet(text, {key: (value,) for key, value in answers.items()}).players
    return [(each.name, *filter(None, each.details.model_dump().values())) for each in players]


async def at_a_table(club, army_list):
    """Alice's phone, and the post that opens her table's thread."""
    await club.alice.slash("tournament join", army_list=army_list)
    await club.bob.slash("tournament join")
    await club.manager.slash("tournament start")
    await publish_round(club)
    (thread,) = club.env.backend.active_threads(club.guild.id)
    thread = simcord.ChannelHandle(club.env, club.guild, thread)
    return Phone(club.alice, thread), club.posts(thread)[0]


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("1. Ann Lee\n\n2) Bo\n- Cy", [("Ann Lee",), ("Bo",), ("Cy",)]),
        ("Timestamp,Email,Your name,Which army?,Army list\n1/1/26,a@b.c,Ed,Orks,9 Boyz", [("Ed", "Orks")]),
        ("@Ann\nBo Lee-Smith", [("Ann",), ("Bo Lee-Smith",)]),
        ("Players:\nAnn", [("Ann",)]),
        ("Winter Cup\n\nNo;Player;Army;Paid\n1;Ann;Orks;yes\n2;Bo;;no", [("Ann", "Orks"), ("Bo",)]),
        ('Club,Last name,First name\nLeeds,"Lee, Jr",Ann', [("Ann Lee, Jr", "Leeds")]),
        ("Imię\tNazwisko\tStrona\nŁucja\tŻak\tOś", [("Łucja Żak", "Oś")]),
        ("Vorname;Name;Verein\nAnn;Lee;Köln", [("Ann Lee", "Köln")]),
    ],
)
def test_a_list_of_entrants_as_people_keep_it(text, players):
    assert read(text) == players


def test_commas_with_no_headings_are_asked_about():
    with pytest.raises(Unclear):
        read("Ann, Orks\nBo")
    assert read("Ann, Orks\nBo", columns="details") == [("Ann", "Orks"), ("Bo",)]
    assert read("- Ed - Orks\nFay (Tau)", columns="details") == [("Ed", "Orks"), ("Fay", "Tau")]
    assert read("Fay (the Red)", columns="name") == [("Fay (the Red)",)]
    assert read("Ann,,Axis", columns="details") == [("Ann", "Axis")]
    assert read("Ann, Cy\nBo", columns="players") == [("Ann",), ("Cy",), ("Bo",)]
    assert read("Lee, Ann", columns="name") == [("Lee, Ann",)]


@pytest.mark.parametrize("text", ["Name,Army\n,Orks", "x" * 41, "Name,Army", "Ann\n" * 257])
def test_a_list_that_cannot_be_entered_is_refused(text):
    with pytest.raises(Invalid):
        read(text)


async def test_a_list_sent_again_enters_only_the_new_and_asks_about_a_name_twice(club):
    phone = Phone(club.manager)
    await phone.tap("Organise", "Add players", on=await create(club))
    assert (await phone.fill({"Or paste its text": "Ann\nBo"})).private
    assert "2 players have entered" in (await phone.tap("Enter them")).text
    again = await club.manager.slash("tournament add", file=("a.csv", b"Name,Side\nann,Axis\nCy,\nCy,"))
    assert "Cy more than once" in again.text
    assert "Already in: Ann" in (await club.manager.click(again, "Enter them")).last.text
    assert "Ann · Axis\nBo\nCy #3\nCy #4" in (await club.bob.slash("tournament status")).text.replace(
        "\\", ""
    )


async def test_a_namesake_is_asked_about_and_told_apart(club):
    await create(club)
    await club.bob.slash("tournament join", faction="Tigers")
    asked = await club.manager.slash("tournament add", name="Bob", faction="Shermans")
    assert "Bob #2" in (await club.manager.click(asked, "Another player")).text.replace("\\", "")
    await club.manager.slash("tournament add", name="Carol")
    await club.manager.click(await club.manager.slash("tournament add", user=club.carol), "The same as Carol")
    entrants = (await stored_event(club)).field.entrants
    assert [(each.faction, each.user) for each in entrants] == [
        ("Tigers", str(club.bob.id)),
        ("Shermans", None),
        ("", str(club.carol.id)),
    ]
    await club.manager.slash("tournament start")
    for said in (await publish_round(club), await club.bob.slash("tournament standings")):
        assert all(name in said.text.replace("\\", "") for name in ("Bob #1", "Bob #2"))
    assert "**Carol** is in place" in (await club.bob.slash("tournament standings", player="@Carol")).text


async def test_the_organiser_sees_the_lists_and_who_has_none(club):
    created = await create(club)
    await club.alice.submit(await club.alice.click(created, "Sign up"), {"Army list": PLATOONS})
    await club.alice.submit(await club.alice.click(created, "Sign up"), {"Army list": ""})
    await club.bob.slash("tournament join")
    phone = Phone(club.manager)
    assert "No list yet: Bob" in (await phone.tap("Lists", on=created)).text
    await phone.tap("Read a list")
    assert "Panzers" in (await phone.fill({"Player": "Alice"})).text


async def test_an_event_of_0_1_0_keeps_its_lists_from_the_organiser(club):
    await running_event(club, [club.alice, club.bob], options={"stage": "sign-up"})
    await club.alice.slash("tournament join", army_list=("a.txt", PLATOONS.encode()))
    assert "hidden" in (await club.manager.slash("tournament list", player="Alice")).text


async def test_a_list_is_replaced_once_and_only_if_the_organiser_allows_it(club):
    await running_event(club, [club.alice, club.bob])
    new = {"army_list": ("a.txt", b"Three Tigers")}
    assert "must allow" in (await club.alice.slash("tournament join", **new)).text
    assert (await club.manager.slash("tournament list", player="Alice", replace=True)).pings == [
        club.alice.id
    ]
    phone = Phone(club.alice)
    await phone.tap("Lists", "Hand in my list", on=await club.alice.slash("tournament status"))
    assert not (await phone.fill({"Or upload its file": ("b.txt", PLATOONS.encode("utf-16"))})).private
    assert "Panzers" in (await club.bob.slash("tournament list", player="Alice")).text
    assert "must allow" in (await club.alice.slash("tournament join", **new)).text


async def test_a_table_opens_with_its_lists_ready_to_deploy(club):
    await create(club, threads=True)
    phone, opened = await at_a_table(club, ("a.txt", PLATOONS.encode()))
    both = await club.bob.click(opened, "Both lists")
    assert {"Panzers" in each.text for each in (both, *both.followups)} == {True, False}
    await phone.tap("Deploy my list", on=opened)
    await club.alice.select(phone.last, ["Rifles", "Panzers"])
    status = (await club.bob.slash("game status", phone.channel)).text
    assert all(name in status for name in ("Rifles", "Panzers"))


@pytest.mark.skipif(not (SHARED / "rosters").is_dir(), reason="needs real rosters")
async def test_a_real_roster_is_outlined_kept_whole_and_deployed(club):
    await create(club, "w40k", threads=True)
    content = (SHARED / "rosters" / "10e_necrons.rosz").read_bytes()
    phone, opened = await at_a_table(club, ("necrons.rosz", content))
    shown = await club.bob.slash("tournament list", player="Alice")
    assert "3× The Silent King" in shown.text
    assert shown.files == {"necrons.rosz": content}
    await phone.tap("Deploy my list", "Deploy", on=opened)
    assert "Doom Scythe" in (await club.bob.slash("game status", phone.channel)).text


async def test_a_list_builders_file_is_kept_and_a_picture_refused(club):
    await create(club, "w40k")
    roster = json.dumps({"roster": {"name": "Waaagh", "forces": []}}).encode()
    await club.alice.slash("tournament join", army_list=("list.json", roster))
    assert (await club.alice.slash("tournament list")).files == {"list.json": roster}
    await club.bob.slash("tournament join", army_list=("list.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\r"))
    assert [each.name for each in (await stored_event(club)).field.entrants] == ["Alice"]


async def test_a_third_spelling_of_a_side_is_pointed_out_at_the_start(club):
    await create(club, opposite_sides=True)
    await enter_all(club, "Name,Side\nA,Axis\nB,Allies\nC,Allied\nD,axis\nE,")
    asked = await club.manager.slash("tournament start")
    assert "axis 2, Allies 1, Allied 1, no side 1" in asked.text
    assert "has started" in (await club.manager.click(asked, "Start anyway")).text


async def test_a_member_takes_the_place_that_was_entered_for_them(club):
    await create(club)
    await enter_all(club, "Name,Side\nBob,Axis")
    await club.bob.click(await club.bob.slash("tournament join"), "The same as Bob")
    assert [(each.side, each.user) for each in (await stored_event(club)).field.entrants] == [
        ("Axis", str(club.bob.id))
    ]


async def test_a_latecomer_hands_in_a_first_list(club):
    await running_event(club, "AB")
    await club.manager.slash("tournament add", user=club.bob)
    await club.bob.slash("tournament join", army_list=("a.txt", b"Three Tigers"))
    assert "Three Tigers" in (await club.bob.slash("tournament list")).text
