"""The club fixture's checks can fail: a small bot breaks each limit on purpose."""

import io
import logging
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest
from discord import app_commands, ui
from discord.ext import commands

from tests.support.club import open_club
from tests.support.discord_checks import openapi
from tests.support.discord_checks.limits import MIB, Request, tree_faults


class Puppet(commands.Bot):
    """Answers every interaction with whatever the test has put in `answer`."""

    def __init__(self, database):
        super().__init__(
            commands.when_mentioned,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.referee = SimpleNamespace(close=AsyncMock())
        self.answer = None
        self.suggestions = []

    async def setup_hook(self):
        @self.tree.command(description="Act")
        @app_commands.allowed_installs(guilds=True, users=True)
        async def act(interaction, word: str = "", file: discord.Attachment | None = None):
            await self.answer(interaction)

        @act.autocomplete("word")
        async def suggest(interaction, typed):
            return [app_commands.Choice(name=name, value=name[:9]) for name in self.suggestions]

        await self.tree.sync()

    async def on_interaction(self, interaction):
        if "custom_id" in interaction.data:
            await self.answer(interaction)


@pytest.fixture
async def club(tmp_path):
    async with open_club(Puppet, tmp_path / "unused.db") as club:
        yield club


def say(text="Said", **message):
    return lambda interaction: interaction.response.send_message(text, **message)


def files(count, size):
    return [discord.File(io.BytesIO(bytes(size)), f"{number}.txt") for number in range(count)]


def view(*items):
    shown = ui.View()
    for item in items:
        shown.add_item(item)
    shown.stop()
    return shown


async def echo(interaction):
    await interaction.response.send_message(str(interaction.data))


async def stay_silent(interaction):
    pass


async def log_an_error(interaction):
    logging.getLogger("puppet").error("Dropped the dice")
    await interaction.response.send_message("Said")


async def leak(interaction):
    await interaction.response.defer()
    await interaction.followup.send("Secret", ephemeral=True)


async def defer_as_a_click(interaction):
    route = discord.http.Route("POST", f"/interactions/{interaction.id}/{interaction.token}/callback")
    await interaction.client.http.request(route, json={"type": 6})


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (stay_silent, "never acknowledged"),
        (lambda interaction: interaction.response.defer(), "never finished"),
        (log_an_error, "Dropped the dice"),
        (leak, "shown to everybody"),
        (defer_as_a_click, "needs a clicked message"),
        (say(allowed_mentions=discord.AllowedMentions(users=True)), "beyond listed users"),
        (lambda interaction: say(files=files(11, 1))(interaction), "11 files"),
        (lambda interaction: say(files=files(1, 10 * MIB + 1))(interaction), "over 10 MiB"),
        (lambda interaction: say(files=files(3, 9 * MIB))(interaction), "over 25 MiB"),
        (lambda interaction: say(view=view(ui.Button(emoji="⚅")))(interaction), "not an emoji"),
    ],
)
async def test_a_faulty_answer_fails_the_action(club, answer, fault):
    club.bot.answer = answer
    with pytest.raises(AssertionError, match=fault):
        await club.alice.slash("act")


async def test_blocking_the_loop_fails_the_action(club):
    club.bot.answer = say()
    club.witness.seconds_to_answer = -1
    with pytest.raises(AssertionError, match="blocked for too long"):
        await club.alice.slash("act")


async def test_a_fault_after_the_last_action_fails_the_teardown(tmp_path):
    with pytest.raises(AssertionError, match="Too late"):
        async with open_club(Puppet, tmp_path / "unused.db"):
            logging.getLogger("puppet").error("Too late")


async def test_an_error_can_be_expected_and_must_then_come(club):
    club.bot.answer = log_an_error
    with club.expect_error() as records:
        await club.alice.slash("act")
    assert [record.message for record in records] == ["Dropped the dice"]
    with pytest.raises(AssertionError, match="no error was logged"), club.expect_error():
        pass


async def test_autocomplete_is_held_to_its_limits(club):
    club.bot.suggestions = ["Boyz"]
    assert await club.alice.suggest("act", "word", "b") == ["Boyz"]
    for club.bot.suggestions, fault in [(["Boyz"] * 26, "26 choices"), (["B" * 101], "choice's name")]:
        with pytest.raises(AssertionError, match=fault):
            await club.alice.suggest("act", "word", "b")


async def test_the_synced_tree_is_checked(club):
    club.bot.tree.get_command("act").description = "x" * 61
    await club.bot.tree.sync()
    with pytest.raises(AssertionError, match="description of 61"):
        await club.settle()


def option(name="dice", **fields):
    return {"type": 3, "name": name, "description": "Dice", **fields}


CHOICES = [{"name": "n" * 100, "value": "v" * 100}] * 25


@pytest.mark.parametrize(
    ("options", "fault"),
    [
        ([option(f"o{number}") for number in range(26)], "26 options"),
        ([option(choices=[*CHOICES, CHOICES[0]])], "26 choices"),
        ([option("a", choices=CHOICES), option("b", choices=CHOICES)], "over 8000"),
        ([option(choices=CHOICES, autocomplete=True)], "both choices and autocomplete"),
        ([option("a"), option("b", required=True)], "required option follows"),
        ([option(name_localizations={"de": "Würfel"})], "not a valid name"),
        ([option(name_localizations={"es": "dados"})], "not a locale"),
        ([option(description_localizations={"pl": "x" * 61})], "description of 61"),
        ([option("a", name_localizations={"pl": "b"}), option("b")], "two options are called 'b'"),
        ([option(type=2, options=[option(type=2)])], "nested too deeply"),
    ],
)
def test_a_faulty_tree_is_named(options, fault):
    [found] = tree_faults([{"name": "roll", "description": "Roll", "options": options}])
    assert fault in found


@pytest.mark.skipif(
    not openapi.SPEC.is_file(),
    reason="request bodies are not checked against Discord's schema: set DISCORD_OPENAPI to its openapi.json",
)
def test_bodies_are_checked_against_the_schema():
    assert not list(openapi.schema_faults(Request("POST", "/channels/1/messages", {"content": "Said"})))
    [fault] = openapi.schema_faults(Request("POST", "/channels/1/messages", {"content": 7}))
    assert "$.content" in fault


async def test_a_reply_is_read_as_it_ended(club):
    async def answer(interaction):
        await interaction.response.defer()
        await interaction.edit_original_response(
            content=f"{club.bob.mention} {club.carol.mention}",
            allowed_mentions=discord.AllowedMentions(users=[discord.Object(club.bob.id)]),
            attachments=files(1, 2),
            view=view(ui.Button(label="Again", emoji="🎲")),
        )
        await interaction.followup.send("Aside", ephemeral=True)

    club.bot.answer = answer
    said = await club.alice.slash("act", channel=(thread := club.new_thread("side")))
    assert (said.pings, said.files, said.labels) == ([], {"0.txt": b"\0\0"}, ["Again"]), (
        "an edit pings nobody"
    )
    assert [(aside.text, aside.private) for aside in said.followups] == [("Aside", True)]
    assert [post.text for post in club.posts(thread)] == [said.text]
    assert club.posts() == []


async def test_the_players_client_reaches_the_bot(club):
    async def answer(interaction):
        where = "server" if interaction.guild_id else "DM"
        await say(f"{interaction.locale} {interaction.is_guild_integration()} {where}")(interaction)

    club.bot.answer = answer
    travelling = club.alice.using(locale="pl", user_installed=True)
    assert (await travelling.slash("act")).text == "pl False server"
    assert (await club.alice.slash("act", file=("a.txt", b"a"))).text == "en-US True server"
    assert (await club.alice.slash("act", channel=club.alice.dm)).text.endswith("DM")


@pytest.mark.parametrize("in_dm", [False, True])
async def test_controls_work_by_label_across_a_restart(club, in_dm):
    menu = ui.Select(placeholder="Unit", options=[discord.SelectOption(label="Boyz", value="unit-1")])
    club.bot.answer = say(view=view(ui.Button(label="Edit"), menu))
    said = await club.alice.slash("act", channel=club.alice.dm if in_dm else None)
    await club.restart()

    form = ui.Modal(title="Edit")
    form.add_item(ui.Label(text="Dice", component=ui.TextInput()))
    form.add_item(ui.Label(text="Note", component=ui.TextInput(default="kept")))
    form.stop()
    club.bot.answer = lambda interaction: interaction.response.send_modal(form)
    opened = await club.alice.click(said, "Edit")

    club.bot.answer = echo
    submitted = await club.alice.submit(opened, {"Dice": "2d6"})
    assert "'2d6'" in submitted.text
    assert "'kept'" in submitted.text
    assert "unit-1" in (await club.alice.select(said, ["Boyz"], "Unit")).text

    club.bot.answer = lambda interaction: interaction.response.edit_message(content="Done", view=None)
    assert (await club.alice.click(said, "Edit")).labels == []
    club.bot.answer = say("Too late", ephemeral=True)
    assert (await club.alice.click(said, "Edit", stale=True)).private


@pytest.mark.parametrize("may_post", [False, True])
async def test_another_server_may_be_closed_to_the_bot(club, may_post):
    channel = club.bot.get_channel((await club.join_server(may_post=may_post)).id)
    assert channel.permissions_for(channel.guild.me).send_messages == may_post
