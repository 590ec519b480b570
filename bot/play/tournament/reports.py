"""A reported result, from when it is offered until it stands."""

from datetime import datetime, timedelta

from bot.errors import Illegal
from bot.play.engine.caller import Person, Scope, Snowflake
from bot.play.engine.documents import Documents
from bot.play.engine.transaction import Transaction
from bot.play.tournament.event import Event
from bot.play.tournament.tables import EventTask
from bot.rules.core import Step
from bot.rules.pairing.field import Entrant, Match, Result
from bot.rules.pairing.results import contradicts
from bot.rules.pairing.rounds import is_complete
from bot.rules.records import Record, Value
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
    """When it will stand if nobody answers. None once disputed, since an organiser must then rule."""

    def is_made_by(self, person: Person) -> bool:
        return self.by is not None and self.by.id == person.id

    def require_undisputed(self) -> None:
        if self.due is None:
            raise Illegal(t("That match is already disputed, and waits for an organiser."))


class ReportDue(EventTask):
    kind = "errand.unanswered-report"

    match: int
    revision: Snowflake


class Meeting(Value):
    """A match with the names of its event and players, so that a step can be worded without the event."""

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
    is_last: bool = False
    """Whether the event can now be finished."""


def meeting_of(event: Event, match: Match) -> Meeting:
    assert match.second is not None
    field = event.field.told_apart()
    players = (field.entrant(match.first), field.entrant(match.second))
    return Meeting(event=event.key, name=event.name, organiser=event.organiser, match=match, players=players)


def _timer(event: Event, match: Match) -> str:
    return f"report:{event.key}:{match.id}"


def is_too_late(event: Event, now: datetime) -> bool:
    """A report at the very moment of closing is in time."""
    return event.closes is not None and now > event.closes


async def submit_report(
    transaction: Transaction, event: Event, match: Match, result: Result, by: Person | None
) -> list[Step]:
    """Make this the match's report. If it contradicts another player's, the match is disputed."""
    caller, meeting = transaction.caller, meeting_of(event, match)
    earlier = await transaction.find(Report, event.key, str(match.id))
    steps: list[Step] = []
    if earlier and earlier.due and by and not earlier.is_made_by(by) and contradicts(result, earlier.result):
        steps.append(Disputed(meeting=meeting, result=earlier.result, by=by))
    disputed = bool(steps) or (earlier is not None and earlier.due is None)
    due = None if disputed else caller.at + timedelta(seconds=event.confirm_seconds)
    report = Report(result=result, by=by, revision=caller.interaction, due=due)
    await save_report(transaction, event, match, report)
    return [*steps, Reported(meeting=meeting, report=report)]


async def open_reports(documents: Documents, event: Event, entrant: int | None = None) -> dict[int, Report]:
    """By match, the reports that do not stand yet."""
    open_ids = [
        match.id for match in event.field.matches if match.is_open and (entrant is None or match.has(entrant))
    ]
    found = {each: await documents.find(Report, event.key, str(each)) for each in open_ids}
    return {each: report for each, report in found.items() if report}


async def save_report(transaction: Transaction, event: Event, match: Match, report: Report) -> None:
    await transaction.save(report, event.key, str(match.id))
    if report.due is None:
        transaction.changes.cancelled_tasks.append(_timer(event, match))
        return
    task = ReportDue(
        event=event.key, match=match.id, revision=report.revision, server=event.server, channel=event.channel
    )
    transaction.schedule(_timer(event, match), report.due, task)


async def settle_match(
    transaction: Transaction, event: Event, match: Match, result: Result, by: Person | None
) -> tuple[Event, list[Settled]]:
    await transaction.drop(Report, event.key, str(match.id))
    transaction.changes.cancelled_tasks.append(_timer(event, match))
    field = event.field.with_match(match.but(result=result))
    step = Settled(
        meeting=meeting_of(event, match),
        result=result,
        by=by,
        pairings_stand=field.round > match.round and field.format.system != "league",
        is_last=event.stage == "running" and is_complete(field),
        ends_round=match.is_open
        and not any(each.is_open for each in field.matches if each.round == match.round),
    )
    return event.but(field=field), [step]
