"""Lengths of time, as players type them."""

import re
from functools import cache

from bot.errors import Invalid
from bot.lexicon.common import AND, NUMBERS
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import comparable
from bot.text import t

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST, LONGEST = HOUR, 30 * DAY
_SECONDS = {"minute": MINUTE, "hour": HOUR, "day": DAY, "week": 7 * DAY}
_UNITS, _ALONE = Phrasebook("times.units"), Phrasebook("times.alone")
_OFF, _EVERY, _COUNTS = Phrasebook("times.off"), Phrasebook("times.every"), Phrasebook("times.counts")


@cache
def _part() -> re.Pattern[str]:
    count = r"(\d{1,6}(?:\.\d{1,3}|,\d{1,2})?)(?![\d.]|,\d)"
    return re.compile(rf"{count} ?(?:([^\W\d]+)(?:\.(?!\d))?)?[, ]*(?:{AND.pattern()} )?")


def read_duration(typed: str, option: str, *, to_the_minute: bool = False) -> int:
    """In seconds, and 0 for off. A bare number is hours. `option` is for the examples in a refusal."""
    if typed in _OFF:
        return 0
    text = _in_figures(comparable(typed))
    parts = [(count, _UNITS.meaning(unit) if unit else "hour") for count, unit in _part().findall(text)]
    if re.fullmatch(r"\d+ ?[^\W\d]+ ?\d\d", text) and parts[0][1] == "hour":  # 1h30
        parts[1] = parts[1][0], "minute"
    examples = [f"{option}:12h", f"{option}:2 days"]
    if not parts or _part().sub("", text) or not all(unit for _, unit in parts):
        raise Invalid(t("Give a time in hours, days or weeks."), examples)
    seconds = sum(float(count.replace(",", ".")) * _SECONDS[unit] for count, unit in parts if unit)
    if to_the_minute and (text.isdecimal() or not MINUTE <= seconds <= LONGEST):
        cause = t("Give a time with its unit, from 1 minute to {days} days.", days=LONGEST // DAY)
        raise Invalid(cause, [f"{option}:15 min", f"{option}:1 day"])
    if seconds and not to_the_minute and not SHORTEST <= seconds <= LONGEST:
        raise Invalid(t("The time must be from 1 hour to {days} days.", days=LONGEST // DAY), examples)
    return round(seconds / MINUTE) * MINUTE


def _in_figures(text: str) -> str:
    """Only the first count may be a word, so that `twenty one days` is not twenty hours and a day."""
    if every := _EVERY.at(text, 0):
        text = text[every.end :].lstrip()
    if unit := _ALONE.meaning(text):
        return f"1 {unit}"
    count = NUMBERS.at(text, 0) or _COUNTS.at(text, 0)
    return count.meaning + text[count.end :] if count and _UNITS.at(text, count.end + 1) else text
