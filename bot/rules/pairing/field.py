"""An event's entrants and matches, from which all its pairings and standings follow."""

from collections import Counter
from typing import Literal

from bot.lexicon.spelling import folded
from bot.rules.pairing.scales import Scale, Score
from bot.rules.records import Value

MAX_ENTRANTS = 256

System = Literal["swiss", "round robin", "elimination", "league"]
Ranking = Literal["wins", "score"]
Tiebreaker = Literal[
    "opponents' win rate", "strength of schedule", "victory points", "difference", "head to head"
]


class Format(Value):
    system: System = "swiss"
    rounds: int | None = None
    """Of Swiss; by default enough to leave one player unbeaten."""
    cut: int | None = None
    """How many go on from Swiss to single elimination."""
    win: int = 3
    draw: int = 1
    loss: int = 0
    tiebreakers: tuple[Tiebreaker, ...] = ("opponents' win rate", "difference", "victory points")
    clubmates_apart: bool = False
    opposite_sides: bool = False
    ranking: Ranking = "wins"
    """`score` ranks and pairs on the total of the games' scores."""
    scale: Scale | None = None
    bye_score: int | None = None
    """With none, an event that ranks on score gives the round's average winning score."""
    forfeit_score: int | None = None
    """The winner's. By default as for a bye."""


class Entrant(Value):
    id: int
    """From 1, in order of entry."""
    name: str
    user: str | None = None
    """A Discord id, or None for a player whom the organiser added."""
    faction: str = ""
    side: str = ""
    club: str = ""
    checked_in: bool = False
    dropped: bool = False


class Result(Value):
    """Each pair is for the match's first and second player."""

    winner: Literal["first", "second", "draw", "neither"]
    """`neither` is a forfeit by both."""
    scores: tuple[int, int] = (0, 0)
    forfeit: bool = False
    awarded: bool = False
    """Whether a forfeit was given its own `scores`, in place of the event's."""
    battle_points: Score | None = None
    """What a scale converted to `scores`."""


class Match(Value):
    id: int
    """From 1, across the whole event."""
    round: int
    table: int
    first: int
    second: int | None
    """None is a bye, which is a win and needs no result."""
    knockout: bool = False
    result: Result | None = None
    """Only once it stands."""

    @property
    def is_open(self) -> bool:
        return self.second is not None and self.result is None

    def has(self, entrant: int) -> bool:
        return entrant in (self.first, self.second)


class Adjustment(Value):
    """A bonus or a penalty, added to a player's total."""

    entrant: int
    points: int
    reason: str


class Field(Value):
    format: Format
    entrants: tuple[Entrant, ...] = ()
    matches: tuple[Match, ...] = ()
    """Published ones only."""
    adjustments: tuple[Adjustment, ...] = ()
    retired_id: int = 0
    """No match gets this id or a lower one again."""

    @property
    def next_id(self) -> int:
        return max([self.retired_id, *(match.id for match in self.matches)]) + 1

    def told_apart(self) -> "Field":
        """For showing: namesakes have their numbers, as in `Sam #2`."""
        bearers = Counter(folded(each.name) for each in self.entrants)
        entrants = (
            each.but(name=f"{each.name} #{each.id}") if bearers[folded(each.name)] > 1 else each
            for each in self.entrants
        )
        return self.but(entrants=tuple(entrants))

    @property
    def round(self) -> int:
        return max((match.round for match in self.matches), default=0)

    @property
    def active(self) -> tuple[Entrant, ...]:
        return tuple(entrant for entrant in self.entrants if not entrant.dropped)

    def entrant(self, entrant_id: int) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.id == entrant_id)

    def entrant_of(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == str(user)), None)

    def with_entrant(self, entrant: Entrant) -> "Field":
        others = (each for each in self.entrants if each.id != entrant.id)
        return self.but(entrants=tuple(sorted((*others, entrant), key=lambda each: each.id)))

    def without_unplayed_bye(self) -> "Field":
        """For an early finish: a bye must not be the only win of a round. A league gives all at once."""
        last = [match for match in self.matches if match.round == self.round and not match.knockout]
        unplayed = any(match.is_open for match in last) and not any(match.result for match in last)
        if not unplayed or self.format.system == "league":
            return self
        return self.but(matches=tuple(each for each in self.matches if each.second or each not in last))

    def with_match(self, match: Match) -> "Field":
        others = (each for each in self.matches if each.id != match.id)
        return self.but(matches=tuple(sorted((*others, match), key=lambda each: each.id)))
