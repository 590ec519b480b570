"""/train: armoured trains in Flames of War."""

from cogs.glue.base import UmpireCog
from cogs.train.group import TRAIN
from cogs.train.make_up import MakeUp


class Trains(
    MakeUp,
    UmpireCog,
):
    group = TRAIN


COG = Trains
