"""An organiser's changes in words."""

from bot.play.tournament.adjusting import Adjusted, MissionsSet, Renamed, WalkoversSet
from bot.play.tournament.amending import RoundAmended, RoundWithdrawn, TableClosed
from bot.play.tournament.rounds import WinnersChanged, users_in
from bot.play.tournament.timer import TimerChanged
from bot.present.passages import Passage, passage
from bot.present.results import mentions
from bot.present.tournament.rounds import due_line, pairing_lines, paused_line, winners_line
from bot.present.tournament.terms import walkover_lines
from bot.text import Code, Markup, bold, join, t


@passage.register
def _withdrawn(step: RoundWithdrawn) -> Passage:
    verdict = t("Round {round} of {event} is withdrawn.", round=step.round, event=step.event)
    return Passage(bold(verdict), (t("Wait for the new pairings."),))


@passage.register
def _amended(step: RoundAmended) -> Passage:
    users = users_in(step.pairings)
    lines = (*pairing_lines(step.pairings), *([mentions(users)] if users else []))
    return Passage(bold(t("Changed pairings for {event}", event=step.event)), lines, pings=users)


@passage.register
def _closed(step: TableClosed) -> Passage:
    verdict = t("The organiser of {event} has changed this pairing.", event=step.event)
    return Passage(
        bold(verdict), (t("See whom you play now: {command}", command=Code("/tournament matches")),)
    )


@passage.register
def _timer(step: TimerChanged) -> Passage:
    line = due_line(step.due) if step.due else paused_line(step.paused_seconds or 0)
    return Passage(bold(t("The timer of {event}", event=step.event)), (line,))


@passage.register
def _adjusted(step: Adjusted) -> Passage:
    verdict = t(
        "{name}: {points} in {event}", name=step.player, points=Markup(f"{step.points:+}"), event=step.event
    )
    return Passage(bold(verdict), (t("Reason: {reason}", reason=step.reason),))


@passage.register
def _walkovers(step: WalkoversSet) -> Passage:
    return Passage(bold(step.event), (*walkover_lines(step.terms), t("That holds for earlier rounds too.")))


@passage.register
def _renamed(step: Renamed) -> Passage:
    return Passage(
        t("{old} is now {new} in {event}.", old=step.before.name, new=bold(step.after.name), event=step.event)
    )


@passage.register
def _missions(step: MissionsSet) -> Passage:
    lines = (join(": ", [t("Round {number}", number=number), name]) for number, name in step.missions.items())
    return Passage(bold(t("Missions for {event}", event=step.event)), tuple(lines) or (t("None"),))


@passage.register
def _winners(step: WinnersChanged) -> Passage:
    return Passage(bold(winners_line(step.event, step.winners)), (t("That changes the final result."),))
