"""The result that a game played with the bot gives its match."""

from collections.abc import Sequence

from bot.play.engine.caller import Person
from bot.play.engine.transaction import Transaction
from bot.play.game.score import current_score
from bot.play.tournament.event import Event
from bot.play.tournament.reports import Meeting, is_too_late, meeting_of, submit_report
from bot.play.tournament.scoring import result_of_game
from bot.rules.core import Step
from bot.rules.pairing.field import Match
from bot.rules.pairing.results import result_for


class NotReported(Step):
    kind = "tournament.result-not-reported"

    meeting: Meeting


async def report_to_tournament(transaction: Transaction, conceded_by: Person | None) -> Sequence[Step]:
    """Report the game that is ending for its players' open match. This never stops it from ending."""
    game = await transaction.require_game()
    for key in game.linked:
        event = await transaction.find(Event, key)
        if event is None or event.stage != "running":
            continue
        entrants = ((event.field.entrant_of(seat.player.id), seat.side) for seat in game.seats)
        sides = {entrant.id: side for entrant, side in entrants if entrant}
        for match in event.field.matches:
            if match.is_open and {sides.get(match.first), sides.get(match.second or 0)} == {0, 1}:
                loser = game.side_of(conceded_by.id) if conceded_by else None
                return await _report_game(transaction, event, match, sides[match.first], loser)
    return ()


async def _report_game(
    transaction: Transaction, event: Event, match: Match, first_side: int, conceding_side: int | None
) -> Sequence[Step]:
    points = await current_score(transaction)
    own, other = points[first_side], points[1 - first_side]
    undecided = conceding_side is None and own == other and (match.knockout or not own)
    result = None
    if conceding_side is not None:
        # Only the concession counts, since the other side has not agreed to the score.
        result = result_for(
            match, match.first, "forfeit" if conceding_side == first_side else "won by forfeit", None
        )
    elif not undecided:
        result = result_of_game(event.field.format, match, (own, other))
    if result is None or is_too_late(event, transaction.caller.at):
        return [NotReported(meeting=meeting_of(event, match))]
    return await submit_report(transaction, event, match, result, None)
