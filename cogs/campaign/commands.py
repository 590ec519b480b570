"""The slash commands of /campaign. All else is done by buttons."""

import discord
from discord import app_commands

from bot.errors import Refusal
from bot.lexicon.names import Fit, matching
from bot.play.campaign.commands import CreateCampaign, JoinCampaign, LeaveCampaign
from bot.play.campaign.forces import Reinforce, may_see_force
from bot.play.campaign.games import LinkGame
from bot.play.campaign.records import MAX_NAME, Verdict
from bot.play.campaign.results import MAX_SCORE, EnterResult
from bot.play.campaign.storage import campaign_meant, campaign_names, force_of, history_page, name_with_id
from bot.play.erasure.campaigns import DeleteCampaign
from bot.play.saved.settings import is_organiser
from bot.present.campaign.results import history_reply
from bot.present.erasure import campaign_confirmation, deleting_reply
from bot.present.reply import Reply
from cogs.campaign import screens
from cogs.glue.base import Click, UmpireCog, on_click, suggests
from cogs.glue.options import CAMPAIGN_GAMES
from cogs.glue.sending.conversation import person, replace_clicked, send
from cogs.glue.sending.permissions import require_present, warn_of_permissions

Name = app_commands.Range[str, 1, MAX_NAME]
Points = app_commands.Range[int, 0, MAX_SCORE]
_WHICH = "Needed if there are several"


class Commands(UmpireCog):
    group = app_commands.Group(name="campaign", description="Linked games whose losses last")

    async def _name(self, interaction: discord.Interaction, typed: str | None, sure: Fit = Fit.PART) -> str:
        return (await campaign_meant(self.documents(interaction), typed, sure)).name

    @suggests
    async def _campaigns(self, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        names = await campaign_names(self.documents(interaction)) if interaction.guild_id else ()
        return [(name, name) for name in matching(typed, reversed(names))]

    @suggests
    async def _units(self, interaction: discord.Interaction, typed: str) -> list[tuple[str, str]]:
        documents, chosen = self.documents(interaction), interaction.namespace
        try:
            campaign = await campaign_meant(documents, chosen.campaign)
        except Refusal:
            return []
        member = campaign.member(chosen.player.id) if chosen.player else None
        if member is None or not await is_organiser(documents, campaign.creator):
            return []
        if not await may_see_force(documents, campaign, member.player):
            return []
        units = campaign.rules.summary(await force_of(documents, campaign, member.player))
        return [(name, name) for name in matching(typed, dict(units))]

    @group.command(description="Organiser: begin a campaign")
    @app_commands.describe(name="What to call it", ruleset="Which game")
    @app_commands.choices(ruleset=CAMPAIGN_GAMES)
    async def create(self, interaction: discord.Interaction, name: Name, ruleset: str) -> None:
        require_present(interaction)
        warn_of_permissions(interaction, threads=True)
        await self.command(interaction, CreateCampaign(campaign=name, ruleset=ruleset))

    @group.command(description="Join a campaign, or change faction")
    @app_commands.describe(faction="Whom you fight for", campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def join(
        self, interaction: discord.Interaction, faction: Name, campaign: str | None = None
    ) -> None:
        name = await self._name(interaction, campaign)
        await self.command(interaction, JoinCampaign(campaign=name, faction=faction))

    @group.command(description="Leave a campaign")
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def leave(self, interaction: discord.Interaction, campaign: str | None = None) -> None:
        name = await self._name(interaction, campaign, Fit.WHOLE)
        await self.command(interaction, LeaveCampaign(campaign=name))

    @group.command(description="Play this game for a campaign")
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def link(self, interaction: discord.Interaction, campaign: str | None = None) -> None:
        await self.command(interaction, LinkGame(campaign=await self._name(interaction, campaign)))

    @group.command(description="Organiser: enter or correct a result")
    @app_commands.describe(
        player="One of the players",
        outcome="How that player did",
        opponent="The other player",
        score="The player's score",
        opponent_score="The opponent's score",
        corrects="The number of a result to change",
        campaign=_WHICH,
    )
    @app_commands.autocomplete(campaign=_campaigns)
    async def result(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        outcome: Verdict,
        opponent: discord.User | None = None,
        score: Points | None = None,
        opponent_score: Points | None = None,
        corrects: app_commands.Range[int, 1] | None = None,
        campaign: str | None = None,
    ) -> None:
        entering = EnterResult(
            campaign=await self._name(interaction, campaign, Fit.WHOLE),
            player=person(player),
            verdict=outcome,
            opponent=person(opponent) if opponent else None,
            score=score,
            opponent_score=opponent_score,
            corrects=corrects,
        )
        await self.command(interaction, entering)

    @group.command(description="Organiser: restore a player's losses")
    @app_commands.describe(
        player="Whose force", count="How many; by default all", unit="By default any", campaign=_WHICH
    )
    @app_commands.autocomplete(campaign=_campaigns, unit=_units)
    async def reinforce(
        self,
        interaction: discord.Interaction,
        player: discord.User,
        count: app_commands.Range[int, 1, 9999] | None = None,
        unit: str | None = None,
        campaign: str | None = None,
    ) -> None:
        found = await campaign_meant(self.documents(interaction), campaign, Fit.WHOLE)
        order = Reinforce(campaign=found.name, player=person(player), unit=unit, count=count)
        await self.command(interaction, order, discreet=found.rules.by_hand)

    @group.command(description="Standings, the map, and buttons for all else")
    @app_commands.describe(player="Show only this player's force", campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def status(
        self,
        interaction: discord.Interaction,
        player: discord.User | None = None,
        campaign: str | None = None,
    ) -> None:
        documents = self.documents(interaction)
        found = await campaign_meant(documents, campaign)
        only = found.require_member(person(player)) if player else None
        for reply in await screens.status(documents, found, only):
            await send(interaction, reply)

    @group.command(description="A campaign's results, newest first")
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def history(self, interaction: discord.Interaction, campaign: str | None = None) -> None:
        await send(interaction, await self._page(interaction, campaign, 1))

    @on_click("campaign")
    async def turn_history(self, interaction: discord.Interaction, click: Click) -> None:
        address, page = map(int, click.arguments)
        name = await name_with_id(self.documents(interaction), address)
        await replace_clicked(interaction, await self._page(interaction, name, page))

    async def _page(self, interaction: discord.Interaction, name: str | None, page: int) -> Reply:
        documents = self.documents(interaction)
        campaign = await campaign_meant(documents, name)
        return history_reply(await history_page(documents, campaign, page))

    @group.command(description="Organiser: delete a campaign; it asks first")
    @app_commands.describe(campaign=_WHICH)
    @app_commands.autocomplete(campaign=_campaigns)
    async def delete(self, interaction: discord.Interaction, campaign: str | None = None) -> None:
        name = await self._name(interaction, campaign)
        await DeleteCampaign(campaign=name).allowed(self.documents(interaction))
        await send(interaction, campaign_confirmation(name))

    @on_click("campaign-delete")
    async def confirm_deletion(self, interaction: discord.Interaction, click: Click) -> None:
        name = await name_with_id(self.documents(interaction), int(click.arguments[0]))
        await replace_clicked(interaction, deleting_reply())
        await self.command(interaction, DeleteCampaign(campaign=name))
