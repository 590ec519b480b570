"""/campaign: linked games with results and losses that last, and turns on a map."""

from cogs.campaign import tasks
from cogs.campaign.buttons import Buttons
from cogs.campaign.commands import Commands

__all__ = ["COG", "tasks"]


class CampaignCog(Commands, Buttons):
    pass


COG = CampaignCog
