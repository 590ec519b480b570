"""/fow: Flames of War."""

from cogs.fow.group import FOW
from cogs.glue.base import UmpireCog


class Fow(
    UmpireCog,
):
    group = FOW


COG = Fow
