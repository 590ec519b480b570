"""What results do to placed units, and rally and repair."""

from dataclasses import replace

import pytest

from bot.dice.sources import ScriptedDice
from bot.errors import Illegal
from bot.questions import Unclear
from bot.rules.asl.fire.checks import TakeCheck
from bot.rules.asl.input.shots import read_defenders
from bot.rules.asl.morale import witnessed
from bot.rules.asl.nations import Army, Nation
from bot.rules.asl.pieces import Counter, Weapon
from bot.rules.asl.recovery.desperation import end_rally
from bot.rules.asl.recovery.rally import Rally
from bot.rules.asl.recovery.repair import Repair
from bot.rules.asl.scenario import Night, Scenario
from bot.rules.asl.suffering import harm
from bot.rules.asl.suffering.heat import heat_drm
from bot.rules.asl.suffering.needs import Given, Need, needs
from bot.rules.asl.suffering.results import apply_result, inflict, suffer
from bot.rules.core import Context
from bot.rules.hexes.layout import Lettered
from bot.rules.hexes.maps import HexMap

at = Lettered().read
GAME = Context(side=0, sides=(0,), in_game=True)
RALLY = replace(GAME, phase="rally", active=0)
ENEMY = Counter(name="Enemy", side=1, hex=at("K9"))


def squad(name="A", **more):
    figures = {"firepower": 4, "range": 6, "morale": 7, "broken_morale": 7, "quality": "first line"}
    return Counter(name=name, side=0, hex=at("K5"), **figures).but(**more)


def leader(morale=9, leadership=-1, name="L", **more):
    return Counter(name=name, side=0, hex=at("K5"), type="leader", morale=morale, leadership=leadership).but(
        **more
    )


def scene(*units, nation="german", elr=5, enemy=None, **more):
    return Scenario(units=units, armies=(Army(nation=nation, elr=elr), enemy or Army()), **more)


def rolled(rule, faces):
    dice = ScriptedDice(faces)
    result = rule(dice)
    dice.finish()
    return result


def hit(state, result, faces, context=GAME, only=None):
    units = [unit for unit in state.units if unit.side == 0 and unit.name in (only or unit.name)]
    return rolled(lambda dice: suffer(state, units, result, context, dice), faces)


def do(action, state, faces, context=GAME):
    return rolled(lambda dice: action.resolve(state, context, dice), faces)


def told(fates):
    return [" ".join((fate.unit.name, *fate.mishaps)) for fate in fates]


@pytest.mark.parametrize(
    ("units", "result", "faces", "fates"),
    [
        ([squad()], "PTC", [5, 3], ["A pinned"]),
        ([squad(), leader(9, -2)], "1MC", [3, 2, 4, 3], ["L", "A"]),
        ([squad(), leader(9, -2)], "1MC", [4, 4, 4, 3], ["L pinned", "A broken"]),
        ([squad(), leader()], "NMC", [6, 4, 3, 2, 4, 3], ["L broken", "A", "A pinned"]),
        (
            [leader(), squad(), squad("B", morale=8, broken_morale=9)],
            "1KIA",
            [6, 1, 1, 3, 4],
            ["L eliminated", "A broken", "B broken", "A reduced"],
        ),
    ],
)
def test_asl_i39_asl_i40_asl_i42_asl_i43_the_worked_cases(units, result, faces, fates):
    assert told(hit(scene(*units), result, faces).fates) == fates


def test_asl_i39_the_highest_morale_checks_first_and_helps_only_the_lower():
    units = (leader(8, -2, "C"), leader(9, -1, "A"), leader(9, 0, "B"))
    fates = hit(scene(*units), "NMC", [1, 2] * 3).fates
    assert [(fate.unit.name, fate.drm) for fate in fates] == [("A", 0), ("B", 0), ("C", -1)]


def test_asl_i40_asl_i43_only_the_location_or_the_moving_stack_shares_a_leader():
    assert hit(scene(squad(), leader(floor=1)), "NMC", [1, 2], only="A").fates[0].drm == 0
    state, moving = scene(squad(), squad("B"), leader()), replace(GAME, phase="movement")
    assert hit(state, "NMC", [1, 2], moving, only="A").fates[0].drm == 0
    assert told(hit(state, "NMC", [6, 4, 1, 2, 4, 3], moving, only="AL").fates) == [
        "L broken",
        "A",
        "A pinned",
    ]


def test_asl_i42_no_leader_helps_and_an_exact_pass_does_not_pin():
    state = scene(leader(10, -2), leader(10, -1, "M"), squad())
    suffered = rolled(lambda dice: inflict(state, state.units[0], harm.eliminated, GAME, dice), [2, 3])
    assert (told(suffered.fates), suffered.fates[1].drm, suffered.rolls) == (
        ["L eliminated", "A"],
        2,
        ((2, 3),),
    )


@pytest.mark.parametrize(
    ("unit", "result", "faces", "fate"),
    [
        (squad(), "NMC", [4, 3], "A pinned"),
        (squad(), "PTC", [4, 3], "A"),
        (squad(broken=True), "NMC", [4, 3], "A"),
        (squad(berserk=True), "PTC", [], "A"),
        (leader(heroic=True), "NMC", [4, 5], "L"),
        (squad(broken=True, broken_morale=9), "NMC", [4, 4], "A"),
        (squad(broken=True, broken_morale=5), "NMC", [4, 2], "A reduced"),
        (squad(), "NMC", [6, 6], "A reduced broken"),
        (squad(broken=True), "NMC", [6, 6], "A eliminated"),
        (leader(heroic=True), "NMC", [5, 5, 1], "L wounded"),
    ],
)
def test_asl_i32_asl_i41_one_check(unit, result, faces, fate):
    assert told(hit(scene(unit), result, faces).fates) == [fate]


@pytest.mark.parametrize(
    ("enemy", "faces", "concealed"),
    [(ENEMY, [1, 2], False), (ENEMY.but(broken=True), [1, 2], True), (ENEMY.but(broken=True), [5, 4], False)],
)
def test_asl_i36_concealment(enemy, faces, concealed):
    assert hit(scene(squad(concealed=True), enemy), "NMC", faces).state.unit(0, "A").concealed == concealed


@pytest.mark.parametrize(
    ("wounded", "face", "figures"),
    [(False, 4, (8, 0)), (False, 5, None), (True, 3, (9, -1)), (True, 4, None)],
)
def test_asl_i24_wounds(wounded, face, figures):
    gun = Counter(name="MG", side=0, hex=at("K5"), type="weapon", weapon=Weapon(carrier="L"))
    state = scene(leader(wounded=wounded), gun)
    after = rolled(lambda dice: inflict(state, state.units[0], harm.wounded, GAME, dice), [face]).state
    man = after.unit(0, "L")
    assert (man and (man.morale, man.leadership)) == figures
    assert after.unit(0, "MG").weapon.carrier == (man and "L")


@pytest.mark.parametrize(
    ("unit", "faces", "fate"),
    [
        (squad(), [5, 4], "A broken"),
        (squad(), [5, 5], "A broken replaced"),
        (squad(broken=True), [5, 5], "A reduced"),
        (squad(type="crew"), [5, 5], "A broken"),
        (leader(7, 0, distinctions=("commissar",)), [5, 5], "L broken"),
        (leader(7, 0), [5, 5], "L broken replaced"),
        (leader(6, 1), [5, 5], "L broken disrupted"),
        (squad(quality="conscript"), [5, 5], "A broken disrupted"),
        (squad(distinctions=("underscored",)), [5, 5], "A broken split"),
    ],
)
def test_asl_i12_asl_i13_asl_i14_elr(unit, faces, fate):
    after, fates, _ = hit(scene(unit, elr=2), "NMC", faces)
    assert told(fates) == [fate]
    assert (after.units[0].morale is None) == fate.endswith(("replaced", "reduced", "split"))
    if fate.endswith("split"):
        assert [(each.type, each.broken) for each in after.units] == [("half-squad", True)] * 2


@pytest.mark.parametrize(
    ("unit", "more", "faces", "fate"),
    [
        (squad(type="crew"), {}, [], "A"),
        (squad(berserk=True), {}, [], "A"),
        (squad(), {}, [2, 2], "A hero"),
        (squad(), {}, [2, 3], "A hardened hero"),
        (squad(), {}, [3, 3], "A hardened hero"),
        (squad(), {}, [3, 4], "A hardened"),
        (squad(quality="elite"), {}, [4, 5], "A fanatic"),
        (squad(), {}, [4, 5], "A berserk"),
        (squad(), {}, [6, 5], "A berserk"),
        (squad(hex=at("A1")), {"night": Night(nvr=2)}, [4, 5], "A hardened"),
        (squad(), {}, [6, 6], "A surrenders"),
        (squad(), {"nation": "italian"}, [3, 4], "A surrenders"),
        (squad(quality="elite"), {"nation": "italian"}, [4, 4], "A berserk"),
        (squad(), {"nation": "japanese"}, [6, 6], "A berserk"),
        (squad(distinctions=("gurkha",)), {}, [6, 6], "A berserk"),
        (squad(distinctions=("ss",)), {"enemy": Army(nation="russian")}, [6, 6], "A berserk"),
        (squad(distinctions=("ss",)), {"enemy": Army(nation="british")}, [6, 6], "A surrenders"),
        (squad(), {"enemy": Army(no_quarter=True)}, [6, 6], "A berserk"),
        (leader(), {}, [2, 3], "L heroic"),
    ],
)
def test_asl_i15_asl_i16_asl_i18_asl_i19_heat_of_battle(unit, more, faces, fate):
    assert told(hit(scene(unit, ENEMY, **more), "NMC", [1, 1, *faces]).fates) == [fate]


def test_asl_i17_heat_of_battle_modifiers():
    drms = [heat_drm(squad(), nation, was_broken=False, is_led=False) for nation in Nation]
    assert drms == [0, 2, 0, -1, 1, 3, -1, 4, 0, 1, 2, 3]
    assert heat_drm(squad(quality="conscript"), Nation.RUSSIAN, was_broken=True, is_led=True) == 4
    assert heat_drm(squad(quality="elite"), Nation.BRITISH, was_broken=False, is_led=False) == -2


def take(state, name, faces, *facts):
    given = tuple(Given(fact=fact, unit=unit, value=value) for fact, unit, value in facts)
    assert needs(state, state.unit(0, name)) == [Need(each.fact, each.unit) for each in given]
    return do(TakeCheck(unit=name, side=0, facts=given), state, faces).state


def test_a_half_squad_is_not_checked_on_the_squads_morale():
    state = hit(scene(squad()), "K/1", []).state
    assert take(state, "A", [3, 3], ("morale", "A", 6)).unit(0, "A").broken


def test_an_owed_check_keeps_the_help_that_it_had_and_outlasts_the_turn():
    state = hit(scene(squad(morale=None), leader(9, -2)), "1MC", [3, 2]).state
    state = state.without(state.unit(0, "L")).with_unit(state.unit(0, "A").rested())
    assert take(state, "A", [4, 3], ("morale", "A", 7)).unit(0, "A") == squad()


def test_a_stack_waits_for_its_leader_and_then_suffers_his_loss():
    state = hit(scene(squad(), leader(None)), "NMC", []).state
    assert take(state, "A", [6, 4, 3, 2, 4, 3], ("morale", "L", 9)).unit(0, "A").pinned


def test_a_dead_leaders_figures_are_asked_for():
    state = hit(scene(leader(None, None), squad()), "1KIA", [6, 1]).state
    after = take(state, "A", [3, 4], ("morale", "L", 9), ("leadership", "L", -1))
    assert after.unit(0, "A").type == "half-squad"


def test_elr_and_heat_of_battle_wait_for_their_figures():
    state = hit(scene(squad(), squad("B"), elr=None, nation=None), "NMC", [5, 5, 1, 1]).state
    state = take(take(state, "A", [], ("elr", "", 2)), "A", [], ("quality", "A", "second line"))
    state = take(state, "B", [1, 1], ("nation", "", "russian"))
    assert [(unit.name, unit.quality, unit.morale, unit.owes) for unit in state.units] == [
        ("A", "second line", None, ()),
        ("B", "first line", 7, ()),
        ("Hero", None, 9, ()),
    ]


def test_the_enemy_sees_no_owed_check_and_an_old_one_can_be_taken():
    state = scene(squad(morale=None, owes=("1MC",), seen=True), double_blind=True)
    assert state.view(1).units[0].owes == ()
    assert do(TakeCheck(unit="A", side=0, morale=7), state, [4, 3]).state.unit(0, "A").broken


def test_typed_units_suffer_leader_loss():
    fates = rolled(lambda dice: apply_result("1KIA", read_defenders("9-1, 7/7, 7"), dice), [6, 1, 1, 3, 4])
    assert told(fates) == ["#1 eliminated", "#2 broken", "#3 broken unchecked", "#2 reduced"]


@pytest.mark.parametrize(
    ("typed", "faces", "fates"),
    [
        ("9-1, 7", [1, 1, 4, 4], ["#1", "#2 pinned"]),
        ("9-1 broken, 7/8", [6, 6, 4, 4, 4, 4], ["#1 eliminated", "#2 broken", "#2 reduced"]),
    ],
)
def test_typed_units_wait_for_no_nation_or_elr(typed, faces, fates):
    assert told(rolled(lambda dice: apply_result("NMC", read_defenders(typed), dice), faces)) == fates


def test_a_second_check_does_not_betray_a_hidden_leader():
    fates = hit(scene(squad(), leader()), "NMC", [6, 4, 1, 2, 1, 2]).fates
    assert witnessed(fates, {"A"}) == witnessed(hit(scene(squad()), "NMC", [1, 2]).fates, {"A"})


WOODS = HexMap(layout=Lettered(), terrain={"woods": (at("K5"),)})
BROKEN = squad(broken=True, broken_morale=8)


@pytest.mark.parametrize(
    ("state", "most"),
    [
        (scene(BROKEN), 7),
        (scene(BROKEN, leader(), leader(8, 0, "M")), 9),
        (scene(BROKEN, leader(broken=True)), 7),
        (scene(BROKEN.but(desperate=True), leader(), map=WOODS), 6),
    ],
)
def test_asl_i09_asl_i10_rally(state, most):
    for total in (most, most + 1):
        after = do(Rally(unit="A"), state, [total // 2, total - total // 2], RALLY).state
        assert after.unit(0, "A").broken == (total > most)
    with pytest.raises(Illegal, match="already tried"):
        do(Rally(unit="A"), after, [], RALLY)
    do(Rally(unit="A"), after, [3, 4], replace(RALLY, overruled=True))


def test_asl_i11_asl_i15_a_rally_on_twelve_or_two():
    state = scene(BROKEN.but(broken_morale=10), leader(10, -3))
    assert told([do(Rally(unit="A"), state, [6, 6]).steps[0].fate]) == ["A reduced"]
    fate = do(Rally(unit="A"), state, [1, 1, 3, 3]).steps[0].fate
    assert (fate.mishaps, fate.heat.drm) == (("rallied", "hardened"), 1)
    assert do(Rally(unit="A"), scene(BROKEN), [1, 1]).steps[0].fate.mishaps == ("rallied",)


def test_who_may_rally_alone_and_what_is_asked():
    for state, context in (
        (scene(BROKEN), replace(RALLY, active=1)),
        (scene(BROKEN.but(disrupted=True)), RALLY),
    ):
        with pytest.raises(Illegal, match="Good Order leader"):
            do(Rally(unit="A"), state, [], context)
    with pytest.raises(Unclear):
        do(Rally(unit="A"), scene(BROKEN.but(broken_morale=None)), [])


@pytest.mark.parametrize(
    ("night", "faces", "stays"),
    [(None, [5, 4], False), (Night(nvr=2), [5, 4], True), (Night(nvr=2), [4, 4], False)],
)
def test_asl_n30_dm_stays_at_night(night, faces, stays):
    state = hit(scene(squad(broken_morale=8), night=night), "NMC", [4, 4]).state
    outcome = do(Rally(unit="A"), state, faces, RALLY)
    assert outcome.steps[0].terms.drm == 5
    assert end_rally(outcome.state, RALLY, ScriptedDice([])).state.unit(0, "A").desperate == stays


@pytest.mark.parametrize(("face", "malfunctioned"), [(2, False), (3, True), (6, None)])
def test_asl_i52_repair(face, malfunctioned):
    weapon = Weapon(carrier="A", repair=2, malfunctioned=True)
    state = scene(squad(), Counter(name="MG", side=0, hex=at("K5"), type="weapon", weapon=weapon))
    gun = do(Repair(unit="MG", side=0), state, [face], RALLY).state.unit(0, "MG")
    assert (gun and gun.weapon.malfunctioned) == malfunctioned
