"""A fourth edition unit card's ratings, each as the score needed."""

from enum import StrEnum

from bot.rules.records import Value


class Rating(StrEnum):
    """Each value is a field of `Card`."""

    MOTIVATION = "motivation"
    LAST_STAND = "last_stand"
    RALLY = "rally"
    REMOUNT = "remount"
    COUNTERATTACK = "counterattack"
    FOLLOW_ME = "follow_me"
    SKILL = "skill"
    ASSAULT = "assault"
    TACTICS = "tactics"
    RANGING = "ranging"
    DIG_IN = "dig_in"
    HIT_ON = "hit_on"
    SAVE = "save"
    CROSS = "cross"


BASE_RATINGS = (Rating.MOTIVATION, Rating.SKILL, Rating.HIT_ON)
STANDS_IN = {
    Rating.LAST_STAND: Rating.MOTIVATION,
    Rating.RALLY: Rating.MOTIVATION,
    Rating.REMOUNT: Rating.MOTIVATION,
    Rating.COUNTERATTACK: Rating.MOTIVATION,
    Rating.FOLLOW_ME: Rating.MOTIVATION,
    Rating.ASSAULT: Rating.SKILL,
    Rating.TACTICS: Rating.SKILL,
    Rating.RANGING: Rating.SKILL,
    Rating.DIG_IN: Rating.TACTICS,
}
"""What is used for a rating that a card does not print (FOW4-05 to FOW4-08)."""


def basic(rating: Rating) -> Rating:
    """Motivation for Rally, Skill for Dig In, and so on."""
    return basic(STANDS_IN[rating]) if rating in STANDS_IN else rating


def base_of(rating: Rating) -> Rating:
    """The rating under which a card prints it."""
    return base_of(STANDS_IN[rating]) if rating in STANDS_IN else rating


class Card(Value):
    """None is a rating that is not printed, or not yet known."""

    motivation: int | None = None
    last_stand: int | None = None
    rally: int | None = None
    remount: int | None = None
    counterattack: int | None = None
    follow_me: int | None = None
    skill: int | None = None
    assault: int | None = None
    tactics: int | None = None
    ranging: int | None = None
    dig_in: int | None = None
    hit_on: int | None = None
    save: int | None = None
    cross: int | None = None
    unread: tuple[Rating, ...] = ()
    """Printed, but not known, so that nothing stands in for them."""

    def score(self, rating: Rating) -> int:
        """A command asks for what a card lacks as it finds its platoons, so the rules may count on this."""
        printed: int | None = getattr(self, rating)
        return printed or self.score(STANDS_IN[rating])
