"""Fourth edition's moves and movement orders. Players move the teams; this is what follows from it."""

from collections.abc import Iterator

from bot.errors import Illegal
from bot.frozen import frozen
from bot.rules.core import Context
from bot.rules.fow.battle import MOVES, Battle, Deed
from bot.rules.fow.combat import Test
from bot.rules.fow.forces import Platoon, TeamType, Trait
from bot.rules.fow.special_rules import Special
from bot.text import t


@frozen
class Order:
    rule: str
    passed: tuple[Deed, ...]
    failed: tuple[Deed, ...] = ()
    moves: bool = False
    """Whether a pass moves the unit."""
    needs_halt: bool = False
    """Whether it is only for a unit that has not moved."""


ORDERS = {
    Test.BLITZ: Order("FOW4-25", (Deed.BLITZED,), (Deed.FAILED_BLITZ,), moves=True, needs_halt=True),
    Test.FOLLOW_ME: Order("FOW4-28", (Deed.FOLLOWED, Deed.MOVED), (Deed.FOLLOWED,), moves=True),
    Test.SHOOT_AND_SCOOT: Order("FOW4-30", (Deed.SCOOTED,), moves=True, needs_halt=True),
    Test.CROSS_HERE: Order("FOW4-31", (Deed.CROSSED_HERE,)),
    Test.DIG_IN: Order("FOW4-32", (Deed.TRIED_TO_DIG_IN,), (Deed.TRIED_TO_DIG_IN,), needs_halt=True),
}
_FIGHTING = (Deed.FIRED, Deed.BOMBARDED, Deed.ASSAULTED, Deed.SHOT_AT_AIRCRAFT)


def bars_to_order(battle: Battle, unit: Platoon, test: Test) -> Iterator[Illegal]:
    order, letter = ORDERS[test], unit.letter
    given = [each for each in ORDERS if battle.has(letter, each)]
    allowed = 2 if Special.STORMTROOPERS in unit.special and not battle.has(letter, Deed.FAILED_ORDER) else 1
    if test in given or len(given) >= allowed:
        yield Illegal(t("{platoon} has had its order for this turn.", platoon=unit.title), rules=["FOW4-24"])
    if order.needs_halt and battle.has(letter, Deed.MOVED, Deed.DASHED):
        yield Illegal(t("{platoon} has already moved this turn.", platoon=unit.title), rules=[order.rule])
    if test is Test.DIG_IN and not any(
        team.type in (TeamType.INFANTRY, TeamType.GUN) for team in unit.standing
    ):
        yield Illegal(t("Only infantry and guns dig in."), rules=[order.rule])
    if test is Test.DIG_IN and unit.dug_in:
        yield Illegal(t("{platoon} is already dug in.", platoon=unit.title), rules=[order.rule])
    if test in (Test.FOLLOW_ME, Test.CROSS_HERE):
        yield from bars_to_move(battle, unit)
    else:
        yield from _all_bailed(unit)


def bars_to_move(battle: Battle, unit: Platoon, *, dash: bool = False) -> Iterator[Illegal]:
    yield from _all_bailed(unit)
    if battle.has(unit.letter, Deed.TRIED_TO_DIG_IN):
        yield Illegal(
            t("{platoon} was ordered to dig in instead of moving.", platoon=unit.title), rules=["FOW4-32"]
        )
    if dash and battle.has(unit.letter, Deed.FAILED_BLITZ):
        yield Illegal(
            t("{platoon} failed its Blitz, so it cannot dash.", platoon=unit.title), rules=["FOW4-27"]
        )


def _all_bailed(unit: Platoon) -> Iterator[Illegal]:
    if not any(team.is_working for team in unit.teams):
        yield Illegal(t("{platoon} has no team that can move.", platoon=unit.title), rules=["FOW4-64"])


def after_order(battle: Battle, context: Context, unit: Platoon, test: Test, *, passed: bool) -> Battle:
    order = ORDERS[test]
    for deed in (test, *(order.passed if passed else (*order.failed, Deed.FAILED_ORDER))):
        battle = battle.having(context, deed, unit.letter)
    return battle


def is_gone_to_ground(battle: Battle, unit: Platoon) -> bool:
    """By what was recorded in its own last turn, and since (FOW4-40)."""
    flies = any(team.type is TeamType.AIRCRAFT for team in unit.teams)
    if battle.done_before is None or flies or not (unit.deployed and unit.rules.has_orders):
        return False
    scouts = all(Trait.SCOUT in team.traits for team in unit.standing)
    giveaways = _FIGHTING if scouts else (*_FIGHTING, *MOVES)
    return not any(
        who == unit.letter and deed in giveaways for who, deed in (*battle.done_before, *battle.done)
    )
