"""W40-E01 to W40-E18 and W40-E30, and the re-rolls that abilities give."""

import statistics

import pytest

from bot.dice.sources import ScriptedDice, VerifiableDice
from bot.errors import Illegal, Invalid
from bot.present import load_wording
from bot.present.language import language
from bot.present.results import steps_reply
from bot.rules.core import Context
from bot.rules.w40k.army.leaders import attach
from bot.rules.w40k.battle.state import Battle
from bot.rules.w40k.combat import volley
from bot.rules.w40k.combat.declaration import exact_plans, plan_group
from bot.rules.w40k.combat.declare import declare
from bot.rules.w40k.combat.table_facts import matters
from bot.rules.w40k.datasheets.keywords import SITUATIONS, Key
from bot.rules.w40k.datasheets.units import Model, Profile, Unit
from bot.rules.w40k.editions import EDITIONS
from bot.rules.w40k.input.abilities import read_abilities, sample
from bot.rules.w40k.input.changes import read_changes
from bot.rules.w40k.odds.distributions import losses
from tests.support.w40k.attacks import odds

load_wording()

BOY = Model(name="Boy", toughness=4)
OGRE = Model(name="Ogre", toughness=4, wounds=20)
BOSS = Model(name="Boss", toughness=4, wounds=9, character=True, leader="Boss")


def unit(*models, name="Mob", keywords=("Infantry",)):
    return Unit(name=name, models=models, keywords=keywords, side=1, deployed=True)


MOB, BRUTE = unit(*[BOY] * 5), unit(OGRE)
TANK = unit(OGRE, name="Tank", keywords=("Vehicle",))


def gun(abilities="", weapon="Gun", **fields):
    return Profile(
        **{"attacks": "1", "skill": "3+", "strength": 4} | fields, weapon=weapon, abilities=abilities
    )


def flamer(abilities="", **fields):
    return gun(abilities, skill="N/A", **fields)


def attack(*profiles, at=MOB, others=(), edition=11, **said):
    bearer = Model(name="Hero", toughness=4, weapons=tuple(dict.fromkeys(each.weapon for each in profiles)))
    hero = Unit(name="Hero", models=(bearer,), profiles=profiles, deployed=True)
    return declare(hero, [at, *others], melee=profiles[0].melee, edition=edition, **said).declaration


def plan(*profiles, **said):
    declaration = attack(*profiles, **said)
    (at,) = declaration.barrages
    return plan_group(at, at.salvos[0], at.changed.models[0], EDITIONS[declaration.edition])


def rolled(declaration, *faces):
    dice = ScriptedDice(faces)
    outcome = volley.begin(Battle(units=declaration.units), declaration, Context(), dice)
    dice.finish()
    return outcome


def lost(declaration, *faces):
    return [model.lost for model in rolled(declaration, *faces).state.units[1].models]


def told(declaration, *faces):
    return "\n".join(map(language().plain, steps_reply(rolled(declaration, *faces).steps).body))


@pytest.mark.parametrize(
    ("limit", "on_mob", "on_tank"),
    [("MONSTER/VEHICLE", False, True), ("non-MONSTER/VEHICLE", True, False), ("Fahrzeug", False, True)],
)
def test_e01_e02_an_ability_with_a_colon_needs_its_target(limit, on_mob, on_tank):
    ability = f"[LETHAL HITS: {limit}]"
    assert [plan(gun(ability), at=each).hit.lethal for each in (MOB, TANK)] == [on_mob, on_tank]
    assert [plan(gun(), at=each, changes=ability).hit.lethal for each in (MOB, TANK)] == [on_mob, on_tank]


def test_a_limit_that_cannot_be_checked_is_said_to_be_assumed_or_unknown():
    ability = "Sustained Hits D3: non-Vehicle"
    assert "taken to apply" in told(attack(gun(ability), at=unit(BOY, keywords=())), 1)
    assert "taken to apply" not in told(attack(gun(ability)), 1)
    assert read_abilities("Lethal Hits: Gubbins") == ((), ("Lethal Hits: Gubbins",))
    assert read_changes("pistol: reroll hits")[0].limit == "pistol"


def test_anti_may_exclude_keywords_too():
    anti = gun("Anti-non-Monster/Vehicle 2+")
    assert [plan(anti, at=each).wound.need for each in (MOB, TANK)] == [2, 4]


@pytest.mark.parametrize(
    "spelt", ["Hunter: MONSTER/VEHICLE", "Hunter: Monster, Hunter: Vehicle", "Hunter-Vehicle"]
)
def test_e04_a_hunter_profile_is_refused_against_other_targets(spelt):
    modes = gun(spelt, mode="Hunter", strength=9), gun(mode="Standard")
    assert plan(*modes).wound.strength == 4
    assert plan(*modes, at=TANK, weapons="Gun (Hunter)").wound.strength == 9
    with pytest.raises(Illegal):
        attack(*modes, weapons="Gun (Hunter)")


def test_a_weapon_that_only_hunts_stays_silent_by_default():
    (at,) = attack(gun("Hunter: Vehicle", "Rocket"), gun()).barrages
    assert [each.title for each in at.salvos] == ["Gun"]


@pytest.mark.parametrize(("edition", "faces"), [(10, (5, 5)), (11, (5,))])
def test_e05_overwatch_is_rerolled_only_before_11th(edition, faces):
    shot = attack(gun(), edition=edition, situation="overwatch", changes="reroll hits, re-roll one hit")
    assert not any(lost(shot, *faces))


def test_overwatch_may_hit_on_less_than_a_critical():
    hit = plan(gun(), situation="overwatch", changes="overwatch hits on 5+, -1 to hit").hit
    assert (hit.need, hit.critical) == (5, 6)


def test_e06_devastating_wounds_with_precision_go_to_the_character():
    assert lost(attack(flamer("Devastating Wounds, Precision"), at=unit(BOY, BOSS)), 6) == [0, 1]


@pytest.mark.parametrize(("edition", "wounds"), [(10, [2, 0]), (11, [2, 1])])
def test_e07_devastating_wounds_land_before_the_next_weapon_in_11th(edition, wounds):
    weapons = flamer("Devastating Wounds", damage="2"), flamer(weapon="Other")
    assert lost(attack(*weapons, at=unit(*[BOY.but(wounds=2)] * 2), edition=edition), 6, 4) == wounds


def test_e07_exact_odds_follow_the_same_order():
    """They differ only after a critical wound (1/6) and a wound from the second weapon (1/2)."""
    weapons, means = (flamer("Devastating Wounds", damage="2"), flamer(weapon="Other")), []
    for edition in (10, 11):
        (at,) = attack(*weapons, at=unit(*[BOY.but(wounds=2)] * 2), edition=edition).barrages
        means.append(sum(n * chance for n, chance in enumerate(losses(exact_plans(at, edition)).wounds_lost)))
    assert means[1] - means[0] == pytest.approx(1 / 12)


def test_e08_a_reduction_is_not_shown_for_devastating_wounds():
    shot = attack(flamer("Devastating Wounds", damage="3"), at=BRUTE, situation="-1 damage")
    assert (lost(shot, 6), lost(shot, 4)) == ([3], [2])
    assert ("-1 damage" in told(shot, 6), "-1 damage" in told(shot, 4)) == (False, True)


@pytest.mark.parametrize(("edition", "lethal"), [(10, True), (11, False)])
def test_e09_lethal_hits_may_be_declined_in_11th(edition, lethal):
    assert plan(gun("Lethal Hits"), edition=edition, situation="decline lethal hits").hit.lethal is lethal


AXE = gun("Cleave 1", "Axe", melee=True, attacks="5")


@pytest.mark.parametrize("typed", ["2 attacks of axe at Tank", "axe 3 attacks at Mob; axe 2 attacks at Tank"])
def test_e10_melee_attacks_are_divided_and_lose_cleave(typed):
    fight = attack(AXE, others=[TANK], weapons=typed)
    assert [[each.weapon.share for each in at.salvos] for at in fight.barrages] == [[3], [2]]
    assert "Attacks → 3" in told(fight, 1, 1, 1, 1, 1)


@pytest.mark.parametrize(
    ("weapon", "share"), [(AXE, 6), (AXE, 0), (AXE.but(melee=False), 2), (AXE.but(attacks="D6"), 2)]
)
def test_e10_a_division_that_cannot_be_is_refused(weapon, share):
    with pytest.raises((Illegal, Invalid)):
        attack(weapon, others=[TANK], weapons=f"{share} attacks of axe at Tank")


@pytest.mark.parametrize(
    ("weapon", "changes", "need"),
    [
        (gun(skill="4+"), "plunging fire", 3),
        (gun(skill="4+"), "plunging fire, +1 to hit", 2),
        (gun(skill="2+"), "plunging fire, cover", 2),
        (gun(skill="6+"), "plunging fire, cover", 6),
        (gun(melee=True), "plunging fire", 3),
        (gun(), "target engaged", 4),
        (gun("Close-Quarters"), "target engaged", 4),
        (gun("Close-Quarters"), "engaged with target", 3),
        (gun(), "engaged with target, target engaged", 4),
        (gun(melee=True), "target engaged", 3),
        (gun(), "cover, stealth", 4),
        (gun("Ignores Cover"), "cover, stealth", 3),
        (gun(melee=True), "cover, stealth", 3),
        (gun(), "-1 to hit, -1 to hit, cover", 5),
        (gun(), "-1 to hit, -1 to hit, +1 to hit", 4),
        (gun(skill="2+"), "BS+1, cover", 2),
        (gun(), "-1 to hit, +1 to hit, cover, ignores hit modifiers", 3),
        (gun(), "-1 to hit, BS-1, cover, ignores skill modifiers", 4),
        (gun("Psychic"), "-1 to hit, +1 to hit, BS-1, cover", 2),
    ],
)
def test_e11_e12_e14_e15_what_is_needed_to_hit(weapon, changes, need):
    assert plan(weapon, at=TANK, changes=changes).hit.need == need


def test_only_harmful_wound_modifiers_are_ignored():
    assert plan(gun(), changes="-1 to wound, +1 to wound, ignores wound modifiers").wound.need == 3


def test_e12_blast_is_refused_before_any_die():
    with pytest.raises(Illegal):
        rolled(attack(gun(), gun("Blast", "Bomb"), at=TANK, situation="target engaged"))


def test_new_facts_are_offered_only_where_they_matter():
    facts = Key.PLUNGING_FIRE, Key.TARGET_ENGAGED, Key.ENGAGED_WITH_TARGET, Key.NO_LETHAL_HITS

    def offered(declaration):
        return tuple(each for each in facts if matters(each, declaration, melee=False))

    assert offered(attack(gun("Lethal Hits"), edition=10)) == ()
    assert offered(attack(gun())) == facts[:1]
    assert offered(attack(gun("Pistol, Lethal Hits"), at=TANK)) == facts


@pytest.mark.parametrize(("edition", "damage"), [(10, 3), (11, 2)])
def test_e16_a_bonus_is_halved_only_in_11th(edition, damage):
    shot = attack(flamer(damage="4"), at=BRUTE, edition=edition, changes="+2 damage, half damage, -1 damage")
    assert lost(shot, 4) == [damage]


def test_e17_two_copies_count_once():
    assert plan(gun("Sustained Hits 1"), changes="sustained hits 2").hit.sustained.plus == 2


@pytest.mark.parametrize("edition", [10, 11])
@pytest.mark.parametrize(("abilities", "wounds"), [("Psychic", 0), ("", 1)])
def test_e18_e30_the_best_feel_no_pain_that_covers_the_attack(edition, abilities, wounds):
    shot = attack(flamer(abilities), at=unit(OGRE.but(fnp=6)), edition=edition, changes="fnp 4+ vs psychic")
    assert lost(shot, 4, 4) == [wounds]
    assert exact_plans(shot.barrages[0], edition)[0].target.fnp == (6 if wounds else 4)


def test_a_leaders_own_reduction_spares_only_him():
    led = unit(BOY.but(wounds=4), BOSS.but(halves_damage=True, less_damage=1))
    assert lost(attack(flamer(attacks="2", damage="4"), at=led), 4, 4) == [4, 1]
    assert lost(attack(flamer("Devastating Wounds", attacks="2", damage="4"), at=led, edition=10), 6, 6) == [
        4,
        1,
    ]
    assert exact_plans(attack(flamer(), at=unit(OGRE, OGRE.but(less_damage=1))).barrages[0], 11) is None


@pytest.mark.parametrize(
    ("weapons", "changes", "faces", "wounds"),
    [
        ([flamer(attacks="D6")], "re-roll attacks", (3, 1, 4), 1),
        ([flamer(attacks="2", damage="D6")], "re-roll damage", (4, 4, 3, 2, 4), 6),
        ([flamer(attacks="2", damage="D6")], "re-roll damage 1s", (4, 4, 1, 5, 2), 7),
        (
            [flamer(damage="D6"), flamer(weapon="Other", damage="D3")],
            "re-roll one damage",
            (4, 2, 6, 4, 1),
            7,
        ),
        ([gun(attacks="2"), gun(weapon="Other")], "re-roll one hit", (1, 2, 3, 4, 1), 1),
        ([gun(attacks="2"), gun(weapon="Other")], "re-roll one hit", (3, 3, 1, 1, 1, 3, 4), 1),
        ([flamer(attacks="2"), flamer(weapon="Other")], "re-roll one wound", (1, 2, 4, 1), 1),
        ([flamer(damage="D6"), flamer(weapon="Other", damage="2")], "one attack does no damage", (4, 4), 2),
    ],
)
def test_rerolls_of_amounts_and_what_works_once(weapons, changes, faces, wounds):
    assert lost(attack(*weapons, at=BRUTE, changes=changes), *faces) == [wounds]


def test_critical_wounds_are_saved_at_their_own_ap():
    shot = attack(flamer(attacks="2"), at=unit(OGRE.but(save=3)), changes="+2 AP on critical wounds")
    assert lost(shot, 4, 6, 4, 4) == [1]
    assert "Save 5+" in told(shot, 4, 6, 4, 4)


@pytest.mark.parametrize(
    ("options", "mean"),
    [
        ({"attacks": "D6", "situation": "re-roll attacks"}, 4.25 / 2),
        ({"damage": "D6", "situation": "re-roll damage"}, 4.25 / 2),
        ({"damage": "D3", "situation": "re-roll damage 1s"}, 7 / 3 / 2),
        ({"save": "3+", "situation": "+2 AP on critical wounds"}, 2 / 6 * 2 / 6 + 1 / 6 * 4 / 6),
    ],
)
def test_exact_odds_count_them(options, mean):
    assert odds(skill="N/A", wounds=20, **options).mean_wounds_lost == pytest.approx(mean)


def test_what_works_once_is_simulated_or_named_as_not_counted():
    shot = attack(gun(), at=BRUTE, changes="re-roll one hit")
    assert exact_plans(shot.barrages[0], 11) is None
    trials = (volley.unattended(shot, VerifiableDice(b"seed", n, "")).tolls[0] for n in range(400))
    assert statistics.fmean(each.wounds_lost for each in trials) == pytest.approx(8 / 9 / 2, abs=0.06)
    typed = odds(situation="re-roll one hit").plan
    assert ([each.reason for each in typed.unapplied], typed.hit.effects) == (["not in odds"], ())


@pytest.mark.parametrize("key", SITUATIONS)
def test_every_situation_can_be_typed_as_a_change(key):
    assert [change.keyword.key for change in read_changes(sample(key))] == [key]


@pytest.mark.parametrize(("shots", "gunners", "asked"), [(5, 0, False), (3, 1, False), (4, 1, True)])
def test_one_statline_is_asked_about_only_for_a_choice_of_wargear(shots, gunners, asked):
    sergeant, gunner = BOY.but(name="Sergeant", weapons=("Sword",)), BOY.but(weapons=("Rocket",))
    squad = unit(sergeant, *[BOY] * 3, *[gunner] * gunners)
    outcome = rolled(attack(flamer(attacks=str(shots)), at=squad), *[4] * shots)
    assert bool(outcome.decision) is asked


def test_the_rule_settles_an_attached_units_toughness():
    wound = plan(gun(), at=unit(BOY, BOY.but(toughness=5), BOSS.but(toughness=9))).wound
    assert (wound.toughness, wound.mixed_toughness) == (5, False)


def test_e03_an_attached_unit_has_its_leaders_keywords():
    led = attach(MOB, unit(BOSS.but(leader=None), name="Boss", keywords=("Character", "Psyker")))
    assert [plan(gun("Lethal Hits: PSYKER"), at=each).hit.lethal for each in (MOB, led)] == [False, True]
