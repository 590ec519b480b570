"""What a text list says of the army as a whole."""

import re
from collections.abc import Iterator, Sequence

from bot.frozen import frozen
from bot.rules.w40k.input.text_lists.entries import Outline
from bot.rules.w40k.input.text_lists.lines import LIST_WORDS, NUMBER, Line, Price, number

_BRACKETS = re.compile(r" ?[(\[][^()\[\]]*[)\]]")
_DETACHMENT_POINTS = re.compile(r"(?P<names>.*?) ?\([0-9] ?(?P<unit>[^()]+)\)")
_OUT_OF = re.compile(rf"(?P<total>{NUMBER}) ?/ ?(?P<limit>{NUMBER}) ?pts")
_APP_VERSION = re.compile(r"App Version: v([0-9])\.")
_APP_EDITIONS = {"1": 10, "2": 11}


@frozen
class Header:
    titles: tuple[str, ...]
    """The parts of its first line, of which some may name the faction and not the army."""
    labels: tuple[str, ...]
    """Whatever may name the faction or a detachment, in the order written."""
    faction: str
    detachments: str
    """Only where the list marks them as such, and still joined by commas or `and`."""
    points: int | None
    limit: int | None
    edition: int | None


def read_header(outline: Outline) -> Header:
    lines = [Line(text) for line in outline.header if (text := line.text.strip("+#=-─ ")) and not line.bullet]
    given = {line.key: line.value for line in lines if line.key and line.value}
    priced = [(line, price) for line in lines if (price := line.price) and not price.is_extra]
    title = next((price for line, price in priced if _is_title(line, price)), None)
    sizes = [price.points for _, price in priced if LIST_WORDS.meaning(price.name) == "battle_size"]
    out_of = next((found for line in lines if (found := _OUT_OF.match(line.text))), None)
    marked = next(_marked_detachments(lines), "")
    is_11th = marked or "disposition" in given or any(each.is_bodyguard for each in outline.entries)
    heading = (
        title.name if title else next((line.text for line in lines if out_of and " - " in line.text), "")
    )
    labels = [*heading.split(" - "), *(_BRACKETS.sub("", line.text) for line in lines if not line.price)]
    return Header(
        titles=(given.get("title") or heading,) if sizes or "title" in given else tuple(heading.split(" - ")),
        labels=tuple(labels),
        faction=given.get("faction", ""),
        detachments=_BRACKETS.sub("", given.get("detachment", "")) or marked,
        points=_figure(given.get("total")) or (title.points if title else None),
        limit=number(out_of["limit"])
        if out_of
        else _figure(given.get("battle_size")) or next(iter(sizes), None),
        edition=11 if is_11th else _older_edition(lines, given),
    )


def _is_title(line: Line, price: Price) -> bool:
    return not (line.key or LIST_WORDS.meaning(price.name) or line.opening[0] == "attached_unit")


def _figure(text: str | None) -> int | None:
    found = re.search(NUMBER, text or "")
    return number(found[0]) if found else None


def _marked_detachments(lines: Sequence[Line]) -> Iterator[str]:
    """11th edition gives their cost, which may have slipped onto the next line."""
    for before, line in zip([Line(""), *lines], lines, strict=False):
        found = _DETACHMENT_POINTS.fullmatch(line.text)
        if found and LIST_WORDS.meaning(found["unit"]) == "detachment_points":
            yield found["names"] or before.text


def _older_edition(lines: Sequence[Line], given: dict[str, str]) -> int | None:
    """A full header of 11th edition always has a force disposition or detachment points."""
    for line in lines:
        if version := _APP_VERSION.search(line.text):
            return _APP_EDITIONS.get(version[1])
    return 10 if "detachment" in given or any(line.opening[0] == "battle_size" for line in lines) else None
