"""Procedures that stop for their owner, and third edition's chain of command."""

import json
from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Refusal
from bot.present import load_wording
from bot.present.passages import passage, prompt
from bot.rules.core import Answer, Context
from bot.rules.fow import checks
from bot.rules.fow.army.company import Appoint, BelowHalf, ClaimReroll, CompanyMorale, below_half
from bot.rules.fow.army.corrections import Correct
from bot.rules.fow.army.roster import Deploy
from bot.rules.fow.army.strength import strength
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.progress import Counterattack, Remeasure
from bot.rules.fow.assault.steps import Event, Happened
from bot.rules.fow.battle import Battle, Deed, Orders
from bot.rules.fow.card_checks import TakeCardTest
from bot.rules.fow.command import CommanderGone
from bot.rules.fow.conduct import Paused
from bot.rules.fow.forces import Train, Trait
from bot.rules.fow.manoeuvres import Manoeuvre, Way
from bot.rules.fow.platoon_tests import has_sole_survivor
from bot.rules.fow.shooting.action import Shoot
from bot.rules.fow.shooting.deeds import MovedUnled
from bot.rules.fow.special_rules import Role, Special
from bot.rules.records import restore
from bot.rules.runs import Acting, Deciding, Upkeep, conducted
from bot.text import t

load_wording()

OURS, THEIRS = (Context(side=side, in_game=True, sides=(side,)) for side in (0, 1))
GONE = {"destroyed": True}
COMMISSAR, COMMAND, COMMANDER = (
    {"role": role} for role in (Role.COMMISSAR, Role.COMMAND, Role.COMPANY_COMMANDER)
)
RIFLES, ENEMY = "CT: 5 infantry", "CT: 4 infantry ROF1 AT2 FP6"


class Table:
    """A game in which each roll must use exactly the dice given, and each decision is stored and restored."""

    def __init__(self, *ours, enemy=ENEMY):
        battle = Deploy(lines=ours).resolve(Battle(), OURS, ScriptedDice([])).state
        self.battle = Deploy(lines=(f"Enemy = {enemy}",)).resolve(battle, THEIRS, ScriptedDice([])).state
        self.steps, self.decision = (), None

    def __getitem__(self, name):
        teams = {team.id: team for platoon in self.battle.platoons for team in platoon.teams}
        return teams.get(name) or self.battle.named(name)

    def set(self, letter, **changes):
        """A change that is named after a team's id is that team's."""
        teams = tuple(team.but(**changes.pop(team.id, {})) for team in self[letter].teams)
        self.battle = self.battle.after([self[letter].but(teams=teams, **changes)])
        return self

    def order(self, letter, **orders):
        self.battle = self.battle.but(orders=self.battle.orders | {letter: Orders(**orders)})
        return self

    def run(self, run, faces, context):
        dice = ScriptedDice(faces)
        outcome = conducted("fow", run)(self.battle, context, dice)
        dice.finish()
        self.battle, self.steps = outcome.state, outcome.steps
        self.decision = outcome.decision and restore(json.loads(json.dumps(outcome.decision.stored())))
        assert all(map(passage, self.steps))
        assert not self.decision or prompt(self.decision).controls
        return self

    def do(self, action, *faces, by=OURS):
        return self.run(Acting(action=action), faces, by)

    def test(self, test, *faces, who="A"):
        return self.do(checks.TakeTest(test=test, who=who), *faces)

    def answer(self, choice, *faces, values=()):
        deciding = Deciding(decision=self.decision, answer=Answer(choice=choice, values=values))
        return self.run(deciding, faces, (OURS, THEIRS)[self.decision.side])

    def lost(self, letter="A"):
        return [team.id for team in self[letter].teams if team.destroyed]

    def events(self):
        return [step.event for step in self.steps if isinstance(step, Happened)]


def broken(**changes):
    return Table("CT: 7 infantry").set("A", A1=COMMISSAR, A4=GONE, A5=GONE, A6=GONE, A7=GONE, **changes)


def charged(table, *faces):
    """The enemy charges A, which holds its fire and takes one hit."""
    table.order("A", fire="hold", allocate="suggested", reroll=table.battle.orders.get("A", Orders()).reroll)
    return table.do(LaunchAssault(attacker="Enemy", defenders="A"), 4, 1, 1, 1, *faces, by=THEIRS)


def test_a_commissar_rerolls_after_the_commander():
    table = broken(commander=True).test("morale", 2, 3)
    assert (table.decision.side, len(table.lost())) == (0, 4)
    table.answer("pick0", 4, values=("A3",))
    assert table.lost() == ["A3", "A4", "A5", "A6", "A7"]
    assert table.steps[-1].results[0].faces == (2, 3, 4)
    assert not table.decision
    assert not table["A"].owes_morale


@pytest.mark.parametrize(("choice", "faces"), [("accept", [1]), ("decline", [])])
def test_a_failed_morale_test_still_destroys_the_platoon(choice, faces):
    assert broken().test("morale", 2).answer(choice, *faces)["A"].is_destroyed


@pytest.mark.parametrize(
    ("face", "lost", "pinned"), [(1, ["A1", "A2"], True), (2, ["A2"], True), (4, ["A2"], False)]
)
def test_only_a_one_destroys_the_commissar(face, lost, pinned):
    table = Table(RIFLES).set("A", A1=COMMISSAR, pinned=True).test("rally", 3).answer("accept", face)
    assert (table.lost(), table["A"].pinned, table.decision) == (lost, pinned, None)


def test_a_commissar_spares_himself_warriors_and_independent_teams():
    apart = {"A2": {"traits": (Trait.WARRIOR,)}, "A3": {"traits": (Trait.INDEPENDENT,)}}
    table = Table(RIFLES).set("A", A1=COMMISSAR, A4=COMMAND, pinned=True, **apart).test("rally", 3)
    assert [team.id for team in table.decision.offer.teams] == ["A5", "A4"]


@pytest.mark.parametrize(
    ("test", "changes"),
    [
        ("motivation", {"A1": COMMISSAR}),
        ("skill", {"A1": COMMISSAR}),
        ("rally", {"A1": COMMISSAR | GONE}),
        ("rally", {"A1": {"role": Role.SECOND_IN_COMMAND}}),
        ("rally", {"A1": COMMANDER | GONE}),
        ("rally", {"special": (Special.BRITISH_BULLDOG,)}),
        ("rally", {}),
    ],
)
def test_other_failures_take_one_die_and_no_click(test, changes):
    table = Table(RIFLES).set("A", pinned=True, **changes).test(test, 3)
    assert not table.decision
    assert not table.steps[-1].results[0].passed


def test_a_marked_commander_rerolls_with_no_click():
    assert not Table(RIFLES).set("A", A1=COMMANDER, pinned=True).test("rally", 3, 4)["A"].pinned


@pytest.mark.parametrize(("order", "faces", "lost"), [("always", [2, 4], 5), ("never", [2], 7)])
def test_standing_orders_answer_for_the_owner(order, faces, lost):
    table = broken().order("A", reroll=order).test("morale", *faces)
    assert (len(table.lost()), table.decision) == (lost, None)


def test_a_claim_stops_each_failed_test_and_can_be_dropped():
    bailed = {"bailed": True}
    table = Table("CT: 2 tank 6/4/1").set("A", A1=bailed, A2=bailed).do(ClaimReroll(platoon="A"))
    table.test("remount", 1).answer("accept", 5, 2).answer("decline")
    assert (table["A1"].bailed, table["A2"].bailed, table.decision) == (False, True, None)
    assert not table.do(ClaimReroll(platoon="A", claimed=False)).test("remount", 1).decision


def test_a_volley_goes_on_from_its_pause_without_repeating_itself_or_undoing_other_play():
    table = Table("CT: 3 infantry", RIFLES).set("A", A1=COMMISSAR, A3=GONE).order("A", allocate="suggested")
    table.set("A", special=(Special.CLAIMS_REROLL,))
    table.do(Shoot(platoon="Enemy", target="A"), 6, 1, 1, 1, 1, 2, by=THEIRS)
    told = table.steps
    assert len(table.lost()) == 2
    table.set("B", pinned=True, B1=GONE).order("A", reroll="never").answer("accept", 4)
    assert not any(step in told for step in table.steps)
    assert (len(table.lost()), table.lost("B"), table["B"].pinned) == (2, ["B1"], True)
    assert table.battle.orders["A"].reroll == "never"


def test_morale_at_the_end_of_the_shooting_step_waits():
    table = broken(shaken=True).run(Upkeep(ruleset="fow", phase="assault"), [2], THEIRS)
    assert table.decision.involved() == ("A",)
    assert not table.answer("accept", 6)["A"].is_destroyed


def test_a_procedure_that_no_longer_reaches_its_pause_is_refused():
    table = broken().test("morale", 2)
    table.decision = table.decision.but(progress=table.decision.progress.but(seen=(6,)))
    with pytest.raises(Illegal):
        table.answer("accept", 4)


def test_a_commissar_rerolls_the_test_to_counterattack():
    table = charged(Table(RIFLES).set("A", A1=COMMISSAR), 2)
    assert isinstance(table.decision, Paused)
    assert isinstance(table.answer("accept", 4).decision.question, Counterattack)
    assert table.lost() == ["A2", "A3"]


@pytest.mark.parametrize("commander", [False, True])
@pytest.mark.parametrize(("second", "fights"), [(5, True), (3, False)])
def test_british_bulldog_gives_one_reroll_to_counterattack(commander, second, fights):
    table = Table(RIFLES).set("A", special=(Special.BRITISH_BULLDOG,), commander=commander)
    assert bool(charged(table, 2, second).decision) is fights


def test_assault_hits_spare_leaders_and_can_be_swapped_for_like_teams():
    table = charged(Table(RIFLES).set("A", A1=COMMAND, A2=COMMISSAR), 6)
    assert table.lost() == ["A3"]
    table.answer("swap0", values=("A5",))
    assert table.lost() == ["A5"]
    assert isinstance(table.decision.question, Counterattack)


def test_breaking_off_leaves_foxholes_and_pins_all_but_full_armour():
    table = charged(Table(RIFLES).set("A", dug_in=True), 1)
    assert (table["A"].dug_in, table["A"].pinned) == (False, True)
    table = charged(Table("CT: 3 tank 6/4/1"), 6, 1)
    assert not table["A"].pinned
    assert Event.NOT_PINNED in table.events()


def test_reach_is_asked_again_once_the_declared_parts_of_a_train_are_gone():
    table = Table("FV: 2 infantry TA6", enemy="CT: locomotive 2/2/0, 2 artillery car 2/2/0")
    table.set("B", train=Train()).order("B", fire="hold", allocate="suggested", counterattack="always")
    table.do(LaunchAssault(attacker="A", defenders="B", in_reach=("B2",)), 6, 1, 1).answer("near", 6)
    assert isinstance(table.decision.question, Remeasure)
    assert table.answer("none").decision


def commander_hit(*faces):
    table = Table("CT: 1 tank 1/1/1", "CT: 2 tank 1/1/1", *[RIFLES] * 4, enemy="CT: 1 gun ROF1 AT12 FP3+")
    table.set("A", A1=COMMANDER).do(Shoot(platoon="Enemy", target="A"), 6, *faces, by=THEIRS)
    return table


def wipe_out(table, letters):
    for letter in letters:
        table.set(letter, **{team.id: GONE for team in table[letter].teams})
    return table


@pytest.mark.parametrize(("face", "passed"), [(3, False), (4, True)])
def test_a_warrior_takes_over_a_tank_and_tests_for_the_company(face, passed):
    table = commander_hit(1, 6, 3)
    assert [team.id for team in table.decision.offer.teams] == ["B1", "B2"]
    assert table.answer("accept")["B"].has_commander
    wipe_out(table, "CDE").do(CompanyMorale(), face)
    assert (table.steps[-1].commander, table.steps[-1].passed) == ("B1", passed)


def test_with_its_commander_lost_a_company_fails_unrolled():
    for table in (commander_hit(1, 6, 4), commander_hit(1, 6, 3).answer("decline")):
        assert wipe_out(table, "CDE").do(CompanyMorale()).steps[-1].needed is None


def test_a_dead_commander_has_joined_nobody():
    table = Table(*[RIFLES] * 3).set("A", A1=COMMANDER).set("B", commander=True, pinned=True)
    table.do(Correct(change="A1-A5 destroyed, C1-C5 destroyed"))
    assert isinstance(table.steps[-1], CommanderGone)
    assert table.test("rally", 3, who="B")["B"].pinned
    assert table.do(CompanyMorale()).steps[-1].needed is None
    assert table.do(Correct(change="B2 higher commander")).do(CompanyMorale(), 4).steps[-1].passed


def test_a_commander_killed_in_an_assault_gives_no_reroll_to_counterattack():
    table = Table(RIFLES).set("A", A1=COMMANDER, commander=True).order("A", fire="hold")
    table.do(LaunchAssault(attacker="Enemy", defenders="A", in_reach=("A1",)), 4, 1, 1, 1, 6, by=THEIRS)
    assert not table.answer("near", 1).decision
    assert not table["A"].has_commander


@pytest.mark.parametrize(("choice", "stays"), [("accept", True), ("decline", False)])
def test_a_commander_stays_joined_only_if_he_gets_out(choice, stays):
    table = Table("CT: 1 tank 1/1/1", "CT: 2 tank 1/1/1", RIFLES, enemy="CT: 1 gun ROF1 AT12 FP3+")
    table.set("A", A1=COMMANDER).set("C", commander=True)
    table.do(Shoot(platoon="Enemy", target="A"), 6, 1, 6, 3, by=THEIRS)
    assert table.answer(choice)["C"].commander is stays


FLAMER = 'infantry flame-thrower ROF2 FP6 4"'


def test_spent_flame_teams_count_neither_way():
    spent = GONE | {"out_of_fuel": True}
    table = Table(f"CT: 1 {FLAMER}", f"CT: 1 {FLAMER}, 1 infantry", RIFLES, RIFLES)
    wipe_out(table.set("A", A1=spent).set("B", B1=spent), "C")
    assert strength(table["A"]) == t("out of fuel and removed")
    assert not has_sole_survivor(table["B"])
    assert below_half(table.battle, 0) is None
    below = below_half(wipe_out(table, "D").battle, 0)
    assert (below.destroyed, below.on_table) == (2, 1)


def test_neither_hits_nor_a_commissar_take_the_flame_thrower_first():
    rifles = f"CT: 1 infantry commissar, 1 {FLAMER}, 2 infantry ROF1 AT2 FP6"
    assert Table(rifles).set("A", pinned=True).test("rally", 3).answer("accept", 4).lost() == ["A3"]
    table = Table(rifles).order("A", allocate="suggested")
    assert table.do(Shoot(platoon="Enemy", target="A"), 6, 6, 1, 1, 1, 1, by=THEIRS).lost() == ["A3", "A4"]


@pytest.mark.parametrize("special", [(), (Special.CARRY_ON_SERGEANT,)])
def test_a_platoon_that_lost_its_command_team_cannot_move(special):
    table = Table("CT: 3 infantry ROF2 AT2 FP6").set("A", A1=COMMAND | GONE, special=special)
    with pytest.raises(Illegal) as refused:
        table.do(Manoeuvre(platoon="A", way=Way.MOVE))
    assert "FOW-S03" in refused.value.rules
    for moved in (True, False):
        table.do(Shoot(platoon="A", target="Enemy", moved=moved, check=True))
        assert any(isinstance(step, MovedUnled) for step in table.steps) is moved
    table.do(Appoint(team="A2")).do(Manoeuvre(platoon="A", way=Way.MOVE))


def test_a_run_of_teams_passes_over_the_dead():
    table = Table("CT: 3 infantry ROF1 AT2 FP6").set("A", A2=GONE).set("B", B3=GONE)
    shot = Shoot(platoon="A", target="Enemy", fire="A1-A3", reach="B1-B3", check=True)
    aimed = table.do(shot).steps[-1].aimed
    assert (aimed.bursts[0].shots.teams, aimed.reach) == (("A1", "A3"), ("B1", "B2"))
    for named in ({"fire": "A1 A2"}, {"reach": "B2 B3"}):
        with pytest.raises(Refusal):
            table.do(shot.but(**named))


def test_a_company_tests_only_with_more_platoons_destroyed_than_on_the_table():
    table = wipe_out(Table(*[RIFLES] * 5).set("A", special=(Special.HEADQUARTERS,)), "ABC")
    assert below_half(table.battle, 0) is None
    with pytest.raises(Illegal):
        table.do(CompanyMorale(), 4)
    table.set("D", held="reserve").run(Upkeep(ruleset="fow", phase="starting"), [], OURS)
    assert [(each.destroyed, each.on_table) for each in table.steps if isinstance(each, BelowHalf)] == [
        (2, 1)
    ]
    assert table.do(CompanyMorale(), 4).steps[-1].passed


def test_mission_tactics_replace_the_command_team_at_once():
    table = Table("CT: 2 infantry").set("A", A1=COMMAND, special=(Special.MISSION_TACTICS,))
    table.order("A", fire="hold")
    table.do(LaunchAssault(attacker="Enemy", defenders="A", in_reach=("A1",)), 4, 1, 1, 1, by=THEIRS)
    assert table.answer("accept")["A2"].role is Role.COMMAND


CHARGE = LaunchAssault(attacker="A", defenders="Enemy")


def test_a_platoon_that_lost_its_command_team_charges_only_with_a_sergeant_or_a_new_one():
    def leaderless(**changes):
        return Table(RIFLES, RIFLES).set("A", A1=COMMAND | GONE, **changes)

    with pytest.raises(Illegal) as refused:
        leaderless().do(CHARGE)
    assert "FOW-S03" in refused.value.rules
    assert leaderless(special=(Special.CARRY_ON_SERGEANT,)).do(CHARGE).decision
    assert not leaderless(dug_in=True).do(Appoint(team="A2")).do(CHARGE)["A"].dug_in
    with pytest.raises(Illegal):
        leaderless().set("B", B1=COMMANDER | GONE).do(Appoint(team="A2"))


@pytest.mark.parametrize("deed", [Deed.BOMBARDED, Deed.STORMTROOPED, Deed.TRIED_TO_DIG_IN, Deed.DASHED])
def test_some_deeds_rule_out_a_charge_unless_the_players_agree(deed):
    table = Table(RIFLES)
    table.battle = table.battle.but(done=(("A", deed),))
    with pytest.raises(Illegal):
        table.do(CHARGE)
    assert table.do(CHARGE, by=replace(OURS, overruled=True)).decision


def test_a_charge_after_halted_fire_is_flagged():
    table = Table(RIFLES)
    table.battle = table.battle.but(done=(("A", Deed.FIRED_HALTED),))
    assert Event.FIRED_HALTED in table.do(CHARGE).events()


def test_quality_of_quantity_counts_the_infantry_that_began_the_step():
    assert Table("CT: 14 infantry, 2 gun").set("A", soviet=True)["A"].hits_to_pin == 5
    table = Table("CT: 15 infantry").set("A", soviet=True).order("A", allocate="suggested")
    table.do(Shoot(platoon="Enemy", target="A", more_to_come=True), 6, 6, 1, 1, 1, 1, by=THEIRS)
    assert (len(table.lost()), table["A"].hits_to_pin) == (2, 10)
    assert table["A"].but(hits_taken=0).hits_to_pin == 5


def test_a_fourth_edition_last_stand_waits_for_a_claimed_reroll():
    card = '3 infantry Confident, Trained, Careful, Save 3+, Cross AUTO, Rifles 16" 2 1 2 6'
    table = Table(f"{card}, claims re-roll", enemy=card).set("A", A2=GONE, A3=GONE)
    table.do(TakeCardTest(test="last stand", who="A"), 2)
    assert not table["A"].is_destroyed
    assert table.answer("accept", 3)["A"].is_destroyed
