"""Dice that have been seen stand, whatever a Command Re-roll changes (W40-E45)."""

import random
from collections import Counter

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Illegal
from bot.rules.core import Context, Result
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat import volley
from bot.rules.w40k.combat.command_reroll import CommandReroll, rerollable
from bot.rules.w40k.combat.losses import ModelsStruck
from bot.rules.w40k.combat.progress import Engagement, SaveDiceRolled, WeaponGroupBegun
from bot.rules.w40k.sequence.rolling import AttacksCounted, HitsRolled, SavesRolled, WoundsRolled
from tests.rules.w40k.combat.test_volley import BOY, NOB, declared, mob, salvo

ABILITIES = ("sustained hits D3", "lethal hits", "twin-linked", "devastating wounds", "hazardous")
REROLLS = ("attacks", "damage", "damage 1s", "one hit", "one wound", "one damage")


def rolled(declaration, dice):
    battle = Battle(units=declaration.units, allocates_by_orders=(0, 1))
    return Result(volley.begin(battle, declaration, Context(), dice).steps, dice.tray.handfuls)


def rerolled(declaration, result, dice, **which):
    revised = CommandReroll(**which).revise(result, None, Battle(), Battle(), Context(), dice)
    dice.tray.stand(revised.standing)
    return rolled(declaration, dice)


def shown(result):
    """The faces that the reply shows, by weapon and stage."""
    faces, weapon = {}, None
    for step in result.steps:
        stages = {}
        match step:
            case WeaponGroupBegun():
                weapon = step.title
            case AttacksCounted():
                stages = {"attacks": step.faces if not step.replaced else ()}
            case HitsRolled():
                stages = {"hit": step.pool.first, "hit again": step.pool.again, "one hit": step.pool.single}
            case WoundsRolled():
                stages = {
                    "wound": step.pool.first,
                    "wound again": step.pool.again,
                    "one wound": step.pool.single,
                }
            case SavesRolled():
                stages = {"save": step.pool.first}
            case SaveDiceRolled():
                stages = {"save": step.faces}
        faces |= {(weapon, stage): Counter(each) for stage, each in stages.items() if each}
    return faces


def any_attack(choose):
    weapons = (
        salvo(
            choose.choice(["3", "D6", "2D3"]),
            title,
            models=choose.randint(1, 3),
            skill="3+",
            damage=choose.choice(["1", "D3", "D6"]),
            abilities=", ".join([*choose.sample(ABILITIES, 2), f"re-roll {choose.choice(REROLLS)}"]),
            reroll_hits=choose.choice([None, "ones", "failed"]),
        )
        for title in ("Gun", "Cannon")
    )
    boy = BOY.but(wounds=3, fnp=choose.choice([5, 7]))
    return declared(mob(*[boy] * 8, *[NOB] * choose.randint(0, 1)), *weapons, edition=choose.choice([10, 11]))


@pytest.mark.parametrize("batch", range(4))
def test_seen_dice_stand_in_any_attack(batch):
    for seed in range(batch * 30, batch * 30 + 30):
        choose = random.Random(seed)
        attack = any_attack(choose)
        before = rolled(attack, VerifiableDice(b"first", seed, ""))
        for turn in range(2):
            if not (offers := rerollable(before.handfuls)):
                break
            die = choose.choice(offers)
            which = {"roll": die.roll, "face": die.face, "weapon": die.number}
            # A die that lands the same changes nothing, and no other is drawn.
            assert rerolled(attack, before, ScriptedDice([die.face]), **which).steps == before.steps

            dice = VerifiableDice(b"again", seed, str(turn))
            after = rerolled(attack, before, dice, **which)
            now, landed = shown(after), Counter([dice.drawn[0][1]])
            for key, was in shown(before).items():
                if key not in now:
                    continue
                if key == (die.weapon, die.roll):
                    assert now[key] == was - Counter([die.face]) + landed, (seed, key)
                else:
                    assert was <= now[key] or now[key] <= was, (seed, key)
            before = after


def damage_dice(result):
    return [blow.faces[0] for step in result.steps if isinstance(step, ModelsStruck) for blow in step.blows]


def test_the_last_die_rolled_is_dropped_whichever_save_is_rerolled_and_it_comes_back():
    attack = declared(mob(BOY.but(wounds=20)), salvo(3, damage="D6"))
    first = rolled(attack, ScriptedDice([4, 4, 1, *[1, 2], *[6, 3]]))
    for face in (1, 2):
        saved = rerolled(attack, first, ScriptedDice([6]), roll="save", face=face)
        assert damage_dice(saved) == [6]
    assert damage_dice(rerolled(attack, saved, ScriptedDice([4, 1]), roll="wound")) == [6, 3]


def test_a_die_is_not_rerolled_again_by_an_ability_or_a_player():
    attack = declared(mob(BOY), salvo(2, skill="3+", reroll_hits="ones"))
    first = rolled(attack, ScriptedDice([2, 1, *[5], *[1]]))
    after = rerolled(attack, first, ScriptedDice([1]), roll="hit")
    assert [step.hits for step in after.steps if isinstance(step, HitsRolled)] == [1]
    with pytest.raises(Illegal):
        rerolled(attack, after, ScriptedDice([6]), roll="hit")


def test_the_stratagem_targets_the_unit_whose_die_it_is():
    second = mob(BOY, name="Lads")
    attack = declared(mob(BOY), salvo(1))
    attack = attack.but(barrages=(*attack.barrages, *declared(second, salvo(1)).barrages))
    units = tuple(each.but(edition=11) for each in attack.units)
    battle, context = Battle(units=units, command_points=(1, 1)), Context(in_game=True, phase="shooting")
    engagement = Engagement(manner="shoot", attacker="Marines", targets=("Boyz", "Lads"))
    dice = ScriptedDice([1, 4, 1, 6, 6])
    result = Result(
        volley.begin(battle, attack, context, dice, engagement=engagement).steps, dice.tray.handfuls
    )
    for roll, paid in (("save", (1, "Lads")), ("wound", (0, "Marines"))):
        revised = CommandReroll(roll=roll).revise(result, 0, battle, battle, context, dice)
        assert [(each.side, each.unit) for each in revised.state.played] == [paid]
