"""A unit's own rolls, and mortal wounds."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.dice.faces import percent
from bot.present.panel.moves import Move, Place, Work, one_tap
from bot.present.panel.picks import Picks
from bot.present.w40k.panel.units import (
    Here,
    key_of,
    living,
    pick_unit,
    ref_to,
    rules_of,
    sides_due,
    unit_moves,
)
from bot.rules.w40k.abilities.holders import changes_charge, held_by
from bot.rules.w40k.battle.charge import Advance, Charge, charge_distance
from bot.rules.w40k.battle.morale import MoraleTest, ShockTests, best_leadership, owes_test
from bot.rules.w40k.battle.state import Deed
from bot.rules.w40k.combat.mortal_wounds import InflictMortals
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.editions import Morale
from bot.text import Figure, Words, join, t, tc

CHARGE = tc("40k action", "Charge")
_NO_CHARGE: tuple[Deed, ...] = ("charged", "failed charge", "advanced", "cannot charge")
_INCHES = range(2, 15)
MORTALS = ("1", "2", "3", "4", "5", "6", "D3", "2D3", "D3+3", "D6", "2D6")


def check_moves(here: Here) -> Iterator[Move]:
    own = living(here, here.context.sides)
    advancing = sides_due(here, "movement") if here.context.phase else ()
    yield from unit_moves(
        here, "advance", tc("40k action", "Advance"), _advance, own, advancing, ["advanced"]
    )
    yield from unit_moves(here, "charge", CHARGE, _charge, own, sides_due(here, "charge"), _NO_CHARGE)
    own = living(here, here.context.sides, anywhere=True)
    shocks = [unit for unit in own if rules_of(here, unit).morale is Morale.BATTLE_SHOCK]
    yield from _tests(here, "shock", t("Battle-shock test"), shocks)
    yield from _tests(
        here,
        "morale",
        t("Morale test"),
        [each for each in own if each not in shocks and each.slain_this_turn > 0],
    )
    yield Move("mortal", t("Mortal wounds"), partial(_mortals, here), Place.MORE)


def _tests(here: Here, name: str, title: Words, units: Sequence[Unit]) -> Iterator[Move]:
    phase, active = here.context.phase, here.active_side
    owing = [unit for unit in units if owes_test(here.state, unit, rules_of(here, unit), phase, active)]
    if len(owing) > 1 and name == "shock":
        tests = ShockTests(units=tuple(map(ref_to, owing)))
        yield one_tap("shock all", t("Roll all {n} Battle-shock tests", n=len(owing)), tests, Place.OWED)
    if owing:
        yield Move(name, title, partial(_test, here, owing), Place.OWED)
    if len(owing) < len(units):
        title = t("{action}, with any unit", action=title) if owing else title
        yield Move(f"{name} any", title, partial(_test, here, units), Place.MORE)


async def _advance(here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    return Advance(unit=ref_to(pick_unit(here, picks, "unit", t("Which unit?"), units, ["advanced"])))


async def _charge(here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units, _NO_CHARGE)
    edition = rules_of(here, unit).number
    charge = charge_roll(picks, f"{here.context.turn} {key_of(unit)}", edition)
    if names := [held.name for held in held_by(unit, here.state) if changes_charge(held)]:
        picks.preview(lambda: [t("Abilities not applied: {abilities}", abilities=join(", ", names))])
    return charge.but(unit=ref_to(unit))


def charge_roll(picks: Picks, remembered_as: str, edition: int) -> Charge:
    needed = int(picks.one("needed", t("Inches that it must move"), {str(n): f'{n}"' for n in _INCHES}))
    modifier = _modifier(picks, f"charge {remembered_as}")
    rerolls = picks.toggles(
        f"charge re-roll {remembered_as}", t("Situation"), {"free": t("Free re-roll if short")}
    )
    if (longest := charge_distance(needed, edition)) < needed:
        picks.preview(lambda: [t('⚠ No charge reaches further than {inches}".', inches=longest)])
    else:
        picks.preview(lambda: _two_dice(needed - modifier, tries=1 + rerolls["free"]))
    return Charge(needed=needed, modifier=modifier, reroll="free" if rerolls["free"] else None)


def _two_dice(need: int, tries: int = 1) -> list[Words]:
    short = sum(one + other < need for one in range(1, 7) for other in range(1, 7)) / 36
    needs = t("Needs **{need}+** on two dice", need=max(need, 2))
    return [join(": ", [needs, Figure(percent(1 - short**tries))])]


def _modifier(picks: Picks, key: str) -> int:
    options = {str(each): f"{each:+}" if each else "0" for each in range(-3, 4)}
    return int(picks.choice(key, t("Modifier"), options, "0"))


async def _test(here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units, ["tested"])
    modifier = _modifier(picks, f"test {here.context.turn} {key_of(unit)}")
    style = rules_of(here, unit).morale
    leadership = best_leadership(unit, style)
    if leadership and style is Morale.BATTLE_SHOCK:
        picks.preview(lambda: _two_dice(leadership - modifier))
    elif leadership:
        facts = t(
            "Ld {leadership}, with {slain} slain this turn. Test after the last fight.",
            leadership=leadership,
            slain=unit.slain_this_turn,
        )
        picks.preview(lambda: [facts])
    return MoraleTest(unit=ref_to(unit), modifier=modifier)


async def _mortals(here: Here, picks: Picks) -> Work:
    enemy_first = sorted(living(here, (0, 1)), key=lambda unit: unit.side == here.own_side)
    unit = pick_unit(here, picks, "unit", t("Which target?"), enemy_first)
    return InflictMortals(
        unit=ref_to(unit), wounds=picks.one("wounds", t("How many?"), {n: n for n in MORTALS})
    )
