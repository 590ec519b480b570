"""The tests that get a platoon moving again, or stop it: rallying, remounting, bogging and freeing."""

from enum import StrEnum

from bot.rules.fow.fight import Fight, Test
from bot.rules.fow.forces import Skill, Trait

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


def bogging_check(fight: Fight, team_id: str, going: Going, modifier: int = 0) -> bool:
    """Whether the team gets through. A vehicle that does not is bogged; other teams take no check."""
    team = fight.team(team_id)
    score = bogging_score(fight.platoon_of(team_id).skill, going, overloaded=Trait.OVERLOADED in team.traits)
    if score is None or not team.is_vehicle:
        return True
    if fight.test(Test.BOGGING, team_id, score - modifier, rules=("FOW-BOGGING",)):
        return True
    if Trait.WIDE_TRACKS in team.traits and fight.test(
        Test.FREEING, team_id, WIDE_TRACKS_FREE_ON, rules=("FOW-WIDE-TRACKS",)
    ):
        return True
    fight.change(team_id, bogged=True)
    return False
