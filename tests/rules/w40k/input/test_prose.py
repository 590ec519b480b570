"""Ability prose, in invented sentences of the publisher's forms (W40-E19 to W40-E22)."""

import pytest

from bot.dice.sources import ScriptedDice
from bot.rules.w40k.datasheets.effects import Ability, Effect
from bot.rules.w40k.input.prose import Bearing, bears_on, effects_of, read_ability
from bot.rules.w40k.input.prose.procedure import Prose, run_ability, shown
from bot.rules.w40k.input.prose.table import MAX_TEXT

SHOOTS = "Each time this model makes a ranged attack"
LEADS = "While this model is leading a GOOSE unit, "
PICK = 'In your Command phase, select one enemy SWARM unit within 7" of this model. '
HONK = f"{SHOOTS} that targets a SWARM unit, add 2 to the Wound roll."


def brief(effect: Effect) -> str:
    """Such as `unit defends: fnp = 2 if leading, not melee`."""
    conditions = ", ".join(map(worded, effect.conditions))
    role = "defends" if effect.defending else "attacks"
    changes = ", ".join(shown(effect)["changes"])
    return f"{effect.beneficiary} {role}: {changes}" + (f" if {conditions}" if conditions else "")


def worded(condition):
    names = "|".join([*condition.names, *map(worded, condition.either)])
    subject = "" if condition.of == "holder" else condition.of
    parts = ("not" if condition.negated else "", subject, condition.fact, names, condition.number)
    return " ".join(str(each) for each in parts if each)


READ = {
    HONK: ["model attacks: wound_mod +2 if target keyword Swarm, not melee"],
    f"{LEADS}models in that unit have the Feel No Pain 2+ ability against "
    "mortal wounds and Psychic Attacks.": [
        "unit defends: fnp = 2 if leading, target keyword Goose, either mortal|weapon has Psychic"
    ],
    f"{LEADS}add 4 to Charge rolls made for that unit and its ranged weapons have the [MELTA 4] ability.": [
        "model attacks: Melta 4 if leading, attacker keyword Goose, not melee"
    ],
    'While a friendly GOOSE unit (excluding WALKERS) is within 7" of this model, that unit has Stealth.': [
        "friends defends: stealth if target keyword Goose, not target keyword "
        'Walker, target told within 7" of '
        "this model 7"
    ],
    'While another friendly GOOSE unit is within 7" of the bearer, that unit has a 3+ InSv.': [
        'friends defends: invuln = 3 if target keyword Goose, target told within 7" of the bearer'
    ],
    'While an enemy unit is within 5" of this unit, worsen the Save '
    "characteristic of models in that unit by 2.": [
        'enemies defends: save -2 if target told within 5" of this unit 5'
    ],
    f"{SHOOTS} with its egg thrower, if the target is not Battle-shocked, re-roll a Damage roll of 1.": [
        "model attacks: re-roll damage 1s if not melee, weapon egg thrower, not target shocked"
    ],
    f"{SHOOTS}, if this unit has 3 or fewer models, you can re-roll the Hit roll and the Damage roll.": [
        "model attacks: reroll_hits failed, re-roll damage if not melee, not models at least 4"
    ],
    f"{SHOOTS}, if the Strength characteristic of that attack is less than the "
    "Toughness characteristic of the "
    "target, add 2 to the Wound roll.": ["model attacks: wound_mod +2 if not melee, not stronger"],
    f'{SHOOTS} that targets a unit within 7", if this model is on a pond, add 2 to the Hit roll.': [
        'model attacks: hit_mod +2 if not melee, told targets a unit within 7"; this model is on a pond'
    ],
    f"{SHOOTS} that targets a Soaked unit, add 2 to the Hit roll.": [
        "model attacks: hit_mod +2 if not melee, told targets a Soaked unit"
    ],
    f"{SHOOTS} that targets your Sworn Grudge target, add 2 to the Hit roll.": [
        "model attacks: hit_mod +2 if target marked Sworn Grudge, not melee"
    ],
    f"{SHOOTS}, if it made a Charge move this turn, add 2 to the Hit roll.": [
        "model attacks: hit_mod +2 if not melee, attacker situation charged"
    ],
    "Each time an attack targets this model, if it made a Charge move this "
    "turn, halve the Damage characteristic "
    "of that attack.": ["model defends: half damage if told it made a Charge move this turn"],
    "Each time a Psychic Attack targets this unit, subtract 2 from the Damage "
    "characteristic of that attack.": ["unit defends: -2 damage if weapon has Psychic"],
    f"{PICK}Until the end of the turn, that unit cannot have the Benefit of Cover.": [
        "friends attacks: Ignores Cover if target marked, target keyword Swarm"
    ],
    "▪ This unit has +2 <b>T</b>.\n▪ This unit’s melee attacks have <b>[LANCE: non‑SWARM/BEAST]</b>.": [
        "unit defends: toughness +2",
        "unit attacks: Lance if melee, not target keyword Swarm|Beast",
    ],
    "This unit's [TORRENT] attacks can:<ul><li>Re-roll one wound "
    "roll.</li><li>Re-roll damage rolls.</li></ul>": [
        "unit attacks: re-roll one wound, re-roll damage if weapon has Torrent"
    ],
    "GOOSE model only. The bearer's melee weapons have an Armour Penetration characteristic of -5.": [
        "model attacks: ap = -5 if melee"
    ],
    "Melee weapons equipped by GOOSE models from your army have the [CLEAVE 2] ability.": [
        "friends attacks: Cleave 2 if attacker keyword Goose, melee"
    ],
    "While a GANDER model is leading this unit, that model has a 2+ invulnerable save.": [
        "leaders defends: invuln = 2 if led Gander"
    ],
    f"{PICK}Until the end of the turn, each time a model makes an attack that targets that enemy unit, "
    "add 2 to the Hit roll.": ["friends attacks: hit_mod +2 if target marked, target keyword Swarm"],
    "At the start of your opponent's Shooting phase, roll one D6: on a 5+, until the end of the phase, "
    "this model has +2 T and Feel No Pain 2+.": [
        "model defends: toughness +2 if not melee, told roll one D6: on a 5+",
        "model defends: fnp = 2 if told roll one D6: on a 5+",
    ],
    "Each time this model shoots in your Shooting phase, its beak has +2 S.": [
        "model attacks: strength +2 if weapon beak, not melee, not attacker situation overwatch"
    ],
    "Once per battle, in the Fight phase, this model can use this ability. "
    "If it does, until the end of the phase, it has +2 T.": ["model defends: toughness +2 if melee"],
    "Once per battle, in the Fight phase, this model can use this ability. "
    "If it does, until the end of the turn, it has +2 T.": ["model defends: toughness +2"],
    f"{SHOOTS}, every successful Wound roll is a Critical Wound.": [
        "model attacks: critical wounds 2+ if successful if not melee"
    ],
    f"{SHOOTS} in a turn in which it Advanced, add 2 to the Hit roll.": [
        "model attacks: hit_mod +2 if not melee, attacker situation advanced"
    ],
    f"{SHOOTS} that targets a Beast, Swarm or Walker unit, "
    "the target does not have the Benefit of Cover against that attack.": [
        "model attacks: Ignores Cover if target keyword Beast|Swarm|Walker, not melee"
    ],
    f"{SHOOTS} that targets a unit with the SWARM keyword that was hit by an egg this turn, "
    "add 2 to the Hit roll.": [
        "model attacks: hit_mod +2 if target keyword Swarm, not melee, "
        "told targets a unit that was hit by an egg this turn"
    ],
    f"{SHOOTS}, add 1 to the Hit roll "
    "(if that attack targets a SWARM unit, add 2 to the Hit roll instead).": [
        "model attacks: hit_mod +1 if not melee",
        "model attacks: hit_mod +2 if not melee, target keyword Swarm",
    ],
    'While a friendly GOOSE unit is within 7" (excluding WALKERS) of this model, that unit has +2 T.': [
        "friends defends: toughness +2 if target keyword Goose, not target keyword Walker, "
        'target told within 7" of this model 7'
    ],
    "Add 2 to the Strength characteristic of this model's beak while it is Battle-shocked.": [
        "model attacks: strength +2 if weapon beak, shocked"
    ],
    "If this model is equipped with two melee weapons in addition to its beak, "
    "those two weapons have +3 A.": [
        "model attacks: attacks +3 if melee weapons at least 3, melee, not weapon beak"
    ],
    "Friendly Geese of the North units have +2 T.": [
        "friends defends: toughness +2 if target keyword Geese Of The North"
    ],
}


@pytest.mark.parametrize("text", READ, ids=range(len(READ)))
def test_a_text_is_read_with_its_beneficiary_and_limits(text):
    assert list(map(brief, read_ability(text))) == READ[text]


@pytest.mark.parametrize("text", READ, ids=range(len(READ)))
def test_one_unknown_clause_leaves_the_whole_text_unread(text):
    assert read_ability(f"{text}\nIt also pecks twice.") == ()
    assert read_ability(f"Pecking twice, {text}") == ()


@pytest.mark.parametrize(
    "text",
    [
        HONK.replace("add", "do not add"),
        HONK.replace("roll.", "roll for each egg that it has laid."),
        HONK.replace("makes", "never makes"),
        "This unit's melee attacks do not have [LANCE].",
        "This unit's melee attacks have [HONKING].",
        "This unit's melee attacks have [MELTA 99].",
        "This unit's plasma attacks have +2 S.",
        "Models in that unit have a 3+ invulnerable save.",
        "GOOSE models in this unit have a 3+ invulnerable save.",
        f"{PICK}This model has a 3+ invulnerable save.",
        f"{SHOOTS}, add 2 to the Hit roll instead.",
        f"{SHOOTS}, add 2 to the Hit roll and add 2 to the Wound roll if this unit is Battle-shocked.",
        f"{SHOOTS}, if this model has lost seven wounds, add 2 to the Hit roll.",
        f"{SHOOTS}, if this unit is Battle-shocked, add 2 to the Hit roll. If "
        "it is on a pond, re-roll Wound rolls.",
        "Models have a 3+ invulnerable save.",
        "A model has a 3+ invulnerable save.",
        "Each time a model makes an attack, add 2 to the Hit roll.",
        "Each time an attack targets a model, subtract 2 from the Hit roll.",
        "If this model is equipped with two melee weapons in addition to its ranged weapons, "
        "those weapons have the [LANCE] ability.",
        "Each time this model lays an egg, until the end of the battle, its melee weapons have +2 A.",
        "Once per battle, each time this model makes an attack with a beak that "
        "glows, add 2 to the Hit roll.",
        f"{HONK} While this unit is on a pond,",
        "",
        "a" * (MAX_TEXT + 1),
    ],
    ids=lambda text: text[-40:],
)
def test_what_is_unknown_or_could_be_read_two_ways_is_not_read(text):
    assert read_ability(text) == ()


@pytest.mark.parametrize(
    "spelling", ["**^^Swarm^^**", "<k>Swarm</k>", "<b>SWARM</b>", "Swarm", "\u00a0SWARM\r\n", "SWARM&#160;"]
)
def test_markup_changes_nothing(spelling):
    assert read_ability("\ufeff" + HONK.replace("SWARM", spelling)) == read_ability(HONK) != ()


def test_instead_replaces_only_the_change_of_its_own_kind():
    effects = read_ability(
        f"{SHOOTS}, add 2 to the Hit roll and re-roll Damage rolls of 1. "
        "If the target is TOWERING, you can re-roll the Damage roll instead."
    )
    assert [each.replaces for each in effects] == [(), (), (1,)]


def test_a_selection_keeps_its_words_and_length_through_a_named_state():
    (effect,) = read_ability(
        f"{PICK}Until the start of your next turn, that enemy unit is deafened. "
        "While a unit is deafened, its attacks have -2 to wound rolls."
    )
    assert brief(effect) == "enemies attacks: wound_mod -2 if attacker marked, attacker keyword Swarm"
    assert shown(effect)["selection"] == {"enemy": True, "lasts": "next turn", "words": PICK.rstrip(". ")}


def test_a_use_limit_is_a_call_and_governs_only_what_follows_it():
    words = "Twice per battle round, in any phase, the bearer can use its whistle"
    free, called = read_ability(
        f"The bearer has Stealth. {words}. If it does, until the end of the turn, it has +2 T."
    )
    assert free.call is None
    assert shown(called)["call"] == {"words": words, "times": 2, "per": "round", "lasts": "turn"}


@pytest.mark.parametrize(
    "text",
    [
        "Select either the [LANCE] or [MELTA 4] ability. "
        "Until the end of the phase, this model's beak has that ability.",
        "This model's beak attacks have:\n■ [LANCE].\n■ Or: [MELTA 4].",
    ],
)
def test_a_choice_is_one_option_for_each_ability(text):
    assert [(brief(each), each.call.words, each.call.is_option) for each in read_ability(text)] == [
        ("model attacks: Lance if weapon beak", "Lance", True),
        ("model attacks: Melta 4 if weapon beak", "Melta 4", True),
    ]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Stealth", "model defends: stealth"),
        ("Feel No Pain 5+", "model defends: fnp = 5"),
        ("Damaged 4", "model attacks: hit_mod -1 if wounds at most 4"),
    ],
)
def test_a_core_ability_needs_no_text(name, expected):
    assert list(map(brief, effects_of(Ability(name=name)))) == [expected]


def test_given_effects_stand_in_for_the_name_and_the_text():
    given = read_ability(HONK)
    assert effects_of(Ability(name="Stealth", text="This unit has +2 T.", effects=given)) == given


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"name": 'Scouts 7"'}, Bearing()),
        ({"text": "If this unit leaves a pond, that objective marker stays yours."}, Bearing()),
        ({"text": "When it has finished making its attacks, this unit can waddle."}, Bearing()),
        ({}, Bearing(attacking=True, defending=True)),
        ({"bears": "defending"}, Bearing(defending=True)),
        (
            {"text": "Each time this model makes a melee attack, it pecks."},
            Bearing(attacking=True, melee=True),
        ),
        ({"text": "This model's saving throws are lucky."}, Bearing(defending=True)),
        (
            {"text": "A Wound roll or saving throw for this model may be lucky."},
            Bearing(attacking=True, defending=True),
        ),
        ({"text": "Select one enemy unit. That unit is Soaked."}, Bearing(True, True, others=True)),
        (
            {"text": "It can shoot as if it were your Shooting phase, with a worse BS."},
            Bearing(attacking=True),
        ),
        ({"text": "The weapons of its Guided unit glow."}, Bearing(attacking=True, others=True)),
        ({"text": "The weapons of friendly GOOSE units nearby glow."}, Bearing(attacking=True, others=True)),
        (
            {"text": "Select one enemy unit: its weapons jam."},
            Bearing(attacking=True, defending=True, others=True),
        ),
    ],
)
def test_an_unread_ability_bears_on_what_it_speaks_of(fields, expected):
    assert bears_on(Ability(**{"name": "Knack"} | fields)) == expected


def test_the_procedure_leaves_defaults_out():
    def effects(text):
        return run_ability(Prose(text=text), ScriptedDice(()))["effects"]

    conditions = [{"fact": "keyword", "of": "target", "names": ["Swarm"]}, {"fact": "melee", "negated": True}]
    assert effects(HONK) == [{"beneficiary": "model", "changes": ["wound_mod +2"], "conditions": conditions}]
    assert effects("It honks.") == []
