"""An event's terms in words."""

from collections.abc import Iterator

from bot.lexicon.durations import HOUR
from bot.play.tournament.event import Event
from bot.present.tournament.rounds import date_and_time
from bot.rules.pairing.field import Format
from bot.rules.ruleset import rulesets
from bot.text import Figure, Words, join, t, tn


def _hours(seconds: int) -> Figure:
    return Figure(f"{seconds / HOUR:g}")


def terms_lines(event: Event) -> Iterator[Words]:
    terms = event.field.format
    systems = {
        "swiss": t("Swiss"),
        "round robin": t("Round robin"),
        "elimination": t("Single elimination"),
        "league": t("League"),
    }
    tiebreakers = {
        "opponents' win rate": t("opponents' win rate"),
        "strength of schedule": t("strength of schedule"),
        "victory points": t("victory points"),
        "difference": t("difference"),
        "head to head": t("head to head"),
    }
    shape: list[Words] = [rulesets()[event.ruleset].title, systems[terms.system]]
    if terms.rounds:
        shape.append(tn("{n} round", "{n} rounds", terms.rounds))
    if terms.cut:
        shape.append(t("top {cut} cut", cut=terms.cut))
    yield join(" · ", shape)
    yield from _scoring_lines(terms)
    if terms.tiebreakers:
        yield t("Tiebreakers: {names}", names=join(", ", (tiebreakers[each] for each in terms.tiebreakers)))
    if terms.clubmates_apart:
        yield t("Clubmates are kept apart in round one.")
    if terms.opposite_sides:
        yield t("Opposite sides meet where possible.")
    if event.threads:
        yield t("Each table gets a thread.")
    yield t("An unconfirmed result stands after {hours} h.", hours=_hours(event.confirm_seconds))
    if event.round_seconds:
        yield t("A round lasts {hours} h.", hours=_hours(event.round_seconds))
    if event.closes:
        yield t("It closes on {date}.", date=date_and_time(event.closes))


def _scoring_lines(terms: Format) -> Iterator[Words]:
    if terms.ranking == "score":
        yield t("Ranked and paired on the total score.")
    else:
        yield t(
            "Points: win {win}, draw {draw}, loss {loss}", win=terms.win, draw=terms.draw, loss=terms.loss
        )
    if terms.scale == "20-0":
        yield t("Battle points become a score out of 20.")
    elif terms.scale:
        yield t("Games are scored on the {scale} scale.", scale=terms.scale)
    yield from walkover_lines(terms)


def walkover_lines(terms: Format) -> Iterator[Words]:
    average = t("the round's average winning score") if terms.ranking == "score" else None
    bye = average if terms.bye_score is None else terms.bye_score
    if terms.forfeit_score is not None:
        yield from [] if bye is None else [t("A bye scores {score}.", score=bye)]
        yield t("A win by forfeit scores {score}.", score=terms.forfeit_score)
    elif bye is not None:
        yield t("A bye or a win by forfeit scores {score}.", score=bye)
