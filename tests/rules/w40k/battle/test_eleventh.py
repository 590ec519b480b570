"""The game around the attacks, in 11th edition."""

from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.questions import Unclear
from bot.rules.core import Context
from bot.rules.w40k.army.amendments import Amendment
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.battle import stratagems as core
from bot.rules.w40k.battle.army_actions import Amend, ChangePoints, Deploy, Withdraw
from bot.rules.w40k.battle.charge import Advance, Charge
from bot.rules.w40k.battle.demises import owed_demises
from bot.rules.w40k.battle.morale import ShockTests
from bot.rules.w40k.battle.reserves import Arrive, Reserve
from bot.rules.w40k.battle.state import Battle, UnitRef
from bot.rules.w40k.battle.upkeep import begin_phase, begin_turn
from bot.rules.w40k.battle.victory_points import ScorePoints
from bot.rules.w40k.combat.deadly_demise import Explode, RollDemise
from bot.rules.w40k.combat.mortal_wounds import InflictMortals
from bot.rules.w40k.combat.shoot_or_fight import ShootOrFight
from bot.rules.w40k.combat.transports import Disembark, Embark
from bot.rules.w40k.combat.use_stratagem import FireOverwatch, UseStratagem
from bot.rules.w40k.datasheets.amounts import Amount
from bot.rules.w40k.datasheets.effects import Ability
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.units import Army, ArmyRules, Stratagem
from bot.rules.w40k.input.units import read_unit
from bot.rules.w40k.input.upkeep_text import demise_wounds, duration

GUN = "Gun A1 3+ S4 AP0 D1; Knife melee A1 3+ S4 AP0 D1"
UNITS = {
    "Squad": f"4x T4 4+ W1 Ld7; {GUN}; keywords: Infantry, Grenades",
    "Hero": f"T4 3+ W4 Ld6; {GUN}; keywords: Infantry, Character",
    "Tank": f"T9 3+ W10 Ld6; {GUN}; keywords: Vehicle, Smoke; abilities: Deadly Demise D3",
    "Giant": f"T14 3+ W20 Ld6; {GUN}; keywords: Vehicle, Titanic",
    "Foes": f"10x T4 4+ W1 Ld7; {GUN}; keywords: Infantry",
}
VOLLEY = Stratagem(
    name="Volley", cost=1, phases=("shooting",), turn="own", effect="Until the end of the turn, it is bold."
)
RULES = ArmyRules(points_limit=500, stratagems=(VOLLEY,))


def ref(name):
    return UnitRef(name=name, side=int(name == "Foes"))


class Game:
    def __init__(self, phase=None, *, turn=2, active=0, edition=11):
        units = (
            read_unit(f"{name} = {text}").but(side=ref(name).side, deployed=True, edition=edition, points=125)
            for name, text in UNITS.items()
        )
        self.battle = Battle(units=tuple(units), command_points=(3, 3), army_rules=(RULES, ArmyRules()))
        self.context = Context(side=0, in_game=True)
        if phase:
            self.begin(phase, turn=turn, active=active)

    def begin(self, phase, *, turn=2, active=0):
        self.context = replace(self.context, phase=phase, turn=turn)
        upkeep = begin_turn if phase == "command" else begin_phase
        outcome = upkeep(self.battle, replace(self.context, side=active), ScriptedDice([]))
        self.battle = outcome.state
        return outcome.steps

    def do(self, action, *faces, **context):
        dice = ScriptedDice(faces)
        outcome = action.resolve(self.battle, replace(self.context, **context), dice)
        dice.finish()
        self.battle = outcome.state
        return outcome

    def refuses(self, action):
        with pytest.raises(Illegal) as refusal:
            self.do(action)
        return repr(refusal.value.cause)

    def __getitem__(self, name):
        return self.battle.unit(ref(name), 0)

    def change(self, name, **fields):
        self.battle = self.battle.after([self[name].but(**fields)])

    def hurt(self, name, wounds):
        self.do(InflictMortals(unit=ref(name), wounds=str(wounds)))

    def lost(self, name):
        return sum(model.lost for model in self[name].models)

    def embark(self, name="Squad"):
        self.do(Embark(unit=ref(name), transport=ref("Tank")), answers={"capacity": ("4",)})


def use(stratagem, unit, **more):
    return UseStratagem(side=0, stratagem=stratagem, unit=ref(unit), **more)


@pytest.mark.parametrize(("edition", "inches"), [(10, 14), (11, 12)])
def test_a_charge_stops_at_12(edition, inches):
    (step,) = Game(edition=edition).do(Charge(needed=13, modifier=2), 6, 6).steps
    assert (step.inches, step.fell_short) == (inches, inches < 13)


@pytest.mark.parametrize(("edition", "points"), [(9, 3), (10, 3), (11, 5)])
def test_both_sides_gain_a_point_in_each_command_phase(edition, points):
    game = Game("command", edition=edition)
    game.begin("command", active=1)
    assert game.battle.command_points == (points, points)


def test_a_second_extra_point_in_a_round_is_asked_about():
    game, gain = Game("command"), ChangePoints(change=1)
    game.do(gain)
    game.begin("command", active=1)
    with pytest.raises(Unclear):
        game.do(gain)
    assert game.do(gain, answers={"extra points": ("limit",)}).state.command_points[0] == 6
    assert game.do(gain, answers={"extra points": ("all",)}).state.command_points[0] == 7
    game.begin("command", turn=3)
    assert game.do(gain).state.command_points[0] == 9


@pytest.mark.parametrize(("edition", "due"), [(10, ()), (11, ("Squad", "Hero", "Tank"))])
def test_units_test_at_exactly_half_strength_or_if_shocked(edition, due):
    game = Game(edition=edition)
    for name, wounds in {"Squad": 2, "Tank": 5, "Giant": 9, "Foes": 9}.items():
        game.hurt(name, wounds)
    game.change("Hero", battle_shocked=True)
    assert game.begin("command")[-1].to_test == due


def test_a_leader_counts_as_one_model_of_his_unit_even_in_reserve():
    game = Game()
    game.battle = game.battle.but(units=(attach(game["Squad"], game["Hero"]),))
    game.do(Reserve(units=(ref("Squad"),)))
    game.hurt("Squad", 2)
    assert not game.begin("command")[-1].to_test
    game.hurt("Squad", 2)
    assert game.begin("command")[-1].to_test == ("Squad",)


def test_several_tests_are_rolled_together_and_each_unknown_leadership_is_asked_for():
    game, tests = Game("command"), ShockTests(units=(ref("Squad"), ref("Tank")))
    for name in ("Squad", "Tank"):
        game.change(name, models=tuple(each.but(leadership=None) for each in game[name].models))
    game.do(tests, 3, 3, 3, 3, answers={"Squad": ("7",), "Tank": ("6",)})
    assert (game["Squad"].battle_shocked, game["Tank"].battle_shocked) == (True, False)


def test_insane_bravery_passes_once_a_battle_and_not_for_the_shocked():
    game = Game("command")
    game.change("Hero", battle_shocked=True)
    assert "Battle-shocked" in game.refuses(use(core.INSANE_BRAVERY, "Hero"))
    game.do(use(core.INSANE_BRAVERY, "Squad"))
    assert game.battle.deeds(game["Squad"]) == ("tested",)
    game.begin("command", turn=3)
    assert "once a battle" in game.refuses(use(core.INSANE_BRAVERY, "Tank"))


def test_a_phase_allows_each_stratagem_and_each_target_once():
    game = Game("shooting")
    game.do(use(VOLLEY, "Squad"))
    assert "already used" in game.refuses(use(VOLLEY, "Tank"))
    assert "already targeted" in game.refuses(use(core.EXPLOSIVES, "Squad", enemy=ref("Foes")))
    game.do(use(VOLLEY, "Tank", cost=2), overruled=True)
    game.begin("shooting", turn=3)
    assert "too few" in game.refuses(use(VOLLEY, "Hero"))
    game.do(use(VOLLEY, "Hero", cost=0))
    assert game["Hero"].printed == (
        Ability(kind="stratagem", name="Volley", text=VOLLEY.effect, lasts="turn"),
    )


@pytest.mark.parametrize(("phase", "active"), [("shooting", 1), ("fight", 0)])
def test_a_stratagem_keeps_to_its_phase_and_turn(phase, active):
    assert "not for this phase" in Game(phase, active=active).refuses(use(VOLLEY, "Squad"))


@pytest.mark.parametrize(
    ("stratagem", "phase", "left"),
    [
        (core.COUNTEROFFENSIVE, "fight", 1),
        (core.INTO_THE_FRAY, "charge", 1),
        (core.HEROIC_INTERVENTION, "charge", 2),
    ],
)
def test_what_core_stratagems_cost(stratagem, phase, left):
    assert Game(phase, active=1).do(use(stratagem, "Squad")).state.command_points == (left, 3)


def test_earlier_editions_have_only_the_detachments_stratagems():
    game = Game("shooting", edition=10)
    assert game.do(use(VOLLEY, "Squad")).state.command_points == (2, 3)
    with pytest.raises(Invalid):
        game.do(use(core.EXPLOSIVES, "Squad", enemy=ref("Foes")))
    assert "only in 11th" in game.refuses(Reserve(units=(ref("Squad"),)))


def test_explosives_wound_on_each_4_of_six_dice():
    game = Game("shooting")
    assert "lacks" in game.refuses(use(core.EXPLOSIVES, "Hero", enemy=ref("Foes")))
    game.do(use(core.EXPLOSIVES, "Squad", enemy=ref("Foes")), 1, 3, 3, 4, 5, 6)
    assert game.lost("Foes") == 3


@pytest.mark.parametrize(
    ("unit", "faces", "lost"), [("Tank", [1, 1, 2, 3, 4, 4, 5, 5, 6], (2, 3)), ("Giant", [1, 6] * 7, (6, 6))]
)
def test_crushing_impact_hurts_both_units_up_to_six(unit, faces, lost):
    game = Game("charge")
    game.do(use(core.CRUSHING_IMPACT, unit, enemy=ref("Foes")), *faces)
    assert (game.lost(unit), game.lost("Foes")) == lost


def overwatch(unit):
    attack = ShootOrFight(unit=ref(unit), target=ref("Foes"), melee=False, overwatch=True, at_once=True)
    return FireOverwatch(attack=attack)


def test_overwatch_is_paid_for_once_even_if_it_is_rolled_again():
    game = Game("movement", active=1)
    assert "Titanic" in game.refuses(overwatch("Giant"))
    before = game.battle
    game.battle = core.with_spending_of(before, game.do(overwatch("Tank"), 5).state)
    assert game.do(overwatch("Tank"), 5).state.command_points == (2, 3)
    assert "already used" in game.refuses(overwatch("Tank"))
    assert "not for this phase" in Game("charge", active=1).refuses(overwatch("Tank"))


def test_reserves_hold_half_the_limit_with_their_passengers():
    game = Game()
    game.embark()
    assert not game.do(Reserve(units=(ref("Tank"),))).steps[0].is_unchecked
    assert "in reserve" in game.refuses(Reserve(units=(ref("Hero"),)))
    game.change("Hero", points=None)
    assert game.do(Reserve(units=(ref("Hero"),))).steps[0].is_unchecked


@pytest.mark.parametrize(
    ("action", "active"), [(Arrive(unit=ref("Hero")), 0), (use(core.RAPID_INGRESS, "Hero"), 1)]
)
def test_reserves_arrive_from_round_2_and_do_nothing_before(action, active):
    game = Game("movement", turn=1, active=active)
    game.do(Reserve(units=(ref("Hero"),)))
    assert "second battle round" in game.refuses(action)
    assert "not on the table" in game.refuses(ShootOrFight(unit=ref("Foes"), target=ref("Hero"), melee=False))
    game.begin("movement", active=active)
    assert not game.do(action).state.away
    assert "set up this turn" in game.refuses(Embark(unit=ref("Hero"), transport=ref("Tank")))


@pytest.mark.parametrize(("arrives", "alive"), [(True, {"Squad", "Tank"}), (False, set())])
def test_what_never_arrived_dies_as_round_3_ends(arrives, alive):
    game = Game()
    game.embark()
    game.do(Reserve(units=(ref("Tank"), ref("Hero"))), overruled=True)
    game.do(Reserve(units=(ref("Giant"),), from_table=True))
    game.begin("command", turn=3)
    game.begin("command", turn=3, active=1)
    if arrives:
        game.do(Arrive(unit=ref("Tank")))
    game.begin("command", turn=4)
    assert {unit.name for unit in game.battle.army(0) if unit.alive} == {"Giant", *alive}
    assert not list(owed_demises(game.battle, game.context))


def test_a_transport_holds_whole_units_and_its_capacity_is_asked_once():
    game = Game()
    with pytest.raises(Unclear):
        game.do(Embark(unit=ref("Hero"), transport=ref("Tank")))
    game.embark("Hero")
    assert "holds" in game.refuses(Embark(unit=ref("Squad"), transport=ref("Tank")))
    assert "cannot embark" in game.refuses(Embark(unit=ref("Tank"), transport=ref("Hero")))


@pytest.mark.parametrize(
    ("way", "faces", "lost", "may_charge"),
    [("tactical", [], 0, True), ("rapid", [], 0, False), ("combat", [1, 2, 3, 6], 2, False)],
)
def test_the_ways_of_disembarking(way, faces, lost, may_charge):
    game = Game("movement")
    game.embark()
    game.do(Disembark(unit=ref("Squad"), way=way), *faces)
    assert (game.lost("Squad"), game["Squad"].battle_shocked) == (lost, bool(faces))
    if may_charge:
        assert game.do(Charge(unit=ref("Squad")), 3, 4).steps[0].inches == 7
    else:
        assert "cannot charge" in game.refuses(Charge(unit=ref("Squad")))


def test_nobody_leaves_a_transport_that_advanced_until_it_is_destroyed():
    game = Game("movement")
    game.embark("Giant")
    game.do(Advance(unit=ref("Tank")), 3)
    assert "has advanced" in game.refuses(Disembark(unit=ref("Giant"), way="rapid"))
    game.hurt("Tank", 10)
    assert "disembark first" in game.refuses(RollDemise(side=0, datasheet="Tank"))
    game.do(Disembark(unit=ref("Giant"), way="emergency"), 2)
    assert (game.lost("Giant"), game["Giant"].battle_shocked) == (3, True)


def test_a_detached_leader_stays_aboard_and_a_removed_transport_holds_nobody():
    game = Game()
    game.hurt("Squad", 1)
    game.do(Amend(name="Squad", side=0, amendment=Amendment(attach="Hero")))
    game.embark()
    game.do(Amend(name="Squad", side=0, amendment=Amendment(detach="Hero")))
    assert {unit.name for unit in game.battle.passengers(game["Tank"])} == {"Squad", "Hero"}
    assert not game.do(Amend(name="Tank", side=0, amendment=Amendment(change="remove"))).state.away


def test_deadly_demise_is_owed_for_each_death_and_a_6_hurts_each_unit_by_its_own_roll():
    game, roll = Game("shooting"), RollDemise(side=0, datasheet="Tank")
    game.hurt("Tank", 10)
    assert not game.do(roll, 5).state.explosions
    assert not list(owed_demises(game.battle, game.context))
    game.do(Amend(name="Tank", side=0, amendment=Amendment(revive=1)))
    game.do(Amend(name="Tank", side=0, amendment=Amendment(damage=10)))
    assert len(list(owed_demises(game.battle, game.context))) == 1
    (explosion,) = game.do(roll, 6).state.explosions
    game.do(Explode(within_range=(ref("Hero"), ref("Foes")), wounds=explosion.wounds), 1, 3)
    assert (game.lost("Hero"), game.lost("Foes"), game.battle.explosions) == (1, 3, ())


def test_a_leaders_deadly_demise_is_not_his_bodyguards():
    game = Game()
    hero = game["Hero"].but(printed=(Ability(kind="core", name="Deadly Demise 1"),))
    game.battle = game.battle.but(units=(attach(game["Squad"], hero),))
    game.hurt("Squad", 8)
    assert [each.datasheet for each in owed_demises(game.battle, game.context)] == ["Hero"]


def test_what_is_read_from_names_and_effects():
    assert demise_wounds("DEADLY DEMISE D6+2") == Amount(dice=1, plus=2)
    assert demise_wounds("Deadly Demise") is None
    assert duration("Until the start of your next <b>Command phase</b>, it is bold.") == "next turn"
    assert duration("Until the end of the battle round, it is bold.") == "round"
    assert duration("It is bold.") == "phase"


@pytest.mark.parametrize(
    ("claims", "counted"),
    [
        (
            [("primary", 1, 10), ("primary", 1, 8), ("secondary", 1, 15), ("primary", None, 20)],
            [10, 5, 15, 20],
        ),
        ([("primary", n, 14) for n in (1, 2, 3, 4, None)], [14, 14, 14, 3, 0]),
        ([("first fixed", 1, 12), ("second fixed", 1, 12), ("first fixed", 2, 12)], [12, 3, 8]),
        ([("first fixed", None, 20), ("second fixed", None, 20), ("secondary", 5, 9)], [20, 20, 5]),
        ([("painting", 1, 10), ("painting", 2, 10), ("primary", 1, 4), ("primary", 1, -5)], [10, 0, 4, -4]),
    ],
)
def test_victory_points_stop_at_their_limits(claims, counted):
    game = Game()
    actions = (ScorePoints(side=0, source=source, round=when, points=n) for source, when, n in claims)
    assert [game.do(each).scored for each in actions] == [(0, n) if n else None for n in counted]


def test_an_armys_rules_come_and_go_with_it():
    game = Game()
    army = Army(name="Army", units=game.battle.army(0), rules=RULES)
    assert game.do(Withdraw()).state.army_rules[0] == ArmyRules()
    assert game.do(Deploy(army=army)).state.army_rules[0] == RULES


def attack(unit, target, *, melee=False):
    return ShootOrFight(unit=ref(unit), target=ref(target), melee=melee, at_once=True)


def test_smokescreen_gives_cover_until_its_phase_ends():
    game = Game("shooting", active=1)
    game.hurt("Foes", 9)
    game.do(use(core.SMOKESCREEN, "Tank"))
    game.do(attack("Foes", "Tank"), 3)  # A miss, so there is no wound roll.
    game.begin("charge", active=1)
    game.do(attack("Foes", "Tank"), 3, 1)
    assert not game["Tank"].printed


def test_epic_challenge_gives_precision_to_the_character_alone():
    game = Game("fight")
    game.battle = game.battle.but(units=(attach(game["Squad"], game["Hero"]), game["Foes"]))
    game.do(use(core.EPIC_CHALLENGE, "Squad", model=game["Squad"].models[-1].name))

    def precise(melee):
        action = attack("Squad", "Foes", melee=melee)
        (barrage,) = action.declared(game.battle, game.context).declaration.barrages
        return [each.weapon.models for each in barrage.salvos if each.weapon.has(Key.PRECISION)]

    assert (precise(melee=True), precise(melee=False)) == ([1], [])
