"""What every cog can do: act, ask, suggest and answer clicks."""

from collections.abc import Awaitable, Callable, Sequence
from functools import wraps
from itertools import islice
from typing import Any, ClassVar, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.dice.sources import read_faces
from bot.frozen import frozen
from bot.lexicon.readers import Reader
from bot.play.engine.documents import Documents
from bot.play.engine.journal import Viewer
from bot.play.engine.referee import Referee, Result
from bot.play.engine.transaction import Command
from bot.play.game.actions import Act
from bot.play.saved.drafts import KeptFile
from bot.present.explanations import answer_reply
from bot.present.help.welcome import Example
from bot.present.results import result_replies
from bot.rules.core import Action, Query
from bot.rules.ruleset import rulesets
from cogs.glue.receiving.errors import report
from cogs.glue.receiving.labels import Suggester, read_labels, read_other_labels, shown
from cogs.glue.sending.conversation import caller, language_of, note_stored, patiently, person, send
from cogs.glue.sending.results import tell

MAX_SUGGESTIONS = 25


@frozen
class Click:
    """A button, select or form. Its id is `route:argument:argument`, so it outlives restarts."""

    arguments: Sequence[str]
    values: tuple[str, ...]
    """What was picked in a select, or typed in a form's fields."""
    submitted: bool
    file: KeptFile | None = None


Handler = TypeVar("Handler", bound=Callable[[Any, discord.Interaction, Click], Awaitable[None]])


def on_click(route: str) -> Callable[[Handler], Handler]:
    def mark(handler: Handler) -> Handler:
        vars(handler)["route"] = route
        return handler

    return mark


def suggests(suggester: Suggester) -> Any:
    """Make an autocomplete callback from a method that gives (label, value) pairs.

    A label is then accepted as its value, provided that it is offered for no text or for the label itself.
    """

    @wraps(suggester)
    async def callback(
        cog: Any, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            await read_other_labels(interaction)
            pairs = await suggester(cog, interaction, typed)
            words = await language_of(interaction, private=True)
        except Exception as error:
            await report(interaction, error)
            return []
        offers = islice(shown(pairs, words), MAX_SUGGESTIONS)
        return [app_commands.Choice(name=offer.label, value=offer.value) for offer in offers]

    # discord.py passes the cog only to what its name shows to be a method, and a suggester may be shared.
    callback.__qualname__ = f"UmpireCog.{suggester.__name__}"
    return callback


class UmpireCog(commands.Cog):
    examples: ClassVar[tuple[Example, ...]] = ()
    """Shown by /help, and after a refusal that has no example of its own."""
    readers: tuple[Reader, ...] = ()
    """What "Use in Umpire" may hand a posted list, map or file to."""

    def __init__(self, bot: commands.Bot, referee: Referee) -> None:
        self.bot = bot
        self.referee = referee

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py calls this just before it hands a command its options."""
        command = interaction.command
        assert isinstance(command, app_commands.Command)
        try:
            await read_labels(interaction, command)
        except Exception as error:
            raise app_commands.CommandInvokeError(command, error) from error
        return True

    def documents(self, interaction: discord.Interaction) -> Documents:
        return self.referee.documents(caller(interaction))

    async def viewer(self, interaction: discord.Interaction) -> Viewer:
        table = await self.documents(interaction).table()
        return Viewer(interaction.user.id, table.side_of(interaction.user.id))

    async def perform(self, interaction: discord.Interaction, command: Command, *, private: bool) -> Result:
        """Run and store `command`, for a cog that words the result itself and then calls `tell`."""
        result = await patiently(interaction, self.referee.act(caller(interaction), command), private=private)
        note_stored(interaction, result)
        return result

    async def command(
        self, interaction: discord.Interaction, command: Command, *, discreet: bool = False
    ) -> Result:
        """`discreet` is for options that are secret: under a public reply, anybody could read them."""
        result = await self.perform(interaction, command, private=discreet or command.is_private())
        await tell(interaction, *result_replies(result))
        return result

    async def act(
        self,
        interaction: discord.Interaction,
        action: Action[Any],
        *,
        private: bool = False,
        discreet: bool = False,
        rolled: str | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        faces = () if rolled is None else read_faces(rolled)
        act = Act(
            action=action, private=private, rolled=faces, opponent=person(opponent) if opponent else None
        )
        await self.command(interaction, act, discreet=discreet)

    async def ask(self, interaction: discord.Interaction, query: Query, *, private: bool = False) -> None:
        step = await patiently(interaction, self.referee.answer(caller(interaction), query), private=private)
        small_print = []
        game = rulesets().get(query.kind.partition(".")[0])
        if game and game.in_force:
            documents = self.documents(interaction)
            state = await documents.load(game.state, documents.caller.channel)
            small_print.append(game.in_force(state, await documents.context(game.name), query))
        await send(interaction, answer_reply(step, *small_print, private=private))
