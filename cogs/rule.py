"""/rule, and the buttons that open and share rule entries."""

import discord
from discord import app_commands

from bot.errors import Invalid
from bot.play.saved.rulings import ID_PREFIX, Rulings, rulings_here
from bot.present.help.welcome import Example
from bot.present.lookup.entries import Article, label
from bot.present.lookup.index import built_in_index
from bot.present.lookup.question import MAX_QUERY
from bot.present.lookup.replies import article_reply, contents_reply, findings_reply, shared_reply
from bot.present.lookup.search import search
from bot.rules.ruleset import rulesets
from bot.rules.topics import topics_by_id
from bot.text import Words, t
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.options import GAMES
from cogs.glue.sending.conversation import send


def _article(name: str, rulings: Rulings) -> Article:
    if name.startswith(ID_PREFIX):
        return rulings.require(name)
    if name not in topics_by_id():
        raise Invalid(t("That button is from another version of Umpire."), ["/rule"])
    return topics_by_id()[name]


class RuleCog(UmpireCog):
    examples = (Example("rule", t("Look up a rule"), "rule", {"query": "does damage spill over"}),)

    async def cog_load(self) -> None:
        built_in_index()  # Once a process, and before anybody is waiting on it.

    async def _here(self, interaction: discord.Interaction) -> tuple[str | None, Rulings]:
        """The channel's game, and the server's rulings."""
        documents = self.documents(interaction)
        game = (await documents.table()).game
        return game.ruleset if game else None, await rulings_here(documents)

    @suggests
    async def _entries(self, interaction: discord.Interaction, typed: str) -> list[tuple[Words, str]]:
        home, rulings = await self._here(interaction)
        game = interaction.namespace.game if interaction.namespace.game in rulesets() else None
        findings = search(typed, game=game, home=home, rulings=rulings.rulings, unfinished=True)
        offered: list[tuple[Words, str]] = [(label(each, None), each.id) for each in findings.articles]
        if not (typed.strip() or game or home):
            offered[:0] = [(each.title, each.name) for each in rulesets().values()]
        return offered

    @app_commands.command(description="Look up a rule")
    @app_commands.describe(query="A term or a question, in any language", game="Only this game's rules")
    @app_commands.choices(game=GAMES)
    @app_commands.autocomplete(query=_entries)
    async def rule(
        self,
        interaction: discord.Interaction,
        query: app_commands.Range[str, 1, MAX_QUERY],
        game: str | None = None,
    ) -> None:
        home, rulings = await self._here(interaction)
        findings = search(query, game=game, home=home, rulings=rulings.rulings)
        await send(interaction, findings_reply(query, findings, rulings))

    @on_click("rule-game")
    async def browse(self, interaction: discord.Interaction, click: Click) -> None:
        rulings = await rulings_here(self.documents(interaction))
        games, *start = click.arguments
        findings = search(games, rulings=rulings.rulings)
        await send(interaction, contents_reply(findings.articles, *map(int, start)))

    async def _open(self, interaction: discord.Interaction, name: str) -> None:
        rulings = await rulings_here(self.documents(interaction))
        await send(interaction, article_reply(_article(name, rulings), rulings))

    @on_click("rule")
    async def open_entry(self, interaction: discord.Interaction, click: Click) -> None:
        await self._open(interaction, click.arguments[0])

    @on_click("rule-among")
    async def open_picked(self, interaction: discord.Interaction, click: Click) -> None:
        await self._open(interaction, click.values[0])

    @on_click("rule-share")
    async def share(self, interaction: discord.Interaction, click: Click) -> None:
        rulings = await rulings_here(self.documents(interaction))
        article = _article(click.arguments[0], rulings)
        await send(interaction, shared_reply(article, rulings, interaction.user.display_name))


COG = RuleCog
