"""What a fourth edition unit does besides fighting: its tests, orders and moves, and its morale."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

from pydantic import Field

from bot.dice.sources import Dice, ScriptedDice
from bot.errors import Illegal, Invalid
from bot.questions import Choice, Selection, ask
from bot.rules.core import Action, Context, Outcome, Side, Step
from bot.rules.fow import last_stand, movement, platoon_tests
from bot.rules.fow.army.roster import require_game, require_teams
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.cards import Rating, basic
from bot.rules.fow.checks import MAX_MODIFIER, ScoresNeeded, TestName, TestsTaken
from bot.rules.fow.combat import ON_THE_CARD, Combat, Test, Tested
from bot.rules.fow.editions import FOURTH, Edition
from bot.rules.fow.forces import MAX_TEAMS, Platoon, Team, TeamType, letter_of
from bot.rules.fow.input.questions import Fact
from bot.rules.fow.input.rosters.missing import Need
from bot.rules.fow.input.test_takers import scores_named, stand_in, teams_named
from bot.rules.fow.input.words.fields import MAX_LINE
from bot.rules.fow.lookup import find_platoons, require_free
from bot.rules.fow.movement import ORDERS
from bot.rules.fow.special_rules import Role
from bot.text import t

CardTestName = Literal[
    "skill",
    "motivation",
    "rally",
    "remount",
    "last stand",
    "blitz",
    "follow me",
    "shoot and scoot",
    "cross here",
    "dig in",
    "cross",
]
CARD_TESTS = tuple(map(Test, get_args(CardTestName)))
ONCE_A_TURN = (Test.REMOUNT, Test.RALLY, Test.LAST_STAND)


class Noted(Step):
    """Something that a unit did, or was spared, with no die."""

    kind = "fow.noted"

    what: Literal["moved", "dashed", "cross here", "good spirits", "left foxholes", "leads"]
    who: tuple[str, ...]


class FormationDestroyed(Step):
    kind = "fow.formation-destroyed"

    name: str
    left: int
    units: tuple[str, ...]


class TakeCardTest(Action[Battle]):
    kind = "fow.take-card-test"
    ruleset = "fow"
    repeatable = True

    test: CardTestName
    who: Annotated[str, Field(max_length=MAX_LINE)] = ""
    modifier: Annotated[int, Field(ge=-MAX_MODIFIER, le=MAX_MODIFIER)] = 0
    commander: bool | None = None
    """Whether the formation commander is near (FOW4-17). The unit keeps this until it is said again."""
    out_of_command: tuple[str, ...] | None = None
    """For a Last Stand. It is asked for if it could matter."""

    def activity(self) -> str:
        return f"fow.{self.test}"

    def only_edition(self) -> Edition | None:
        """Both editions dig in, on a test of Skill."""
        return None if self.test == "dig in" and not scores_named(self.who) else FOURTH

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        test = Test(self.test)
        named = [] if state.named(self.who) else require_teams(state, teams_named(self.who))
        if not named and not state.named(self.who) and (scores := self._scores(context)):
            return Outcome(state, self._closed(self._taken_on(scores, state, context, dice)))
        letters = list(dict.fromkeys(map(letter_of, named))) or [self.who]
        platoons = find_platoons(state, context, letters, needs=(_needs(test), Need.NOTHING))
        units = platoons[: len(letters)]
        for unit in units:
            _require_cards(unit)
            for bar in _bars(state, context, unit, test, named):
                context.forbid(bar)
        spared = [unit for unit in units if test is Test.LAST_STAND and self._is_spared(unit, context)]
        combat = Combat(platoons, context, dice)
        for unit in units:
            if self.commander is not None:
                combat.change_platoon(unit.letter, commander=self.commander)
            if unit in spared:
                combat.steps.append(Noted(what="good spirits", who=(unit.label,), rules=("FOW4-120",)))
                state = state.having(context, test, unit.letter)
            elif test is Test.CROSS:
                state = self._cross(state, combat, unit, named)
            elif test in ORDERS:
                state = self._order(state, combat, unit)
            else:
                state = self._take(state, combat, combat.platoons[unit.letter], named)
        return Outcome(state.after(combat.platoons.values()), self._closed(combat.steps))

    def _closed(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        results = tuple(step for step in steps if isinstance(step, Tested))
        return (*steps, TestsTaken(results=results, modifier=self.modifier)) if results else tuple(steps)

    def _scores(self, context: Context) -> list[int]:
        """For words such as `4+` or `3 veteran`, which mean so many tests by nobody in particular."""
        test = Test(self.test)
        scores = scores_named(self.who)
        takers = None if scores else stand_in(self.who)
        if test is Test.CROSS_HERE and (scores or takers):
            raise Invalid(t("Name the platoon or its teams first."), ["/fow army"])
        if not takers:
            return scores
        rating = ON_THE_CARD[test][0] if test in ON_THE_CARD else None
        if rating and (Fact.SKILL if _needs(test) is Need.SKILL else Fact.MOTIVATION) not in takers.unrated:
            return [takers.score(rating)] * len(takers.teams)
        question = Choice("score", t("The number on the card"), {str(n): f"{n}+" for n in range(2, 7)})
        cause = t("Give the number on the card, or name the unit.")
        return [int(ask(context.answers, cause, question, ["who:4+"]))] * len(takers.teams)

    def _taken_on(self, scores: Sequence[int], battle: Battle, context: Context, dice: Dice) -> list[Step]:
        if battle.rules and not battle.rules.has_cards:
            raise Illegal(t("Third edition has no such test."), ["/fow test test:skill"])
        test, combat = Test(self.test), Combat([], context, dice)
        rule = ON_THE_CARD[test][1] if test in ON_THE_CARD else "FOW4-23"
        for score in scores:
            combat.test(test, "", score - self.modifier, rules=(rule,))
        return combat.steps

    def _is_spared(self, unit: Platoon, context: Context) -> bool:
        """Whether it is in Good Spirits. A unit typed for one command has no losses to judge by."""
        if not unit.deployed or context.overruled or last_stand.owes_last_stand(unit):
            return False
        out = self.out_of_command
        if out is None:
            teams = {team.id: team.id for team in last_stand.survivors(unit)}
            question = Selection(f"out {unit.letter}", t("Teams out of command"), teams, 0, len(teams))
            cause = t("{platoon} is in Good Spirits unless teams are out of command.", platoon=unit.title)
            out = ask(context.answers, cause, question)
        return not last_stand.owes_last_stand(unit, out)

    def _take(self, battle: Battle, combat: Combat, unit: Platoon, named: Sequence[str]) -> Battle:
        takers = [unit.letter]
        match test := Test(self.test):
            case Test.REMOUNT:
                takers = _own(unit, named) or [team.id for team in _bailed(unit)] or [unit.leader.id]
                for tank in takers:
                    platoon_tests.remount(combat, tank, self.modifier)
            case Test.RALLY:
                platoon_tests.rally(combat, unit.letter, self.modifier)
            case Test.LAST_STAND:
                combat.stay_or_flee(unit.letter, test, self.modifier)
            case _:
                for who in _own(unit, named) or [""]:
                    combat.card_test(unit, test, who, modifier=self.modifier)
        return battle.having(combat.context, test, *takers)

    def _order(self, battle: Battle, combat: Combat, unit: Platoon) -> Battle:
        test = Test(self.test)
        if test is Test.CROSS_HERE:
            combat.steps.append(Noted(what="cross here", who=(unit.label,), rules=(ORDERS[test].rule,)))
        passed = test is Test.CROSS_HERE or combat.card_test(unit, test, modifier=self.modifier)
        if passed and test is Test.DIG_IN:
            combat.change_platoon(unit.letter, dug_in=True)
        if passed and ORDERS[test].moves:
            _leave_foxholes(combat, unit)
        return movement.after_order(battle, combat.context, unit, test, passed=passed)

    def _cross(self, battle: Battle, combat: Combat, unit: Platoon, named: Sequence[str]) -> Battle:
        """A failure only ends the team's move (FOW4-23)."""
        easier = battle.has(unit.letter, Deed.CROSSED_HERE)
        rules = ("FOW4-23", "FOW4-31") if easier else ("FOW4-23",)
        for team in _own(unit, named) or [each.id for each in crossers(unit)]:
            needed = unit.score(Rating.CROSS, team) - easier - self.modifier
            combat.test(Test.CROSS, team, max(needed, 1), rules=rules)
        if battle.has(unit.letter, Deed.BLITZED, Deed.SCOOTED):
            return battle  # It may be crossing within that move, which costs it no ROF (FOW4-26).
        _leave_foxholes(combat, unit)
        return battle.having(combat.context, Deed.MOVED, unit.letter)

    def scores_needed(self, battle: Battle, context: Context) -> Step:
        """It is tried with dice that always show 1, so the scores cannot differ from the real ones."""
        last = self.resolve(
            battle, context, ScriptedDice([1] * 2 * MAX_TEAMS * (len(battle.platoons) + 1))
        ).steps[-1]
        if not isinstance(last, TestsTaken):
            return last
        rules = dict.fromkeys(rule for each in last.results for rule in each.rules)
        return ScoresNeeded(failures=last.results, modifier=self.modifier, rules=tuple(rules))


def goes_by_card(test: str, who: str, battle: Battle, context: Context) -> bool:
    """Whether a test of this name is a `TakeCardTest` here. The editions share some names."""
    has_cards = battle.edition_here(context).has_cards or (not battle.rules and bool(scores_named(who)))
    return test in CARD_TESTS and (has_cards or test not in get_args(TestName))


def _bailed(unit: Platoon) -> list[Team]:
    return [team for team in unit.teams if team.bailed and not team.destroyed]


def crossers(unit: Platoon) -> list[Team]:
    return [team for team in unit.standing if team.is_working and team.type is not TeamType.AIRCRAFT]


def _own(unit: Platoon, named: Sequence[str]) -> list[str]:
    return [team.id for team in unit.teams if team.id in named]


def _needs(test: Test) -> Need:
    if test not in ON_THE_CARD:
        return Need.CROSS if test is Test.CROSS else Need.NOTHING
    return Need.SKILL if basic(ON_THE_CARD[test][0]) is Rating.SKILL else Need.MOTIVATION


def _require_cards(unit: Platoon) -> None:
    if not unit.rules.has_cards:
        raise Illegal(t("That is a fourth edition rule, and {platoon} is third edition.", platoon=unit.title))


def _bars(
    battle: Battle, context: Context, unit: Platoon, test: Test, named: Sequence[str]
) -> Iterator[Illegal]:
    own = _own(unit, named)
    if dead := [team.id for team in unit.teams if team.id in own and team.destroyed]:
        raise Illegal(t("{who}: destroyed teams take no tests.", who=" ".join(dead)), ["/fow army"])
    if test is Test.CROSS and (not crossers(unit) or {*own} - {team.id for team in crossers(unit)}):
        raise Illegal(t("Only working teams on the table take Cross tests."), ["/fow army"], ["FOW4-23"])
    if test is Test.CROSS:
        yield from movement.bars_to_move(battle, unit)
    if test in ORDERS:
        yield from movement.bars_to_order(battle, unit, test)
    if unit.deployed and test in ONCE_A_TURN:
        yield from _bars_to_recovery(battle, context, unit, test, own)


def _bars_to_recovery(
    battle: Battle, context: Context, unit: Platoon, test: Test, own: Sequence[str]
) -> Iterator[Illegal]:
    out = [team.id for team in _bailed(unit)]
    if test is Test.REMOUNT and (not out or {*own} - {*out}):
        cause = t("{who}: only bailed vehicles remount.", who=" ".join(own) or unit.title)
        raise Illegal(cause, ["/fow army"], ["FOW4-64"])
    if test is Test.RALLY and not unit.pinned:
        cause = t("{platoon} is not pinned.", platoon=unit.title)
        raise Illegal(cause, [f"/fow correct change:{unit.letter} pinned"], ["FOW4-73"])
    takers = (own or out) if test is Test.REMOUNT else [unit.letter]
    if any(battle.has(who, test) for who in takers):
        yield Illegal(t("{platoon} has taken that test this turn.", platoon=unit.title), rules=["FOW4-15"])
    if test is Test.LAST_STAND and not last_stand.may_owe_last_stand(unit):
        yield Illegal(
            t("{platoon} needs no Last Stand test.", platoon=unit.title), rules=["FOW4-119", "FOW4-123"]
        )
    if test is Test.LAST_STAND and context.phase and last_stand.to_remount(battle, unit):
        cause = t("{platoon} tries to remount before its Last Stand.", platoon=unit.title)
        yield Illegal(cause, [f"/fow test test:remount who:{unit.letter}"], ["FOW4-15"])


def _leave_foxholes(combat: Combat, unit: Platoon) -> None:
    if unit.dug_in:
        combat.change_platoon(unit.letter, dug_in=False)
        combat.steps.append(Noted(what="left foxholes", who=(unit.label,), rules=("FOW4-32",)))


def _found(battle: Battle, context: Context, name: str) -> Platoon:
    require_game(context)
    unit = find_platoons(battle, context, [name], needs=(Need.NOTHING, Need.NOTHING))[0]
    _require_cards(unit)
    return unit


class RecordMove(Action[Battle]):
    """For the rules that go by it: ROF, orders, dashing (FOW4-21) and going to ground."""

    kind = "fow.record-move"
    ruleset = "fow"

    platoons: tuple[str, ...]
    dash: bool = False

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        combat = Combat([_found(state, context, name) for name in self.platoons], context, dice)
        units = list(combat.platoons.values())
        for unit in units:
            for bar in movement.bars_to_move(state, unit, dash=self.dash):
                context.forbid(bar)
            _leave_foxholes(combat, unit)
        for deed in (Deed.MOVED, Deed.DASHED) if self.dash else (Deed.MOVED,):
            state = state.having(context, deed, *combat.platoons)
        who = tuple(unit.label for unit in units)
        if self.dash:
            return combat.outcome(state, Noted(what="dashed", who=who, rules=("FOW4-21", "FOW4-22")))
        return combat.outcome(state, Noted(what="moved", who=who, rules=("FOW4-40",)))


class ReplaceLeader(Action[Battle]):
    """The player vouches that the team was near enough to the leader that was lost (FOW4-20)."""

    kind = "fow.replace-leader"
    ruleset = "fow"

    team: str

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        unit = _found(state, context, letter_of(require_teams(state, [self.team])[0]))
        combat = Combat([unit], context, dice)
        if combat.team(self.team).destroyed:
            raise Illegal(t("{platoon} has been destroyed.", platoon=self.team))
        if not unit.leader.destroyed:
            raise Illegal(t("{platoon} has its leader.", platoon=unit.title), rules=["FOW4-20"])
        combat.change(self.team, role=Role.COMMAND)
        return combat.outcome(state, Noted(what="leads", who=(self.team,), rules=("FOW4-20",)))


class FormationLastStand(Action[Battle]):
    """It waits for its owner, since only they know whether every unit of the formation is in the game."""

    kind = "fow.formation-last-stand"
    ruleset = "fow"

    side: Side

    def resolve(self, state: Battle, context: Context, dice: Dice) -> Outcome[Battle]:
        broken = last_stand.broken_formations(state, self.side if context.commands(self.side) else None)
        if not broken:
            raise Illegal(t("No formation of yours is down to its last unit."), rules=["FOW4-124"])
        combat = Combat(state.platoons, context, dice)
        for formation in broken:
            lost = [unit for unit in formation.units if not unit.is_destroyed]
            require_free(lost, context)
            for unit in lost:
                combat.destroy_platoon(unit.letter)
            units = tuple(unit.label for unit in lost)
            combat.steps.append(
                FormationDestroyed(
                    name=formation.name, left=len(formation.left), units=units, rules=("FOW4-124", "FOW4-125")
                )
            )
        return combat.outcome(state)
