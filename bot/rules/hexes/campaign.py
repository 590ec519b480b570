"""A hex game's force between battles: a list of names, since every unit must be placed again."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.dice.sources import Dice
from bot.errors import Invalid
from bot.rules.campaigning import Campaigning, RosterUnit
from bot.rules.core import Context, Outcome, Run, Side
from bot.rules.hexes.board import MAX_NAME, MAX_UNITS, Board
from bot.rules.records import Record
from bot.text import Words, t, tc


class Roster(Record):
    kind = "hexes.roster"

    survivors: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()


def noting_the_fallen(run: Run, board: Board[Any], context: Context, dice: Dice) -> Outcome[Any]:
    """Resolves `run`. Without this note, a unit that was destroyed would look like one never placed."""
    outcome = run(board, context, dice)
    if not context.in_game or outcome.state.units is board.units:
        return outcome
    on_map = set(outcome.state.troops())
    gone = [each for each in dict.fromkeys((*board.fallen, *board.troops())) if each not in on_map]
    return replace(outcome, state=outcome.state.but(fallen=tuple(gone[-4 * MAX_UNITS :])))


def _with_survivors(roster: Roster, survivors: tuple[str, ...]) -> Roster:
    alive = {name.casefold() for name in survivors}
    lost = tuple(name for name in (*roster.survivors, *roster.lost) if name.casefold() not in alive)
    return Roster(survivors=survivors, lost=lost[:MAX_UNITS])


def _own(units: Collection[tuple[Side, str]], side: Side, roster: Roster) -> list[str]:
    """Each name once, spelt as the roster has it."""
    spelt = {name.casefold(): name for name in (*roster.survivors, *roster.lost)}
    own = (spelt.setdefault(name.casefold(), name) for owner, name in units if owner == side)
    return list(dict.fromkeys(own))


def _fielded(board: Board[Any], side: Side, roster: Roster) -> list[str]:
    return _own((*board.troops(), *board.fallen), side, roster)


def _take(board: Board[Any], side: Side, roster: Roster) -> Roster:
    fielded = _fielded(board, side, roster)
    benched = (name for name in roster.survivors if name not in fielded)
    everyone = roster.but(survivors=tuple(name for name in fielded if name not in roster.lost))
    return _with_survivors(everyone, (*_own(board.troops(), side, roster), *benched))


def _units(roster: Roster) -> tuple[RosterUnit, ...]:
    ready = (RosterUnit(name, 1, ()) for name in roster.survivors)
    return (*ready, *(RosterUnit(name, 1, (0,)) for name in roster.lost))


def _only(roster: Roster, names: Collection[str]) -> Roster:
    survivors, lost = (tuple(n for n in each if n in names) for each in (roster.survivors, roster.lost))
    return Roster(survivors=survivors, lost=lost)


def _with_losses(roster: Roster, name: str, lost: Collection[int]) -> Roster:
    others = tuple(each for each in roster.survivors if each != name)
    return _with_survivors(roster, others if lost else (*others, name))


def _reinforce(roster: Roster, unit: str | None, count: int | None) -> tuple[Roster, int]:
    """A name that the roster lacks is a new unit."""
    back = roster.lost[:count]
    if unit is not None:
        name = " ".join(unit.split())
        if not 0 < len(name) <= MAX_NAME:
            raise Invalid(t("A name takes 1 to {limit} characters.", limit=MAX_NAME))
        back = () if name.casefold() in map(str.casefold, roster.survivors) else (name,)
    if len(roster.survivors) + len(back) > MAX_UNITS:
        raise Invalid(t("A side can have {limit} units at most.", limit=MAX_UNITS))
    return _with_survivors(roster, (*roster.survivors, *back)), len(back)


def _summary(roster: Roster) -> tuple[tuple[str, Words], ...]:
    ready = ((name, tc("unit", "ready")) for name in roster.survivors)
    return (*ready, *((name, tc("unit", "lost")) for name in roster.lost))


CAMPAIGNING: Campaigning[Any, Roster] = Campaigning(
    Roster,
    _take,
    lambda board, side, roster: board,
    lambda board, side: board,
    _fielded,
    _units,
    _only,
    _with_losses,
    _reinforce,
    _summary,
    by_hand=True,
)
