"""The points that the sources leave doubtful, which a server may switch."""

from bot.rules.ruleset import Setting
from bot.text import t

MOVING_ROF = Setting(
    "moving-rof",
    t("Flames of War: ROF when moving or pinned"),
    {"one": t("drops to 1"), "half": t("is halved")},
    default="one",
)
TANK_TERROR = Setting(
    "tank-terror", t("Flames of War: tank terror"), {"on": t("on"), "off": t("off")}, default="on"
)
WINNER_PINNED = Setting(
    "assault-winner",
    t("Flames of War: the winner of an assault"),
    {"free": t("is not pinned"), "pinned": t("is pinned if it took a hit")},
    default="free",
)
ALLOCATION_ORDER = Setting(
    "hit-allocation",
    t("Flames of War: allocating assault hits"),
    {"status": t("status before priority"), "priority": t("priority before status")},
    default="status",
)

HOUSE_RULES = (MOVING_ROF, TANK_TERROR, WINNER_PINNED, ALLOCATION_ORDER)
