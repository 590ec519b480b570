"""Distances along a line, and its ends, as players type them."""

import re

from bot.errors import Invalid
from bot.rules.fow.battle import Line
from bot.rules.fow.shooting_options import CM_PER_INCH
from bot.text import Code, Words, t

MEASURE = r"""([0-9]{1,4}(?:[.,][0-9]{1,4})?|\.[0-9]{1,4})\s*(cm|["”“″]|''|inches|inch|in\b|)"""
"""Its groups are the number and the unit."""

_FORWARDS = ("", "+", "f", "fwd", "forward", "forwards", "ahead")
_BACKWARDS = ("-", "−", "b", "back", "backward", "backwards", "reverse", "in reverse")
_FILLER = re.compile(r"\b(?:towards?|to|from|the|end|edge)\b")


def tidy(inches: float) -> float:
    """Without the dust of binary fractions, so that marks which should meet do meet."""
    return round(inches, 6) + 0.0


def typed_inches(inches: float) -> str:
    """For an example to type."""
    return f"{round(inches, 4):.10g}"


def in_inches(number: str, unit: str) -> float:
    return tidy(float(number.replace(",", ".")) / (CM_PER_INCH if unit == "cm" else 1))


def read_distance(typed: str, option: str) -> float:
    found = re.fullmatch(MEASURE, typed.strip().casefold())
    if found is None:
        cause = t("{typed} is not a distance.", typed=Code(typed[:40]))
        raise Invalid(cause, [f"{option}:12", f"{option}:30cm"])
    return in_inches(*found.groups())


def read_length(typed: str, option: str) -> float:
    if length := read_distance(typed, option):
        return length
    raise Invalid(t("{option} must be more than 0.", option=Code(option)), [f"{option}:12"])


def read_run(typed: str, line: Line | None = None, facing: int = 1) -> float:
    """Inches towards the train's front, from `10`, `25cm backwards` or, on a line, `10 west`."""
    found = re.fullmatch(rf"([^0-9.]*){MEASURE}(?![0-9.,])(.*)", typed.strip().casefold())
    if found:
        way, inches = f"{found[1]} {found[4]}".strip(), in_inches(found[2], found[3])
        if way in _FORWARDS or way in _BACKWARDS:
            return inches if way in _FORWARDS else -inches
        if line and (end := _end_called(way, line)) is not None:
            return inches * facing * (1 if end else -1)
    cause = t("{typed} is not a distance forwards or backwards.", typed=Code(typed[:40]))
    raise Invalid(cause, ["distance:12", "distance:30cm backwards"])


def end_names(line: Line) -> tuple[str, str]:
    return line.ends[0] or "near", line.ends[1] or "far"


def bare(name: str) -> str:
    """`the West edge` is `west`."""
    return " ".join(_FILLER.sub(" ", name.casefold()).split()) or name.casefold().strip()


def _end_called(typed: str, line: Line) -> int | None:
    wanted, names = bare(typed), [bare(name) for name in end_names(line)]
    if wanted in names:
        return names.index(wanted)
    if wanted in ("near", "far"):
        return int(wanted == "far")
    begun = [end for end, name in enumerate(names) if name.startswith(wanted)]
    return begun[0] if len(begun) == 1 else None


def read_end(typed: str, line: Line, option: str, question: Words) -> int:
    """0 for the near end, and 1 for the far."""
    end = _end_called(typed, line)
    if end is None:
        raise Invalid(question, [f"{option}:{name}" for name in end_names(line)])
    return end
