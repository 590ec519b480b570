"""Text that holds several platoons, cut into a line for each."""

import bisect
import itertools
import re
from collections.abc import Callable, Iterator, Sequence

from bot.lexicon.spelling import plain
from bot.rules.fow.battle import MAX_PLATOONS
from bot.rules.fow.input.cards.tokens import has_count, is_card
from bot.rules.fow.input.grammar.platoon import name_and_line
from bot.rules.fow.input.words.fields import MAX_LINE, platoon_fields
from bot.rules.fow.input.words.meanings import Shape, Small, Token, Word
from bot.rules.fow.input.words.tokens import tokens

_GLANCE = 120
"""Characters, in which most platoons have shown both a team and a rating."""
_RATINGS = {"motivation", "skill"}
_NAME_FIRST = re.compile(r"[^=:]*=\s*[^\W\d]")


def _ratings(typed: str) -> set[str]:
    return {field for word in tokens(name_and_line(typed)[1]) for field in platoon_fields(word)} & _RATINGS


def has_teams(typed: str) -> bool:
    return any(word.is_noun or word.is_count for word in tokens(name_and_line(typed[:MAX_LINE])[1]))


def has_figures(typed: str) -> bool:
    """Whether it has both ratings, armour or a weapon's figures, and is more than counts and names."""
    words = tokens(name_and_line(typed[:MAX_LINE])[1])
    figures = (Shape.ARMOUR, Word.TANK_ASSAULT, Word.ROF, Word.ANTI_TANK, Word.FIREPOWER, Word.UNARMOURED)
    return _ratings(typed[:MAX_LINE]) == _RATINGS or any(
        word.meaning in figures and (word.numbers or word.meaning is Word.UNARMOURED) for word in words
    )


def is_typed_out(typed: str) -> bool:
    """Whether it is more than a name could be: it has a rating or a figure, or it begins with a count."""
    if is_card(typed) and any(map(str.isdigit, typed.lower().replace("v4", ""))):
        return True
    words = tokens(typed[:MAX_LINE])
    has_figures = any(word.numbers and word.meaning is not Shape.NUMBER for word in words)
    begins_teams = any(one.is_count and not other.is_count for one, other in itertools.pairwise(words))
    return has_figures or begins_teams or (bool(_ratings(typed[:MAX_LINE])) and has_teams(typed))


def platoon_lines(typed: str) -> list[str]:
    """A name, or a rating that the platoon already has, begins the next. Anything else carries on."""
    lines: list[str] = []
    so_far = ""
    for piece in filter(str.strip, re.split(r"[;|\n]", typed)):
        if lines and not (has_teams(so_far) and _begins_a_platoon(piece, so_far)):
            lines[-1] += f", {piece}"
            # Reading the whole line again for each piece would be slow, so a long one keeps only what tells.
            if (
                len(so_far) < _GLANCE
                or _ratings(piece) - _ratings(so_far)
                or has_teams(piece) > has_teams(so_far)
            ):
                so_far += f", {piece}"
        else:
            lines.append(so_far := piece.strip())
    return [part for line in lines for part in cut_at_ratings(line)]


def _begins_a_platoon(piece: str, before: str) -> bool:
    if is_card(before):
        return (is_card(piece) and has_count(piece)) or bool(_NAME_FIRST.match(piece))
    first = next(iter(tokens(piece)), None)
    leads = first is not None and bool(platoon_fields(first).keys() & _RATINGS) and has_teams(piece)
    return bool(_NAME_FIRST.match(piece)) or leads or bool(_ratings(piece) & _ratings(before))


def cut_at_ratings(typed: str) -> Iterator[str]:
    """`CT: 4 infantry, CV: 2 tanks` is two platoons, and so is `4 rifles CT and 2 Shermans CV`."""
    if is_card(typed) or not _is_rated_twice(typed):
        yield typed
        return
    text, start = plain(typed), 0
    marks = [word for word in tokens(text) if word.meaning in (Shape.COMMA, Small.AND, Small.PLUS)]
    for _ in range(MAX_PLATOONS):
        if (mark := _next_cut(text, start, marks)) is None:
            break
        yield text[start : mark.start].strip()
        start = mark.end
    yield text[start:].strip() if start else typed


def _next_cut(text: str, start: int, marks: Sequence[Token]) -> Token | None:
    """It reads no further than the second platoon, so that a long line costs no more for each."""
    ahead = [mark for mark in marks if mark.start >= start]
    count = _first(lambda at: _is_rated_twice(text[start : ahead[at].start]), len(ahead))
    opening = text[start : ahead[count].start if count < len(ahead) else None].strip()
    if is_card(opening) or not _is_rated_twice(opening):
        return None
    # Ratings that lead take in all that follows them, and ratings that trail take in all before.
    leads = any(platoon_fields(word).keys() & _RATINGS for word in tokens(name_and_line(opening)[1])[:1])
    for mark in ahead[:count][:: -1 if leads else 1]:
        rest = text[mark.end :]
        if _is_a_platoon(text[start : mark.start]) and (_is_a_platoon(rest[:_GLANCE]) or _is_a_platoon(rest)):
            return mark
    return None


def _first(holds: Callable[[int], bool], size: int) -> int:
    """Of a test that stays true once it is. It doubles its reach, since the answer is usually near."""
    reach = 1
    while reach < size and not holds(reach):
        reach *= 2
    return bisect.bisect(range(size), False, reach // 2, min(reach, size), key=holds)


def _is_a_platoon(typed: str) -> bool:
    return has_teams(typed) and bool(_ratings(typed))


def _is_rated_twice(typed: str) -> bool:
    given = [field for word in tokens(name_and_line(typed)[1]) for field in platoon_fields(word)]
    return any(given.count(rating) > 1 for rating in _RATINGS)
