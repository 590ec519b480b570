"""Scoring primary and secondary missions."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.battle import SOURCES, round_title
from bot.present.w40k.panel.units import Here, pick_side
from bot.rules.core import Side
from bot.rules.w40k.battle.victory_points import FOR_PAINTING, MOST_A_ROUND, ScorePoints, awards_of
from bot.text import t

_USUAL_ROUNDS = 5
_MOST_ROUNDS_OFFERED = 20
_END = "end"
_SCORE = t("Score VP")
_TAKEN_BACK = (-1, -2, -3, -4, -5)


def score_moves(here: Here) -> Iterator[Move]:
    context = here.context
    if sides := [side for side in context.sides if here.state.edition(side, context).has_victory_points]:
        place = Place.NOW if here.is_now("command", "fight") else Place.MORE
        yield Move("victory points", _SCORE, partial(_score, here, sides), place, _SCORE)


async def _score(here: Here, sides: Sequence[Side], picks: Picks) -> Work:
    side = pick_side(picks, sides)
    sources = {str(source): source for source in SOURCES}
    source = sources[
        picks.one("source", t("For what?"), {key: SOURCES[each] for key, each in sources.items()})
    ]
    has_scored = sum(each.points for each in awards_of(here.state, side, [source])) > 0
    if source == "painting":
        points = -FOR_PAINTING if has_scored else FOR_PAINTING
        picks.preview(lambda: [f"{points:+}"])
        return ScorePoints(side=side, source=source, round=None, points=points)
    amounts = (*range(1, MOST_A_ROUND + 1), *(_TAKEN_BACK if has_scored else ()))
    points = int(picks.one("points", t("How many points?"), {str(each): f"{each:+}" for each in amounts}))
    return ScorePoints(side=side, source=source, round=_round(here, picks), points=points)


def _round(here: Here, picks: Picks) -> int | None:
    """The current one, if the players step through the phases."""
    now = here.context.turn
    numbers = range(1, (now if here.context.phase else _USUAL_ROUNDS) + 1)[-_MOST_ROUNDS_OFFERED:]
    options = {str(each): round_title(each) for each in numbers} | {_END: round_title(None)}
    if here.context.phase:
        when = picks.choice(f"round {now} {len(here.state.awards)}", t("When?"), options, str(now))
    else:
        when = picks.one("round", t("When?"), options)
    return None if when == _END else int(when)
