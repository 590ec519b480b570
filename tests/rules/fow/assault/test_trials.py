"""Trials look up most of what happens. Here each is fought again in full, with the same dice."""

import itertools
from collections import Counter

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.rules.core import Context
from bot.rules.fow.assault import trials
from bot.rules.fow.assault.actions import LaunchAssault
from bot.rules.fow.assault.sequence import run_unasked
from bot.rules.fow.battle import Battle

MAN = "infantry Confident, Trained, Careful, Save 3+"
TANK = "tank Confident, Trained, Careful, armour 6/4/1, Cross 3+"
FIGHTS = [
    ("CV: 4 infantry, 1 infantry TA4 improvised", "FT: 2 infantry ROF1 AT2 FP6, 2 tank 3/2/0", {}),
    ("FT: 3 tank 6/2/1", "FV: 3 infantry TA4, 1 gun ROF2 AT5 FP4; CT: 2 infantry", {"going": "difficult"}),
    (f'3 {MAN}, Rocket 4" 1 1 7 5+', f'2 {TANK}, MG 16" 2 2 2 6', {}),
]


def combat(fight, dice):
    attacker, defenders, options = fight
    return LaunchAssault(attacker=attacker, defenders=defenders, **options).combat(Battle(), Context(), dice)


def ending(end):
    return end.platoons, end.repulsed, end.assault.but(swaps=())


@pytest.mark.parametrize("fight", FIGHTS)
def test_every_trial_ends_as_a_real_assault_would_with_its_dice(fight, monkeypatch):
    faces, throw = [], trials._Roll.thrown

    def noted(roll, source):
        faces.extend(thrown := throw(roll, source))
        return thrown

    monkeypatch.setattr(trials._Roll, "thrown", noted)
    for end in itertools.islice(trials.Trials(combat(fight, ScriptedDice(()))), 60):
        real = combat(fight, dice := ScriptedDice(faces))
        run_unasked(real)
        dice.finish()
        assert ending(real) == ending(end)
        faces.clear()


@pytest.mark.parametrize("fight", FIGHTS)
def test_dice_said_to_be_alike_may_be_swapped_for_any_that_mean_the_same(fight):
    class Swapped(VerifiableDice):
        def alike(self, count, meaning):
            faces = (next(f for f in range(1, 7) if meaning(f) == meaning(face)) for face in self.pool(count))
            return sorted(faces)

    for number in range(25):
        real, swapped = (combat(fight, dice(b"", number, "")) for dice in (VerifiableDice, Swapped))
        run_unasked(real)
        run_unasked(swapped)
        assert ending(real) == ending(swapped)


def test_a_roll_keeps_the_chances_of_its_dice():
    hits_on_five, every_way = trials._Roll(2, (1, 1, 1, 1, 5, 5)), itertools.product(range(1, 7), repeat=2)
    seen = Counter(hits_on_five.thrown(ScriptedDice(faces)) for faces in every_way)
    assert seen == {(1, 1): 16, (1, 5): 16, (5, 5): 4}
