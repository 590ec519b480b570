import random

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Illegal, Invalid, Refusal
from bot.questions import Unclear
from bot.rules.core import Context
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.odds import AssaultOdds, StrikeOdds
from bot.rules.fow.battle import Battle, Deed, Orders
from bot.rules.fow.cards import Card
from bot.rules.fow.forces import Armour, Motivation, Platoon, Skill, Team, TeamType, Trait, Weapon
from bot.rules.fow.odds import mean
from bot.rules.fow.special_rules import Note, Role, Special
from tests.support.fow.assault import Assault, play_at_random

CARD = Card(motivation=4, skill=4, hit_on=3, save=3)
RIFLE = Weapon(name="Rifle", rof=1, moving_rof=1, anti_tank=2, firepower=6, range=16)
MG = RIFLE.but(name="MG", rof=4, moving_rof=2)
CANNON = Weapon(name="Cannon", rof=2, moving_rof=1, anti_tank=12, firepower=3, range=28)
ROCKET = Weapon(name="Rocket", rof=1, moving_rof=1, anti_tank=10, firepower=5, range=4)
FLAME = Weapon(name="Flame", rof=2, moving_rof=2, anti_tank=2, firepower=1, notes=(Note.FLAME_THROWER,))

MAN = Team(type=TeamType.INFANTRY, card=CARD)
HEAVY = MAN.but(traits=(Trait.HEAVY_WEAPON,))
GUN = Team(type=TeamType.GUN, card=CARD, weapons=(CANNON,))
TRUCK = Team(type=TeamType.TANK, card=CARD, armoured=False)


def tank(side=4, top=1, **changes):
    return Team(type=TeamType.TANK, card=CARD, armour=Armour(front=6, side=side, top=top)).but(**changes)


def rated(team, **ratings):
    return team.but(card=team.card.but(**ratings))


def unit(*teams, **changes):
    """Its third edition ratings are unlike the cards', so that a rule that used them would show."""
    old = {"motivation": Motivation.RELUCTANT, "skill": Skill.CONSCRIPT}
    return Platoon(edition=4, teams=teams, deployed=True, **old, **changes)


def battle(*units, **changes):
    platoons = (each.lettered(at).but(side=int(at != "A")) for at, each in zip("ABCD", units, strict=False))
    return Battle(platoons=tuple(platoons), edition=4, **changes)


def unopposed(*units, faces, **options):
    return Assault(battle(*units), faces, defensive_fire="none", **options)


def under_fire(attacker, defender, faces, **options):
    """The hits fall as suggested."""
    orders = {letter: Orders(allocate="suggested") for letter in "AB"}
    return Assault(battle(attacker, defender, orders=orders), [], **options).answer("fire", faces)


def refusal(state, **options):
    action = LaunchAssault(attacker="A", defenders="B", defensive_fire="none", **options)
    with pytest.raises(Illegal) as caught:
        action.resolve(state, Context(side=0, in_game=True), ScriptedDice(()))
    return caught.value.rules


def test_worked_case_12_four_hits_let_the_charge_in_and_the_defender_breaks_off_pinned():
    faces = [*[3, 4, 5, 6, 1], *[3] * 4, *[4, 6, 1, 3, 2], 3]
    assault = under_fire(unit(*[MAN] * 7), unit(*[MAN.but(weapons=(RIFLE,))] * 5), faces, geometry="5 strike")
    assert assault.statuses("B").count("destroyed") == 2
    assert (assault.decision, assault.pinned, assault.steps[-1].winners) == (None, ["B"], ("infantry (A)",))
    assert 'over 6" away' in assault.text
    assert 'Consolidate 4", staying 2"' in assault.text
    assert all(rule.startswith("FOW4-") for rule in assault.rules)


@pytest.mark.parametrize(("teams", "hits", "repulsed"), [(7, 5, 1), (11, 5, 1), (12, 7, 0), (12, 8, 1)])
def test_fow4_104_five_hits_throw_infantry_back_or_eight_for_twelve_teams(teams, hits, repulsed):
    faces = [*[6] * hits, *[1] * (8 - hits), *[6] * hits, *([] if repulsed else [1] * teams + [6])]
    assault = under_fire(unit(*[MAN] * teams), unit(*[MAN.but(weapons=(MG,))] * 2), faces)
    assert (assault.steps[-1].result == "repulsed", assault.pinned) == (repulsed, ["A"] * repulsed)


def test_fow4_101_fow4_102_a_pinned_defender_has_moving_rof_and_foxholes_do_not_help_chargers():
    defender = unit(MAN.but(weapons=(MG,)), pinned=True)
    assault = under_fire(unit(MAN, MAN, dug_in=True), defender, [6, 1, 1, 1, 6])
    assert assault.statuses("A").count("destroyed") == 1


def test_fow4_139_a_flame_hit_pins_the_chargers_but_they_go_in():
    assault = under_fire(unit(MAN, MAN), unit(MAN.but(weapons=(FLAME,))), [6, 1, 6, 6, 6, 1])
    assert (assault.steps[-1].winners, assault.pinned) == (("infantry (A)",), ["A"])


def test_fow4_105_tanks_fall_back_unpinned_if_two_or_all_are_stopped_on_side_armour():
    gun = unit(GUN.but(weapons=(CANNON.but(anti_tank=8),)))
    two = under_fire(unit(*[tank()] * 3), gun, [6, 6, 3, 3, 1, 1])
    alone = under_fire(unit(tank()), gun, [6, 1, 3, 1])
    for assault in (two, alone):
        assert (assault.steps[-1].result, assault.pinned) == ("repulsed", [])
    assert under_fire(unit(*[tank()] * 3), gun, [6, 1, 3, 1, 6, 1]).steps[-1].result == "won"


def test_fow4_103_tanks_cannot_fire_at_infantry_that_sneak_up_unmoved():
    state = battle(unit(MAN), unit(tank(weapons=(MG,))))
    assert "fire" not in Assault(state, [1, 6], sneaked=True).offers
    assert refusal(state.but(done=(("A", Deed.MOVED),)), sneaked=True) == ("FOW4-103",)


@pytest.mark.parametrize(
    ("attacker", "inches"),
    [(unit(MAN), 4), (unit(MAN, special=(Special.URRAH,)), 6), (unit(MAN.but(traits=(Trait.CAVALRY,))), 6)],
)
def test_fow4_96_the_length_of_a_charge(attacker, inches):
    assert f'up to {inches}"' in unopposed(attacker, unit(MAN), faces=[6]).text


@pytest.mark.parametrize("team", [HEAVY, GUN, TRUCK, MAN.but(traits=(Trait.INDEPENDENT,))])
def test_fow4_97_some_teams_never_charge(team):
    assert refusal(battle(unit(team), unit(MAN))) == ("FOW4-97",)
    assert refusal(battle(unit(MAN, team), unit(MAN)), geometry="A2 strikes") == ("FOW4-97",)
    assert "A2: cannot charge" in unopposed(unit(MAN, team), unit(MAN), faces=[6]).text


@pytest.mark.parametrize(
    ("deed", "rule"),
    [
        (Deed.DASHED, "FOW4-21"),
        *((deed, "FOW4-98") for deed in (Deed.FIRED_HALTED, Deed.BOMBARDED, Deed.SPOTTED)),
        (Deed.SHOT_AT_AIRCRAFT, "FOW4-98"),
    ],
)
def test_what_a_unit_or_a_team_did_this_turn_bars_its_charge(deed, rule):
    state = battle(unit(MAN, MAN), unit(MAN))
    assert refusal(state.but(done=(("A", deed),))) == (rule,)
    one_team = state.but(done=(("A", deed), ("A1", deed)))
    assert "A1: cannot charge" in Assault(one_team, [6], defensive_fire="none").text


def test_fow4_72_a_pinned_unit_cannot_charge_unless_the_players_overrule_it():
    state = battle(unit(MAN, pinned=True), unit(MAN))
    assert refusal(state) == ("FOW4-72",)
    action = LaunchAssault(attacker="A", defenders="B")
    assert action.resolve(state, Context(side=0, overruled=True), ScriptedDice(())).decision


def test_fow4_99_fow4_108_tanks_cause_no_terror_and_cannot_hit_tanks():
    assert unopposed(unit(tank()), unit(MAN), faces=[4]).statuses("B") == ["destroyed"]
    half_track = tank(type=TeamType.TRANSPORT)
    assert "FOW4-108" in refusal(battle(unit(tank()), unit(half_track)))


def test_fow4_106_fow4_109_each_team_hits_on_its_own_assault_rating_and_there_is_no_save():
    strikers = unit(rated(MAN, assault=3), rated(MAN, assault=5), MAN)
    assault = unopposed(strikers, unit(*[MAN] * 4, dug_in=True), faces=[3, 4, 4, 1])
    assert assault.statuses("B").count("destroyed") == 2


@pytest.mark.parametrize(
    ("top", "faces", "status"),
    [(1, [1], "destroyed"), (1, [2, 6], "working"), (2, [1, 6], "working"), (0, [1], "destroyed")],
)
def test_worked_case_13_infantry_strike_top_armour_and_a_bailed_tank_cannot_break_off(top, faces, status):
    assault = unopposed(unit(MAN.but(weapons=(RIFLE,))), unit(tank(top=top)), faces=[4, *faces])
    assert assault.statuses("B") == [status]
    assert ("Captured B1" in assault.text) == ((top, faces) == (1, [1]))
    assert assault.pinned == []


def test_fow4_110_a_weapon_that_is_plainly_better_strikes_side_armour_unasked():
    assault = unopposed(unit(MAN.but(weapons=(ROCKET,))), unit(tank()), faces=[4, 5, 5])
    assert "on side armour" in assault.text
    assert assault.statuses("B") == ["destroyed"]


def test_fow4_110_the_striker_chooses_where_neither_way_is_plainly_better():
    def toss_up():
        weak = ROCKET.but(anti_tank=5)
        return unopposed(unit(MAN.but(weapons=(weak,))), unit(tank(side=2, top=0)), faces=[4])

    assert toss_up().offers == ["side", "top"]
    assert toss_up().answer("top", [1]).statuses("B") == ["destroyed"]
    assert toss_up().answer("side", [3, 4, 6]).statuses("B") == ["working"]


def test_fow4_146_only_one_team_carries_a_limited_weapon_and_it_has_to_hit():
    strikers = unit(*[MAN.but(weapons=(RIFLE, ROCKET.but(limited=1)))] * 3)
    assert "side armour" not in unopposed(strikers, unit(tank()), faces=[1, 6, 6, 6, 6, 6]).text
    assert "A1: own weapon" in unopposed(strikers, unit(tank(side=7)), faces=[6, 6, 1, 6, 6, 6]).text


def test_the_striker_assigns_hits_evenly_and_is_asked_only_about_unlike_teams():
    def struck():
        return unopposed(unit(MAN, MAN), unit(MAN.but(role=Role.COMMAND), MAN, MAN), faces=[6, 6])

    assert struck().decision.side == 0
    assert struck().answer("other", [1], "1").statuses("B") == ["working", "destroyed", "destroyed"]
    with pytest.raises(Illegal):
        struck().answer("typed", [], "A1 on B2, A2 on B2")


def test_a_count_of_strikers_asks_which_only_if_their_cards_differ():
    slow = rated(HEAVY, assault=5)
    assert unopposed(unit(slow, MAN, MAN), unit(MAN), faces=[4], geometry="1 strikes").decision is None
    action = LaunchAssault(attacker="A", defenders="B", geometry="1 strikes")
    state = battle(unit(rated(MAN, assault=5), MAN), unit(MAN))
    with pytest.raises(Unclear):
        action.resolve(state, Context(side=0, can_ask=True), ScriptedDice(()))


def test_fow4_111_the_striker_says_whether_it_could_charge_those_out_of_contact():
    def cleared():
        return unopposed(unit(MAN), unit(MAN, MAN), faces=[6], geometry="1 in reach")

    assert (cleared().decision.side, cleared().offers) == (0, ["near", "nobody"])
    assert cleared().answer("nobody").steps[-1].won_by == "FOW4-111"
    assert cleared().answer("near", [4]).decision.side == 1


def test_fow4_112_fow4_113_fow4_115_one_die_serves_all_units_hit_or_not_and_the_roles_swap():
    bulldog = rated(MAN.but(weapons=(MG,)), counterattack=3)
    assault = unopposed(unit(MAN.but(weapons=(MG,))), unit(bulldog), unit(MAN), faces=[1, 3])
    assert assault.decision.question.platoons == ("B",)
    assault.answer("all", [4])
    assert (assault.statuses("A"), assault.pinned) == (["destroyed"], ["C"])


def test_fow4_17_a_formation_commander_rerolls_the_counterattack():
    assert unopposed(unit(MAN), unit(MAN, commander=True), faces=[1, 1, 4]).offers[0] == "all"


def test_fow4_114_unarmoured_tanks_break_off_with_no_test():
    assault = unopposed(unit(MAN), unit(TRUCK), faces=[1])
    assert (assault.steps[-1].winners, assault.pinned) == (("infantry (A)",), ["B"])


def test_a_heavy_weapon_counterattacks_only_if_it_is_in_contact():
    defender = unit(MAN, HEAVY, HEAVY)
    assault = unopposed(unit(*[MAN] * 3), defender, faces=[1, 1, 1, 6], geometry="B1 B2 in reach")
    assert assault.answer("all", [6, 6, 6]).statuses("A").count("destroyed") == 2


def test_guns_that_counterattack_from_out_of_contact_roll_nothing_and_win_nothing():
    assault = unopposed(unit(MAN), unit(GUN, GUN), faces=[6], geometry="B1 in reach").answer("near", [6])
    assert assault.answer("all", [6]).offers[:2] == ["all", "leave"]
    assert assault.decision.side == 0


def test_fow4_116_fow4_117_armour_breaks_off_unpinned_and_guns_are_asked_about():
    assault = unopposed(unit(MAN), unit(tank()), unit(GUN), faces=[1, 1])
    assert 'over 6" from the enemy' in assault.text
    assault.answer("all")
    assert (assault.statuses("B"), assault.statuses("C")) == (["working"], ["destroyed"])
    assert "B" not in assault.pinned


@pytest.mark.parametrize(
    "options",
    [
        {"going": "difficult"},
        {"inside": ("B1",)},
        *({"geometry": said} for said in ("priority tanks", "B1 inside, A1 at door")),
    ],
)
def test_third_editions_options_are_refused(options):
    assert refusal(battle(unit(MAN), unit(MAN)), **options)[0].startswith("FOW4-")


def strike_odds(*units):
    return StrikeOdds(platoons=battle(*units).platoons, defenders=1).answer(Context())


def test_the_odds_of_a_round_go_by_the_cards():
    odds = strike_odds(unit(rated(MAN, assault=3), MAN, HEAVY), unit(MAN, MAN))
    assert (mean(odds.destroyed), odds.win) == pytest.approx((2 / 3 + 1 / 2, 1 / 3))
    odds = strike_odds(unit(MAN.but(weapons=(ROCKET,))), unit(tank()))
    assert odds.destroyed[1] == pytest.approx(1 / 2 * 5 / 6 * 1 / 3)
    assert odds.win == pytest.approx(1 / 2 * (5 / 6 + 1 / 6 * 1 / 3))
    with pytest.raises(Invalid):
        strike_odds(unit(MAN), unit(TRUCK.but(id="x"), MAN.but(aboard="x")))


def test_the_odds_of_a_whole_assault_agree_with_a_duel_worked_by_hand():
    """A turn wins with chance 1/2 + 1/2 × 1/2, so the attacker wins 3/4 ÷ (1 − 1/16) of the time."""
    duel = LaunchAssault(attacker="A", defenders="B")
    odds = AssaultOdds(assault=duel, battle=battle(unit(MAN), unit(MAN))).answer(Context())
    assert odds.won == pytest.approx(0.8, abs=0.06)


@pytest.mark.parametrize("seed", range(4))
def test_random_play_ends_and_survives_being_stored(seed):
    chance, fought = random.Random(seed), 0
    armed = [MAN.but(weapons=(RIFLE, ROCKET.but(limited=1))), MAN.but(weapons=(ROCKET.but(anti_tank=5),))]
    tanks = [tank(weapons=(CANNON,)), tank(2, 0, type=TeamType.TRANSPORT), tank(8, 2), tank(bailed=True)]
    sorts = [MAN, MAN.but(weapons=(FLAME,)), *armed, *tanks, HEAVY.but(weapons=(MG,)), GUN, TRUCK]

    def any_unit():
        teams = chance.choices(chance.sample(sorts, 2), k=chance.randint(1, 6))
        return unit(*teams, commander=chance.random() < 0.3)

    for game in range(25):
        state = battle(*(any_unit() for _ in range(chance.randint(2, 3))))
        action = LaunchAssault(
            attacker="A",
            defenders=";".join(each.letter for each in state.platoons[1:]),
            geometry=chance.choice(["", "", "A1 strikes", "B1 in reach"]),
            auto=chance.random() < 0.3,
        )
        context, dice = Context(side=0, in_game=True), VerifiableDice(b"", game, str(seed))
        try:
            outcome = action.resolve(state, context, dice)
        except Refusal:
            assert not dice.drawn
            continue
        play_at_random(chance, outcome, context, dice)
        fought += 1
    assert fought > 8
