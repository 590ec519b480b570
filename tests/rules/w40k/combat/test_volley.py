import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Invalid
from bot.present import load_wording
from bot.present.language import language
from bot.present.passages import passage, prompt
from bot.present.results import steps_reply
from bot.rules.core import Answer, Context
from bot.rules.records import restore
from bot.rules.w40k.attack import Attack
from bot.rules.w40k.battle.state import Battle, UnitRef
from bot.rules.w40k.combat import volley
from bot.rules.w40k.combat.declaration import Declaration, DeclaredTarget, WeaponGroup
from bot.rules.w40k.combat.mortal_wounds import InflictMortals
from bot.rules.w40k.datasheets.units import Model, Profile, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.sequence.allocation import Allocation, toughness_of
from bot.rules.w40k.sequence.rolling import DamageDealt

load_wording()

BOY = Model(name="Boy", toughness=4, save=5)
NOB = Model(name="Nob", toughness=4, save=3, wounds=2)
BOSS = Model(name="Boss", toughness=6, save=4, wounds=5, character=True, leader="Boss")
MARINES = Unit(name="Marines", models=(Model(name="Marine", toughness=4, wounds=2),) * 3, deployed=True)


def mob(*models, name="Boyz"):
    return Unit(name=name, models=models, side=1, deployed=True)


def salvo(attacks, title="Gun", **options):
    """By default it hits automatically, so that a script begins with the wound dice."""
    typed = Attack(**{"skill": "N/A", "strength": 4, "toughness": 4, "attacks": attacks} | options)
    return WeaponGroup(title=title, weapon=typed.weapon(), circumstances=typed.circumstances())


def declared(target, *salvos, edition=10, attacker=MARINES, changed=None):
    declared = DeclaredTarget(target=target, changed=changed or target, salvos=salvos)
    return Declaration(edition=edition, attacker=attacker, barrages=(declared,))


def scripted(rule, faces):
    dice = ScriptedDice(faces)
    result = rule(dice)
    dice.finish()
    return result


def lost(declaration, faces):
    (after,) = scripted(lambda dice: volley.unattended(declaration, dice).finished, faces)
    return [model.lost for model in after.models]


def begun(declaration, faces, context=None, orders=(), **options):
    units = (declaration.attacker, *(declared.target for declared in declaration.barrages))
    battle = Battle(units=units, allocates_by_orders=orders)
    return scripted(
        lambda dice: volley.begin(battle, declaration, context or Context(), dice, **options), faces
    )


def answered(outcome, choice, faces, *values):
    decision, answer = restore(outcome.decision.stored()), Answer(choice=choice, values=values)
    return scripted(lambda dice: decision.resolve(answer, outcome.state, Context(), dice), faces)


def stored(outcome, unit=1):
    return [model.lost for model in outcome.state.units[unit].models]


def told(outcome):
    return [language().plain(line) for line in steps_reply(outcome.steps).body]


ABILITIES = ["Blast", "Devastating Wounds", "Lethal Hits", "Sustained Hits D3", "Twin-linked", "Melta 2"]
PROFILES = st.fixed_dictionaries(
    {
        "edition": st.sampled_from(list(EDITIONS)),
        "models": st.integers(1, 5),
        "attacks": st.sampled_from(["1", "4", "D6"]),
        "skill": st.sampled_from(["2+", "4+", "N/A"]),
        "strength": st.integers(3, 9),
        "ap": st.integers(-4, 0),
        "damage": st.sampled_from(["1", "2", "D6+1"]),
        "toughness": st.integers(3, 6),
        "save": st.sampled_from(["2+", "5+", None]),
        "invuln": st.sampled_from(["4+", None]),
        "fnp": st.sampled_from(["5+", None]),
        "wounds": st.integers(1, 4),
        "targets": st.integers(1, 12),
        "abilities": st.sets(st.sampled_from(ABILITIES)).map(sorted).map(", ".join),
        "situation": st.sampled_from(["", "cover", "half range, half damage"]),
    }
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(PROFILES, st.integers(0, 3), st.booleans())
def test_a_uniform_unit_draws_the_dice_of_a_typed_attack_and_loses_the_same(options, wounded, step_by_step):
    attack = Attack(**options, wounded=wounded % options["wounds"])
    typed_dice, dice = VerifiableDice(b"seed", 1, ""), VerifiableDice(b"seed", 1, "")
    steps = attack.resolve(Battle(), Context(), typed_dice).steps
    expected = next(step for step in steps if isinstance(step, DamageDealt))
    target = attack.defender()
    model = Model(name="Boy", **target.model_dump(include={"toughness", "save", "invuln", "fnp", "wounds"}))
    unit = mob(*[model] * (target.models - 1), model.but(lost=target.wounded))
    shots = WeaponGroup(title="Gun", weapon=attack.weapon(), circumstances=attack.circumstances())
    declaration = declared(unit, shots, edition=attack.edition)

    outcome = volley.begin(Battle(units=(unit,)), declaration, Context(), dice, step_by_step=step_by_step)
    while step_by_step and outcome.decision:
        outcome = restore(outcome.decision.stored()).resolve(
            Answer(choice="continue"), outcome.state, Context(), dice
        )

    (losses,) = outcome.steps[-1].tolls
    assert dice.drawn == typed_dice.drawn
    for field in ("slain", "wounds_lost", "wasted", "unneeded"):
        assert getattr(losses, field) == getattr(expected, field)
    assert sum(model.lost for model in outcome.state.units[0].alive) == expected.wounded


@pytest.mark.parametrize(("edition", "toughness"), [(8, 4), (9, 6), (10, 5), (11, 5)])
def test_mixed_toughness_follows_the_edition(edition, toughness):
    assert toughness_of([BOY, BOY, NOB.but(toughness=5), BOSS], EDITIONS[edition]) == toughness
    assert toughness_of([BOY.but(lost=1), BOSS], EDITIONS[edition]) == 6


def test_w40_11_each_save_is_that_of_the_model_then_taking_wounds():
    assert lost(declared(mob(NOB, BOY), salvo(3)), [4, 4, 4, 4, 4, 2]) == [1, 1]


def test_w40_12_a_damaged_model_is_first_but_not_an_attached_character():
    assert lost(declared(mob(BOY, NOB.but(lost=1), BOSS.but(lost=1)), salvo(1)), [4, 1]) == [0, 2, 1]
    assert lost(declared(mob(BOY, BOSS.but(lost=1)), salvo(1)), [4, 1]) == [1, 1]
    assert lost(declared(mob(BOY, BOSS.but(lost=1)), salvo(1), edition=9), [6, 1]) == [0, 2]


@pytest.mark.parametrize(("edition", "bound"), [(8, False), (9, True), (10, True), (11, False)])
def test_w40_13_a_model_that_saved_is_picked_for_the_rest_of_the_phase(edition, bound):
    shooting = Context(phase="shooting")
    first = begun(declared(mob(BOY, NOB), salvo(1), edition=edition), [4], shooting)
    again = declared(answered(first, "2", [6]).state.units[1], salvo(1), edition=edition)
    if bound:
        assert stored(begun(again, [4, 1], shooting)) == [0, 1]
    else:
        assert begun(again, [4], shooting).decision
    assert begun(again, [4], Context(phase="shooting", turn=2)).decision


def test_11th_edition_uses_saves_from_lowest_to_highest():
    target, faces = mob(BOY, NOB), [4, 4, 4, 1]
    assert lost(declared(target, salvo(2), edition=10), faces) == [1, 1]
    assert lost(declared(target, salvo(2), edition=11), faces) == [1, 0]


def test_in_11th_edition_a_damaged_model_brings_its_whole_group_forward():
    target, faces = mob(BOY, NOB, NOB.but(lost=1)), [4, 4, 1, 1]
    assert lost(declared(target, salvo(2), edition=10), faces) == [1, 0, 2]
    assert lost(declared(target, salvo(2), edition=11), faces) == [0, 1, 2]


@pytest.mark.parametrize("edition", [10, 11])
def test_precision_reaches_the_character_on_the_bodyguards_toughness(edition):
    outcome = begun(declared(mob(BOY, NOB, BOSS), salvo(1, abilities="Precision"), edition=edition), [4, 3])
    assert stored(outcome) == [0, 0, 1]
    assert "Precision, taken to be visible" in "\n".join(told(outcome))
    assert "For you to apply" not in "\n".join(told(outcome))


def test_devastating_wounds_wait_for_later_salvos_and_meet_feel_no_pain_against_mortals():
    warded = NOB.but(fnp_against_mortals=4)
    lance = salvo(1, damage=2, abilities="Devastating Wounds")
    assert lost(declared(mob(warded, warded), lance, salvo(1)), [6, 4, 1, 1, 1]) == [2, 0]
    assert lost(declared(mob(warded, warded), lance), [6, 4, 1]) == [1, 0]


def test_blast_counts_the_models_at_the_declaration():
    declaration = declared(mob(*[BOY] * 5), salvo(1), salvo(1, abilities="Blast"))
    assert sum(lost(declaration, [4, 1, 4, 4, 1, 1])) == 3


def test_changed_characteristics_are_used_and_not_kept():
    outcome = begun(declared(mob(BOY, BOY), salvo(2), changed=mob(*[BOY.but(invuln=2)] * 2)), [4, 4, 2, 1])
    assert outcome.state.units[1].models == (BOY.but(lost=1), BOY)


def test_the_defender_is_asked_once_and_the_order_holds_for_later_salvos():
    asked = begun(declared(mob(NOB, BOY, BOY), salvo(1), salvo(2)), [4])
    assert asked.decision.side == 1
    assert [language().plain(each.label) for each in prompt(asked.decision).controls] == [
        "Boy first",
        "Nob first",
    ]
    assert all(passage(step).verdict is None for step in asked.steps)
    ended = answered(asked, "2", [1, 4, 4, 1, 1])
    assert (ended.decision, stored(ended), ended.state.units[1].slain_this_turn) == (None, [2, 1, 0], 2)
    assert told(ended)[0] == "2 Boyz slain, 1 left"
    assert "Slain: 1 × Boy, 1 × Nob" in told(ended)


def test_a_whole_order_can_be_typed_and_a_bad_one_is_refused():
    asked = begun(declared(mob(BOY, BOY, BOY.but(weapons=("Rokkit",)), NOB), salvo(3)), [4, 4, 4])
    assert stored(answered(asked, "order", [1, 1, 1], "3, 2")) == [0, 0, 1, 2]
    with pytest.raises(Invalid):
        answered(asked, "order", [], "4")


@pytest.mark.parametrize(
    ("target", "faces", "orders"),
    [
        (mob(BOY, NOB), [1], ()),
        (mob(BOY, NOB), [4, 1], (1,)),
        (mob(BOY, BOY, BOSS), [4, 1], ()),
        (mob(BOY, NOB.but(lost=2)), [4, 1], ()),
        (mob(BOY, NOB, NOB.but(lost=1)), [4, 1], ()),
    ],
)
def test_nobody_is_asked_without_a_real_choice(target, faces, orders):
    assert begun(declared(target, salvo(1)), faces, orders=orders).decision is None


def test_step_by_step_waits_on_whoever_rolled_and_stores_losses_at_each_pause():
    declaration = declared(mob(BOY, BOY), salvo(1, skill="3+"), salvo(1, skill="3+"))
    outcome, pauses = begun(declaration, [3], step_by_step=True), []
    for faces in ([4], [1], [3]):
        pauses.append((outcome.decision.rolled, outcome.decision.side))
        outcome = answered(outcome, "continue", faces)
    assert pauses == [("hits", 0), ("wounds", 0), ("saves", 1)]
    assert (stored(outcome), outcome.state.units[1].slain_this_turn) == ([1, 0], 1)
    outcome = answered(answered(outcome, "continue", [1]), "continue", [])
    assert (outcome.decision, outcome.state.units[1].slain_this_turn) == (None, 1)


def test_each_target_has_its_own_toll_and_a_destroyed_one_is_shot_no_more():
    first = declared(mob(BOY), salvo(1), salvo(9))
    second = declared(mob(NOB, NOB, name="Nobz"), salvo(1))
    outcome = begun(first.but(barrages=first.barrages + second.barrages), [4, 1, 4, 1])
    assert [(losses.slain, losses.wounds_lost) for losses in outcome.steps[-1].tolls] == [(1, 1), (0, 1)]
    assert "Nob has 1 wound left" in told(outcome)


@pytest.mark.parametrize(
    ("edition", "keywords", "tests", "wounds"),
    [
        (9, (), [], [0, 0, 0]),
        (10, (), [1, 2], [0, 0, 2]),
        (11, (), [2, 3], [1, 0, 0]),
        (11, ("Vehicle",), [2, 3], [2, 1, 0]),
    ],
)
def test_hazardous_weapons_are_tested_afterwards(edition, keywords, tests, wounds):
    marine, plasma = MARINES.models[0], Profile(weapon="Plasma", attacks="1", skill="3+", strength=8)
    attacker = MARINES.but(
        models=(marine, marine, marine.but(weapons=("Plasma",) * 2)), profiles=(plasma,), keywords=keywords
    )
    shots = salvo(1, "Plasma", models=2, abilities="Hazardous")
    outcome = begun(declared(mob(BOY), shots, edition=edition, attacker=attacker), [1, 1, *tests])
    assert stored(outcome, 0) == wounds
    assert ("For you to apply: Hazardous" in told(outcome)) == (edition == 9)


def mortal(unit, wounds, faces, edition=10):
    action = InflictMortals(unit=UnitRef(name=unit.name), wounds=wounds, edition=edition)
    return scripted(lambda dice: action.resolve(Battle(units=(MARINES, unit)), Context(), dice), faces)


@pytest.mark.parametrize(("edition", "wounds"), [(9, [0, 0, 4]), (10, [1, 2, 1]), (11, [1, 2, 1])])
def test_mortal_wounds_spill_over_in_the_editions_order(edition, wounds):
    assert stored(mortal(mob(BOY, NOB, BOSS.but(lost=1)), "D3", [3], edition)) == wounds


def test_each_mortal_wound_meets_the_feel_no_pain_of_the_model_that_takes_it():
    assert stored(mortal(mob(BOY, NOB.but(fnp=6, fnp_against_mortals=4)), "3", [4, 3])) == [1, 1]


@pytest.mark.parametrize("wounds", ["0", "lots", "101", "D8", ""])
def test_unreadable_mortal_wounds_are_refused(wounds):
    with pytest.raises(Invalid, match="Mortal wounds"):
        mortal(mob(BOY), wounds, [])


@pytest.mark.parametrize(("comrades", "shielded"), [((), True), ((BOSS,), False)])
def test_a_leaders_models_are_all_shielded_unless_one_is_marked_as_the_character(comrades, shielded):
    retainer = BOY.but(leader="Boss")
    assert Allocation([retainer, BOY, *comrades], EDITIONS[10]).is_shielded(0) == shielded
