"""Third edition's chain of command: who leads a platoon, and who may take a fallen leader's place."""

from collections.abc import Collection, Iterable
from typing import Literal

from bot.rules.core import Step
from bot.rules.fow.forces import Platoon, Team, TeamType, Trait
from bot.rules.fow.pauses import Offer
from bot.rules.fow.special_rules import COMMANDERS, Role, Special

WARRIOR_LOST_ON = 4  # FOW-S09
OFFICERS = (*COMMANDERS, Role.SECOND_IN_COMMAND)


class WarriorRolled(Step):
    kind = "fow.warrior-rolled"

    team: str
    face: int


class SuccessorWanted(Offer):
    kind = "fow.successor-wanted"

    fallen: str


class Succeeded(Step):
    kind = "fow.succeeded"

    fallen: str
    successor: str | None
    how: Literal["warrior", "mission tactics", "appointed"]


class CommanderGone(Step):
    kind = "fow.commander-gone"

    platoon: str
    team: str
    """One of its teams, which its owner could mark as another commander."""


def is_warrior(team: Team) -> bool:
    return team.role in OFFICERS or Trait.WARRIOR in team.traits  # FOW-S07


def is_leaderless(platoon: Platoon) -> bool:
    """One with no command team marked has not lost it. A joined commander is a command team."""
    marked = [team for team in platoon.teams if team.role is Role.COMMAND]
    led = any(team.role in (Role.COMMAND, *OFFICERS) and not team.destroyed for team in platoon.teams)
    return bool(marked) and not (led or platoon.commander or platoon.is_destroyed)


def bereft(army: Collection[Platoon]) -> list[Platoon]:
    """Those still said to have a commander joined, when every one that their side marked is dead."""
    marked = [(each.side, team) for each in army for team in each.teams if team.role in COMMANDERS]
    unled = {side for side, _ in marked} - {side for side, team in marked if not team.destroyed}
    joined = (each for each in army if each.commander and each.deployed and not each.is_destroyed)
    return [each for each in joined if each.side in unled and each.rules.has_chain_of_command]


def commander_gone(platoon: Platoon) -> CommanderGone:
    team = _plainest_first(team for team in platoon.teams if not team.destroyed)[0]
    return CommanderGone(platoon=platoon.label, team=team.id, rules=("FOW-S06",))


def may_charge(platoon: Platoon) -> bool:
    return not is_leaderless(platoon) or Special.CARRY_ON_SERGEANT in platoon.special  # FOW-S03, S31


def rank_and_file(teams: Iterable[Team], *types: TeamType) -> tuple[Team, ...]:
    """The living teams of these types that hold no post, the plainest first."""
    plain = (team for team in teams if team.type in types and not (team.destroyed or team.role))
    return _plainest_first(team for team in plain if not is_warrior(team) and not team.car)


def successors(platoon: Platoon) -> tuple[Team, ...]:
    """Those that could become its command team."""
    return rank_and_file(platoon.teams, TeamType.INFANTRY, TeamType.GUN, TeamType.TANK)


def commissar_of(platoon: Platoon) -> Team | None:
    present = (team for team in platoon.teams if not (team.destroyed or team.withdrawn))
    return next((team for team in present if team.role is Role.COMMISSAR), None)


def may_be_offered_reroll(platoon: Platoon) -> bool:
    return Special.CLAIMS_REROLL in platoon.special or commissar_of(platoon) is not None


def examples(platoon: Platoon) -> tuple[Team, ...]:
    """The teams of which its commissar may make an example (FOW-S20)."""
    commissar = commissar_of(platoon)
    on_foot = (team for team in platoon.teams if team.type in (TeamType.INFANTRY, TeamType.GUN))
    return _plainest_first(
        team
        for team in on_foot
        if not (team is commissar or team.destroyed or is_warrior(team) or Trait.INDEPENDENT in team.traits)
    )


def _plainest_first(teams: Iterable[Team]) -> tuple[Team, ...]:
    def worth(team: Team) -> tuple[int, ...]:
        weapon = max(((each.anti_tank, each.rof) for each in team.weapons), default=(0, 0))
        is_gun = team.type is TeamType.GUN
        return bool(team.role), not team.is_working, team.can_flame, is_gun, team.tank_assault, *weapon

    return tuple(sorted(teams, key=worth))
