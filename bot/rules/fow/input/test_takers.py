"""Who takes a test, where that is not a whole platoon: `A1-A3`, or `3 confident protected ammo`."""

import re

from bot.errors import Invalid
from bot.rules.fow.forces import MAX_TEAMS, Platoon, Team, TeamType, Trait
from bot.rules.fow.input.grammar.platoon import with_heading
from bot.rules.fow.input.team_ids import TEAM_RUN, ids_in
from bot.rules.fow.input.words.fields import platoon_fields
from bot.rules.fow.input.words.meanings import CONNECTIVES, Word
from bot.rules.fow.input.words.tokens import tokens
from bot.text import t

_HELPS = (Trait.OVERLOADED, Trait.WIDE_TRACKS, Trait.PROTECTED_AMMO)
_SCORE = re.compile(r"(?:(\d{1,3})(?:\s*[x×]\s*|\s+))?([2-6])\s*\+", re.IGNORECASE)


def teams_named(typed: str) -> list[str]:
    """Empty unless it is nothing but teams."""
    if any(word.meaning not in CONNECTIVES for word in tokens(TEAM_RUN.sub("", typed))):
        return []
    return [team for run in TEAM_RUN.finditer(typed) for team in ids_in(run)]


def scores_named(typed: str) -> list[int]:
    """The score of each test, for a card's own number: `4+`, or `3 x 4+`. Empty for any other words."""
    found = _SCORE.fullmatch(typed.strip())
    return [int(found[2])] * _tests([int(found[1] or 1)]) if found else []


def _tests(counts: list[int]) -> int:
    if len(counts) > 1 or not 1 <= counts[0] <= MAX_TEAMS:
        raise Invalid(t("Take 1 to {most} tests at once.", most=MAX_TEAMS), ["who:3 confident veteran"])
    return counts[0]


def stand_in(typed: str) -> Platoon | None:
    """So many vehicles with these ratings and traits. None if the words say more than that."""
    words = [word for word in tokens(typed) if word.meaning not in (*CONNECTIVES, Word.TEAM)]
    if not all(word.is_count or word.meaning in _HELPS or platoon_fields(word) for word in words):
        return None
    count = _tests([word.numbers[0] for word in words if word.is_count] or [1])
    team = Team(
        type=TeamType.TANK, traits=tuple(word.meaning for word in words if isinstance(word.meaning, Trait))
    )
    return with_heading(list(filter(platoon_fields, words)), [team] * count)
