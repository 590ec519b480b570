"""Fourth edition's morale: Good Spirits, and the Last Stand of units and formations."""

from collections import Counter
from collections.abc import Collection, Iterable

from bot.frozen import frozen
from bot.rules.core import Side
from bot.rules.fow.battle import Battle
from bot.rules.fow.combat import Test
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait
from bot.rules.fow.special_rules import Special

ENOUGH_IN_COMMAND = {
    TeamType.INFANTRY: 3,
    TeamType.GUN: 2,
    TeamType.TANK: 2,
    TeamType.TRANSPORT: 2,
    TeamType.AIRCRAFT: 1,
}
"""FOW4-120 and FOW4-121. Transports count only in a unit that has nothing else."""
LEAST_UNITS = 2  # FOW4-124
LARGE_UNIT = 8  # FOW4-16


def fighters(unit: Platoon) -> list[Team]:
    """Dead or alive. Transports listed with other teams are an attachment, and no part of its strength."""
    return [team for team in unit.teams if team.type is not TeamType.TRANSPORT] or list(unit.teams)


def survivors(unit: Platoon) -> list[Team]:
    return [team for team in fighters(unit) if not team.destroyed]


def command_distance(unit: Platoon) -> int:
    """Inches from its leader (FOW4-16)."""
    return 8 if len(survivors(unit)) >= LARGE_UNIT else 6


def in_good_spirits(unit: Platoon, out_of_command: Collection[str] = ()) -> bool:
    """FOW4-119 to FOW4-121."""
    if all(team.is_working for team in fighters(unit)):
        return True
    counted = Counter(
        team.type for team in fighters(unit) if team.is_working and team.id not in out_of_command
    )
    is_led = not unit.leader.destroyed or TeamType.AIRCRAFT in counted
    return is_led and any(count >= ENOUGH_IN_COMMAND[sort] for sort, count in counted.items())


def to_remount(battle: Battle, unit: Platoon) -> list[str]:
    """Its bailed tanks that have yet to try this turn, which they do before its Last Stand (FOW4-15)."""
    return [team.id for team in unit.standing if team.bailed and not battle.has(team.id, Test.REMOUNT)]


def is_exempt(unit: Platoon) -> bool:
    """FOW4-123."""
    return Special.HEADQUARTERS in unit.special or all(
        Trait.INDEPENDENT in team.traits for team in fighters(unit)
    )


def owes_last_stand(unit: Platoon, out_of_command: Collection[str] = ()) -> bool:
    """FOW4-122."""
    return bool(survivors(unit)) and not is_exempt(unit) and not in_good_spirits(unit, out_of_command)


def may_owe_last_stand(unit: Platoon) -> bool:
    """Whether it would with every team out of command. Only the players can see which are."""
    return owes_last_stand(unit, [team.id for team in unit.teams if team.type is not TeamType.AIRCRAFT])


@frozen
class Formation:
    name: str
    units: tuple[Platoon, ...]

    @property
    def counted(self) -> list[Platoon]:
        """Its HQ and its reserves count, and its transports do not (FOW4-125)."""
        return [unit for unit in self.units if fighters(unit)[0].type is not TeamType.TRANSPORT]

    @property
    def left(self) -> list[Platoon]:
        return [unit for unit in self.counted if survivors(unit)]

    @property
    def is_broken(self) -> bool:
        """FOW4-124. One that never had two units in the game was not deployed whole, so cannot be judged."""
        return len(self.left) < LEAST_UNITS <= len(self.counted) and any(map(survivors, self.units))


def formations(units: Iterable[Platoon]) -> list[Formation]:
    """Of one side. Units that name no formation are taken to share one; support units have none."""
    members: dict[str, list[Platoon]] = {}
    for unit in units:
        if unit.rules.has_last_stand and Special.SUPPORT not in unit.special:
            members.setdefault(unit.formation.casefold(), []).append(unit)
    return [Formation(each[0].formation, tuple(each)) for each in members.values()]


def broken_formations(battle: Battle, side: Side | None) -> list[Formation]:
    return [
        each for each in formations(unit for unit in battle.platoons if unit.side == side) if each.is_broken
    ]
