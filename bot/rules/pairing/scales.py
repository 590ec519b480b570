"""The scales on which events score a game."""

from typing import Literal, TypeAlias

Scale = Literal["20-0", "6-1", "8-1"]
Score: TypeAlias = tuple[int, int]

TWENTY = 20
NARROWEST_WIN: dict[Scale | None, int] = {"20-0": 11, "6-1": 4, "8-1": 6, None: 1}
_BATTLE_POINTS_A_STEP = 5
_WINS: dict[Scale, tuple[Score, ...]] = {"6-1": ((6, 1), (5, 2), (4, 3)), "8-1": ((8, 1), (7, 2), (6, 3))}


def out_of_twenty(battle_points: Score) -> Score:
    """A difference of up to 5 is 10-10, and each further 5 moves a point."""
    own, other = battle_points
    moved = min(TWENTY // 2, max(0, abs(own - other) - 1) // _BATTLE_POINTS_A_STEP)
    mine = TWENTY // 2 + (moved if own > other else -moved)
    return mine, TWENTY - mine


def flames_of_war_scores(scale: Scale, outcome: str) -> tuple[Score, ...]:
    """The player's own first. With no winner, each scores as a loser."""
    wins = _WINS[scale]
    if outcome == "drawn":
        return tuple((own, other) for _, own in wins[::-1] for _, other in wins[::-1])
    return wins if outcome == "won" else tuple((own, other) for other, own in wins)
