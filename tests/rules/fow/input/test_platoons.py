import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Invalid, Refusal
from bot.present.language import language
from bot.rules.fow.forces import MAX_TEAMS, Armour, Motivation, Platoon, Skill, Team, TeamType, Trait, Weapon
from bot.rules.fow.input.grammar.teams import suits
from bot.rules.fow.input.grammar.writing import write_platoon
from bot.rules.fow.input.words.rules import OF_FOURTH_EDITION
from bot.rules.fow.input.words.tokens import MEANINGS, spelling
from bot.rules.fow.input.words.weapons import MACHINE_GUNS
from tests.support.fow.platoons import read_platoon


def team(typed):
    return read_platoon(f"CV: {typed}").teams[0]


def test_a_line_gives_numbered_teams_and_invents_no_weapon():
    platoon = read_platoon(
        "Grenadiers = confident veteran: 2 infantry, 1 infantry TA6, 1 tank 6/4/1, 1 truck"
    )
    assert platoon == Platoon(
        letter="A",
        name="Grenadiers",
        motivation="confident",
        skill="veteran",
        teams=(
            Team(id="A1", type="infantry"),
            Team(id="A2", type="infantry"),
            Team(id="A3", type="infantry", tank_assault=6),
            Team(id="A4", type="tank", armour=Armour(front=6, side=4, top=1)),
            Team(id="A5", type="transport"),
        ),
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Trained Fearless, pinned, dug-in: 2x tanks (6 / 4 / 1) rof 2, at 10, fp 3+, range 32, 2 MGs.",
        "FT pinned down dug in 2 tank 6/4/1 ROF2 AT10 FP3 80cm with MG and MG",
        "ft: 2×Tanks\u00a06/4/1 ROF=2 AT:10 FP3+ 32” + 2xMG; pinned; dug in",
        "`fearless trained pinned dug in: tank team 6/4/1 32in ROF2 AT10 FP3+ 2 MG, tank 6/4/1 "
        'ROF2 AT10 FP3+ 32" 2 MG`',
    ],
)
def test_ways_of_typing_one_platoon(typed):
    expected = 'fearless trained pinned dug in: 2 tank 6/4/1 ROF2 AT10 FP3+ 32" + 2 MG'
    assert write_platoon(read_platoon(typed)) == expected


@pytest.mark.parametrize(
    ("typed", "model", "team_type"),
    [
        ("3 Sherman tank 6/4/1", "Sherman", "tank"),
        ("3 tanks “Panzer IV, late” 6/3/1", "Panzer IV, late", "tank"),
        ("3 T-34/85 tanks", "T-34/85", "tank"),
        ("3 Renault FT tanks", "Renault FT", "tank"),
        ("3 PaK 40 anti-tank guns", "PaK 40 anti-tank", "gun"),
        ("3 10cm guns", "10cm", "gun"),
        ("3 light infantry guns", "light infantry", "gun"),
        ("3 MG infantry", "MG", "infantry"),
        ("3 pioneers", "", "infantry"),
    ],
)
def test_models(typed, model, team_type):
    assert (team(typed).model, team(typed).type, team(typed).weapons) == (model, team_type, ())


def test_machine_guns_have_the_books_values_and_swallow_no_other_weapon():
    mg, gun, aa, fifty, hull = team("tank MG ROF2 AT10 FP3+ AA MG .50 cal hull .50 cal").weapons
    assert (mg.rof, mg.anti_tank, mg.firepower, mg.range, mg.vehicle_mg) == (3, 2, 6, 16, True)
    assert (fifty.rof, fifty.anti_tank, fifty.firepower, fifty.range) == (3, 4, 5, 16)
    assert gun == Weapon(rof=2, anti_tank=10, firepower=3)
    assert [each.anti_aircraft for each in (mg, aa, fifty, hull)] == [False, True, True, False]


@pytest.mark.parametrize("link", [", bombardment", " bombardment", " + bombards"])
def test_the_line_with_no_rof_is_the_one_that_bombards(link):
    direct, indirect = team(f'4 25pdr 24" ROF2 AT9 FP3+{link} 80" AT4 FP5+').weapons
    assert (direct.bombards, direct.anti_tank, indirect.bombards, indirect.anti_tank) == (False, 9, True, 4)


@pytest.mark.parametrize("guns", ["with 2 turrets 75mm", "with two 75mm guns", "with 2 75mm turret guns"])
def test_a_count_before_a_gun_gives_so_many(guns):
    line = f'FT: locomotive 1/1/1, artillery car 1/1/1 {guns} 24" ROF2 AT8 FP3 and 4 MGs'
    assert [weapon.anti_tank for weapon in read_platoon(line).teams[1].weapons] == [8, 8, 2, 2, 2, 2]


def test_passengers_are_spread_over_transports_and_riders_over_tanks():
    platoon = read_platoon("CV: 1 tank, 2 transport, 3 infantry aboard, 1 infantry riding, 1 gun aboard 3")
    assert [(each.aboard, each.riding) for each in platoon.lettered("C").teams[3:]] == [
        ("C2", False),
        ("C3", False),
        ("C2", False),
        ("C1", True),
        ("C3", False),
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("CV trained: 6 infantry", "twice"),
        ("CV:", "needs teams"),
        ("Able", "`Able` is neither"),
        ("6 rifle teams vs 3 tanks", "both sides"),
        ("CT: 3 Shermans, 4 of them bailed", "more than there are"),
        ("CV: 6 infantry 6/4/1", "`6/4/1` does not suit"),
        ("CV: 6 infantry, 2 trained tanks", "twice"),
        ("CV: 1 infantry TA4 TA6", "`TA6` repeats"),
        ("CV: 1 gun ROF2 AT10 FP7", "from 1 to 6"),
        ("CV: 1 tank 6/4/1 999 MG", "8 weapons"),
        ("CV: 0 tanks", "at least one"),
        ("CV: 2 infantry aboard", "no vehicle"),
        ("CV: 1 tank, 2 infantry aboard 2", "Team 2 is not a vehicle"),
        (f"CV: {MAX_TEAMS} infantry, 1 gun", "40 teams"),
        ("CV: 999999999 infantry", "40 teams"),
    ],
)
def test_a_refusal_names_the_fault_and_gives_a_line_that_works(typed, cause):
    with pytest.raises(Invalid) as refused:
        read_platoon(typed)
    assert cause in language("en").plain(refused.value.cause)
    assert read_platoon(refused.value.examples[0]).teams


NAMES = st.sampled_from(["", "Tiger", "2 tank, MG", "7.5cm", "Łoś"])
WEAPONS = st.sampled_from(list(MACHINE_GUNS.values())) | st.builds(
    Weapon,
    name=NAMES,
    rof=st.integers(1, 6),
    anti_tank=st.integers(0, 20),
    firepower=st.integers(1, 6),
    range=st.none() | st.integers(1, 99),
    moving_rof=st.none() | st.integers(0, 4),
    pinned_rof=st.none() | st.integers(0, 4),
    **dict.fromkeys(["vehicle_mg", "anti_aircraft", "mortar", "bombards"], st.booleans()),
)


def traits(team_type):
    suited = [trait for trait in Trait if trait not in OF_FOURTH_EDITION and suits(trait, team_type)]
    return st.sets(st.sampled_from(suited)).map(lambda some: tuple(each for each in suited if each in some))


TANKS = st.builds(
    Team,
    type=st.just(TeamType.TANK),
    model=NAMES,
    armour=st.none() | st.builds(Armour, **dict.fromkeys(["front", "side", "top"], st.integers(0, 20))),
    weapons=st.lists(WEAPONS, max_size=4).map(tuple),
    traits=traits(TeamType.TANK),
    mounted_assault=st.integers(0, 3),
    **dict.fromkeys(["destroyed", "bailed", "bogged", "aa_mg_fired"], st.booleans()),
)
PASSENGERS = st.builds(
    Team,
    type=st.just(TeamType.GUN),
    tank_assault=st.integers(1, 6),
    traits=traits(TeamType.GUN),
    aboard=st.sampled_from(["A1", "A2"]),
    riding=st.booleans(),
)


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.lists(TANKS | PASSENGERS, max_size=4),
    NAMES,
    st.sampled_from(Motivation),
    st.sampled_from(Skill),
    st.booleans(),
)
def test_what_is_written_reads_back_the_same(teams, name, motivation, skill, flag):
    carriers = (Team(id="A1", type="transport"), Team(id="A2", type="tank"))
    flags = dict.fromkeys(["pinned", "dug_in", "commander", "soviet"], flag)
    platoon = Platoon(name=name, motivation=motivation, skill=skill, teams=(*carriers, *teams), **flags)
    assert read_platoon(write_platoon(platoon.lettered("A"))) == platoon.lettered("A")


ODDMENTS = ["0", "2", "6/4/1", '32"', *',+"[]=-İſ٣']
WORDS = [*map(spelling, MEANINGS), *ODDMENTS]


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(st.sampled_from(WORDS), max_size=6), st.sampled_from(["CV: ", "CV: 2 tank ", ""]))
def test_any_jumble_is_refused_or_read_steadily(words, start):
    try:
        platoon = read_platoon(start + " ".join(words))
    except Refusal:
        return
    assert read_platoon(write_platoon(platoon)) == platoon
