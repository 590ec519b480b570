import random

import pytest

from bot.dice.sources import VerifiableDice
from bot.errors import Illegal, Refusal
from bot.rules.core import Context
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.odds import AssaultOdds
from bot.rules.simulation import FEWEST_TRIALS, MOST_TRIALS
from tests.support.fow.assault import Assault, battle, play_at_random

FOUR = "confident veteran: 4 infantry"
THREE = "confident trained: 3 infantry"
TANKS = "confident trained: 3 tank 6/4/1"
GUN = "confident trained: 1 gun ROF2 AT12 FP3"


def unopposed(attacker, *defenders, faces, **options):
    return Assault(battle(attacker, *defenders), faces, defensive_fire="none", **options)


def test_worked_case_1_a_failed_motivation_test_breaks_off_and_fow_a75_the_winner_consolidates():
    assault = unopposed(FOUR, THREE, faces=[3, 2, 6, 1, 3, 4])
    assert sorted(assault.statuses("B")) == ["destroyed", "destroyed", "working"]
    assert (assault.decision, assault.pinned) == (None, ["B"])
    assert "won by Infantry (A)" in assault.text
    assert "Consolidate" in assault.text


def test_worked_case_1_a_pass_may_choose_and_one_click_fights_the_next_round():
    assault = unopposed(FOUR, THREE, faces=[3, 2, 6, 1, 4])
    assert (assault.decision.side, assault.offers[:2]) == (1, ["all", "leave"])
    assault.answer("all", [4, 6])
    assert (assault.decision.side, assault.statuses("A").count("destroyed")) == (0, 1)


def test_fow_a71_victory_is_checked_after_the_saves_and_before_any_motivation_die():
    assault = unopposed("confident veteran: 1 infantry", "confident trained: 1 tank 6/4/1", faces=[3, 1])
    assert assault.steps[-1].result == "won"
    assert {"FOW-A71", "FOW-A73"} <= assault.rules
    assert "Captured B1" in assault.text


def test_fow_a68_fow_a69_fow_a70_pushing_in_is_mentioned_when_a_team_dies_and_only_then():
    killed = unopposed(FOUR, THREE, faces=[3, 1, 1, 1, 4])
    assert "push in" in killed.text
    assert {"FOW-A68", "FOW-A69", "FOW-A70"} <= killed.rules
    assert "push in" not in unopposed(FOUR, THREE, faces=[1, 1, 1, 1]).text


def test_fow_a72_fow_a76_fow_a77_the_striker_is_asked_about_teams_that_were_out_of_reach():
    def cleared():
        return unopposed(FOUR, THREE, faces=[6, 6], geometry="2 strike, 1 in reach")

    assert cleared().decision.side == 0
    assert "through openings, but straight to fully armoured tanks" in cleared().text
    won = cleared().answer("nobody")
    assert (won.steps[-1].winners, won.pinned) == (("infantry (A)",), [])
    assert cleared().answer("near", [4]).decision.side == 1


def test_worked_case_13_one_die_serves_all_platoons():
    defenders = [f"{motivation} trained: 3 infantry" for motivation in ("fearless", "confident", "reluctant")]
    one = "confident veteran: 1 infantry"
    options = {"geometry": "B1 in reach"}
    assert unopposed(one, *defenders, faces=[3], **options).answer(
        "near", [4]
    ).decision.question.platoons == ("B", "C")
    defenders[2] = "reluctant trained commander: 3 infantry"
    rerolled = unopposed(one, *defenders, faces=[3], **options).answer("near", [4, 2])
    assert rerolled.decision.question.platoons == ("B", "C")
    assert unopposed(one, *defenders, faces=[1]).decision.question.platoons == ("B", "C", "D")

    rerolled.answer("some", [1, 1, 1], "C")
    assert rerolled.pinned == ["B", "D"]


def test_a_commanders_reroll_does_not_help_other_platoons():
    led = "confident trained commander: 3 infantry"
    assault = unopposed(FOUR, THREE, led, faces=[3], geometry="1 strike, B1 in reach").answer("near", [1, 6])
    assert assault.decision.question.platoons == ("C",)


def test_worked_case_14a_five_hits_repulse_infantry_and_four_do_not():
    def charge():
        return Assault(
            battle("confident trained: 6 infantry", "confident trained: 4 infantry ROF2 AT2 FP6"), []
        )

    repulsed = charge().answer("fire", [3, 3, 4, 5, 6, 1, 2, 2, 3, 3, 4, 5, 6])
    assert (repulsed.steps[-1].result, repulsed.pinned) == ("repulsed", ["A"])
    assert set(repulsed.statuses("A")) == {"working"}
    on = charge().answer("fire", [3, 3, 4, 5, 2, 1, 2, 2, 3, 3, 4, 5, *[1] * 6])
    assert (on.steps[-1].round, on.pinned) == (1, [])


def test_worked_case_14b_two_vehicles_stopped_repulse_armour_fow_a40():
    assault = Assault(battle(TANKS, GUN), [4]).answer("fire", [3, 3, 6, 6, 3, 1])
    assert sorted(assault.statuses("A")) == ["bailed", "destroyed", "working"]
    assert assault.steps[-1].result == "repulsed"


def test_hits_alone_do_not_stop_fully_armoured_tanks():
    assault = Assault(battle(TANKS, THREE), [4]).answer("shots", [*[6] * 6, *[3] * 6, 1, 1, 1], "6")
    assert assault.steps[-1].round == 1


def test_a_large_soviet_platoon_takes_ten_hits():
    horde = "fearless conscript soviet: 15 infantry"
    assault = Assault(battle(horde, THREE), []).answer("shots", [*[6] * 9, 1, *[6] * 8, *[1] * 14], "9")
    assert (assault.steps[-1].round, assault.statuses("A").count("destroyed")) == (1, 1)


def test_fow_a49_worked_case_9_an_aa_mg_in_defensive_fire_opens_the_top():
    heavy = "fearless trained: 1 tank 8/6/2 AA MG"
    assault = Assault(battle("confident veteran: 1 infantry", heavy), []).answer("aa", [1, 1, 1, 3, 1])
    assert assault.statuses("B") == ["destroyed"]


def test_tanks_cannot_fire_at_infantry_that_sneak_up():
    assault = Assault(battle(FOUR, "confident trained: 2 tank 6/4/1 MG"), [1, 1, 1, 1], sneaked=True)
    assert assault.offers[0] == "all"


def test_tank_terror_and_its_house_rule():
    scared = Assault(battle(TANKS, THREE), [3])
    assert (scared.steps[-1].winners, scared.pinned) == (("tank (A)",), ["B"])
    assert "hold" in Assault(battle(TANKS, THREE), [], {"tank-terror": "off"}).offers


@pytest.mark.parametrize(("setting", "pinned"), [("free", ["A"]), ("pinned", ["A", "B"])])
def test_the_winner_is_pinned_by_house_rule_if_it_was_hit(setting, pinned):
    assault = unopposed(FOUR, THREE, faces=[3, 1, 1, 1, 4], settings={"assault-winner": setting})
    assert assault.answer("all", [4, 1, 1]).pinned == pinned


def test_vehicles_check_for_bogging_on_every_move_and_the_bogged_are_captured():
    assault = unopposed(TANKS, THREE, faces=[1, 2, 2, 4, 1, 1], going="difficult")
    assault.answer("all", [1, 1, 1]).answer("leave", [1, 2, 6])
    assert assault.statuses("A") == ["destroyed", "destroyed", "working"]


def test_a_man_packed_gun_gets_away_unasked_and_only_a_heavier_one_is_in_doubt():
    guns = "confident trained: 1 gun man-packed, 1 gun"
    assert unopposed(FOUR, guns, faces=[1, 1, 1, 1]).answer("leave").decision.question.teams == ("B2",)
    light = unopposed(FOUR, "confident trained: 1 gun man-packed", faces=[1, 1, 1, 1]).answer("leave")
    assert (light.decision, light.statuses("B")) == (None, ["working"])


def test_the_owner_says_whether_a_gun_gets_away():
    def beaten():
        return unopposed(FOUR, GUN, faces=[1, 1, 1, 1]).answer("leave")

    assert beaten().answer("none").statuses("B") == ["working"]
    assert beaten().answer("all").statuses("B") == ["destroyed"]


@pytest.mark.parametrize(
    "defender", ["confident trained: 2 tank", "confident trained: 2 infantry independent"]
)
def test_soft_vehicles_and_independent_teams_must_break_off(defender):
    assert unopposed(FOUR, defender, faces=[1, 1, 1, 1]).steps[-1].winners == ("infantry (A)",)


@pytest.mark.parametrize(
    ("attacker", "defender"),
    [
        ("confident veteran pinned: 4 infantry", THREE),
        (TANKS, TANKS),
        ("confident trained: 2 transport", THREE),
    ],
)
def test_an_impossible_assault_names_its_rule_and_rolls_nothing(attacker, defender):
    with pytest.raises(Illegal) as refused:
        Assault(battle(attacker, defender), [])
    assert refused.value.rules


def test_an_illegal_allocation_is_refused_and_a_legal_one_is_followed():
    assault = unopposed(FOUR, "fearless trained: 2 infantry, 1 tank 6/4/1", faces=[6, 6, 1, 1])
    assert (assault.decision.side, assault.offers[0]) == (1, "accept")
    with pytest.raises(Illegal) as refused:
        assault.answer("typed", [], "B3 B3")
    assert "FOW-A22" in refused.value.rules
    assert assault.answer("typed", [3], "A1 on b2, A2 on b1").statuses("B") == [
        "destroyed",
        "destroyed",
        "working",
    ]


def test_standing_orders_counterattack_until_their_limit():
    orders = {"fire": "hold", "allocate": "suggested", "counterattack": "always", "until_lost": 2}
    field = battle(FOUR, "confident trained: 5 infantry", B=orders)
    assault = Assault(field, [3, 1, 1, 1, 6, 1, 1, 1, 1])
    assert (assault.decision.side, assault.steps[-1].round) == (0, 2)
    assert assault.answer("all", [3, 1, 1, 1, 6]).steps[-1].winners == ("infantry (A)",)


def test_an_independent_team_leaves_and_its_platoon_fights_on_without_it():
    assault = unopposed(FOUR, "confident trained: 2 infantry, 1 infantry independent", faces=[1] * 4)
    assert "B3" in assault.text
    assert len(assault.answer("all", [1, 1]).battle.named("B").standing) == 3


def test_only_the_armour_of_a_pinned_platoon_charges():
    assault = unopposed("confident trained pinned: 4 infantry, 1 tank 6/4/1", THREE, faces=[4, 1])
    assert "A1–A4: pinned" in assault.text
    with pytest.raises(Illegal):
        unopposed("confident trained pinned: 4 infantry, 1 transport 1/0/0", THREE, faces=[])


def test_the_player_who_is_there_measures_a_counterattack_under_orders():
    field = battle(FOUR, THREE, B={"fire": "hold", "counterattack": "always"})
    assault = Assault(field, [1], geometry="1 strike, 1 in reach")
    assert assault.decision.side == 0
    assert assault.answer("typed", [1, 1], "2 strike").steps[-1].round == 2


def test_orders_hold_for_their_platoon_while_another_is_asked():
    armed = "confident trained: 2 infantry ROF1 AT2 FP6"
    assault = Assault(battle(FOUR, armed, armed, B={"fire": "hold", "counterattack": "never"}), [])
    assault.answer("fire", [1, 1, *[1] * 4]).answer("all", [1, 1])
    assert assault.pinned == ["B"]


def test_geometry_is_asked_for_again_when_the_declared_targets_have_fled():
    assault = unopposed(TANKS, THREE, THREE, faces=[1, 6], geometry="B1 B2 in reach")
    assert assault.answer("typed", [1], "1 strike").steps[-1].round == 1


def test_tanks_that_all_bog_are_neither_driven_back_nor_pinned():
    assault = unopposed(TANKS, THREE, faces=[1, 1, 1], going="difficult")
    assert (assault.decision, assault.pinned) == (None, [])


def test_a_stalemate_under_orders_comes_back_to_a_player():
    one = "confident trained: 1 infantry"
    assert unopposed(one, one, faces=[1] * 12, auto=True).offers[0] == "all"


def test_simulated_odds_cover_the_exact_chance_of_a_duel():
    """With one team each, whoever hits first wins: 2/3, against 1/2 in return."""
    duel = LaunchAssault(attacker="confident veteran: 1 infantry", defenders="confident trained: 1 infantry")
    chances = AssaultOdds(assault=duel).answer(Context())
    assert abs(chances.won - (2 / 3) / (1 - 1 / 3 * 1 / 2)) < chances.margin < 0.04


def test_odds_that_run_out_of_time_stop_with_a_wider_margin():
    odds = AssaultOdds(assault=LaunchAssault(attacker=FOUR, defenders=THREE))
    whole, hurried = odds.answer(Context()), odds.answer(Context(time_is_up=lambda: True))
    assert (whole.trials, hurried.trials) == (MOST_TRIALS, FEWEST_TRIALS)
    assert abs(hurried.won - whole.won) < hurried.margin > 4 * whole.margin


TEAMS = [
    "infantry",
    "infantry ROF2 AT2 FP6",
    "infantry TA5",
    "infantry TA4 improvised",
    "gun ROF2 AT9 FP3",
    "tank 6/4/1 MG + AA MG",
    "tank 3/2/0 open-topped",
    "tank 6/3/1 escorts",
    "tank 6/4/2 bailed",
    "tank",
    "transport 1/0/0 mounted assault 2, 1 infantry aboard",
    "transport",
]


def random_platoon(chance):
    teams = ", ".join(f"{chance.randint(1, 3)} {kind}" for kind in chance.sample(TEAMS, chance.randint(1, 2)))
    return f"{chance.choice(['fearless', 'confident'])} {chance.choice(['veteran', 'conscript'])}: {teams}"


@pytest.mark.parametrize("batch", range(4))
def test_random_play_never_crashes_stalls_or_revives_a_team(batch):
    chance, context, finished = random.Random(batch), Context(side=0, in_game=True), 0
    for game in range(700):
        field = battle(*(random_platoon(chance) for _ in range(chance.randint(2, 3))))
        launch = LaunchAssault(
            attacker="A",
            defenders=";".join(platoon.letter for platoon in field.platoons[1:]),
            geometry=chance.choice(["", "", "B1 in reach", "A1 strike", "priority infantry", "B1 inside"]),
            going=chance.choice(["slow", "difficult"]),
        )
        dice = VerifiableDice(b"", batch, str(game))
        try:
            outcome = launch.resolve(field, context, dice)
        except Refusal:
            assert dice.drawn == []
            continue
        play_at_random(chance, outcome, context, dice)
        finished += 1
    assert finished >= 500
