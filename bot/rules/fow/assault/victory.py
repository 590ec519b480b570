"""Whether a side has won an assault."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Team, TeamType
from bot.rules.fow.geometry.contact import counts_as


class Victory(Enum):
    NOBODY_NEAR = auto()
    ONLY_DISABLED = auto()
    ONLY_TANKS = auto()
    TANK_TERROR = auto()
    BROKE_OFF = auto()


RULES = {
    Victory.NOBODY_NEAR: "FOW-A72",
    Victory.ONLY_DISABLED: "FOW-A73",
    Victory.ONLY_TANKS: "FOW-A74",
    Victory.TANK_TERROR: "FOW-TANK-TERROR",
    Victory.BROKE_OFF: "FOW-BREAK-OFF",
}
CARD_RULES = dict.fromkeys(Victory, "FOW4-111") | {Victory.BROKE_OFF: "FOW4-112"}


def victory(combat: Combat, strikers: Sequence[Team], enemies: Sequence[Team]) -> Victory | None:
    """How the strikers have won, given each side's teams within 4" of the other (FOW-A72 to A74)."""
    if not any(team.on_table for team in enemies):
        return Victory.NOBODY_NEAR
    if not any(is_fighting(combat, team) for team in enemies):
        return Victory.ONLY_DISABLED
    fighters = (team for team in (*strikers, *enemies) if is_fighting(combat, team))
    only_tanks = all(counts_as(combat, team) is TeamType.TANK for team in fighters)
    return Victory.ONLY_TANKS if only_tanks and any(team.on_table for team in strikers) else None


def is_fighting(combat: Combat, team: Team) -> bool:
    """Whether a team can hold its ground: not a passenger, a transport or a disabled vehicle."""
    disabled = team.is_vehicle and not team.is_working
    return team.on_table and not disabled and counts_as(combat, team) is not TeamType.TRANSPORT
