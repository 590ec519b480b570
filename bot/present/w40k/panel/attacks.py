"""Shooting, Overwatch and fighting: the unit, the target, the weapons and the facts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.present.panel.moves import Move, Work
from bot.present.panel.picks import Picks
from bot.present.reply import Field
from bot.present.w40k.combat.engagement import TITLES
from bot.present.w40k.combat.needs import needs
from bot.present.w40k.names import KEYWORDS, called
from bot.present.w40k.panel.abilities import ticked_abilities, without
from bot.present.w40k.panel.facts import as_facts, facts_that_matter, target_facts, ticked
from bot.present.w40k.panel.stratagems import with_its_stratagem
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
from bot.rules.core import Side
from bot.rules.w40k.abilities.toggles import Switches
from bot.rules.w40k.combat.declaration import Picked
from bot.rules.w40k.combat.declare import Declared, usable
from bot.rules.w40k.combat.progress import Manner
from bot.rules.w40k.combat.shoot_or_fight import DEED_OF, ShootOrFight
from bot.rules.w40k.combat.volley_odds import VolleyOdds
from bot.rules.w40k.combat.weapon_choice import unspent, usual_weapons, weapon_of
from bot.rules.w40k.datasheets.keywords import Key
from bot.rules.w40k.datasheets.profiles import Circumstances, Reroll
from bot.rules.w40k.datasheets.units import Unit
from bot.rules.w40k.input.options import MAX_TEXT
from bot.rules.w40k.input.orders import MAX_ORDERS_TEXT
from bot.text import Words, join, t

_OF_THE_UNIT = (Key.STATIONARY, Key.MOVED, Key.ADVANCED, Key.CHARGED)
_MODIFIERS: dict[str, Words] = {
    "hit +": t("+1 to hit"),
    "hit -": t("−1 to hit"),
    "wound +": t("+1 to wound"),
    "wound -": t("−1 to wound"),
    "hit ones": t("Re-roll 1s to hit"),
    "hit failed": t("Re-roll failed hits"),
    "wound ones": t("Re-roll 1s to wound"),
    "wound failed": t("Re-roll failed wounds"),
}
_TYPED = (
    Field(t("Changes"), hint=t("Such as +1 to hit, S+1"), required=False, limit=MAX_TEXT),
    Field(
        t("Weapons, in place of those ticked"),
        hint=t("Such as 5 carbine; arc gun at Dust Riders"),
        required=False,
        limit=MAX_ORDERS_TEXT,
    ),
)


def attack_moves(here: Here) -> Iterator[Move]:
    sides = here.context.sides
    due: dict[Manner, Collection[Side | None]] = {
        "shoot": sides_due(here, "shooting"),
        "fight": sides if here.context.phase in (None, "fight") else (),
        "overwatch": [side for side in sides if _may_overwatch(here, side)],
    }
    for manner, title in TITLES.items():
        opposed = [side for side in sides if living(here, [1 - side])]
        able = [unit for unit in living(here, opposed) if is_armed(unit, manner)]
        yield from unit_moves(
            here, manner, title, partial(_attack, manner), able, due[manner], [DEED_OF[manner]]
        )


def _may_overwatch(here: Here, side: Side) -> bool:
    phases = {phase for unit in living(here, [side])[:1] for phase in rules_of(here, unit).overwatch_phases}
    return here.active_side != side and here.context.phase in phases


def is_armed(unit: Unit, manner: Manner) -> bool:
    return any(unspent(unit, each) for each in usable(unit, melee=manner == "fight"))


async def _attack(manner: Manner, here: Here, units: Sequence[Unit], picks: Picks) -> Work:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units, [DEED_OF[manner]])
    target = pick_unit(here, picks, "target", t("Which target?"), living(here, [1 - unit.side]))
    return with_its_stratagem(here, picks, unit, attack_between(here, picks, manner, unit, target))


def attack_between(here: Here, picks: Picks, manner: Manner, unit: Unit, target: Unit) -> ShootOrFight:
    melee = manner == "fight"
    action = ShootOrFight(
        unit=ref_to(unit), target=ref_to(target), melee=melee, overwatch=manner == "overwatch", at_once=True
    )

    def declared(attack: ShootOrFight) -> Declared:
        return attack.declared(here.state, here.context)

    changes, weapons = picks.form("typed", t("Split fire, other changes"), *_TYPED)
    picked = Picked(weapons=() if weapons.strip() else _weapons(here, picks, unit, melee))
    action = action.but(picked=picked, changes=changes, weapons=weapons)
    # Unclear text is asked about only after Roll, and the facts must not be lost for that.
    for attack in (action, action.but(changes=""), action.but(changes="", weapons="all")):
        with suppress(Refusal):  # The preview gives the cause.
            action = action.but(picked=_with_facts(here, picks, attack, declared(attack), manner))
            break
    if manner == "shoot" and "advanced" in here.state.deeds(unit):
        picks.preview(partial(_after_advancing, unit))
    picks.preview(lambda: needs(declared(action).declaration))
    with suppress(Refusal):
        odds = VolleyOdds(declaration=declared(action).declaration)
        picks.odds, picks.full_odds = odds.but(quick=True), odds
    return action


def _after_advancing(unit: Unit) -> Iterator[Words]:
    yield t("⚠ It has advanced. Tick only the weapons that it may still fire.")
    assault = [called(each.title) for each in usable(unit, melee=False) if weapon_of(each).has(Key.ASSAULT)]
    yield t("With Assault: {weapons}", weapons=join(", ", assault)) if assault else t("None has Assault.")


def _weapons(here: Here, picks: Picks, unit: Unit, melee: bool) -> tuple[str, ...]:
    profiles = [each for each in usable(unit, melee=melee) if unspent(unit, each)]
    options = {
        each.title: join(" ", [called(each.title), f'{each.range}"']) if each.range else called(each.title)
        for each in profiles
    }
    if len(options) == 1:
        return tuple(options)
    usual = [each.title for each in usual_weapons(unit, profiles, rules_of(here, unit))]
    return picks.many(f"weapons {key_of(unit)}", t("Weapons"), options, usual)


def _with_facts(here: Here, picks: Picks, attack: ShootOrFight, bare: Declared, manner: Manner) -> Picked:
    """Facts of the unit are remembered for this turn only, since units move."""
    unit = bare.declaration.attacker
    this_turn = f"{here.context.turn} {here.active_side} {manner} {key_of(unit)}"
    targets = tuple(target_facts(picks, bare, this_turn, melee=manner == "fight"))
    moved = facts_that_matter(_OF_THE_UNIT, bare.declaration, melee=manner == "fight")
    asked = (each.situation for each in bare.toggles if each.situation not in (None, Key.COVER))
    moved = {**moved, **{key: KEYWORDS[key] for key in asked if key}}
    situation = as_facts(ticked(picks, f"moved {this_turn}", t("Situation"), moved, here.state.deeds(unit)))
    picked = (attack.picked or Picked()).but(
        targets=targets, circumstances=Circumstances(situation=situation)
    )
    # What can be switched off depends on the facts, and typed changes are taken back by typing.
    placed = attack.but(picked=picked, changes="").declared(here.state, here.context)
    on, applied = ticked_abilities(picks, placed), without(placed)
    given = picks.toggles(f"modifiers {this_turn}", t("Modifiers and re-rolls"), _MODIFIERS | applied)

    def reroll(roll: str) -> Reroll | None:
        return next((each for each in ("failed", "ones") if given[f"{roll} {each}"]), None)

    circumstances = Circumstances(
        situation=situation,
        hit_mod=given["hit +"] - given["hit -"],
        wound_mod=given["wound +"] - given["wound -"],
        hit_bonus=int(given["hit +"] and given["hit -"]),
        wound_bonus=int(given["wound +"] and given["wound -"]),
        reroll_hits=reroll("hit"),
        reroll_wounds=reroll("wound"),
    )
    return picked.but(
        circumstances=circumstances, switches=Switches(on=on, off=tuple(filter(given.get, applied)))
    )
