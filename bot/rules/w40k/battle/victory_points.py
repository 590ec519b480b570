"""Victory points by source and battle round, within their limits (W40-E51, W40-E52)."""

from collections.abc import Collection, Iterator
from typing import Annotated

from pydantic import Field

from bot.dice.sources import Dice
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.w40k.battle.army_actions import acting_side
from bot.rules.w40k.battle.state import Award, Battle, Source, require_known

MOST_A_ROUND, MOST_A_GAME, MOST_A_FIXED_CARD, FOR_PAINTING = 15, 45, 20, 10
PRIMARY: tuple[Source, ...] = ("primary",)
SECONDARY: tuple[Source, ...] = ("secondary", "first fixed", "second fixed")


def awards_of(battle: Battle, side: Side, sources: Collection[Source]) -> list[Award]:
    return [each for each in battle.awards if each.side == side and each.source in sources]


def _room(battle: Battle, award: Award) -> Iterator[int]:
    """What each limit on the award still allows."""
    own = sum(each.points for each in awards_of(battle, award.side, [award.source]))
    if award.source == "painting":
        yield FOR_PAINTING - own
        return
    alike = awards_of(battle, award.side, PRIMARY if award.source in PRIMARY else SECONDARY)
    yield MOST_A_GAME - sum(each.points for each in alike)
    if award.round is not None:
        yield MOST_A_ROUND - sum(each.points for each in alike if each.round == award.round)
    if award.source in ("first fixed", "second fixed"):
        yield MOST_A_FIXED_CARD - own


def counted(battle: Battle, award: Award, context: Context) -> int:
    """No more can be taken back than that source gave in that round."""
    if award.points < 0:
        same = awards_of(battle, award.side, [award.source])
        return max(award.points, -sum(each.points for each in same if each.round == award.round))
    return award.points if context.overruled else max(0, min(award.points, *_room(battle, award)))


class Awarded(Step):
    kind = "w40k.awarded"

    edition: int
    award: Award
    claimed: int


class ScorePoints(Action[Battle]):
    kind = "w40k.score"
    ruleset = "w40k"

    side: Side
    source: Source
    round: Annotated[int, Field(ge=1)] | None
    points: Annotated[int, Field(ge=-MOST_A_GAME, le=MOST_A_GAME)]

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        side = acting_side(context, enemy=self.side != context.side)
        edition = state.edition(side, context)
        require_known(edition.has_victory_points)
        when = None if self.source == "painting" else self.round
        award = Award(side=side, source=self.source, round=when, points=self.points)
        award = award.but(points=counted(state, award, context))
        step = Awarded(edition=edition.number, award=award, claimed=self.points, rules=("W40-E51",))
        if not award.points:
            return Outcome(state, (step,))
        return Outcome(state.but(awards=(*state.awards, award)), (step,), scored=(side, award.points))
