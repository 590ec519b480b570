"""Reporting a match's result, and the ways in which it comes to stand."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.errors import Ambiguous, Illegal
from bot.play.documents import Documents
from bot.play.people import Person, Scope, Snowflake
from bot.play.score import Score
from bot.play.sitting import Sitting
from bot.play.tournament.event import Event, EventCommand, organises, require_organiser
from bot.rules.core import Step
from bot.rules.records import Record, Value
from bot.rules.tournament.field import Entrant, Match, Result
from bot.rules.tournament.results import Outcome, bears_out, contradicts, require_correctable, result_for
from bot.text import t


class Report(Record):
    """A result that does not stand yet. The event keeps at most one for each match."""

    kind = "tournament.reported-result"

    result: Result
    by: Person | None
    """None when it comes from a game played with the bot."""
    revision: Snowflake
    """The interaction that made it."""
    due: datetime | None
    """None once the match is disputed: from then on, silence is not consent."""


class Unanswered(Record):
    kind = "errand.unanswered-report"

    event: Scope
    match: int
    revision: Snowflake
    server: Snowflake
    channel: Snowflake


class Meeting(Value):
    """A match with all that is needed to tell of it."""

    event: Scope
    name: str
    organiser: Person
    match: Match
    players: tuple[Entrant, Entrant]


class Reported(Step):
    kind = "tournament.result-reported"

    meeting: Meeting
    report: Report


class Disputed(Step):
    kind = "tournament.result-disputed"

    meeting: Meeting
    result: Result
    by: Person


class Settled(Step):
    kind = "tournament.result-settled"

    meeting: Meeting
    """As it was before."""
    result: Result
    by: Person | None
    """None when the time ran out."""
    ruled: bool = False
    reason: str = ""
    pairings_stand: bool = False
    ends_round: bool = False


class NotReported(Step):
    kind = "tournament.result-not-reported"

    meeting: Meeting


def _meeting(event: Event, match: Match) -> Meeting:
    assert match.second is not None
    players = (event.field.entrant(match.first), event.field.entrant(match.second))
    return Meeting(event=event.key, name=event.name, organiser=event.organiser, match=match, players=players)


def _timer(event: Event, match: Match) -> str:
    return f"report:{event.key}:{match.id}"


def _has_closed(event: Event, now: datetime) -> bool:
    return event.closes is not None and now > event.closes


def _matches_of(event: Event, player: Entrant, opponent: str | None) -> list[Match]:
    matches = [each for each in event.field.matches if each.has(player.id) and each.second is not None]
    if opponent is None:
        return matches
    other = event.entrant_named(opponent)
    return [each for each in matches if {each.first, each.second} == {player.id, other.id}]


def _only(event: Event, player: Entrant, matches: Sequence[Match]) -> Match:
    others = [each for match in matches for each in _meeting(event, match).players if each != player]
    if len({each.id for each in others}) > 1:
        cause = t("{name} has several matches. Name the opponent.", name=player.name)
        raise Ambiguous(cause, [f"opponent:{each.name}" for each in others[:5]])
    return matches[0]


async def _offer(
    sitting: Sitting, event: Event, match: Match, result: Result, by: Person | None
) -> list[Step]:
    """Replace the match's report. To contradict somebody else's is to dispute it."""
    caller, meeting = sitting.caller, _meeting(event, match)
    earlier = await sitting.find(Report, event.key, str(match.id))
    steps: list[Step] = []
    if earlier and earlier.due and by and not _made(earlier, by) and contradicts(result, earlier.result):
        steps.append(Disputed(meeting=meeting, result=earlier.result, by=by))
    disputed = bool(steps) or (earlier is not None and earlier.due is None)
    due = None if disputed else caller.at + timedelta(seconds=event.confirm_seconds)
    report = Report(result=result, by=by, revision=caller.interaction, due=due)
    await _keep(sitting, event, match, report)
    return [*steps, Reported(meeting=meeting, report=report)]


def _made(report: Report, person: Person) -> bool:
    return report.by is not None and report.by.id == person.id


async def awaiting(documents: Documents, event: Event, entrant: int | None = None) -> dict[int, Report]:
    """By match, the reports that do not stand yet."""
    open_ids = [
        match.id for match in event.field.matches if match.is_open and (entrant is None or match.has(entrant))
    ]
    found = {each: await documents.find(Report, event.key, str(each)) for each in open_ids}
    return {each: report for each, report in found.items() if report}


async def _keep(sitting: Sitting, event: Event, match: Match, report: Report) -> None:
    await sitting.save(report, event.key, str(match.id))
    if report.due is None:
        sitting.changes.cancelled_errands.append(_timer(event, match))
        return
    errand = Unanswered(
        event=event.key, match=match.id, revision=report.revision, server=event.server, channel=event.channel
    )
    sitting.schedule(_timer(event, match), report.due, errand)


async def _settle(
    sitting: Sitting, event: Event, match: Match, result: Result, by: Person | None
) -> tuple[Event, list[Settled]]:
    await sitting.drop(Report, event.key, str(match.id))
    sitting.changes.cancelled_errands.append(_timer(event, match))
    field = event.field.with_match(match.but(result=result))
    step = Settled(
        meeting=_meeting(event, match),
        result=result,
        by=by,
        pairings_stand=field.round > match.round and field.format.system != "league",
        ends_round=match.is_open
        and not any(each.is_open for each in field.matches if each.round == match.round),
    )
    return event.but(field=field), [step]


class ReportResult(EventCommand):
    kind = "tournament.report"

    outcome: Outcome
    score: tuple[int, int] | None = None
    opponent: str | None = None

    async def change(self, sitting: Sitting, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("running")
        me = sitting.caller.person
        player = event.field.entrant_of(me.id)
        if player is None:
            raise Illegal(t("You are not playing in {event}.", event=event.name))
        if _has_closed(event, sitting.caller.at):
            raise Illegal(
                t("{event} has closed. Only an organiser can enter a result now.", event=event.name)
            )
        matches = [each for each in _matches_of(event, player, self.opponent) if each.is_open]
        if not matches:
            raise Illegal(
                t("You have no such match open. Only an organiser can change a result that stands.")
            )
        match = _only(event, player, matches)
        result = result_for(match, player.id, self.outcome, self.score)
        earlier = await sitting.find(Report, event.key, str(match.id))
        if earlier and not _made(earlier, me) and bears_out(result, earlier.result):
            return await _settle(sitting, event, match, earlier.result, me)
        return event, await _offer(sitting, event, match, result, me)


class _OnReport(EventCommand):
    match: int
    revision: Snowflake

    async def current(self, sitting: Sitting, event: Event) -> tuple[Match, Report]:
        event.require_stage("running")
        match = next((each for each in event.field.matches if each.id == self.match and each.is_open), None)
        report = await sitting.find(Report, event.key, str(self.match))
        if match is None or report is None:
            raise Illegal(t("That match is settled. Only an organiser can change its result."))
        if report.revision != self.revision:
            raise Illegal(t("That report has been replaced. Use the buttons under the newer one."))
        return match, report


class AnswerReport(_OnReport):
    kind = "tournament.answer-report"

    confirm: bool

    async def change(self, sitting: Sitting, event: Event) -> tuple[Event, Sequence[Step]]:
        match, report = await self.current(sitting, event)
        me = sitting.caller.person
        if _made(report, me):
            cause = t("Your opponent must answer your report. To change it, report again.")
            raise Illegal(cause, ["/tournament report"])
        player = event.field.entrant_of(me.id)
        if not (player and match.has(player.id)) and not await organises(sitting, event):
            raise Illegal(t("Only this match's players or an organiser can answer that report."))
        if self.confirm:
            return await _settle(sitting, event, match, report.result, me)
        if report.due is None:
            raise Illegal(t("That match is already disputed, and waits for an organiser."))
        await _keep(sitting, event, match, report.but(due=None))
        return event, [Disputed(meeting=_meeting(event, match), result=report.result, by=me)]


class LetStand(_OnReport):
    kind = "tournament.let-stand"

    async def change(self, sitting: Sitting, event: Event) -> tuple[Event, Sequence[Step]]:
        match, report = await self.current(sitting, event)
        if report.due is None:
            raise Illegal(t("That match is already disputed, and waits for an organiser."))
        return await _settle(sitting, event, match, report.result, None)


class RuleResult(EventCommand):
    kind = "tournament.rule"

    player: str
    outcome: Outcome
    score: tuple[int, int] | None = None
    round: int | None = None
    opponent: str | None = None
    reason: str = ""

    async def change(self, sitting: Sitting, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(sitting, event)
        event.require_stage("running", "finished")
        player = event.entrant_named(self.player)
        match = self._match(event, player)
        result = result_for(match, player.id, self.outcome, self.score)
        if result == match.result:
            raise Illegal(t("That is already the result."))
        require_correctable(event.field, match, result)
        event, steps = await _settle(sitting, event, match, result, sitting.caller.person)
        return event, [step.but(ruled=True, reason=self.reason) for step in steps]

    def _match(self, event: Event, player: Entrant) -> Match:
        """Left unsaid, it is in the current round, so that no older result is changed by accident."""
        wanted = self.round
        if wanted is None and self.opponent is None and event.field.format.system != "league":
            wanted = event.field.round
        matches = [each for each in _matches_of(event, player, self.opponent) if wanted in (None, each.round)]
        if not matches:
            cause = t("{name} has no such match. Name its round or the opponent.", name=player.name)
            raise Illegal(cause, ["round:1"])
        match = _only(event, player, matches)
        if len(matches) > 1:
            cause = t("Those two have met more than once. Name the round.")
            raise Ambiguous(cause, [f"round:{each.round}" for each in matches])
        return match


async def report_to_tournament(sitting: Sitting, conceded_by: Person | None) -> Sequence[Step]:
    """Report the game that is ending for its players' open match. This never stops it from ending."""
    game = (await sitting.table()).require_game()
    for key in game.linked:
        event = await sitting.find(Event, key)
        if event is None or event.stage != "running":
            continue
        entrants = ((event.field.entrant_of(seat.player.id), seat.side) for seat in game.seats)
        sides = {entrant.id: side for entrant, side in entrants if entrant}
        for match in event.field.matches:
            if match.is_open and {sides.get(match.first), sides.get(match.second or 0)} == {0, 1}:
                loser = game.side_of(conceded_by.id) if conceded_by else None
                return await _offer_game(sitting, event, match, sides[match.first], loser)
    return ()


async def _offer_game(
    sitting: Sitting, event: Event, match: Match, first_side: int, conceding_side: int | None
) -> Sequence[Step]:
    points = (await sitting.load(Score, sitting.caller.channel)).points
    own, other = points[first_side], points[1 - first_side]
    undecided = conceding_side is None and own == other and (match.knockout or not own)
    if undecided or _has_closed(event, sitting.caller.at):
        return [NotReported(meeting=_meeting(event, match))]
    if conceding_side is None:
        outcome: Outcome = "drawn" if own == other else "won" if own > other else "lost"
        result = result_for(match, match.first, outcome, (own, other))
    else:
        # Only the concession counts, since the other side has not agreed to the score.
        result = result_for(
            match, match.first, "forfeit" if conceding_side == first_side else "won by forfeit", None
        )
    return await _offer(sitting, event, match, result, None)
