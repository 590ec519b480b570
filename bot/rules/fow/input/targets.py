"""What is said of those who are shot at or struck: which teams, and which hit goes on which."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

from bot.errors import Invalid
from bot.lexicon.common import ALL, AND
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable
from bot.questions import Answers
from bot.rules.fow.forces import Team
from bot.rules.fow.input.volley.clauses import FILLERS, Clause, read_clauses, sorts_of
from bot.rules.fow.input.volley.tokens import tidied, tokens
from bot.text import Code, t

_ONTO = Phrasebook("fow-orders.onto")
_FACTS = Phrasebook("fow-orders.target_facts")
_SPECIAL = Phrasebook("fow-orders.special", "fow-orders.target_facts")
_WHOLE_VOLLEY = ("at_the_double", "turret_differs", "fire_smoke")
_SMOKE = Phrasebook("fow-orders.smoke")
COVER = ("concealed", "gone_to_ground", "bulletproof")


def read_cover(note: str) -> tuple[str, ...]:
    """The options that words such as `concealed, gone to ground` set. None, if they say anything else too."""
    text = comparable(note)
    facts = tuple(found.meaning for found in _FACTS.scan(text))
    rest = re.sub(rf"\b(?:{_FACTS.pattern()}|{AND.pattern()})\b", "", text)
    return facts if set(facts) <= set(COVER) and not any(map(str.isalnum, rest)) else ()


def read_facts(typed: str) -> list[tuple[str, str]]:
    """As in `no save, B1 B2 concealed`. Each fact with a team named in its part, or else with no id."""
    facts: list[tuple[str, str]] = []
    teams: list[str] = []
    for part in filter(str.strip, re.split("[,;]", tidied(typed))):
        found = list(_SPECIAL.scan(part))
        edges = [0, *(at for each in found for at in (each.start, each.end)), len(part)]
        gaps = [_ids(part[start:end], part) for start, end in zip(edges[::2], edges[1::2], strict=True)]
        if not found:
            teams += gaps[0]  # `B1, B2 concealed`
            continue
        # Teams stand before their facts, or else after them, but not both ways in one part.
        gaps[0] += teams
        leads = bool(gaps[0])
        if leads and gaps[-1]:
            raise _unread_fact(part)
        teams = []
        for each, named in (
            zip(found, gaps, strict=False) if leads else zip(found[::-1], gaps[::-1], strict=False)
        ):
            teams = named or teams
            if teams and each.meaning in _WHOLE_VOLLEY:
                raise _unread_fact(part)
            facts += ((team, each.meaning) for team in teams or [""])
        teams = []
    if teams:
        raise _unread_fact(" ".join(teams))
    return facts


def _ids(text: str, part: str) -> list[str]:
    words = [word for word in tokens(text.strip(), (), (), {}) if word.kind not in FILLERS]
    if any(word.kind != "ids" for word in words):
        raise _unread_fact(part)
    return [team for word in words for team in word.value.split()]


def _unread_fact(part: str) -> Invalid:
    tools = ("re-roll misses", "no save", "re-roll saves", "through smoke")
    examples = ("fire smoke", "through smoke") if part in _SMOKE else tools
    cause = t("I cannot read {part} as a fact about this fire.", part=Code(part.strip()[:60]))
    return Invalid(cause, [f"special:{each}" for each in examples])


def says_smoke(fire: str) -> bool:
    return fire in _SMOKE or _SPECIAL.meaning(fire) == "fire_smoke"


def says_all(typed: str) -> bool:
    return typed in ALL


def read_ids_or_counts(typed: str) -> list[str] | list[int]:
    """Either teams' ids, such as `B1-B3 C2`, or counts."""
    words = [word for word in tokens(tidied(typed), (), (), {}) if word.kind not in (*FILLERS, "comma")]
    kinds = {word.kind for word in words}
    if kinds == {"ids"}:
        return list(dict.fromkeys(team for word in words for team in word.value.split()))
    if kinds == {"number"}:
        return [int(word.value) for word in words]
    raise _unread(typed)


def read_sorts(typed: str, teams: Sequence[Team], answers: Answers) -> list[Clause]:
    """Teams by what they are: `2 rifles and an HMG`, `all but the tanks`."""
    sorts = sorts_of([team.but(weapons=()) for team in teams])
    try:
        clauses = read_clauses(typed, (team.model for team in teams), sorts=sorts, answers=answers)
    except Invalid:
        raise _unread(typed) from None
    for clause in clauses:
        is_about_fire = clause.weapons or clause.with_aa or clause.figures or clause.moved is not None
        is_empty = not (clause.says_who or clause.names or clauses[-1].is_exception)
        if is_about_fire or is_empty or not sorts.issuperset(clause.names):
            raise _unread(typed)
    return clauses


def _unread(typed: str) -> Invalid:
    return Invalid(t("{typed} is not a number or a list of teams.", typed=Code(typed[:60])), ["1", "all"])


def read_allocation(typed: str, hits: Collection[str]) -> dict[str, str] | None:
    """Either `A1 on B2, A2 on B1`, or just the teams, one for each hit in order. None if it is neither."""
    words = [word.upper() for word in re.findall(r"[^\s,;:>=→-]+", typed) if word not in _ONTO]
    named = {hit.upper(): hit for hit in hits}
    if Counter(words[::2]) == Counter(list(named)) and len(words) == 2 * len(hits):
        return {named[hit]: team for hit, team in zip(words[::2], words[1::2], strict=True)}
    return dict(zip(hits, words, strict=True)) if len(words) == len(hits) else None
