"""A match's result, from what one of its players says of it."""

from typing import Literal

from bot.errors import Illegal, Invalid
from bot.rules.pairing.field import Field, Match, Result
from bot.rules.pairing.scales import Score, out_of_twenty
from bot.text import t

Outcome = Literal["won", "lost", "drawn", "forfeit", "won by forfeit", "double forfeit"]


def result_for(match: Match, entrant: int, outcome: Outcome, score: tuple[int, int] | None) -> Result:
    """`outcome` is the entrant's, and so is the first number of `score`."""
    own, other = score or (0, 0)
    if (outcome.startswith("won") and own < other) or (outcome in ("lost", "forfeit") and own > other):
        cause = t("That gives the winner the lower score. The player's own score comes first.")
        raise Invalid(cause, [f"result:{outcome} score:{other}-{own}"])
    is_first = entrant == match.first
    scores = (own, other) if is_first else (other, own)
    if outcome == "double forfeit":
        return Result(winner="neither", scores=scores, forfeit=True, awarded=score is not None)
    if outcome == "drawn":
        if match.knockout:
            raise Illegal(t("A knockout match cannot be drawn."), ["result:won", "result:lost"])
        return Result(winner="draw", scores=scores)
    won = outcome in ("won", "won by forfeit")
    forfeit = "forfeit" in outcome
    return Result(
        winner="first" if won == is_first else "second",
        scores=scores,
        forfeit=forfeit,
        awarded=forfeit and score is not None,
    )


def converted(match: Match, result: Result) -> Result:
    """From battle points to 20-0. A 10-10 is a draw, except in a knockout."""
    scores = out_of_twenty(result.scores)
    winner = "draw" if scores[0] == scores[1] and not match.knockout else result.winner
    return Result(winner=winner, scores=scores, battle_points=result.scores)


def bears_out(later: Result, earlier: Result) -> bool:
    """A report with no score accepts the score that was given."""
    if later.scores == (0, 0):
        return later.winner in (earlier.winner, _ahead(earlier.battle_points))
    same_figures = later.battle_points in (earlier.battle_points, None)
    return (later.winner, later.scores) == (earlier.winner, earlier.scores) and same_figures


def _ahead(battle_points: Score | None) -> str | None:
    """Whoever leads a 10-10 may well say that they won."""
    first, second = battle_points or (0, 0)
    return "first" if first > second else "second" if second > first else None


def contradicts(later: Result, earlier: Result) -> bool:
    return not (bears_out(later, earlier) or bears_out(earlier, later))


def require_correctable(field: Field, match: Match, result: Result) -> None:
    if match.knockout and field.round > match.round and match.result and match.result.winner != result.winner:
        raise Illegal(t("The next knockout round is published, so only this match's score can change."))
