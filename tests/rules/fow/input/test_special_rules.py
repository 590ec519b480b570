import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal, Invalid
from bot.lexicon import words as word_files
from bot.present.language import languages
from bot.questions import Unclear
from bot.rules.core import Context
from bot.rules.fow.army.corrections import Correct
from bot.rules.fow.army.files import SavedPlatoon
from bot.rules.fow.army.roster import Deploy
from bot.rules.fow.battle import Battle
from bot.rules.fow.forces import Trait
from bot.rules.fow.input.words.rules import OF_FOURTH_EDITION
from bot.rules.fow.input.words.tokens import RULES, tokens
from bot.rules.fow.special_rules import Note, Role, Special
from bot.rules.fow.team_names import SPECIAL_RULES
from tests.support.fow.platoons import read_platoon

PLAYER = Context(side=0, in_game=True, can_ask=True)
TANK = "6/4/1 ROF2 AT10 FP3"


def rules_of(platoon):
    """Those of the platoon, and those of each team that has any, by its number."""
    teams = {
        number: {
            *filter(None, [team.role]),
            *team.traits,
            *(note for each in team.weapons for note in each.notes),
        }
        for number, team in enumerate(platoon.teams, 1)
    }
    return {0: set(platoon.special)} | {number: rules for number, rules in teams.items() if rules}


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("CT Hen & Chicks: 2 tank 6/5/1", {0: {Special.HEN_AND_CHICKS}}),
        (
            "6 rifle teams, CV, British Bulldog, Carry On, Sergeant",
            {0: {"british bulldog", "carry on sergeant"}},
        ),
        ("FC: Cmd rifle team, 1 komissar, 5 rifle teams", {1: {Role.COMMAND}, 2: {Role.COMMISSAR}}),
        ("CT: 1 CiC, 1 2iC command rifle team", {0: {"hq"}, 1: {"company commander"}, 2: {"2ic"}}),
        ("CT: 1 Sherman 6/4/1 (2iC), 2 Shermans 6/4/1", {1: {Role.SECOND_IN_COMMAND}}),
        ("CT: 1 observer, 2 command teams", {}),
        (f"CT: 1 tank {TANK} + 2 MG, stabiliser, smoke, Schürzen", {1: {"stabiliser", "smoke", "schürzen"}}),
        ("CT: 1 gun AT3 FP6 bombards smoke, immobile", {1: {Note.SMOKE_BOMBARDMENT, Trait.IMMOBILE}}),
        ('CV: 1 flame-thrower team ROF2 FP6 4"', {1: {Note.FLAME_THROWER}}),
        ("CV: 1 rifle flame-thrower team ROF1 AT2 FP6", {}),
        ("CV: 1 Panzerfaust team ROF1 AT12 FP5", {1: {Note.PANZERFAUST}}),
        ("CV: 1 Panzerfaust SMG team ROF3 AT1 FP6", {}),
        (
            "pewny weteran, kwoka i kurczęta: 1 czołg 6/5/1 ROF2 AT9 FP3 bez HE",
            {0: {"hen and chicks"}, 1: {"no he"}},
        ),
        ("CV: Kommandotrupp, 6 Gewehrtrupps, Auftragstaktik", {0: {"mission tactics"}, 1: {"command"}}),
        ("CV tropas de asalto: 1 comisario, 3 infantería", {0: {"stormtroopers"}, 1: {"commissar"}}),
        # As they were saved when these words changed nothing.
        (
            'confident veteran: 1 infantry "command", 2 infantry {Stormtroopers}',
            {0: {"stormtroopers"}, 1: {"command"}},
        ),
        ("confident veteran: 1 gun ROF2 AT9 FP3, 1 infantry {smoke immobile}", {1: {"smoke", "immobile"}}),
    ],
)
def test_a_rule_is_read_and_saved(line, rules):
    platoon = read_platoon(line)
    assert (rules_of(platoon), platoon.not_applied) == ({0: set()} | rules, ())
    assert SavedPlatoon.of(platoon).unit() == (platoon,)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"CT: 1 tank {TANK} Bazooka Skirts", "Bazooka Skirts"),
        (f"CT: 1 tank {TANK} Brutal", "Brutal"),
        (f"CT: 1 tank {TANK}, no smoke", "no smoke"),
        (f"CT: 1 tank {TANK} {{no smoke}}", "no smoke"),
        (f"CT: 1 tank {TANK} + ROF2 AT7 FP4 + MG, stabiliser", "stabiliser"),
        (f"CT: 1 tank {TANK}, 1 tank 6/4/1 ROF2 AT13 FP3 {{No HE}}", "No HE"),
        ("CT: 3 rocket launchers AT3 FP4 bombards", "rocket launchers"),
        ("CT: 3 infantry, immobile", "immobile"),
    ],
)
def test_what_is_in_doubt_or_of_another_edition_is_named_as_not_applied(line, words):
    platoon = read_platoon(line)
    assert (rules_of(platoon), platoon.not_applied) == ({0: set()}, (words,))


def test_a_nationality_implies_only_quality_of_quantity():
    assert read_platoon("CT soviet: 3 tank 6/5/1") == read_platoon("CT: 3 tank 6/5/1, Quality of Quantity")
    assert not read_platoon("CT: 3 German tanks 6/3/1").special


def test_aircraft_are_refused():
    with pytest.raises(Invalid, match="aircraft rules"):
        read_platoon("CT: 2 aircraft")


@pytest.mark.parametrize("language", word_files.languages())
@pytest.mark.parametrize("table", ["special_rules", "notes", "roles"])
def test_every_spelling_names_its_rule(table, language):
    listed = word_files.listed(f"fow-rules.{table}", language)
    assert not [form for rule, form in listed if [word.rule for word in tokens(form)] != [RULES[rule]]]


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.locale)
def test_a_rule_can_be_typed_as_it_is_shown(language):
    for rule in SPECIAL_RULES.keys() - OF_FOURTH_EDITION:
        assert read_platoon(f"CT {language.plain(SPECIAL_RULES[rule])}: 3 infantry").special == (rule,)


def corrected(*changes):
    line = f"CT: 1 tank {TANK} as command team, 1 tank {TANK}, 1 tank {TANK} + ROF2 AT7 FP4"
    battle = Deploy(lines=(line,)).resolve(Battle(), PLAYER, ScriptedDice([])).state
    for change in changes:
        battle = Correct(change=change).resolve(battle, PLAYER, ScriptedDice([])).state
    return rules_of(battle.platoons[0])


def test_a_correction_gives_rules_and_takes_them_away():
    given = ("A Hen and Chicks", "A2 command team", "A1 No HE")
    assert corrected(*given) == {0: {"hen and chicks"}, 1: {"no he"}, 2: {"command"}}
    assert corrected(*given, "A not hen and chicks", "A2 not command", "A1 not No HE") == {0: set()}


@pytest.mark.parametrize(
    ("change", "refusal"),
    [("A3 smoke", Unclear), ("A commissar", Invalid), ("A1 brutal", Illegal), ("A bazooka skirts", Illegal)],
)
def test_a_correction_that_is_in_doubt_or_of_another_edition(change, refusal):
    with pytest.raises(refusal):
        corrected(change)
