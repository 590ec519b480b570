"""A fourth edition unit's tests, orders and moves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from bot.present.fow.checks import name_of_test
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import Now
from bot.present.fow.panel.rehearsal import is_allowed, rehearsed, told
from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.questions import Unclear
from bot.rules.fow import last_stand, movement
from bot.rules.fow.battle import Deed
from bot.rules.fow.card_checks import (
    CARD_TESTS,
    ONCE_A_TURN,
    FormationLastStand,
    RecordMove,
    ReplaceLeader,
    TakeCardTest,
    crossers,
)
from bot.rules.fow.combat import Test
from bot.rules.fow.forces import Platoon
from bot.rules.fow.lookup import is_on_table
from bot.rules.fow.team_names import listed_name
from bot.text import Words, join, t

_MOVEMENT_ORDERS = [test for test in movement.ORDERS if test is not Test.SHOOT_AND_SCOOT]


def card_moves(now: Now) -> Iterator[Move]:
    units = [
        each
        for each in asking.own(now)
        if each.rules.has_cards and not each.is_destroyed and is_on_table(each, now.state)
    ]
    own = [unit for unit in units if unit.side == now.own_side]
    yield from _starting_step(now, own)
    yield from _movement(now, list(filter(crossers, own if now.context.phase else units)))
    yield Move("card test", t("Take a test"), partial(_any_test, now, units, CARD_TESTS), Place.MORE)


def _starting_step(now: Now, units: Sequence[Platoon]) -> Iterator[Move]:
    """In its order (FOW4-15). A Last Stand waits for the unit's remounts, and a formation for both."""
    starting = now.is_now("starting")
    untested = [unit for unit in units if starting and not now.state.has(unit.letter, Test.LAST_STAND)]
    leaderless = [unit for unit in units if unit.leader.destroyed and last_stand.survivors(unit)]
    place = Place.OWED if any(unit in untested for unit in leaderless) else Place.MORE
    yield Move("leader", t("Replace a leader"), partial(_leader, now, leaderless), place, t("Confirm"))
    remounting = [unit for unit in units if starting and last_stand.to_remount(now.state, unit)]
    pinned = [
        unit for unit in units if starting and unit.pinned and not now.state.has(unit.letter, Test.RALLY)
    ]
    doubtful = [unit for unit in untested if unit not in remounting and last_stand.may_owe_last_stand(unit)]
    shaken = list(filter(last_stand.owes_last_stand, doubtful))
    for test, due in ((Test.REMOUNT, remounting), (Test.RALLY, pinned), (Test.LAST_STAND, shaken)):
        for unit in due:
            title = join(": ", [name_of_test(test), listed_name(unit)])
            yield Move(f"{test} {unit.letter}", title, partial(_test, now, unit, test), Place.OWED)
    scattered = [unit for unit in doubtful if unit not in shaken]
    yield Move("spirits", t("Check Good Spirits"), partial(_any_test, now, scattered, [Test.LAST_STAND]))
    if now.own_side is not None and last_stand.broken_formations(now.state, now.own_side):
        place = Place.OWED if starting and not (remounting or shaken) else Place.MORE
        ending = partial(_formation, now, FormationLastStand(side=now.own_side))
        yield Move("formation", t("Formation Last Stand"), ending, place, t("Confirm"))


def _movement(now: Now, units: Sequence[Platoon]) -> Iterator[Move]:
    def place(phase: str) -> Place:
        return Place.NOW if now.is_now(phase) else Place.MORE

    def able(orders: Sequence[Test]) -> list[Platoon]:
        return [
            unit
            for unit in units
            if any(not any(movement.bars_to_order(now.state, unit, each)) for each in orders)
        ]

    mobile = [unit for unit in units if not any(movement.bars_to_move(now.state, unit))]
    if now.context.phase and (
        fresh := [unit for unit in mobile if not now.state.has(unit.letter, Deed.DASHED)]
    ):
        yield Move(
            "record moves", t("Record moves"), partial(_move, now, fresh), place("movement"), t("Confirm")
        )
    ordering = partial(_any_test, now, able(_MOVEMENT_ORDERS), _MOVEMENT_ORDERS)
    yield Move("movement order", t("Give an order"), ordering, place("movement"))
    at_risk = [
        unit for unit in mobile if not all(team.card and team.card.cross == 1 for team in unit.standing)
    ]
    yield Move("cross", t("Cross test"), partial(_any_test, now, at_risk, [Test.CROSS]), place("movement"))
    scoot = [Test.SHOOT_AND_SCOOT]
    yield Move("scoot", name_of_test(*scoot), partial(_any_test, now, able(scoot), scoot), place("assault"))


async def _move(now: Now, units: Sequence[Platoon], picks: Picks) -> Work:
    lone = [units[0].letter] if len(units) == 1 else []
    moved = picks.many("units", t("Which moved?"), asking.platoon_options(units), lone)
    speed = picks.one("speed", t("How fast?"), {"tactical": t("Tactical"), "dash": t("Dash")})
    action = RecordMove(platoons=moved, dash=speed == "dash")
    picks.preview(lambda: (line for step in rehearsed(now, action) for line in told(step)))
    return action


async def _leader(now: Now, units: Sequence[Platoon], picks: Picks) -> Work:
    unit = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), units)
    teams = asking.team_options(asking.on_paper(now), last_stand.survivors(unit))
    question = t('Which team within 6" of the lost leader takes over?')
    team = picks.one("team", question, teams)
    picks.preview(lambda: [question, teams[team]])
    return ReplaceLeader(team=team)


async def _formation(now: Now, action: FormationLastStand, picks: Picks) -> Work:
    caveat = t("Umpire counts only the units that are deployed in this game.")
    picks.preview(lambda: [*(line for step in rehearsed(now, action) for line in told(step)), caveat])
    return action


def _taking(test: Test, who: str) -> TakeCardTest:
    return TakeCardTest.model_validate({"test": test.value, "who": who})


async def _any_test(now: Now, units: Sequence[Platoon], tests: Sequence[Test], picks: Picks) -> Work:
    unit = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), units)
    allowed: dict[str, Words] = {
        test.value: name_of_test(test) for test in tests if is_allowed(now, _taking(test, unit.letter))
    }
    return await _test(now, unit, Test(picks.one("test", t("Which test"), allowed)), picks)


async def _test(now: Now, unit: Platoon, test: Test, picks: Picks) -> Work:
    action = _taking(test, unit.letter)
    if test is Test.REMOUNT:
        action = action.but(who=" ".join(last_stand.to_remount(now.state, unit)))
    if test is Test.CROSS:
        action = action.but(who=" ".join(asking.pick_some(now, picks, "teams", t("Teams"), crossers(unit))))
    if test is Test.LAST_STAND and not last_stand.owes_last_stand(unit):
        teams = asking.team_options(asking.on_paper(now), last_stand.survivors(unit))
        question = t('Teams over {n}" from their leader', n=last_stand.command_distance(unit))
        action = action.but(out_of_command=picks.many("out", question, teams, (), least=0))
    if test in ONCE_A_TURN and not unit.but(commander=False).has_commander:
        action = action.but(commander=_pick_commander(now, picks, unit))
    if test is not Test.CROSS_HERE:
        action = action.but(
            modifier=asking.pick_modifier(picks, f"{test} {unit.letter}", t("Added to the die"))
        )
    picks.preview(partial(_scores, now, action))
    return action


def _scores(now: Now, action: TakeCardTest) -> list[Words]:
    with suppress(Unclear):  # It is asked for after Roll.
        return list(told(action.scores_needed(now.state, now.context)))
    return []


def _pick_commander(now: Now, picks: Picks, unit: Platoon) -> bool:
    """The unit itself remembers, so the key is one that no earlier turn or correction has used."""
    key = f"commander {unit.letter} {now.context.turn} {unit.commander}"
    near = {"near": t('Commander within 6", in sight')}
    return picks.toggles(key, t("Formation commander"), near, near if unit.commander else ())["near"]
