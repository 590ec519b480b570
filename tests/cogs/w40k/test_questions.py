"""A missing or doubtful fact is asked for, the command goes on, and a unit keeps the answer."""

import re

import pytest

from tests.support.w40k.attacks import PLAIN

SHOT = PLAIN | {"attacks": "1"}
SQUAD = (
    'Squad = 2x Trooper T4 3+ W2, Gun Servitor T4, Gun Drone T4; Trooper: Bolt rifle 24" A1 3+ S4; '
    'Trooper: Bolt pistol 12" A1 3+ S5 [Pistol]'
)


async def in_game(club, *units):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await club.bob.slash("w40k unit", unit="Mob = 9x T4")
    for unit in units:
        await club.alice.slash("w40k unit", unit=unit)
    return club.alice


async def shown(player, unit):
    return (await player.slash("w40k unit", unit=unit)).text


async def test_all_that_a_typed_unit_lacks_is_asked_in_one_form_and_saved(club):
    question = await club.alice.slash(
        "w40k unit", unit='Boyz = 10x Boy 5+ W1; Slugga 12" A1; Axe melee 3+ S4'
    )
    assert question.private
    typed = {
        "Boy: Toughness": "T5",
        "Slugga: BS or WS": "5+",
        "Slugga: Strength": "lots",
        "Axe: Attacks": "A3",
    }
    again = await club.alice.answer(question, typed)
    assert "not `lots`" in again.text
    await club.alice.answer(again, {"Slugga: Strength": "4"})
    unit = await shown(club.alice, "boyz")
    assert [figures in unit for figures in ("T5 5+ W1", "A1 5+ S4", "A3 3+ S4")] == [True] * 3


@pytest.mark.parametrize(
    ("unit", "label", "figures"),
    [
        ("Boyz = 10x Boy", "Boy", "T5 5+ W1"),
        ("Boyz = T5; Slugga", "Slugga", '12" A1 5+ S4'),
        ('Boyz = Slugga 12" A1 5+ S4', "Boyz", "T5 5+ W1"),
    ],
)
async def test_a_bare_name_is_asked_for_its_figures(club, unit, label, figures):
    await club.alice.answer(await club.alice.slash("w40k unit", unit=unit), {label: figures})
    assert figures in await shown(club.alice, "Boyz")


async def test_a_typed_target_is_asked_for_its_toughness(club):
    question = await club.alice.slash("w40k mortal", unit="5x 4+ W2", wounds="4")
    assert "2 " in (await club.alice.answer(question, {"5x 4+ W2: Toughness": "4"})).text.splitlines()[0]


async def test_a_line_is_asked_for_its_figures_and_its_damage_together(club):
    question = await club.alice.slash("w40k quick", line="A1 S4 D3 vs W5", rolled="3 4")
    said = await club.alice.answer(question, {"BS or WS": "3", "Toughness": "4", "Damage": "Flat 3"})
    assert "3 wounds lost" in said.text


@pytest.mark.parametrize(
    ("options", "typed"),
    [
        ({"attacks": "12", "strength": 4}, {"BS or WS": "4+", "Toughness": "4"}),
        ({"unit": '12x T4; Gun 9" A1 4+ S4'}, {"Target": "10x T4"}),
        ({"unit": '12x T4; Gun 9" A1 4+ S4', "targets": 12}, {"Toughness": "4"}),
    ],
)
async def test_odds_ask_for_what_is_missing(club, options, typed):
    said = await club.alice.answer(await club.alice.slash("w40k odds", **options), typed)
    assert re.match(r"\*\*(.*: )?3 .*slain on average", said.text)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("w40k attack", SHOT | {"abilities": "Lethel Hits"}),
        ("w40k quick", {"line": "A1 lethel hits 3+ S4 vs T4"}),
        ("w40k quick", {"line": "A1 3+ S4 lethal hitz vs T4"}),
        ("w40k quick", {"line": "A1 3+ S4 lethel hits 2D3 vs T4 W9", "rolled": "6 1 1"}),
        ("w40k shoot", {"unit": 'T4; Gun 9" A1 3+ S4 [Lethel Hits]', "target": "T4"}),
        ("w40k shoot", {"unit": 'T4; Gun 9" A1 3+ S4', "target": "T4", "changes": "lethel hits S+1"}),
    ],
)
async def test_a_misspelt_ability_is_offered_and_then_applied(club, command, options):
    said = await club.alice.click(await club.alice.slash(command, **{"rolled": "6"} | options), "Lethal Hits")
    assert "↳ Lethal Hits" in said.text


async def test_a_name_that_is_only_like_an_ability_can_be_kept_and_is_not_asked_about_again(club):
    question = await club.alice.slash("w40k unit", unit='Scout = T4; Gun 9" A1 3+ S4 [Lancer]')
    await club.alice.click(question, "Something else: do not apply it")
    said = await club.alice.slash("w40k shoot", unit="scout", target="T4", rolled="3 4")
    assert not said.private
    assert "Lancer" in said.text


async def test_an_ability_is_asked_for_its_number_and_odds_keeps_it(club):
    question = await club.alice.slash("w40k attack", **SHOT, abilities="sustained", rolled="6 4 4 4")
    said = await club.alice.answer(question, {"Sustained Hits X": "2"})
    assert "3 models slain" in said.text
    assert (await club.alice.click(said, "Odds")).files


async def test_a_misspelt_situation_is_offered(club):
    question = await club.alice.slash("w40k attack", **SHOT, situation="stelth", rolled="3")
    assert "**Hit 4+**" in (await club.alice.click(question, "stealth")).text


async def test_an_effect_keeps_what_was_meant(club):
    alice = await in_game(club, 'Scout = T4; Gun 9" A1 3+ S4')
    question = await alice.answer(
        await alice.slash("w40k unit", unit="scout", effect="Aim"), {"Changes": "AP-1"}
    )
    await alice.click(question, "AP is 1 better")
    assert (
        "**Save 5+**" in (await alice.slash("w40k shoot", unit="scout", target="T4 4+", rolled="3 4 1")).text
    )


async def test_roll_does_not_ask_again_what_the_declaration_asked(club):
    alice = await in_game(club, SQUAD)
    question = await alice.slash("w40k shoot", unit="squad", target="mob", changes="D3")
    assert "**Hit 3+**" in (await alice.click(await alice.click(question, "Flat 3"), "Roll")).text


async def test_the_weapon_that_was_meant_is_remembered(club):
    alice = await in_game(club, SQUAD)
    question = await alice.slash("w40k shoot", unit="squad", target="mob", weapons="only 1 bolt", rolled="1")
    assert question.labels == ["Bolt rifle", "Bolt pistol"]
    await alice.click(question, "Bolt pistol")
    proposed = (await alice.slash("w40k shoot", unit="squad", target="mob")).text
    assert "1 × Bolt pistol" in proposed
    assert "× Bolt rifle" not in proposed


@pytest.mark.parametrize(
    ("options", "label", "after"),
    [
        ({"change": "bolt S9"}, "Bolt pistol", '12" A1 3+ S9'),
        ({"change": "Bolt rilfe S9"}, "Bolt rifle", '24" A1 3+ S9'),
        ({"change": "gun W7"}, "Gun Drone", "Gun Drone** T4 W7"),
        ({"damage": 1, "model": "gun"}, "Gun Drone", "3 of 4"),
    ],
)
async def test_a_change_asks_which_weapon_or_model(club, options, label, after):
    alice = await in_game(club, SQUAD)
    await alice.click(await alice.slash("w40k unit", unit="squad", **options), label)
    assert after.replace("**", "") in (await shown(alice, "squad")).replace("**", "").replace("`", "")


async def test_a_new_weapon_is_asked_for_its_figures(club):
    alice = await in_game(club, SQUAD)
    question = await alice.slash("w40k unit", unit="squad", change='1x Rokkit 18" S9')
    await alice.answer(question, {"Rokkit: Attacks": "D3", "Rokkit: BS or WS": "5+"})
    assert '18" AD3 5+ S9' in await shown(alice, "squad")


async def test_a_deployed_unit_is_asked_for_its_leadership_once(club):
    alice = await in_game(club, SQUAD)
    await alice.answer(await alice.slash("w40k morale", unit="squad", rolled="3 4"), {"Leadership": "7+"})
    assert not (await alice.slash("w40k morale", unit="squad", rolled="3 4")).private
    assert "Ld7" in await shown(alice, "squad")


async def test_morale_asks_for_all_that_its_edition_needs(club):
    question = await club.alice.slash("w40k morale", edition=9, rolled="6 1 6")
    typed = {"Leadership": "7", "Models lost this turn": "2", "Models left": "3"}
    assert "2 " in (await club.alice.answer(question, typed)).text.splitlines()[0]


async def test_a_charge_that_may_be_rerolled_asks_for_its_distance(club):
    question = await club.alice.slash("w40k charge", reroll="free", rolled="1 2 6 5")
    assert (
        "11" in (await club.alice.answer(question, {"Inches that it must move": '9"'})).text.splitlines()[0]
    )


async def test_the_other_sides_army_is_asked_for(club):
    await club.alice.slash("game start", ruleset="w40k")
    await club.alice.click(await club.alice.slash("w40k army", enemy=True), "Sample Reavers")
    assert "2/Reaver Mob" in await club.alice.suggest("w40k shoot", "target", "")


@pytest.mark.parametrize("save", ["3+/4++", "3+ 4++ 6+++"])
async def test_an_invulnerable_save_typed_as_the_save_is_not_worsened_by_ap(club, save):
    shot = {"attacks": "1", "skill": "3+", "strength": 4, "toughness": 4, "ap": -3, "save": save}
    assert "**Invulnerable 4+** 4" in (await club.alice.slash("w40k attack", **shot, rolled="6 6 4")).text
    assert "twice" in (await club.alice.slash("w40k attack", **shot, invuln="5+")).text


async def test_a_lone_invulnerable_save_typed_as_the_save_is_asked_about(club):
    shot = {"attacks": "1", "skill": "3+", "strength": 4, "toughness": 4, "ap": -3, "save": "4++"}
    question = await club.alice.slash("w40k attack", **shot, rolled="6 6 4")
    assert "**Invulnerable 4+** 4" in (await club.alice.click(question, "Invulnerable save")).text
    for meant, slain in (("Invulnerable save", "16.7%"), ("Armour save", "33.3%")):
        assert slain in (await club.alice.click(await club.alice.slash("w40k odds", **shot), meant)).text


@pytest.mark.parametrize(
    ("figures", "read"),
    [
        ('M6" T4 Sv3+ W2 Ld6+ OC2', "T4 3+ W2 Ld6"),
        ("toughness 4, 3+ save, 2 wounds", "T4 3+ W2"),
        ("toughness 4 save 3+ wounds 2", "T4 3+ W2"),
        ("T4 3+ save 4+ invuln 2W", "T4 3+ 4++ W2"),
        ("T 4 3+ inv 4+ fnp 5+ W 2", "T4 3+ 4++ FNP5+ W2"),
        ("T4 3+ 5+ fnp 4+ invuln", "T4 3+ 4++ FNP5+ W1"),
        ("T4 3+ invuln 4+", "T4 3+ 4++ W1"),
        ("T4 3+ invulnerable save 4+", "T4 3+ 4++ W1"),
    ],
)
async def test_a_new_units_figures_are_read_in_words_and_as_a_datasheets_row(club, figures, read):
    assert f"5× Marine `{read}`" in (await club.alice.slash("w40k unit", unit=f"5x Marine {figures}")).text


@pytest.mark.parametrize("typed", ["reroll 1s", "rr1"])
async def test_a_line_in_a_players_words_asks_only_which_ones_are_rerolled(club, typed):
    line = f'24" 1 shot hitting on 3s S4 {typed} vs M6" T4 saving on 5+ Ld6+ OC2'
    question = await club.alice.slash("w40k quick", line=line, rolled="3 1 4 4")
    said = await club.alice.click(question, "Wound rolls")
    assert all(part in said.text for part in ("1 model slain", "**Hit 3+** 3", "↻4", "**Save 5+**"))


@pytest.mark.parametrize(
    ("typed", "read"), [("2 T Rex T9", "2× T Rex `T9 W1`"), ("3 Ork W 4 RW 5+ LP 2", "3× Ork `T4 5+ W2`")]
)
async def test_a_lone_letter_is_not_taken_for_a_figures_name(club, typed, read):
    assert read in (await club.alice.slash("w40k unit", unit=typed)).text
