"""Fourth edition's Starting Step, orders and morale."""

from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.present.language import language
from bot.questions import Unclear
from bot.rules.core import Context
from bot.rules.fow import last_stand, turn
from bot.rules.fow.army.strength import strength
from bot.rules.fow.battle import Battle, Deed
from bot.rules.fow.card_checks import FormationLastStand, RecordMove, ReplaceLeader, TakeCardTest
from bot.rules.fow.cards import Card
from bot.rules.fow.checks import TakeTest
from bot.rules.fow.combat import Combat
from bot.rules.fow.forces import Armour, Motivation, Platoon, Skill, Team, TeamType, Trait
from bot.rules.fow.movement import is_gone_to_ground
from bot.rules.fow.special_rules import Role, Special

OWN, ENEMY = (Context(side=side, in_game=True, sides=(side,), phase="starting") for side in (0, 1))
CARD = Card(motivation=4, skill=4, hit_on=4, save=3, cross=4)


def unit(states="...", sort="tank", card=CARD, traits=(), **fields):
    """A team for each of `.` (working), `b` (bailed) and `x` (destroyed). `L` leads, and `l` led."""
    teams = (
        Team(
            type=TeamType(sort),
            armour=Armour(front=6, side=4, top=1) if sort == "tank" else None,
            card=card,
            traits=traits,
            bailed=state == "b",
            destroyed=state in "xl",
            role=Role.COMMAND if state in "Ll" else None,
        )
        for state in states
    )
    ratings = {"motivation": Motivation.RELUCTANT, "skill": Skill.CONSCRIPT}  # The cards outrank these.
    return Platoon(teams=tuple(teams), edition=4, deployed=True, **ratings, **fields)


def game(*units):
    return Battle(edition=4, platoons=tuple(map(Platoon.lettered, units, "ABCDEF")))


def run(action, battle, *faces, context=OWN):
    dice = ScriptedDice(faces)
    outcome = action.resolve(battle, context, dice)
    dice.finish()
    return outcome


def take(battle, test, *faces, who="A", context=OWN, **options):
    return run(TakeCardTest(test=test, who=who, **options), battle, *faces, context=context).state


def begin(battle, context=OWN):
    return turn.starting_step(battle, context, ScriptedDice(()))


def move(battle, **options):
    return run(RecordMove(platoons=("A",), **options), battle).state


def test_worked_case_2_one_working_tank_must_make_a_last_stand():
    battle = game(unit(".bb"))
    assert take(take(battle, "remount", 2, 3), "last stand", 3).named("A").is_destroyed
    assert not take(take(battle, "remount", 2, 3), "last stand", 4).named("A").is_destroyed
    spared = run(TakeCardTest(test="last stand", who="A", out_of_command=()), take(battle, "remount", 4, 2))
    assert [step.what for step in spared.steps] == ["good spirits"]


@pytest.mark.parametrize(
    ("test", "printed", "needed"),
    [
        ("rally", {}, 4),
        ("rally", {"rally": 3, "last_stand": 2}, 3),
        ("remount", {"remount": 3, "rally": 2}, 3),
        ("last stand", {"last_stand": 2, "rally": 3}, 2),
        ("blitz", {"skill": 3}, 3),
        ("blitz", {"tactics": 5}, 5),
        ("shoot and scoot", {"tactics": 2}, 2),
        ("follow me", {"motivation": 3, "tactics": 2}, 3),
        ("follow me", {"follow_me": 2}, 2),
        ("dig in", {"tactics": 3}, 3),
        ("dig in", {"tactics": 3, "dig_in": 2}, 2),
        ("cross", {"cross": 2}, 2),
    ],
)
def test_each_test_goes_by_its_own_number_and_only_some_have_the_commanders_reroll(test, printed, needed):
    states, sort = (".bx", "tank") if test == "remount" else (".x", "infantry")
    battle = game(unit(states, sort, CARD.but(**printed), pinned=True, commander=True))
    (tried,) = TakeCardTest(test=test, who="A").scores_needed(battle, OWN).failures
    assert (tried.needed, len(tried.faces)) == (
        needed,
        2 if test in ("rally", "remount", "last stand") else 1,
    )


def test_a_unit_rallies_once_a_turn_and_remembers_its_commander():
    battle = take(game(unit(sort="infantry", pinned=True)), "rally", 3, 3, commander=True)
    with pytest.raises(Illegal):
        take(battle, "rally", 6)
    assert not take(begin(battle).state, "rally", 1, 4).named("A").pinned


def test_no_unit_is_near_a_dead_commander():
    dead = Team(type=TeamType.TANK, card=CARD, role=Role.COMPANY_COMMANDER, destroyed=True)
    battle = game(unit(commander=True), unit().but(teams=(dead,)))
    assert not begin(battle).state.named("A").commander


def test_third_editions_tests_are_gone():
    battle = game(unit("bxx", card=CARD.but(remount=3), traits=(Trait.PROTECTED_AMMO,), shaken=True))
    assert take(battle, "remount", 2).named("A").teams[0].bailed
    assert not turn.end_shooting_step(battle, OWN, ScriptedDice(())).steps
    combat = Combat(battle.platoons, OWN, ScriptedDice([3]))
    combat.bail("A1")
    assert not combat.team("A1").destroyed
    for test in ("bogging", "morale", "sole survivor"):
        with pytest.raises(Illegal):
            run(TakeTest(test=test, who="A"), game(unit(".xx", "infantry")))


@pytest.mark.parametrize(
    ("platoon", "out", "owes"),
    [
        (unit(".", "infantry"), ["A1"], False),
        (unit("...x", "infantry"), [], False),
        (unit("...x", "infantry"), ["A3"], True),
        (unit("..x", "infantry"), [], True),
        (unit("..x", "gun"), [], False),
        (unit(".x", "gun"), [], True),
        (unit("..b"), [], False),
        (unit(".b"), [], True),
        (unit("l..."), [], True),
        (unit("l.", "aircraft"), [], False),
        (unit(".x", special=(Special.HEADQUARTERS,)), [], False),
        (unit(".x", traits=(Trait.INDEPENDENT,)), [], False),
    ],
)
def test_good_spirits(platoon, out, owes):
    assert last_stand.owes_last_stand(platoon.lettered("A"), out) is owes


def test_command_distance_grows_at_eight_teams():
    assert [last_stand.command_distance(unit(each)) for each in (".......x", "........")] == [6, 8]


def test_teams_out_of_command_are_asked_for_where_they_could_matter():
    battle = game(unit("..x"))
    with pytest.raises(Unclear):
        take(battle, "last stand")
    assert (
        take(battle, "last stand", 1, context=replace(OWN, answers={"out A": ("A2",)}))
        .named("A")
        .is_destroyed
    )


def test_a_last_stand_waits_for_remounts_and_is_missed_aloud():
    battle = game(unit(".bb"))
    with pytest.raises(Illegal):
        take(battle, "last stand", 1)
    assert turn.end_starting_step(battle, OWN, ScriptedDice(())).steps[0].shaken
    assert not turn.end_starting_step(take(battle, "remount", 6, 1), OWN, ScriptedDice(())).steps


def test_a_new_leader_restores_good_spirits():
    battle = game(unit("l.."))
    assert language("en").plain(strength(battle.named("A"))) == "2 of 3 teams, no leader, not in Good Spirits"
    led = run(ReplaceLeader(team="A3"), battle).state.named("A")
    assert led.leader.id == "A3"
    assert last_stand.in_good_spirits(led)


def test_a_formation_with_one_unit_is_destroyed_with_no_roll():
    hq, support = unit(special=(Special.HEADQUARTERS,)), unit(special=(Special.SUPPORT,))
    battle = game(hq, unit("xx"), unit(sort="transport"), support, unit(formation="Other"))
    after = run(FormationLastStand(side=0), battle).state
    assert [each.is_destroyed for each in after.platoons] == [True, True, True, False, False]
    assert not last_stand.broken_formations(game(hq, unit("xx"), unit(held="reserve")), 0)
    with pytest.raises(Illegal):
        run(FormationLastStand(side=0), battle, context=ENEMY)


@pytest.mark.parametrize(
    ("order", "faces", "deeds"),
    [
        ("blitz", [4], {Deed.BLITZED}),
        ("blitz", [3], {Deed.FAILED_BLITZ, Deed.FAILED_ORDER}),
        ("follow me", [4], {Deed.FOLLOWED, Deed.MOVED}),
        ("follow me", [3], {Deed.FOLLOWED, Deed.FAILED_ORDER}),
        ("shoot and scoot", [4], {Deed.SCOOTED}),
        ("cross here", [], {Deed.CROSSED_HERE}),
        ("dig in", [4], {Deed.TRIED_TO_DIG_IN}),
        ("dig in", [3], {Deed.TRIED_TO_DIG_IN, Deed.FAILED_ORDER}),
    ],
)
def test_an_order_is_recorded_and_is_the_only_one(order, faces, deeds):
    battle = take(game(unit(sort="infantry")), order, *faces)
    assert {deed for deed in Deed if battle.has("A", deed)} == deeds
    assert battle.named("A").dug_in is (order == "dig in" and faces == [4])
    with pytest.raises(Illegal):
        take(battle, "follow me", 6)


def test_stormtroopers_have_a_different_second_order_after_a_pass():
    battle = game(unit(sort="infantry", special=(Special.STORMTROOPERS,)))
    twice = take(take(battle, "blitz", 4), "dig in", 4)
    assert twice.named("A").dug_in
    for earlier, order in (
        (take(battle, "blitz", 3), "dig in"),
        (take(battle, "blitz", 4), "blitz"),
        (twice, "shoot and scoot"),
    ):
        with pytest.raises(Illegal):
            take(earlier, order, 6)


def test_moves_and_orders_that_exclude_each_other_can_be_overruled():
    battle = game(unit(sort="infantry"))
    for order in ("blitz", "dig in", "shoot and scoot"):
        with pytest.raises(Illegal):
            take(move(battle), order, 6)
    with pytest.raises(Illegal):
        move(take(battle, "dig in", 1))
    with pytest.raises(Illegal):
        move(take(battle, "blitz", 1), dash=True)
    assert move(battle, dash=True).has("A", Deed.DASHED)
    assert not move(game(unit(sort="infantry", dug_in=True))).named("A").dug_in
    assert take(move(battle), "blitz", 6, context=replace(OWN, overruled=True)).has("A", Deed.BLITZED)


def test_a_failed_cross_bogs_nothing_and_cross_here_makes_it_easier():
    battle = game(unit("..b"))
    assert take(battle, "cross", 1, 1).platoons == battle.platoons
    crossed = run(TakeCardTest(test="cross", who="A"), take(battle, "cross here"), 3, 2).steps[-1]
    assert [each.passed for each in crossed.results] == [True, False]
    with pytest.raises(Unclear):
        take(game(unit(card=CARD.but(cross=None))), "cross")


@pytest.mark.parametrize(
    ("deed", "traits", "hidden"),
    [
        (Deed.TRIED_TO_DIG_IN, (), True),
        (Deed.MOVED, (), False),
        (Deed.BLITZED, (), False),
        (Deed.FIRED, (), False),
        (Deed.ASSAULTED, (), False),
        (Deed.MOVED, (Trait.SCOUT,), True),
        (Deed.FIRED, (Trait.SCOUT,), False),
    ],
)
def test_gone_to_ground_goes_by_the_units_own_last_turn(deed, traits, hidden):
    battle = begin(game(unit(traits=traits), unit(side=1)).having(OWN, deed, "A"), ENEMY).state
    assert is_gone_to_ground(battle, battle.named("A")) is hidden
    later = begin(begin(battle).state, ENEMY).state
    assert is_gone_to_ground(later, later.named("A"))
