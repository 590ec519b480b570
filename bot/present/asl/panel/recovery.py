"""Rally and repair."""

from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.asl.panel.checks import pick_fact
from bot.present.asl.recovery import COVER, RALLY, rally_preview, repair_preview
from bot.present.hexes.panel.places import numbers, own_units, pick_unit
from bot.present.panel.moves import Move, Place, Situation, Work
from bot.present.panel.picks import Picks
from bot.rules.asl.pieces import Counter
from bot.rules.asl.recovery.rally import Rally, has_cover, is_desperate, rally_leaders
from bot.rules.asl.recovery.repair import Repair, objections_to_repair
from bot.rules.asl.scenario import Scenario
from bot.text import Markup, Words, join, t


def recovery_moves(situation: Situation[Scenario]) -> Iterator[Move]:
    view, context = situation.state, situation.context
    own = own_units(view, situation)
    broken = [unit for unit in own if unit.broken]
    able = [unit for unit in broken if not any(Rally().objections(view, unit, context))]
    jammed = [
        unit
        for unit in own
        if unit.weapon
        and unit.weapon.malfunctioned
        and not any(objections_to_repair(view, unit, unit.weapon))
    ]
    place = Place.NOW if context.phase in (None, "rally") else Place.MORE
    yield Move(*RALLY, partial(_rally, situation, able), place)
    yield Move("repair", t("Repair"), partial(_repair, view, jammed), place)
    if able != broken:
        yield Move("rally any", t("Rally another unit"), partial(_rally, situation, broken), Place.MORE)


async def _rally(situation: Situation[Scenario], units: Sequence[Counter], picks: Picks) -> Work:
    view, context = situation.state, situation.context
    unit = pick_unit(picks, t("Which unit?"), view, units)
    action = Rally(unit=unit.name, side=unit.side)
    facts = (pick_fact(picks, view, unit.side, need) for need in action.lacking(view, unit))
    action = action.but(facts=tuple(filter(None, facts)))
    options: dict[str, Words] = {"dm": Markup("DM"), "cover": COVER}
    if not rally_leaders(view, unit) and any(action.objections(view, unit, context)):
        options["boxed"] = t("Its morale is boxed")
    on = [name for name, holds in (("dm", is_desperate), ("cover", has_cover)) if holds(view, unit)]
    # Toggles are remembered, and a correction holds only for this unit as it now stands.
    key = f"rally {unit.side} {unit.name} {view.map.layout.name(unit.hex)} {view.player_turns} {' '.join(on)}"
    action = action.but(**picks.toggles(key, t("Situation"), options, on))

    def preview() -> Sequence[Words]:
        for refusal in action.objections(view, unit, context):
            context.forbid(refusal)
        return rally_preview(action.terms(*action.informed(view, unit, context)))

    picks.preview(preview)
    return action


async def _repair(view: Scenario, weapons: Sequence[Counter], picks: Picks) -> Work:
    unit = pick_unit(picks, t("Which unit?"), view, weapons)
    most = unit.weapon.repair if unit.weapon else None
    if most is None:
        most = int(picks.one("repair", join(": ", [unit.name, t("repair number")]), numbers(range(1, 6))))
    picks.preview(lambda: [repair_preview(most)])
    return Repair(unit=unit.name, side=unit.side, repair=most)
