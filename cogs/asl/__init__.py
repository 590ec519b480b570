"""/asl: Advanced Squad Leader."""

from cogs.asl.group import ASL
from cogs.glue.base import UmpireCog


class Asl(
    UmpireCog,
):
    group = ASL


COG = Asl
