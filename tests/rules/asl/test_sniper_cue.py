import pytest

from bot.rules.asl.nations import Army
from bot.rules.asl.pieces import Counter, Sniper
from bot.rules.asl.scenario import Night, Scenario
from bot.rules.asl.sniper_cue import mistaken_fire, san_of, sniper_cue
from bot.rules.hexes.grid import Hex

HERE = Hex(3, 3)
NO_CARD = Scenario(units=(Counter(name="A", side=0, hex=HERE),))
DAY = NO_CARD.but(armies=(Army(san=3), Army(san=4)))
NIGHT = DAY.but(night=Night(nvr=2))


@pytest.mark.parametrize(
    ("phase", "due"), [("prep-fire", 2), ("movement", 2), (None, 2), ("rally", 0), ("close-combat", 0)]
)
def test_i20_each_dr_that_equals_the_enemy_san_activates_him(phase, due):
    after, steps = sniper_cue(DAY, 0, phase, [4, 3, 5, 4])
    assert ([sniper.due for sniper in after.snipers], len(steps)) == ([0, due], bool(due))


def test_a_missing_san_is_mentioned_once_in_a_player_turn():
    assert sniper_cue(NO_CARD, 0, None, [8]) == (NO_CARD, [])
    after, (cue,) = sniper_cue(NO_CARD, 0, None, [9, 5])
    assert cue.unmatched == (5,)
    assert not sniper_cue(after, 0, None, [5])[1]
    assert sniper_cue(after.but(player_turns=1), 0, None, [5])[1]
    assert not sniper_cue(Scenario(), 0, None, [5])[1]


def test_n33_checks_cannot_take_the_night_san_below_its_printed_value():
    sans = [san_of(NIGHT.with_sniper(1, Sniper(san_lost=lost)), 1) for lost in range(4)]
    assert sans == [6, 5, 4, 4]
    assert san_of(NIGHT.with_army(1, Army(san=6)), 1) == 7


def test_n33_a_captured_mg_draws_a_dr_only_at_night():
    assert mistaken_fire(DAY, 0, HERE) == (DAY, [])
    assert mistaken_fire(NIGHT, 0, HERE)[0].snipers[1].drawn_to == (HERE,)


@pytest.mark.parametrize("drs", [[], [4]])
def test_double_blind_the_snipers_side_learns_nothing(drs):
    blind = DAY.but(double_blind=True)
    after, (cue,) = sniper_cue(blind, 0, "movement", drs)
    assert (cue.audience, after.view(1), after.view(None)) == ((0,), blind.view(1), blind.view(None))
