"""/ruling: a server's own entries."""

import pytest

from bot.play.saved import rulings
from bot.play.saved.rulings import MAX_LENGTHS, MAX_LINES


async def add(club, title, text="So it is.", more=(), **options):
    form = await club.manager.slash("ruling add", **options)
    return await club.manager.submit(form, {"Title": title, "The ruling": text, **dict(more)})


async def test_a_ruling_is_found_marked_and_shared_with_its_lines_and_no_markup(club):
    text = "Roll it **again**.\n# Always, @everyone"
    saved = await add(
        club, "Cocked dice", text, {"Search words": "kość na kancie", "Example": "A leaning 6."}
    )
    assert (saved.private, club.posts()) == (True, [])
    await club.restart()
    suggested = await club.bob.suggest("rule", "query", "cocke")
    for query in ("cockd dice", "kosc na kancie", suggested[0], "Server: Cocked dice"):
        said = await club.bob.slash("rule", query=query)
        assert said.text.splitlines() == [
            "**Cocked dice** (this server's ruling)",
            r"Roll it \*\*again\*\*.",
            "\\# Always, @\u200beveryone",
            "**Example:** A leaning 6.",
        ]
    shared = await club.bob.click(said, "Share")
    assert (shared.private, shared.text.startswith(said.text)) == (False, True)


async def test_a_ruling_stays_in_its_server_and_out_of_the_channels_game(club):
    await club.alice.slash("game start", ruleset="w40k")
    log = (await club.alice.slash("game log")).text
    await add(club, "Chess clocks")
    assert (await club.alice.slash("game log")).text == log
    assert "server-1" in await club.alice.suggest("rule", "query", "")
    elsewhere = await club.join_server()
    visitor = type(club.alice)(club, elsewhere.guild.add_member(club.env.create_user("Dora")))
    for player, channel in ((visitor, elsewhere), (club.alice, club.alice.dm)):
        assert "server-1" not in await player.suggest("rule", "query", "chess clocks", channel)
        for query in ("chess clocks", "server-1"):
            assert "So it is" not in (await player.slash("rule", channel, query=query)).text


async def test_a_ruling_is_offered_under_the_entry_that_it_is_about(club):
    await add(club, "Overwatch at our event", "It hits on 5+.", game="w40k")
    entry = await club.bob.slash("rule", query="w40k-overwatch")
    assert entry.text.endswith("This server has a ruling on this.")
    ruling = await club.bob.click(entry, "Server: Overwatch at our event")
    assert "Warhammer 40,000\nIt hits on 5+." in ruling.text
    assert "Overwatch" in ruling.labels
    assert "server" not in (await club.bob.slash("rule", query="w40k-melta")).text
    assert "server-1" not in await club.bob.suggest("rule", "query", "overwatch", game="fow")


async def test_editing_keeps_the_rest_and_removing_hands_the_text_back(club):
    saved = await add(club, "Ruins", "Ground floors block.", {"Search words": "windows"}, game="w40k")
    (name,) = await club.manager.suggest("ruling edit", "ruling", "rui")
    form = await club.manager.slash("ruling edit", ruling=name)
    await club.manager.submit(form, {"Title": "All ruins"})
    listed = await club.bob.slash("ruling list")
    assert "Warhammer 40,000\nGround floors" in (await club.bob.click(listed, "Server: All ruins")).text

    removed = await club.manager.slash("ruling remove", ruling="all RUINS")
    assert "Ground floors block." in removed.text
    assert "windows" in removed.text
    await add(club, "Another")
    assert "has been removed" in (await club.manager.click(saved, "Share")).text
    assert "no ruling called" in (await club.manager.slash("ruling remove", ruling="Ruins")).text


async def test_a_ruling_is_picked_by_part_of_its_title_and_removed_only_when_sure(club):
    await add(club, "Jäger at our event")
    await add(club, "Ruins at our event")
    form = await club.manager.slash("ruling edit", ruling="jager")
    assert form.fields["Title"]["value"] == "Jäger at our event"
    which = await club.manager.slash("ruling edit", ruling="event")
    assert (
        (await club.manager.click(which, "Ruins at our event")).fields["Title"]["value"].startswith("Ruins")
    )
    question = await club.manager.slash("ruling remove", ruling="ruins")
    assert "2 rulings" in (await club.bob.slash("ruling list")).text
    assert "Ruling removed" in (await club.manager.click(question, "Ruins at our event")).text
    assert (await club.bob.slash("ruling list")).labels == ["Server: Jäger at our event"]


async def test_a_ruling_answers_in_its_own_game_and_not_for_what_its_text_mentions(club):
    await add(club, "Ruins at our event", "Gliders cannot land in them.", game="w40k")
    assert "cannot land" in (await club.bob.slash("rule", query="ruins")).text
    assert "No entry covers" in (await club.bob.slash("rule", query="gliders")).text
    await club.bob.slash("game start", ruleset="fow")
    assert "No entry covers" in (await club.bob.slash("rule", query="ruins at our event")).text


async def test_only_a_servers_managers_change_rulings(club):
    await add(club, "Ruins")
    for command, options in (("add", {}), ("edit", {"ruling": "Ruins"}), ("remove", {"ruling": "Ruins"})):
        assert "Only members who can manage" in (await club.bob.slash(f"ruling {command}", **options)).text
    assert "Only a server" in (await club.manager.slash("ruling add", club.manager.dm)).text
    assert "**This server has 1 ruling**" in (await club.bob.slash("ruling list")).text


@pytest.mark.parametrize(
    ("title", "text", "cause"),
    [
        ("RUINS", "My long text", "already has a ruling"),
        ("Tall", "My long text" + "\nx" * MAX_LINES, f"{MAX_LINES} lines"),
        (" ", "My long text", "needs a title"),
    ],
)
async def test_a_refused_ruling_is_handed_back(club, title, text, cause):
    await add(club, "Ruins")
    refused = await add(club, title, text)
    assert cause in refused.text
    assert "My long text" in refused.text
    assert "1 ruling*" in (await club.bob.slash("ruling list")).text


async def test_the_limits_hold_and_the_longest_ruling_is_one_message(club, monkeypatch):
    monkeypatch.setattr(rulings, "MAX_RULINGS", 1)
    early = await club.manager.slash("ruling add")
    longest = {label: "*" * field["max_length"] for label, field in early.fields.items()}
    assert sorted(map(len, longest.values())) == sorted(MAX_LENGTHS.values())
    saved = await club.manager.submit(await club.manager.slash("ruling add", game="asl"), longest)
    assert (saved.files, (await club.manager.click(saved, "Share")).files) == ({}, {})
    assert "1 rulings at most" in (await club.manager.slash("ruling add")).text
    assert "at most" in (await club.manager.submit(early, {"Title": "Late", "The ruling": "No."})).text
