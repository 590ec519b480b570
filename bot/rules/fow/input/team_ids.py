"""Teams as players name them: `A2`, `A1-A3`, `A1 to 3`."""

import re
from collections.abc import Iterable

from bot.lexicon import common
from bot.rules.fow.forces import MAX_TEAMS, Team

# A word of one letter needs a space after it, or `A1 A3` would be a run.
THROUGH = rf"(?:[-–]|{common.THROUGH.pattern()}(?:(?<=[^\W\d]{{2}})|(?=\s)))"
"""What stands between the first and the last of a run."""
TEAM_RUN = re.compile(rf"\b([A-Z]{{1,2}})(\d{{1,3}})(?:\s*{THROUGH}\s*(?:\1)?(\d{{1,3}}))?\b", re.IGNORECASE)
"""One team or several in a row. Its groups are the letter, the first number and any last."""


def ids_in(run: re.Match[str]) -> list[str]:
    """Of a match of `TEAM_RUN`. One that is longer than any platoon is cut just beyond that."""
    first, last = sorted((int(run[2]), int(run[3] or run[2])))
    return [f"{run[1].upper()}{number}" for number in range(first, min(last, first + MAX_TEAMS) + 1)]


def passed_over(typed: str, teams: Iterable[Team]) -> set[str]:
    """The dead within a run such as `B1-B9`, which means those that are left, if any are."""
    dead = {team.id for team in teams if team.destroyed}
    runs = (set(ids_in(run)) for run in TEAM_RUN.finditer(typed))
    return {team for run in runs if run - dead for team in run & dead}
