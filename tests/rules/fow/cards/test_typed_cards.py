"""Fourth edition units, as players copy them from their cards."""

import pytest

from bot.errors import Invalid
from bot.questions import Unclear
from bot.rules.fow.army.files import samples
from bot.rules.fow.cards import Rating
from bot.rules.fow.editions import FOURTH
from bot.rules.fow.forces import Armour, Platoon, TeamType, Trait, Weapon
from bot.rules.fow.input.grammar.writing import write_unit
from bot.rules.fow.input.questions import Inquiry, Need
from bot.rules.fow.input.rosters.units import read_unit
from bot.rules.fow.special_rules import Note, Role, Special

GUN = Weapon(name="75mm", range=28, rof=2, moving_rof=1, anti_tank=10, firepower=3, notes=(Note.SMOKE,))


def card(line: str) -> Platoon:
    """Whatever is read must also survive being written."""
    (unit,) = read_unit(line, Inquiry(can_ask=True), Need.NOTHING)
    assert read_unit(write_unit([unit]), None, Need.NOTHING) == (unit,)
    return unit


@pytest.mark.parametrize(
    ("words", "scores"),
    [
        ("Fearless Veteran Reckless", (3, 3, 2)),
        ("confident, trained, aggressive", (4, 4, 3)),
        ("Reluctant 5+ Green 5+ Careful 4+", (5, 5, 4)),
        ("Motivation: Confident 4+, Skill: Trained 3+, Is Hit On: 5+", (4, 3, 5)),
        ("CV hit on 3+", (4, 3, 3)),
    ],
)
def test_ratings_are_read_by_word_or_number(words: str, scores: tuple[int, ...]) -> None:
    for line in (f"{words}: 7 infantry", f"7 rifle teams, {words}"):
        read = card(line).teams[-1].card
        assert (read.motivation, read.skill, read.hit_on) == scores


def test_a_rating_that_is_not_printed_equals_the_one_above_it() -> None:
    read = card("3 tank Fearless Counterattack 6 Green Tactics 4+ Careful").teams[0].card
    under_motivation = (Rating.LAST_STAND, Rating.RALLY, Rating.REMOUNT, Rating.FOLLOW_ME)
    assert [read.score(each) for each in under_motivation] == [3, 3, 3, 3]
    assert [read.score(each) for each in (Rating.COUNTERATTACK, Rating.ASSAULT, Rating.TACTICS)] == [6, 5, 4]


@pytest.mark.parametrize(
    "rest",
    [
        'armour 6/4/1, Cross 3+, 75mm 28"/70cm 2 1 10 3+ Smoke',
        "front 6 side & rear 4 top 1, cross 3, 75mm range 28” halted ROF 2 moving ROF 1 AT 10 FP 3+, smoke",
        '6/4/1\n10"/25cm 12"/30cm 18"/45cm 20"/50cm 3+\n75mm: 28", 2, 1, 10, 3+, Smoke',
        'Armor 6 4 1 Tactical 10" Cross 3+ 75mm ROF 2/1 AT10 FP3 28" Smoke',
    ],
)
def test_a_tank_is_the_same_however_it_is_copied(rest: str) -> None:
    unit = card(f"5 Sherman, Confident, Trained, Careful, {rest}")
    tank = unit.teams[-1]
    assert (len(unit.teams), unit.not_applied, tank.type, tank.model) == (5, (), TeamType.TANK, "Sherman")
    assert (tank.armour, tank.card.cross, tank.weapons) == (Armour(front=6, side=4, top=1), 3, (GUN,))


def test_a_bombardment_line_has_no_rate_of_fire() -> None:
    line = 'V4: 4 guns, 25 pdr 80" ARTILLERY 3 4+, Launcher 8"-64" SALVO 2 4+, 25 pdr 24" 2 1 9 3+'
    weapons = card(line).teams[0].weapons
    assert [(each.bombards, each.rof, each.anti_tank, each.notes) for each in weapons] == [
        (True, 0, 3, ()),
        (True, 0, 2, (Note.SALVO,)),
        (False, 2, 9, ()),
    ]
    assert (weapons[1].least_range, weapons[1].range) == (8, 64)


def test_a_further_kind_of_team_shares_the_ratings_but_for_its_own() -> None:
    unit = card(
        "6 rifle teams CT Assault 3+ Careful save 3+, "
        '1 PIAT team 8" 1 1 10 5+ Assault 4+, Heavy Weapon, Spearhead'
    )
    rifle, piat = unit.teams[0], unit.teams[-1]
    assert piat.card == rifle.card.but(assault=4)
    assert (rifle.traits, piat.traits, unit.not_applied) == ((), (Trait.HEAVY_WEAPON,), ("Spearhead",))


def test_the_first_team_leads_unless_another_is_marked() -> None:
    assert [team.role for team in card("V4: 2 tanks").teams] == [Role.COMMAND, None]
    assert [team.role for team in card("V4: 1 tank, 2 tanks leader").teams] == [None, Role.COMMAND, None]
    hq = card('V4 HQ, formation "Red": 2 tanks')
    assert (hq.teams[0].role, hq.special, hq.formation) == (
        Role.COMPANY_COMMANDER,
        (Special.HEADQUARTERS,),
        "Red",
    )


def test_states_and_passengers_are_kept() -> None:
    unit = card("V4 pinned: 2 transport 1/1/0, 1 bailed, 2 infantry aboard")
    assert unit.pinned
    assert [(team.bailed, team.aboard) for team in unit.teams] == [
        (False, None),
        (True, None),
        (False, "A1"),
        (False, "A2"),
    ]


def test_what_a_command_needs_is_asked_for_at_once() -> None:
    line, needs = "V4: 3 guns Confident, Rally ?", Need.MOTIVATION | Need.ARMOUR
    with pytest.raises(Unclear) as asked:
        read_unit(line, Inquiry(can_ask=True), needs)
    questions = asked.value.questions
    assert [each.label for each in questions] == ["3 gun: Is Hit On", "3 gun: Save", "3 gun: Rally"]
    answers = {each.key: (score,) for each, score in zip(questions, "345", strict=True)}
    read = read_unit(line, Inquiry(answers, can_ask=True), needs)[0].teams[2].card
    assert (read.hit_on, read.save, read.rally, read.skill, read.unread) == (3, 4, 5, None, ())


@pytest.mark.parametrize(
    "line",
    ["V4: 3 tanks Rally 9", "3 tanks Careful Aggressive", "V4: 3 infantry front 2", "V4", "V4: 41 tanks"],
)
def test_nonsense_is_refused(line: str) -> None:
    with pytest.raises(Invalid):
        card(line)


def test_the_samples_are_whole_and_read_back() -> None:
    for (unit,) in samples(FOURTH):
        assert read_unit(
            write_unit([unit]), None, Need.MOTIVATION | Need.SKILL | Need.ARMOUR | Need.WEAPONS
        ) == (unit,)
        assert not unit.not_applied
