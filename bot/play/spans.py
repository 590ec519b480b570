"""Lengths of time, as players type them."""

import re

from bot.errors import Invalid
from bot.text import t

MINUTE, HOUR, DAY = 60, 3600, 86400
SHORTEST, LONGEST = HOUR, 30 * DAY
_UNITS = {
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("", "h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), 7 * DAY),
}
_PART = re.compile(r"(\d{1,6}(?:\.\d{1,3})?)(?![\d.]) ?([a-z]*)[, ]*(?:and )?")


def read_span(typed: str, option: str) -> int:
    """In seconds, and 0 for off. A bare number is hours."""
    text = re.sub(r"^(an?|one) ", "1 ", " ".join(typed.casefold().split()))
    if text in ("off", "none", "never"):
        return 0
    parts, examples = _PART.findall(text), [f"{option}:12h", f"{option}:2 days"]
    if not parts or _PART.sub("", text) or any(unit not in _UNITS for _, unit in parts):
        raise Invalid(t("Give a time in hours, days or weeks."), examples)
    seconds = sum(float(count) * _UNITS[unit] for count, unit in parts)
    if seconds and not SHORTEST <= seconds <= LONGEST:
        raise Invalid(t("The time must be from 1 hour to {days} days.", days=LONGEST // DAY), examples)
    return round(seconds / MINUTE) * MINUTE
