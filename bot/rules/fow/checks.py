"""A test taken on its own: for a platoon in the game, some of its teams, or just a rating."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.dice.sources import Dice, ScriptedDice
from bot.errors import Illegal
from bot.rules.core import Action, Context, Outcome, Step, cited
from bot.rules.fow import platoon_tests
from bot.rules.fow.army.roster import require_teams
from bot.rules.fow.battle import Battle
from bot.rules.fow.cards import Rating
from bot.rules.fow.combat import ON_THE_CARD, TEST_RULES, Combat, Test, Tested
from bot.rules.fow.editions import Edition
from bot.rules.fow.forces import MAX_TEAMS, Platoon, Team, letter_of
from bot.rules.fow.input.questions import Inquiry
from bot.rules.fow.input.rosters.missing import Need, rated
from bot.rules.fow.input.test_takers import stand_in, teams_named
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.lookup import find_platoons
from bot.rules.fow.platoon_tests import Going
from bot.rules.ruleset import Procedure
from bot.text import t, tc

MAX_MODIFIER = 5
TestName = Literal["skill", "motivation", "rally", "remount", "bogging", "freeing", "morale", "sole survivor"]
OF_SKILL = (Test.SKILL, Test.BOGGING, Test.FREEING)
VEHICLES_THAT_TAKE: dict[Test, Callable[[Team], bool]] = {
    Test.BOGGING: lambda team: team.is_working,
    Test.REMOUNT: lambda team: team.bailed,
    Test.FREEING: lambda team: team.bogged and not team.bailed,
}


class TestsTaken(Step):
    kind = "fow.tests-taken"

    results: tuple[Tested, ...]
    """The last test of each team or platoon. There is none in Slow Going."""
    modifier: int
    platoons: tuple[str, ...] = ()
    """Those whose teams took them one by one."""


class ScoresNeeded(Step):
    kind = "fow.scores-needed"

    failures: tuple[Tested, ...]
    """Every test that would be taken if each die showed a 1."""
    modifier: int


class TakeTest(Action[Battle]):
    kind = "fow.take-test"
    ruleset = "fow"
    repeatable = True

    test: TestName
    who: Annotated[str, Field(max_length=MAX_LINE)] = ""
    going: Going = Going.DIFFICULT
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        battle, steps = self.taken(state, context, dice)
        tests = [step for step in steps if isinstance(step, Tested)]
        # Wide Tracks, tested straight after a failed bogging check, have the last word on it.
        undone = [at - 1 for at, each in enumerate(tests) if each.test != self.test]
        results = tuple(each for at, each in enumerate(tests) if at not in undone)
        summary = TestsTaken(results=results, modifier=self.modifier, rules=cited({"FOW-BOGGING": not tests}))
        takers = {each.who for each in results}
        whose = (each.label for each in battle.platoons if any(team.id in takers for team in each.teams))
        return Outcome(battle, (*steps, summary.but(platoons=tuple(whose))))

    def taken(self, battle: Battle, context: Context, dice: Dice) -> tuple[Battle, Sequence[Step]]:
        """The game afterwards, and what happened."""
        test = Test(self.test)
        named = [] if battle.named(self.who) else require_teams(battle, teams_named(self.who))
        if not named and not battle.named(self.who) and (takers := stand_in(self.who)):
            _require_in_edition(battle.edition_here(context), test)
            return battle, self._taken_by_rating(takers, context, dice)
        letters = list(dict.fromkeys(letter_of(each) for each in named))
        platoons = find_platoons(battle, context, letters or [self.who], needs=(self._needs(), Need.NOTHING))
        acting = [each if each.deployed else _in_need(each, test) for each in platoons[: len(letters) or 1]]
        for platoon in acting:
            _require_need(platoon, test, named)
        combat = Combat([*acting, *platoons[len(acting) :]], context, dice)
        for platoon in acting:
            for who in _takers(platoon, test, named):
                self._take(combat, platoon, who)
                battle = battle.having(context, test, platoon.letter if who == platoon.label else who)
        return combat.outcome(battle).state, combat.steps

    def _taken_by_rating(self, takers: Platoon, context: Context, dice: Dice) -> list[Tested]:
        """For words such as `3 veteran`, which mean so many tests by nobody in particular."""
        inquiry = Inquiry.of(context)
        platoon = rated(takers, tc("those who take one", "Test"), self._needs(), inquiry)
        inquiry.close()
        combat = Combat([platoon], context, dice)
        for team in platoon.teams:
            self._take(combat, platoon, team.id)
        return [step.but(who="") for step in combat.steps if isinstance(step, Tested)]

    def _take(self, combat: Combat, platoon: Platoon, who: str) -> None:
        match test := Test(self.test):
            case Test.SKILL:
                combat.test(test, who, platoon.score(Rating.SKILL, who) - self.modifier)
            case Test.MOTIVATION:
                combat.motivation_test(platoon, test, who, modifier=self.modifier)
            case Test.RALLY:
                platoon_tests.rally(combat, platoon.letter, self.modifier)
            case Test.REMOUNT:
                platoon_tests.remount(combat, who, self.modifier)
            case Test.BOGGING:
                platoon_tests.bogging_check(combat, who, self.going, self.modifier)
            case Test.FREEING:
                platoon_tests.free(combat, who, self.modifier)
            case _:
                combat.stay_or_flee(platoon.letter, test, self.modifier)
                combat.change_platoon(platoon.letter, shaken=False)

    def _needs(self) -> Need:
        if Test(self.test) is Test.BOGGING and self.going is not Going.VERY_DIFFICULT:
            return Need.NOTHING
        return Need.SKILL if self.test in OF_SKILL else Need.MOTIVATION


def _takers(platoon: Platoon, test: Test, named: Sequence[str]) -> list[str]:
    """The ids of the teams that each roll, or the platoon's label if it rolls once."""
    own = [team.id for team in platoon.teams if team.id in named]
    if test in VEHICLES_THAT_TAKE:
        return own or [team.id for team in vehicles_taking(platoon, test)]
    return own if own and test in (Test.SKILL, Test.MOTIVATION) else [platoon.label]


def vehicles_taking(platoon: Platoon, test: Test) -> list[Team]:
    return [
        team
        for team in platoon.teams
        if team.is_vehicle and not team.destroyed and VEHICLES_THAT_TAKE[test](team)
    ]


def _in_need(platoon: Platoon, test: Test) -> Platoon:
    """A platoon outside a game has no recorded state, so its first vehicle is taken to need the test."""
    if test not in (Test.REMOUNT, Test.FREEING) or vehicles_taking(platoon, test):
        return platoon
    first = next(iter(vehicles_taking(platoon, Test.BOGGING)), None)
    stuck = {"bailed" if test is Test.REMOUNT else "bogged": True}
    return platoon.but(teams=tuple(team.but(**stuck) if team is first else team for team in platoon.teams))


def _require_in_edition(edition: Edition, test: Test) -> None:
    if edition.has_cards and test not in ON_THE_CARD:
        raise Illegal(
            t("Fourth edition has no such test."), ["/fow test test:cross", "/fow test test:last stand"]
        )


def _require_need(platoon: Platoon, test: Test, named: Sequence[str]) -> None:
    _require_in_edition(platoon.rules, test)
    if test in VEHICLES_THAT_TAKE:
        able = vehicles_taking(platoon, test)
    else:
        able = [team for team in platoon.teams if not team.destroyed]
    unable = [team.id for team in platoon.teams if team.id in named and team not in able]
    if unable or not able:
        who = " ".join(unable) or platoon.title
        cause = {
            Test.BOGGING: t("{who}: only working vehicles check for bogging.", who=who),
            Test.REMOUNT: t("{who}: only bailed vehicles remount.", who=who),
            Test.FREEING: t("{who}: only bogged vehicles with their crews in are freed.", who=who),
        }.get(test, t("{who}: destroyed teams take no tests.", who=who))
        raise Illegal(cause, ["/fow army"], [TEST_RULES[test] if test in VEHICLES_THAT_TAKE else "FOW-TESTS"])
    if not platoon.deployed:
        return
    if test is Test.RALLY and not platoon.pinned:
        cause = t("{platoon} is not pinned.", platoon=platoon.title)
        raise Illegal(cause, [f"/fow correct change:{platoon.letter} pinned"], ["FOW-RALLY"])
    if test is Test.MORALE and not platoon.is_broken:
        cause = t("{platoon} has not lost more teams than it has fighting.", platoon=platoon.title)
        raise Illegal(cause, [f"/fow test test:motivation who:{platoon.letter}"], ["FOW-MORALE"])
    if test is Test.SOLE_SURVIVOR and not platoon_tests.has_sole_survivor(platoon):
        cause = t("{platoon} is not down to one infantry team.", platoon=platoon.title)
        raise Illegal(cause, ["/fow army"], ["FOW-SOLE-SURVIVOR"])


def scores_needed(test: TakeTest, battle: Battle, context: Context) -> ScoresNeeded:
    """The test is tried with dice that always show 1, so the scores cannot differ from the real ones."""
    most = 2 * MAX_TEAMS * (len(battle.platoons) + 1)
    _, steps = test.taken(battle, context, ScriptedDice([1] * most))
    failures = [step for step in steps if isinstance(step, Tested)]
    rules = dict.fromkeys(rule for failure in failures for rule in failure.rules)
    return ScoresNeeded(failures=tuple(failures), modifier=test.modifier, rules=tuple(rules))


def _test(request: TakeTest, dice: Dice) -> dict[str, Any]:
    closing = request.resolve(Battle(), Context(), dice).steps[-1]
    assert isinstance(closing, TestsTaken)
    return {
        "tests": [
            {"needed": each.needed, "dice": each.faces, "passed": each.passed} for each in closing.results
        ]
    }


PROCEDURES = (Procedure("fow.test", TakeTest, _test),)
