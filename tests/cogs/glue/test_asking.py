"""Every way into and out of a question, with commands made to ask."""

import json

import discord
import pytest
from discord import app_commands

from bot.client import Umpire
from bot.errors import Illegal, Invalid
from bot.lexicon.durations import DAY
from bot.play.game.redoing import Redo
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.questions import Choice, Selection, Typed, ask, ask_all
from bot.rules.core import Action, Outcome, Query, Revised, Revision, Step
from cogs.glue.base import UmpireCog
from cogs.glue.options import download
from cogs.glue.routing import Router
from cogs.glue.sending.conversation import caller, defer, person, send
from tests.support.club import open_club
from tests.support.erasure import delete_user, traces
from tests.support.process.databases import sql
from tests.support.scenes import COMMANDS

COLOUR = Choice("colour", "Colour", {"red": "Red", "blue": "Blue", "grey": "Grey"})


def whole_number(typed):
    if not typed.isdecimal():
        raise Invalid(f"{typed} is no number.")
    return int(typed)


def numbered(count):
    return {f"v{n}": f"Team {n}" for n in range(1, count + 1)}


class Painted(Step):
    kind = "test.painted"

    text: str
    face: int = 0


@passage.register
def _painted(step: Painted) -> Passage:
    return Passage(f"{step.text} {step.face}")


class PaintOdds(Query):
    kind = "test.paint-odds"

    def answer(self, context):
        return Painted(text=f"Odds of {ask(context.answers, 'Name a colour.', COLOUR)}")


class Paint(Action):
    """It asks for a colour, and for a number of coats too if its target is a wall."""

    kind = "test.paint"
    ruleset = "w40k"
    repeatable = True

    target: str

    def settled(self, context):
        ask(context.answers, "Name a colour.", COLOUR)
        return self

    def resolve(self, state, context, dice):
        colour = ask(context.answers, "Name a colour.", COLOUR)
        if self.target == "hasty":
            ask(context.answers, "Count the coats.", Typed("coats", f"Coats over {dice.d6()}", whole_number))
        if colour == "grey":
            context.forbid(Illegal("Grey is banned."))
        if self.target == "wall" or context.settings.get("edition") == 9:
            colour += str(ask(context.answers, "Count the coats.", Typed("coats", "Coats", whole_number)))
        return Outcome(state, (Painted(text=f"{colour} {self.target}", face=dice.d6()),))

    def odds(self):
        return PaintOdds()


class Repaint(Revision):
    kind = "test.repaint"
    ruleset = "w40k"

    def applies_to(self, steps):
        return any(isinstance(step, Painted) for step in steps)

    def revise(self, result, began_by, before, now, context, dice):
        return Revised((), before, Painted(text="Again"))


class Asker(UmpireCog):
    questions = ()

    @app_commands.command(description="Ask what the test says")
    async def quiz(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment | None = None,
        who: discord.User | None = None,
        number: float | None = None,
        slow: bool = False,
    ) -> None:
        content = await download(interaction, file, 1000, private=False) if file else b""
        if slow:
            await defer(interaction, private=False)
        facts = ask_all(caller(interaction).answers, "Tell me more.", self.questions or [COLOUR])
        given = [file and file.filename, content.hex(), who and person(who).name, number]
        await send(interaction, Reply((" ".join(map(str, [*filter(None, given), *facts.values()])),)))

    @app_commands.command(description="Roll, having asked")
    async def paint(
        self, interaction: discord.Interaction, target: str = "door", rolled: str | None = None
    ) -> None:
        await self.act(interaction, Paint(target=target), rolled=rolled)

    @app_commands.command(description="Roll that again")
    async def repaint(self, interaction: discord.Interaction) -> None:
        await self.command(interaction, Redo(revision=Repaint(), rolled=(2,)))


class Asking(Umpire):
    async def load_cogs(self):
        await super().load_cogs()
        await self.add_cog(Asker(self, self.referee))
        vars(self.router).update(vars(Router(self.cogs.values())))


@pytest.fixture
async def club(tmp_path):
    async with open_club(Asking, tmp_path / "umpire.db") as club:
        yield club


async def quiz(club, *questions):
    club.bot.get_cog("Asker").questions = questions
    return await club.alice.slash("quiz")


def last(said):
    return [said, *said.followups][-1]


def entries(club):
    return [json.loads(deed)["data"] for (deed,) in sql(club.database, "SELECT deed FROM entries")]


async def test_a_file_a_user_and_a_number_come_back_after_a_restart(club):
    question = last(await club.alice.slash("quiz", file=("a.bin", b"\x00\xff"), who=club.bob, number=4.0))
    await club.restart()
    assert (await club.alice.click(question, "Red")).text == "a.bin 00ff Bob 4.0 red"


async def test_a_question_after_a_public_deferral_is_private_and_a_slow_answer_is_public(club):
    question = last(await club.alice.slash("quiz", slow=True))
    assert question.private
    assert club.posts() == []
    await club.alice.click(question, "Blue")
    assert [post.text for post in club.posts()] == ["blue"]


async def test_an_answer_that_was_deferred_in_private_still_gives_a_public_result(club, monkeypatch):
    question = await club.alice.slash("paint", rolled="5")
    monkeypatch.setattr("cogs.glue.sending.conversation.PATIENCE_SECONDS", 0)
    await club.alice.click(question, "Red")
    assert [post.text.splitlines()[0] for post in club.posts()] == ["red door 5"]


async def test_nothing_is_journalled_before_the_last_answer_and_real_dice_are_kept(club):
    second = await club.alice.click(await club.alice.slash("paint", target="wall", rolled="4"), "Red")
    again = await club.alice.answer(second, {"Coats": "lots"})
    assert "lots is no number." in again.text
    form = await club.alice.click(again, "Answer")
    assert form.fields["Coats"]["value"] == "lots"
    assert entries(club) == []
    assert (await club.alice.submit(form, {"Coats": "2"})).text.startswith("red2 wall 4")
    assert len(entries(club)) == 1


async def test_the_club_catches_a_rule_that_rolls_before_it_asks(club):
    question = await club.alice.slash("paint", target="hasty")
    with pytest.raises(AssertionError, match="a die was drawn before a question"):
        await club.alice.click(question, "Red")


async def test_more_questions_than_a_form_holds_are_asked_in_turn(club):
    question = await quiz(club, *(Typed(f"k{n}", f"Q{n}", whole_number) for n in range(7)))
    rest = await club.alice.answer(question, {f"Q{n}": str(n) for n in range(5)})
    assert (await club.alice.answer(rest, {"Q5": "5", "Q6": "6"})).text == "0 1 2 3 4 5 6"


async def test_a_good_answer_stands_while_a_bad_one_beside_it_is_asked_again(club):
    question = await quiz(club, COLOUR, Typed("coats", "Coats", whole_number))
    again = await club.alice.answer(question, {"Colour": "Blue", "Coats": "1,2"})
    form = await club.alice.click(again, "Answer")
    assert {label: field["value"] for label, field in form.fields.items()} == {"Coats": "1,2"}
    assert (await club.alice.submit(form, {"Coats": "2"})).text == "blue 2"


async def test_one_of_eleven_is_picked_from_a_menu(club):
    question = await quiz(club, Choice("team", "Team", numbered(11)))
    assert (await club.alice.select(question, ["Team 11"])).text == "v11"


@pytest.mark.parametrize("count", [1, 10, 11, 25])
async def test_a_selection_opens_ticked_whatever_its_length(club, count):
    question = await quiz(club, Selection("teams", "Teams", numbered(count), 1, 40, (f"v{count}",)))
    assert (await club.alice.answer(question, {})).text == f"('v{count}',)"


async def test_a_selection_is_taken_as_suggested_with_one_tap(club):
    question = await quiz(club, Selection("teams", "Teams", numbered(30), 2, 2, ("v1", "v30")))
    assert (await club.alice.click(question, "Use these")).text == "('v1', 'v30')"


async def test_over_25_options_are_split_and_a_wrong_total_is_explained(club):
    question = await quiz(club, Choice("team", "Team", numbered(26)))
    again = await club.alice.answer(question, {"1–25: Team": "Team 2", "26–26: Team": "Team 26"})
    assert "pick 1 in all" in again.text
    assert (await club.alice.answer(again, {"26–26: Team": "Team 26"})).text == "v26"


async def test_more_options_than_a_form_holds_are_cut_and_said_to_be(club):
    question = await quiz(club, Choice("team", "Team", numbered(200)))
    assert "only the first 125" in question.text
    assert (await club.alice.answer(question, {"101–125: Team": "Team 125"})).text == "v125"


async def test_an_answer_that_is_refused_can_be_changed(club):
    question = await club.alice.slash("paint", rolled="3")
    refused = await club.alice.click(question, "Grey")
    assert refused.text == "Grey is banned."
    form = await club.alice.click(refused, "Change the answer")
    assert [each["label"] for each in form.fields["Colour"]["options"] if each.get("default")] == ["Grey"]
    assert (await club.alice.submit(form, {"Colour": "Red"})).text.startswith("red door 3")
    assert "has been answered" in (await club.alice.click(question, "Blue")).text


async def test_again_and_odds_keep_the_answers_for_anybody(club):
    result = await club.alice.click(await club.alice.slash("paint"), "Blue")
    assert (await club.bob.click(result, "Again")).text.startswith("blue door")
    assert (await club.bob.click(result, "Odds")).text.startswith("Odds of blue")


async def test_a_form_that_asks_keeps_its_text_and_goes_on(club):
    result = await club.alice.click(await club.alice.slash("paint"), "Blue")
    question = await club.alice.submit(await club.alice.click(result, "Edit"), {"target": "gate"})
    assert (await club.alice.click(result, "Edit")).fields["target"]["value"] == "gate"
    refused = await club.alice.click(question, "Grey")
    assert (await club.alice.click(refused, "Correct it")).fields["target"]["value"] == "gate"
    assert (await club.alice.click(question, "Red")).text.startswith("red gate")
    assert (await club.alice.click(result, "Edit")).fields["target"]["value"] == "door"


@pytest.mark.parametrize("way", ["button", "redo"])
async def test_a_stored_command_that_needs_a_further_fact_asks_only_for_that(club, way):
    result = await club.alice.click(await club.alice.slash("paint"), "Blue")
    await club.manager.slash("settings edition", club.new_channel("office"), value="9")
    question = await (club.alice.slash("repaint") if way == "redo" else club.alice.click(result, "Again"))
    assert question.text == "Count the coats."
    assert (await club.alice.answer(question, {"Coats": "3"})).text.startswith("blue3 door")
    assert entries(club)[-1]["command"]["data"]["answers"]["coats"] == ["3"]


async def test_an_overrule_is_not_spent_on_a_question(club):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await club.bob.click(await club.alice.slash("game overrule", ruling="Grey is fine."), "Approve")
    assert "grey door" in (await club.alice.click(await club.alice.slash("paint"), "Grey")).text
    assert "banned" in (await club.alice.click(await club.alice.slash("paint"), "Grey")).text


async def test_a_question_about_a_command_that_has_since_gone_lapses(club):
    question = await club.alice.slash("paint")
    club.bot.tree.remove_command("paint")
    assert "has changed" in (await club.alice.click(question, "Red")).text


async def test_each_draft_is_deleted_a_day_after_it_was_made(club):
    await club.alice.slash("paint", target="first")
    await club.env.advance_time(DAY - 60)
    later = await club.alice.slash("paint", target="second")
    await club.env.advance_time(120)
    await club.settle()
    assert "first" not in await club.bot.referee.store.document(f"user:{club.alice.id}", "drafts")
    assert "red second" in (await club.alice.click(later, "Red")).text


async def test_drafts_are_counted_and_deleted_with_their_players_data(club):
    await club.alice.slash("paint", target="Ruritania")
    assert "kept for a day: 1" in (await club.alice.slash("data show")).text
    assert traces(club.database, "Ruritania")
    await delete_user(club.alice)
    assert traces(club.database, "Ruritania", club.alice.id) == []


async def test_a_draft_that_names_a_user_goes_with_that_users_data(club):
    naming, other = await club.alice.slash("quiz", who=club.bob), await club.alice.slash("quiz")
    assert traces(club.database, "Bob")
    await delete_user(club.bob)
    assert traces(club.database, "Bob", club.bob.id) == []
    assert "lapsed" in (await club.alice.click(naming, "Red")).text
    assert (await club.alice.click(other, "Red")).text == "red"


def test_every_option_reaches_its_command_as_discord_sent_it():
    """A command is run again with its options as they were kept, and nothing converts them."""
    converted = {
        (name, option.name)
        for name, command in COMMANDS.items()
        for option in command._params.values()
        if type(option._annotation).__name__
        not in ("IdentityTransformer", "LiteralTransformer", "RangeTransformer")
    }
    assert converted == set()
