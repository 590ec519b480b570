"""Smoke markers and screens: laying them, and clearing them."""

from collections.abc import Collection, Iterable

from bot.rules.core import Context, Step
from bot.rules.fow.battle import Battle, Smoke
from bot.rules.fow.forces import Platoon


class SmokeLaid(Step):
    kind = "fow.smoke.laid"

    shooter: str
    smoke: Smoke
    """With no teams if every shell missed."""


class SmokeCleared(Step):
    kind = "fow.smoke.cleared"

    smoke: tuple[Smoke, ...]


class SmokeIgnored(Step):
    """Only the players can see whether a shot passes through it."""

    kind = "fow.smoke.ignored"

    smoke: tuple[Smoke, ...]


def smoke_on(battle: Battle, teams: Collection[str]) -> tuple[Smoke, ...]:
    return tuple(smoke for smoke in battle.smoke if any(team in teams for team in smoke.teams))


def lay_smoke(
    battle: Battle, shooter: Platoon, teams: Iterable[str], *, screen: bool = False
) -> tuple[Battle, SmokeLaid]:
    """Only a game's own platoons leave a record."""
    smoke = Smoke(side=shooter.side, teams=tuple(dict.fromkeys(teams)), screen=screen)
    if shooter.deployed and smoke.teams:
        battle = battle.but(smoke=(*battle.smoke, smoke))
    return battle, SmokeLaid(shooter=shooter.label, smoke=smoke, rules=("FOW-S40" if screen else "FOW-S39",))


def clear_smoke(battle: Battle, context: Context) -> tuple[Battle, list[Step]]:
    """The last part of a side's Starting Step (FOW-S44, S45)."""
    own = tuple(smoke for smoke in battle.smoke if smoke.side == context.side)
    left = tuple(smoke for smoke in battle.smoke if smoke not in own)
    return battle.but(smoke=left), [SmokeCleared(smoke=own, rules=("FOW-S44",))] if own else []
