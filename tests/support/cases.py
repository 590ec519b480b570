"""The lines of tests/cases, run through `umpire resolve`."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from bot.host.resolve import answer
from tests.support.fow.platoon_lines import RIGHT, judged

CASES = Path(__file__).parents[1] / "cases"


def read_cases(pattern="*.jsonl"):
    """For `pytest.mark.parametrize`."""
    lines = (line for path in sorted(CASES.glob(pattern)) for line in path.read_text("utf-8").splitlines())
    return [pytest.param(case, id=case["id"]) for case in map(json.loads, filter(str.strip, lines))]


def check_case(case):
    """Returns the result, for a test that has more to ask of it."""
    if case["procedure"] == "fow.read":
        assert judged(case["input"]["line"], case.get("platoon")) == RIGHT
        return None
    assert case.keys() & {"expect", "error", "one_of", "best", "covers"}, "this kind of case has no check"
    answered = json.loads(json.dumps(answer(json.dumps(case)), allow_nan=False))
    if "error" in case:
        assert "error" in answered, f"not refused: {answered}"
        return None
    if case.get("may_refuse") and "error" in answered:
        return None
    assert "result" in answered, answered["error"]["message"]
    result = answered["result"]
    for name, expected in case.get("expect", {}).items():
        assert _same(result[name], expected), f"{name} is {result[name]!r}, not {expected!r}"
    for name, allowed in case.get("one_of", {}).items():
        assert any(_same(result[name], value) for value in allowed), f"{name} is {result[name]!r}"
    if "covers" in case:
        leading = result["entries"][:3]
        covered = {rule for entry in leading for rule in entry["rules"]}
        assert covered & set(case["covers"]), [entry["title"] for entry in leading]
    if "best" in case:
        players = case["input"]["players"]
        pairs = result["pairs"] + ([] if result["bye"] is None else [[result["bye"], None]])
        seats = [player["id"] for player in players] + [None] * (len(players) % 2)
        assert Counter(seat for pair in pairs for seat in pair) == Counter(seats)
        found = as_best(pairing_cost(players, pairs))
        assert _same(found, case["best"]), found
    return result


def pairing_cost(players, pairs):
    """The rematches, the score that has the bye, and the sum of squared gaps. None in a pair is the bye."""
    score = {player["id"]: Fraction(player["score"]) for player in players}
    met = [{player["id"], other} for player in players for other in player["opponents"]]
    met += [{player["id"], None} for player in players if player.get("had_bye")]
    byes = [score[a] for a, b in pairs if b is None]
    gap = sum((score[a] - score[b]) ** 2 for a, b in pairs if b is not None)
    return sum(set(pair) in met for pair in pairs), byes, gap


def as_best(cost):
    rematches, byes, gap = cost
    return {"rematches": rematches, "bye_score": float(sum(byes)), "gap": float(gap)}


def _same(found, expected):
    if isinstance(expected, dict):
        keys_match = isinstance(found, dict) and found.keys() == expected.keys()
        return keys_match and all(_same(found[key], expected[key]) for key in expected)
    if isinstance(expected, list):
        return isinstance(found, list) and len(found) == len(expected) and all(map(_same, found, expected))
    if type(expected) in (int, float):
        return type(found) in (int, float) and abs(found - expected) <= 1e-9
    return type(found) is type(expected) and found == expected
