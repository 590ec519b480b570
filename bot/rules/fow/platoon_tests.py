"""Tests that get a platoon going or stop it: rally, remount, bogging and freeing."""

from enum import StrEnum

from bot.rules.fow.combat import Combat, Test
from bot.rules.fow.forces import Platoon, Skill, TeamType, Trait

WIDE_TRACKS_FREE_ON = 4


class Going(StrEnum):
    SLOW = "slow"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very difficult"


def bogging_score(skill: Skill, going: Going, *, overloaded: bool = False) -> int | None:
    """None where no check is taken. An Overloaded vehicle bogs on a 2 as well as a 1."""
    if going is Going.SLOW:
        return None
    if going is Going.VERY_DIFFICULT:
        return skill.test
    return 3 if overloaded else 2


def bogging_check(combat: Combat, team_id: str, going: Going, modifier: int = 0) -> bool:
    """Whether the team gets through. A vehicle that does not is bogged; other teams take no check."""
    team = combat.team(team_id)
    score = bogging_score(combat.platoon_of(team_id).skill, going, overloaded=Trait.OVERLOADED in team.traits)
    if score is None or not team.is_vehicle:
        return True
    if combat.test(Test.BOGGING, team_id, score - modifier):
        return True
    if Trait.WIDE_TRACKS in team.traits and combat.test(
        Test.FREEING, team_id, WIDE_TRACKS_FREE_ON, rules=("FOW-WIDE-TRACKS",)
    ):
        return True
    combat.change(team_id, bogged=True)
    return False


def rally(combat: Combat, letter: str, modifier: int = 0) -> None:
    if combat.motivation_test(combat.platoons[letter], Test.RALLY, modifier=modifier):
        combat.change_platoon(letter, pinned=False)


def remount(combat: Combat, team_id: str, modifier: int = 0) -> None:
    """A commander or Protected Ammo gives a re-roll, and both together give no more."""
    platoon = combat.platoon_of(team_id)
    if platoon.rules.protected_ammo_rerolls and Trait.PROTECTED_AMMO in combat.team(team_id).traits:
        passed = combat.test(Test.REMOUNT, team_id, platoon.motivation.test - modifier, reroll=True)
    else:
        passed = combat.motivation_test(platoon, Test.REMOUNT, team_id, modifier=modifier)
    if passed:
        combat.change(team_id, bailed=False)


def free(combat: Combat, team_id: str, modifier: int = 0) -> None:
    if combat.test(Test.FREEING, team_id, combat.platoon_of(team_id).skill.test - modifier):
        combat.change(team_id, bogged=False)


def has_sole_survivor(platoon: Platoon) -> bool:
    """Whether losses have left it one infantry team. Transports and spent flame teams are not counted."""
    if platoon.rules.has_last_stand:
        return False
    counted = [team for team in platoon.teams if not (team.type is TeamType.TRANSPORT or team.is_removed)]
    return len(counted) > 1 and [team.type for team in counted if not team.destroyed] == [TeamType.INFANTRY]
