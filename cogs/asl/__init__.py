"""/asl: Advanced Squad Leader."""

from bot.present.help.welcome import Example
from bot.text import t
from cogs.asl.close_combat import CloseCombatCommands
from cogs.asl.fire import FireCommands
from cogs.asl.group import ASL
from cogs.asl.night import NightCommands
from cogs.asl.rally import RallyCommands
from cogs.asl.smoke import SmokeCommands
from cogs.asl.starshell import StarshellCommands
from cogs.asl.units import UnitCommands
from cogs.glue.base import UmpireCog


class Asl(
    NightCommands,
    UnitCommands,
    FireCommands,
    RallyCommands,
    SmokeCommands,
    StarshellCommands,
    CloseCombatCommands,
    UmpireCog,
):
    examples = (
        Example(
            "asl", t("Seeing at night in ASL"), "asl visible", {"viewer": "K5", "target": "K7", "nvr": 2}
        ),
    )
    group = ASL


COG = Asl
