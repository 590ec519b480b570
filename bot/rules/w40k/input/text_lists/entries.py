"""A text list cut into its header and an entry for each unit."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.lexicon.spelling import words
from bot.rules.w40k.input.text_lists.lines import COUNTED, LIST_WORDS, Line, Price, read_lines, split_items

SMALLEST_GAME = 500
_TAG = re.compile(r"[A-Za-z]{2,10}[0-9]{1,2}: ")
_WARLORD = re.compile(r"(?i) ?[\[(]warlord[\])]")
_RULED = re.compile(r"[#+=─━_~&]|--")
_DETAIL = re.compile(r"[0-9]{1,3}(?: ?x | with )", re.IGNORECASE)
_DETAIL_WORDS = ("enhancement", "role", "leading", "attached_to", "weapons", "warlord")


@dataclass
class Entry:
    name: str
    points: int | None = None
    size: int | None = None
    """As in `10x Boyz`."""
    tag: str = ""
    """As in `Char2`."""
    inline: str = ""
    """What follows the colon on its first line."""
    details: list[Line] = field(default_factory=list)
    enhancements: list[str] = field(default_factory=list)
    party: int | None = None
    """Entries of one attached unit share this."""
    is_bodyguard: bool | None = None
    partners: list[str] = field(default_factory=list)
    """The names after `Leading` or `Attached to`."""

    def add(self, line: Line) -> None:
        meaning, rest = line.opening
        price = line.price
        if line.key == "enhancement" and line.value:
            given = Line(line.value).price
            self.enhancements.append(given.name if given else line.value)
        elif line.key == "role":
            self.is_bodyguard = Line(line.value).opening[0] == "bodyguard"
        elif meaning in ("leading", "attached_to"):
            self.partners += split_items(rest)
        elif price and price.is_extra and not COUNTED.match(line.text):
            self.enhancements.append(price.name)
        elif line.key != "warlord":
            self.details.append(line)


@dataclass
class Outline:
    header: list[Line] = field(default_factory=list)
    """All before the first unit, and the total and footer after the last."""
    entries: list[Entry] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Lines that may have been meant as part of the army, and were not read."""


def read_outline(text: str) -> Outline:
    lines = list(read_lines(text))
    start = _first_unit(lines)
    end = next((at for at in range(start, len(lines)) if lines[at].opening[0] == "footer"), len(lines))
    outline = Outline([*lines[:start], *lines[end : end + 1]])
    body = _Body(outline)
    if start and lines[start - 1].opening[0] == "attached_unit":
        body.begin_party(None)
    for line, following in itertools.zip_longest(lines[start:end], lines[start + 1 : end]):
        body.read(line, following)
    outline.skipped += [line.text for line in lines[end:] if _unit_price(line)]
    return outline


def _unit_price(line: Line) -> Price | None:
    price = line.price
    if not price or price.is_extra or line.bullet or _RULED.match(line.text) or not words(price.name):
        return None
    is_label = LIST_WORDS.meaning(price.name) or line.key or line.opening[0] == "attached_unit"
    return None if is_label else price


def _is_detail(line: Line) -> bool:
    is_partner = line.opening[0] in ("leading", "attached_to")
    return bool(line.bullet or _DETAIL.match(line.text) or line.key in _DETAIL_WORDS or is_partner)


def _first_unit(lines: Sequence[Line]) -> int:
    """A title is written as a unit is, but costs as much as an army, and has no models or weapons."""
    priced = {at: price for at, line in enumerate(lines) if (price := _unit_price(line))}
    parties = {at for at, price in priced.items() if " + " in price.name and at + 1 in priced}
    total = sum(price.points for at, price in priced.items() if at not in parties)
    for at, price in priced.items():
        after = list(itertools.takewhile(lambda line: not _unit_price(line), lines[at + 1 :]))
        if any(line.opening[0] == "battle_size" and (line.price or line.value) for line in after):
            continue
        is_counted = _DETAIL.match(price.name) or any(_DETAIL.match(line.text) for line in after[:3])
        has_parts = is_counted or price.rest.startswith(":") or (after and after[0].bullet)
        is_army_sized = price.points >= SMALLEST_GAME or 2 * price.points == total
        if has_parts or at in parties or not is_army_sized:
            return at
        total -= price.points
    return len(lines)


@dataclass
class _Body:
    """Reads the lines from the first unit to the footer."""

    outline: Outline
    entry: Entry | None = None
    party: int | None = None
    party_points: int | None = None
    """What the open attached unit has still to account for, if its heading gave a price."""
    strays: list[str] = field(default_factory=list)
    """They are only chat unless another unit follows them."""

    def read(self, line: Line, following: Line | None) -> None:
        price = _unit_price(line)
        if line.opening[0] == "attached_unit":
            self.begin_party(None)
        elif price and " + " in price.name and following and _unit_price(following):
            self.begin_party(price.points)
        elif price or _is_unpriced_unit(line, following):
            self._begin_entry(_entry(price) if price else Entry(line.text))
        elif line.key == "total":
            self.outline.header.append(line)
        elif _is_heading(line):
            self.entry = self.party = None
        elif line.bullet == "*" and line.follows_gap and not _DETAIL.match(line.text):
            return  # A footnote.
        elif self.entry and (_is_detail(line) or not line.follows_gap):
            self.entry.add(line)
        elif _DETAIL.match(line.text) or line.price:
            self.outline.skipped.append(line.text)
        else:
            self.entry = None
            self.strays.append(line.text)

    def begin_party(self, points: int | None) -> None:
        self.entry, self.party, self.party_points = None, len(self.outline.entries), points

    def _begin_entry(self, entry: Entry) -> None:
        if self.party_points is not None:
            self.party = self.party if self.party_points > 0 else None
            self.party_points -= entry.points or 0
        self.entry, entry.party = entry, self.party
        self.outline.entries.append(entry)
        self.outline.skipped += self.strays
        self.strays = []


def _is_heading(line: Line) -> bool:
    if _is_detail(line):
        return False
    is_named = LIST_WORDS.meaning(price.name if (price := line.price) else line.text) == "heading"
    return is_named or line.text.isupper() or line.text.endswith(":") or bool(_RULED.match(line.text))


def _is_unpriced_unit(line: Line, following: Line | None) -> bool:
    if not following or not line.follows_gap or _is_detail(line) or _is_heading(line):
        return False
    return not following.follows_gap and bool(_DETAIL.match(following.text)) and not following.price


def _entry(price: Price) -> Entry:
    tag = _TAG.match(price.name)
    name = _WARLORD.sub("", price.name[tag.end() if tag else 0 :])
    counted = COUNTED.fullmatch(name)
    return Entry(
        name=counted["name"] if counted else name,
        points=price.points,
        size=int(counted["count"]) if counted else None,
        tag=tag[0].rstrip(": ") if tag else "",
        inline=price.rest[1:].strip() if price.rest.startswith(":") else "",
    )
