"""A list of counters as players write it: `K5: 9-1, 2x 4-6-7 with LMG`."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import field, replace
from typing import Any

from bot.frozen import frozen
from bot.lexicon.spelling import folded, plain
from bot.rules.asl.input.counter_words import Token, count_in, tokens
from bot.rules.asl.input.shots import HEX

_HEADING = re.compile(rf"(?<![^\s,;])({HEX})((?: +[^\s:,;]+){{0,3}}?) *:")
_FIRST_HEX = re.compile(rf"({HEX})(?: +[-=]+>?)? +(.+)")
_BULLET = re.compile(r"^\s*[-*•]\s+")
_LIKE_A_VEHICLE = re.compile(r"[A-Z]{1,3}-[0-9]{1,3}\b|M[0-9]{1,2}A[0-9]\b")
_LONGEST_ENTRY = 150
_MAIN = ("figures", "weapon")


@frozen
class Written:
    """One counter, or several that are alike."""

    name: str
    label: str = ""
    """The part of the name that the player made up."""
    facts: dict[str, Any] = field(default_factory=dict)
    """By the names of the fields of `Counter` and `Weapon`."""
    count: int | None = None
    hex: str | None = None
    is_bare: bool = False
    """It says what the counter is, and not which."""
    is_carried: bool = False
    """By the last unit before it."""
    is_for_each: bool = False
    may_be_vehicle: bool = False
    unread: str = ""
    """Words in the name that may have been meant to say something of the counter."""


def read_counters(typed: str, is_name: Callable[[str], bool], *, with_hexes: bool) -> list[Written]:
    """`is_name` knows the side's units, whose names stay whole. `with_hexes` reads a hex beside a counter."""
    return [
        replace(each, hex=each.hex or place, facts=facts | each.facts)
        for place, facts, text in _stacks(plain(typed), with_hexes=with_hexes)
        for entry in _entries(text, is_name)
        for each in _read(entry, is_name, with_hexes=with_hexes)
    ]


def _stacks(text: str, *, with_hexes: bool) -> Iterator[tuple[str | None, dict[str, Any], str]]:
    """A slash command turns lines into spaces, so a heading such as `K5 level 1:` may come anywhere."""
    place: str | None = None
    facts: dict[str, Any] = {}
    for typed in text.splitlines():
        line, at = _BULLET.sub("", typed).strip(), 0
        first = _FIRST_HEX.fullmatch(line) if with_hexes and ":" not in line else None
        if first and any(token.kind in _MAIN for token in tokens(first[2].split(",")[0])):
            place, facts, line = first[1], {}, first[2]
        if line.endswith(":") and not _HEADING.search(line):  # A title, such as `Germans:`.
            continue
        for heading in re.finditer(f"(?={_HEADING.pattern})", line):
            words = list(tokens(heading[2]))
            if all(token.kind in ("state", "link") for token in words):
                yield place, facts, line[at : heading.start()]
                place, facts, at = heading[1], _facts(words), line.index(":", heading.end(2)) + 1
        yield place, facts, line[at:]


def _entries(text: str, is_name: Callable[[str], bool]) -> list[str]:
    """What only qualifies a counter stays with it, as in `MMG, ROF 2`."""
    entries: list[str] = []
    for entry in filter(None, (" ".join(each.split()) for each in re.split("[,;]", text))):
        last = entries[-1] if entries and len(entries[-1]) < _LONGEST_ENTRY else ""
        if re.fullmatch("[A-Z]", entry) and re.search("[0-9G] [A-Z]$", last) and not is_name(entry):
            entries.append(last[:-1] + entry)  # `4-6-7 A, B, C`
            continue
        read = list(tokens(f"MG {entry}"))[1:]
        qualifies = all(token.kind in ("trait", "state", "link") for token in read)
        follows = read and read[0].facts.get("link") == "with"
        if last and read and not is_name(entry) and (follows or (qualifies and _takes(last, read[-1]))):
            entries[-1] += f" {entry}"
        else:
            entries.append(entry)
    return entries


def _takes(before: str, last: Token) -> bool:
    """After a plain name, `Green` and `B2` are more names."""
    if last.kind != "trait":
        return last.kind == "state"
    main = next((token for token in tokens(before) if token.kind in _MAIN), None)
    return main is not None and (main.kind == "weapon" or next(tokens(last.text)).kind == "trait")


def _read(entry: str, is_name: Callable[[str], bool], *, with_hexes: bool) -> Iterator[Written]:
    read = list(tokens(entry))
    if is_name(entry):
        is_bare = all(token.kind in (*_MAIN, "type", "vehicle") for token in read)
        meant = list(_read(entry, lambda name: False, with_hexes=False)) if is_bare else []
        yield (
            meant[0] if len(meant) == 1 and folded(meant[0].name) == folded(entry) else Written(entry, entry)
        )
    elif any(token.kind in _MAIN for token in read) and not _is_loose_number(read):
        yield from _counters(entry, read, with_hexes=with_hexes)
    else:
        *_, link, last = (None, None, *read)
        is_placed = with_hexes and read[2:] and link and link.facts.get("link") == "in"
        if is_placed and link and last and re.fullmatch(HEX, last.text):  # `T-34 in K5`
            yield replace(_named(entry[: link.start].strip(), read[:-2]), hex=last.text)
        else:
            yield _named(entry, read)


def _counters(entry: str, read: Sequence[Token], *, with_hexes: bool) -> list[Written]:
    """A hex at the end is for them all, and `with LMG and DC` gives both to one unit."""
    main = next(token for token in read if token.kind in _MAIN)
    links = [
        at for at, token in enumerate(read) if token.facts.get("link") == "with" and token.end <= main.start
    ]
    cut = links[-1] if links else 0
    found = [_named(entry[: read[cut].start].strip(), read[:cut])] if cut else []
    for group in _groups(read[cut:]):
        each = _counter(group, with_hexes=with_hexes)
        goes_on = bool(found) and found[-1].is_carried and "kind" in each.facts
        found.append(replace(each, is_carried=bool(found) and (each.is_carried or goes_on)))
    return [replace(each, hex=each.hex or found[-1].hex) for each in found]


def _is_loose_number(read: Sequence[Token]) -> bool:
    """`Tank 217` and `Hill 467` are names."""
    main = [token for token in read if token.kind in _MAIN]
    is_named = any(
        token.kind == "vehicle" or (token.kind == "name" and len(token.text) > 2)
        for token in read
        if token.end < main[0].start and not count_in(token)
    )
    return (
        len(main) == 1
        and main[0].kind == "figures"
        and main[0].end - main[0].start == 3
        and ("range" in main[0].facts and is_named)
    )


def _groups(read: Sequence[Token]) -> list[list[Token]]:
    """One for each counter, where no comma parts them."""
    groups: list[list[Token]] = [[]]
    for token in read:
        last = groups[-1]
        mains = [at for at, each in enumerate(last) if each.kind in _MAIN]
        if token.kind in _MAIN and mains:
            after = range(mains[0] + 1, len(last))
            links = [at for at in after if last[at].facts.get("link") in ("with", "and")]
            is_counted = after and (
                count_in(last[-1]) or (last[-1].kind == "count" and last[-1].text[0] != "x")
            )
            cut = links[-1] if links else len(last) - bool(is_counted)
            groups[-1:] = [last[:cut], last[cut:]]
        groups[-1].append(token)
    return groups


def _facts(read: Sequence[Token]) -> dict[str, Any]:
    facts = {name: value for token in read for name, value in token.facts.items()}
    if distinctions := [each for token in read for each in token.facts.get("distinctions", ())]:
        facts["distinctions"] = tuple(dict.fromkeys(distinctions))
    return {name: value for name, value in facts.items() if name not in ("link", "count", "vehicle")}


def _count(read: Sequence[Token]) -> tuple[int | None, list[Token]]:
    """The count, and the other tokens."""
    words = [token for token in read if token.kind != "link"]
    for token in words:
        if token.kind == "count":
            return token.facts["count"], [each for each in words if each is not token]
    if words[1:] and words[1].kind != "name" and (count := count_in(words[0])) is not None:
        return count, words[1:]
    return None, words


def _counter(read: Sequence[Token], *, with_hexes: bool) -> Written:
    count, words = _count(read)
    names = [token for token in words if token.kind in ("name", "vehicle")]
    place = names.pop() if with_hexes and names and re.fullmatch(HEX, names[-1].text) else None
    facts = _facts(words)
    if main := next((token for token in words if token.kind in _MAIN), None):
        facts |= main.facts
    if "leadership" in facts and any(token.facts.get("type") == "hero" for token in words):
        facts["heroic"] = True
    kept = [token for token in words if token in names or token is main or _is_in_name(token, main)]
    links = [token.facts["link"] for token in read if token.kind == "link"]
    with_at = next((token.start for token in read if token.facts.get("link") == "with"), None)
    is_weapon = facts.get("type") == "weapon"
    is_carried = is_weapon and main is not None and with_at is not None and with_at < main.start
    return Written(
        " ".join(token.text for token in kept),
        " ".join(token.text for token in names),
        facts,
        count,
        place.text if place else None,
        is_bare=all(token.kind == "vehicle" for token in names),
        is_carried=is_carried,
        is_for_each="each" in links,
        unread=_unread(read, [token for token in names if main and token.start > main.start]),
    )


def _unread(read: Sequence[Token], after: Sequence[Token]) -> str:
    """Of the words after a counter's figures, a letter or a capitalised name is surely a name."""
    is_linked = any(
        token.kind == "link" and read.index(token) + 1 == read.index(after[0]) for token in read if after
    )
    is_name = all(
        re.fullmatch(r"[^\W\d]{1,2}[0-9]{0,2}|#?[0-9]", each.text) or each.text.istitle() for each in after
    )
    return "" if is_name and not is_linked else " ".join(token.text for token in after)


def _is_in_name(token: Token, main: Token | None) -> bool:
    """Figures say by themselves that it is a squad or a leader."""
    goes_unsaid = token.facts in ({"type": "squad"}, {"type": "leader"})
    return token.kind == "type" and not (main and goes_unsaid)


def _named(entry: str, read: Sequence[Token]) -> Written:
    """With no figures, a word such as `Green` or `Broken` may be part of a name, so less is read."""
    kinds = [token.kind for token in read]
    count, words = _count(read)
    if "type" in kinds and not any(token.kind in ("name", "vehicle") for token in words):
        return _counter(read, with_hexes=False)
    if [token.text for token in words] == ["?"]:
        return Written("Dummy", facts={"type": "dummy"}, count=count, is_bare=True)
    states: list[Token] = []
    while words[1:] and (words[-1].kind == "state" or _is_a_number(words[-1])):
        states.append(words.pop())
    name = entry[words[0].start : words[-1].end] if words and (states or count is not None) else entry
    if count and len(words) == 1:
        name = words[0].text
    facts = _facts([*states, *(token for token in words if token.kind == "type")])
    vehicles = [token.facts["vehicle"] for token in words if token.kind == "vehicle"]
    sure = [each for each in vehicles if each != "doubtful"]
    # `Tank Hunters` are infantry: a plain word counts only alone, or with a number or a letter.
    is_vague = any(token.kind == "name" and token.text.isalpha() and len(token.text) > 3 for token in words)
    if sure and not is_vague and "type" not in facts:
        facts["type"] = sure[0]
    return Written(
        name,
        name,
        facts,
        count,
        is_bare=len(words) == 1 and bool(sure),
        may_be_vehicle="type" not in facts and bool(vehicles or _LIKE_A_VEHICLE.match(name)),
    )


def _is_a_number(token: Token) -> bool:
    return token.kind == "trait" and not token.facts.keys() & {"quality", "distinctions"}
