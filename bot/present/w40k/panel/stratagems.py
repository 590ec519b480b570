"""Stratagems: those that fit this phase, their targets and their cost."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from bot.present.panel.moves import Move, Place, Work
from bot.present.panel.picks import Picks
from bot.present.w40k.names import called
from bot.present.w40k.panel.units import Here, key_of, living, pick_side, pick_unit, ref_to, rules_of
from bot.present.w40k.stratagems import DURATIONS, title_of, wording_of
from bot.rules.core import Side
from bot.rules.w40k.battle import stratagems
from bot.rules.w40k.battle.morale import owes_test
from bot.rules.w40k.battle.reserves import is_in_reserve
from bot.rules.w40k.battle.stratagems import CORE, FIRE_OVERWATCH, is_timely, objections, stratagems_of
from bot.rules.w40k.combat.shoot_or_fight import ShootOrFight
from bot.rules.w40k.combat.use_stratagem import MAX_COST, FireOverwatch, UseStratagem, champions
from bot.rules.w40k.datasheets.units import Stratagem, Unit
from bot.rules.w40k.input.upkeep_text import duration
from bot.text import Words, join, t

_USE = t("Use it")
_NO_UNIT = "none"


def stratagem_moves(here: Here) -> Iterator[Move]:
    """The menu's entry leaves nothing out, for players who overrule a limit."""
    sides = [side for side in here.context.sides if here.state.army(side)]
    fitting = {side: found for side in sides if (found := _fitting(here, side))}
    if fitting:
        has_points = any(here.state.command_points[side] for side in fitting)
        place = Place.NOW if here.context.phase and has_points else Place.MORE
        yield Move("stratagem", t("Stratagem"), partial(_use, here, fitting, True), place, _USE)
    every = {side: found for side in sides if (found := stratagems_of(here.state, side, here.context))}
    if every:
        yield Move(
            "stratagem any", t("Stratagem, at any time"), partial(_use, here, every, False), Place.MORE, _USE
        )


def _fitting(here: Here, side: Side) -> Sequence[Stratagem]:
    state, context = here.state, here.context
    return [
        each
        for each in stratagems_of(state, side, context)
        if is_timely(each, state, side, context)
        and not any(objections(each, state, side, None, context))
        and (each not in CORE or _targets(here, side, each))
    ]


def _suits(here: Here, stratagem: Stratagem, unit: Unit) -> bool:
    if stratagem == stratagems.INSANE_BRAVERY:
        phase, active = here.context.phase, here.active_side
        return phase is None or owes_test(here.state, unit, rules_of(here, unit), phase, active)
    if stratagem == stratagems.RAPID_INGRESS:
        return is_in_reserve(here.state, unit)
    if stratagem == stratagems.EPIC_CHALLENGE and not champions(unit):
        return False
    return stratagem not in CORE or not here.state.whereabouts(unit)


def _targets(here: Here, side: Side, stratagem: Stratagem) -> list[Unit]:
    return [
        unit
        for unit in living(here, [side], anywhere=True)
        if _suits(here, stratagem, unit)
        and not any(objections(stratagem, here.state, side, unit, here.context))
    ]


async def _use(here: Here, offered: Mapping[Side, Sequence[Stratagem]], strictly: bool, picks: Picks) -> Work:
    side = pick_side(picks, offered)
    known = {f"{each.name} {each.cost}": each for each in offered[side]}
    labels = {key: join(" · ", [title_of(each), _points(each.cost)]) for key, each in known.items()}
    stratagem = known[picks.one("stratagem", t("Which stratagem?"), labels)]
    units = _targets(here, side, stratagem) if strictly else living(here, [side], anywhere=True)
    picks.preview(partial(wording_of, stratagem))
    use = UseStratagem(side=side, stratagem=stratagem)
    use = _core(here, picks, use, units) if stratagem in CORE else _detachments(here, picks, use, units)
    return use.but(cost=_cost(here, picks, stratagem, side, use.unit.name if use.unit else ""))


def _core(here: Here, picks: Picks, use: UseStratagem, units: Sequence[Unit]) -> UseStratagem:
    unit = pick_unit(here, picks, "unit", t("Which unit?"), units)
    kinds: list[str] = []
    if use.stratagem == stratagems.EPIC_CHALLENGE:
        kinds = list(champions(unit))
    if use.stratagem == stratagems.CRUSHING_IMPACT:
        kinds = list({model.toughness: model.name for model in unit.alive}.values())
    if kinds:
        use = use.but(model=picks.one("model", t("Which model?"), {each: called(each) for each in kinds}))
    if use.stratagem in (stratagems.EXPLOSIVES, stratagems.CRUSHING_IMPACT):
        enemy = pick_unit(here, picks, "target", t("Which target?"), living(here, [1 - unit.side]))
        use = use.but(enemy=ref_to(enemy))
    return use.but(unit=ref_to(unit))


def _detachments(here: Here, picks: Picks, use: UseStratagem, units: Sequence[Unit]) -> UseStratagem:
    known = {key_of(unit): unit for unit in units}
    labels = {key: called(unit.name) for key, unit in known.items()} | {_NO_UNIT: t("None of these")}
    if not (unit := known.get(picks.one("unit", t("Which unit?"), labels))):
        return use
    options = {str(lasts): words for lasts, words in DURATIONS.items()}
    key = f"lasts {use.stratagem.name}"
    lasts = picks.choice(key, t("For how long?"), options, duration(use.stratagem.effect))
    return use.but(unit=ref_to(unit), lasts=lasts)


def _points(count: int) -> Words:
    return t("{n} CP", n=count)


def _cost(here: Here, picks: Picks, stratagem: Stratagem, side: Side, unit: str) -> int | None:
    """A changed cost is remembered only for this phase, since most discounts are once a round."""
    key = f"cost {here.context.turn} {here.active_side} {here.context.phase} {side} {stratagem.name} {unit}"
    options = {str(count): _points(count) for count in sorted({*range(MAX_COST + 1), stratagem.cost})}
    cost = int(picks.choice(key, t("Cost"), options, str(stratagem.cost)))
    picks.preview(
        lambda: [t("Costs {cost} of your {held} CP.", cost=cost, held=here.state.command_points[side])]
    )
    return None if cost == stratagem.cost else cost


def with_its_stratagem(here: Here, picks: Picks, unit: Unit, attack: ShootOrFight) -> Work:
    """Overwatch is paid for, where Umpire knows the core stratagems."""
    if not (attack.overwatch and here.context.phase and rules_of(here, unit).has_core_stratagems):
        return attack
    causes = objections(FIRE_OVERWATCH, here.state, unit.side, unit, here.context)
    warnings = [join(" ", ["⚠", cause]) for cause in causes]
    picks.preview(lambda: warnings)
    return FireOverwatch(attack=attack, cost=_cost(here, picks, FIRE_OVERWATCH, unit.side, unit.name))
