"""A round in words: its preview, its pairings, its deadline, and the event's end."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import groupby

from bot.lexicon.durations import MINUTE
from bot.play.engine.journal import Entry
from bot.play.reminders.deadlines import from_now
from bot.play.tournament.event import Event, event_number
from bot.play.tournament.reports import Report
from bot.play.tournament.rounds import (
    PINGS_PER_POST,
    EventFinished,
    NothingToPair,
    Pairing,
    RoundPreviewed,
    RoundPublished,
    pairings,
    users_in,
)
from bot.play.tournament.tables import RoundPost, TableOpened, ThreadsRefused, players_of
from bot.present.passages import Passage, passage
from bot.present.reply import Button, Reply
from bot.present.results import PLAY, mentions, next_step, small, steps_reply
from bot.present.tournament.buttons import event_button
from bot.rules.pairing.field import Entrant, Match
from bot.text import Code, Markup, Words, bold, join, t, tn


def date_and_time(moment: datetime) -> Words:
    return Markup(f"<t:{int(moment.timestamp())}:f>")


def _pairing(pairing: Pairing) -> Words:
    if pairing.second is None:
        return t("{name} has a bye.", name=pairing.first)
    return t(
        "Table {table}: {first} v {second}", table=pairing.table, first=pairing.first, second=pairing.second
    )


def _heading(pairing: Pairing) -> Words:
    title = t("Round {number}", number=pairing.round)
    if pairing.knockout:
        title = t("Round {round}, knockout", round=pairing.round)
    return bold(join(": ", filter(None, [title, pairing.mission])))


def _by_round(lines: Sequence[tuple[Pairing, Words]]) -> Iterator[Words]:
    for heading, group in groupby(lines, key=lambda line: _heading(line[0])):
        yield heading
        yield from (words for _, words in group)


def pairing_lines(shown: Sequence[Pairing]) -> Iterator[Words]:
    yield from (_warning(each) for each in shown if each.rematch or each.same_side)
    yield from _by_round([(each, _pairing(each)) for each in shown])


def due_line(due: datetime) -> Words:
    return t("Results are due by {time}.", time=join(", ", [date_and_time(due), from_now(due)]))


def paused_line(seconds: int) -> Words:
    hours, minutes = divmod(round(seconds / MINUTE), 60)
    return t("The timer is paused, with {hours} h {minutes} min left.", hours=hours, minutes=minutes)


def timer_lines(event: Event) -> Iterator[Words]:
    if event.stage == "running" and any(match.is_open for match in event.field.matches):
        if event.paused_seconds is not None:
            yield paused_line(event.paused_seconds)
        elif event.due:
            yield due_line(event.due)


def _warning(pairing: Pairing) -> Words:
    if pairing.second is None:
        return t("⚠ {name} has already had a bye.", name=pairing.first)
    if not pairing.rematch:
        return t("⚠ {first} and {second} are of the same side.", first=pairing.first, second=pairing.second)
    return t("⚠ Rematch: {first} and {second} have already met.", first=pairing.first, second=pairing.second)


@passage.register
def _previewed(step: RoundPreviewed) -> Passage:
    return Passage(
        t("Preview for {event}, not yet published", event=step.event),
        tuple(pairing_lines(step.pairings)),
    )


@passage.register
def _nothing_to_pair(step: NothingToPair) -> Passage:
    return Passage(t("{event} is complete: there are no more rounds to pair.", event=step.event))


@passage.register
def _published(step: RoundPublished) -> Passage:
    users = users_in(step.pairings)[:PINGS_PER_POST]
    report = event_button(step.key, "report", t("Report my result"), primary=True) if step.key else None
    return Passage(
        bold(t("Pairings for {event}", event=step.event)),
        (*([due_line(step.due)] if step.due else []), *pairing_lines(step.pairings)),
        t("Give your result with {command}", command=Code("/tournament report")),
        notes=(mentions(users),) if users else (),
        pings=users,
        controls=(report,) if report else (),
    )


def winners_line(event: str, winners: Sequence[str]) -> Words:
    if not winners:
        return t("{event} is over.", event=event)
    return tn(
        "{names} wins {event}!",
        "{names} share first place in {event}!",
        len(winners),
        names=join(", ", winners),
        event=event,
    )


@passage.register
def _finished(step: EventFinished) -> Passage:
    unplayed = tn("{n} match was not played.", "{n} matches were not played.", step.unplayed)
    verdict = bold(winners_line(step.event, step.winners))
    return Passage(verdict, (unplayed,) if step.unplayed else (), next_step("/tournament standings"))


@passage.register
def _opened(step: TableOpened) -> Passage:
    title = t("{event}, round {round}, table {table}", event=step.event, round=step.round, table=step.table)
    mission = (t("Mission: {name}", name=step.mission),) if step.mission else ()
    if step.lists_of is None:
        return Passage(bold(title), mission)
    deploy = event_button(step.lists_of, "deploy", t("Deploy my list"), primary=True)
    return Passage(
        bold(title), mission, controls=(deploy, event_button(step.lists_of, "table lists", t("Both lists")))
    )


@passage.register
def _refused(step: ThreadsRefused) -> Passage:
    return Passage(
        t("Table threads need a text channel where Umpire has the Create Public Threads permission."),
        (t("{event} goes on without them. Play anywhere, and report as usual.", event=step.event),),
    )


def preview_reply(event: Event, entry: Entry) -> Reply:
    number, step = event_number(event.key), entry.deed.steps[0]
    button = Button(f"tournament-finish:{number}", t("Finish"), "primary")
    others: list[Button] = []
    notes = [t("lots drawn in roll {number}", number=entry.number)] if entry.dice else []
    if isinstance(step, RoundPreviewed):
        button = Button(f"tournament-publish:{number}:{step.digest}", t("Publish"), "primary")
        others = (
            []
            if event.field.format.system == "league"
            else [event_button(event.key, "swap", t("Swap two players"))]
        )
    return replace(steps_reply([step], *notes), controls=(button, *others), private=True)


def post_reply(post: RoundPost) -> Reply:
    reply = steps_reply(post.steps)
    called = (mentions(post.pings),) if post.pings else ()
    play = (PLAY,) if any(isinstance(step, TableOpened) for step in post.steps) else ()
    return replace(
        reply, question=called, controls=(*reply.controls, *play), pings=(*reply.pings, *post.pings)
    )


def _outcome(match: Match, pairing: Pairing) -> Words:
    if match.result is None or pairing.second is None:
        return _pairing(pairing)
    outcome = {
        "first": t("{name} won", name=pairing.first),
        "second": t("{name} won", name=pairing.second),
        "draw": t("drawn"),
        "neither": t("both forfeited"),
    }
    score = [join("-", match.result.scores)] if any(match.result.scores) else []
    return join(" · ", [_pairing(pairing), outcome[match.result.winner], *score])


def _match_lines(event: Event, matches: Sequence[Match], threads: Mapping[int, int] = {}) -> Iterator[Words]:
    shown = zip(matches, pairings(event, matches), strict=True)
    return _by_round(
        [(pairing, _linked(_outcome(match, pairing), threads.get(match.id))) for match, pairing in shown]
    )


def _linked(line: Words, thread: int | None) -> Words:
    return join(" · ", [line, Markup(f"<#{thread}>")]) if thread else line


def links_reply(event: Event, threads: Mapping[int, int]) -> Reply:
    matches = [match for match in event.field.matches if match.id in threads]
    verdict = bold(t("The tables of {event}", event=event.name))
    return Reply(tuple(_match_lines(event, matches, threads)), verdict=verdict)


def organisers_step(command: str) -> Words:
    return t("The organiser goes on with {command}.", command=Code(command))


def matches_reply(event: Event, reports: Mapping[int, Report], threads: Mapping[int, int]) -> Reply:
    field = event.field.told_apart()
    if not field.matches:
        step = organisers_step("/tournament pair" if event.stage == "running" else "/tournament start")
        return Reply((t("{event} has no pairings yet.", event=event.name), step), private=True)
    left = [match for match in field.matches if match.is_open]
    latest = [match for match in field.matches if match.round == field.round]
    title = tn("{event}: {n} match to play", "{event}: {n} matches to play", len(left), event=event.name)
    shown = (left or latest) if field.format.system == "league" else latest
    waiting: list[Words] = []
    for match in left:
        if match.second and (report := reports.get(match.id)):
            names = join(" – ", (field.entrant(each).name for each in (match.first, match.second)))
            waiting.append(
                t("To confirm: {names}", names=names)
                if report.due
                else t("**Disputed:** {names}", names=names)
            )
    onward = next_step("/tournament report" if left else "/tournament standings")
    return Reply(
        (*timer_lines(event), *waiting, *_match_lines(event, shown, threads)),
        (small(onward),),
        verdict=bold(title),
    )


def own_matches_reply(event: Event, entrant: Entrant, threads: Mapping[int, int]) -> Reply:
    left = [match for match in event.field.matches if match.is_open and match.has(entrant.id)]
    if not left or event.stage == "finished":
        return Reply((t("You have no match to play in {event} now.", event=event.name),), private=True)
    field, lines = event.field.told_apart(), []
    for match in left:
        other = field.entrant(match.first if match.second == entrant.id else match.second or 0)
        line = t(
            "{name}, in round {round} at table {table}", name=other.name, round=match.round, table=match.table
        )
        lines.append(_linked(line, threads.get(match.id)))
    return Reply(
        tuple(lines),
        (small(next_step("/tournament report")),),
        (event_button(event.key, "report", t("Report my result"), primary=True),),
        verdict=bold(t("You still play:")),
        private=True,
    )


def warning_replies(event: Event, left: Sequence[Match], due: datetime) -> Iterator[Reply]:
    users = list(dict.fromkeys(player.id for match in left for player in players_of(event, match)))
    line = t("Your results in {event} are due by {time}.", event=event.name, time=date_and_time(due))
    hint = small(Code("/tournament matches"), Code("/tournament report"))
    for start in range(0, len(users), PINGS_PER_POST):
        called = tuple(users[start : start + PINGS_PER_POST])
        yield Reply((line,), closing=(mentions(called), hint), pings=called)


def time_up_reply(event: Event, left: Sequence[Match], *, closed: bool) -> Reply:
    title = tn(
        "Time is up in {event}, and {n} match has no result.",
        "Time is up in {event}, and {n} matches have no result.",
        len(left),
        event=event.name,
    )
    organiser = mentions([event.organiser.id])
    advice = t("{name}: wait, or decide with {command}.", name=organiser, command=Code("/tournament rule"))
    if closed:
        advice = t(
            "{name}: it has closed. End it with {command}.",
            name=organiser,
            command=Code("/tournament finish"),
        )
    lines = (title, *_match_lines(event, left)) if left else (t("Time is up in {event}.", event=event.name),)
    buttons = (
        event_button(event.key, "rule", t("Enter a result")),
        event_button(event.key, "extend", t("Extend the timer")),
        event_button(event.key, "desk", t("Organise")),
    )
    return Reply(lines, (advice,), buttons, pings=(event.organiser.id,))
