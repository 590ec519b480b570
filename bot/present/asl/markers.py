"""Words for units, gunflashes and fires going on and off the map."""

from bot.present.hexes.units import NEXT_TO_MOVE, SHOW_THE_MAP, placed_line, units_placed
from bot.present.passages import Passage, passage
from bot.rules.asl.counters import Placed, describe
from bot.rules.asl.night.gunflashes import CONDITIONS, Flashed
from bot.rules.asl.scenario import FlashesSeen
from bot.rules.asl.states import Unpinned
from bot.text import Words, bold, join, t, tn

WHERE = {
    "flamethrower": t("It flashes in its own location and its target's."),
    "molotov": t("It flashes at the target."),
    "artillery": t("Every hex of an HE blast area flashes, so list them all."),
}

_NOT_CHECKED = t("MF, routs and where a unit may go are for you to check.")


@passage.register
def _placed(step: Placed) -> Passage:
    if step.removed:
        return Passage(t("**Removed: {units}**", units=join(", ", (unit.name for unit in step.units))))
    notes = (t("A buttoned-up AFV with NVR 0 may spend movement points only to stop."),) if step.blind else ()
    if len(step.units) > 1 and step.origin:
        return Passage(
            t("**The stack moves to {hex}**", hex=step.hexes[0]),
            (*(placed_line(unit.name, describe(unit)) for unit in step.units), *notes),
            _NOT_CHECKED,
            subtitle=join(" → ", [step.origin, *step.via, step.hexes[0]]),
            next_move=NEXT_TO_MOVE,
        )
    if len(step.units) > 1:
        placed = zip(step.units, step.hexes, strict=True)
        lines = [placed_line(unit.name, join(", ", [place, describe(unit)])) for unit, place in placed]
        return units_placed(step.units[0].side, lines, notes)
    (unit,), (place,) = step.units, step.hexes
    if step.origin:
        return Passage(
            t("**{name} moves to {hex}**", name=unit.name, hex=place),
            (describe(unit), *notes),
            _NOT_CHECKED,
            subtitle=join(" → ", [step.origin, *step.via, place]),
            next_move=NEXT_TO_MOVE,
        )
    verdict = bold(t("{unit} in {hex}", unit=unit.name, hex=place))
    return Passage(verdict, notes, subtitle=describe(unit), next_move=SHOW_THE_MAP)


@passage.register
def _unpinned(step: Unpinned) -> Passage:
    return Passage(working=(t("**No longer pinned:** {units}", units=join(", ", step.units)),))


@passage.register
def _flashed(step: Flashed) -> Passage:
    hexes = join(", ", step.hexes)
    if step.cause in ("blaze", "flame"):
        return _fire(step, hexes)
    if step.removed:
        gone = t("**No melee in {hexes}**", hexes=hexes), t("**No gunflash in {hexes}**", hexes=hexes)
        return Passage(gone[step.cause != "melee"])
    if not step.shows:
        return Passage(t("**No gunflash**"), (CONDITIONS.get(step.cause, t("That never makes one.")),))
    if step.cause == "melee":
        lasts = t("It lasts until you remove the melee.")
    else:
        lasts = t("It lasts to the end of Advancing Fire, even if units leave.")
    verdict = t("**Gunflash in {hexes}**", hexes=hexes) if step.hexes else t("**That makes a gunflash**")
    return Passage(verdict, tuple(filter(None, (WHERE.get(step.cause), lasts))))


def _fire(step: Flashed, hexes: Words) -> Passage:
    if step.removed:
        return Passage(t("**No fire in {hexes}**", hexes=hexes))
    if step.cause == "flame":
        lights = t("A flame lights only its own location.")
    else:
        lights = tn(
            "The blaze lights {n} hex around it, and obstacles cast shadows.",
            "The blaze lights {n} hexes around it, and obstacles cast shadows.",
            step.radius,
        )
    return Passage(t("**Fire in {hexes}**", hexes=hexes), (lights,)) if step.hexes else Passage(lights)


@passage.register
def _flashes_seen(step: FlashesSeen) -> Passage:
    seen = t("**Gunflash seen:** {hexes}", hexes=join(", ", step.hexes))
    return Passage(working=(seen,) if step.hexes else ())
