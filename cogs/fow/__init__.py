"""/fow: Flames of War."""

from cogs.fow.assault import Assaults
from cogs.fow.group import FOW
from cogs.fow.odds import Odds
from cogs.fow.platoons import Platoons
from cogs.glue.base import UmpireCog


class Fow(
    Assaults,
    Odds,
    Platoons,
    UmpireCog,
):
    group = FOW


COG = Fow
