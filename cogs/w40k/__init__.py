"""/w40k: Warhammer 40,000."""

from bot.present.help.welcome import Example
from bot.text import t
from cogs.glue.base import UmpireCog
from cogs.w40k.abilities import Abilities
from cogs.w40k.armies import Armies
from cogs.w40k.attack import Attacks
from cogs.w40k.checks import Checks
from cogs.w40k.group import W40K
from cogs.w40k.lists import Lists
from cogs.w40k.mortal import Mortals
from cogs.w40k.odds import Odds
from cogs.w40k.quick import QuickAttacks
from cogs.w40k.shoot_or_fight import ShootingAndFighting

_BOLTERS: dict[str, str | int] = {
    "attacks": "2",
    "skill": "3+",
    "strength": 4,
    "toughness": 4,
    "models": 5,
    "damage": "2",
    "save": "4+",
}


class W40k(
    Abilities,
    Armies,
    Attacks,
    Checks,
    Odds,
    Lists,
    Mortals,
    QuickAttacks,
    ShootingAndFighting,
    UmpireCog,
):
    group = W40K
    examples = (Example("w40k", t("A 40k attack"), "w40k attack", _BOLTERS),)


COG = W40k
