import re

import pytest

from bot.host.demo import read_command
from bot.present.help.guides import GUIDES
from bot.present.language import CommandMentions, language
from bot.text import Code, Text, join


async def test_every_example_works_as_printed_and_by_its_button(club):
    shown = await club.alice.slash("help")
    examples = re.findall(r"^`(/.*)`$", shown.text, re.MULTILINE)
    assert len(examples) >= 4
    for example, label in zip(examples, shown.labels[1:-1], strict=True):
        name, options = read_command(club.bot.tree, example)
        typed = await club.alice.slash(name, club.new_channel("typed"), **options)
        fresh = await club.alice.slash("help", club.new_channel("pressed"))
        for said in (typed, await club.alice.click(fresh, label)):
            # A refusal is private, and so is a rule entry until it is shared.
            assert not said.private or "Share" in said.labels, name


async def test_a_new_server_gets_one_welcome(club):
    channel = await club.join_server()
    await club.restart()
    (welcome,) = club.posts(channel)
    assert welcome.text == (await club.alice.slash("help")).text


async def test_no_welcome_where_the_bot_may_not_post(club):
    assert club.posts(await club.join_server(may_post=False)) == []
    assert await club.bot.referee.store.next_task() is None


async def test_help_and_the_welcome_begin_with_the_panel(club):
    (welcome,) = club.posts(await club.join_server())
    shown = await club.alice.slash("help")
    for said in (welcome, shown, await club.alice.select(shown, ["fow"])):
        assert said.labels[0] == "Play"
        assert "`/play`" in said.text.splitlines()[1]
    assert "No game in this channel" in (await club.alice.click(shown, "Play")).text


@pytest.mark.parametrize("name", GUIDES)
async def test_a_guide_runs_by_its_buttons(club, name):
    page = await club.manager.select(await club.manager.slash("help"), [name])
    answering = {"Publish": club.manager, "Confirm": club.bob, "Approve": club.bob}
    others_part = {"campaign join": "/campaign join faction:Axis", "tournament join": "/tournament join"}
    others_part |= {"game start": "/game join"} if name == "campaign" else {}
    for step in GUIDES[name].steps:
        line = re.search(r"^`(/.*)`$", page.text, re.MULTILINE)[1]
        assert page.private
        assert read_command(club.bot.tree, line) == (step.run.command, step.run.options)
        said = await club.manager.click(page, "Do it")
        assert club.witness.refusal is None, line
        *results, page = (
            [await club.manager.click(page, "Next step")] if said.modal else [said, *said.followups]
        )
        for result in results:
            for label in answering.keys() & result.labels:
                await answering[label].click(result, label)
                assert club.witness.refusal is None, line
        if step.run.command in others_part:
            await club.bob.paste(others_part[step.run.command])
    assert "That was the last step." in page.text


async def test_a_refused_step_stays_and_can_be_passed_over(club):
    await club.alice.slash("game start", ruleset="fow")
    page = await club.alice.select(await club.alice.slash("help"), ["fow"])
    refused = await club.alice.click(page, "Do it")
    assert "already has a game" in refused.text
    assert refused.followups == []
    await club.restart()
    second = await club.alice.click(page, "Next step")
    assert "Step 2 of 4" in second.text
    assert "Step 1 of 4" in (await club.alice.click(second, "Back")).text


async def test_a_guide_is_in_the_readers_language(club):
    spaniard = club.alice.using(locale="es-ES")
    guide = await spaniard.select(await spaniard.slash("help"), ["tournament"])
    assert guide.text.startswith("Organizar un torneo")


async def test_a_bare_command_is_a_mention_even_after_a_restart_with_no_sync(club):
    game = club.env.backend.find_command("game", None)["id"]
    await club.alice.slash("game start", ruleset="fow")
    await club.restart()
    refused = await club.alice.slash("game start", ruleset="fow")
    assert f"</game status:{game}> · </game end:{game}>" in refused.message.content
    assert len([request for request in club.witness.requests if request.method == "PUT"]) == 1


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (Code("/game status"), "</game status:7>"),
        (Text("See `/game status`."), "See </game status:7>."),
        (Code("/game status all:True"), "`/game status all:True`"),
        (Code("/play"), "`/play`"),
        (Code("/game status", block=True), "```\n/game status\n```"),
        (join("", [Code("a"), "/game status", Code("b")]), "`a`/game status`b`"),
        (join(" ", ["`/game status`", Code("/game status")]), "\\`/game status\\` </game status:7>"),
    ],
)
def test_only_a_known_command_with_no_options_is_mentioned(words, expected):
    assert language("en", False, CommandMentions({"game status": 7})).markdown(words) == expected
