"""What the pictures of an ASL map show. Each is built from its reader's own view."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from bot.errors import Invalid
from bot.present.hexes.maps import with_markers
from bot.present.hexes.scene import Area, Art, BoardArt, Detail, Face, Marker, Scene, Sightline
from bot.rules.asl.boards.archive import HEX_HEIGHT, HEX_WIDTH
from bot.rules.asl.boards.reader import BOARDS
from bot.rules.asl.counters import printed_figures, standing
from bot.rules.asl.line_of_sight import Los
from bot.rules.asl.pieces import Counter, Smoke
from bot.rules.asl.scenario import Scenario
from bot.rules.asl.sight_queries import FieldOfView, VisibilityChecked
from bot.rules.asl.terrain import SMOKE, TERRAINS
from bot.rules.asl.visibility import viewer_nvr
from bot.rules.core import Context
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Lettered
from bot.rules.library import Library, Pin
from bot.text import Words, join, t

LIGHTS = {
    "starshell": (t("Starshell"), "star"),
    "illuminating round": (t("Illuminating round"), "star"),
    "blaze": (t("Blaze"), "flame"),
    "flame": (t("Flame"), "flame"),
}


@with_markers.register
def _whole_map(view: Scenario, scene: Scene) -> Scene:
    return replace(scene, markers=_markers(view), art=_art(view, at_night=bool(view.night)))


def line_scene(step: VisibilityChecked, ends: tuple[Hex, Hex]) -> Scene:
    view, los, look = step.view, step.los, step.look
    art = _art(view, at_night=look.nvr is not None)
    is_close = los.close and not step.is_ruled
    line = Sightline(*ends, not look.blocked, los.blocking, los.hindering, _detail(view, los), is_close)
    areas = []
    if art and look.nvr is not None and not look.viewer_lit:
        areas.append(_nvr(frozenset(ends[0].within(viewer_nvr(look.nvr, look)))))
    title = join(" → ", map(view.map.layout.name, ends))
    return Scene(title, view.map, TERRAINS, view.units, areas, _markers(view), line, art=art)


def view_scene(step: FieldOfView, title: Words) -> Scene:
    view = step.view
    art = _art(view, at_night=bool(view.night))
    # On artwork the lit hexes glow, and need no hatching.
    other = _nvr(step.within_nvr) if art else Area(t("Lit"), step.lit)
    areas = [area for area in (Area(t("In sight"), step.seen, dim_the_rest=True), other) if area.hexes]
    focus = (*step.seen, *step.lit, *step.flashes, *(unit.hex for unit in step.enemies))
    markers = _markers(view, step.flashes)
    if art and step.origin:
        markers.append(Marker(t("Viewer"), "target", step.origin))
    return Scene(title, view.map, TERRAINS, view.units, areas, markers, focus=focus, art=art)


def _nvr(hexes: frozenset[Hex]) -> Area:
    return Area(t("Edge of NVR"), hexes, edge_only=True)


def _detail(view: Scenario, los: Los) -> Detail | None:
    if los.close_point and los.close_hex:
        point, title = los.close_point, t("Close in {hex}, enlarged", hex=view.map.layout.name(los.close_hex))
    elif los.point and los.blocking and los.blocking[0] not in view.map.relevelled:  # No art shows that.
        point, title = los.point, t("Blocked in {hex}, enlarged", hex=view.map.layout.name(los.blocking[0]))
    else:
        return None
    return Detail(title, (point[0] / HEX_WIDTH, point[1] / HEX_HEIGHT))


def _markers(view: Scenario, flashes: Iterable[Hex] | None = None) -> list[Marker]:
    """`flashes` are by default all that the view holds."""
    lights = (light for light in view.lights if view.map.layout.holds(light.hex))
    # Smoke that is typed onto a real board leaves its drawing as it is.
    typed = (Smoke(hex=place) for place in view.map.terrain.get(SMOKE, ()) if view.map.artwork)
    flashes = (flash.hex for flash in view.flashes) if flashes is None else flashes
    return [
        *(Marker(*LIGHTS[light.source], light.hex) for light in lights),
        *(Marker(t("Gunflash"), "flash", place) for place in flashes),
        *(Marker(t("Residual fire"), "burst", each.hex, str(each.firepower)) for each in view.residual),
        *map(_smoke, (*view.smoke, *typed)),
    ]


def _smoke(smoke: Smoke) -> Marker:
    kind = "WP" if smoke.white_phosphorus else t("smoke")
    title = t("{smoke}, dispersed", smoke=kind) if smoke.dispersed else kind
    symbol = "thin smoke" if smoke.dispersed else "smoke"
    return Marker(title, symbol, smoke.hex, "W" if smoke.white_phosphorus else "S")


def _art(view: Scenario, *, at_night: bool) -> Art | None:
    hex_map = view.map
    if not hex_map.artwork or not isinstance(hex_map.layout, Lettered):
        return None
    laid = zip(hex_map.layout.placed, hex_map.artwork, strict=True)
    return Art(
        [BoardArt(placed, pin.digest, partial(_picture, pin)) for placed, pin in laid],
        list(map(_face, _stacked(view))),
        frozenset(place for place in hex_map.repainted if hex_map.terrain_at(place) != SMOKE),
        partial(_lit, view) if at_night else None,
    )


def _picture(pin: Pin, library: Library) -> bytes:
    return library.load(BOARDS, pin).picture


def _lit(view: Scenario, library: Library) -> frozenset[Hex]:
    near = {place for light in view.lights for place in light.hex.within(light.radius)}
    context = Context(library=library)
    try:
        return frozenset(
            place for place in near if view.map.layout.holds(place) and view.is_lit(place, context)
        )
    except Invalid:  # A board's file has gone, and without it a blaze's shadows are not known.
        return _lit(view.but(lights=tuple(each for each in view.lights if each.source != "blaze")), library)


def _stacked(view: Scenario) -> list[Counter]:
    """The men first, since a hex may have room for only the top of its stack."""
    return sorted(view.units, key=lambda unit: (unit.type == "weapon", unit.is_smc, unit.name))


def _face(unit: Counter) -> Face:
    is_unknown = unit.name.startswith("? ") and unit.concealed
    figures = (unit.weapon.kind if unit.weapon else None) or printed_figures(unit) or unit.name
    return Face(
        "?" if is_unknown else unit.name,
        unit.side,
        unit.hex,
        "?" if is_unknown else figures,
        tuple(standing(unit)),
        broken=unit.broken or bool(unit.weapon and unit.weapon.malfunctioned),
        pinned=unit.pinned,
        concealed=unit.concealed and not is_unknown and not unit.carrier,
    )
