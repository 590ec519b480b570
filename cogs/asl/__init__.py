"""/asl: Advanced Squad Leader."""

from cogs.asl.fire import Firing
from cogs.asl.group import ASL
from cogs.asl.starshell import Starshells
from cogs.glue.base import UmpireCog


class Asl(
    Firing,
    Starshells,
    UmpireCog,
):
    group = ASL


COG = Asl
