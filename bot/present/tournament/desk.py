"""An event by taps. A button stands for a slash command, and a form for its options."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import field, replace
from typing import Any

from bot.frozen import frozen
from bot.play.tournament.entries import MAX_NAME
from bot.play.tournament.event import Event, event_number
from bot.play.tournament.scoring import score_hint
from bot.present.panel.picks import file_fields
from bot.present.questions import MAX_OPTIONS
from bot.present.reply import Button, Field, Form, Option, Reply
from bot.present.tournament.buttons import event_button
from bot.rules.pairing.amending import is_unplayed, latest_matches, open_bye, unseated
from bot.rules.pairing.field import Entrant
from bot.rules.pairing.rounds import awaited, is_complete
from bot.text import Words, bold, t, tc

MAX_REASON = 200
WHOLE_NUMBERS = ("points", "round", "bye_score", "forfeit_score")
"""The options whose text is read as a number."""


@frozen
class Chore:
    name: str
    label: Words
    command: str = ""
    """Of /tournament, if it is not `name`."""
    fields: Mapping[str, Field] = field(default_factory=dict)
    """By the options that they give."""
    given: Mapping[str, Any] = field(default_factory=dict)
    warning: Words | None = None
    """To confirm first, since a button is easily pressed by mistake."""

    def button(self, event: Event) -> Button:
        return event_button(event.key, self.name, self.label)

    def form(self, event: Event) -> Form:
        return Form(self.button(event).id, self.label, tuple(self.fields.values()))


def _player(event: Event, label: Words, among: Sequence[Entrant] = ()) -> Field:
    """A list to pick from, while Discord's can hold them all."""
    ids = {each.id for each in among or event.field.entrants}
    shown = [each for each in event.field.told_apart().entrants if each.id in ids]
    if len(shown) > MAX_OPTIONS:
        return Field(label, hint=t("Part of the name will do"), limit=2 * MAX_NAME)
    return Field(label, options=tuple(Option(f"#{each.id}", each.name) for each in shown))


def _result_fields(event: Event, *, by_organiser: bool) -> dict[str, Field]:
    outcomes = {"won": t("Won"), "lost": t("Lost"), "drawn": t("Drawn"), "forfeit": t("Forfeited")}
    if by_organiser:
        outcomes["double forfeit"] = t("Both forfeited")
    return {
        "result": Field(t("Result"), options=tuple(Option(*each) for each in outcomes.items())),
        "score": Field(t("Score"), hint=score_hint(event.field.format), required=False, limit=20),
    }


def chores(event: Event) -> dict[str, Chore]:
    """Whether or not they are due: a button may be old, and then its command says why not."""
    player, terms = _player(event, t("Player")), event.field.format
    reason = Field(t("Reason"), hint=t("Shown to all"), limit=MAX_REASON)
    number = Field(t("Round"), hint=t("By default the current one"), required=False, limit=3)
    ruling = {"player": player, **_result_fields(event, by_organiser=True), "round": number}
    upload, paste = file_fields(t("A name on each line, or a spreadsheet with headings"), boxes=1)
    bye, forfeit = ("" if each is None else str(each) for each in (terms.bye_score, terms.forfeit_score))
    walkovers = {
        "bye_score": Field(t("Score for a bye"), bye, limit=5),
        "forfeit_score": Field(t("Score for a win by forfeit"), forfeit, required=False, limit=5),
    }
    points = Field(t("Points"), hint=t("5 for a bonus, or -5 for a penalty"), limit=6)
    missions = "\n".join(f"{number}: {name}" for number, name in event.missions.items())
    named = {"faction": t("Faction"), "side": tc("of an entrant", "Side"), "club": t("Club")}
    details = {option: Field(label, required=False, limit=MAX_NAME) for option, label in named.items()}
    late = [event.field.entrant(each) for each in unseated(event.field)]
    every = (
        Chore("report", t("Report my result"), fields=_result_fields(event, by_organiser=False)),
        Chore("matches", t("Matches")),
        Chore("standings", t("Standings")),
        Chore("bracket", t("Bracket")),
        Chore("status", t("Status")),
        Chore("export", t("Export")),
        Chore("leave", t("Drop out"), "drop"),
        Chore("read", t("Read a list"), "list", {"player": player}),
        Chore("checkin", t("Open check-in")),
        Chore(
            "start", t("Start the event"), warning=t("Close sign-up, and start {event}?", event=event.name)
        ),
        Chore("cancel", t("Call it off"), warning=t("Delete {event} and all its entries?", event=event.name)),
        Chore("pair", t("Pair round {round}", round=event.field.round + 1)),
        Chore("finish", t("Finish")),
        Chore(
            "finish early",
            t("Finish early"),
            "finish",
            given={"early": True},
            warning=t("End {event} now, with matches unplayed?", event=event.name),
        ),
        Chore("add", t("Add players"), fields={"file": upload, "paste": paste}),
        Chore("entry", t("Change an entry"), "add", {"name": player, **details}),
        Chore("check in", t("Check a player in"), "checkin", {"player": player}),
        Chore("rule", t("Enter a result"), fields={**ruling, "reason": replace(reason, required=False)}),
        Chore(
            "swap",
            t("Swap two players"),
            fields={"player": player, "other": replace(player, label=t("With"))},
        ),
        Chore(
            "seat",
            t("Seat against the bye"),
            fields={"player": _player(event, t("Player"), late)} if late[1:] else {},
        ),
        Chore("withdraw", t("Withdraw the round")),
        Chore(
            "extend", t("Extend the timer"), "timer", {"by": Field(t("By how long"), hint="15 min", limit=40)}
        ),
        Chore("pause", t("Pause the timer"), "timer", given={"change": "pause"}),
        Chore("resume", t("Resume the timer"), "timer", given={"change": "resume"}),
        Chore(
            "missions",
            t("Missions"),
            fields={
                "missions": Field(t("Missions"), missions, t("One for each round"), long=True, required=False)
            },
        ),
        Chore("points", t("Bonus or penalty"), fields={"player": player, "points": points, "reason": reason}),
        Chore("byes", t("Byes and forfeits"), fields=walkovers),
        Chore(
            "rename",
            t("Rename a player"),
            fields={"player": player, "name": Field(t("New name"), limit=MAX_NAME)},
        ),
        Chore("reopen", t("Allow a new list"), "list", {"player": player}, {"replace": True}),
        Chore("drop", t("Drop a player"), fields={"player": player}),
    )
    return {each.name: each for each in every}


def next_chore(event: Event) -> str | None:
    """The organiser's next step, if it is for them to take."""
    if event.stage in ("sign-up", "check-in"):
        return "start" if len(event.field.active) > 1 else None
    if event.stage == "running" and event.paused_seconds is not None and awaited(event.field):
        return "resume"
    if event.stage == "finished" or awaited(event.field):
        return None
    return "finish" if is_complete(event.field) else "pair"


def _organisers_chores(event: Event) -> Iterator[str]:
    field, latest = event.field, latest_matches(event.field)
    is_running, is_playing = event.stage == "running", any(match.is_open for match in latest)
    is_before = event.stage in ("sign-up", "check-in")
    due = {
        "checkin": event.stage == "sign-up",
        "check in": event.stage == "check-in" and field.active,
        "rule": latest,
        "seat": is_running and open_bye(field) and unseated(field),
        "swap": is_running and is_playing and field.format.system != "league",
        "withdraw": is_running and latest and all(is_unplayed(field, match) for match in latest),
        "extend": is_running and is_playing,
        "pause": is_running and is_playing and event.due and not event.closes,
        "add": is_before or is_running,
        "entry": (is_before or is_running) and field.entrants,
        "missions": is_before or is_running,
        "points": field.entrants and field.format.system != "elimination",
        "byes": (is_before or is_running) and field.format.system != "elimination",
        "rename": field.entrants,
        "reopen": is_running,
        "drop": (is_before or is_running) and field.active,
        "export": field.entrants,
        "finish early": is_running and not is_complete(field),
        "cancel": is_before,
    }
    return (name for name, is_due in due.items() if is_due)


def next_buttons(event: Event) -> tuple[Button, ...]:
    """For under a result: the organiser's next step, and the way to the rest."""
    every, step = chores(event), next_chore(event)
    onward = [replace(every[step].button(event), style="primary")] if step else []
    return (*onward, event_button(event.key, "desk", t("Organise")))


def late_buttons(event: Event) -> tuple[Button, ...]:
    return (chores(event)["seat"].button(event),) if "seat" in _organisers_chores(event) else ()


def status_buttons(event: Event) -> tuple[Button, ...]:
    every, number = chores(event), event_number(event.key)
    own: list[Button] = []
    if event.stage == "check-in":
        own.append(Button(f"checkin:{number}", t("Check in"), "success"))
    if event.stage in ("sign-up", "check-in"):
        own.append(Button(f"signup:{number}", t("Sign up"), "primary"))
    if event.stage == "running" and any(match.is_open for match in event.field.matches):
        own.append(replace(every["report"].button(event), style="primary"))
    if event.field.matches:
        own += (every[name].button(event) for name in ("matches", "standings"))
    if any(match.knockout for match in event.field.matches):
        own.append(every["bracket"].button(event))
    own.append(event_button(event.key, "lists", t("Lists")))
    own += [] if event.stage == "finished" else [every["leave"].button(event)]
    first, *others = next_buttons(event)
    return (*own, replace(first, starts_row=True), *others)


def desk_reply(event: Event) -> Reply:
    every = chores(event)
    buttons = (*next_buttons(event)[:-1], *(every[name].button(event) for name in _organisers_chores(event)))
    return Reply(
        (), controls=buttons, verdict=bold(event.name), subtitle=t("For the organiser"), private=True
    )
