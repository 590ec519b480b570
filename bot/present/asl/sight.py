"""Words and pictures for what can be seen."""

from collections.abc import Iterator
from functools import partial

from bot.present.asl.line_of_sight import JULY, doubts, hex_list, line_words, location_name
from bot.present.asl.scenes import line_scene, view_scene
from bot.present.hexes.picture.layers import map_picture
from bot.present.passages import Passage, passage
from bot.present.results import PLAY
from bot.rules.asl.pieces import Location
from bot.rules.asl.sight_queries import FieldOfView, VisibilityChecked
from bot.rules.asl.visibility import is_visible
from bot.text import Words, bold, join, t

ADVICE = t("Line of sight is advice: the board's artwork decides.")
AT_GROUND_LEVEL = t("Hexes are shown as seen at ground level. Check a line that matters, as it may be close.")
UNLIT = t("Starshells do not light building interiors, dense jungle, bamboo or anything underground.")
REASONS = {
    "blocked": t("There is no line of sight."),
    "daylight": t("It is daylight here. For night, give an NVR or use /asl night."),
    "own hex": t("A unit always sees its own location."),
    "lit": t("The target is lit, so range does not matter."),
    "within nvr": t("The target is within NVR."),
    "vehicle": t("A moving vehicle shows beyond NVR, as does one turning its hull, with all aboard."),
    "gunflash": t("It shows the location, not the unit. Firepower is halved, once only."),
    "dazzled": t("A viewer in the light sees only lit hexes and gunflashes."),
    "beyond nvr": t("The target is beyond NVR."),
}


@passage.register
def _visibility(step: VisibilityChecked) -> Passage:
    view, is_lit = step.view, step.look.nvr is not None and (step.look.target_lit or step.look.viewer_lit)
    is_traced = step.ends is not None and bool(view.smoke or not view.map.is_blank)
    notes = [UNLIT] if is_lit else []
    if not step.los.on_artwork:
        notes.append(
            t("Line of sight is for you to judge on the board.")
            if view.map.is_blank or not is_traced
            else ADVICE
        )
    # On a map in daylight, the line of sight says it all.
    is_plain = step.look.nvr is None and is_traced
    says_why = is_plain or (step.sight.reason == "blocked" and step.los.blocking)
    is_close = step.los.close and not step.is_ruled and is_visible(step.look.but(blocked=False))
    is_unchecked = step.ends and step.look.range and step.sight.visible and not (is_traced or step.is_ruled)
    ends = [Location(*end) for end in zip(step.ends or (), step.floors, strict=False)]
    return Passage(
        _unchecked(step) if is_unchecked else _verdict(step, is_plain=is_plain, is_close=is_close),
        (*_ranges(step), *(() if says_why else [REASONS[step.sight.reason]]), *_line(step)),
        join(" ", notes) if notes else None,
        (map_picture(line_scene(step, step.ends)),) if step.ends and is_traced else (),
        (PLAY,),
        subtitle=join(" → ", map(partial(location_name, view), step.units, ends)) if ends else None,
        tone="neutral" if is_close or is_unchecked else "success" if step.sight.visible else "failure",
    )


def _unchecked(step: VisibilityChecked) -> Words:
    """Two hexes were named, and there is no map to say what lies between them."""
    if step.look.nvr is None:
        return t("**No board is loaded, so I cannot trace that line.** Load one with `/map load`.")
    if step.sight.halved:
        return t("**Only the gunflash is visible, if the line of sight is clear**")
    return t("**Visible, if the line of sight is clear**")


def _verdict(step: VisibilityChecked, *, is_plain: bool, is_close: bool) -> Words:
    if is_close:
        return (
            t("**Too close to call: probably clear**")
            if step.los.clear
            else t("**Too close to call: probably blocked**")
        )
    if is_plain:
        return t("**Line of sight is clear**") if step.sight.visible else t("**No line of sight**")
    if step.sight.halved:
        return t("**Only the gunflash is visible**")
    return t("**Visible**") if step.sight.visible else t("**Not visible**")


def _ranges(step: VisibilityChecked) -> Iterator[Words]:
    look, sight = step.look, step.sight
    if look.nvr is None:
        yield t("**Range** {range}", range=look.range)
        return
    yield t("**Range** {range}, **NVR** {nvr}", range=look.range, nvr=look.nvr)
    if sight.nvr is None or sight.reach is None:
        if sight.halved:
            yield REASONS["dazzled"]
        return
    if look.buttoned_up:
        yield t("**Buttoned up** NVR {nvr}", nvr=look.nvr // 2)
    if look.factory:
        yield t("**Inside a factory** NVR {nvr}", nvr=sight.nvr)
    if look.moving_vehicle:
        yield t("**Moving vehicle** seen out to {reach}", reach=sight.reach)


def _line(step: VisibilityChecked) -> Iterator[Words]:
    yield from line_words(step.view, step.los)
    if step.los.clear == step.look.blocked or (step.is_ruled and step.los.close):
        yield t("Line of sight is as you ruled.")
    else:
        yield from doubts(step.view, step.los)


@passage.register
def _field_of_view(step: FieldOfView) -> Passage:
    view = step.view
    title = t("What {viewer} sees", viewer=step.viewer) if step.viewer else t("What your side sees")
    working: list[Words] = []
    if step.floor > 0:
        working.append(t("**From** level {n}", n=step.floor))
    if step.seen:
        working.append(t("**Hexes in sight** {n}", n=len(step.seen)))
    else:
        working.append(t("You have no units here. Name a viewer, or use /asl place."))
    working += (
        t("**Enemy seen:** {name} in {hex}", name=unit.name, hex=view.map.layout.name(unit.hex))
        for unit in step.enemies
    )
    if view.map.artwork and view.month is None and {"grain", "orchard"} & set(view.map.terrain):
        working.append(JULY)
    if step.flashes:
        working.append(t("**Gunflash seen:** {hexes}", hexes=hex_list(view, step.flashes)))
    return Passage(
        bold(title),
        tuple(working),
        join(" ", [*([UNLIT] if step.lit else []), AT_GROUND_LEVEL if view.map.artwork else ADVICE]),
        (map_picture(view_scene(step, title)),),
        (PLAY,),
        subtitle=t("**NVR** {nvr}", nvr=view.night.nvr) if view.night else t("Daylight"),
    )
