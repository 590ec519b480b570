"""What players and organisers do about a result: report it, answer a report, or rule on it."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.lexicon.names import MAX_OFFERED
from bot.play.engine.caller import Snowflake
from bot.play.engine.transaction import Transaction
from bot.play.saved.settings import is_organiser
from bot.play.tournament.event import Event, EventCommand, require_organiser
from bot.play.tournament.reports import (
    Disputed,
    Report,
    is_too_late,
    meeting_of,
    save_report,
    settle_match,
    submit_report,
)
from bot.play.tournament.rounds import new_winners
from bot.play.tournament.scoring import scored_result
from bot.play.tournament.tables import announce
from bot.questions import Answers, Choice, Question, Typed, ask
from bot.rules.core import Step
from bot.rules.pairing.field import Entrant, Match
from bot.rules.pairing.results import Outcome, bears_out, require_correctable, result_for
from bot.text import t


def _matches_of(event: Event, player: Entrant, opponent: str | None, answers: Answers) -> list[Match]:
    matches = [each for each in event.field.matches if each.has(player.id) and each.second is not None]
    if opponent is None:
        return matches
    other = event.entrant_named(opponent, answers)
    return [each for each in matches if {each.first, each.second} == {player.id, other.id}]


def _against_one(event: Event, player: Entrant, matches: Sequence[Match], answers: Answers) -> list[Match]:
    """Those of `matches` against one opponent, who is asked for if there are several."""
    seated = (each for match in matches for each in meeting_of(event, match).players)
    others = {str(each.id): each for each in seated if each.id != player.id}
    if len(others) == 1:
        return list(matches)

    def among_them(typed: str) -> str:
        if (number := str(event.entrant_named(typed, answers).id)) not in others:
            raise Illegal(t("{name} has no such match. Name its round or the opponent.", name=player.name))
        return number

    which: Question[str] = (
        Choice("opponent", t("Against whom?"), {key: event.label_of(each) for key, each in others.items()})
        if len(others) <= MAX_OFFERED
        else Typed("opponent", t("Against whom?"), among_them)
    )
    other = ask(answers, t("{name} has several matches. Name the opponent.", name=player.name), which)
    return [match for match in matches if match.has(int(other))]


class ReportResult(EventCommand):
    kind = "tournament.report"

    outcome: Outcome
    score: tuple[int, int] | None = None
    opponent: str | None = None

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        event.require_stage("running")
        me, answers = transaction.caller.person, transaction.caller.answers
        player = event.field.entrant_of(me.id)
        if player is None:
            raise Illegal(t("You are not playing in {event}.", event=event.name))
        if is_too_late(event, transaction.caller.at):
            raise Illegal(
                t("{event} has closed. Only an organiser can enter a result now.", event=event.name)
            )
        if not event.field.matches:
            raise Illegal(t("The first round is not paired yet."), ["/tournament status"])
        matches = [each for each in _matches_of(event, player, self.opponent, answers) if each.is_open]
        if not matches:
            raise Illegal(
                t("You have no such match open. Only an organiser can change a result that stands.")
            )
        match = _against_one(event, player, matches, answers)[0]
        earlier = await transaction.find(Report, event.key, str(match.id))
        theirs = earlier.result if earlier and not earlier.is_made_by(me) else None
        # Whoever agrees with a report needs no score of their own.
        result = result_for(match, player.id, self.outcome, self.score)
        if self.score or not (theirs and bears_out(result, theirs)):
            result = scored_result(event.field.format, match, player.id, self.outcome, self.score, answers)
        if theirs and bears_out(result, theirs):
            return await settle_match(transaction, event, match, theirs, me)
        return event, await submit_report(transaction, event, match, result, me)


class _OnReport(EventCommand):
    match: int
    revision: Snowflake

    async def current(self, transaction: Transaction, event: Event) -> tuple[Match, Report]:
        event.require_stage("running")
        match = next((each for each in event.field.matches if each.id == self.match and each.is_open), None)
        report = await transaction.find(Report, event.key, str(self.match))
        if match is None or report is None:
            raise Illegal(t("That match is settled. Only an organiser can change its result."))
        if report.revision != self.revision:
            raise Illegal(t("That report has been replaced. Use the buttons under the newer one."))
        return match, report


class AnswerReport(_OnReport):
    kind = "tournament.answer-report"

    confirm: bool

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        match, report = await self.current(transaction, event)
        me = transaction.caller.person
        if report.is_made_by(me):
            cause = t("Your opponent must answer your report. To change it, report again.")
            raise Illegal(cause, ["/tournament report"])
        player = event.field.entrant_of(me.id)
        if not (player and match.has(player.id)) and not await is_organiser(transaction, event.organiser):
            raise Illegal(t("Only this match's players or an organiser can answer that report."))
        if self.confirm:
            return await settle_match(transaction, event, match, report.result, me)
        report.require_undisputed()
        await save_report(transaction, event, match, report.but(due=None))
        return event, [Disputed(meeting=meeting_of(event, match), result=report.result, by=me)]


class LetStand(_OnReport):
    kind = "tournament.let-stand"

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        match, report = await self.current(transaction, event)
        report.require_undisputed()
        return await settle_match(transaction, event, match, report.result, None)


class RuleResult(EventCommand):
    kind = "tournament.rule"

    player: str
    outcome: Outcome
    score: tuple[int, int] | None = None
    round: int | None = None
    opponent: str | None = None
    reason: str = ""

    async def change(self, transaction: Transaction, event: Event) -> tuple[Event, Sequence[Step]]:
        await require_organiser(transaction, event, "running", "finished")
        answers = transaction.caller.answers
        player = event.entrant_named(self.player, answers)
        match = self._match(event, player, answers)
        result = scored_result(event.field.format, match, player.id, self.outcome, self.score, answers)
        if result == match.result:
            raise Illegal(t("That is already the result."))
        require_correctable(event.field, match, result)
        after, settled = await settle_match(transaction, event, match, result, transaction.caller.person)
        steps = [step.but(ruled=True, reason=self.reason) for step in settled]
        if changed := new_winners(event, after):
            return announce(transaction, after, *steps, *changed)
        return after, steps

    def _match(self, event: Event, player: Entrant, answers: Answers) -> Match:
        """With no round or opponent given it is this round's, so that no older result changes by accident."""
        wanted = self.round
        if wanted is None and self.opponent is None and event.field.format.system != "league":
            wanted = event.field.round
        matches = [
            each
            for each in _matches_of(event, player, self.opponent, answers)
            if wanted in (None, each.round)
        ]
        if not matches:
            cause = t("{name} has no such match. Name its round or the opponent.", name=player.name)
            raise Illegal(cause, ["round:1"])
        by_round = {str(each.round): each for each in _against_one(event, player, matches, answers)}
        if len(by_round) == 1:
            return by_round.popitem()[1]
        which = Choice("round", t("Which round?"), {key: t("Round {number}", number=key) for key in by_round})
        return by_round[ask(answers, t("Those two have met more than once. Name the round."), which)]
