"""An event before its first round, and its status at any time."""

from collections import Counter
from collections.abc import Sequence

from bot.lexicon.spelling import folded
from bot.play.tournament.entries import EntryChanged, Listed, ManyEntered
from bot.play.tournament.event import Event
from bot.play.tournament.opening import CheckInOpened, EventCancelled, EventCreated, EventStarted
from bot.present.passages import Passage, passage
from bot.present.reply import Reply
from bot.present.results import next_step
from bot.present.tournament.desk import status_buttons
from bot.present.tournament.rounds import organisers_step, timer_lines
from bot.present.tournament.terms import terms_lines
from bot.rules.pairing.field import Entrant
from bot.text import Code, Words, bold, join, t, tc, tn

_PREVIEWED = 8


@passage.register
def _created(step: EventCreated) -> Passage:
    closing = t("The organiser closes it with {command}.", command=Code("/tournament start"))
    return Passage(t("{event} is open for sign-up.", event=bold(step.event)), (closing,))


@passage.register
def _check_in(step: CheckInOpened) -> Passage:
    warning = t("Whoever has not checked in by the start is dropped.")
    return Passage(t("Check-in for {event} is open.", event=bold(step.event)), (warning,))


@passage.register
def _cancelled(step: EventCancelled) -> Passage:
    return Passage(t("{event} is called off.", event=bold(step.event)))


@passage.register
def _started(step: EventStarted) -> Passage:
    absent = [t("Dropped for not checking in: {names}", names=join(", ", step.absent))] if step.absent else []
    verdict = tn(
        "{event} has started, with {n} player.",
        "{event} has started, with {n} players.",
        step.players,
        event=bold(step.event),
    )
    lists = t("Army lists are now open: {how}", how=Code("/tournament list"))
    return Passage(verdict, (lists, *absent, organisers_step("/tournament pair")))


@passage.register
def _changed(step: EntryChanged) -> Passage:
    name, event = bold(step.player), step.event
    verdicts = {
        "entered": t("{name} has entered {event}.", name=name, event=event),
        "updated": t("The entry of {name} in {event} is updated.", name=name, event=event),
        "checked in": t("{name} has checked in for {event}.", name=name, event=event),
        "dropped": t("{name} has dropped out of {event}.", name=name, event=event),
    }
    working = []
    if step.forfeits:
        working.append(tn("{n} open match is forfeited.", "{n} open matches are forfeited.", step.forfeits))
    if step.fixtures:
        working.append(tn("{n} fixture is added.", "{n} fixtures are added.", step.fixtures))
    return Passage(verdicts[step.change], tuple(working), next_step("/tournament status"))


@passage.register
def _many_entered(step: ManyEntered) -> Passage:
    verdict = tn(
        "{n} player has entered {event}.",
        "{n} players have entered {event}.",
        len(step.entered),
        event=step.event,
    )
    known = (
        [t("Already in: {names}", names=join(", ", (each.name for each in step.known)))] if step.known else []
    )
    return Passage(bold(verdict), (*known, *(join(" · ", _particulars(each)) for each in step.entered)))


def sheet_preview(players: Sequence[Listed]) -> Words:
    """Enough to see that the columns were read aright, before any of it is public."""
    lines: list[Words] = [tn("That list has {n} player:", "That list has {n} players:", len(players))]
    shown = players[:_PREVIEWED]
    lines += (join(" · ", [each.name, *filter(None, each.details.model_dump().values())]) for each in shown)
    bearers = Counter(folded(each.name) for each in players)
    if twice := dict.fromkeys(each.name for each in players if bearers[folded(each.name)] > 1):
        lines.append(t("That list has {names} more than once.", names=join(", ", twice)))
    return join("\n", lines)


def _particulars(entrant: Entrant) -> list[Words]:
    return [entrant.name, *filter(None, (entrant.faction, entrant.side, entrant.club))]


def entrant_line(event: Event, entrant: Entrant) -> Words:
    parts = _particulars(entrant)
    if entrant.dropped:
        parts.append(tc("entrant", "dropped"))
    elif event.stage == "check-in":
        parts.append(t("checked in") if entrant.checked_in else t("not checked in"))
    return join(" · ", parts)


def status_reply(event: Event) -> Reply:
    field = event.field.told_apart()
    in_rounds = field.round and field.format.system != "league"
    stages = {
        "sign-up": t("sign-up is open"),
        "check-in": t("check-in is open"),
        "running": t("round {round}", round=field.round) if in_rounds else t("under way"),
        "finished": tc("tournament", "finished"),
    }
    lines = (
        t("Organiser: {name}", name=event.organiser.name),
        *timer_lines(event),
        *terms_lines(event),
        bold(tn("{n} player", "{n} players", len(field.active))),
        *(entrant_line(event, each) for each in field.entrants),
    )
    return Reply(lines, (), status_buttons(event), verdict=bold(event.name), subtitle=stages[event.stage])
