"""A spotter that is given only by its Skill: `4+` or `veteran`."""

import re

from bot.lexicon.spelling import folded
from bot.rules.fow.cards import Rating
from bot.rules.fow.input.cards.tokens import GRADES


def read_skill(typed: str) -> int | None:
    text = folded(typed)
    graded = [found.meaning.split() for found in GRADES.scan(text)]
    rest = re.sub(rf"\b(?:{GRADES.pattern()}|{Rating.SKILL})\b", "", text).strip()
    if any(rating != Rating.SKILL for rating, _ in graded) or len(graded) > 1:
        return None
    if number := re.fullmatch(r"([2-6]) ?\+?", rest):
        return int(number[1])
    return int(graded[0][1]) if graded and not rest else None
