"""The free text of a profile's ratings, such as `Confident 4+ / SP Gun / Counter Attack 6`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.lexicon.spelling import comparable, words
from bot.rules.fow.cards import Rating, base_of
from bot.rules.fow.input.cards.tokens import AUTO, GRADES, RATINGS

Scores = dict[Rating, int | None]
"""None for a rating that is printed and cannot be read."""

_NUMBER = re.compile(r"(\d+) ?\+?")
_SECOND_COLUMN = re.compile(r"[(\[][^()\[\]]*[)\]]|-+ ?> ?\d\+?")
_LABELLED_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_OTHER_COLUMN = re.compile(r"mounted|\bma\b|\bpass|\b[ck]om+is+a|defensive|8 million|bayonet|elite|peasant")
"""Numbers for passengers, a commissar, defensive fire, or a unit that rolled a better rating (FOW4-08)."""
_USUALLY_UNDER = {
    Rating.MOTIVATION: (Rating.LAST_STAND, Rating.RALLY, Rating.REMOUNT, Rating.COUNTERATTACK),
    Rating.SKILL: (Rating.ASSAULT, Rating.TACTICS),
}
"""A number after a rule's name alone, as in `Crafty 3+`, is one of these, so they are asked for."""
_RULE_NAMES = re.compile(r"(?:assault (?:tank|weapon|gun)s?\b|not one last stand)(?! ?\d)")


def read_scores(text: str, base: Rating) -> tuple[Scores, list[str]]:
    """The first column of the field for `base`, and any numbers that belong to no known rating."""
    text = _RULE_NAMES.sub(" ", _LABELLED_ASIDE.sub(_aside, comparable(text)))
    pieces = _NUMBER.split(_SECOND_COLUMN.sub(" ", text))
    before, numbers = pieces[::2], [int(each) for each in pieces[1::2]]
    scores: Scores = {base: _grade(before[0], base) if not _OTHER_COLUMN.search(before[0]) else None}
    if not numbers:
        return scores, []
    strays, doubted = [], set[Rating]()
    for place, (said, number) in enumerate(zip(_captions(before), numbers, strict=True)):
        label = _label(said)
        if _is_other_column(said, label):
            continue
        if not place and label in (None, base):
            scores[base] = _score(number)
        elif label and _belongs(label, base):
            scores.setdefault(label, _score(number))
        elif words(said) and not _grade(said, base):
            strays.append(f"{' '.join(words(said))} {number}+")
            doubted.update(() if label or any(_labels(said)) else _USUALLY_UNDER.get(base, ()))
    named = (label for said in before if not _OTHER_COLUMN.search(said) for label in _labels(said))
    return {label: None for label in (*named, *doubted) if _belongs(label, base)} | scores, strays


def _captions(between: Sequence[str]) -> Iterator[str]:
    """The words that go with each number: those before it, or as in `3+ / 4+ Assault`, those after."""
    all_follow = len(between) > 2 and not words(between[1]) and _label(between[-1]) is not None
    for place, (before, after) in enumerate(pairwise(between)):
        following, *further = re.split("[/;]", after)
        is_unlabelled = not words(re.split("[/;]", before)[-1])
        ends_a_part = bool(further) or place == len(between) - 2
        follows = all_follow or (is_unlabelled and ends_a_part)
        yield following if place and follows and _label(following) else before


def _aside(found: re.Match[str]) -> str:
    """Brackets hold a second column or an erratum, unless they name a rating of their own."""
    names_one = any(_labels(found[1])) and not _OTHER_COLUMN.search(found[1])
    return f" {found[1]} " if names_one else found[0]


def _is_other_column(said: str, label: Rating | None) -> bool:
    """A commissar's number stands alone, so `Komissar / Rally 3+` is the unit's own Rally."""
    found = _OTHER_COLUMN.search(said)
    return found is not None and (
        label is None or found[0] in ("mounted", "ma", "pass") or "/" not in said[found.end() :]
    )


def _score(number: int) -> int | None:
    return number if 2 <= number <= 6 else None


def _grade(said: str, base: Rating) -> int | None:
    named = (each.meaning.split() for each in GRADES.scan(said))
    return next((int(score) for rating, score in named if rating == base), None)


def _belongs(label: Rating, base: Rating) -> bool:
    """Catalogues put some ratings in the wrong field, but Assault under Motivation is a Mounted Assault."""
    return (
        base in (Rating.MOTIVATION, Rating.SKILL)
        and base_of(label) is not label
        and (label is not Rating.ASSAULT or base is Rating.SKILL)
    )


def _label(said: str) -> Rating | None:
    """The rating that these words end with, however it is mistyped."""
    spelt = words(said)
    for phrase in (" ".join(spelt[-length:]) for length in (3, 2, 1) if len(spelt) >= length):
        near = [RATINGS.meaning(phrase)] if phrase in RATINGS else RATINGS.nearest(phrase) * (len(phrase) > 5)
        if len(near) == 1 and near[0]:
            return Rating(near[0])
    glued = (each for each in Rating if len(each) > 4 and "".join(spelt).endswith(each.replace("_", "")))
    return next(glued, None)


def _labels(said: str) -> Iterator[Rating]:
    return (Rating(each.meaning) for each in RATINGS.scan(said))


def read_figure(text: str, most: int) -> int | None:
    """A field's one number. Two, as for two models, are none."""
    numbers = re.findall(r"\d+", text)
    return int(numbers[0]) if len(numbers) == 1 and len(numbers[0]) < 4 and int(numbers[0]) <= most else None


def read_test(text: str) -> int | None:
    """Firepower or Cross."""
    return AUTO if comparable(text).startswith("auto") else read_figure(text, 6) or None
