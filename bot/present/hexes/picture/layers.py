"""A map as a picture. Each layer is drawn in turn, and gives the legend what it showed."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from bot.present.drawing import SMALLEST_TEXT, WIDTH, Colour, Point, text_width
from bot.present.hexes.picture import art, faces, symbols
from bot.present.hexes.picture.canvas import HexCanvas
from bot.present.hexes.picture.frame import TOP, Frame, frame_for, hexagon, name_parts
from bot.present.hexes.picture.legend import MOST_ENTRIES, Entry, draw_legend, legend_height
from bot.present.hexes.picture.names import draw_names
from bot.present.hexes.scene import Face, Scene
from bot.present.language import Language
from bot.present.reply import Picture
from bot.rules.hexes.board import Unit
from bot.rules.hexes.grid import Hex
from bot.rules.hexes.layout import Layout
from bot.rules.library import NO_LIBRARY, Library
from bot.text import Words, join, t, tn

_SAMPLE = 24
_SMALLEST_NAMED, _SMALLEST_LEVELLED, _SMALLEST_CAPTIONED = 30, 22, 44
"""The radius that a hex needs to hold its name, its level, and a unit's name."""
_MOST_DESCRIBED = 8
_NOTE = 30
_ROOM_BELOW = art.INSET_HEIGHT + 2 * _NOTE
_HATCHES = ((45, Colour.BLUE), (135, Colour.VERMILION), (0, Colour.PURPLE), (90, Colour.GREEN))
_NIGHT, _GLOW = "#0A1240", "#FFF3A0"


def map_picture(scene: Scene) -> Picture:
    draw, description = partial(_draw, scene), _description(scene)
    return Picture("map.jpg", draw, description, draw) if scene.art else Picture("map.png", draw, description)


def _description(scene: Scene) -> Words:
    layout, frame = scene.map.layout, frame_for(scene)
    parts: list[Words] = [t("Hex map: {title}", title=scene.title)]
    if line := scene.sightline:
        start, end = _name(layout, line.start), _name(layout, line.end)
        parts.append(
            t("clear line from {start} to {end}", start=start, end=end)
            if line.clear
            else t("blocked line from {start} to {end}", start=start, end=end)
        )
        parts += [t("close: for you to judge")] if line.close else []
    things = [
        *(_placed(layout, t("blocks sight"), place) for place in (line.blocking if line else ())),
        *(_placed(layout, t("hinders sight"), place) for place in (line.hindering if line else ())),
        *(
            tn("{title}: {n} hex", "{title}: {n} hexes", len(area.hexes), title=area.title)
            for area in scene.areas
        ),
        *(_placed(layout, each.title, each.hex) for each in scene.markers if frame.shows(each.hex)),
        *(_placed(layout, unit.name, unit.hex) for unit in scene.units if frame.shows(unit.hex)),
    ]
    parts += things[:_MOST_DESCRIBED]
    if len(things) > _MOST_DESCRIBED:
        parts.append(tn("and {n} more", "and {n} more", len(things) - _MOST_DESCRIBED))
    return join("; ", parts)


def _name(layout: Layout, place: Hex) -> Words:
    return layout.name(place) if layout.holds(place) else t("off the map")


def _placed(layout: Layout, title: Words, place: Hex) -> Words:
    return t("{title} ({hex})", title=title, hex=_name(layout, place))


def _tag(name: str) -> str:
    """Two characters for a counter: `Tiger 2` is `T2`."""
    words: list[str] = re.findall(r"[^\W\d_]+|\d+", name)
    if len(words) > 1:
        return words[0][0] + (words[-1][-1] if words[-1].isdigit() else words[-1][0])
    return name[:2]


def _draw(scene: Scene, language: Language, library: Library = NO_LIBRARY) -> bytes:
    frame = frame_for(scene)
    canvas = HexCanvas(
        language, math.ceil(frame.bottom) + _ROOM_BELOW * bool(scene.art) + legend_height(MOST_ENTRIES)
    )
    canvas.text(scene.title, (WIDTH / 2, 26), 28, width=WIDTH - 24, bold=True)
    layers = _Layers(scene, frame, canvas, library)
    entries, bottom = layers.draw(), layers.draw_below()
    draw_legend(canvas, bottom, entries)
    return (canvas.jpeg if scene.art else canvas.png)(bottom + legend_height(len(entries)))


class _Layers:
    def __init__(self, scene: Scene, frame: Frame, canvas: HexCanvas, library: Library) -> None:
        self.scene, self.frame, self.canvas = scene, frame, canvas
        self.layout, self.radius = frame.layout, frame.radius
        self.shown = frozenset(frame.hexes)
        self.named = self.radius >= _SMALLEST_NAMED and all(
            text_width(self.layout.name(place), SMALLEST_TEXT) <= 1.4 * self.radius for place in frame.hexes
        )
        self.size = max(14, self.radius * 0.36)
        """Of a counter or marker, which stays legible however small the hexes are."""
        self.occupied = {unit.hex for unit in scene.units}
        self.pictures = art.pictures_in(frame, scene.art.boards, library) if scene.art else {}
        self.lost = [board for board, image in self.pictures.items() if image is None]
        self.plain = [
            place
            for place in frame.hexes
            if not scene.art or any(board.has(board.own(place)) for board in self.lost)
        ]
        """The hexes that have no art under them."""
        self.lit = scene.art.lit(library) & self.shown if scene.art and scene.art.lit else frozenset()
        line = scene.sightline
        self.detail = line.detail if line and not self.lost else None

    def draw(self) -> list[Entry]:
        if self.scene.art:
            art.draw_ground(self.canvas, self.frame, self.pictures)
        ground = [
            *self._terrain(),
            *self._hexsides(),
            *self._changes(),
            *self._night(),
            *self._areas(),
            *self._levels(),
        ]
        self._border(self.lit, Colour.YELLOW)  # Over whatever dims the hexes.
        if self.scene.art:  # Under the line, which they would break up.
            self._art_names()
        line = [*self._sightline()]
        if self.scene.art:
            return [*ground, *line, *self._counters(self.scene.art.faces)]
        if self.named:
            self._names()
        else:
            self._rulers()
        units = [*self._units()]
        return [*ground, *line, *self._markers(), *units]

    def draw_below(self) -> float:
        """What goes between the map and its key. Gives where the key begins."""
        top = self.frame.bottom + (6 if self.scene.art else 0)
        if self.lost:
            boards = ", ".join(board.number for board in self.lost)
            note = t("No picture of board {board}: its hexes are drawn.", board=boards)
            self.canvas.text(note, (WIDTH / 2, top + _NOTE / 2), 22, width=WIDTH - 24, bold=True)
            return top + _NOTE
        if self.detail:
            art.draw_inset(self.canvas, top, self.scene, self.detail, self.pictures)
            return top + art.INSET_HEIGHT
        return top

    def _art_names(self) -> None:
        line = self.scene.sightline
        ends = self.shown.intersection((line.start, line.end) if line else ())
        draw_names(
            self.canvas, self.frame, ends, {*self.occupied, *(each.hex for each in self.scene.markers)}
        )

    def _counters(self, shown: Sequence[Face]) -> list[Entry]:
        brief = bool(self.scene.sightline or self.scene.areas)
        units = [*faces.draw_faces(self.canvas, self.frame, shown, self.size, brief=brief)]
        return [*self._markers(), *faces.signs_used(self.canvas, self.frame, shown), *units]

    def _hexsides(self) -> Iterator[Entry]:
        """Only real boards have any, so these stand in for a lost picture's."""
        sides = [
            side
            for place in (self.plain if self.scene.map.hexsides else ())
            for beyond, side in self.frame.sides(place)
            if self.scene.map.hexside(place, beyond)
        ]
        for side in sides:
            self.canvas.stroke(side, Colour.INK, min(7, self.radius / 3))
        if sides:
            yield Entry(
                t("wall, hedge or the like"),
                lambda at: self.canvas.stroke(hexagon(at, _SAMPLE)[3:], Colour.INK, 6),
            )

    def _changes(self) -> Iterator[Entry]:
        if not self.scene.art:
            return
        changed = self.shown & {*self.scene.art.covered, *self.scene.map.relevelled}
        for place in changed:
            self._edge(self.frame.outline(place, 0.9), Colour.PURPLE)
        if changed:
            yield Entry(
                t("changed by the players"), lambda at: self._edge(hexagon(at, _SAMPLE - 3), Colour.PURPLE)
            )

    def _edge(self, corners: Sequence[Point], colour: Colour) -> None:
        self.canvas.line([*corners, *corners[:2]], colour, 5 if self.radius > 20 else 3)

    def _night(self) -> Iterator[Entry]:
        if not (self.scene.art and self.scene.art.lit):
            return
        seen = [area.hexes for area in self.scene.areas if area.dim_the_rest]
        # Where sight is shown, the dark is what is out of it, and `_areas` draws that.
        for title, colour, strength, places in (
            (t("Dark"), _NIGHT, 115, frozenset() if seen else self.shown - self.lit),
            (t("Lit"), _GLOW, 90, self.lit),
        ):
            if places:
                self.canvas.dim(map(self.frame.outline, places), colour, strength)
                yield Entry(title, partial(self._tone_sample, colour))

    def _tone_sample(self, colour: str, at: Point) -> None:
        self.canvas.dim([hexagon(at, _SAMPLE - 3)], colour, 190)
        if colour == _GLOW:
            self._edge(hexagon(at, _SAMPLE - 3), Colour.YELLOW)

    def _border(self, hexes: frozenset[Hex], colour: Colour, *, dashed: bool = False) -> None:
        for place in sorted(hexes & self.shown):
            for beyond, side in self.frame.sides(place):
                if beyond not in hexes and (beyond in self.shown or not self.scene.art):
                    if dashed:
                        symbols.dash(self.canvas, side, colour, min(6, self.radius / 3))
                    else:
                        self.canvas.stroke(side, colour, min(4, self.radius / 3))

    def _at(self, place: Hex, across: float, down: float) -> Point:
        x, y = self.frame.centre(place)
        return x + across * self.radius, y + down * self.radius

    def _terrain(self) -> Iterator[Entry]:
        centres: dict[str, list[Point]] = defaultdict(list)
        covered = self.scene.art.covered & self.shown if self.scene.art else ()
        for place in dict.fromkeys((*self.plain, *covered)):
            centres[self.scene.map.terrain_at(place)].append(self.frame.centre(place))
        for n, terrain in enumerate(self.scene.terrains):
            if terrain.name in centres:
                variant = sum(other.look == terrain.look for other in self.scene.terrains[:n])
                paint = partial(symbols.terrain, self.canvas, terrain.look, variant)
                paint(self.radius, centres[terrain.name])
                yield Entry(terrain.title, partial(lambda paint, at: paint(_SAMPLE, [at]), paint))

    def _areas(self) -> Iterator[Entry]:
        frame, areas = self.frame, self.scene.areas
        bright = [area for area in areas if area.dim_the_rest]
        if bright:
            rest = map(frame.outline, self.shown.difference(*(area.hexes for area in bright)))
            if self.scene.art:  # Its woods are dark already, so it takes more to tell them apart.
                self.canvas.dim(rest, _NIGHT if self.scene.art.lit else Colour.INK, 150)
            else:
                self.canvas.dim(rest)
        for n, area in enumerate(areas):
            if not (inside := area.hexes & self.shown):
                continue
            if area.edge_only:
                self._border(area.hexes, Colour.SKY, dashed=True)
                yield Entry(area.title, self._dashed_sample)
                continue
            angle, colour = _HATCHES[n % len(_HATCHES)]
            # Brightness is pattern enough for one area, and leaves its terrain easy to read.
            degrees = None if bright and area is bright[0] else angle + 22 * (n // len(_HATCHES))
            if degrees is not None:
                self.canvas.hatch(map(frame.outline, inside), degrees, colour)
            self._border(area.hexes, colour)
            yield Entry(area.title, partial(self._area_sample, degrees, colour))

    def _dashed_sample(self, at: Point) -> None:
        corners = hexagon(at, _SAMPLE - 3)
        for n in range(6):
            symbols.dash(self.canvas, (corners[n - 1], corners[n]), Colour.SKY, 4)

    def _area_sample(self, degrees: float | None, colour: Colour, at: Point) -> None:
        outline = hexagon(at, _SAMPLE - 4)
        if degrees is None:
            self.canvas.dim([hexagon(at, _SAMPLE + 3)])
            self.canvas.patch(outline, Colour.PAPER)
        else:
            self.canvas.hatch([outline], degrees, colour)
        self.canvas.line([*outline, *outline[:2]], colour, 3)

    def _levels(self) -> Iterator[Entry]:
        level_at = self.scene.map.level_at
        uneven = [place for place in self.plain if level_at(place)]
        uneven += sorted(self.shown.intersection(self.scene.map.relevelled).difference(uneven))
        for place in uneven:
            for beyond, side in self.frame.sides(place):
                if level_at(beyond) != level_at(place):
                    self.canvas.stroke(side, symbols.CONTOUR, min(6, self.radius / 3))
        numbered = set()
        for place in sorted(uneven, key=self.scene.map.terrain_at):  # Open ground first: nothing to cover.
            # Small hexes share a number with those of their level nearby, or numbers would hide the map.
            x, y = self.frame.centre(place)
            patch = place if self.radius >= _SMALLEST_LEVELLED else (x // 90, y // 90, level_at(place))
            if patch not in numbered:
                numbered.add(patch)
                at = (
                    self._at(place, -0.56, 0) if self.named else (x, y - 0.4 * self.radius * (patch == place))
                )
                self.canvas.label(str(level_at(place)), at, dark=True)
        if uneven:
            yield Entry(t("level, and its edge"), partial(self._level_sample, level_at(uneven[0])))

    def _level_sample(self, level: int, at: Point) -> None:
        outline = hexagon(at, _SAMPLE - 2)
        self.canvas.stroke([*outline, outline[0]], symbols.CONTOUR, 5)
        self.canvas.label(str(level), at, dark=True)

    def _names(self) -> None:
        for place in self.frame.hexes:
            self.canvas.label(self.layout.name(place), self._at(place, 0, 12 / self.radius - 0.866))

    def _rulers(self) -> None:
        frame = self.frame
        columns: dict[int, str] = {}
        rows: dict[int, tuple[Hex, str]] = {}
        boards: dict[str, list[Point]] = defaultdict(list)
        for place in frame.hexes:
            board, column, row = name_parts(self.layout, place)
            columns.setdefault(place.column, column)
            rows.setdefault(place.row, (place, row))
            boards[board].append(frame.centre(place))
        widest = max((text_width(name, SMALLEST_TEXT) for name in columns.values()), default=1)
        for number, name in list(columns.items())[:: math.ceil((widest + 6) / (1.5 * self.radius))]:
            x, _ = frame.centre(Hex(number, 0))
            self.canvas.text(name, (x, TOP - 20), SMALLEST_TEXT)
            self.canvas.line([(x, TOP - 9), (x, TOP - 2)], Colour.GREY)
        for number in sorted(rows)[:: math.ceil(14 / self.radius)]:
            place, name = rows[number]
            _, y = frame.centre(Hex(frame.columns.start, place.row))
            self.canvas.text(name, (frame.left - 12, y), SMALLEST_TEXT, anchor="rm")
            self.canvas.line([(frame.left - 9, y), (frame.left - 2, y)], Colour.GREY)
        for board, centres in boards.items():
            if board:
                at = (centres[0][0] + centres[-1][0]) / 2, min(y for _, y in centres) + 4
                self.canvas.label(self.canvas.language.plain(t("Board {board}", board=board)), at, dark=True)

    def _sightline(self) -> Iterator[Entry]:
        if not (line := self.scene.sightline):
            return
        draw = partial(
            symbols.sightline, self.canvas, clear=line.clear, thickness=2.5 if self.scene.art else 4
        )
        start, end = self.frame.centre(line.start), self.frame.centre(line.end)
        if line.end in self.occupied and start != end:  # Stop short, or the counter would hide the arrow.
            part = max(0, 1 - (self.size + 4) / math.dist(start, end))
            end = start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
        draw(start, end)
        title = t("clear line of sight") if line.clear else t("blocked line of sight")
        title = t("close: for you to judge") if line.close else title
        yield Entry(title, lambda at: draw((at[0] - 22, at[1]), (at[0] + 28, at[1])))
        for title, sign, places in (
            (t("hinders sight"), symbols.hindering, line.hindering),
            (t("blocks sight"), symbols.blocking, () if self.detail else line.blocking),
        ):
            for place in self.shown.intersection(places):
                x, y = self.frame.centre(place)
                size = 11 if self.scene.art else self.size
                sign(self.canvas, (x - 1.5 * self.size * (place in self.occupied), y), size)
            if self.shown.intersection(places):
                yield Entry(title, partial(sign, self.canvas, size=17))
        if self.detail:
            art.mark_detail(self.canvas, self.frame, self.detail)

    def _markers(self) -> Iterator[Entry]:
        earlier: dict[Hex, int] = defaultdict(int)
        for marker in self.scene.markers:
            if not self.frame.shows(marker.hex):
                continue
            if marker.hex not in self.shown:
                outline = self.frame.outline(marker.hex)
                self.canvas.stroke([*outline, outline[0]], Colour.GREY, 1)
            x, y = self.frame.centre(marker.hex)
            # Beside whatever is there already: to its right, then its left.
            turn = earlier[marker.hex] + (marker.hex in self.occupied)
            earlier[marker.hex] += 1
            at = x + (0, 1.6, -1.6)[turn % 3] * self.size, y
            if self.scene.art and marker.hex in self.occupied and self.radius >= faces.SMALLEST_FACED:
                at = (
                    x + (-0.72, 0.72)[turn % 2] * self.radius,
                    y + (0.4, 0.4, -0.4, -0.4)[(turn - 1) % 4] * self.radius,
                )
            symbols.marker(
                self.canvas,
                at,
                self.size * (0.8 if turn and not self.scene.art else 1),
                marker.symbol,
                marker.text,
            )
            sample = partial(symbols.marker, self.canvas, size=17, symbol=marker.symbol, text=marker.text)
            yield Entry(_placed(self.layout, marker.title, marker.hex), sample)

    def _units(self) -> Iterator[Entry]:
        units = sorted(
            (unit for unit in self.scene.units if self.frame.shows(unit.hex)),
            key=lambda unit: (unit.side, unit.hex, unit.name),
        )
        stacks: dict[Hex, list[Unit]] = defaultdict(list)
        for unit in units:
            stacks[unit.hex].append(unit)
        for place, stack in stacks.items():
            self._stack(place, stack)
        for unit in units:
            sample = partial(symbols.counter, self.canvas, size=18, side=unit.side, tag=_tag(unit.name))
            yield Entry(_placed(self.layout, unit.name, unit.hex), sample)

    def _stack(self, place: Hex, stack: Sequence[Unit]) -> None:
        x, y = self.frame.centre(place)
        sides = sorted({unit.side for unit in stack})
        for n, side in enumerate(sides):
            own = [unit for unit in stack if unit.side == side]
            tag = f"×{len(own)}" if own[1:] else _tag(own[0].name)
            at = x + (2 * n + 1 - len(sides)) * self.size, y
            symbols.counter(self.canvas, at, self.size, side, tag, stacked=len(own) > 1)
        if len(stack) == 1 and self.radius >= _SMALLEST_CAPTIONED:
            self.canvas.label(stack[0].name, (x, y + self.size + 12), 1.6 * self.radius)
