"""The tests that are owed, and any other."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from bot.present.fow.checks import name_of_test
from bot.present.fow.panel import asking
from bot.present.fow.panel.asking import GOINGS, Now
from bot.present.fow.panel.rehearsal import is_allowed, told
from bot.present.panel.moves import Move, Place, Work, one_tap
from bot.present.panel.picks import Picks
from bot.rules.fow.checks import VEHICLES_THAT_TAKE, TakeTest, TestName, scores_needed, vehicles_taking
from bot.rules.fow.combat import Test
from bot.rules.fow.forces import Platoon
from bot.rules.fow.lookup import is_on_table
from bot.rules.fow.platoon_tests import Going, has_sole_survivor
from bot.rules.fow.team_names import listed_name
from bot.text import Words, join, t

TESTS = tuple(map(Test, get_args(TestName)))


def check_moves(now: Now) -> Iterator[Move]:
    platoons = [each for each in asking.own(now) if not each.is_destroyed and is_on_table(each, now.state)]
    platoons = [each for each in platoons if not each.rules.has_cards]
    for platoon in platoons:
        for test, who in _owed(now, platoon):
            title = join(": ", [name_of_test(test), listed_name(platoon)])
            yield one_tap(f"{test} {platoon.letter}", title, _taking(test, who), Place.OWED)
    yield Move("test", t("Take a test"), partial(_test, now, platoons), Place.MORE)


def _taking(test: Test, who: str) -> TakeTest:
    return TakeTest.model_validate({"test": test.value, "who": who})


def _owed(now: Now, platoon: Platoon) -> Iterator[tuple[Test, str]]:
    """In the Starting Step's order. Morale waits only until the Shooting Step ends, which rolls it."""
    letter = platoon.letter
    if platoon.owes_morale and now.context.phase != "shooting":
        yield Test.MORALE, letter
    if not now.is_now("starting") or platoon.side != now.own_side:
        return
    takers = {
        Test.SOLE_SURVIVOR: [letter] if has_sole_survivor(platoon) else [],
        Test.RALLY: [letter] if platoon.pinned else [],
        Test.REMOUNT: [team.id for team in vehicles_taking(platoon, Test.REMOUNT)],
        Test.FREEING: [team.id for team in vehicles_taking(platoon, Test.FREEING)],
    }
    for test, due in takers.items():
        if untested := [who for who in due if not now.state.has(who, test)]:
            yield test, " ".join(untested)


async def _test(now: Now, platoons: list[Platoon], picks: Picks) -> Work:
    platoon = asking.pick_platoon(now, picks, "unit", t("Which platoon?"), platoons)
    test = pick_test(picks, [each for each in TESTS if is_allowed(now, _taking(each, platoon.letter))])
    teams: tuple[str, ...] = ()
    if test in VEHICLES_THAT_TAKE:
        teams = asking.pick_some(now, picks, "teams", t("Teams"), vehicles_taking(platoon, test))
    elif test in (Test.SKILL, Test.MOTIVATION):
        options = asking.team_options(asking.on_paper(now), platoon.standing)
        teams = picks.many("teams", t("Or a die for each of these teams"), options, (), least=0)
    return with_facts(now, picks, test, " ".join(teams) or platoon.letter)


def pick_test(picks: Picks, tests: list[Test]) -> Test:
    return Test(picks.one("test", t("Which test"), {test.value: name_of_test(test) for test in tests}))


def with_facts(now: Now, picks: Picks, test: Test, who: str) -> TakeTest:
    action = _taking(test, who)
    if test is Test.BOGGING:
        rough: dict[str, Words] = {going: name for going, name in GOINGS.items() if going != Going.SLOW}
        action = action.but(going=Going(picks.choice("going", t("Terrain"), rough, Going.DIFFICULT.value)))
    action = action.but(modifier=asking.pick_modifier(picks, f"{test} {who}", t("Added to the die")))
    picks.preview(lambda: told(scores_needed(action, now.state, now.context)))
    return action
