"""/tournament: an event, from sign-up to standings."""

from cogs.glue.base import UmpireCog
from cogs.tournament.group import TOURNAMENT


class Tournaments(
    UmpireCog,
):
    group = TOURNAMENT


COG = Tournaments
