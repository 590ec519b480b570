"""Who plays whom next, in each system."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, count

from bot.errors import Illegal
from bot.rules.pairing.field import Field, Match
from bot.rules.pairing.standings import standings
from bot.rules.pairing.swiss import Player, pair
from bot.rules.pairing.tables import on_fresh_tables
from bot.text import t, tn

Pair = tuple[int, int]
Seats = tuple[int | None, int | None]
"""A table with one seat empty is a bye, and one with both empty is left out."""


def next_round(field: Field, lots: Sequence[int]) -> tuple[Match, ...]:
    """`lots` is every entrant's id in a random order. A league gets all its fixtures at once."""
    system = field.format.system
    if system == "league" and (unmet := _unmet(field)):
        return _fixtures(field, unmet) if field.matches else _league(field)
    _require_results(field)
    if is_complete(field):
        return ()
    active = _active(field)
    drawn = [entrant for entrant in lots if entrant in active]
    if knockouts := _last_knockouts(field):
        return _round(field, _advanced(field, knockouts), knockout=True)
    if system == "elimination":
        return _round(field, _bracket(drawn), knockout=True)
    if system == "round robin":
        return _round(field, _round_robin(field))
    if field.round < swiss_rounds(field):
        return _round(field, _swiss(field, drawn))
    places = {line.entrant.id: line.place for line in standings(field)}
    seeds = sorted(drawn, key=places.__getitem__)
    return _round(field, _bracket(seeds[: field.format.cut]), knockout=True)


def is_complete(field: Field) -> bool:
    if awaited(field):
        return False
    if knockouts := _last_knockouts(field):
        return len(knockouts) == 1 or all(_survivor(field, match) is None for match in knockouts)
    if len(field.active) < 2:
        return True
    if field.format.system == "swiss":
        return field.round >= swiss_rounds(field) and (field.format.cut or 0) < 2
    return field.format.system != "elimination" and not _unmet(field)


def swiss_rounds(field: Field) -> int:
    """The default goes by those who played round one, so that drops and late entries do not move it."""
    starters = _seated(match for match in field.matches if match.round == 1) or _active(field)
    return field.format.rounds or max(1, (len(starters) - 1).bit_length())


def awaited(field: Field) -> tuple[Match, ...]:
    """The matches that hold the event up. A knockout or league match with a dropped player does not."""
    active = _active(field)
    league = field.format.system == "league"
    undecided = [match for match in field.matches if match.is_open and not match.knockout]
    undecided += [
        match
        for match in _last_knockouts(field)
        if match.is_open or (match.result and match.result.winner == "draw")
    ]
    return tuple(
        match
        for match in undecided
        if {match.first, match.second} <= active or not (league or match.knockout)
    )


def late_fixtures(field: Field, entrant_id: int) -> tuple[Match, ...]:
    """The league fixtures that an entrant, already in the field, still lacks."""
    return _fixtures(field, [players for players in _unmet(field) if entrant_id in players])


def swapped(matches: Sequence[Match], one: int, other: int) -> tuple[Match, ...]:
    """A round in which two players have changed places."""
    if one == other:
        raise Illegal(t("Name two different players to swap."))
    if len({match.round for match in matches}) > 1:
        raise Illegal(t("Everyone meets everyone in a league, so there is nothing to swap."))
    if not {one, other} <= _seated(matches):
        raise Illegal(t("Both players must be in this round."))
    if any(match.has(one) and match.has(other) for match in matches):
        raise Illegal(t("Those two play each other. Swap one of them with a player at another table."))
    change: dict[int | None, int] = {one: other, other: one}
    return tuple(
        match.but(first=change.get(match.first, match.first), second=change.get(match.second, match.second))
        for match in matches
    )


def rematches(field: Field, matches: Sequence[Match]) -> tuple[Match, ...]:
    """Those of `matches` that repeat a meeting or a bye. A bracket is not expected to avoid either."""
    ids = {match.id for match in matches}
    met = {frozenset((match.first, match.second)) for match in field.matches if match.id not in ids}
    return tuple(match for match in matches if not match.knockout and {match.first, match.second} in met)


def _require_results(field: Field) -> None:
    waiting = awaited(field)
    if drawn := next((match for match in waiting if match.result), None):
        cause = t("Table {table} was drawn, but a knockout match needs a winner.", table=drawn.table)
        raise Illegal(cause, ["/tournament rule"])
    if waiting:
        cause = tn("{n} match still needs a result.", "{n} matches still need a result.", len(waiting))
        raise Illegal(cause, ["/tournament report", "/tournament rule"])


def _active(field: Field) -> set[int]:
    return {entrant.id for entrant in field.active}


def _seated(matches: Iterable[Match]) -> set[int]:
    return {seat for match in matches for seat in (match.first, match.second) if seat is not None}


def _opponents(field: Field) -> dict[int, set[int]]:
    met: dict[int, set[int]] = defaultdict(set)
    for match in field.matches:
        if match.second is not None:
            met[match.first].add(match.second)
            met[match.second].add(match.first)
    return met


def _byes(field: Field) -> Counter[int]:
    return Counter(match.first for match in field.matches if match.second is None)


def _unmet(field: Field) -> list[Pair]:
    met = _opponents(field)
    return [(one, other) for one, other in combinations(sorted(_active(field)), 2) if other not in met[one]]


def _new_ids(field: Field) -> "count[int]":
    return count(field.next_id)


def _round(field: Field, tables: Sequence[Seats], *, knockout: bool = False) -> tuple[Match, ...]:
    ids, number = _new_ids(field), field.round + 1
    matches = []
    for table, seats in enumerate(tables, 1):
        first, second = seats if seats[0] is not None else (seats[1], None)
        if first is not None:
            matches.append(
                Match(id=next(ids), round=number, table=table, first=first, second=second, knockout=knockout)
            )
    return tuple(matches)


def _swiss(field: Field, drawn: Sequence[int]) -> list[Seats]:
    points = {line.entrant.id: line.points for line in standings(field)}
    met, byes = _opponents(field), _byes(field)
    players = [
        Player(
            id=entrant.id,
            score=points[entrant.id],
            opponents=tuple(met[entrant.id]),
            had_bye=entrant.id in byes,
            club=entrant.club if field.format.clubmates_apart and not field.matches else "",
            side=entrant.side if field.format.opposite_sides else "",
        )
        for entrant in map(field.entrant, drawn)
    ]
    pairs, bye = pair(players)
    pairs.sort(key=lambda places: sorted(-players[place].score for place in places))
    tables: list[Seats] = [*on_fresh_tables(field, [(drawn[one], drawn[other]) for one, other in pairs])]
    return tables if bye is None else [*tables, (drawn[bye], None)]


def _circle(players: Iterable[int]) -> list[list[Pair]]:
    """Every pair once, in the fewest rounds: one seat stays put while the others move round."""
    ring = sorted(players)
    fixed = None if len(ring) % 2 else ring.pop()
    rounds = []
    for turn in range(len(ring)):
        seats = ring[turn:] + ring[:turn]
        pairs = [(seats[step], seats[-step]) for step in range(1, len(seats) // 2 + 1)]
        if fixed is not None:
            pairs.append((seats[0], fixed))
        rounds.append([(min(each), max(each)) for each in pairs])
    return rounds


def _round_robin(field: Field) -> list[Seats]:
    active, unmet = _active(field), _unmet(field)
    # Dropped players keep their seats, so that nobody else's schedule changes.
    everyone = active | _seated(field.matches)
    wanted = set(unmet)
    scheduled = max(([each for each in pairs if each in wanted] for pairs in _circle(everyone)), key=len)
    tables: list[Pair] = []
    idle = set(active)
    # A swap or a late entry breaks the circle, so those whom it leaves idle meet where they can.
    for players in (*scheduled, *unmet):
        if idle.issuperset(players):
            tables.append(players)
            idle.difference_update(players)
    # A bye is a win: one is due in an odd field, and one for each opponent who left before the meeting.
    met, byes = _opponents(field), _byes(field)
    due = (
        each for each in sorted(idle) if byes[each] < len(everyone) % 2 + len(everyone - active - met[each])
    )
    return [*on_fresh_tables(field, tables), *((each, None) for each in due)]


def _league(field: Field) -> tuple[Match, ...]:
    ids = _new_ids(field)
    return tuple(
        Match(id=next(ids), round=number, table=table, first=first, second=second)
        for number, pairs in enumerate(_circle(_active(field)), 1)
        for table, (first, second) in enumerate(pairs, 1)
    )


def _fixtures(field: Field, pairs: Sequence[Pair]) -> tuple[Match, ...]:
    """Each goes into the first round in which both players are free."""
    rounds: dict[int, list[Match]] = defaultdict(list)
    busy: dict[int | None, set[int]] = defaultdict(set)

    def book(match: Match) -> Match:
        rounds[match.round].append(match)
        busy[match.first].add(match.round)
        busy[match.second].add(match.round)
        return match

    for match in field.matches:
        book(match)
    added = []
    for match_id, (first, second) in zip(_new_ids(field), pairs, strict=False):
        taken = busy[first] | busy[second]
        number = min(set(range(1, len(taken) + 2)) - taken)
        table = len(rounds[number]) + 1
        added.append(book(Match(id=match_id, round=number, table=table, first=first, second=second)))
    return tuple(added)


def _bracket(seeds: Sequence[int]) -> list[Seats]:
    """The best seeds get the byes, and meet one another as late as possible."""
    order = [0]
    while len(order) < len(seeds):
        order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
    seats = [seeds[seed] if seed < len(seeds) else None for seed in order]
    return list(zip(seats[::2], seats[1::2], strict=True))


def _last_knockouts(field: Field) -> list[Match]:
    last = field.round
    return [match for match in field.matches if match.knockout and match.round == last]


def _advanced(field: Field, knockouts: Sequence[Match]) -> list[Seats]:
    """Tables 1 and 2 feed table 1, tables 3 and 4 feed table 2, and so on."""
    through = {match.table: _survivor(field, match) for match in knockouts}
    return [(through.get(table), through.get(table + 1)) for table in range(1, max(through) + 1, 2)]


def _survivor(field: Field, match: Match) -> int | None:
    winner = match.result.winner if match.result else "draw"
    unbeaten: dict[str, list[int | None]] = {"first": [match.first], "second": [match.second], "neither": []}
    active = _active(field)
    return next((each for each in unbeaten.get(winner, [match.first, match.second]) if each in active), None)
