"""/train: armoured trains in Flames of War."""

from cogs.glue.base import UmpireCog
from cogs.train.group import TRAIN
from cogs.train.guns import TrainGuns
from cogs.train.make_up import MakeUp
from cogs.train.running import Running
from cogs.train.status import Statuses


class Trains(
    MakeUp,
    Statuses,
    TrainGuns,
    Running,
    UmpireCog,
):
    group = TRAIN


COG = Trains
