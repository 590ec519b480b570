"""An event's terms and scores, as they are typed."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import cast, get_args

from bot.errors import Illegal, Invalid
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable, words
from bot.questions import Answers, Choice, ask
from bot.rules.pairing.field import Format, Tiebreaker
from bot.text import Code, t

CUTS = (2, 4, 8, 16, 32, 64)
TIEBREAKERS: tuple[Tiebreaker, ...] = get_args(Tiebreaker)
_TIEBREAKERS, _NONE = Phrasebook("tournament.tiebreakers"), Phrasebook("tournament.none")
_THEN = Phrasebook("tournament.then", "common.and")
_VERSUS = Phrasebook("tournament.versus")
_MONTHS, _FILLER = Phrasebook("times.months"), Phrasebook("times.filler")


def read_points(typed: str) -> dict[str, int]:
    found = re.fullmatch(r"(\d{1,3})[ /,:-]+(\d{1,3})[ /,:-]+(\d{1,3})", comparable(typed))
    if not found:
        raise Invalid(t("Give the points for a win, a draw and a loss."), ["points:3/1/0"])
    win, draw, loss = map(int, found.groups())
    if not win >= draw >= loss or win == loss:
        raise Invalid(t("A win must be worth more than a loss, with a draw between them."), ["points:3/1/0"])
    return {"win": win, "draw": draw, "loss": loss}


def read_score(typed: str) -> tuple[int, int]:
    found = re.fullmatch(
        rf"([0-9]{{1,5}}) ?(?:[-:/, ]|{_VERSUS.pattern()}) ?([0-9]{{1,5}})", comparable(typed)
    )
    if not found:
        raise Invalid(t("{score} is not two scores.", score=Code(typed[:40])), ["score:20-15"])
    return int(found[1]), int(found[2])


def read_whole_number(typed: str) -> int:
    if not re.fullmatch("[-+]?[0-9]{1,4}", text := comparable(typed).replace(" ", "")):
        raise Invalid(t("{text} is not a whole number of up to four digits.", text=Code(typed[:40])))
    return int(text)


def read_missions(typed: str) -> dict[int, str]:
    """One on each line. A line with no number before it is for the round after the last."""
    missions, number = {}, 0
    for line in filter(str.strip, typed.splitlines()):
        numbered = re.fullmatch(r"\s*(?:[^\W\d]+ ?(?=[0-9]+ ?:))?([1-9][0-9]?) ?[:.)] *(.*)", line)
        number = int(numbered[1]) if numbered else number + 1
        if number in missions:
            raise Invalid(t("Round {number} has two missions there.", number=number))
        missions[number] = numbered[2] if numbered else line
    return missions


def read_tiebreakers(typed: str) -> tuple[Tiebreaker, ...]:
    if typed in _NONE:
        return ()
    parts = filter(str.strip, re.split(rf"[,;/>]|\b{_THEN.pattern()}\b", comparable(typed)))
    return tuple(dict.fromkeys(each for part in parts for each in _tiebreakers_in(part.strip())))


def _tiebreakers_in(part: str) -> list[Tiebreaker]:
    """One, even with a slip in it, or several with only spaces between them."""
    found = list(_TIEBREAKERS.scan(part))
    if whole := _TIEBREAKERS.meaning(part) or _TIEBREAKERS.meaning("".join(words(part))):
        meant = [whole]
    elif found and words(part) == [word for each in found for word in words(part[each.start : each.end])]:
        meant = [each.meaning for each in found]
    elif len(meant := _TIEBREAKERS.nearest(part)) != 1:
        cause = t("I know no tiebreaker called {name}.", name=Code(part[:40]))
        raise Invalid(cause, ["tiebreakers:" + ", ".join(TIEBREAKERS)])
    return cast(list[Tiebreaker], meant)


def read_closing(typed: str, now: datetime, answers: Answers) -> datetime:
    """The end of that day, in UTC."""
    days = [day.isoformat() for day in dates_meant(typed, now.date())]
    if not days:
        raise Invalid(t("Give the closing date as year-month-day."), [_closing_example(now)])
    if len(days) > 1:
        cause = t("{date} may have the day first or the month first.", date=Code(typed[:40]))
        which = Choice("closes", t("Which date, as year-month-day?"), {day: day for day in days})
        days = [ask(answers, cause, which, [f"closes:{day}" for day in days])]
    return datetime.combine(date.fromisoformat(days[0]), time(23, 59), UTC)


def _closing_example(now: datetime) -> str:
    return f"closes:{now + timedelta(days=60):%Y-%m-%d}"


def check_walkovers(terms: Format) -> None:
    most = int(terms.scale.partition("-")[0]) if terms.scale else None
    if min(terms.bye_score or 0, terms.forfeit_score or 0) < 0:
        raise Invalid(t("A bye or a forfeit cannot score less than 0."))
    if terms.scale and most and max(terms.bye_score or 0, terms.forfeit_score or 0) > most:
        raise Invalid(t("On the {scale} scale nobody scores more than {most}.", scale=terms.scale, most=most))


def check_terms(terms: Format, closes: datetime | None, now: datetime) -> None:
    check_walkovers(terms)
    if terms.system == "elimination" and terms.ranking == "score":
        raise Illegal(t("A knockout ranks by how far a player went, and not on score."), ["ranking:wins"])
    if terms.system != "swiss" and (terms.rounds or terms.cut):
        raise Illegal(t("Only Swiss has a chosen number of rounds, or a cut."), ["system:swiss"])
    if terms.cut and terms.cut not in CUTS:
        raise Invalid(t("A cut is to 2, 4, 8, 16, 32 or 64 players."), ["cut:8"])
    if closes and terms.system != "league":
        raise Illegal(t("Only a league has a closing date."), ["system:league"])
    if closes and not now < closes < now + timedelta(days=731):
        raise Invalid(t("The closing date must be within the next two years."), [_closing_example(now)])


def dates_meant(typed: str, today: date) -> list[date]:
    """None if it is no date, and two for `03/04/2027`. A named month with no year is the next to come."""
    parts = [word for word in words(typed) if word not in _FILLER]
    numbers = [int(word) for word in parts if word.isdecimal() and len(word) <= 4]
    months = [int(month) for month in map(_MONTHS.meaning, parts) if month]
    if len(numbers) + len(months) != len(parts):
        return []
    match months, numbers:
        case [month], [day]:
            readings = [(today.year + ((month, day) < (today.month, today.day)), month, day)]
        case [month], [_, _] if max(numbers) > 999:
            readings = [(max(numbers), month, min(numbers))]
        case [], [year, month, day] if year > 999:
            readings = [(year, month, day)]
        case [], [day, month, year] if year > 999:
            # Americans put the month first, but not with dots.
            readings = [(year, month, day)] if "." in typed else [(year, month, day), (year, day, month)]
        case _:
            return []
    found = []
    for reading in dict.fromkeys(readings):
        with suppress(ValueError):
            found.append(date(*reading))
    return found
