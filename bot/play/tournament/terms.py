"""An event's terms, as an organiser types them."""

import re
from datetime import UTC, date, datetime, time, timedelta

from bot.errors import Illegal, Invalid
from bot.rules.tournament.field import Format, Tiebreaker
from bot.text import Code, t

CUTS = (2, 4, 8, 16, 32, 64)
_TIEBREAKERS: dict[Tiebreaker, tuple[str, ...]] = {
    "opponents' win rate": ("opponentswinrate", "opponentwinrate", "winrate", "owr", "omw"),
    "strength of schedule": ("strengthofschedule", "schedule", "sos"),
    "victory points": ("victorypoints", "vp", "vps"),
    "difference": ("difference", "diff", "vpdifference"),
    "head to head": ("headtohead", "h2h"),
}


def read_points(typed: str) -> dict[str, int]:
    found = re.fullmatch(r"(\d{1,3})[ /,-]+(\d{1,3})[ /,-]+(\d{1,3})", typed.strip())
    if not found:
        raise Invalid(t("Give the points for a win, a draw and a loss."), ["points:3/1/0"])
    win, draw, loss = map(int, found.groups())
    if not win >= draw >= loss or win == loss:
        raise Invalid(t("A win must be worth more than a loss, with a draw between them."), ["points:3/1/0"])
    return {"win": win, "draw": draw, "loss": loss}


def read_tiebreakers(typed: str) -> tuple[Tiebreaker, ...]:
    if typed.strip().casefold() == "none":
        return ()
    known = {alias: name for name, aliases in _TIEBREAKERS.items() for alias in aliases}
    chosen = []
    for part in filter(str.strip, re.split(r"[,;/>]|\bthen\b|\band\b", typed.casefold())):
        if (name := known.get(re.sub(r"\W", "", part))) is None:
            cause = t("I know no tiebreaker called {name}.", name=Code(part.strip()[:40]))
            raise Invalid(cause, ["tiebreakers:" + ", ".join(_TIEBREAKERS)])
        chosen.append(name)
    return tuple(dict.fromkeys(chosen))


def read_closing(typed: str) -> datetime:
    """The end of that day, in UTC."""
    try:
        year, month, day = map(int, re.split(r"[-/. ]", typed.strip()))
        return datetime.combine(date(year, month, day), time(23, 59), UTC)
    except (ValueError, OverflowError):
        raise Invalid(t("Give the closing date as year-month-day."), ["closes:YYYY-MM-DD"]) from None


def check_terms(terms: Format, closes: datetime | None, now: datetime) -> None:
    if terms.system != "swiss" and (terms.rounds or terms.cut):
        raise Illegal(t("Only Swiss has a chosen number of rounds, or a cut."), ["system:swiss"])
    if terms.cut and terms.cut not in CUTS:
        raise Invalid(t("A cut is to 2, 4, 8, 16, 32 or 64 players."), ["cut:8"])
    if closes and terms.system != "league":
        raise Illegal(t("Only a league has a closing date."), ["system:league"])
    if closes and not now < closes < now + timedelta(days=731):
        example = f"closes:{now + timedelta(days=60):%Y-%m-%d}"
        raise Invalid(t("The closing date must be within the next two years."), [example])
