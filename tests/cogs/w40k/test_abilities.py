"""Abilities through the commands and the panel. They are invented."""

from bot.rules.w40k.datasheets.units import ArmyRules
from tests.support.panel import Phone
from tests.support.w40k.abilities import ability, mob, squad
from tests.support.w40k.games import NO_RULES, deploy, play, save

VOW = (
    "At the start of your Command phase, select one unit from your opponent's army. Until the "
    "start of your next "
    "Command phase, each time a model with this ability makes an attack that targets that unit, "
    "add 1 to the Hit roll."
)
NEAR = (
    "Each time a model in this unit makes an attack that targets the closest eligible target, add 1 "
    "to the Wound roll."
)
KEEN = "Each time a model in this unit makes an attack, add 1 to the Hit roll."
OMENS = ability("Each time this unit makes an attack, consult the omens.", "Omens")


async def begin(club, unit, rules=NO_RULES):
    await club.alice.slash("game start", ruleset="w40k", opponent=club.bob)
    await deploy(club.alice, "Ours", [unit], rules)
    await deploy(club.bob, "Theirs", [mob(size=20), mob(name="Rabble")])
    return Phone(club.alice)


async def test_an_armys_mark_is_a_button_until_it_is_placed_and_again_next_turn(club):
    phone = await begin(club, squad(), ArmyRules(abilities=(ability(VOW, "Vow", kind="army"),)))
    await play(phone, "Take the first turn")
    assert "Vow on Mob" in (await play(phone, "Vow", "Mob")).text
    assert "20 models, 🎯 Vow" in (await club.alice.slash("game status")).text
    await play(phone)
    assert "Vow" not in phone.offered
    odds = [
        (await club.alice.slash("w40k odds", unit="Squad", target=each)).text for each in ("Mob", "Rabble")
    ]
    assert ["Applied: Vow" in each for each in odds] == [True, False]
    for player in [club.alice] * 5 + [club.bob] * 5:
        await club.env.advance_time(30)
        await player.slash("game next")
    await play(phone)
    assert "Vow" in phone.offered


async def test_a_toggle_has_the_abilitys_words_and_an_applied_one_can_be_switched_off(club):
    phone = await begin(club, squad(ability(NEAR, "Close Work"), ability(KEEN, "Drill")))
    before = await play(phone, "Shoot", "Mob")
    assert "**Hit 2+** · **Wound 4+**" in before.text
    assert "not applied: Close Work" in before.text
    assert "closest eligible target" in str(before.controls)
    assert "**Hit 3+** · **Wound 3+**" in (await phone.tap("Close Work", "✗ Drill")).text
    result = await phone.tap("Roll")
    assert "Applied: Close Work · Abilities not applied: Drill" in result.text


async def test_an_effect_given_once_is_kept_in_the_game_and_the_saved_army(club):
    phone = await begin(club, squad(OMENS))
    assert "not applied: Omens" in (await club.alice.slash("w40k odds", unit="Squad", target="Mob")).text
    await play(phone, "Correct an ability")
    await phone.fill({"Changes": "ranged: +1 to hit"})
    assert "Omens now gives" in (await phone.tap("Save")).text
    for unit in ("Squad", "Ours/Squad"):
        assert "Applied: Omens" in (await club.alice.slash("w40k odds", unit=unit, target="Mob")).text


async def test_a_saved_units_ability_is_shown_and_switched_off(club):
    await save(club.alice, "Ours", [squad(ability(KEEN, "Drill"), OMENS)])
    listed = (await club.alice.slash("w40k ability", unit="Squad")).text
    assert "**Drill**: applied when" in listed
    assert "**Omens**: not read" in listed
    await club.alice.slash("w40k ability", unit="Squad", ability="drill", on=False)
    odds = await club.alice.slash("w40k odds", unit="Squad", target="5x T4 4+")
    assert "not applied: Drill, Omens" in odds.text
    assert "no ability called" in (await club.alice.slash("w40k ability", unit="Squad", ability="zzz")).text
