"""A whole force as players paste it: formations, units and their counted teams, among points and codes."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from bot.lexicon.left_out import LeftOut
from bot.lexicon.phrasebook import Phrasebook
from bot.lexicon.spelling import plain
from bot.lexicon.tables import Line, numbered_lines
from bot.rules.fow.input.cards.reading import tidy
from bot.rules.fow.input.cards.tokens import RULES, Kind, is_card, tokens
from bot.rules.fow.input.grammar.platoon import MAX_NOTE
from bot.rules.fow.input.words.fields import MAX_LINE, MAX_NAME

_HEADINGS = Phrasebook("fow-cards.headings")
_BULLET = re.compile(r"^[\s*+•·◦▪>_#`-]*(?:\d+[.)]\s)?|[\s*_`:-]+$")
_POINTS = re.compile(
    r"(?i)[(\[]?\b(?:\d{1,3} ?(?:points?|pts?)\b\.?|(?:points?|pts):? \d{1,3}\b)[)\]]?"
    r"|[(\[]\d{1,3}[)\]] *$|(?: - |\t| {2})\d{1,3} *$"
)
_CODE = re.compile(r"[(\[]?\b(?:[LM][A-Z]{1,2})-?\d{3}[a-z]?\b[)\]]?")
"""A card's number in Forces of War, such as LB101."""
_COUNTED = re.compile(r"(?i)\d{1,2}(?: ?x ?| )(?!pdr|mm|cm|inch)\w")
_NAME_ENDS = re.compile(r"\s*(?:[:=(\t]| - |,)\s*(?=\d)| (?=\d{1,2}x )")


def force_lines(text: str, left_out: list[LeftOut]) -> list[Line]:
    """A line of the notation for each unit, under a name of its own."""
    units: list[tuple[int, str, str, list[str]]] = []
    place, is_open = "", False
    rows = list(_rows(text))
    for at, (number, title, teams) in enumerate(rows):
        has_teams_next = at + 1 < len(rows) and not rows[at + 1][1] and bool(rows[at + 1][2])
        heading = _heading(title)
        if heading == "option" and units:
            units[-1][3].append(f"{{{tidy(f'{title} {teams}', MAX_NOTE)}}}")
        elif heading in ("total", "option"):
            left_out.append(LeftOut("line", f"{title} {teams}".strip(), number))
        elif (
            title and not teams and (not has_teams_next or heading == "support" or _is_over_units(rows[at:]))
        ):
            place, is_open = (
                {"support": "support", "formation": f'formation "{tidy(title)}"'}.get(heading, place),
                False,
            )
            left_out += [LeftOut("line", title, number)] * (not heading)
        elif title or (teams and not is_open and _COUNTED.match(teams)) or (teams and not units):
            units.append((number, title, place, [teams] if teams else []))
            is_open = not teams
        elif teams:
            units[-1][3].append(teams)
        else:
            is_open = False
    seen: Counter[str] = Counter()
    return [Line(number, _line(title, place, teams, seen)) for number, title, place, teams in units]


def _rows(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line's title and what it says of teams. A gap after teams is a row with neither."""
    last, had_teams = 0, False
    lines = list(numbered_lines(text))
    # Text that is copied from a web page may have an empty line after every line.
    steps = [later[0] - earlier[0] for earlier, later in pairwise(lines)]
    spacing = 2 if len(steps) > 1 and min(steps) == 2 else 1
    for number, line in lines:
        if number > last + spacing and had_teams:
            yield number, "", ""
        bare = _BULLET.sub("", _CODE.sub(" ", _POINTS.sub(" ", plain(line[:MAX_LINE]))))
        if bare and not line.lstrip().startswith("//"):
            title, teams = _title_and_teams(bare)
            last, had_teams = number, bool(teams)
            yield number, title, teams


def _title_and_teams(line: str) -> tuple[str, str]:
    if named := re.fullmatch(r"([^=:]*)=(.*)", line):
        return named[1].strip(), named[2].strip()
    for end in _NAME_ENDS.finditer(line):
        is_its_own_count = _COUNTED.match(line) and not _heading(line[: end.start()])
        if _COUNTED.match(line, end.end()) and not is_its_own_count and not _has_figures(line[: end.start()]):
            teams = line[end.end() :]
            return line[: end.start()], teams.removesuffix(")") if "(" in end[0] else teams
    counts = _COUNTED.match(line) and (not _heading(line) or re.match(r"\d+ ?x", line))
    is_a_rule = line in RULES and not _heading(line) and RULES.meaning(line) != "hq"
    return ("", line) if counts or is_a_rule or _has_figures(line) else (line, "")


def _has_figures(line: str) -> bool:
    return any(
        each.kind in (Kind.ARMOUR, Kind.FIGURES) or (each.kind is Kind.RATINGS and not _heading(line))
        for each in tokens(line)
    )


def _heading(title: str) -> str:
    """What its last telling word makes it. `Support Platoon` is a unit, and `Add …` only ever leads."""
    found = list(_HEADINGS.scan(title))
    if found and found[0].start == 0 and found[0].meaning in ("total", "option"):
        return found[0].meaning
    return next((each.meaning for each in reversed(found) if each.meaning not in ("total", "option")), "")


def _is_over_units(rows: list[tuple[int, str, str]]) -> bool:
    """A formation's name may stand straight over bare lines, the first of which is its HQ."""
    return _heading(rows[0][1]) == "formation" and _is_hq(rows[1][2]) and not _is_hq(rows[0][1])


def _is_hq(text: str) -> bool:
    return any(each.meaning == "hq" for each in RULES.scan(text))


def _line(title: str, place: str, teams: list[str], seen: Counter[str]) -> str:
    said = ", ".join(teams)
    name = tidy(
        (title or re.split(r"[,:]", re.sub(r"^\d+ ?x? *", "", said))[0]).replace(":", " "), MAX_NAME - 3
    )
    seen[name.casefold()] += 1
    name += f" {seen[name.casefold()]}" * (seen[name.casefold()] > 1)
    heading = " ".join(filter(None, ["V4" * (not is_card(said)), "HQ" * _is_hq(title), place]))
    return f"{name} = {heading}: {said}"
