"""The patterns of `data/w40k-prose.toml`, and the plain text that they expect."""

import html
import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import chain
from typing import Any

Match = re.Match[str]

MAX_TEXT = 3000
"""No longer text is read. The longest that a datasheet has is about half as long."""
BULLET, PARAGRAPH = "■", "¶"

_MATCHED_WHOLE = ("selections", "subjects", "targets", "conditions", "signs")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys("‘’ʼ`", "'") | dict.fromkeys("“”″", '"')
    | dict.fromkeys("▪•□▫●◦", BULLET) | dict.fromkeys("\ufeff\u200b\u00ad")
)  # fmt: skip
_MARKUP = (
    (r"<li ?/?>|^[ \t]*[-*] ", BULLET),
    (r"<br ?/?>|</?(?:ul|p)>", "\n"),
    (r"</?[a-z]{1,6}>|[*^]", ""),
    (r"''", '"'),
    (r"\s+", lambda gap: f" {PARAGRAPH} " if "\n" in gap[0] else " "),
    (rf"(?:{PARAGRAPH} )?{BULLET} ?", f" {BULLET} "),
    (rf"(?<![.:]) {PARAGRAPH} (?=[a-z])| {{2,}}", " "),
    (r" (?=[,.:;])", ""),
    (r'(?<=")(?=[a-z])', " "),
    (r"\bit's (?=quarry|prey|unit)", "its "),
    (r"\b(this model|the bearer)s (?=[A-Z]|unit)", r"\1's "),
    (r", (?=\(excluding)", " "),
    (r'(?<=unit) (is within \d{1,2}") (\(excluding [^()]{1,80}\))', r" \2 \1"),
    (r" \(if (that attack targets [^()]{1,200} instead)\)", r". If \1"),
    (r"\b(Infantry|Character|Monster|Vehicle|Mounted|Beasts?), (?=[A-Z][a-z]{2,12}(?:,| or) [A-Z])", r"\1/"),
    (r"\b([A-Z]{3,20}),(?: or| and)? (?=[A-Z]{3})", r"\1/"),
)


class UnreadError(Exception):
    """The words do not mean what a pattern took them for, or mean something that cannot be applied."""


def plain(text: str) -> str:
    """Without markup. A unit's keywords are in capitals, and a line's end is a sign."""
    text = html.unescape(text.replace("&x20;", " ")).translate(_LOOKALIKES)
    text = re.sub(r"<k>([^<]{1,80})</k>|\^\^([^^]{1,80})\^\^", lambda k: (k[1] or k[2]).upper(), text)
    for markup, replacement in _MARKUP:
        text = re.sub(markup, replacement, text, flags=re.MULTILINE)
    return text.strip(f" {PARAGRAPH}")


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files("data") / "w40k-prose.toml").read_text("utf-8"))


def _expanded(source: str) -> str:
    def term(found: Match) -> str:
        group = f"P<{found[1]}>" if found[1] else ":"
        return f"(?{group}{_expanded(_tables()['terms'][found[2]])})"

    return re.sub(r"(?<!\?P)<(?:(\w+)=)?(\w+)>", term, source)


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(_expanded(source), re.IGNORECASE)


def patterns(table: str, key: str) -> list[re.Pattern[str]]:
    return [pattern(source) for source in _tables()[table][key]]


def _whole_words(source: str) -> re.Pattern[str]:
    return pattern(rf"(?:{source})(?:(?<= )|(?![\w']))")


def compile_tables() -> None:
    for table in _tables().keys() - {"terms"}:
        for source in chain.from_iterable(_tables()[table].values()):
            (pattern if table in _MATCHED_WHOLE else _whole_words)(source)


def starts(table: str, text: str, at: int) -> Iterator[tuple[str, Match]]:
    """Each of a table's patterns that fits whole words from `at`, with its key."""
    for key, sources in _tables()[table].items():
        for source in sources:
            if found := _whole_words(source).match(text, at):
                yield key, found


def wholes(table: str, text: str) -> Iterator[tuple[str, Match]]:
    for key in _tables()[table]:
        yield from ((key, found) for each in patterns(table, key) if (found := each.fullmatch(text)))


def part(found: Match, group: str) -> str:
    """What a group captured. Not every pattern of a key has every group."""
    return found.groupdict().get(group) or ""
