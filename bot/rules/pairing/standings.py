"""Who stands where, and the terms of every sum that decided it.

A bye is a win with no opponent, and a forfeit counts as a meeting. They score what the event says.
A knockout match decides how far a player went, and adds to no total.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import groupby
from typing import Literal

from bot.frozen import frozen
from bot.lexicon.spelling import folded
from bot.rules.pairing.field import Entrant, Field, Format, Match, Tiebreaker
from bot.rules.pairing.scales import NARROWEST_WIN, Score

Verdict = Literal["win", "draw", "loss"]


@frozen
class Played:
    """A decided match, as one of its players sees it."""

    match: Match
    opponent: int | None
    verdict: Verdict
    scores: Score | None
    """Their own first."""
    battle_points: Score | None = None


@frozen
class Sum:
    terms: tuple[tuple[int | None, Fraction], ...]
    """Each with the opponent whom it comes from, or None for a bye."""
    averaged: bool = False

    @property
    def value(self) -> Fraction:
        total = sum((term for _, term in self.terms), Fraction(0))
        return total / len(self.terms) if self.averaged and self.terms else total


@frozen
class Standing:
    entrant: Entrant
    place: int
    points: int
    """The total that the event ranks on, with any bonus or penalty."""
    played: tuple[Played, ...]
    tiebreakers: Mapping[Tiebreaker, Sum]
    """Head to head is missing unless it was applied."""
    reached: int | None
    """The knockout round that they are in or went out in, and one more after winning it."""

    @property
    def counted(self) -> list[Played]:
        return [each for each in self.played if not each.match.knockout]

    def count(self, verdict: Verdict) -> int:
        return sum(each.verdict == verdict for each in self.counted)

    @property
    def win_rate(self) -> Fraction:
        return Fraction(2 * self.count("win") + self.count("draw"), 2 * len(self.counted) or 1)


@frozen
class SideTotal:
    side: str
    players: int
    points: int
    wins: int


def points_for(played: Played, rules: Format) -> int:
    if rules.ranking == "score":
        return played.scores[0] if played.scores else 0
    return {"win": rules.win, "draw": rules.draw, "loss": rules.loss}[played.verdict]


def seen_by(match: Match, entrant: int) -> Played | None:
    """None while the match is open."""
    if match.second is None:
        return Played(match, None, "win", None)
    if (result := match.result) is None:
        return None
    first = entrant == match.first
    won = result.winner == ("first" if first else "second")
    verdict: Verdict = "draw" if result.winner == "draw" else "win" if won else "loss"
    unplayed = (result.forfeit or result.winner == "neither") and not result.awarded

    def own_first(score: Score | None) -> Score | None:
        return score if first or score is None else (score[1], score[0])

    scores = None if unplayed else own_first(result.scores)
    return Played(
        match, match.second if first else match.first, verdict, scores, own_first(result.battle_points)
    )


def counted_for(field: Field, match: Match, entrant: int) -> Played | None:
    """The same, with the event's score for a bye or a forfeit."""
    seen = seen_by(match, entrant)
    return replace(seen, scores=_walkover(field, match, seen.verdict)) if seen and not seen.scores else seen


def _walkover(field: Field, match: Match, verdict: Verdict) -> Score | None:
    rules = field.format
    given = rules.bye_score if match.second is None or rules.forfeit_score is None else rules.forfeit_score
    if given is None and rules.ranking == "score":
        given = _average_win(field, match.round)
    if given is None or (match.result and match.result.winner == "neither"):
        return None
    return (given, 0) if verdict == "win" else (0, given)


def _average_win(field: Field, number: int) -> int:
    """With a half rounded up. Until a game of the round is won, it is the narrowest win."""
    results = (match.result for match in field.matches if match.round == number)
    best = [max(each.scores) for each in results if each and not each.forfeit and each.winner != "draw"]
    return (2 * sum(best) + len(best)) // (2 * len(best)) if best else NARROWEST_WIN[field.format.scale]


def side_totals(rows: Iterable[Standing]) -> list[SideTotal]:
    """Best first. A side is spelt as its best player spells it."""
    sides: dict[str, list[Standing]] = {}
    for row in rows:
        if row.entrant.side:
            sides.setdefault(folded(row.entrant.side), []).append(row)
    totals = (
        SideTotal(
            own[0].entrant.side,
            len(own),
            sum(row.points for row in own),
            sum(row.count("win") for row in own),
        )
        for own in sides.values()
    )
    return sorted(totals, key=lambda total: (-total.points, -total.wins))


def winners(field: Field) -> tuple[Entrant, ...]:
    """Nobody, if no match was decided or the final was abandoned."""
    final = [match.result for match in field.matches if match.knockout and match.round == field.round]
    abandoned = bool(final) and all(result and result.winner == "neither" for result in final)
    played = any(match.result for match in field.matches) and not abandoned
    return tuple(each.entrant for each in standings(field) if played and each.place == 1)


def standings(field: Field) -> tuple[Standing, ...]:
    """Best first. Players whom nothing separates share a place, and are listed in order of entry."""
    rules = field.format
    matches: dict[int | None, list[Match]] = {}
    for match in sorted(field.matches, key=lambda each: (each.round, each.id)):
        for player in (match.first, match.second):
            matches.setdefault(player, []).append(match)
    dropped = {each.id for each in field.entrants if each.dropped}
    rows = [_unranked(field, each, matches.get(each.id, ()), dropped) for each in field.entrants]
    rates = {row.entrant.id: row.win_rate for row in rows}
    points = {row.entrant.id: Fraction(row.points) for row in rows}
    bonus: Counter[int] = Counter()
    for each in field.adjustments:
        bonus[each.entrant] += each.points
    # A prize for painting makes nobody a stronger opponent.
    rows = [
        replace(row, tiebreakers=_sums(row, rules, rates, points), points=row.points + bonus[row.entrant.id])
        for row in rows
    ]

    groups = _split(rows, [row.reached or 0 for row in rows])
    # Those who went out in the same round of a plain knockout are level.
    if rules.system != "elimination":
        groups = [part for group in groups for part in _split(group, [row.points for row in group])]
        for tiebreaker in rules.tiebreakers:
            groups = [part for group in groups for part in _break_tie(group, tiebreaker, rules)]
    ranked: list[Standing] = []
    for group in groups:
        place = len(ranked) + 1
        ranked += [replace(row, place=place) for row in group]
    return tuple(ranked)


def _unranked(field: Field, entrant: Entrant, matches: Iterable[Match], dropped: set[int]) -> Standing:
    played, points, reached = [], 0, None
    for match in matches:
        if seen := counted_for(field, match, entrant.id):
            played.append(seen)
        if match.knockout:
            if seen is None or seen.verdict == "draw":  # Undecided, unless the opponent has left.
                through = not entrant.dropped and bool(dropped & {match.first, match.second})
            else:
                through = seen.verdict == "win"
            reached = match.round + through
        elif seen:
            points += points_for(seen, field.format)
    return Standing(entrant, 0, points, tuple(played), {}, reached)


def _sums(
    row: Standing, rules: Format, rates: Mapping[int, Fraction], points: Mapping[int, Fraction]
) -> dict[Tiebreaker, Sum]:
    met = [each.opponent for each in row.counted if each.opponent is not None]
    figures = (
        (each.opponent, each.battle_points if rules.scale == "20-0" else each.scores) for each in row.counted
    )
    scored = [(opponent, scores) for opponent, scores in figures if scores]
    sums: dict[Tiebreaker, Sum] = {
        "opponents' win rate": Sum(tuple((who, rates[who]) for who in met), averaged=True),
        "strength of schedule": Sum(tuple((who, points[who]) for who in met)),
        "victory points": Sum(tuple((who, Fraction(own)) for who, (own, _) in scored)),
        "difference": Sum(tuple((who, Fraction(own - theirs)) for who, (own, theirs) in scored)),
    }
    return {name: sums[name] for name in rules.tiebreakers if name in sums}


def _break_tie(tied: list[Standing], tiebreaker: Tiebreaker, rules: Format) -> list[list[Standing]]:
    if len(tied) == 1:
        return [tied]
    if tiebreaker == "head to head":
        among = {row.entrant.id for row in tied}
        if not all(among - {each.opponent for each in row.counted} == {row.entrant.id} for row in tied):
            return [tied]  # Unless all have met, it would reward the luck of the pairing.
        tied = [
            replace(row, tiebreakers={**row.tiebreakers, tiebreaker: _points_among(row, among, rules)})
            for row in tied
        ]
    return _split(tied, [row.tiebreakers[tiebreaker].value for row in tied])


def _points_among(row: Standing, among: set[int], rules: Format) -> Sum:
    met = (each for each in row.counted if each.opponent in among)
    return Sum(tuple((each.opponent, Fraction(points_for(each, rules))) for each in met))


def _split(rows: Sequence[Standing], values: Sequence[Fraction | int]) -> list[list[Standing]]:
    """Into groups of equal value, highest first."""
    ordered = sorted(zip(values, rows, strict=True), key=lambda pair: pair[0], reverse=True)
    return [[row for _, row in group] for _, group in groupby(ordered, key=lambda pair: pair[0])]
