"""Changing a published round. A changed match gets a new id, so that nothing said of the old one holds."""

from collections.abc import Sequence

from bot.errors import Illegal
from bot.rules.pairing.field import Field, Match
from bot.rules.pairing.rounds import swapped
from bot.text import t


def latest_matches(field: Field) -> tuple[Match, ...]:
    """Those that were published last, which in a league is all."""
    is_league = field.format.system == "league"
    return tuple(match for match in field.matches if is_league or match.round == field.round)


def is_unplayed(field: Field, match: Match) -> bool:
    """A forfeit by a player who has dropped out is no game."""
    if match.result is None:
        return True
    return match.result.forfeit and any(each.dropped and match.has(each.id) for each in field.entrants)


def withdrawn(field: Field) -> Field:
    latest = latest_matches(field)
    if not latest:
        raise Illegal(t("No round has been paired yet."), ["/tournament pair"])
    if not all(is_unplayed(field, match) for match in latest):
        raise Illegal(t("That round has a result, so it cannot be withdrawn."), ["/tournament swap"])
    return _replaced(field, latest, ())


def with_swap(field: Field, one: int, other: int) -> Field:
    latest = latest_matches(field)
    changed = [(old, new) for old, new in zip(latest, swapped(latest, one, other), strict=True) if old != new]
    if any(old.result for old, _ in changed):
        raise Illegal(t("One of those matches has a result, so its players cannot be swapped."))
    return _replaced(field, [old for old, _ in changed], [new for _, new in changed])


def open_bye(field: Field) -> Match | None:
    """One of this round that a latecomer could fill."""
    byes = (match for match in latest_matches(field) if match.second is None and not match.knockout)
    waiting = (match for match in byes if not field.entrant(match.first).dropped)
    return next(waiting, None) if field.format.system == "swiss" else None


def unseated(field: Field) -> list[int]:
    latest = latest_matches(field)
    return [each.id for each in field.active if not any(match.has(each.id) for match in latest)]


def with_latecomer(field: Field, entrant: int) -> Field:
    bye = open_bye(field)
    if bye is None:
        raise Illegal(t("Nobody has a bye in this round. A latecomer is paired in the next."))
    if entrant not in unseated(field):
        raise Illegal(t("{name} is not waiting for a seat in this round.", name=field.entrant(entrant).name))
    return _replaced(field, [bye], [bye.but(second=entrant)])


def _replaced(field: Field, old: Sequence[Match], new: Sequence[Match]) -> Field:
    kept = (match for match in field.matches if match not in old)
    renumbered = (match.but(id=number) for number, match in enumerate(new, field.next_id))
    return field.but(matches=(*kept, *renumbered), retired_id=field.next_id - 1)
