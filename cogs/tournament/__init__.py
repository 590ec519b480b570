"""/tournament: an event, from sign-up to standings."""

from cogs.glue.base import UmpireCog
from cogs.tournament.changes import Changes
from cogs.tournament.desk import Desk
from cogs.tournament.entries import Entries
from cogs.tournament.group import TOURNAMENT
from cogs.tournament.lists import Lists
from cogs.tournament.results import Results
from cogs.tournament.rounds import Rounds
from cogs.tournament.standings import Standings


class Tournaments(Rounds, Entries, Lists, Results, Standings, Changes, Desk, UmpireCog):
    group = TOURNAMENT


COG = Tournaments
