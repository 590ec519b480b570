"""/train: armoured trains in Flames of War."""

from cogs.glue.base import UmpireCog
from cogs.train.group import TRAIN


class Trains(
    UmpireCog,
):
    group = TRAIN


COG = Trains
