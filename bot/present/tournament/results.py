"""Reports, disputes and rulings in words."""

from bot.play.engine.caller import Person
from bot.play.reminders.deadlines import from_now
from bot.play.tournament.event import event_number
from bot.play.tournament.games import NotReported
from bot.play.tournament.reports import Disputed, Meeting, Reported, Settled
from bot.present.passages import Passage, passage
from bot.present.reply import Button
from bot.present.results import mentions
from bot.present.tournament.buttons import event_button
from bot.rules.pairing.field import Result
from bot.text import Code, Words, bold, join, t


def _told(meeting: Meeting, result: Result) -> Words:
    order = -1 if result.winner == "second" else 1
    one, other = (player.name for player in meeting.players[::order])
    if result.winner == "neither":
        words = t("{one} and {other} both forfeit", one=one, other=other)
    elif result.winner == "draw":
        words = t("{one} draws with {other}", one=one, other=other)
    elif result.forfeit:
        words = t("{one} beats {other} by forfeit", one=one, other=other)
    else:
        words = t("{one} beats {other}", one=one, other=other)
    parts: list[Words] = [words, join("-", result.scores[::order])] if any(result.scores) else [words]
    if result.battle_points:
        parts.append(t("battle points {score}", score=join("-", result.battle_points[::order])))
    return join(", ", parts)


def _where(meeting: Meeting) -> Words:
    return t("{event}, round {round}", event=meeting.name, round=meeting.match.round)


def _players_but(meeting: Meeting, person: Person | None) -> tuple[int, ...]:
    users = (int(player.user) for player in meeting.players if player.user)
    return tuple(user for user in users if person is None or user != person.id)


def _settle_it(users: tuple[int, ...]) -> Words:
    return t("{names}: settle it with {command}.", names=mentions(users), command=Code("/tournament rule"))


@passage.register
def _reported(step: Reported) -> Passage:
    meeting, report = step.meeting, step.report
    asked = _players_but(meeting, report.by) or (meeting.organiser.id,)
    address = f"{event_number(meeting.event)}:{meeting.match.id}:{report.revision}"
    controls = [Button(f"match-result:confirm:{address}", t("Confirm"), "success")]
    if report.due:
        controls.append(Button(f"match-result:dispute:{address}", t("Dispute"), "danger"))
        wait = t("Unless disputed, it stands {when}.", when=from_now(report.due))
    else:
        wait = t("The match is disputed, so this stands only if confirmed.")
    question: Words = t("{names}: is that right?", names=mentions(asked))
    if report.by and asked == (report.by.id,):
        # The organiser has played a guest, and cannot confirm their own report.
        question = _settle_it(asked)
    return Passage(
        t("**Reported: {result}**", result=_told(meeting, report.result)),
        (question, wait),
        _where(meeting),
        controls=tuple(controls),
        pings=asked,
    )


@passage.register
def _disputed(step: Disputed) -> Passage:
    organiser = (step.meeting.organiser.id,)
    return Passage(
        t("**{name} disputes: {result}**", name=step.by.name, result=_told(step.meeting, step.result)),
        (_settle_it(organiser),),
        _where(step.meeting),
        pings=organiser,
    )


@passage.register
def _settled(step: Settled) -> Passage:
    meeting, match = step.meeting, step.meeting.match
    lines: list[Words] = []
    pings: tuple[int, ...] = ()
    if match.result:
        lines.append(t("Before: {result}", result=_told(meeting, match.result)))
    if step.by is None:
        lines.append(t("Nobody disputed it in time, so it stands."))
    elif step.ruled:
        lines.append(t("Ruled by {name}.", name=step.by.name))
        pings = _players_but(meeting, step.by)
    else:
        lines.append(t("Confirmed by {name}.", name=step.by.name))
    if step.reason:
        lines.append(t("Reason: {reason}", reason=step.reason))
    if step.pairings_stand:
        lines.append(t("The standings follow this result. Published pairings stand."))
    if step.ends_round:
        lines.append(t("Every result of round {round} is in.", round=match.round))
        if meeting.organiser.id not in (*pings, step.by and step.by.id):
            pings += (meeting.organiser.id,)
    if pings:
        lines.append(mentions(pings))
    told = _told(meeting, step.result)
    verdict = t("**Corrected: {result}**", result=told) if match.result else bold(told)
    return Passage(verdict, tuple(lines), _where(meeting), controls=_onward(step), pings=pings)


def _onward(step: Settled) -> tuple[Button, ...]:
    key = step.meeting.event
    status = event_button(key, "status", t("Status"))
    if step.is_last:
        return event_button(key, "finish", t("Finish"), primary=True), status
    if step.ends_round and not step.pairings_stand:
        return event_button(key, "pair", t("Go on to the next round"), primary=True), status
    return (status,)


@passage.register
def _not_reported(step: NotReported) -> Passage:
    line = t(
        "This game gives {event} no result. Enter one with {command}, or ask an organiser.",
        event=step.meeting.name,
        command=Code("/tournament report"),
    )
    return Passage(working=(line,))
